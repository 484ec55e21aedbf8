"""New cases, coded on the scales of a knowledge base."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from roughexpert.knowledge.scale import Scale
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.kernels import Floats, Ints
from roughexpert.tables.distinct import Distinct, array_of, distinct, floats, is_numeric
from roughexpert.tables.encoding import code_numbers
from roughexpert.tables.places import cells_at, row_numbers

Reading = TypeVar("Reading")


def code_column(cells: "pd.Series[Any]", scale: Scale, codes: Ints) -> None:
    """Fill `codes` with `scale.code` of every cell."""
    if scale.attribute.type == "number" and is_numeric(array_of(cells)):
        code_numbers(measurements(cells, scale), np.array(scale.cuts, np.float64), codes)
    else:
        found = distinct(array_of(cells))
        found.codes(_each(scale.code, found, cells, scale), codes)


def measurements(cells: "pd.Series[Any]", scale: Scale) -> Floats:
    """`scale.number` of every cell."""
    if is_numeric(array_of(cells)):
        return floats(array_of(cells), scale.stand_ins)
    found = distinct(array_of(cells))
    return found.numbers(_each(scale.number, found, cells, scale))


def spans(cells: "pd.Series[Any]", scale: Scale) -> tuple[Floats, Floats] | None:
    """The low and high ends of `scale.span` for every cell, NaN where it has none. None if no cell is censored."""
    if scale.attribute.type != "number" or is_numeric(array_of(cells)):
        return None
    found = distinct(array_of(cells))
    ends = list(map(scale.span, found.values))
    if not any(ends):
        return None
    lows, highs = zip(*(span or (np.nan, np.nan) for span in ends), strict=True)
    return found.numbers(list(lows)), found.numbers(list(highs))


def _each(read: Callable[[object], Reading], found: Distinct, cells: "pd.Series[Any]", scale: Scale) -> list[Reading]:
    readings, strays = [], []
    for place, value in enumerate(found.values):
        try:
            readings.append(read(value))
        except ValueError:
            strays.append(place)
    if strays:
        where = cells_at(array_of(cells), found.holding(strays), row_numbers(cells.index))
        raise InputError(
            f"{scale.name!r} takes numbers{scale.in_unit}, but has {where}. "
            "Correct the cells, or declare such an entry with --missing."
        )
    return readings
