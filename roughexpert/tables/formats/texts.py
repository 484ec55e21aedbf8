"""Columns of text in Arrow: making them from rows, and quick tests on their bytes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from roughexpert.runtime.workers import cores
from roughexpert.tables.formats.grid import Batch, Row

Item = TypeVar("Item")

TEXT = pa.large_string()
CELLS_AT_ONCE = 1_000_000
_TEXT_AT_ONCE = 16 << 20
_LONG = 20_000  # rows, from which a thread for each column pays


def batches_of(rows: Iterator[Row], width: int) -> Iterator[Batch]:
    """Rows of `width` cells as columns, a piece at a time."""
    while cells := _piece(rows):
        flat = trimmed(pa.array(cells, TEXT))
        starts = np.arange(0, len(cells), width)
        yield [flat.take(starts + position) for position in range(width)]


def _piece(rows: Iterator[Row]) -> list[str]:
    cells: list[str] = []
    size = 0
    for row in rows:
        cells += row
        size += len("".join(row))
        if len(cells) >= CELLS_AT_ONCE or size >= _TEXT_AT_ONCE:
            break
    return cells


def trimmed(cells: Any) -> Any:
    """Without spaces around the cells, and with null for an empty one."""
    return without_empty(pc.utf8_trim_whitespace(cells))


def without_empty(cells: Any) -> Any:
    offsets = bytes_of(cells)[1]
    filled = offsets[1:] > offsets[:-1]
    if filled.all():
        return cells
    valid = pa.py_buffer(np.packbits(filled, bitorder="little"))
    return pa.Array.from_buffers(TEXT, len(cells), [valid, pa.py_buffer(offsets), cells.buffers()[2]])


def empty_rows(batch: Batch) -> Any:
    """Which rows are null in every column, or None if none is."""
    if not all(cells.null_count for cells in batch):
        return None
    rows = reduce(pc.and_, map(pc.is_null, batch))
    return rows if pc.any(rows).as_py() else None


def nulled(cells: Any, token: str) -> Any:
    return pc.if_else(pc.equal(cells, pa.scalar(token, TEXT)), None, cells)


def chunks_of(cells: Any) -> list[Any]:
    return cells.chunks if isinstance(cells, pa.ChunkedArray) else [cells]


def joined(cells: Any) -> Any:
    """A column as one array, which the functions that look at its bytes need."""
    chunks = chunks_of(cells)
    return chunks[0] if len(chunks) == 1 else pa.concat_arrays(chunks)


def bytes_of(cells: Any) -> tuple[NDArray[np.int8], NDArray[np.int64]]:
    """The bytes of a column, and where each cell starts and the last ends.

    The bytes are signed, so that those outside ASCII are the lowest.
    """
    _, ends, data = cells.buffers()
    offsets = np.frombuffer(ends, np.int64, len(cells) + 1, 8 * cells.offset)
    return np.frombuffer(data or b"", np.int8, offsets[-1]), offsets


def holds(cells: Any, letter: str) -> bool:
    """Whether this ASCII character may occur in the column."""
    return cells.type == TEXT and bool((bytes_of(cells)[0] == ord(letter)).any())


def has_spaces(cells: Any) -> bool:
    """Whether a cell may start or end with a space of any kind."""
    data, offsets = bytes_of(cells)
    edges = (data.take(offsets - step, mode="clip") for step in (0, 1))
    return bool(data.min(initial=127) <= 32 and any(edge.min() <= 32 for edge in edges))


def by_column(function: Callable[[Item], Any], items: Iterable[Item], rows: int) -> Sequence[Any]:
    """`function` of each item. Arrow and NumPy release the interpreter, so long columns are done side by side."""
    if rows < _LONG or cores() == 1:
        return list(map(function, items))
    with ThreadPoolExecutor(cores()) as pool:
        return list(pool.map(function, items))
