"""Excel workbooks since 2007."""

from collections.abc import Iterator
from functools import partial
from posixpath import join, normpath
from typing import IO, Any
from xml.etree.ElementTree import fromstring, iterparse
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from roughexpert.tables.formats.grid import Numbered
from roughexpert.tables.formats.sheets import Area, Details, Sheet, spelt

_MARKERS = (b"mergeCell", b"<f>", b"<f ", b":f>", b":f ")
_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


def sheets(stream: IO[bytes]) -> list[Sheet]:
    workbook = load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    return [
        Sheet(
            sheet.title, sheet.sheet_state == "visible", partial(_rows, sheet), partial(_details, stream, sheet.title)
        )
        for sheet in workbook.worksheets
    ]


def _rows(sheet: Any) -> Iterator[Numbered]:
    sheet.reset_dimensions()  # other programs often record a wrong size
    for number, cells in enumerate(sheet.iter_rows(), 1):
        yield number, [spelt(cell.value, cell.number_format or "") for cell in cells]


def _details(stream: IO[bytes], title: str) -> Details:
    """Taken from the sheet's XML, since openpyxl streams neither merged cells nor a formula beside its value."""
    with ZipFile(stream) as archive:
        book = fromstring(archive.read("xl/workbook.xml"))
        link = next(sheet.get(_ID) for sheet in book.iterfind(".//{*}sheet") if sheet.get("name") == title)
        links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        part = normpath(join("/xl", next(item.attrib["Target"] for item in links if item.get("Id") == link)))[1:]
        with archive.open(part) as xml:
            if not _has_markers(xml):
                return Details()
            xml.seek(0)
            is_due = any(item.get("fullCalcOnLoad") in ("1", "true") for item in book.iterfind("{*}calcPr"))
            return _scanned(xml, is_due)


def _has_markers(xml: IO[bytes]) -> bool:
    block = b""
    while more := xml.read(1 << 20):
        block = block[-16:] + more
        if any(marker in block for marker in _MARKERS):
            return True
    return False


def _scanned(xml: IO[bytes], is_due: bool) -> Details:
    """A program that cannot calculate saves no value, or 0 for every formula in a workbook that `is_due` for it."""
    merged, empty, zeros, row = [], [], [], 0
    for _, element in iterparse(xml):
        if element.tag.endswith("}mergeCell"):
            area = CellRange(element.attrib["ref"])
            merged.append(Area(area.min_row, area.min_col - 1, area.max_row, area.max_col - 1))
        elif element.tag.endswith("}row"):
            row, column, prefix = int(element.get("r", row + 1)), 0, element.tag.removesuffix("row")
            for cell in element:
                column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                if cell.find(f"{prefix}f") is None:
                    continue
                value = cell.findtext(f"{prefix}v")
                if not value and cell.get("t") not in ("str", "inlineStr"):
                    empty.append((row, column - 1))
                elif value == "0" and is_due:
                    zeros.append((row, column - 1))
                elif value:
                    is_due = False
            element.clear()
    return Details(merged, empty + zeros * is_due)
