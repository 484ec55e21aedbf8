"""The minimal entries of the discernibility matrix, found without building the matrix."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from roughexpert.rough.branches import TURN, Budget, Turn, run_branches
from roughexpert.rough.granularity import core
from roughexpert.rough.hitting_sets import Hypergraph, minimal_hitting_sets
from roughexpert.rough.partitions import Conflicts
from roughexpert.rough.sets import packed
from roughexpert.runtime.kernels import Bits, Ints, Longs, kernel, lowest_bit
from roughexpert.tables.table import Table

FRESH = 2048  # new differences after which a turn ends
CELL_STEPS, SET_UP_STEPS = 6, 200_000  # what a partition costs for each cell, and in Python
MISS = 6  # the most steps that a look at a wide bitset costs: it takes a line of the cache
GOLDEN = (math.sqrt(5) - 1) / 2
GROWTH = 4  # each round has this many times the tiles of the one before
FEW_TILES = 3  # comparing so few rows outright costs less than narrowing them down


def minimal_differences(table: Table, budget: Budget) -> Bits:
    """The minimal sets of attributes on which two rows with different decisions differ, as bitsets.

    A pair of rows whose difference contains none of those known agrees on one of their minimal hitting sets. So only
    rows that agree on the core are compared, and in a long table, once most differences are known, only those that
    agree on one of these sets.
    """
    attributes, essential = len(table.scales), list(core(table)) if len(table) > 64 * FEW_TILES else []
    singles = packed(np.array(essential, np.int64)[:, None] == np.arange(attributes))
    conflicts, known, before = Conflicts.of(table).refined(essential), singles[:0], budget.steps
    cost = CELL_STEPS * len(conflicts.rows) * attributes + SET_UP_STEPS
    for known, done in _rounds(table, conflicts, singles[:0], budget):
        affordable = GROWTH * (budget.steps - before) // cost  # for about the price of one more round
        if done < 1 / GROWTH and (covers := _few_covers(known, attributes, affordable, budget)):
            for cover in covers:
                budget.spend(cost)
                for more, _ in _rounds(table, conflicts.refined(cover), known, budget):
                    known = more
            break
    return np.concatenate([singles, known])


def _rounds(table: Table, conflicts: Conflicts, known: Bits, budget: Budget) -> Iterator[tuple[Bits, float]]:
    """After each round of comparing the rows within `conflicts`: the differences known, and the share of work done.

    Rows are compared a tile of 64 at a time, and the differences from earlier rounds rule out nearly all pairs at once.
    """
    if not conflicts.count:
        return
    rows, ends = conflicts.rows, np.repeat(conflicts.starts[1:], np.diff(conflicts.starts))
    decision = table.decision[rows]
    turns = np.flatnonzero(np.append((decision[1:] != decision[:-1]) | (ends[1:] != ends[:-1]), True)) + 1
    firsts = np.repeat(turns, np.diff(turns, prepend=0)).astype(np.int32)
    offsets = np.cumsum(table.sizes, dtype=np.int32) - table.sizes
    values = np.add(table.codes[:, rows].T, offsets, order="C")
    tiles = np.flatnonzero(np.bincount(np.flatnonzero(firsts < ends) // 64))
    tiles, done = tiles[np.argsort(tiles * GOLDEN % 1)], 0  # so that the first rounds see all parts of the table
    while done < len(tiles):
        batch = tiles[done : GROWTH * done + 1] if len(tiles) > FEW_TILES else tiles
        shared = values, int(table.sizes.sum()), firsts, ends, known
        known = _minimal(np.concatenate([known, *run_branches(_compare, shared, [(batch, 0)], budget)]), budget)
        done += len(batch)
        yield known, done / len(tiles)


def _few_covers(known: Bits, attributes: int, most: int, budget: Budget) -> list[list[int]]:
    """The minimal hitting sets of the known differences, or none if there are more than `most`, or none is known."""
    if not most or not len(known):
        return []
    trial, covers = Budget(budget.search, math.inf), list[list[int]]()
    for batch in minimal_hitting_sets([Hypergraph.of(known, attributes)], trial):
        if trial.results > most or trial.steps > budget.steps:
            covers = []
            break
        covers += [cover.tolist() for cover in np.split(batch.items, batch.lengths.cumsum())[:-1]]
    budget.spend(trial.steps)
    return covers


def _minimal(sets: Bits, budget: Budget) -> Bits:
    """The bitsets that contain no other, once each, smallest first."""
    sets = sets[np.argsort(np.bitwise_count(sets).sum(axis=1), kind="stable")]
    done = kept = 0
    while done < len(sets):
        done, kept, steps = _absorb(sets, done, kept, TURN)
        budget.spend(steps)
    minimal: Bits = sets[:kept]
    return minimal


class _Pairs(NamedTuple):
    """Row y must be compared with rows `firsts[y]` to `ends[y]`, and both rise with y."""

    values: Ints  # [row, attribute]: numbers the values of all attributes in one series
    firsts: Ints
    ends: Ints


def _compare(values: Ints, size: int, firsts: Ints, ends: Ints, known: Bits, branch: tuple[Longs, int]) -> Turn[Bits]:
    """The new differences of some tiles. The first tile has already met the rows before the branch's second item."""
    (tiles, row), holders = branch, np.zeros(size, np.uint64)
    edges = np.concatenate([known, np.zeros((FRESH + 64, known.shape[1]), np.uint64)])
    done, row, count, steps = _screen(_Pairs(values, firsts, ends), tiles, row, edges, len(known), holders, TURN)
    middle = (done + len(tiles) + 1) // 2
    rest = [part for part in ((tiles[done:middle], row), (tiles[middle:], 0)) if len(part[0])]
    return Turn(edges[len(known) : count].copy(), steps + edges.size, rest=rest)


@kernel
def _screen(
    pairs: _Pairs, tiles: Longs, row: int, edges: Bits, count: int, holders: Bits, turn: int
) -> tuple[int, int, int, int]:
    """Append to `edges[:count]` each difference that contains none of them, for `turn` steps or until there is no room.

    Returns the tiles done, the row to go on from, the count of edges and the steps. `holders[value]` has a bit for each
    row of the tile with that value.
    """
    values, firsts, ends = pairs
    steps, attributes, one, known, stride = 0, values.shape[1], np.uint64(1), count, min(edges.shape[1], MISS)
    for done in range(len(tiles)):
        low, high = 64 * tiles[done], min(64 * tiles[done] + 64, len(values))
        for y in range(low, high):
            for a in range(attributes):
                holders[values[y, a]] |= one << np.uint64(y - low)
        due, entered, left = np.uint64(0), low, low
        for x in range(max(row, firsts[low]), ends[high - 1]):
            if steps >= turn or count + 64 > len(edges):
                return done, x, count, steps
            while entered < high and firsts[entered] <= x:
                due |= one << np.uint64(entered - low)
                entered += 1
            while left < entered and ends[left] <= x:
                due &= ~(one << np.uint64(left - low))
                left += 1
            suspects, edge = due, 0
            while suspects:
                if edge == count:  # no edge explains this pair, so its difference is a new one
                    y, differ = low + lowest_bit(suspects), False
                    suspects &= suspects - one
                    for a in range(attributes):
                        if values[x, a] != values[y, a]:
                            edges[count, a >> 6] |= one << np.uint64(a & 63)
                            differ = True
                    steps += attributes + (count - known) * stride
                    if differ:
                        count = _supersede(edges, known, count)
                        edge = count - 1
                    continue
                uncleared = suspects  # those that differ from x on all of the edge
                for word in range(edges.shape[1]):
                    rest = edges[edge, word]
                    while rest:
                        uncleared &= ~holders[np.uint32(values[x, 64 * word + lowest_bit(rest)])]
                        rest &= rest - one
                        steps += 1
                    if not uncleared:
                        break
                suspects &= ~uncleared
                edge += 1
            steps += 4 + (2 + stride) * edge
        for y in range(low, high):
            for a in range(attributes):
                holders[values[y, a]] = 0
        row, steps = 0, steps + 128 * attributes
    return len(tiles), 0, count, steps


@kernel
def _supersede(edges: Bits, first: int, last: int) -> int:
    """Drop from `edges[first:last]` those that contain `edges[last]`, close up with zeros, and return the new count."""
    count, words = first, edges.shape[1]
    for edge in range(first, last + 1):
        word = 0
        while word < words and not edges[last, word] & ~edges[edge, word]:
            word += 1
        if word < words or edge == last:
            if count < edge:
                for word in range(words):
                    edges[count, word] = edges[edge, word]
            count += 1
    for edge in range(count, last + 1):
        for word in range(words):
            edges[edge, word] = 0
    return count


@kernel
def _absorb(sets: Bits, done: int, kept: int, turn: int) -> tuple[int, int, int]:
    """Move each of `sets[done:]` that contains none of `sets[:kept]` to their end, for `turn` steps."""
    steps, words = 0, sets.shape[1]
    stride = min(words, MISS)
    while done < len(sets) and steps < turn:
        other, word = 0, 0
        while other < kept and word < words:
            if sets[other, word] & ~sets[done, word]:
                other, word = other + 1, 0
            else:
                word += 1
            steps += stride
        if other == kept:
            for word in range(words):
                sets[kept, word] = sets[done, word]
            kept += 1
        done += 1
    return done, kept, steps
