"""The engine's way to a diagnosis, in terms that any language with conditions, sums and sorting can follow.

A program runs the rules in up to three views of a case. In each a rule holds, fails, or waits for a hidden value, and a
conclusion is open if the waiting rules could change it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from roughexpert.inference.program import Program, Stage, compile_rules
from roughexpert.inference.standing import standards
from roughexpert.knowledge.attributes import Attribute, formula_order
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.schemes import BEST, SCORE, VOTE, Scheme
from roughexpert.knowledge.schemes.resolver import Figures
from roughexpert.knowledge.schemes.scheme import Linear
from roughexpert.knowledge.values import Value
from roughexpert.publish.exports.cells import Reader
from roughexpert.runtime.errors import InputError, listing

OPERATORS = {"above": ">", "at_least": ">=", "below": "<", "at_most": "<="}
NO_CLASS = 0  # classes count from 1


class View(IntEnum):
    AS_READ = 0
    """Gives the decision. Only unknown and unreadable values are hidden."""
    INCOMPLETE = 1
    """Also hides each conclusion that is open. If the decision is then open, it is incomplete."""
    DOUBTFUL = 2
    """Also hides the suspect values. If the decision is then open, it is doubtful."""


class Effect(NamedTuple):
    """What a rule that holds does for a class.

    The lowest `rank` among such rules decides alone. A rule with none adds its `amount`, and pools its `cases`.
    If it `backs` the class, and no rule of a lower `layer` holds, then that decision is `matched`.
    """

    candidate: int
    rank: int | None
    amount: float
    cases: float
    layer: int
    backs: bool


class Candidate(NamedTuple):
    """One class. `prior` and `cost` matter only to a vote with costs."""

    value: Value
    base: float
    prior: float
    cost: float


@dataclass(frozen=True)
class Settlement:
    """How one attribute is concluded, unless the case gives it.

    If no ranked rule holds, the first class with the highest base plus amounts wins or, when `voting`, the first such
    among those with a rule that holds. If no rule holds at all, the class is `otherwise`.
    """

    decision: Decision
    rules: list[tuple[Rule, list[Effect]]]
    candidates: list[Candidate]
    otherwise: int
    adding: bool
    """Whether any rule is not ranked."""
    voting: bool
    costly: bool
    """A vote whose shares are still to be weighed by the costs. Elsewhere those are in the effects and bases."""
    tested_for_blank: bool
    """Whether a later rule holds when nothing is concluded here. The engine is wary of that beside an unknown value."""

    @property
    def attribute(self) -> Attribute:
        return self.decision.attribute


class Target(NamedTuple):
    """A decision, the attributes whose cells or formulas its rules test, and the concluded ones among those.

    If it is `cautious`, a program cannot follow the engine past an unknown value, and withholds an open decision.
    """

    settlement: Settlement
    tested: list[str]
    concluded: list[str]
    cautious: bool


@dataclass(frozen=True)
class Plan:
    """A reader for each attribute. The `measured` ones come from cells, and the `computed` ones follow, in order.

    With a profile, a case that has no value at all `needs_evidence`: its blanks are then unknown.
    """

    readers: dict[str, Reader]
    measured: list[str]
    computed: list[str]
    settlements: list[Settlement]
    targets: list[Target]
    needs_evidence: bool

    @property
    def tested(self) -> list[str]:
        return list(dict.fromkeys(name for target in self.targets for name in target.tested))

    @property
    def optional(self) -> list[str]:
        """The concluded attributes that a case may give."""
        return list(dict.fromkeys(name for target in self.targets for name in target.concluded))


def plan_of(kb: KnowledgeBase) -> Plan:
    programs = [compile_rules(kb, decision.name) for decision in kb.targets]
    stages = {stage.name: stage for program in programs for stage in program.leading}
    tests = [test for stage in stages.values() for rule in stage.rules for test in rule.conditions]
    thresholds: dict[str, set[float]] = {name: set() for name in kb.attributes}
    for test in (test for test in tests if kb.attributes[test.attribute].type == "number"):
        bounds = (bound for item in test.bounds for _, bound in item.items())
        thresholds[test.attribute].update(map(float, test.values), bounds)
    readers = {
        scale.name: Reader(scale, standard, sorted(thresholds[scale.name]))
        for scale, standard in zip(programs[0].scales, standards(kb, programs[0]), strict=True)
    }
    for_blank = {test.attribute for test in tests if test.missing}
    settlements = {name: _settlement(kb.settling(name), stage, name in for_blank) for name, stage in stages.items()}

    used, computed = {test.attribute for test in tests} - stages.keys(), list[str]()
    for name in reversed(formula_order(kb.attributes)):
        if name in used:
            computed.insert(0, name)
            used.update(kb.attributes[name].operands)
    if lists := {listed: None for name, item in kb.attributes.items() if name in used and (listed := item.listed_in)}:
        raise InputError(
            f"This format cannot read a list of findings, and the rules test {listing(map(repr, lists))}. If your "
            "cases have a column for each finding, remove `listed_in` from a copy of the knowledge base."
        )
    return Plan(
        readers,
        [name for name, attribute in kb.attributes.items() if name in used and attribute.formula is None],
        computed,
        list(settlements.values()),
        [_target(kb, program, settlements) for program in programs],
        needs_evidence=kb.profile is not None,
    )


def _target(kb: KnowledgeBase, program: Program, settlements: dict[str, Settlement]) -> Target:
    *earlier, last = (settlements[stage.name] for stage in program.leading)
    positions = {a for stage in program.leading for terms in stage.terms for a, _ in terms} - program.decided
    tested = [program.scales[a].name for a in sorted(positions)]
    cautious = kb.profile is not None or any(step.tested_for_blank for step in earlier)
    return Target(last, tested, [name for name in tested if name in settlements], cautious)


def _settlement(decision: Decision, stage: Stage, tested_for_blank: bool) -> Settlement:
    figures = stage.figures
    if (writer := _WRITERS.get(stage.scheme)) is None:
        raise InputError(f"This format cannot express `resolve: {stage.scheme.name}`. Export to markdown or csv.")
    sums, adding = writer(figures), figures.ranked < len(stage.rules)
    return Settlement(
        decision,
        [(rule, list(_effects(stage, r, sums))) for r, rule in enumerate(stage.rules)],
        list(map(Candidate, stage.classes, sums.base, figures.prior, figures.cost or [1.0] * len(stage.classes))),
        stage.winner([]) + 1,
        adding,
        voting=adding and sums.needs_rule,
        costly=adding and sums.needs_rule and bool(figures.cost),
        tested_for_blank=tested_for_blank,
    )


def _effects(stage: Stage, r: int, sums: Linear) -> Iterator[Effect]:
    """Costs may lead a ranked rule to another class than the one that it backs."""
    figures = stage.figures
    own, layer, backs = figures.decision[r] + 1, figures.layer[r] * figures.layered, bool(figures.argues[r])
    if r >= figures.ranked:
        yield Effect(own, None, sums.amount[r], figures.matched[r], layer, backs)
        return
    chosen = stage.winner([r]) + 1
    yield Effect(chosen, r + 1, 0.0, 0.0, layer, backs and chosen == own)
    if chosen != own:
        yield Effect(own, None, 0.0, 0.0, layer, backs)


_WRITERS: dict[Scheme, Callable[[Figures], Linear]] = {
    BEST: lambda figures: Linear(figures.base, [], needs_rule=False),
    VOTE: lambda figures: Linear(figures.base, figures.amount, needs_rule=True),
    SCORE: SCORE.linear,
}


def without_nul(program: str) -> str:
    if "\0" in program:
        raise InputError("A name or value holds the NUL character, which this format cannot express. Rename it.")
    return program
