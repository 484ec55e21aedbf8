"""Moving a rule's bounds from the edges of a coarse class to where the decision really changes."""

import math
from typing import NamedTuple

import numpy as np

from roughexpert.plugin import MISSING, Bits, Flags, Floats, Ints, Longs, RuleSet, Table, kernel, lowest_bit, match_bits

Span = tuple[int, int, int]
"""An attribute, and the first and last code that pass."""

Box = tuple[tuple[Span, ...], int]
"""A rule: its spans in the order of their attributes, and its decision."""


class Cases(NamedTuple):
    """The rows, and which attributes have bounds. `below[offsets[a] + c]` holds the rows whose code on a is under c."""

    codes: Ints
    decision: Ints
    weight: Floats
    ordered: Flags
    offsets: Longs
    below: Bits


def with_sharp_bounds(table: Table, weight: Floats, boxes: list[Box]) -> list[Box]:
    """Each rule with each of its bounds moved to where it best parts the cases that pass its other conditions."""
    used = sorted({a for spans, _ in boxes for a, _, _ in spans})
    sizes = np.zeros(len(table.scales), np.int64)
    sizes[used] = table.sizes[used] + 1
    offsets = np.concatenate([[0], sizes.cumsum()])
    below = np.zeros((offsets[-1], (len(table) + 63) // 64), np.uint64)
    for a in used:
        up_to = RuleSet.of_terms(([(a, ((0, code),))], 0) for code in range(table.sizes[a]))
        below[offsets[a] + 1 : offsets[a + 1]] = match_bits(table, up_to)
    ordered = np.array([scale.ordered for scale in table.scales], np.bool_)
    cases = Cases(table.codes, table.decision, weight, ordered, offsets, below)
    tally, moved = np.empty((sizes.max(initial=0), 2)), []
    for spans, decision in boxes:
        array = np.array(spans, np.int64)
        _move_bounds(cases, array, decision, tally)
        moved.append((tuple((a, first, last) for a, first, last in array.tolist()), decision))
    return list(dict.fromkeys(moved))


@kernel
def _move_bounds(cases: Cases, spans: Longs, decision: int, tally: Floats) -> None:
    """Two passes, since one bound shows better once the others are right."""
    for turn in range(2 * len(spans)):
        own = turn % len(spans)
        a, first, last = spans[own, 0], spans[own, 1], spans[own, 2]
        top = cases.offsets[a + 1] - cases.offsets[a] - 2
        if cases.ordered[a] and first != MISSING:
            _tally(cases, spans, own, decision, tally)
            if first > 1:
                first = spans[own, 1] = _best_end(tally, last, 1, -1, first)
            if last < top:
                spans[own, 2] = _best_end(tally, first, top, 1, last)


@kernel
def _tally(cases: Cases, spans: Longs, own: int, decision: int, tally: Floats) -> None:
    """`tally[code]` becomes the weight of other decisions and of this one, in the rows that pass all other spans."""
    codes, labels, weight, _, offsets, below = cases
    a = spans[own, 0]
    for code in range(offsets[a + 1] - offsets[a]):
        tally[code, 0] = tally[code, 1] = 0.0
    for word in range(below.shape[1]):
        rest = below[offsets[a + 1] - 1, word]
        for other in range(len(spans)):
            if other != own:
                start = offsets[spans[other, 0]]
                rest &= below[start + spans[other, 2] + 1, word] & ~below[start + spans[other, 1], word]
        while rest:
            row = 64 * word + lowest_bit(rest)
            rest &= rest - np.uint64(1)
            tally[codes[a, row], np.int64(labels[row] == decision)] += weight[row]


@kernel
def _best_end(tally: Floats, start: int, stop: int, step: int, present: int) -> int:
    """Of the codes from `start` to just before `stop`, where to end a span so that the least entropy is left."""
    all_wrong, all_right = 0.0, 0.0
    for code in range(start, stop + step, step):
        all_wrong += tally[code, 0]
        all_right += tally[code, 1]
    best, least, wrong, right = present, math.inf, 0.0, 0.0
    for code in range(start, stop, step):
        wrong += tally[code, 0]
        right += tally[code, 1]
        if right * all_wrong > wrong * all_right:
            entropy = _entropy(right, wrong) + _entropy(all_right - right, all_wrong - wrong)
            if entropy < least - 1e-9 or (entropy < least + 1e-9 and code == present):
                best, least = code, entropy
    return best


@kernel
def _entropy(some: float, others: float) -> float:
    """Summed over the cases of two kinds."""
    if some <= 1e-9 or others <= 1e-9:
        return 0.0
    return some * math.log1p(others / some) + others * math.log1p(some / others)
