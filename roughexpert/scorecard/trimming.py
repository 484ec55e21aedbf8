"""Cutting a set of unweighted rules down to a size, so that those left decide the most cases rightly."""

import heapq
from dataclasses import replace

import numpy as np

from roughexpert.rough.sets import unpacked
from roughexpert.runtime.messages import progress
from roughexpert.scorecard.matching import match_bits, measure
from roughexpert.scorecard.rules import RuleSet
from roughexpert.scorecard.selection import thinned
from roughexpert.tables.table import Table

POOL = 10_000
ROWS = 30_000


def trimmed(table: Table, rules: RuleSet, most: int) -> RuleSet:
    """At most `most` of the rules, in their order, taken greedily by the cases that they put right under `best`."""
    counted = measure(table, rules)
    by_class = np.lexsort((-counted.support, rules.decision))
    classes = rules.decision[by_class]
    in_turns = by_class[np.argsort(np.arange(len(rules)) - np.searchsorted(classes, classes), kind="stable")]
    if most >= POOL:
        return rules.take(np.sort(in_turns[:most]))
    pool = in_turns[:POOL]
    layer = np.ones(len(rules)) if rules.layer is None else rules.layer
    pool = pool[np.lexsort((-counted.coverage[pool], -counted.confidence[pool], layer[pool]))]

    table = thinned(table, ROWS)
    bits = match_bits(table, replace(rules.take(pool), layer=None))
    decider = np.full(len(table), len(pool))
    # The default earns half marks, so that the commonest class gets rules too, but later.
    marks = (table.decision == table.majority) / 2
    heap = [(-np.inf, -counted.support[rule], rank) for rank, rule in enumerate(pool.tolist())]
    heapq.heapify(heap)
    kept: list[int] = []
    while heap and len(kept) < most:
        _, support, rank = heapq.heappop(heap)
        rows = np.flatnonzero(unpacked(bits[rank], len(table)) & (decider > rank))
        right = table.decision[rows] == rules.decision[pool[rank]]
        entry = (-float((table.weight[rows] * (right - marks[rows])).sum()), support, rank)
        if heap and entry > heap[0]:
            heapq.heappush(heap, entry)
        elif entry[0] <= 0:
            progress("Selecting rules", len(kept), most)
            kept.append(rank)
            decider[rows], marks[rows] = rank, right
    return rules.take(np.sort(pool[kept]))
