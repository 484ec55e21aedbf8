"""The sheets of a workbook, or a text table, as cells that know their place."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import IO, NamedTuple

from openpyxl.utils import get_column_letter

from roughexpert.publish.workbook.contents import MOST_RULES
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.messages import note
from roughexpert.tables.apostrophes import restored
from roughexpert.tables.formats import delimited, workbooks
from roughexpert.tables.formats.decoding import encoding_of, lines
from roughexpert.tables.formats.grid import Format, Numbered
from roughexpert.tables.formats.opening import format_of
from roughexpert.tables.formats.separators import separator_of
from roughexpert.tables.formats.sheets import Sheet
from roughexpert.tables.limits import refuse_sheet_size

_GLANCE = 20  # rows, among which the header is
_BAND = re.compile(r"if|when|then|(condition|conclusion|action|input|output)s?|.*:", re.IGNORECASE)


class Cell(NamedTuple):
    """Rows count from 1, and columns from 0. A text table's one sheet has no name."""

    sheet: str
    row: int
    column: int
    text: str = ""

    def error(self, problem: str) -> InputError:
        place = f"Cell {get_column_letter(self.column + 1)}{self.row}"
        return InputError(f"{place}{f' of the sheet {self.sheet!r}' * bool(self.sheet)}: {problem}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """An InputError in the block is about this cell."""
        try:
            yield
        except InputError as error:
            raise self.error(str(error)) from None


@dataclass(frozen=True)
class Row:
    """The texts of the cells that hold anything, by column."""

    sheet: str
    number: int
    texts: dict[int, str]

    def __getitem__(self, column: int) -> Cell:
        return Cell(self.sheet, self.number, column, self.texts.get(column, ""))


class Table(NamedTuple):
    header: Row
    rows: list[Row]

    @classmethod
    def of(cls, rows: list[Row], header: int | None = None) -> "Table":
        """The rows below the header, which is in row `header` if that is known. Its repeats are left out."""
        top = _header_position(rows) if header is None else sum(row.number < header for row in rows)
        if top >= len(rows) or header not in (None, rows[top].number):
            raise InputError("The table is empty." if header is None else f"--header {header}: that row is empty.")
        if top and header is None:
            note(f"Took row {rows[top].number} as the header. If that is wrong, use --header.")
        return cls(rows[top], [row for row in rows[top + 1 :] if row.texts != rows[top].texts])


def _header_position(rows: list[Row]) -> int:
    """The first row that is about as full as any. Titles and bands such as `If` and `Then` are emptier."""
    fullest = max((len(row.texts) for row in rows[:_GLANCE]), default=0)
    for position, row in enumerate(rows[:_GLANCE]):
        is_caption = len(row.texts) < fullest and any(map(_BAND.fullmatch, row.texts.values()))
        if len(row.texts) >= max(min(fullest, 2), fullest - 1) and not is_caption:
            return position
    return 0


class Book:
    """A file that is open. A text table has no `sheets`."""

    def __init__(self, stream: IO[bytes], path: PathLike, format: Format) -> None:
        self._stream, self._format, self._kind = stream, format, format_of(stream, path, format)
        self.sheets: dict[str, Sheet] = {}
        if self._kind in workbooks.KINDS:
            self.sheets = {sheet.name: sheet for sheet in workbooks.sheets_in(self._kind, stream)}
        elif self._kind != "csv":
            raise InputError("Rules are read from a workbook or a CSV file, and this is neither.")

    def rows(self, name: str | None = None) -> list[Row]:
        """Of the sheet with this name, or else of the one that the user chose or that looks most like a table."""
        if not self.sheets:
            return _filled("", self._lines())
        with workbooks.guarding(self._kind):
            sheet = (
                self.sheets[name] if name else workbooks.chosen_sheet(list(self.sheets.values()), self._format.sheet)
            )
            details = sheet.details()
        # A cell that is merged downwards serves several rules. One that is merged sideways is a title.
        numbered = workbooks.unmerged(workbooks.numbered_rows(self._kind, sheet, details), details.merged, ())
        return _filled(sheet.name, workbooks.calculated(numbered, details, 0, sheet.name))

    def _lines(self) -> Iterator[Numbered]:
        encoding = encoding_of(self._stream, self._format.encoding)
        with closing(lines(self._stream, encoding)) as text:
            separator = separator_of(text, self._format)
        with closing(lines(self._stream, encoding)) as text:
            for number, row in delimited.numbered_rows(text, separator, 1):
                yield number, [restored(cell) for cell in row]


def _filled(sheet: str, numbered: Iterable[Numbered]) -> list[Row]:
    """The rows that hold anything."""
    rows = (Row(sheet, n, {c: text for c, cell in enumerate(row) if (text := cell.strip())}) for n, row in numbered)
    found = list(islice((row for row in rows if row.texts), MOST_RULES + _GLANCE + 1))
    if len(found) > MOST_RULES + _GLANCE:
        raise InputError(f"A table of rules is limited to {MOST_RULES:,} rows. Is this the right file?")
    refuse_sheet_size(columns=max((max(row.texts) + 1 for row in found), default=0))
    return found
