"""Many small sets as arrays: as bitsets, as flat lists, and sorted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from roughexpert.runtime.kernels import Bits, Flags, Ints

USUAL_LENGTH = 20


@dataclass(frozen=True, eq=False)
class Sets:
    """Sets that share a tag, one after another in `items`, each in rising order."""

    tag: int
    lengths: Ints
    items: Ints

    @property
    def results(self) -> int:
        """What they count for in a budget. Very long sets count more, since they take more memory."""
        return max(len(self.lengths), len(self.items) // USUAL_LENGTH)


def packed(flags: Flags) -> Bits:
    """The last axis as a bitset of at least one word."""
    bits = np.zeros((*flags.shape[:-1], 8 * max(1, (flags.shape[-1] + 63) // 64)), np.uint8)
    bits[..., : (flags.shape[-1] + 7) // 8] = np.packbits(flags, axis=-1, bitorder="little")
    return bits.view(np.uint64)


def unpacked(bits: Bits, count: int) -> Flags:
    """The first `count` flags of each bitset."""
    return np.unpackbits(bits.view(np.uint8), axis=-1, count=count, bitorder="little").view(np.bool_)


def by_length(batches: Sequence[Sets]) -> Iterator[Ints]:
    """For each length from the shortest, the distinct sets as sorted columns: the tag, then the items."""
    if not batches:
        return
    lengths, items = np.concatenate([b.lengths for b in batches]), np.concatenate([b.items for b in batches])
    tags = np.array([b.tag for b in batches], np.int32).repeat([len(b.lengths) for b in batches])
    starts = np.cumsum(lengths) - lengths
    for length in np.flatnonzero(np.bincount(lengths)):
        chosen = np.flatnonzero(lengths == length)
        yield distinct_columns(np.concatenate([tags[None, chosen], items[starts[chosen] + np.arange(length)[:, None]]]))


def distinct_columns(columns: NDArray[Any]) -> NDArray[Any]:
    """One of each kind of column, in lexical order. No entry is negative."""
    narrow = columns.astype(np.min_scalar_type(columns.max(initial=0)))  # which numpy sorts by radix
    ordered, first = columns.take(np.lexsort(narrow[::-1]), axis=1), np.ones(columns.shape[1], np.bool_)
    first[1:] = (ordered[:, 1:] != ordered[:, :-1]).any(axis=0)
    distinct: NDArray[Any] = ordered.compress(first, axis=1)
    return distinct
