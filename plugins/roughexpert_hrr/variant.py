"""HRR for noisy tables: layers of nearly pure rules, less those that do not earn their place."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from roughexpert.plugin import Brief, Flags, Floats, Table, evidence, matches, progress, thinned
from roughexpert_hrr.extraction import extract
from roughexpert_hrr.growing import Grower, Grown
from roughexpert_hrr.hierarchy import Hierarchy, Layer, Rule, Test, rule_set
from roughexpert_hrr.pruning import Pruned, prune

PRICE = 0.5  # of a condition, in cases
MOST_RULES = 300  # unless the user asks for more
MOST_CELLS, FEWEST_ROWS = 1 << 21, 1_000
BOOSTS = (4, 16)  # multiples of the caution, each giving fewer and broader rules
FEW_RULES = 12
CONTENDERS = 4  # decisions for which a rule is grown afresh in each round
STARTS = 32  # attributes from which a stalled round tries combinations


def extract_tolerantly(table: Table, caution: float, max_length: int, brief: Brief) -> Hierarchy:
    """Layers of nearly pure rules. Fewer and broader ones take their place if they do better on held-out cases."""
    rows = thinned(table, max(FEWEST_ROWS, MOST_CELLS // (len(table.scales) + 1)))
    rows = replace(rows, weight=rows.weight * (len(rows) / len(table)))
    rows = replace(rows, weight=evidence(rows).sum(axis=0))
    prices = PRICE * (np.ones(len(table.scales)) if brief.attribute_costs is None else (1 + brief.attribute_costs) / 2)
    limit = MOST_RULES if brief.max_rules is None else brief.max_rules

    def mine(part: Table, boost: int) -> Pruned:
        wary = caution * boost * math.sqrt(part.weight.sum() / 500)
        grower = Grower(part, prices * math.sqrt(boost), wary, max_length, brief.negations)
        for normal in (brief.requirements.normal, table.majority):
            finder = NearlyPure(part, grower, max(limit, MOST_RULES), normal)
            pruned = prune(part, extract(part, finder), limit, normal)
            if brief.requirements.defaults(table.class_weights)[pruned.default]:
                break
        return pruned

    whole = _at_cost(rows, brief.costs)
    best = mine(whole, 1)
    if best.forced and limit <= FEW_RULES:
        best = max([best, *(mine(whole, boost) for boost in BOOSTS)], key=lambda pruned: pruned.right(whole))
    elif _suspect(whole, best):
        fit, test = (_at_cost(part, brief.costs) for part in _hold_out(rows, brief.seed))
        boost = max((1, *BOOSTS), key=lambda boost: mine(fit, boost).right(test))
        best = mine(whole, boost) if boost > 1 else best
    return in_layers(table, best.rules, best.default)


def _suspect(table: Table, pruned: Pruned) -> bool:
    """Whether the rules may have fitted noise: they are many, or they err on a table large enough to test them on."""
    cases = float(table.weight.sum())
    return len(pruned.rules) > FEW_RULES or (cases >= 1_000 and pruned.right(table) < 0.99 * cases)


def _at_cost(table: Table, costs: Floats | None) -> Table:
    """The same total weight, shared out by what it costs to miss each case."""
    if costs is None or not len(table):
        return table
    weight = table.weight * costs[table.decision]
    return replace(table, weight=weight * (table.weight.sum() / weight.sum()))


def _hold_out(table: Table, seed: int) -> tuple[Table, Table]:
    """About two thirds of the cases, and the rest. The cases of a merged row are dealt out one by one."""
    cases = np.ceil(table.weight).astype(np.int64)
    held = np.random.default_rng(seed).binomial(cases, 1 / 3) / cases
    return (
        replace(table, weight=table.weight * (1 - held)).take(held < 1),
        replace(table, weight=table.weight * held).take(held > 0),
    )


class NearlyPure:
    """The tolerant finder: the purest rule of any decision, one rule a round, for at most `rounds` rounds."""

    def __init__(self, table: Table, grower: Grower, rounds: int, normal: int | None = None) -> None:
        self.grower, self.rounds, self.normal = grower, rounds, normal
        self.purity = np.full(len(table.classes), np.inf)  # of each decision's latest rule
        self.combining = grower.max_length > 1  # until combinations fail to end a stall

    def __call__(self, remaining: Table) -> tuple[Layer, Flags]:
        self.rounds -= 1
        best = self._purest(remaining) if self.rounds >= 0 else None
        return ([best.rule], best.matched) if best else ([], np.zeros(len(remaining), np.bool_))

    def _purest(self, remaining: Table) -> Grown | None:
        found: list[Grown] = []
        for decision in np.argsort(-self.purity, kind="stable").tolist():
            if decision == self.normal:
                continue
            if remaining.class_weights[decision] and (len(found) < CONTENDERS or self.purity[decision] == np.inf):
                progress("Growing rules")
                grown = self.grower.grow(remaining, decision)
                self.purity[decision] = grown.purity if grown else 0.0
                found += [grown] if grown else []
        if self.combining and not any(_clear(remaining, grown) for grown in found) and self._many(remaining):
            decision = int(np.where(np.arange(len(self.purity)) == self.normal, -1, remaining.class_weights).argmax())
            starts = (self.grower.grow(remaining, decision, half) for half in _halves(remaining))
            combined = [grown for grown in starts if grown and _clear(remaining, grown)]
            self.combining, found = bool(combined), found + combined
        return max(found, key=lambda grown: grown.purity, default=None)

    def _many(self, remaining: Table) -> bool:
        """Whether enough cases go against the majority to reveal a combination."""
        return bool(remaining.class_weights.sum() - remaining.class_weights.max() > 4 * self.grower.caution)


def _clear(remaining: Table, grown: Grown) -> bool:
    """Whether a rule comes halfway from its decision's share to certainty. If none does, a round stalls."""
    return bool(2 * grown.purity >= 1 + remaining.class_weights[grown.rule.decision] / remaining.class_weights.sum())


def _halves(table: Table) -> Iterator[Test]:
    """Tests that about half of the rows pass. Under one, an attribute that matters only in combination shows itself."""
    for a in range(min(len(table.scales), STARTS)):
        counts = np.bincount(table.codes[a], table.weight)
        if np.count_nonzero(counts) > 1 and table.scales[a].ordered and not counts[0] * 2 > counts.sum():
            yield a, tuple(range(1, 2 + int(abs(counts[1:].cumsum() - counts.sum() / 2).argmin())))
        elif np.count_nonzero(counts) > 1:
            yield a, (int(counts.argmax()),)


def in_layers(table: Table, rules: list[Rule], default: int) -> Hierarchy:
    """A list of rules as layers. A rule opens a new layer if it shares a row with another decision's in the last."""
    layers: list[Layer] = []
    verdict, reaching = np.full(len(table), -1), np.ones(len(table), np.bool_)
    for rule, rows in zip(rules, matches(table, rule_set([rules])), strict=True):
        if not layers or (rows & reaching & (verdict >= 0) & (verdict != rule.decision)).any():
            layers.append([])
            reaching = verdict < 0
        layers[-1].append(rule)
        verdict[rows & reaching] = rule.decision
    left = verdict < 0
    disagree = (table.decision[left] != default).any()
    return Hierarchy(layers, default, special=float(table.weight[left].sum()) if disagree else 0.0)
