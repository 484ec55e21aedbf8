"""A reduct for noisy tables: it may leave a few conflicts, and credits no attribute for splitting classes at random."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from roughexpert.plugin import Conflicts, Floats, Ints, Longs, Table, kernel, needed, progress

MOST_ATTRIBUTES = 32  # a rule's tests, two for an interval, are the bits of one word
TELLING = 0.02  # an attribute is strong if it removed this share of the conflicts of the average case
MANY_VALUES = 32
BATCH_CELLS = 1 << 23


class Classes(NamedTuple):
    """Class k is `rows[starts[k]:starts[k + 1]]`. `decision` and `weight` are in the order of `rows`."""

    codes: Ints
    rows: Ints
    starts: Ints
    decision: Ints
    weight: Floats


def tolerant_reduct(
    table: Table, cases: Floats, tolerance: float, costs: Floats | None, start: Sequence[int] = ()
) -> list[int]:
    """Attributes, in the order added, that leave at most the share `tolerance` of the conflicts that all can resolve.

    `cases` is each row's weight, on a scale where 1 is one observation.
    """
    whole, everything = Conflicts.of(table), range(len(table.scales))
    floor = whole.refined(everything).count
    allowed = floor + int(tolerance * (whole.count - floor))
    shares = np.bincount(table.decision, cases) / cases.sum()
    telling = TELLING * cases.sum() * (1 - shares @ shares) / 2
    strong: list[int] = []
    chosen: list[int] = []
    left, useful, waiting = whole, np.arange(len(table.scales)), list(start)
    while left.count > allowed and len(chosen) < MOST_ATTRIBUTES:
        useful = useful[left.counts_with(useful) < left.count]  # what parts no pair now never will
        if not len(useful):
            break
        offered = np.array([waiting.pop(0)]) if waiting else useful
        gains = _gains(left, offered, cases)
        price = 1.0 if costs is None else np.maximum(costs[offered], 0.01)
        best = np.where(gains > 0, gains / price, gains * price).argmax()
        a = int(offered[best])
        chosen.append(a)
        useful = useful[useful != a]
        if gains[best] >= telling:
            strong.append(a)
        # Split by a part number, the classes would be too small to show what else matters.
        if gains[best] < telling or table.scales[a].ordered or table.sizes[a] <= MANY_VALUES:
            left = left.refined([a])
    # Enough weak attributes tell any training rows apart, so a strong one stays even where they could replace it.
    reached = max(allowed, left.refined(strong).count)
    weak = needed(whole.refined(strong), [a for a in chosen if a not in strong], reached, dropping=True)
    return [a for a in chosen if a in strong or a in weak]


def _gains(left: Conflicts, attributes: Longs, cases: Floats) -> Floats:
    gains, step = np.zeros(len(attributes)), max(1, BATCH_CELLS // len(left.rows))
    classes = Classes(left.codes, left.rows, left.starts, left.decision[left.rows], cases[left.rows])
    tally, seen = np.zeros((left.width, 4)), np.empty(left.width + 1, np.int32)
    for first in range(0, len(attributes), step):
        progress("Growing a reduct", first, len(attributes))
        batch = slice(first, first + step)
        _fill_gains(classes, attributes[batch], tally, seen, gains[batch])
    return gains


@kernel
def _fill_gains(classes: Classes, attributes: Longs, tally: Floats, seen: Ints, gains: Floats) -> None:
    """Add to `gains` how far each attribute lowers, over all cases, the share of a case's classmates that conflict.

    A case that is left alone keeps its old share, so a split at random gains 0 on average however many values it has.
    Within a class, `tally[code]` holds its weight, its weight in the latest decision, that decision, and its conflicts.
    It is zero between classes.
    """
    codes, rows, starts, decision, weight = classes
    for k in range(len(starts) - 1):
        size, same, conflicts = 0.0, 0.0, 0.0
        for i in range(starts[k], starts[k + 1]):
            same *= i > starts[k] and decision[i] == decision[i - 1]
            conflicts += weight[i] * (size - same)
            size, same = size + weight[i], same + weight[i]
        if size <= 1:
            continue
        before = conflicts / (size * (size - 1))
        for place in range(len(attributes)):
            column, distinct = codes[attributes[place]], 0
            for i in range(np.uint32(starts[k]), np.uint32(starts[k + 1])):
                code = np.uint32(column[np.uint32(rows[i])])
                seen[distinct] = code
                distinct += tally[code, 0] == 0
                same = tally[code, 1] * (tally[code, 2] == decision[i])
                tally[code, 3] += weight[i] * (tally[code, 0] - same)
                tally[code, 0] += weight[i]
                tally[code, 1], tally[code, 2] = same + weight[i], decision[i]
            for j in range(distinct):
                part = tally[seen[j], 0]
                if part > 1.5:
                    gains[place] += part * before - tally[seen[j], 3] / (part - 1)
                tally[seen[j], 0] = tally[seen[j], 1] = tally[seen[j], 3] = 0.0
