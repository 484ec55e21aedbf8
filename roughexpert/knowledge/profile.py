"""What a mined knowledge base keeps of its training cases, to judge new values and to stand in for unknown ones."""

from collections.abc import Mapping
from dataclasses import dataclass

from roughexpert.knowledge.values import Value

SMOOTHING = 2.0  # cases added to each group, spread as all the cases are


@dataclass(frozen=True)
class Distribution:
    """How one attribute's values fell in each group of similar cases.

    `bins` holds a category's commonest labels, or the inclusive tops of a number's intervals. `cases[group]` counts
    the blanks, then each bin, then all other values. A number outside `usual` is implausible, except for a 0 that
    training saw.
    """

    bins: tuple[Value, ...]
    cases: tuple[tuple[int, ...], ...]
    usual: tuple[float, float] | None = None


@dataclass(frozen=True)
class Profile:
    """The training cases as a mixture of groups, within each of which the attributes count as independent.

    They are not quite, so what a case's values say of its group is discounted: each counts to the power `trust`.
    """

    trust: float
    attributes: Mapping[str, Distribution]
