"""The classes of rows that agree on some attributes, and the pairs of rows with different decisions inside them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from roughexpert.rough.branches import Budget, Turn, run_branches
from roughexpert.runtime.kernels import Floats, Ints, Longs, kernel
from roughexpert.tables.table import Table

MOST_WEIGHT = 2e9  # the square of the summed weights must fit in 63 bits
BATCH_CELLS = 1 << 21  # what one call of a kernel reads: a share for one core, and short enough for Ctrl-C


def partition(table: Table, attributes: Iterable[int]) -> Ints:
    """U/B: the number of each row's class, counting from 0 in order of first appearance."""
    rows = len(table)
    blind = replace(table, decision=np.zeros(rows, np.int32), origin=np.arange(rows, dtype=np.int32))
    return blind.project(list(attributes)).origin


def whole_weights(weight: Floats) -> Longs:
    """Positive whole numbers in the proportions of `weight`, to about nine digits, so that sums compare exactly."""
    total = float(weight.sum())
    if total <= MOST_WEIGHT and np.array_equal(whole := weight.astype(np.int64), weight):
        return whole
    scaled_total = 10 ** (math.log10(MOST_WEIGHT) - (math.log10(MOST_WEIGHT) - math.log10(total)) % 1)
    return np.maximum(np.rint(weight / total * scaled_total), 1).astype(np.int64)


@dataclass(frozen=True, eq=False)
class Conflicts:
    """The classes of U/B that hold more than one decision. The others stay pure whatever is added to B.

    Class k is `rows[starts[k]:starts[k + 1]]`, sorted by decision. `count` is the summed weight of the ordered pairs
    of rows that share a class and not a decision: the numerator of GD(d|B). Every code is below `width`.
    """

    codes: Ints
    decision: Ints
    weight: Longs
    width: int
    rows: Ints
    starts: Ints
    count: int

    @classmethod
    def of(cls, table: Table) -> "Conflicts":
        """The table's rows before any attribute tells them apart."""
        return cls.among(table.codes, table.decision, whole_weights(table.weight), int(table.sizes.max(initial=1)))

    @classmethod
    def among(cls, codes: Ints, decision: Ints, weight: Longs, width: int) -> "Conflicts":
        """`of` on bare arrays."""
        totals = np.bincount(decision, weight).astype(np.int64)
        count = int(totals.sum()) ** 2 - int(totals @ totals)
        narrow = decision.astype(np.uint16) if len(totals) < 1 << 16 else decision  # which numpy sorts by radix
        rows = np.argsort(narrow, kind="stable").astype(np.int32)[: len(decision) if count else 0]
        starts = np.array([0, len(rows)] if count else [0], np.int32)
        return cls(np.ascontiguousarray(codes), decision, weight, width, rows, starts, count)

    @property
    def granularity(self) -> float:
        """GD(d|B): the conflicts as a share of all ordered pairs of cases."""
        return self.count / int(self.weight.sum()) ** 2

    def refined(self, attributes: Sequence[int], floor: int = 0) -> "Conflicts":
        """With `attributes` added to B. Give as `floor` the count that no attribute can lower, if it is known."""
        if self.count <= floor or not len(attributes):
            return self
        size, classes, count = len(self.rows), len(self.starts) - 1, self.count
        rows, starts = np.empty((2, size), np.int32), np.empty((2, size // 2 + 1), np.int32)
        rows[0], starts[0, : classes + 1] = self.rows, self.starts
        tally, seen, side = np.zeros((self.width, 5), np.int64), np.empty(min(size, self.width) + 1, np.int32), 0
        sides = _Classes(self.codes, rows, starts, self.decision, self.weight)
        for batch in self._batches(attributes):
            side, classes, count = _refine(sides, batch, floor, side, classes, tally, seen)
            if count <= floor:
                break
        bounds = starts[side, : classes + 1]
        return Conflicts(self.codes, self.decision, self.weight, self.width, rows[side, : bounds[-1]], bounds, count)

    def counts_with(self, attributes: Sequence[int] | Longs) -> Longs:
        """For each of `attributes`, what `count` would be with that one added to B."""
        shared, batches = (self, self.decision.take(self.rows), self.weight.take(self.rows)), self._batches(attributes)
        if len(batches) == 1:
            return _counts(*shared, batches[0]).found
        turns = run_branches(_counts, shared, batches, Budget("Comparing attributes", math.inf))
        return np.concatenate([np.empty(0, np.int64), *turns])

    def _batches(self, attributes: Sequence[int] | Longs) -> list[Longs]:
        chosen, step = np.asarray(attributes, np.int64), max(1, BATCH_CELLS // (len(self.rows) + 1))
        return [chosen[start : start + step] for start in range(0, len(chosen), step)]


class _Classes(NamedTuple):
    """The arrays of Conflicts, as a kernel takes them."""

    codes: Ints
    rows: Ints
    starts: Ints
    decision: Ints
    weight: Longs


def _counts(conflicts: Conflicts, decision: Ints, weight: Longs, attributes: Longs) -> Turn[Longs]:
    counts, tally = np.empty(len(attributes), np.int64), np.zeros((conflicts.width, 3), np.int64)
    _count_with(
        _Classes(conflicts.codes, conflicts.rows, conflicts.starts, decision, weight), attributes, tally, counts
    )
    return Turn(counts, len(attributes) * len(decision))


@kernel
def _refine(
    sides: _Classes, attributes: Longs, floor: int, side: int, classes: int, tally: Longs, seen: Ints
) -> tuple[int, int, int]:
    """Split the classes in `rows[side]` and `starts[side]` by each attribute in turn, into the other side and back.

    Returns the side, the classes and the conflicts at the end. Within a class, `tally[code]` holds its rows, their
    weight, the weight of those with the latest decision, that decision, and the place of its next row or -1 if it is
    pure. The first three are zero between classes. `seen` lists the codes of the class.
    """
    codes, rows, starts, decision, weight = sides
    count = 0
    for a in attributes:
        column, source, target = codes[a], rows[side], rows[1 - side]
        count, kept, filled = 0, 0, 0
        for k in range(classes):
            distinct = 0
            for i in range(starts[side, k], starts[side, k + 1]):
                row = np.uint32(source[i])
                code = np.uint32(column[row])
                seen[distinct] = code
                distinct += tally[code, 0] == 0
                same = tally[code, 2] * (tally[code, 3] == decision[row])
                count += 2 * weight[row] * (tally[code, 1] - same)
                tally[code, 0] += 1
                tally[code, 1] += weight[row]
                tally[code, 2] = same + weight[row]
                tally[code, 3] = decision[row]
            before = filled
            for j in range(distinct):
                code = np.uint32(seen[j])
                tally[code, 4] = -1
                if tally[code, 1] != tally[code, 2]:
                    tally[code, 4] = starts[1 - side, kept] = filled
                    filled += tally[code, 0]
                    kept += 1
                tally[code, 0] = tally[code, 1] = tally[code, 2] = 0
            if filled > before:
                for i in range(starts[side, k], starts[side, k + 1]):
                    code = np.uint32(column[np.uint32(source[i])])
                    if tally[code, 4] >= 0:
                        target[np.uint32(tally[code, 4])] = source[i]
                        tally[code, 4] += 1
        side, classes = 1 - side, kept
        starts[side, kept] = filled
        if count <= floor:
            break
    return side, classes, count


@kernel
def _count_with(classes: _Classes, attributes: Longs, tally: Longs, counts: Longs) -> None:
    """Fill `counts` with the conflicts that each attribute leaves. `decision` and `weight` are in the order of `rows`.

    Runs of one decision are numbered from 1. `tally[code]` holds the last run that had the code, the code's weight in
    that run's class, and its weight in that run, so that nothing has to be cleared.
    """
    codes, rows, starts, decision, weight = classes
    run = 0
    for place in range(len(attributes)):
        column, count = codes[attributes[place]], 0
        for k in range(len(starts) - 1):
            first, latest = run + 1, -1
            for i in range(np.uint32(starts[k]), np.uint32(starts[k + 1])):
                run += decision[i] != latest
                latest = decision[i]
                code = np.uint32(column[np.uint32(rows[i])])
                total, same = tally[code, 1] * (tally[code, 0] >= first), tally[code, 2] * (tally[code, 0] == run)
                count += weight[i] * (total - same)
                tally[code, 0], tally[code, 1], tally[code, 2] = run, total + weight[i], same + weight[i]
        counts[place] = 2 * count
