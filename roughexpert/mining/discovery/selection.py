"""Choosing formulas one at a time, each by what it gains on rows that did not nominate it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.values import Vocabulary
from roughexpert.mining.discovery.boosting import LEAST_GRADIENT, HeldOut, cross_validated
from roughexpert.mining.discovery.candidates import Candidate, Number, attribute_for, candidates, plainer
from roughexpert.mining.discovery.sample import ROWS, Bins, Sample, ranks, sample_of
from roughexpert.mining.discovery.screening import errors_of, screened
from roughexpert.mining.folds import Study
from roughexpert.mining.profiling import association
from roughexpert.runtime.messages import progress
from roughexpert.tables.columns import Column
from roughexpert.tables.formulas import column_of

FEWEST_ROWS = 50
FEWEST_VALUES = 5  # fewer make a grade or a code
MOST_COLUMNS = 32  # that the baseline sees
MOST_FORMULAS = 6
SHORTLIST, TRIES = 8, 3  # the formulas that a fold nominates; those tried in full at each step
PRICE, PART_PRICE = 8.0, 1.0  # in log-likelihood: of a formula, and of each input past its second
LEAST_SHARE, LEAST_Z = 0.04, 1.0  # of each formula's gain
CLEAR_Z, CLEAR_SHARE, CLEAR_AMOUNT = 2.0, 0.15, 18.0  # of their gain together
EQUAL_Z, EQUAL_AMOUNT = 2.0, 0.7  # a plainer form is as good if it trails by less, and gains this much of the other's
PROMISE = 0.2  # the part of the least gain that the quick score must show


class Gain(NamedTuple):
    """What one model saves on another's held-out loss: as an `amount`, as a `share` of it, and in standard errors."""

    amount: float
    share: float
    z: float

    @property
    def is_clear(self) -> bool:
        """Whether it is both sure and large. The surer it is, the smaller it may be."""
        return self.z >= CLEAR_Z and min(self.share / CLEAR_SHARE, self.amount / CLEAR_AMOUNT) >= CLEAR_Z / self.z


@dataclass(frozen=True, eq=False)
class BoostedFit:
    """How well trees on some `columns` of a sample predict its held-out rows. The last columns are the `formulas`."""

    sample: Sample
    columns: list[Bins]
    held_out: HeldOut
    formulas: tuple[Candidate, ...] = ()

    @classmethod
    def of(cls, sample: Sample, columns: list[Bins], formulas: tuple[Candidate, ...] = ()) -> "BoostedFit":
        return cls(sample, columns, cross_validated(columns, sample), formulas)

    def adding(self, candidate: Candidate, numbers: Sequence[Number]) -> "BoostedFit":
        inputs = {numbers[n].attribute.name: numbers[n].values for n in (candidate.first, *candidate.others)}
        bins = self.sample.intervals(column_of(attribute_for(candidate, numbers).expression, inputs))
        return BoostedFit.of(self.sample, [*self.columns, bins], (*self.formulas, candidate))

    def gain_over(self, other: "BoostedFit") -> Gain:
        saved = other.held_out.loss - self.held_out.loss
        amount = float(saved.sum())
        z = amount / math.sqrt(np.square(saved).sum() + 1e-9)
        if self.sample.group is not None:  # the rows of one patient or machine are not separate evidence
            by_group = np.bincount(self.sample.group, saved)
            z = min(z, amount / math.sqrt(len(by_group) * by_group.var(ddof=1) + 1e-9))
        return Gain(amount, amount / float(other.held_out.loss.sum()), z)

    def profit_over(self, other: "BoostedFit") -> float:
        """The gain, less the price of the last formula."""
        return self.gain_over(other).amount - PRICE - PART_PRICE * max(len(self.formulas[-1].others) - 1, 0)


def discovered(study: Study) -> list[Attribute]:
    """The formulas that clearly add to what the study's columns say, computed ones included."""
    columns, measured = study.cases.columns, _free_numbers(study)
    if len(measured) < 2 or len(study) < FEWEST_ROWS or len(np.unique(study.cases.decision)) < 2:
        return []
    sample = sample_of(study)
    varied = [a for a in measured if len(np.unique(columns[a].cells[sample.rows])) >= FEWEST_VALUES]
    if len(varied) < 2 or len(sample.rows) < FEWEST_ROWS:
        return []
    progress("Looking for formulas")
    seen = _most_telling(columns, sample)
    present = plain = _baseline([columns[a] for a in seen], sample)
    importance = np.zeros(len(columns))
    importance[seen] = plain.held_out.importance
    numbers = [Number.of(columns[a].attribute, columns[a].cells[plain.sample.rows]) for a in varied]
    pool = candidates(numbers, np.argsort(-importance[varied], kind="stable").tolist())
    while len(present.formulas) < MOST_FORMULAS and (better := _improved(present, pool, numbers)):
        present = better
        pool.remove(present.formulas[-1])
    is_clear = present.gain_over(plain).is_clear
    return [attribute_for(candidate, numbers) for candidate in present.formulas] if is_clear else []


def _free_numbers(study: Study) -> list[int]:
    """The measured numbers. A formula would get round the cuts or the direction that the user fixed for one."""
    fixed = Vocabulary([*study.settings.cuts, *study.settings.monotone])
    attributes = enumerate(column.attribute for column in study.cases.columns)
    return [a for a, item in attributes if item.type == "number" and not item.formula and fixed.find(item.name) is None]


def _most_telling(columns: Sequence[Column], sample: Sample) -> list[int]:
    """The positions of the columns for the baseline. Those of a wide table are chosen each on its own merit."""
    if len(columns) <= MOST_COLUMNS:
        return list(range(len(columns)))
    merits = [
        math.inf if column.attribute.formula else association(sample.binned(column), sample.decision)
        for column in columns
    ]
    return np.flatnonzero(ranks(-np.array(merits)) < MOST_COLUMNS).tolist()


def _baseline(columns: Sequence[Column], sample: Sample) -> BoostedFit:
    """The boosted trees with no new formula. Where most rows are easy, only a few of those are kept."""
    whole = BoostedFit.of(sample, [sample.binned(column) for column in columns])
    easy = (sample.decision == 0) & (whole.held_out.chances[0] > 1 - LEAST_GRADIENT)
    if easy.sum() < ROWS:
        return whole
    thinned = sample.thinned(easy)
    return BoostedFit.of(thinned, [thinned.binned(column) for column in columns])


def _improved(present: BoostedFit, pool: Sequence[Candidate], numbers: Sequence[Number]) -> BoostedFit | None:
    """The boosted trees with the best further formula, if that earns its price.

    A formula is tried only if every fold's training rows nominate it, so that no row scores what it alone chose.
    """
    if not pool or present.held_out.loss.sum() <= PRICE:
        return None
    gains = screened(numbers, pool, errors_of(present.held_out.chances, present.sample))
    least = PROMISE * max(PRICE, LEAST_SHARE * present.held_out.loss.sum())
    nominated = np.flatnonzero(((ranks(-gains) < SHORTLIST) & (gains > least)).all(axis=0))
    leading = nominated[np.argsort(-gains.sum(axis=0)[nominated], kind="stable")[:TRIES]]
    trials = {pool[c]: present.adding(pool[c], numbers) for c in leading}
    best = max(trials.values(), key=lambda trial: trial.profit_over(present), default=None)
    if best is None or best.profit_over(present) <= 0:
        return None
    gain = best.gain_over(present)
    if gain.share < LEAST_SHARE or gain.z < LEAST_Z:
        return None
    if (twin := plainer(best.formulas[-1], pool, numbers)) is not None:
        other = trials.get(twin) or present.adding(twin, numbers)
        if best.gain_over(other).z < EQUAL_Z and other.gain_over(present).amount >= EQUAL_AMOUNT * gain.amount:
            return other
    return best
