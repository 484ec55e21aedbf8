"""Parquet files, and folders of them: whole, in a stream, or in pieces that workers read apart."""

import os
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.messages import progress
from roughexpert.tables.formats.compression import is_packed
from roughexpert.tables.formats.frames import as_pandas, frame, is_text, without
from roughexpert.tables.formats.grid import NO_ROWS, Format
from roughexpert.tables.formats.opening import format_of, reported
from roughexpert.tables.limits import refuse_bulk
from roughexpert.tables.names import among, column_names

_PIECE_CELLS = 2_000_000  # row groups are joined up to this size
_STEP_CELLS = 10_000_000
_PLAIN_TEXT = 1 << 20  # bytes of a column that are not worth a dictionary
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,14}")
_DICTIONARY = pa.dictionary(pa.int32(), pa.string())


@dataclass(frozen=True, eq=False)
class Piece:
    """Some row groups of one file: `rows` rows of the table, from position `start`, which unpack to `size` bytes.

    `schema` is the whole table's, and `keys` holds the cells that the file's `key=value` folders stand for.
    """

    file: str | bytes
    groups: tuple[int, ...]
    start: int
    rows: int
    size: int
    schema: Any
    keys: Mapping[str, object]
    missing: tuple[str, ...]

    @cached_property
    def names(self) -> list[str]:
        return column_names(self.schema.names)

    def read(self, columns: Collection[str] | None = None) -> pd.DataFrame:
        """The rows, with some columns or all, just as `read_table` would give them."""
        wanted = set(self.names) if columns is None else among(columns, self.names)
        with reported(self.file if isinstance(self.file, str) else "-"):
            found = self.columns([name for name in self.names if name in wanted])
            return frame({name: _finished(cells, self.missing) for name, cells in found.items()}, self.start, self.rows)

    def columns(self, names: Sequence[str]) -> dict[str, Any]:
        with self._opened() as file:
            fields = self._fields(names)
            return self._conformed(file.read_row_groups(self.groups, _stored(file, fields)), fields)

    def batches(self, names: Sequence[str], rows: int) -> Iterator[dict[str, Any]]:
        """Some columns, up to `rows` rows at a time."""
        with self._opened() as file:
            fields = self._fields(names)
            for batch in file.iter_batches(rows, self.groups, _stored(file, fields)):
                found = self._conformed(pa.Table.from_batches([batch]), fields)
                yield {name: _compact(without(self.missing, cells)) for name, cells in found.items()}

    def _fields(self, names: Sequence[str]) -> dict[str, Any]:
        field_of = dict(zip(self.names, self.schema, strict=True))
        return {name: field_of[name] for name in names}

    def _opened(self) -> Any:
        import pyarrow.parquet as pq

        metadata = pq.read_metadata(_input(self.file))
        texts = {field.name for field in self.schema if field.type == _DICTIONARY}.intersection(metadata.schema.names)
        # Reading ahead would keep a whole row group's pages in memory.
        paging = {"pre_buffer": False, "buffer_size": 1 << 16}
        return pq.ParquetFile(_input(self.file), metadata=metadata, read_dictionary=sorted(texts), **paging)

    def _conformed(self, table: Any, fields: dict[str, Any]) -> dict[str, Any]:
        """Each field in the table's own type. One that the file lacks is its folder's key, or else empty."""
        stored, columns = dict(zip(table.column_names, table.columns, strict=True)), {}
        for name, field in fields.items():
            cells = stored.get(field.name)
            if cells is None:
                cells = pa.chunked_array([pa.repeat(self.keys.get(field.name), table.num_rows)])
            if cells.type != field.type and pa.types.is_dictionary(field.type) and field.name not in stored:
                cells = cells.cast(field.type.value_type).dictionary_encode()
            columns[name] = cells if cells.type == field.type else cells.cast(field.type)
        return columns


def parquet_pieces(path: PathLike, format: Format) -> list[Piece] | None:
    """The pieces of a Parquet file or folder, in order, or None if `path` is something else."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"Cases are a pandas DataFrame or the path of a file, not {type(path).__name__}.")
    with reported(path):
        if path == "-" or not (Path(path).is_dir() or Path(path).is_file()):
            return None
        if Path(path).is_file():
            with Path(path).open("rb") as stream:
                if is_packed(stream) or format_of(stream, path, format) != "parquet":
                    return None
        return pieces_of(Path(path), format)


def pieces_of(source: Path | bytes, format: Format) -> list[Piece]:
    import pyarrow.parquet as pq

    keys_of = _files(source)
    files = {file: pq.read_metadata(_input(file)) for file in keys_of}
    schema = _schema([metadata.schema.to_arrow_schema() for metadata in files.values()], list(keys_of.values()))
    pieces: list[Piece] = []
    for file, metadata in files.items():
        for group in range(metadata.num_row_groups):
            rows, size = metadata.row_group(group).num_rows, metadata.row_group(group).total_byte_size
            last = pieces[-1] if pieces else None
            if last and last.file is file and (last.rows + rows) * len(schema) <= _PIECE_CELLS:
                pieces[-1] = replace(last, groups=(*last.groups, group), rows=last.rows + rows, size=last.size + size)
            elif rows:
                start = last.start + last.rows if last else 0
                pieces.append(Piece(file, (group,), start, rows, size, schema, keys_of[file], format.tokens))
    if not pieces or not len(schema):
        raise InputError(NO_ROWS)
    return pieces


def whole(pieces: Sequence[Piece]) -> dict[str, Any]:
    """Every column as an array for pandas. A few are read at a time, so that no more than those are held twice."""
    names, rows = pieces[0].names, sum(piece.rows for piece in pieces)
    refuse_bulk(sum(piece.size for piece in pieces), rows * len(names))
    step, columns = max(1, _STEP_CELLS // rows), {}
    for start in range(0, len(names), step):
        if step < len(names):
            progress("Reading columns", start, len(names))
        parts = [piece.columns(names[start : start + step]) for piece in pieces]
        for name in names[start : start + step]:
            cells = pa.chunked_array([chunk for part in parts for chunk in part.pop(name).chunks])
            columns[name] = _finished(cells, pieces[0].missing)
        del cells
        pa.default_memory_pool().release_unused()
    return columns


def _input(file: str | bytes) -> Any:
    return pa.OSFile(file) if isinstance(file, str) else pa.BufferReader(file)


def _files(source: Path | bytes) -> dict[str | bytes, dict[str, object]]:
    """Each file, in order of their paths, with the keys of its folders. A key such as 007 stays text."""
    if isinstance(source, bytes) or source.is_file():
        return {source if isinstance(source, bytes) else str(source.resolve()): {}}
    import pyarrow.dataset as ds

    found = ds.dataset(source.resolve(), format="parquet", schema=pa.schema([]))
    if not found.files:
        raise InputError("The folder is empty. It needs Parquet files.")
    folders = {file: Path(file).relative_to(source.resolve()).parent for file in found.files}
    names = dict.fromkeys(unquote(part.split("=")[0]) for own in folders.values() for part in own.parts if "=" in part)
    as_text = ds.partitioning(pa.schema(dict.fromkeys(names, pa.string())), flavor="hive")
    keys = {file: ds.get_partition_keys(as_text.parse(f"{own.as_posix()}/")) for file, own in folders.items()}
    texts = {name for own in keys.values() for name, key in own.items() if key and not _WHOLE.fullmatch(key)}
    return {
        file: {name: key if name in texts or not key else int(key) for name, key in own.items()}
        for file, own in keys.items()
    }


def _schema(stored: list[Any], keys: list[dict[str, object]]) -> Any:
    """The columns of all files, with text as dictionaries.

    They come as pandas had them, its index first. Other folder keys lead too, since the last column is the decision.
    """
    for schema in stored:
        column_names(schema.names)
    every = [*stored, *(pa.schema({key: pa.scalar(value).type for key, value in own.items()}) for own in keys)]
    unified = pa.unify_schemas([pa.schema(map(_coded, schema)) for schema in every], promote_options="permissive")
    saved = stored[0].pandas_metadata or {}
    known = [column.get("field_name") for column in saved.get("columns", ())]
    order = dict.fromkeys([*known, *(name for schema in stored for name in schema.names)])
    rank = {name: position for position, name in enumerate(order) if name not in saved.get("index_columns", ())}
    fields = [field for field in unified if not field.name.startswith("__index_level_")]
    return pa.schema(sorted(fields, key=lambda field: rank.get(field.name, -1)))


def _coded(field: Any) -> Any:
    kind = field.type
    unordered = pa.types.is_dictionary(kind) and not kind.ordered
    return field.with_type(_DICTIONARY) if is_text(kind.value_type if unordered else kind) else field


def _stored(file: Any, fields: dict[str, Any]) -> list[str]:
    present = set(file.schema_arrow.names)
    return [field.name for field in fields.values() if field.name in present]


def _finished(cells: Any, missing: Sequence[str]) -> Any:
    return as_pandas(_compact(without(missing, cells)))


def _compact(cells: Any) -> Any:
    """Text stays a dictionary only where that saves much memory."""
    if cells.type != _DICTIONARY:
        return cells
    varied = 4 * sum(len(chunk.dictionary) for chunk in cells.chunks) > len(cells)
    if len(cells) > _PLAIN_TEXT and not varied:
        return cells
    size = sum(pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0 for chunk in cells.chunks)
    if size > _PLAIN_TEXT and not varied:
        return cells
    refuse_bulk(size)
    return cells.cast(pa.dictionary(pa.int32(), pa.large_string())).cast(pa.large_string())
