"""Choosing the cost of missing a decision so that its recall on held-out folds reaches a goal."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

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
                    f"No cost gives {label} the recall that --recall asks for: it stays at {share(recall)} on held-out "
                    "folds. Ask for less, or for fewer decisions."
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
        if not (folds := sample.folds(count)):
            raise InputError("There are too few cases to measure a recall on held-out folds. Give a --cost instead.")

        def costed(whole: Study, steps: tuple[int, ...]) -> Study:
            chosen = {labels[k]: COSTS[step] for k, step in zip(goals, steps, strict=True)}
            return replace(whole, settings=replace(settings, costs={**settings.costs, **chosen}))

        @cache
        def tally(steps: tuple[int, ...]) -> Metrics:
            return pooled(list(spread("Choosing the cost", trial, (costed(sample, steps),), folds)))

        def measured(steps: tuple[int, ...], k: int) -> tuple[float, bool]:
            recall, cases = tally(steps).per_class["recall"].iloc[k], int((sample.cases.decision == k).sum())
            # As in conformal prediction, one more case is assumed to be missed, so that new cases reach the goal too.
            needed = min(cases, math.ceil(goals[k] * (cases + 1) - 1e-9))
            return float(recall), bool(recall * cases >= needed - 1e-6)

        def raised(steps: tuple[int, ...], i: int, k: int) -> tuple[int, ...]:
            ladder = [(*steps[:i], step, *steps[i + 1 :]) for step in range(steps[i], len(COSTS))]
            return ladder[bisect_left(ladder, True, hi=len(ladder) - 1, key=lambda item: measured(item, k)[1])]

        steps = (0,) * len(goals)
        for _ in range(ROUNDS):
            for i, k in enumerate(goals):
                steps = steps if measured(steps, k)[1] else raised(steps, i, k)
        return costed(study, steps), {labels[k]: measured(steps, k) for k in goals}
