"""Which attributes outside a subset can take the place of one inside it."""

import numpy as np

from roughexpert.rough.elimination import Subset, Training
from roughexpert.runtime.messages import progress

MOST_REPLACED, MOST_TRIED = 30, 6  # attributes of the subset, and stand-ins for each
LEAST_LIKENESS, CLOSE_LIKENESS = 0.04, 0.25


def stand_ins(training: Training, subset: Subset, margin: float) -> dict[int, list[int]]:
    """For each attribute that has any, its stand-ins, the best first. Only those most like it are tried.

    With a stand-in in its place, the log loss is at most `margin` higher. Where an attribute adds little, any other
    would pass that test, so a stand-in must also be closely like it, or make up half of what is lost without it.
    """

    def loss(changed: Subset) -> float:
        return training.loss(training.refitted(changed))

    whole, found = loss(subset), {}
    outside = np.setdiff1d(np.arange(len(training.spread)), subset.attributes)
    replaced = subset.attributes[:MOST_REPLACED].tolist()
    for place, a in enumerate(replaced):
        progress("Looking for stand-ins", place, len(replaced))
        alike = outside[np.argsort(-training.likeness[a, outside], kind="stable")[:MOST_TRIED]]
        alike = alike[training.likeness[a, alike] >= LEAST_LIKENESS]
        if not len(alike):
            continue
        without = loss(Subset(np.delete(subset.attributes, place), np.delete(subset.sharpness, place)))
        half = min(margin, max(without - whole, 0) / 2)
        allowed = whole + np.where(training.likeness[a] >= CLOSE_LIKENESS, margin, half)
        swaps = {b: np.where(subset.attributes == a, b, subset.attributes) for b in alike.tolist()}
        losses = {b: loss(Subset(attributes, subset.sharpness)) for b, attributes in swaps.items()}
        if good := [b for b in sorted(losses, key=losses.__getitem__) if losses[b] <= allowed[b]]:
            found[a] = good
    return found
