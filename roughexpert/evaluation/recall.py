"""Choosing the cost of missing a decision so that its recall on held-out folds reaches a goal."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from roughexpert.evaluation.cross_validation import FOLDS, pooled, trial
from roughexpert.evaluation.metrics import Metrics
from roughexpert.knowledge.values import text, tidy
from roughexpert.knowledge.wording import share
from roughexpert.mining.folds import Study
from roughexpert.mining.learning import INNER_FOLDS
from roughexpert.mining.sampling import sampled
from roughexpert.mining.settings import by_position
from roughexpert.plugin.options import build, option
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.messages import note
from roughexpert.runtime.workers import spread

COSTS = (*(tidy(step * 10**power) for power in range(4) for step in (1, 1.5, 2, 3, 5, 7)), 10_000)
ROUNDS = 3  # over the goals, since raising one decision's recall lowers the others'


@dataclass(frozen=True)
class Goals:
    """The recall that is wanted for each of some decisions."""

    recall: Mapping[str, float] = option({}, "", above=0, at_most=1)

    @classmethod
    def of(cls, recall: Mapping[str, float] | None) -> "Goals":
        goals: Goals = build(cls, {"recall": recall} if recall else {}, "mine")
        return goals

    def met(self, study: Study) -> Study:
        """The study with the least costs that reach the goals. It is an error if none does."""
        tuned, reached = self._search(study, FOLDS)
        for label, (recall, enough) in reached.items():
            if not enough:
                raise InputError(
                    f"No cost gives {label} the recall that --recall asks for: it gets no higher than {share(recall)}. "
                    "Ask for less, or for fewer decisions."
                )
            cost = text(tuned.settings.costs[label])
            note(f"With --cost {label}={cost}, the recall of {label} is {share(recall)} on held-out folds.")
        return tuned

    def approached(self, study: Study) -> Study:
        """The same for the training part of a fold, which makes do with what it can reach."""
        return self._search(study, INNER_FOLDS)[0] if study.folds(INNER_FOLDS) else study

    def _search(self, study: Study, count: int) -> tuple[Study, dict[str, tuple[float, bool]]]:
        """The study with its costs, and for each goal the recall that they give and whether that is enough."""
        target, settings, sample = study.cases.target, study.settings, sampled(study)
        labels = list(map(text, target.values))
        goals, given = (
            by_position(item, labels, f"values of {target.name!r}") for item in (self.recall, settings.costs)
        )
        if both := goals.keys() & given.keys():
            raise InputError(f"--recall chooses the cost of {labels[min(both)]}, so leave out its --cost.")
        goals = {k: goal for k, goal in goals.items() if (sample.cases.decision == k).any()}  # a fold may have none
        if not (folds := sample.folds(count)):
            raise InputError("There are too few cases to measure a recall on held-out folds. Give a --cost instead.")

        def costed(whole: Study, steps: tuple[int, ...]) -> Study:
            chosen = {labels[k]: COSTS[step] for k, step in zip(goals, steps, strict=True)}
            return replace(whole, settings=replace(settings, costs={**settings.costs, **chosen}))

        @cache
        def tally(steps: tuple[int, ...]) -> Metrics:
            return pooled(list(spread("Choosing the cost", trial, (costed(sample, steps),), folds)))

        @cache
        def trained(steps: tuple[int, ...]) -> Metrics:
            return trial(costed(sample, steps), (everything, everything)).tally

        def measured(steps: tuple[int, ...], k: int) -> tuple[float, bool]:
            cases = int((sample.cases.decision == k).sum())
            # As in conformal prediction, one more case is assumed to be missed, so that new cases reach the goal too.
            needed = min(1, math.ceil(goals[k] * (cases + 1) - 1e-9) / cases) - 1e-9
            # The final rules must reach it on their own cases, which is also much quicker to find out.
            if (recall := trained(steps).per_class["recall"].iloc[k]) >= needed:
                recall = tally(steps).per_class["recall"].iloc[k]
            return float(recall), bool(recall >= needed)

        def raised(steps: tuple[int, ...], i: int, k: int) -> tuple[int, ...]:
            """Each cost gives other rules, so recall does not rise steadily with it, and no step can be skipped."""
            ladder = [(*steps[:i], step, *steps[i + 1 :]) for step in range(steps[i], len(COSTS))]
            enough = (item for item in ladder if measured(item, k)[1])
            return next(enough, None) or max(ladder, key=lambda item: measured(item, k)[0])

        steps, everything = (0,) * len(goals), np.ones(len(sample), np.bool_)
        for _ in range(ROUNDS):
            for i, k in enumerate(goals):
                steps = raised(steps, i, k)
        return costed(study, steps), {labels[k]: measured(steps, k) for k in goals}
