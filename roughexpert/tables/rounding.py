"""Round cut points for computed columns, whose values have digits that nobody measured."""

import numpy as np

from roughexpert.runtime.kernels import Floats, Ints

MOST_DIGITS = 6
TOLERANCE = 1.0  # in log-likelihood: what rounding a cut may lose


def rounded_cuts(cuts: Floats, values: Floats, decision: Ints, weight: Floats) -> Floats:
    """Each cut with as few digits as part the sorted cases about as well. None moves half way to its neighbour."""
    cuts = np.unique(cuts)
    places = values.searchsorted(cuts, side="right")
    before, after = np.append(0, places[:-1]), np.append(places[1:], len(values))
    with np.errstate(all="ignore"):
        tried = np.array(
            [[float(f"{cut:.{digits}g}") for cut in cuts] for digits in range(1, MOST_DIGITS + 1)] + [cuts]
        )
        moved = values.searchsorted(tried, side="right")
        sides = np.zeros((2, decision.max() + 1, *moved.shape))
        for k in np.unique(decision).tolist():
            running = np.append(0, np.cumsum(weight * (decision == k)))
            sides[:, k] = running[moved] - running[before], running[after] - running[moved]
        fit = np.nansum(sides * np.log(sides / sides.sum(axis=1, keepdims=True)), axis=(0, 1))
    is_near = (2 * moved > places + before) & (2 * moved < places + after)
    chosen = (is_near & (fit >= fit[-1] - TOLERANCE)).argmax(axis=0)
    rounded: Floats = tried[chosen, np.arange(len(cuts))]
    return rounded
