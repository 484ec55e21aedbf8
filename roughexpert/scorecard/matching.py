"""Which rules match which rows, as bitsets: bit i of word w stands for row 64·w + i."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from roughexpert.rough.sets import unpacked
from roughexpert.runtime.kernels import Bits, Flags, Floats, Ints, Longs, kernel, lowest_bit
from roughexpert.runtime.messages import progress
from roughexpert.scorecard.rules import RuleSet
from roughexpert.tables.table import Table

BLOCK_WORDS = 1 << 21  # the bitsets of one block of rows take about 16 MB at most
BLOCK_ROWS = 1 << 14


def blocks(codes: Ints, rules: RuleSet) -> Iterator[tuple[slice, Bits]]:
    """The rows of `codes[attribute, row]` a block at a time, each with one bitset per rule of the rows it matches."""
    attributes, rows = codes.shape
    runs = rules.runs
    tops = np.zeros(attributes, np.int64)
    np.maximum.at(tops, runs[:, 1], runs[:, 3] + 2)
    offsets = np.concatenate([[0], np.cumsum(tops)])
    height = int(offsets[-1]) + len(rules.terms) + len(rules) + 1
    step = min(BLOCK_ROWS, 64 * max(1, BLOCK_WORDS // height))
    codes = np.ascontiguousarray(codes)
    for start in range(0, rows, step):
        stop = min(start + step, rows)
        words = (stop - start + 63) // 64
        below, terms = np.zeros((offsets[-1], words), np.uint64), np.zeros((len(rules.terms), words), np.uint64)
        matched = np.empty((len(rules), words), np.uint64)
        _match_terms(codes, start, stop, offsets, runs, below, terms)
        _match_rules(terms, rules.starts, rules.items, stop - start, matched)
        yield slice(start, stop), matched


def match_bits(table: Table, rules: RuleSet) -> Bits:
    """`bits[rule, word]` for all rows of the table, whatever the rules' layers."""
    parts = [matched for _, matched in blocks(table.codes, rules)]
    return np.concatenate(parts, axis=1) if parts else np.zeros((len(rules), 0), np.uint64)


def matches(table: Table, rules: RuleSet) -> Flags:
    """`matched[rule, row]`, whatever the rules' layers. It takes a byte for each pair."""
    return unpacked(match_bits(table, rules), len(table))


@dataclass(frozen=True, eq=False)
class Measures:
    """Weighted counts: per rule, the cases that it matches and those of them with its decision; per class, all its
    cases and those that no rule matches. A layered rule counts only the cases that reach its layer."""

    decision: Ints
    matched: Floats
    support: Floats
    cases: Floats
    unmatched: Floats

    @property
    def confidence(self) -> Floats:
        """Support ÷ matched cases, or 0 for a rule that matches nothing."""
        return self.support / np.where(self.matched > 0, self.matched, 1)

    @property
    def coverage(self) -> Floats:
        """Support ÷ all cases of the rule's decision."""
        return self.support / np.where(self.cases > 0, self.cases, 1)[self.decision]

    def __add__(self, other: "Measures") -> "Measures":
        """The measures of the same rules on the rows of both."""
        return Measures(
            self.decision,
            self.matched + other.matched,
            self.support + other.support,
            self.cases + other.cases,
            self.unmatched + other.unmatched,
        )


def measure(table: Table, rules: RuleSet) -> Measures:
    """Count each rule's cases in the table."""
    return count(table.codes, table.decision, table.weight, len(table.classes), rules)


def count(codes: Ints, decision: Ints, weight: Floats, classes: int, rules: RuleSet) -> Measures:
    """`measure` on bare arrays. A rule of layer 0 counts every case, and keeps none from the layers."""
    layer = np.ones(len(rules), np.int32) if rules.layer is None else rules.layer
    order = np.argsort(layer, kind="stable")
    matched, support, unmatched = np.zeros(len(rules)), np.zeros(len(rules)), np.zeros(classes)
    for rows, bits in blocks(codes, rules):
        progress("Counting cases", rows.start, len(decision))
        seen = np.zeros((2, bits.shape[1]), np.uint64)
        _count(bits, order, layer, rules.decision, decision[rows], weight[rows], seen, matched, support, unmatched)
    return Measures(rules.decision, matched, support, np.bincount(decision, weight, classes).astype(float), unmatched)


@kernel
def _match_terms(codes: Ints, start: int, stop: int, offsets: Longs, runs: Longs, below: Bits, terms: Bits) -> None:
    """Fill the zeroed `terms` for rows start to stop. `runs` has rows of (term, attribute, first code, last code).

    `below[offsets[a] + c]` becomes the rows whose code on a is less than c, so any run is a difference of two.
    """
    for a in range(codes.shape[0]):
        base, end = offsets[a], offsets[a + 1]
        if base == end:
            continue
        for row in range(stop - start):
            place = base + codes[a, start + row] + 1
            if place < end:
                below[place, row >> 6] |= np.uint64(1) << np.uint64(row & 63)
        for place in range(base + 1, end):
            for word in range(below.shape[1]):
                below[place, word] |= below[place - 1, word]
    for run in range(len(runs)):
        term, low, high = runs[run, 0], offsets[runs[run, 1]] + runs[run, 2], offsets[runs[run, 1]] + runs[run, 3] + 1
        for word in range(below.shape[1]):
            terms[term, word] |= below[high, word] & ~below[low, word]


@kernel
def _match_rules(terms: Bits, starts: Longs, items: Ints, rows: int, matched: Bits) -> None:
    """Fill `matched[rule]` with the intersection of the rule's terms. Bits past the last row are 0."""
    words = matched.shape[1]
    for rule in range(len(matched)):
        for word in range(words):
            matched[rule, word] = ~np.uint64(0)
        matched[rule, words - 1] >>= np.uint64(64 * words - rows)
        for item in range(starts[rule], starts[rule + 1]):
            term = items[item]
            for word in range(words):
                matched[rule, word] &= terms[term, word]


@kernel
def _count(
    bits: Bits,
    order: Longs,
    layer: Ints,
    concludes: Ints,
    decision: Ints,
    weight: Floats,
    seen: Bits,
    matched: Floats,
    support: Floats,
    unmatched: Floats,
) -> None:
    """Add one block's weights to the three totals, visiting rules in `order`, which is by layer.

    `seen[0]` holds the rows that earlier layers took, and `seen[1]` those and the current layer's so far.
    """
    current = 0
    for rule in order:
        if layer[rule] != current:
            current = layer[rule]
            for word in range(bits.shape[1]):
                seen[0, word] = seen[1, word]
        total, right = 0.0, 0.0
        for word in range(bits.shape[1]):
            rest = bits[rule, word] & ~seen[0, word]
            if current > 0:
                seen[1, word] |= rest
            while rest:
                row = 64 * word + lowest_bit(rest)
                rest &= rest - np.uint64(1)
                total += weight[row]
                right += weight[row] * (decision[row] == concludes[rule])
        matched[rule] += total
        support[rule] += right
    for row in range(len(decision)):
        if not (seen[1, row >> 6] >> np.uint64(row & 63)) & np.uint64(1):
            unmatched[decision[row]] += weight[row]
