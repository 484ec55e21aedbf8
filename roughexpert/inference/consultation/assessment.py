"""Where a consultation stands, and which decisions lead."""

from collections.abc import Mapping
from dataclasses import dataclass

from roughexpert.inference.chain import Step
from roughexpert.inference.consultation.cautions import Caution
from roughexpert.inference.consultation.questions import Question
from roughexpert.inference.diagnosis import Diagnoses, Diagnosis
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.values import Value

MOST_LEADERS = 3


@dataclass(frozen=True)
class Leader:
    """A decision in the running: its figures on the answers so far, and the fired rules that lead to it."""

    decision: Value
    confidence: float | None
    coverage: float | None
    reasons: tuple[Rule, ...]


@dataclass(frozen=True)
class Assessment:
    """Where a consultation stands.

    - `question`: the one to ask next, or None once no answer to those that are left could change the decision.
    - `hangs_on`: when there is none, the skipped attributes that still might, and the formulas that need a log.
    - `leaders`: the decision, then its nearest rivals. None leads before the first answer.
    - `cautions`: by attribute, the values that are implausible.
    """

    question: Question | None
    hangs_on: tuple[str, ...]
    diagnosis: Diagnosis
    leaders: tuple[Leader, ...]
    cautions: Mapping[str, Caution]

    @property
    def settled(self) -> bool:
        """True if no further answer could change the decision, not even to a question that was skipped."""
        return self.question is None and not self.hangs_on


class Assessments(dict[str, Assessment]):
    """The assessment of each of several decisions, by its name, and what they come to together."""

    @property
    def question(self) -> Question | None:
        """The one that most of the decisions would ask next."""
        wanted = [own.question for own in self.values() if own.question]
        return max(wanted, key=wanted.count, default=None)

    @property
    def hangs_on(self) -> tuple[str, ...]:
        return () if self.question else tuple(dict.fromkeys(name for own in self.values() for name in own.hangs_on))

    @property
    def settled(self) -> bool:
        return all(own.settled for own in self.values())

    @property
    def diagnosis(self) -> Diagnoses:
        return Diagnoses({name: own.diagnosis for name, own in self.items()})

    @property
    def cautions(self) -> dict[str, Caution]:
        return {name: caution for own in self.values() for name, caution in own.cautions.items()}


def leaders_of(diagnosis: Diagnosis) -> tuple[Leader, ...]:
    """The decision has the diagnosis's confidence, which may be a cautious bound. A rival has its probability."""
    steps = {step.stage.name: step for step in diagnosis.steps}
    chances, fired = diagnosis.probabilities, diagnosis.final.fired
    if diagnosis.decision is not None:
        chances[diagnosis.decision] = diagnosis.confidence
    named = {diagnosis.decision, *(rule.decision for rule in fired)}
    # With neither a rule nor past cases, a class's probability is only an even share of what is left.
    running = [k for k, chance in chances.items() if k in named or (chance and diagnosis.target.outcome(k).cases)]
    running.sort(key=lambda label: (label != diagnosis.decision, -(chances[label] or 0)))
    leaders = []
    for label in running[:MOST_LEADERS]:
        own = sorted(
            (rule for rule in fired if rule.decision == label), key=lambda r: (not r.overrides, -(r.weight or 0))
        )
        coverages = [
            rule.coverage for rule in filter(diagnosis.final.stage.scheme.argues, own) if rule.coverage is not None
        ]
        leaders.append(Leader(label, chances[label], max(coverages, default=None), _with_premises(own, steps)))
    return tuple(leaders)


def _with_premises(rules: list[Rule], steps: Mapping[str, Step]) -> tuple[Rule, ...]:
    """The rules, followed by those that concluded what they test."""
    chain, left = list(rules), dict(steps)
    for rule in chain:
        for condition in rule.conditions:
            if step := left.pop(condition.attribute, None):
                chain += [earlier for earlier in step.fired if earlier.decision == step.value]
    return tuple(chain)
