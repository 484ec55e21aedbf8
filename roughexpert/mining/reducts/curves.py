"""Accuracy against the number of attributes. Each fold chooses its own attributes, without its held-out cases."""

from dataclasses import dataclass, replace

import numpy as np

from roughexpert.mining.folds import Study
from roughexpert.rough.elimination import Training
from roughexpert.rough.fuzzy import Rows, positions
from roughexpert.runtime.kernels import Flags, Floats, Longs
from roughexpert.runtime.workers import spread

FOLDS = 5


@dataclass(frozen=True, eq=False)
class Curve:
    """Held-out figures for each subset of an elimination, from the empty one up.

    `dependency` is the share of `entropy`, the log loss with no attribute, that a subset removes. `error` is its
    standard error.
    """

    accuracy: Floats
    balanced_accuracy: Floats
    dependency: Floats
    error: Floats
    entropy: float

    @property
    def highest(self) -> float:
        return float(_smoothed(self.dependency).max())

    @property
    def beats_chance(self) -> bool:
        return bool(_smoothed(self.dependency - 2 * self.error).max() > 1e-6)


def _smoothed(figures: Floats) -> Floats:
    """A running median, which removes any one lucky peak and leaves a steady rise as it is."""
    around = np.pad(figures, 1, mode="edge")
    medians: Floats = np.median([around[:-2], figures, around[2:]], axis=0)
    return medians


def training_on(study: Study, train: Flags) -> tuple[Training, Rows]:
    """The training on some cases of a study that is sorted by decision, and all its cases on the same scales."""
    cases, boost = study.cases, _boosts(study, train)
    weight = cases.weight * boost[cases.decision]
    weight /= weight[train].mean()
    placed = np.array([positions(column, weight * train) for column in cases.columns])
    rows, inner = Rows(placed, cases.decision, weight.astype(np.float32)), study.take(train)
    folds = inner.folds(FOLDS) or replace(inner, keys=None).folds(FOLDS)  # one machine, or one time
    prior = 1 / boost / (1 / boost).sum()
    return Training(rows.take(np.flatnonzero(train)), prior, folds, study.settings.seed), rows


def curve_of(study: Study, folds: list[tuple[Flags, Flags]], attributes: Longs) -> Curve:
    """Eliminate from `attributes` on each fold's training cases, and predict its test cases with every subset."""
    results = list(spread("Testing on held-out cases", _tested, (study, attributes), folds))
    losses, right, balanced = (np.hstack(parts) for parts in zip(*results, strict=True))
    tested = np.concatenate([np.flatnonzero(test) for _, test in folds])
    decision, weight = study.cases.decision[tested], study.cases.weight[tested]
    share = weight * _boosts(study, np.ones(len(study), np.bool_))[decision]
    share /= share.sum()
    entropy = float((losses[0] * share).sum())
    gains = (losses[0] - losses) / (entropy or 1)
    dependency = (gains * share).sum(axis=1)
    return Curve(
        np.average(right, axis=1, weights=weight),
        np.average(balanced, axis=1, weights=weight / np.bincount(decision, weight)[decision]),
        dependency,
        np.linalg.norm((gains - dependency[:, None]) * share, axis=1),
        entropy,
    )


def _tested(study: Study, attributes: Longs, fold: tuple[Flags, Flags]) -> tuple[Floats, Flags, Flags]:
    """`[subset, test case]`: the log loss, and whether the likeliest decision is right.

    That is told for decisions as common as they are, and for equally common ones. A decision that the training lacks
    has no loss, since it says nothing about the attributes.
    """
    training, rows = training_on(study, fold[0])
    test, boost = rows.take(np.flatnonzero(fold[1])), _boosts(study, fold[0])
    seen = np.bincount(training.rows.decision, minlength=len(boost)) > 0
    losses, right, balanced = [], [], []
    for subset in training.eliminated(attributes):
        memberships = training.memberships(test, subset)
        losses.append(-np.log(memberships[np.arange(len(test)), test.decision]) * seen[test.decision])
        right.append((memberships / boost).argmax(axis=1) == test.decision)
        lift = (seen * memberships / training.prior).round(4)  # with no attribute, rounding must not break the tie
        balanced.append(lift.argmax(axis=1) == test.decision)
    return np.array(losses[::-1]), np.array(right[::-1]), np.array(balanced[::-1])


def _boosts(study: Study, rows: Flags) -> Floats:
    """Factors on the weights by which each decision counts as the root of its share, so that a rare one matters."""
    cases = study.cases
    weight = cases.weight[rows]
    totals = np.bincount(cases.decision[rows], weight, len(cases.target.values))
    boosts: Floats = np.where(totals > 0, totals, weight.min() / 2) ** -0.5
    return boosts
