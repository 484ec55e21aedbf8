"""Rough tree for noisy tables: many samples, one greedy reduct and one tree of each, and the rules that hold."""

from dataclasses import replace
from functools import cache

import numpy as np

from roughexpert.plugin import (
    MISSING,
    Brief,
    Flags,
    Floats,
    Ints,
    Longs,
    Table,
    evidence,
    greedy_reduct,
    progress,
    runs_of,
)
from roughexpert.plugin.toolkit import coarse_codes, groups_of_codes
from roughexpert_rough_tree.splitting import LAST, Rows, split
from roughexpert_rough_tree.tree import Node, Test, Tree

POOL = 16  # attributes among which a sample's reduct is sought
FEWEST_ROWS = 32  # in a sample, since half of a tiny table shows nothing
MOST_RANKS = 64  # an ordered attribute with more values than this branches on groups of them
MANY_VALUES = 64  # with more categories than this, an attribute branches in two, and only if it clearly matters


def noisy_trees(table: Table, count: int, max_length: int, brief: Brief) -> list[Tree]:
    """Each tree serves one class, in turn: its reduct tells that class from the rest, in a random half of the rows.

    Attributes are drawn in proportion to how much that class depends on them, and the levels keep the order of the
    draw. Noise leaves no value wholly inside a class, so the published K cannot rank them.
    """
    table = replace(table, weight=evidence(table).sum(axis=0))
    rng, trees = np.random.default_rng(brief.seed), []
    classes = np.argsort(-table.class_weights, kind="stable")[: np.count_nonzero(table.class_weights)].tolist()
    prices = 1.0 if brief.attribute_costs is None else (1 + brief.attribute_costs) / 2
    coarse = coarse_codes(table, groups_of_codes(table, table.weight))
    views = cache(lambda decision: View(table, coarse, decision))
    for number in range(count):
        progress("Growing trees", number, count)
        view = views(classes[number % len(classes)])
        inside = rng.permutation(len(table)) < max(FEWEST_ROWS, (len(table) + 1) // 2)
        pool = np.argsort(rng.exponential(size=len(table.scales)) * prices / (view.dependency + 1e-9))
        pool = pool[view.usable[pool]][:POOL]
        sample = Table(
            tuple(table.scales[a] for a in pool),
            table.target,
            view.coarse(pool),
            view.own,
            table.weight,
            table.origin[:0],
        ).take(inside)
        trees.append(
            _tree(table, view, tuple(pool[list(greedy_reduct(sample, start=()))].tolist()), inside, max_length, brief)
        )
    return trees


class View:
    """The attributes as they bear on one class."""

    def __init__(self, table: Table, coarse: Ints, decision: int) -> None:
        self.table, self.own = table, (table.decision == decision).astype(np.int32)
        surplus = table.weight * (self.own - table.class_weights[decision] / table.class_weights.sum())
        # For each attribute and code, its cases, and how many more of them are of the class than chance would have.
        self._counts = [(np.bincount(codes, table.weight), np.bincount(codes, surplus)) for codes in table.codes]
        self._coarse, self._many = (
            coarse,
            np.array([not s.ordered and s.size > MANY_VALUES for s in table.scales], bool),
        )
        grouped = ((np.bincount(codes, table.weight), np.bincount(codes, surplus)) for codes in coarse)
        self.dependency: Floats = np.array([(more**2 / (cases + 2)).sum() for cases, more in grouped])
        self.usable: Flags = ~self._many
        variance = float(table.weight @ (surplus / table.weight) ** 2 / table.weight.sum())
        for a in np.flatnonzero(self._many).tolist():
            by_chance = variance * self._counts[a][0] / (self._counts[a][0] + 2)
            self.dependency[a] = max(0, self.dependency[a] - by_chance.sum())
            self.usable[a] = self.dependency[a] > 4 * np.sqrt(2 * by_chance @ by_chance)
        self.ranking = cache(self._ranking)
        self.test = cache(self._test)

    def coarse(self, attributes: Longs) -> Ints:
        """The codes on which a reduct is sought."""
        codes = self._coarse[attributes]
        for place in np.flatnonzero(self._many[attributes]).tolist():
            codes[place] = 1 + self.ranking(attributes.item(place))[1]
        return codes

    def _ranking(self, attribute: int) -> tuple[Ints, Ints]:
        """The rank of each code, or -1, and of each row. Categories are ranked by how much they favour the class.

        A blank has no rank unless blanks are ordinary, since no rule could speak of it.
        """
        cases, more = self._counts[attribute]
        if self.table.scales[attribute].ordered:
            codes = np.arange(MISSING if cases[MISSING] else 1, self.table.sizes[attribute])
        else:
            codes = np.flatnonzero(cases)
            codes = codes[np.argsort((more / (cases + 1))[codes], kind="stable")]
        if not self.table.scales[attribute].attribute.blanks:
            codes = codes[codes != MISSING]
        ranks = np.full(self.table.sizes[attribute], -1, np.int32)
        ranks[codes] = np.arange(len(codes)) * min(len(codes), MOST_RANKS) // max(len(codes), 1)
        if self._many[attribute] and len(codes) > 1:
            below, lacking = cases[codes].cumsum()[:-1], more[codes].cumsum()[:-1]
            ranks[codes] = np.arange(len(codes)) > (lacking**2 / (below * (cases.sum() - below) + 1e-9)).argmax()
        return ranks, ranks[self.table.codes[attribute]]

    def _test(self, attribute: int, first: int, last: int) -> Test:
        ranks = self.ranking(attribute)[0]
        return attribute, runs_of(np.flatnonzero((first <= ranks) & (ranks <= last)).tolist())


def _tree(table: Table, view: View, levels: tuple[int, ...], inside: Flags, max_length: int, brief: Brief) -> Tree:
    """A node concludes the class that it favours most. If that one is under the floor, it takes the commonest.

    Its rule is kept unless the rows outside say otherwise. Its figures are counted on all rows, as a rule's are.
    """
    ranks = np.array([view.ranking(a)[1] for a in levels], np.int32).reshape(len(levels), len(table))
    splits, cases = split(
        Rows(ranks, table.decision, table.weight, (~inside).astype(np.int32)), len(table.classes), max_length
    )
    within, without, each = cases[:, 0], cases[:, 1], np.arange(len(cases))
    share, totals = table.class_weights / table.class_weights.sum(), within.sum(axis=1)
    decision = ((within - totals[:, None] * share) / np.sqrt(share + 1e-12)).argmax(axis=1)
    every = within + without
    costly = every * (1 if brief.costs is None else brief.costs)
    sure = costly[each, decision] >= brief.requirements.min_confidence * costly.sum(axis=1)
    decision = np.where(sure, decision, costly.argmax(axis=1))
    kept = without[each, decision] >= share[decision] * without.sum(axis=1)
    support = every[each, decision]
    figures = (decision, support / every.sum(axis=1), support / np.maximum(every[0, decision], 1e-300), kept)
    nodes = [Node((), (), 0, 0.0, 0.0, kept=False)]
    for (parent, level, first, last), *rule in zip(
        splits[1:, : LAST + 1].tolist(), *(figure[1:].tolist() for figure in figures), strict=True
    ):
        above = nodes[parent].tests
        others = above[:-1] if above and above[-1][0] == levels[level] else above
        nodes.append(Node(above, (*others, view.test(levels[level], first, last)), *rule))
    return Tree(levels, nodes[1:], brief.negations)
