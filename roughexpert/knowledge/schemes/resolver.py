"""From the rules that fired to a decision: the part that all schemes share.

Written once, in the part of Python that Numba compiles: single cases run it as it stands, on lists, and tables run
it compiled, on arrays. NaN stands for a figure with no data behind it.
"""

import math
from collections.abc import Callable, MutableSequence, Sequence
from typing import NamedTuple

TIE = 1e-9  # totals this close are equal, as 0.1 + 0.2 and 0.3 are


class Figures(NamedTuple):
    """The rules that conclude one attribute, in order of precedence, and its classes, as plain numbers.

    The first `overriding` rules are hand-written ones that come before the scheme. The first `ranked`, which include
    those, decide alone if they are the first to fire.
    """

    overriding: int
    ranked: int
    layered: bool
    default: int  # a class, or -1
    default_chance: float
    slope: float
    shift: float
    # by rule
    decision: Sequence[int]
    layer: Sequence[int]
    argues: Sequence[int]  # 1 if the rule speaks for its class, and not against it
    amount: Sequence[float]  # that it adds to its class's total
    matched: Sequence[float]  # training cases
    estimate: Sequence[float]  # of the chance that the rule is right
    coverage: Sequence[float]
    uses: Sequence[int]  # [rule * inputs + i] is 1 if the rule tests the i-th concluded attribute among its inputs
    # by class
    prior: Sequence[float]
    unmatched: Sequence[float]
    base: Sequence[float]
    cost: Sequence[float]  # empty when all are alike


Chances = MutableSequence[float]
Decide = Callable[[Figures, Sequence[int], int, Chances], tuple[int, float]]


def resolve(
    figures: Figures, decide: Decide, fired: Sequence[int], count: int, certainty: Sequence[float], chances: Chances
) -> tuple[int, float, float, bool]:
    """The class (or -1), its confidence and coverage, and whether a fired rule backs it.

    The first `count` items of `fired` are positions among the rules, ascending. `certainty` is the confidence in each
    concluded attribute that the rules test. `chances` is filled with the probability of each class.
    """
    if count > 0 and fired[0] < figures.overriding:
        winner, confidence = figures.decision[fired[0]], figures.estimate[fired[0]]
        start_from_priors(figures, count, chances)
        _share_out(winner, confidence, chances)
    else:
        winner, confidence = decide(figures, fired, count, chances)

    backed, coverage = False, math.nan
    for i in range(count):
        if backs(figures, fired[i], fired[0], winner):
            backed = True
            if figures.coverage[fired[i]] > coverage or coverage != coverage:
                coverage = figures.coverage[fired[i]]
    for source in range(len(certainty)):
        for i in range(1 if count and fired[0] < figures.ranked else count):
            if figures.uses[fired[i] * len(certainty) + source] and backs(figures, fired[i], fired[0], winner):
                confidence *= certainty[source]
                _share_out(winner, confidence, chances)
                break
    return winner, confidence, coverage, backed


def backs(figures: Figures, rule: int, first: int, winner: int) -> bool:
    """Whether a fired rule argues for `winner`. Among layers, only those of the first fired rule's layer do."""
    if figures.decision[rule] != winner or (figures.layered and figures.layer[rule] != figures.layer[first]):
        return False
    return figures.argues[rule] == 1


def add_up(figures: Figures, fired: Sequence[int], count: int, totals: Chances) -> None:
    """Fill `totals` with each class's base plus the amounts of its fired rules."""
    for k in range(len(totals)):
        totals[k] = figures.base[k]
    for i in range(count):
        totals[figures.decision[fired[i]]] += figures.amount[fired[i]]


def highest(totals: Sequence[float], first: int) -> int:
    """The class with the highest total. A tie goes to `first`, or else to the earlier class."""
    for k in range(len(totals)):
        if totals[k] > totals[first] + TIE:
            first = k
    return first


def start_from_priors(figures: Figures, count: int, chances: Chances) -> None:
    """Fill `chances` with each class's prior, plus its unmatched training cases if no rule fired."""
    for k in range(len(chances)):
        chances[k] = figures.prior[k] + (0.0 if count else figures.unmatched[k])


def from_estimate(figures: Figures, winner: int, estimate: float, count: int, chances: Chances) -> tuple[int, float]:
    """Calibrate a winner's estimate, let the other classes share the rest by `chances`, and apply any costs."""
    if 0 < estimate < 1 and (figures.slope != 1 or figures.shift != 0):
        odds = figures.slope * math.log(estimate / (1 - estimate)) + figures.shift
        estimate = 1 / (1 + math.exp(min(-odds, 700.0)))
    _share_out(winner, estimate, chances)
    if len(figures.cost) and count and estimate == estimate:
        winner = cheapest(figures, chances)
        estimate = chances[winner]
    return winner, estimate


def _share_out(winner: int, confidence: float, chances: Chances) -> None:
    """Give the winner its confidence, and the other classes the rest in proportion to what they hold."""
    others = 0.0
    for k in range(len(chances)):
        chances[k] = chances[k] if chances[k] > 1e-300 else 1e-300
        if k != winner:
            others += chances[k]
    for k in range(len(chances)):
        if k != winner:
            chances[k] = (1 - confidence) * (chances[k] / others)
        else:
            chances[k] = confidence if others > 0 else 1.0


def cheapest(figures: Figures, chances: Sequence[float]) -> int:
    """The decision of least expected cost, which is the class that it would cost most to miss."""
    winner = 0
    for k in range(len(chances)):
        if chances[k] * figures.cost[k] > chances[winner] * figures.cost[winner] * (1 + 1e-9):
            winner = k
    return winner


PARTS = (resolve, backs, add_up, highest, start_from_priors, from_estimate, cheapest, _share_out)
