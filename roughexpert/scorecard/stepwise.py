"""Stepwise selection: putting candidate rules on a Scorecard while each adds more likelihood than its price."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from roughexpert.runtime.kernels import Bits, Flags, Floats, Ints, Longs, kernel
from roughexpert.runtime.messages import progress
from roughexpert.scorecard.likelihood import gradients_over, rule_gain
from roughexpert.scorecard.matching import blocks, match_bits
from roughexpert.scorecard.repeats import Extent, extent_of
from roughexpert.scorecard.requirements import Requirements
from roughexpert.scorecard.rules import RuleSet
from roughexpert.scorecard.weights import DECISIVE, Scorecard
from roughexpert.tables.table import Table

POOL = 2_000  # candidates whose bitsets are held at once
FEW_CLASSES = 6
SCANS = 12  # times that all candidates are looked at to fill the pool
MOST_MEASURED, FEWEST_MEASURED = 1 << 19, 16  # before each pick: pairs of a candidate and a row, and candidates


class Member(NamedTuple):
    """A rule on the card: its position among the candidates, and its rows."""

    candidate: int
    extent: Extent


class Pool(NamedTuple):
    """Some candidates of one class: their positions and their rows."""

    candidates: Longs
    bits: Bits


class Stepwise:
    """A card with at most `limit` of the candidates in play. `members` holds its rules by their positions on it."""

    def __init__(self, table: Table, candidates: RuleSet, price: Floats, limit: int, card: Scorecard) -> None:
        self.table, self.candidates, self.price, self.limit, self.card = table, candidates, price, limit, card
        self.members: dict[int, Member] = {}
        self._spent, self._changes = np.zeros(len(candidates), np.bool_), 0

    @property
    def chosen(self) -> list[int]:
        """The candidates in play."""
        return [member.candidate for place, member in self.members.items() if self.card.weights[place]]

    @property
    def chances(self) -> Floats:
        """`[class, row]`: the probabilities that the rules in play give."""
        return np.stack([self.card.chances(k) for k in range(len(self.card.base))])

    def start(self, given: Sequence[int]) -> None:
        """Put these candidates on the card, and keep those that are worth their price."""
        if given:
            rows = match_bits(self.table, self.candidates.take(np.array(given, np.int64)))
            for candidate, bits in zip(given, rows, strict=True):
                extent = extent_of(self.candidates, candidate, bits)
                self.members.setdefault(self.card.add(bits, extent.decision), Member(candidate, extent))
            self.card.settle(10)
            self._prune()

    def grow(self, exchanging: bool, barred: Flags | bool = False) -> None:
        """Add the most profitable candidates but the `barred`. With `exchanging`, each may give way to a better one."""
        for scan in range(SCANS):
            progress("Selecting rules", scan, SCANS)
            profit = np.where(self._spent | barred, -np.inf, self._scan() - self.price)
            if not (profit > 0).any() or self.card.size >= self.limit:
                break
            best = _shortlist(profit, self.candidates.decision)
            best = best[profit[best] > -np.inf]
            bits, decision = match_bits(self.table, self.candidates.take(best)), self.candidates.decision[best]
            pools = [Pool(best[decision == k], bits[decision == k]) for k in range(len(self.card.base))]
            # Once the pool is worth much less than what was left out of it, it is time to look at all candidates again.
            added = self._pick(pools, 0.0 if scan >= SCANS - 2 else np.delete(profit, best).max(initial=0) / 4)
            for place in dict.fromkeys(added) if exchanging else ():
                self._exchange(place, pools[self.members[place].extent.decision])
        self._prune()  # later rules may have made earlier ones needless

    def finished(self, requirements: Requirements) -> tuple[RuleSet, Floats]:
        """The rules in play with their weights, and the base scores."""
        for _ in range(30):
            self.card.sweep()
        if requirements.decisive and requirements.normal is not None:
            costs = np.ones(len(self.card.base)) if requirements.costs is None else requirements.costs
            self._make_decisive(requirements.normal, costs)
        weights = self.card.weights.round(2)
        places = np.flatnonzero(weights)
        rules = self.candidates.take(np.array([self.members[place].candidate for place in places.tolist()], np.int64))
        return replace(rules, weight=weights[places]), self.card.base.round(2)

    def _make_decisive(self, normal: int, costs: Floats) -> None:
        """A rule too light to outweigh the normal class alone is made so heavy if that saves cases, and else goes."""
        card, raised = self.card, set[int]()

        def shortfall(place: int) -> float:
            k, scores = self.members[place].extent.decision, card.base + np.log(costs)
            return float(scores[normal] - scores[k] + DECISIVE - card.weights[place])

        def cost_of_errors() -> float:
            wrong = (costs[:, None] * self.chances).argmax(axis=0) != np.arange(len(costs))[:, None]
            return float(costs @ (card.target * wrong).sum(axis=1))

        while short := [p for p in self.members if card.weights[p] and p not in raised and shortfall(p) > 0]:
            place, before = max(short, key=shortfall), cost_of_errors()
            weight = card.weights.item(place)
            card.reweigh(place, weight + shortfall(place))
            if cost_of_errors() < before:
                raised.add(place)
                card.reweigh(place, weight)
            else:
                card.reweigh(place, 0)
                for _ in range(5):
                    card.sweep()
        for place in sorted(raised):
            card.reweigh(place, card.weights.item(place) + max(shortfall(place), 0))

    def _scan(self) -> Floats:
        """Every candidate's gain, without holding their bitsets."""
        card, decision = self.card, self.candidates.decision
        gradients = np.stack([card.gradients(k) for k in range(len(card.base))])
        sums, gains = np.zeros((len(decision), 2)), np.empty(len(decision))
        for rows, bits in blocks(self.table.codes, self.candidates):
            _sum_gradients(bits, decision, gradients, rows.start, sums)
        _fill_gains(sums, gradients[:, :, 1].sum(axis=1)[decision] + 1e-9, card.penalty, gains)
        return gains

    def _profit(self, pool: Pool, decision: int) -> Floats:
        return self.card.gains(pool.bits, self.card.gradients(decision)) - self.price[pool.candidates]

    def _pick(self, pools: list[Pool], floor: float) -> list[int]:
        """Add the pools' best while their profit is above `floor`, and return their positions on the card.

        Only the class whose last known profit is highest is measured again and, if there are many rows, only its best.
        """
        added: list[int] = []
        profits = [np.full(len(pool.candidates), np.inf) for pool in pools]
        known = np.array([own.max(initial=-np.inf) for own in profits])
        batch = max(FEWEST_MEASURED, MOST_MEASURED // len(self.table))
        while known.max() > floor and self.card.size < self.limit and len(added) < 4 * self.limit:
            progress("Selecting rules", self.card.size)
            k = int(known.argmax())
            pool, profit = pools[k], profits[k]
            best = np.argsort(-profit, kind="stable")[: None if known[k] == np.inf else batch]
            best = np.sort(best[profit[best] > -np.inf])
            profit[best] = self._profit(Pool(pool.candidates[best], pool.bits[best]), k)
            known[k], which = profit.max(), int(best[profit[best].argmax()]) if len(best) else -1
            if which >= 0 and profit[which] > floor and profit[which] >= 0.8 * known.max():
                profit[which] = -np.inf
                added.append(self._add(pool, which))
        return added

    def _add(self, pool: Pool, which: int) -> int:
        """One that repeats a rule in play adds that rule again, which lets its weight grow against the penalty."""
        candidate = pool.candidates.item(which)
        new = Member(candidate, extent_of(self.candidates, candidate, pool.bits[which].copy()))
        in_play = (old for place, old in self.members.items() if self.card.weights[place])
        member = next((old for old in in_play if new.extent.repeats(old.extent, self.table.weight)), new)
        self._spent[candidate] |= member is not new
        place = self.card.add(member.extent.bits, member.extent.decision)
        self.members[place] = member
        self._refit(member.extent.decision)
        return place

    def _cost(self) -> float:
        return self.card.loss + float(self.price[self.chosen].sum())

    def _exchange(self, place: int, pool: Pool) -> None:
        """Try the best of the pool, or nothing, in place of a rule, and undo that unless it lowers the cost."""
        old, weight = self.members[place], self.card.weights.item(place)
        decision = old.extent.decision
        self.card.reweigh(place, 0)
        profit = self._profit(pool, decision)
        self.card.reweigh(place, weight)
        if profit.max() > 0 and pool.candidates[profit.argmax()] == old.candidate:
            return
        cost, before = self._cost(), (self.card.copy(), dict(self.members))
        self.card.reweigh(place, 0)
        self.card.sweep(decision)
        if profit.max() > 0:
            self._add(pool, int(profit.argmax()))
        self._refit(decision)
        self._refit(decision)
        if self._cost() >= cost or self.card.size > self.limit:
            self.card, self.members = before

    def _refit(self, decision: int) -> None:
        """After a change to one class. Among many it hardly moves the others, so they are refitted less often."""
        self._changes += 1
        self.card.sweep(decision if self._changes % max(1, len(self.card.base) // FEW_CLASSES) else None)

    def _prune(self) -> None:
        """Take off the card the rules that are not worth their price or pass the limit, the lightest first."""
        card = self.card
        for place in sorted(self.members, key=card.weights.item):
            (candidate, extent), weight = self.members[place], card.weights.item(place)
            if weight:
                card.reweigh(place, 0)
                gain = card.gains(extent.bits[None], card.gradients(extent.decision))[0]
                if card.size < self.limit and gain > self.price[candidate]:
                    card.reweigh(place, weight)
                else:
                    self._refit(extent.decision)


def _shortlist(profit: Floats, decision: Ints) -> Longs:
    """The POOL most profitable candidates, the classes taking turns."""
    order = np.lexsort((-profit, decision))
    classes = decision[order]
    rank = np.arange(len(order)) - np.searchsorted(classes, classes)
    return order[np.lexsort((-profit[order], rank))[:POOL]]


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
