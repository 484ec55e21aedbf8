"""What a table says before any rule is mined: the attributes that it needs, and the cases that it cannot decide."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from roughexpert.knowledge.values import Value
from roughexpert.mining.fitting import coded
from roughexpert.mining.pipeline import frame_of, screened, study_of
from roughexpert.mining.reducts.approximate import Recommendation, recommend
from roughexpert.mining.settings import Settings
from roughexpert.plugin.options import Option
from roughexpert.rough.approximations import approximations, contradictions
from roughexpert.rough.granularity import greedy_reduct, significance
from roughexpert.rough.reducts import labelled_reducts
from roughexpert.runtime.errors import InputError, suggestion
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.kernels import Ints
from roughexpert.runtime.messages import progress
from roughexpert.tables.reading import Format
from roughexpert.tables.table import Table

METHODS = ("approximate", "all", "granularity")
_APPROXIMATE_ONLY = {"attribute_costs": "--attribute-cost", "group": "--group", "time": "--time"}
_READING = ("weight", "ignore", "types", "order", "missing", "blank_decision", "discretizer", "bins", "cuts")
OPTIONS = ("exact", "seed", *_READING, *_APPROXIMATE_ONLY)
_BUDGET = Option("budget", float, False, 1.0, "", {"at least": 0})
_REMEDY = "Ask for one reduct with --method granularity, leave columns out with --ignore, or raise --budget."


@dataclass(frozen=True, eq=False)
class Approximation:
    """The index labels of the rows that certainly have one decision, and of those that possibly have it.

    `cases`, `lower_cases` and `upper_cases` are the summed weights of the rows with the decision, and of those two.
    """

    lower: pd.Index
    upper: pd.Index
    cases: float
    lower_cases: float
    upper_cases: float

    @property
    def accuracy(self) -> float | None:
        """Lower ÷ upper, or None for a decision that no row has."""
        return self.lower_cases / self.upper_cases if self.upper_cases else None


@dataclass(frozen=True, eq=False)
class Analysis:
    """A table as rough sets see it.

    With the approximate method there is a `recommendation`, and `significance[a]` is what a adds on its curve.
    Otherwise that is the share of all pairs of cases that differ in their decision and, of the attributes, only in a.
    `core` holds the attributes that are in every reduct. Each of `contradictions` is a group of rows that agree on
    every attribute: their index labels, by decision.
    """

    decision: str
    method: str
    reducts: list[tuple[str, ...]]
    core: tuple[str, ...]
    significance: Mapping[str, float]
    approximations: Mapping[Value, Approximation]
    contradictions: list[dict[Value, list[Hashable]]]
    recommendation: Recommendation | None

    @property
    def dependency(self) -> float:
        """The share of the cases that no other contradicts."""
        classes = self.approximations.values()
        return sum(one.lower_cases for one in classes) / sum(one.cases for one in classes)


def reducts(
    cases: pd.DataFrame | PathLike,
    target: str | None = None,
    *,
    method: str | None = None,
    budget: float = 1,
    keep_copies: bool = False,
    **options: Any,
) -> list[tuple[str, ...]]:
    """Small sets of columns that tell the decisions apart as well as all the columns do.

    `method="approximate"`, the default, judges on held-out cases. It gives the recommended set, and then that set with
    each stand-in. `"all"`, the default with `exact`, gives every minimal set for the table's own rows, the shortest
    first, or raises BudgetError after `budget` times about a minute's work. `"granularity"` gives one such, quickly.

    `options` are `exact`, `attribute_costs`, `group`, `time`, `seed`, `weight`, `ignore` and the other keywords by
    which `mine` reads and cuts columns. `keep_copies` counts rows that look like copies as separate cases.
    """
    settings, method, budget = _checked(target, method, budget, options)
    study = study_of(cases, settings)
    if method == "approximate":
        return recommend(screened(study, keep_copies)).sets
    return _exact(coded(study.cases, settings), method, budget)


def analyse(
    cases: pd.DataFrame | PathLike,
    target: str | None = None,
    *,
    method: str | None = None,
    budget: float = 1,
    keep_copies: bool = False,
    format: Format | None = None,
    **options: Any,
) -> Analysis:
    """The reducts with the core, the significances, the approximations and the rows that contradict each other.

    It takes the keywords of `reducts`. `format` says how to read a file.
    """
    settings, method, budget = _checked(target, method, budget, options)
    frame = frame_of(cases, settings, format)
    study = study_of(frame, settings)
    table, advice = coded(study.cases, settings), None
    if method == "approximate":
        advice = recommend(screened(study, keep_copies))
        found, core = advice.sets, tuple(name for name in advice.attributes if name not in advice.stand_ins)
        gains = {name: max(step.gain, 0) / len(step.added) for step in advice.curve for name in step.added}
        worth = {name: gains.get(name, 0.0) for name in table.names}
    else:
        found = _exact(table, method, budget)
        worth = dict(zip(table.names, significance(table).tolist(), strict=True))
        core = tuple(name for name, loss in worth.items() if loss)
    counted = table.origin >= 0
    labels, rows = frame.index[counted], table.origin[counted]
    bounds, groups = _approximations(table, labels, rows), _contradictions(table, labels, rows)
    return Analysis(table.target.name, method, found, core, worth, bounds, groups, advice)


def _checked(
    target: str | None, method: str | None, budget: float, options: Mapping[str, Any]
) -> tuple[Settings, str, float]:
    for name in options:
        if name not in OPTIONS:
            raise InputError(f"There is no option {name!r} for reducts. {suggestion(name, OPTIONS)}")
    settings = Settings.of(target=target, **options)
    if settings.targets:
        raise InputError(
            f"Reducts are for one decision, and -t names {len(settings.targets)}. "
            "Analyse each in turn, and leave out the others with --ignore."
        )
    if method is None:
        method = "all" if settings.exact else "approximate"
    if method not in METHODS:
        raise InputError(f"There is no method {method!r}. {suggestion(str(method), METHODS)}")
    if method == "approximate" and settings.exact:
        raise InputError("--method approximate tolerates conflicts, and --exact does not. Leave one of them out.")
    for name, flag in _APPROXIMATE_ONLY.items():
        if method != "approximate" and getattr(settings, name):
            raise InputError(f"{flag} is for approximate reducts. Leave it out, or leave out --exact and --method.")
    allowed: Any = _BUDGET.convert(budget)
    return settings, method, allowed


def _exact(table: Table, method: str, budget: float) -> list[tuple[str, ...]]:
    if method == "all":
        return labelled_reducts(table, table.names, budget, _REMEDY)
    return [tuple(table.scales[a].name for a in greedy_reduct(table))]


def _approximations(table: Table, labels: pd.Index, rows: Ints) -> dict[Value, Approximation]:
    """The case with the index label `labels[i]` is in the table's row `rows[i]`."""
    bounds = {}
    for k, (lower, upper) in enumerate(approximations(table)):
        progress("Approximating decisions", k, len(table.classes))
        weights = (float(table.weight[part].sum()) for part in (table.decision == k, lower, upper))
        bounds[table.classes[k]] = Approximation(labels[lower[rows]], labels[upper[rows]], *weights)
    return bounds


def _contradictions(table: Table, labels: pd.Index, rows: Ints) -> list[dict[Value, list[Hashable]]]:
    group, groups = contradictions(table)[rows], dict[int, dict[Value, list[Hashable]]]()
    torn = np.flatnonzero(group >= 0)
    for number, k, label in zip(group[torn].tolist(), table.decision[rows[torn]].tolist(), labels[torn], strict=True):
        groups.setdefault(number, {}).setdefault(table.classes[k], []).append(label)
    return list(groups.values())
