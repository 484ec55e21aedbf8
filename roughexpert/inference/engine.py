"""The engine: single cases through durable-rules, tables through the bitset kernel."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from roughexpert.inference.chain import follow
from roughexpert.inference.diagnosis import Diagnosis, Status
from roughexpert.inference.durable import Matcher
from roughexpert.inference.intake import Intake
from roughexpert.inference.lookahead import Lookahead, bound
from roughexpert.inference.program import UNKNOWN, Stage, compile_rules
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.values import or_none
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike

if TYPE_CHECKING:
    import pandas as pd

    from roughexpert.inference.tables import Scorer


class Engine:
    """Diagnoses cases with one knowledge base. Safe to share between threads.

    Its memory is freed when it is no longer used, or at once by `close` or a `with` block.
    """

    def __init__(self, kb: KnowledgeBase) -> None:
        if not isinstance(kb, KnowledgeBase):
            raise TypeError(f"Engine takes a knowledge base, as `load` and `mine` return it, not {kb!r:.80}.")
        self.kb, self.decision = kb, kb.target()
        self.program = compile_rules(kb)
        self.intake = Intake(kb, self.program)

    def diagnose(self, case: Mapping[str, Any] | pd.Series[Any], min_confidence: float = 0) -> Diagnosis:
        """Diagnose one case. None, NaN and "" are missing cells, and an attribute that is left out is unknown."""
        _check_threshold(min_confidence)
        program = self.program
        codes, cells, notes = self.intake.code(case)  # type: ignore[arg-type]
        free = {a for a in program.needed if codes[a] == UNKNOWN}
        standings = self.lookahead.survey(codes, free, program.stages)[0] if free else {}
        undetermined = [stage.attribute for stage, standing in standings.items() if standing.pending]
        steps = follow(program.stages, codes.copy(), self._match, undetermined)
        final = steps[program.target]
        decision, confidence = final.value, final.confidence
        status: Status = "matched" if final.backed else "default"
        if unknown := self.lookahead.hangs_on(codes, free, final.winner) if free else []:
            status = "incomplete"
            confidence = min(confidence, bound(final.stage, standings[final.stage], final.winner)[1])
        if confidence < min_confidence:
            status, decision = "undecided", None
        return Diagnosis(
            decision,
            or_none(confidence),
            None if decision is None else or_none(final.coverage),
            status,
            tuple([rule for step in steps.values() for rule in step.fired]),
            tuple([program.scales[a].name for a in unknown]),
            tuple(notes),
            None if decision is None else self.decision.outcome(decision).advice,
            self.decision,
            tuple(steps.values()),
            cells,
        )

    def matches(self, case: Mapping[str, Any]) -> list[Rule]:
        """All the enabled rules that hold for the case as it is given, with nothing concluded or resolved."""
        codes = self.intake.code(case)[0]
        return [stage.rules[r] for stage in self.program.stages for r in self._match(stage, codes)]

    def predict(self, cases: pd.DataFrame | PathLike, min_confidence: float = 0) -> pd.DataFrame:
        """The decision, confidence, coverage and status of each row, on the same index."""
        _check_threshold(min_confidence)
        return self.scorer.predict(cases, min_confidence)

    def probabilities(self, cases: pd.DataFrame | PathLike) -> pd.DataFrame:
        """The probability of each class for each row, on the same index."""
        return self.scorer.probabilities(cases)

    def close(self) -> None:
        for matcher in vars(self).get("_matchers", {}).values():
            matcher.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type[Engine], tuple[KnowledgeBase]]:
        return Engine, (self.kb,)

    @cached_property
    def scorer(self) -> Scorer:
        from roughexpert.inference.tables import Scorer

        return Scorer(self.program, self.intake)

    @cached_property
    def lookahead(self) -> Lookahead:
        return Lookahead(self.program)

    @cached_property
    def _matchers(self) -> dict[Stage, Matcher]:
        tops = [scale.top for scale in self.program.scales]
        return {stage: Matcher(stage.terms, tops) for stage in self.program.stages}

    def _match(self, stage: Stage, codes: list[int]) -> list[int]:
        return self._matchers[stage].match(codes)


def _check_threshold(min_confidence: float) -> None:
    if not 0 <= min_confidence <= 1:
        raise InputError(f"The least confidence must be from 0 to 1, such as 0.8, not {min_confidence}.")
