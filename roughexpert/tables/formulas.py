"""Formulas on whole columns."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from roughexpert.knowledge.formulas import DIGITS, WINDOWS, Call, Expression, fold
from roughexpert.runtime.kernels import Floats, kernel
from roughexpert.tables.logs import Log
from roughexpert.tables.windows import over_windows

_POWERS = np.array([float(f"1e{exponent}") for exponent in range(309)])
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


def column_of(expression: Expression, columns: Mapping[str, Floats], log: Log | None = None) -> Floats:
    """The rounded result for each row, or NaN where it is undefined. A window needs the `log` of those rows."""
    functions: Mapping[str, Callable[..., Any]] = (
        _ON_COLUMNS if log is None else {**_ON_COLUMNS, **{name: partial(_window, name, log) for name in WINDOWS}}
    )
    with np.errstate(all="ignore"):
        found = fold(expression, lambda leaf: columns[leaf] if isinstance(leaf, str) else leaf, functions)
    result = np.array(found, np.float64)
    if not (isinstance(expression, Call) and expression.function in WINDOWS):
        _round(result)
    return result


def _window(function: str, log: Log, values: Floats | float, readings: float) -> Floats:
    found = over_windows(function, np.broadcast_to(values, len(log.order))[log.order], log.starts, int(readings))
    _round(found)
    return log.in_row_order(found)


@kernel
def _round(values: Floats) -> None:
    """Keep DIGITS significant digits. Powers of ten up to 1e22 are exact, so that gives the float that text would."""
    low, places, power = np.inf, 0, 1.0
    for row in range(len(values)):
        size = abs(values[row])
        if 1e-290 < size < np.inf:
            if not low <= size < 9.99 * low:  # most values have as many digits as the one before
                exponent = int(np.floor(np.log10(size)))
                low = _POWERS[exponent] if exponent >= 0 else 1 / _POWERS[-exponent]
                places = DIGITS - 1 - exponent
                power = _POWERS[abs(places)]
            values[row] = np.rint(values[row] * power) / power if places >= 0 else np.rint(values[row] / power) * power
