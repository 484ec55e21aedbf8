"""Which steps, rules and values explain a diagnosis. The text explanation and the consultation word them."""

from collections.abc import Iterator
from typing import NamedTuple

from roughexpert.inference.chain import Step
from roughexpert.inference.reasoning import Reasoning
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.rules import Rule, figure
from roughexpert.knowledge.values import TRUTHS, case_key, is_missing, number, text

MOST_RULES, FEW_RULES = 20, 3


class Reasons(NamedTuple):
    """The rules to show for one step, the count of `hidden` others, and the strongest `against` its winner."""

    shown: list[Rule]
    hidden: int
    against: Rule | None


def telling_steps(reasoning: Reasoning, winner: int) -> Iterator[Step]:
    """Each step in which a rule matched, and the decision's own, with the `winner` that the diagnosis gave it."""
    for step in reasoning.steps:
        if step is reasoning.final:
            yield step if step.winner == winner else step._replace(winner=winner)
        elif step.matched:
            yield step


def reasons_for(step: Step, full: bool = False) -> Reasons:
    """The few rules that decided and the strongest against; or, if `full`, every rule that fired."""
    figures, rules, ranked = step.stage.figures, step.stage.rules, _strongest_first(step)
    if full:
        return Reasons([rules[r] for r in ranked[:MOST_RULES]], len(ranked[MOST_RULES:]), None)
    backing = [rules[r] for r in ranked if figures.decision[r] == step.winner and figures.argues[r]]
    against = (rules[r] for r in ranked if (figures.decision[r] == step.winner) != bool(figures.argues[r]))
    few = 1 if ranked and ranked[0] < figures.ranked else FEW_RULES
    return Reasons(backing[:few], len(backing[few:]), next(against, None))


def shown_cell(attribute: Attribute, cell: object) -> str:
    """A case's value as it stands in an explanation. A computed one is rounded."""
    if is_missing(cell):
        return "missing"
    if attribute.inputs:
        return attribute.show(float(f"{number(cell):.4g}") if attribute.reads_history else figure(number(cell)))
    if attribute.type == "boolean":
        cell = TRUTHS.get(case_key(text(cell)), cell)
    with_unit = isinstance(cell, str) and attribute.unit and cell.rstrip().endswith(attribute.unit)
    return text(cell) if with_unit else attribute.show(cell)


def _strongest_first(step: Step) -> list[int]:
    """Ranked rules in their order; then the rest by what they add, those for the winner first."""
    figures = step.stage.figures

    def rank(r: int) -> tuple[float, ...]:
        return (0,) if r < figures.ranked else (1, figures.decision[r] != step.winner, -figures.amount[r])

    return sorted(step.counted, key=rank)
