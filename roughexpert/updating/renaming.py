"""Mined rules stay mined when somebody renames a discovered formula, though their fingerprints no longer fit."""

from collections.abc import Iterator
from dataclasses import replace

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.quantities import label_and_unit
from roughexpert.knowledge.rules import Condition, fingerprint
from roughexpert.knowledge.seal import Edits
from roughexpert.mining.discovery.candidates import DIFFERENCE, PRODUCT, RATIO, SHARE, formula_of


def with_names_adopted(kb: KnowledgeBase, edits: Edits) -> tuple[KnowledgeBase, Edits]:
    """New fingerprints for the rules in which only such a name has changed. The result must be sealed again."""
    former = {name: was for name, item in kb.attributes.items() for was in _found_as(item) if was != name}
    if not former or edits.seal is None:
        return kb, edits

    def formerly(test: Condition) -> Condition:
        return replace(test, attribute=former.get(test.attribute, test.attribute))

    edited = (replace(r, conditions=tuple(map(formerly, r.conditions))) for r in kb.rules if r.hand_written)
    as_mined = [rule for rule in edited if not rule.hand_written]
    if not (adopted := {rule.id for rule in as_mined}):
        return kb, edits
    rules = [
        replace(rule, fingerprint=fingerprint(rule.conditions, rule.attribute, rule.decision))
        if rule.id in adopted
        else rule
        for rule in kb.rules
    ]
    reweighted = edits.seal.edits_in(replace(kb, rules=as_mined)).pinned
    return replace(kb, rules=rules), replace(edits, pinned=edits.pinned | reweighted)


def _found_as(attribute: Attribute) -> Iterator[str]:
    """The name that discovery gives the attribute's formula, if it is of a form that discovery finds."""
    operands = {name: Attribute(name, "number", label=label_and_unit(name)[0]) for name in attribute.operands}
    if len(operands) < 2:
        return
    first, *others = operands.values()
    totals = ([*others[:place], first, *others[place:]] for place in range(len(operands)))
    forms = [formula_of(form, first, others) for form in (DIFFERENCE, RATIO, PRODUCT)]
    forms += (formula_of(SHARE, first, total) for total in totals)
    yield from (item.name for item in forms if item.expression == attribute.expression)
