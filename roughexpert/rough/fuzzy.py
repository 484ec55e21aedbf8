"""Fuzzy rough sets: rows are similar by degree, and a row belongs to each decision as far as its neighbours do.

Two rows are `min(|x − y|, 1)` apart on one attribute. Their similarity is the product over the attributes of
`exp(−sharpness × distance)`, so a sharp attribute has narrow neighbourhoods, and one of sharpness 0 is ignored.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from roughexpert.runtime.kernels import Flags, Floats, Ints, Longs, kernel
from roughexpert.tables.cases import Column

Singles = NDArray[np.float32]

SPAN = 3.0  # of a number's positions: rows that a third of the cases lie between are as unlike as two categories
BLANK = -1.0  # the position of an empty cell, which is like other blanks and unlike any value
SMOOTHING = 0.1  # the weight of the prior in a membership, where an average nearest neighbour has 1
_FAR = np.float32(40)  # past this, similarity is too small to count, and float32 arithmetic on it is slow


def positions(column: Column, weight: Floats) -> Singles:
    """Where each cell lies. Ordered values lie at their rank among the weights, so units and outliers do not matter."""
    cells = column.cells
    if column.attribute.type != "number" and not column.attribute.ordered:
        return cells.astype(np.float32)
    present = cells == cells if column.attribute.type == "number" else cells > 0
    place = np.unique(cells[present], return_inverse=True)[1]
    mass = np.bincount(place, weight[present])
    found = np.full(len(cells), BLANK, np.float32)
    found[present] = (SPAN * (mass.cumsum() - mass / 2) / (mass.sum() or 1))[place]
    return found


@dataclass(frozen=True, eq=False)
class Rows:
    """`positions[a, r]` is where row r lies on attribute a. Rows that serve as neighbours are sorted by decision."""

    positions: Singles
    decision: Ints
    weight: Singles

    def __len__(self) -> int:
        return len(self.decision)

    def take(self, rows: Longs) -> "Rows":
        return Rows(self.positions.take(rows, axis=1), self.decision[rows], self.weight[rows])

    def project(self, attributes: Longs) -> "Rows":
        return Rows(self.positions[attributes], self.decision, self.weight)


class Neighbourhoods:
    """How similar each of `rows` is to each of `neighbours`, relative to the nearest.

    Where `hidden[row, neighbour]` is set, that neighbour does not count. `prior` is each decision's share.
    """

    def __init__(
        self, rows: Rows, neighbours: Rows, sharpness: Floats, prior: Floats, hidden: Flags | None = None
    ) -> None:
        self._rows, self._neighbours = rows, neighbours
        distance = np.zeros((len(rows), len(neighbours)), np.float32) if hidden is None else hidden * np.float32(1e9)
        _add_distances(rows.positions, neighbours.positions, sharpness.astype(np.float32), distance)
        self._nearest = np.arange(len(rows)), distance.argmin(axis=1)
        self._votes = np.exp(np.maximum(distance[self._nearest][:, None] - distance, -_FAR)) * neighbours.weight
        self._sizes = np.bincount(neighbours.decision, minlength=len(prior))
        present = np.flatnonzero(self._sizes)
        self._support = np.tile(SMOOTHING * prior, (len(rows), 1))
        self._support[:, present] += np.add.reduceat(self._votes, (self._sizes.cumsum() - self._sizes)[present], axis=1)

    def memberships(self) -> Floats:
        """`[row, decision]`: the decision's share of the row's neighbourhood."""
        shares: Floats = self._support / self._support.sum(axis=1, keepdims=True)
        return shares

    def losses(self) -> Floats:
        """Each row's log loss: minus the log of its membership in its own decision."""
        return -np.log(self.memberships()[np.arange(len(self._rows)), self._rows.decision])

    def gradient(self) -> Floats:
        """Of the mean of the losses, by each attribute's sharpness."""
        own = np.arange(len(self._rows)), self._rows.decision
        by_support = np.repeat(1 / self._support.sum(axis=1, keepdims=True), len(self._sizes), axis=1)
        by_support[own] -= 1 / self._support[own]
        by_distance = np.repeat(-by_support.astype(np.float32), self._sizes, axis=1) * self._votes
        by_distance[self._nearest] -= by_distance.sum(axis=1)
        terms = np.zeros(self._neighbours.positions.shape, np.float32)
        _add_gradient(self._rows.positions, self._neighbours.positions, by_distance, terms)
        mean: Floats = np.asarray(terms.sum(axis=1, dtype=np.float64)) / len(self._rows)
        return mean


def distances(rows: Rows, others: Rows) -> Singles:
    """`[a, i]`: how far the i-th of `rows` is from the i-th of `others` on attribute a."""
    found: Singles = np.asarray(np.minimum(np.abs(rows.positions - others.positions), 1))
    return found


@kernel
def _add_distances(rows: Singles, neighbours: Singles, sharpness: Singles, total: Singles) -> None:
    """Add to `total[row, neighbour]` their distance on each attribute, times its sharpness."""
    for a in range(len(sharpness)):
        theirs, factor = neighbours[a], sharpness[a]
        for row in range(rows.shape[1]):
            own, sums = rows[a, row], total[row]
            for other in range(len(theirs)):
                sums[other] += factor * min(abs(theirs[other] - own), np.float32(1))


@kernel
def _add_gradient(rows: Singles, neighbours: Singles, factors: Singles, terms: Singles) -> None:
    """Add to `terms[a, neighbour]` its distance from each row on attribute a, times `factors[row, neighbour]`.

    The caller sums over the neighbours, since a loop that keeps one running sum is not vectorised.
    """
    for a in range(len(terms)):
        theirs, sums = neighbours[a], terms[a]
        for row in range(rows.shape[1]):
            own, factor = rows[a, row], factors[row]
            for other in range(len(theirs)):
                sums[other] += factor[other] * min(abs(theirs[other] - own), np.float32(1))
