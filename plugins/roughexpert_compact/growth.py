"""Growing a model one rule at a time."""

from dataclasses import dataclass

import numpy as np

from roughexpert.plugin import Floats, progress
from roughexpert_compact.model import RuleModel
from roughexpert_compact.search import Candidate

POOL = 12  # runners-up kept for each class
SPARE = 0.6  # one of them saves a search if it has this share of the profit that the class's last search found
NEAR = 0.4  # a rule waits unless it has this share of the profit that any class promises
REFITS = 8  # all weights are refitted each time that the model has grown by one part in this many
STALE = 0.2  # a class that had nothing to offer is searched again once the model has grown by this share
UNKNOWN = 1e100


@dataclass(frozen=True)
class Effort:
    """How hard to look for rules."""

    data: float  # the share of the teacher's full work
    markup: float  # on all prices
    penalty: float  # on large weights
    sway: float  # how much more a case moves its own score through the choice of rules than through their weights
    starts: int  # single conditions that each search starts from
    near: int  # rules of the class that it also starts from
    last: int  # and how many more of them, with one case's exact_match, before it gives up
    again: bool  # whether a class that was given up is tried again as the model grows


def grow(model: RuleModel, limit: int, effort: Effort) -> None:
    """Add rules while one is worth its price, up to `limit`. Only the class that promises most is searched again.

    A rule may be added twice, which lets its weight grow further against the penalty.
    """
    card = model.card
    promise = np.where(card.target.any(axis=1), UNKNOWN, 0.0)
    pools = [model.of_class(decision) for decision in range(len(promise))]
    searched, added, refitted = np.zeros(len(promise)), 0, 0
    model.refit()
    for _ in range(8 * min(limit, len(card.mass)) + 4 * len(promise)):
        if promise.max() <= 0 and effort.again:
            promise[(added - searched > max(3, STALE * card.size)) & card.target.any(axis=1)] = UNKNOWN
            model.refit()
        decision = int(promise.argmax())
        if promise[decision] <= 0 or card.size >= limit:
            break
        progress("Growing rules", card.size)
        gradients, pool = card.gradients(decision), pools[decision]
        profits = model.profits(pool, gradients)
        if profits.max(initial=0) < SPARE * promise[decision]:
            profits = _restock(model, pool, gradients, decision, effort)
            promise[decision], searched[decision] = profits.max(initial=0), added
        pools[decision] = [pool[i] for i in (-profits).argsort(kind="stable")[:POOL].tolist()]
        if profits.max(initial=0) > NEAR * promise.max():
            model.add(pools[decision][0])
            added += 1
            if (added - refitted) * REFITS >= card.size:
                model.refit()
                refitted = added


def _restock(model: RuleModel, pool: list[Candidate], gradients: Floats, decision: int, effort: Effort) -> Floats:
    """Add a search's finds to the pool, and return the profit of all in it."""
    own = model.of_class(decision)
    near = [own[i].draft for i in model.search.random.permutation(len(own))[: effort.near + effort.last].tolist()]
    pool += model.find(gradients, decision, effort.starts, near[: effort.near])
    profits = model.profits(pool, gradients)
    if profits.max(initial=0) > 0 or not effort.last:
        return profits
    pool += model.find(gradients, decision, 0, near[effort.near :] + model.search.exact_match(gradients))
    return model.profits(pool, gradients)
