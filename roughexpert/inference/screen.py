"""Which of a stage's rules a value rules out. A set of rules is the bits of an int."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from roughexpert.inference.memory import Memo
from roughexpert.inference.program import Terms
from roughexpert.knowledge.scale import Runs, holds


def members(bits: int) -> Iterator[int]:
    """The positions of the set bits, ascending."""
    while bits:
        yield lowest(bits)
        bits &= bits - 1


def listed(bits: int) -> list[int]:
    """All the `members` at once, in time that grows with the length of the set and not with its square."""
    if bits.bit_count() < 256:
        found = []
        while bits:
            found.append(top := bits.bit_length() - 1)
            bits ^= 1 << top
        found.reverse()
        return found
    return [one.start() for one in re.finditer("1", f"{bits:b}"[::-1])]


def lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def _failing(tests: Mapping[Runs, list[int]], count: int, code: int) -> int:
    bits = bytearray(b"0" * count)
    for runs, rules in tests.items():
        if not holds(runs, code):
            for r in rules:
                bits[r] = ord("1")
    return int(bits[::-1], 2)


class Screen:
    """Matches a case with Python's integers.

    For each attribute that the rules test, `tests` has the rules that make each distinct test, and `fails[a][code]`
    is the set of rules that a code rules out. UNKNOWN rules out all that test it.
    """

    def __init__(self, rules: Sequence[Terms]) -> None:
        tests: dict[int, dict[Runs, list[int]]] = {}
        for r, terms in enumerate(rules):
            for a, runs in terms:
                tests.setdefault(a, {}).setdefault(runs, []).append(r)
        self.tests, self.everyone = dict(sorted(tests.items())), (1 << len(rules)) - 1
        self.fails = {a: Memo(partial(_failing, own, len(rules))) for a, own in self.tests.items()}

    def match(self, codes: Sequence[int]) -> list[int]:
        """The positions of the matching rules, ascending, given the code of each attribute."""
        failed = 0
        for a, fails in self.fails.items():
            failed |= fails[codes[a]]
        return listed(self.everyone ^ failed)
