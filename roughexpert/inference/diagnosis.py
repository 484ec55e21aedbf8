"""What the engine says about one case."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import escape
from textwrap import indent
from typing import Any, Literal

from roughexpert.inference.chain import Step
from roughexpert.inference.explanation import Grounds, explanation
from roughexpert.inference.reasoning import Doubt
from roughexpert.inference.reasons import MOST_RULES
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.display import fragment, paragraph, rule_table, table
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.schemes.scheme import MOST_RIVALS
from roughexpert.knowledge.values import Value, or_none, text
from roughexpert.knowledge.wording import count, either, share

Status = Literal["matched", "default", "incomplete", "doubtful", "undecided"]


def status_of(backed: bool, doubt: Doubt, confidence: float, min_confidence: float) -> Status:
    """A confidence that is NaN passes the threshold only if the evidence is sound."""
    if confidence < min_confidence or (
        min_confidence and (doubt.suspect or (doubt.unknown and confidence != confidence))
    ):
        return "undecided"
    return "doubtful" if doubt.suspect else "incomplete" if doubt.unknown else "matched" if backed else "default"


@dataclass(frozen=True)
class Diagnosis:
    """A decision, how sure it is and why. A figure with no data behind it is None.

    - `confidence`: the estimated probability that the decision is right. With unknown values it is an average over
      what they might have been or, where the knowledge base has no profile, the least that they could make it.
    - `coverage`: the largest coverage among the fired rules that back the decision.
    - `unknown`, `suspect`: the attributes that are unknown or implausible, and that might change the decision.
    - `notes`: categories never seen before, and implausible numbers.
    - `alarm`: in a log, whether a decision other than the default has held for long enough. Otherwise None.
    """

    decision: Value | None
    confidence: float | None
    coverage: float | None
    status: Status
    unknown: tuple[str, ...]
    suspect: tuple[str, ...]
    notes: tuple[str, ...]
    advice: str | None
    grounds: Grounds = field(repr=False, compare=False)
    alarm: bool | None = None

    @property
    def target(self) -> Decision:
        return self.grounds.decision

    @property
    def steps(self) -> tuple[Step, ...]:
        """Each attribute that rules were asked for, in order, the decision among them."""
        return self.grounds.reasoning.steps

    @property
    def final(self) -> Step:
        """The step that concluded the decision."""
        return self.grounds.reasoning.final

    @property
    def fired(self) -> tuple[Rule, ...]:
        """The rules that matched; of a layered knowledge base, those of the deciding layer."""
        return tuple([rule for step in self.steps for rule in step.fired])

    @property
    def probabilities(self) -> dict[Value, float | None]:
        return dict(zip(self.final.stage.classes, map(or_none, self.grounds.chances), strict=True))

    @property
    def derived(self) -> dict[str, Value]:
        """The attributes, other than the decision, that rules concluded."""
        return {s.stage.name: s.value for s in self.steps if s.value is not None and s is not self.final}

    def explain(self, full: bool = False) -> str:
        """The rules that decided, the strongest point against, and the nearest change that would alter the decision.

        The `full` explanation has every rule that fired, and the arithmetic.
        """
        return explanation(self.grounds, full)

    def as_dict(self, probabilities: bool = False) -> dict[str, Any]:
        """The fields as JSON holds them, with rules by id."""
        fields: dict[str, Any] = {
            "decision": self.decision,
            "confidence": self.confidence,
            "coverage": self.coverage,
            "status": self.status,
            "fired": [rule.id for rule in self.fired],
            "unknown": list(self.unknown),
            "suspect": list(self.suspect),
            "derived": self.derived,
            "notes": list(self.notes),
            "advice": self.advice,
        }
        if self.alarm is not None:
            fields["alarm"] = self.alarm
        if probabilities:
            fields["probabilities"] = {text(label): chance for label, chance in self.probabilities.items()}
        return fields

    def _summary(self) -> Iterator[str]:
        attribute, grounds = self.target.attribute, self.grounds
        bounded = self.unknown and self.confidence and not grounds.averaged
        figures = [f"confidence {'at worst ' * bool(bounded)}{share(self.confidence)}"]
        figures += [f"coverage {share(self.coverage)}"] * (self.coverage is not None)
        if grounds.winner < 0:
            yield f"{attribute.title}: no decision ({self.status})"
        elif self.status == "undecided":
            leading = attribute.show(self.final.stage.classes[grounds.winner])
            why = "rests on a suspect value" if self.suspect else f"has only {figures[0]}"
            yield f"{attribute.title}: undecided (the leading decision, {leading}, {why})"
        else:
            yield f"{attribute.title}: {attribute.show(self.decision)} ({self.status}, {', '.join(figures)})"
        if self.alarm:
            yield f"Alarm: {attribute.title} is {attribute.show(self.decision)}."
        if self.suspect:
            yield f"Check {either(self.suspect, 'and')}: the decision hangs on an implausible value."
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
        more = len(fired) - MOST_RULES
        why = f'<pre style="white-space:pre-wrap">{escape(self.explain())}</pre>'
        return fragment(
            paragraph("", lead=headline),
            *map(paragraph, lines),
            table(chances, left=1),
            rule_table(fired[:MOST_RULES], self.target.name),
            paragraph(f"… and {count(more, 'more rule')}.") * (more > 0),
            f"<details><summary>Why</summary>{why}</details>",
        )


class Diagnoses(dict[str, Diagnosis]):
    """The diagnosis of each of several decisions, by its name."""

    def explain(self, full: bool = False) -> str:
        return under_names({name: found.explain(full) for name, found in self.items()})

    def as_dict(self, probabilities: bool = False) -> dict[str, Any]:
        return {"decisions": {name: found.as_dict(probabilities) for name, found in self.items()}}

    def __str__(self) -> str:
        """A line that several decisions share, such as a note, is given once."""
        return "\n".join(dict.fromkeys(line for found in self.values() for line in str(found).split("\n")))

    def _repr_html_(self) -> str:
        return "".join(found._repr_html_() for found in self.values())


def by_decision(found: Diagnosis | Diagnoses) -> Mapping[str, Diagnosis]:
    """An only decision goes by ""."""
    return {"": found} if isinstance(found, Diagnosis) else found


def under_names(explanations: Mapping[str, str]) -> str:
    """The explanations of several decisions as one."""
    return "\n".join(f"{name}:\n{indent(words, '  ')}" for name, words in explanations.items())
