"""Whether values that are not known yet could change a decision, found by searching for values that do.

The scheme's bound lets all of a rival's rules fire at once, even those that contradict each other, so it only prunes
the search. A search that runs out of steps counts as a success, so a decision is never called final wrongly. Sets of
rules are the bits of an int.
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from roughexpert.inference.program import UNKNOWN, Program, Stage
from roughexpert.inference.screen import Screen, listed
from roughexpert.knowledge.scale import MISSING, Runs

BUDGET = 1_000_000  # for one search, in rules looked at
LEAST_STEP = 100  # what a step is charged, however few the rules


class Standing(NamedTuple):
    """The rules of a stage that fire whatever the open values are, and those that might yet fire to some effect."""

    sure: int
    pending: int


class Lookahead:
    """Looks ahead from a case's `codes`, in which the attributes in `free` may still take any value or none."""

    def __init__(self, program: Program) -> None:
        self._program, self._decider = program, program.decider
        self.stages = program.leading
        self._screens = {stage: Screen(stage.terms) for stage in program.stages}
        self._step = max(LEAST_STEP, sum(len(stage.rules) for stage in self.stages))
        self.tests: dict[int, set[Runs]] = {}  # of each attribute that bears on the decision
        self._roots: dict[int, set[int]] = {}
        for stage, screen in self._screens.items():
            self._roots[stage.attribute] = {root for a in screen.tests for root in self.roots(a)}
            for a, tests in screen.tests.items() if stage in self.stages else ():
                self.tests.setdefault(a, set()).update(tests)
        self._values = {a: _telling_codes(tests, program.scales[a].top) for a, tests in self.tests.items()}
        self._concluding = [0] * len(self._decider.classes)
        for r, k in enumerate(self._decider.figures.decision):
            self._concluding[k] |= 1 << r

    def roots(self, a: int) -> set[int]:
        """The attributes that an attribute's value comes from: itself, unless rules conclude it."""
        return self._roots.get(a, {a})

    def survey(
        self, codes: Sequence[int], free: set[int], stages: Sequence[Stage]
    ) -> tuple[dict[Stage, Standing], set[int]]:
        """Where each of the stages stands, and the attributes, given or concluded, that might still change."""
        standings, possible, unsettled = {}, dict[int, set[int]](), set(free)
        for stage in stages:
            if codes[stage.attribute] > MISSING:
                continue
            standing = standings[stage] = self._standing(stage, codes, free, possible)
            if stage is not stages[-1]:
                possible[stage.attribute] = self._conclusions(stage, standing, codes)
                if len(possible[stage.attribute]) > 1 and self.roots(stage.attribute) & free:
                    unsettled.add(stage.attribute)
        return standings, unsettled

    def at_stake(self, codes: Sequence[int], free: set[int], leader: int) -> list[int]:
        """The pending rules of each contest that the class `leader` might yet lose. None are left once it is final."""
        standing = self.survey(codes, free, self.stages)[0][self._decider]
        contests = [rules for rules in self._contests(standing, leader) if rules]
        budget = BUDGET // max(1, len(contests))
        lost = [rules for rules in contests if self._can_lose(codes, free, leader, rules, budget)]
        return listed(reduce(or_, lost, 0))

    def hangs_on(self, codes: Sequence[int], free: set[int], leader: int) -> list[int]:
        """The free attributes that might take the decision from the class `leader`."""
        tested = {a for r in self.at_stake(codes, free, leader) for a, _ in self._decider.terms[r]}
        return sorted(free & {root for a in tested for root in self.roots(a)})

    def _standing(
        self, stage: Stage, codes: Sequence[int], free: set[int], possible: Mapping[int, set[int]]
    ) -> Standing:
        screen, figures = self._screens[stage], stage.figures
        failed = waiting = 0
        for a in screen.tests:
            if a in free:
                waiting |= screen.fails(a, UNKNOWN)
            elif a in possible:
                failing = [screen.fails(a, code) for code in possible[a]]
                failed, waiting = failed | reduce(and_, failing), reduce(or_, failing, waiting)
            else:
                failed |= screen.fails(a, codes[a])
        sure, pending = screen.everyone & ~(failed | waiting), waiting & ~failed
        first = sure & -sure
        if first and first.bit_length() <= (figures.overriding if figures.cost else figures.ranked):
            pending &= first - 1  # the first rule to fire decides alone
        return Standing(sure, pending)

    def _conclusions(self, stage: Stage, standing: Standing, codes: Sequence[int]) -> set[int]:
        """The codes that a concluded attribute might end with."""
        if (winner := stage.winner(listed(standing.sure))) >= 0:
            outcomes = {stage.codes[winner]}
        else:  # the chain leaves it unknown while an unknown attribute might conclude it
            outcomes = {MISSING, *(UNKNOWN for a in self.roots(stage.attribute) if codes[a] == UNKNOWN)}
        if standing.pending and bound(stage, standing, winner)[0]:
            outcomes.update(stage.codes)
        return outcomes

    def _contests(self, standing: Standing, leader: int) -> set[int]:
        """Sets of pending rules that can be searched apart."""
        if not self._decider.scheme.is_pairwise(self._decider.figures, bool(standing.sure)):
            return {standing.pending}
        own = self._concluding[leader] if leader >= 0 else 0
        return {standing.pending & (own | rules) for rules in (0, *self._concluding)}

    def _can_lose(self, codes: Sequence[int], free: set[int], leader: int, contest: int, budget: int) -> bool:
        stage, figures = self._decider, self._decider.figures
        trials = [(list(codes), free)]
        while trials:
            codes, free = trials.pop()
            standings, unsettled = self.survey(codes, free, self.stages)
            pending = standings[stage].pending & contest
            if not bound(stage, Standing(standings[stage].sure, pending), leader)[0]:
                continue
            rules = sorted(listed(pending), key=lambda r: (figures.decision[r] == leader, -abs(figures.amount[r])))
            tested = (a for r in rules for a, _ in stage.terms[r] if a in unsettled)
            a = next((min(self.roots(a) & free) for a in tested), None)
            if a is None or (budget := budget - self._step * len(self._values[a])) < 0:
                return True
            for code in self._distinct_values(a, pending):
                trials.append(([*codes[:a], code, *codes[a + 1 :]], free - {a}))
        return False

    def _distinct_values(self, a: int, pending: int) -> list[int]:
        """One code for each way that a value can bear on the rules, the one that fails fewest of them last."""
        if any(a in self._screens[stage].tests for stage in self.stages[:-1]):
            return self._values[a]
        effects = {self._screens[self._decider].fails(a, code) & pending: code for code in self._values[a]}
        return [effects[failed] for failed in sorted(effects, key=int.bit_count, reverse=True)]


def bound(stage: Stage, standing: Standing, winner: int) -> tuple[bool, float]:
    """Whether the pending rules might unseat `winner`, and the least probability that they could leave it."""
    return stage.scheme.bound(stage.figures, listed(standing.sure), listed(standing.pending), winner)


def _telling_codes(tests: set[Runs], top: int) -> list[int]:
    """Between two ends of the tests' runs all codes behave alike, so the first stands for the rest."""
    starts = {code for runs in tests for first, last in runs for code in (first, last + 1) if code <= top}
    return sorted({UNKNOWN, MISSING, *starts})
