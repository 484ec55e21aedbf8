"""What a condition means, written once: an attribute maps each value to a code, and a condition is a set of codes."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.quantities import SECONDS_IN, Quantity, clock_seconds, quantity, unit_key
from roughexpert.knowledge.rules import Bounds, Condition
from roughexpert.knowledge.values import Labels, Value, case_key, is_missing, number, text, tidy

MISSING = 0
Runs = tuple[tuple[int, int], ...]
"""A set of codes, as sorted and separate (first, last) pairs."""


def runs_of(codes: Iterable[int]) -> Runs:
    return joined((int(code), int(code)) for code in codes)


def joined(pairs: Iterable[tuple[int, int]]) -> Runs:
    """The union of (first, last) pairs."""
    runs: list[tuple[int, int]] = []
    for first, last in sorted(pairs):
        if first > last:
            continue
        if runs and first <= runs[-1][1] + 1:
            runs[-1] = (runs[-1][0], max(last, runs[-1][1]))
        else:
            runs.append((first, last))
    return tuple(runs)


def codes_in(runs: Runs) -> list[int]:
    return [code for first, last in runs for code in range(first, last + 1)]


def holds(runs: Runs, code: int) -> bool:
    return any(first <= code <= last for first, last in runs)


def _spans(condition: Condition) -> list[tuple[float | None, float | None]]:
    """A numeric condition's items, each as (low, high]. No float lies between x and the one before it."""

    def before(bound: float | None) -> float | None:
        return None if bound is None or bound == -math.inf else math.nextafter(bound, -math.inf)

    return [(before(float(value)), float(value)) for value in condition.values] + [
        (
            before(item.at_least) if item.above is None else item.above,
            before(item.below) if item.at_most is None else item.at_most,
        )
        for item in condition.bounds
        if item.below != -math.inf
    ]


def _between(low: float | None, high: float | None) -> Bounds:
    """The range (low, high]. A cut just under a limit of detection reads as `below 0.5`, not as 0.49999999999999994."""
    bounds: dict[str, float] = {}
    for cut, plain, at_limit in ((low, "above", "at_least"), (high, "at_most", "below")):
        if cut is not None:
            limit = math.nextafter(cut, math.inf) + 0.0
            bounds |= {at_limit: limit} if len(repr(limit)) + 2 < len(repr(float(cut))) else {plain: cut}
    return Bounds(**bounds)


@dataclass(frozen=True)
class Scale:
    """The codes of one attribute. Code 0 is a missing cell.

    A category's values have the codes 1, 2, ... and a value never seen before has the next. A number's code is 1
    plus the count of `cuts` below it, so each cut is the inclusive top of its interval. With `symbols`, the cuts are
    a training column's distinct numbers, and conditions name them instead of the intervals.
    """

    attribute: Attribute
    cuts: tuple[float, ...] = ()
    symbols: bool = False

    @classmethod
    def for_conditions(cls, attribute: Attribute, conditions: Iterable[Condition]) -> "Scale":
        """The scale on which each of `conditions` is a whole set of codes."""
        if attribute.type != "number":
            return cls(attribute)
        edges = {edge for condition in conditions for span in _spans(condition) for edge in span if edge is not None}
        return cls(attribute, tuple(sorted(edges)))

    @property
    def name(self) -> str:
        return self.attribute.name

    @property
    def size(self) -> int:
        """The count of codes that a training table can hold, the missing one included."""
        if self.attribute.type != "number":
            return len(self.attribute.values) + 1
        return len(self.cuts) + (1 if self.symbols else 2)

    @cached_property
    def top(self) -> int:
        """The highest code of any value: a category's unseen one, or the numbers above every cut."""
        return 1 + len(self.cuts if self.attribute.type == "number" else self.attribute.values)

    @property
    def ordered(self) -> bool:
        """Whether neighbouring codes from 1 up are neighbouring values."""
        return self.attribute.type == "number" or self.attribute.ordered

    @property
    def in_unit(self) -> str:
        """What follows "takes numbers" in a message."""
        return f" in {self.attribute.unit}" if self.attribute.unit else ""

    @cached_property
    def _vocabulary(self) -> Labels:
        return Labels(map(text, self.attribute.values))

    @cached_property
    def _missing_keys(self) -> frozenset[str]:
        return frozenset(map(case_key, self.attribute.missing))

    @cached_property
    def stand_ins(self) -> frozenset[float]:
        """The numbers, such as -999, that were declared to mean a missing cell."""
        numbers = set()
        for token in self.attribute.missing:
            with suppress(ValueError):
                numbers.add(number(token))
        return frozenset(numbers)

    def number(self, cell: object) -> float:
        """The measurement in a cell, or NaN if it is missing. Raises ValueError for anything else.

        The cell may carry the attribute's unit, and no other. A censored result gives the number just inside its limit.
        """
        if not self.attribute.missing:
            return cell if type(cell) is float else self._measurement(cell)
        if case_key(text(cell)) in self._missing_keys:
            return math.nan
        return math.nan if (value := self._measurement(cell)) in self.stand_ins else value

    def span(self, cell: object) -> tuple[float, float] | None:
        """The open range that a censored result such as `<0.5` stands for, and None for any other cell."""
        found = self._quantity(cell) if self.attribute.type == "number" else None
        return None if found is None or case_key(text(cell)) in self._missing_keys else found.span

    def _quantity(self, cell: object) -> Quantity | None:
        found = quantity(text(cell)) if isinstance(cell, str | bytes) else None
        return found if found and (not found.unit or unit_key(found.unit) == self._unit) else None

    @cached_property
    def _unit(self) -> str:
        return unit_key(self.attribute.unit or "")

    def _measurement(self, cell: object) -> float:
        if isinstance(cell, timedelta):
            return cell.total_seconds() / SECONDS_IN.get(self._unit, 1)
        try:
            return number(cell)
        except ValueError:
            if found := self._quantity(cell):
                return found.value
            if self._unit in SECONDS_IN and (seconds := clock_seconds(text(cell))) is not None:
                return seconds / SECONDS_IN[self._unit]
            raise

    def code(self, cell: object) -> int:
        """The code of a cell. Raises ValueError if a number is called for and the cell holds something else."""
        if self.attribute.type == "number":
            value = self.number(cell)
            return 1 + bisect_left(self.cuts, value) if value == value else MISSING
        spelling = text(cell)
        position = self._vocabulary.find(spelling)
        if position is not None and type(cell) is str:
            return position + 1
        if is_missing(cell) or case_key(spelling) in self._missing_keys:
            return MISSING
        return self.top if position is None else position + 1

    def codes(self, condition: Condition) -> Runs:
        """The codes that satisfy a condition. A number's bounds must be among the cuts."""
        if self.attribute.type == "number":
            pairs = [
                (
                    1 if low is None else 2 + bisect_left(self.cuts, low),
                    self.top if high is None else 1 + bisect_left(self.cuts, high),
                )
                for low, high in _spans(condition)
            ]
        else:
            pairs = [(code, code) for code in map(self.code, condition.values)]
        if not condition.negated:
            return joined(pairs + [(MISSING, MISSING)] * condition.missing)
        edges = [0, *(edge for run in joined(pairs) for edge in run), self.top + 1]
        return joined((low + 1, high - 1) for low, high in zip(edges[::2], edges[1::2], strict=True))

    def value(self, code: int) -> Value:
        """The category or symbol that a code from 1 up stands for."""
        return tidy(self.cuts[code - 1]) if self.symbols else self.attribute.values[code - 1]

    def condition(self, runs: Runs, negations: bool = False) -> Condition:
        """The condition that a set of training codes stands for. With `negations`, `not` where that is shorter."""
        return replace(self._condition(runs, negations), about=self.attribute)

    def _condition(self, runs: Runs, negations: bool) -> Condition:
        missing = runs[0][0] == MISSING
        present = joined((max(first, 1), last) for first, last in runs)
        if self.attribute.type == "number" and not self.symbols:
            if present == ((1, self.top),) and not missing:
                return Condition(self.name, negated=True)
            if present == ((1, self.top),):
                raise ValueError(f"a condition on {self.name!r} holds for every case")
            bounds = tuple(
                _between(self.cuts[first - 2] if first > 1 else None, self.cuts[last - 1] if last < self.top else None)
                for first, last in present
            )
            return Condition(self.name, bounds=bounds, missing=missing)
        codes = codes_in(present)
        if negations and not missing and len(codes) > max(1, (self.size - 1) / 2):
            others = sorted(set(range(1, self.size)).difference(codes))
            return Condition(self.name, tuple(map(self.value, others)), negated=True)
        return Condition(self.name, tuple(map(self.value, codes)), missing=missing)

    def label(self, code: int) -> str:
        """One training code in words, such as "stable", "above 2 but at most 4.5" or "missing"."""
        return self.condition(((code, code),)).predicate
