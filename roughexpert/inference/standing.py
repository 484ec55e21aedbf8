"""A value's standing: whether it is evidence, unknown or suspect. docs/engine.md has the table."""

import math
import sys
from bisect import bisect_left
from dataclasses import replace
from typing import Any, NamedTuple

from roughexpert.inference.program import UNKNOWN, Program
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.formulas import Range
from roughexpert.knowledge.scale import MISSING, Scale
from roughexpert.knowledge.values import text

Span = tuple[int, int]
"""The first and the last of the codes that a value might have."""


class Standard(NamedTuple):
    """How one attribute's values are judged.

    `blank` and `unseen` are the codes that an empty cell and a new category take. A new category that keeps a code of
    its own is suspect, and so is a number outside `low` to `high`, unless it is 0 and `zero` is set. `seen`
    is the range of the past cases.
    """

    blank: int
    unseen: int
    low: float
    high: float
    zero: bool
    seen: Range

    def suspects(self, number: Any) -> Any:
        """Whether a number is suspect, or which of an array of them are. NaN is not."""
        return ((number < self.low) | (number > self.high)) & ((number != 0) | (not self.zero))

    def is_merely_rare(self, number: Any) -> Any:
        """Whether a suspect number did occur in training. If it is wrong at all, then, it is by a decimal point."""
        return (self.seen[0] <= number) & (number <= self.seen[1])

    def rejects(self, number: Any) -> Any:
        """Whether a number is suspect and was never seen either. Such a one taints the windows that hold it."""
        return self.suspects(number) & ((number < self.seen[0]) | (number > self.seen[1]))

    def corrected(self, number: Any) -> Any:
        """A suspect number with its decimal point moved towards the usual ones."""
        return number * (0.1 + 9.9 * ((number > 0) & (number < self.low)))


class Evidence(NamedTuple):
    """A case as the rules see it: each attribute's code, and the `spans` of censored ones.

    `suspect` pairs each suspect attribute with its code if it were corrected, or UNKNOWN if that could be any.
    """

    codes: tuple[int, ...]
    suspect: tuple[tuple[int, int], ...] = ()
    spans: tuple[tuple[int, Span], ...] = ()


def standards(kb: KnowledgeBase, program: Program) -> list[Standard]:
    """One for each attribute, the same for all the decisions."""
    blank_tested, open_ended = set(), set()
    for rule in kb.rules:
        for test in rule.conditions if rule.enabled else ():
            if test.missing or (test.negated and not test.values):
                blank_tested.add(test.attribute)
            if test.negated and rule.hand_written:
                open_ended.add(test.attribute)
    exact, found = bool(kb.provenance.get("exact")), []
    for scale in program.scales:
        attribute = scale.attribute
        profiled = kb.profile and kb.profile.attributes.get(scale.name)
        low, high = (profiled and profiled.usual) or _plausible(attribute)
        (least, most), seen = attribute.possible, attribute.range
        found.append(
            Standard(
                MISSING
                if exact or (attribute.blanks and not attribute.listed_in) or scale.name in blank_tested
                else UNKNOWN,
                scale.top if scale.name in open_ended else UNKNOWN,
                max(low, least),
                min(high, most),
                seen is not None and seen[0] <= 0 <= seen[1] and least <= 0 <= most,
                (max(seen[0], least), min(seen[1], most)) if seen else (math.inf, -math.inf),
            )
        )
    return found


def _plausible(attribute: Attribute) -> tuple[float, float]:
    """With no profile: the training range and half its length on each side. A formula is judged by its inputs."""
    if attribute.formula is not None:
        return -math.inf, math.inf
    if attribute.range is None:
        return -sys.float_info.max, sys.float_info.max
    low, high = attribute.range
    margin = (high - low) / 2 if low < high else 0
    return low - margin, high + margin


def censored_range(attribute: Attribute, span: Range, number: float) -> Range:
    """The numbers that a result such as `<0.5` may stand for, given the one just inside its limit."""
    least, most = attribute.possible
    if attribute.range and attribute.range[0] >= 0:
        least = max(least, 0)
    return (min(least, number), number) if span[0] == -math.inf else (number, max(most, number))


def span_of(scale: Scale, numbers: Range) -> Span:
    return 1 + bisect_left(scale.cuts, numbers[0]), 1 + bisect_left(scale.cuts, numbers[1])


def remark(attribute: Attribute, value: Any) -> str:
    """The note on a new category, or on a suspect number."""
    if attribute.type != "number":
        return f"{attribute.title} has the value {text(value)!r}, which was never seen before"
    number = float(value)
    said, (least, most) = f"{attribute.title} is {attribute.show(number)}", attribute.possible
    if not least <= number <= most:
        side, limit = ("below", least) if number < least else ("above", most)
        return f"{said}, {side} its limit of {attribute.show(limit)}"
    if attribute.range is None:
        return f"{said}, which is no measurement"
    low, high = attribute.range
    how = "rare among the past cases" if low <= number <= high else "outside the range of the past cases"
    return f"{said}, {how} ({text(low)} to {attribute.show(high)})"


def marks_failure(decision: Decision, cell: object) -> bool:
    """Whether a cell in the decision's own column says that the machine failed: it is neither blank nor the default."""
    scale = Scale(
        replace(decision.attribute, type="category") if decision.attribute.type == "number" else decision.attribute
    )
    return scale.code(cell) not in (MISSING, scale.code(decision.default))
