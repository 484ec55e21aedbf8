"""Reading a table from a file: whole for mining, or piece by piece for diagnosis."""

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import partial
from typing import IO, Any

import pandas as pd
import pyarrow as pa

from roughexpert.runtime.errors import InputError, listing, suggestion
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.messages import note, progress
from roughexpert.tables import parquet
from roughexpert.tables.formats import arff, delimited, json_objects, statistical, workbooks
from roughexpert.tables.formats.frames import as_pandas, frame, narrowed, without
from roughexpert.tables.formats.grid import NO_ROWS, Format, Grid
from roughexpert.tables.formats.numerals import Numerals
from roughexpert.tables.formats.opening import format_of, opened, reported
from roughexpert.tables.formats.texts import chunks_of, holds, nulled
from roughexpert.tables.formats.value_labels import as_categories, labelled
from roughexpert.tables.limits import refuse_bulk
from roughexpert.tables.names import UNNAMED, among, several

__all__ = ["Format", "read_chunks", "read_table"]

_GRIDS: dict[str, Callable[[IO[bytes], Format], Grid]] = {
    "csv": delimited.grid,
    "json": json_objects.grid,
    "arff": arff.grid,
    **{kind: partial(workbooks.grid, kind) for kind in workbooks.KINDS},
    **{kind: partial(statistical.grid, kind) for kind in statistical.KINDS},
}
_PARQUET_CELLS = 2_000_000


def read_table(path: PathLike, *, text: Collection[str] = (), **options: Any) -> pd.DataFrame:
    """The whole table, with numbers as numbers, except in the columns named in `text`.

    `path` is a text table, a workbook, a Parquet, JSON, ARFF, SPSS, Stata or SAS file, a folder of Parquet files, or
    `-` for standard input. The options are `sheet`, `separator`, `decimal`, `encoding`, `header`, `format` and
    `missing`. Numbers with a unit or a limit of detection stay text, from which mining and diagnosis read both. If the
    file names a column of weights, so does `attrs["weight"]`.
    """
    known = [field.name for field in fields(Format)]
    for name in options.keys() - known:
        raise InputError(f"read_table has no option {name!r}. {suggestion(name, known)}")
    format = Format(**options)
    with _source(path, format, whole=True) as source:
        if isinstance(source, Grid):
            columns = _whole(source, format, among(several(text), source.names))
        else:
            columns = parquet.whole(source)
        table = frame(columns, 0, len(next(iter(columns.values()))))
    if isinstance(source, Grid) and source.declared.weight:
        table.attrs["weight"] = source.declared.weight
    return table


def read_chunks(
    path: PathLike, format: Format, columns: Collection[str] | None = None, numbers: Collection[str] = ()
) -> Iterator[pd.DataFrame]:
    """The table in pieces, with text as typed, except in the columns named in `numbers`.

    Only those of `columns` that the table has are read, or its first if it has none. The index counts on from piece to
    piece. A column in `numbers` that holds other text as well stays text, for `code_column` to name its rows.
    """
    with _source(path, format, whole=False) as source:
        names = source.names if isinstance(source, Grid) else source[0].names
        wanted = set(names) if columns is None else among(columns, names)
        names = [name for name in names if name in wanted] or names[:1]
        if isinstance(source, Grid):
            batches = _batches(source, format, names, among(numbers, names))
        else:
            batches = (batch for piece in source for batch in piece.batches(names, 1 + _PARQUET_CELLS // len(names)))
        start = 0
        for batch in batches:
            rows = len(next(iter(batch.values())))
            yield frame({name: as_pandas(cells) for name, cells in batch.items()}, start, rows)
            start += rows
        if not start:
            raise InputError(NO_ROWS)


@contextmanager
def _source(path: PathLike, format: Format, whole: bool) -> Iterator[Grid | list[parquet.Piece]]:
    if pieces := parquet.parquet_pieces(path, format):
        with reported(path):
            yield pieces
        return
    with reported(path), opened(path) as stream:
        kind = format_of(stream, path, format)
        refuse_bulk(stream.seek(0, os.SEEK_END) if whole or kind == "parquet" else 0)
        stream.seek(0)
        yield parquet.pieces_of(stream.read(), format) if kind == "parquet" else _GRIDS[kind](stream, format)


def _in_use(columns: dict[str, Any]) -> dict[str, Any]:
    """Without the columns that have neither a name nor an entry."""
    idle = {name for name, cells in columns.items() if name.startswith(UNNAMED) and cells.null_count == len(cells)}
    return {name: cells for name, cells in columns.items() if name not in idle} or columns


def _parsed(grid: Grid, format: Format, numerals: Numerals, numbers: Collection[str]) -> Iterator[dict[str, Any]]:
    """Each batch by name, with null for what is missing, and as many of the `numbers` parsed as the format can do."""
    for batch in grid.typed(numerals.plain(grid.names, grid.sample, numbers)) if grid.typed else grid.batches:
        yield {
            name: without(format.tokens, nulled(cells, "?") if holds(cells, "?") else cells)
            for name, cells in zip(grid.names, batch, strict=True)
        }


def _joined(batches: Iterator[dict[str, Any]], numerals: Numerals) -> dict[str, Any]:
    """Whole columns. One that turns to text part way has its numbers spelt again."""
    held, rows = [], 0
    for batch in batches:
        held.append(batch)
        rows += len(next(iter(batch.values())))
        refuse_bulk(cells=rows * len(batch))
        if len(held) > 1:
            progress("Reading rows", rows)
    if not held:
        raise InputError(NO_ROWS)
    columns = {}
    for name, last in held[-1].items():
        parts = (batch[name] if batch[name].type == last.type else numerals.spelt(name, batch[name]) for batch in held)
        columns[name] = pa.chunked_array([chunk for part in parts for chunk in chunks_of(part)], last.type)
    return columns


def _whole(grid: Grid, format: Format, as_typed: set[str]) -> dict[str, Any]:
    declared, numerals = grid.declared, Numerals(format.decimal or grid.decimal, grid.separator)
    columns = _in_use(_joined(_parsed(grid, format, numerals, set(grid.names) - as_typed), numerals))
    if aside := [name for name in columns if name in declared.aside and name not in as_typed]:
        note(f"Left out {listing(map(repr, aside))}, as the header says. To keep one, add --type COLUMN=category.")
    order = sorted(columns, key=lambda name: name == declared.target)
    columns, done = {name: columns[name] for name in order if name not in aside}, set(as_typed)
    for name, labels in declared.labels.items():
        if name in as_typed:
            columns[name] = without(format.tokens, labelled(columns[name], labels))
        elif (cells := as_categories(name, columns[name], labels, name in declared.ordinal)) is not None:
            columns[name] = without(format.tokens, cells)
            done.add(name)
    for name, cells in numerals.read({name: cells for name, cells in columns.items() if name not in done}).items():
        columns[name] = narrowed(without(format.tokens, cells), name in declared.nominal)
    return {name: as_pandas(columns.pop(name)) for name in list(columns)}


def _batches(grid: Grid, format: Format, names: list[str], numbers: set[str]) -> Iterator[dict[str, Any]]:
    numerals, kept = Numerals(format.decimal or grid.decimal, grid.separator), None
    for columns in _parsed(grid, format, numerals, numbers):
        kept = kept or [name for name in _in_use(columns) if name in names] or names
        for name in grid.declared.labels.keys() - numbers:
            columns[name] = without(format.tokens, labelled(columns[name], grid.declared.labels[name]))
        for name, cells in numerals.read_as_numbers(columns, numbers).items():
            columns[name] = without(format.tokens, cells)
        yield {name: columns[name] for name in kept}
