"""What can be known about a case."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from roughexpert.knowledge.formulas import Expression, names_in, parse, windows_in
from roughexpert.knowledge.history import History, spoken
from roughexpert.knowledge.values import Value, text
from roughexpert.runtime.errors import InputError, suggestion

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
    can occur at all, with None for no limit. `label` and `question` are for people. An attribute with a
    `formula` is computed, and `inputs` lists the measured attributes that it comes from. If it
    reads a history, `phrase` says so in words, where the formula is simple enough. A finding is a boolean that a case
    may also give by naming it in the list that it is `listed_in`.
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
    formula: str | None = None
    listed_in: str | None = None
    inputs: tuple[str, ...] = ()
    reads_history: bool = False
    phrase: str | None = field(default=None, compare=False)

    @property
    def expression(self) -> Expression:
        """The tree of its formula, or else just its name."""
        return self.name if self.formula is None else parse(self.formula)

    @property
    def operands(self) -> tuple[str, ...]:
        """The attributes that its formula names, computed ones too."""
        return () if self.formula is None else names_in(self.expression)

    @property
    def possible(self) -> tuple[float, float]:
        """The limits, with infinities where there are none."""
        low, high = self.limits or (None, None)
        return -math.inf if low is None else low, math.inf if high is None else high

    @property
    def title(self) -> str:
        return self.label or self.phrase or self.name

    def show(self, value: object) -> str:
        """A value as it stands in a sentence: with its unit, as yes or no, or in quotes if it could be misread."""
        if isinstance(value, bool):
            return "yes" if value else "no"
        written = text(value)
        if self.type == "number":
            return written + (f"{' ' * (self.unit != '%')}{self.unit}" if self.unit else "")
        return f'"{written}"' if _MISREADABLE.search(written) else written


class FormulaError(InputError):
    """What is wrong with the formula of the attribute `name`."""

    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{name!r}: {problem}")
        self.name = name


def formula_order(attributes: Mapping[str, Attribute]) -> list[str]:
    """The computed attributes, each after those that its formula names. Raises FormulaError."""
    named = {name: _named(item, attributes) for name, item in attributes.items() if item.formula is not None}
    try:
        return [name for name in TopologicalSorter(named).static_order() if name in named]
    except CycleError as error:
        circle = error.args[1]
        raise FormulaError(circle[0], f"its formula depends on itself: {' -> '.join(circle)}.") from None


def _named(attribute: Attribute, attributes: Mapping[str, Attribute]) -> tuple[str, ...]:
    try:
        names = attribute.operands
    except InputError as error:
        raise FormulaError(attribute.name, str(error)) from None
    if attribute.type != "number" or not names:
        raise FormulaError(attribute.name, "a formula gives a number, from at least one other attribute.")
    for name in names:
        if name not in attributes:
            others = suggestion(name, [other for other in attributes if other != attribute.name])
            raise FormulaError(attribute.name, f"its formula names {name!r}, which is not an attribute. {others}")
        if attributes[name].type == "category":
            raise FormulaError(attribute.name, f"its formula needs numbers, and {name!r} is a category.")
    return names


def with_inputs(attributes: Mapping[str, Attribute], history: History | None = None) -> dict[str, Attribute]:
    """The attributes, each computed one with its `inputs` and what follows from those. Raises FormulaError."""
    found = dict(attributes)
    for name in formula_order(attributes):
        attribute = found[name]
        operands = [found[used] for used in attribute.operands]
        windowed = bool(windows_in(attribute.expression))
        if windowed and history is None:
            raise FormulaError(
                name, "its formula reads a history, so the file needs `history: {group: ..., time: ...}`."
            )
        titles = {item.name: item.title for item in operands}
        found[name] = replace(
            attribute,
            inputs=tuple(dict.fromkeys(source for item in operands for source in item.inputs or (item.name,))),
            reads_history=windowed or any(item.reads_history for item in operands),
            phrase=spoken(attribute.expression, titles, history.step) if windowed and history else None,
        )
    return found
