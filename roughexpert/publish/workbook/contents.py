"""What each cell of an exported workbook holds. On import, a cell that still reads so keeps its exact value."""

import zlib
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Iterable

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase, loads
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.limits import MAX_BYTES
from roughexpert.knowledge.quantities import label_and_unit
from roughexpert.knowledge.values import Value, folded, spaced
from roughexpert.knowledge.yaml.writing import dumps
from roughexpert.publish.workbook.conditions import Spelling
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.messages import printable

RULES, ATTRIBUTES, DECISIONS, GUIDE, LISTS, SOURCE = "Rules", "Attributes", "Decisions", "Guide", "Lists", "roughexpert"
SHEETS = (RULES, ATTRIBUTES, DECISIONS, GUIDE, LISTS, SOURCE)
SENTENCE = "In words, as exported"
ACCEPT, REJECT = "accept", "reject"
MOST_RULES = 100_000
LONGEST = 32_000  # characters in a cell

Content = str | float | None


def shown(words: str) -> str:
    """Text as a cell can hold it."""
    return printable(words)[:LONGEST]


def reads_as(cell: str, words: str | None) -> bool:
    return spaced(cell) == spaced(shown(words or ""))


def headings(kb: KnowledgeBase) -> dict[str, str]:
    """For each attribute, what follows `if` or `then` above its column: its label and unit, unless another has them."""
    titles = {name: item.label or name for name, item in kb.attributes.items()}
    for name, item in kb.attributes.items():
        titles[name] += f" [{item.unit}]" if item.unit and not label_and_unit(titles[name])[1] else ""
    uses = Counter(key for name, title in titles.items() for key in {folded(name), folded(title)})
    return {name: title if uses[folded(title)] == 1 else name for name, title in titles.items()}


def attribute_row(attribute: Attribute) -> dict[str, Content]:
    lowest, highest = attribute.limits or (None, None)
    return {
        "Attribute": attribute.name,
        "Label": attribute.label,
        "Type": attribute.type,
        "Unit": attribute.unit,
        "Values": None if attribute.type == "boolean" else Spelling(attribute).of_values(attribute.values),
        "Lowest": lowest,
        "Highest": highest,
        "Formula": attribute.formula,
        "Listed in": attribute.listed_in,
        "Question": attribute.question,
    }


def class_row(decision: Decision, label: Value) -> dict[str, Content]:
    outcome = decision.outcome(label)
    return {
        "Decision": decision.name,
        "Value": Spelling(decision.attribute).of_value(label),
        "Default": "yes" if label == decision.default else None,
        "Advice": outcome.advice,
        "Cost of missing": outcome.cost,
        "Base score": outcome.base,
        "Past cases": outcome.cases,
    }


def packed(kb: KnowledgeBase) -> list[str]:
    """The whole knowledge base, in cells of letters and digits that no spreadsheet alters."""
    text = b64encode(zlib.compress(dumps(kb).encode())).decode()
    return [f"kb {text[start : start + LONGEST]}" for start in range(0, len(text), LONGEST)]


def unpacked(cells: Iterable[str]) -> KnowledgeBase:
    try:
        inflater = zlib.decompressobj()
        source = inflater.decompress(b64decode("".join(cell[3:] for cell in cells if cell[:3] == "kb ")), MAX_BYTES)
        if inflater.eof:
            return loads(source.decode(), f"The sheet {SOURCE!r}")
    except (zlib.error, ValueError) as error:
        if isinstance(error, InputError):
            raise
    raise InputError(
        f"The hidden sheet {SOURCE!r} is damaged. Export again, and copy your changes to the new workbook."
    )
