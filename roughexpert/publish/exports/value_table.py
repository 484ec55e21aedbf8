"""A knowledge base as the value table of rough-set theory: a row for each rule and a column for each attribute."""

import csv
import io
from collections.abc import Iterable

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.rules import Condition
from roughexpert.knowledge.values import text
from roughexpert.plugin import Exporter
from roughexpert.tables.writing import defused

ANY = "*"
FIGURES = ("layer", "weight", "support", "confidence", "coverage", "note")


class ValueTable(Exporter):
    """The value table, for a spreadsheet: a row for each rule, with * where it does not test an attribute."""

    name = "csv"

    def export(self, kb: KnowledgeBase, options: object) -> str:
        concluded = list(dict.fromkeys([*(item.name for item in kb.decisions), *(rule.attribute for rule in kb.rules)]))
        tested = {test.attribute for rule in kb.rules for test in rule.conditions}
        attributes = [name for name in kb.attributes if name in tested or name not in concluded]
        extras = [name for name in FIGURES if any(getattr(rule, name) is not None for rule in kb.rules)]
        extras += ["enabled"] * any(not rule.enabled for rule in kb.rules)
        taken = set(kb.attributes)

        def own(name: str) -> str:
            while name in taken:
                name += "_"
            taken.add(name)
            return name

        stream = io.StringIO()
        writer = csv.writer(stream, lineterminator="\n")

        def write(cells: Iterable[object]) -> None:
            writer.writerow(["" if cell is None else defused(text(cell)) for cell in cells])

        conclusions = [own(f"then {name}") if name in tested else name for name in concluded]
        write([own("rule"), *attributes, *conclusions, *map(own, extras)])
        for rule in kb.rules:
            cells = {test.attribute: _cell(test) for test in rule.conditions}
            outcomes = [rule.decision if name == rule.attribute else None for name in concluded]
            write(
                [
                    rule.id,
                    *(cells.get(name, ANY) for name in attributes),
                    *outcomes,
                    *(getattr(rule, name) for name in extras),
                ]
            )
        return stream.getvalue()


def _cell(condition: Condition) -> str:
    """The condition in words. One that would read as "any", or as an empty cell when it means a value, is quoted."""
    words = condition.predicate
    return f'"{words}"' if condition.values and words in (ANY, "missing") else words
