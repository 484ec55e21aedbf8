"""A tree for noisy cases: still one attribute per level, but a node branches only where its decisions differ."""

from typing import NamedTuple

import numpy as np

from roughexpert.plugin import Floats, Ints, Longs, kernel

PARENT, LEVEL, FIRST, LAST, START, STOP, LENGTH = range(7)
MOST_NODES = 400
FORCED = 2  # a node with fewer conditions splits even if no cut is significant
SIGNIFICANCE = 3.0  # a split must remove this many times the Gini impurity that one made at random would


class Rows(NamedTuple):
    """`ranks[level, row]` puts each level's values in order, from 0. A row of rank -1 takes neither branch."""

    ranks: Ints
    decision: Ints
    weight: Floats
    outside: Ints


def split(rows: Rows, classes: int, max_length: int) -> tuple[Longs, Floats]:
    """Grow a tree on the rows that are not `outside`.

    Node 0 is the root. Any other takes from its PARENT the rows whose rank on LEVEL is from FIRST to LAST. Returns
    those `nodes`, and `cases[node, outside, class]`.
    """
    nodes, cases = np.zeros((MOST_NODES, 7), np.int64), np.zeros((MOST_NODES, 2, classes))
    tally = np.empty((rows.ranks.max(initial=0) + 1, classes))
    count = _grow(rows, max_length, np.arange(len(rows.outside)), tally, nodes, cases)
    return nodes[:count], cases[:count]


@kernel
def _grow(rows: Rows, max_length: int, order: Longs, tally: Floats, nodes: Longs, cases: Floats) -> int:
    """Fill the zeroed `nodes` and `cases` breadth first, and return the count of nodes.

    A node holds the rows `order[START:STOP]` and has LENGTH conditions. It splits in two on the first level, from its
    own on, that has a significant cut. So a level may split again, and one that tells a node nothing is passed over.
    Near the root, a node with no such cut is forced to split, since attributes may matter only in combination.
    """
    ranks, decision, weight, outside = rows
    nodes[0, STOP] = len(order)
    node, count = 0, 1
    while node < count:
        start, stop = nodes[node, START], nodes[node, STOP]
        for row in order[start:stop]:
            cases[node, outside[row], decision[row]] += weight[row]
        own, mixed = nodes[node, LEVEL], cases[node, 0].max() < cases[node, 0].sum()
        for turn in range(2 * (len(ranks) - own) * mixed):
            level, forced = own + turn % (len(ranks) - own), turn >= len(ranks) - own
            again = node > 0 and level == own
            if count + 2 > len(nodes) or (not again and nodes[node, LENGTH] == max_length):
                break
            if forced and (again or level == len(ranks) - 1 or nodes[node, LENGTH] >= FORCED):
                continue
            cut = _cut(rows, level, order[start:stop], -1.0 if forced else SIGNIFICANCE, tally)
            if cut < 0:
                continue
            for child in range(count, count + 2):
                first = cut + 1 if child > count else nodes[node, FIRST] if again else 0
                last = cut if child == count else nodes[node, LAST] if again else len(tally) - 1
                nodes[child, PARENT], nodes[child, LEVEL], nodes[child, START] = node, level, start
                for i in range(start, stop):
                    if first <= ranks[level, order[i]] <= last:
                        order[i], order[start] = order[start], order[i]
                        start += 1
                nodes[child, FIRST], nodes[child, LAST], nodes[child, STOP] = first, last, start
                nodes[child, LENGTH] = nodes[node, LENGTH] + (not again)
            count += 2
            break
        node += 1
    return count


@kernel
def _cut(rows: Rows, level: int, held: Longs, least: float, tally: Floats) -> int:
    """The last rank on the low side of the best cut of the `held` rows by Gini's index, or -1.

    A cut needs the `least` significance. `tally[rank]` becomes the sample's weight of each class up to that rank.
    """
    ranks, decision, weight, outside = rows.ranks[level], rows.decision, rows.weight, rows.outside
    classes, top = tally.shape[1], 0
    for row in held:
        top = max(top, ranks[row])
    for rank in range(top + 1):
        for k in range(classes):
            tally[rank, k] = 0.0
    for row in held:
        if ranks[row] >= 0:
            tally[ranks[row], decision[row]] += weight[row] * (1 - outside[row])
    for rank in range(top):
        for k in range(classes):
            tally[rank + 1, k] += tally[rank, k]
    total, squares = 0.0, 0.0
    for k in range(classes):
        total += tally[top, k]
        squares += tally[top, k] ** 2
    if squares >= total * total * (1 - 1e-12):
        return -1
    cut, best = -1, squares / total + least * (1 - squares / total**2)
    for rank in range(top):
        low, low_squares, high_squares = 0.0, 0.0, 0.0
        for k in range(classes):
            low += tally[rank, k]
            low_squares += tally[rank, k] ** 2
            high_squares += (tally[top, k] - tally[rank, k]) ** 2
        if 1e-6 < low < total - 1e-6 and low_squares / low + high_squares / (total - low) > best + 1e-9:
            cut, best = rank, low_squares / low + high_squares / (total - low)
    return cut
