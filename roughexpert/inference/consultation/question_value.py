"""Which question is worth most, judged from a knowledge base alone.

The training cases are gone, so each class gets a distribution over each attribute's codes, fitted until the rules
match as many cases of their own and of other classes as their statistics say. It only orders the questions; no
figure that a user sees comes from it.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from roughexpert.inference.lookahead import Prospect
from roughexpert.inference.program import Program, Stage
from roughexpert.inference.screen import listed

Array = NDArray[np.float64]

ROUNDS = 40
FITTING_BUDGET = 20_000_000  # in conditions times classes times rounds
RARE = 0.05  # how common an empty cell or an unseen value is taken to be, beside any other value
ASSUMED_COVERAGE, ASSUMED_CONFIDENCE = 0.5, 0.9  # of a rule without statistics


class QuestionValue:
    """For one stage. Arrays have a row for each class, and the codes of all its attributes side by side."""

    def __init__(self, program: Program, stage: Stage) -> None:
        self._figures = figures = stage.figures
        self._attributes = sorted({a for terms in stage.terms for a, _ in terms})
        sizes = [program.scales[a].top + 1 for a in self._attributes]
        self._starts = np.cumsum([0, *sizes[:-1]])
        self._owner = np.repeat(np.arange(len(sizes)), sizes)
        column = {a: position for position, a in enumerate(self._attributes)}
        tests = [(r, column[a], runs) for r, terms in enumerate(stage.terms) for a, runs in terms]
        self._rule, self._column = np.array([test[:2] for test in tests]).T
        spans = [(t, first, last + 1) for t, (_, _, runs) in enumerate(tests) for first, last in runs]
        self._test, first, end = np.array(spans, np.int64).reshape(-1, 3).T
        self._first, self._end = (self._starts[self._column[self._test]] + edge for edge in (first, end))
        self._prior = np.array(figures.prior)
        self._own = np.arange(len(stage.classes))[:, None] == np.array(figures.decision)

        usual = np.ones(sum(sizes))
        usual[self._starts] = RARE
        for a, start in zip(self._attributes, self._starts, strict=True):
            if program.scales[a].attribute.type != "number":
                usual[start + program.scales[a].top] = RARE
        coverage = np.array([ASSUMED_COVERAGE if rule.coverage is None else rule.coverage for rule in stage.rules])
        confidence = np.array([rule.confidence or ASSUMED_CONFIDENCE for rule in stage.rules])
        self._likelihood = self._fit(self._normal(np.tile(usual, (len(self._prior), 1))), coverage, confidence)
        self._holds = self._chances(self._likelihood)
        self._strength = np.abs(np.array(figures.amount)) if stage.scheme.weighted else coverage + 0.01
        self._strength[: figures.overriding] = self._strength.max() or 1

    def worth(
        self, codes: Sequence[int], unsettled: set[int], prospect: Prospect, rules: list[int]
    ) -> dict[int, float]:
        """For each unsettled attribute that the pending `rules` test, what its answer can be expected to bring.

        That is what it tells of the class, plus how far it closes the gap between the likely class's sure rules and
        the best that its rivals can still hope for. The first finds the decision, and the second makes it final.
        """
        pending, sure = np.zeros((2, len(self._strength)), bool)
        pending[rules], sure[listed(prospect.sure)] = True, True
        waiting = pending[self._rule] & np.isin(self._attributes, list(unsettled))[self._column]
        known = [start + codes[a] for a, start in zip(self._attributes, self._starts, strict=True) if codes[a] >= 0]
        evidence = np.log(self._prior) + np.log(self._likelihood[:, known]).sum(axis=1)
        belief = np.exp(evidence - evidence.max())
        joint = belief[:, None] / belief.sum() * self._likelihood
        information = joint * np.log(self._likelihood / joint.sum(axis=0))
        by_code = (information + joint * self._progress(sure, pending, waiting)).sum(axis=0)
        value = np.add.reduceat(by_code, self._starts)
        return {self._attributes[c]: round(float(value[c]), 9) for c in np.unique(self._column[waiting])}

    def _progress(self, sure: NDArray[np.bool_], pending: NDArray[np.bool_], waiting: NDArray[np.bool_]) -> Array:
        """By class and answer, how much nearer that class comes to being final, in rules of average strength."""
        strength, own = self._strength, self._own
        stake = own[:, self._rule] * (strength[self._rule] * waiting)
        refuted = self._gather(stake, self._column, len(self._starts))[:, self._owner] - self._spread(stake)
        secured = np.array(self._figures.base) + own @ (strength * sure)
        hope = (secured + own @ (strength * pending))[:, None]
        unit = strength[pending].mean() or 1.0
        # A soft maximum over the rivals, so that weakening the second best counts for something too.
        before = np.exp((hope - hope.max()) / unit)
        after = before * np.exp(-refuted / unit)
        rivals_before, rivals_after = (np.maximum(x.sum(axis=0) - x, 1e-9) for x in (before, after))
        lowered = np.log(rivals_before / rivals_after)
        # A rule earns its weight once all its tests pass, so each of those left earns a share of what it may bring.
        left = np.maximum(np.bincount(self._rule, waiting, len(strength)), 1)
        logs = np.log(self._holds) * waiting
        others = np.exp(self._gather(logs, self._rule, len(strength))[:, self._rule] - logs)
        raised = self._spread(stake * others / left[self._rule])
        return np.asarray(lowered + raised / unit)

    def _fit(self, usual: Array, coverage: Array, confidence: Array) -> Array:
        """Iterative scaling: a code grows likelier while the rules that accept it match too few cases."""
        prior, likelihood = self._prior[:, None], usual
        strays = self._prior[list(self._figures.decision)] * coverage * (1 / confidence - 1)
        for _ in range(min(ROUNDS, max(2, FITTING_BUDGET // (len(prior) * len(self._rule))))):
            matched = np.exp(self._gather(np.log(self._chances(likelihood)), self._rule, len(coverage)))
            astray = (prior * matched * ~self._own).sum(axis=0)
            wanted = np.where(self._own, coverage, np.minimum(1, matched * strays / (astray + 1e-12)))
            ratio = (self._spread(wanted[:, self._rule]) + RARE) / (self._spread(matched[:, self._rule]) + RARE)
            likelihood = self._normal(likelihood * np.sqrt(ratio))
        return (1 - RARE) * likelihood + RARE * usual

    def _normal(self, mass: Array) -> Array:
        return mass / np.add.reduceat(mass, self._starts, axis=1)[:, self._owner]

    def _chances(self, likelihood: Array) -> Array:
        """By class and test, the chance that the test holds."""
        below = np.pad(np.cumsum(likelihood, axis=1), ((0, 0), (1, 0)))
        return np.maximum(self._gather(below[:, self._end] - below[:, self._first], self._test, len(self._rule)), 1e-9)

    def _spread(self, by_test: Array) -> Array:
        """By class and code, the sum over the tests that the code passes."""
        by_span, width = by_test[:, self._test], len(self._owner) + 1
        steps = self._gather(by_span, self._first, width) - self._gather(by_span, self._end, width)
        return np.maximum(np.cumsum(steps, axis=1)[:, :-1], 0)

    @staticmethod
    def _gather(values: Array, groups: NDArray[np.int64], count: int) -> Array:
        """Each row's sums by group."""
        return np.array([np.bincount(groups, row, count) for row in values], np.float64)
