"""Rules for noisy tables: each class of U/B is shortened step by step, and every short form is a candidate."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from roughexpert.plugin import (
    MISSING,
    Bits,
    Floats,
    Ints,
    RuleSet,
    Table,
    kernel,
    lowest_bit,
    match_bits,
    progress,
    thinned,
)
from roughexpert.plugin.toolkit import Groups
from roughexpert_granularity.bounds import Box, Span

MOST_CLASSES = 500
PRIOR_CASES = 8.0  # confidence is estimated as if a rule also matched this many cases in the table's proportions
BATCH = 64


class Rows(NamedTuple):
    """The rows that pass each test, each row's decision and cases, and each decision's share of the cases."""

    passing: Bits
    decision: Ints
    cases: Floats
    prior: Floats


def short_forms(table: Table, groups: list[Groups], reduct: Sequence[int], cases: Floats, max_length: int) -> list[Box]:
    """The forms of at most `max_length` conditions that classes of U/`reduct` take as their tests are dropped."""
    seeds = thinned(table.project(reduct), MOST_CLASSES)
    known: dict[Span, int] = {}
    tests = np.full((len(seeds), 2 * len(reduct)), -1, np.int32)
    for place, a in enumerate(reduct):
        for code in np.unique(seeds.codes[place]).tolist():
            for side, span in enumerate(_tests(table, a, code, groups[a].last.item(code))):
                tests[seeds.codes[place] == code, 2 * place + side] = known.setdefault(span, len(known))
    spans = list(known)
    passing = match_bits(table, RuleSet.of_terms(([(a, ((first, last),))], 0) for a, first, last in spans))
    rows = Rows(passing, table.decision, cases, np.bincount(table.decision, cases) / cases.sum())
    order, scratch = np.full_like(tests, -1), np.empty((tests.shape[1] + 2, passing.shape[1]), np.uint64)
    for first in range(0, len(seeds), BATCH):
        progress("Shortening rules", first, len(seeds))
        batch = slice(first, first + BATCH)
        order[batch] = tests[batch]
        _rank_tests(rows, seeds.decision[batch], order[batch], scratch)

    rules: dict[Box, None] = {}
    for ranked, decision in zip(order.tolist(), seeds.decision.tolist(), strict=True):
        box: dict[int, Span] = {}
        for a, first, last in (spans[test] for test in ranked if test >= 0):
            _, low, high = box.get(a, (a, first, last))
            box[a] = (a, max(first, low), min(last, high))
            if len(box) > max_length:
                break
            rules[tuple(sorted(box.values())), decision] = None
    return list(rules)


def _tests(table: Table, a: int, first: int, last: int) -> list[Span]:
    """What a class asks of one attribute. An interval is two bounds, so that either can go alone."""
    top = int(table.sizes[a]) - 1
    if first in (MISSING, 1) or last == top or not table.scales[a].ordered:
        return [(a, first, last)]
    return [(a, first, top), (a, 1, last)]


@kernel
def _rank_tests(rows: Rows, concludes: Ints, tests: Ints, scratch: Bits) -> None:
    """Reorder each rule's `tests`, padded with -1, so that dropping from the end always leaves the best confidence.

    `passing[test]` holds a test's rows. On a tie the later test goes. `scratch[i]` holds the rows that pass the first
    i tests, and `scratch[-1]` those that pass the tests after the one on trial.
    """
    passing, decision, cases, prior = rows
    words = passing.shape[1]
    for rule in range(len(tests)):
        own, length = tests[rule], 0
        for i in range(len(own)):
            test, own[i] = own[i], -1
            if test >= 0:
                own[length] = test
                length += 1
        right, total, fresh = PRIOR_CASES * prior[concludes[rule]], PRIOR_CASES, True
        while length > 1:
            for word in range(words):
                scratch[0, word] = scratch[-1, word] = ~np.uint64(0)
            for i in range(length):
                for word in range(words):
                    scratch[i + 1, word] = scratch[i, word] & passing[own[i], word]
            best, best_right, best_total = -1, -1.0, 1.0
            for i in range(length if fresh else length - 1, -1, -1):
                new_right, new_total = right, total
                for word in range(words):
                    rest = scratch[i, word]
                    if i < length:
                        rest &= scratch[-1, word] & ~passing[own[i], word]
                        scratch[-1, word] &= passing[own[i], word]
                    while rest:
                        row = np.uint64(64 * word + lowest_bit(rest))
                        rest &= rest - np.uint64(1)
                        new_total += cases[row]
                        new_right += cases[row] * (decision[row] == concludes[rule])
                if i == length:  # not a trial: the count of the whole rule, made once
                    right, total, fresh = new_right, new_total, False
                elif new_right * best_total > best_right * new_total:
                    best, best_right, best_total = i, new_right, new_total
            right, total, length = best_right, best_total, length - 1
            for i in range(best, length):
                own[i], own[i + 1] = own[i + 1], own[i]
