"""Single-precision numbers as the decimals that they print as, so that a stored 0.1 is `at_most: 0.1`."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from roughexpert.runtime.kernels import Floats, kernel

_POWERS = np.array([float(10**exponent) for exponent in range(23)])  # all that a float64 holds exactly
_SMALL, _LARGE = 1e-13, 1e6  # between these, such a power of ten makes six to nine digits whole


def widened(cells: NDArray[np.float32]) -> Floats:
    """Each number as the float64 of its shortest decimal."""
    values = cells.astype(np.float64)
    if _shorten(values, _POWERS):
        extreme = np.flatnonzero((np.abs(values) <= _SMALL) | (np.abs(values) >= _LARGE))
        values[extreme] = pa.array(cells[extreme]).cast(pa.string()).cast(pa.float64())
    return values


@kernel
def _shorten(values: Floats, powers: Floats) -> bool:
    """Round each value to the fewest digits that give the same float32. Returns whether any was out of reach.

    Decimals of six digits lie further apart than float32s do, so rounding to six also finds any shorter one.
    """
    skipped = False
    for row in range(len(values)):
        value = values[row]
        if value == 0 or value != value:
            continue
        if not _SMALL < abs(value) < _LARGE:
            skipped = True
            continue
        first = 0
        while abs(value) * powers[first] < 1e5:
            first += 1
        for places in range(first, first + 4):
            near = np.rint(value * powers[places]) / powers[places]
            if np.float32(near) == value:
                values[row] = near
                break
    return skipped
