"""A set of rules with their weights, while it is being written."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from roughexpert.plugin import Floats, Scorecard
from roughexpert_compact.climbing import Draft
from roughexpert_compact.search import Candidate, RuleSearch


@dataclass(frozen=True, eq=False)
class RuleModel:
    """The rules so far, by their position in the scorecard that weighs them."""

    search: RuleSearch
    card: Scorecard
    class_weight: Floats  # [class]: the factor on its cases in the card
    rules: dict[int, Candidate] = field(default_factory=dict)

    @property
    def places(self) -> list[int]:
        """The positions of the rules in play."""
        places: list[int] = self.card.weights.nonzero()[0].tolist()
        return places

    @property
    def conditions(self) -> int:
        return sum(int(np.count_nonzero(self.rules[place].draft.prices)) for place in self.places)

    def of_class(self, decision: int) -> list[Candidate]:
        return [self.rules[place] for place in self.places if self.rules[place].decision == decision]

    def copy(self) -> "RuleModel":
        return replace(self, card=self.card.copy(), rules=dict(self.rules))

    def add(self, rule: Candidate) -> int:
        """Put a rule in play. One that repeats a rule in play adds that one again, which halves its penalty."""
        table = self.search.data.table
        new, real = rule.extent, np.pad(table.weight, (0, len(self.card.mass) - len(table)))
        rule = next((old for old in self.of_class(rule.decision) if new.repeats(old.extent, real)), rule)
        place = self.card.add(rule.bits, rule.decision)
        self.rules.setdefault(place, rule)
        return place

    def refit(self, sweeps: int = 1) -> None:
        """Improve all weights, and bring the prices up to date."""
        for _ in range(sweeps):
            self.card.sweep()
        self.search.complexity.follow(
            self.card.expected_errors, (self.rules[place].draft.prices for place in self.places)
        )

    def find(self, gradients: Floats, decision: int, starts: int, near: Iterable[Draft]) -> list[Candidate]:
        return self.search.find(gradients, decision, self.card.penalty, starts, near)

    def profits(self, rules: Sequence[Candidate], gradients: Floats) -> Floats:
        """What each of some rules for the class of `gradients` would gain, less its price."""
        if not rules:
            return np.zeros(0)
        gains = self.card.gains(np.array([rule.bits for rule in rules]), gradients)
        return gains - self.search.complexity.price * np.array([rule.size for rule in rules], np.float64)
