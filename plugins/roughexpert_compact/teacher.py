"""What the rules are fitted to: the real rows, and made-up rows between them that a teacher has labelled.

A few hundred cases leave most thresholds and combinations undetermined. Two forests and a linear model fill those
gaps smoothly, each as far as it proves right on rows that it never saw, and the made-up rows pass that on to the rules.
"""

from dataclasses import dataclass

import numpy as np

from roughexpert.plugin import Floats, Ints, Table, evidence
from roughexpert_compact.climbing import ordered
from roughexpert_compact.discriminant import discriminant
from roughexpert_compact.forest import two_forests

FULL = 3_500  # a table is topped up to this many cases; a larger one speaks for itself
MOST_PER_ROW = 20  # and fewer where rows repeat, which shows that few gaps are left
BORROWED = 0.3  # the chance that a category comes from the partner row
REACH = 0.5  # a number moves up to this share of the way to the partner's
JITTER = 0.05  # and then by about this share of its bins
FOLDS, ROUNDS = 5, 4  # each forest has a tree for each fold in each round
EVENNESS = 1.0  # the pull towards equal trust, in cases


@dataclass(frozen=True, eq=False)
class DistillationSet:
    """`codes[attribute, row]` and the cases of each class in each row, `target[class, row]`. Real rows come first."""

    table: Table
    codes: Ints
    target: Floats


def distil(table: Table, random: np.random.Generator, effort: float = 1.0) -> DistillationSet:
    """The data for a table. Less `effort` means fewer trees and fewer, heavier made-up rows."""
    real = evidence(table)
    mass = real.sum(axis=0)
    count = int(effort * min(FULL - mass.sum(), MOST_PER_ROW * len(table) / mass.mean()))
    if count <= 0 or not table.scales or len(table) < 3:
        return DistillationSet(table, np.ascontiguousarray(table.codes), real)
    codes = np.ascontiguousarray(np.concatenate([table.codes, _blends(table, count, random)], axis=1))
    fold = np.empty(len(table), np.int64)
    fold[np.lexsort((random.random(len(table)), table.decision))] = np.arange(len(table)) % FOLDS
    rounds = max(2, round(effort * ROUNDS))
    opinions = np.array([*two_forests(table, codes, fold, rounds, random), *discriminant(table, codes, fold, mass)])
    trust = _trust(opinions[:, : len(table)], real.T, rounds)
    # Rounding hides the last digits, in which one linear algebra library differs from another.
    shares = np.einsum("t,trk->kr", trust, opinions[:, len(table) :]).round(4)
    return DistillationSet(table, codes, np.ascontiguousarray(np.concatenate([real, shares / effort**0.5], axis=1)))


def _trust(opinions: Floats, cases: Floats, rounds: int) -> Floats:
    """The mixture with the least Brier score, from `opinions[teacher, row, class]` on rows that they never saw.

    The first two are forests, whose opinions here rest on a few trees. The scatter that comes of that is taken off.
    """
    mass = cases.sum(axis=1)
    errors = ((opinions - cases / mass[:, None]) * np.sqrt(mass)[:, None]).reshape(len(opinions), -1)
    products = np.einsum("si,ti->st", errors, errors)
    for forest in range(2):
        products[forest, forest] -= (mass * (1 - (opinions[forest] ** 2).sum(axis=1))).sum() / (rounds - 1)
    grid = np.indices([11] * len(opinions)).reshape(len(opinions), -1).T
    mixtures: Floats = grid[grid.sum(axis=1) == 10] / 10
    scores = np.einsum("ms,st,mt->m", mixtures, products, mixtures) + EVENNESS * (mixtures**2).sum(axis=1)
    best: Floats = mixtures[scores.round(6).argmin()]
    return best


def _blends(table: Table, count: int, random: np.random.Generator) -> Ints:
    """Made-up rows: real ones, drawn evenly by weight, each moved some way towards a random partner."""
    running = np.cumsum(table.weight)
    rows = np.searchsorted(running, (np.arange(count) + 0.5) / count * running[-1])
    own, other = table.codes.take(rows, axis=1), table.codes.take(random.permutation(rows), axis=1)
    made = np.where(random.random(own.shape, np.float32) < BORROWED, other, own)
    reach = REACH * random.random(count, np.float32)
    for a in np.flatnonzero(ordered(table)).tolist():
        top = int(table.sizes[a]) - 1
        between = np.where((own[a] > 0) & (other[a] > 0), own[a] + (other[a] - own[a]) * reach, made[a])
        shaken = np.rint(between + random.standard_normal(count, np.float32) * (JITTER * top))
        made[a] = np.where(between > 0, np.minimum(np.maximum(shaken, 1), top), 0)
    return made
