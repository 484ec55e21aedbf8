"""The known decisions and weights of rows that come after the classes were fixed."""

from dataclasses import replace

import numpy as np
import pandas as pd

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.scale import MISSING, Scale
from roughexpert.knowledge.values import NOT_NUMBERS, Value, spaced, text
from roughexpert.runtime.kernels import Floats, Ints
from roughexpert.tables.cases import column_position
from roughexpert.tables.columns import Source
from roughexpert.tables.decisions import SKIP, weights
from roughexpert.tables.distinct import distinct
from roughexpert.tables.places import row_numbers


def truths_in(frame: pd.DataFrame, name: str, target: Attribute, blank: object) -> tuple[list[Value], Ints]:
    """The classes, with any new ones last, and each row's position among them, or -1 if it has no decision."""
    if target.type == "number":
        target = replace(target, type="category", missing=(*target.missing, *NOT_NUMBERS))
    scale, classes = Scale(target), {label: k for k, label in enumerate(target.values)}

    def position(cell: object) -> int:
        if scale.code(cell) == MISSING and blank not in (None, SKIP):
            cell = blank
        code = scale.code(cell)
        return classes.setdefault(spaced(text(cell)), len(classes)) if code == scale.top else code - 1

    found = distinct(frame.iloc[:, column_position(frame, name)].array)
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
