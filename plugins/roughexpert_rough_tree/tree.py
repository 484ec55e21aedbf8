"""A decision tree with one attribute per level, and how it prints."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from roughexpert.plugin import Table

Test = tuple[int, tuple[tuple[int, int], ...]]
"""An attribute's position, and the codes that pass, as (first, last) pairs."""


class Node(NamedTuple):
    """The rule "if all `tests`, then `decision`", with its figures, and whether it is `kept`.

    `above` is the tests of the node that it hangs from. A kept node gives a rule for each of its `omissions`: the
    attributes whose tests that rule leaves out.
    """

    above: tuple[Test, ...]
    tests: tuple[Test, ...]
    decision: int
    confidence: float
    coverage: float
    kept: bool
    omissions: tuple[tuple[int, ...], ...] = ((),)


class Tree(NamedTuple):
    """The attributes of a reduct in the order of their levels, and the nodes below the root, parents first.

    With `negations`, a test reads "is not" where that is shorter.
    """

    levels: tuple[int, ...]
    nodes: list[Node]
    negations: bool = False


def lines(table: Table, tree: Tree) -> Iterator[str]:
    """One line for each node, indented under its parent. A star marks the rules that are kept."""
    children = defaultdict(list)
    for node in reversed(tree.nodes):
        children[node.above].append(node)
    waiting = [(0, node) for node in children[()]]
    while waiting:
        depth, node = waiting.pop()
        attribute, runs = node.tests[-1]
        condition = table.scales[attribute].condition(runs, tree.negations)
        omitted = (" and ".join(table.scales[a].name for a in each) for each in node.omissions if node.kept)
        stars = (f" * without {names}" if names else " *" for names in omitted)
        yield (
            f"{'|  ' * depth}{condition} -> {table.classes[node.decision]} "
            f"(confidence {node.confidence:.2f}, coverage {node.coverage:.2f}){','.join(stars)}"
        )
        waiting += [(depth + 1, child) for child in children[node.tests]]


def cut_back(tree: Tree) -> Tree:
    """The tree with only those splits that lead to a kept rule."""
    needed: set[tuple[Test, ...]] = set()
    for node in reversed(tree.nodes):
        if node.kept or node.tests in needed:
            needed.add(node.above)
    return tree._replace(nodes=[node for node in tree.nodes if node.above in needed])
