"""The kernels of the logistic model behind a Scorecard. A rule is a bitset of rows."""

import math
from typing import NamedTuple

import numpy as np

from roughexpert.runtime.kernels import Bits, Floats, Ints, Longs, kernel, lowest_bit

LONGEST_STEP = 1.5  # Newton's step overshoots where the probabilities are near 0 or 1


class Bounds(NamedTuple):
    """Against the base score of the `default` class: the most for each class's own, and the least with any one rule."""

    default: int
    ceilings: Floats
    lead: float


@kernel
def rule_gain(gradient: float, hessian: float, whole: float, penalty: float) -> float:
    """About how much log-likelihood a new rule would add, from `Scorecard.gradients` summed over its rows.

    `whole` is the hessian of all rows: the base score moves too, so a rule that matches nearly all is as sharp as
    its complement. The last term damps the estimate where the hessian is too small to trust.
    """
    return gradient * abs(gradient) / (2 * (hessian * (1 - hessian / whole) + penalty + abs(gradient) / 3))


@kernel
def gradients_over(bits: Bits, gradients: Floats, start: int) -> tuple[float, float]:
    """The sums of `gradients[row]` over the rows in `bits`, which begins at row `start`."""
    gradient, hessian = 0.0, 0.0
    for word in range(len(bits)):
        rest = bits[word]
        while rest:
            row = np.uint64(start + 64 * word + lowest_bit(rest))
            rest &= rest - np.uint64(1)
            gradient += gradients[row, 0]
            hessian += gradients[row, 1]
    return gradient, hessian


@kernel
def fill_gains(bits: Bits, gradients: Floats, penalty: float, gains: Floats) -> None:
    """Fill `gains[rule]` with the `rule_gain` of the rows in `bits[rule]`."""
    whole = 1e-9
    for row in range(len(gradients)):
        whole += gradients[row, 1]
    for rule in range(len(gains)):
        gradient, hessian = gradients_over(bits[rule], gradients, 0)
        gains[rule] = rule_gain(gradient, hessian, whole, penalty)


@kernel
def fill_gradients(target: Floats, mass: Floats, odds: Floats, total: Floats, gradients: Floats) -> None:
    """Fill `gradients[row]` for the class whose `target` and `odds` these are."""
    gradient, hessian = 0.0, 1e-9
    for row in range(len(mass)):
        chance = odds[row] / total[row]
        gradients[row, 0] = target[row] - mass[row] * chance
        gradients[row, 1] = mass[row] * chance * max(1 - chance, 0.0)
        gradient += gradients[row, 0]
        hessian += gradients[row, 1]
    step = max(-LONGEST_STEP, min(LONGEST_STEP, gradient / hessian))
    for row in range(len(mass)):
        gradients[row, 0] -= step * gradients[row, 1]


@kernel
def fill_losses(target: Floats, odds: Floats, total: Floats, losses: Floats) -> None:
    """Fill `losses` as `Scorecard.losses` says. Of classes with equal odds, the first wins."""
    best, highest, squares, share = np.zeros(len(total), np.int64), odds[0].copy(), np.ones(len(total)), 1 / total
    for k in range(len(odds)):
        for row in range(len(total)):
            best[row] = k if odds[k, row] > highest[row] else best[row]
            highest[row] = max(highest[row], odds[k, row])
            squares[row] += (odds[k, row] * share[row]) ** 2
    for k in range(len(odds)):
        wrong, brier = 0.0, 0.0
        for row in range(len(total)):
            wrong += target[k, row] * (best[row] != k)
            brier += target[k, row] * (squares[row] / 2 - odds[k, row] * share[row])
        losses[0, k], losses[1, k] = wrong, brier


@kernel
def sum_over(bits: Bits, values: Floats) -> float:
    """The sum of `values` over the rows in `bits`."""
    summed = 0.0
    for word in range(len(bits)):
        rest = bits[word]
        while rest:
            summed += values[64 * word + lowest_bit(rest)]
            rest &= rest - np.uint64(1)
    return summed


@kernel
def shift_score(bits: Bits, step: float, odds: Floats, total: Floats) -> None:
    """Add `step` to one class's score in the rows in `bits`, keeping `total` the sum of all classes' odds."""
    growth = math.expm1(step)
    for word in range(len(bits)):
        rest = bits[word]
        while rest:
            row = np.uint64(64 * word + lowest_bit(rest))
            rest &= rest - np.uint64(1)
            more = odds[row] * growth
            odds[row] += more
            total[row] += more


@kernel
def renormalise(odds: Floats, total: Floats) -> None:
    """Scale each row's odds to a sum near 1 and add them up afresh, so that neither overflow nor rounding builds up."""
    for k in range(len(odds)):
        for row in range(len(total)):
            odds[k, row] /= total[row]
    for row in range(len(total)):
        total[row] = 0.0
    for k in range(len(odds)):
        for row in range(len(total)):
            total[row] += odds[k, row]


@kernel
def newton_steps(
    places: Longs,
    bits: Bits,
    decision: Ints,
    observed: Floats,
    mass: Floats,
    pulls: Floats,
    bounds: Bounds,
    weights: Floats,
    odds: Floats,
    total: Floats,
) -> float:
    """Take one Newton step on each of `weights[places]` in turn, and return the longest.

    `observed[r]` is the cases of rule r's class among its rows. The first places, one for each class, are base scores.
    `odds[class, row] / total[row]` stays the softmax of the scores. The weights stay within `bounds`.
    """
    longest, (default, ceilings, lead) = 0.0, bounds
    for place in places:
        own = odds[decision[place]]
        expected, squares = 0.0, 0.0
        for word in range(bits.shape[1]):
            rest = bits[place, word]
            while rest:
                row = np.uint64(64 * word + lowest_bit(rest))
                rest &= rest - np.uint64(1)
                chance = own[row] / total[row]
                expected += mass[row] * chance
                squares += mass[row] * chance * chance
        pull = pulls[place]
        step = (observed[place] - expected - pull * weights[place]) / (max(expected - squares, 1e-12) + pull)
        step = max(-LONGEST_STEP, min(LONGEST_STEP, step))
        if place >= len(odds):
            least = weights[default] + lead - weights[decision[place]]
            step = max(step, (max(least, 0.0) if weights[place] > 0 else 0.0) - weights[place])
        elif place != default:
            step = min(step, weights[default] + ceilings[place] - weights[place])
        else:
            for k in range(len(ceilings)):
                if k != default:
                    step = max(step, weights[k] - ceilings[k] - weights[place])
        if step != 0:
            weights[place] += step
            shift_score(bits[place], step, own, total)
            longest = max(longest, abs(step))
    return longest
