"""What a scheme must say, and what it may say to be reasoned about more sharply."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.schemes.resolver import Chances, Figures, add_up, resolve
from roughexpert.knowledge.values import Value

MOST_RIVALS = 5


class Contest(NamedTuple):
    """One case's contest for one attribute. `fired` and `winner` are positions in `rules` and `classes`."""

    figures: Figures
    rules: Sequence[Rule]
    classes: Sequence[Value]
    fired: Sequence[int]
    winner: int


class Linear(NamedTuple):
    """The winner is the first class with the highest base plus amounts; with `needs_rule`, of those with a rule."""

    base: Sequence[float]
    amount: Sequence[float]
    needs_rule: bool


class Scheme(ABC):
    """A way to choose a class from the rules that fired. Hand-written rules that override come before any scheme."""

    name: ClassVar[str]

    ranked: ClassVar[bool] = False
    """The first rule to fire decides alone, so rules have an order and may have layers."""

    weighted: ClassVar[bool] = False
    """Rules have weights and classes have base scores, and calibration scales them."""

    reads: ClassVar[tuple[str, ...]] = ()
    """The statistics of a rule that can change a decision."""

    @staticmethod
    @abstractmethod
    def decide(figures: Figures, fired: Sequence[int], count: int, chances: Chances) -> tuple[int, float]:
        """The winner (or -1) and its confidence. Numba compiles this, so it may call only the resolver's functions."""

    @abstractmethod
    def summary(self, rules: Sequence[Rule]) -> str:
        """How it works, in a sentence."""

    @abstractmethod
    def verdict(self, contest: Contest) -> Iterator[str]:
        """What outweighed what, in a contest in which some rule fired."""

    def rank(self, rule: Rule) -> tuple[float, ...]:
        """Rules are in order of precedence when sorted by this."""
        return ()

    def amount(self, rule: Rule) -> float:
        """What a fired rule adds to its class's total."""
        return 0.0

    def argues(self, rule: Rule) -> bool:
        """Whether a fired rule speaks for its class."""
        return True

    def in_effect(self, rules: Sequence[Rule], bases: Sequence[float]) -> "Scheme":
        """The scheme that settles these rules: this one, unless they lack what it needs."""
        return self

    def linear(self, figures: Figures) -> Linear | None:
        """The choice among rules that are not ranked as sums, costs included, if it can be written so."""
        return None

    def is_pairwise(self, figures: Figures, any_fired: bool) -> bool:
        """Whether a class that overtakes another does so by the further rules of those two classes alone."""
        return False

    def bound(self, figures: Figures, sure: list[int], pending: list[int], winner: int) -> tuple[bool, float]:
        """Whether `pending` rules might unseat `winner` beside the `sure` ones, and its least probability.

        It may say yes needlessly, and never says no wrongly.
        """
        return bool(pending) or self.winner(figures, sure) != winner, 0.0

    def winner(self, figures: Figures, fired: Sequence[int]) -> int:
        return resolve(figures, self.decide, fired, len(fired), (), [0.0] * len(figures.prior))[0]

    def __reduce__(self) -> str:
        """Each scheme is one object, which its module holds under its name in capitals."""
        return self.name.upper()

    def __repr__(self) -> str:
        return f"<Scheme {self.name}>"


def best_cases(
    scheme: Scheme, figures: Figures, sure: list[int], pending: list[int], winner: int
) -> tuple[bool, float]:
    """`Scheme.bound`, where a rule can only help its class, or only hurt it if its amount is negative.

    Each class in turn is given its best case: all pending rules in its favour fire, and none against it.
    """
    helping: dict[int, list[int]] = {}
    hurting: list[int] = []
    for r in pending:
        (hurting if figures.amount[r] < 0 else helping.setdefault(figures.decision[r], [])).append(r)
    changes, least, chances = False, 1.0, [0.0] * len(figures.prior)
    for rival in {-1, *(range(len(chances)) if hurting else helping)}:
        against_others = [r for r in hurting if rival not in (-1, figures.decision[r])]
        fired = sorted(sure + helping.get(rival, []) + against_others)
        found = resolve(figures, scheme.decide, fired, len(fired), (), chances)[0]
        changes |= found != winner
        # A rule with no figures gives no probabilities, but if it takes the decision it leaves nothing certain.
        least = min(least, chances[winner] if chances[winner] >= 0 else 1.0 if found == winner else 0.0)
    return changes, least


class Estimating(Scheme):
    """A scheme that picks a winner first, and then estimates its confidence from the counts of the rules."""

    def is_pairwise(self, figures: Figures, any_fired: bool) -> bool:
        return not figures.cost

    def bound(self, figures: Figures, sure: list[int], pending: list[int], winner: int) -> tuple[bool, float]:
        """With costs, any further rule shifts the probabilities, and may turn the decision either way."""
        changes, least = best_cases(self, figures, sure, pending, winner)
        return changes or bool(figures.cost and pending), least


def leading_totals(contest: Contest, everyone: bool) -> list[tuple[int, float]]:
    """The winner's total and its nearest rivals', by class: of `everyone`, or else of those with a fired rule."""
    figures, totals = contest.figures, [0.0] * len(contest.classes)
    add_up(figures, contest.fired, len(contest.fired), totals)
    shown = range(len(totals)) if everyone else dict.fromkeys(figures.decision[r] for r in contest.fired)
    return [(k, totals[k]) for k in sorted(shown, key=lambda k: (k != contest.winner, -totals[k]))[:MOST_RIVALS]]
