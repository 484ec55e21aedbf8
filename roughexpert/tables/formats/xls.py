"""Excel workbooks up to 2003."""

import io
import re
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from typing import IO, Any

import xlrd

from roughexpert.tables.formats.grid import Numbered
from roughexpert.tables.formats.sheets import Area, Details, Sheet, spelt

_ELAPSED = re.compile(r"(?i)\[(h+|m+|s+)\]")


def sheets(stream: IO[bytes]) -> list[Sheet]:
    book = xlrd.open_workbook(
        file_contents=stream.read(), formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    return [
        Sheet(sheet.name, not sheet.visibility, partial(_rows, sheet), partial(_details, sheet))
        for sheet in book.sheets()
    ]


def _rows(sheet: Any) -> Iterator[Numbered]:
    for number, cells in enumerate(sheet.get_rows(), 1):
        yield number, [_spelt(sheet.book, cell) for cell in cells]


def _spelt(book: Any, cell: Any) -> str:
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return spelt(bool(cell.value))
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code[cell.value])
    if cell.ctype not in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        return spelt(cell.value)
    number_format = getattr(book.format_map.get(book.xf_list[cell.xf_index].format_key), "format_str", None) or ""
    if _ELAPSED.search(number_format):
        return spelt(timedelta(days=cell.value))
    if cell.ctype == xlrd.XL_CELL_DATE:
        moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
        return spelt(moment.time() if cell.value < 1 else moment)
    return spelt(cell.value, number_format)


def _details(sheet: Any) -> Details:
    return Details([Area(top + 1, left, bottom, right - 1) for top, bottom, left, right in sheet.merged_cells])
