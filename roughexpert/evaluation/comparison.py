"""Cross-validating algorithms on the same folds of one table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean, median
from typing import Any

import numpy as np
import pandas as pd

from roughexpert.evaluation.cross_validation import FOLDS, Trial, pooled, trial
from roughexpert.mining.algorithm import form_of, options_for
from roughexpert.mining.folds import Study
from roughexpert.mining.pipeline import frame_of, nothing_to_learn, screened, study_of
from roughexpert.mining.settings import Settings
from roughexpert.mining.several import each_note_once, settings_for_each, with_own_classes
from roughexpert.plugin.options import declared
from roughexpert.plugin.registry import registry
from roughexpert.runtime.errors import BudgetError, InputError, PluginError, naming, suggestion
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.kernels import Flags
from roughexpert.runtime.messages import muted
from roughexpert.runtime.workers import spread_over_cores
from roughexpert.tables.reading import Format

COLUMNS = ["accuracy", "balanced_accuracy", "brier", "rules", "conditions", "seconds", "error", "low", "high"]
WORKING_COPIES = 6  # of the table, that one fold takes up


def compare(
    cases: pd.DataFrame | PathLike,
    target: str | Sequence[str] | None = None,
    *,
    algorithms: Sequence[str] | None = None,
    folds: int = FOLDS,
    keep_copies: bool = False,
    format: Format | None = None,
    **options: Any,
) -> pd.DataFrame:
    """One row for each algorithm, by default every installed one, the most accurate first.

    `options` are those of `mine`; one that is an algorithm's own goes to those that declare it. Sizes are means over
    the folds, `seconds` is the median time to mine one, and `low` and `high` bound the accuracy's 95% interval.

    `attrs["split"]` says how the cases were split, and `attrs["forms"]` whether each published algorithm ran as
    published or as our variant. `attrs["baseline"]` is the accuracy of always answering `attrs["commonest"]`.
    `attrs["copies"]` counts the copied rows, and `attrs["giveaways"]` has the columns that give the decision away.

    With several targets, rows are indexed by target and algorithm, and `attrs["decisions"]` has each target's `attrs`.
    """
    if not isinstance(folds, int) or not 2 <= folds <= 1000:
        raise InputError(f"folds takes a whole number from 2 to 1,000, not {folds!r}.")
    names = [algorithms] if isinstance(algorithms, str) else list(algorithms or registry().algorithms)
    _contenders(settings := Settings.of(target=target, **options), names)  # a mistake shows before the table is read
    with naming(cases), each_note_once():
        frame = frame_of(cases, settings, format)
        studies = with_own_classes([study_of(frame, own) for own in settings_for_each(settings)])
        if problem := next(filter(None, map(nothing_to_learn, studies)), None):
            raise InputError(problem)
        studies = [screened(study, keep_copies) for study in studies]
    tables = {study.cases.target.name: _compared(study, _contenders(study.settings, names), folds) for study in studies}
    if len(tables) == 1:
        return next(iter(tables.values()))
    table = pd.concat(tables, names=["target"])
    table.attrs = {"decisions": {name: own.attrs for name, own in tables.items()}}
    return table


def _compared(study: Study, contenders: Sequence[Settings], folds: int) -> pd.DataFrame:
    if not (splits := study.folds(folds)):
        raise InputError("There are too few cases to cross-validate.")
    results = _attempts(study, contenders, splits)
    rows = {settings.algorithm: _row(results[a :: len(contenders)]) for a, settings in enumerate(contenders)}
    table = pd.DataFrame.from_dict(rows, orient="index").reindex(columns=COLUMNS).rename_axis("algorithm")
    table = table.sort_values("accuracy", ascending=False, kind="stable")
    tested = np.logical_or.reduce([test for _, test in splits])
    shares = np.bincount(study.cases.decision[tested], study.cases.weight[tested])
    table.attrs.update(
        forms={settings.algorithm: form_of(settings) for settings in contenders},
        split=study.split_in_words(len(splits)),
        target=study.cases.target.name,
        rows=len(study) + study.copies,
        copies=study.copies,
        commonest=study.cases.target.values[shares.argmax()],
        baseline=float(shares.max() / shares.sum()),
        giveaways=list(map(list, study.cases.giveaways)),
    )
    return table


def _contenders(settings: Settings, names: Sequence[str]) -> list[Settings]:
    plugins = [registry().algorithm(name) for name in names]
    known = [{item.name for item in declared(plugin.options)} for plugin in plugins]
    for name in settings.options:
        if not any(name in own for own in known):
            raise InputError(
                f"No algorithm here has the option {name!r}. {suggestion(name, sorted(set().union(*known)))}"
            )
    contenders = [
        replace(settings, algorithm=plugin.name, options={k: v for k, v in settings.options.items() if k in own})
        for plugin, own in zip(plugins, known, strict=True)
    ]
    for contender in contenders:
        options_for(contender)
    return contenders


def _attempts(study: Study, contenders: Sequence[Settings], splits: Sequence[tuple[Flags, Flags]]) -> list[Trial | str]:
    """For each fold, the result of each contender."""
    jobs = [(settings, fold) for fold in splits for settings in contenders]
    size = WORKING_COPIES * sum(column.cells.nbytes for column in study.cases.columns)
    results = list(spread_over_cores("Cross-validating", _attempt, (study,), jobs, size))
    with muted():
        return [result or _attempt(study, job) or "" for result, job in zip(results, jobs, strict=True)]


def _attempt(study: Study, job: tuple[Settings, tuple[Flags, Flags]]) -> Trial | str | None:
    """One algorithm's failure is its result, and does not stop the others. None if this process lacks the algorithm."""
    settings, fold = job
    if settings.algorithm not in registry().algorithms:
        return None
    try:
        return trial(replace(study, settings=settings), fold)
    except (BudgetError, PluginError) as error:
        return str(error)


def _row(results: Iterable[Trial | str]) -> dict[str, object]:
    trials = []
    for result in results:
        if isinstance(result, str):
            return {"error": result}
        trials.append(result)
    tally = pooled(trials)
    return {
        "accuracy": tally.accuracy,
        **dict(zip(("low", "high"), tally.interval, strict=True)),
        "balanced_accuracy": tally.balanced_accuracy,
        "brier": tally.brier,
        "rules": fmean(item.rules for item in trials),
        "conditions": fmean(item.conditions for item in trials),
        "seconds": median(item.seconds for item in trials),
    }
