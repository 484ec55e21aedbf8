"""Putting newly mined rules and figures into a knowledge base without losing what people put there."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import pairwise

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.rules import Rule, figure
from roughexpert.scorecard.matching import Measures
from roughexpert.scorecard.rules import RuleSet
from roughexpert.updating.alignment import is_touched
from roughexpert.updating.remeasure import with_counts

UNNUMBERED = "\0"  # starts the id of a new rule until it is sure to stay


def identified(
    old: Sequence[Rule], old_coded: RuleSet, mined: Sequence[Rule], coded: RuleSet, counted: Measures
) -> list[Rule]:
    """The mined rules. One that says what an old one did is that rule, in its words, with the new figures."""
    known: dict[Hashable, list[Rule]] = {}
    for key, rule in zip(_meanings(old_coded), old, strict=True):
        known.setdefault(key, []).append(rule)
    found = []
    for r, key in enumerate(_meanings(coded)):
        if same := known.get(key):
            weight = None if coded.weight is None else figure(coded.weight.item(r))
            layer = None if coded.layer is None else coded.layer.item(r)
            found.append(with_counts(same.pop(0), counted, r, weight=weight, layer=layer))
        else:
            found.append(replace(mined[r], id=UNNUMBERED + mined[r].id))
    return found


def _meanings(rules: RuleSet) -> list[Hashable]:
    terms, starts = [rules.terms[item] for item in rules.items.tolist()], pairwise(rules.starts.tolist())
    return [(frozenset(terms[a:b]), k) for (a, b), k in zip(starts, rules.decision.tolist(), strict=True)]


def merged(kb: KnowledgeBase, mined: Sequence[Rule]) -> list[Rule]:
    """The old rules in their places, and each new one after the last mined rule of its decision or layer.

    An old mined rule that is not among `mined` goes, unless somebody named or annotated it: then it is switched off.
    """
    latest = {rule.id: rule for rule in mined}
    staying = [
        latest.get(rule.id) or (replace(rule, enabled=False) if is_renewable(kb, rule) else rule)
        for rule in kb.rules
        if rule.id in latest or is_touched(rule) or rule.attribute != kb.decision
    ]

    def group(rule: Rule) -> Hashable:
        return rule.layer if rule.weight is None else rule.decision

    last = {group(rule): place for place, rule in enumerate(staying) if rule.id in latest}
    places = [(place, False, rule) for place, rule in enumerate(staying)]
    places += [(last.get(group(rule), len(staying)), True, rule) for rule in mined if rule.id.startswith(UNNUMBERED)]
    return [rule for *_, rule in sorted(places, key=lambda item: item[:2])]


def is_renewable(kb: KnowledgeBase, rule: Rule) -> bool:
    """Whether it is for mining to keep, reweigh or drop the rule."""
    return rule.enabled and rule.attribute == kb.decision and not rule.hand_written


def numbered(rules: Sequence[Rule], highest: int) -> tuple[Rule, ...]:
    """New rules get ids past the highest that there has been."""
    return tuple(
        replace(rule, id=f"R{(highest := highest + 1)}") if rule.id.startswith(UNNUMBERED) else rule for rule in rules
    )
