"""How well an algorithm does on cases that it has not seen."""

import operator
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from roughexpert.evaluation.metrics import Metrics
from roughexpert.mining.alarms import events_on, with_alarms
from roughexpert.mining.folds import Study
from roughexpert.mining.learning import fold_knowledge, verdicts_on
from roughexpert.mining.pipeline import Tuned, untuned
from roughexpert.runtime.kernels import Flags
from roughexpert.runtime.messages import muted, progress

FOLDS = 5
MANY_CLASSES = 10  # each needs its own rules, so with more the estimate after `mine` makes do with three folds
ENOUGH = 4_000  # held-out cases, past which the estimate after `mine` tests one fold only
ENOUGH_FAILURES, LONG_LOG = 200, 1_000_000  # a log also needs as many held-out failures, or as many readings in all


@dataclass(frozen=True, eq=False)
class Trial:
    """One fold's result: the tally of its test cases, and the size and mining time of its knowledge base."""

    tally: Metrics
    rules: int
    conditions: int
    seconds: float


def trial(
    study: Study, fold: tuple[Flags, Flags], calibrate: bool = True, tune: Callable[[Study], Tuned] = untuned
) -> Trial:
    """Cuts, rules, selection, calibration and whatever `tune` chooses are fitted on the training part alone."""
    training, tested = study.take(fold[0]), study.take(fold[1])
    test, groups = tested.cases, tested.keys if tested.group is not None else None
    with muted():
        training, finish = tune(training)
    start = time.perf_counter()
    kb = with_alarms(finish(fold_knowledge(training, calibrate)), training)
    seconds = time.perf_counter() - start
    groups = np.arange(len(tested)) if groups is None else groups  # a heavy row was held out whole
    tally = Metrics.of(kb.target().classes, test.decision, test.weight, verdicts_on(kb, test), groups)
    tally = replace(tally, events=events_on(kb, tested))
    return Trial(tally, len(kb.rules), sum(len(rule.conditions) for rule in kb.rules), seconds)


def pooled(trials: Sequence[Trial]) -> Metrics:
    return reduce(operator.add, (item.tally for item in trials))


def estimate(study: Study, tune: Callable[[Study], Tuned] = untuned) -> tuple[Metrics, str] | None:
    """The tally of held-out cases and the split in words, or None if the cases cannot be split."""
    if not (folds := study.folds(FOLDS if len(study.cases.target.values) <= MANY_CLASSES else 3)):
        return None
    chosen = folds[-1:] if folds[-1][1].sum() >= ENOUGH and _has_enough_failures(study, len(folds)) else folds
    calibrate = (
        study.settings.balance or bool(study.settings.costs) or tune is not untuned
    )  # else it changes no decision
    trials = []
    for done, fold in enumerate(chosen):
        progress("Estimating accuracy", done, len(chosen))
        trials.append(trial(study, fold, calibrate, tune))
    return pooled(trials), study.split_in_words(len(folds), len(chosen))


def _has_enough_failures(study: Study, folds: int) -> bool:
    readings = study.cases.readings
    return not readings or len(readings.labelled.failures) >= folds * ENOUGH_FAILURES or study.cases.length > LONG_LOG
