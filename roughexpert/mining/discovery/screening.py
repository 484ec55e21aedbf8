"""A quick score for each of many formulas: how far one threshold on it would reduce the boosted trees' errors."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roughexpert.mining.discovery.boosting import RIDGE, Sums
from roughexpert.mining.discovery.candidates import DIFFERENCE, PRODUCT, Candidate, Number
from roughexpert.mining.discovery.sample import FOLDS, Sample
from roughexpert.runtime.kernels import Floats, Ints, Longs, kernel

THRESHOLDS = 63
SOFTENING = 0.6  # a power on the probabilities, which brings out the rows that are only just right
SMALLEST_ERROR = 0.06

Singles = NDArray[np.float32]


class Errors(NamedTuple):
    """One entry for each row and class whose probability is noticeably off. Of two classes, one says it all."""

    rows: Longs
    classes: Longs
    folds: Longs
    gradients: Sums
    probes: Longs  # the entries whose values serve as thresholds, spread evenly over the error


class _Scratch(NamedTuple):
    values: Singles  # [entry]
    bins: Ints  # [entry]: 0 if its value is undefined, and else 1 plus the count of thresholds below it
    histogram: Sums  # [class, fold, bin]
    gains: Floats  # [threshold]


def errors_of(chances: Floats, sample: Sample) -> Errors:
    softened = chances**SOFTENING
    softened /= softened.sum(axis=0)
    first = int(sample.classes == 2)
    errors = ((sample.decision == np.arange(sample.classes)[:, None]) - softened)[first:]
    k, rows = map(np.ascontiguousarray, np.nonzero(np.abs(errors) > SMALLEST_ERROR))
    chance = softened[first + k, rows]
    gradients = sample.weight[rows] * (errors[k, rows] + 1j * chance * (1 - chance))
    running = np.cumsum(np.abs(gradients.real))
    probes = running.searchsorted((np.arange(THRESHOLDS) + 0.5) / THRESHOLDS * running.max(initial=0))
    return Errors(rows, k, sample.fold[rows], gradients, probes)


def screened(numbers: Sequence[Number], pool: Sequence[Candidate], errors: Errors) -> Floats:
    """`[fold, formula]`: the gain in log-likelihood of one Newton step, on the rows outside that fold."""
    gains, entries = np.zeros((FOLDS, len(pool))), len(errors.rows)
    if not entries:
        return gains
    sums: dict[tuple[int, ...], int] = {}
    formulas = [(form, sums.setdefault((a,), len(sums)), sums.setdefault(b, len(sums))) for form, a, b in pool]
    with np.errstate(all="ignore"):
        operands = np.array([sum(numbers[n].values for n in parts) for parts in sums], np.float32)
    histogram = np.empty((errors.classes.max() + 1, FOLDS, THRESHOLDS + 2), np.complex128)
    scratch = _Scratch(np.empty(entries, np.float32), np.empty(entries, np.int32), histogram, np.empty(THRESHOLDS))
    _screen(operands.take(errors.rows, axis=1), np.array(formulas), errors, scratch, gains)
    return gains


@kernel
def _screen(operands: Singles, formulas: Longs, errors: Errors, scratch: _Scratch, best: Floats) -> None:
    """Fill `best[fold, formula]`. A row of `formulas` is a form and two positions in `operands[position, entry]`."""
    _, classes, folds, gradients, probes = errors
    values, bins, histogram, gains = scratch
    for f in range(len(formulas)):
        form, first, second = formulas[f, 0], operands[formulas[f, 1]], operands[formulas[f, 2]]
        for i in range(len(values)):
            x, y = first[i], second[i]
            values[i] = x - y if form == DIFFERENCE else x * y if form == PRODUCT else x / y
            bins[i] = values[i] == values[i]
        for probe in probes:
            threshold = values[probe]
            for i in range(len(values)):
                bins[i] += values[i] > threshold
        histogram.fill(0)
        for i in range(len(values)):
            histogram[np.uint64(classes[i]), np.uint64(folds[i]), np.uint64(bins[i])] += gradients[i]
        _accumulate_other_folds(histogram)
        for fold in range(FOLDS):
            gains.fill(0)
            for k in range(len(histogram)):
                whole = histogram[k, fold, THRESHOLDS + 1]
                unsplit = whole.real**2 / (whole.imag + RIDGE)
                for b in range(THRESHOLDS):
                    left = histogram[k, fold, b + 1]
                    right = whole - left
                    gains[b] += left.real**2 / (left.imag + RIDGE) + right.real**2 / (right.imag + RIDGE) - unsplit
            for gain in gains:
                best[fold, f] = max(best[fold, f], gain / 2)


@kernel
def _accumulate_other_folds(histogram: Sums) -> None:
    """Make `histogram[class, fold, bin]` the sum over the other folds, and over the bins from 1 to that one."""
    for k in range(len(histogram)):
        for b in range(1, THRESHOLDS + 2):
            everywhere = 0j
            for fold in range(FOLDS):
                everywhere += histogram[k, fold, b]
            for fold in range(FOLDS):
                histogram[k, fold, b] = everywhere - histogram[k, fold, b] + (histogram[k, fold, b - 1] if b > 1 else 0)
