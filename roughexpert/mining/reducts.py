"""What a table says before any rule is mined: the attributes that it needs, and the cases that it cannot decide."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from roughexpert.knowledge.values import Value
from roughexpert.mining.fitting import coded
from roughexpert.mining.pipeline import frame_of, study_of
from roughexpert.mining.settings import Settings
from roughexpert.plugin.options import Option
from roughexpert.rough.approximations import approximations, contradictions
from roughexpert.rough.granularity import greedy_reduct, significance
from roughexpert.rough.reducts import labelled_reducts
from roughexpert.runtime.errors import InputError, suggestion
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.messages import progress
from roughexpert.tables.reading import Format
from roughexpert.tables.table import Table

METHODS = ("all", "granularity")
OPTIONS = ("exact", "weight", "ignore", "types", "order", "missing", "blank_decision", "discretizer", "bins", "cuts")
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

    `significance[a]` is the share of all pairs of cases that differ in their decision and, of the attributes, only
    in a. Each of `contradictions` is a group of rows that agree on every attribute: their index labels, by decision.
    """

    decision: str
    reducts: list[tuple[str, ...]]
    significance: Mapping[str, float]
    approximations: Mapping[Value, Approximation]
    contradictions: list[dict[Value, list[Hashable]]]

    @property
    def core(self) -> tuple[str, ...]:
        """The attributes that are in every reduct."""
        return tuple(name for name, loss in self.significance.items() if loss)

    @property
    def dependency(self) -> float:
        """The share of the cases that no other contradicts."""
        classes = self.approximations.values()
        return sum(one.lower_cases for one in classes) / sum(one.cases for one in classes)


def reducts(
    cases: pd.DataFrame | PathLike, target: str | None = None, *, method: str = "all", budget: float = 1, **options: Any
) -> list[tuple[str, ...]]:
    """Minimal sets of columns that tell apart all cases with different decisions that the table tells apart.

    `method="all"` gives every one, the shortest first, or raises BudgetError after `budget` times about a minute's
    work. `"granularity"` gives one, quickly. `options` are `exact`, `weight`, `ignore` and the other keywords by which
    `mine` reads and cuts columns.
    """
    settings = _settings(target, method, options)
    return _reducts(coded(study_of(cases, settings).cases, settings), method, budget)


def analyse(
    cases: pd.DataFrame | PathLike,
    target: str | None = None,
    *,
    method: str = "all",
    budget: float = 1,
    format: Format | None = None,
    **options: Any,
) -> Analysis:
    """The reducts with the core, the significances, the approximations and the rows that contradict each other.

    It takes the keywords of `reducts`. `format` says how to read a file.
    """
    settings = _settings(target, method, options)
    frame = frame_of(cases, settings, format)
    table = coded(study_of(frame, settings).cases, settings)
    found = _reducts(table, method, budget)
    counted = table.origin >= 0
    labels, rows = frame.index[counted], table.origin[counted]

    bounds = {}
    for k, (lower, upper) in enumerate(approximations(table)):
        progress("Approximating decisions", k, len(table.classes))
        weights = (float(table.weight[part].sum()) for part in (table.decision == k, lower, upper))
        bounds[table.classes[k]] = Approximation(labels[lower[rows]], labels[upper[rows]], *weights)

    group, groups = contradictions(table)[rows], dict[int, dict[Value, list[Hashable]]]()
    torn = np.flatnonzero(group >= 0)
    for number, k, label in zip(group[torn].tolist(), table.decision[rows[torn]].tolist(), labels[torn], strict=True):
        groups.setdefault(number, {}).setdefault(table.classes[k], []).append(label)
    losses = dict(zip(table.names, significance(table).tolist(), strict=True))
    return Analysis(table.target.name, found, losses, bounds, list(groups.values()))


def _settings(target: str | None, method: str, options: Mapping[str, Any]) -> Settings:
    if method not in METHODS:
        raise InputError(f"There is no method {method!r}. {suggestion(str(method), METHODS)}")
    for name in options:
        if name not in OPTIONS:
            raise InputError(f"There is no option {name!r} for reducts. {suggestion(name, OPTIONS)}")
    return Settings.of(target=target, **options)


def _reducts(table: Table, method: str, budget: float) -> list[tuple[str, ...]]:
    allowed: Any = _BUDGET.convert(budget)
    if method == "all":
        return labelled_reducts(table, table.names, allowed, _REMEDY)
    return [tuple(table.scales[a].name for a in greedy_reduct(table))]
