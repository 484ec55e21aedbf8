"""Mining a Parquet data set that nobody holds whole: one pass counts the classes, one draws the sample that is
searched, and one counts the rules on every row. If the sample shows copies, one more finds them all."""

import operator
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

import numpy as np
import pandas as pd

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.scale import Scale
from roughexpert.mining.algorithm import algorithm_for
from roughexpert.mining.computed import with_computed
from roughexpert.mining.copies import case_hashes, copies_in, copies_like, may_have_copies, noted
from roughexpert.mining.counting import count_cases
from roughexpert.mining.folds import Study
from roughexpert.mining.learning import Fit
from roughexpert.mining.provenance import digest
from roughexpert.mining.sampling import drawn, rates, reweighed
from roughexpert.mining.settings import Settings
from roughexpert.mining.several import widened
from roughexpert.mining.sketch import sampled_hashes
from roughexpert.runtime.kernels import Bits, Flags, Floats, Ints
from roughexpert.runtime.workers import spread
from roughexpert.scorecard.matching import Measures
from roughexpert.scorecard.rules import RuleSet
from roughexpert.tables.cases import Cases, Drawn, prepare, target_position
from roughexpert.tables.columns import Source, present
from roughexpert.tables.decisions import decisions, placeholders
from roughexpert.tables.distinct import Distinct, distinct
from roughexpert.tables.labels import columns_like, truths_in, weights_in
from roughexpert.tables.limits import MAX_CLASSES
from roughexpert.tables.names import column_names
from roughexpert.tables.parquet import Piece
from roughexpert.tables.places import row_numbers

MOST_VALUES = 100_000  # that a category may gain from rows outside the sample


def sample_of(pieces: Sequence[Piece], settings: Settings) -> Study:
    """The study of the rows that `sampling.sampled` would draw from the whole table."""
    target = pieces[0].names[target_position(column_names(pieces[0].names), settings.roles)]
    counts = sum(spread("Counting classes", _class_counts, (target, settings), pieces), Counter[str]())
    shares = rates(np.array(list(counts.values())), algorithm_for(settings).sample)
    rate_of = dict(zip(counts, shares.tolist(), strict=True))
    parts = list(spread("Drawing a sample", _draw, (target, settings, rate_of), pieces))
    frame, rate = _stacked([part for part, _ in parts]), np.concatenate([rate for _, rate in parts])
    whole = Drawn(frame.index.to_numpy(), sum(counts.values()), counts[""])
    cases = prepare(frame, settings.roles, whole)
    return reweighed(Study.of(frame, cases, settings), rate[cases.rows])


def _stacked(frames: list[pd.DataFrame]) -> pd.DataFrame:
    """Pieces list their categories apart, and a plain `concat` would forget that they were categories."""
    stacked = pd.concat(frames)
    lost = [name for name, kind in frames[0].dtypes.items() if isinstance(kind, pd.CategoricalDtype)]
    return stacked.astype(
        {name: "category" for name in lost if not isinstance(stacked[name].dtype, pd.CategoricalDtype)}
    )


def _spellings(frame: pd.DataFrame, target: str, settings: Settings) -> tuple[Distinct, list[str]]:
    """The decisions of a piece, and the text of each. A blank is "", and the last text is that of an empty cell."""
    found = distinct(frame[target].array)
    if len(found.values) > MAX_CLASSES:  # this raises the error that suits the column
        decisions(Source(target, frame[target].array, row_numbers(frame.index)), None)
    spelt = present(found, settings.missing)
    undecided = placeholders(found.values, settings.order.get(target, ()))
    spelt = {place: spelling for place, spelling in spelt.items() if spelling not in undecided}
    return found, [spelt.get(place, "") for place in range(len(found.values) + 1)]


def _class_counts(target: str, settings: Settings, piece: Piece) -> Counter[str]:
    found, spellings = _spellings(piece.read([target]), target, settings)
    counts = Counter[str]()
    for spelling, count in zip(spellings, [*found.counts().tolist(), int((found.places < 0).sum())], strict=True):
        counts[spelling] += count
    return +counts


def _draw(target: str, settings: Settings, rate_of: dict[str, float], piece: Piece) -> tuple[pd.DataFrame, Floats]:
    frame = piece.read()
    found, spellings = _spellings(frame, target, settings)
    rate = found.numbers([rate_of.get(spelling, 0.0) for spelling in spellings[:-1]])
    rate[found.places < 0] = rate_of.get("", 0.0)
    rows = np.flatnonzero(drawn(frame.index.to_numpy(), rate, settings.seed))
    sample = frame.iloc[rows]
    listed = [
        name for name, cells in sample.items() if isinstance(cells.dtype, pd.CategoricalDtype) and not cells.cat.ordered
    ]
    return sample.assign(**{str(name): sample[name].cat.remove_unused_categories() for name in listed}), rate[rows]


def without_copies_in(sample: Study, pieces: Sequence[Piece]) -> tuple[Study, list[Flags | None]]:
    """The sample with each case once, and for each piece which of its cases are copies, or None if there are none."""
    cases = sample.cases
    if not may_have_copies(sample.settings) or not (found := copies_in(cases)).any():
        return sample, [None] * len(pieces)
    job = ([Scale(column.attribute) for column in cases.columns], cases.target, sample.settings)
    hashes, decisions = zip(*spread("Looking for copies", _hashed, job, pieces), strict=True)
    decision = np.concatenate(decisions)
    copies = copies_like(cases, found, np.concatenate(hashes), decision)
    sample, classes = replace(sample.take(~found), copies=noted(copies)), len(cases.target.values)
    drawn, whole = (np.bincount(item, minlength=classes) for item in (sample.cases.decision, decision[~copies]))
    rate = (drawn / np.maximum(whole, 1))[sample.cases.decision]
    sample = reweighed(replace(sample, cases=replace(sample.cases, weight=np.ones(len(rate)))), rate)
    return sample, [*np.split(copies, np.cumsum([len(item) for item in hashes])[:-1])]


def _hashed(scales: Sequence[Scale], target: Attribute, settings: Settings, piece: Piece) -> tuple[Bits, Ints]:
    cases = _cases_in(piece, scales, target, settings)
    return case_hashes(cases), cases.decision


def _cases_in(piece: Piece, scales: Sequence[Scale], target: Attribute, settings: Settings) -> Cases:
    frame = piece.read()
    _, truth = truths_in(frame, target.name, target, settings.blank_decision)
    weight = weights_in(frame, settings.weight, truth)
    rows = np.flatnonzero((weight > 0) & (truth < len(target.values)))
    measured = [scale for scale in scales if not scale.attribute.formula]
    columns = columns_like(frame if len(rows) == len(frame) else frame.iloc[rows], measured)
    cases = Cases(columns, target, truth[rows], weight[rows], rows, piece.rows, {})
    return with_computed(cases, (scale.attribute for scale in scales))


@dataclass(frozen=True, eq=False)
class PieceCounts:
    """The counts of some rows, their digest, and the attributes with the ranges and values that those rows hold.

    `hashes` and `weights` are those of the rows for the sketch.
    """

    measures: Measures
    rows: int
    digest: int
    attributes: tuple[Attribute, ...]
    hashes: Bits
    weights: Floats

    def __add__(self, other: "PieceCounts") -> "PieceCounts":
        attributes = tuple(map(_widened, self.attributes, other.attributes))
        return PieceCounts(
            self.measures + other.measures,
            self.rows + other.rows,
            self.digest + other.digest,
            attributes,
            np.append(self.hashes, other.hashes),
            np.append(self.weights, other.weights),
        )


def count_pieces(
    pieces: Sequence[Piece], copies: Sequence[Flags | None], fit: Fit, sketched: Collection[str], rate: float
) -> PieceCounts:
    """Count the sample's rules on all rows. A value that the sample lacks satisfies `not`, as it does in the engine."""
    scales, rules, settings = fit.table.scales, fit.proposal.rules, fit.searched.settings
    used = set(np.unique(rules.items).tolist())
    terms = [
        (a, scales[a].codes(scales[a].condition(runs, settings.negations)) if t in used else runs)
        for t, (a, runs) in enumerate(rules.terms)
    ]
    job = _Counting(scales, fit.table.target, replace(rules, terms=terms), settings, sketched, rate)
    return reduce(operator.add, spread("Counting cases", _count, (job,), list(zip(pieces, copies, strict=True))))


class _Counting(NamedTuple):
    scales: Sequence[Scale]
    target: Attribute
    rules: RuleSet
    settings: Settings
    sketched: Collection[str]
    rate: float


def _count(job: _Counting, part: tuple[Piece, Flags | None]) -> PieceCounts:
    cases, copies = _cases_in(part[0], job.scales, job.target, job.settings), part[1]
    attributes, rows = tuple(column.attribute for column in cases.columns), len(cases.rows)
    weight = cases.weight if copies is None else cases.weight * ~copies
    measures = count_cases(replace(cases, weight=weight), job.scales, job.rules)
    hashes, chosen = sampled_hashes(
        [item for item in cases.columns if item.attribute.name in job.sketched], rows, job.rate
    )
    counted = weight[chosen] > 0
    return PieceCounts(measures, rows, digest(cases), attributes, hashes[counted], weight[chosen][counted])


def _widened(ours: Attribute, theirs: Attribute) -> Attribute:
    return widened(ours, replace(theirs, values=()) if len(ours.values) > MOST_VALUES else theirs)
