"""The tolerant search: for one decision, a short rule whose rows nearly all share it.

A rule's purity is (its cases of the decision + caution · the decision's share − its price) ÷ (its cases + caution),
so a small or wordy rule must be cleaner than a large, plain one. Score each row by how far it lies above the present
purity: any change that raises the summed score, less the price, raises the purity too (Dinkelbach's method). So the
core's climber, which adds up scores, can look for the purest rule.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from roughexpert.plugin import Flags, Floats, Ints, Table, kernel
from roughexpert.plugin.toolkit import (
    Counts,
    Draft,
    Floors,
    Scratch,
    SearchSpace,
    Term,
    borrowed,
    counts_of,
    description_length,
    drop_idle,
    findings_in,
    is_confident,
    is_supported,
    move,
    price_of,
    significance,
    start_from,
)

MOVES = 16  # conditions added, changed or dropped while one rule grows
MARGIN = 3.0  # nats, by which a proven rule beats the luckiest of its shape


class Rows(NamedTuple):
    """Each row's decision, its `cases` as the floors count them, and its `weight` in the search, which heeds costs."""

    decision: Ints
    cases: Floats
    weight: Floats


class Goal(NamedTuple):
    """The decision of the rule that is grown, its share of the weight, and the caution."""

    decision: int
    share: float
    caution: float


class Start(NamedTuple):
    """A rule to climb from. If it is empty, the first condition is on the attribute of this `rank` in profit."""

    terms: Sequence[Term] = ()
    rank: int = 0


class Grown(NamedTuple):
    """A rule, its purity, and which rows it matches."""

    terms: list[Term]
    decision: int
    purity: float
    matched: Flags


@dataclass(frozen=True, eq=False)
class Grower:
    """Grows rules on some `rows` of a table.

    A rule must meet the floors, and among those rows have the share `proof` of the significance that luck could give.
    """

    table: Table
    space: SearchSpace
    rows: Rows
    floors: Floors
    caution: float
    proof: float

    def among(self, kept: Flags) -> "Grower":
        places, (decision, cases, weight) = np.flatnonzero(kept), self.rows
        return replace(self, space=self.space.among(places), rows=Rows(decision[places], cases[places], weight[places]))

    @cached_property
    def class_weights(self) -> Floats:
        return np.bincount(self.rows.decision, self.rows.weight, len(self.floors.cases)).astype(np.float64)

    @cached_property
    def _scratch(self) -> Scratch:
        return self.space.scratch()

    def goal(self, decision: int) -> Goal:
        return Goal(decision, float(self.class_weights[decision] / self.class_weights.sum()), self.caution)

    def purest(self, goal: Goal, starts: Iterable[Start]) -> Grown | None:
        """The best rule that a climb from one of the `starts` finds, or None if none holds and is worth its price."""
        best = None
        for terms, rank in starts:
            rule = self.space.draft(terms)
            purity, counts = _climb(self.space, self._scratch, self.rows, self.floors, goal, rule, rank)
            if purity > (best.purity if best else goal.share):
                grown = Grown(self.space.terms(rule), goal.decision, purity, self._scratch.failures == 0)
                best = grown if self._is_proven(grown, counts) else best
        return best

    def _is_proven(self, grown: Grown, counts: Counts) -> bool:
        cases = np.bincount(self.rows.decision, self.rows.cases, len(self.floors.cases)).astype(np.float64)
        found = significance(self.floors._replace(cases=cases), grown.decision, counts)
        return found >= self.proof * (MARGIN + description_length(self.table, grown.terms))


@kernel
def _climb(
    space: SearchSpace, scratch: Scratch, rows: Rows, floors: Floors, goal: Goal, rule: Draft, rank: int
) -> tuple[float, Counts]:
    """Change one condition at a time while the purity rises. Return it, or 0 under a floor, and the rule's counts."""
    space, scratch, rows, rule = borrowed(space), borrowed(scratch), borrowed(rows), borrowed(rule)
    start_from(space, scratch, rule)
    for _ in range(MOVES):
        purity = _purity(space, scratch, rows, goal, rule)
        for row in range(len(rows.weight)):
            scratch.scores[row] = rows.weight[row] * ((rows.decision[row] == goal.decision) - purity)
        if not move(space, scratch, rule, rank):
            break
    drop_idle(space, scratch, rule, len(rows.weight))
    counts = counts_of(scratch, floors, goal.decision, rows.decision, rows.cases)
    holds = is_confident(floors, goal.decision, counts) and is_supported(floors, goal.decision, counts)
    return _purity(space, scratch, rows, goal, rule) if holds and findings_in(space, rule) else 0.0, counts


@kernel
def _purity(space: SearchSpace, scratch: Scratch, rows: Rows, goal: Goal, rule: Draft) -> float:
    right, matched = goal.caution * goal.share - price_of(space, rule), goal.caution
    for row in scratch.inside[: scratch.counts[0]]:
        right += rows.weight[row] * (rows.decision[row] == goal.decision)
        matched += rows.weight[row]
    return right / matched
