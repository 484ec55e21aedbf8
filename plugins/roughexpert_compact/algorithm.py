"""The default algorithm: a teacher, a greedy search and one logistic model over all rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from roughexpert.plugin import (
    Algorithm,
    Brief,
    Floats,
    Proposal,
    RuleSet,
    Scorecard,
    Table,
    argues,
    note,
    option,
    thinned,
)
from roughexpert_compact.calibration import calibrate
from roughexpert_compact.complexity import ComplexityPenalty
from roughexpert_compact.growth import Effort, grow
from roughexpert_compact.model import RuleModel
from roughexpert_compact.revision import exchange, shed
from roughexpert_compact.search import RuleSearch, Terms
from roughexpert_compact.sparsity import suffices
from roughexpert_compact.teacher import distil

MOST_RULES = 300  # unless the user asks for more
MOST_CELLS = 1 << 21  # of a class and a row
FEWEST_ROWS = 4_000
THOROUGH = Effort(data=1.0, markup=1.1, penalty=2.0, sway=8.0, starts=2, near=1, last=3, again=True)
# Rules that are kept hold most of what a teacher would say. The markup keeps a model from swelling with each update.
BRISK = Effort(data=0.35, markup=1.5, penalty=2.0, sway=8.0, starts=1, near=0, last=0, again=False)
# No teacher, dear rules and free weights: what is left are the thresholds that the cases themselves insist on.
PLAIN = Effort(data=0.0, markup=12.0, penalty=0.3, sway=1.0, starts=2, near=1, last=0, again=False)
FEW_RULES, FEW_CLASSES = 12, 10  # the most for a plain model
PLAIN_FINDINGS = {"Form": "A few sharp rules explain these cases as well as a longer page."}


@dataclass(frozen=True)
class Options:
    max_length: int | None = option(None, "The most conditions in a rule.", at_least=1)


class Compact(Algorithm):
    """A page of weighted rules, about as accurate as a random forest."""

    name = "compact"
    options = Options
    discretizer = "fine"

    def propose(self, table: Table, options: Options, brief: Brief) -> Proposal:
        model = _empty_model(table, options, brief, THOROUGH)
        grow(model, _limit(brief), THOROUGH)
        if model.card.size == brief.max_rules:
            model = exchange(model)
            grow(model, _limit(brief), THOROUGH)
        if model.card.size > 1 and len(table.classes) <= FEW_CLASSES:
            plain, most = _empty_model(table, options, brief, PLAIN), min(FEW_RULES, model.card.size // 2)
            grow(plain, most + 1, PLAIN)
            if 0 < plain.card.size <= most and suffices(plain, model):
                return _proposal(table, plain, PLAIN, {})
        return _proposal(table, model, THOROUGH, {})

    def resume(self, table: Table, options: Options, brief: Brief, previous: Proposal) -> Proposal:
        effort = PLAIN if PLAIN_FINDINGS.keys() <= previous.findings.keys() else BRISK
        model, old = _empty_model(table, options, brief, effort), previous.rules
        model.refit()
        given: dict[int, Terms] = {}
        for position, decision in enumerate(old.decision.tolist()):
            terms = old.terms_of(position)
            if (rule := model.search.adopt(terms, decision)) is not None:
                given.setdefault(model.add(rule), terms)
        model.card.settle(2)
        model.refit()
        shed(model, _limit(brief))
        grow(model, _limit(brief), effort)
        return _proposal(table, model, effort, given)


def _limit(brief: Brief) -> int:
    return MOST_RULES if brief.max_rules is None else brief.max_rules


def _empty_model(table: Table, options: Options, brief: Brief, effort: Effort) -> RuleModel:
    if effort.data and any(scale.symbols for scale in table.scales):
        note(
            "In exact mode compact lists numbers one by one, so a new number fits no list. Leave it off to get ranges."
        )
    random = np.random.default_rng(brief.seed)
    data = distil(thinned(table, max(FEWEST_ROWS, MOST_CELLS // len(table.classes))), random, effort.data)
    class_weight = _class_weight(table, brief)
    complexity = ComplexityPenalty(data, brief.attribute_costs, effort.markup)
    search = RuleSearch(data, complexity, brief.negations, options.max_length, random, brief.requirements)
    defaults = brief.requirements.defaults(table.class_weights)
    return RuleModel(search, Scorecard(data.target * class_weight[:, None], effort.penalty, defaults), class_weight)


def _class_weight(table: Table, brief: Brief) -> Floats:
    """How much a case of each class counts in the search: 1 on average.

    Costs move the boundary between decisions, and the rules should be sharp there. The square root goes half of the
    way, since a few very heavy cases would be learnt by heart.
    """
    if brief.costs is None:
        return np.ones(len(table.classes))
    class_weight: Floats = np.sqrt(np.maximum(brief.costs / brief.costs.max(), 1e-4))
    return class_weight / float(np.average(class_weight, weights=table.class_weights))


def _proposal(table: Table, model: RuleModel, effort: Effort, given: Mapping[int, Terms]) -> Proposal:
    """The model's rules by class, the heaviest first. Those in `given` keep the conditions that they came with."""
    model.refit(6)
    weights, base = (
        calibrate(model, effort.sway)
        if model.card.size
        else (model.card.weights, model.card.base - np.log(model.class_weight))
    )
    weights = weights.round(2)
    places = sorted(weights.nonzero()[0].tolist(), key=lambda place: (model.rules[place].decision, -weights[place]))
    rules = RuleSet.of_terms(
        (given.get(p) or model.search.terms(model.rules[p]), model.rules[p].decision) for p in places
    )
    rules = replace(rules, weight=weights[places])
    if model.search.data.table is not table:
        rules = rules.take(argues(table, rules))
    base, findings = (base - base.max()).round(2) + 0.0, PLAIN_FINDINGS if effort is PLAIN else {}
    return Proposal(rules, "score", base=base, selected=True, calibrated=True, findings=findings)
