"""Formulas on whole columns."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from roughexpert.knowledge.formulas import DIGITS, WINDOWS, Expression, fold
from roughexpert.runtime.kernels import Floats, kernel

_ON_COLUMNS: Mapping[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": lambda x, y: np.divide(x, y + 0.0),  # adding 0 turns -0 into 0
    "neg": np.negative,
    "abs": np.abs,
    "sqrt": np.sqrt,
    "log": np.log,
    "min": np.minimum,
    "max": np.maximum,
    **dict.fromkeys(WINDOWS, lambda x, _count: x * np.nan),
}


def column_of(expression: Expression, columns: Mapping[str, Floats]) -> Floats:
    """`value_of` for each row."""
    with np.errstate(all="ignore"):
        found = fold(expression, lambda leaf: columns[leaf] if isinstance(leaf, str) else leaf, _ON_COLUMNS)
    result = np.array(found, np.float64)
    _round(result)
    return result


@kernel
def _round(values: Floats) -> None:
    """Keep DIGITS significant digits. Powers of ten up to 1e22 are exact, so that gives the float that text would."""
    for row in range(len(values)):
        if 1e-290 < abs(values[row]) < np.inf:
            places = DIGITS - 1 - int(np.floor(np.log10(abs(values[row]))))
            power = 10.0 ** abs(places)
            values[row] = np.rint(values[row] * power) / power if places >= 0 else np.rint(values[row] / power) * power
