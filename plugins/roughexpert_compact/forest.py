"""Extremely randomised trees (Geurts, Ernst and Wehenkel, 2006) that are never stored.

The rows to be labelled ride down each tree as passengers while it grows, and collect their votes in its leaves.
"""

import math
from typing import NamedTuple

import numpy as np

from roughexpert.plugin import Bits, Flags, Floats, Ints, Longs, Table, kernel, progress
from roughexpert.plugin.toolkit import Places, in_order

MANY_VALUES = 16  # splitting off more categories than this one by one would make the trees too deep
FAVOUR = 6  # ballots shared out by merit, for each attribute's own one


class Forest(NamedTuple):
    """What the trees learn from, and their working memory."""

    codes: Ints  # [attribute, row]: the real rows, then the passengers
    decision: Ints
    weight: Floats
    by_range: Flags  # [attribute]: split at a threshold, and not by one value against the rest
    tries: int  # attributes tried for each split
    attributes: Longs  # the ballots from which those are drawn
    merit: Floats  # [attribute]: the summed squares of what its splits gained
    stack: Longs  # [node, 4]: the start and stop of its learners, and of its passengers
    counts: Floats  # [2, class]: the node's cases, and those on one side of a split
    state: Bits  # of the random numbers


def two_forests(table: Table, codes: Ints, fold: Longs, rounds: int, random: np.random.Generator) -> list[Floats]:
    """Each forest's `shares[row, class]` for `codes`, whose first rows are the table's.

    A round grows one tree without each fold, so a real row is judged by `rounds` trees that never saw it. The second
    forest favours the attributes that served the first, which tells where most attributes are noise.
    """
    (attributes, rows), classes, folds = codes.shape, len(table.classes), int(fold.max()) + 1
    forest = Forest(
        codes,
        table.decision,
        table.weight / table.weight.mean(),
        in_order(table) | (table.sizes > MANY_VALUES),
        round(math.sqrt(attributes)),
        np.arange(attributes),
        np.zeros(attributes),
        np.empty((len(table) + 1, 4), np.int64),
        np.empty((2, classes)),
        random.integers(1 << 63, size=1, dtype=np.uint64),
    )
    learns = [np.pad(fold != held, (0, rows - len(fold))) for held in range(folds)]
    parts = [(np.flatnonzero(mask).astype(np.uint32), np.flatnonzero(~mask).astype(np.uint32)) for mask in learns]
    forests = []
    for _ in range(2):
        votes = np.zeros((rows, classes))
        for learners, passengers in parts * rounds:
            progress("Growing the teacher")
            grow_tree(forest, learners, passengers, votes)
        votes[: len(table)] /= rounds
        votes[len(table) :] /= rounds * folds
        forests.append(votes)
        ballots = 1 + (FAVOUR * attributes * forest.merit / (forest.merit.sum() + 1e-9)).astype(np.int64)
        forest = forest._replace(attributes=np.repeat(np.arange(attributes), ballots))
    return forests


@kernel
def grow_tree(forest: Forest, learners: Places, passengers: Places, votes: Floats) -> None:
    """Grow a tree on `learners` until its leaves are pure, and add its class shares to `votes[passenger]`."""
    codes, decision, weight, by_range, tries, attributes, merit, stack, counts, state = forest
    whole, side = counts[0], counts[1]
    stack[0, 0], stack[0, 1], stack[0, 2], stack[0, 3], depth = 0, len(learners), 0, len(passengers), 1
    while depth:
        depth -= 1
        start, stop, first, last = stack[depth, 0], stack[depth, 1], stack[depth, 2], stack[depth, 3]
        if first == last:
            continue
        rows, total, mixed = learners[start:stop], 0.0, False
        for k in range(len(whole)):
            whole[k] = 0.0
        for row in rows:
            whole[np.uint32(decision[row])] += weight[row]
            total += weight[row]
            mixed |= decision[row] != decision[rows[0]]
        if not mixed:
            for row in passengers[first:last]:
                votes[row, np.uint32(decision[rows[0]])] += 1.0
            continue
        best, chosen, lowest, highest, tried = -1.0, -1, 0, 0, 0
        for drawn in range(len(attributes)):
            swap = drawn + _below(state, len(attributes) - drawn)
            a = attributes[swap]
            attributes[swap], attributes[drawn] = attributes[drawn], a
            low = high = codes[a, rows[0]]
            for row in rows:
                low, high = min(low, codes[a, row]), max(high, codes[a, row])
            if low == high:
                continue
            if by_range[a]:
                low += 1 + _below(state, high - low)
                high = 1 << 30
            else:
                low = high = codes[a, rows[_below(state, len(rows))]]
            for k in range(len(side)):
                side[k] = 0.0
            for row in rows:
                side[np.uint32(decision[row])] += weight[row] * (np.uint32(codes[a, row] - low) <= high - low)
            inside, squares, others = 0.0, 0.0, 0.0
            for k in range(len(side)):
                inside += side[k]
                squares += side[k] * side[k]
                others += (whole[k] - side[k]) * (whole[k] - side[k])
            purity = squares / inside + others / max(total - inside, 1e-9)
            if purity > best:
                best, chosen, lowest, highest = purity, a, low, high
            tried += 1
            if tried == tries:
                break
        if chosen < 0:
            for row in passengers[first:last]:
                for k in range(len(whole)):
                    votes[row, k] += whole[k] / total
            continue
        for k in range(len(whole)):
            best -= whole[k] * whole[k] / total
        merit[chosen] += best * best
        middle = start + _partition(rows, codes[chosen], lowest, highest)
        between = first + _partition(passengers[first:last], codes[chosen], lowest, highest)
        stack[depth, 1], stack[depth, 3] = middle, between
        stack[depth + 1, 0], stack[depth + 1, 1], stack[depth + 1, 2], stack[depth + 1, 3] = middle, stop, between, last
        depth += 2


@kernel
def _partition(rows: Places, codes: Ints, low: int, high: int) -> int:
    """Move the rows with a code from `low` to `high` to the front, without a branch, and count them."""
    front = np.uint64(0)
    for i in range(len(rows)):
        row = rows[i]
        rows[i] = rows[front]
        rows[front] = row
        front += np.uint64(np.uint32(codes[row] - low) <= high - low)
    return int(np.int64(front))


@kernel
def _below(state: Bits, bound: int) -> int:
    """A random whole number from 0 up to `bound`, from Knuth's linear congruential generator."""
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(np.int64(state[0] >> np.uint64(33)) * bound >> 31)
