"""Weights for scored rules: a multinomial logistic model whose rule weights are penalised and never negative."""

import copy
from collections.abc import Sequence

import numpy as np

from roughexpert.runtime.kernels import Bits, Flags, Floats, Longs
from roughexpert.runtime.messages import progress
from roughexpert.scorecard.likelihood import (
    Bounds,
    fill_gains,
    fill_gradients,
    fill_losses,
    newton_steps,
    renormalise,
    shift_score,
    sum_over,
)
from roughexpert.scorecard.matching import match_bits
from roughexpert.scorecard.rules import RuleSet
from roughexpert.tables.table import Table

PENALTY = 3.0  # a weight w costs PENALTY·w²/2, against the log-likelihood of the cases
BASE_PENALTY = 0.02  # just enough to keep the base score of a class with no cases finite
DECISIVE = 0.1  # a lead in score that rounding cannot undo
STEEP = 8.0  # after a score has fallen this far, a running total of the odds has lost digits
MOST_EVIDENCE = 20_000


def evidence(table: Table) -> Floats:
    """`[class, row]`: the row's weight in its own class, and 0 in the others.

    Penalties are measured in cases, so weights on another scale, such as shares or a census, are brought to a total
    of at least one for each row, and beyond that at most MOST_EVIDENCE.
    """
    total = float(table.weight.sum())
    cases = np.zeros((len(table.classes), len(table)))
    cases[table.decision, np.arange(len(table))] = table.weight / total * max(len(table), min(total, MOST_EVIDENCE))
    return cases


class Scorecard:
    """Rules and base scores while they are being fitted to `target[class, row]`, the cases of each class in each row.

    A rule is known by its class and the bitset of its rows, and has the position that `add` gave it. One whose weight
    falls to 0 is out of play until it is added again. Where no rule matches, the likeliest class is among `defaults`.
    If `decisive`, any one rule lifts its class above that one.
    """

    def __init__(
        self, target: Floats, penalty: float = PENALTY, defaults: Flags | None = None, decisive: bool = False
    ) -> None:
        classes, rows = target.shape
        self.target, self.penalty = target, penalty
        self.mass: Floats = target.sum(axis=0)
        self._places: dict[tuple[int, bytes], int] = {}
        # A base score is held as a rule that matches every row, and may be negative. These come first.
        self._classes: int = classes
        self._count: int = classes
        self._decision = np.arange(classes, dtype=np.int32)
        self._bits = np.full((classes, (rows + 63) // 64), ~np.uint64(0))
        self._bits[:, -1] >>= np.uint64(-rows % 64)
        self._observed = target.sum(axis=1)
        self._pull = np.full(classes, BASE_PENALTY)
        ceilings = np.where(True if defaults is None else defaults, np.full(classes, np.inf), -DECISIVE)
        default = int(np.where(ceilings > 0, self._observed, -1).argmax())
        self._bounds = Bounds(default, ceilings, DECISIVE if decisive else -np.inf)
        self._weights: Floats = np.log(self._observed + 0.5)
        self._weights -= self._weights.mean()
        self._odds = np.repeat(np.exp(self._weights)[:, None], rows, axis=1)
        self._total = self._odds.sum(axis=0)

    @property
    def weights(self) -> Floats:
        """Each rule's weight, by position."""
        return self._weights[self._classes : self._count]

    @property
    def base(self) -> Floats:
        """Each class's base score."""
        return self._weights[: self._classes]

    @property
    def size(self) -> int:
        """The count of rules in play."""
        return int(np.count_nonzero(self.weights))

    @property
    def loss(self) -> float:
        """What fitting lowers: the negative log-likelihood plus the penalties."""
        fit = float(self.mass @ np.log(self._total) - np.vdot(self.target, np.log(self._odds + 1e-300)))
        return fit + float(self._pull @ self._weights**2) / 2

    def losses(self) -> Floats:
        """`[2, class]`: the cases that the present scores give to another class, and half their summed Brier score."""
        losses = np.empty((2, self._classes))
        fill_losses(self.target, self._odds, self._total, losses)
        return losses

    def verdicts(self, rows: int) -> Longs:
        """The likeliest class in each of the first rows."""
        verdicts: Longs = self._odds[:, :rows].argmax(axis=0)
        return verdicts

    def copy(self) -> "Scorecard":
        """A card that can be changed without changing this one."""
        twin = copy.copy(self)
        for name in ("_places", "_decision", "_bits", "_observed", "_pull", "_weights", "_odds", "_total"):
            setattr(twin, name, getattr(self, name).copy())
        return twin

    def chances(self, decision: int) -> Floats:
        """Each row's probability of this class."""
        chances: Floats = np.minimum(self._odds[decision] / self._total, 1.0)
        return chances

    def stakes(self, rule: int, sharpness: float) -> Floats:
        """`[row]`: how many more of its cases are judged right if the rule matches it than if not.

        The count is made smooth by drawing each decision from the probabilities, raised to the power `sharpness`.
        """
        place = self._classes + rule
        decision, lift = self._decision[place], min(sharpness * self._weights.item(place), 100.0)
        odds = (self._odds / self._total) ** sharpness + 1e-200
        odds[decision] *= np.exp(
            -lift * np.unpackbits(self._bits[place].view(np.uint8), count=len(self.mass), bitorder="little")
        )
        right, total, more = (self.target * odds).sum(axis=0), odds.sum(axis=0), odds[decision] * np.expm1(lift)
        stakes: Floats = (right + self.target[decision] * more) / (total + more) - right / total
        return stakes

    def room(self, decision: int) -> tuple[float, float, float]:
        """How far a class's base score may fall and rise, and how far a rule of that class must lift it at least."""
        (default, ceilings, lead), base = self._bounds, self.base
        gap = float(base[default] - base[decision])
        if decision == default:
            return min(0.0, float((base - ceilings).max() - base[default])), np.inf, -np.inf
        return -np.inf, max(0.0, gap + ceilings.item(decision)), gap + lead

    def gradients(self, decision: int) -> Floats:
        """`[row, 2]`: the gradient and the hessian of the log-likelihood in the row's score for this class.

        The gradients sum to 0: they are taken as if the class's base score were already at its best.
        """
        gradients = np.empty((len(self.mass), 2))
        fill_gradients(self.target[decision], self.mass, self._odds[decision], self._total, gradients)
        return gradients

    def gains(self, bits: Bits, gradients: Floats) -> Floats:
        """About how much log-likelihood each rule in `bits[rule, word]` would add to the class of `gradients`."""
        gains = np.empty(len(bits))
        fill_gains(bits, gradients, self.penalty, gains)
        return gains

    def rule_hessians(self, rules: Sequence[int]) -> Floats:
        """The hessian of the loss in each of these rules' weights, with the base scores free to make up for it."""
        chances = self._odds / self._total
        hessians = self.mass * chances * np.maximum(1 - chances, 0)
        places = self._classes + np.array(rules, np.int64)
        own = np.array([sum_over(self._bits[place], hessians[self._decision[place]]) for place in places.tolist()])
        rule_hessians: Floats = own * (1 - own / (hessians.sum(axis=1)[self._decision[places]] + 1e-9)) + self.penalty
        return rule_hessians

    def add(self, bits: Bits, decision: int, weight: float | None = None) -> int:
        """Put a rule in play, at this weight or else near its best, and return its position.

        A rule with the rows and the class of one in play is that rule again: the copies share its weight, which
        divides its penalty by their count.
        """
        place = self._places.setdefault((decision, bits.tobytes()), self._count)
        if place == self._count:
            if place == len(self._weights):
                self._bits, self._decision, self._observed, self._pull, self._weights = (
                    np.concatenate([held, np.zeros_like(held)])
                    for held in (self._bits, self._decision, self._observed, self._pull, self._weights)
                )
            self._count += 1
            self._bits[place], self._decision[place] = bits, decision
            self._observed[place] = sum_over(self._bits[place], self.target[decision])
        self._pull[place] = 1 / (1 / self.penalty + (1 / self._pull[place] if self._weights[place] else 0))
        if weight is None:
            self._step(np.array([place, decision, place]))
        else:
            self.reweigh(place - self._classes, self._weights[place] + weight)
        return place - self._classes

    def reweigh(self, rule: int, weight: float) -> None:
        """Give a rule this weight."""
        place = self._classes + rule
        self._shift(place, weight - self._weights.item(place))
        self._weights[place] = weight

    def shift_base(self, decision: int, step: float) -> None:
        """Add to a class's base score."""
        self._shift(decision, step)
        self._weights[decision] += step

    def _shift(self, place: int, step: float) -> None:
        shift_score(self._bits[place], step, self._odds[self._decision[place]], self._total)
        if step < -STEEP:
            renormalise(self._odds, self._total)

    def sweep(self, decision: int | None = None) -> float:
        """Improve each base score and weight in play once, or those of one class, and return the largest change."""
        chosen = self._weights[: self._count] != 0
        chosen[: self._classes] = True
        if decision is not None:
            return self._step((chosen & (self._decision[: self._count] == decision)).nonzero()[0])
        change = self._step(chosen.nonzero()[0])
        renormalise(self._odds, self._total)
        return change

    def settle(self, sweeps: int, tolerance: float = 0.002) -> None:
        """Sweep until no rule, in play or not, moves by more than `tolerance`, or `sweeps` times."""
        for done in range(sweeps):
            progress("Weighing rules", done, sweeps)
            change = self._step(np.arange(self._count))
            renormalise(self._odds, self._total)
            if change <= tolerance:
                break

    def _step(self, places: Longs) -> float:
        return newton_steps(
            places,
            self._bits,
            self._decision,
            self._observed,
            self.mass,
            self._pull,
            self._bounds,
            self._weights,
            self._odds,
            self._total,
        )


def fit_weights(table: Table, rules: RuleSet, penalty: float = PENALTY) -> tuple[Floats, Floats]:
    """Each rule's weight and each class's base score, for `resolve="score"`.

    They maximise the log-likelihood of the table's decisions less `penalty`·weight²/2 for each rule. A rule that does
    not help, or that matches the same rows as an earlier one of its class, has the weight 0.
    """
    card = Scorecard(evidence(table), penalty)
    bits, firsts = match_bits(table, rules), dict[tuple[int, bytes], int]()
    for rule, decision in enumerate(rules.decision.tolist()):
        if firsts.setdefault((decision, bits[rule].tobytes()), rule) == rule:
            card.add(bits[rule], decision)
    card.settle(300, 1e-4)
    weights = np.zeros(len(rules))
    weights[list(firsts.values())] = card.weights
    return weights, card.base.copy()
