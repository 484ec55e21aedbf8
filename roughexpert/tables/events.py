"""Judging alarms as a maintenance team does: by the failures that they warn of, and the call-outs that they waste."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from roughexpert.knowledge.history import History
from roughexpert.knowledge.wording import count
from roughexpert.runtime.kernels import Flags, Floats, Longs
from roughexpert.tables.failures import ROUNDING, LabelledLog, runs_in
from roughexpert.tables.logs import Log

TIMELY, LATE, FALSE, OPEN = "timely", "late", "false", "open"


@dataclass(frozen=True, eq=False)
class Events:
    """The failures and the alarms in a log, as three DataFrames. Times and leads are in the log's own terms.

    - `failures`: each one's `machine`, `time` and `decision`, and the `lead` of its warning, or NaN if it had none.
    - `alarms`: each one's `machine`, `start`, `end`, `readings` and `verdict`. It is `timely` if it starts at most two
      horizons before a failure, `late` if it starts with the failure, `open` if the log ends too soon to tell, and
      otherwise `false`.
    - `machines`: by name, their `readings`, `failures`, those that were `warned` of, `alarms` and `false_alarms`.
    """

    history: History
    dated: bool
    failures: pd.DataFrame
    alarms: pd.DataFrame
    machines: pd.DataFrame

    @classmethod
    def of(cls, labelled: LabelledLog, alarm: Flags) -> "Events":
        """`alarm` is in the log's order."""
        log, failures, judged = labelled.log, labelled.failures, Judged.of(labelled, alarm)
        names = np.array(log.names, object)
        failed = {
            "machine": names[log.machines[failures]],
            "time": shown_times(log, failures),
            "decision": np.array(labelled.classes, object)[labelled.truth[failures]],
            "lead": pd.to_timedelta(judged.leads, unit="s") if log.dated else judged.leads,
        }
        raised = {
            "machine": names[log.machines[judged.firsts]],
            "start": shown_times(log, judged.firsts),
            "end": shown_times(log, judged.lasts),
            "readings": judged.lasts - judged.firsts + 1,
            "verdict": judged.verdicts,
        }
        counted: dict[str, Longs | slice] = {
            "readings": slice(None),
            "failures": failures,
            "warned": failures[~np.isnan(judged.leads)],
            "alarms": judged.firsts,
            "false_alarms": judged.firsts[judged.verdicts == FALSE],
        }
        counts = {name: np.bincount(log.machines[at], minlength=len(names)) for name, at in counted.items()}
        machines = pd.DataFrame(counts, pd.Index(names, name="machine"))
        return cls(
            labelled.history, log.dated, pd.DataFrame(failed), pd.DataFrame(raised), machines[counts["readings"] > 0]
        )

    def __add__(self, other: "Events") -> "Events":
        machines = pd.concat([self.machines, other.machines]).groupby("machine", sort=False).sum()
        failures = pd.concat([self.failures, other.failures], ignore_index=True)
        return Events(
            self.history, self.dated, failures, pd.concat([self.alarms, other.alarms], ignore_index=True), machines
        )

    def __repr__(self) -> str:
        return f"<Events: {' '.join(self.sentences())}>"

    @property
    def warned(self) -> int:
        return int(self.machines["warned"].sum())

    @property
    def false_alarms(self) -> int:
        return int(self.machines["false_alarms"].sum())

    @property
    def false_alarms_per_machine(self) -> float:
        return self.false_alarms / len(self.machines)

    @property
    def false_alarms_per_1000_readings(self) -> float:
        return 1_000 * self.false_alarms / int(self.machines["readings"].sum())

    @property
    def leads(self) -> Floats:
        """Those of the failures that were warned of, in seconds if the log is dated."""
        leads = self.failures["lead"].dropna()
        return np.asarray(leads.dt.total_seconds() if self.dated else leads, np.float64)

    @property
    def median_lead(self) -> str | None:
        """In words, such as "7 days"."""
        return self.history.span(float(np.median(leads)), self.dated) if len(leads := self.leads) else None

    def as_dict(self) -> dict[str, Any]:
        """As plain data, with dates in ISO 8601 and, between dates, leads in seconds."""

        def records(frame: pd.DataFrame) -> Any:
            return json.loads(frame.to_json(orient="records", date_format="iso", date_unit="s"))

        leads = self.failures["lead"]
        rates = ("warned", "false_alarms", "false_alarms_per_machine", "false_alarms_per_1000_readings")
        return {
            **{name: getattr(self, name) for name in rates},
            "failures": records(self.failures.assign(lead=leads.dt.total_seconds() if self.dated else leads)),
            "alarms": records(self.alarms),
            "machines": records(self.machines.reset_index()),
        }

    def sentences(self) -> list[str]:
        """What `evaluate`, `mine` and the report say of them."""
        lines = ["The log has no failure to warn of."]
        if len(self.failures):
            lines = [f"Alarms warned of {self.warned:,} of {count(len(self.failures), 'failure')}."]
        if len(leads := self.leads):
            least, most = (self.history.span(float(x), self.dated) for x in (leads.min(), leads.max()))
            spread = f" at the median, and from {least} to {most}" * (least != most)
            lines.append(f"The lead time was {self.median_lead}{spread}.")
        if self.false_alarms:
            each, rate = (f"{x:.2g}" for x in (self.false_alarms_per_machine, self.false_alarms_per_1000_readings))
            lines.append(
                f"False alarms: {self.false_alarms:,} of {len(self.alarms):,}, which is {float(each):g} for each "
                f"machine and {float(rate):g} in 1,000 readings."
            )
        else:
            lines.append(f"False alarms: none of {len(self.alarms):,}." if len(self.alarms) else "There was no alarm.")
        if waiting := int((self.alarms["verdict"] == OPEN).sum()):
            lines[-1] += f" {waiting:,} came too near the end of the log to judge."
        if self.history.horizon is None and len(self.failures):
            lines.append("Each run of abnormal readings counts as one failure, at its last reading.")
        return lines


@dataclass(frozen=True, eq=False)
class Judged:
    """Each alarm's first and last position in the log, with its verdict, and each failure's lead time or NaN."""

    firsts: Longs
    lasts: Longs
    verdicts: NDArray[np.str_]
    leads: Floats

    @classmethod
    def of(cls, labelled: LabelledLog, alarm: Flags) -> "Judged":
        log, failures = labelled.log, labelled.failures
        firsts, lasts = runs_in(alarm & ~labelled.down, log.starts)
        # A failure may be warned of from one period before the warning is due.
        places = np.arange(len(alarm))
        coming = np.searchsorted(failures, places)
        reach = np.append(log.starts[log.history_of(failures)], len(alarm))[coming]
        earliest = np.append(labelled.onsets - labelled.period * (1 + ROUNDING), np.inf)[coming]
        near = (places >= reach) & (log.times >= earliest)
        # Where an abnormal state lasts for one reading, to detect it then is all that can be asked.
        late = np.zeros(len(alarm), np.bool_)
        late[failures] = labelled.period > 0
        warning = np.flatnonzero(alarm & ~labelled.down & near & ~late)
        warned, first = np.unique(coming[warning], return_index=True)
        leads = np.full(len(failures), np.nan)
        leads[warned] = log.times[failures[warned]] - log.times[firsts[np.searchsorted(lasts, warning[first])]]
        verdicts = np.select(
            [late[firsts], near[firsts], _are_open(labelled, firsts, lasts)], [LATE, TIMELY, OPEN], FALSE
        )
        return cls(firsts, lasts, verdicts, leads)


def _are_open(labelled: LabelledLog, firsts: Longs, lasts: Longs) -> Flags:
    """The alarms that are still on where the labels end, and that a failure soon after would make timely."""
    log = labelled.log
    ends = log.starts[log.history_of(firsts) + 1] - 1
    known = np.cumsum(labelled.truth >= 0)
    patience = labelled.period * (1 if labelled.history.horizon is None else 2)
    found: Flags = (known[lasts] == known[ends]) & (log.times[ends] - log.times[firsts] < patience)
    return found


def shown_times(log: Log, places: Longs) -> Any:
    """The times at these positions in the log, as dates or as numbers."""
    times = log.times[places]
    if log.dated:
        return pd.to_datetime(times, unit="s").round("ms")
    return times if (times % 1).any() or not np.isfinite(times).all() else times.astype(np.int64)
