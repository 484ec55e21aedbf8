"""What a mined rule must meet to hold alone, whichever algorithm found it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from roughexpert.knowledge.scale import MISSING, Runs, joined
from roughexpert.runtime.kernels import Flags, Floats, Ints
from roughexpert.scorecard.matching import Measures, measure
from roughexpert.scorecard.rules import RuleSet, Term
from roughexpert.tables.table import Table

CONFIDENCE = 0.6
FEWEST_CASES = 2
SIGNIFICANT = 3.3  # a log-likelihood ratio that chance gives a rule about one time in 200
DOMINANT = 0.75  # a class with this share of the cases is the normal one
RARE = 0.5  # a class with less than this share of the commonest one's cases is never the default
ROUNDING = 1 - 1e-9  # 3 cases in 5 reach a floor of 0.6, however the floats were rounded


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

    def met_by(self, table: Table, rules: RuleSet, counted: Measures | None = None) -> Flags:
        """Which rules meet the floors on the table, or by the counts of the larger one that it is a sample of."""
        counted = counted or measure(table, rules)
        errors = counted.matched - counted.support
        if self.costs is not None:
            costly = measure(replace(table, weight=table.weight * self.costs[table.decision]), rules)
            plain = measure(table, rules)
            wrong = plain.matched - plain.support
            errors = errors * np.where(wrong > 0, costly.matched - costly.support, 1) / np.where(wrong > 0, wrong, 1)
        met: Flags = self.confident(rules.decision, counted.support, errors) & (rules.decision != self.normal)
        met &= self.supported(table, rules.decision, counted.support, counted.matched)
        return met & _have_findings(table, rules) if self.observed else met

    def confident(self, decision: Ints | int, support: Floats, errors: Floats) -> Flags:
        """Which rules reach `min_confidence`. `errors` is the cost of the cases of other classes that each matches."""
        right = support if self.costs is None else support * self.costs[decision]
        return np.greater_equal(right, self.min_confidence * ROUNDING * (right + errors))

    def supported(self, table: Table, decision: Ints | int, support: Floats, matched: Floats) -> Flags:
        """Which rules reach `min_support` or, without one, match too many of their class for it to be luck."""
        if self.min_support is not None:
            return np.greater_equal(support, self.min_support * ROUNDING)
        # Weights may be shares, or stand for a sample, but a row is always at least one observation.
        rows = np.bincount(table.decision, minlength=len(table.classes))
        cases = support * np.maximum(rows / np.maximum(table.class_weights, 1e-300), 1)[decision]
        return (cases >= FEWEST_CASES * ROUNDING) & (significance_of(table, decision, support, matched) >= SIGNIFICANT)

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


def significance_of(table: Table, decision: Ints | int, support: Floats, matched: Floats) -> Floats:
    """The log-likelihood ratio of the G-test that each rule's class is commoner inside it than outside, or 0."""
    scale = max(1.0, len(table) / table.class_weights.sum())
    whole, own = scale * table.class_weights.sum(), scale * table.class_weights[decision]
    right, inside = scale * support, scale * matched

    def x_log_x(x: Floats | float) -> Floats:
        product: Floats = x * np.log(np.maximum(x, 1e-300))
        return product

    cells = x_log_x(right) + x_log_x(inside - right) + x_log_x(own - right) + x_log_x(whole - own - inside + right)
    margins = x_log_x(inside) + x_log_x(whole - inside) + x_log_x(own) + x_log_x(whole - own) - x_log_x(whole)
    return np.where(right * whole > inside * own, cells - margins, 0.0)


def is_finding(table: Table, term: Term) -> bool:
    """Whether a condition asks for something that was observed: not a blank, nor just any number."""
    a, runs = term
    any_number = table.scales[a].attribute.type == "number" and runs == ((1, table.sizes[a] - 1),)
    return bool(runs) and runs[0][0] != MISSING and not any_number


def _have_findings(table: Table, rules: RuleSet) -> Flags:
    return _count_in_rules(rules, np.array([is_finding(table, term) for term in rules.terms], np.bool_)) > 0


def _count_in_rules(rules: RuleSet, marked: Flags) -> Floats:
    """How many of the `marked` terms each rule has."""
    owners = np.repeat(np.arange(len(rules)), rules.lengths)
    return np.bincount(owners, marked[rules.items], len(rules)).astype(np.float64)
