"""The other values that a finding could have had, and how far each is from a case's own."""

import math
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from roughexpert.knowledge.scale import Runs, Scale, codes_in


class Alternative(NamedTuple):
    """Another `code` for an attribute, open to cases whose own code is from `first` to `last`.

    Its methods take one case's figure, or an array with many.
    """

    attribute: int
    code: int
    first: int
    last: int
    edge: float
    length: float
    least: float = 0.0

    def is_open_to(self, own: Any) -> Any:
        return (self.first <= own) & (own <= self.last) & (own != self.code)

    def distance(self, value: Any) -> Any:
        """From a number, or from a category's code."""
        return self.least + abs(self.edge - value) / self.length


def alternatives(a: int, scale: Scale, tests: Iterable[Runs]) -> Iterator[Alternative]:
    """A number's distance is a share of its range. To change a category is as far as to cross half of a range."""
    if scale.attribute.type == "number":
        least, most = scale.attribute.possible
        low, high = scale.attribute.range or (0, 2 * max(map(abs, scale.cuts), default=0))
        for below, cut in enumerate(scale.cuts, 1):
            if least <= cut <= most:
                yield Alternative(a, below, below + 1, scale.top, cut, (high - low) or 1)
                yield Alternative(a, below + 1, 1, below, cut, (high - low) or 1)
    elif scale.ordered:
        yield from (Alternative(a, code, 1, scale.top, code, scale.top) for code in range(1, scale.top))
    else:  # of the categories that pass the same tests, the first stands for the rest
        passed: dict[int, list[int]] = {code: [] for code in range(scale.top + 1)}
        for test, runs in enumerate(tests):
            for code in codes_in(runs):
                passed[code].append(test)
        first = {tuple(passed[code]): code for code in reversed(range(1, scale.top))}
        yield from (Alternative(a, code, 1, scale.top, 0, math.inf, 0.5) for code in first.values())
