"""The decisions, weights and cells of rows that come after the attributes and classes were fixed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.lists import list_key, lists_in
from roughexpert.knowledge.scale import MISSING, Scale
from roughexpert.knowledge.values import NOT_NUMBERS, Value, spaced, text
from roughexpert.runtime.kernels import Floats, Ints
from roughexpert.tables.cases import column_position
from roughexpert.tables.columns import Column, Source, ranged
from roughexpert.tables.decisions import SKIP, placeholders, weights
from roughexpert.tables.distinct import array_of, distinct
from roughexpert.tables.lists import coded_findings
from roughexpert.tables.matching import measurements
from roughexpert.tables.names import column_names, position_of
from roughexpert.tables.places import row_numbers


def truths_in(frame: pd.DataFrame, name: str, target: Attribute, blank: object) -> tuple[list[Value], Ints]:
    """The classes, with any new ones last, and each row's position among them, or -1 if it has no decision."""
    if target.type == "number":
        target = replace(target, type="category", missing=(*target.missing, *NOT_NUMBERS))
    scale, classes = Scale(target), {label: k for k, label in enumerate(target.values)}
    found = distinct(frame.iloc[:, column_position(frame, name)].array)
    undecided = placeholders(found.values, target.values)

    def position(cell: object) -> int:
        if scale.code(cell) == MISSING or (isinstance(cell, str) and cell in undecided):
            cell = None if blank == SKIP else blank
        code = scale.code(cell)
        return classes.setdefault(spaced(text(cell)), len(classes)) if code == scale.top else code - 1

    positions = [*map(position, found.values), position(None) if (found.places < 0).any() else -1]
    return list(classes), np.array(positions, np.int32)[found.places]


def weights_in(frame: pd.DataFrame, name: str | None, truth: Ints) -> Floats:
    """Each row's weight, which is 0 if it has no decision."""
    weight = (truth >= 0).astype(np.float64)
    if name is not None:
        rows = np.flatnonzero(weight)
        cells = frame.iloc[rows, column_position(frame, name)].array
        weight[rows] = weights(Source(name, cells, np.asarray(row_numbers(frame.index))[rows]))
    return weight


def columns_like(
    frame: pd.DataFrame, scales: Sequence[Scale], attributes: Iterable[Attribute] = ()
) -> tuple[Column, ...]:
    """A table's columns as known attributes read them, with their ranges here, and any new values added at the end.

    If `scales` has only some of a list's findings, `attributes` must have them all.
    """
    names = column_names(frame.columns.tolist())
    found: dict[str, NDArray[np.int8]] = {}
    for key, own in lists_in({item.name: item for item in attributes or (s.attribute for s in scales)}).items():
        if cells := [array_of(frame.iloc[:, i]) for i, name in enumerate(names) if list_key(name) == key]:
            found |= dict(zip((item.name for item in own.findings), coded_findings(own, cells)[0], strict=True))
    return tuple(
        Column(scale.attribute, found[scale.name].astype(np.int32))
        if scale.name in found
        else _column(frame.iloc[:, position_of(scale.name, names)], scale)
        for scale in scales
    )


def with_range(attribute: Attribute, values: Floats) -> Column:
    """The column of these numbers, with their range if any is finite."""
    low, high = (float(end.reduce(values, where=np.isfinite(values), initial=np.nan)) for end in (np.fmin, np.fmax))
    return Column(ranged(attribute, low, high) if low <= high else attribute, values)


def _column(cells: "pd.Series[Any]", scale: Scale) -> Column:
    attribute = scale.attribute
    if attribute.type == "number":
        return with_range(attribute, measurements(cells, scale))
    found, new = distinct(cells.array), dict[str, int]()
    codes = [
        new.setdefault(spaced(text(value)), scale.top + len(new)) if code == scale.top else code
        for value in found.values
        for code in [scale.code(value)]
    ]
    return Column(replace(attribute, values=(*attribute.values, *new)), found.codes(codes))
