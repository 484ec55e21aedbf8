"""HRR for noisy tables: layers of nearly pure rules, less those that do not earn their place."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from roughexpert.plugin import Brief, Floats, RuleSet, Table, matches, thinned
from roughexpert.plugin.toolkit import SearchSpace, evidence, leaves_signal, without_repeats
from roughexpert_hrr.covering import covering
from roughexpert_hrr.growing import Grower, Rows
from roughexpert_hrr.hierarchy import Hierarchy, Layer, Rule
from roughexpert_hrr.pruning import DecisionList, prune
from roughexpert_hrr.revision import revised

PRICE = 0.5  # of a condition, in cases
FURTHER, DIGIT = 0.4, 0.3  # the price of a further bound or value, and of a digit in a bound, as shares of that
FEW_VALUES = 16  # among more categories than this, each that a condition names costs more
MOST_RULES = 300  # unless the user asks for more
MOST_CELLS, FEWEST_ROWS = 1 << 21, 1_000
BROAD = 8  # times the caution, for fewer and broader rules
FEW_RULES = 12
PLAUSIBLE = 0.4  # the share of a full proof that a rule needs where the proven ones leave something to explain


def extract_tolerantly(table: Table, caution: float, max_length: int, brief: Brief) -> Hierarchy:
    """The rules that luck cannot explain or, if their errors still depend on the attributes, the plausible ones."""
    if not table.scales:
        return in_layers(table, DecisionList(RuleSet.of([]), table.majority))
    rows = thinned(table, max(FEWEST_ROWS, MOST_CELLS // len(table.scales)))
    search = Search(rows, len(rows) / len(table), caution, max_length, brief)
    proof = PLAUSIBLE if brief.requirements.min_support is None else 0.0
    if proof:
        proven = search.rules(BROAD, proof=1.0)
        if not leaves_signal(rows, _chances(rows, proven)):
            return in_layers(table, proven)
    best = search.rules(1, proof)
    if best.forced and search.limit <= FEW_RULES:
        best = max(best, search.rules(BROAD, proof), key=lambda found: found.right(search.weighed))
    return in_layers(table, best)


@dataclass(frozen=True, eq=False)
class Search:
    """Finds lists of rules for a table, which holds the share `sampled` of the rows that its weights stand for."""

    table: Table
    sampled: float
    caution: float
    max_length: int
    brief: Brief

    @property
    def limit(self) -> int:
        return MOST_RULES if self.brief.max_rules is None else self.brief.max_rules

    @property
    def default(self) -> int:
        normal = self.brief.requirements.normal
        return self.table.majority if normal is None else normal

    @cached_property
    def weighed(self) -> Table:
        """The table with a weight of 1 for an observation, shared out by what it costs to miss each case."""
        weight = evidence(replace(self.table, weight=self.table.weight * self.sampled)).sum(axis=0)
        costly = weight if self.brief.costs is None else weight * self.brief.costs[self.table.decision]
        return replace(self.table, weight=costly * (weight.sum() / costly.sum()))

    def rules(self, boost: float, proof: float) -> DecisionList:
        """Cover the rows, revise the rules that save cases, and cover what those then leave."""
        grower = self.grower(boost, proof)
        first = self._pruned(self._covering(grower))
        if not len(first.rules):
            return first
        rules = revised(self.grower(2 * boost, proof), first)
        left = DecisionList(rules, self.default).first(self.table) == len(rules)
        found = self._pruned(RuleSet.concat([rules, self._covering(grower.among(left))]))
        return found._replace(forced=first.forced or found.forced)

    def grower(self, boost: float, proof: float) -> Grower:
        """`boost` multiplies the caution, and its root the prices."""
        table, brief, price = self.table, self.brief, PRICE * math.sqrt(boost)
        space = SearchSpace.of(table, table.codes, brief.requirements, brief.negations, self.max_length, DIGIT * price)
        space.price[:] = price * (1 if brief.attribute_costs is None else (1 + brief.attribute_costs) / 2)
        space.extra[:] = FURTHER * (space.price + ~space.ordered * np.log(np.maximum(table.sizes / FEW_VALUES, 1)))
        rows = Rows(table.decision, table.weight, self.weighed.weight)
        caution = self.caution * boost * math.sqrt(rows.weight.sum() / 500)
        return Grower(table, space, rows, brief.requirements.floors(table), caution, proof)

    def _covering(self, grower: Grower) -> RuleSet:
        found = islice(covering(grower, self.default), max(self.limit, MOST_RULES))
        return RuleSet.of_terms((grown.terms, grown.decision) for grown in found)

    def _pruned(self, rules: RuleSet) -> DecisionList:
        """With a rule gone, more cases reach those after it, which may then miss a floor."""
        rules, forced = without_repeats(self.table, rules), False
        while True:
            found = prune(self.weighed, rules, self.limit, self.default)
            forced |= found.forced
            layered = replace(found.rules, layer=np.arange(1, len(found.rules) + 1, dtype=np.int32))
            met = self.brief.requirements.met_by(self.table, layered)
            if met.all():
                return found._replace(forced=forced)
            rules = found.rules.take(met)


def _chances(table: Table, found: DecisionList) -> Floats:
    """`[class, row]`: the class's share of the cases that the row's rule decides."""
    first, cases = found.first(table), np.zeros((len(table.classes), len(found.rules) + 1))
    np.add.at(cases, (table.decision, first), table.weight)
    chances: Floats = cases[:, first] / cases.sum(axis=0)[first]
    return chances


def in_layers(table: Table, found: DecisionList) -> Hierarchy:
    """A list of rules as layers. A rule opens a new layer if it shares a row with another decision's in the last."""
    layers: list[Layer] = []
    verdict, reaching = np.full(len(table), -1), np.ones(len(table), np.bool_)
    for place, rows in enumerate(matches(table, found.rules)):
        tests = tuple((a, tuple(codes)) for a, codes in found.rules.conditions(place).items())
        rule = Rule(tests, found.rules.decision.item(place))
        if not layers or (rows & reaching & (verdict >= 0) & (verdict != rule.decision)).any():
            layers.append([])
            reaching = verdict < 0
        layers[-1].append(rule)
        verdict[rows & reaching] = rule.decision
    left = verdict < 0
    disagree = (table.decision[left] != found.default).any()
    return Hierarchy(layers, found.default, special=float(table.weight[left].sum()) if disagree else 0.0)
