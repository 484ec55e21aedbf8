"""The best condition on one attribute, from a histogram of the gradients of the likelihood.

A histogram has one bin for each code, the first for missing cells. A bin packs two fixed-point sums into an integer,
the gradient above the hessian, so that a row costs one addition and an empty bin is exactly 0.
"""

from typing import NamedTuple

from roughexpert.plugin import Flags, Floats, Longs, kernel, rule_gain

HALF = 32  # bits of a packed sum that hold the hessian
NEVER = -1e300


class GainScale(NamedTuple):
    """What turns a packed sum into a gain: its unit, the hessian of all rows, and the penalty on weights."""

    unit: float
    whole: float
    penalty: float


@kernel
def gain(packed: int, gain_scale: GainScale) -> float:
    """The gain in log-likelihood of a rule whose rows have this packed sum."""
    gradient, hessian = packed >> HALF, packed & ((1 << HALF) - 1)
    return rule_gain(gradient * gain_scale.unit, hessian * gain_scale.unit, gain_scale.whole, gain_scale.penalty)


@kernel
def best_range(bins: Longs, now: Flags, gain_scale: GainScale, extra: float, offer: Flags) -> tuple[float, float]:
    """Fill `offer` with the best range that moves one end of `now`, with or without the missing cells.

    A second bound and the missing cells each cost `extra`. Returns the gain less those costs, and the costs.
    """
    top = len(bins) - 1
    low, high = 1, top
    while low < top and not now[low]:
        low += 1
    while high > low and not now[high]:
        high -= 1
    best, cost, first, last, missing = NEVER, 0.0, 1, 0, True
    if bins[0] != 0:
        best = gain(bins[0], gain_scale)
    for blanks in range(1 + (bins[0] != 0)):
        for step in (1, -1):
            fixed, end = (low, top) if step == 1 else (high, 1)
            summed, bounded = bins[0] * blanks, fixed != top + 1 - end
            for code in range(fixed, end + step, step):
                summed += bins[code]
                if bins[code] != 0 and summed > 0:
                    charge = extra * (blanks + (bounded and code != end))
                    profit = gain(summed, gain_scale) - charge
                    if profit > best:
                        best, cost, missing = profit, charge, blanks == 1
                        first, last = min(fixed, code), max(fixed, code)
    if first <= last:
        first, last = _mid_gap(bins, first, -1), _mid_gap(bins, last, 1)
    for code in range(1, top + 1):
        offer[code] = first <= code <= last
    offer[0] = missing
    return best, cost


@kernel
def _mid_gap(bins: Longs, code: int, step: int) -> int:
    """A range's end, moved outward over half of the empty bins beside it, or over all if nothing lies beyond."""
    far = code
    while 0 < far + step < len(bins) and bins[far + step] == 0:
        far += step
    return code + step * (abs(far - code) // 2) if 0 < far + step < len(bins) else far


@kernel
def best_set(
    bins: Longs, negations: bool, gain_scale: GainScale, extra: float, order: Longs, keys: Floats, offer: Flags
) -> tuple[float, float]:
    """Fill `offer` with the best set of categories; the codes are tried in the order of their Newton steps.

    Each value written after the first costs `extra`. A set without the missing cells may be written as `not` the
    others, and then takes in the empty bins. Returns the gain less the costs, and the costs.
    """
    filled = 0
    for code in range(len(bins)):
        if bins[code] != 0:
            keys[code] = (bins[code] >> HALF) / ((bins[code] & ((1 << HALF) - 1)) + 0.3 / gain_scale.unit)
            order[filled] = code
            filled += 1
    _sort_down(order, filled, keys)
    best, cost, length, negated = NEVER, 0.0, 0, False
    summed, taken, blank = 0, 0, 0
    for place in range(filled):
        if order[place] == 0:
            blank = bins[0]
        else:
            summed += bins[order[place]]
            taken += 1
        if summed + blank > 0:
            profit = gain(summed + blank, gain_scale) - extra * place
            if profit > best:
                best, cost, length, negated = profit, extra * place, place + 1, False
        if negations and summed > 0:
            charge = extra * max(filled - (bins[0] != 0) - taken - 1, 0)
            profit = gain(summed, gain_scale) - charge
            if profit > best:
                best, cost, length, negated = profit, charge, place + 1, True
    for code in range(len(bins)):
        offer[code] = negated
    for place in range(filled):
        offer[order[place]] = place < length
    offer[0] = offer[0] and not negated
    return best, cost


@kernel
def _sort_down(order: Longs, count: int, keys: Floats) -> None:
    """Shell's sort of `order[:count]`, the largest key first."""
    gap = count
    while gap > 1:
        gap = gap // 3 + 1 if gap > 2 else 1
        for place in range(gap, count):
            code, hole = order[place], place
            while hole >= gap and keys[order[hole - gap]] < keys[code]:
                order[hole] = order[hole - gap]
                hole -= gap
            order[hole] = code
