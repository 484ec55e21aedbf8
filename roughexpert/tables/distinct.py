"""A column of any dtype as its distinct values, so that no rule has to look at every cell."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from roughexpert.knowledge.values import is_missing, text
from roughexpert.runtime.kernels import Flags, Floats, Ints, Longs, kernel
from roughexpert.tables.float32 import widened
from roughexpert.tables.hashing import few_texts

_TEXT = pa.large_string()
Cells = NDArray[Any] | ExtensionArray


@dataclass(frozen=True, eq=False)
class Distinct:
    """Cell i holds `values[places[i]]`, or nothing if `places[i]` is -1. Every value occurs."""

    values: list[Any]
    places: Ints

    def counts(self) -> Longs:
        """How many cells hold each value."""
        return np.bincount(self.places + 1, minlength=len(self.values) + 1)[1:]

    def codes(self, of_values: list[int], into: Ints | None = None) -> Ints:
        """Each cell's code, given each value's. An empty cell has code 0."""
        codes = np.empty(len(self.places), np.int32) if into is None else into
        _look_up(np.array([0, *of_values], np.int32), self.places, codes)
        return codes

    def numbers(self, of_values: list[float]) -> Floats:
        """Each cell's number, given each value's. An empty cell is NaN."""
        return np.array([*of_values, np.nan])[self.places]

    def holding(self, chosen: list[int]) -> Flags:
        """Which cells hold one of the values at these positions."""
        return np.isin(self.places, chosen)


def is_numeric(cells: Cells) -> bool:
    return cells.dtype.kind in "iuf"


def floats(cells: Cells, stand_ins: Collection[float] = ()) -> Floats:
    """A numeric column as read-only float64, with NaN for missing and for `stand_ins`. Copied only if need be."""
    if not isinstance(cells, np.ndarray):
        is_single = getattr(cells.dtype, "numpy_dtype", None) == np.float32
        cells = cells.to_numpy(np.float32 if is_single else np.float64, na_value=np.nan)
    if cells.dtype == np.float32:
        cells = widened(cells)
    if stand_ins and (absent := np.isin(cells, list(stand_ins))).any():
        cells = np.where(absent, np.nan, cells)
    values = np.ascontiguousarray(cells, np.float64)
    if values.flags.writeable:  # pandas hands out read-only arrays; one kind of argument means one compilation
        values = values.view()
        values.flags.writeable = False
    return values


def distinct(cells: Cells) -> Distinct:
    if isinstance(cells, pd.arrays.ArrowExtensionArray) and cells.dtype.type is str:
        return _of_text(cells.__arrow_array__())
    if isinstance(cells, pd.Categorical):
        return _of_categories(cells)
    if cells.dtype.kind in "biufmM":
        cells = floats(cells) if cells.dtype.kind == "f" else cells
        places, values = pd.factorize(cells)  # type: ignore[arg-type]
        return Distinct(values.tolist(), places.astype(np.int32))
    objects = np.asarray(cells, dtype=object)
    try:
        return _of_text(pa.array(objects, _TEXT, from_pandas=True))
    except (pa.ArrowException, UnicodeError):
        return _of_objects(objects)


def _of_text(cells: Any) -> Distinct:
    if isinstance(cells, pa.ChunkedArray):
        cells = cells if cells.type == _TEXT else cells.cast(_TEXT)
        cells = cells.chunk(0) if cells.num_chunks == 1 else cells.combine_chunks()
    if few := few_texts(cells):
        return Distinct(*few)
    coded = cells.dictionary_encode()
    return Distinct(coded.dictionary.to_pylist(), np.array(coded.indices.fill_null(-1), np.int32))


def _of_categories(cells: "pd.Categorical[Any]") -> Distinct:
    found = Distinct(list(range(len(cells.categories))), cells.codes.astype(np.int32))
    used = np.zeros(len(found.values) + 1, np.bool_)
    used[cells.codes] = True
    used = used[:-1]  # -1, an empty cell, marked the last
    places = found.places if used.all() else found.codes(np.cumsum(used).tolist()) - 1
    values = cells.categories[used]
    return Distinct((widened(values.to_numpy()) if values.dtype == np.float32 else values).tolist(), places)


def _of_objects(cells: NDArray[Any]) -> Distinct:
    """Cell by cell, since hashing takes True for 1 and fails on a list."""
    found: dict[tuple[type, str], tuple[int, object]] = {}
    places = [
        -1 if is_missing(cell) else found.setdefault((type(cell), text(cell)), (len(found), cell))[0] for cell in cells
    ]
    return Distinct([cell for _, cell in found.values()], np.array(places, np.int32))


@kernel
def _look_up(table: Ints, places: Ints, codes: Ints) -> None:
    for row in range(len(places)):
        codes[row] = table[np.uint32(places[row] + 1)]


def array_of(cells: "pd.Series[Any]") -> Cells:
    """A column without its index."""
    return cells.to_numpy() if isinstance(cells.dtype, np.dtype) and cells.dtype.kind not in "mM" else cells.array
