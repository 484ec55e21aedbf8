"""From the nodes of trees to candidate rules, and from the rules that were chosen back to their nodes."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from roughexpert.plugin import RuleSet
from roughexpert_rough_tree.tree import Test, Tree


class Source(NamedTuple):
    """The positions of a rule's tree and node, and the attribute whose test it leaves out, if any."""

    tree: int
    node: int
    omitted: int | None


Sources = dict[tuple[tuple[int, ...], int], Source]
"""By a rule's positions among the terms, and its decision."""


def candidates(trees: list[Tree]) -> tuple[RuleSet, Sources]:
    """The kept rules, each also without any one of the tests above its node, which the levels forced on it."""
    # A test may list hundreds of values. Nodes share the one object, so it is hashed once and then known by identity.
    tests = {id(node.tests[-1]): node.tests[-1] for tree in trees for node in tree.nodes}
    terms = sorted(set(tests.values()))
    places = {term: place for place, term in enumerate(terms)}
    numbers = {key: places[test] for key, test in tests.items()}
    whole: Sources = {}
    shortened: Sources = {}
    for t, tree in enumerate(trees):
        for n, node in enumerate(tree.nodes):
            if node.kept:
                items = tuple(sorted(numbers[id(test)] for test in node.tests))
                whole.setdefault((items, node.decision), Source(t, n, None))
                for place, item in enumerate(items):
                    if (a := terms[item][0]) != node.tests[-1][0]:
                        shortened.setdefault((items[:place] + items[place + 1 :], node.decision), Source(t, n, a))
    sources = shortened | whole
    rules = RuleSet(
        terms,
        np.cumsum([0, *(len(items) for items, _ in sources)], dtype=np.int64),
        np.fromiter(chain.from_iterable(items for items, _ in sources), np.int32),
        np.array([decision for _, decision in sources], np.int32),
    )
    return rules, sources


def starred(trees: list[Tree], sources: Sources, terms: list[Test], chosen: RuleSet) -> list[Tree]:
    """The trees with only the node of each chosen rule as kept. `terms` are the candidates', as rules write them."""
    wanted = {(frozenset(chosen.terms_of(rule)), k) for rule, k in enumerate(chosen.decision.tolist())}
    in_use = {term for tests, _ in wanted for term in tests}
    used = {item for item, term in enumerate(terms) if term in in_use}
    stars: dict[tuple[int, int], list[int | None]] = {}
    for (items, decision), (t, n, omitted) in sources.items():
        if used.issuperset(items) and (rule := (frozenset(terms[item] for item in items), decision)) in wanted:
            wanted.remove(rule)
            stars.setdefault((t, n), []).append(omitted)
    marked = [Tree(levels, [node._replace(kept=False) for node in nodes]) for levels, nodes in trees]
    for (t, n), omissions in stars.items():
        marked[t].nodes[n] = trees[t].nodes[n]._replace(omissions=tuple(omissions))
    return marked
