"""Fitting mined rules around hand-written ones: those switched off or edited, and their weights and layers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.rules import Rule, figure, fingerprint
from roughexpert.mining.settings import Settings
from roughexpert.plugin.algorithm import Proposal
from roughexpert.rough.sets import unpacked
from roughexpert.runtime.kernels import Bits
from roughexpert.runtime.messages import note
from roughexpert.scorecard.matching import match_bits, measure
from roughexpert.scorecard.selection import MOST_ROWS, select_weighted, thinned
from roughexpert.scorecard.weights import Scorecard, evidence
from roughexpert.tables.table import Table
from roughexpert.updating.alignment import Aligned, bearing_on
from roughexpert.updating.remeasure import Remeasurement

ALIKE = 0.8  # of the cases that either of two rules matches, the share that both do
SWEEPS = 100
LARGEST = 12.0  # a heavier weight settles its cases just the same, and would cost the fit its precision


def in_resolution(kb: KnowledgeBase, table: Table, proposal: Proposal, settings: Settings, chosen: bool) -> Proposal:
    """The proposal in the knowledge base's own resolution, if that was `chosen` or hand-written rules depend on it."""
    ranked = [rule for rule in bearing_on(kb, kb.rules) if rule.enabled and rule.hand_written and not rule.overrides]
    if not (ranked or chosen):
        return proposal
    scheme = kb.target().scheme
    if proposal.scheme is not scheme:
        if not chosen:
            note(
                f"`resolve` stays {scheme.name}, since rules of yours such as {ranked[0].id} have a weight or a layer."
            )
        rules, base = replace(proposal.rules, weight=None, layer=None), None
        if scheme.weighted:
            rules, base = select_weighted(table, rules, settings.max_rules)
        elif proposal.scheme.weighted:  # a weighted rule may be too weak to decide alone
            rules = rules.take(measure(table, rules).confidence > 0.5)
        proposal = replace(proposal, rules=rules, resolve=scheme.name, default=None, base=base, calibrated=False)
    if not ranked or not scheme.ranked or not len(proposal.rules):
        return proposal
    mined = [rule.layer or 1 for rule in bearing_on(kb, kb.rules) if rule.fingerprint is not None]
    first = min(mined) if mined else 1 + max(rule.layer or 1 for rule in ranked)
    layer = np.ones(len(proposal.rules), np.int32) if proposal.rules.layer is None else proposal.rules.layer
    if layer.min() >= first:
        return proposal
    return replace(proposal, rules=replace(proposal.rules, layer=layer + np.int32(first - layer.min())))


def unwanted(kb: KnowledgeBase, theirs: Sequence[Rule], found: Sequence[Rule], data: Aligned) -> set[str]:
    """The ids of newly `found` rules that would bring back or repeat one of the rules that people have taken over.

    An edited rule still has the fingerprint of the one that it replaced. Outside exact mode, a rule also counts as the
    same if it matches nearly the same cases by the same attributes, give or take some.
    """
    marks = {mark for r in theirs for mark in (r.fingerprint, fingerprint(r.conditions, r.attribute, r.decision))}
    same = {rule.id for rule in found if rule.fingerprint in marks}
    columns = {column.attribute.name for column in data.study.cases.columns}
    columns |= {name for name, item in kb.attributes.items() if item.inputs and columns.issuperset(item.inputs)}
    models = [replace(r, enabled=True) for r in theirs if r.attribute == kb.decision and _tested(r) <= columns]
    if data.study.settings.exact or not models or not found:
        return same
    run = Remeasurement(replace(kb, rules=[*models, *found]), data)
    table = thinned(run.table(), MOST_ROWS)
    bits = dict(zip((rule.id for rule in run.stage.rules), match_bits(table, run.rules), strict=True))

    def cases(rows: Bits) -> float:
        return float(table.weight @ unpacked(rows, len(table)))

    return same | {
        rule.id
        for rule in found
        for model in models
        if model.decision == rule.decision and (_tested(model) <= _tested(rule) or _tested(model) >= _tested(rule))
        if cases(bits[rule.id] & bits[model.id]) >= ALIKE * cases(bits[rule.id] | bits[model.id])
    }


def _tested(rule: Rule) -> set[str]:
    return {condition.attribute for condition in rule.conditions}


def reweighed(kb: KnowledgeBase, data: Aligned) -> KnowledgeBase:
    """The mined rules' weights and the base scores, fitted around hand-written weights, which stay as they are."""
    run = Remeasurement(kb, data)
    table, rules = run.table(), run.stage.rules
    contested = np.zeros(len(table), np.bool_)
    contested[table.origin[~run.overridden()]] = True
    if not contested.any():
        return kb
    table = thinned(table.take(contested), MOST_ROWS)
    card, bits, decision = Scorecard(evidence(table)), match_bits(table, run.rules), run.stage.figures.decision
    fixed: dict[tuple[int, bytes], tuple[int, float]] = {}
    for r, rule in enumerate(rules):
        if rule.hand_written and rule.weight:
            key = decision[r], bits[r].tobytes()
            fixed[key] = r, fixed.get(key, (r, 0))[1] + rule.weight
    places = {
        card.add(bits[r], decision[r]): rule.id
        for r, rule in reversed(list(enumerate(rules)))
        if not rule.hand_written and (decision[r], bits[r].tobytes()) not in fixed
    }
    # The fixed rules come last in each sweep, so no other rule sees them move before they are put back.
    held = {card.add(bits[r], decision[r], 0.0): min(max(weight, -LARGEST), LARGEST) for r, weight in fixed.values()}
    for _ in range(SWEEPS):
        card.settle(1)
        for place, weight in held.items():
            card.reweigh(place, weight)
    weights = {name: round(card.weights.item(place), 2) for place, name in places.items()}
    refitted = {rule.id for rule in rules if not rule.hand_written}
    target, bases = kb.target(), card.base.round(2).tolist()
    outcomes = {k: replace(target.outcome(k), base=figure(b) + 0.0) for k, b in zip(target.classes, bases, strict=True)}
    return replace(
        kb.with_decision(replace(target, outcomes=outcomes)),
        rules=[replace(rule, weight=weights.get(rule.id, 0)) if rule.id in refitted else rule for rule in kb.rules],
    )
