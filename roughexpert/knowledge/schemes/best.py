"""`best`: the first layer with a match decides, by its rule with the highest confidence."""

from collections.abc import Iterator, Sequence

from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.schemes.resolver import Chances, Figures, from_estimate, start_from_priors
from roughexpert.knowledge.schemes.scheme import Contest, Estimating
from roughexpert.knowledge.values import text
from roughexpert.knowledge.wording import share


class Best(Estimating):
    name = "best"
    ranked = True
    reads = ("confidence", "coverage")

    @staticmethod
    def decide(figures: Figures, fired: Sequence[int], count: int, chances: Chances) -> tuple[int, float]:
        start_from_priors(figures, count, chances)
        if count == 0:
            return from_estimate(figures, figures.default, figures.default_chance, count, chances)
        return from_estimate(figures, figures.decision[fired[0]], figures.estimate[fired[0]], count, chances)

    def rank(self, rule: Rule) -> tuple[float, ...]:
        return rule.layer or 1, -(rule.confidence or 0), -(rule.coverage or 0)

    def summary(self, rules: Sequence[Rule]) -> str:
        if any(rule.layer is not None for rule in rules):
            return "The first layer with a match decides, by its rule with the highest confidence."
        return "The matching rule with the highest confidence decides."

    def verdict(self, contest: Contest) -> Iterator[str]:
        first, *others = (contest.rules[r] for r in contest.fired)
        where = "" if first.layer is None else f" in layer {first.layer}, the first with a match"
        if rival := next((rule for rule in others if rule.decision != first.decision), None):
            yield f"{_with_figures(first)} outranks {_with_figures(rival)}{where}."
        else:
            yield f"{first.id} decides{where}. No matching rule disagrees."


def _with_figures(rule: Rule) -> str:
    return f"{rule.id} ({text(rule.decision)}, confidence {share(rule.confidence)}, coverage {share(rule.coverage)})"


BEST = Best()
