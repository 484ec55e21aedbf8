"""Hill climbing for the rule whose rows have the highest summed score, less the price of its conditions.

A caller's kernel calls `start_from`, and then in turn scores the rows that are `inside` the rule or `beside` it, and
calls `move`. The scores are its own: a row's gain in likelihood, say, or how far the row lies above the rule's purity.

All attributes' codes lie side by side as bins: attribute a has those from `offsets[a]` to `offsets[a + 1]`.
"""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roughexpert.knowledge.scale import Scale
from roughexpert.runtime.kernels import Flags, Floats, Ints, Longs, kernel
from roughexpert.scorecard.conditions import (
    NEVER,
    best_range,
    best_set,
    centre_bounds,
    is_finding,
    range_price,
    set_price,
)
from roughexpert.scorecard.floors import Counts, Floors
from roughexpert.scorecard.requirements import Requirements
from roughexpert.scorecard.rules import Term
from roughexpert.tables.table import Table

Places = NDArray[np.uint32]  # unsigned, which spares each look-up the test for a negative index
FAILED = 1 << 20
MOST_DIGITS = 2.0  # that a bound is charged for, beyond those of its attribute's roundest cut
_RUN = re.compile(b"\x01+")


class SearchSpace(NamedTuple):
    """The rows, the conditions that may be written about them, and their prices. Callers may change the prices."""

    codes: Ints  # [attribute, row]
    cells: Places  # [row, attribute]: the bin
    offsets: Longs
    ordered: Flags
    direction: Longs  # [attribute]: as in `Requirements.monotone`, or 0
    blanks: Flags  # [attribute]: whether a condition may speak of them
    price: Floats  # [attribute]: of a condition
    extra: Floats  # [attribute]: of each further value or bound
    cut_price: Floats  # [bin]: of a bound just above it
    observed: bool  # whether a rule needs a finding
    negations: bool
    max_length: int

    @classmethod
    def of(
        cls,
        table: Table,
        codes: Ints,
        requirements: Requirements,
        negations: bool,
        max_length: int | None,
        digit_price: float,
    ) -> "SearchSpace":
        """For rows that are coded as the table's are. A bound costs `digit_price` for each digit that it needs."""
        attributes, offsets = len(table.scales), np.concatenate([[0], np.cumsum(table.sizes, dtype=np.int64)])
        direction = np.array([requirements.monotone.get(a, 0) for a in range(attributes)], np.int64)
        return cls(
            np.ascontiguousarray(codes),
            np.add(codes.T, offsets[:-1].astype(np.int32), order="C").view(np.uint32),
            offsets,
            in_order(table) | (direction != 0),
            direction,
            np.array([scale.attribute.blanks or not requirements.observed for scale in table.scales], np.bool_),
            np.zeros(attributes),
            np.zeros(attributes),
            digit_price * np.concatenate([np.zeros(0), *map(_digits, table.scales)]),
            requirements.observed,
            negations,
            max_length or attributes,
        )

    def among(self, rows: Longs) -> "SearchSpace":
        return self._replace(codes=self.codes.take(rows, axis=1), cells=self.cells.take(rows, axis=0))

    def scratch(self) -> "Scratch":
        (attributes, rows), bins = self.codes.shape, len(self.cut_price)
        inside, beside = np.empty((2, rows + 1), np.uint32)
        return Scratch(
            np.empty(rows, np.float32),
            inside,
            beside,
            np.zeros(2, np.int64),
            np.empty(rows, np.int32),
            np.empty(bins),
            np.empty(attributes),
            np.empty(bins, np.bool_),
            np.empty(attributes, np.bool_),
        )

    def draft(self, terms: Iterable[Term] = ()) -> "Draft":
        draft = Draft(np.ones(len(self.cut_price), np.bool_), np.zeros(len(self.price), np.bool_))
        for a, runs in terms:
            passes = draft.passes[self.offsets[a] : self.offsets[a + 1]]
            passes.fill(False)
            for first, last in runs:
                passes[first : last + 1] = True
            draft.tested[a] = True
        return draft

    def terms(self, draft: "Draft") -> list[Term]:
        passes, offsets = draft.passes.tobytes(), self.offsets
        return [
            (a, tuple((run.start(), run.end() - 1) for run in _RUN.finditer(passes[offsets[a] : offsets[a + 1]])))
            for a in draft.tested.nonzero()[0].tolist()
        ]


class Draft(NamedTuple):
    """A rule's conditions: the bins that pass, and the attributes that are tested."""

    passes: Flags
    tested: Flags

    def copy(self) -> "Draft":
        return Draft(self.passes.copy(), self.tested.copy())


class Scratch(NamedTuple):
    """Working memory, which follows the rule that is being climbed."""

    scores: Floats  # [row]
    inside: Places  # the rows that it matches
    beside: Places  # the rows that fail just one condition
    counts: Longs  # of those two
    failures: Ints  # [row]: the sum of FAILED + attribute over the conditions that the row fails
    bins: Floats  # the summed scores of the rows that pass the conditions on all other attributes
    gains: Floats  # [attribute]: what the best change of its condition would add to the profit
    offered: Flags  # [bin]: those changed conditions
    kept: Flags  # [attribute]: false where the best change is to drop the condition


def in_order(table: Table) -> Flags:
    """Which attributes are tested by ranges. Numbers that are mere symbols are not."""
    return np.array([scale.ordered and not scale.symbols for scale in table.scales], np.bool_)


def _digits(scale: Scale) -> Floats:
    digits = np.zeros(scale.size)
    if scale.cuts and not scale.symbols:
        _count_digits(np.array(scale.cuts, np.float64), digits[1:-1])
    return digits


@kernel
def _count_digits(cuts: Floats, digits: Floats) -> None:
    """Fill `digits` with how many more each cut has than the roundest. A final 5 counts as part of a digit."""
    size = max(abs(cuts[0]), abs(cuts[-1]), 1e-300)
    for i, cut in enumerate(cuts):
        unit, digits[i] = 10.0 ** math.floor(math.log10(min(size, 1e300))), 0.0
        for step in range(30):
            if abs(cut / unit - np.rint(cut / unit)) < 1e-6:
                break
            unit /= 5 if step % 2 else 2
            digits[i] += math.log10(5 if step % 2 else 2)
    roundest = digits.min()
    for i in range(len(cuts)):
        digits[i] = min(digits[i] - roundest, MOST_DIGITS)


@kernel
def counts_of(scratch: Scratch, floors: Floors, decision: int, labels: Ints, weight: Floats) -> Counts:
    """The counts of the rule that `scratch` follows, on the first rows, which have these `labels` and this `weight`."""
    support, errors, error_cost = 0.0, 0.0, 0.0
    for row in scratch.inside[: scratch.counts[0]]:
        if row >= len(labels):
            break
        wrong = weight[row] * (labels[row] != decision)
        support += weight[row] - wrong
        errors += wrong
        error_cost += wrong * floors.costs[labels[row]]
    return Counts(support, errors, error_cost)


@kernel
def start_from(space: SearchSpace, scratch: Scratch, rule: Draft) -> None:
    """Make `scratch` follow this rule."""
    for row in range(len(scratch.failures)):
        scratch.failures[row] = 0
    for a in range(len(rule.tested)):
        if rule.tested[a]:
            _count_failures(space, scratch, rule, a, 1)
    _list_rows(scratch)


@kernel
def move(space: SearchSpace, scratch: Scratch, rule: Draft, rank: int) -> bool:
    """Add, change or drop the condition that raises the profit most, and say whether any did.

    An empty rule takes a condition even at a loss: the best one on the attribute of this `rank`, from 0.
    """
    empty = _survey(space, scratch, rule) == 0
    for _ in range(rank if empty else 0):
        scratch.gains[scratch.gains.argmax()] = NEVER
    a = int(scratch.gains.argmax())
    if scratch.gains[a] <= (NEVER / 2 if empty else 1e-7):
        return False
    start, stop = space.offsets[a], space.offsets[a + 1]
    if space.ordered[a]:
        centre_bounds(scratch.bins[start:stop], space.cut_price[start:stop], scratch.offered[start:stop])
    _change(space, scratch, rule, a)
    return True


@kernel
def drop_idle(space: SearchSpace, scratch: Scratch, rule: Draft, rows: int) -> None:
    """Drop each condition that rejects none of the first `rows` that the others accept."""
    for a in range(len(rule.tested)):
        if rule.tested[a]:
            needed = False
            for row in scratch.beside[: scratch.counts[1]]:
                needed = row < rows and scratch.failures[row] == FAILED + a
                if needed or row >= rows:
                    break
            if not needed:
                scratch.kept[a] = False
                _change(space, scratch, rule, a)


@kernel
def price_of(space: SearchSpace, rule: Draft) -> float:
    """What all of a rule's conditions cost."""
    price = 0.0
    for a in range(len(rule.tested)):
        if rule.tested[a]:
            price += _condition_price(space, rule, a)
    return price


@kernel
def findings_in(space: SearchSpace, rule: Draft) -> int:
    """The count of conditions that ask for something observed, or of all if the space does not require that."""
    count = 0
    for a in range(len(rule.tested)):
        count += rule.tested[a] and _is_finding(space, rule.passes, a)
    return count


@kernel
def _is_finding(space: SearchSpace, passes: Flags, a: int) -> bool:
    return not space.observed or is_finding(passes[space.offsets[a] : space.offsets[a + 1]], not space.ordered[a])


@kernel
def _condition_price(space: SearchSpace, rule: Draft, a: int) -> float:
    start, stop = space.offsets[a], space.offsets[a + 1]
    if space.ordered[a]:
        return float(space.price[a] + range_price(rule.passes[start:stop], space.extra[a], space.cut_price[start:stop]))
    return float(space.price[a] + set_price(rule.passes[start:stop], space.negations, space.extra[a]))


@kernel
def _survey(space: SearchSpace, scratch: Scratch, rule: Draft) -> int:
    """Find the best change on each attribute, and return the rule's length. No change takes its last finding."""
    matched, length, findings = _fill_bins(space, scratch), int(rule.tested.sum()), findings_in(space, rule)
    for a in range(len(rule.tested)):
        scratch.gains[a] = NEVER
        start, stop, tested = space.offsets[a], space.offsets[a + 1], rule.tested[a]
        if stop - start < 2 or (not tested and length >= space.max_length):
            continue
        bins, offered = scratch.bins[start:stop], scratch.offered[start:stop]
        others = findings > (tested and _is_finding(space, rule.passes, a))
        blanks = space.blanks[a] and (others or not space.observed)
        if space.ordered[a]:
            profit = best_range(bins, blanks, space.direction[a], space.extra[a], space.cut_price[start:stop], offered)
        else:
            profit = best_set(bins, blanks, space.negations, space.extra[a], offered)
        profit -= space.price[a]
        dropped = bins.sum() if tested and others else NEVER
        scratch.kept[a], scratch.gains[a] = profit > dropped, max(profit, dropped) - matched
        if tested:
            scratch.gains[a] += _condition_price(space, rule, a)
    return length


@kernel
def _fill_bins(space: SearchSpace, scratch: Scratch) -> float:
    """Returns the summed score of the rows inside."""
    cells, scores, bins, matched = space.cells, scratch.scores, scratch.bins, 0.0
    for place in range(len(bins)):
        bins[place] = 0.0
    for row in scratch.inside[: scratch.counts[0]]:
        score = scores[row]
        matched += score
        for a in range(cells.shape[1]):
            bins[cells[row, a]] += score
    for row in scratch.beside[: scratch.counts[1]]:
        bins[cells[row, np.uint32(scratch.failures[row] - FAILED)]] += scores[row]
    return matched


@kernel
def _change(space: SearchSpace, scratch: Scratch, rule: Draft, a: int) -> None:
    """Make the change that is offered on attribute a."""
    if rule.tested[a]:
        _count_failures(space, scratch, rule, a, -1)
    rule.tested[a] = scratch.kept[a]
    for place in range(space.offsets[a], space.offsets[a + 1]):
        rule.passes[place] = scratch.offered[place] or not scratch.kept[a]
    if rule.tested[a]:
        _count_failures(space, scratch, rule, a, 1)
    _list_rows(scratch)


@kernel
def _count_failures(space: SearchSpace, scratch: Scratch, rule: Draft, a: int, sign: int) -> None:
    """Add attribute a to the failures of the rows that it rejects, or with `sign` -1 take it out."""
    codes, passes, failures = space.codes[a], rule.passes[space.offsets[a] :], scratch.failures
    for row in range(len(codes)):
        failures[row] += sign * (FAILED + a) * (1 - passes[np.uint32(codes[row])])


@kernel
def _list_rows(scratch: Scratch) -> None:
    failures, inside, beside = scratch.failures, scratch.inside, scratch.beside
    matched, near = np.uint64(0), np.uint64(0)
    for row in range(len(failures)):
        inside[matched] = beside[near] = row
        matched += np.uint64(failures[row] == 0)
        near += np.uint64(np.uint32(failures[row] - FAILED) < FAILED)
    scratch.counts[0], scratch.counts[1] = matched, near
