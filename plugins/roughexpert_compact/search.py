"""The search for rules that would add most to one class's score."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from roughexpert.plugin import Bits, Floats, Requirements, RuleSet
from roughexpert.plugin.toolkit import Extent
from roughexpert_compact.climbing import MOVES, Draft, Scratch, SearchSpace, climb, focus, match, ordered
from roughexpert_compact.complexity import ComplexityPenalty
from roughexpert_compact.conditions import NEVER, GainScale
from roughexpert_compact.teacher import DistillationSet

FOCUS = 2_000  # rows that a climb looks at, and one in twenty of a large table's
LARGE = 4 * FOCUS  # with more rows, sampling alone would put conditions into a rule
RUN = re.compile(b"\x01+")
Terms = list[tuple[int, tuple[tuple[int, int], ...]]]


@dataclass(frozen=True, eq=False)
class Candidate:
    """A rule, the rows of the data that it matches, and its cost as a multiple of the complexity's price."""

    draft: Draft
    decision: int
    bits: Bits
    size: float

    @property
    def extent(self) -> Extent:
        return Extent(self.decision, set(self.draft.prices.nonzero()[0].tolist()), self.bits)


class RuleSearch:
    """Finds rules for a data. Each argues for its class on the real rows, and needs all its conditions there."""

    def __init__(
        self,
        data: DistillationSet,
        complexity: ComplexityPenalty,
        negations: bool,
        max_length: int | None,
        random: np.random.Generator,
        requirements: Requirements,
    ) -> None:
        table, (attributes, rows) = data.table, data.codes.shape
        offsets = np.concatenate([[0], np.cumsum(table.sizes, dtype=np.int64)])
        widest = int(table.sizes.max(initial=0))
        self.data, self.random, self.complexity = data, random, complexity
        self._space = SearchSpace(
            data.codes,
            np.add(data.codes.T, offsets[:-1].astype(np.int32), order="C").view(np.uint32),
            offsets,
            ordered(table),
            self.complexity.condition_price,
            self.complexity.extra,
            negations,
            min(max_length or attributes, attributes),
        )
        self._scratch = Scratch(
            rows=np.empty(rows + 1, np.uint32),
            packed=np.empty(rows, np.int64),
            failures=np.empty(rows, np.int64),
            queue=np.empty(rows + 1, np.uint32),
            bins=np.empty(offsets[-1], np.int64),
            order=np.empty(widest, np.int64),
            keys=np.empty(widest),
            profits=np.empty(attributes),
        )
        self._blank = Draft(np.ones(offsets[-1], np.bool_), np.zeros(attributes))
        self._offers = _copy(self._blank)
        self._requirements = requirements
        self._others = data.target.sum(axis=0) - data.target
        self._shares = table.class_weights / table.class_weights.sum()

    def find(
        self, gradients: Floats, decision: int, penalty: float, starts: int, near: Iterable[Draft]
    ) -> list[Candidate]:
        """Rules that meet the requirements. Where none does, the other classes' rows count for more and more."""
        found, near = list[Candidate](), list(near)
        for toll in () if decision == self._requirements.normal else (0.02, 0.1, 0.5):
            steeper = gradients - toll * self._others[decision][:, None] * [1, 0]
            climbed = self._climbed(steeper, decision, penalty, starts, near)
            rules = RuleSet.of_terms((self.terms(rule), decision) for rule in climbed)
            for r, rule in enumerate(climbed):
                conformed = self._requirements.conformed(self.data.table, rules.take(np.array([r])))
                if self._requirements.met_by(self.data.table, conformed).any():
                    terms = conformed.terms_of(0)
                    found += filter(None, [rule if terms == self.terms(rule) else self.adopt(terms, decision)])
            if found and len(found) >= len(climbed):
                break
        return found

    def _climbed(
        self, gradients: Floats, decision: int, penalty: float, starts: int, near: Iterable[Draft]
    ) -> list[Candidate]:
        """The rules reached by climbing from the `starts` best single conditions, and from the rules in `near`."""
        count, gain_scale = self._focus(gradients, penalty, max(FOCUS, len(gradients) // 20))
        drafts = [*self._openings(count, gain_scale, starts), *map(_copy, near)]
        hopes = [climb(self._space, self._scratch, count, gain_scale, draft, self._offers, MOVES) for draft in drafts]
        if len(gradients) > LARGE and drafts:
            drafts = [drafts[int(np.argmax(hopes))]]
            climb(
                self._space,
                self._scratch,
                *self._focus(gradients, penalty, 2 * len(gradients)),
                drafts[0],
                self._offers,
                MOVES,
            )
        found = [self._match(draft, decision, prune=True) for draft in drafts]
        return [rule for rule in found if rule is not None]

    def adopt(self, terms: Terms, decision: int) -> Candidate | None:
        """A rule from elsewhere, just as it is. None unless it argues for its class and is short enough."""
        if len(terms) > self._space.max_length:
            return None
        return self._match(self._draft(terms), decision, prune=False)

    def exact_match(self, gradients: Floats) -> list[Draft]:
        """The rule that spells out the real row explained worst, unless it would be too long to climb from.

        It finds combinations of which no part says anything alone.
        """
        table = self.data.table
        if len(table.scales) > min(self._space.max_length, MOVES):
            return []
        codes = table.codes[:, gradients[: len(table), 0].argmax()].tolist()
        return [self._draft([(a, ((code, code),)) for a, code in enumerate(codes)])]

    def terms(self, rule: Candidate) -> Terms:
        """For each attribute that a rule tests, the runs of codes that it accepts."""
        offsets, allowed = self._space.offsets, rule.draft.allowed.tobytes()
        return [
            (a, tuple((run.start(), run.end() - 1) for run in RUN.finditer(allowed[offsets[a] : offsets[a + 1]])))
            for a in rule.draft.prices.nonzero()[0].tolist()
        ]

    def _draft(self, terms: Terms) -> Draft:
        draft, offsets = _copy(self._blank), self._space.offsets
        for a, runs in terms:
            passes = draft.allowed[offsets[a] : offsets[a + 1]]
            passes.fill(False)
            for first, last in runs:
                passes[first : last + 1] = True
            draft.prices[a] = self.complexity.condition_price[a]
        return draft

    def _focus(self, gradients: Floats, penalty: float, most: int) -> tuple[int, GainScale]:
        count, unit, whole = focus(gradients, most, self.random.random(), self._scratch)
        return count, GainScale(unit, whole, penalty)

    def _openings(self, count: int, gain_scale: GainScale, starts: int) -> Iterator[Draft]:
        """Rules of one condition: the best on each of the best attributes."""
        if not starts:
            return
        climb(self._space, self._scratch, count, gain_scale, self._blank, self._offers, 0)
        profits, offsets = self._scratch.profits, self._space.offsets
        for a in (-profits).argsort(kind="stable")[:starts].tolist():
            if profits[a] > NEVER / 2:
                draft, own = _copy(self._blank), slice(offsets[a], offsets[a + 1])
                draft.allowed[own], draft.prices[a] = self._offers.allowed[own], self._offers.prices[a]
                yield draft

    def _match(self, draft: Draft, decision: int, prune: bool) -> Candidate | None:
        table, bits = self.data.table, np.empty((self.data.codes.shape[1] + 63) // 64, np.uint64)
        confidence = match(
            self._space, draft, decision, table.decision, table.weight, prune, self._scratch.failures, bits
        )
        if confidence <= self._shares[decision] * (1 + 1e-9):
            return None
        return Candidate(draft, decision, bits, 1 + float(draft.prices.sum()) / self.complexity.price)


def _copy(draft: Draft) -> Draft:
    return Draft(draft.allowed.copy(), draft.prices.copy())
