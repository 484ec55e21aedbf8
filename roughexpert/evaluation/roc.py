"""How well probabilities rank the cases, as counts that add up across the pieces of a table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from roughexpert.runtime.kernels import Floats, Ints, Longs

THRESHOLDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9)
_BINS, _FEWEST_BINS = 1 << 18, 1 << 9  # for all classes together, and for one
_WIDEST = 36.0  # log-odds past which a probability is 1 in floating point


@dataclass(frozen=True, eq=False)
class Roc:
    """`counts[k, 1, b]` weighs the cases of class k whose log-odds of k are in bin b; `counts[k, 0, b]` the others."""

    counts: Floats

    @classmethod
    def of(cls, truth: Ints, weight: Floats, chances: Floats) -> "Roc":
        classes = chances.shape[1]
        bins = max(_BINS // classes, _FEWEST_BINS)
        places = ((truth == k) * bins + _bin(chances[:, k], bins) for k in range(classes))
        return cls(np.array([np.bincount(place, weight, 2 * bins).reshape(2, bins) for place in places]))

    def __add__(self, other: "Roc") -> "Roc":
        return Roc(self.counts + other.counts)

    @property
    def area(self) -> float | None:
        """The mean area under each class's curve against the rest, or None if the cases are all of one class."""
        others, own = self.counts[self.counts.sum(axis=2).min(axis=1) > 0].transpose(1, 0, 2)
        ranked_right = (own * (others.cumsum(axis=1) - others / 2)).sum(axis=1)
        return float((ranked_right / own.sum(axis=1) / others.sum(axis=1)).mean()) if len(own) else None

    def at(self, positive: int, thresholds: Sequence[float] = THRESHOLDS) -> pd.DataFrame:
        """The figures of calling a case `positive` from each of these probabilities on, and the cost that does so."""
        levels = np.array(thresholds)
        from_here = self.counts[positive, :, ::-1].cumsum(axis=1)[:, ::-1]
        false, true = (pd.Series(side[_bin(levels, len(side))]) for side in from_here)
        figures = {
            "threshold": levels,
            "cost": ((1 - levels) / levels).round(2),
            "sensitivity": true / from_here[1, 0],
            "specificity": 1 - false / from_here[0, 0],
            "precision": true / (true + false),
        }
        return pd.DataFrame(figures)


def _bin(chances: Floats, bins: int) -> Longs:
    with np.errstate(divide="ignore", invalid="ignore"):
        odds = np.nan_to_num(np.log(chances / np.maximum(1 - chances, 0))).clip(-_WIDEST, _WIDEST)
    places: Longs = np.rint((odds / _WIDEST + 1) * ((bins - 1) // 2)).astype(np.int64)
    return places
