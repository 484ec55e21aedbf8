"""From fitted scores to honest ones, without fitting the rules again on folds."""

import numpy as np

from roughexpert.plugin import Floats
from roughexpert.plugin.toolkit import fit_temperature, softmax
from roughexpert_compact.model import RuleModel

PRIOR = 10.0  # the pull of the sharpness towards 1
MOST_ROWS = 5_000
LIFT, RARE = 0.25, 200


def calibrate(model: RuleModel, sway: float) -> tuple[Floats, Floats]:
    """The weights by position and the base scores, fit to be read as probabilities."""
    card, places, data = model.card, model.places, model.search.data
    rows = np.arange(0, len(data.table), 1 + len(data.table) // MOST_ROWS)
    base = card.base - np.log(model.class_weight)
    scores, leverage = np.repeat(base[:, None], len(rows), axis=1), np.zeros((len(base), len(rows)))
    for place, rule_hessians in zip(places, card.rule_hessians(places).tolist(), strict=True):
        rule = model.rules[place]
        matched = np.unpackbits(rule.bits.view(np.uint8), bitorder="little")[rows]
        scores[rule.decision] += matched * card.weights[place]
        leverage[rule.decision] += matched / rule_hessians
    cases = data.target[:, rows]
    factor = _sharpness(scores, sway * leverage, cases)
    shift = _shift(factor * scores, cases)
    return factor * card.weights, factor * base + shift + _lift(data.target[:, : len(data.table)].sum(axis=1))


def _sharpness(scores: Floats, leverage: Floats, cases: Floats) -> float:
    """The factor for all scores that best fits the cases, once each one's pull on its own scores is taken out.

    Penalties and the teacher make the scores too timid on a clean table, and chance makes them too bold on a noisy one.
    """
    mass = cases.sum(axis=0)
    scores = scores - leverage * (cases / mass - softmax(scores))
    return fit_temperature(scores, cases, PRIOR)


def _shift(scores: Floats, cases: Floats) -> Floats:
    """What to add to the base scores so that each class is expected about as often as it occurs."""
    mass, observed, shift = cases.sum(axis=0), cases.sum(axis=1), np.zeros(len(cases))
    for _ in range(3):
        shift += np.log((observed + 1) / (softmax(scores + shift[:, None]) @ mass + 1))
    return shift


def _lift(cases: Floats) -> Floats:
    """A little more for a class with few cases: prices and penalties hold back its rules the most."""
    return np.where(cases > 0, LIFT * np.log1p(RARE / (cases + 1)), 0.0)
