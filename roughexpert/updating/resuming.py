"""Carrying on from mined rules: those that still hold are kept, and the algorithm adds what they do not explain."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from roughexpert.evaluation.drift import shifted
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.rules import Condition, Rule
from roughexpert.knowledge.scale import MISSING, Runs, Scale, joined, runs_of
from roughexpert.mining.algorithm import algorithm_for, options_for
from roughexpert.mining.fitting import allowed, brief_for, scored, selected
from roughexpert.mining.settings import Settings
from roughexpert.plugin.algorithm import Proposal
from roughexpert.plugin.validation import blaming, validated
from roughexpert.rough.sets import unpacked
from roughexpert.runtime.kernels import Flags
from roughexpert.runtime.messages import progress
from roughexpert.scorecard.matching import blocks, measure
from roughexpert.scorecard.rules import RuleSet
from roughexpert.scorecard.selection import argues, select_weighted
from roughexpert.tables.table import Table


def cuts_of(rules: Iterable[Rule]) -> dict[str, list[float]]:
    """The cut points that mined rules use, by attribute."""
    cuts: dict[str, list[float]] = {}
    for condition in {id(condition): condition for rule in rules for condition in rule.conditions}.values():
        cuts.setdefault(condition.attribute, []).extend(cut for item in condition.bounds for _, cut in item.items())
    return cuts


def recoded(kb: KnowledgeBase, rules: Sequence[Rule], table: Table, settings: Settings) -> tuple[list[Rule], RuleSet]:
    """Those of the rules that the table can express and the settings allow, and the same in its codes."""
    places = {s.name: a for a, s in enumerate(table.scales) if s.name in kb.attributes}
    places = {name: a for name, a in places.items() if table.scales[a].attribute.type == kb.attributes[name].type}
    distinct = {id(condition): condition for rule in rules for condition in rule.conditions}
    terms = {
        key: (a, runs)
        for key, condition in distinct.items()
        if (a := places.get(condition.attribute)) is not None and (settings.negations or not condition.negated)
        if (runs := _runs(table.scales[a], condition))
    }
    fit = [
        rule
        for rule in rules
        if all(id(test) in terms for test in rule.conditions)
        and len(rule.conditions) <= (settings.max_length or np.inf)
    ]
    classes = {label: k for k, label in enumerate(table.classes)}
    return fit, RuleSet.of_terms(
        (([terms[id(test)] for test in rule.conditions], classes[rule.decision]) for rule in fit),
        [rule.layer or 1 for rule in fit] if kb.target().scheme.ranked and any(rule.layer for rule in fit) else None,
        [rule.weight or 0 for rule in fit] if kb.target().scheme.weighted else None,
    )


def _runs(scale: Scale, condition: Condition) -> Runs:
    """The training codes that satisfy a mined condition, or none if it does not fit the scale."""
    if scale.attribute.type == "number" and (condition.bounds if scale.symbols else condition.values):
        return ()
    if any(item.at_least is not None or item.below is not None for item in condition.bounds):
        return ()
    if scale.symbols and not condition.negated:
        codes = [scale.code(value) for value in condition.values]
        if any(
            code >= scale.size or scale.value(code) != value
            for code, value in zip(codes, condition.values, strict=True)
        ):
            return ()
        return runs_of(codes + [MISSING] * condition.missing)
    return joined((first, min(last, scale.size - 1)) for first, last in scale.codes(condition))


def holding(table: Table, coded: RuleSet, rules: Sequence[Rule], exact: bool) -> Flags:
    """Which rules the table bears out.

    A weighted rule must argue for its class. Any other must be as sure as it was: exactly so, or else within chance.
    """
    if coded.weight is not None:
        return argues(table, coded)
    holds = np.ones(len(rules), np.bool_)
    while True:  # with a rule gone, more cases reach the layers after it
        left = np.flatnonzero(holds)
        counted = measure(table, coded.take(left))
        for r, support, matched in zip(left.tolist(), counted.support.tolist(), counted.matched.tolist(), strict=True):
            holds[r] = support > 0 and not _has_fallen(rules[r], support / matched, matched, exact)
        if coded.layer is None or holds[left].all():
            return holds


def _has_fallen(rule: Rule, confidence: float, matched: float, exact: bool) -> bool:
    if not (rule.support and rule.confidence):
        return False
    if exact:
        return confidence < rule.confidence - 1e-6 or confidence < 1 - 1e-12 < rule.confidence
    return shifted(rule.confidence, rule.support / rule.confidence, confidence, matched) < 0


def carried_on(table: Table, settings: Settings, previous: Proposal, own: bool) -> Proposal:
    """The final rules. `previous` has the old ones that hold, and `own` says that this algorithm mined them."""
    plugin, options, brief = algorithm_for(settings), options_for(settings), brief_for(table, settings)
    previous = replace(previous, rules=brief.requirements.holding(table, allowed(table, previous.rules, settings)))
    progress(f"Mining with {settings.algorithm}")
    with blaming(settings.algorithm):
        resumed = plugin.resume(table, options, brief, previous) if own else None
        proposal = validated(plugin.propose(table, options, brief) if resumed is None else resumed, table)
    kept, found = previous.rules, proposal.rules
    if not len(kept):
        return selected(table, proposal, settings)
    if not (proposal.selected or settings.exact) or (resumed is None and proposal.scheme.weighted):
        candidates = RuleSet.concat([kept, allowed(table, found, settings)])
        return scored(proposal, *select_weighted(table, candidates, settings.max_rules, len(kept), brief.requirements))
    if resumed is None and proposal.resolve == previous.resolve and (kept.layer is None) == (found.layer is None):
        proposal = replace(proposal, rules=_completed(table, kept, found), calibrated=False)
    return selected(table, proposal, settings)


def _completed(table: Table, kept: RuleSet, found: RuleSet) -> RuleSet:
    """The kept rules, and then those found that speak for cases which the kept ones do not, in later layers."""
    explained = np.zeros(len(table), np.bool_)
    for rows, bits in blocks(table.codes, kept):
        for k in np.unique(kept.decision).tolist():
            matched = unpacked(np.bitwise_or.reduce(bits[kept.decision == k], axis=0), len(explained[rows]))
            explained[rows] |= matched if kept.layer is not None else matched & (table.decision[rows] == k)
    if explained.all():
        return kept
    found = found.take(measure(table.take(~explained), found).support > 0)
    if kept.layer is not None and found.layer is not None:
        later = kept.layer.max() + 1 + np.unique(found.layer, return_inverse=True)[1]
        found = replace(found, layer=later.astype(np.int32))
    return RuleSet.concat([kept, found])
