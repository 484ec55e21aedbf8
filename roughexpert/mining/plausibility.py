"""The numbers that are plausible beside a training column."""

import math
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

import numpy as np

from roughexpert.runtime.kernels import Floats, Ints

MARGIN = 0.25  # of the column's range, added on each side
CAUTION = 1.5  # an ordinary value that is queried counts as much as this many slipped decimal points that are not
CLEARANCE = 0.02  # in powers of ten, between a limit and the values inside it
FEWEST = 10


def usual_range(values: Floats, decision: Ints) -> tuple[float, float] | None:
    """The range a little past the values, narrowed to where a number is likelier a tenfold slip than a reading.

    The middle two thirds of each class stay inside, however rare the class. None if there are too few values.
    """
    finite = np.isfinite(values)
    ordered = np.sort(values[finite])
    if len(ordered) < FEWEST:
        return None
    margin = (MARGIN + FEWEST / len(ordered)) * (ordered[-1] - ordered[0])
    low, high = ordered[0] - margin, ordered[-1] + margin
    positive, negative = np.log10(ordered[ordered > 0]), np.log10(-ordered[ordered < 0][::-1])
    with np.errstate(over="ignore"):
        if len(positive) >= FEWEST:
            high = min(high, 10 ** _upper_limit(positive))
        if len(negative) >= FEWEST:
            low = max(low, -(10 ** _upper_limit(negative)))
        elif len(positive) >= FEWEST and not len(negative):
            low = max(low, 10 ** -_upper_limit(-positive[::-1]))
    for k in np.flatnonzero(np.bincount(decision[finite]) >= FEWEST // 2).tolist():
        own = np.sort(values[finite & (decision == k) & (values != 0)])
        if len(own) >= FEWEST // 2:
            low, high = min(low, own[len(own) // 6]), max(high, own[-1 - len(own) // 6])
    low, high = (end if end in values[~finite] else limit for limit, end in ((low, -np.inf), (high, np.inf)))
    return _rounded(float(low), float(high - low), ROUND_FLOOR), _rounded(float(high), float(high - low), ROUND_CEILING)


def _upper_limit(logs: Floats) -> np.float64:
    """The limit on sorted logarithms that best parts them from themselves plus 1: in the middle of a gap."""
    tried = logs[len(logs) // 2 :] + CLEARANCE
    queried, missed = len(logs) - logs.searchsorted(tried, "right"), logs.searchsorted(tried - 1, "right")
    best = int((CAUTION * queried + missed).argmin())
    following = logs[missed[best]] + 1 if missed[best] < len(logs) else tried[best]
    return np.float64(tried[best] if queried[best] else (tried[best] + following) / 2)


def _rounded(limit: float, width: float, outward: str) -> float:
    """A limit to three digits, or to as many more as a narrow range needs."""
    if not (limit and math.isfinite(limit)):
        return limit
    step = math.floor(math.log10(min(abs(limit), width or math.inf))) - 2
    return float(Decimal(repr(limit)).scaleb(-step).to_integral_value(outward).scaleb(step))
