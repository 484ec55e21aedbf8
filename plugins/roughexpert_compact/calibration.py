"""From fitted scores to honest ones, without fitting the rules again on folds."""

import numpy as np

from roughexpert.plugin.toolkit import Floats, fit_temperature, softmax, unpacked
from roughexpert_compact.model import RuleModel

PRIOR = 3.0  # the pull of the temperature towards 1
MOST_ROWS = 5_000
SWAY = 3.0  # a case also helped to choose each condition, so its pull is this many times that on a weight, for each
TEACHER = 0.4  # the share of each label that is the teacher's opinion, formed without seeing the case


def calibrate(model: RuleModel) -> tuple[Floats, Floats]:
    """The weights of the rules and the base scores, fit to be read as probabilities. No decision changes."""
    card, places, data = model.card, list(model.rules), model.data
    factor = _sharpness(model) if places else 1.0
    base = factor * card.base - np.log(data.class_weight)
    defaults = model.requirements.defaults(data.table.class_weights)
    base = np.minimum(base - base[defaults].max(), np.where(defaults, 0, -0.01))
    return np.maximum((factor * card.weights[places]).round(2), 0.01), base.round(2) + 0.0


def _sharpness(model: RuleModel) -> float:
    """The factor for all scores that best fits the real cases, once each one's pull on its own scores is taken out."""
    card, data, count = model.card, model.data, len(model.data.table)
    rows = slice(0, count, 1 + count // MOST_ROWS)
    cases = data.target[:, rows]
    scores, leverage = np.repeat(card.base[:, None], cases.shape[1], axis=1), np.zeros(cases.shape)
    for (place, rule), hessian in zip(model.rules.items(), card.rule_hessians(list(model.rules)).tolist(), strict=True):
        matched = unpacked(rule.extent.bits, count)[rows]
        scores[rule.decision] += matched * card.weights[place]
        leverage[rule.decision] += matched * (SWAY * (1 + len(rule.extent.attributes)) / hessian)
    held_out = scores - leverage * (cases / cases.sum(axis=0) - softmax(scores))
    if data.opinion is not None:
        observed = (cases / data.class_weight[:, None]).sum(axis=0)
        cases = (1 - TEACHER) * cases + TEACHER * data.opinion[:, rows] * observed * data.class_weight[:, None]
    return fit_temperature(held_out, cases, PRIOR)
