"""What the rules conclude beside the decision, and whether unknown values could still change that."""

from collections.abc import Iterator
from typing import NamedTuple

from roughexpert.inference.consultation.questions import readings_for
from roughexpert.inference.diagnosis import Diagnosis
from roughexpert.inference.lookahead import bound
from roughexpert.inference.program import UNKNOWN
from roughexpert.inference.screen import listed
from roughexpert.knowledge.values import Value


class Conclusion(NamedTuple):
    """A concluded attribute, its value if it has one so far, and the unknown readings that might change it.

    One that `serves` the decision is a step on the way to it.
    """

    attribute: str
    value: Value | None
    hangs_on: tuple[str, ...]
    serves: bool


def conclusions_of(diagnosis: Diagnosis) -> Iterator[Conclusion]:
    """Those that are no decision themselves, given that the decision stands."""
    grounds, final = diagnosis.grounds, diagnosis.final
    ahead, free, codes = grounds.lookahead(), grounds.reasoning.free, list(grounds.evidence.codes)
    program = ahead.program
    if final.winner >= 0:
        codes[program.target] = final.stage.codes[final.winner]
    prospects = ahead.survey(codes, free, program.stages)[0]
    for step in diagnosis.steps:
        stage, roots = step.stage, set[int]()
        serves = stage in ahead.stages
        if stage.attribute in program.decided or (grounds.winner != final.winner and not serves):
            continue  # the chain went on from another decision than the averaged one
        if (prospect := prospects[stage]).pending and bound(stage, prospect, step.winner)[0]:
            tested = {a for r in listed(prospect.pending) for a, _ in stage.terms[r] if codes[a] == UNKNOWN}
            roots = free.keys() & {root for a in tested for root in ahead.roots(a)}
        unknown = sorted({b for a in roots for b in readings_for(program, a) if codes[b] == UNKNOWN})
        yield Conclusion(stage.name, step.value, tuple(program.scales[b].name for b in unknown), serves)
