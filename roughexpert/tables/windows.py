"""The window functions on whole logs. `knowledge/history.py` says what each means."""

import numpy as np
from numba.extending import register_jitable

from roughexpert.knowledge.history import slope
from roughexpert.runtime.kernels import Floats, Longs, kernel

register_jitable(slope)


def over_windows(function: str, values: Floats, starts: Longs, readings: int) -> Floats:
    """A function's result at each reading. `values` are in order, with a history from each of `starts` to the next."""
    found = np.empty(len(values))
    if function in ("mean", "highest", "lowest"):
        sign = {"mean": 0.0, "highest": 1.0, "lowest": -1.0}[function]
        _by_blocks(values, starts, readings, sign, np.empty(readings + 1), np.empty(readings + 1, np.int64), found)
    else:
        {"baseline": _baselines, "slope": _slopes, "change": _changes}[function](values, starts, readings, found)
    return found


@kernel
def _by_blocks(
    values: Floats, starts: Longs, width: int, sign: float, tails: Floats, counts: Longs, found: Floats
) -> None:
    """Fill `found` with means or, for a `sign` of 1 or -1, with the highest or lowest values (van Herk's method).

    A window is the tail of one block of `width` readings and the head of the next. `tails[i]` and `counts[i]` sum up
    the block before, from its reading i on. Nothing is subtracted, so no error builds up along a history.
    """
    nothing = -np.inf if sign else 0.0
    for history in range(len(starts) - 1):
        first, stop = starts[history], starts[history + 1]
        for block in range(first, stop, width):
            tails[width], counts[width] = nothing, 0
            for i in range(width - 1 if block > first else 0, 0, -1):
                value, tails[i], counts[i] = values[block - width + i], tails[i + 1], counts[i + 1]
                if value == value:
                    tails[i] = max(tails[i], sign * value) if sign else tails[i] + value
                    counts[i] += 1
            head, count = nothing, 0
            for row in range(block, min(block + width, stop)):
                value = values[row]
                if value == value:
                    head, count = max(head, sign * value) if sign else head + value, count + 1
                i = row - block + 1 if block > first else width
                known = count + counts[i]
                found[row] = np.nan if not known else sign * max(head, tails[i]) if sign else (head + tails[i]) / known


@kernel
def _baselines(values: Floats, starts: Longs, readings: int, found: Floats) -> None:
    for history in range(len(starts) - 1):
        total, count = 0.0, 0
        for row in range(starts[history], starts[history + 1]):
            if row - starts[history] < readings and values[row] == values[row]:
                total, count = total + values[row], count + 1
            found[row] = total / count if count else np.nan


@kernel
def _slopes(values: Floats, starts: Longs, readings: int, found: Floats) -> None:
    for history in range(len(starts) - 1):
        for row in range(starts[history], starts[history + 1]):
            found[row] = slope(values, max(starts[history], row + 1 - readings), row + 1)  # type: ignore[arg-type]


@kernel
def _changes(values: Floats, starts: Longs, readings: int, found: Floats) -> None:
    for history in range(len(starts) - 1):
        for row in range(starts[history], starts[history + 1]):
            found[row] = values[row] - values[max(starts[history], row + 1 - readings)]
