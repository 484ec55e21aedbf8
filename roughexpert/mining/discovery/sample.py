"""The rows on which formulas are tried: a bounded sample, in folds."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from roughexpert.mining.folds import Study
from roughexpert.mining.hashing import mixed, row_hashes
from roughexpert.runtime.kernels import Flags, Floats, Ints, Longs
from roughexpert.tables.columns import Column
from roughexpert.tables.discretizers import Fine
from roughexpert.tables.encoding import code_numbers

FOLDS = 3
ROWS = 2_000  # shared evenly among the classes
MOST_COMMON = 8_000  # rows of the commonest class. Beside a rare fault, its near misses show where the boundary runs
MOST_CLASSES = 10  # the rarer ones count as one
BINS = 32
THINNING = 11  # one easy row stands for this many; a multiple of FOLDS would take them all from one fold

Bins = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Sample:
    """Different rows of a study, at the positions `rows`. The rows of a `group` share a fold."""

    rows: Longs
    decision: Ints
    weight: Floats
    fold: Longs
    group: Longs | None

    @cached_property
    def classes(self) -> int:
        return int(self.decision.max()) + 1

    @cached_property
    def _evened(self) -> Floats:
        """Weights that lift the rare classes, so that bins are narrow where those lie."""
        weight: Floats = self.weight / np.sqrt(np.bincount(self.decision, self.weight))[self.decision]
        return weight / float(weight.mean())

    def binned(self, column: Column) -> Bins:
        """A study's column in at most BINS ordered bins. Categories with no order go by their size."""
        cells = column.cells[self.rows]
        if column.attribute.type == "number":
            return self.intervals(cells)
        if not column.attribute.ordered:
            cells = ranks(-np.bincount(cells))[cells]
        return np.array(np.minimum(cells, BINS - 1), np.uint8)

    def intervals(self, values: Floats) -> Bins:
        """Numbers in bins that end at the sharpest class boundaries, so that no formula wins by cutting finer."""
        order = values.argsort()[: np.count_nonzero(values == values)]
        codes = np.zeros(len(values), np.int32)
        if len(order):
            cuts = Fine().cuts(values[order], self.decision[order], self._evened[order], BINS - 1)
            code_numbers(values, np.sort(cuts), codes)
        return codes.astype(np.uint8)

    def thinned(self, easy: Flags) -> "Sample":
        """The sample with only a few of the `easy` rows, which carry the weight of the rest."""
        kept = ~easy | (np.cumsum(easy) % THINNING == 0)
        weight = self.weight * np.where(easy, THINNING, 1)
        group = None if self.group is None else np.unique(self.group[kept], return_inverse=True)[1]
        return Sample(self.rows[kept], self.decision[kept], weight[kept], self.fold[kept], group)


def ranks(values: Floats | Longs) -> Longs:
    """Each value's place in ascending order, along the last axis."""
    return np.argsort(np.argsort(values, kind="stable"))


def sample_of(study: Study) -> Sample:
    """Copies of a row become its weight, and weights average 1. The order of the rows has no effect."""
    cases = study.cases
    label = np.minimum(ranks(-np.bincount(cases.decision, cases.weight)), MOST_CLASSES - 1)[cases.decision]
    salted = row_hashes(cases.columns, len(study)) + np.uint64(study.settings.seed) + (label << 48).astype(np.uint64)
    _, first, copy_of = np.unique(mixed(salted), return_index=True, return_inverse=True)
    quotas = _quotas(np.bincount(label[first]))
    chosen = np.concatenate([np.flatnonzero(label[first] == k)[:quota] for k, quota in enumerate(quotas)])
    rows, weight = first[chosen], np.bincount(copy_of, cases.weight)[chosen]
    fold, group = np.arange(len(rows)) % FOLDS, None
    if study.keys is not None:
        keys, rank = np.unique(study.keys[rows], return_inverse=True)
        if len(keys) >= FOLDS and study.is_forward:
            fold = rank * FOLDS // len(keys)
        elif len(keys) >= FOLDS:
            fold, group = rank % FOLDS, rank
    return Sample(rows, label[rows].astype(np.int32), weight / weight.mean(), fold, group)


def _quotas(counts: Longs) -> Longs:
    """The rows to take of each class: an equal share of those that smaller classes leave over.

    The first class, which is the commonest, keeps its proportion to the rest as far as MOST_COMMON allows.
    """
    ascending = np.sort(counts)
    quotas: Longs = np.minimum(
        counts, ((ROWS - np.cumsum(ascending) + ascending) // np.arange(len(counts), 0, -1)).max()
    )
    quotas[0] = min(counts[0] * quotas[1:].sum() // max(counts[1:].sum(), 1), MOST_COMMON)
    return quotas
