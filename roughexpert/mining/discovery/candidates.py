"""The formulas that an engineer might write with a table's numbers, and what they would be called."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.formulas import quoted
from roughexpert.knowledge.quantities import is_unit, unit_key
from roughexpert.runtime.kernels import Floats

DIFFERENCE, RATIO, PRODUCT, SHARE = range(4)  # the plainest first
MOST_PAIRED = 16  # the most important numbers, which are all tried with each other
MOST_MIXED, MOST_PARTS = 5, 12  # of a kind of number: those that are tried in threes, and the most in any total
CLOSE = 0.7  # a correlation so high that a pair's difference may matter though neither number does
UNEVEN, UNEVEN_PARTS = 4.0, 10.0  # the most that one number's spread may exceed another's in a difference; in a total
LOPSIDED = 10.0  # and its relative spread in a ratio or a product, which would otherwise only restate it
STEADY = 0.05  # a divisor with less relative spread makes a ratio say what the difference does
SKEWED = 0.75  # a relative spread of three times the median
_SUFFIX = re.compile(r"[\s_.]([^\s_.]{2,})$")
_ZERO_IS_ARBITRARY = ("c", "f")


@dataclass(frozen=True, eq=False)
class Number:
    """A column that may enter a formula. Its `spread` holds the middle four fifths of its `values`.

    `unit` is a key from its stated unit, or from the end of a name such as `speed_rpm`.
    """

    attribute: Attribute
    values: Floats
    median: float
    spread: float
    zeros: int
    signed: bool
    unit: str | None

    @classmethod
    def of(cls, attribute: Attribute, values: Floats) -> "Number":
        ordered = np.sort(values[np.isfinite(values)]).tolist() or [0.0]
        tenth = len(ordered) // 10
        spread = ordered[-1 - tenth] - ordered[tenth] or ordered[-1] - ordered[0]
        suffix = _SUFFIX.search(attribute.name)
        unit = attribute.unit or (suffix[1] if suffix and is_unit(suffix[1]) else None)
        median, zeros = ordered[len(ordered) // 2], int(np.count_nonzero(values == 0))
        return cls(attribute, values, median, spread, zeros, ordered[0] < 0, unit and unit_key(unit))

    @property
    def relative_spread(self) -> float:
        return self.spread / (abs(self.median) + self.spread)

    def is_like(self, other: "Number", uneven: float) -> bool:
        """Whether the two can be added: they have one unit or, if that is not known, vary by similar amounts."""
        if self.unit and other.unit:
            return self.unit == other.unit
        return _within(uneven, self.spread, other.spread)


class Candidate(NamedTuple):
    """A form, and positions among the numbers. A share is that of the `first` in the sum of the `others`."""

    form: int
    first: int
    others: tuple[int, ...]


def candidates(numbers: Sequence[Number], ranked: Sequence[int]) -> list[Candidate]:
    """`ranked` lists the positions of the numbers, the most important first."""
    pairs = {*combinations(sorted(ranked[:MOST_PAIRED]), 2), *_close_pairs(numbers)}
    found = [candidate for a, b in sorted(pairs) for candidate in _of_pair(numbers, a, b)]
    return found + [Candidate(SHARE, part, total) for total in sorted({*_totals(numbers, ranked)}) for part in total]


def _of_pair(numbers: Sequence[Number], a: int, b: int) -> Iterator[Candidate]:
    """Differences are mostly positive. Ratios divide by the number with fewer zeros, or else by the smaller."""
    x, y = numbers[a], numbers[b]
    large, small = (a, b) if x.median >= y.median else (b, a)
    if alike := x.is_like(y, UNEVEN):
        yield Candidate(DIFFERENCE, large, (small,))
    if _within(LOPSIDED, x.relative_spread, y.relative_spread):
        divisor = min(small, large, key=lambda n: (numbers[n].signed, numbers[n].zeros))
        redundant = alike and (numbers[divisor].relative_spread < STEADY or x.unit in _ZERO_IS_ARBITRARY)
        if not (numbers[divisor].signed or redundant):
            yield Candidate(RATIO, a + b - divisor, (divisor,))
        yield Candidate(PRODUCT, a, (b,))


def _close_pairs(numbers: Sequence[Number]) -> list[tuple[int, int]]:
    """Each number with the one that follows it most closely, such as an inlet and an outlet temperature."""
    if len(numbers) <= MOST_PAIRED:
        return []
    glance = np.array([number.values[:: 1 + len(number.values) // 200] for number in numbers])
    scores = np.nan_to_num((glance - [[n.median] for n in numbers]) / [[n.spread] for n in numbers]).clip(-2, 2)
    with np.errstate(all="ignore"):
        # Rounding hides the last digits, in which one linear algebra library differs from another.
        closeness = np.nan_to_num(np.abs(np.corrcoef(scores))).round(4) - np.eye(len(numbers))
    partners, best = closeness.argmax(axis=1).tolist(), closeness.max(axis=1)
    closest = np.argsort(-best, kind="stable")[: MOST_PAIRED**2 // 2].tolist()
    return [(min(a, partners[a]), max(a, partners[a])) for a in closest if best[a] >= CLOSE]


def _totals(numbers: Sequence[Number], ranked: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Of the most important kind of amount: any three of its leading parts, its first few, and all of them."""
    amounts = [n for n in ranked if not numbers[n].signed and numbers[n].unit not in _ZERO_IS_ARBITRARY]
    for leader in amounts[:MOST_MIXED]:
        own = numbers[leader]
        kind = [n for n in amounts if numbers[n].unit == own.unit and numbers[n].is_like(own, UNEVEN_PARTS)]
        if len(kind) >= 3:
            yield from combinations(sorted(kind[:MOST_MIXED]), 3)
            yield from (tuple(sorted(kind[:count])) for count in range(4, MOST_MIXED + 1))
            yield from [tuple(sorted(kind))] * (len(kind) <= MOST_PARTS)
            return


def _within(factor: float, x: float, y: float) -> bool:
    return x <= factor * y and y <= factor * x


def attribute_for(candidate: Candidate, numbers: Sequence[Number]) -> Attribute:
    """The candidate with its formula, its unit, and a name made of its inputs' labels."""
    return formula_of(
        candidate.form, numbers[candidate.first].attribute, [numbers[n].attribute for n in candidate.others]
    )


def formula_of(form: int, first: Attribute, others: Sequence[Attribute]) -> Attribute:
    """The attribute that one of the four forms makes of these."""
    labels = {item.name: item.title for item in (first, *others)}
    if len(set(labels.values())) < len(labels):
        labels = {name: name for name in labels}
    labels = {name: f"({label})" if re.search(r" [-+*×/] |/", label) else label for name, label in labels.items()}
    if form == SHARE:
        name = f"share of {labels[first.name]} in {' + '.join(labels[item.name] for item in others)}"
        total = " + ".join(quoted(item.name) for item in others)
        return Attribute(name, "number", unit="%", formula=f"100 * {quoted(first.name)} / ({total})")
    second, sign = others[0], "-/*"[form]
    name = f"{labels[first.name]} {sign.replace('*', '×')} {labels[second.name]}"
    formula = f"{quoted(first.name)} {sign} {quoted(second.name)}"
    return Attribute(name, "number", unit=_unit(form, first.unit, second.unit), formula=formula)


def _unit(form: int, first: str | None, second: str | None) -> str | None:
    if not (first and second) or (form == RATIO and unit_key(first) == unit_key(second)):
        return None
    if form == DIFFERENCE:
        return first
    first, second = (f"({unit})" if re.search(r"[/·]", unit) else unit for unit in (first, second))
    return f"{first}{'/' if form == RATIO else '·'}{second}"


def plainer(candidate: Candidate, pool: Sequence[Candidate], numbers: Sequence[Number]) -> Candidate | None:
    """The other way to compare the same two numbers, if an engineer would sooner use that.

    That is their difference, unless they run over orders of magnitude, as concentrations do.
    """
    pair = {candidate.first, *candidate.others}
    usual = RATIO if all(numbers[n].relative_spread > SKEWED and not numbers[n].signed for n in pair) else DIFFERENCE
    if {candidate.form, usual} != {DIFFERENCE, RATIO}:
        return None
    return next((other for other in pool if other.form == usual and {other.first, *other.others} == pair), None)
