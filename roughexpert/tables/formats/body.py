"""The cases below a header: without empty rows, repeats of the header and a last row of totals."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from roughexpert.knowledge.values import text
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.messages import note
from roughexpert.tables.apostrophes import DEFUSED
from roughexpert.tables.formats.grid import Batch, Numbered, Row
from roughexpert.tables.formats.layout import Layout, is_total
from roughexpert.tables.formats.texts import TEXT, empty_rows, holds


def fitted(rows: Iterator[Numbered], layout: Layout) -> Iterator[Row]:
    """Rows with one cell for each column. A row of a sheet may stop at its last entry, or have remarks beside it."""
    width, usual, beside = len(layout.names), layout.usual, 0
    for number, row in rows:
        if len(row) == width:
            yield row
        elif not "".join(row).strip():
            continue
        elif (
            usual is None
            or row == layout.titles
            or (len(row) == usual >= layout.named and not "".join(row[width:]).strip())
        ):
            if len(row) > width and usual is None:
                beside = beside or number
            yield row[:width] + [""] * (width - len(row))
        else:
            raise _ragged(number, row, width, rows)
    if beside:
        note(f"Skipped cells to the right of the table, first on line {beside:,}. To read them, name their column.")


def _ragged(number: int, row: Row, width: int, rest: Iterator[Numbered]) -> InputError:
    next(rest, None)  # a quote that is never closed is the better complaint
    remedy = "Quote any cell that holds the separator" if len(row) > width else "Add the missing cells"
    return InputError(
        f"Line {number:,} has {len(row):,} {'cell' if len(row) == 1 else 'cells'}, but the header has {width:,}. "
        f"{remedy}, or say how the file is laid out with --separator or --header."
    )


def cases(batches: Iterator[Batch], layout: Layout) -> Iterator[Batch]:
    """The rows that are cases, with the text that was written behind an apostrophe as it was before."""
    held, repeats = None, 0
    for batch in batches:
        if (empty := empty_rows(batch)) is not None:
            batch = _without(empty, batch)
        if len(batch) > 1 and (repeated := _equal_rows(batch, layout.titles)) is not None:
            repeats += pc.sum(repeated).as_py()
            batch = _without(repeated, batch)
        if len(batch[0]):
            if held:
                yield held
            held = [
                pc.replace_substring_regex(cells, DEFUSED, r"\1") if holds(cells, "'") else cells for cells in batch
            ]
    if repeats:
        note(f"Skipped {repeats:,} {'line that repeats' if repeats == 1 else 'lines that repeat'} the header.")
    if (
        held
        and not layout.has_total_cases
        and is_total([text(cells[-1].as_py()) if cells[-1].is_valid else "" for cells in held])
    ):
        note("Skipped the last row, which holds totals.")
        held = [cells[:-1] for cells in held]
    if held and len(held[0]):
        yield held


def _without(rows: Any, batch: Batch) -> Batch:
    return [cells.filter(pc.invert(rows)) for cells in batch]


def _equal_rows(batch: Batch, titles: Row) -> Any:
    """Which rows spell the titles, or None if none does."""
    if any(cells.type != TEXT for cells in batch):  # no title is a number there
        return None
    pairs = [(cells, title.strip()) for cells, title in zip(batch, titles, strict=False)]
    same = None
    for cells, title in sorted(pairs, key=lambda pair: not pair[1]):
        equal = pc.equal(cells, pa.scalar(title, TEXT)).fill_null(False) if title else pc.is_null(cells)
        same = equal if same is None else pc.and_(same, equal)
        if not pc.any(same).as_py():
            return None
    return same
