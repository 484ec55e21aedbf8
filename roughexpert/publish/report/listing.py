"""The rules as the report's scripts read them. Each distinct condition is written once."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.display import heading, in_words, plain, remarks, spoken
from roughexpert.knowledge.rules import Condition, Rule
from roughexpert.knowledge.values import Value
from roughexpert.publish.report.overview import speaks_against

if TYPE_CHECKING:
    from roughexpert.publish.report.cases import Trial

FIGURES = ("enabled", "layer", "weight", "support", "confidence", "coverage")


def conclusions_in(kb: KnowledgeBase) -> dict[tuple[str, Value], int]:
    """A number for each attribute and value that can be concluded. The decisions' classes come first, in order."""
    pairs = [(decision.name, label) for decision in kb.targets for label in decision.classes]
    pairs += [(rule.attribute, rule.decision) for rule in kb.rules]
    return {pair: place for place, pair in enumerate(dict.fromkeys(pairs))}


def listing(kb: KnowledgeBase, trials: Mapping[str, Trial]) -> dict[str, Any]:
    """`rules` holds a row of `fields` for each rule. A condition is its attribute's position, and its text in
    three pieces: before the attribute's name, that name, and after it.
    """
    position, conclusions = {name: a for a, name in enumerate(kb.attributes)}, conclusions_in(kb)
    conditions: list[tuple[int, str, str, str]] = []

    @cache
    def place(condition: Condition) -> int:
        attribute = kb.attributes[condition.attribute]
        sentence = "the case " * condition.is_about_finding + str(in_words(replace(condition, about=attribute)))
        split = sentence.rpartition if condition.is_about_finding else sentence.partition
        conditions.append((position[attribute.name], *split(spoken(attribute))))
        return len(conditions) - 1

    def conclusion(name: str, label: Value) -> str:
        attribute = kb.attributes[name]
        stands_alone = [name] == [decision.name for decision in kb.targets] and attribute.type == "category"
        return f"{spoken(attribute)} is " * (not stands_alone) + plain(attribute, label)

    counts = {
        name: (matched, own, number, trial)
        for number, trial in enumerate(trials.values())
        for name, matched, own in trial.evaluation.rules[["matched", "right"]].itertuples()
    }
    rows = [
        [
            *(rule.id, list(map(place, rule.conditions)), conclusions[rule.attribute, rule.decision], remark),
            *(speaks_against(kb, rule), rule.interval and [round(end, 4) for end in rule.interval]),
            *(getattr(rule, name) for name in FIGURES),
            _tested(kb, rule, *counts[rule.id]) if rule.id in counts else None,
        ]
        for rule, remark in zip(kb.rules, remarks(kb.rules), strict=True)
    ]
    return {
        "attributes": [heading(attribute) for attribute in kb.attributes.values()],
        "conditions": conditions,
        "conclusions": [conclusion(*pair) for pair in conclusions],
        "fields": ["id", "tests", "then", "remarks", "against", "interval", *FIGURES, "test"],
        "rules": rows,
        "trials": [
            {"identifier": own.identifier, "weighted": bool(own.weight), "cases": own.cases} for own in trials.values()
        ],
    }


def _tested(kb: KnowledgeBase, rule: Rule, matched: float, own: float, number: int, trial: Trial) -> dict[str, Any]:
    """`matched` is the weight of the cases that it matches, and `own` of those of them that have its decision."""
    lists = {"rightRows": trial.right.get(rule.id), "wrongRows": trial.wrong.get(rule.id)}
    right = matched - own if speaks_against(kb, rule) else own
    return {"trial": number, "matched": matched, "right": right} | {k: rows and vars(rows) for k, rows in lists.items()}
