"""Choosing the cost of missing a decision so that its recall on held-out folds reaches a goal.

For given rules, recall rises with the cost, so the least one is found by bisection. But rules mined for a high cost
reach further into the doubtful cases, so the rules are mined for a few costs, and the best result is kept.
"""

import math
import operator
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, reduce

import numpy as np

from roughexpert.evaluation.cross_validation import FOLDS
from roughexpert.evaluation.metrics import Metrics
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.values import Value, text, tidy
from roughexpert.knowledge.wording import share
from roughexpert.mining.folds import Study
from roughexpert.mining.learning import INNER_FOLDS, fold_knowledge, verdicts_on
from roughexpert.mining.pipeline import Tuned, untuned
from roughexpert.mining.sampling import sampled
from roughexpert.mining.settings import Settings, by_position
from roughexpert.plugin.options import build, option
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.kernels import Flags
from roughexpert.runtime.messages import note
from roughexpert.runtime.workers import spread
from roughexpert.tables.cases import Cases
from roughexpert.tables.names import among

COSTS = tuple(tidy(step * 10**power) for power in range(6) for step in (1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8))
SEARCH_COSTS = (1, 4, 16, 64)  # that the rules are mined for
ROUNDS = 4  # over the goals, since raising one decision's recall lowers the others'


@dataclass(frozen=True)
class Goals:
    """The recall that is wanted for each of some decisions."""

    recall: Mapping[str, float] = option({}, "", above=0, at_most=1)

    @classmethod
    def of(cls, recall: Mapping[str, float] | None) -> "Goals":
        goals: Goals = build(cls, {"recall": recall} if recall else {}, "mine")
        return goals

    def met(self, study: Study) -> Tuned:
        """The study to mine, and how to give its knowledge base the costs. It is an error if none reaches the goals."""
        if not self._of(study).recall:
            return untuned(study)
        if not study.folds(FOLDS):
            raise InputError("There are too few cases to measure a recall on held-out folds. Give a --cost instead.")
        return self._of(study)._tuned(study, FOLDS, insist=True)

    def approached(self, study: Study) -> Tuned:
        """The same for the training part of a fold, which makes do with what it can reach."""
        own = self._of(study)
        return (
            own._tuned(study, INNER_FOLDS, insist=False) if own.recall and study.folds(INNER_FOLDS) else untuned(study)
        )

    def _of(self, study: Study) -> "Goals":
        """Of several decisions, each has the goals that name its classes."""
        own = among(map(text, study.cases.target.values), list(self.recall))
        return Goals({name: goal for name, goal in self.recall.items() if name in own or not study.settings.targets})

    def _tuned(self, study: Study, folds: int, insist: bool) -> Tuned:
        sample, choices = sampled(study), list[_Choice]()
        needed = self._needed(sample)
        splits = sample.folds(folds)
        for cost in SEARCH_COSTS:
            searched = {text(label): cost for label in needed if cost != 1}
            settings = replace(study.settings, costs={**study.settings.costs, **searched})
            tests = list(spread("Choosing the cost", _held_out, (replace(sample, settings=settings),), splits))
            choices.append(_least_costs(tests, settings, needed, dict.fromkeys(needed, 1)))
            if not choices[-1].lacking and set(choices[-1].costs.values()) <= {1}:
                break
        best = max(choices, key=lambda choice: (not choice.lacking, choice.tally.balanced_accuracy))
        if insist and best.lacking:
            raise InputError(
                f"No cost gives {text(label := best.lacking[0])} the recall that --recall asks for: it gets "
                f"{share(_recall(best.tally, label))} on held-out folds. Ask for less, or for fewer decisions."
            )

        def finish(kb: KnowledgeBase) -> KnowledgeBase:
            # The final rules are not those of the folds, and must at least reach the goals on their own cases.
            costs = _least_costs([(kb, sample.cases)], best.settings, needed, best.costs).costs
            for label, cost in costs.items() if insist else ():
                held_out = share(_recall(best.tally, label))
                note(f"Missing {text(label)} costs {text(cost)}. Held-out folds gave it a recall of {held_out}.")
            goals = {text(label): goal for label, goal in self.by_class(kb.target().classes).items()}
            return replace(at_costs(kb, costs, best.settings), provenance={"recall": goals, **kb.provenance})

        return replace(study, settings=best.settings), finish

    def by_class(self, classes: Sequence[Value]) -> dict[Value, float]:
        return {classes[k]: goal for k, goal in by_position(self.recall, map(text, classes), "decisions").items()}

    def _needed(self, study: Study) -> dict[Value, float]:
        """The recall to reach here. As in conformal prediction, one more case counts as missed."""
        classes = study.cases.target.values
        goals, sizes = (
            self.by_class(classes),
            dict(zip(classes, np.bincount(study.cases.decision).tolist(), strict=False)),
        )
        if both := goals.keys() & Goals(study.settings.costs).by_class(classes):
            raise InputError(f"--recall chooses the cost of {text(both.pop())}, so leave out its --cost.")
        return {k: min(1, math.ceil(goal * (n + 1) - 1e-9) / n) for k, goal in goals.items() if (n := sizes.get(k))}


def at_costs(kb: KnowledgeBase, costs: Mapping[Value, float], settings: Settings) -> KnowledgeBase:
    """The knowledge base with these costs, and the default that follows from them, unless the user named one."""
    decision = kb.target()
    changed = {label: replace(decision.outcome(label), cost=cost) for label, cost in costs.items()}
    decision = replace(decision, outcomes={**decision.outcomes, **changed})
    follows = settings.normal is None and decision.has_costs
    return kb.with_decision(replace(decision, default=decision.natural_default) if follows else decision)


@dataclass(frozen=True, eq=False)
class _Choice:
    """Costs for rules that were mined with `settings`, how they did, and the decisions that still fall short."""

    settings: Settings
    costs: Mapping[Value, float]
    tally: Metrics
    lacking: Sequence[Value]


def _held_out(study: Study, fold: tuple[Flags, Flags]) -> tuple[KnowledgeBase, Cases]:
    return fold_knowledge(study.take(fold[0]), calibrate=True), study.take(fold[1]).cases


def _least_costs(
    tests: Sequence[tuple[KnowledgeBase, Cases]],
    settings: Settings,
    needed: Mapping[Value, float],
    start: Mapping[Value, float],
) -> _Choice:
    """The least costs, from `start` on, at which these knowledge bases reach the needed recalls on their cases."""

    @cache
    def tally(*costs: float) -> Metrics:
        given = dict(zip(needed, costs, strict=True))
        found = ((cases, verdicts_on(at_costs(kb, given, settings), cases)) for kb, cases in tests)
        return reduce(operator.add, (Metrics.of(c.target.values, c.decision, c.weight, said) for c, said in found))

    def reaches(label: Value, costs: Mapping[Value, float]) -> bool:
        return not _recall(tally(*costs.values()), label) < needed[label] - 1e-9

    def raised(label: Value, costs: Mapping[Value, float]) -> Mapping[Value, float]:
        ladder = [{**costs, label: cost} for cost in COSTS if cost >= costs[label]]
        return ladder[bisect_left(ladder, True, hi=len(ladder) - 1, key=lambda item: reaches(label, item))]

    costs = start
    for label in [*needed] * ROUNDS:
        costs = costs if reaches(label, costs) else raised(label, costs)
    return _Choice(settings, costs, tally(*costs.values()), [label for label in needed if not reaches(label, costs)])


def _recall(tally: Metrics, label: Value) -> float:
    return float(tally.per_class["recall"].iloc[tally.classes.index(label)])
