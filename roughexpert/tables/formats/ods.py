"""OpenDocument spreadsheets.

They are read from their XML, since the libraries for them drop merged cells, percentages and a code's leading zeros.
"""

import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

import pandas as pd

from roughexpert.tables.formats.grid import Numbered, Row
from roughexpert.tables.formats.sheets import Area, Details, Sheet, spelt
from roughexpert.tables.limits import MAX_SHEET_COLUMNS, refuse_bulk, refuse_sheet_size

_OFFICE, _TABLE, _TEXT, _STYLE, _NUMBER = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "table", "text", "style", "datastyle")
)
_DIGITS = re.compile(r"[0-9]+([.,][0-9]+)?")


def sheets(stream: IO[bytes]) -> list[Sheet]:
    found, table = [], _Table()
    elapsed, hidden = set[str | None](), set[str | None]()  # names of styles
    with ZipFile(stream) as archive, archive.open("content.xml") as xml:
        for _, element in iterparse(xml):
            tag = element.tag
            if tag == f"{_TABLE}table-row":
                table.add(element, elapsed)
                element.clear()
            elif tag == f"{_TABLE}table-column":
                repeats = min(_count(element, "columns-repeated"), MAX_SHEET_COLUMNS - len(table.styles))
                table.styles += [element.get(f"{_TABLE}default-cell-style-name")] * repeats
            elif tag == f"{_TABLE}table":
                found.append(
                    table.sheet(element.get(f"{_TABLE}name", ""), element.get(f"{_TABLE}style-name") in hidden)
                )
                table = _Table()
            elif tag in (f"{_NUMBER}time-style", f"{_STYLE}style"):
                if element.get(f"{_NUMBER}truncate-on-overflow") == "false":
                    elapsed.add(element.get(f"{_STYLE}name"))
                if element.get(f"{_STYLE}data-style-name", "") in elapsed:
                    elapsed.add(element.get(f"{_STYLE}name"))
                if any(child.get(f"{_TABLE}display") == "false" for child in element):
                    hidden.add(element.get(f"{_STYLE}name"))
    return found


def _count(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))


class _Table:
    """The rows of one sheet so far. A file gives a run of equal rows or cells once, with its length."""

    def __init__(self) -> None:
        self.styles: list[str | None] = []  # of the columns
        self._runs: list[tuple[range, Row]] = []
        self._merged: list[Area] = []
        self._uncalculated: list[tuple[int, int]] = []
        self._next, self._cells = 1, 0

    def add(self, element: Element, elapsed: set[str | None]) -> None:
        number, column, row = self._next, 0, list[str]()
        self._next += _count(element, "rows-repeated")
        for cell in element:
            style = cell.get(f"{_TABLE}style-name") or "".join(filter(None, self.styles[column : column + 1]))
            spelling, repeats = _spelt(cell, style in elapsed), _count(cell, "columns-repeated")
            down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
            if down * across > 1:
                self._merged.append(Area(number, column, number + down - 1, column + across - 1))
            if f"{_TABLE}formula" in cell.attrib and f"{_OFFICE}value-type" not in cell.attrib and not len(cell):
                self._uncalculated.append((number, column))
            if spelling:
                refuse_sheet_size(self._next - 1, column + repeats)
                row += [""] * (column - len(row)) + [spelling] * repeats
            column += repeats
        if row:
            self._runs.append((range(number, self._next), row))
            self._cells += len(row) * (self._next - number)
            refuse_bulk(cells=self._cells)

    def sheet(self, name: str, is_hidden: bool) -> Sheet:
        def rows() -> Iterator[Numbered]:
            return ((number, row.copy()) for numbers, row in self._runs for number in numbers)

        return Sheet(name, not is_hidden, rows, lambda: Details(self._merged, self._uncalculated))


def _spelt(cell: Element, is_elapsed: bool) -> str:
    kind, shown = cell.get(f"{_OFFICE}value-type"), "\n".join(map(_words, cell.iterfind(f"{_TEXT}p")))
    if kind == "boolean" or (kind == "float" and shown in ("TRUE", "FALSE")):
        return cell.get(f"{_OFFICE}boolean-value", shown).lower()
    if kind in ("float", "currency", "percentage"):
        zeros = re.sub("[0-9]", "0", shown).replace(",", ".") if _DIGITS.fullmatch(shown) else ""
        return spelt(float(cell.attrib[f"{_OFFICE}value"]), "0%" if kind == "percentage" else zeros)
    if kind == "date":
        return cell.attrib[f"{_OFFICE}date-value"].replace("T", " ").removesuffix(" 00:00:00")
    if kind == "time":
        hours, minutes, seconds = map(float, re.findall("[0-9.]+", period := cell.attrib[f"{_OFFICE}time-value"])[-3:])
        length = pd.Timedelta(hours=hours, minutes=minutes, seconds=seconds) * (-1 if period[0] == "-" else 1)
        return spelt(length if is_elapsed or length.days else (pd.Timestamp(0) + length).time())
    return shown or cell.get(f"{_OFFICE}string-value", "")


def _words(element: Element) -> str:
    """A paragraph's text. Spaces after the first, tabs and line breaks are elements of their own."""
    inner = (
        " " if child.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break") else _words(child) for child in element
    )
    return (element.text or "") + "".join(
        words + (child.tail or "") for words, child in zip(inner, element, strict=True)
    )
