"""Rules as boxes of possible values, and which of them meet or contain each other.

A set of codes and a set of rules are both the bits of an int.
"""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import accumulate, chain, count
from operator import or_, xor

from roughexpert.inference.program import Terms
from roughexpert.inference.screen import members
from roughexpert.knowledge.formulas import EVERYTHING, Range
from roughexpert.knowledge.scale import MISSING, Scale
from roughexpert.knowledge.values import Value, tidy
from roughexpert.runtime.errors import InputError

MAX_CELLS = 1 << 30  # of a rule and a code that some rule tests

Box = dict[int, int]
"""The codes that a rule allows, for each attribute of which it does not allow all."""


def bits_of(positions: Iterable[int]) -> int:
    return reduce(or_, (1 << position for position in positions), 0)


def sets_by_key(keys: Iterable[Hashable]) -> dict[Hashable, int]:
    """For each key, the set of the positions that have it."""
    sets: dict[Hashable, int] = {}
    for position, key in enumerate(keys):
        sets[key] = sets.get(key, 0) | 1 << position
    return sets


def spans(bits: int) -> Iterator[tuple[int, int]]:
    """Each run of set bits, as its first position and the one after its last."""
    edges = members(bits ^ (bits << 1))
    return zip(edges, edges, strict=True)


class Domain:
    """What one attribute can be in a case: `cells` has a value for each code that some value has.

    A number lies within `limits`. Unless `unseen` is set, a new category is unknown, and so like an empty cell.
    """

    def __init__(self, scale: Scale, limits: Range = EVERYTHING, unseen: bool = True) -> None:
        self.scale, self.limits, self._unseen = scale, limits, unseen

    @cached_property
    def cells(self) -> dict[int, Value | None]:
        scale, attribute = self.scale, self.scale.attribute
        if attribute.type == "number":
            found = {code: self._number(code) for code in range(1, scale.top + 1)}
            return {MISSING: None, **{code: value for code, value in found.items() if value is not None}}
        cells: dict[int, Value | None] = {MISSING: None, **dict(enumerate(attribute.values, 1))}
        if attribute.type == "category" and self._unseen:
            names = ("another value" + "'" * n for n in count())
            cells[scale.top] = next(name for name in names if scale.code(name) == scale.top)
        return cells

    @cached_property
    def possible(self) -> int:
        return bits_of(self.cells)

    @property
    def ordinary(self) -> int:
        """The codes that are neither a missing cell nor an unseen value."""
        unseen = self.scale.attribute.type == "category"
        return self.possible & ~(1 << MISSING | unseen << self.scale.top)

    def interval(self, code: int) -> Range:
        """The ends of a number's code, within the limits."""
        cuts = (-math.inf, *self.scale.cuts, math.inf)
        return max(cuts[code - 1], self.limits[0]), min(cuts[code], self.limits[1])

    def _number(self, code: int) -> Value | None:
        """A short number with this code, within the training range if it can be."""
        (low, high), (first, last) = self.interval(code), self.limits
        least, most = self.scale.attribute.range or EVERYTHING
        middles = (max(low, least) / 2 + min(high, most) / 2, low / 2 + high / 2, low + 1, high - 1, 0.0)
        for usual in (True, False):
            short = (round(middle, places) for middle in middles if math.isfinite(middle) for places in range(17))
            for value in chain(short, (high, math.nextafter(low, math.inf))):
                if (least <= value <= most or not usual) and first <= value <= last and self.scale.code(value) == code:
                    return tidy(value)
        return None


def boxes_of(domains: Sequence[Domain], rules: Iterable[Terms]) -> list[Box]:
    """Each rule's box. Rules that match the same values have equal boxes, unless they match none."""
    known: dict[object, int] = {}
    boxes = []
    for terms in rules:
        box = {}
        for term in terms:
            a, runs = term
            if (codes := known.get(term)) is None:
                codes = known[term] = domains[a].possible & sum((2 << last) - (1 << first) for first, last in runs)
            if codes != domains[a].possible:
                box[a] = codes
        boxes.append(box)
    return boxes


def both(one: Box, other: Box) -> Box:
    """The cases that two boxes share."""
    return {a: one.get(a, -1) & other.get(a, -1) for a in one | other}


class _Unions:
    """The union of any chosen ones among some sets, from a segment tree."""

    def __init__(self, sets: list[int]) -> None:
        self._size, self._tree = len(sets), [0] * len(sets) + sets
        for node in range(self._size - 1, 0, -1):
            self._tree[node] = self._tree[2 * node] | self._tree[2 * node + 1]

    def of(self, chosen: int) -> int:
        union = 0
        for start, stop in spans(chosen):
            low, high = start + self._size, stop + self._size
            while low < high:
                if low & 1:
                    union |= self._tree[low]
                if high & 1:
                    union |= self._tree[high - 1]
                low, high = (low + 1) >> 1, high >> 1
        return union


class BoxIndex:
    """Compares one box with many at once. A box that holds no case is in none of the answers."""

    def __init__(self, domains: Sequence[Domain], boxes: Sequence[Box]) -> None:
        self._domains = domains
        tests: dict[int, dict[int, list[int]]] = {}
        for r, box in enumerate(boxes):
            for a, codes in box.items():
                tests.setdefault(a, {}).setdefault(codes, []).append(r)
        if len(boxes) * sum(domains[a].scale.top for a in tests) > MAX_CELLS:
            raise InputError(
                f"{len(boxes):,} rules are too many to compare with each other: rules times the values and intervals "
                f"that they test are limited to {MAX_CELLS:,}. Mine fewer with --max-rules."
            )
        self.everyone = bits_of(r for r, box in enumerate(boxes) if all(box.values()))
        self._failing: dict[int, list[int]] = {}  # [attribute][code]: the rules that the code does not satisfy
        self._testing: dict[int, int] = {}
        for a, by_codes in tests.items():
            flips = [0] * (domains[a].scale.top + 2)
            for codes, rules in by_codes.items():
                bits = bits_of(rules)
                self._testing[a] = self._testing.get(a, 0) | bits
                for edge in (0, *members(codes ^ (codes << 1))):
                    flips[edge] ^= bits
            self._failing[a] = list(accumulate(flips, xor))
        self._fail = {a: _Unions(sets) for a, sets in self._failing.items()}
        self._pass = {a: _Unions([self.everyone & ~rules for rules in sets]) for a, sets in self._failing.items()}

    def matching(self, codes: Sequence[int]) -> int:
        """The boxes that hold one case."""
        return self.everyone & ~reduce(or_, [failing[codes[a]] for a, failing in self._failing.items()], 0)

    def meeting(self, box: Box) -> int:
        """The boxes that share a case with this one."""
        found = self.everyone
        for a in box.keys() & self._pass.keys():
            found &= self._pass[a].of(box[a])
        return found

    def around(self, box: Box) -> int:
        """The boxes that hold all of this one."""
        failing = [self._fail[a].of(box[a]) if a in box else rules for a, rules in self._testing.items()]
        return self.everyone & ~reduce(or_, failing, 0)

    def within(self, box: Box) -> int:
        """The boxes that this one holds whole."""
        if not box.keys() <= self._pass.keys():
            return 0
        outside = [self._pass[a].of(self._domains[a].possible & ~codes) for a, codes in box.items()]
        return self.everyone & ~reduce(or_, outside, 0)
