"""Columns that say which patient or machine a row is of. They enter no rule, and each one's rows stay in one fold.

The name tells, if it is one such as `patient_id` or `unit`. Under any other name the values must be serial numbers or
labels whose rows are alike in the other columns, and unlike the rows of the next value, as a measurement's are not.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from roughexpert.knowledge.values import is_missing
from roughexpert.runtime.kernels import Ints, Longs
from roughexpert.tables.columns import Column
from roughexpert.tables.distinct import Cells, distinct
from roughexpert.tables.screening import is_key, words_in

LEAST_REPEATS = 0.05  # as a share of the rows; with fewer, folds hardly leak
FEWEST_NAMED, FEWEST_UNNAMED = 8, 20  # different values. A handful of machines is a category that new cases share
TWINS = 0.5  # a `likeness` at which a value's rows are near copies

_PEOPLE = frozenset(
    "client customer individual participant patient person pat proband pt student subj user volunteer "  # noqa: SIM905
    "paciente patiente paziente pacjent пациент 患者".split()
)
_THINGS = _PEOPLE | frozenset(
    "aircraft animal asset battery compressor cow device elevator engine equipment generator inverter machine "  # noqa: SIM905
    "meter mouse pump rat robot serial specimen subject tail transformer truck turbine unit vehicle vin "
    "anlage gerät maschine pumpe maquina máquina macchina 设备".split()
)
_NUMBERED_THINGS = _THINGS | frozenset(
    "admission bearing case cell chart child disk drive encounter episode fall fan hospital motor record sample "  # noqa: SIM905
    "stay tool valve visit well".split()
)
_NUMBERING = frozenset("# code id identifier key name nbr no nr num number numero número nummer sn uuid 编号".split())  # noqa: SIM905
_KEYS = frozenset({"id", "mrn", "pid", "sn", "uid", "uuid", "usubjid"})
_KINDS = frozenset({"category", "class", "count", "group", "kind", "model", "state", "status", "type"})
_MEASURED = frozenset({"age", "cycle", "day", "hour", "minute", "month", "second", "step", "time", "week", "year"})
_JOINED = re.compile(r"(.{3,}?)(id|no|nr|number|nummer|编号)")
_DIGITS = re.compile(r"(\D*)(\d{1,9})")
_EDGE, _LONG, _MOST_COLUMNS, _MOST_PAIRS = 5, 10_000, 40, 4_000


@dataclass(frozen=True, eq=False)
class Evidence:
    """A table's `columns`, the `rows` that are looked at, their cells in any columns of dates, and their `share`."""

    rows: Longs
    columns: Sequence[Column]
    dates: Sequence[Cells]
    share: float


@dataclass(frozen=True, eq=False)
class Candidate:
    """A column that may be an identifier. `codes` number its values in their order from 0, with -1 for a blank."""

    name: str
    codes: Longs
    values: Sequence[object]
    table: Evidence

    @cached_property
    def sizes(self) -> Longs:
        return np.bincount(self.codes[self.codes >= 0])

    @property
    def repeats(self) -> bool:
        """Whether enough rows share a value, and no one value has most of them."""
        sizes, least = self.sizes, LEAST_REPEATS * self.table.share * len(self.codes)
        return bool(len(sizes) >= FEWEST_NAMED and sizes.sum() - len(sizes) >= least and 2 * sizes.max() <= sizes.sum())

    @property
    def is_numbered(self) -> bool:
        """Whether its values are whole numbers, or labels with a digit in them."""
        return all(
            value % 1 == 0 if isinstance(value, float) else re.search(r"\d", str(value)) for value in self.values
        )

    @property
    def is_serial(self) -> bool:
        """Whether its values count from 0, 1 or a round number with few gaps, as 1, 2, 3 or M-01, M-02, M-03 do."""
        found = [_DIGITS.fullmatch(str(value).removesuffix(".0")) for value in self.values]
        numbers = [int(match[2]) for match in found if match]
        if len(numbers) < len(found) or len({match[1] for match in found if match}) > 1:
            return False
        return min(numbers) % 100 <= 1 and max(numbers) - min(numbers) < 1.3 * len(numbers)

    @property
    def is_in_blocks(self) -> bool:
        """Whether each value's rows stand together, and are about as many as the others', unlike a category's."""
        together = np.count_nonzero(np.diff(self.codes)) < 1.2 * len(self.sizes)
        return bool(together and self.sizes.max() <= 3 * np.median(self.sizes))

    @property
    def is_long(self) -> bool:
        """Whether its values are numbers of five digits or more, as records have."""
        return isinstance(least := self.values[0], int | float) and least >= _LONG

    @property
    def is_panel(self) -> bool:
        """Whether a time or counter has each of its values once for most of these, and never twice for one."""
        counters = [column.cells[self.table.rows] for column in self.table.columns[:_EDGE]]
        dates = [distinct(cells).places for cells in self.table.dates]
        for codes, times in (pd.factorize(cells) for cells in (*counters, *dates)):
            pairs = codes * (len(self.sizes) + 1) + self.codes
            if len(times) * len(self.sizes) * self.table.share <= 4 * len(codes) and len(pd.unique(pairs)) == len(
                codes
            ):
                return True
        return False

    @cached_property
    def likeness(self) -> float:
        """How far apart two rows of one value are, over two rows of adjacent values. It is 1 if they are no nearer.

        This is the mean of the nearer half of the columns. Copies, and columns that rise with this one, tell nothing.
        """
        random = np.random.default_rng(0)
        order = random.permutation(np.flatnonzero(self.codes >= 0))
        order = order[np.argsort(self.codes[order], kind="stable")]
        codes, rows = self.codes[order], self.table.rows[order]
        first = np.flatnonzero(codes[1:] == codes[:-1])
        first = first[:: 1 + len(first) // _MOST_PAIRS]
        following = (
            np.cumsum(self.sizes)[codes[first]]
            + random.integers(1 << 30, size=len(first)) % np.roll(self.sizes, -1)[codes[first]]
        )
        pairs = rows[[first, first + 1, following % len(rows), random.integers(len(rows), size=len(first))]]
        others = [column for column in self.table.columns[:_MOST_COLUMNS] if column.attribute.name != self.name]
        gaps = np.zeros((len(others), 3, len(first)))
        for own, column in zip(gaps, others, strict=True):
            cells = column.cells[pairs]
            with np.errstate(invalid="ignore", over="ignore"):
                own[:] = np.abs(cells[1:] - cells[0]) if column.attribute.type == "number" else cells[1:] != cells[0]
        gaps[~np.isfinite(gaps)] = 0
        if (count := np.count_nonzero(differing := gaps[:, 0].any(axis=0))) < FEWEST_UNNAMED:
            return 1.0
        same, adjacent, apart = gaps[:, :, differing].sum(axis=2).T
        ratios = np.sort(np.divide(same, adjacent, out=np.ones(len(same)), where=adjacent > 0.7 * apart))
        return min(1.0, float(ratios[: (len(ratios) + 1) // 2].mean()) + 2 / count**0.5)


def identifiers_among(
    table: Evidence, free: Collection[str], keys: Mapping[str, Cells], ignored: Mapping[str, Cells]
) -> list[str]:
    """The names of the repeating identifiers, with the one to split the cases by first.

    They are sought among the `free` columns, the `keys` that are set aside as identifiers, and the `ignored` ones.
    """
    candidates = []
    for name, cells in {**keys, **ignored}.items():
        seen = distinct(cells)
        candidates.append(_candidate(name, seen.places, seen.values, table))
    for place, column in enumerate(table.columns):
        name, at_edge = column.attribute.name, place < _EDGE or place >= len(table.columns) - 2
        if name in free and _may_identify(column, at_edge, place == 0):
            if column.attribute.type == "number":
                places, numbers = pd.factorize(column.cells[table.rows])
                candidates.append(_candidate(name, places, numbers.tolist(), table))
            else:
                candidates.append(_candidate(name, column.cells[table.rows] - 1, column.attribute.values, table))
    found = [item for item in candidates if item.repeats and (item.name in keys or _identifies(item))]
    if len(found) > 1:
        closest = min(found, key=lambda item: item.likeness)
        holding = [item for item in found if len(item.sizes) >= FEWEST_UNNAMED and _holds(item, closest)]
        found.insert(0, min(holding, key=lambda item: len(item.sizes), default=closest))
    return list(dict.fromkeys(item.name for item in found))


def _candidate(name: str, places: Ints | Longs, values: Sequence[object], table: Evidence) -> Candidate:
    used = np.flatnonzero(np.bincount(places + 1, minlength=len(values) + 1)[1:]).tolist()
    used = [place for place in used if not is_missing(values[place])]
    used.sort(
        key=lambda place: (
            (0, value, "") if isinstance(value := values[place], int | float) else (1, len(str(value)), str(value))
        )
    )
    rank = np.full(len(values) + 1, -1)
    rank[used] = np.arange(len(used))
    return Candidate(name, rank[places], [values[place] for place in used], table)


def _may_identify(column: Column, at_edge: bool, first: bool) -> bool:
    """A quick test that spares nearly every measurement and category the others. Unnamed identifiers are `at_edge`."""
    attribute = column.attribute
    if attribute.type != "number":
        return len(attribute.values) >= FEWEST_NAMED and (at_edge or _is_named(attribute.name))
    low, high = attribute.range or (0.5, 0.5)
    if low % 1 or high % 1 or not 0 <= low <= high - FEWEST_NAMED + 1:
        return False
    serial = at_edge and low % 100 <= 1 and high - low + 1 <= len(column.cells) / 2
    return (serial or (first and low >= _LONG) or _is_named(attribute.name)) and all(
        cell.is_integer() or cell != cell for cell in column.cells[:50].tolist()
    )


def _words(name: str) -> list[str]:
    """With `patientid` as two."""
    joined = ((word, _JOINED.fullmatch(word)) for word in words_in(name))
    return [
        part
        for word, found in joined
        for part in (found.groups() if found and found[1] in _NUMBERED_THINGS else [word])
    ]


def _is_named(name: str) -> bool:
    words = _words(name)
    return _KINDS.isdisjoint(words) and (
        is_key(name) or any(word in _KEYS or word in _NUMBERED_THINGS for word in words)
    )


def _identifies(candidate: Candidate) -> bool:
    words, kinds = _words(candidate.name), len(candidate.sizes)
    if not _KINDS.isdisjoint(words) or not _MEASURED.isdisjoint(words):
        return False
    noun = next((word for word in reversed(words) if word not in _NUMBERING), "")
    is_text, few_each = isinstance(candidate.values[0], str), kinds**2 >= len(candidate.codes)
    if noun in _NUMBERED_THINGS and (words[-1] in _NUMBERING or words == ["id", noun]):  # pump_id, but not no_patients
        if noun not in _THINGS and "id" not in words:  # visit_no may count one patient's visits
            return kinds >= FEWEST_UNNAMED and (few_each or candidate.is_in_blocks)
        return candidate.is_numbered or noun in _PEOPLE or words[-1] not in ("code", "name")
    if len(words) == 1 and (words[0] in _KEYS or noun in _PEOPLE):
        return True
    if len(words) == 1 and noun in _THINGS and candidate.is_numbered:
        return is_text or candidate.is_serial or candidate.likeness < TWINS
    if is_key(candidate.name):
        return few_each or candidate.is_panel or (candidate.is_in_blocks and kinds >= FEWEST_UNNAMED)
    many = kinds >= FEWEST_UNNAMED
    if many and few_each and (is_text or candidate.is_serial or candidate.is_long) and candidate.likeness < TWINS:
        return True
    is_log = candidate.is_serial and ((many and candidate.is_in_blocks) or candidate.is_panel)
    return is_log and candidate.likeness < 0.9


def _holds(outer: Candidate, inner: Candidate) -> bool:
    """Whether all the rows of each inner value have one outer value, as a visit's have one patient."""
    known = inner.codes >= 0
    return len(pd.unique(inner.codes[known] * (len(outer.sizes) + 1) + outer.codes[known])) == len(inner.sizes)
