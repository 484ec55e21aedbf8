"""The published trees: every value is a branch. Trees that begin with the same attributes share that work."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from roughexpert.plugin import Budget, Flags, Floats, Longs, Table
from roughexpert_rough_tree.tree import Node, Tree

ROUNDING = 1e-12  # fractional weights must not push a figure that is on a threshold below it
# What the budget is charged, in its steps: for a tree, for a level that it does not share, and for that level's parts.
TREE, LEVEL, NODE, CELL = 5_000, 100_000, 4_000, 40


@dataclass(frozen=True)
class Limits:
    """What a node's rule must meet to be kept."""

    confidence: float
    coverage: float
    length: int | None


@dataclass(frozen=True, eq=False)
class Level:
    """The nodes at one depth that cover enough of some class to hold a rule, or to have one below them.

    Row `rows[i]`, in the sample or not, is in `nodes[place[i]]`. `best[n]` is the best kept rule from the root down to
    node n, as (confidence, coverage, decision), with the decision -1 for none. `sound` says that every row outside the
    sample that has left the tree by now was diagnosed rightly.
    """

    nodes: list[Node]
    best: list[tuple[float, float, int]]
    rows: Longs
    place: Longs
    sound: bool


def dependency(sample: Table) -> Floats:
    """K(a): the largest share of a decision class that is held by one value of a whose rows all have that decision."""
    found = np.zeros(len(sample.scales))
    for a, codes in enumerate(sample.codes):
        decision = np.zeros(sample.sizes[a], np.int64)
        decision[codes] = sample.decision
        held = np.bincount(codes, sample.weight, len(decision))
        held[codes[decision[codes] != sample.decision]] = 0
        found[a] = (held[held > 0] / sample.class_weights[decision[held > 0]]).max(initial=0)
    return found


class TreeGrower:
    """Grows trees on the rows `inside` a table's sample, and tests them on the others."""

    def __init__(self, table: Table, inside: Flags, limits: Limits) -> None:
        self.table, self.inside, self.limits = table, inside, limits
        self.weight = table.weight * inside
        self.class_weights = np.maximum(np.bincount(table.decision, self.weight, len(table.classes)), 1e-300)
        root = Node((), (), 0, 0.0, 0.0, kept=False)
        self.root = Level([root], [(0.0, 0.0, -1)], np.arange(len(table)), np.zeros(len(table), np.int64), sound=True)

    def stable(self, orders: Iterable[tuple[int, ...]], budget: Budget) -> Iterator[Tree]:
        """Of the trees with these levels, those that diagnose every row outside the sample rightly."""
        path = [self.root]
        before: tuple[int, ...] = ()
        for order in sorted(orders):
            levels, shared = order[: self.limits.length], 0
            while shared < min(len(path) - 1, len(levels)) and levels[shared] == before[shared]:
                shared += 1
            del path[shared + 1 :]
            for attribute in levels[shared:]:
                if path[-1].sound and path[-1].nodes:
                    path.append(self._branch(path[-1], attribute)[0])
                    budget.spend(
                        LEVEL + NODE * len(path[-1].nodes) + CELL * len(path[-2].rows) * len(self.class_weights)
                    )
            before = levels
            budget.spend(TREE + CELL * sum(len(level.nodes) for level in path))
            if path[-1].sound and self._right(path[-1], np.ones(len(path[-1].rows), np.bool_)):
                yield Tree(order, [node for level in path[1:] for node in level.nodes])

    def whole(self, order: tuple[int, ...]) -> Tree:
        """A tree to print: it has as leaves the nodes too small to hold a rule as well."""
        level, nodes = self.root, []
        for attribute in order[: self.limits.length]:
            level, branches = self._branch(level, attribute, leaves=True)
            nodes += branches
        return Tree(order, nodes)

    def _branch(self, level: Level, attribute: int, leaves: bool = False) -> tuple[Level, list[Node]]:
        """The next level, and its nodes: with `leaves`, the small ones too."""
        size, classes, rows = int(self.table.sizes[attribute]), len(self.class_weights), level.rows
        keys, child = _numbered(level.place * size + self.table.codes[attribute, rows], len(level.nodes) * size)
        cells = child * classes + self.table.decision[rows]
        cases = np.bincount(cells, self.weight[rows], len(keys) * classes).reshape(-1, classes)
        totals, coverage = cases.sum(axis=1, keepdims=True), cases / self.class_weights
        confidence = cases / np.maximum(totals, 1e-300)
        broad = (cases > 0) & (coverage >= self.limits.coverage - ROUNDING)
        passing, alive = broad & (confidence >= self.limits.confidence - ROUNDING), np.count_nonzero(broad, axis=1) > 0
        # Of the rules with a node's conditions, one that passes; then the higher confidence, then coverage.
        decision = np.lexsort((-coverage, -confidence.round(12), ~passing))[:, 0]
        made = np.flatnonzero(totals > 0 if leaves else alive)
        figures = (array[made, decision[made]].tolist() for array in (confidence, coverage, passing))
        branches, nodes, best = [], [], []
        for key, lives, k, sure, share, kept in zip(
            keys[made].tolist(), alive[made].tolist(), decision[made].tolist(), *figures, strict=True
        ):
            parent, code = divmod(key, size)
            above = level.nodes[parent].tests
            branches.append(Node(above, (*above, (attribute, ((code, code),))), k, sure, share, kept))
            if lives:
                nodes.append(branches[-1])
                best.append((sure, share, k) if kept and (sure, share) > level.best[parent][:2] else level.best[parent])
        staying = alive[child]
        sound = level.sound and self._right(level, ~staying)
        return Level(nodes, best, rows[staying], (alive.cumsum() - 1)[child[staying]], sound), branches

    def _right(self, level: Level, among: Flags) -> bool:
        """Whether the best rule so far is right for each of these rows of the level that is outside the sample."""
        tested = among & ~self.inside[level.rows]
        verdicts = np.array([decision for _, _, decision in level.best], np.int64)
        return bool((verdicts[level.place[tested]] == self.table.decision[level.rows[tested]]).all())


def _numbered(keys: Longs, bound: int) -> tuple[Longs, Longs]:
    """Rising values that include all of `keys`, which are below `bound`, and each key's position among them."""
    return (np.arange(bound), keys) if bound <= len(keys) else np.unique(keys, return_inverse=True)
