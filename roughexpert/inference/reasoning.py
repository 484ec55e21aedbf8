"""From a case's evidence to a conclusion, and to what that conclusion hangs on."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

from roughexpert.inference.chain import Step, follow
from roughexpert.inference.lookahead import Free, Lookahead, Prospect, bound
from roughexpert.inference.program import UNKNOWN, Program, Stage
from roughexpert.inference.standing import Evidence

Match = Callable[[Stage, list[int]], Sequence[int]]


class Doubt(NamedTuple):
    """The names of the values that might change a decision: those that are unknown, and those that are suspect."""

    unknown: tuple[str, ...] = ()
    suspect: tuple[str, ...] = ()


NO_DOUBT = Doubt()


class Reasoning(NamedTuple):
    """The chain on what is known, with its `final` step for the decision.

    `free` holds the attributes that are unknown or censored, and `prospects` the rules that they might yet fire.
    `least` is the confidence if those go against the decision.
    """

    steps: tuple[Step, ...]
    final: Step
    doubt: Doubt
    least: float
    free: Free
    prospects: Mapping[Stage, Prospect]

    @property
    def is_open(self) -> bool:
        """Whether there is something to average over: a rule for the decision waits for a free attribute."""
        rated = self.doubt.unknown or self.final.confidence == self.final.confidence
        return bool(self.prospects and self.prospects[self.final.stage].pending and rated)


def settled(steps: tuple[Step, ...], final: Step) -> Reasoning:
    """The reasoning on a case whose values are all ordinary."""
    return Reasoning(steps, final, NO_DOUBT, final.confidence, {}, {})


def reason(program: Program, evidence: Evidence, match: Match, lookahead: Callable[[], Lookahead]) -> Reasoning:
    """An ordinary case needs no `lookahead`, so that is not built for it."""
    codes, suspect, spans = evidence
    unknown = [a for a in program.needed if codes[a] == UNKNOWN]
    if not (unknown or suspect or spans):
        steps = follow(program.stages, list(codes), match)
        return settled(tuple(steps.values()), steps[program.target])

    ahead = lookahead()
    censored = {a: span for a, span in spans if a in program.needed and span[0] < span[1]}
    free = ahead.anything(unknown) | censored
    prospects = ahead.survey(codes, free, program.stages)[0] if free else {}
    undetermined = [stage.attribute for stage, prospect in prospects.items() if prospect.pending]
    steps = follow(program.stages, list(codes), partial(_match_whole_spans, ahead, censored, match), undetermined)
    final = steps[program.target]

    hanging = ahead.hangs_on(codes, free, final.winner) if free else []
    least = (
        min(final.confidence, bound(final.stage, prospects[final.stage], final.winner)[1])
        if hanging
        else final.confidence
    )
    doubtful = _doubtful(ahead, evidence, free, final.winner) if suspect else []
    open_inputs = {a for a in program.measured if codes[a] == UNKNOWN}.union(dict(spans))
    doubt = Doubt(_sources(program, hanging, open_inputs), _sources(program, doubtful, dict(suspect)))
    return Reasoning(tuple(steps.values()), final, doubt, least, free, prospects)


def _match_whole_spans(ahead: Lookahead, censored: Free, match: Match, stage: Stage, codes: list[int]) -> list[int]:
    """A censored value is unknown to a rule whose threshold it straddles."""
    tested = ahead.screens[stage].tests
    straddled = reduce(or_, (ahead.failing(stage, a, span)[1] for a, span in censored.items() if a in tested), 0)
    return [r for r in match(stage, codes) if not straddled >> r & 1]


def _doubtful(ahead: Lookahead, evidence: Evidence, free: Free, winner: int) -> list[int]:
    """The suspect attributes that the decision hangs on. For a concluded one, that is any that bears on it."""
    suspect = {a for a, _ in evidence.suspect if a in ahead.tests}
    given = suspect.intersection(ahead.program.needed)
    spans = ahead.anything(given)
    for a, code in evidence.suspect:
        if a in given and code != UNKNOWN and a not in free:
            spans[a] = min(code, evidence.codes[a]), max(code, evidence.codes[a])
    hanging = ahead.hangs_on(evidence.codes, {**free, **spans}, winner) if given else []
    return sorted(given.intersection(hanging) | (suspect - given))


def _sources(program: Program, attributes: Iterable[int], faulty: Collection[int]) -> tuple[str, ...]:
    """The attributes by name, with a computed one replaced by those of its inputs that are `faulty`, if any are."""
    names = {program.scales[a].name for a in faulty}
    own = (program.scales[a].attribute for a in attributes)
    return tuple(dict.fromkeys(n for item in own for n in [n for n in item.inputs if n in names] or [item.name]))
