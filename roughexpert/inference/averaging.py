"""Averaging a decision over what unknown values might have been, by the profile of the training cases.

A case's known values say which groups of past cases it resembles, and each group has its own distribution of the
unknown ones. The rules are run on those possible cases, so the average is still what the rules say.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import product
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from roughexpert.inference.lookahead import Lookahead
from roughexpert.inference.memory import Recent
from roughexpert.inference.program import UNKNOWN, Stage
from roughexpert.inference.reasoning import Reasoning
from roughexpert.inference.standing import Span, Standard
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.profile import SMOOTHING, Distribution, Profile
from roughexpert.knowledge.scale import MISSING, Scale

if TYPE_CHECKING:
    from roughexpert.runtime.kernels import Floats, Ints, Longs

MOST_COMBINATIONS = 256  # with more, each group gets a sample
DRAWS = 32

Run = Callable[["Ints"], tuple["Ints", "Floats"]]
"""From `codes[attribute, case]` to each case's winner and `chances[case, class]`."""


class Mixture:
    """A profile in codes. `scales` holds, by the attribute's position, the scale on which its value is evidence."""

    def __init__(self, profile: Profile, lookahead: Lookahead, standards: Sequence[Standard]) -> None:
        program = lookahead.program
        self._lookahead, self._trust, self._standards = lookahead, profile.trust, standards
        concluded = {stage.attribute for stage in program.stages} | program.decided
        self._profiled = {
            a: profile.attributes[scale.name]
            for a, scale in enumerate(program.scales)
            if scale.name in profile.attributes and a not in concluded
        }
        sizes = np.sum(next(iter(profile.attributes.values())).cases, axis=1) + 1e-9
        self._prior = np.log(sizes)
        self.scales: dict[int, Scale] = {}
        self._evidence: dict[int, Floats] = {}  # [code, group], with a last row of zeros for UNKNOWN
        for a, item in self._profiled.items():
            if (attribute := program.scales[a].attribute).formula is None or a in program.computed:
                self.scales[a] = Scale(attribute, tuple(map(float, item.bins)) if attribute.type == "number" else ())
                logs = np.log(_by_code(self.scales[a], item, SMOOTHING) + 1e-300)
                logs[MISSING] *= standards[a].blank == MISSING
                self._evidence[a] = np.vstack([logs - logs.max(axis=1, keepdims=True), np.zeros(len(sizes))])
        self._recent: Recent[object, tuple[Longs, Floats]] = Recent.of_size(8 * len(sizes))
        self._chances = cache(lambda a: _by_code(program.scales[a], self._profiled[a], SMOOTHING / 4))

    def memberships(self, codes: Mapping[int, Ints | Longs | int], rows: int) -> Floats:
        """`[row, group]`, from codes on `scales`. An attribute that is left out, or UNKNOWN, says nothing."""
        logs = np.zeros((rows, len(self._prior)))
        for a, own in codes.items():
            logs += self._evidence[a][own]
        logs = self._prior + self._trust * logs
        odds: Floats = np.exp(logs - logs.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        return odds

    def by_group(self, codes: Sequence[int], reasoning: Reasoning, run: Run) -> Floats | None:
        """`[group, class]`: the mean probabilities over a case's unknown values. None if one has no profile."""
        options = {}
        for a, span in reasoning.free.items():
            waiting = [
                (stage, fails[UNKNOWN] & prospect.pending)
                for stage, prospect in reasoning.prospects.items()
                if (fails := self._lookahead.screens[stage].fails.get(a)) is not None
            ]
            if any(pending for _, pending in waiting):
                if a not in self._profiled:
                    return None
                key = a, span, *waiting
                options[a] = self._recent.get(key) or self._recent.keep(key, self._options(a, span, waiting))
        picks, weights = _combinations([chances for _, chances in options.values()], len(self._prior))
        cases = np.repeat(np.array(codes, np.int32)[:, None], picks.shape[1], axis=1)
        for (a, (values, _)), own in zip(options.items(), picks, strict=True):
            cases[a] = values[own]
        winner, chances = run(cases)
        unrated = np.isnan(chances).any(axis=1)  # a hand-written rule with no confidence decided
        chances[unrated] = winner[unrated, None] == np.arange(chances.shape[1])
        found: Floats = np.einsum("gs,sk->gk", weights, chances)
        return found

    def _options(self, a: int, span: Span, waiting: list[tuple[Stage, int]]) -> tuple[Longs, Floats]:
        """One code for each way that a value can bear on the pending rules, and `chances[way, group]`."""
        screens = self._lookahead.screens
        first = max(span[0], MISSING + (self._standards[a].blank != MISSING))
        starts = self._lookahead.telling_codes(a, (first, span[1]))
        masses = np.add.reduceat(self._chances(a)[: span[1] + 1], starts, axis=0) + 1e-12
        ways: dict[tuple[int, ...], list[int]] = {}
        for i, code in enumerate(starts):
            ways.setdefault(tuple(screens[stage].fails[a][code] & rules for stage, rules in waiting), []).append(i)
        chances = np.array([masses[own].sum(axis=0) for own in ways.values()])
        return np.array([starts[own[0]] for own in ways.values()]), chances / chances.sum(axis=0)


def _by_code(scale: Scale, item: Distribution, smoothing: float) -> Floats:
    """`[code, group]`: the probability of each code. A cut inside one of the profile's bins splits it evenly."""
    counts = np.array(item.cases, np.float64).T
    overall = counts.sum(axis=1, keepdims=True) + 0.5 * counts.any(axis=1, keepdims=True)
    shares = (counts + smoothing * overall / (overall.sum() + 1e-9)) / (counts.sum(axis=0) + smoothing)
    found = np.zeros((scale.top + 1, shares.shape[1]))
    found[MISSING] = shares[0]
    if scale.attribute.type != "number":
        named = [scale.code(label) for label in item.bins]
        others = np.setdiff1d(np.arange(1, scale.top), named)
        found[named], found[others], found[scale.top] = shares[1:-1], shares[-1] / max(len(others), 1), 0
        return found
    tops = [float(top) for top in item.bins]
    low, high = np.clip(scale.attribute.range or (-np.inf, np.inf), -1e300, 1e300)
    edges = [np.nextafter(min([low, *tops]), -np.inf), *tops, np.nextafter(max([high, *tops]), np.inf)]
    below = np.vstack([np.zeros(shares.shape[1]), shares[1:].cumsum(axis=0)])
    at_cuts = np.array([np.interp([-np.inf, *scale.cuts, np.inf], edges, group) for group in below.T]).T
    found[1:] = np.maximum(np.diff(at_cuts, axis=0), 0)
    return found


def _combinations(options: list[Floats], groups: int) -> tuple[Longs, Floats]:
    """`picks[attribute, case]` among each attribute's options, and `weights[group, case]`, which sum to 1."""
    if math.prod(map(len, options)) <= MOST_COMBINATIONS:
        picks = np.array(list(product(*(range(len(chances)) for chances in options))), np.int64).T
        weights = np.ones((groups, picks.shape[1]))
        for chances, own in zip(options, picks, strict=True):
            weights *= chances[own].T
        return picks, weights
    # A Latin hypercube with a fixed seed, so that a case always gets the same answer.
    random, drawn = np.random.default_rng(0), []
    for chances in options:
        levels = (random.permuted(np.tile(np.arange(DRAWS), (groups, 1)), axis=1) + random.random((groups, 1))) / DRAWS
        drawn.append((chances.cumsum(axis=0)[:-1, :, None] < levels).sum(axis=0).ravel())
    picks, place = np.unique(drawn, axis=1, return_inverse=True)
    weights = np.zeros((groups, picks.shape[1]))
    np.add.at(weights, (np.arange(groups).repeat(DRAWS), place.ravel()), 1 / DRAWS)
    return picks, weights


def best_estimate(
    decision: Decision, reasoning: Reasoning, by_group: Floats, memberships: Floats, bare: NDArray[np.bool_]
) -> tuple[Longs, Floats]:
    """Each row's winner and `chances[row, class]`. A `bare` row has no evidence, and gets the past cases' shares."""
    final, chances = reasoning.final, np.einsum("rg,gk->rk", memberships, by_group)
    if not reasoning.doubt.unknown:
        return np.full(len(chances), final.winner), chances
    winner = (chances * (final.stage.figures.cost or 1)).argmax(axis=1)
    if decision.cases and bare.any():
        chances[bare] = [(decision.outcome(label).cases or 0) / decision.cases for label in final.stage.classes]
        winner[bare] = chances[bare].argmax(axis=1)
    return winner, chances
