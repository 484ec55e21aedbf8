"""A score test of whether the errors of some rules still depend on the attributes."""

import math

import numpy as np

from roughexpert.runtime.kernels import Floats, Ints
from roughexpert.scorecard.weights import evidence
from roughexpert.tables.table import Table

DRAWS = 48
DEVIATIONS = 2.0  # chance passes this about one time in 40
MOST_VALUES = 8  # of one attribute's categories
MOST_CELLS = 1 << 23  # of a row, a class and a regressor
FEWEST_ROWS, MOST_ROWS = 1_000, 8_000


def leaves_signal(table: Table, chances: Floats) -> bool:
    """Whether the residuals follow the attributes more closely than they would if `chances[class, row]` were true.

    The squared scores of all regressors and classes are summed, so many weak effects show where no one of them would.
    """
    width = sum(1 if scale.ordered else min(scale.size, MOST_VALUES) for scale in table.scales)
    most = min(MOST_ROWS, max(FEWEST_ROWS, MOST_CELLS / (width * len(chances) + 1)))
    rows = slice(None, None, math.ceil(len(table) / most))
    cases, chances = evidence(table)[:, rows], chances[:, rows]
    regressors = [_regressors(codes[rows], s.ordered) for codes, s in zip(table.codes, table.scales, strict=True)]
    design = np.concatenate([np.empty((0, cases.shape[1])), *regressors])
    design /= design.std(axis=1)[:, None] + 1e-9
    mass = cases.sum(axis=0)

    # Each draw has the covariance of the class counts of a row: independent parts, less each class's share of them all.
    noise = np.random.default_rng(0).standard_normal((len(mass) + len(chances), DRAWS))
    parts = [(np.sqrt(mass * own)[:, None], noise[k : k + len(mass)]) for k, own in enumerate(chances)]
    whole = sum(scale * normal for scale, normal in parts)
    sums = np.zeros(1 + DRAWS)
    for own, observed, (scale, normal) in zip(chances, cases, parts, strict=True):
        hessian = mass * own * (1 - own)
        centred = design - (design @ hessian / (hessian.sum() + 1e-9))[:, None]
        residuals = np.column_stack([observed - mass * own, scale * normal - own[:, None] * whole])
        sums += (1 / (centred**2 @ hessian + 1)) @ (centred @ residuals) ** 2
    found, *drawn = np.cbrt(sums)  # which makes a sum of squares nearly normal
    return bool(found > np.mean(drawn) + DEVIATIONS * np.std(drawn))


def _regressors(codes: Ints, ordered: bool) -> Floats:
    """`[regressor, row]`: the ranks of ordered values, or else a flag for each of the commonest ones."""
    counts = np.bincount(codes)
    if ordered:
        return np.array([(counts.cumsum() - counts / 2)[codes]])
    present = np.count_nonzero(counts)
    commonest = np.argsort(-counts, kind="stable")[: min(MOST_VALUES, present if present > 2 else present - 1)]
    return np.equal.outer(commonest, codes).astype(np.float64)
