"""A table as a log: which machine each row is from, and in what order its readings came."""

import warnings
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from roughexpert.knowledge.history import History
from roughexpert.knowledge.values import Vocabulary, case_key, is_missing, number, text
from roughexpert.runtime.errors import InputError, suggestion
from roughexpert.runtime.kernels import Flags, Floats, Longs
from roughexpert.tables.places import row_numbers


@dataclass(frozen=True, eq=False)
class Log:
    """`order` lists the rows by machine and then by time. The other arrays are in that order.

    Each history runs from one of `starts` up to the next. `times` holds numbers, or seconds if they are `dated`.
    `machines` holds positions among the `names`, which are sorted, so the order of the table's rows plays no part.
    """

    order: Longs
    starts: Longs
    machines: Longs
    times: Floats
    dated: bool
    names: list[str]

    @classmethod
    def of(cls, frame: pd.DataFrame, history: History, failed: Flags | None = None) -> "Log":
        """A history also ends with each row that has `failed`."""
        machines, times, dated = np.zeros(len(frame), np.int64), np.arange(len(frame), dtype=np.float64), False
        names = [""]
        if history.group is not None:
            machines, names = _sorted_groups(_column(frame, history.group, "machine"))
            if len(blank := np.flatnonzero(machines < 0)):
                row = row_numbers(frame.index)[blank[0]]
                raise InputError(
                    f"Row {row} has no {history.group!r}, so its machine is not known. Fill it, or drop the row."
                )
        if history.time is not None:
            times, dated = times_of(_column(frame, history.time, "time"), history.time, history.horizon is not None)
        order = _by_machine_and_time(machines, times)
        machines, times = machines[order], times[order]
        same = machines[1:] == machines[:-1]
        if len(twice := np.flatnonzero(same & (times[1:] == times[:-1]))):
            first, second = (row_numbers(frame.index)[row] for row in order[twice[0] : twice[0] + 2])
            whose = f" of {history.group} {names[machines[twice[0]]]}" if history.group else ""
            other = "" if history.group else " If they are of different machines, name that column with --group."
            raise InputError(
                f"Rows {first} and {second} are both readings{whose} at the same {history.time}, so their order is "
                f"not known. Remove one, or give a finer time.{other}"
            )
        if history.time is None:
            times = np.arange(1.0, len(frame) + 1) - np.searchsorted(machines, machines)
        fresh = ~same if failed is None else ~same | failed[order[:-1]]
        starts = np.concatenate([[0], 1 + np.flatnonzero(fresh), [len(frame)]])
        return cls(order, starts, machines, times, dated, names)

    @cached_property
    def places(self) -> Longs:
        """Each row's position in `order`."""
        return self.in_row_order(np.arange(len(self.order)))

    def history_of(self, places: Longs) -> Longs:
        """For the readings at these positions in `order`, the number of the history that each is in."""
        return np.searchsorted(self.starts, places, "right") - 1

    def take(self, places: Longs) -> "Log":
        """The log of a table that has just the readings at these ascending positions in `order`."""
        starts = np.unique(np.searchsorted(places, self.starts))
        return replace(
            self, order=np.arange(len(places)), starts=starts, machines=self.machines[places], times=self.times[places]
        )

    def in_row_order(self, values: NDArray[Any]) -> NDArray[Any]:
        found = np.empty_like(values)
        found[self.order] = values
        return found

    def held(self, values: NDArray[Any]) -> Longs:
        """For values in the table's order: for how many readings in a row each has been the same."""
        ordered, places = values[self.order], np.arange(len(values))
        changed = np.concatenate([[True], ordered[1:] != ordered[:-1]])[: len(values)]
        changed[self.starts[self.starts < len(values)]] = True
        return self.in_row_order(places + 1 - np.maximum.accumulate(places * changed))


def _column(frame: pd.DataFrame, name: str, role: str) -> "pd.Series[Any]":
    names = [text(column) for column in frame.columns]
    if (position := Vocabulary(names).find(name)) is None:
        raise InputError(
            f"The log lacks the column {name!r}, which gives each reading's {role}. {suggestion(name, names)}"
        )
    return frame.iloc[:, position]


def _by_machine_and_time(machines: Longs, times: Floats) -> Longs:
    """Most logs are in order of time already, for each machine, and then sorting by machine is enough."""
    order = machines.astype(np.min_scalar_type(machines.max(initial=0))).argsort(kind="stable")
    if ((np.diff(times[order]) < 0) & (np.diff(machines[order]) == 0)).any():
        return np.lexsort((times, machines))
    return order


def groups_of(cells: "pd.Series[Any]") -> Longs:
    """A number from 0 for each group, and -1 for a blank. Spellings that differ in case or spacing are one group."""
    positions, _, keys = _spellings(cells)
    return pd.factorize(np.array([*keys, None], object))[0][positions]


def _sorted_groups(cells: "pd.Series[Any]") -> tuple[Longs, list[str]]:
    """The same groups, numbered in the order of their names, with P9 before P10."""
    positions, spellings, keys = _spellings(cells)
    names = {key: name for key, name in zip(keys, spellings, strict=True) if key is not None}
    ranks = {key: rank for rank, key in enumerate(sorted(names, key=lambda key: (len(key), key)))}
    return np.array([*(-1 if key is None else ranks[key] for key in keys), -1])[positions], [names[k] for k in ranks]


def _spellings(cells: "pd.Series[Any]") -> tuple[Longs, list[str], list[str | None]]:
    """Each cell's position among the different ones, the text of those, and their keys, with None for a blank."""
    positions, distinct = pd.factorize(cells)
    values = distinct.tolist()
    spellings = list(map(text, values))
    return (
        positions,
        spellings,
        [None if is_missing(v) else case_key(s) for v, s in zip(values, spellings, strict=True)],
    )


def times_of(cells: "pd.Series[Any]", name: str, spacing: bool = False) -> tuple[Floats, bool]:
    """Each cell as a number, and whether they are dates, in seconds.

    Dates that can be read in two ways must come in the same order either way or, if `spacing` matters, be the same.
    """
    blanks = InputError(f"Every row needs a time, and {name!r} has empty cells. Fill them, or drop those rows.")
    if cells.isna().any():
        raise blanks
    if cells.dtype.kind in "iuf":
        return cells.to_numpy(np.float64), False
    positions, distinct = pd.factorize(cells)
    if distinct.dtype.kind in "Mm":
        return _seconds(distinct)[positions], True
    if any(map(is_missing, distinct)):
        raise blanks
    spellings = pd.Index([text(cell).strip() for cell in distinct], dtype=object)
    with suppress(ValueError):
        if not np.isnan(numbers := np.array([number(cell) for cell in spellings], np.float64)).any():
            return numbers[positions], False
    if not (readings := _dates(spellings)):
        problem = f"is not all numbers, or dates in one spelling (it starts with {spellings[0]!r})"
    elif any((one != readings[0] if spacing else one.argsort() != readings[0].argsort()).any() for one in readings):
        problem = "can be read day first or month first, which gives the cases different times"
    else:
        return readings[0][positions], True
    raise InputError(f"The time column {name!r} {problem}. Write its dates as 2024-12-31.")


def _dates(spellings: "pd.Index[Any]") -> list[Floats]:
    """The seconds of each spelling, under every reading that fits all of them."""
    with warnings.catch_warnings(action="ignore"):
        guessed = [pd.tseries.api.guess_datetime_format(spellings[0], dayfirst=first) for first in (False, True)]
    short = [f"{first}{mark}{second}{mark}%y" for mark in "/.-" for first, second in (("%d", "%m"), ("%m", "%d"))]
    for layouts in (["ISO8601"], dict.fromkeys(filter(None, guessed)), short):
        parsed = [pd.to_datetime(spellings, format=layout, errors="coerce", utc=True) for layout in layouts]
        if readings := [_seconds(times) for times in parsed if not times.isna().any()]:
            return readings
    return []


def _seconds(times: "pd.Index[Any]") -> Floats:
    spans: Any = times if times.dtype.kind == "m" else pd.to_datetime(times, utc=True) - pd.Timestamp(0, tz="UTC")
    return np.asarray(spans.total_seconds(), np.float64)
