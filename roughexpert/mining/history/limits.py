"""Alarm limits: the cut on a window at which the fewest readings are misjudged.

Wear grows smoothly, and the likelihood of one rule on it is best at a cut well before the point where a failure becomes
likelier than not. A second rule at that point would repeat the first. So the cuts around the limit give way to it.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from roughexpert.runtime.kernels import Floats, Ints
from roughexpert.scorecard.repeats import ALIKE
from roughexpert.tables.encoding import shortest_cuts

BROADER = 2.0  # a cut that takes in this many times the limit's readings is too often wrong to make a rule alone
LEAST_SAVED = 0.5  # of the cost of always or never raising an alarm, for one limit to count as deciding a class


def with_limits(cuts: Sequence[float], values: Floats, decision: Ints, cost: Floats, normal: int) -> list[float]:
    """The cuts, with a limit for each class that this number decides alone. `cost` is that of misjudging each case."""
    order = values.argsort()[: np.count_nonzero(values == values)]
    values, decision, cost = values[order], decision[order], cost[order]
    places, limits = values.searchsorted(cuts, side="right"), list[float]()
    kept = np.ones(len(places), np.bool_)
    for k in np.setdiff1d(decision, [normal]).tolist():
        for limit, is_upper in _limits(values, np.where(decision == k, cost, -cost)):
            sizes = np.append(places, values.searchsorted(limit, side="right"))
            sizes = len(values) - sizes if is_upper else sizes
            kept &= (sizes[:-1] < ALIKE * sizes[-1]) | (sizes[:-1] > BROADER * sizes[-1])
            limits.append(limit)
    return [*np.array(cuts)[kept].tolist(), *limits]


def _limits(values: Floats, gains: Floats) -> Iterator[tuple[float, bool]]:
    """For alarms above and below: a round number amid the cuts that do about as well as the best, if that does well."""
    ends = np.flatnonzero(values[1:] > values[:-1])
    below, perfect, blind = np.cumsum(gains)[ends], gains[gains > 0].sum(), max(gains.sum(), 0)
    for saved, is_upper in ((gains.sum() - below, True), (below, False)):
        if (best := saved.max(initial=0)) - blind > LEAST_SAVED * (perfect - blind) + 1e-9 * perfect:
            chance = math.sqrt(max(perfect - best, 0) * np.abs(gains).mean()) / 2
            first, last = ends[saved >= best - chance][[0, -1]]
            low, high = values[first + (last - first) // 4], values[last - (last - first) // 4]
            pair = np.array([low, values[values.searchsorted(high, side="right")]])
            yield float(shortest_cuts(pair, [low])[0]), is_upper
