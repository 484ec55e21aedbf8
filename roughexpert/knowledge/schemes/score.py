"""`score`: matching rules add their weights to the base scores, and softmax gives the probabilities."""

import math
from collections.abc import Iterator, Sequence

from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.schemes.best import BEST
from roughexpert.knowledge.schemes.resolver import Chances, Figures, add_up, cheapest, highest
from roughexpert.knowledge.schemes.scheme import Contest, Linear, Scheme, best_cases, leading_totals
from roughexpert.knowledge.values import text


class Score(Scheme):
    name = "score"
    weighted = True

    @staticmethod
    def decide(figures: Figures, fired: Sequence[int], count: int, chances: Chances) -> tuple[int, float]:
        add_up(figures, fired, count, chances)
        winner = highest(chances, 0)
        top, total = chances[winner], 0.0
        for k in range(len(chances)):
            chances[k] = math.exp(figures.slope * (chances[k] - top))
            total += chances[k]
        for k in range(len(chances)):
            chances[k] /= total
        if count == 0 and figures.default >= 0:
            winner = figures.default
        elif len(figures.cost):
            winner = cheapest(figures, chances)
        return winner, chances[winner]

    def amount(self, rule: Rule) -> float:
        return rule.weight or 0.0

    def argues(self, rule: Rule) -> bool:
        return rule.overrides or self.amount(rule) > 0

    def in_effect(self, rules: Sequence[Rule], bases: Sequence[float]) -> Scheme:
        return self if any(bases) or any(rule.weight is not None for rule in rules) else BEST

    def linear(self, figures: Figures) -> Linear:
        """The largest probability times cost is the largest slope·score + log(cost)."""
        costs, slope = figures.cost, figures.slope
        if not costs:
            return Linear(figures.base, figures.amount, needs_rule=False)
        if not slope:
            return Linear([math.log(cost) for cost in costs], [0.0] * len(figures.amount), needs_rule=False)
        bases = [base + math.log(cost) / slope for base, cost in zip(figures.base, costs, strict=True)]
        return Linear(bases, figures.amount, needs_rule=False)

    def is_pairwise(self, figures: Figures, any_fired: bool) -> bool:
        """A rule of any class takes the decision from the default and gives it to the scores."""
        return any_fired or figures.default < 0

    def bound(self, figures: Figures, sure: list[int], pending: list[int], winner: int) -> tuple[bool, float]:
        changes, least = best_cases(self, figures, sure, pending, winner)
        if pending and not self.is_pairwise(figures, bool(sure)):
            changes |= self.winner(figures._replace(default=-1), []) != winner
        return changes, least

    def summary(self, rules: Sequence[Rule]) -> str:
        return "Each matching rule adds its weight to its decision's base score, and the highest score wins."

    def verdict(self, contest: Contest) -> Iterator[str]:
        yield "Scores:"
        for k, score in leading_totals(contest, everyone=True):
            base = contest.figures.base[k]
            yield f"    {text(contest.classes[k])}: {score:+.2f} (base {base:+.2f}, rules {score - base:+.2f})"


SCORE = Score()
