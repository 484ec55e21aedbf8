"""A knowledge base's alarms on the log of a study, and the choice of how many readings in a row make one."""

from dataclasses import replace

import numpy as np

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.values import text
from roughexpert.mining.folds import Study
from roughexpert.mining.history.search import with_normal
from roughexpert.mining.learning import verdicts_on
from roughexpert.runtime.kernels import Longs
from roughexpert.tables.columns import Column
from roughexpert.tables.events import FALSE, Events, Judged
from roughexpert.tables.failures import LabelledLog, Readings
from roughexpert.tables.names import among

DELAYS = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100)
MISSED, FALSE_ALARM, REPEAT = 5.0, 1.0, 0.5  # against 1 for a warning that leaves no time at all
MOST_READINGS = 1_000_000  # to choose one number on


def with_alarms(kb: KnowledgeBase, study: Study) -> KnowledgeBase:
    """The knowledge base with the `alarm_after` that costs least on the study's log, if it has one."""
    if (readings := study.cases.readings) is None:
        return kb
    decision, normal = kb.target(), with_normal(study).settings.normal
    default = next((label for label in decision.classes if among([normal], [text(label)])), decision.default)
    kb = kb.with_decision(decision := replace(decision, default=default))  # whatever the costs are
    places = _places(study, readings)
    if len(places) > MOST_READINGS:
        stretches = np.maximum(readings.log.starts[readings.log.history_of(places)], places - places % (1 << 16))
        places = places[np.unique(stretches, return_inverse=True)[1] % -(-len(places) // MOST_READINGS) == 0]
    labelled, held = readings.labelled.take(places), _held(kb, study, readings, places)
    best = min(DELAYS, key=lambda delay: _cost(labelled, Judged.of(labelled, held >= delay)))
    return kb.with_decision(replace(decision, alarm_after=best))


def events_on(kb: KnowledgeBase, study: Study) -> Events | None:
    """The failures and alarms of the study's machines, in all their readings, if it is of a log."""
    if (readings := study.cases.readings) is None:
        return None
    places = _places(study, readings)
    return Events.of(readings.labelled.take(places), _held(kb, study, readings, places) >= kb.target().alarm_after)


def _places(study: Study, readings: Readings) -> Longs:
    """Where in the log the study's machines are or, if it is split by time, its period. It may be a sample of them."""
    log = readings.log
    own = log.places[study.cases.rows]
    if study.is_forward:
        return np.arange(own.min(), own.max() + 1)
    return np.flatnonzero(np.isin(log.machines, np.unique(log.machines[own])))


def _held(kb: KnowledgeBase, study: Study, readings: Readings, places: Longs) -> Longs:
    """At each of these readings, for how many in a row its decision has held, or 0 if that is the default."""
    rows, decision = readings.log.order[places], kb.target()
    tested = {condition.attribute for rule in kb.rules for condition in rule.conditions}
    tested |= {name for own in tested for name in kb.attributes[own].inputs}
    columns = tuple(Column(c.attribute, c.cells[rows]) for c in readings.columns if c.attribute.name in tested)
    unlabelled = np.zeros(len(rows), np.int32)
    cases = replace(study.cases, columns=columns, decision=unlabelled, weight=np.ones(len(rows)), rows=rows)
    winner = verdicts_on(kb, cases).winner
    alarming = np.array([*(label != decision.default for label in decision.classes), False])
    return np.where(alarming[winner], readings.log.take(places).held(winner), 0)


def _cost(labelled: LabelledLog, judged: Judged) -> float:
    warned = ~np.isnan(judged.leads)
    due = (labelled.log.times[labelled.failures] - labelled.onsets)[warned]
    lost = np.maximum(due - judged.leads[warned], 0) / np.where(due > 0, due, 1)
    false = np.count_nonzero(judged.verdicts == FALSE)
    repeats = max(int(len(judged.firsts) - false - warned.sum()), 0)
    return float(MISSED * np.count_nonzero(~warned) + lost.sum() + FALSE_ALARM * false + REPEAT * repeats)
