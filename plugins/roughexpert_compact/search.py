"""The course of the search: what the cases prove, whether a teacher knows better, and how long the page should be."""

import math

import numpy as np

from roughexpert.plugin import Brief, RuleSet, Table
from roughexpert_compact.finishing import simplified, specific, tightened, unhedged, unshadowed
from roughexpert_compact.growth import grow
from roughexpert_compact.model import RuleModel
from roughexpert_compact.revision import adopt, backfit, exchanged, pruned, split
from roughexpert_compact.teacher import DistillationSet, distil

PAGE, MOST_RULES = 40, 300  # unless the user sets a limit; a table of many cases or classes may have more than a page
OPENING = 0.005  # the first price of a condition, as a share of one class's information
STAGE = 1.8  # all rules are revised each time that the model has grown by this factor
FEW_RULES = 5  # more rules than this make up for each other's thresholds
SIGNIFICANT = 2.5  # the log-likelihood by which a rule must pass what chance gives the best of all
MOST_STAGES = 40  # a revision may undo what the growth before it did
PATIENCE, MORE = 1.3, 3  # growth ends at that multiple of the best count of rules, and that many more
CERTAIN = 15.0  # but not while rules pay this price, as the errors may rise for a stage before they fall
OVERSHOOT = 1.15  # of the limit, so that there is a choice of rules to keep
LUCK = 0.4  # by which proven rules flatter the root of their count of errors, for the root of their length
MOST_THRESHOLDS = 8  # of one number, that differ enough to count as separate tries


def searched(real: DistillationSet, brief: Brief, max_length: int | None, given: RuleSet) -> RuleModel:
    """The final model, with those of the `given` rules that still earn their place."""
    table, random = real.table, np.random.default_rng(brief.seed)
    limit = _limit(table, brief)
    if not table.scales:
        return RuleModel(real, brief, max_length)
    proven = _proven(RuleModel(real, brief, max_length), limit, random)
    taught = distil(real, random)
    data = taught if taught and _knows_better(taught, proven) else real
    if data is real and not (proven.rules or len(given)) and brief.requirements.min_support is None:
        return proven
    model = RuleModel(data, brief, max_length)
    model.set_price(model.caution.least_price)
    for rule, decision in enumerate(given.decision.tolist()):
        if decision in model.classes and given.lengths[rule] <= model.space.max_length:
            adopt(model, model.space.draft(given.terms_of(rule)), decision, 1.0, given=True)
    for place, found in () if len(given) else proven.rules.items():
        adopt(model, found.draft, found.decision, proven.card.weights.item(place))
    opening = min(proven.price, _opening(model)) if data is real and not len(given) else _opening(model)
    model = _grown(model, math.ceil(OVERSHOOT * limit), opening, model.caution.least_price, random)
    if data is real and len(model.rules) < limit:
        model = split(model)
    exchanges = 3 if limit < PAGE else 1 if limit == PAGE else 0  # each round searches twice for every rule
    model = pruned(model) if len(model.rules) < limit else exchanged(model, limit, exchanges, random)
    model = simplified(model) if data is real else unshadowed(specific(unhedged(model)))
    if data is real or len(model.rules) <= FEW_RULES:
        model = tightened(model)
    model.refit(sweeps=6)
    return model


def _limit(table: Table, brief: Brief) -> int:
    if brief.max_rules is not None:
        return brief.max_rules
    return min(MOST_RULES, max(PAGE, 2 * len(table.classes), len(table) // 100))


def _proven(model: RuleModel, limit: int, random: np.random.Generator) -> RuleModel:
    """Rules whose every condition gains more than the best of all conditions would by chance.

    Where one class must be the default, these rules are for the others.
    """
    if len(model.defaults) == 1:
        model.classes = [decision for decision in model.classes if decision not in model.defaults]
    chance = math.log(max(1, int(np.minimum(model.data.table.sizes - 2, MOST_THRESHOLDS).sum())))
    # A tiny table cannot pay that for a rule and again for its condition, so there the two need only be significant.
    price = min(1 + chance, max(model.information / 4, (chance + SIGNIFICANT) / 2))
    return _grown(model, limit, _opening(model), price, random)


def _opening(model: RuleModel) -> float:
    return OPENING * model.information / len(model.card.base)


def _knows_better(taught: DistillationSet, proven: RuleModel) -> bool:
    """Where faults follow a few sharp thresholds, the proven rules beat any teacher, who could only blur them."""
    errors = (math.sqrt(proven.errors) + LUCK * math.sqrt(proven.length)) ** 2
    return taught.teacher_beats_chance and (not proven.rules or taught.teacher_errors < errors)


def _grown(model: RuleModel, most: int, opening: float, least_price: float, random: np.random.Generator) -> RuleModel:
    """Of the stages through which the model grows to at most `most` rules, the one of least cost.

    The price of a condition falls from `opening` to `least_price`.
    """
    model.set_price(max(opening, least_price))
    backfit(model)
    promise = dict.fromkeys(model.classes, math.inf)
    best, least = model.copy(), model.cost
    for _ in range(MOST_STAGES):
        count = len(model.rules)
        if count >= most or (model.price < CERTAIN and count >= PATIENCE * max(len(best.rules), 1) + MORE):
            break
        if not grow(model, promise, min(most, math.floor(STAGE * count) + 1), least_price, random):
            break
        backfit(model)
        if (cost := model.cost) < least:
            best, least = model.copy(), cost
    best.set_price(best.price)
    return best
