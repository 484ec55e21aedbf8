"""CSV and its relatives.

Arrow parses the body and its numbers. From the first block in which those are not all plain, it gives text. From the
first with a short row or a cell of several lines, the csv module takes over, which is slow but can name a line.
"""

import csv
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice
from typing import IO

from roughexpert.runtime.errors import InputError
from roughexpert.runtime.messages import muted, note
from roughexpert.tables.formats import arrow_csv
from roughexpert.tables.formats.body import cases, fitted
from roughexpert.tables.formats.decoding import blocks, encoding_of, lines
from roughexpert.tables.formats.grid import Batch, Format, Grid, Numbered, Plain
from roughexpert.tables.formats.layout import Layout, head_of, layout_of
from roughexpert.tables.formats.separators import Separator, separator_of
from roughexpert.tables.formats.texts import batches_of


def grid(stream: IO[bytes], format: Format) -> Grid:
    encoding = encoding_of(stream, format.encoding)
    with closing(lines(stream, encoding)) as text:
        separator = separator_of(text, format)
    with closing(lines(stream, encoding)) as text, muted():
        head = head_of(numbered_rows(text, separator, 1), format.header)
    layout = layout_of(head, format.header, padded=False)

    def read(plain: Plain) -> Iterator[Batch]:
        return cases(_batches(stream, encoding, separator, layout, plain), layout)

    sample = [row for number, row in head if number >= layout.start and len(row) == layout.usual]
    return Grid(layout.names, read(Plain({})), separator.mark, declared=layout.declared, sample=sample, typed=read)


def _batches(stream: IO[bytes], encoding: str, separator: Separator, layout: Layout, plain: Plain) -> Iterator[Batch]:
    done, is_plain = 0, bool(plain.types)
    with closing(blocks(stream, encoding, layout.start)) as text:
        for block in text:
            if block is None:
                break
            data = separator.tidied(block).encode()
            batch = arrow_csv.with_numbers(data, separator.mark, layout, plain) if is_plain else None
            is_plain = batch is not None
            if (batch := batch or arrow_csv.as_text(data, separator.mark, layout)) is None:
                break
            done += 1
            yield batch
        else:
            return
    with closing(blocks(stream, encoding, layout.start)) as text:
        start = layout.start + sum((block or "").count("\n") for block in islice(text, done))
    rows = numbered_rows(islice(lines(stream, encoding), start - 1, None), separator, start)
    yield from batches_of(fitted(rows, layout), len(layout.names))


def numbered_rows(text: Iterator[str], separator: Separator, first: int) -> Iterator[Numbered]:
    """Each row with the number of its first line, where the text starts on line `first`."""
    # One more empty line ends up as an empty row, unless a quote that was never closed swallows it.
    reader = csv.reader(chain(map(separator.tidied, text), "\n"), delimiter=separator.mark, skipinitialspace=True)
    start, row, doubted = first, [], False
    try:
        for row in reader:
            end = first - 1 + reader.line_num
            if end > start and not doubted and any(cell.count(separator.mark) >= max(2, len(row) - 1) for cell in row):
                note(f"Lines {start:,} to {end:,} are one row, since a quoted cell spans them. Is a quote astray?")
                doubted = True
            yield start, row
            opened, start = start, end + 1
    except csv.Error:
        raise InputError(
            f"Line {start:,} has a cell longer than the limit of {csv.field_size_limit():,} characters. "
            "Is a quote left open?"
        ) from None
    if row:
        raise InputError(f"Line {opened:,} opens a quote that is never closed.")
