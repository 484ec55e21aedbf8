"""The baseline that formulas must beat: small gradient-boosted trees, scored on rows that they did not see."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roughexpert.mining.discovery.sample import BINS, FOLDS, Bins, Sample
from roughexpert.runtime.kernels import Floats, Ints, Longs, kernel

DEPTH = 3
TREES, FEWEST_ROUNDS = 20, 10  # a round has one tree for each class, or one in all if there are two
LEARNING_RATE, RIDGE, LONGEST_STEP = 0.5, 1.0, 4.0
LEAST_GAIN = 4.0  # of a split, in twice the log-likelihood
LEAST_GRADIENT = 0.005  # a row whose gradient is smaller shapes no tree
POWERS = np.array([0.5, 0.7, 0.9, 1.15, 1.5])  # tried on the probabilities, to calibrate them
SMOOTHING = 0.03  # of the probability is spread over all classes, so that no one row decides a comparison

Sums = NDArray[np.complex128]
"""Gradients as real parts and Hessians as imaginary ones, so that one instruction adds both."""


@dataclass(frozen=True, eq=False)
class HeldOut:
    """Each row's `chances[class, row]` and weighted log `loss`, and each column's summed gain as its `importance`."""

    chances: Floats
    loss: Floats
    importance: Floats


class _Scratch(NamedTuple):
    """Nodes count from 1, and the children of node n are 2n and 2n + 1."""

    odds: Floats  # [class, row]
    total: Floats  # [row]: the sum of its odds
    active: Longs  # the rows that shape the present tree
    gradients: Sums  # of the active rows
    nodes: Longs  # of the active rows
    histograms: Sums  # [node, column * BINS + bin]
    splits: Longs  # [node, 2]: the column, and the last bin that goes left, which is BINS if there is no split
    sums: Sums  # [node]
    factors: Floats  # [node]: by which a leaf multiplies the odds


def cross_validated(columns: Sequence[Bins], sample: Sample) -> HeldOut:
    bins, rows, classes, leaves = np.stack(columns, axis=1), len(sample.rows), sample.classes, 1 << DEPTH
    scratch = _Scratch(
        np.empty((classes, rows)),
        np.empty(rows),
        np.empty(rows, np.int64),
        np.empty(rows, np.complex128),
        np.empty(rows, np.int64),
        np.empty((leaves, len(columns) * BINS), np.complex128),
        np.empty((leaves, 2), np.int64),
        np.empty(2 * leaves, np.complex128),
        np.empty(2 * leaves),
    )
    odds, importance, widths = np.empty((classes, rows)), np.zeros(len(columns)), bins.max(axis=0)
    rounds = TREES if classes == 2 else max(FEWEST_ROUNDS, TREES // classes)
    for fold in range(FOLDS):
        held = sample.fold == fold
        weight = sample.weight * ~held
        scratch.odds[:] = np.bincount(sample.decision, weight)[:, None] + 0.5
        scratch.odds.sum(axis=0, out=scratch.total)
        _boost(bins, widths, sample.decision, weight, rounds, scratch, importance)
        np.copyto(odds, scratch.odds, where=held)
    tried = np.exp(POWERS[:, None, None] * np.log(odds))
    totals = tried.sum(axis=1)
    right = tried[:, sample.decision, np.arange(rows)] / totals
    losses = -sample.weight * np.log((1 - SMOOTHING) * right + SMOOTHING / classes)
    best = losses.sum(axis=1).argmin()
    return HeldOut(tried[best] / totals[best], losses[best], importance)


@kernel
def _boost(
    bins: Bins, widths: Bins, decision: Ints, weight: Floats, rounds: int, scratch: _Scratch, importance: Floats
) -> None:
    """Fit trees to the rows of `bins[row, column]` that have a weight, and update the odds of every row.

    `widths` holds each column's last bin. A class gets no more trees once one of them has found no split.
    """
    odds, total, active, gradients, _, _, splits, sums, factors = scratch
    finished = 1 if len(odds) == 2 else 0  # a bit for each class
    for _ in range(rounds):
        for k in range(len(odds)):
            if finished >> k & 1:
                continue
            count = 0
            for row in range(len(bins)):
                chance = odds[k, row] / total[row]
                error = (decision[row] == k) - chance
                active[count], gradients[count] = row, complex(weight[row] * error, weight[row] * chance * (1 - chance))
                count += (weight[row] > 0) & (abs(error) > LEAST_GRADIENT)
            _grow(bins, widths, count, scratch, importance)
            finished |= (splits[1, 1] == BINS) << k
            for leaf in range(1 << DEPTH, 2 << DEPTH):
                step = LEARNING_RATE * sums[leaf].real / (sums[leaf].imag + RIDGE)
                factors[leaf] = math.exp(min(max(step, -LONGEST_STEP), LONGEST_STEP))
            for row in range(len(bins)):
                node = np.uint64(1)
                for _ in range(DEPTH):
                    node = node + node + np.uint64(bins[row, np.uint64(splits[node, 0])] > splits[node, 1])
                total[row] += odds[k, row] * (factors[node] - 1)
                odds[k, row] *= factors[node]


@kernel
def _grow(bins: Bins, widths: Bins, count: int, scratch: _Scratch, importance: Floats) -> None:
    """Fill `splits` and `sums` with a tree on the first `count` active rows.

    Of two children only the one with the smaller Hessian is counted. The other's histogram is the rest of the parent's.
    """
    _, _, active, gradients, nodes, histograms, splits, sums, _ = scratch
    sums[1] = 0
    for i in range(count):
        nodes[i] = 1
        sums[1] += gradients[i]
    for depth in range(DEPTH):
        first, counted = 1 << depth, 0 if depth else 2  # a bit for each node
        for node in range(first, 2 * first, 2):
            if depth and splits[node >> 1, 1] < BINS:
                counted |= 1 << node + (sums[node + 1].imag < sums[node].imag)
        for node in range(first, 2 * first):
            for place in range(histograms.shape[1] * (counted >> node & 1)):
                histograms[node, place] = 0
        for i in range(count if counted else 0):
            row, node, gradient = np.uint64(active[i]), nodes[i], gradients[i]
            if depth:
                node = nodes[i] = 2 * node + (bins[row, splits[node, 0]] > splits[node, 1])
            if counted >> node & 1:
                for column in range(bins.shape[1]):
                    histograms[np.uint64(node), np.uint64(column * BINS + bins[row, column])] += gradient
        for node in range(first, 2 * first):
            for place in range(histograms.shape[1] * (counted >> (node ^ 1) & 1)):
                histograms[node, place] = histograms[node >> 1, place] - histograms[node ^ 1, place]
            whole = sums[node]
            unsplit = whole.real**2 / (whole.imag + RIDGE)
            best, splits[node, 0], splits[node, 1], sums[2 * node] = unsplit + LEAST_GAIN, 0, BINS, whole
            for column in range(bins.shape[1] if counted >> (node & ~1) & 3 else 0):
                left = 0j
                for last in range(widths[column]):
                    left += histograms[np.uint64(node), np.uint64(column * BINS + last)]
                    right = whole - left
                    below, above = left.imag + RIDGE, right.imag + RIDGE
                    scaled = left.real * left.real * above + right.real * right.real * below
                    if scaled > (best + 1e-9) * below * above:
                        best = scaled / (below * above)
                        splits[node, 0], splits[node, 1], sums[2 * node] = column, last, left
            sums[2 * node + 1] = whole - sums[2 * node]
            importance[splits[node, 0]] += (best - unsplit) * (splits[node, 1] < BINS)
