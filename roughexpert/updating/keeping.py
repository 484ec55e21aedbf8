"""Keeping the values, weights and layers that people set, while mining renews all the others."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from roughexpert.evaluation.drift import shifted
from roughexpert.knowledge.base import KnowledgeBase, loads
from roughexpert.knowledge.rules import Rule, figure
from roughexpert.knowledge.schemes import BEST
from roughexpert.knowledge.seal import Edits, Place, Seal, values_of
from roughexpert.knowledge.values import plain_data, text
from roughexpert.knowledge.yaml.writing import flow, sections
from roughexpert.mining.assembly import costs_for
from roughexpert.mining.settings import Settings
from roughexpert.tables.names import among

_FROM_THE_TABLE = ("type", "blanks", "ordered")
_FITTED = ("resolve", "base", "slope", "shift", "range")


def place_of(kb: KnowledgeBase, *keys: object) -> Place:
    """Where the file has something of the decision in hand."""
    return (*(("decisions", kb.target().name) if len(kb.decisions) > 1 else ()), *map(text, keys))


def is_unsealed(kb: KnowledgeBase) -> bool:
    """Whether it was mined, and nothing tells what has been changed since."""
    return "digest" in kb.provenance and Seal.of(kb) is None


def has_mined_rules(kb: KnowledgeBase) -> bool:
    """For the decision in focus. Also true if mining found none, as long as nobody has taken any away."""
    if any(not rule.hand_written and rule.attribute == kb.decision for rule in kb.rules):
        return True
    if len(kb.decisions) > 1:
        return "digest" in kb.provenance and not any(rule.attribute == kb.decision for rule in kb.rules)
    seal = Seal.of(kb)
    return not seal.rules if seal else "digest" in kb.provenance and not kb.rules


def edits_of(kb: KnowledgeBase, afresh: bool) -> Edits:
    """With no seal, all that might be a person's is theirs, unless the figures are to be fitted `afresh`."""
    if seal := Seal.of(kb):
        return seal.edits_in(kb)
    values = {place: value for place, value in values_of(sections(kb)).items() if place[-1] not in _FROM_THE_TABLE}
    each = [kb.focused(decision.name) for decision in kb.decisions]
    if "digest" not in kb.provenance:
        return Edits(values).without([place_of(own, "resolve") for own in each if own.target().scheme is BEST])
    mined = [place_of(own, "classes", label, "cost") for own in each for label in _with_usual_costs(own)]
    mined += [place_of(own, "default") for own in each if own.default == own.target().natural_default]
    if afresh:
        return Edits(values).without([*mined, *(place for place in values if place[-1] in _FITTED)])
    for own, decision in zip(each, kb.decisions, strict=True):
        # The file leaves out a base score of 0, and a calibration that changes nothing.
        values |= {place_of(own, "classes", k, "base"): outcome.base for k, outcome in decision.outcomes.items()}
        values |= {place_of(own, "calibration", name): value for name, value in vars(decision.calibration).items()}
    weighted = frozenset(rule.id for rule in kb.rules if rule.weight is not None and not rule.hand_written)
    return Edits(values, pinned=weighted).without(mined)


def _with_usual_costs(kb: KnowledgeBase) -> list[object]:
    """The classes whose costs are those that the stored settings lead to."""
    decision = kb.target()
    stored = kb.provenance.get("costs") or {}
    costs = {name: stored[name] for name in among(map(text, decision.classes), list(stored))}
    settings = Settings(costs=costs, balance=bool(kb.provenance.get("balance")))
    cases = np.array([decision.outcome(label).cases or 0 for label in decision.classes], np.float64)
    usual = costs_for(decision.attribute, cases if cases.any() else cases + 1, settings).tolist()
    return [k for k, cost in zip(decision.classes, usual, strict=True) if decision.outcome(k).cost == figure(cost)]


def without_failed(edits: Edits, old: Sequence[Rule], now: Sequence[Rule], columns: set[str]) -> Edits:
    """The edits, with no rule pinned that has lost a column, or that is clearly less often right `now`."""

    def holds(was: Rule, rule: Rule) -> bool:
        if not (rule.support and rule.confidence and all(test.attribute in columns for test in rule.conditions)):
            return False
        if not (was.support and was.confidence):
            return True
        return (
            shifted(was.confidence, was.support / was.confidence, rule.confidence, rule.support / rule.confidence) >= 0
        )

    failed = {was.id for was, rule in zip(old, now, strict=True) if not holds(was, rule)}
    return replace(edits, pinned=edits.pinned - failed)


def pinned(kb: KnowledgeBase, edits: Edits) -> KnowledgeBase:
    """The knowledge base with its pinned rules as hand-written ones, which mining fits its own around."""

    def taken_over(rule: Rule) -> Rule:
        unranked = rule.weight is None and rule.layer is None  # as it stands, it would override all others
        return replace(rule, fingerprint=None, weight=0.0 if unranked else rule.weight)

    return replace(kb, rules=[taken_over(r) if r.id in edits.pinned else r for r in kb.rules]) if edits.pinned else kb


def unpinned(kb: KnowledgeBase, old: KnowledgeBase, edits: Edits) -> KnowledgeBase:
    """The reverse of `pinned`."""
    were = {rule.id: rule for rule in old.rules if rule.id in edits.pinned}
    rules = (
        replace(rule, fingerprint=was.fingerprint, weight=was.weight) if (was := were.get(rule.id)) else rule
        for rule in kb.rules
    )
    return replace(kb, rules=tuple(rules))


def with_values(kb: KnowledgeBase, edits: Edits) -> KnowledgeBase:
    """The knowledge base with the values that people set, and without those that they removed."""
    if not (edits.values or edits.removed):
        return kb
    found = plain_data(sections(replace(kb, rules=(), provenance={}, findings={}, profile=None)))
    for place in filter(edits.has_removed, values_of(found)):
        del _holder(found, place)[place[-1]]
    for place, value in edits.values.items():
        if place[-1] != "type":  # the table was read in that type, unless the user has just named another
            _holder(found, place)[place[-1]] = value
    read = loads(flow(found))
    return replace(kb, decisions=read.decisions, attributes=read.attributes, history=read.history)


def _holder(found: dict[Any, Any], place: Place) -> dict[Any, Any]:
    for key in place[:-1]:
        found = found.setdefault(key, {})
    return found
