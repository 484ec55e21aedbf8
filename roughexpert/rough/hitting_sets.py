"""Minimal hitting sets, by a depth-first search over bitsets after Murakami and Uno's MMCS."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from roughexpert.rough.branches import TURN, Budget, Turn, run_branches
from roughexpert.rough.sets import Sets, packed, unpacked
from roughexpert.runtime.kernels import Bits, Floats, Ints, Longs, kernel, lowest_bit, popcount

ROOM = 1 << 18  # for the items of the sets that one turn finds
COMPARED = 256  # edges among which the search picks the one to branch on


@dataclass(frozen=True, eq=False)
class Hypergraph:
    """The edges to hit, both ways round: `edges[edge]` is a bitset of items, and `hits[item]` one of edges.

    Only sets of at most `max_length` items are wanted, and only those with support: the witnesses that are in
    `keeps[item]` for all their items must weigh at least `least`, and there must be one. Results name item i
    `labels[i]`, which rises with i, and carry the `tag`.
    """

    edges: Bits
    hits: Bits
    keeps: Bits
    weight: Floats
    least: float
    max_length: int
    labels: Ints
    tag: int = 0

    @classmethod
    def of(cls, edges: Bits, items: int) -> "Hypergraph":
        """Bitsets of items, with no demand for support."""
        hits = np.concatenate(
            [packed(unpacked(edges[start : start + 4096], items).T) for start in range(0, len(edges) or 1, 4096)], 1
        )
        keeps, labels = np.ones((items, 1), np.uint64), np.arange(items, dtype=np.int32)
        return cls(edges, hits, keeps, np.ones(1), 0.0, items, labels)


@dataclass(frozen=True, eq=False)
class _Node:
    """The sets that extend `path` by one of `todo` and any of `free`. The root has neither yet."""

    graph: Hypergraph
    path: Longs = field(default_factory=lambda: np.zeros(0, np.int64))
    free: Bits | None = None
    todo: Bits | None = None


class _Problem(NamedTuple):
    """A Hypergraph as a kernel takes it."""

    edges: Bits
    hits: Bits
    keeps: Bits
    weight: Floats
    least: float
    longest: int


class _Stack(NamedTuple):
    """At depth d the set is `path[:d]`. Each of its items is the only one in some edge, so it is minimal.

    It misses the edges in `unhit[d]`, meets those in `once[d]` exactly once and keeps the witnesses in `alive[d]`.
    `todo[d]` holds the items of one missed edge that are still to try. An item joins `free[d]`, from which deeper
    levels draw, only after its own turn, so no set is reached twice.
    """

    unhit: Bits
    once: Bits
    alive: Bits
    free: Bits
    todo: Bits
    path: Longs


def minimal_hitting_sets(graphs: Iterable[Hypergraph], budget: Budget) -> Iterator[Sets]:
    """Every minimal set of items that meets all edges of one of the hypergraphs, in batches of a fixed order."""
    return run_branches(_explore, (), map(_Node, graphs), budget)


def _explore(node: _Node) -> Turn[Sets]:
    graph, start = node.graph, len(node.path)
    if not len(graph.edges):
        return Turn(Sets(graph.tag, np.zeros(1, np.int32), np.zeros(0, np.int32)), 0, 1)
    longest = min(graph.max_length, len(graph.hits), len(graph.edges))
    unhit, once = np.empty((2, longest + 2, graph.hits.shape[1]), np.uint64)
    free, todo = np.empty((2, longest + 2, graph.edges.shape[1]), np.uint64)
    alive, path = np.empty((longest + 2, graph.keeps.shape[1]), np.uint64), np.empty(longest + 2, np.int64)
    unhit[start], once[start] = packed(np.ones(len(graph.edges), np.bool_)), 0
    alive[start], path[:start] = packed(np.ones(len(graph.weight), np.bool_)), node.path
    for item in node.path:
        once[start] = once[start] & ~graph.hits[item] | unhit[start] & graph.hits[item]
        unhit[start] &= ~graph.hits[item]
        alive[start] &= graph.keeps[item]
    if node.free is None or node.todo is None:
        free[0] = packed(np.full(len(graph.hits), longest > 0))
    else:
        free[start], todo[start] = node.free, node.todo
    lengths, items = np.empty((2, ROOM + longest), np.int32)
    problem = _Problem(graph.edges, graph.hits, graph.keeps, graph.weight, float(graph.least), longest)
    stack = _Stack(unhit, once, alive, free, todo, path)
    depth, sets, used, steps = _search(problem, stack, start, node.free is None, TURN, lengths, items)
    rest = [
        _Node(graph, path[:level].copy(), free[level].copy(), todo[level].copy())
        for level in range(start, depth + 1)
        if todo[level].any()
    ]
    found = Sets(graph.tag, lengths[:sets].copy(), graph.labels[items[:used]])
    return Turn(found, steps, found.results, rest)


@kernel
def _search(
    problem: _Problem, stack: _Stack, start: int, entering: bool, turn: int, lengths: Ints, items: Ints
) -> tuple[int, int, int, int]:
    """Search below depth `start` for `turn` steps; return the depth reached, the sets and items put out, and the steps.

    The sets' `lengths` and their `items` are put out one after another.
    """
    edges, hits, keeps, weight, least, longest = problem
    unhit, once, alive, free, todo, path = stack
    depth, sets, used, steps = start, 0, 0, 0
    while depth >= start:
        if entering:
            steps += _drop_unsupported(keeps, weight, least, alive, free, depth)
            steps += _pick_edge(edges, unhit, free, todo, depth)
            entering = False
        if steps >= turn or used >= ROOM:
            break
        word = 0
        while word < todo.shape[1] and not todo[depth, word]:
            word += 1
        if word == todo.shape[1]:
            depth -= 1
            continue
        item = 64 * word + lowest_bit(todo[depth, word])
        bit = np.uint64(1) << np.uint64(item & 63)
        todo[depth, word] ^= bit
        steps += 12 + word
        minimal = True
        for place in range(depth - 1, -1, -1):
            other, w = path[place], 0
            while w < hits.shape[1] and not once[depth, w] & hits[other, w] & ~hits[item, w]:
                w += 1
            steps += 4 + w
            if w == hits.shape[1]:
                minimal = False
                break
        if not minimal:  # and it stays so in every larger set, so the item is not freed
            continue
        path[depth] = item
        missed = np.uint64(0)
        for w in range(hits.shape[1]):
            missed |= unhit[depth, w] & ~hits[item, w]
        steps += hits.shape[1]
        if not missed:  # no larger set with this item is minimal either
            for place in range(depth + 1):
                slot = used + place
                while slot > used and items[slot - 1] > path[place]:
                    items[slot] = items[slot - 1]
                    slot -= 1
                items[slot] = path[place]
            lengths[sets] = depth + 1
            sets, used, steps = sets + 1, used + depth + 1, steps + 8 * depth
        elif depth + 1 < longest:
            for w in range(hits.shape[1]):
                once[depth + 1, w] = once[depth, w] & ~hits[item, w] | unhit[depth, w] & hits[item, w]
                unhit[depth + 1, w] = unhit[depth, w] & ~hits[item, w]
            for w in range(keeps.shape[1]):
                alive[depth + 1, w] = alive[depth, w] & keeps[item, w]
            for w in range(free.shape[1]):
                free[depth + 1, w] = free[depth, w]
            free[depth, word] |= bit
            depth, entering, steps = depth + 1, True, steps + 20 + hits.shape[1] + keeps.shape[1]
    return depth, sets, used, steps


@kernel
def _drop_unsupported(keeps: Bits, weight: Floats, least: float, alive: Bits, free: Bits, depth: int) -> int:
    """Take from `free[depth]` the items that keep too little of `alive[depth]`, and return the steps."""
    steps = 0
    for word in range(free.shape[1]):
        rest = free[depth, word]
        while rest:
            item = 64 * word + lowest_bit(rest)
            rest &= rest - np.uint64(1)
            support, supported, w = 0.0, False, 0
            while w < keeps.shape[1] and not supported:
                kept = alive[depth, w] & keeps[item, w]
                while kept and not supported:
                    support += weight[64 * w + lowest_bit(kept)]
                    kept &= kept - np.uint64(1)
                    supported = support >= least
                    steps += 2
                w += 1
            steps += 2 + w
            if not supported:
                free[depth, word] ^= np.uint64(1) << np.uint64(item & 63)
    return steps


@kernel
def _pick_edge(edges: Bits, unhit: Bits, free: Bits, todo: Bits, depth: int) -> int:
    """Move the free items of a missed edge that has few of them to `todo[depth]`, and return the steps."""
    best, fewest, compared, word = 0, 1 << 62, 0, 0
    while word < unhit.shape[1] and compared < COMPARED and fewest > 1:
        rest = unhit[depth, word]
        while rest:
            edge = 64 * word + lowest_bit(rest)
            rest &= rest - np.uint64(1)
            choices = 0
            for w in range(edges.shape[1]):
                choices += popcount(edges[edge, w] & free[depth, w])
            if choices < fewest:
                best, fewest = edge, choices
            compared += 1
        word += 1
    for w in range(edges.shape[1]):
        todo[depth, w] = free[depth, w] & edges[best, w]
        free[depth, w] &= ~edges[best, w]
    return word + compared * (2 + len(edges[best]))
