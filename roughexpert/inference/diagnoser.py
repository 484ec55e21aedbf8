"""Diagnosing single cases for one decision."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import cached_property
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from roughexpert.inference.chain import follow
from roughexpert.inference.diagnosis import Diagnosis, status_of
from roughexpert.inference.explanation import Grounds
from roughexpert.inference.intake import Intake, Past, Reading
from roughexpert.inference.lookahead import LazyLookahead, Lookahead
from roughexpert.inference.matchers import DURABLE, Matching
from roughexpert.inference.memory import Recent
from roughexpert.inference.program import UNKNOWN, Stage, compile_rules
from roughexpert.inference.reasoning import Match, Reasoning, reason
from roughexpert.inference.standing import Evidence
from roughexpert.inference.value_screen import ValueScreen
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.values import Value, or_none

if TYPE_CHECKING:
    from roughexpert.inference.averaging import Mixture, Run
    from roughexpert.runtime.kernels import Floats, Ints

Estimate = tuple[int, list[float]]
"""The winner and each class's probability, averaged over a case's unknown values."""

Alarm = Callable[[Decision, Value | None], bool]


class Diagnoser:
    """Holds a decision's program, and builds the rest on first use.

    `conclusions` and `matched` remember recent cases by the codes that the rules read, which a machine's readings often
    share.
    """

    def __init__(self, kb: KnowledgeBase, decision: Decision, matcher: str) -> None:
        self.kb, self._matcher, self.decision = kb, matcher, decision
        self.program = program = compile_rules(kb, decision.name)
        self.intake = Intake(kb, program)
        self._used = itemgetter(*[*self.intake.inputs, *program.computed, program.target])
        size = len(program.scales) + sum(len(stage.classes) + len(stage.rules) // 16 for stage in program.stages)
        self.conclusions: Recent[object, tuple[Reasoning, Floats | None]] = Recent.of_size(size)
        self.matched: Recent[object, tuple[Rule, ...]] = Recent.of_size(size)

    def diagnose(
        self, case: Mapping[str, Any], min_confidence: float, past: Past | None = None, alarm: Alarm | None = None
    ) -> Diagnosis:
        reading = evidence, cells, _ = self.intake.read(case, past)
        codes, suspect, spans = evidence
        if (known := self.conclusions.get(key := (self._used(codes), suspect, spans))) is None:
            reasoning = reason(self.program, evidence, self.match, self._ahead)
            by_group = self.by_group(evidence, reasoning, self._run) if reasoning.prospects else None
            known = self.conclusions.keep(key, (reasoning, by_group))
        reasoning, by_group = known
        estimate = None if by_group is None else self._average(evidence, cells, reasoning, by_group)
        return self.diagnosis(reading, reasoning, estimate, min_confidence, alarm)

    def diagnosis(
        self,
        reading: Reading,
        reasoning: Reasoning,
        estimate: Estimate | None,
        min_confidence: float,
        alarm: Alarm | None = None,
    ) -> Diagnosis:
        """What to tell the user, whether a matcher or the table kernel did the reasoning."""
        (evidence, cells, notes), (_, final, doubt, confidence, _, _) = reading, reasoning
        winner, chances = estimate or (final.winner, final.chances)
        if estimate:
            confidence = chances[winner] if winner >= 0 else math.nan
        status = status_of(final.backed, doubt, confidence, min_confidence)
        decision = None if winner < 0 or status == "undecided" else final.stage.classes[winner]
        return Diagnosis(
            decision,
            or_none(confidence),
            or_none(final.coverage) if decision is not None and winner == final.winner else None,
            status,
            doubt.unknown,
            doubt.suspect,
            tuple(notes),
            None if decision is None else self.decision.outcome(decision).advice,
            Grounds(self.decision, reasoning, evidence, cells, winner, chances, bool(estimate), self._ahead),
            alarm and alarm(self.decision, decision),
        )

    def matches(self, case: Mapping[str, Any]) -> list[Rule]:
        if (screen := self._value_screen) and (plain := screen.matches(case)) is not None:
            return plain
        codes = self.intake.read(case)[0].codes
        if (found := self.matched.get(key := self._used(codes))) is None:
            rules = [stage.rules[r] for stage, matcher in self._matchers.items() for r in matcher.match(codes)]
            found = self.matched.keep(key, tuple(rules))
        return list(found)

    def match(self, stage: Stage, codes: list[int]) -> list[int]:
        return self._matchers[stage].match(codes)

    def reason(self, evidence: Evidence, match: Match) -> Reasoning:
        return reason(self.program, evidence, match, self._ahead)

    def by_group(self, evidence: Evidence, reasoning: Reasoning, run: Run) -> Floats | None:
        """What the rules would say in each of the profile's groups, if there is one and something to average over."""
        if self.kb.profile is None or not reasoning.is_open:
            return None
        return self.mixture.by_group(evidence.codes, reasoning, run)

    def close(self) -> None:
        for matcher in vars(self).get("_matchers", {}).values() if self._matcher == DURABLE else ():
            matcher.close()

    @cached_property
    def _ahead(self) -> LazyLookahead:
        return LazyLookahead(self.program)

    @property
    def lookahead(self) -> Lookahead:
        return self._ahead()

    @cached_property
    def mixture(self) -> Mixture:
        from roughexpert.inference.averaging import Mixture

        assert self.kb.profile is not None
        return Mixture(self.kb.profile, self.lookahead, self.intake.standards)

    @cached_property
    def _matchers(self) -> Mapping[Stage, Matching]:
        if self._matcher != DURABLE:
            return self.lookahead.screens
        from roughexpert.inference.durable import Matcher

        tops = [scale.top for scale in self.program.scales]
        return {stage: Matcher(stage.terms, tops) for stage in self.program.stages}

    @cached_property
    def _value_screen(self) -> ValueScreen | None:
        return None if self._matcher == DURABLE else ValueScreen.of(self.lookahead, self.intake)

    def _run(self, cases: Ints) -> tuple[Ints, Floats]:
        import numpy as np

        ahead = self.lookahead
        finals = [follow(ahead.stages, codes, ahead.match)[self.program.target] for codes in cases.T.tolist()]
        return np.array([step.winner for step in finals]), np.array([step.chances for step in finals])

    def _average(
        self, evidence: Evidence, cells: Mapping[str, object], reasoning: Reasoning, by_group: Floats
    ) -> Estimate:
        import numpy as np

        from roughexpert.inference.averaging import best_estimate

        suspect = dict(evidence.suspect)
        codes = {
            a: scale.code(cells[scale.name])
            for a, scale in self.mixture.scales.items()
            if evidence.codes[a] != UNKNOWN and a not in suspect
        }
        bare = np.array([max(evidence.codes) == UNKNOWN])
        winner, chances = best_estimate(self.decision, reasoning, by_group, self.mixture.memberships(codes, 1), bare)
        return winner.item(), chances[0].tolist()
