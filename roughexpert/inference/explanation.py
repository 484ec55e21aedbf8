"""The reasons for a diagnosis, in words."""

from collections.abc import Iterator, Mapping, Sequence

from roughexpert.inference.chain import Step
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.listing import costs
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.schemes.scheme import MOST_RIVALS, Contest
from roughexpert.knowledge.values import is_missing, or_none, text
from roughexpert.knowledge.wording import count, either, share

MOST_RULES = 20


def reasons(decision: Decision, steps: Sequence[Step], case: Mapping[str, object]) -> Iterator[str]:
    known = {**case, **{step.stage.name: step.value for step in steps}}
    steps = [step for step in steps if step.matched or step.stage.name == decision.name]
    for number, step in enumerate(steps, 1):
        if len(steps) > 1:
            outcome = "is not concluded" if step.value is None else f"is {text(step.value)}"
            yield f"Step {number}: {step.stage.name} {outcome} (confidence {share(or_none(step.confidence))})."
        ranked = _strongest_first(step)
        for rule in ranked[:MOST_RULES]:
            yield f"{rule.id}  {rule}"
            cells = [(item.attribute, known.get(item.attribute)) for item in rule.conditions]
            here = ", ".join(f"{name} = {'missing' if is_missing(cell) else text(cell)}" for name, cell in cells)
            yield from (f"    {line}" for line in (here and f"here {here}", rule.figures, rule.note) if line)
        if len(ranked) > MOST_RULES:
            yield f"... and {count(len(ranked) - MOST_RULES, 'more rule')}"
        yield from _verdict(decision, step)


def _strongest_first(step: Step) -> list[Rule]:
    """Ranked rules in their order; then the rest by what they add, those for the winner first."""
    figures = step.stage.figures

    def rank(r: int) -> tuple[float, ...]:
        return (0,) if r < figures.ranked else (1, figures.decision[r] != step.winner, -figures.amount[r])

    return [step.stage.rules[r] for r in sorted(step.counted, key=rank)]


def _verdict(decision: Decision, step: Step) -> Iterator[str]:
    """What outweighed what in one step."""
    stage = step.stage
    if not step.matched:
        outcome = "there is no default" if step.value is None else f"the default, {text(step.value)}, applies"
        yield f"No rule matched, and {outcome}."
    elif (first := step.fired[0]).overrides:
        rivals = [rule.id for rule in step.fired if rule.decision != first.decision][:MOST_RIVALS]
        mined = stage.figures.overriding < len(stage.rules)
        reason = "is hand-written, so it comes before the mined rules" if mined else "is the first matching rule"
        yield f"{first.id} {reason} and {'overrides ' + either(rivals, 'and') if rivals else 'decides'}."
    else:
        yield from stage.scheme.verdict(Contest(stage.figures, stage.rules, stage.classes, step.counted, step.winner))
        if stage.name == decision.name and decision.has_costs:
            weighed = f"Each probability is multiplied by the cost of missing that decision ({costs(decision)})"
            yield f"{weighed}: {text(step.value)} wins."
