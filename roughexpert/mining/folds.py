"""Ways to split cases into those that train and those that test."""

import warnings
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from roughexpert.knowledge.values import case_key, is_missing, number, text
from roughexpert.mining.settings import Settings
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.kernels import Flags, Longs
from roughexpert.tables.cases import Cases, Column, column_position


@dataclass(frozen=True, eq=False)
class Study:
    """Training cases, and for each its group or its rank in time, if there is such a column.

    `copies` counts the rows that were left out as copies of others.
    """

    cases: Cases
    settings: Settings
    keys: Longs | None = None
    copies: int = 0

    @classmethod
    def of(cls, frame: pd.DataFrame, cases: Cases, settings: Settings) -> "Study":
        name = settings.time if settings.group is None else settings.group
        if name is None and cases.identifier is not None:
            cells = frame.iloc[cases.rows, column_position(frame, cases.identifier)]
            return cls(cases, settings, groups_of(cells, blanks_together=False))
        if name is None:
            return cls(cases, settings)
        cells = frame.iloc[cases.rows, column_position(frame, name)]
        keys = _times(cells, name) if settings.group is None else groups_of(cells, blanks_together=True)
        if keys.min() == keys.max():
            raise InputError(f"{name!r} has only one value, so it cannot split the cases.")
        return cls(cases, settings, keys)

    def __len__(self) -> int:
        return len(self.cases.decision)

    @property
    def group(self) -> str | None:
        """The column whose values each stay in one fold: the user's, or else a repeating identifier."""
        return self.settings.group or (None if self.settings.time is not None else self.cases.identifier)

    def take(self, rows: Flags | Longs) -> "Study":
        whole = self.cases
        columns = tuple(Column(column.attribute, column.cells[rows]) for column in whole.columns)
        cases = replace(
            whole, columns=columns, decision=whole.decision[rows], weight=whole.weight[rows], rows=whole.rows[rows]
        )
        return replace(self, cases=cases, keys=None if self.keys is None else self.keys[rows])

    def folds(self, count: int) -> list[tuple[Flags, Flags]]:
        """Masks of the training and test cases of up to `count` folds. Too few cases, groups or times give fewer."""
        random, decision = np.random.default_rng(self.settings.seed), self.cases.decision
        if self.keys is not None and self.settings.time is not None:
            earlier = np.searchsorted(np.sort(self.keys), self.keys)
            period = np.ceil(earlier * (count + 1) / len(self) + 1e-9)
            return [(period < p, period == p) for p in np.unique(period)[1:]] or _last_time(self.keys)
        group = np.arange(len(self)) if self.keys is None else np.unique(self.keys, return_inverse=True)[1]
        # Groups are dealt out by their rarest class, so that each fold gets its share of every class.
        rarity = np.argsort(np.argsort(np.bincount(decision), kind="stable"))
        rarest = np.full(group.max() + 1, len(rarity))
        np.minimum.at(rarest, group, rarity[decision])
        dealt = np.empty(len(rarest), np.int64)
        dealt[np.lexsort((random.permutation(len(rarest)), rarest))] = np.arange(len(rarest)) % count
        return [(dealt[group] != k, dealt[group] == k) for k in range(min(count, len(rarest))) if len(rarest) > 1]

    def split_in_words(self, folds: int, used: int | None = None) -> str:
        """How the cases were split, when `used` of `folds` folds were run."""
        if self.settings.time is not None:
            periods = used or folds
            return f"forward in time by {self.settings.time}, over {periods} later period{'s' * (periods > 1)}"
        method = f"{folds}-fold cross-validation" if used in (None, folds) else f"1 fold of {folds} held out"
        return f"stratified {method}" if self.group is None else f"{method}, grouped by {self.group}"


def _last_time(keys: Longs) -> list[tuple[Flags, Flags]]:
    return [(keys < keys.max(), keys == keys.max())] if keys.min() < keys.max() else []


def groups_of(cells: "pd.Series[Any]", blanks_together: bool) -> Longs:
    """Spellings that differ in case or spacing are one group. The blanks are one, or else one each."""
    positions, distinct = pd.factorize(cells, use_na_sentinel=False)
    keys = np.array(["" if is_missing(cell) else case_key(text(cell)) for cell in distinct], object)
    groups = pd.factorize(keys)[0][positions]
    return groups if blanks_together else np.where((keys == "")[positions], len(keys) + np.arange(len(groups)), groups)


def _times(cells: "pd.Series[Any]", name: str) -> Longs:
    positions, distinct = pd.factorize(cells)
    if distinct.dtype.kind not in "iufMm":
        distinct = pd.Index([text(cell).strip() for cell in distinct], dtype=object)
    if (positions < 0).any() or (distinct.dtype == object and any(map(is_missing, distinct))):
        raise InputError(
            f"--time needs a time in every row, and {name!r} has empty cells. Fill them, or drop those rows."
        )
    orders = _readings(distinct) if distinct.dtype == object else [pd.factorize(distinct, sort=True)[0]]
    if not orders:
        problem = f"is not all numbers, or dates in one spelling (it starts with {distinct[0]!r})"
    elif any((order != orders[0]).any() for order in orders):
        problem = "can be read day first or month first, which puts the cases in different orders"
    else:
        return orders[0][positions]
    raise InputError(f"The --time column {name!r} {problem}. Write its dates as 2024-12-31.")


def _readings(spellings: "pd.Index[Any]") -> list[Longs]:
    """The rank of each spelling under every reading that fits all of them."""
    try:
        return [np.unique([number(cell) for cell in spellings], return_inverse=True)[1]]
    except ValueError:
        pass
    with warnings.catch_warnings(action="ignore"):
        guessed = [pd.tseries.api.guess_datetime_format(spellings[0], dayfirst=first) for first in (False, True)]
    short = [f"{first}{mark}{second}{mark}%y" for mark in "/.-" for first, second in (("%d", "%m"), ("%m", "%d"))]
    for layouts in (["ISO8601"], dict.fromkeys(filter(None, guessed)), short):
        parsed = [pd.to_datetime(spellings, format=layout, errors="coerce", utc=True) for layout in layouts]
        if orders := [pd.factorize(times, sort=True)[0] for times in parsed if not times.isna().any()]:
            return orders
    return []
