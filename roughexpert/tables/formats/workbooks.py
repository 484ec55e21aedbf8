"""The table in a workbook: which sheet holds it, and what its merged cells and formulas stand for."""

import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager
from importlib import import_module
from itertools import dropwhile, islice
from typing import IO

from roughexpert.knowledge.values import Vocabulary
from roughexpert.runtime.errors import InputError, listing, suggestion
from roughexpert.runtime.messages import note
from roughexpert.tables.formats.body import cases, fitted
from roughexpert.tables.formats.grid import Format, Grid, Numbered, Row
from roughexpert.tables.formats.layout import head_of, is_total, layout_of
from roughexpert.tables.formats.opening import guarded
from roughexpert.tables.formats.sheets import Area, Details, Sheet
from roughexpert.tables.formats.texts import batches_of
from roughexpert.tables.limits import MAX_PACKING, MAX_WORKBOOK, SMALL_WORKBOOK, refuse_sheet_size

KINDS = ("xlsx", "xls", "ods")
_GLANCE = 100  # rows


def grid(kind: str, stream: IO[bytes], format: Format) -> Grid:
    with guarding(kind):
        sheet = chosen_sheet(sheets_in(kind, stream), format.sheet)
        details = sheet.details()
    head = head_of(unmerged(numbered_rows(kind, sheet, details), details.merged, ()), format.header)
    layout = layout_of(head, format.header, padded=True)
    named = {position for position, title in enumerate(layout.titles) if title.strip()}
    rows = calculated(
        unmerged(numbered_rows(kind, sheet, details), details.merged, named), details, layout.header, sheet.name
    )
    body = fitted(dropwhile(lambda item: item[0] < layout.start, rows), layout)
    return Grid(layout.names, cases(batches_of(body, len(layout.names)), layout), declared=layout.declared)


def sheets_in(kind: str, stream: IO[bytes]) -> list[Sheet]:
    with guarding(kind):
        if kind != "xls":
            _refuse_bomb(stream)
        sheets: list[Sheet] = import_module(f"{__package__}.{kind}").sheets(stream)
    return sheets


def guarding(kind: str) -> AbstractContextManager[None]:
    """A block in which a library's failure becomes one error about the file."""
    return guarded(f".{kind} workbook", "Save it again as one, without a password.")


def _refuse_bomb(stream: IO[bytes]) -> None:
    """The sizes that an archive declares can be trusted, since zipfile never unpacks past them."""
    with zipfile.ZipFile(stream) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > min(MAX_WORKBOOK, max(SMALL_WORKBOOK, MAX_PACKING * stream.seek(0, 2))):
        raise InputError(
            f"The workbook unpacks to {unpacked >> 20:,} MB. The limit is {MAX_PACKING} times its own size, and "
            f"{MAX_WORKBOOK >> 30} GB. Save the sheet as CSV."
        )


def chosen_sheet(sheets: list[Sheet], wanted: str | int | None) -> Sheet:
    """The sheet with that name or position, or else the first visible one that could hold a table."""
    titles = [sheet.name for sheet in sheets]
    if wanted is None:
        promises = {sheet: _promise(sheet) for sheet in sheets if sheet.is_visible}
        best = max(promises, key=promises.__getitem__, default=sheets[0])
        if others := [repr(sheet.name) for sheet, promise in promises.items() if promise and sheet is not best]:
            note(f"Read the sheet {best.name!r}. The workbook also has {listing(others)}; choose one with --sheet.")
        return best
    position = Vocabulary(titles).find(wanted) if isinstance(wanted, str) else None
    if position is None and str(wanted).isdecimal() and 1 <= int(wanted) <= len(sheets):
        position = int(wanted) - 1
    if position is None:
        raise InputError(f"--sheet {wanted}: the workbook has no such sheet. {suggestion(str(wanted), titles)}")
    return sheets[position]


def _promise(sheet: Sheet) -> int:
    """0 for an empty sheet, 1 for a cover with lines of text, and 2 for one that could hold a table."""
    counts = [len(row) - row.count("") for _, row in islice(sheet.rows(), _GLANCE)]
    return 2 if sum(count > 1 for count in counts) > 1 else int(any(counts))


def numbered_rows(kind: str, sheet: Sheet, details: Details) -> Iterator[Numbered]:
    """Each row up to its last entry. A formula with no value counts as a number while the table is being found."""
    numbered, pending = sheet.rows(), defaultdict[int, list[int]](list)
    for number, column in details.uncalculated:
        pending[number].append(column)
    while True:
        with guarding(kind):
            batch = list(islice(numbered, 50))
        if not batch:
            return
        refuse_sheet_size(rows=batch[-1][0])
        for number, row in batch:
            for column in pending.get(number, ()):
                _put(row, column, "0")
            while row and not row[-1]:
                row.pop()
            yield number, row


def _put(row: Row, column: int, cell: str) -> None:
    refuse_sheet_size(columns=column + 1)
    row += [""] * (column + 1 - len(row))
    row[column] = cell


def unmerged(rows: Iterator[Numbered], merged: Collection[Area], named: Collection[int]) -> Iterator[Numbered]:
    """The rows with each merged cell's entry repeated downwards, and to the right in the `named` columns.

    A row that has no entry of its own is not filled, nor is a banner that is all its row holds.
    """
    starting = defaultdict[int, list[Area]](list)
    for area in merged:
        starting[area.top].append(area)
    entries: dict[Area, str] = {}
    for number, row in rows:
        if entries or number in starting:
            entries = {area: entry for area, entry in entries.items() if area.bottom >= number}
            entries |= {
                area: row[area.left] for area in starting.get(number, ()) if any(row[area.left : area.left + 1])
            }
            for area, entry in entries.items() if row else ():
                _put(row, area.left, entry)
            for area, entry in entries.items() if len(row) - row.count("") > 1 else ():
                for column in filter(named.__contains__, range(area.left + 1, area.right + 1)):
                    _put(row, column, entry)
        yield number, row


def calculated(rows: Iterator[Numbered], details: Details, header: int, sheet: str) -> Iterator[Numbered]:
    """The same rows, or an error at the first formula with no value, unless it is in a title or among totals."""
    firsts = dict(sorted(details.uncalculated, reverse=True))
    for number, row in rows:
        if number in firsts and number >= header and not is_total(row):
            from openpyxl.utils import get_column_letter

            raise InputError(
                f"Cell {get_column_letter(firsts[number] + 1)}{number} of the sheet {sheet!r} holds a formula that was "
                "never calculated. Open the workbook in Excel or LibreOffice, recalculate it, and save it."
            )
        yield number, row
