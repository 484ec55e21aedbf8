"""The layers of HRR as published."""

from itertools import combinations

import numpy as np

from roughexpert.plugin import BudgetError, Flags, Longs, Table, progress
from roughexpert_hrr.hierarchy import Layer, Rule


class PureValues:
    """The published layer: every value whose rows all share one decision; if none, every such pair, then triple."""

    def __init__(self, max_length: int, budget: int) -> None:
        self.max_length, self.budget, self.spent = max_length, budget, 0

    def __call__(self, remaining: Table) -> tuple[Layer, Flags]:
        layer: Layer = []
        matched = np.zeros(len(remaining), np.bool_)
        # An attribute on which all remaining rows agree makes no combination purer.
        varied = np.flatnonzero((remaining.codes != remaining.codes[:, :1]).any(axis=1)).tolist()
        for length in range(1, min(self.max_length, len(varied)) + 1):
            if length == 2 and not _pure(remaining, varied)[0].any():
                break  # every row is contradicted by an identical one, so no length will do
            for attributes in combinations(varied, length):
                pure, examples = _pure(remaining, list(attributes))
                matched |= pure
                values = remaining.codes[np.array(attributes)[:, None], examples].T.tolist()
                for codes, decision in zip(values, remaining.decision[examples].tolist(), strict=True):
                    layer.append(Rule(tuple((a, (code,)) for a, code in zip(attributes, codes, strict=True)), decision))
                if length > 1:
                    self._spend(1 + len(examples))
            if layer:
                break
        return layer, matched

    def _spend(self, steps: int) -> None:
        self.spent += steps
        progress("Trying combinations of attributes", self.spent, self.budget)
        if self.spent > self.budget:
            raise BudgetError(
                f"HRR used up its budget of {self.budget:,} combinations of attributes and rules from them. "
                f"Raise the option budget, or lower max_length, which is {self.max_length}."
            )


def _pure(table: Table, attributes: list[int]) -> tuple[Flags, Longs]:
    """Which rows lie in a class of U/attributes that has one decision, and one row of each such class."""
    group, groups = np.zeros(len(table), np.int64), 1
    for a in attributes:
        group, groups = group * table.sizes[a] + table.codes[a], groups * int(table.sizes[a])
        if groups > 4 * len(table):
            distinct, group = np.unique(group, return_inverse=True)
            groups = len(distinct)
    example = np.full(groups, -1)
    example[group] = np.arange(len(table))
    example[group[table.decision != table.decision[example[group]]]] = -1
    return example[group] >= 0, example[example >= 0]
