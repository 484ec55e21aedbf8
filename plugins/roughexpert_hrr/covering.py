"""Covering: take the purest rule of any decision, remove its rows, and go on with the rest."""

from collections.abc import Iterator

import numpy as np

from roughexpert.plugin import progress
from roughexpert.plugin.toolkit import Term
from roughexpert_hrr.growing import Grower, Grown, Start

CONTENDERS = 4  # decisions for which a rule is grown afresh in each round
STARTS = 32  # attributes from which a stalled round tries combinations
SAMPLE = 1_500  # rows on which it tries them
FRESH = [Start(rank=rank) for rank in range(3)]


def covering(grower: Grower, default: int) -> Iterator[Grown]:
    """Rules for all decisions but the `default`, each grown on the rows that those before it leave."""
    wanted = np.arange(len(grower.class_weights)) != default
    purity = np.full(len(wanted), np.inf)  # of each decision's latest rule
    combining = grower.space.max_length > 1  # until combinations fail to end a stall
    while np.count_nonzero(grower.class_weights) > 1:
        progress("Growing rules")
        found: list[Grown] = []
        for k in np.argsort(-purity, kind="stable").tolist():
            if wanted[k] and grower.class_weights[k] and (len(found) < CONTENDERS or purity[k] == np.inf):
                grown = grower.purest(grower.goal(k), FRESH)
                purity[k] = grown.purity if grown else 0.0
                found += [grown] if grown else []
        if combining and not any(_clear(grower, grown) for grown in found) and _many(grower):
            combined = _combination(grower, int(np.where(wanted, grower.class_weights, -1).argmax()))
            combining = combined is not None and _clear(grower, combined)
            found += [combined] if combined else []
        if not found:
            return
        best = max(found, key=lambda grown: grown.purity)
        yield best
        grower = grower.among(~best.matched)


def _clear(grower: Grower, grown: Grown) -> bool:
    """Whether a rule comes halfway from its decision's share to certainty. If none does, a round stalls."""
    return 2 * grown.purity >= 1 + grower.goal(grown.decision).share


def _many(grower: Grower) -> bool:
    """Whether enough cases go against the majority to reveal a combination."""
    return bool(grower.class_weights.sum() - grower.class_weights.max() > 4 * grower.caution)


def _combination(grower: Grower, decision: int) -> Grown | None:
    """The best climb from half of the rows, within which an attribute that matters only in combination shows."""
    rows = len(grower.rows.weight)
    few = grower.among(np.arange(rows) % -(-rows // SAMPLE) == 0)
    best = few.purest(few.goal(decision), (Start([half]) for half in _halves(few)))
    return best and grower.purest(grower.goal(decision), [Start(best.terms)])


def _halves(grower: Grower) -> Iterator[Term]:
    """Conditions that about half of the rows pass."""
    space = grower.space
    for a, codes in enumerate(space.codes[:STARTS]):
        counts = np.bincount(codes, grower.rows.weight)[1:]
        if np.count_nonzero(counts) > 1 and space.ordered[a]:
            middle = 1 + int(abs(counts.cumsum()[:-1] - counts.sum() / 2).argmin())
            top = int(space.offsets[a + 1] - space.offsets[a]) - 1
            yield a, ((middle + 1, top) if space.direction[a] > 0 else (1, middle),)
        elif np.count_nonzero(counts) > 1:
            yield a, ((1 + int(counts.argmax()),) * 2,)
