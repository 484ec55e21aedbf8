"""Growing a set of one row's values, each time by the value that raises its certainty most usefully."""

import math
from typing import NamedTuple

import numpy as np

from roughexpert.plugin import MISSING, TURN, Brief, Flags, Floats, Ints, Longs, Table, Turn, kernel
from roughexpert_cerfac.options import Options
from roughexpert_cerfac.values import Values

STARTS = 3  # sets grown for each row, each from another attribute


class Problem(NamedTuple):
    """What all rows' searches share: the table in value numbers, and by attribute whether it is ordered and its price.

    `least[class]` is the support that a rule needs. A condition is the key `low * values + high + 1` of a range.
    """

    cells: Ints
    offsets: Ints
    sizes: Ints
    decision: Ints
    weight: Floats
    ordered: Flags
    price: Floats
    least: Floats
    longest: int


class Scratch(NamedTuple):
    """Working memory. The first three hold, at 0, the state of the empty set, and at 1 that of the growing one."""

    rows: Ints
    gains: Floats
    ranges: Longs
    tally: Floats


def problem_of(table: Table, options: Options, brief: Brief, longest: int) -> Problem:
    weight = table.weight * max(1, len(table) / table.weight.sum())  # certainty is smoothed in whole cases
    costs = np.ones(len(table.scales)) if brief.attribute_costs is None else brief.attribute_costs
    ordered, values = np.array([scale.ordered for scale in table.scales]), Values.of(table)
    least = np.array([options.least_support(cases) for cases in np.bincount(table.decision, weight)])
    return Problem(
        values.cells, values.offsets, values.sizes, table.decision, weight, ordered, (1 + costs) / 2, least, longest
    )


def batches(problem: Problem, rows: Longs) -> list[Longs]:
    """The rows, in parts of about one turn's work."""
    return np.array_split(rows, min(len(rows), 1 + _steps(problem) * len(rows) // TURN))


def _steps(problem: Problem) -> int:
    """About what one row's search costs."""
    return (1 + 2 * STARTS) * problem.cells.size


def terms_of(problem: Problem, keys: Longs) -> Longs:
    """For each key: the attribute, the first code and the last."""
    low, high = np.divmod(keys - 1, problem.sizes.sum())
    attribute = np.searchsorted(problem.offsets, low, side="right") - 1
    return np.stack([attribute, low - problem.offsets[attribute], high - problem.offsets[attribute]], 1)


def grow(problem: Problem, seeds: Longs) -> Turn[Longs]:
    """Every stage of every set grown for these rows: its decision, then the keys of its conditions, then zeros."""
    rows, attributes = problem.cells.shape
    grown = np.zeros((len(seeds) * STARTS * 2 * problem.longest, 1 + problem.longest), np.int64)
    ranges, tally = np.empty((2, attributes, 2), np.int64), np.zeros((problem.sizes.sum(), 2))
    count = _grow(
        problem, Scratch(np.empty((2, rows), np.int32), np.empty((2, attributes)), ranges, tally), seeds, grown
    )
    return Turn(grown[:count], _steps(problem) * len(seeds))


@kernel
def _grow(problem: Problem, scratch: Scratch, seeds: Longs, grown: Longs) -> int:
    """Fill the zeroed `grown` and return its count of rows.

    A second bound on an attribute narrows its condition, so a set takes up to twice its length in moves.
    """
    cells, offsets, sizes, decision = problem[:4]
    rows, gains, ranges, tally = scratch
    count, longest, span = 0, grown.shape[1] - 1, len(tally)
    for row in range(len(cells)):
        rows[0, row] = row
    for seed in seeds:
        for start in range(STARTS):
            side, size, length = 0, len(cells), 0
            for move in range(2 * longest):
                if move or not start:
                    _rate(problem, scratch, seed, side, size)
                best = 0
                for a in range(len(offsets)):
                    if gains[side, a] > gains[side, best]:
                        best = a
                if gains[side, best] <= 0:
                    break
                gains[side, best] = 0.0
                low, high, place = ranges[side, best, 0], ranges[side, best, 1], length
                for held in range(length):
                    key = grown[count, 1 + held] = grown[count - 1, 1 + held]
                    if offsets[best] <= (key - 1) // span < offsets[best] + sizes[best]:
                        low, high, place = max(low, (key - 1) // span), min(high, (key - 1) % span), held
                if place < longest:
                    length = max(length, place + 1)
                    grown[count, 0], grown[count, 1 + place] = decision[seed], low * span + high + 1
                    count += 1
                else:
                    for held in range(length):
                        grown[count, 1 + held] = 0
                    break
                kept = 0
                for i in range(size):
                    rows[1, kept] = row = rows[side, i]
                    kept += (low <= cells[row, best]) & (cells[row, best] <= high)
                side, size = 1, kept
    return count


@kernel
def _rate(problem: Problem, scratch: Scratch, seed: int, side: int, size: int) -> None:
    """For each attribute, the best condition that the seed meets and its gain among the first rows of one side.

    A condition is the seed's value or, on an ordered attribute, all values up to or from some bound. Its gain is its
    support times the rise in the logarithm of certainty. `tally[value]` holds the weight of other decisions and of the
    seed's; only the entries that are read are cleared first.
    """
    cells, offsets, sizes, decision, weight, ordered, price = problem[:7]
    rows, gains, ranges, tally = scratch.rows[side], scratch.gains[side], scratch.ranges[side], scratch.tally
    least = problem.least[decision[seed]]
    for a in range(len(offsets)):
        own = cells[seed, a]
        for value in range(offsets[a] if ordered[a] else own, offsets[a] + sizes[a] if ordered[a] else own + 1):
            tally[value, 0] = tally[value, 1] = 0.0
    all_right, all_cases = 0.0, 0.0
    for i in range(size):
        row = np.uint32(rows[i])
        same, cases = np.uint32(decision[row] == decision[seed]), weight[row]
        all_right += cases * same
        all_cases += cases
        for a in range(cells.shape[1]):
            tally[np.uint32(cells[row, a]), same] += cases
    before = all_right / (all_cases + 1)
    for a in range(len(offsets)):
        own, first, last = cells[seed, a], offsets[a] + 1, offsets[a] + sizes[a] - 1
        if not ordered[a] or own == offsets[a] + MISSING:
            first = last = own
        gains[a] = 0.0
        for downward in range(1 + (first < last)):
            right, cases = 0.0, 0.0
            for step in range(last - first + 1):
                value = last - step if downward else first + step
                right += tally[value, 1]
                cases += tally[value, 1] + tally[value, 0]
                if (value <= own if downward else value >= own) and right >= least and right > before * (cases + 1):
                    gain = right * (math.log(right / (cases + 1) / before) - 1e-9) / price[a]
                    if gain > gains[a]:
                        gains[a] = gain
                        ranges[a, 0], ranges[a, 1] = (value, last) if downward else (first, value)
