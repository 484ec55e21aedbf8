"""Writing a table, piece by piece, so that a spreadsheet takes none of its text for a formula."""

import io
import json
import math
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa

from roughexpert.knowledge.values import text
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike, replacing
from roughexpert.runtime.messages import printable
from roughexpert.tables.apostrophes import defused
from roughexpert.tables.distinct import distinct
from roughexpert.tables.formats.compression import SUFFIXES
from roughexpert.tables.limits import MAX_SHEET_COLUMNS, MAX_SHEET_ROWS

__all__ = ["defused", "table_writer"]

Write = Callable[[pd.DataFrame], None]

_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]*[1-9])?")
_REFUSED = (".xls", ".xlsm", ".ods", ".json", ".arff", ".sav", ".dta", ".sas7bdat", ".xpt", *SUFFIXES)
_LONGEST_CELL = 32_767


@contextmanager
def table_writer(path: PathLike | None) -> Iterator[Write]:
    """A function that appends rows to `path`, or to standard output as CSV.

    The suffix chooses the format: .tsv, .xlsx, .parquet, .jsonl, and otherwise CSV. The file appears only once the
    block has ended well.
    """
    if path is None:
        yield _delimited(lambda lines: print(printable(lines), end="", flush=True), ",")
        return
    suffix = Path(path).suffix.lower()
    if suffix in _REFUSED:
        raise InputError(f"{path}: tables cannot be written as {suffix}. Use .csv, .tsv, .xlsx, .parquet or .jsonl.")
    writers: dict[str, Callable[[BinaryIO], AbstractContextManager[Write]]] = {
        ".tsv": partial(_text_file, separator="\t"),
        ".xlsx": partial(_workbook, path=path),
        **dict.fromkeys((".parquet", ".pq"), partial(_parquet, path=path)),
        **dict.fromkeys((".jsonl", ".ndjson"), _json_lines),
    }
    with replacing(path) as stream, writers.get(suffix, _text_file)(stream) as write:
        yield write


@contextmanager
def _text_file(stream: BinaryIO, separator: str = ",") -> Iterator[Write]:
    yield _delimited(lambda lines: stream.write(lines.encode(errors="backslashreplace")), separator)


def _delimited(emit: Callable[[str], object], separator: str) -> Write:
    started = False

    def write(chunk: pd.DataFrame) -> None:
        nonlocal started
        safe = pd.DataFrame({i: _for_csv(cells) for i, (_, cells) in enumerate(chunk.items())}, copy=False)
        header = False if started else [defused(str(name)) for name in chunk.columns]
        emit(safe.to_csv(index=False, header=header, sep=separator, lineterminator="\n"))
        started = True

    return write


def _for_csv(cells: "pd.Series[Any]") -> Any:
    """Arrow spells floats faster than pandas does, and leaves a whole one without its `.0`."""
    if cells.dtype == np.float64:
        return pa.array(cells).cast(pa.large_string()).to_pandas().array
    return _converted(cells, _inert)


def _inert(cell: Any) -> Any:
    return cell if isinstance(cell, int | float) else defused(text(cell))


def _converted(cells: "pd.Series[Any]", convert: Callable[[Any], Any]) -> Any:
    """A column of numbers or booleans as it is. Any other has `convert` applied to each of its distinct values."""
    if cells.dtype.kind in "biuf":
        return cells.array
    found = distinct(cells.array)
    return pd.Series(np.array([*map(convert, found.values), None], object)[found.places], dtype=object)


def _plain(cell: Any) -> Any:
    """A cell as one of Python's own scalars."""
    cell = cell.item() if isinstance(cell, np.bool_ | np.number) else cell
    if cell is None or cell is pd.NA or (isinstance(cell, float) and math.isnan(cell)):
        return None
    return cell if isinstance(cell, int) or (isinstance(cell, float) and math.isfinite(cell)) else text(cell)


def _rows(chunk: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    return zip(*(map(_plain, _converted(cells, _plain).tolist()) for _, cells in chunk.items()), strict=True)


@contextmanager
def _json_lines(stream: BinaryIO) -> Iterator[Write]:
    encode = json.JSONEncoder(ensure_ascii=False).encode

    def write(chunk: pd.DataFrame) -> None:
        names = list(map(text, chunk.columns))
        lines = "".join(f"{encode(dict(zip(names, row, strict=True)))}\n" for row in _rows(chunk))
        stream.write(lines.encode(errors="backslashreplace"))

    yield write


@contextmanager
def _workbook(stream: BinaryIO, path: PathLike) -> Iterator[Write]:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    with TemporaryDirectory() as scratch:
        packed = io.BytesIO()  # on a full disk, XlsxWriter leaves its archive open, and closing that must not fail too
        workbook = Workbook(packed, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        workbook.set_properties({"created": datetime(2000, 1, 1)})  # the same table gives the same bytes
        sheet, filled = workbook.add_worksheet(), 0
        sheet.freeze_panes(1, 0)

        def write(chunk: pd.DataFrame) -> None:
            nonlocal filled
            if max(filled, 1) + len(chunk) > MAX_SHEET_ROWS or chunk.shape[1] > MAX_SHEET_COLUMNS:
                raise InputError(
                    f"{path}: a sheet holds at most {MAX_SHEET_ROWS - 1:,} rows and {MAX_SHEET_COLUMNS:,} columns. "
                    "Write .csv or .parquet instead."
                )
            for row in [*([] if filled else [map(text, chunk.columns)]), *_rows(chunk)]:
                for column, cell in enumerate(row):
                    _write_cell(sheet, filled, column, cell)
                filled += 1

        try:
            yield write
            workbook.close()
            stream.write(packed.getbuffer())
        except FileCreateError as error:
            traceback.clear_frames(error.args[0].__traceback__)
            raise error.args[0] from None
        finally:
            sheet.row_data_fh.close()


def _write_cell(sheet: Any, row: int, column: int, cell: Any) -> None:
    """Text is stored as a string, which Excel never runs, unless it spells a number that loses nothing."""
    if isinstance(cell, bool):
        sheet.write_boolean(row, column, cell)
    elif isinstance(cell, float) or (cell is not None and row and _PLAIN_NUMBER.fullmatch(str(cell))):
        sheet.write_number(row, column, float(cell))
    elif cell is not None:
        spelling = str(cell).encode(errors="backslashreplace").decode()[: _LONGEST_CELL - 1]
        # XlsxWriter would copy text in these tags into the sheet as markup, which could hold a formula.
        guard = " " * (spelling.startswith("<r>") and spelling.endswith("</r>"))
        sheet.write_string(row, column, guard + spelling)


@contextmanager
def _parquet(stream: BinaryIO, path: PathLike) -> Iterator[Write]:
    from pyarrow.parquet import ParquetWriter

    with ExitStack() as stack:
        writer = None

        def write(chunk: pd.DataFrame) -> None:
            nonlocal writer
            table = pa.table([_arrow(cells) for _, cells in chunk.items()], list(map(text, chunk.columns)))
            writer = writer or stack.enter_context(ParquetWriter(stream, table.schema))
            try:
                table = table.cast(writer.schema)
            except pa.ArrowException as error:
                raise InputError(f"{path}: a column changes its type ({error}). Write .csv instead.") from None
            writer.write_table(table)

        yield write
        if writer is None:
            write(pd.DataFrame())


def _arrow(cells: "pd.Series[Any]") -> Any:
    """A column in a type that later pieces can share: no dictionary, and text if it is mixed or all missing."""
    with suppress(pa.ArrowException, OverflowError):
        array = pa.array(cells)
        if pa.types.is_dictionary(array.type):
            return array.cast(array.type.value_type)
        if not pa.types.is_null(array.type):
            return array
    return pa.array(_converted(cells, text), pa.large_string())
