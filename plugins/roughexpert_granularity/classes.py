"""U/B and U/(B∪{d}) of a table that changes, each with the numerator of its granularity."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from roughexpert.plugin import Bits, Ints, Longs, kernel, progress
from roughexpert_granularity.store import DECISION, Store

Witness = tuple[int, int]
"""Two rows with different decisions that, of the attributes B, only one tells apart."""


class Grouping:
    """One partition. A class is known by its first row: `label[row]` is that row, and `size[label]` the class's weight.

    `slots` is an open-addressed table of those first rows, by `hashes`. `squares` is the sum of the squared sizes.
    """

    def __init__(self, room: int) -> None:
        self.label, self.hashes = np.zeros(room, np.int32), np.zeros(room, np.uint64)
        self.slots = np.full(1 << (room * 3 // 2).bit_length(), -1, np.int32)
        self.size: NDArray[Any] = np.zeros(room, np.int64)
        self.squares: int | Fraction = 0

    def place(self, cells: Bits, columns: list[int], rows: Longs, within: Ints | None = None) -> Ints:
        """The label of each row's class by `columns`, among the rows that have its label in `within`."""
        found, chosen = np.empty(len(rows), np.int32), np.array(columns, np.int64)
        _hash(cells, chosen, rows, self.hashes)
        _place(cells, chosen, rows, self.label[:0] if within is None else within, self.hashes, self.slots, found)
        return found

    def sizes(self, rows: Longs) -> NDArray[Any]:
        """The weight of each row's class."""
        sizes: NDArray[Any] = self.size.take(self.label.take(rows))
        return sizes

    def weigh(self, labels: Ints, changes: NDArray[Any]) -> None:
        """Add each of `changes` to the size of its class."""
        self.size = self.size.astype(changes.dtype, copy=False)
        before = self.size.take(labels)
        np.add.at(self.size, labels, changes)
        # A class's changes add up to after - before, so this is the sum of after² - before².
        growth = changes @ (before + self.size.take(labels))
        self.squares += growth if isinstance(growth, Fraction) else int(growth)

    def move(self, rows: Longs, labels: Ints, weight: NDArray[Any]) -> None:
        """Give rows new labels. Only those that leave their class change the sum."""
        old = self.label.take(rows)
        moved = np.flatnonzero(old != labels)
        rows, labels = rows[moved], labels[moved]
        self.weigh(np.concatenate([old[moved], labels]), np.concatenate([-weight[rows], weight[rows]]))
        self.label[rows] = labels


class Classes:
    """The classes of a store's rows by `columns`, and `joint` those classes split by decision."""

    def __init__(self, store: Store, columns: list[int]) -> None:
        self.store, self.columns = store, list(columns)
        self.plain, self.joint = Grouping(store.room), Grouping(store.room)
        self.add(store.counted)

    @property
    def conflicts(self) -> int | Fraction:
        """The numerator of GD(d|B)."""
        return self.plain.squares - self.joint.squares

    def unsettled(self, finest: "Classes") -> Longs:
        """The rows of the classes that hold several decisions, and that the attributes of `finest` split."""
        rows = self.store.counted
        for finer in (self.joint, finest.plain):
            rows = rows[self.plain.sizes(rows) != finer.sizes(rows)]
        return rows

    def add(self, rows: Longs) -> None:
        self.plain.label[rows] = self.plain.place(self.store.cells, self.columns, rows)
        self.joint.label[rows] = self._by_decision(rows)
        self._weigh(rows, self.store.weight[rows])

    def remove(self, rows: Longs) -> None:
        self._weigh(rows, -self.store.weight[rows])

    def refine(self, columns: list[int]) -> None:
        """Add attributes. Only rows that shared a class are compared, and only on the new ones."""
        rows = self.store.counted
        self.columns += columns
        self.plain.slots.fill(-1)
        self.joint.slots.fill(-1)
        self.plain.move(rows, self.plain.place(self.store.cells, columns, rows, self.plain.label), self.store.weight)
        self.joint.move(rows, self._by_decision(rows), self.store.weight)

    def witnesses(self, rows: Longs, doubtful: list[int], added: list[int]) -> dict[int, Witness]:
        """Drop from B and `added` each of `doubtful`, last first, that has no witness in `rows`. Return the others'."""
        found: dict[int, Witness] = {}
        kept, cells, hashes = np.array(self.columns + added, np.int64), self.store.cells, self.plain.hashes.copy()
        keys, suspects = np.empty_like(hashes), np.empty_like(rows)
        _hash(cells, np.array(added, np.int64), rows, hashes)
        marks = np.empty((2, 1 << (len(rows) // 8).bit_length()), np.uint64)
        for done, a in enumerate(reversed(doubtful)):
            progress("Looking for needless attributes", done, len(doubtful))
            marks.fill(0)
            count = _suspects(cells, a, rows, hashes, keys, marks, suspects)
            slots, others = np.full(1 << (2 * count).bit_length(), -1, np.int32), np.empty((count, 2), np.int64)
            x, y = _witness(cells, kept, a, suspects[:count], keys, slots, others)
            if x < 0:
                kept, hashes, keys = kept[kept != a], keys, hashes
            else:
                found[a] = x, y
        return found

    def _by_decision(self, rows: Longs) -> Ints:
        self.joint.hashes[rows] = self.plain.hashes[rows]
        return self.joint.place(self.store.cells, [DECISION], rows, self.plain.label)

    def _weigh(self, rows: Longs, changes: NDArray[Any]) -> None:
        for grouping in (self.plain, self.joint):
            grouping.weigh(grouping.label[rows], changes)


@kernel
def _mixed(symbol: np.uint64, column: int) -> np.uint64:
    """One cell's share of its row's hash, whose upper half is well mixed. Shares add up, so one can be taken out."""
    factor = np.uint64(column + 1) * np.uint64(0x9E3779B97F4A7C15)
    factor = (factor ^ (factor >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)
    return (symbol ^ (symbol >> np.uint64(32))) * (factor ^ (factor >> np.uint64(32)) | np.uint64(1))


@kernel
def _hash(cells: Bits, columns: Longs, rows: Longs, hashes: Bits) -> None:
    """Add the shares of `columns` to the hashes of `rows`."""
    for column in columns:
        for i in range(len(rows)):
            row = np.uint64(rows[i])
            hashes[row] += _mixed(cells[column, row], column)


@kernel
def _place(cells: Bits, columns: Longs, rows: Longs, within: Ints, hashes: Bits, slots: Ints, found: Ints) -> None:
    """Fill `found` with the row in `slots` that equals each of `rows` on `columns`, and on `within` unless it is empty.

    A row with no equal is entered. Rows with equal hashes are compared in full, so the grouping is exact.
    """
    mask = np.uint64(len(slots) - 1)
    for i in range(len(rows)):
        row = np.uint64(rows[i])
        slot = (hashes[row] >> np.uint64(32)) & mask
        while slots[slot] >= 0:
            first = np.uint64(slots[slot])
            if hashes[first] == hashes[row] and (len(within) == 0 or within[first] == within[row]):
                difference = np.uint64(0)
                for column in columns:
                    difference |= cells[np.uint64(column), first] ^ cells[np.uint64(column), row]
                if not difference:
                    break
            slot = (slot + np.uint64(1)) & mask
        if slots[slot] < 0:
            slots[slot] = row
        found[i] = slots[slot]


@kernel
def _suspects(cells: Bits, a: int, rows: Longs, hashes: Bits, keys: Bits, marks: Bits, suspects: Longs) -> int:
    """Fill `keys` with the hashes without `a`, list in `suspects` the rows whose key may repeat, and count those.

    A key picks one bit, which is set in `marks[0]` when first met and in `marks[1]` when met again. They fit in the
    processor's cache, as a table of all the rows would not.
    """
    mask, count = np.uint64(marks.shape[1] - 1), 0
    for i in range(len(rows)):
        row = np.uint64(rows[i])
        keys[row] = key = hashes[row] - _mixed(cells[a, row], a)
        word, bit = (key >> np.uint64(32)) & mask, np.uint64(1) << (key >> np.uint64(58))
        marks[1, word] |= marks[0, word] & bit
        marks[0, word] |= bit
    for i in range(len(rows)):
        key, suspects[count] = keys[np.uint64(rows[i])], rows[i]
        count += (marks[1, (key >> np.uint64(32)) & mask] >> (key >> np.uint64(58))) & np.uint64(1) != 0
    return count


@kernel
def _witness(cells: Bits, kept: Longs, a: int, rows: Longs, keys: Bits, slots: Ints, others: Longs) -> Witness:
    """Two of `rows` that differ in decision and, of `kept`, only on `a`; or (-1, -1). `keys` hashes the rest.

    `slots` holds the position of each class's first row, and `others` a row of that class that differs from the
    first on a, and one that differs from it in decision.
    """
    mask = np.uint64(len(slots) - 1)
    for i in range(len(rows)):
        row = rows[i]
        slot = (keys[row] >> np.uint64(32)) & mask
        while slots[slot] >= 0:
            first = rows[slots[slot]]
            if keys[first] == keys[row]:
                difference = np.uint64(0)
                for column in kept:
                    if column != a:
                        difference |= cells[column, first] ^ cells[column, row]
                if not difference:
                    break
            slot = (slot + np.uint64(1)) & mask
        if slots[slot] < 0:
            slots[slot], others[i, 0], others[i, 1] = i, -1, -1
            continue
        head = slots[slot]
        parted, opposed = cells[a, rows[head]] != cells[a, row], cells[DECISION, rows[head]] != cells[DECISION, row]
        if parted and opposed:
            return rows[head], row
        if parted or opposed:
            others[head, 0 if parted else 1] = row
            if others[head, 0] >= 0 and others[head, 1] >= 0:
                return others[head, 0], others[head, 1]
    return -1, -1
