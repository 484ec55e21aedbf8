"""Ways to split cases into those that train and those that test."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from roughexpert.mining.settings import Settings
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.kernels import Flags, Longs
from roughexpert.tables.cases import Cases, column_position
from roughexpert.tables.logs import groups_of, times_of


@dataclass(frozen=True, eq=False)
class Study:
    """Training cases, and for each its group, or its rank in time if the study `is_forward`.

    `copies` counts the rows that were left out as copies of others.
    """

    cases: Cases
    settings: Settings
    keys: Longs | None = None
    copies: int = 0
    is_forward: bool = False

    @classmethod
    def of(cls, frame: pd.DataFrame, cases: Cases, settings: Settings) -> "Study":
        if cases.readings is not None:
            log = cases.readings.log
            places = log.places[cases.rows]
            is_one = (machines := log.machines[places]).min() == machines.max()
            return cls(cases, settings, places if is_one else machines, is_forward=bool(is_one))
        name = settings.time if settings.group is None else settings.group
        if name is None and cases.identifier is not None:
            cells = frame.iloc[cases.rows, column_position(frame, cases.identifier)]
            return cls(cases, settings, fold_groups(cells, blanks_together=False))
        if name is None:
            return cls(cases, settings)
        cells = frame.iloc[cases.rows, column_position(frame, name)]
        keys = _time_ranks(cells, name) if settings.group is None else fold_groups(cells, blanks_together=True)
        if keys.min() == keys.max():
            raise InputError(f"{name!r} has only one value, so it cannot split the cases.")
        return cls(cases, settings, keys, is_forward=settings.group is None)

    def __len__(self) -> int:
        return len(self.cases.decision)

    @property
    def group(self) -> str | None:
        """The column whose values each stay in one fold: the user's, or else a repeating identifier."""
        return None if self.is_forward else self.settings.group or self.cases.identifier

    def take(self, rows: Flags | Longs) -> "Study":
        return replace(self, cases=self.cases.take(rows), keys=None if self.keys is None else self.keys[rows])

    def folds(self, count: int) -> list[tuple[Flags, Flags]]:
        """Masks of the training and test cases of up to `count` folds. Too few cases, groups or times give fewer."""
        random, decision = np.random.default_rng(self.settings.seed), self.cases.decision
        if self.keys is not None and self.is_forward:
            earlier = np.searchsorted(np.sort(self.keys), self.keys)
            period = np.ceil(earlier * (count + 1) / len(self) + 1e-9)
            folds = [(period < p, period == p) for p in np.unique(period)[1:]] or _last_time(self.keys)
            return [(known, test) for train, test in folds if (known := self._known_before(train, test)).any()]
        group = np.arange(len(self)) if self.keys is None else np.unique(self.keys, return_inverse=True)[1]
        # Groups are dealt out by their rarest class, so that each fold gets its share of every class.
        rarity = np.argsort(np.argsort(np.bincount(decision), kind="stable"))
        rarest = np.full(group.max() + 1, len(rarity))
        np.minimum.at(rarest, group, rarity[decision])
        dealt = np.empty(len(rarest), np.int64)
        dealt[np.lexsort((random.permutation(len(rarest)), rarest))] = np.arange(len(rarest)) % count
        return [(dealt[group] != k, dealt[group] == k) for k in range(min(count, len(rarest))) if len(rarest) > 1]

    def _known_before(self, train: Flags, test: Flags) -> Flags:
        """Under a horizon, the label of a reading just before the test period tells of a failure within it."""
        if (readings := self.cases.readings) is None or readings.labelled.history.horizon is None:
            return train
        times = readings.log.times[readings.log.places[self.cases.rows]]
        return train & np.asarray(times + readings.labelled.period < times[test].min(), np.bool_)

    def split_in_words(self, folds: int, used: int | None = None) -> str:
        """How the cases were split, when `used` of `folds` folds were run."""
        if self.is_forward:
            periods, clock = used or folds, self.settings.time or "row"
            return f"forward in time by {clock}, over {periods} later period{'s' * (periods > 1)}"
        method = f"{folds}-fold cross-validation" if used in (None, folds) else f"1 fold of {folds} held out"
        return f"stratified {method}" if self.group is None else f"{method}, grouped by {self.group}"


def _last_time(keys: Longs) -> list[tuple[Flags, Flags]]:
    return [(keys < keys.max(), keys == keys.max())] if keys.min() < keys.max() else []


def fold_groups(cells: "pd.Series[Any]", blanks_together: bool) -> Longs:
    """The rows that must stay in one fold. The blanks are one group, or else one each."""
    groups = groups_of(cells)
    blanks = groups.max(initial=0) + 1 + (0 if blanks_together else np.arange(len(groups)))
    return np.where(groups < 0, blanks, groups)


def _time_ranks(cells: "pd.Series[Any]", name: str) -> Longs:
    return np.unique(times_of(cells, name)[0], return_inverse=True)[1]
