"""The integer-coded table that algorithms work on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.scale import Scale
from roughexpert.knowledge.values import Value
from roughexpert.runtime.kernels import Bits, Flags, Floats, Ints, Longs, kernel


@dataclass(frozen=True, eq=False)
class Table:
    """Past cases as codes, with identical rows merged, in order of first appearance.

    `codes[a, r]` is row r's code on attribute a, below `scales[a].size`; 0 is a missing cell. `decision[r]` is a
    position in `classes`. `weight[r]` is positive, and a row of weight w counts as w identical rows. `origin[i]` is
    the row that case i of the input went into, or -1 if it was left out.
    """

    scales: tuple[Scale, ...]
    target: Attribute
    codes: Ints
    decision: Ints
    weight: Floats
    origin: Ints

    def __len__(self) -> int:
        return len(self.decision)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(scale.name for scale in self.scales)

    @property
    def classes(self) -> tuple[Value, ...]:
        return self.target.values

    @cached_property
    def sizes(self) -> Ints:
        """The count of codes of each attribute."""
        return np.array([scale.size for scale in self.scales], dtype=np.int32)

    @cached_property
    def class_weights(self) -> Floats:
        """The summed weight of each class. After `take`, some may be 0."""
        return np.bincount(self.decision, self.weight, len(self.classes)).astype(np.float64)

    @property
    def majority(self) -> int:
        """The heaviest class, the first on a tie."""
        return int(self.class_weights.argmax())

    def take(self, rows: Longs | Ints | Flags) -> "Table":
        """Some rows, by position or by mask, with the same codes and classes."""
        kept = np.arange(len(self))[rows]
        place = np.full(len(self) + 1, -1, dtype=np.int32)
        place[kept] = np.arange(len(kept))
        return replace(
            self,
            codes=self.codes.take(kept, axis=1),
            decision=self.decision[kept],
            weight=self.weight[kept],
            origin=place[self.origin],
        )

    def project(self, attributes: Sequence[int]) -> "Table":
        """Some attributes, with the rows that no longer differ merged."""
        chosen = list(attributes)
        return replace(self, scales=tuple(self.scales[a] for a in chosen), codes=self.codes[chosen]).merged()

    def merged(self) -> "Table":
        """The same cases with identical rows as one, for use after `codes` was replaced."""
        group, firsts = _group_rows(np.ascontiguousarray(self.codes), self.decision)
        if len(firsts) == len(self):
            return self
        return replace(
            self,
            codes=self.codes.take(firsts, axis=1),
            decision=self.decision[firsts],
            weight=np.bincount(group, self.weight).astype(np.float64),
            origin=np.append(group, np.int32(-1))[self.origin],
        )


def _group_rows(codes: Ints, decision: Ints) -> tuple[Ints, Ints]:
    """For each row the number of its group of identical rows, and for each group its first row."""
    rows = len(decision)
    group, firsts = np.empty(rows, np.int32), np.empty(rows, np.int32)
    slots = np.full(1 << (2 * rows).bit_length(), -1, np.int32)
    return group, firsts[: _hash_rows(codes, decision, decision.astype(np.uint64), slots, group, firsts)]


@kernel
def _hash_rows(codes: Ints, decision: Ints, hashes: Bits, slots: Ints, group: Ints, firsts: Ints) -> int:
    """Fill `group` and `firsts` by open addressing in `slots`, a power of two long; return the count of groups.

    `hashes` starts as the decisions. Rows with equal hashes are compared in full, so the grouping is exact.
    """
    for a in range(codes.shape[0]):
        for row in range(len(decision)):
            mixed = (hashes[row] ^ (hashes[row] >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15)
            hashes[row] = mixed + np.uint64(codes[a, row])
    groups = 0
    for row in range(len(decision)):
        slot = np.int64((hashes[row] * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(32)) & (len(slots) - 1)
        while slots[slot] >= 0:
            first = firsts[slots[slot]]
            same = hashes[first] == hashes[row] and decision[first] == decision[row]
            a = 0
            while same and a < codes.shape[0]:
                same = codes[a, first] == codes[a, row]
                a += 1
            if same:
                break
            slot = (slot + 1) & (len(slots) - 1)
        if slots[slot] < 0:
            slots[slot] = groups
            firsts[groups] = row
            groups += 1
        group[row] = slots[slot]
    return groups
