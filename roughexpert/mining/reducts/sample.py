"""The cases on which approximate reducts are sought. Each is compared with all the others, so they must be few."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd

from roughexpert.mining.folds import Study
from roughexpert.mining.hashing import row_hashes
from roughexpert.runtime.kernels import Floats
from roughexpert.tables.cases import Cases

MOST_CASES = 4000
FEW_VALUES = 10
TWINS = 0.05  # the share of rows that repeat another's attributes, from which on whole weights are taken as counts


def sample_of(study: Study) -> Study:
    """About MOST_CASES at most, sorted by decision, with a mean weight of 1.

    Rare decisions keep all their cases and the common ones share the rest. The weights restore the true proportions.
    """
    cases = study.cases
    counted = _are_counts(cases)
    sizes = np.bincount(cases.decision, cases.weight if counted else None).astype(np.float64)
    quota = np.minimum(sizes, _quota(sizes))
    expected = cases.weight * (quota[cases.decision] / np.bincount(cases.decision, cases.weight)[cases.decision])
    if not counted:
        expected = np.where((quota == sizes)[cases.decision], 1, np.minimum(expected, 1))
    times = (expected + np.random.default_rng(study.settings.seed).random(len(study))).astype(np.int64)
    rows = np.repeat(np.arange(len(study)), times)
    rows = rows[np.argsort(cases.decision[rows], kind="stable")]
    sample, weight = study.take(rows), cases.weight[rows] / expected[rows]
    return replace(sample, cases=replace(sample.cases, weight=weight / weight.mean()))


def _quota(sizes: Floats) -> float:
    """The most cases of one decision, such that all decisions together have MOST_CASES."""
    ranked = np.sort(sizes)
    return float(((MOST_CASES - ranked.cumsum() + ranked) / np.arange(len(ranked), 0, -1)).max())


def _are_counts(cases: Cases) -> bool:
    """Whether each row stands for several separate cases, which may then go to different folds.

    That is so if the attributes are coarse enough for new cases to repeat old ones. A row of fine measurements stays
    whole whatever its weight, or any column would predict it from its own copies.
    """
    if (cases.weight == 1).all() or (cases.weight % 1).any():
        return False
    rows, values = len(cases.weight), [len(pd.unique(column.cells)) for column in cases.columns]
    if max(values) > max(FEW_VALUES, rows / 4):
        return False
    twins = pd.Series(row_hashes(cases.columns, rows)).duplicated().mean()
    return bool(twins >= TWINS or math.prod(values) <= float(cases.weight.sum()))
