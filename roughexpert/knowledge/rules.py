"""Conditions and rules, and how they read."""

import math
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.history import drift_in
from roughexpert.knowledge.intervals import wilson
from roughexpert.knowledge.values import Value, text
from roughexpert.knowledge.wording import count, either, share


@dataclass(frozen=True)
class Bounds:
    """A range of numbers, with at most one lower and one upper bound."""

    above: float | None = None
    at_least: float | None = None
    below: float | None = None
    at_most: float | None = None

    def items(self) -> list[tuple[str, float]]:
        """The bounds that are set, the lower one first."""
        return [(name, bound) for name, bound in vars(self).items() if bound is not None]

    def worded(self, attribute: Attribute) -> str:
        return " but ".join(f"{name.replace('_', ' ')} {attribute.show(bound)}" for name, bound in self.items())


@dataclass(frozen=True)
class Condition:
    """A test of one attribute. It holds for any of `values` or `bounds`, and for an empty cell if `missing`.

    If `negated`, it holds for every cell that is not empty and not among `values`. `about` is the attribute
    itself, for its label and unit.
    """

    attribute: str
    values: tuple[Value, ...] = ()
    bounds: tuple[Bounds, ...] = ()
    missing: bool = False
    negated: bool = False
    about: Attribute | None = field(default=None, compare=False, repr=False)

    @cached_property
    def key(self) -> str:
        """The same text for conditions that differ only in the order of their items."""
        bounds = [" ".join(f"{name} {text(bound)}" for name, bound in item.items()) for item in self.bounds]
        flags = "!" * self.negated + "?" * self.missing
        return "\x1f".join([self.attribute, flags, *sorted(map(text, self.values)), "", *sorted(bounds)])

    @property
    def predicate(self) -> str:
        """What follows "is" in the condition's sentence."""
        about = _described(self)
        choices = [*map(about.show, self.values), *(item.worded(about) for item in self.bounds)]
        choices += ["missing"] * self.missing
        if not self.negated:
            return either(choices)
        return f"neither {either(choices, 'nor')}" if len(choices) > 1 else f"not {either(choices) or 'missing'}"

    @property
    def is_about_finding(self) -> bool:
        """Whether it reads "has fever" or "has no rash"."""
        return _described(self).listed_in is not None and len(self.values) == 1 and not self.missing

    def __str__(self) -> str:
        about = _described(self)
        if self.is_about_finding:
            return f"has {'no ' * (self.values[0] == self.negated)}{about.title}"
        drift = about.phrase and not about.label and drift_in(about.expression)
        if not drift or len(self.bounds) != 1 or self.has_alternatives:
            return f"{about.title} is {self.predicate}"
        distances = " but ".join(_distance(kind, bound, about) for kind, bound in self.bounds[0].items())
        return f"{about.title.rpartition(', less ')[0]} is {distances} {drift[1]}"

    @property
    def has_alternatives(self) -> bool:
        return not self.negated and len(self.values) + len(self.bounds) + self.missing > 1


@dataclass(frozen=True)
class Rule:
    """If all `conditions` hold, then `attribute` is `decision`. A figure with no data behind it is None."""

    id: str
    conditions: tuple[Condition, ...]
    attribute: str
    decision: Value
    support: float | None = None
    confidence: float | None = None
    coverage: float | None = None
    weight: float | None = None
    layer: int | None = None
    fingerprint: str | None = None
    note: str | None = None
    enabled: bool = True
    about: Attribute | None = field(default=None, compare=False, repr=False)

    @cached_property
    def hand_written(self) -> bool:
        """True unless the rule was mined and its `if` and `then` are untouched since."""
        return self.fingerprint != fingerprint(self.conditions, self.attribute, self.decision)

    @property
    def overrides(self) -> bool:
        """True for a hand-written rule with no weight or layer. Such rules come before all others."""
        return self.weight is None and self.layer is None and self.hand_written

    @property
    def premise(self) -> str:
        """Findings come first. Beside other conditions, one with alternatives is in brackets."""
        several = len(self.conditions) > 1
        findings = " and ".join(str(item) for item in self.conditions if item.is_about_finding)
        others = [item for item in self.conditions if not item.is_about_finding]
        parts = [f"({item})" if several and item.has_alternatives else str(item) for item in others]
        return " and ".join([f"the case {findings}", *parts] if findings else parts)

    @property
    def conclusion(self) -> str:
        return f"{_described(self).title} is {_described(self).show(self.decision)}"

    @property
    def figures(self) -> str:
        """Those of its weight, support, confidence and coverage that it has."""
        parts = [
            self.weight is not None and f"weight {self.weight:+g}",
            self.support is not None and f"support {count(self.support)}",
            self.confidence is not None and f"confidence {share(self.confidence)}{self._interval_in_words}",
            self.coverage is not None and f"coverage {share(self.coverage)}",
            self.hand_written and "hand-written",
            not self.enabled and "switched off",
        ]
        return ", ".join(part for part in parts if part)

    @property
    def record(self) -> str:
        """How the rule has done, in plain words."""
        if not (self.support and self.confidence):
            return "" if self.confidence is None else f"confidence {share(self.confidence)}"
        cases = self.support / self.confidence
        cases = round(cases) if self.support == int(self.support) else figure(cases)
        return f"right in {count(self.support)} of {count(cases, 'past case')}"

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval of the confidence, if that was counted."""
        return wilson(self.confidence, self.support / self.confidence) if self.support and self.confidence else None

    @property
    def _interval_in_words(self) -> str:
        ends = self.interval
        return f" ({math.floor(100 * ends[0])} to {math.ceil(100 * ends[1])}%)" if ends else ""

    @cached_property
    def _sentence(self) -> str:
        return (
            f"If {self.premise}, then {self.conclusion}." if self.conditions else f"In every case, {self.conclusion}."
        )

    def __str__(self) -> str:
        return self._sentence


def _distance(kind: str, bound: float, about: Attribute) -> str:
    """A bound on a difference, as in "more than 0.4 above"."""
    words = {"above": "more than", "at_least": "at least", "below": "less than", "at_most": "at most"}
    mirrored = {"above": "below", "at_least": "at_most", "below": "above", "at_most": "at_least"}
    return (
        f"{words[mirrored[kind] if bound < 0 else kind]} {about.show(abs(bound))} {'below' if bound < 0 else 'above'}"
    )


def _described(item: Condition | Rule) -> Attribute:
    return item.about or Attribute(item.attribute, "category")


def fingerprint(conditions: Iterable[Condition], attribute: str, decision: Value) -> str:
    """Eight hex digits that change with a rule's `if` and `then`, but not with the order of its conditions."""
    parts = [*sorted([condition.key for condition in conditions]), attribute, text(decision)]
    digest = zlib.crc32("\x1e".join(parts).encode(errors="replace"))
    return f"{digest:08x}"


def figure(value: float) -> float:
    """A share or weight to the six significant digits that a knowledge base keeps."""
    return float(f"{value:.6g}")
