"""Sampling a large table for the search. Rows are drawn by a hash of their position, so every worker agrees."""

from dataclasses import replace

import numpy as np

from roughexpert.mining.algorithm import algorithm_for
from roughexpert.mining.folds import Study
from roughexpert.mining.hashing import mixed, uniform
from roughexpert.mining.settings import Settings
from roughexpert.runtime.kernels import Flags, Floats, Longs

SLACK = 1.5  # a table is sampled only if that saves much, and so a sample is never sampled again


def is_large(rows: int, settings: Settings) -> bool:
    return not settings.exact and rows > SLACK * algorithm_for(settings).sample


def rates(counts: Longs, size: int) -> Floats:
    """The share of each class to draw: the same for all, but a quarter of the sample is kept for the rare ones."""
    floor = max(size / (4 * np.count_nonzero(counts)), 30)
    return np.clip(floor / np.maximum(counts, 1), size / counts.sum(), 1.0)


def drawn(rows: Longs, rate: Floats, seed: int) -> Flags:
    """Which of the rows at these positions are in the sample, given each one's rate."""
    hashes = mixed((rows.astype(np.uint64) + np.uint64(seed << 40 & (1 << 64) - 1)) * np.uint64(0x9E3779B97F4A7C15))
    return np.less(uniform(hashes), rate)


def reweighed(sample: Study, rate: Floats) -> Study:
    """The sample with its classes in their true proportions again. No row counts for more than it did."""
    return replace(sample, cases=replace(sample.cases, weight=sample.cases.weight * (rate.min() / rate)))


def sampled(study: Study) -> Study:
    """The study itself, or its sample if it is large."""
    if not is_large(len(study), study.settings):
        return study
    cases = study.cases
    rate = rates(np.bincount(cases.decision), algorithm_for(study.settings).sample)[cases.decision]
    positions = cases.rows if cases.readings is None else cases.readings.log.places[cases.rows]
    rows = np.flatnonzero(drawn(positions, rate, study.settings.seed))
    return reweighed(study.take(rows), rate[rows])
