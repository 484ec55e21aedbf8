"""What the rules of a log might test: its columns, windows over its sensors, and indices of several windows."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pandas as pd

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.formulas import quoted
from roughexpert.knowledge.values import text, tidy
from roughexpert.mining.computed import Past
from roughexpert.mining.discovery.candidates import DIFFERENCE, Candidate, Number
from roughexpert.mining.discovery.sample import FOLDS, Bins, Sample, sample_of
from roughexpert.mining.discovery.screening import Errors, errors_of, screened
from roughexpert.mining.folds import Study
from roughexpert.mining.history.dependence import Batches
from roughexpert.mining.history.index import Regression, Term
from roughexpert.mining.history.windows import READING, Window, values_at, windows_for
from roughexpert.runtime.kernels import Floats, Longs
from roughexpert.tables.columns import Column
from roughexpert.tables.failures import Readings
from roughexpert.tables.names import among

MOST_SENSORS = 40  # past this, those whose best window says least are left out
FEWEST_MACHINES = 10  # with fewer, each stretch up to a failure is held out on its own
FEWEST_HISTORIES = 8  # with fewer, age would stand for the calendar
MOST_BLANK = 0.02  # of a window in an index, which one blank term leaves unknown
PRICE = 0.7  # in the log-likelihood of independent cases, times the log of the count of choices
TERM_SHARE = 0.6  # of that, to enter an index, where a term adds no rule
TERM_PRICE = 1.0  # that each further term adds to the price of an index, since people must read it
TRIES = 4

Naming = Callable[[Attribute], Attribute | None]
"""Gives a new attribute a name that is free, or None if the attribute is not wanted."""


@dataclass(frozen=True, eq=False)
class Option:
    """An attribute, binned at the sample's readings. An index has its windows as `parts`, and a window its `sensor`."""

    attribute: Attribute
    bins: Bins
    price: float
    parts: tuple[Attribute, ...] = ()
    sensor: str | None = None


class Pool:
    """The options for one study, on a sample of its readings."""

    def __init__(self, study: Study, readings: Readings, named: Naming) -> None:
        history = readings.labelled.history
        self._study, self._named, self._step = study, named, history.step
        self.sample = sample = _sample_of(study, readings.log.places[study.cases.rows])
        past = Past.of(readings, study.cases.rows[sample.rows])
        log, places = past.log, past.own
        firsts = log.starts[log.history_of(places)]
        self.batches, self.age = Batches.of(places, firsts), sample.intervals((places - firsts).astype(np.float64))
        windows = windows_for(2 * int(np.median(places - firsts)) + 1)
        known = {column.attribute.name: column.attribute for column in study.cases.columns}

        def windows_over(sensor: Attribute) -> Floats:
            return values_at(windows, past.values(sensor, known), places, firsts)

        sensors = _sensors(study)
        if len(sensors) > MOST_SENSORS:
            shares = np.bincount(sample.decision, sample.weight) / sample.weight.sum()
            errors = errors_of(np.repeat(shares[:, None], len(places), axis=1), sample)
            best = np.array([_gains(windows_over(sensor), errors).max() for sensor in sensors])
            sensors = [sensors[s] for s in np.sort(np.argsort(-best, kind="stable")[:MOST_SENSORS])]
        # Each pair of a sensor and a window has a row of `_values`.
        self._pairs, values = list(product(sensors, windows)), [np.empty((0, len(places))), *map(windows_over, sensors)]
        if history.time in known and len(np.unique(firsts)) >= FEWEST_HISTORIES:
            ages = log.times[places] - log.times[firsts]
            self._pairs.append((known[history.time], Window("age", 1, oldest=float(f"{ages.max():.2g}"))))
            values.append(np.minimum(ages, self._pairs[-1][1].oldest)[None])
        self._values = np.concatenate(values)
        self._sensor, self._shape = (
            pd.factorize(np.array([str(pair[side]) for pair in self._pairs], object))[0] for side in (0, 1)
        )
        self._price, own = PRICE * math.log(len(self._values) + len(known)), PRICE * (math.log(len(known) + 1) + 2)
        columns = study.cases.without_time().columns
        self.columns = {c.attribute.name: Option(c.attribute, sample.binned(c), own) for c in columns}
        self._made: dict[int, Option | None] = {}

    def promising(self, chances: Floats) -> list[Option]:
        """The few options that look likeliest to mend a model that gives these chances."""
        errors, plain = errors_of(chances, self.sample), list(self.columns.values())
        gains = _gains(np.array([option.bins for option in plain], np.float64), errors)
        found: list[Option | None] = [plain[c] for c in np.argsort(-gains, kind="stable")[: TRIES // 2]]
        if self._pairs:
            ranked = np.argsort(-_gains(self._values, errors), kind="stable")
            each_sensors_best = ranked[np.sort(np.unique(self._sensor[ranked], return_index=True)[1])]
            found += map(self._window, [*each_sensors_best[:TRIES], *ranked[:TRIES]])
        return list(dict.fromkeys(filter(None, found)))

    def indices(self) -> Iterator[Option]:
        """For each decision but the commonest, an index that rises with it, if that takes several sensors."""
        values, sample, cases = self._values, self.sample, self._study.cases
        directed = among(self._study.settings.monotone, list(self.columns))
        fit = [window.is_linear and sensor.name not in directed for sensor, window in self._pairs]
        usable = np.flatnonzero(np.array(fit, np.bool_) & ((~np.isfinite(values)).mean(axis=1) <= MOST_BLANK))
        scores = np.where(np.isfinite(values[usable]), values[usable], np.nan)
        centres, spreads = np.nanmean(scores, axis=1), np.nanstd(scores, axis=1)
        varies = (spreads > 1e-9 * np.abs(centres)) & np.isfinite(spreads)
        usable, centres, spreads = usable[varies], centres[varies], spreads[varies]
        scores = np.nan_to_num((scores[varies] - centres[:, None]) / spreads[:, None])
        sensor, shape = self._sensor[usable], self._shape[usable]
        forms = np.array([self._pairs[position][1].form for position in usable])
        families = [np.isin(forms, ("reading", "mean", "drift", "age")), np.ones(len(usable), np.bool_)]
        for k in range(1, sample.classes if len(set(sensor.tolist())) > 1 else 0):
            truth = (sample.decision == k).astype(np.float64)
            terms = Regression(scores, sensor, shape, truth, sample.weight, self.batches, forms == "age").index(
                spreads, TERM_SHARE * self._price, families
            )
            parts = [option.attribute for term in terms if (option := self._window(usable[term.column]))]
            if len(parts) < max(2, len(terms)):
                continue
            zeros = [_round_centre(centres[c], spreads[c]) * self._pairs[usable[c]][1].is_level for c, _ in terms]
            label = cases.target.values[np.bincount(cases.decision[sample.rows[truth > 0]]).argmax()]
            index = Attribute(_index_name(cases.target, label), "number", formula=_formula(terms, parts, zeros))
            if (named := self._named(index)) is not None:
                summed = np.sum([coefficient * values[usable[c]] for c, coefficient in terms], axis=0)
                yield Option(named, sample.intervals(summed), self._price + TERM_PRICE * (len(terms) - 1), (*parts,))

    def _window(self, position: int) -> Option | None:
        if position not in self._made:
            self._made[position] = self._new_window(position)
        return self._made[position]

    def _new_window(self, position: int) -> Option | None:
        sensor, window = self._pairs[position]
        if window.form == "range" and among(self._study.settings.monotone, [sensor.name]):
            return None  # a low reading widens it too
        if (attribute := sensor if window == READING else self._named(window.over(sensor, self._step))) is None:
            return None
        if attribute.name in self.columns:
            return self.columns[attribute.name]
        return Option(attribute, self.sample.intervals(self._values[position]), self._price, sensor=sensor.name)


def _sample_of(study: Study, places: Longs) -> Sample:
    """Readings that are alike are still separate readings. A fold holds whole machines, or whole stretches."""
    position = Column(Attribute("position", "number"), places.astype(np.float64))
    sample = sample_of(replace(study, cases=replace(study.cases, columns=(position,))))
    order = places[sample.rows].argsort()
    units = np.zeros(len(order), np.int64) if study.keys is None or study.is_forward else study.keys[sample.rows]
    if len(np.unique(units)) < FEWEST_MACHINES:
        abnormal = sample.decision[order] > 0
        units[order] = np.append(0, (abnormal[:-1] & ~abnormal[1:]) | (np.diff(units[order]) != 0)).cumsum()
    fold = sample.fold.copy()
    by_unit = replace(study.take(sample.rows), keys=units, is_forward=False)
    for k, (_, test) in enumerate(by_unit.folds(FOLDS)):
        fold[test] = k
    return replace(sample, fold=fold)


def _sensors(study: Study) -> list[Attribute]:
    """The measured columns and the user's formulas. A window would get round the cuts that the user fixed for one."""
    names = [column.attribute.name for column in study.cases.columns]
    own, fixed = among(study.settings.derive, names), among(study.settings.cuts, names)
    attributes = (
        column.attribute for column in study.cases.without_time().columns if column.attribute.type != "category"
    )
    return [a for a in attributes if (not a.formula or a.name in own) and not a.reads_history and a.name not in fixed]


def _gains(values: Floats, errors: Errors) -> Floats:
    """The quick score of each row of `values`, in the fold that favours it least."""
    # The screen takes differences in single precision, so each row goes in less one of its own values.
    offsets = np.nan_to_num(values[:, :1], posinf=0, neginf=0)
    rows = [*(values - offsets), np.zeros(values.shape[1])]
    numbers = [Number(Attribute("", "number"), row, 0, 0, 0, False, None) for row in rows]
    pool = [Candidate(DIFFERENCE, row, (len(values),)) for row in range(len(values))]
    return np.asarray(screened(numbers, pool, errors).min(axis=0))


def _round_centre(centre: float, spread: float) -> float:
    return round(float(centre), -math.floor(math.log10(spread)))


def _index_name(target: Attribute, label: object) -> str:
    """Named for the decision, unless that is only a yes or a code."""
    is_word = isinstance(label, str) and label.lower() not in ("yes", "true", "y") and not label[:1].isdigit()
    stem = text(label) if is_word else target.name if len(target.values) == 2 else f"{target.name}_{text(label)}"
    return f"{stem}_index" if stem.isidentifier() else f"{stem} index"


def _formula(terms: Sequence[Term], parts: Sequence[Attribute], zeros: Sequence[float]) -> str:
    """The sum of the terms, each counted from its usual level, the rising ones first."""
    pieces = []
    for (_, coefficient), part, zero in zip(terms, parts, zeros, strict=True):
        name = quoted(part.name)
        counted = f"({name} {'-' if zero > 0 else '+'} {text(tidy(abs(zero)))})" if zero else name
        factor = "" if abs(coefficient) == 1 else f"{text(tidy(abs(coefficient)))} * "
        pieces.append(f"{'-' if coefficient < 0 else '+'} {factor}{counted}")
    summed = " ".join(sorted(pieces, key=lambda piece: piece[0] == "-"))
    return summed[2:] if summed[0] == "+" else f"-{summed[2:]}"
