"""The floors on a rule's counts, in the form that kernels take."""

import math
from typing import NamedTuple

from roughexpert.runtime.kernels import Flags, Floats, Ints, kernel

ROUNDING = 1 - 1e-9  # 3 cases in 5 reach a floor of 0.6, however the floats were rounded


class Floors(NamedTuple):
    """For one table. The arrays are by class, and all counts are in the table's weights."""

    confidence: float
    costs: Floats
    support: Floats
    cases: Floats
    observations: float  # in a unit of weight
    significance: float  # the least; 0 for no such test


class Counts(NamedTuple):
    """Of the cases that a rule matches: those of its class, the others, and what it costs to miss those others."""

    support: float
    errors: float
    error_cost: float


@kernel
def is_confident(floors: Floors, decision: int, counts: Counts) -> bool:
    right = counts.support * floors.costs[decision]
    return bool(right >= floors.confidence * ROUNDING * (right + counts.error_cost))


@kernel
def is_supported(floors: Floors, decision: int, counts: Counts) -> bool:
    if counts.support < floors.support[decision] * ROUNDING:
        return False
    return not floors.significance or significance(floors, decision, counts) >= floors.significance


@kernel
def significance(floors: Floors, decision: int, counts: Counts) -> float:
    """The log-likelihood ratio of the G-test that a rule's class is commoner inside it than outside, or 0."""
    whole, own, (right, wrong, _) = floors.cases.sum(), floors.cases[decision], counts
    if right * whole <= (right + wrong) * own:
        return 0.0
    split = _entropy(right, wrong) + _entropy(own - right, whole - own - wrong)
    return floors.observations * (_entropy(own, whole - own) - split)


@kernel
def _entropy(some: float, others: float) -> float:
    """Summed over the cases of two kinds."""
    if some <= 0 or others <= 0:
        return 0.0
    return some * math.log1p(others / some) + others * math.log1p(some / others)


@kernel
def fill_met(floors: Floors, decision: Ints, counts: Floats, met: Flags) -> None:
    """Fill `met[rule]` from `counts[rule]`, which holds its Counts."""
    for rule in range(len(met)):
        own = Counts(counts[rule, 0], counts[rule, 1], counts[rule, 2])
        met[rule] = is_confident(floors, decision[rule], own) and is_supported(floors, decision[rule], own)
