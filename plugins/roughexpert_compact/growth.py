"""Adding rules to a model, the most telling first, while the price of a condition falls."""

import math
from collections.abc import Iterator

import numpy as np

from roughexpert.plugin import progress
from roughexpert.plugin.toolkit import Draft
from roughexpert_compact.model import Rule, RuleModel
from roughexpert_compact.refinement import MOVES, Objective

DISCOUNT = 0.8  # the price is kept at this share of what the best new rule could pay
FALL = 0.92  # and falls no faster than this for each search
NEAR = 0.6  # a rule waits unless it could pay this share of what any class promises
EXCEPTIONS = 2  # rules of other classes within which an exception is sought


def grow(model: RuleModel, promise: dict[int, float], count: int, least: float, random: np.random.Generator) -> bool:
    """Add rules that pay the `least` price until there are `count`, and say whether any was added.

    `promise` is what each class's next rule may be hoped to offer, and is kept up to date.
    """
    added = False
    for _ in range(8 * count + 60 * len(promise)):
        if len(model.rules) >= count or max(promise.values(), default=0) <= 0:
            break
        progress("Growing rules", len(model.rules))
        decision = max(promise, key=promise.__getitem__)
        rule = new_rule(model, decision, random)
        offer = rule.offer if rule else 0
        if model.price > least:
            promise[decision] = max(offer, model.price * FALL ** math.sqrt(len(promise)), least)
        else:
            promise[decision] = offer * (offer > least)
        top = max(promise.values())
        model.set_price(max(least, min(model.price, DISCOUNT * top)))
        if rule and offer > max(NEAR * top, model.price):
            model.add(rule)
            added = True
    return added


def new_rule(model: RuleModel, decision: int, random: np.random.Generator) -> Rule | None:
    """The best further rule for a class, from as many rounds of climbs as it takes to find one that earns its price."""
    goal, rule = model.objective(decision), None
    for found in _climbs(model, goal, random):
        rule = model.best([rule, *found])
        if rule and model.earns(rule):
            break
    return rule


def _climbs(model: RuleModel, goal: Objective, random: np.random.Generator) -> Iterator[list[Rule | None]]:
    """A light rule grows broad and a heavy one narrow, so climbs start at several weights."""
    empty = model.space.draft()
    yield [model.climb(goal, empty, 1.0), model.climb(goal, empty, 2.5, rank=1)]
    own = [rule.draft for rule in model.rules.values() if rule.decision == goal.decision]
    others = [rule.draft for rule in model.rules.values() if rule.decision != goal.decision]
    found = [model.climb(goal, empty, 0.3, int(random.integers(4)))]
    yield [*found, model.climb(goal, own[random.integers(len(own))], 2.0)] if own else found
    for other in random.permutation(len(others))[:EXCEPTIONS].tolist():
        yield [model.climb(goal, others[other], 1.0)]
    if model.data.opinion is None and len(empty.tested) <= min(model.space.max_length, MOVES):
        yield [model.climb(goal, _worst_case(model, goal), 2.5)]


def _worst_case(model: RuleModel, goal: Objective) -> Draft:
    """The rule that spells out the row explained worst. It finds combinations of which no part says anything alone."""
    space = model.space
    codes = space.codes[:, (goal.target - goal.mass * goal.chance).argmax()].tolist()
    return space.draft((a, ((code, code),)) for a, code in enumerate(codes) if code and not space.ordered[a])
