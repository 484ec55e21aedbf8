"""From the answers so far to the next question and the leading diagnoses."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from roughexpert.inference.chain import Step
from roughexpert.inference.consultation.question_value import QuestionValue
from roughexpert.inference.consultation.questions import Question, questions_of
from roughexpert.inference.diagnosis import Diagnosis
from roughexpert.inference.engine import Engine
from roughexpert.inference.program import UNKNOWN, Stage
from roughexpert.inference.screen import listed
from roughexpert.knowledge.base import KnowledgeBase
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
    - `hangs_on`: when there is none, the skipped attributes that still might.
    - `leaders`: the decision, then its nearest rivals.
    """

    question: Question | None
    hangs_on: tuple[str, ...]
    diagnosis: Diagnosis
    leaders: tuple[Leader, ...]

    @property
    def settled(self) -> bool:
        """True if no further answer could change the decision, not even to a question that was skipped."""
        return self.question is None and not self.hangs_on


class Consultation:
    """Chooses the questions for one knowledge base. It keeps no answers, so it serves any number of cases at once."""

    def __init__(self, kb: KnowledgeBase | Engine) -> None:
        self._engine = kb if isinstance(kb, Engine) else Engine(kb)
        program = self._engine.program
        self._lookahead = self._engine.of().lookahead
        self._questions = questions_of(program, self._lookahead.tests)
        self._stages = {stage.attribute: stage for stage in self._lookahead.stages}
        self._decider = self._stages[program.target]
        self._values = {stage: QuestionValue(program, stage) for stage in self._lookahead.stages if any(stage.terms)}

    @property
    def questions(self) -> tuple[Question, ...]:
        """All that the knowledge base could ask."""
        return tuple(self._questions.values())

    def assess(self, answers: Mapping[str, Any], skipped: Iterable[str] = ()) -> Assessment:
        """Take stock of `answers`, which are a case's cells. Attributes in `skipped` stay unknown and are not asked."""
        intake, skipped = self._engine.intake, [skipped] if isinstance(skipped, str) else list(skipped)
        intake.insist([*answers, *skipped])
        diagnosis = self._engine.diagnose(answers)
        codes = diagnosis.grounds.evidence.codes
        unasked = {a for a in self._questions if codes[a] == UNKNOWN}
        unasked.difference_update(map(intake.position, [*skipped, *answers]))
        question = None
        if diagnosis.unknown and (
            rules := self._lookahead.at_stake(codes, self._lookahead.anything(unasked), diagnosis.final.winner)
        ):
            question = self._choose(codes, unasked, rules)
        hangs_on = tuple(name for name in diagnosis.unknown if not question and intake.position(name) not in unasked)
        return Assessment(question, hangs_on, diagnosis, _leaders(diagnosis))

    def _choose(self, codes: Sequence[int], unasked: set[int], rules: list[int]) -> Question | None:
        """The attribute worth most. If rules conclude it, then the one worth most to those rules, and so on."""
        standings, unsettled = self._lookahead.survey(codes, self._lookahead.anything(unasked), self._lookahead.stages)
        stage: Stage = self._decider
        while rules and (worth := self._values[stage].worth(codes, unsettled, standings[stage], rules)):
            a = max(worth, key=worth.__getitem__)
            if a in unasked:
                return self._questions[a]
            stage = self._stages[a]
            rules = listed(standings[stage].pending)
        if stage is self._decider:
            return None
        # No rule can conclude it now, but an answer may still turn it from unknown to missing.
        return self._questions[min(self._lookahead.roots(stage.attribute) & unasked)]


def _leaders(diagnosis: Diagnosis) -> tuple[Leader, ...]:
    steps = {step.stage.name: step for step in diagnosis.steps}
    chances, fired = diagnosis.probabilities, diagnosis.final.fired
    if len(chances) == 1:  # the only class has all the probability, however weak its rule
        chances = dict.fromkeys(chances, diagnosis.confidence)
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
