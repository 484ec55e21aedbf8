"""What the user's settings require of the rules for one table."""

from dataclasses import replace

import numpy as np

from roughexpert.knowledge.values import text
from roughexpert.mining.algorithm import limits_told
from roughexpert.mining.assembly import costs_for
from roughexpert.mining.settings import Settings, by_position
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.kernels import Floats
from roughexpert.scorecard.requirements import CONFIDENCE, Requirements, dominant
from roughexpert.tables.cases import Cases
from roughexpert.tables.table import Table

_NO_NORMAL = ""  # as `normal`, says that no class is; a blank is never a class


def requirements_for(table: Table, settings: Settings) -> Requirements:
    """Exact mode has only the floors that the user gave, and leaves to an algorithm those that it has options for."""
    costs = costs_for(table.target, table.class_weights, settings) if settings.balance or settings.costs else None
    if settings.exact:
        told = limits_told(settings)
        confidence = 0 if "min_confidence" in told else settings.min_confidence or 0
        return Requirements(confidence, 0 if "min_support" in told else settings.min_support or 0, costs)
    confidence = CONFIDENCE if settings.min_confidence is None else settings.min_confidence
    return Requirements(
        confidence, settings.min_support, costs, True, _normal(table, settings), _directions(table, settings)
    )


def with_normal_fixed(settings: Settings, cases: Cases) -> Settings:
    """Settings under which any part of the cases has the same normal class as all of them, or likewise none."""
    if settings.normal is not None or settings.exact or cases.readings is not None:  # a log's follows from its labels
        return settings
    normal = _implied_normal(np.bincount(cases.decision, cases.weight).astype(np.float64), settings)
    return replace(settings, normal=_NO_NORMAL if normal is None else text(cases.target.values[normal]))


def _implied_normal(class_weights: Floats, settings: Settings) -> int | None:
    """`monotone` speaks of a normal class, so with it the commonest serves even if it is not dominant."""
    return int(class_weights.argmax()) if settings.monotone else dominant(class_weights)


def _normal(table: Table, settings: Settings) -> int | None:
    if settings.normal is None:
        return _implied_normal(table.class_weights, settings)
    if settings.normal == _NO_NORMAL:
        return None
    (normal,) = by_position({settings.normal: 0}, map(text, table.classes), f"values of {table.target.name!r}")
    return normal


def _directions(table: Table, settings: Settings) -> dict[int, int]:
    given = by_position(settings.monotone, table.names, "attributes")
    for a in given:
        if not (table.scales[a].ordered or table.scales[a].attribute.type == "boolean"):
            raise InputError(f"--monotone needs an order among the values of {table.names[a]!r}. Give it with --order.")
    return {a: 1 if direction == "up" else -1 for a, direction in given.items()}
