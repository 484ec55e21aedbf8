"""From any algorithm's candidates, the few rules that earn their place, with weights."""

import math
from dataclasses import replace

import numpy as np

from roughexpert.runtime.kernels import Bits, Flags, Floats, Ints, Longs, kernel
from roughexpert.runtime.messages import progress
from roughexpert.scorecard.likelihood import gradients_over, rule_gain
from roughexpert.scorecard.matching import Measures, blocks, match_bits, measure
from roughexpert.scorecard.repeats import Extent, extent_of
from roughexpert.scorecard.requirements import NO_REQUIREMENTS, Requirements
from roughexpert.scorecard.rules import RuleSet
from roughexpert.scorecard.weights import Scorecard, evidence
from roughexpert.tables.table import Table

MOST_RULES = 300  # unless the user asks for more
POOL = 2_000  # candidates whose bitsets are held at once
SCANS = 12  # times that all candidates are looked at to fill the pool
MOST_PAIRS = 1 << 31  # of a candidate and a row, in one scan
MOST_CELLS = 1 << 21  # of a class and a row
MOST_ROWS, FEWEST_ROWS = 30_000, 4_000


def select_weighted(
    table: Table,
    candidates: RuleSet,
    max_rules: int | None = None,
    kept: int = 0,
    requirements: Requirements = NO_REQUIREMENTS,
) -> tuple[RuleSet, Floats]:
    """The candidates that add more likelihood than they cost to read, with positive weights, and the base scores.

    Rules are taken greedily, and all weights are refitted after each. Each meets the `requirements`, repeats no other
    and argues for its class: its confidence is above the class's share of the table. Layers are ignored. The first
    `kept` candidates are rules that the user already has: selection starts from them, and they stay as long as they
    earn their place.
    """
    candidates = replace(candidates, layer=None)
    rows = min(MOST_ROWS, max(FEWEST_ROWS, min(MOST_PAIRS // (len(candidates) + 1), MOST_CELLS // len(table.classes))))
    counted = measure(table, candidates)
    arguing = _arguing(counted) & requirements.met_by(table, candidates, counted)
    table, candidates = thinned(table, rows), candidates.take(arguing)
    card = Scorecard(evidence(table), defaults=requirements.defaults(table.class_weights))
    price = 0.2 * math.sqrt(card.mass.sum() / 500) * (1 + candidates.lengths).astype(np.float64)
    limit = MOST_RULES if max_rules is None else max_rules
    old = _start(card, table, candidates.take(np.arange(arguing[:kept].sum()))) if kept else {}
    chosen = {place: member for place, (member, _) in old.items()}
    extents = {place: extent_of(candidates, member, bits) for place, (member, bits) in old.items()}
    spent = np.zeros(len(candidates), np.bool_)
    _prune(card, old, candidates.decision, price, limit)
    for scan in range(SCANS):
        progress("Selecting rules", scan, SCANS)
        profit = np.where(spent, -np.inf, _scan(table, candidates, card) - price)
        if not (profit > 0).any() or card.size >= limit:
            break
        pool = _shortlist(profit, candidates)
        # Once the pool is worth much less than what was left out of it, it is time to look at all candidates again.
        floor = 0.0 if scan >= SCANS - 2 else np.delete(profit, pool).max(initial=0) / 4
        for place, member in _pick(card, table, candidates.take(pool), price[pool], floor, limit, extents):
            spent[pool[member]] |= chosen.setdefault(place, int(pool[member])) != pool[member]
    _prune(card, old, candidates.decision, price, limit)  # new rules may have made old ones needless
    for _ in range(30):
        card.sweep()
    weights = card.weights.round(2)
    places = np.flatnonzero(weights)
    rules = candidates.take(np.array([chosen[place] for place in places.tolist()], np.int64))
    return replace(rules, weight=weights[places]), card.base.round(2)


def argues(table: Table, rules: RuleSet) -> Flags:
    """Which rules match a larger share of their class than the table has."""
    return _arguing(measure(table, replace(rules, layer=None)))


def _arguing(counted: Measures) -> Flags:
    shares: Floats = counted.cases / counted.cases.sum()
    return counted.confidence > shares[counted.decision] * (1 + 1e-9)


def thinned(table: Table, rows: int) -> Table:
    """About this many rows at most, evenly spaced in each class and as heavy as the class. Rare ones stay whole."""
    if len(table) <= rows:
        return table
    counts = np.bincount(table.decision, minlength=len(table.classes))
    wanted = np.minimum(counts, np.maximum(counts * rows // len(table), rows // (4 * len(counts)) + 1))
    order, starts = np.argsort(table.decision, kind="stable"), np.cumsum(counts) - counts
    picks = [start + np.arange(n) * count // n for start, count, n in zip(starts, counts, wanted, strict=True) if n]
    few = table.take(np.sort(order[np.concatenate(picks)]))
    return replace(few, weight=few.weight / few.class_weights[few.decision] * table.class_weights[few.decision])


def _start(card: Scorecard, table: Table, kept: RuleSet) -> dict[int, tuple[int, Bits]]:
    """Put rules on the card. By position, return each one's number and rows."""
    members: dict[int, tuple[int, Bits]] = {}
    for member, bits in enumerate(match_bits(table, kept)):
        members.setdefault(card.add(bits, kept.decision.item(member)), (member, bits))
    card.settle(10)
    return members


def _prune(card: Scorecard, members: dict[int, tuple[int, Bits]], decision: Ints, price: Floats, limit: int) -> None:
    """Take off the card those of `members` that are not worth their price or pass the limit, the lightest first."""
    for place in sorted(members, key=card.weights.item):
        (member, bits), weight = members[place], card.weights.item(place)
        card.reweigh(place, 0)
        if card.size < limit and card.gains(bits[None], card.gradients(decision.item(member)))[0] > price[member]:
            card.reweigh(place, weight)
        else:
            card.sweep()


def _scan(table: Table, candidates: RuleSet, card: Scorecard) -> Floats:
    """Every candidate's gain, without holding their bitsets."""
    gradients = np.stack([card.gradients(k) for k in range(len(card.base))])
    sums, gains = np.zeros((len(candidates), 2)), np.empty(len(candidates))
    for rows, bits in blocks(table.codes, candidates):
        _sum_gradients(bits, candidates.decision, gradients, rows.start, sums)
    _fill_gains(sums, gradients[:, :, 1].sum(axis=1)[candidates.decision] + 1e-9, card.penalty, gains)
    return gains


def _shortlist(profit: Floats, candidates: RuleSet) -> Longs:
    """The POOL most profitable candidates, the classes taking turns."""
    order = np.lexsort((-profit, candidates.decision))
    classes = candidates.decision[order]
    rank = np.arange(len(order)) - np.searchsorted(classes, classes)
    return order[np.lexsort((-profit[order], rank))[:POOL]]


def _pick(
    card: Scorecard, table: Table, pool: RuleSet, price: Floats, floor: float, limit: int, extents: dict[int, Extent]
) -> list[tuple[int, int]]:
    """Add the pool's best to the card while their profit is above `floor`; return their (position, member) pairs.

    Only the class whose last known profit is highest is measured again. `extents` holds the card's rules by position.
    A member that repeats one of those adds that one again, which lets its weight grow further against the penalty.
    """
    bits = match_bits(table, pool)
    picked: list[tuple[int, int]] = []
    members = [np.flatnonzero(pool.decision == k) for k in range(len(table.classes))]
    known = np.array([np.inf if len(own) else -np.inf for own in members])
    while known.max() > floor and card.size < limit and len(picked) < 4 * limit:
        progress("Selecting rules", card.size)
        k = int(known.argmax())
        profit = card.gains(bits[members[k]], card.gradients(k)) - price[members[k]]
        known[k] = profit.max()
        if known[k] > floor and known[k] >= 0.8 * known.max():
            member = int(members[k][profit.argmax()])
            new = extent_of(pool, member, bits[member])
            in_play = (old for place, old in extents.items() if card.weights[place])
            extent = next((old for old in in_play if new.repeats(old, table.weight)), new)
            picked.append((card.add(extent.bits, k), member))
            extents.setdefault(picked[-1][0], extent)
            card.sweep()
            members[k] = members[k][members[k] != member]
            known[k] = known[k] if len(members[k]) else -np.inf
    return picked


@kernel
def _sum_gradients(bits: Bits, decision: Ints, gradients: Floats, start: int, sums: Floats) -> None:
    """Add to `sums[rule]` the `gradients[class, row]` of the rows that it matches. `bits` begins at row `start`."""
    for rule in range(len(bits)):
        gradient, hessian = gradients_over(bits[rule], gradients[decision[rule]], start)
        sums[rule, 0] += gradient
        sums[rule, 1] += hessian


@kernel
def _fill_gains(sums: Floats, whole: Floats, penalty: float, gains: Floats) -> None:
    """Fill `gains[rule]` from its summed gradients and the whole hessian of its class."""
    for rule in range(len(gains)):
        gains[rule] = rule_gain(sums[rule, 0], sums[rule, 1], whole[rule], penalty)
