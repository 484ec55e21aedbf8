"""A consultation's standing in the words that the page shows, as plain data."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from roughexpert.inference.chain import Step
from roughexpert.inference.consultation.assessment import Assessment
from roughexpert.inference.consultation.conclusions import Conclusion, conclusions_of
from roughexpert.inference.counterfactual import nearest_change
from roughexpert.inference.diagnosis import Diagnosis
from roughexpert.inference.reasons import reasons_for, shown_cell, telling_steps
from roughexpert.inference.screen import listed
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.display import heading, in_words, plain, spoken
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.values import Value, case_key, is_missing, text

Kind = Literal["doubtful", "incomplete", "unmatched", "normal", "fault", "finding"]
Cells = Mapping[str, object]


def display(kb: KnowledgeBase, assessments: Sequence[Assessment]) -> dict[str, Any]:
    """A result for each decision, the first with the conclusions that they share, and the formulas' values."""
    cells = {name: cell for own in assessments for name, cell in own.diagnosis.grounds.cells.items()}
    names = list(kb.attributes)
    censored = {names[a] for own in assessments for a, _ in own.diagnosis.grounds.evidence.spans}
    computed = [
        {
            "attribute": name,
            "label": heading(item),
            "value": shown_cell(item, cells[name]) + ", at the limit of detection" * (name in censored),
        }
        for name, item in kb.attributes.items()
        if item.formula and not is_missing(cells.get(name))
    ]
    results = [_result(kb, own, shared=own is assessments[0]) for own in assessments]
    return {"results": results, "computed": computed}


def _result(kb: KnowledgeBase, assessment: Assessment, shared: bool) -> dict[str, Any]:
    diagnosis = assessment.diagnosis
    attribute, grounds = diagnosis.target.attribute, diagnosis.grounds
    conclusions = [item for item in conclusions_of(diagnosis) if item.serves or shared]
    change = nearest_change(grounds.lookahead(), grounds.reasoning, grounds.evidence.codes, grounds.cells)
    return {
        "title": heading(attribute),
        "label": None if diagnosis.decision is None else plain(attribute, diagnosis.decision),
        "kind": _kind(kb, diagnosis),
        "confidence": diagnosis.confidence,
        "basis": "known" if not diagnosis.unknown else "averaged" if grounds.averaged else "worst",
        "backed": diagnosis.final.backed,
        "gap": diagnosis.confidence is None and _has_rules_for(diagnosis, diagnosis.decision),
        "hangs_on": assessment.hangs_on,
        "suspect": diagnosis.suspect,
        "advice": diagnosis.advice,
        "conclusions": [
            _conclusion(kb.attributes[item.attribute], item)
            for item in sorted(conclusions, key=lambda item: item.serves)
            if (not item.serves if item.hangs_on else item.value is not None)
        ],
        "steps": list(_steps(kb, diagnosis, {item.attribute: item for item in conclusions})),
        "change": change and change.worded(spoken),
        "leaders": [{"label": plain(attribute, k.decision), "confidence": k.confidence} for k in assessment.leaders],
        "possible": [plain(attribute, label) for label in _possible(diagnosis)],
    }


def _kind(kb: KnowledgeBase, diagnosis: Diagnosis) -> Kind:
    """A decision is `normal` or a `fault` only if a person has said which is normal. Otherwise it is a `finding`."""
    if diagnosis.suspect or diagnosis.unknown:
        return "doubtful" if diagnosis.suspect else "incomplete"
    target, final = diagnosis.target, diagnosis.final
    normal = _normal(kb, diagnosis)
    needs_no_rule = diagnosis.confidence is not None and not _has_rules_for(diagnosis, normal)
    if not final.matched and not (normal is not None and needs_no_rule):
        return "unmatched"
    if normal is None or target.outcome(normal).advice:
        return "finding"
    return "normal" if diagnosis.decision == normal else "fault"


def _has_rules_for(diagnosis: Diagnosis, label: Value | None) -> bool:
    """If the default has rules of its own, a case that none matches lies in a gap between the rules."""
    return any(rule.decision == label for rule in diagnosis.final.stage.rules)


def _normal(kb: KnowledgeBase, diagnosis: Diagnosis) -> Value | None:
    """A default that a person chose, and not one that mining took for being the commonest."""
    default = diagnosis.target.default
    is_chosen = "algorithm" not in kb.provenance or case_key(text(kb.provenance.get("normal"))) == case_key(
        text(default)
    )
    return default if is_chosen else None


def _possible(diagnosis: Diagnosis) -> list[Value]:
    """The decisions that a rule argues for which has fired or may yet, and the one that stands so far."""
    stage, prospects = diagnosis.final.stage, diagnosis.grounds.reasoning.prospects
    rules = [*diagnosis.final.matched, *(listed(prospects[stage].pending) if prospects else ())]
    argued = {stage.figures.decision[r] for r in rules if stage.figures.argues[r]}
    return [label for k, label in enumerate(stage.classes) if k in argued or k == diagnosis.final.winner]


def _conclusion(attribute: Attribute, item: Conclusion) -> dict[str, Any]:
    value = None if item.value is None else plain(attribute, item.value)
    return {"label": heading(attribute), "value": value, "hangs_on": item.hangs_on, "serves": item.serves}


def _steps(kb: KnowledgeBase, diagnosis: Diagnosis, others: Mapping[str, Conclusion]) -> Iterator[dict[str, Any]]:
    """The decision's step, then those that its reasons rest on, and then those for the other conclusions."""
    grounds = diagnosis.grounds
    left: dict[str, Step] = {step.stage.name: step for step in telling_steps(grounds.reasoning, grounds.winner)}
    cells = {**grounds.cells, **{step.stage.name: step.value for step in diagnosis.steps}}
    wanted = [*(name for name, item in others.items() if not item.serves), diagnosis.target.name]
    while wanted:
        if (step := left.pop(wanted.pop(), None)) is None:
            continue
        (shown, hidden, against), attribute = reasons_for(step), kb.attributes[step.stage.name]
        wanted += reversed([condition.attribute for rule in shown for condition in rule.conditions])
        if step.stage is not diagnosis.final.stage or (against and not against.conditions):
            against = None  # a fallback that was passed over is no point against
        if step.value is not None and (shown or against):
            yield {
                "label": heading(attribute),
                "value": plain(attribute, step.value),
                "hangs_on": others[attribute.name].hangs_on if attribute.name in others else (),
                "reasons": [_reason(kb, rule, step, cells) for rule in shown],
                "more": hidden,
                "against": against and _reason(kb, against, step, cells),
            }


def _reason(kb: KnowledgeBase, rule: Rule, step: Step, cells: Cells) -> dict[str, Any]:
    """A rule with no conditions is a fallback. Its findings are the answers that the rules before it turned down."""
    findings = [
        _finding(kb.attributes[item.attribute], cells.get(item.attribute), item.predicate if item.bounds else None)
        for item in rule.conditions
    ]
    if not rule.conditions:
        tested = dict.fromkeys(item.attribute for other in step.stage.rules for item in other.conditions)
        findings = [_finding(kb.attributes[name], cells[name]) for name in tested if not is_missing(cells.get(name))]
    attribute = kb.attributes[rule.attribute]
    worded = replace(
        rule, conditions=tuple(map(in_words, rule.conditions)), about=replace(attribute, label=spoken(attribute))
    )
    return {
        "findings": findings,
        "fallback": not rule.conditions,
        "favours": None if rule.decision == step.value else plain(attribute, rule.decision),
        "note": rule.note,
        "record": rule.record if rule.interval and rule.decision == step.value and (rule.weight or 0) >= 0 else None,
        "id": rule.id,
        "rule": str(worded),
        "figures": rule.figures,
    }


def _finding(attribute: Attribute, cell: object, test: str | None = None) -> dict[str, Any]:
    if is_missing(cell):
        return {"label": heading(attribute), "value": None, "test": None}
    value = text(cell) if attribute.type == "category" else shown_cell(attribute, cell)
    return {"label": heading(attribute), "value": value, "test": test}
