"""The published loop: reducts and trees from a sample, which grows until some tree holds outside it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from roughexpert.plugin import Budget, Flags, Floats, InputError, RuleSet, Table, all_reducts
from roughexpert_rough_tree.growth import Limits, TreeGrower, dependency
from roughexpert_rough_tree.tree import Test

REMEDY = "Ignore some columns, raise the option budget, or leave out --exact."
TREES_REMEDY = "Raise the option min_coverage or budget, lower max_length, or ignore some columns."
RULE = 500  # the steps that the budget is charged for merging one node


@dataclass(frozen=True, eq=False)
class Round:
    """One sample: its reducts, their core, each attribute's K, and the levels of the trees that were stable."""

    inside: Flags
    reducts: list[tuple[int, ...]]
    core: set[int]
    dependency: Floats
    stable: list[tuple[int, ...]]

    def orders(self) -> list[tuple[int, ...]]:
        """Each reduct's levels: the core first, then by falling K, the first column on a tie."""
        rank = [(a not in self.core, -k, a) for a, k in enumerate(self.dependency.round(12).tolist())]
        return [tuple(sorted(reduct, key=rank.__getitem__)) for reduct in self.reducts]


def first_sample(table: Table, given: Sequence[int] | None, rng: np.random.Generator) -> Flags:
    """The `given` rows of the input, counted from 1, or else half of the distinct rows."""
    inside = np.zeros(len(table), np.bool_)
    if not given:
        return _grown(inside, rng)
    for row in given:
        if not 1 <= row <= len(table.origin):
            raise InputError(f"The option first_sample names row {row}, but the rows are 1 to {len(table.origin):,}.")
        if table.origin[row - 1] < 0:
            raise InputError(f"The option first_sample names row {row}, which has no decision or weight. Leave it out.")
        inside[table.origin[row - 1]] = True
    return inside


def until_stable(
    table: Table, inside: Flags, limits: Limits, budget: float, rng: np.random.Generator
) -> tuple[list[Round], RuleSet]:
    """Every round, and the merged rules of the last one's stable trees. On the whole table every tree is stable."""
    rounds, account = [], Budget("Growing one tree for each reduct", budget, TREES_REMEDY)
    rules: dict[tuple[Test, ...], int] = {}
    while True:
        sample = table.take(inside)
        reducts = all_reducts(sample, budget, REMEDY)
        rounds.append(Round(inside, reducts, set(reducts[0]).intersection(*reducts), dependency(sample), []))
        for tree in TreeGrower(table, inside, limits).stable(rounds[-1].orders(), account):
            rounds[-1].stable.append(tree.levels)
            known = len(rules)
            rules.update((node.tests, node.decision) for node in tree.nodes if node.kept)
            account.spend(RULE * len(tree.nodes), len(rules) - known)
        if rounds[-1].stable:
            return rounds, RuleSet.of_terms(rules.items())
        inside = _grown(inside, rng)


def _grown(inside: Flags, rng: np.random.Generator) -> Flags:
    """The sample with half of the remaining rows added, rounded up."""
    remaining, grown = np.flatnonzero(~inside), inside.copy()
    grown[rng.choice(remaining, (len(remaining) + 1) // 2, replace=False)] = True
    return grown
