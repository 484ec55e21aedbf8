"""Fitting the correction that makes confidences honest, from cases that the rules were not mined on."""

import numpy as np

from roughexpert.knowledge.decisions import Calibration
from roughexpert.runtime.kernels import Flags, Floats, Ints

CAUTION = 4.0  # how hard the fit is pulled toward no correction, so that a few cases cannot move it far


def softmax(scores: Floats) -> Floats:
    """The probabilities for `scores[class, row]`."""
    odds: Floats = np.exp(scores - scores.max(axis=0))
    odds /= odds.sum(axis=0)
    return odds


def fit_temperature(scores: Floats, cases: Floats, pull: float = CAUTION) -> float:
    """The factor on `scores[class, row]` that makes `cases[class, row]` likeliest, with a `pull` towards 1."""
    mass, observed, factor = cases.sum(axis=0), (cases * scores).sum(), 1.0
    for _ in range(20):
        weighted = softmax(factor * scores) * scores
        expected = weighted.sum(axis=0)
        gradient = observed - mass @ expected - pull * (factor - 1)
        hessian = mass @ ((weighted * scores).sum(axis=0) - expected**2) + pull
        step = float(gradient / hessian)
        factor = min(max(factor + step, 0.7 * factor, 0.05), 1.3 * factor, 5.0)
        if abs(step) < 1e-4:
            break
    return factor


def temperature(chances: Floats, truth: Ints, weight: Floats) -> Calibration:
    """The factor on the scores behind `chances[case, class]` that makes the true classes likeliest."""
    cases = np.zeros(chances.shape[::-1])
    cases[truth, np.arange(len(truth))] = weight / weight.mean()
    return Calibration(round(fit_temperature(np.log(np.maximum(chances.T, 1e-300)), cases), 2))


def logistic(confidence: Floats, right: Flags, weight: Floats) -> Calibration:
    """Platt's scaling: the line through the confidences' log-odds that best predicts which decisions were right."""
    confidence = np.clip(confidence, 1e-6, 1 - 1e-6)
    inputs = np.stack([np.log(confidence / (1 - confidence)), np.ones(len(right))], axis=1)
    weight, line, pull = weight / weight.mean(), np.array([1.0, 0.0]), np.array([CAUTION, CAUTION / 4])
    for _ in range(40):
        chance = 1 / (1 + np.exp(-(inputs * line).sum(axis=1)))
        gradient = np.einsum("i,ij->j", weight * (right - chance), inputs) - pull * (line - [1, 0])
        hessian = np.einsum("i,ij,ik->jk", weight * chance * (1 - chance), inputs, inputs) + np.diag(pull)
        step = np.linalg.solve(hessian, gradient)
        if line[0] + step[0] < 0.05:  # a better rule never gets a lower confidence
            step = np.array([0.05 - line[0], gradient[1] / hessian[1, 1]])
        line += step / max(1.0, 2 * np.abs(step).max())
        if np.abs(step).max() < 1e-3:
            break
    return Calibration(round(float(line[0]), 2), round(float(line[1]), 2) + 0.0)
