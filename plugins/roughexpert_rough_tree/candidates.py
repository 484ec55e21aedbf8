"""From the nodes of trees to candidate rules, and from the rules that were chosen back to their nodes."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from roughexpert.plugin import RuleSet
from roughexpert_rough_tree.tree import Test, Tree


class Source(NamedTuple):
    """The positions of a rule's tree and node, and of all that node's tests among the terms."""

    tree: int
    node: int
    items: tuple[int, ...]


Sources = dict[tuple[tuple[int, ...], int], Source]
"""By a rule's positions among the terms, and its decision."""


def candidates(trees: list[Tree]) -> tuple[RuleSet, Sources]:
    """The kept rules, each also without some of the tests above its node, which the levels forced on it."""
    # A test may list hundreds of values. Nodes share the one object, so it is known by its identity.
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
                whole.setdefault((items, node.decision), Source(t, n, items))
                last = numbers[id(node.tests[-1])]
                for shorter in _shortened(items, last):
                    if (shorter, node.decision) not in shortened:
                        shortened[shorter, node.decision] = Source(t, n, items)
    sources = shortened | whole
    rules = RuleSet(
        terms,
        np.cumsum([0, *(len(items) for items, _ in sources)], dtype=np.int64),
        np.fromiter(chain.from_iterable(items for items, _ in sources), np.int32),
        np.array([decision for _, decision in sources], np.int32),
    )
    return rules, sources


def _shortened(items: tuple[int, ...], last: int) -> Iterator[tuple[int, ...]]:
    """The `last` test with all but one of the others, and with just one."""
    for place, item in enumerate(items):
        if item != last:
            yield items[:place] + items[place + 1 :]
            if len(items) > 3:
                yield min(item, last), max(item, last)


def starred(trees: list[Tree], sources: Sources, terms: list[Test], chosen: RuleSet) -> list[Tree]:
    """The trees with only the node of each chosen rule as kept. `terms` are the candidates', as rules write them."""
    wanted = {(frozenset(chosen.terms_of(rule)), k) for rule, k in enumerate(chosen.decision.tolist())}
    in_use = {term for tests, _ in wanted for term in tests}
    used = {item for item, term in enumerate(terms) if term in in_use}
    stars: dict[tuple[int, int], list[tuple[int, ...]]] = {}
    for (items, decision), (t, n, whole) in sources.items():
        if used.issuperset(items) and (rule := (frozenset(terms[item] for item in items), decision)) in wanted:
            wanted.remove(rule)
            stars.setdefault((t, n), []).append(tuple(terms[item][0] for item in whole if item not in items))
    marked = [tree._replace(nodes=[node._replace(kept=False) for node in tree.nodes]) for tree in trees]
    for (t, n), omissions in stars.items():
        marked[t].nodes[n] = trees[t].nodes[n]._replace(omissions=tuple(omissions))
    return marked
