"""Pruning: a tolerant rule stays only if the rules after it would do worse on its rows."""

from typing import NamedTuple

import numpy as np

from roughexpert.plugin import Flags, Longs, RuleSet, Table, matches, progress

WORTH = 1.0  # a rule must get more than this many cases right that would be wrong without it


class DecisionList(NamedTuple):
    """Rules in order, the default, and whether the limit `forced` out a good one."""

    rules: RuleSet
    default: int
    forced: bool = False

    def first(self, table: Table) -> Longs:
        """Each row's first matching rule, or the count of rules if none matches."""
        first: Longs = _matched(table, self.rules).argmax(axis=1)
        return first

    def right(self, table: Table) -> float:
        """The weight of the rows whose first matching rule, or else the default, has their decision."""
        decided = np.append(self.rules.decision, self.default)[self.first(table)]
        return float(table.weight[decided == table.decision].sum())


def prune(table: Table, rules: RuleSet, limit: int, default: int) -> DecisionList:
    """Drop the rule that saves the fewest cases, until each is worth its place and at most `limit` are left."""
    matched, decision = _matched(table, rules), np.append(rules.decision, [default, default])
    first, second = np.empty((2, len(table)), np.int64)
    kept, stale, forced = list(range(len(rules))), np.arange(len(table)), False
    while True:
        progress("Pruning rules", len(rules) - len(kept))
        rows = matched[stale]
        first[stale] = rows.argmax(axis=1)
        rows[np.arange(len(stale)), first[stale]] = False
        second[stale] = rows.argmax(axis=1)
        right = table.weight * (decision[first] == table.decision)
        saved = np.bincount(first, right - table.weight * (decision[second] == table.decision), len(rules))
        weakest = min(reversed(kept), key=saved.tolist().__getitem__, default=None)
        if weakest is None or (saved[weakest] > WORTH and len(kept) <= limit):
            return DecisionList(rules.take(np.array(kept, np.int64)), default, forced)
        forced |= bool(saved[weakest] > WORTH)
        kept.remove(weakest)
        matched[:, weakest] = False
        stale = np.flatnonzero((first == weakest) | (second == weakest))


def _matched(table: Table, rules: RuleSet) -> Flags:
    """`[row, rule]`. The default follows the rules twice, so that every row has a first match and a second."""
    return np.vstack([matches(table, rules), np.ones((2, len(table)), np.bool_)]).T.copy()
