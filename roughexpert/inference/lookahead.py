"""Whether values that are not known yet could change a decision, found by searching for values that do.

The scheme's bound lets all of a rival's rules fire at once, even those that contradict each other, so it only prunes
the search. A search that runs out of steps counts as a success, so a decision is never called final wrongly. Sets of
rules are the bits of an int.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, reduce
from operator import and_, or_
from typing import NamedTuple

from roughexpert.inference.alternatives import Alternative, alternatives
from roughexpert.inference.program import UNKNOWN, Program, Stage
from roughexpert.inference.screen import Screen, listed
from roughexpert.inference.standing import Span
from roughexpert.knowledge.scale import MISSING, Runs

BUDGET = 1_000_000  # for one search, in rules looked at
LEAST_STEP = 100  # what a step is charged, however few the rules


Free = Mapping[int, Span]
"""The attributes that are open, each with the codes that it might take."""


class Prospect(NamedTuple):
    """The rules of a stage that fire whatever the open values are, and those that might yet fire to some effect."""

    sure: int
    pending: int


class Lookahead:
    """Looks ahead from a case's `codes`, in which the `free` attributes may still change."""

    def __init__(self, program: Program) -> None:
        self.program, self._decider = program, program.decider
        self.stages = program.leading
        self.screens = {stage: Screen(stage.terms) for stage in program.stages}
        self._step = max(LEAST_STEP, sum(len(stage.rules) for stage in self.stages))
        self.tests: dict[int, set[Runs]] = {}  # of each attribute that bears on the decision
        self._roots: dict[int, set[int]] = {}
        for stage, screen in self.screens.items():
            self._roots[stage.attribute] = {root for a in screen.tests for root in self.roots(a)}
            for a, tests in screen.tests.items() if stage in self.stages else ():
                self.tests.setdefault(a, set()).update(tests)
        self._reach: dict[tuple[Stage, int, Span], tuple[int, int]] = {}
        self._edges: dict[int, set[int]] = {}  # the codes at which some test starts or stops to hold
        for screen in self.screens.values():
            for a, tests in screen.tests.items():
                self._edges.setdefault(a, {MISSING}).update(x for runs in tests for i, j in runs for x in (i, j + 1))
        self._concluding = [0] * len(self._decider.classes)
        for r, k in enumerate(self._decider.figures.decision):
            self._concluding[k] |= 1 << r

    @cached_property
    def alternatives(self) -> list[Alternative]:
        """Those of every finding that bears on the decision, in order of attribute and code."""
        bearing = [a for a in self.program.needed if a in self.tests]
        return sorted(option for a in bearing for option in alternatives(a, self.program.scales[a], self.tests[a]))

    def match(self, stage: Stage, codes: Sequence[int]) -> list[int]:
        return self.screens[stage].match(codes)

    def anything(self, attributes: Iterable[int]) -> dict[int, Span]:
        """These attributes, free to take any value or none."""
        return {a: (UNKNOWN, self.program.scales[a].top) for a in attributes if a in self._edges}

    def telling_codes(self, a: int, span: Span) -> list[int]:
        """Between two ends of the tests' runs all codes behave alike, so the first stands for the rest."""
        return [span[0], *sorted(code for code in self._edges[a] if span[0] < code <= span[1])]

    def failing(self, stage: Stage, a: int, span: Span) -> tuple[int, int]:
        """The rules that every code in the span rules out, and those that some code does."""
        if (found := self._reach.get((stage, a, span))) is None:
            failing = [self.screens[stage].fails[a][code] for code in self.telling_codes(a, span)]
            found = self._reach[stage, a, span] = reduce(and_, failing), reduce(or_, failing)
        return found

    def roots(self, a: int) -> set[int]:
        """The attributes that an attribute's value comes from: itself, unless rules conclude it."""
        return self._roots.get(a, {a})

    def survey(
        self, codes: Sequence[int], free: Free, stages: Sequence[Stage]
    ) -> tuple[dict[Stage, Prospect], set[int]]:
        """Where each of the stages stands, and the attributes, given or concluded, that might still change."""
        prospects, possible, unsettled = {}, dict[int, set[int]](), set(free)
        for stage in stages:
            if codes[stage.attribute] > MISSING:
                continue
            prospect = prospects[stage] = self._prospect(stage, codes, free, possible)
            if stage is not stages[-1]:
                possible[stage.attribute] = self._conclusions(stage, prospect, codes)
                if len(possible[stage.attribute]) > 1 and self.roots(stage.attribute) & free.keys():
                    unsettled.add(stage.attribute)
        return prospects, unsettled

    def at_stake(self, codes: Sequence[int], free: Free, leader: int) -> list[int]:
        """The pending rules of each contest that the class `leader` might yet lose. None are left once it is final."""
        prospect = self.survey(codes, free, self.stages)[0][self._decider]
        contests = [rules for rules in self._contests(prospect, leader) if rules]
        budget = BUDGET // max(1, len(contests))
        lost = [rules for rules in contests if self._can_lose(codes, free, leader, rules, budget)]
        return listed(reduce(or_, lost, 0))

    def hangs_on(self, codes: Sequence[int], free: Free, leader: int) -> list[int]:
        """The free attributes that might take the decision from the class `leader`."""
        tested = {a for r in self.at_stake(codes, free, leader) for a, _ in self._decider.terms[r]}
        return sorted(free.keys() & {root for a in tested for root in self.roots(a)})

    def _prospect(self, stage: Stage, codes: Sequence[int], free: Free, possible: Mapping[int, set[int]]) -> Prospect:
        screen, figures = self.screens[stage], stage.figures
        failed = waiting = 0
        for a in screen.tests:
            if a in free:
                always, at_times = self.failing(stage, a, free[a])
                failed, waiting = failed | always, waiting | at_times
            elif a in possible:
                failing = [screen.fails[a][code] for code in possible[a]]
                failed, waiting = failed | reduce(and_, failing), reduce(or_, failing, waiting)
            else:
                failed |= screen.fails[a][codes[a]]
        sure, pending = screen.everyone & ~(failed | waiting), waiting & ~failed
        first = sure & -sure
        if first and first.bit_length() <= (figures.overriding if figures.cost else figures.ranked):
            pending &= first - 1  # the first rule to fire decides alone
        return Prospect(sure, pending)

    def _conclusions(self, stage: Stage, prospect: Prospect, codes: Sequence[int]) -> set[int]:
        """The codes that a concluded attribute might end with."""
        if (winner := stage.winner(listed(prospect.sure))) >= 0:
            outcomes = {stage.codes[winner]}
        else:  # the chain leaves it unknown while an unknown attribute might conclude it
            outcomes = {MISSING, *(UNKNOWN for a in self.roots(stage.attribute) if codes[a] == UNKNOWN)}
        if prospect.pending and bound(stage, prospect, winner)[0]:
            outcomes.update(stage.codes)
        return outcomes

    def _contests(self, prospect: Prospect, leader: int) -> set[int]:
        """Sets of pending rules that can be searched apart."""
        if not self._decider.scheme.is_pairwise(self._decider.figures, bool(prospect.sure)):
            return {prospect.pending}
        own = self._concluding[leader] if leader >= 0 else 0
        return {prospect.pending & (own | rules) for rules in (0, *self._concluding)}

    def _can_lose(self, codes: Sequence[int], free: Free, leader: int, contest: int, budget: int) -> bool:
        stage, figures = self._decider, self._decider.figures
        trials = [(list(codes), free)]
        while trials:
            codes, free = trials.pop()
            prospects, unsettled = self.survey(codes, free, self.stages)
            pending = prospects[stage].pending & contest
            if not bound(stage, Prospect(prospects[stage].sure, pending), leader)[0]:
                continue
            rules = sorted(listed(pending), key=lambda r: (figures.decision[r] == leader, -abs(figures.amount[r])))
            tested = (a for r in rules for a, _ in stage.terms[r] if a in unsettled)
            a = next((min(self.roots(a) & free.keys()) for a in tested), None)
            if a is None or (budget := budget - self._step * len(self._edges[a])) < 0:
                return True
            rest = {b: span for b, span in free.items() if b != a}
            for code in self._distinct_values(a, free[a], pending):
                trials.append(([*codes[:a], code, *codes[a + 1 :]], rest))
        return False

    def _distinct_values(self, a: int, span: Span, pending: int) -> list[int]:
        """One code for each way that a value can bear on the rules, the one that fails fewest of them last."""
        codes = self.telling_codes(a, span)
        if any(a in self.screens[stage].tests for stage in self.stages[:-1]):
            return codes
        effects = {self.screens[self._decider].fails[a][code] & pending: code for code in codes}
        return [effects[failed] for failed in sorted(effects, key=int.bit_count, reverse=True)]


class LazyLookahead:
    """Builds a program's look-ahead when it is first called, and pickles without it."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self._built: Lookahead | None = None

    def __call__(self) -> Lookahead:
        self._built = self._built or Lookahead(self.program)
        return self._built

    def __reduce__(self) -> tuple[type, tuple[Program]]:
        return LazyLookahead, (self.program,)


def bound(stage: Stage, prospect: Prospect, winner: int) -> tuple[bool, float]:
    """Whether the pending rules might unseat `winner`, and the least probability that they could leave it."""
    if (found := stage.bounds.get(key := (prospect, winner))) is None:
        sure, pending = map(listed, prospect)
        found = stage.bounds.keep(key, stage.scheme.bound(stage.figures, sure, pending, winner))
    return found
