"""The exact rules: each class of U/B concludes its majority, without the conditions that leave its confidence alone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from roughexpert.plugin import (
    TURN,
    Bits,
    Budget,
    Flags,
    Ints,
    Longs,
    RuleSet,
    Table,
    Turn,
    kernel,
    lowest_bit,
    partition,
    run_branches,
    whole_weights,
)

BRANCH_RULES = 4096


class Index(NamedTuple):
    """A table's rows in dictionary order, so that those that agree on the first attributes are one range.

    `values[j, row]` numbers each pair of an attribute and a code, and its last line each decision. Value v has the
    rows `listed[starts[v]:starts[v + 1]]`. If that is one in 64 or more, `bits[dense[v]]` holds them too; otherwise
    `dense[v]` is -1. So a rule is counted in about n/64 steps, and the index stays a few times the table's size.
    """

    values: Ints
    weight: Longs
    listed: Ints
    starts: Longs
    dense: Longs
    bits: Bits


def shortened_rules(table: Table, reduct: Sequence[int], budget: float) -> RuleSet:
    """Conditions are tried last column first. A rule keeps at least one, and duplicates are removed."""
    if not reduct:
        return RuleSet.of([])
    table = replace(table, weight=whole_weights(table.weight).astype(np.float64)).project(reduct)
    classes = partition(table, range(len(reduct)))
    by_weight = np.lexsort((table.decision, -table.weight, classes))
    majorities = by_weight[np.flatnonzero(np.diff(classes[by_weight], prepend=-1))]

    order = np.lexsort(table.codes[::-1])
    seeds = np.argsort(order)[majorities]
    account = Budget("Shortening the rules", budget, "Leave out --exact, or raise the option budget.")
    kept = np.empty((len(table), len(reduct)), np.bool_)
    ranked = np.sort(seeds)
    branches = [ranked[first : first + BRANCH_RULES] for first in range(0, len(ranked), BRANCH_RULES)]
    for rows, flags in run_branches(_turn, [_index(table.take(order))], branches, account):
        kept[rows] = flags

    rules = table.take(majorities)
    rules = replace(rules, codes=np.where(kept[seeds].T, rules.codes, np.int32(-1))).merged()
    tested = rules.codes.T >= 0
    starts = np.concatenate([[0], tested.sum(axis=1).cumsum()])
    found = RuleSet.of_values(
        table.sizes, starts, np.nonzero(tested)[1].astype(np.int32), rules.codes.T[tested], rules.decision
    )
    return replace(found, terms=[(reduct[j], runs) for j, runs in found.terms])


def _index(table: Table) -> Index:
    offsets = np.concatenate([[0], np.cumsum(table.sizes)]).astype(np.int32)
    values = np.vstack([table.codes, table.decision]) + offsets[:, None]
    counts = np.bincount(values.ravel())
    common = np.flatnonzero(64 * counts >= len(table))
    dense, bits = np.full(len(counts), -1), np.zeros((len(common), (len(table) + 63) // 64), np.uint64)
    dense[common] = np.arange(len(common))
    for line, value, j in zip(bits, common, np.searchsorted(offsets, common, side="right") - 1, strict=True):
        packed = np.packbits(values[j] == value, bitorder="little")
        line.view(np.uint8)[: len(packed)] = packed
    listed = np.concatenate([np.argsort(line).astype(np.int32) for line in values[:-1]])
    return Index(values, table.weight.astype(np.int64), listed, np.concatenate([[0], counts.cumsum()]), dense, bits)


def _turn(index: Index, seeds: Longs) -> Turn[tuple[Longs, Flags]]:
    width = len(index.values) - 1
    kept, ranges, tests = np.empty((len(seeds), width), np.bool_), np.empty((width + 1, 2), int), np.empty(width, int)
    done, steps = _shorten(index, seeds, TURN, ranges, tests, kept)
    return Turn((seeds[:done], kept[:done]), steps, done, [seeds[done:]] if done < len(seeds) else [])


@kernel
def _shorten(index: Index, seeds: Longs, most_steps: int, ranges: Longs, tests: Longs, kept: Flags) -> tuple[int, int]:
    """Fill `kept[rule, j]` for the rules of the rows `seeds`. Returns how many were done, and the steps taken.

    `ranges[j]` is the rows that agree with the seed on the first j attributes, and `tests[:length]` the later ones
    that stayed. A pass with j at the width counts the whole rule. A certain rule looks only for one row against it.
    """
    values, weight, listed, starts, dense, bits = index
    width, steps = len(tests), 0
    for rule in range(len(seeds)):
        seed, goal = seeds[rule], values[width, seeds[rule]]
        ranges[0, 0], ranges[0, 1] = 0, len(weight)
        for j in range(width):
            for side in range(2):
                low, high = ranges[j, 0], ranges[j, 1]
                while low < high:
                    middle = (low + high) >> 1
                    below = values[j, middle] < values[j, seed] + side
                    low, high = (middle + 1, high) if below else (low, middle)
                ranges[j + 1, side] = low
        whole_right, whole_total, length, rarest, fewest = 0, 0, 0, 0, len(weight) + 1
        for j in range(width, -1, -1):
            low, high, right, total = ranges[j, 0], ranges[j, 1], 0, 0
            certain = j < width and whole_right == whole_total
            if length and dense[rarest] < 0:
                by_list = fewest < high - low
                for i in range(fewest if by_list else high - low):
                    row, passed = listed[starts[rarest] + i] if by_list else low + i, 0
                    while low <= row < high and passed < length:
                        if values[tests[passed], row] != values[tests[passed], seed]:
                            break
                        passed += 1
                    steps += 4 + 2 * passed
                    if passed == length:
                        total += weight[row]
                        right += weight[row] * (values[width, row] == goal)
            else:
                for word in range(low >> 6, (high + 63) >> 6):
                    rest = ~bits[dense[goal], word] if certain and dense[goal] >= 0 else ~np.uint64(0)
                    for i in range(length):
                        rest &= bits[dense[values[tests[i], seed]], word]
                    steps += 1 + length
                    while rest:
                        row = 64 * word + lowest_bit(rest)
                        rest &= rest - np.uint64(1)
                        steps += 2
                        if low <= row < high:
                            total += weight[row]
                            right += weight[row] * (values[width, row] == goal)
                    if certain and right < total:
                        break
            if j == width:
                whole_right, whole_total = right, total
                continue
            kept[rule, j] = right * whole_total != whole_right * total or j == length == 0
            if kept[rule, j]:
                tests[length], length, value = j, length + 1, values[j, seed]
                if starts[value + 1] - starts[value] < fewest:
                    rarest, fewest = value, starts[value + 1] - starts[value]
        if steps > most_steps:
            return rule + 1, steps
    return len(seeds), steps
