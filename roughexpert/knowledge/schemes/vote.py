"""`vote`: matching rules vote with their support."""

import math
from collections.abc import Iterator, Sequence

from roughexpert.knowledge import wording
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.schemes.resolver import Chances, Figures, add_up, from_estimate, highest, start_from_priors
from roughexpert.knowledge.schemes.scheme import Contest, Estimating, Linear, leading_totals
from roughexpert.knowledge.values import text


class Vote(Estimating):
    name = "vote"
    reads = ("support",)

    @staticmethod
    def decide(figures: Figures, fired: Sequence[int], count: int, chances: Chances) -> tuple[int, float]:
        """Rules overlap, so their pooled confidence counts as resting on no more cases than the largest one matches."""
        if count == 0:
            start_from_priors(figures, count, chances)
            return from_estimate(figures, figures.default, figures.default_chance, count, chances)
        add_up(figures, fired, count, chances)
        first, pooled, largest = len(chances), 0.0, 0.0
        for i in range(count):
            first = min(first, figures.decision[fired[i]])
            pooled += figures.matched[fired[i]]
            largest = max(largest, figures.matched[fired[i]])
        winner = highest(chances, first)
        laplace = (chances[winner] / pooled * largest + 1) / (largest + 2) if pooled > 0 else math.nan
        for k in range(len(chances)):
            chances[k] += figures.prior[k]
        return from_estimate(figures, winner, laplace, count, chances)

    def amount(self, rule: Rule) -> float:
        return rule.support or 0.0

    def linear(self, figures: Figures) -> Linear | None:
        return None if figures.cost else Linear(figures.base, figures.amount, needs_rule=True)

    def summary(self, rules: Sequence[Rule]) -> str:
        return "Matching rules vote with their support."

    def verdict(self, contest: Contest) -> Iterator[str]:
        yield "Votes, by summed support:"
        for k, votes in leading_totals(contest, everyone=False):
            yield f"    {text(contest.classes[k])}: {wording.count(votes)}"


VOTE = Vote()
