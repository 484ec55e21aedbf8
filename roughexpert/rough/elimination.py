"""Backward elimination on fuzzy neighbourhoods: fit each attribute's sharpness, drop the least useful, and repeat.

All attributes are fitted together, so those that matter only in combination are found.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from roughexpert.rough.fuzzy import Neighbourhoods, Rows, distances
from roughexpert.runtime.kernels import Flags, Floats, Longs

BATCH, NEIGHBOURS = 64, 1000  # the rows whose loss one step of the fit lowers, and those that they are compared with
FIRST_STEPS, LATER_STEPS = 30, 6
LEARNING_RATE = 0.25
START = 6.0  # the root of the summed squares of the sharpnesses, before any fit
DROPPED = 0.12  # the share of the attributes that goes in one round; from 16 down, that is one at a time
PAIRS = 2000  # of rows, on which attributes are compared with each other
PROBES = 1000  # the most rows on which `Training.loss` is measured


@dataclass(frozen=True, eq=False)
class Subset:
    """Some attributes, each with its sharpness."""

    attributes: Longs
    sharpness: Floats


class Training:
    """Rows, sorted by decision, of which each is predicted from the training rows of its own fold.

    `spread[a]` is how much the distance on attribute a varies between pairs of rows, and `likeness[a, b]` is the
    squared correlation of those distances with the ones on b.
    """

    def __init__(self, rows: Rows, prior: Floats, folds: Sequence[tuple[Flags, Flags]], seed: int) -> None:
        self.rows, self.prior, self._seed = rows, prior, seed
        training, tests = (np.array(masks) for masks in zip(*folds, strict=True))
        self._hidden, self._fold = ~training, tests.argmax(axis=0)
        self._cumulative = np.cumsum(rows.weight * tests.any(axis=0), dtype=np.float64)
        random = np.random.default_rng(seed)
        apart = distances(*(rows.take(random.permutation(self._drawn(PAIRS, random))) for _ in range(2)))
        apart -= apart.mean(axis=1, keepdims=True)
        self.spread: Floats = apart.std(axis=1, dtype=np.float64) + 1e-9
        standard = apart / self.spread[:, None]
        self.likeness: Floats = np.clip(standard @ standard.T / PAIRS, 0, 1).round(6) ** 2

    def eliminated(self, attributes: Longs) -> Iterator[Subset]:
        """Ever smaller subsets, from all of `attributes` to none, each with its most useful attribute first."""
        random, steps = np.random.default_rng(self._seed), FIRST_STEPS
        descent = _Descent(np.full(len(attributes), START) / np.sqrt(len(attributes)))
        while len(attributes):
            sharpness = self._descend(attributes, descent, steps, random)
            strength = sharpness * self.spread[attributes]
            # An attribute is of less use the more it resembles a stronger one, which can take over its sharpness.
            rank = np.argsort(-strength, kind="stable").argsort()
            likeness = self.likeness[np.ix_(attributes, attributes)] * (rank < rank[:, None])
            twin, overlap = likeness.argmax(axis=1), likeness.max(axis=1)
            order = np.argsort(-strength * (1 - overlap), kind="stable")
            yield Subset(attributes[order], sharpness[order])
            kept, dropped = np.split(order, [len(order) - max(1, int(DROPPED * len(order)))])
            np.add.at(descent.sharpness, twin[dropped], (overlap * descent.sharpness)[dropped])
            descent.keep(kept)
            attributes, steps = attributes[kept], LATER_STEPS
        yield Subset(attributes, np.zeros(0))

    def refitted(self, subset: Subset) -> Subset:
        """The subset after a short fit. Every call draws the same rows, so that two subsets can be compared closely."""
        if not len(subset.attributes):
            return subset
        descent, random = _Descent(subset.sharpness), np.random.default_rng(self._seed)
        return Subset(subset.attributes, self._descend(subset.attributes, descent, 2 * LATER_STEPS, random))

    def loss(self, subset: Subset) -> float:
        """The mean log loss, on the same rows at every call."""
        random = np.random.default_rng(self._seed)
        probes, times = np.unique(self._drawn(PROBES, random), return_counts=True)
        rows, others = self.rows.project(subset.attributes), self._neighbours(random)
        losses = [self._around(rows, part, others, subset.sharpness).losses() for part in _batches(probes)]
        return float(np.average(np.concatenate(losses), weights=times))

    def memberships(self, new: Rows, subset: Subset) -> Floats:
        """`[row, decision]` for rows that the training has not seen."""
        known, new = self.rows.project(subset.attributes), new.project(subset.attributes)
        parts = (new.take(part) for part in _batches(np.arange(len(new))))
        return np.vstack([Neighbourhoods(part, known, subset.sharpness, self.prior).memberships() for part in parts])

    def _descend(self, attributes: Longs, descent: "_Descent", steps: int, random: np.random.Generator) -> Floats:
        """Lower the log loss plus a ridge penalty, and return the mean sharpness over the later steps.

        Like attributes are penalised together, or a copy would seem to help by taking half of the sharpness.
        """
        rows, visited = self.rows.project(attributes), []
        penalty = self.likeness[np.ix_(attributes, attributes)] / len(rows)
        for _ in range(steps):
            batch = self._around(rows, self._drawn(BATCH, random), self._neighbours(random), descent.sharpness)
            descent.step(batch.gradient() + penalty @ descent.sharpness)
            visited.append(descent.sharpness)
        mean: Floats = np.mean(visited[-max(LATER_STEPS, steps // 2) :], axis=0)
        return mean

    def _around(self, rows: Rows, batch: Longs, others: Longs, sharpness: Floats) -> Neighbourhoods:
        hidden = self._hidden.take(others, axis=1)[self._fold[batch]]
        return Neighbourhoods(rows.take(batch), rows.take(others), sharpness, self.prior, hidden)

    def _drawn(self, count: int, random: np.random.Generator) -> Longs:
        """Rows that some fold tests, drawn by weight, one from each of `count` equal parts of the whole weight."""
        marks = (np.arange(1, count + 1) - random.random(count)) / count
        rows: Longs = np.searchsorted(self._cumulative, marks * self._cumulative[-1])
        return rows

    def _neighbours(self, random: np.random.Generator) -> Longs:
        return np.sort(random.permutation(len(self.rows))[:NEIGHBOURS])


class _Descent:
    """Adam on the logarithm of the sharpness, which thus stays positive."""

    def __init__(self, sharpness: Floats) -> None:
        self.sharpness, self._steps = sharpness, 0
        self._mean, self._square = np.zeros(len(sharpness)), np.zeros(len(sharpness))

    def step(self, gradient: Floats) -> None:
        gradient = gradient * self.sharpness
        self._steps += 1
        self._mean = 0.6 * self._mean + 0.4 * gradient
        self._square = 0.95 * self._square + 0.05 * gradient**2
        square = self._square / (1 - 0.95**self._steps)
        # The shared term keeps an attribute with a faint gradient from moving as fast as one with a clear one.
        scale = np.sqrt(square + 0.1 * square.mean()) + 1e-12
        self.sharpness = self.sharpness * np.exp(-LEARNING_RATE * self._mean / scale)

    def keep(self, places: Longs) -> None:
        self.sharpness, self._mean, self._square = self.sharpness[places], self._mean[places], self._square[places]


def _batches(rows: Longs) -> list[Longs]:
    return np.array_split(rows, -(-len(rows) // BATCH))
