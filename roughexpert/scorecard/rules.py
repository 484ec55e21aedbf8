"""Sets of rules as arrays, so that a million candidates cost no Python objects."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from roughexpert.knowledge.scale import Runs, codes_in, runs_of
from roughexpert.runtime.kernels import Flags, Floats, Ints, Longs

Term = tuple[int, Runs]
"""A coded condition: an attribute's position, and the codes that satisfy it."""


@dataclass(frozen=True, eq=False)
class RuleSet:
    """Rule r is "if `terms[t]` for every t in `items[starts[r]:starts[r + 1]]`, then class `decision[r]`".

    A rule tests an attribute at most once. `layer` counts from 1. `weight` is for `resolve: score`.
    """

    terms: Sequence[Term]
    starts: Longs
    items: Ints
    decision: Ints
    layer: Ints | None = None
    weight: Floats | None = None

    @classmethod
    def of(
        cls,
        rules: Iterable[tuple[Mapping[int, Iterable[int]], int]],
        layer: ArrayLike | None = None,
        weight: ArrayLike | None = None,
    ) -> "RuleSet":
        """From pairs such as `({attribute: codes, ...}, decision)`."""
        return cls.of_terms(
            (([(int(a), runs_of(codes)) for a, codes in tests.items()], decision) for tests, decision in rules),
            layer,
            weight,
        )

    @classmethod
    def of_terms(
        cls,
        rules: Iterable[tuple[Iterable[Term], int]],
        layer: ArrayLike | None = None,
        weight: ArrayLike | None = None,
    ) -> "RuleSet":
        """From pairs of terms and a decision."""
        known: dict[Term, int] = {}
        starts, decisions = [0], []
        items: list[int] = []
        for terms, decision in rules:
            items += [known.setdefault(term, len(known)) for term in terms]
            starts.append(len(items))
            decisions.append(decision)
        return cls(
            tuple(known),
            np.array(starts, np.int64),
            np.array(items, np.int32),
            np.array(decisions, np.int32),
            None if layer is None else np.array(layer, np.int32),
            None if weight is None else np.array(weight, np.float64),
        )

    @classmethod
    def of_values(cls, sizes: Ints, starts: Longs, attributes: Ints, codes: Ints, decision: Ints) -> "RuleSet":
        """From flat arrays of "attribute = code" conditions, sliced by `starts`. `sizes` is the table's."""
        offsets = np.concatenate([[0], np.cumsum(sizes)])
        values = offsets[attributes] + codes
        present = np.bincount(values, minlength=offsets[-1]) > 0
        used = np.flatnonzero(present)
        owners = np.searchsorted(offsets, used, side="right") - 1
        terms = [(a, ((c, c),)) for a, c in zip(owners.tolist(), (used - offsets[owners]).tolist(), strict=True)]
        items = (np.cumsum(present, dtype=np.int32) - 1)[values]
        return cls(terms, np.asarray(starts, np.int64), items, np.asarray(decision, np.int32))

    @classmethod
    def concat(cls, parts: Sequence["RuleSet"]) -> "RuleSet":
        """The rules of one or more sets in turn. Layers and weights stay only if every part has them."""
        known: dict[Term, int] = {}
        places = [np.array([known.setdefault(term, len(known)) for term in part.terms], np.int32) for part in parts]

        def shared(arrays: list[NDArray[Any] | None]) -> NDArray[Any] | None:
            given = [array for array in arrays if array is not None]
            return np.concatenate(given) if len(given) == len(arrays) else None

        return cls(
            tuple(known),
            np.concatenate([[0], *(part.lengths for part in parts)]).cumsum(),
            np.concatenate([place[part.items] for place, part in zip(places, parts, strict=True)]),
            np.concatenate([part.decision for part in parts]),
            shared([part.layer for part in parts]),
            shared([part.weight for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.decision)

    @property
    def lengths(self) -> Longs:
        """The count of conditions of each rule."""
        return np.diff(self.starts)

    @cached_property
    def runs(self) -> Longs:
        """A row of (term, attribute, first code, last code) for each run of each term that some rule has."""
        in_use = np.zeros(len(self.terms), np.bool_)
        in_use[self.items] = True
        used = in_use.nonzero()[0].tolist()
        terms = [self.terms[t] for t in used]
        owners = np.array([used, [a for a, _ in terms]], np.int64).T.repeat([len(runs) for _, runs in terms], axis=0)
        ends = np.fromiter(chain.from_iterable(chain.from_iterable(runs for _, runs in terms)), np.int64)
        return np.ascontiguousarray(np.concatenate([owners, ends.reshape(-1, 2)], axis=1))

    def terms_of(self, rule: int) -> list[Term]:
        return [self.terms[item] for item in self.items[self.starts[rule] : self.starts[rule + 1]].tolist()]

    def conditions(self, rule: int) -> dict[int, list[int]]:
        """One rule's conditions in the form that `of` takes."""
        return {attribute: codes_in(runs) for attribute, runs in self.terms_of(rule)}

    def take(self, rules: Longs | Ints | Flags) -> "RuleSet":
        """Some rules, by position or by mask."""
        chosen = np.arange(len(self))[rules]
        lengths = self.lengths[chosen]
        starts = np.concatenate([[0], np.cumsum(lengths)])
        return RuleSet(
            self.terms,
            starts,
            self.items[np.repeat(self.starts[chosen] - starts[:-1], lengths) + np.arange(starts[-1])],
            self.decision[chosen],
            None if self.layer is None else self.layer[chosen],
            None if self.weight is None else self.weight[chosen],
        )
