"""From Arrow columns to a DataFrame."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.scale import Scale
from roughexpert.knowledge.values import case_key
from roughexpert.tables.formats.numerals import is_whole


def is_text(kind: Any) -> bool:
    return bool(pa.types.is_string(kind) or pa.types.is_large_string(kind))


def without(tokens: Sequence[str], cells: Any) -> Any:
    """The column with null in place of the tokens, and of the numbers that they spell."""
    kind = cells.type.value_type if pa.types.is_dictionary(cells.type) else cells.type
    if not tokens:
        return cells
    if is_text(kind):
        keys, spellings = set(map(case_key, tokens)), cells.cast(kind)
        lower = pc.utf8_lower(pc.utf8_trim_whitespace(spellings))
        absent = pc.is_in(lower, pa.array(sorted(keys | {token.strip().lower() for token in tokens}), kind))
    elif pa.types.is_floating(kind) or pa.types.is_integer(kind):
        stand_ins = Scale(Attribute("", "number", missing=tuple(tokens))).stand_ins
        absent = pc.is_in(cells.cast(pa.float64(), safe=False), pa.array(list(stand_ins), pa.float64()))
    else:
        return cells
    return pc.if_else(absent, None, cells) if pc.any(absent).as_py() else cells


def narrowed(cells: Any, nominal: bool) -> Any:
    """Numbers that were read from text, as integers if all are whole. A nominal column of them is categorical."""
    if not (pa.types.is_floating(cells.type) or pa.types.is_integer(cells.type)):
        return cells
    if cells.null_count == len(cells) or (cells.null_count and not nominal):
        return cells.cast(pa.float64(), safe=False)
    if pa.types.is_floating(cells.type) and (not is_whole(cells) or pc.max(pc.abs(cells)).as_py() >= 1e15):
        return cells
    return cells.cast(pa.int64()).dictionary_encode() if nominal else cells.cast(pa.int64())


def as_pandas(cells: Any) -> Any:
    """An array for a DataFrame's column. Integers and booleans with gaps keep their type."""
    if pa.types.is_decimal(cells.type):
        cells = cells.cast(pa.large_string()).cast(pa.float64())
    if cells.type == pa.float32():
        from roughexpert.tables.float32 import widened  # loads Numba

        return widened(cells.to_numpy(zero_copy_only=False))
    nullable = {pa.bool_(): pd.BooleanDtype(), pa.int64(): pd.Int64Dtype(), pa.int32(): pd.Int32Dtype()}
    return cells.to_pandas(date_as_object=False, types_mapper=nullable.get if cells.null_count else None).array


def frame(columns: Mapping[str, Any], start: int, rows: int) -> pd.DataFrame:
    return pd.DataFrame(columns, pd.RangeIndex(start, start + rows), copy=False)
