"""Pruning: a tolerant rule stays only if the rules after it would do worse on its rows."""

from typing import NamedTuple

import numpy as np

from roughexpert.plugin import Flags, Table, matches, progress
from roughexpert_hrr.hierarchy import Hierarchy, Rule, rule_set

WORTH = 1.0  # a rule must get more than this many cases right that would be wrong without it


class Pruned(NamedTuple):
    """Rules in order, and whether the limit `forced` out a good one."""

    rules: list[Rule]
    default: int
    forced: bool

    def right(self, table: Table) -> float:
        """The weight of the rows whose first matching rule, or else the default, has their decision."""
        first = _matched(table, self.rules).argmax(axis=1)
        decision = np.array([*(rule.decision for rule in self.rules), self.default])
        return float(table.weight[decision[first] == table.decision].sum())


def prune(table: Table, found: Hierarchy, limit: int, normal: int | None = None) -> Pruned:
    """Drop the rule that saves the fewest cases, until each is worth its place and at most `limit` are left."""
    rules = [rule for layer in found.layers for rule in layer]
    matched = _matched(table, rules)
    decision = np.array([*(rule.decision for rule in rules), found.default, found.default])
    first, second = np.empty((2, len(table)), np.int64)
    kept, stale, forced = list(range(len(rules))), np.arange(len(table)), False
    while True:
        progress("Pruning rules", len(rules) - len(kept))
        rows = matched[stale]
        first[stale] = rows.argmax(axis=1)
        rows[np.arange(len(stale)), first[stale]] = False
        second[stale] = rows.argmax(axis=1)
        if normal is not None:
            decision[-2:] = normal
        elif (left := first == len(rules)).any():
            decision[-2:] = np.bincount(table.decision[left], table.weight[left]).argmax()
        right = table.weight * (decision[first] == table.decision)
        saved = np.bincount(first, right - table.weight * (decision[second] == table.decision), len(rules))
        weakest = min(reversed(kept), key=saved.tolist().__getitem__, default=None)
        if weakest is None or (saved[weakest] > WORTH and len(kept) <= limit):
            return Pruned([rules[place] for place in kept], int(decision[-1]), forced)
        forced |= bool(saved[weakest] > WORTH)
        kept.remove(weakest)
        matched[:, weakest] = False
        stale = np.flatnonzero((first == weakest) | (second == weakest))


def _matched(table: Table, rules: list[Rule]) -> Flags:
    """`[row, rule]`. The default follows the rules twice, so that every row has a first match and a second."""
    return np.vstack([matches(table, rule_set([rules])), np.ones((2, len(table)), np.bool_)]).T.copy()
