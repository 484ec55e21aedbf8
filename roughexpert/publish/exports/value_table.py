"""A knowledge base as the value table of rough-set theory: a row for each rule and a column for each attribute."""

import csv
import io
from collections import Counter
from collections.abc import Iterable

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.rules import Condition
from roughexpert.knowledge.values import text
from roughexpert.plugin import Exporter
from roughexpert.tables.apostrophes import defused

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
        heads = _heads(kb)
        taken = set(heads.values())

        def own(name: str) -> str:
            while name in taken:
                name += "_"
            taken.add(name)
            return name

        stream = io.StringIO()
        writer = csv.writer(stream, lineterminator="\n")

        def write(cells: Iterable[object]) -> None:
            writer.writerow(["" if cell is None else defused(text(cell)) for cell in cells])

        conclusions = [own(f"then {heads[name]}") if name in tested else heads[name] for name in concluded]
        write([own("rule"), *map(heads.get, attributes), *conclusions, *map(own, extras)])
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


def _heads(kb: KnowledgeBase) -> dict[str, str]:
    """Each attribute's label and formula. Its name follows a label that is shared, or where a formula uses the name."""
    named = {name for attribute in kb.attributes.values() for name in attribute.operands}
    uses = Counter(title for name, item in kb.attributes.items() for title in {name, item.label})
    heads = {}
    for name, item in kb.attributes.items():
        head = item.label or name
        head += f" ({name})" * (head != name and (name in named or uses[head] > 1))
        heads[name] = head if item.formula in (None, name) else f"{head} = {item.formula}"
    return heads


def _cell(condition: Condition) -> str:
    """The condition in words. One that would read as "any", or as an empty cell when it means a value, is quoted."""
    words = condition.predicate
    return f'"{words}"' if condition.values and words in (ANY, "missing") else words
