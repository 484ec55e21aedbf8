"""Computed columns in a study. `with_computed` is the one way in which any gets there."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

import numpy as np

from roughexpert.knowledge.attributes import Attribute, formula_order, with_inputs
from roughexpert.knowledge.formulas import windows_in
from roughexpert.knowledge.history import History
from roughexpert.runtime.kernels import Floats
from roughexpert.tables.cases import Cases, with_blanks
from roughexpert.tables.columns import Column
from roughexpert.tables.formulas import column_of
from roughexpert.tables.labels import with_range
from roughexpert.tables.logs import Log


def with_computed(
    cases: Cases, attributes: Iterable[Attribute], history: History | None = None, log: Log | None = None
) -> Cases:
    """The cases with a column, at the end, for each computed attribute that has none and whose operands they have.

    A formula over a history is added only with the `log` of these rows. Its column then stays through any sampling or
    splitting, as any other does.
    """
    columns = {column.attribute.name: column for column in cases.columns}
    waiting = [item for item in attributes if item.formula and item.name not in columns]
    while ready := [item for item in waiting if _can_compute(item, columns, log)]:
        known = {name: column.attribute for name, column in columns.items()} | {item.name: item for item in ready}
        done = {name: item for name, item in known.items() if name in columns and item.reads_history}
        known = with_inputs(known, history or (History() if done else None))
        for item in ready:
            values = column_of(item.expression, {name: _numbers(columns[name]) for name in item.operands}, log)
            columns[item.name] = with_blanks(with_range(replace(known[item.name], blanks=False), values))
        waiting = [item for item in waiting if item.name not in columns]
    return replace(cases, columns=tuple(columns.values())) if len(columns) > len(cases.columns) else cases


def _can_compute(attribute: Attribute, columns: Mapping[str, Column], log: Log | None) -> bool:
    is_at_hand = all(name in columns and columns[name].attribute.type != "category" for name in attribute.operands)
    return is_at_hand and (log is not None or not windows_in(attribute.expression))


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
