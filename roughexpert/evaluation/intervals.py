"""The 95% interval of an accuracy, where cases may come in groups that succeed or fail together."""

import math
from dataclasses import astuple, dataclass

import numpy as np

from roughexpert.runtime.kernels import Flags, Floats, Longs

Z = 1.959964


@dataclass(frozen=True)
class Spread:
    """Counts of cases and groups, and sums over the groups of products of their weight w and right weight r."""

    cases: float
    groups: float
    ww: float
    rw: float
    rr: float

    @classmethod
    def of(cls, right: Flags, weight: Floats, groups: Longs | None) -> "Spread":
        """With no `groups`, a whole weight is that many independent cases, and any other row is one."""
        if groups is None and not (weight % 1).any():
            cases, hits = float(weight.sum()), float(weight[right].sum())
            return cls(cases, cases, cases, hits, hits)
        group = np.arange(len(weight)) if groups is None else groups
        w, r = np.bincount(group, weight), np.bincount(group, weight * right)
        return cls(float((weight > 0).sum()), float((w > 0).sum()), float(w @ w), float(r @ w), float(r @ r))

    def __add__(self, other: "Spread") -> "Spread":
        return Spread(*(ours + theirs for ours, theirs in zip(astuple(self), astuple(other), strict=True)))

    def effective_cases(self, accuracy: float, weight: float) -> float:
        """How many independent cases would give an accuracy as exactly, after Korn and Graubard."""
        variance = (self.rr - 2 * accuracy * self.rw + accuracy**2 * self.ww) / weight**2
        if accuracy in (0, 1):
            cases = weight**2 / self.ww
        else:
            cases = min(self.cases, accuracy * (1 - accuracy) / max(variance, 1e-300))
        if self.groups == self.cases:
            return cases
        freedom = max(self.groups - 1, 1)
        student = Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
        return cases * (Z / student) ** 2 * freedom / (freedom + 1)


def wilson(share: float, cases: float) -> tuple[float, float]:
    """Wilson's 95% interval for a share of so many cases."""
    middle, half = share * cases + Z**2 / 2, Z * math.sqrt(max(cases * share * (1 - share), 0) + Z**2 / 4)
    return min(share, max(0.0, (middle - half) / (cases + Z**2))), max(
        share, min(1.0, (middle + half) / (cases + Z**2))
    )
