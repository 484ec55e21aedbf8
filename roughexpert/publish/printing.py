"""A case's answer as `diagnose` prints it: one JSON object, or a paragraph."""

from collections.abc import Container, Iterable, Sequence
from itertools import islice

from roughexpert.inference.diagnosis import Diagnoses, Diagnosis, by_decision
from roughexpert.inference.engine import Engine
from roughexpert.inference.intake import MOST_LAYOUTS
from roughexpert.inference.memory import Recent
from roughexpert.inference.streams import Answer, Detail, beside
from roughexpert.knowledge.values import text
from roughexpert.knowledge.wording import share
from roughexpert.runtime.strict_json import strict_json

MOST_LABELS = 4


class Printer:
    """Words the answers of one engine."""

    def __init__(self, engine: Engine, detail: Detail) -> None:
        self.engine, self.detail = engine, detail
        self._carried = Recent[object, dict[str, str]](MOST_LAYOUTS)

    def json(self, item: Answer) -> str:
        own, case = item.own_fields(self.detail), item.case
        if (carried := self._carried.get(key := (tuple(case), tuple(own)))) is None:
            carried = self._carried.keep(key, self.carried(case, own))
        return strict_json({written: case[name] for name, written in carried.items()} | own)

    def words(self, item: Answer) -> str:
        if isinstance(item.result, str):
            body = f"Error: {item.result}"
        else:
            body = self.summary(item.result)
            if self.detail.explain:
                body += ("\n" if item.number else "\n\n") + item.result.explain(self.detail.full)
        labels = [label(name, item.case[name]) for name in self.labels(item.case)]
        return paragraph(item.number, labels, body) if item.number else body

    def summary(self, found: Diagnosis | Diagnoses) -> str:
        lines = [str(found)]
        for one in by_decision(found).values() if self.detail.probabilities else ():
            chances = ", ".join(f"{text(label)} {share(chance)}" for label, chance in one.probabilities.items())
            lines.append(f"Probabilities of {one.target.name}: {chances}.")
        return "\n".join(lines)

    def carried(self, names: Iterable[str], own: Container[str]) -> dict[str, str]:
        """The fields that no rule tests, since any may identify the case, each with its name beside our `own`."""
        position = self.engine.first.intake.position
        untested = dict.fromkeys(name for name in names if position(name) not in self.engine.inputs)
        return {name: beside(name, own, untested) for name in untested}

    def labels(self, names: Iterable[str]) -> list[str]:
        """The fields that the engine does not read, such as an identifier or the known decision."""
        position, other = self.engine.first.intake.position, (None, *self.engine.first.program.decided)
        return [name for name in names if position(name) in other]


def label(name: str, cell: object) -> str:
    """Nothing for an empty cell."""
    return "" if cell is None else f"{name} = {text(cell)}"


def paragraph(number: int, labels: Sequence[str], body: str) -> str:
    """The `body` under a heading that has the case's number and its first few labels."""
    named = ", ".join(islice(filter(None, labels), MOST_LABELS))
    indented = body.replace("\n", "\n  ")
    return f"Case {number} ({named})\n  {indented}\n" if named else f"Case {number}\n  {indented}\n"
