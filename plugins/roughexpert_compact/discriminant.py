"""Fisher's linear discriminant, which sees what trees miss: many weak signs that add up."""

import numpy as np

from roughexpert.plugin import Floats, Ints, Longs, Table
from roughexpert.plugin.toolkit import in_order, softmax

RIDGE = 10.0  # in cases
MOST_FEATURES = 256


def discriminant(table: Table, codes: Ints, fold: Longs, mass: Floats) -> list[Floats]:
    """`[shares[row, class]]` for `codes`, whose first rows are the table's; nothing if the table is too wide.

    One model is fitted without each fold and judges that fold. Their mean judges the other rows.
    """
    ranked, real = in_order(table), len(table)
    if np.where(ranked, 1, table.sizes).sum() > MOST_FEATURES:
        return []
    features = _features(table, codes)
    cases = np.zeros((real, len(table.classes)))
    cases[np.arange(real), table.decision] = mass
    held = [np.flatnonzero(fold == number) for number in range(fold.max() + 1)]
    parts = [features[:, rows] for rows in held]
    counts = _without_each([cases[rows].sum(axis=0) for rows in held])
    sums = _without_each([part @ cases[rows] for part, rows in zip(parts, held, strict=True)])
    squares = _without_each([(part * mass[rows]) @ part.T for part, rows in zip(parts, held, strict=True)])
    means = sums / (counts[:, None] + 1)
    scatter = squares - means @ sums.mT + RIDGE * np.eye(len(features))
    coefficients = np.linalg.solve(scatter, means) * counts.sum(axis=1)[:, None, None]
    bases = np.log(counts + 0.1) - (means * coefficients).sum(axis=1) / 2
    scores = coefficients.mean(axis=0).T @ features + bases.mean(axis=0)[:, None]
    for rows, part, coefficient, base in zip(held, parts, coefficients, bases, strict=True):
        scores[:, rows] = coefficient.T @ part + base[:, None]
    return [softmax(scores).T]


def _features(table: Table, codes: Ints) -> Floats:
    """`[feature, row]`, centred on the real rows: an indicator for each category, and each number's rank."""
    ranked, real = in_order(table), len(table)
    ranks = codes[ranked]
    known = ranks > 0
    middle = ranks[:, :real].sum(axis=1, keepdims=True) / np.maximum(known[:, :real].sum(axis=1, keepdims=True), 1)
    spread = (ranks - middle) * known
    spread /= 2 * spread[:, :real].std(axis=1, keepdims=True) + 1e-9  # as wide as an even indicator
    signs = [codes[a] == np.unique(table.codes[a])[:, None] for a in np.flatnonzero(~ranked).tolist()]
    features: Floats = np.concatenate([spread, *signs])
    features -= features[:, :real].mean(axis=1, keepdims=True)
    return features


def _without_each(parts: list[Floats]) -> Floats:
    """For each part, the sum of the others."""
    stacked = np.array(parts)
    others: Floats = stacked.sum(axis=0) - stacked
    return others
