"""The engine: single cases through a matcher, and tables through the bitset kernel."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Self

from roughexpert.inference.diagnoser import Diagnoser
from roughexpert.inference.diagnosis import Diagnoses
from roughexpert.inference.doubts import DoubtCount, EvidenceWarning
from roughexpert.inference.intake import Intake
from roughexpert.inference.matchers import DURABLE, announce_fallback, chosen_matcher
from roughexpert.inference.program import Program
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.rules import Rule
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike

if TYPE_CHECKING:
    import pandas as pd

    from roughexpert.inference.tables import Scorer


class Engine:
    """Diagnoses cases with one knowledge base. Safe to share between threads.

    `matcher` is "durable-rules", the default wherever that is installed, or "bitset". Of several decisions, each
    method gives all unless it is told a `target`.

    Its memory is freed when it is no longer used, or at once by `close` or a `with` block.
    """

    def __init__(self, kb: KnowledgeBase, matcher: str | None = None) -> None:
        if not isinstance(kb, KnowledgeBase):
            raise TypeError(f"Engine takes a knowledge base, as `load` and `mine` return it, not {kb!r:.80}.")
        self.kb, self.matcher, self._chosen = kb, chosen_matcher(matcher), matcher
        self._fell_back = matcher is None and self.matcher != DURABLE
        decisions = kb.targets
        self.diagnosers = {decision.name: Diagnoser(kb, decision, self.matcher) for decision in decisions}
        self.first = self.diagnosers[decisions[0].name]
        self._only = self.first if len(decisions) == 1 else None
        self.inputs = {a for own in self.diagnosers.values() for a in own.intake.inputs}
        self._scorers: dict[Diagnoser, Scorer] = {}

    def diagnose(
        self, case: Mapping[str, Any] | pd.Series[Any], min_confidence: float = 0, target: str | None = None
    ) -> Any:
        """The Diagnosis of one case or, for several decisions, their Diagnoses. None, NaN and "" are blanks."""
        check_threshold(min_confidence)
        if self._fell_back:
            announce_fallback()
        given: Any = case
        if target is not None or self._only:
            return self.of(target).diagnose(given, min_confidence)
        return Diagnoses({name: own.diagnose(given, min_confidence) for name, own in self.diagnosers.items()})

    def matches(self, case: Mapping[str, Any]) -> list[Rule]:
        """All the enabled rules that hold for the case and its formulas, with nothing concluded or resolved."""
        if self._only:
            return self._only.matches(case)
        return list({rule.id: rule for own in self.diagnosers.values() for rule in own.matches(case)}.values())

    def predict(
        self, cases: pd.DataFrame | PathLike, min_confidence: float = 0, target: str | None = None
    ) -> pd.DataFrame:
        """The decision, confidence, coverage and status of each row, on the same index.

        A log also gets `alarm`. Several decisions each have those columns under their name.
        Incomplete and doubtful rows raise a warning.
        """
        check_threshold(min_confidence)
        return self._tabulate(
            cases, target, False, lambda own, found, index: own.predictions(found, index, min_confidence)
        )

    def probabilities(self, cases: pd.DataFrame | PathLike, target: str | None = None) -> pd.DataFrame:
        """The probability of each class for each row, on the same index."""
        return self._tabulate(cases, target, True, lambda own, found, index: own.probabilities(found, index))

    def close(self) -> None:
        for own in self.diagnosers.values():
            own.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type[Engine], tuple[KnowledgeBase, str | None]]:
        return Engine, (self.kb, self._chosen)

    def of(self, target: str | None = None) -> Diagnoser:
        """The part that serves one decision."""
        if target is None and self._only:
            return self._only
        if (found := self.diagnosers.get(self.kb.target(target).name)) is None:
            raise InputError(f"This engine was made for {self.kb.focus!r} alone.")
        return found

    def scorer_of(self, target: str | None = None) -> Scorer:
        from roughexpert.inference.tables import Scorer

        if (own := self.of(target)) not in self._scorers:
            self._scorers[own] = Scorer(own)
        return self._scorers[own]

    # The parts of an engine that has one decision.

    @property
    def decision(self) -> Decision:
        return self.of().decision

    @property
    def program(self) -> Program:
        return self.of().program

    @property
    def intake(self) -> Intake:
        return self.of().intake

    @property
    def scorer(self) -> Scorer:
        return self.scorer_of()

    def _tabulate(
        self, cases: pd.DataFrame | PathLike, target: str | None, chances: bool, shape: Callable[..., pd.DataFrame]
    ) -> pd.DataFrame:
        import pandas as pd

        from roughexpert.inference.tables import frame_for

        frame, tables, tally = frame_for(self.kb, cases), {}, DoubtCount()
        for name in self.diagnosers if target is None else [self.of(target).decision.name]:
            found = self.scorer_of(name).run(frame, chances)[1]
            tables[name] = shape(self.scorer_of(name), found, frame.index)
            tally += found.doubt_count(name if len(self.diagnosers) > 1 else "")
        if tally:
            warnings.warn(str(tally), EvidenceWarning, stacklevel=3)
        return pd.concat(tables, axis=1) if len(tables) > 1 else tables[name]


def check_threshold(min_confidence: float) -> None:
    if not 0 <= min_confidence <= 1:
        raise InputError(f"The least confidence must be from 0 to 1, such as 0.8, not {min_confidence}.")
