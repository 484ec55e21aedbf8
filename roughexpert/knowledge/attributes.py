"""What can be known about a case."""

import re
from dataclasses import dataclass
from typing import Literal

from roughexpert.knowledge.values import Value, text

Kind = Literal["number", "category", "boolean"]

# What the sentences of rules are themselves made of, and spaces that would not be seen.
_MISREADABLE = re.compile(
    r"(^| )(and|or|nor|neither|not|but|is|are|has|does|if|then|missing)( |$)|, |^\s|\s$|^$", re.IGNORECASE
)


@dataclass(frozen=True)
class Attribute:
    """One thing that can be known about a case.

    `values` lists a category's labels, False and True for a boolean, and for a number the values that rules may
    conclude, if any. `range` is what training saw of a number. `missing` holds tokens that stand for an empty cell.
    `blanks` says that empty cells were ordinary in training, so that one is evidence. `limits` are the numbers that
    can occur at all, with None for no limit. `label` and `question` are for people.
    """

    name: str
    type: Kind
    values: tuple[Value, ...] = ()
    ordered: bool = False
    range: tuple[float, float] | None = None
    missing: tuple[str, ...] = ()
    blanks: bool = False
    limits: tuple[float | None, float | None] | None = None
    unit: str | None = None
    label: str | None = None
    question: str | None = None

    @property
    def title(self) -> str:
        return self.label or self.name

    def show(self, value: object) -> str:
        """A value as it stands in a sentence: with its unit, as yes or no, or in quotes if it could be misread."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        written = text(value)
        if self.type == "number":
            return written + (f"{' ' * (self.unit != '%')}{self.unit}" if self.unit else "")
        return f'"{written}"' if _MISREADABLE.search(written) else written
