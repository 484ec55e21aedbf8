"""The reasons for a diagnosis, in words."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from roughexpert.inference.chain import Step
from roughexpert.inference.counterfactual import nearest_change
from roughexpert.inference.lookahead import LazyLookahead
from roughexpert.inference.program import UNKNOWN, Program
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


class Outline(NamedTuple):
    """Lines, each after a line break, with `%s` where each of the attributes `names` stands with the case's value."""

    text: str
    names: tuple[str, ...] = ()


def explanation(grounds: Grounds, full: bool) -> str:
    program = grounds.lookahead.program
    text, names = Outliner(program, full).outline(grounds)
    filled = text % tuple([finding(name, program.attributes, grounds.cells) for name in names])
    change = nearest_change(grounds.lookahead(), grounds.reasoning, grounds.evidence.codes, grounds.cells)
    return (f"{filled}\n{change}" if change else filled).removeprefix("\n")


class Outliner:
    """Words the part of an explanation that is the same for all the cases that fire the same rules."""

    def __init__(self, program: Program, full: bool) -> None:
        self._attributes, self._full = program.attributes, full
        self._worded: dict[object, Outline] = {}

    def outline(self, grounds: Grounds) -> Outline:
        text, names = "", tuple[str, ...]()
        for part in self._parts(grounds):
            if isinstance(part, str):
                text += f"\n{_escaped(part)}"
            else:
                text, names = text + part.text, names + part.names
        return Outline(text, names)

    def _parts(self, grounds: Grounds) -> Iterator[str | Outline]:
        reasoning, full = grounds.reasoning, self._full
        concluded = {step.stage.name: step.value for step in reasoning.steps} if len(reasoning.steps) > 1 else {}
        estimated = grounds.averaged and bool(reasoning.doubt.unknown)
        steps = list(telling_steps(reasoning, grounds.winner))
        for place, step in enumerate(steps, 1):
            attribute, guessed = self._attributes[step.stage.name], estimated and step.stage is reasoning.final.stage
            if len(steps) > 1 and not guessed:
                outcome = "is not concluded" if step.value is None else f"is {attribute.show(step.value)}"
                yield f"Step {place}: {attribute.title} {outcome} (confidence {share(or_none(step.confidence))})."
            shown, hidden, against = reasons_for(step, full)
            for rule in shown:
                yield self._rule(rule, "", concluded)
            if hidden:
                yield f"... and {count(hidden, 'more rule')}{'' if full else ' for the same'}"
            if against:
                yield self._rule(against, "Against it: ", concluded)
            if guessed:
                yield _estimate(grounds, attribute)
            else:
                yield from _verdict(grounds.decision, step, attribute, full)

    def _rule(self, rule: Rule, lead: str, concluded: Mapping[str, object]) -> Outline:
        if found := self._worded.get(key := (id(rule), lead, *concluded.items())):
            return found
        attributes = self._attributes
        computed = [item.attribute for item in rule.conditions if attributes[item.attribute].inputs]
        measured = [c.attribute for c in rule.conditions if c.attribute not in computed and not c.is_about_finding]
        slots = (_escaped(finding(name, attributes, concluded)) if name in concluded else "%s" for name in measured)
        here = [f"here {line}" for line in (", ".join(slots), *["%s"] * len(computed)) if line]
        details = [_escaped(line) for line in (rule.figures if self._full else rule.record, rule.note) if line]
        text = "\n    ".join([_escaped(f"\n{lead}{rule.id}  {rule}"), *here, *details])
        found = self._worded[key] = Outline(
            text, tuple(name for name in (*measured, *computed) if name not in concluded)
        )
        return found


def _escaped(words: str) -> str:
    return words.replace("%", "%%")


def finding(name: str, attributes: Mapping[str, Attribute], known: Mapping[str, object]) -> str:
    """An attribute with the case's value. A computed one is followed by its inputs."""
    attribute, cell = attributes[name], known.get(name)
    found = f"{attribute.title} = {shown_cell(attribute, cell)}"
    if not attribute.inputs or attribute.reads_history or is_missing(cell):
        return found
    inputs = ", ".join(finding(source, attributes, known) for source in attribute.inputs)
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
