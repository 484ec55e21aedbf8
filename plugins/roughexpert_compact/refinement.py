"""The kernels that climb one rule by its exact gain in log-likelihood, while the other rules stay as they are.

At a given weight each row's gain is its own, so the core's climber can add them up. After each of its moves the weight
is fitted again, together with a shift of the class's base score.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roughexpert.plugin import kernel
from roughexpert.plugin.toolkit import (
    Bits,
    Draft,
    Floats,
    Floors,
    Ints,
    Scratch,
    SearchSpace,
    borrowed,
    counts_of,
    drop_idle,
    findings_in,
    is_confident,
    is_supported,
    move,
    price_of,
    significance,
    start_from,
)

Singles = NDArray[np.float32]
MOVES = 12
LONGEST_STEP = 1.5  # Newton's step overshoots where the probabilities are near 0 or 1
LEAST_WEIGHT = 0.1
TOLL = 0.003  # what a rule pays for each case that it matches, as every reader of that case must read it
FALSE_ALARM = 0.008  # and further for each case of another class
RETRIES, STEEPER = 8, 2.2  # while a rule is under the floor, its false alarms cost that many times more


class Objective(NamedTuple):
    """One class as the other rules leave it. The real rows come first, and only they have `labels` and `cases`."""

    decision: int
    target: Singles  # [row]: its cases of the class
    mass: Singles  # [row]: all its cases
    chance: Singles  # [row]: the class's probability
    penalty: float  # on large weights
    lowest_shift: float  # of the base score
    highest_shift: float
    lowest_lift: float  # the least that the weight and the shift may add up to
    labels: Ints
    cases: Floats
    whole: "Totals"


class Totals(NamedTuple):
    """Over some rows: the cases of the class, how many are expected, and the Hessian of the log-likelihood."""

    observed: float
    expected: float
    hessian: float


@kernel
def refine(
    space: SearchSpace,
    scratch: Scratch,
    floors: Floors,
    goal: Objective,
    rule: Draft,
    weight: float,
    rank: int,
    moves: int,
    bits: Bits,
) -> tuple[float, float, float, float]:
    """Climb from `rule` at about this weight, fill `bits` with its rows, and return its gain, weight, shift and price.

    The gain is -inf if the rule stays under the floor. `rank` picks the first condition of an empty rule.
    """
    space, scratch, floors, goal, rule = (
        borrowed(space),
        borrowed(scratch),
        borrowed(floors),
        borrowed(goal),
        borrowed(rule),
    )
    shift, false_alarm = 0.0, FALSE_ALARM
    start_from(space, scratch, rule)
    # A broad rule at a high weight would shrink to a sliver at once, so a new rule's weight is free until it has grown.
    lift = goal.lowest_lift if rule.tested.any() else -math.inf
    if rule.tested.any():
        weight, shift, _ = _fit(scratch, goal, weight, shift, lift)
    for _retry in range(RETRIES if moves else 0):
        for _move in range(moves):
            _score(scratch, goal, weight, shift, false_alarm)
            if not move(space, scratch, rule, rank):
                break
            weight, shift, _ = _fit(scratch, goal, weight, shift, lift)
        counts = counts_of(scratch, floors, goal.decision, goal.labels, goal.cases)
        if weight + shift < goal.lowest_lift - 1e-9:
            weight = min(weight + 1, goal.lowest_lift - shift)
            lift = weight + shift
        elif is_confident(floors, goal.decision, counts):
            drop_idle(space, scratch, rule, len(goal.labels))
            break
        else:
            false_alarm = STEEPER * max(false_alarm, weight / 50)
    counts = counts_of(scratch, floors, goal.decision, goal.labels, goal.cases)
    if not (
        findings_in(space, rule)
        and is_confident(floors, goal.decision, counts)
        and is_supported(floors, goal.decision, counts)
        and significance(floors, goal.decision, counts) > 1e-9
    ):
        return -math.inf, weight, shift, 0.0
    weight, shift, gain = _fit(scratch, goal, weight, shift, goal.lowest_lift)
    _score(scratch, goal, weight, shift, FALSE_ALARM)
    bits[:], growth = 0, math.expm1(shift)
    for row in scratch.inside[: scratch.counts[0]]:
        bits[row >> 6] |= np.uint64(1) << np.uint64(row & 63)
        gain += scratch.scores[row] + shift * goal.target[row] - goal.mass[row] * _log(1 + growth * goal.chance[row])
    return gain - goal.penalty * weight * weight / 2, weight, shift, price_of(space, rule)


@kernel
def _score(scratch: Scratch, goal: Objective, weight: float, shift: float, false_alarm: float) -> None:
    """Give each row what it gains if the rule matches it."""
    matched, unmatched = np.float32(math.expm1(weight + shift)), np.float32(math.expm1(shift))
    right, wrong, one = np.float32(weight + false_alarm), np.float32(false_alarm + TOLL), np.float32(1)
    scores, target, mass, chance = scratch.scores, goal.target, goal.mass, goal.chance
    for row in range(len(scores)):
        loss = _log((one + matched * chance[row]) / (one + unmatched * chance[row]))
        scores[row] = right * target[row] - (loss + wrong) * mass[row]


@kernel
def _log(x: np.float32) -> np.float32:
    """The logarithm to five digits, in steps that run on many rows at once, as the library's do not."""
    exponent = np.int32((np.float32(x).view(np.int32) - 0x3F3504F3) >> 23)
    mantissa = np.int32(np.float32(x).view(np.int32) - (exponent << 23)).view(np.float32)
    z = (mantissa - np.float32(1)) / (mantissa + np.float32(1))
    series = np.float32(2) + z * z * (np.float32(2 / 3) + z * z * np.float32(0.41))
    return np.float32(exponent) * np.float32(math.log(2)) + z * series


@kernel
def _fit(scratch: Scratch, goal: Objective, weight: float, shift: float, lift: float) -> tuple[float, float, float]:
    """A few Newton steps on the weight and the shift. Also returns what that shift gains on the rows outside the rule.

    Those rows are not visited: their expected cases are taken to follow the shift exponentially.
    """
    whole, before = goal.whole, _inside(scratch, goal, 0.0)
    observed, expected = whole.observed - before.observed, max(whole.expected - before.expected, 1e-9)
    rate = min(max((whole.hessian - before.hessian) / expected, 1e-6), 1.0)
    for _ in range(4):
        now, outside = _inside(scratch, goal, weight + shift), expected * math.exp(rate * shift)
        gradient, hessian = now.observed - now.expected - goal.penalty * weight, now.hessian + goal.penalty
        base_gradient = now.observed - now.expected + observed - outside
        base_hessian = now.hessian + rate * outside + 0.02
        step = (base_gradient - gradient * now.hessian / hessian) / (base_hessian - now.hessian**2 / hessian)
        step = min(max(_damped(step), goal.lowest_shift - shift), goal.highest_shift - shift)
        shift, was = shift + step, weight
        weight = max(weight + _damped((gradient - step * now.hessian) / hessian), LEAST_WEIGHT, lift - shift)
        if abs(weight - was) < 0.2:
            break
    return weight, shift, observed * shift - expected * math.expm1(rate * shift) / rate


@kernel
def _damped(step: float) -> float:
    return max(-LONGEST_STEP, min(LONGEST_STEP, step))


@kernel
def totals(target: Singles, mass: Singles, chance: Singles) -> Totals:
    observed, expected, squares = 0.0, 0.0, 0.0
    for row in range(len(mass)):
        observed += target[row]
        expected += mass[row] * chance[row]
        squares += mass[row] * chance[row] ** 2
    return Totals(observed, expected, expected - squares)


@kernel
def _inside(scratch: Scratch, goal: Objective, lift: float) -> Totals:
    """The totals of the rule's rows, with `lift` added to their score."""
    observed, expected, squares, factor = 0.0, 0.0, 0.0, math.exp(lift)
    for row in scratch.inside[: scratch.counts[0]]:
        chance = factor * goal.chance[row] / (1 + (factor - 1) * goal.chance[row])
        observed += goal.target[row]
        expected += goal.mass[row] * chance
        squares += goal.mass[row] * chance * chance
    return Totals(observed, expected, max(expected - squares, 0.0))
