"""Revising the rules that a model has: each was chosen before the later ones were known."""

from dataclasses import replace

import numpy as np

from roughexpert.plugin.toolkit import Draft
from roughexpert_compact.growth import new_rule
from roughexpert_compact.model import Rule, RuleModel
from roughexpert_compact.refinement import Objective

TRIALS = 300  # this over the limit is how many of the weakest rules are tried as the next to go
CHEAPER = 0.3  # where the count of rules is fixed, the price falls by this factor in each round of exchanges


def adopt(model: RuleModel, draft: Draft, decision: int, weight: float, given: bool = False) -> None:
    """Put in a rule from elsewhere just as it is, if it meets the floors."""
    if rule := model.best([model.climb(model.objective(decision), draft, weight, moves=0)]):
        model.add(replace(rule, given=given))


def backfit(model: RuleModel, rivals: np.random.Generator | None = None) -> None:
    """Take out each rule in turn, the lightest first, and put back the best near it if that earns its price.

    With `rivals`, new rules compete for each place: one of the same class, and one of a class that it draws.
    """
    model.refit(sweeps=2)
    for place in sorted(model.rules, key=model.card.weights.item):
        if place not in model.rules:
            continue
        old, weight = model.remove(place)
        rule = _revised(model, model.objective(old.decision), old, weight)
        if rivals and not old.given:
            classes = sorted({old.decision, model.classes[rivals.integers(len(model.classes))]})
            rule = model.best([rule, *(new_rule(model, decision, rivals) for decision in classes)])
        if rule and model.earns(rule):
            model.add(rule)
    model.refit()


def _revised(model: RuleModel, goal: Objective, old: Rule, weight: float) -> Rule | None:
    if not old.given and (rule := model.best([model.climb(goal, old.draft, weight)])) and model.earns(rule):
        return rule
    rule = model.best([model.climb(goal, old.draft, weight, moves=0)])
    return rule and replace(rule, given=old.given)


def exchanged(model: RuleModel, limit: int, rounds: int, random: np.random.Generator) -> RuleModel:
    """The model cut down to `limit` rules, each then exchanged for a better one if there is any."""
    while len(model.rules) > limit:
        weakest = sorted(model.rules, key=lambda place: model.rules[place].offer)[: max(1, TRIALS // limit)]
        model = min((without(model, place) for place in weakest), key=lambda trial: trial.cost)
    trial = model.copy()
    for _ in range(rounds):
        trial.set_price(max(model.caution.least_price, trial.price * CHEAPER))
        backfit(trial, random)
        if trial.cost < model.cost:
            model = trial.copy()
    model.set_price(model.price)
    return model


def pruned(model: RuleModel) -> RuleModel:
    """The model less the mined rules that do not lower its cost."""
    least, count = model.cost, len(model.rules)
    for place, rule in sorted(model.rules.items(), key=lambda item: item[1].offer):
        if place in model.rules and not rule.given and (cost := (trial := without(model, place)).cost) < least:
            model, least = trial, cost
    if len(model.rules) < count:
        backfit(model)
    return model


def split(model: RuleModel) -> RuleModel:
    """The model with a rule replaced by a purer part of it and a rule for the rest, wherever that lowers its cost.

    A limit that differs between two kinds of machine takes this: neither rule gains beside the one that spans both.
    """
    for place, old in list(model.rules.items()):
        if not model.may_rewrite(place, old) or not (draft := model.narrowed(old)):
            continue
        trial = model.copy()
        _, weight = trial.remove(place)
        if part := trial.best([trial.climb(trial.objective(old.decision), draft, weight, moves=0)]):
            trial.add(part)
            if rest := trial.remainder(old, part):
                adopt(trial, rest, old.decision, weight)
                trial.refit(sweeps=2)
                model = min(model, trial, key=lambda either: either.cost)
    return model


def without(model: RuleModel, place: int) -> RuleModel:
    trial = model.copy()
    trial.remove(place)
    trial.refit()
    return trial
