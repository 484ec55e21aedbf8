"""Watching machines a reading at a time, with just enough of each one's history."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from threading import Lock
from typing import TYPE_CHECKING, Any

from roughexpert.inference.diagnosis import Diagnoses
from roughexpert.inference.engine import Engine, check_threshold
from roughexpert.inference.intake import MOST_LAYOUTS, Past, as_dict, number_in
from roughexpert.inference.memory import Recent
from roughexpert.inference.standing import marks_failure
from roughexpert.inference.windows import Held, Windows
from roughexpert.knowledge.attributes import formula_order
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.history import taint
from roughexpert.knowledge.values import Value, Vocabulary, case_key, is_missing, number, text
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike

if TYPE_CHECKING:
    import pandas as pd

MAX_MACHINES = 100_000


@dataclass(slots=True)
class _Machine:
    """The time of its latest reading, its windows, and each decision's class with how long that has held.

    `flags` has the same windows over 1 for a rejected number and 0 for any other, or None while all would be 0.
    """

    held: Held
    flags: Held | None = None
    readings: int = 0
    runs: dict[str, tuple[Value | None, int]] = field(default_factory=dict)
    latest: float = 0
    spelt: object = None

    def alarm(self, target: Decision, decision: Value | None) -> bool:
        """Count one more decision, and say whether it is an alarm."""
        before, held = self.runs.get(name := target.attribute.name, (None, 0))
        held = held + 1 if decision == before else 1
        self.runs[name] = decision, held
        return decision is not None and decision != target.default and held >= target.alarm_after


class Monitor:
    """Diagnoses a live log. Each machine's readings must come in order of time. Safe to share between threads.

    A reading that is refused, with an InputError, changes nothing.
    """

    def __init__(self, kb: KnowledgeBase | Engine, max_machines: int = MAX_MACHINES) -> None:
        self.engine = engine = kb if isinstance(kb, Engine) else Engine(kb)
        if (history := engine.kb.history) is None:
            raise InputError("The knowledge base has no `history`, so there is nothing to watch. Use an Engine.")
        self._history, self._most, self._lock = history, max_machines, Lock()
        self._machines: dict[str, _Machine] = {}
        attributes, program, standards = engine.kb.attributes, engine.first.program, engine.first.intake.standards
        position = {name: a for a, name in enumerate(attributes)}
        used = {program.scales[a].name for own in engine.diagnosers.values() for a in own.program.computed}
        self._results = [(name, position[name]) for name in used if attributes[name].reads_history]
        inputs = dict.fromkeys(source for name, _ in self._results for source in attributes[name].inputs)
        self._inputs = [(name, program.scales[position[name]], standards[position[name]]) for name in inputs]
        formulas = {
            name: attributes[name].expression
            for name in formula_order(attributes)
            if name in used and inputs.keys() >= set(attributes[name].inputs)
        }
        self._windows, self._taints = Windows(formulas), Windows({n: taint(tree) for n, tree in formulas.items()})
        self._marked = {item.name: item for item in engine.kb.decisions if history.horizon}
        self._marks = Recent[tuple[str, str], bool](MOST_LAYOUTS)
        self._wanted = [*inputs, *filter(None, (history.group, history.time)), *self._marked]
        self._finder, self._layouts = Vocabulary(self._wanted), Recent[tuple[str, ...], dict[str, str]](MOST_LAYOUTS)

    def __len__(self) -> int:
        """The count of machines that it knows."""
        return len(self._machines)

    def diagnose(self, reading: Mapping[str, Any] | pd.Series[Any], min_confidence: float = 0) -> Any:
        """As `Engine.diagnose`, in the light of the machine's earlier readings, and with `alarm` set."""
        check_threshold(min_confidence)
        case = reading if type(reading) is dict else as_dict(reading)
        fields = self._fields(case)
        return self._next(case, fields, self._time(fields), min_confidence)

    def diagnose_log(
        self, readings: pd.DataFrame | Iterable[Mapping[str, Any]], min_confidence: float = 0
    ) -> list[Any]:
        """The diagnosis of each of some readings, in their own order, which may be any."""
        check_threshold(min_confidence)
        cases, times = self._timed(readings)
        found: list[Any] = [None] * len(cases)
        for i in sorted(range(len(cases)), key=lambda i: times[i] or 0):
            with _numbered(i):
                found[i] = self._next(cases[i], self._fields(cases[i]), times[i], min_confidence)
        return found

    def prime(self, readings: pd.DataFrame | PathLike | Iterable[Mapping[str, Any]]) -> None:
        """Take in past readings, in any order, as after a restart."""
        if isinstance(readings, str | os.PathLike):
            from roughexpert.inference.tables import frame_for

            readings = frame_for(self.engine.kb, readings)
        self.diagnose_log(readings)

    def forget(self, machine: object) -> None:
        """Start a machine's history afresh, as after a repair, or free its place."""
        with self._lock:
            self._machines.pop(case_key(text(machine)) if self._history.group else "", None)

    def _timed(self, readings: Any) -> tuple[list[dict[str, Any]], list[float | None]]:
        if hasattr(readings, "columns"):  # a table's dates may be spelt in any one way
            from roughexpert.inference.columns import log_of

            log = log_of(self.engine.kb, readings)
            assert log is not None
            cases = readings.astype(object).where(readings.notna(), None).to_dict("records")
            return cases, log.in_row_order(log.times).tolist() if self._history.time else [None] * len(cases)
        cases, times = list(map(as_dict, readings)), []
        for i, case in enumerate(cases):
            with _numbered(i):
                times.append(self._time(self._fields(case)))
        return cases, times

    def _fields(self, case: dict[str, Any]) -> dict[str, Any]:
        """The fields that the history needs, by their own names."""
        if (renamed := self._layouts.get(names := tuple(case))) is None:
            places = {name: self._finder.find(text(name)) for name in names}
            own = {self._wanted[place]: name for name, place in places.items() if place is not None}
            renamed = self._layouts.keep(names, {wanted: name for wanted, name in own.items() if wanted not in case})
        return case | {wanted: case[name] for wanted, name in renamed.items()} if renamed else case

    def _time(self, fields: Mapping[str, Any]) -> float | None:
        if (name := self._history.time) is None:
            return None
        cell = fields.get(name)
        try:
            if not is_missing(cell) and (found := _moment(cell)) == found:
                return found
        except ValueError:
            pass
        raise InputError(f"A reading needs its {name!r}, as a number or as 2024-12-31T08:00, not {cell!r:.60}.")

    def _next(self, case: dict[str, Any], fields: Mapping[str, Any], when: float | None, min_confidence: float) -> Any:
        with self._lock:
            key, before = self._machine(fields, when)
            machine, past = self._advance(before, fields)
            found = {}
            for name, own in self.engine.diagnosers.items():
                found[name] = own.diagnose(case, min_confidence, past, machine.alarm)
            if self._marked and self._has_failed(fields):
                machine = _Machine(self._windows.start())
            machine.latest, machine.spelt = when or 0, fields.get(self._history.time or "")
            self._machines[key] = machine
        return Diagnoses(found) if len(found) > 1 else found[name]

    def _has_failed(self, fields: Mapping[str, Any]) -> bool:
        for name, decision in self._marked.items():
            if (cell := fields.get(name)) is not None:
                if (failed := self._marks.get(key := (name, repr(cell)))) is None:
                    failed = self._marks.keep(key, marks_failure(decision, cell))
                if failed:
                    return True
        return False

    def _machine(self, fields: Mapping[str, Any], when: float | None) -> tuple[str, _Machine]:
        group, clock = self._history.group, self._history.time
        if group is not None and is_missing(fields.get(group)):
            raise InputError(f"A reading needs its {group!r}, which names its machine.")
        key = "" if group is None else case_key(text(fields[group]))
        if (machine := self._machines.get(key)) is None:
            if len(self._machines) >= self._most:
                raise InputError(
                    f"At most {self._most:,} machines are watched, and {text(fields[group or ''])!r:.60} is one more."
                )
            return key, _Machine(self._windows.start())
        if clock is not None and when is not None and when <= machine.latest:
            whose = f" of {group} {text(fields[group])}" if group else ""
            fault = "repeats" if when == machine.latest else "is earlier than"
            raise InputError(
                f"This reading{whose} {fault} its latest, at {clock} {text(machine.spelt)}, and is left out."
            )
        return key, machine

    def _advance(self, before: _Machine, fields: Mapping[str, Any]) -> tuple[_Machine, Past]:
        """The machine with this reading in its windows, and the results of the formulas."""
        values, rejected = {}, []
        for name, scale, standard in self._inputs:
            cell = fields.get(name)
            try:
                numeric = scale.attribute.type == "number"
                values[name] = value = scale.number(cell) if numeric else number_in(scale, cell, scale.code(cell))
            except ValueError:
                raise InputError(f"{name!r} takes a number{scale.in_unit}, not {cell!r:.80}.") from None
            if not standard.low <= value <= standard.high and numeric and standard.rejects(value):
                rejected.append(name)
        flags, taints = before.flags, {}
        if rejected or flags:
            taints = {name: float(name in rejected) for name in values}
            flags = self._taints.advance(flags or self._taints.start(before.readings), taints)
            flags = flags if any(own if isinstance(own, float) else any(own) for own in flags) else None
        machine = _Machine(self._windows.advance(before.held, values), flags, before.readings + 1, before.runs.copy())
        return machine, {a: (values[name], taints.get(name, 0) > 0) for name, a in self._results}


def _moment(cell: object) -> float:
    """A time as a number; a date as seconds, in UTC unless it names its zone. Raises ValueError."""
    if not isinstance(cell, date):
        try:
            return number(cell)
        except ValueError:
            cell = datetime.fromisoformat(text(cell).strip())
    moment = cell if isinstance(cell, datetime) else datetime.combine(cell, time())
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


@contextmanager
def _numbered(position: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"Case {position + 1}: {error}") from None
