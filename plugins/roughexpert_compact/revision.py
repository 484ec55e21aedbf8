"""Second thoughts about the rules on a model."""

import numpy as np

from roughexpert.plugin import progress
from roughexpert_compact.model import RuleModel
from roughexpert_compact.search import Candidate

PASSES = 2
MOST_EXCHANGES = 60
STARTS, TRIALS = 3, 2


def exchange(model: RuleModel) -> RuleModel:
    """Under a limit on rules, replace each in turn by a better one. The first were chosen without the later ones."""
    left = MOST_EXCHANGES
    for _ in range(PASSES):
        for place in model.places[:left]:
            progress("Exchanging rules", MOST_EXCHANGES - left)
            left -= 1
            if model.card.weights[place]:
                model = _best_without(model, place)
    return model


def _best_without(model: RuleModel, place: int) -> RuleModel:
    """The model, or a better one with another rule for this one: of its class, or of one other."""
    model.card.sweep()
    old, rest, price = model.rules[place], model.copy(), model.search.complexity.price
    rest.card.reweigh(place, 0.0)
    rest.card.sweep()
    classes = len(model.card.base)
    other = (old.decision + int(model.search.random.integers(1, classes))) % classes
    offers: list[tuple[float, Candidate]] = []
    for decision, near in ((old.decision, [old.draft]), (other, [])):
        gradients = rest.card.gradients(decision)
        found = [
            rule for rule in rest.find(gradients, decision, STARTS, near) if not np.array_equal(rule.bits, old.bits)
        ]
        offers += zip(rest.profits(found, gradients).tolist(), found, strict=True)
    least = model.card.loss + price * old.size
    for _, rule in sorted(offers, key=lambda offer: -offer[0])[:TRIALS]:
        trial = rest.copy()
        trial.add(rule)
        for _ in range(3):
            trial.card.sweep()
        if (cost := trial.card.loss + price * rule.size) < least:
            model, least = trial, cost
    return model


def shed(model: RuleModel, limit: int) -> None:
    """Take off the rules that no longer earn half their price, and then the least useful beyond `limit`."""
    places, card = model.places, model.card
    prices = model.search.complexity.price * np.array([model.rules[place].size for place in places])
    surplus = card.weights[places] ** 2 / 2 * card.rule_hessians(places) - prices / 2
    for rank, i in enumerate((-surplus).argsort(kind="stable").tolist()):
        if surplus[i] < 0 or rank >= limit:
            card.reweigh(places[i], 0.0)
