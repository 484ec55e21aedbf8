"""Watching machines a reading at a time, with just enough of each one's history."""

from __future__ import annotations

import os
from array import array
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from threading import Lock
from typing import TYPE_CHECKING, Any

from roughexpert.inference.diagnosis import Diagnoses
from roughexpert.inference.engine import Engine, check_threshold
from roughexpert.inference.intake import Past, as_dict, number_in
from roughexpert.inference.standing import marks_failure
from roughexpert.knowledge.attributes import formula_order
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.formulas import ON_NUMBERS, Call, Expression, rounded, windows_in
from roughexpert.knowledge.history import OVER_READINGS, taint
from roughexpert.knowledge.values import Value, Vocabulary, case_key, is_missing, number, text
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike

if TYPE_CHECKING:
    import pandas as pd

MAX_MACHINES = 100_000


@dataclass(slots=True)
class _Machine:
    """The time of its latest reading, the readings in each window, and each decision's class with how long it held."""

    latest: float
    spelt: object
    windows: list[array[float]]
    runs: dict[str, tuple[Value | None, int]]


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
        self._scales = engine.first.program.scales
        used = {self._scales[a].name for own in engine.diagnosers.values() for a in own.program.computed}
        attributes = engine.kb.attributes
        formulas = {name: attributes[name].expression for name in formula_order(attributes) if name in used}
        # A flag for each name, held under that name with a NUL before it, follows the same formulas.
        self._formulas = formulas | {f"\0{name}": _flagged(taint(tree)) for name, tree in formulas.items()}
        self._windows = list(dict.fromkeys(call for tree in self._formulas.values() for call in windows_in(tree)))
        self._places = {call: place for place, call in enumerate(self._windows)}
        position = {name: a for a, name in enumerate(attributes)}
        self._inputs = {source: position[source] for name in used for source in attributes[name].inputs}
        self._results = {name: position[name] for name in used if attributes[name].reads_history}
        self._wanted = [*self._inputs, *filter(None, (history.group, history.time))]
        self._wanted += [item.name for item in engine.kb.decisions if history.horizon]
        self._finder = Vocabulary(self._wanted)

    def __len__(self) -> int:
        """The count of machines that it knows."""
        return len(self._machines)

    def diagnose(self, reading: Mapping[str, Any] | pd.Series[Any], min_confidence: float = 0) -> Any:
        """As `Engine.diagnose`, in the light of the machine's earlier readings, and with `alarm` set."""
        check_threshold(min_confidence)
        case = as_dict(reading)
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
        if all(name in case for name in self._wanted):
            return case
        places = ((self._finder.find(text(name)), cell) for name, cell in case.items())
        return {self._wanted[place]: cell for place, cell in places if place is not None}

    def _time(self, fields: Mapping[str, Any]) -> float | None:
        if (name := self._history.time) is None:
            return None
        cell = fields.get(name)
        with suppress(ValueError):
            if not is_missing(cell) and (found := _moment(cell)) == found:
                return found
        raise InputError(f"A reading needs its {name!r}, as a number or as 2024-12-31T08:00, not {cell!r:.60}.")

    def _next(self, case: dict[str, Any], fields: Mapping[str, Any], when: float | None, min_confidence: float) -> Any:
        with self._lock:
            key, machine = self._machine(fields, when)
            windows = list(machine.windows)
            past = self._advance(fields, windows)
            found = {name: own.diagnose(case, min_confidence, past) for name, own in self.engine.diagnosers.items()}
            runs = {}
            for name, one in found.items():
                before, held = machine.runs.get(name, (None, 0))
                runs[name] = one.decision, held + 1 if one.decision == before else 1
                alarm = one.decision not in (None, one.target.default) and runs[name][1] >= one.target.alarm_after
                found[name] = replace(one, alarm=alarm)
            marks = ((item, fields.get(item.name)) for item in self.engine.kb.decisions if self._history.horizon)
            if any(cell is not None and marks_failure(item, cell) for item, cell in marks):
                windows, runs = self._no_readings(), {}
            self._machines[key] = _Machine(when or 0, fields.get(self._history.time or ""), windows, runs)
        return Diagnoses(found) if len(found) > 1 else found[name]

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
            return key, _Machine(0, None, self._no_readings(), {})
        if clock is not None and when is not None and when <= machine.latest:
            whose = f" of {group} {text(fields[group])}" if group else ""
            fault = "repeats" if when == machine.latest else "is earlier than"
            raise InputError(
                f"This reading{whose} {fault} its latest, at {clock} {text(machine.spelt)}, and is left out."
            )
        return key, machine

    def _no_readings(self) -> list[array[float]]:
        return [array("d")] * len(self._windows)

    def _advance(self, fields: Mapping[str, Any], windows: list[array[float]]) -> Past:
        """Replace each of `windows` by one with this reading in it, and work out the formulas."""
        values, standards = {}, self.engine.first.intake.standards
        for name, a in self._inputs.items():
            scale, cell = self._scales[a], fields.get(name)
            try:
                values[name] = number_in(scale, cell, scale.code(cell))
            except ValueError:
                raise InputError(f"{name!r} takes a number{scale.in_unit}, not {cell!r:.80}.") from None
            values[f"\0{name}"] = float(scale.attribute.type == "number" and standards[a].rejects(values[name]))
        results: dict[Call, float] = {}

        def value(expression: Expression) -> float:
            if not isinstance(expression, Call):
                return values[expression] if isinstance(expression, str) else expression
            if expression.function not in OVER_READINGS:
                return ON_NUMBERS[expression.function](*map(value, expression.arguments))
            if expression not in results:
                place, (latest, count) = self._places[expression], map(value, expression.arguments)
                if len(held := windows[place]) < count or expression.function != "baseline":
                    windows[place] = held[len(held) == count :] + array("d", [latest])
                results[expression] = rounded(OVER_READINGS[expression.function](windows[place]))
            return results[expression]

        for name, tree in self._formulas.items():
            values[name] = rounded(value(tree))
        return {a: (values[name], values[f"\0{name}"] > 0) for name, a in self._results.items()}


def _flagged(expression: Expression) -> Expression:
    if isinstance(expression, Call):
        return Call(expression.function, tuple(map(_flagged, expression.arguments)))
    return f"\0{expression}" if isinstance(expression, str) else expression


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
