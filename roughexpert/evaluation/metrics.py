"""How decisions compare with the truth, as counts that add up across folds and pieces of a table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from roughexpert.evaluation.intervals import Spread, Z, wilson
from roughexpert.inference.tables import Verdicts
from roughexpert.knowledge.values import Value
from roughexpert.runtime.kernels import Floats, Ints, Longs
from roughexpert.tables.events import Events

BANDS = 10
NO_DECISION = "(no decision)"


@dataclass(frozen=True, eq=False)
class Metrics:
    """`pairs[truth, decision]` is a weight of cases, with None for no decision.

    `bands[b]` sums, over the cases whose confidence is in the b-th tenth, their weight, their confidence and the
    right ones. `squared_error` is NaN if some case has no probabilities. `spread` is what the interval rests on.
    A log also has its `events`.
    """

    classes: tuple[Value, ...]
    pairs: Counter[tuple[Value, Value | None]]
    bands: Floats
    squared_error: float
    spread: Spread
    events: Events | None = field(default=None, kw_only=True)

    @classmethod
    def of(
        cls, classes: Sequence[Value], truth: Ints, weight: Floats, found: Verdicts, groups: Longs | None = None
    ) -> "Metrics":
        """`truth` and `found.winner` are positions in `classes`, which may go on past those of the knowledge base.

        `groups` numbers each case's patient or machine.
        """
        width, labels = len(classes) + 1, [*classes, None]
        cells, place = np.unique(truth.astype(np.int64) * width + found.winner % width, return_inverse=True)
        sums = np.bincount(place, weight).tolist()
        pairs = {(classes[c // width], labels[c % width]): n for c, n in zip(cells.tolist(), sums, strict=True)}
        known = found.confidence == found.confidence
        confidence, right = found.confidence[known], (found.winner == truth)[known]
        band = np.minimum(confidence * BANDS, BANDS - 1).astype(np.int64)
        bands = np.stack([np.bincount(band, weight[known] * part, BANDS) for part in (1, confidence, right)], axis=1)
        chances, last = found.chances, found.chances.shape[1] - 1
        true = chances[np.arange(len(truth)), np.minimum(truth, last)] * (truth <= last)
        error = float((weight * (np.einsum("ij,ij->i", chances, chances) - 2 * true + 1)).sum())
        return cls(
            tuple(classes),
            Counter(pairs),
            bands.astype(np.float64),
            error,
            Spread.of(found.winner == truth, weight, groups),
        )

    def __add__(self, other: "Metrics") -> "Metrics":
        classes = tuple(dict.fromkeys([*self.classes, *other.classes]))
        return Metrics(
            classes,
            self.pairs + other.pairs,
            self.bands + other.bands,
            self.squared_error + other.squared_error,
            self.spread + other.spread,
            events=self.events and other.events and self.events + other.events,
        )

    @property
    def cases(self) -> float:
        return sum(self.pairs.values())

    @property
    def accuracy(self) -> float:
        return sum(self.pairs[label, label] for label in self.classes) / self.cases

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of the accuracy."""
        return wilson(self.accuracy, self._effective_cases)

    @property
    def commonest(self) -> Value:
        """The class with the most cases."""
        return self.classes[int(self.per_class["cases"].argmax())]

    @property
    def baseline(self) -> float:
        """The accuracy of always answering the commonest class."""
        return float(self.per_class["cases"].max()) / self.cases

    @property
    def beats_guessing(self) -> bool:
        """Whether the accuracy, or else the balanced accuracy, is clearly above that of always giving one answer."""
        seen = self.per_class.query("cases > 0")
        cases = seen["cases"].to_numpy() * self._effective_cases / self.cases
        shrunk = (seen["recall"].to_numpy() * cases + 1) / (cases + 2)
        margin = Z * np.sqrt((shrunk * (1 - shrunk) / (cases + 2)).sum())
        return bool(self.interval[0] > self.baseline or seen["recall"].sum() - margin > 1)

    @property
    def _effective_cases(self) -> float:
        return self.spread.effective_cases(self.accuracy, self.cases)

    @property
    def balanced_accuracy(self) -> float:
        """The mean recall of the classes that have cases."""
        return float(self.per_class["recall"].mean())

    @property
    def brier(self) -> float | None:
        """The mean squared distance of the probabilities from the truth, from 0 (best) to 2."""
        return self.squared_error / self.cases if self.squared_error == self.squared_error else None

    @property
    def confusion(self) -> pd.DataFrame:
        """A row for each true class and a column for each decision."""
        place: dict[Value | None, int] = {label: k for k, label in enumerate([*self.classes, None])}
        counts = np.zeros((len(self.classes), len(place)))
        for (truth, decision), cases in self.pairs.items():
            counts[place[truth], place[decision]] = cases
        frame = pd.DataFrame(counts, pd.Index(self.classes, name="truth"), [*self.classes, NO_DECISION])
        return frame if counts[:, -1].any() else frame.iloc[:, :-1]

    @property
    def per_class(self) -> pd.DataFrame:
        """Each class's cases, how often it was decided, its precision and its recall."""
        counts = self.confusion.to_numpy()
        columns = {"cases": counts.sum(axis=1), "decided": counts.sum(axis=0)[: len(counts)]}
        frame = pd.DataFrame(columns, pd.Index(self.classes, name="decision"))
        right = pd.Series(counts.diagonal(), frame.index)
        return frame.assign(precision=right / frame["decided"], recall=right / frame["cases"])

    @property
    def calibration(self) -> pd.DataFrame:
        """For each tenth of confidence that has cases: how many, their mean confidence and their accuracy."""
        band = np.flatnonzero(self.bands[:, 0])
        cases, confidence, right = self.bands[band].T
        edges = {"from": band / BANDS, "to": (band + 1) / BANDS}
        return pd.DataFrame({**edges, "cases": cases, "confidence": confidence / cases, "accuracy": right / cases})
