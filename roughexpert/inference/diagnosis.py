"""What the engine says about one case."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal

from roughexpert.inference import explanation
from roughexpert.inference.chain import Step
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.display import fragment, paragraph, rule_table, table
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.schemes.scheme import MOST_RIVALS
from roughexpert.knowledge.values import Value, or_none, text
from roughexpert.knowledge.wording import count, share

Status = Literal["matched", "default", "incomplete", "undecided"]


@dataclass(frozen=True)
class Diagnosis:
    """A decision, how sure it is and why. A figure with no data behind it is None.

    - `confidence`: the estimated probability that the decision is right. When `incomplete`, the least that the
      unknown attributes could make it.
    - `coverage`: the largest coverage among the fired rules that back the decision.
    - `fired`: the rules that matched; of a layered knowledge base, those of the deciding layer.
    - `unknown`: attributes that the case leaves out and that might change the decision.
    - `notes`: values never seen in training, or far outside its range.
    - `steps`: each attribute that rules were asked for, in order, the decision among them.
    """

    decision: Value | None
    confidence: float | None
    coverage: float | None
    status: Status
    fired: tuple[Rule, ...]
    unknown: tuple[str, ...]
    notes: tuple[str, ...]
    advice: str | None
    target: Decision = field(repr=False, compare=False)
    steps: tuple[Step, ...] = field(repr=False, compare=False)
    case: Mapping[str, object] = field(repr=False, compare=False)

    @property
    def final(self) -> Step:
        """The step that concluded the decision."""
        return next(step for step in self.steps if step.stage.name == self.target.name)

    @property
    def probabilities(self) -> dict[Value, float | None]:
        return dict(zip(self.final.stage.classes, map(or_none, self.final.chances), strict=True))

    @property
    def derived(self) -> dict[str, Value]:
        """The attributes, other than the decision, that rules concluded."""
        return {s.stage.name: s.value for s in self.steps if s.value is not None and s.stage.name != self.target.name}

    def explain(self) -> str:
        """Which rules fired on which values, and what outweighed what."""
        return "\n".join(explanation.reasons(self.target, self.steps, self.case))

    def as_dict(self) -> dict[str, Any]:
        """The fields as JSON holds them, with rules by id."""
        return {
            "decision": self.decision,
            "confidence": self.confidence,
            "coverage": self.coverage,
            "status": self.status,
            "fired": [rule.id for rule in self.fired],
            "unknown": list(self.unknown),
            "derived": self.derived,
            "notes": list(self.notes),
            "advice": self.advice,
        }

    def _summary(self) -> Iterator[str]:
        name = self.target.name
        figures = [f"confidence {'at worst ' * bool(self.unknown and self.confidence)}{share(self.confidence)}"]
        figures += [f"coverage {share(self.coverage)}"] * (self.coverage is not None)
        if self.status == "undecided":
            yield f"{name}: undecided (the leading decision, {text(self.final.value)}, has only {figures[0]})"
        elif self.decision is None:
            yield f"{name}: no decision ({self.status})"
        else:
            yield f"{name}: {text(self.decision)} ({self.status}, {', '.join(figures)})"
        if self.unknown:
            yield f"Not known yet, and might change this: {', '.join(self.unknown)}."
        yield from (f"Note: {note}." for note in self.notes)
        if self.advice:
            yield f"Advice: {self.advice}"

    def __str__(self) -> str:
        return "\n".join(self._summary())

    def _repr_html_(self) -> str:
        headline, *lines = self._summary()
        known = [(label, chance) for label, chance in self.probabilities.items() if chance is not None]
        likeliest = sorted(known, key=lambda item: -item[1])[:MOST_RIVALS]
        chances = {"decision": [text(k) for k, _ in likeliest], "probability": [share(p) for _, p in likeliest]}
        fired = sorted(
            self.fired, key=lambda rule: (rule.attribute, rule.decision) != (self.target.name, self.decision)
        )
        more = len(fired) - explanation.MOST_RULES
        why = f'<pre style="white-space:pre-wrap">{escape(self.explain())}</pre>'
        return fragment(
            paragraph("", lead=headline),
            *map(paragraph, lines),
            table(chances, left=1),
            rule_table(fired[: explanation.MOST_RULES], self.target.name),
            paragraph(f"… and {count(more, 'more rule')}.") * (more > 0),
            f"<details><summary>Why</summary>{why}</details>",
        )
