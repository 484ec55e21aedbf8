"""The answers that the engine finds implausible, each with what to tell the user."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from roughexpert.inference.diagnoser import Diagnoser
from roughexpert.inference.standing import Evidence, remark
from roughexpert.knowledge.display import heading
from roughexpert.knowledge.rules import figure
from roughexpert.knowledge.values import tidy


@dataclass(frozen=True)
class Caution:
    """Why a value is suspect. `meant` is a plausible number that it becomes if its decimal point is moved by one."""

    note: str
    meant: float | None = None


def cautions_in(diagnoser: Diagnoser, evidence: Evidence, cells: Mapping[str, object]) -> Iterator[tuple[str, Caution]]:
    """By attribute. A formula is named only if its result is implausible while its inputs are not."""
    scales, standards = diagnoser.program.scales, diagnoser.intake.standards
    suspect = {scales[a].name for a, _ in evidence.suspect}
    for a, _ in evidence.suspect:
        scale, standard = scales[a], standards[a]
        attribute, cell = replace(scale.attribute, label=heading(scale.attribute)), cells[scale.name]
        if attribute.type != "number":
            yield scale.name, Caution(f"{remark(attribute, cell)}.")
        elif suspect.isdisjoint(attribute.operands):
            number = scale.number(cell)
            meant = figure(standard.corrected(number))
            is_slip = number > 0 and not attribute.inputs and not standard.suspects(meant)
            yield scale.name, Caution(f"{remark(attribute, number)}.", tidy(meant) if is_slip else None)
