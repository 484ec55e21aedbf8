"""What a knowledge base can ask, in the user's own names and units."""

from collections.abc import Mapping
from dataclasses import dataclass

from roughexpert.inference.program import Program
from roughexpert.knowledge.attributes import Kind
from roughexpert.knowledge.scale import MISSING, Runs, holds
from roughexpert.knowledge.values import Value


@dataclass(frozen=True)
class Question:
    """An attribute to ask for. A number has no `choices`, and its `range` is what training saw.

    `takes_missing` and `takes_other` say whether some rule tells an empty cell, or a value that is not among the
    choices, from "don't know".
    """

    attribute: str
    type: Kind
    choices: tuple[Value, ...]
    range: tuple[float, float] | None
    takes_missing: bool
    takes_other: bool


def questions_of(program: Program, tests: Mapping[int, set[Runs]]) -> dict[int, Question]:
    """By position, the attributes that have `tests` and that no rule concludes."""
    questions = {}
    for a in program.needed:
        if a in tests:
            scale = program.scales[a]
            kind = scale.attribute.type
            questions[a] = Question(
                scale.name,
                kind,
                () if kind == "number" else scale.attribute.values,
                scale.attribute.range,
                takes_missing=any(holds(runs, MISSING) for runs in tests[a]),
                takes_other=kind == "category" and any(holds(runs, scale.top) for runs in tests[a]),
            )
    return questions
