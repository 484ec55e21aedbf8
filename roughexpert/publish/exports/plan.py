"""The engine's way to a decision, in terms that any language with conditions, sums and sorting can follow."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from roughexpert.inference.program import Stage, compile_rules
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.scale import MISSING, Scale
from roughexpert.knowledge.schemes import BEST, SCORE, VOTE, Scheme
from roughexpert.knowledge.schemes.resolver import Figures
from roughexpert.knowledge.schemes.scheme import Linear
from roughexpert.knowledge.values import BLANKS, TRUTHS, Value, text
from roughexpert.runtime.errors import InputError

OPERATORS = {"above": ">", "at_least": ">=", "below": "<", "at_most": "<="}
DECIMALS = 9  # scores that agree to so many places are tied
TOKEN_VOTE = 1e-30  # of a rule with no support: it ties with nothing at all, but shows that its class is in the running


class Ballot(NamedTuple):
    """What a matching rule adds to the score of a class, and the count of cases that it matched in training."""

    rule: Rule
    amount: float
    cases: float


class Candidate(NamedTuple):
    """One class. `prior` and `cost` matter only to a vote with costs."""

    value: Value
    base: float
    prior: float
    cost: float


@dataclass(frozen=True)
class Settlement:
    """How one attribute is concluded, unless the case gives it.

    The first match among `ranked` decides, with the value beside it. Failing that, the matching `ballots` are added to
    the candidates' bases and the first of the highest wins. If nothing matches, the value is `otherwise`.
    """

    attribute: Attribute
    ranked: list[tuple[Rule, Value]]
    ballots: list[Ballot]
    candidates: list[Candidate]
    otherwise: Value | None
    voting: bool
    costly: bool
    """A vote whose shares are still to be weighed by the costs. Elsewhere costs are already in the values and bases."""

    @property
    def rules(self) -> list[Rule]:
        return [rule for rule, _ in self.ranked] + [ballot.rule for ballot in self.ballots]


def steps(kb: KnowledgeBase) -> list[Settlement]:
    """The steps that the decision depends on, ending with its own."""
    attributes = list(kb.attributes.values())
    return [_step(attributes[stage.attribute], stage) for stage in compile_rules(kb).leading]


def tested(kb: KnowledgeBase, plan: list[Settlement]) -> list[Attribute]:
    """The attributes that the steps test, concluded ones included."""
    names = {test.attribute for step in plan for rule in step.rules for test in rule.conditions}
    return [attribute for name, attribute in kb.attributes.items() if name in names]


def _step(attribute: Attribute, stage: Stage) -> Settlement:
    figures = stage.figures
    if (writer := _WRITERS.get(stage.scheme)) is None:
        raise InputError(f"This format cannot express `resolve: {stage.scheme.name}`. Export to markdown or csv.")
    sums = writer(figures)
    return Settlement(
        attribute,
        [(stage.rules[r], stage.classes[stage.winner([r])]) for r in range(figures.ranked)],
        list(map(Ballot, stage.rules, sums.amount, figures.matched))[figures.ranked :],
        list(map(Candidate, stage.classes, sums.base, figures.prior, figures.cost or [1.0] * len(stage.classes))),
        None if (otherwise := stage.winner([])) < 0 else stage.classes[otherwise],
        voting=sums.needs_rule,
        costly=sums.needs_rule and bool(figures.cost),
    )


_WRITERS: dict[Scheme, Callable[[Figures], Linear]] = {
    BEST: lambda figures: Linear(figures.base, [], needs_rule=False),
    VOTE: lambda figures: Linear(figures.base, [votes or TOKEN_VOTE for votes in figures.amount], needs_rule=True),
    SCORE: SCORE.linear,
}


def spellings(attribute: Attribute) -> tuple[dict[str, Value | None], dict[str, Value | None]]:
    """The cells that mean a category's values, or with None a missing cell: as they stand, and trimmed in lower case.

    The second holds ASCII only, as that is all that every engine can put in lower case.
    """
    scale, folded = Scale(attribute), dict[str, Value | None]()
    for spelling in _variants(attribute):
        code = scale.code(spelling)
        if spelling.isascii() and code != scale.top and code == scale.code(spelling.upper()):
            folded[spelling] = None if code == MISSING else scale.value(code)
    exact: dict[str, Value | None] = {
        text(value): value for value in attribute.values if folded.get(text(value).strip(" ").lower()) != value
    }
    return exact, folded


def _variants(attribute: Attribute) -> Iterator[str]:
    truths = TRUTHS if attribute.type == "boolean" else ()
    for given in (*attribute.values, *truths, *attribute.missing, *sorted(BLANKS)):
        yield (spelling := text(given).strip(" ").lower())
        if spelling.removeprefix("-").isdigit():
            yield f"{spelling}.0"  # as a column of floats spells it


def without_nul(program: str) -> str:
    if "\0" in program:
        raise InputError("A name or value holds the NUL character, which this format cannot express. Rename it.")
    return program
