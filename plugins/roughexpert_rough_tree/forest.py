"""Rough tree for noisy tables: many samples, one greedy reduct and one tree of each, and the rules that hold."""

from dataclasses import replace
from functools import cache

import numpy as np

from roughexpert.plugin import MISSING, Brief, Flags, Floats, Ints, Table, evidence, greedy_reduct, progress, runs_of
from roughexpert_rough_tree.splitting import LAST, split
from roughexpert_rough_tree.tree import Node, Test, Tree

POOL = 16  # attributes among which a sample's reduct is sought
FEWEST_ROWS = 32  # in a sample, since half of a tiny table shows nothing
MOST_RANKS = 64  # an attribute with more values than this branches on groups of them


def noisy_trees(table: Table, count: int, max_length: int, brief: Brief) -> list[Tree]:
    """Each tree serves one class, in turn: its reduct tells that class from the rest, in a random half of the rows.

    Attributes are drawn in proportion to how much that class depends on them, and the levels keep the order of the
    draw. Noise leaves no value wholly inside a class, so the published K cannot rank them.
    """
    table = replace(table, weight=evidence(table).sum(axis=0))
    rng, trees = np.random.default_rng(brief.seed), []
    classes = np.argsort(-table.class_weights, kind="stable")[: np.count_nonzero(table.class_weights)].tolist()
    prices = 1.0 if brief.attribute_costs is None else (1 + brief.attribute_costs) / 2
    views = cache(lambda decision: View(table, decision))
    for number in range(count):
        progress("Growing trees", number, count)
        view = views(classes[number % len(classes)])
        inside = rng.permutation(len(table)) < max(FEWEST_ROWS, (len(table) + 1) // 2)
        pool = np.argsort(rng.exponential(size=len(table.scales)) * prices / view.dependency)[:POOL]
        sample = Table(
            tuple(table.scales[a] for a in pool),
            table.target,
            table.codes[pool],
            view.own,
            table.weight,
            table.origin[:0],
        ).take(inside)
        trees.append(
            _tree(table, view, tuple(pool[list(greedy_reduct(sample, start=()))].tolist()), inside, max_length)
        )
    return trees


class View:
    """The attributes as they bear on one class."""

    def __init__(self, table: Table, decision: int) -> None:
        self.table, self.own = table, (table.decision == decision).astype(np.int32)
        surplus = table.weight * (self.own - table.class_weights[decision] / table.class_weights.sum())
        # For each attribute and code, its cases, and how many more of them are of the class than chance would have.
        self._counts = [(np.bincount(codes, table.weight), np.bincount(codes, surplus)) for codes in table.codes]
        self.dependency: Floats = np.array([(more**2 / (cases + 2)).sum() + 1e-9 for cases, more in self._counts])
        self.ranking = cache(self._ranking)
        self.test = cache(self._test)

    def _ranking(self, attribute: int) -> tuple[Ints, Ints]:
        """The rank of each code, or -1, and of each row. Categories are ranked by how much they favour the class."""
        cases, more = self._counts[attribute]
        if self.table.scales[attribute].ordered:
            codes = np.arange(MISSING if cases[MISSING] else 1, self.table.sizes[attribute])
        else:
            codes = np.flatnonzero(cases)
            codes = codes[np.argsort((more / (cases + 1))[codes], kind="stable")]
        ranks = np.full(self.table.sizes[attribute], -1, np.int32)
        ranks[codes] = np.arange(len(codes)) * min(len(codes), MOST_RANKS) // len(codes)
        return ranks, ranks[self.table.codes[attribute]]

    def _test(self, attribute: int, first: int, last: int) -> Test:
        ranks = self.ranking(attribute)[0]
        return attribute, runs_of(np.flatnonzero((first <= ranks) & (ranks <= last)).tolist())


def _tree(table: Table, view: View, levels: tuple[int, ...], inside: Flags, max_length: int) -> Tree:
    """A node concludes the class that it favours most. Its rule is kept unless the rows outside say otherwise.

    Its figures are counted on all rows, as those of a rule are.
    """
    ranks = np.array([view.ranking(a)[1] for a in levels], np.int32).reshape(len(levels), len(table))
    splits, cases = split(
        ranks, table.decision, table.weight, (~inside).astype(np.int32), len(table.classes), max_length
    )
    within, without, each = cases[:, 0], cases[:, 1], np.arange(len(cases))
    share, totals = table.class_weights / table.class_weights.sum(), within.sum(axis=1)
    decision = ((within - totals[:, None] * share) / np.sqrt(share + 1e-12)).argmax(axis=1)
    kept = without[each, decision] >= share[decision] * without.sum(axis=1)
    every = within + without
    support = every[each, decision]
    figures = (decision, support / every.sum(axis=1), support / np.maximum(every[0, decision], 1e-300), kept)
    nodes = [Node((), (), 0, 0.0, 0.0, kept=False)]
    for (parent, level, first, last), *rule in zip(
        splits[1:, : LAST + 1].tolist(), *(figure[1:].tolist() for figure in figures), strict=True
    ):
        above = nodes[parent].tests
        others = above[:-1] if above and above[-1][0] == levels[level] else above
        nodes.append(Node(above, (*others, view.test(levels[level], first, last)), *rule))
    return Tree(levels, nodes[1:])
