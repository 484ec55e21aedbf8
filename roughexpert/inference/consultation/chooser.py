"""Choosing what to ask next for one decision."""

from collections.abc import Sequence, Set

from roughexpert.inference.consultation.question_value import QuestionValue
from roughexpert.inference.consultation.questions import readings_for
from roughexpert.inference.diagnoser import Diagnoser
from roughexpert.inference.diagnosis import Diagnosis
from roughexpert.inference.lookahead import Free
from roughexpert.inference.program import UNKNOWN
from roughexpert.inference.screen import listed


class Chooser:
    """`readings` has the positions of the attributes that it may ask for, and `logged` of those that need a log."""

    def __init__(self, diagnoser: Diagnoser) -> None:
        program, self._ahead = diagnoser.program, diagnoser.lookahead
        self._sources = {a: readings_for(program, a) for a in program.needed if a in self._ahead.tests}
        self.readings = {b for sources in self._sources.values() for b in sources}
        self.logged = [a for a, sources in self._sources.items() if not sources]
        self._stages = {stage.attribute: stage for stage in self._ahead.stages}
        self._decider = program.decider
        self._values = {stage: QuestionValue(program, stage) for stage in self._ahead.stages if any(stage.terms)}

    def choose(self, diagnosis: Diagnosis, closed: Set[int]) -> int | None:
        """The reading to ask for, if one could change the decision. Those `closed` were answered or skipped."""
        if not diagnosis.unknown:
            return None
        grounds = diagnosis.grounds
        codes, askable = grounds.evidence.codes, {}
        for a, sources in self._sources.items():
            lacking = [b for b in sources if codes[b] == UNKNOWN or b not in closed]
            if codes[a] == UNKNOWN and lacking and closed.isdisjoint(lacking):
                askable[a] = lacking[0]
        # An estimate is averaged over the skipped values, so it gains from a rule even if that waits for one of them.
        free = {
            a: s for a, s in grounds.reasoning.free.items() if grounds.averaged or a in askable or codes[a] != UNKNOWN
        }
        rules = self._ahead.at_stake(codes, free, diagnosis.final.winner) if askable else []
        best = self._worth_most(codes, free, askable.keys(), rules)
        return None if best is None else askable[best]

    def _worth_most(self, codes: Sequence[int], free: Free, askable: Set[int], rules: list[int]) -> int | None:
        """The attribute worth most. If rules conclude it, then the one worth most to those rules, and so on."""
        ahead, stage = self._ahead, self._decider
        prospects, unsettled = ahead.survey(codes, free, ahead.stages)
        unsettled = {a for a in unsettled if ahead.roots(a) & askable}
        while rules and (worth := self._values[stage].worth(codes, unsettled, prospects[stage], rules)):
            a = max(worth, key=worth.__getitem__)
            if a in askable:
                return a
            stage = self._stages[a]
            rules = listed(prospects[stage].pending)
        # No rule can conclude it now, but an answer may still turn it from unknown to missing.
        return None if stage is self._decider else min(ahead.roots(stage.attribute) & askable)
