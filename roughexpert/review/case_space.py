"""All the cases that a knowledge base could be asked about, and what its rules do with any one of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from roughexpert.inference.chain import follow
from roughexpert.inference.intake import Intake
from roughexpert.inference.program import UNKNOWN, Stage, compile_rules
from roughexpert.inference.screen import lowest, members
from roughexpert.knowledge.attributes import formula_order
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.formulas import range_of
from roughexpert.knowledge.scale import MISSING
from roughexpert.knowledge.values import Value
from roughexpert.review.boxes import BoxIndex, Domain, boxes_of

Case = Sequence[int]
"""The code that a case gives for each attribute. A decision's is always MISSING."""


@dataclass(frozen=True)
class Query:
    """Is there a case for which one stage of the program is worked out, and all of the following are so?

    - `fires`: this rule matches.
    - `silent`: so many of the stage's first rules do not.
    - `leaders`: the first rule that matches is one of this set.
    - `winner`: the stage concludes this class.
    - `loser`: the stage does not conclude this class.
    - `unaided`: the case gives no attribute that rules conclude.
    - `ordinary`: every other attribute that rules test has a value, and not an unseen one.
    """

    stage: int
    fires: int | None = None
    silent: int = 0
    leaders: int | None = None
    winner: int | None = None
    loser: int | None = None
    unaided: bool = False
    ordinary: bool = False


class Result(NamedTuple):
    """The set of a stage's rules that fired, and the class that it concluded or -1."""

    fired: int
    winner: int


class CaseSpace:
    """A program's possible cases. Any cell may be missing, and a concluded attribute may be given.

    A computed attribute counts as free within its formula's range, so the space may hold cases that cannot occur.
    """

    def __init__(self, kb: KnowledgeBase, target: str) -> None:
        self.program = program = compile_rules(kb, target)
        self.intake = Intake(kb, program)
        limits = {name: (0.0, 1.0) if item.type == "boolean" else item.possible for name, item in kb.attributes.items()}
        for name in formula_order(kb.attributes):
            low, high = range_of(kb.attributes[name].expression, limits)
            limits[name] = max(low, limits[name][0]), min(high, limits[name][1])
        self.domains = [
            Domain(scale, limits[scale.name], standard.unseen != UNKNOWN)
            for scale, standard in zip(program.scales, self.intake.standards, strict=True)
        ]
        self.boxes = [boxes_of(self.domains, stage.terms) for stage in program.stages]
        self.indexes = [BoxIndex(self.domains, boxes) for boxes in self.boxes]
        self._index_of = dict(zip(program.stages, self.indexes, strict=True))
        self.derived = [stage.attribute for stage in program.stages if stage.attribute not in program.decided]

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
            and query.loser != result.winner
        )

    def cells(self, case: Case) -> dict[str, Value | None]:
        """A case as the engine takes it: every attribute that the rules need, and the concluded ones that it gives."""
        shown = sorted([*self.program.needed, *(a for a in self.derived if case[a] != MISSING)])
        return {self.program.scales[a].name: self.domains[a].cells[case[a]] for a in shown}
