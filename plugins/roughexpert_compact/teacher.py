"""What the rules are fitted to: the real rows, and made-up rows between them that a teacher has labelled.

A few hundred cases leave most thresholds and combinations undetermined. Two forests and a linear model fill those
gaps smoothly, each as far as it proves right on rows that it never saw, and the made-up rows pass that on to the rules.
"""

import math
from dataclasses import dataclass

import numpy as np

from roughexpert.plugin import Floats, Ints, Table, evidence
from roughexpert.plugin.toolkit import in_order
from roughexpert_compact.discriminant import discriminant
from roughexpert_compact.forest import two_forests

FULL = 3_500  # a table is topped up to this many cases; a larger one speaks for itself
MOST_MADE = 2_000  # more rows cost time in proportion, and gain about 0.001 in accuracy
MOST_PER_ROW = 12  # and fewer where rows repeat, which shows that few gaps are left
BORROWED = 0.3  # the chance that a category comes from the partner row
REACH = 0.5  # a number moves up to this share of the way to the partner's
JITTER = 0.08  # and then by about this share of its bins
FOLDS, ROUNDS = 5, 6  # each forest has a tree for each fold in each round
SHARPER = 2.0  # the power to which the teacher's shares are raised, so that the rules follow its decisions
LIFT, RARE = 0.3, 200  # a class of fewer cases than this is favoured, as a teacher seldom dares to name it
BEYOND_CHANCE = 2.3  # standard errors, which noise reaches about one time in fifty
EVENNESS = 1.0  # the pull towards equal trust, in cases


@dataclass(frozen=True, eq=False)
class DistillationSet:
    """`codes[attribute, row]` and the cases of each class in each row, `target[class, row]`. Real rows come first.

    A case counts as its class's `class_weight`, which is 1 on average. With a teacher, `opinion[class, row]` has its
    shares for each real row, from models that never saw the row.
    """

    table: Table
    codes: Ints
    target: Floats
    class_weight: Floats
    opinion: Floats | None = None

    @classmethod
    def of(cls, table: Table, costs: Floats | None) -> "DistillationSet":
        """The real rows alone."""
        class_weight = np.ones(len(table.classes)) if costs is None else np.maximum(costs / costs.max(), 1e-4)
        class_weight /= np.average(class_weight, weights=table.class_weights)
        return cls(table, table.codes, evidence(table) * class_weight[:, None], class_weight)

    @property
    def teacher_errors(self) -> float:
        """The real cases that the teacher misjudges."""
        assert self.opinion is not None
        real, verdict = self.target[:, : len(self.table)], (self.opinion * self.class_weight[:, None]).argmax(axis=0)
        return float(real.sum() - real[verdict, np.arange(len(verdict))].sum())

    @property
    def teacher_beats_chance(self) -> bool:
        """Whether its opinions covary with the truth. Two rows teach each other, which doubles the variance."""
        assert self.opinion is not None
        real = evidence(self.table)
        mass = real.sum(axis=0)
        leaning = self.opinion - np.average(self.opinion, axis=1, weights=mass, keepdims=True)
        terms = ((real - np.outer(real.sum(axis=1) / mass.sum(), mass)) * leaning).sum(axis=0)
        return bool(terms.sum() > BEYOND_CHANCE * math.sqrt(2 * (terms**2).sum()))


def distil(data: DistillationSet, random: np.random.Generator) -> DistillationSet | None:
    """The real rows and the made-up ones, or None for a table that needs no teacher."""
    table, real = data.table, evidence(data.table)
    mass = real.sum(axis=0)
    count = int(min(FULL - mass.sum(), MOST_MADE, MOST_PER_ROW * len(table) / mass.mean()))
    if count <= 0 or not table.scales or len(table) < 3:
        return None
    codes = np.ascontiguousarray(np.concatenate([table.codes, _blends(table, count, random)], axis=1))
    fold = np.empty(len(table), np.int64)
    fold[np.lexsort((random.random(len(table)), table.decision))] = np.arange(len(table)) % FOLDS
    opinions = np.array([*two_forests(table, codes, fold, ROUNDS, random), *discriminant(table, codes, fold, mass)])
    # Rounding hides the last digits, in which one linear algebra library differs from another.
    shares = np.einsum("t,trk->kr", _trust(opinions[:, : len(table)], real.T), opinions).round(4)
    weighed = shares[:, len(table) :] * data.class_weight[:, None]
    made = (weighed * (1 + RARE / (real.sum(axis=1, keepdims=True) + 1)) ** LIFT) ** SHARPER
    made *= weighed.sum(axis=0) / made.sum(axis=0)
    target = np.ascontiguousarray(np.concatenate([data.target, made], axis=1))
    return DistillationSet(table, codes, target, data.class_weight, shares[:, : len(table)])


def _trust(opinions: Floats, cases: Floats) -> Floats:
    """The mixture with the least Brier score, from `opinions[teacher, row, class]` on rows that they never saw.

    The first two are forests, whose opinions here rest on a few trees. The scatter that comes of that is taken off.
    """
    mass = cases.sum(axis=1)
    errors = ((opinions - cases / mass[:, None]) * np.sqrt(mass)[:, None]).reshape(len(opinions), -1)
    products = np.einsum("si,ti->st", errors, errors)
    for forest in range(2):
        products[forest, forest] -= (mass * (1 - (opinions[forest] ** 2).sum(axis=1))).sum() / (ROUNDS - 1)
    grid = np.indices([11] * len(opinions)).reshape(len(opinions), -1).T
    mixtures: Floats = grid[grid.sum(axis=1) == 10] / 10
    scores = np.einsum("ms,st,mt->m", mixtures, products, mixtures) + EVENNESS * (mixtures**2).sum(axis=1)
    best: Floats = mixtures[scores.round(6).argmin()]
    return best


def _blends(table: Table, count: int, random: np.random.Generator) -> Ints:
    """Made-up rows: real ones, drawn evenly by weight, each moved some way towards a random partner.

    A blank may be filled but is never borrowed, so that rules rest on findings and not on which cells were left empty.
    """
    running = np.cumsum(table.weight)
    rows = np.searchsorted(running, (np.arange(count) + 0.5) / count * running[-1])
    own, other = table.codes.take(rows, axis=1), table.codes.take(random.permutation(rows), axis=1)
    made = np.where((random.random(own.shape, np.float32) < BORROWED) & (other > 0), other, own)
    reach = REACH * random.random(count, np.float32)
    for a in np.flatnonzero(in_order(table)).tolist():
        top = int(table.sizes[a]) - 1
        between = np.where((own[a] > 0) & (other[a] > 0), own[a] + (other[a] - own[a]) * reach, made[a])
        shaken = np.rint(between + random.standard_normal(count, np.float32) * (JITTER * top))
        made[a] = np.where(between > 0, np.minimum(np.maximum(shaken, 1), top), 0)
    return made
