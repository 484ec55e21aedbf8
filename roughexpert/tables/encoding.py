"""From typed columns to a Table: numbers get their cuts, and identical rows are merged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from roughexpert.knowledge.scale import MISSING, Scale
from roughexpert.runtime.errors import PluginError
from roughexpert.runtime.kernels import Floats, Ints, kernel
from roughexpert.runtime.messages import progress
from roughexpert.tables.cases import Cases, Column
from roughexpert.tables.discretizers import Discretizer, shorten
from roughexpert.tables.distinct import floats
from roughexpert.tables.hashing import few_numbers
from roughexpert.tables.rounding import rounded_cuts
from roughexpert.tables.table import Table

_SHORT = 200  # cells, below which a call into numpy costs more than the loop that it saves
_QUICK = 1_000_000  # cells that are coded before anyone could read a progress line


@dataclass(frozen=True)
class Cutting:
    """How numbers become intervals. A column in `given` has just those cuts; one in `kept` has those as well."""

    discretizer: Discretizer
    bins: int | None = None
    given: Mapping[str, Sequence[float]] = field(default_factory=dict)
    kept: Mapping[str, Sequence[float]] = field(default_factory=dict)


def encode(cases: Cases, cutting: Cutting | None) -> Table:
    """The coded table. With no `cutting`, every distinct number is a symbol."""
    codes = np.empty((len(cases.columns), len(cases.decision)), np.int32)
    scales = []
    for a, column in enumerate(cases.columns):
        if codes.size > _QUICK:
            progress("Encoding columns", a, len(codes))
        if column.attribute.type == "number":
            scales.append(_numbers(column, cases, cutting, codes[a]))
        else:
            scales.append(Scale(column.attribute))
            codes[a] = column.cells
    origin = np.full(cases.length, -1, np.int32)
    origin[cases.rows] = np.arange(len(cases.rows))
    return Table(tuple(scales), cases.target, codes, cases.decision, cases.weight, origin).merged()


def _numbers(column: Column, cases: Cases, cutting: Cutting | None, codes: Ints) -> Scale:
    """A number's scale, with `codes` filled in. A long column of few values is coded and sorted through those."""
    cells = floats(column.cells)
    numbers, places = (len(cells) > _SHORT and few_numbers(cells)) or (cells, None)
    cuts = _symbols(numbers) if cutting is None else _cuts(column, cases, cutting, numbers, places)
    if places is None:
        code_numbers(numbers, cuts, codes)
    else:
        own = np.empty(len(numbers), np.int32)
        code_numbers(numbers, cuts, own)
        own.take(places, out=codes, mode="clip")
    return Scale(column.attribute, tuple(cuts.tolist()), symbols=cutting is None)


def _symbols(numbers: Floats) -> Floats:
    if len(numbers) <= _SHORT:
        return np.array(sorted({number for number in numbers.tolist() if number == number}), np.float64)
    distinct = np.unique(numbers)
    return distinct[: np.count_nonzero(distinct == distinct)]


def _cuts(column: Column, cases: Cases, cutting: Cutting, numbers: Floats, places: Ints | None) -> Floats:
    name = column.attribute.name
    cuts = cutting.given.get(name)
    if cuts is None:
        order = numbers.argsort()
        if places is not None:  # numpy sorts 16-bit ranks by counting
            order = order.argsort().astype(np.uint16).take(places).argsort(kind="stable")
        order = order[: np.count_nonzero(column.cells == column.cells)]
        values, cuts = column.cells[order], []
        if len(values) and values[0] < values[-1]:
            try:
                chosen = cutting.discretizer.cuts(values, cases.decision[order], cases.weight[order], cutting.bins)
                cuts = shortest_cuts(values, chosen).tolist()
            except Exception as error:
                raise PluginError(
                    f"The discretizer {cutting.discretizer.name} failed on {name!r}: {error!r}"
                ) from error
            if column.attribute.formula and cuts:
                cuts = rounded_cuts(np.array(cuts), values, cases.decision[order], cases.weight[order]).tolist()
    return np.array(sorted({*map(float, cuts), *cutting.kept.get(name, ())}), np.float64)


def shortest_cuts(values: Floats, cuts: ArrayLike) -> Floats:
    """For each cut that splits the sorted `values`, the shortest decimal that splits them the same way."""
    places = np.searchsorted(values, np.asarray(cuts, np.float64), side="right")
    places = places[(places > 0) & (places < len(values))]
    found = values[places - 1]
    shorten(found, values[places])
    return found


@kernel
def _code_numbers(values: Floats, cuts: Floats, codes: Ints) -> None:
    """`Scale.code` for a whole column.

    A few cuts are each compared with a block of cells, many at a time. More are searched by halves, without branches.
    """
    if len(cuts) <= 24:
        for start in range(0, len(values), 1024):
            block, own = values[start : start + 1024], codes[start : start + 1024]
            for row in range(len(block)):
                own[row] = block[row] == block[row]
            for cut in cuts:
                for row in range(len(block)):
                    own[row] += cut < block[row]
        return
    for row in range(len(values)):
        value, low, span = values[row], 0, len(cuts)
        while span > 1:
            half = span >> 1
            low += half * (cuts[low + half - 1] < value)
            span -= half
        if span:
            low += cuts[low] < value
        codes[row] = low + 1 if value == value else MISSING


def code_numbers(values: Floats, cuts: Floats, codes: Ints) -> None:
    """Fill `codes` with the codes of `values` on a scale with these cuts."""
    _code_numbers(floats(values), cuts, codes)


def code_cells(cells: Floats | Ints, scale: Scale, codes: Ints) -> None:
    """Fill `codes` from a typed column's cells. A category past those of the scale is the unseen one."""
    if scale.attribute.type == "number":
        _code_numbers(floats(cells), np.array(scale.cuts, np.float64), codes)
    else:
        np.minimum(cells, scale.top, out=codes)
