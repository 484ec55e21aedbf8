"""Working out one case's concluded attributes, each before the rules that test it."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple

from roughexpert.inference.program import UNKNOWN, Stage
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.scale import MISSING
from roughexpert.knowledge.schemes.resolver import resolve
from roughexpert.knowledge.values import Value


class Step(NamedTuple):
    """How one stage went: its rules that `matched`, and the `winner` among its classes or -1. NaN is no figure."""

    stage: Stage
    matched: Sequence[int]
    winner: int
    confidence: float
    coverage: float
    backed: bool
    chances: list[float]

    @property
    def value(self) -> Value | None:
        return None if self.winner < 0 else self.stage.classes[self.winner]

    @property
    def counted(self) -> Sequence[int]:
        """The rules that matched; among layers, those of the deciding layer."""
        figures, matched = self.stage.figures, self.matched
        return [r for r in matched if figures.layer[r] == figures.layer[matched[0]]] if figures.layered else matched

    @property
    def fired(self) -> tuple[Rule, ...]:
        return tuple(map(self.stage.rules.__getitem__, self.counted))


def follow(
    stages: Iterable[Stage],
    codes: list[int],
    match: Callable[[Stage, list[int]], Sequence[int]],
    undetermined: Container[int] = (),
) -> dict[int, Step]:
    """By attribute, a step for each stage whose value the case does not give. `codes` gains what is concluded.

    An attribute that no rule concludes is missing, or unknown if it is among the `undetermined`.
    """
    steps: dict[int, Step] = {}
    for stage in stages:
        if codes[a := stage.attribute] > MISSING:
            continue
        fired, certainty = match(stage, codes), []
        for b in stage.inputs:
            certainty.append(steps[b].confidence if b in steps and steps[b].winner >= 0 else 1.0)
        if (step := stage.steps.get(key := (*fired, *certainty))) is None:
            chances = [0.0] * len(stage.classes)
            outcome = resolve(stage.figures, stage.scheme.decide, fired, len(fired), certainty, chances)
            step = stage.steps.keep(key, Step(stage, fired, *outcome, chances))
        steps[a] = step
        codes[a] = stage.codes[step.winner] if step.winner >= 0 else UNKNOWN if a in undetermined else MISSING
    return steps
