"""A formula as a Python function, for evaluating it on case after case."""

from collections.abc import Callable, Mapping
from functools import partial
from operator import itemgetter
from typing import Any

from roughexpert.knowledge.formulas import ON_NUMBERS, Expression, fold

Evaluator = Callable[[Mapping[Any, float]], float]


def evaluator(expression: Expression) -> Evaluator:
    """From the values by name to the result, not yet rounded."""
    return fold(expression, _leaf, _APPLIED)


def _leaf(leaf: float | str) -> Evaluator:
    return itemgetter(leaf) if isinstance(leaf, str) else lambda _: leaf


def _applied(function: Callable[..., float], first: Evaluator, second: Evaluator | None = None) -> Evaluator:
    if second is None:
        return lambda values: function(first(values))
    return lambda values: function(first(values), second(values))


_APPLIED = {name: partial(_applied, function) for name, function in ON_NUMBERS.items()}
