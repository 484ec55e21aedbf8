"""Choosing the columns, windows and indices that the rules may test, by what each gains on held-out machines.

Neighbouring readings are near copies, so a rule search that saw every column would find many rules that only fit the
quirks of one machine. Here each gain is first divided by the design effect, and the rules get only what then pays.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from roughexpert.mining.discovery.boosting import cross_validated
from roughexpert.mining.discovery.sample import Bins
from roughexpert.mining.history.candidates import Option, Pool
from roughexpert.runtime.kernels import Floats

MOST_CHOSEN = 8
LEAST_SHARE = 0.15  # of the loss, that a further option must save, since it may bring many small rules
MOST_STEPS = 2 * MOST_CHOSEN


@dataclass(frozen=True, eq=False)
class Choice:
    """Some options, and how small trees on them do on held-out readings. `scale` readings are worth one case."""

    options: tuple[Option, ...]
    chances: Floats
    losses: Floats  # by class
    scale: float

    @classmethod
    def of(cls, pool: Pool, options: Sequence[Option], extra: Sequence[Bins] = ()) -> "Choice":
        sample, columns = pool.sample, [*(option.bins for option in options), *extra]
        held_out = cross_validated(columns or [np.zeros(len(sample.rows), np.uint8)], sample)
        errors = (sample.decision == np.arange(sample.classes)[:, None]) - held_out.chances
        scale = pool.batches.design_effect(errors, sample.weight)
        return cls(
            tuple(options), held_out.chances, np.bincount(sample.decision, held_out.loss).astype(np.float64), scale
        )

    @property
    def loss(self) -> float:
        return float(self.losses.sum())

    def cost(self, scale: float) -> float:
        return self.loss / scale + sum(option.price for option in self.options)

    def saves_much_on(self, other: "Choice") -> bool:
        """A rare class may gain much, though that is little of the whole loss."""
        saved = 1 - self.losses[1:] / other.losses[1:]
        return self.loss <= (1 - LEAST_SHARE) * other.loss or bool(saved.max() >= 2 * LEAST_SHARE)

    def beats(self, other: "Choice") -> bool:
        return self.cost(other.scale) < other.cost(other.scale)


def chosen(pool: Pool, kept: Collection[str], combine: bool) -> Choice:
    """The columns that are `kept`, and whatever pays beside them. An index must beat the best choice without one."""
    start = Choice.of(pool, [option for name, option in pool.columns.items() if name in kept])
    plain = _forward(pool, start, [])
    if not combine or not (indices := list(pool.indices())):
        return plain
    mixed = _forward(pool, start, indices)
    return min(plain, mixed, key=lambda choice: choice.cost(mixed.scale))


def _forward(pool: Pool, start: Choice, indices: Sequence[Option]) -> Choice:
    """Stepwise selection. After each step, an earlier option goes if it no longer pays."""
    present, fixed = start, len(start.options)
    for _ in range(MOST_STEPS):
        if len(present.options) >= fixed + MOST_CHOSEN or (better := _extended(pool, present, indices)) is None:
            break
        present = better
        for option in present.options[fixed:-1]:
            fewer = Choice.of(pool, [other for other in present.options if other is not option])
            present = present if present.beats(fewer) else fewer
    return present


def _extended(pool: Pool, present: Choice, indices: Sequence[Option]) -> Choice | None:
    """The choice with the best further option that pays.

    Any sensor that wanders tells a machine's age, and old machines fail more. An option that says much less than the
    age itself must pay beside it.
    """
    options = [option for option in (*pool.promising(present.chances), *indices) if option not in present.options]
    trials = [trial for option in options if (trial := Choice.of(pool, (*present.options, option))).beats(present)]
    trials = [trial for trial in trials if not present.options or trial.saves_much_on(present)]
    if not trials:
        return None
    aged = Choice.of(pool, present.options, [pool.age])
    for trial in sorted(trials, key=lambda trial: trial.cost(present.scale)):
        if 2 * (present.loss - trial.loss) >= present.loss - aged.loss:
            return trial
        if Choice.of(pool, trial.options, [pool.age]).beats(aged):
            return trial
    return None
