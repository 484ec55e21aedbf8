"""Computed columns in a study. `with_computed` is the one way in which any gets there."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from roughexpert.knowledge.attributes import Attribute, formula_order, with_inputs
from roughexpert.knowledge.formulas import windows_in
from roughexpert.runtime.kernels import Floats, Longs
from roughexpert.tables.cases import Cases, with_blanks
from roughexpert.tables.columns import Column
from roughexpert.tables.failures import Readings
from roughexpert.tables.formulas import column_of
from roughexpert.tables.labels import with_range
from roughexpert.tables.logs import Log


def with_computed(cases: Cases, attributes: Iterable[Attribute]) -> Cases:
    """The cases with a column, at the end, for each computed attribute that has none and whose operands they have.

    A formula over a history is added only to the cases of a log, and is worked out from all its readings.
    """
    columns = {column.attribute.name: column for column in cases.columns}
    waiting = [item for item in attributes if item.formula and item.name not in columns]
    readings = cases.readings
    past = Past.of(readings, cases.rows) if readings and any(windows_in(item.expression) for item in waiting) else None
    while ready := [item for item in waiting if _can_compute(item, columns, readings)]:
        known = {name: column.attribute for name, column in columns.items()} | {item.name: item for item in ready}
        known = with_inputs(known, None if readings is None else readings.labelled.history)
        for item in ready:
            if past is not None and windows_in(item.expression):
                values = past.values(item, known)[past.own]
            else:
                values = column_of(item.expression, {name: _numbers(columns[name]) for name in item.operands})
            columns[item.name] = with_blanks(with_range(replace(known[item.name], blanks=False), values))
        waiting = [item for item in waiting if item.name not in columns]
    return replace(cases, columns=tuple(columns.values())) if len(columns) > len(cases.columns) else cases


class Past(NamedTuple):
    """The `log` of the readings that some cases look back on, their `rows`, and the cases' `own` places in it."""

    readings: Readings
    log: Log
    rows: Longs
    own: Longs

    @classmethod
    def of(cls, readings: Readings, rows: Longs) -> "Past":
        """For the cases at these rows: their histories, each up to its last case."""
        log = readings.log
        own, lasts = log.places[rows], np.full(len(log.starts) - 1, -1)
        np.maximum.at(lasts, log.history_of(own), own)
        needed = np.arange(len(log.order)) <= np.repeat(lasts, np.diff(log.starts))
        places = np.flatnonzero(needed)
        return cls(readings, log.take(places), log.order[places], needed.cumsum()[own] - 1)

    def values(self, attribute: Attribute, known: Mapping[str, Attribute]) -> Floats:
        """An attribute's number at each reading. `known` has those that its formula names."""
        if attribute.formula is None:
            column = next(column for column in self.readings.columns if column.attribute.name == attribute.name)
            return _numbers(Column(column.attribute, column.cells[self.rows]))
        operands = {name: self.values(known[name], known) for name in attribute.operands}
        return column_of(attribute.expression, operands, self.log)


def _can_compute(attribute: Attribute, columns: Mapping[str, Column], readings: Readings | None) -> bool:
    is_at_hand = all(name in columns and columns[name].attribute.type != "category" for name in attribute.operands)
    return is_at_hand and (readings is not None or not windows_in(attribute.expression))


def _numbers(column: Column) -> Floats:
    """A boolean counts as 0 or 1."""
    if column.attribute.type == "number":
        return column.cells
    return np.array([np.nan, 0, 1, np.nan]).take(column.cells, mode="clip")


def without_unused(attributes: Mapping[str, Attribute], wanted: Collection[str]) -> dict[str, Attribute]:
    """The attributes, less the computed ones that are neither wanted nor part of a formula that is."""
    used = set(wanted)
    for name in reversed(formula_order(attributes)):
        if name in used:
            used.update(attributes[name].operands)
    return {name: item for name, item in attributes.items() if not item.formula or name in used}
