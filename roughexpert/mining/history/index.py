"""One index from windows over several sensors: a stepwise logistic regression, rounded to be read."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from roughexpert.mining.history.dependence import Batches
from roughexpert.runtime.kernels import Flags, Floats, Longs

MOST_TERMS = 8
TRIES = 4  # the terms with the best score test, which are fitted in full
CLEAR = 0.25  # a correlation with the decision
NEW_SHAPE = 1.5  # the further price of a window that no other term has, so that the terms read alike
UNCLEAR = 3.0  # and of a term that says little on its own, which is likelier to fit by chance
RIDGE = 0.5
ROUND = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9, 10)


class Term(NamedTuple):
    """A position among the candidates, and its round coefficient."""

    column: int
    coefficient: float


class _Model(NamedTuple):
    """`weights` starts with the intercept."""

    terms: tuple[int, ...]
    weights: Floats
    chance: Floats
    loss: float


@dataclass(frozen=True, eq=False)
class Regression:
    """Candidate terms, standardised in `scores[term, row]`, with the `sensor` and the `shape` of window of each.

    A term may count `either_way` if, like age, it can also be an allowance for what is normal.
    """

    scores: Floats
    sensor: Longs
    shape: Longs
    truth: Floats
    weight: Floats
    batches: Batches
    either_way: Flags
    allowed: Flags | bool = True

    def index(self, spreads: Floats, price: float, families: Sequence[Flags]) -> list[Term]:
        """The terms that each earn their `price`, in the log-likelihood of independent cases. One for each sensor.

        The first terms that a stepwise search takes may shut out a better set, so it is run within each family.
        """
        models = [replace(self, allowed=family)._stepwise(price) for family in families]
        scale = min(map(self._scale, models))
        return self._rounded(min(models, key=lambda m: self._cost(m, scale) + price * scale * len(m.terms)), spreads)

    def _stepwise(self, price: float) -> _Model:
        """A term may pay only together with the next, so the search looks one step further."""
        model = best = self._fit(())
        while len(model.terms) < min(MOST_TERMS, len(best.terms) + 2):
            if (longer := self._best(model, self._scale(model))) is None:
                break
            model, scale = self._exchanged(longer), self._scale(best)
            saved = self._cost(best, scale) - self._cost(model, scale)
            best = model if saved > price * scale * (len(model.terms) - len(best.terms)) else best
        return best

    @cached_property
    def _directions(self) -> Floats:
        """Which way each term goes with the decision on its own, or 0 if that is not clear.

        An expert would not sign an index that counts a sign of wear in the machine's favour.
        """
        share = np.average(self.truth, weights=self.weight)
        covariance = self.scores @ (self.weight * (self.truth - share)) / self.weight.sum()
        return np.where(np.abs(covariance) > CLEAR * math.sqrt(share * (1 - share)), np.sign(covariance), 0.0)

    def _exchanged(self, model: _Model) -> _Model:
        """A term that was best alone may not be so in company, so each earlier one is chosen again."""
        scale = self._scale(model)
        for term in model.terms[:-1]:
            other = self._best(self._fit(tuple(t for t in model.terms if t != term)), scale)
            if other and self._cost(other, scale) < self._cost(model, scale):
                model = other
        return model

    def _scale(self, model: _Model) -> float:
        return self.batches.design_effect((self.truth - model.chance)[None], self.weight)

    def _cost(self, model: _Model, scale: float) -> float:
        shapes, terms = max(len({self.shape[term] for term in model.terms}) - 1, 0), list(model.terms)
        return model.loss + scale * (NEW_SHAPE * shapes + UNCLEAR * int((self._directions[terms] == 0).sum()))

    def _best(self, model: _Model, scale: float) -> _Model | None:
        """The model with the best further term, of those that Rao's score test puts first."""
        design, hessian = self._design(model.terms), self.weight * model.chance * (1 - model.chance)
        shared = self.scores @ (design * hessian).T
        explained = (shared * np.linalg.solve(_information(design, hessian), shared.T).T).sum(axis=1)
        variance = np.einsum("ij,ij,j->i", self.scores, self.scores, hessian) - explained + RIDGE
        pulls = self.scores @ (self.weight * (self.truth - model.chance))
        gains = np.square(pulls) / variance / 2
        used = list(model.terms)
        gains -= scale * (NEW_SHAPE * ~np.isin(self.shape, self.shape[used]) + UNCLEAR * (self._directions == 0))
        free = np.flatnonzero(
            self.allowed
            & ~np.isin(self.sensor, self.sensor[used])
            & (self.either_way | (pulls * self._directions >= 0))
        )
        # Rounding hides the last digits, in which one linear algebra library differs from another.
        leading = free[np.argsort(-gains[free].round(4), kind="stable")[:TRIES]].tolist()
        trials = (self._fit((*model.terms, term), np.append(model.weights, 0)) for term in leading)
        return min(trials, key=lambda trial: self._cost(trial, scale), default=None)

    def _design(self, terms: Sequence[int]) -> Floats:
        return np.vstack([np.ones(len(self.truth)), self.scores[list(terms)]])

    def _fit(self, terms: tuple[int, ...], start: Floats | None = None, offset: Floats | float = 0.0) -> _Model:
        """Newton's method, with each step halved until it lowers the loss."""
        design, sign = self._design(terms), 1 - 2 * self.truth

        def loss_of(weights: Floats) -> float:
            misfit = self.weight @ np.logaddexp(0, sign * (offset + weights @ design))
            return float(misfit + RIDGE * weights[1:] @ weights[1:] / 2)

        weights = np.zeros(len(design)) if start is None else start
        loss, gained = loss_of(weights), math.inf
        while True:
            chance = (1 + np.tanh((offset + weights @ design) / 2)) / 2
            if gained < 1e-2:
                return _Model(terms, weights, chance, round(loss, 4))
            gradient = design @ (self.weight * (self.truth - chance)) - RIDGE * np.append(0, weights[1:])
            step = np.linalg.solve(_information(design, self.weight * chance * (1 - chance)), gradient)
            while (lower := loss_of(weights + step)) > loss + 1e-9:
                step /= 2
            weights, loss, gained = weights + step, lower, loss - lower

    def _rounded(self, model: _Model, spreads: Floats) -> list[Term]:
        """The heaviest term first. After each is rounded, the rest are fitted again to make up for it."""
        found, offset = [], np.zeros(len(self.truth))
        while model.terms:
            place = int(np.abs(model.weights[1:]).round(4).argmax())
            term, rest = model.terms[place], model.terms[:place] + model.terms[place + 1 :]
            found.append(Term(term, round_number(model.weights[1 + place] / spreads[term])))
            offset = offset + found[-1].coefficient * spreads[term] * self.scores[term]
            model = self._fit(rest, np.delete(model.weights, 1 + place), offset)
        return found


def _information(design: Floats, hessian: Floats) -> Floats:
    return (design * hessian) @ design.T + RIDGE * np.eye(len(design))


def round_number(value: float) -> float:
    """The nearest number such as 0.3, 15 or 400."""
    if not value:
        return 0.0
    power = math.floor(math.log10(abs(value)))
    digits = min(ROUND, key=lambda digits: abs(math.log(digits * 10.0**power / abs(value))))
    return math.copysign(float(f"{digits}e{power}"), value)
