"""Finding a case that answers a query: a few likely ones are tried, and then the solver is asked."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import cycle, islice

from roughexpert.inference.screen import lowest, members
from roughexpert.knowledge.scale import MISSING
from roughexpert.review.boxes import Box, both
from roughexpert.review.case_space import Case, CaseSpace, Query
from roughexpert.review.solver import PastBudget, Solver

BUDGET = 1_000_000
SHARE = 20  # one question may take this part of the budget
MOST_HINTS = 12
LONGEST_PATH = 100  # stages that a hint is followed back through
MOST_POLISHED = 20  # examples that the solver is asked to make plainer
CORNERS = ((False,), (True,), (False, True), (True, False))


class CaseFinder:
    """Answers questions about one space within one budget of the solver's steps."""

    def __init__(self, space: CaseSpace, budget: int) -> None:
        self._space, self._budget = space, budget
        self._polished = 0

    @cached_property
    def _solver(self) -> Solver:
        return Solver(self._space)

    def find(self, query: Query, hints: Iterable[Box] = ()) -> Case | None:
        """Such a case, or None if there is none. `hints` are boxes in which it is likely to be. Raises PastBudget."""
        if (case := self.guess(query, hints)) is not None:
            return case
        solver = self._solver
        return solver.find(query, min(self._budget - solver.steps, self._budget // SHARE))

    def plainest(self, query: Query, case: Case) -> Case:
        """A case that answers the question as this one does, but by way of the chain and with no needless value."""
        if any(case[a] != MISSING for a in self._space.derived):
            unaided = replace(query, unaided=True)
            found = self.guess(unaided, [{a: 1 << code for a, code in enumerate(case) if code != MISSING}])
            if found is None and self._polished < MOST_POLISHED:
                self._polished += 1
                with suppress(PastBudget):
                    found = self.find(unaided)
            case = found or case
        for a, code in enumerate(case):
            if code != MISSING and self._space.answers(query, simpler := [*case[:a], MISSING, *case[a + 1 :]]):
                case = simpler
        return case

    def guess(self, query: Query, hints: Iterable[Box]) -> Case | None:
        """Such a case, if a corner of one of the first hints is one."""
        if query.unaided:
            hints = (path for box in hints for path in self._paths(box, len(self._space.program.stages)))
        cases = (case for box in islice(hints, MOST_HINTS) for case in self._corners(box))
        return next((case for case in cases if self._space.answers(query, case)), None)

    def _paths(self, box: Box, stages: int) -> Iterator[Box]:
        """The box with each test of an attribute that these first stages conclude replaced by a rule that passes it."""
        program = self._space.program
        s = next((s for s in reversed(range(stages)) if program.stages[s].attribute in box), None)
        if s is None or len(program.stages) - stages > LONGEST_PATH:
            yield box
            return
        stage = program.stages[s]
        rest = {a: codes for a, codes in box.items() if a != stage.attribute}
        meeting = members(self._space.indexes[s].meeting(rest))
        passing = (r for r in meeting if box[stage.attribute] >> stage.codes[stage.figures.decision[r]] & 1)
        paths = (
            path for r in islice(passing, MOST_HINTS) for path in self._paths(both(rest, self._space.boxes[s][r]), s)
        )
        yield next(paths, rest)  # never nothing, so that dead ends count among the hints
        yield from paths

    def _corners(self, box: Box) -> Iterator[Case]:
        """Some corners of the box, with every other cell missing so that few other rules fire."""
        domains, decided = self._space.domains, self._space.program.decided
        choices = {a: codes & domains[a].ordinary or codes for a, codes in box.items() if a not in decided}
        for highs in CORNERS if all(choices.values()) else ():
            case = [MISSING] * len(domains)
            for (a, codes), high in zip(choices.items(), cycle(highs)):
                case[a] = codes.bit_length() - 1 if high else lowest(codes)
            yield case
