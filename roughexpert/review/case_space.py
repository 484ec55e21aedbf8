"""All the cases that a knowledge base could be asked about, and what its rules do with any one of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from roughexpert.inference.chain import follow
from roughexpert.inference.program import Program, Stage
from roughexpert.inference.screen import lowest, members
from roughexpert.knowledge.scale import MISSING
from roughexpert.knowledge.values import Value
from roughexpert.review.boxes import BoxIndex, Domain, boxes_of

Case = Sequence[int]
"""The code that a case gives for each attribute. The decision's is always MISSING."""


@dataclass(frozen=True)
class Query:
    """Is there a case for which one stage of the program is worked out, and all of the following are so?

    - `fires`: this rule matches.
    - `silent`: so many of the stage's first rules do not.
    - `leaders`: the first rule that matches is one of this set.
    - `winner`: the stage concludes this class.
    - `unaided`: the case gives no attribute that rules conclude.
    - `ordinary`: every other attribute that rules test has a value, and not an unseen one.
    """

    stage: int
    fires: int | None = None
    silent: int = 0
    leaders: int | None = None
    winner: int | None = None
    unaided: bool = False
    ordinary: bool = False


class Result(NamedTuple):
    """The set of a stage's rules that fired, and the class that it concluded or -1."""

    fired: int
    winner: int


class CaseSpace:
    """A program's possible cases. Any cell may be missing or unseen, and a concluded attribute may be given."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.domains = [Domain(scale) for scale in program.scales]
        self.boxes = [boxes_of(self.domains, stage.terms) for stage in program.stages]
        self.indexes = [BoxIndex(self.domains, boxes) for boxes in self.boxes]
        self._index_of = dict(zip(program.stages, self.indexes, strict=True))
        self.derived = [stage.attribute for stage in program.stages if stage.attribute != program.target]

    def run(self, case: Case, stages: int) -> list[Result | None]:
        """The results of the first so many stages. None for one whose attribute the case gives."""
        fired: dict[int, int] = {}

        def match(stage: Stage, codes: list[int]) -> list[int]:
            rules = fired[stage.attribute] = self._index_of[stage].matching(codes)
            return list(members(rules & -rules if lowest(rules) < stage.figures.ranked else rules))

        steps = follow(self.program.stages[:stages], list(case), match)
        attributes = (stage.attribute for stage in self.program.stages[:stages])
        return [Result(fired[a], steps[a].winner) if a in steps else None for a in attributes]

    def result(self, case: Case, s: int) -> Result | None:
        return self.run(case, s + 1)[s]

    def answers(self, query: Query, case: Case) -> bool:
        """Whether this is such a case."""
        if query.unaided and any(case[a] != MISSING for a in self.derived):
            return False
        if query.ordinary and not all(self.domains[a].ordinary >> case[a] & 1 for a in self.program.needed):
            return False
        if (result := self.result(case, query.stage)) is None:
            return False
        first = lowest(result.fired)
        return (
            (query.fires is None or bool(result.fired >> query.fires & 1))
            and not 0 <= first < query.silent
            and (query.leaders is None or (first >= 0 and bool(query.leaders >> first & 1)))
            and query.winner in (None, result.winner)
        )

    def cells(self, case: Case) -> dict[str, Value | None]:
        """A case as the engine takes it: every attribute that the rules need, and the concluded ones that it gives."""
        shown = sorted([*self.program.needed, *(a for a in self.derived if case[a] != MISSING)])
        return {self.program.scales[a].name: self.domains[a].cells[case[a]] for a in shown}
