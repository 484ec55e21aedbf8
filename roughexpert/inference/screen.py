"""Which of a stage's rules a value rules out. A set of rules is the bits of an int."""

import re
from collections.abc import Iterator, Sequence

from roughexpert.inference.program import Terms
from roughexpert.knowledge.scale import Runs, holds


def members(bits: int) -> Iterator[int]:
    """The positions of the set bits, ascending."""
    while bits:
        yield lowest(bits)
        bits &= bits - 1


def listed(bits: int) -> list[int]:
    """All the `members` at once, in time that grows with the length of the set and not with its square."""
    return [found.start() for found in re.finditer("1", f"{bits:b}"[::-1])]


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


class Screen:
    """`tests` holds, for each attribute that the rules test, each distinct test with the rules that make it."""

    def __init__(self, rules: Sequence[Terms]) -> None:
        tests: dict[int, dict[Runs, list[int]]] = {}
        for r, terms in enumerate(rules):
            for a, runs in terms:
                tests.setdefault(a, {}).setdefault(runs, []).append(r)
        self.tests, self.everyone = dict(sorted(tests.items())), (1 << len(rules)) - 1
        self._failing: dict[tuple[int, int], int] = {}

    def fails(self, a: int, code: int) -> int:
        """The rules whose test of an attribute fails for a code. For UNKNOWN, that is all that test it."""
        if (found := self._failing.get((a, code))) is None:
            bits = bytearray(b"0" * self.everyone.bit_length())
            for runs, rules in self.tests[a].items():
                if not holds(runs, code):
                    for r in rules:
                        bits[r] = ord("1")
            found = self._failing[a, code] = int(bits[::-1], 2)
        return found
