"""The rules as the report's script reads them. Each distinct condition is written once."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.display import remarks
from roughexpert.knowledge.values import text

if TYPE_CHECKING:
    from roughexpert.evaluation.held_out import Evaluation
    from roughexpert.publish.report.cases import Examples


def listing(kb: KnowledgeBase, evaluation: Evaluation | None, examples: Examples | None) -> dict[str, Any]:
    """`rules` holds a row of `fields` for each rule. The conclusions start with the classes, in their order."""
    position = {name: a for a, name in enumerate(kb.attributes)}
    conditions: dict[tuple[int, str], int] = {}
    conclusions = {(kb.decision, label): k for k, label in enumerate(kb.classes)}
    fields = ["id", "tests", "then", "remarks", "enabled", "layer", "weight", "support", "confidence", "coverage"]
    rows: list[list[object]] = []
    for rule, remark in zip(kb.rules, remarks(kb.rules), strict=True):
        worded = [(position[item.attribute], f" is {item.predicate}") for item in rule.conditions]
        tests = [conditions.setdefault(condition, len(conditions)) for condition in worded]
        then = conclusions.setdefault((rule.attribute, rule.decision), len(conclusions))
        rows.append([rule.id, tests, then, remark, *(getattr(rule, name) for name in fields[4:])])
    if evaluation is not None and examples is not None:
        fields += ["matched", "right", "rightRows", "wrongRows"]
        counts = {name: pair for name, *pair in evaluation.rules[["matched", "right"]].itertuples()}
        for rule, row in zip(kb.rules, rows, strict=True):
            if rule.id in counts:
                row += [*counts[rule.id], examples.right.get(rule.id, []), examples.wrong.get(rule.id, [])]
    return {
        "attributes": list(kb.attributes),
        "decision": position[kb.decision],
        "conditions": list(conditions),
        "conclusions": [
            text(label) if name == kb.decision else f"{name} is {text(label)}" for name, label in conclusions
        ],
        "fields": fields,
        "rules": rows,
        "cells": {} if examples is None else examples.cells,
    }
