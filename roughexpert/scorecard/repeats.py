"""Rules that say the same thing twice, such as one alarm limit and another just beside it."""

from collections.abc import Set
from typing import NamedTuple

import numpy as np

from roughexpert.runtime.kernels import Bits, Floats
from roughexpert.scorecard.likelihood import sum_over
from roughexpert.scorecard.matching import match_bits
from roughexpert.scorecard.rules import RuleSet
from roughexpert.tables.table import Table

ALIKE = 2 / 3  # of the cases that either of two rules matches, the share that both do


class Extent(NamedTuple):
    """A rule's class, the attributes that it tests and the rows that it matches."""

    decision: int
    attributes: Set[int]
    bits: Bits

    def repeats(self, other: "Extent", weight: Floats) -> bool:
        """Whether the two match mostly the same cases for one class, and one tests all the other's attributes."""
        return (
            self.decision == other.decision
            and (self.attributes <= other.attributes or self.attributes >= other.attributes)
            and sum_over(self.bits & other.bits, weight) >= ALIKE * sum_over(self.bits | other.bits, weight)
        )


def extent_of(rules: RuleSet, rule: int, bits: Bits) -> Extent:
    return Extent(rules.decision.item(rule), {a for a, _ in rules.terms_of(rule)}, bits)


def without_repeats(table: Table, rules: RuleSet) -> RuleSet:
    """The rules less each that repeats a broader one."""
    extents = [extent_of(rules, rule, bits) for rule, bits in enumerate(match_bits(table, rules))]
    kept: list[int] = []
    for rule in sorted(range(len(rules)), key=lambda rule: -sum_over(extents[rule].bits, table.weight)):
        if not any(extents[rule].repeats(extents[other], table.weight) for other in kept):
            kept.append(rule)
    return rules if len(kept) == len(rules) else rules.take(np.sort(np.array(kept, np.int64)))
