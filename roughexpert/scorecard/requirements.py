"""What a mined rule must meet to hold alone, whichever algorithm found it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from roughexpert.knowledge.scale import MISSING, Runs, joined
from roughexpert.runtime.kernels import Flags, Floats
from roughexpert.scorecard.floors import Floors, fill_met
from roughexpert.scorecard.matching import Measures, measure
from roughexpert.scorecard.rules import RuleSet, Term
from roughexpert.tables.table import Table

CONFIDENCE = 0.6
FEWEST_CASES = 2
SIGNIFICANT = 3.3  # a log-likelihood ratio that chance gives a rule about one time in 200
DOMINANT = 0.8  # a class with this share of the cases is the normal one
RARE = 0.5  # a class with less than this share of the commonest one's cases is never the default


@dataclass(frozen=True, eq=False)
class Requirements:
    """The floors under each rule, and what the user knows of the decision. As they stand here, any rule will do.

    - `min_confidence` is the least share of a rule's cases that have its class, each weighed by its class's `costs`.
    - `min_support` is the least count of those cases. None asks for as many as it takes to rule out luck.
    - `observed`: a rule needs a finding that was observed, and accepts blanks only where they are ordinary.
    - `normal` is the default class, for which no rule is written.
    - `monotone[a]` is 1 if a condition on attribute a must hold for all higher values too, and -1 for all lower ones.
    """

    min_confidence: float = 0.0
    min_support: float | None = 0.0
    costs: Floats | None = None
    observed: bool = False
    normal: int | None = None
    monotone: Mapping[int, int] = field(default_factory=dict)

    @property
    def decisive(self) -> bool:
        """Whether each rule must outweigh the default alone, so that an expert who moves its limit moves the alarm."""
        return self.normal is not None and self.min_confidence > 0.5

    def floors(self, table: Table) -> Floors:
        cases, rows = table.class_weights, np.bincount(table.decision, minlength=len(table.classes))
        costs = np.ones(len(cases)) if self.costs is None else self.costs
        # Weights may be shares, or stand for a sample, but a row is always at least one observation.
        observations = max(1.0, len(table) / max(float(cases.sum()), 1e-300))
        if self.min_support is None:
            support, test = FEWEST_CASES * np.minimum(cases / np.maximum(rows, 1), 1), SIGNIFICANT
        else:
            support, test = np.full(len(cases), float(self.min_support)), 0.0
        return Floors(float(self.min_confidence), costs, support, cases, observations, test)

    def met_by(self, table: Table, rules: RuleSet, counted: Measures | None = None) -> Flags:
        """Which rules meet the floors on the table, or by the counts of a larger one that it is a sample of."""
        counted = counted or measure(table, rules)
        errors, floors = counted.matched - counted.support, self.floors(table)
        error_cost = errors if self.costs is None else errors * _mean_error_cost(table, rules, self.costs)
        counts, met = np.stack([counted.support, errors, error_cost], axis=1), np.empty(len(rules), np.bool_)
        fill_met(floors._replace(cases=counted.cases), rules.decision, counts, met)
        met &= rules.decision != self.normal
        if self.observed:
            met &= _count_in_rules(rules, np.array([_is_finding(table, term) for term in rules.terms], np.bool_)) > 0
        return met

    def holding(self, table: Table, rules: RuleSet) -> RuleSet:
        """The rules that meet the floors. With a rule gone, more cases reach the layers after it."""
        while not (met := self.met_by(table, rules)).all():
            rules = rules.take(met)
            if rules.layer is None:
                break
        return rules

    def conformed(self, table: Table, rules: RuleSet) -> RuleSet:
        """The rules with each condition as it may be written. A rule goes if one of its conditions cannot be."""
        terms = [(a, self._runs(table, a, runs)) for a, runs in rules.terms]
        if terms == list(rules.terms):
            return rules
        empty = np.array([not runs for _, runs in terms])
        return replace(rules, terms=terms).take(_count_in_rules(rules, empty) == 0)

    def _runs(self, table: Table, a: int, runs: Runs) -> Runs:
        scale, top = table.scales[a], int(table.sizes[a]) - 1
        known = joined((max(first, 1), last) for first, last in runs)
        if known and a in self.monotone:
            known = ((known[0][0], top),) if self.monotone[a] > 0 else ((1, known[-1][1]),)
        blank = runs[0][0] == MISSING and (scale.attribute.blanks or not self.observed)
        if self.observed and known == ((1, top),) and (blank or not scale.attribute.blanks):
            return ()
        return joined([*known, *[(MISSING, MISSING)] * blank])

    def defaults(self, cases: Floats) -> Flags:
        """Which classes may be the default, given the cases of each."""
        allowed: Flags = cases >= RARE * cases.max() if self.normal is None else np.arange(len(cases)) == self.normal
        return allowed


NO_REQUIREMENTS = Requirements()


def dominant(cases: Floats) -> int | None:
    """The class that is so common that it must be the normal state, if there is one."""
    return int(cases.argmax()) if cases.max() >= DOMINANT * cases.sum() else None


def _mean_error_cost(table: Table, rules: RuleSet, costs: Floats) -> Floats:
    """For each rule, the mean cost of the cases of other classes that it matches, or the highest if there are none."""
    plain, costly = measure(table, rules), measure(replace(table, weight=table.weight * costs[table.decision]), rules)
    errors = plain.matched - plain.support
    mean = np.full(len(rules), costs.max(), np.float64)
    np.divide(costly.matched - costly.support, errors, out=mean, where=errors > 0)
    return mean


def _is_finding(table: Table, term: Term) -> bool:
    """Whether a condition asks for something observed: it accepts no blank, and not just any of several values."""
    a, runs = term
    top = int(table.sizes[a]) - 1
    any_value = runs == ((1, top),) and (top > 1 or table.scales[a].ordered)
    return bool(runs) and runs[0][0] != MISSING and not any_value


def _count_in_rules(rules: RuleSet, marked: Flags) -> Floats:
    """How many of the `marked` terms each rule has."""
    owners = np.repeat(np.arange(len(rules)), rules.lengths)
    return np.bincount(owners, marked[rules.items], len(rules)).astype(np.float64)
