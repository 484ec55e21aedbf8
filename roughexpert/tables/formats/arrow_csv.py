"""Parsing a block of whole lines with Arrow, and telling when Arrow would not read it as the csv module does."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from roughexpert.knowledge.values import BLANKS, NOT_NUMBERS
from roughexpert.tables.formats.grid import Batch, Plain
from roughexpert.tables.formats.layout import Layout
from roughexpert.tables.formats.texts import TEXT, empty_rows, has_spaces, holds, joined, trimmed, without_empty

_NO_NUMBER = sorted({*BLANKS, *NOT_NUMBERS, *map(str.upper, NOT_NUMBERS), "NaN"})
_STRETCH = 1 << 17  # bytes that the processor's cache holds


def with_numbers(block: bytes, mark: str, layout: Layout, plain: Plain) -> Batch | None:
    """`as_text`, but with the `plain` columns as numbers. None also if their text could say more than their numbers."""
    whole = [position for position, kind in plain.types.items() if kind == pa.int64()]
    if whole and _has_padding(block, mark):
        return None
    batch = _parsed(block, mark, layout, plain)
    if batch is None or any((pc.max(batch[position]).as_py() or 0) >= 10**15 for position in whole):
        return None
    return batch if empty_rows(batch) is None else None  # a row of NA is a case, and an empty one is not


def as_text(block: bytes, mark: str, layout: Layout) -> Batch | None:
    """The columns, or None unless each line is plainly one row."""
    return _parsed(block, mark, layout, Plain({}))


def _parsed(block: bytes, mark: str, layout: Layout, plain: Plain) -> Batch | None:
    width, length, is_quoted = len(layout.names), layout.usual or 0, b'"' in block
    if length < layout.named or not mark.isascii():
        return None
    types = {str(position): plain.types.get(position, TEXT) for position in range(length)}
    try:
        columns: Batch = pyarrow.csv.read_csv(
            pa.BufferReader(block),
            pyarrow.csv.ReadOptions(column_names=list(types)),
            pyarrow.csv.ParseOptions(delimiter=mark, quote_char='"' if is_quoted else False),
            pyarrow.csv.ConvertOptions(
                column_types=types, null_values=_NO_NUMBER, decimal_point=plain.decimal, check_utf8=False
            ),
        ).columns
    except pa.ArrowInvalid:
        return None
    for position in range(length):
        if position not in plain.types:
            columns[position] = cells = _cleaned(joined(columns[position]), is_quoted)
            if cells is None or (position >= width and cells.null_count < len(cells)):
                return None
    return columns[:width] + [pa.nulls(len(columns[0]), TEXT)] * (width - length)


def _cleaned(cells: Any, is_quoted: bool) -> Any:
    """Trimmed text. None if a cell has several lines, or a quote that follows a space, which Arrow takes for text."""
    if is_quoted and holds(cells, "\n"):
        return None
    if has_spaces(cells):
        return None if is_quoted and holds(cells, '"') else trimmed(cells)
    return without_empty(cells)


def _has_padding(block: bytes, mark: str) -> bool:
    """Whether a cell may start with a zero and another digit, as 007 does, or with a zero and a letter."""
    data = np.frombuffer(block, np.uint8)
    for start in range(0, len(data), _STRETCH):
        part = data[start : start + _STRETCH + 2]
        before, after = part[:-2], part[2:]
        starts = (before == ord(mark)) | (before <= ord('"'))
        if (starts & (part[1:-1] == ord("0")) & (after >= ord("0")) & (after != ord(mark))).any():
            return True
    return block[:1] == b"0" and block[1:2].isalnum()
