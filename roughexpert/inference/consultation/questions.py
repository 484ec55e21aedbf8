"""What a knowledge base can ask, in the user's own names and units."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from roughexpert.inference.consultation.ordering import in_order
from roughexpert.inference.diagnoser import Diagnoser
from roughexpert.inference.program import Program
from roughexpert.inference.standing import Standard
from roughexpert.knowledge.attributes import Kind
from roughexpert.knowledge.display import heading
from roughexpert.knowledge.scale import MISSING, Runs, Scale, holds
from roughexpert.knowledge.values import Value


@dataclass(frozen=True)
class Question:
    """An attribute to ask for. A number has no `choices`, and its `range` is what training saw.

    `takes_missing` and `takes_other` say whether some rule tells an empty cell, or a value that is not among the
    choices, from "don't know". `label` names the attribute for people, and `text` asks for it. A finding is `listed_in`
    a list.
    """

    attribute: str
    type: Kind
    choices: tuple[Value, ...]
    range: tuple[float, float] | None
    takes_missing: bool
    takes_other: bool
    label: str
    text: str
    unit: str | None
    limits: tuple[float | None, float | None] | None
    listed_in: str | None


def readings_for(program: Program, a: int) -> list[int]:
    """What to ask for an attribute: itself, or its formula's inputs. No answer gives a formula over a history."""
    attribute = program.scales[a].attribute
    if not attribute.inputs:
        return [a]
    return (
        [] if attribute.reads_history else [b for b in program.measured if program.scales[b].name in attribute.inputs]
    )


def questions_of(diagnosers: Iterable[Diagnoser]) -> dict[int, Question]:
    """By position, each attribute that a case may give and that bears on some rule."""
    tests: dict[int, tuple[Scale, Standard, set[Runs]]] = {}
    for diagnoser in diagnosers:
        for a, runs in _tests(diagnoser):
            tests.setdefault(a, (diagnoser.program.scales[a], diagnoser.intake.standards[a], set()))[2].update(runs)
    return {a: _question(*tests[a]) for a in sorted(tests)}


def _tests(diagnoser: Diagnoser) -> Iterator[tuple[int, Iterable[Runs]]]:
    """Of a formula's tests, only one for an empty result bears on how its inputs are asked for."""
    program, standards = diagnoser.program, diagnoser.intake.standards
    concluded = {stage.attribute for stage in program.stages}
    for screen in diagnoser.lookahead.screens.values():
        for a, tests in screen.tests.items():
            if a in program.computed:
                blank = any(holds(runs, MISSING) for runs in tests)
                for b in readings_for(program, a):
                    yield b, [((MISSING, MISSING),)] * (blank and standards[b].blank == MISSING)
            elif a not in program.decided:
                yield a, () if a in concluded else tests


def _question(scale: Scale, standard: Standard, tests: set[Runs]) -> Question:
    attribute = scale.attribute
    return Question(
        attribute.name,
        attribute.type,
        () if attribute.type == "number" else in_order(attribute),
        attribute.range,
        takes_missing=any(holds(runs, MISSING) for runs in tests),
        takes_other=attribute.type == "category" and any(holds(runs, standard.unseen) for runs in tests),
        label=heading(attribute),
        text=attribute.question or f"{heading(attribute).rstrip('?')}?",
        unit=attribute.unit,
        limits=attribute.limits,
        listed_in=attribute.listed_in,
    )
