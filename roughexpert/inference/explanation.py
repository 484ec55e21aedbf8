"""The reasons for a diagnosis, in words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from roughexpert.inference.chain import Step
from roughexpert.inference.counterfactual import nearest_change
from roughexpert.inference.lookahead import LazyLookahead
from roughexpert.inference.program import UNKNOWN
from roughexpert.inference.reasoning import Reasoning
from roughexpert.inference.reasons import reasons_for, shown_cell, telling_steps
from roughexpert.inference.standing import Evidence
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.listing import costs
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.schemes.scheme import MOST_RIVALS, Contest
from roughexpert.knowledge.values import is_missing, or_none, text
from roughexpert.knowledge.wording import count, either, share
from roughexpert.runtime.errors import listing


class Grounds(NamedTuple):
    """What a diagnosis rests on. If it was `averaged` over unknown values, `winner` may not be the chain's."""

    decision: Decision
    reasoning: Reasoning
    evidence: Evidence
    cells: Mapping[str, object]
    winner: int
    chances: Sequence[float]
    averaged: bool
    lookahead: LazyLookahead


def reasons(grounds: Grounds, full: bool) -> Iterator[str]:
    reasoning, decision = grounds.reasoning, grounds.decision
    attributes = {scale.name: scale.attribute for scale in grounds.lookahead.program.scales}
    known = {**grounds.cells, **{step.stage.name: step.value for step in reasoning.steps}}
    estimated = grounds.averaged and bool(reasoning.doubt.unknown)
    steps = list(telling_steps(reasoning, grounds.winner))
    for place, step in enumerate(steps, 1):
        attribute, guessed = attributes[step.stage.name], estimated and step.stage is reasoning.final.stage
        if len(steps) > 1 and not guessed:
            outcome = "is not concluded" if step.value is None else f"is {attribute.show(step.value)}"
            yield f"Step {place}: {attribute.title} {outcome} (confidence {share(or_none(step.confidence))})."
        yield from _rules(step, attributes, known, full)
        if guessed:
            yield _estimate(grounds, attribute)
        else:
            yield from _verdict(decision, step, attribute, full)
    if change := nearest_change(grounds.lookahead(), reasoning, grounds.evidence.codes, grounds.cells):
        yield change.worded(lambda attribute: attribute.title)


def _rules(step: Step, attributes: Mapping[str, Attribute], known: Mapping[str, object], full: bool) -> Iterator[str]:
    shown, hidden, against = reasons_for(step, full)
    for rule in shown:
        yield from _rule(rule, "", attributes, known, full)
    if hidden:
        yield f"... and {count(hidden, 'more rule')}{'' if full else ' for the same'}"
    if against:
        yield from _rule(against, "Against it: ", attributes, known, full)


def _rule(
    rule: Rule, lead: str, attributes: Mapping[str, Attribute], known: Mapping[str, object], full: bool
) -> Iterator[str]:
    yield f"{lead}{rule.id}  {rule}"
    computed = [item.attribute for item in rule.conditions if attributes[item.attribute].inputs]
    measured = [c.attribute for c in rule.conditions if c.attribute not in computed and not c.is_about_finding]
    here = [", ".join(_finding(name, attributes, known) for name in measured)]
    here += [_finding(name, attributes, known) for name in computed]
    details = (*(f"here {line}" for line in here if line), rule.figures if full else rule.record, rule.note)
    yield from (f"    {line}" for line in details if line)


def _finding(name: str, attributes: Mapping[str, Attribute], known: Mapping[str, object]) -> str:
    """An attribute with the case's value. A computed one is followed by its inputs."""
    attribute, cell = attributes[name], known.get(name)
    found = f"{attribute.title} = {shown_cell(attribute, cell)}"
    if not attribute.inputs or attribute.reads_history or is_missing(cell):
        return found
    inputs = ", ".join(_finding(source, attributes, known) for source in attribute.inputs)
    spelt_out = all(f" {attributes[source].title} " in f" {attribute.title} " for source in attribute.inputs)
    formula = "" if attribute.formula == name or (spelt_out and len(attribute.inputs) > 1) else f"{attribute.formula}, "
    return f"{found} ({formula}from {inputs})"


def _estimate(grounds: Grounds, attribute: Attribute) -> str:
    value = attribute.show(grounds.reasoning.final.stage.classes[grounds.winner])
    chance = share(grounds.chances[grounds.winner])
    if max(grounds.evidence.codes) == UNKNOWN:
        return f"Nothing is known of this case. {attribute.title} was {value} in {chance} of the past cases."
    unknown = listing(grounds.reasoning.doubt.unknown, 5)
    return f"Averaged over what similar past cases had for {unknown}, {attribute.title} is {value} at {chance}."


def _verdict(decision: Decision, step: Step, attribute: Attribute, full: bool) -> Iterator[str]:
    """What outweighed what in one step."""
    stage = step.stage
    if not step.matched:
        outcome = "there is no default" if step.value is None else f"the default, {attribute.show(step.value)}, applies"
        yield f"No rule matched, and {outcome}."
    elif (first := step.fired[0]).overrides:
        rivals = [rule.id for rule in step.fired if rule.decision != first.decision][:MOST_RIVALS]
        mined = stage.figures.overriding < len(stage.rules)
        reason = "is hand-written, so it comes before the mined rules" if mined else "is the first matching rule"
        if full or rivals:
            yield f"{first.id} {reason} and {'overrides ' + either(rivals, 'and') if rivals else 'decides'}."
    else:
        if full:
            yield from stage.scheme.verdict(
                Contest(stage.figures, stage.rules, stage.classes, step.counted, step.winner)
            )
        elif not step.backed:
            yield f"No rule speaks for {attribute.show(step.value)}, but what speaks against it is not enough."
        if stage.name == decision.name and decision.has_costs:
            weighed = f"Each probability is multiplied by the cost of missing that decision ({costs(decision)})"
            yield f"{weighed}: {text(step.value)} wins."
