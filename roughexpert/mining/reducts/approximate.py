"""The recommended set: the fewest or cheapest attributes that predict held-out cases about as well as any do."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from roughexpert.mining.folds import Study
from roughexpert.mining.reducts.curves import FOLDS, Curve, curve_of, training_on
from roughexpert.mining.reducts.sample import sample_of
from roughexpert.mining.settings import by_position
from roughexpert.rough.elimination import Subset
from roughexpert.rough.stand_ins import stand_ins
from roughexpert.runtime.kernels import Floats, Longs
from roughexpert.runtime.messages import note, progress

FEWEST_CASES, FEWEST_UNUSUAL = 20, 5  # held out in all, and with another decision than the commonest
MARGIN = 0.03  # times the root of d(1 − d), for the best dependency d: narrow where nearly all or nothing is explained
THRIFT = 4  # the further margins that a set may lose if it saves the whole price, and so in proportion
MOST_SAVINGS = 12  # attempts to do without a dear attribute; each is a whole cross-validation

_TOO_FEW = "There are too few cases to test whether a measurement can go. --method all gives the table's own reducts."
_NO_SIGNAL = "No set of measurements was found that predicts held-out cases clearly better than a guess."


@dataclass(frozen=True)
class Step:
    """How well `size` attributes predict held-out cases: those of the earlier steps, and `added`.

    `explained` is the share of the uncertainty about the decision that they remove, and `gain` is its rise.
    """

    size: int
    added: tuple[str, ...]
    accuracy: float
    balanced_accuracy: float
    explained: float
    gain: float


@dataclass(frozen=True)
class Recommendation:
    """The attributes to keep, the most useful first, with the evidence. If there is a `doubt`, they are all kept.

    `curve` starts with no attribute and ends with all. `validation` says how its `cases` were held out. `prices` is
    empty unless some were given.
    """

    attributes: tuple[str, ...]
    curve: tuple[Step, ...] = ()
    stand_ins: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    prices: Mapping[str, float] = field(default_factory=dict)
    validation: str = ""
    cases: int = 0
    doubt: str | None = None

    @property
    def sets(self) -> list[tuple[str, ...]]:
        """The recommended set, and then that set with each stand-in in turn."""
        swaps = [(name, other) for name, others in self.stand_ins.items() for other in others]
        return [self.attributes, *(tuple(new if a == old else a for a in self.attributes) for old, new in swaps)]


def recommend(study: Study) -> Recommendation:
    names = [column.attribute.name for column in study.cases.columns]
    given = by_position(study.settings.attribute_costs, names, "attributes")
    prices = np.array([given.get(a, 1.0) for a in range(len(names))])
    if not names or len(study.cases.target.values) < 2:
        return Recommendation(())
    found = _recommended(sample_of(study), names, prices)
    if found.doubt:
        note(found.doubt)
    return replace(found, prices=dict(zip(names, prices.tolist(), strict=True))) if given else found


def _recommended(sample: Study, names: list[str], prices: Floats) -> Recommendation:
    varied = np.flatnonzero([len(pd.unique(column.cells)) > 1 for column in sample.cases.columns])
    if not len(varied):
        return Recommendation(())
    everything = tuple(names[a] for a in varied)
    folds = [(train, test) for train, test in sample.folds(FOLDS) if train.sum() > 1]
    tested = sum((np.bincount(sample.cases.decision, test) for _, test in folds), np.zeros(1))
    if tested.sum() < FEWEST_CASES or tested.sum() - tested.max() < FEWEST_UNUSUAL:
        return Recommendation(everything, doubt=_TOO_FEW)
    training = training_on(sample, np.ones(len(sample), np.bool_))[0]

    def eliminate(attributes: Longs) -> _Elimination:
        progress("Ranking the measurements")
        return _Elimination(list(training.eliminated(attributes))[::-1], curve_of(sample, folds, attributes))

    whole, validation = eliminate(varied), sample.split_in_words(len(folds))
    if not whole.curve.beats_chance:
        steps = _steps(whole, whole, names)
        return Recommendation(everything, steps, validation=validation, cases=len(sample), doubt=_NO_SIGNAL)
    best = _cheapest(whole, eliminate, prices)
    steps, others = _steps(best, whole, names), stand_ins(training, best.chosen, best.margin * best.curve.entropy)
    kept = tuple(name for step in steps if step.size <= len(best.chosen.attributes) for name in step.added)
    named = {names[a]: tuple(names[b] for b in others[a]) for a in map(names.index, kept) if a in others}
    return Recommendation(kept, steps, named, validation=validation, cases=len(sample))


@dataclass(frozen=True, eq=False)
class _Elimination:
    """The subsets that all the cases give, from the empty one up, and the folds' results at the same sizes."""

    subsets: list[Subset]
    curve: Curve

    @property
    def margin(self) -> float:
        return MARGIN * math.sqrt(self.curve.highest * (1 - self.curve.highest))

    @property
    def chosen(self) -> Subset:
        """The smallest that is within the margin of the best."""
        return self.subsets[int((self.curve.dependency >= self.curve.highest - self.margin).argmax())]


def _cheapest(whole: _Elimination, eliminate: Callable[[Longs], _Elimination], prices: Floats) -> _Elimination:
    """Try to replace each chosen attribute by cheaper ones, the dearest first."""
    best, tried = whole, set[int]()
    while len(tried) < MOST_SAVINGS:
        chosen, pool = best.chosen.attributes, best.subsets[-1].attributes
        dear = [a for a in chosen.tolist() if a not in tried and prices[a] > prices[pool].min()]
        if not dear:
            break
        tried.add(dearest := max(reversed(dear), key=prices.__getitem__))
        trial = eliminate(np.union1d(chosen[chosen != dearest], pool[prices[pool] < prices[dearest]]))
        price = prices[trial.chosen.attributes].sum()
        allowed = whole.margin * (1 + THRIFT * (1 - price / prices[whole.chosen.attributes].sum()))
        if price < prices[chosen].sum() and trial.curve.beats_chance:
            best = trial if trial.curve.highest >= whole.curve.highest - allowed else best
    return best


def _steps(chosen: _Elimination, whole: _Elimination, names: list[str]) -> tuple[Step, ...]:
    """A step for each subset, and a last one for the attributes that were left out as too dear or as constant."""
    points = [(subset.attributes.tolist(), chosen.curve, i) for i, subset in enumerate(chosen.subsets)]
    if len(points[-1][0]) < len(names):
        points.append((list(range(len(names))), whole.curve, -1))
    steps: list[Step] = []
    earlier: set[int] = set()
    for attributes, curve, i in points:
        added, explained = tuple(names[a] for a in attributes if a not in earlier), float(curve.dependency[i])
        accuracies = float(curve.accuracy[i]), float(curve.balanced_accuracy[i])
        steps.append(
            Step(len(attributes), added, *accuracies, explained, explained - (steps[-1].explained if steps else 0))
        )
        earlier.update(attributes)
    return tuple(steps)
