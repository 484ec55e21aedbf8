"""The failures in a log, and the true decision at each reading."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from roughexpert.knowledge.history import History, duration, written
from roughexpert.knowledge.values import Value
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.kernels import Flags, Floats, Ints, Longs
from roughexpert.tables.columns import Column
from roughexpert.tables.logs import Log

ROUNDING = 1e-9  # so that 0.4 is within 0.3 of 0.1


@dataclass(frozen=True, eq=False)
class LabelledLog:
    """A log with each reading's `truth`, in the log's order: a position among the `classes`, or -1 if it is not known.

    `failures` are positions in the log. A warning of each is due from the time in `onsets`, which is typically
    `period` before it. A machine is `down` at the readings after a failure that still mark it.
    """

    history: History
    log: Log
    classes: Sequence[Value]
    normal: int
    truth: Ints
    failures: Longs
    onsets: Floats
    period: float
    down: Flags

    @classmethod
    def of(cls, history: History, log: Log, classes: Sequence[Value], normal: int, marks: Ints) -> "LabelledLog":
        """`marks` holds the decision column, in the table's order. Under a horizon, `log` restarts at its failures.

        With no horizon the marks are the truth, and each run of abnormal ones ends in a failure.
        """
        marks = marks[log.order]
        marked = (marks >= 0) & (marks != normal)
        if history.horizon is None:
            known = np.flatnonzero(marks >= 0)
            firsts, lasts = (known[ends] for ends in runs_in(marked[known], log.take(known).starts))
            period = float(np.median(log.times[lasts] - log.times[firsts])) if len(lasts) else 0.0
            return cls(history, log, classes, normal, marks, lasts, log.times[firsts], period, np.zeros_like(marked))
        period = horizon_in(history, log)
        goes_on = np.append(log.machines[1:] == log.machines[:-1], False)
        down = marked & np.roll(marked & goes_on, 1)
        last = np.repeat(log.starts[1:] - 1, np.diff(log.starts))
        ahead = log.times[last] - log.times
        truth = np.where(marked[last] & (ahead <= period * (1 + ROUNDING)), marks[last], np.int32(normal))
        truth[down | (~(marked | goes_on)[last] & (ahead < period * (1 - ROUNDING)))] = -1
        failures = np.flatnonzero(marked & ~down)
        if log.dated and not duration(history.horizon)[1]:
            history = replace(history, horizon=written(period))
        return cls(history, log, classes, normal, truth, failures, log.times[failures] - period, period, down)

    def take(self, places: Longs) -> "LabelledLog":
        """Just the readings at these ascending positions."""
        kept = np.isin(self.failures, places)
        return replace(
            self,
            log=self.log.take(places),
            truth=self.truth[places],
            failures=np.searchsorted(places, self.failures[kept]),
            onsets=self.onsets[kept],
            down=self.down[places],
        )


@dataclass(frozen=True, eq=False)
class Readings:
    """The whole log that some cases come from: a window also holds readings that are no case.

    `columns` are in the table's order.
    """

    labelled: LabelledLog
    columns: tuple[Column, ...]

    @property
    def log(self) -> Log:
        return self.labelled.log


def runs_in(flags: Flags, starts: Longs) -> tuple[Longs, Longs]:
    """The first and the last position of each run of true flags. No run goes on into the next history."""
    joined = np.zeros(len(flags) + 1, np.bool_)
    joined[1:-1] = flags[1:] & flags[:-1]
    joined[starts] = False
    return np.flatnonzero(flags & ~joined[:-1]), np.flatnonzero(flags & ~joined[1:])


def horizon_in(history: History, log: Log) -> float:
    """The horizon in the log's own times. One step of dates is the median time from a reading to the next."""
    amount, is_time = duration(history.horizon or "")
    if is_time and not log.dated:
        problem = "there is no --time" if history.time is None else f"{history.time!r} holds numbers"
        raise InputError(f"A horizon of {history.horizon} needs dates, and {problem}. Give it as a plain number.")
    if is_time or not log.dated:
        return amount
    steps = np.diff(log.times)[np.diff(log.machines) == 0]
    return amount * float(np.median(steps)) if len(steps) else amount
