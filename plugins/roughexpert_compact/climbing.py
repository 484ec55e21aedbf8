"""Kernels that improve one rule by adding, changing or dropping a condition at a time.

All attributes' codes lie side by side as bins: attribute a has the bins from `offsets[a]` to `offsets[a + 1]`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roughexpert.plugin import Bits, Flags, Floats, Ints, Longs, Table, kernel
from roughexpert_compact.conditions import HALF, NEVER, GainScale, best_range, best_set, gain

Places = NDArray[np.uint32]  # unsigned, which spares each look-up the test for a negative index
MOVES = 10
FLOOR = 0.05
FAILED = 1 << 32


class SearchSpace(NamedTuple):
    """The rows and the rules that may be written about them."""

    codes: Ints  # [attribute, row]
    cells: Places  # [row, attribute]: the bin
    offsets: Longs
    ordered: Flags
    condition_price: Floats  # [attribute]: the price of a condition
    extra: Floats  # [attribute]: the price of each further value or bound
    negations: bool
    max_length: int


class Draft(NamedTuple):
    """A condition for each attribute: the bins that pass, and its price. A price of 0 means no condition."""

    allowed: Flags
    prices: Floats


class Scratch(NamedTuple):
    """Working memory. The first three arrays describe the rows in focus."""

    rows: Places
    packed: Longs
    failures: Longs  # the sum of FAILED + attribute over the conditions that the row fails
    queue: Places
    bins: Longs
    order: Longs
    keys: Floats
    profits: Floats  # [attribute]: the rule's profit after the best move on it


def ordered(table: Table) -> Flags:
    """Which attributes are tested by ranges. Numbers that are mere symbols are not."""
    return np.array([scale.ordered and not scale.symbols for scale in table.scales], np.bool_)


@kernel
def focus(gradients: Floats, most: int, phase: float, scratch: Scratch) -> tuple[int, float, float]:
    """Put about `most` rows at most in focus; return their count, the unit of their sums and the whole hessian.

    A row that matters less than a threshold, FLOOR or more, is taken with a chance in proportion and scaled up to
    it. So sums stay unbiased, while the rows that the rules already explain cost almost nothing.
    """
    total, whole = 1e-9, 1e-9
    for row in range(len(gradients)):
        total += abs(gradients[row, 0]) + gradients[row, 1]
        whole += gradients[row, 1]
    threshold = max(FLOOR, total / most)
    count, running = 0, phase
    for row in range(len(gradients)):
        before = int(running)
        running += min((abs(gradients[row, 0]) + gradients[row, 1]) * (1 / threshold), 1.0)
        scratch.rows[count] = row
        count += int(running) > before
    unit, sampled = (total + threshold) / (1 << (HALF - 2)), 1e-9
    for i in range(count):
        gradient, hessian = gradients[scratch.rows[i], 0], gradients[scratch.rows[i], 1]
        scale = max(threshold / (abs(gradient) + hessian), 1.0) / unit
        scratch.packed[i] = (int(gradient * scale) << HALF) + int(hessian * scale) + 1
        sampled += (int(hessian * scale) + 1) * unit
    return count, unit, max(whole, sampled)


@kernel
def climb(
    space: SearchSpace, scratch: Scratch, count: int, gain_scale: GainScale, rule: Draft, offers: Draft, moves: int
) -> float:
    """Make the best move on `rule` until none helps, `moves` times at most, and return its gain less its prices.

    `offers` and `scratch.profits` are left with the best move on each attribute from the last rule surveyed.
    """
    for i in range(count):
        scratch.failures[i] = 0
    for a in range(len(rule.prices)):
        if rule.prices[a] > 0:
            _charge(space, scratch, count, a, rule.allowed, 1)
    move = 0
    while True:
        profit = _survey(space, scratch, count, gain_scale, rule, offers)
        best, chosen = profit + 1e-9, -1
        for a in range(len(rule.prices)):
            if scratch.profits[a] > best:
                best, chosen = scratch.profits[a], a
        if chosen < 0 or move == moves:
            return profit
        move += 1
        if rule.prices[chosen] > 0:
            _charge(space, scratch, count, chosen, rule.allowed, -1)
        rule.prices[chosen] = offers.prices[chosen]
        for place in range(space.offsets[chosen], space.offsets[chosen + 1]):
            rule.allowed[place] = offers.allowed[place] or offers.prices[chosen] == 0
        _charge(space, scratch, count, chosen, rule.allowed, 1)


@kernel
def _charge(space: SearchSpace, scratch: Scratch, count: int, a: int, allowed: Flags, sign: int) -> None:
    """Add attribute a to the failures of the rows that it rejects, or with `sign` -1 take it out."""
    codes, passes, mark = space.codes[a], allowed[space.offsets[a] :], sign * (FAILED + a)
    rows, failures = scratch.rows, scratch.failures
    for i in range(count):
        failures[i] += mark * (1 - passes[np.uint32(codes[rows[i]])])


@kernel
def _histogram(space: SearchSpace, scratch: Scratch, count: int) -> int:
    """Fill each attribute's bins from the rows that pass all other conditions; return the sum of the matched rows."""
    cells, rows, packed, failures = space.cells, scratch.rows, scratch.packed, scratch.failures
    queue, bins = scratch.queue, scratch.bins
    for place in range(len(bins)):
        bins[place] = 0
    matched, queued = 0, 0
    for i in range(count):
        queue[np.uint64(queued)] = i
        queued += failures[i] == 0
    for i in queue[:queued]:
        row, amount = rows[i], packed[i]
        matched += amount
        for a in range(cells.shape[1]):
            bins[cells[row, a]] += amount
    queued = 0
    for i in range(count):
        queue[np.uint64(queued)] = i
        queued += failures[i] >> 32 == 1
    for i in queue[:queued]:
        bins[cells[rows[i], np.uint64(failures[i] - FAILED)]] += packed[i]
    return matched


@kernel
def _survey(
    space: SearchSpace, scratch: Scratch, count: int, gain_scale: GainScale, rule: Draft, offers: Draft
) -> float:
    """Find the best move on each attribute, and return the profit of the rule as it stands."""
    matched = _histogram(space, scratch, count)
    spent, length = 0.0, 0
    for price in rule.prices:
        spent += price
        length += price > 0
    for a in range(len(rule.prices)):
        scratch.profits[a] = NEVER
        if rule.prices[a] == 0 and length >= space.max_length:
            continue
        start, stop = space.offsets[a], space.offsets[a + 1]
        bins, offer = scratch.bins[start:stop], offers.allowed[start:stop]
        if space.ordered[a]:
            profit, cost = best_range(bins, rule.allowed[start:stop], gain_scale, space.extra[a], offer)
        else:
            profit, cost = best_set(
                bins, space.negations, gain_scale, space.extra[a], scratch.order, scratch.keys, offer
            )
        profit, offers.prices[a] = profit - space.condition_price[a], cost + space.condition_price[a]
        if rule.prices[a] > 0 and length > 1:
            everything = 0
            for amount in bins:
                everything += amount
            if gain(everything, gain_scale) >= profit:
                profit, offers.prices[a] = gain(everything, gain_scale), 0.0
        scratch.profits[a] = profit - spent + rule.prices[a]
    return gain(matched, gain_scale) - spent if length else NEVER


@kernel
def match(
    space: SearchSpace,
    rule: Draft,
    decision: int,
    labels: Ints,
    weight: Floats,
    prune: bool,
    failures: Longs,
    bits: Bits,
) -> float:
    """Fill `bits` with the rule's rows, and return its confidence on the real ones, which have `labels` and `weight`.

    With `prune`, first drop each condition that rejects no real row that the others accept.
    """
    rows, real = space.codes.shape[1], len(labels)
    for row in range(rows):
        failures[row] = 0
    for a in range(len(rule.prices)):
        if rule.prices[a] > 0:
            codes, passes = space.codes[a], rule.allowed[space.offsets[a] : space.offsets[a + 1]]
            for row in range(rows):
                failures[row] += (FAILED + a) * (1 - passes[np.uint32(codes[row])])
    for a in range(len(rule.prices)):
        if prune and rule.prices[a] > 0:
            row = 0
            while row < real and failures[row] != FAILED + a:
                row += 1
            if row == real:
                codes, passes = space.codes[a], rule.allowed[space.offsets[a] : space.offsets[a + 1]]
                for row in range(rows):
                    failures[row] -= (FAILED + a) * (1 - passes[np.uint32(codes[row])])
                rule.prices[a] = 0.0
                for code in range(len(passes)):
                    passes[code] = True
    for word in range(len(bits)):
        found, part = np.uint64(0), failures[64 * word : min(64 * word + 64, rows)]
        for bit in range(len(part)):
            found |= np.uint64(part[bit] == 0) << np.uint64(bit)
        bits[word] = found
    cases, support = 0.0, 0.0
    for row in range(real):
        cases += weight[row] * (failures[row] == 0)
        support += weight[row] * ((failures[row] == 0) & (labels[row] == decision))
    return support / cases if cases else 0.0
