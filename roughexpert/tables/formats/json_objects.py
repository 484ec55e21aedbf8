"""JSON with one object for each case: each on a line of its own, or all in an array."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from roughexpert.knowledge.values import spaced, text
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.messages import progress
from roughexpert.tables.formats.decoding import encoding_of, lines, whole_text
from roughexpert.tables.formats.grid import Format, Grid, Row
from roughexpert.tables.formats.texts import batches_of
from roughexpert.tables.limits import MAX_LINE, refuse_bulk, refuse_sparse, refuse_width
from roughexpert.tables.names import column_names

_REMEDY = 'Write one object for each case, such as {"vibration": 7.1}, each on its own line or all in an array.'


class _Pairs(list[tuple[str, Any]]):
    """An object's members, in which a repeated key still shows."""


Objects = Iterable[tuple[int, _Pairs]]
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=_Pairs)


def grid(stream: IO[bytes], format: Format) -> Grid:
    """Goes through the objects twice, since any may bring a new key."""
    encoding = encoding_of(stream, format.encoding)
    if _is_document(stream, encoding):
        refuse_bulk(stream.seek(0, 2))
        listed = list(_objects(enumerate(_cases(_decoded(whole_text(stream, encoding), 1)), 1), "Item"))
        return _grid(lambda: listed, "Item")

    def objects() -> Objects:
        numbered = enumerate(lines(stream, encoding), 1)
        return _objects(((n, _decoded(line.rstrip(), n)) for n, line in numbered if line.strip()), "Line")

    return _grid(objects, "Line")


def _is_document(stream: IO[bytes], encoding: str) -> bool:
    """Whether the file is one value: it has a single line, or its first is not a whole object."""
    start = whole_text(stream, encoding, MAX_LINE).strip()
    first, _, rest = start.partition("\n")
    return bool(start) and not (rest and first.startswith("{") and first.rstrip().endswith("}"))


def _cases(document: Any) -> list[Any]:
    """The array, which may be the only array of objects in a wrapper such as {"cases": [...]}."""
    if type(document) is list:
        return document
    members = [value for _, value in document] if isinstance(document, _Pairs) else []
    arrays = [value for value in members if type(value) is list and value and isinstance(value[0], _Pairs)]
    if len(arrays) != 1 and members and all(isinstance(value, list) for value in members):
        raise InputError(f"The file holds its cases by column. {_REMEDY}")
    return arrays[0] if len(arrays) == 1 else [document]


def _decoded(source: str, first: int) -> Any:
    try:
        return _DECODER.decode(source)
    except json.JSONDecodeError as error:
        line = first + error.lineno - 1
        raise InputError(f"Line {line:,} is not JSON: {error.msg} at column {error.colno}. {_REMEDY}") from None
    except RecursionError:
        raise InputError(f"Line {first:,} is nested too deeply. {_REMEDY}") from None


def _objects(values: Iterable[tuple[int, Any]], place: str) -> Objects:
    for number, pairs in values:
        if not isinstance(pairs, _Pairs):
            raise InputError(f"{place} {number:,} is not a JSON object. {_REMEDY}")
        yield number, pairs


def _grid(objects: Callable[[], Objects], place: str) -> Grid:
    positions: dict[str, int] = {}
    names: dict[str, int] = {}
    rows = entries = 0
    for rows, (_, pairs) in enumerate(objects(), 1):
        entries += len(pairs)
        for key, _ in pairs:
            if key not in positions:
                positions[key] = names.setdefault(spaced(key), len(names))
                refuse_width(len(positions))
        if rows % 50_000 == 0:
            progress("Finding the columns", rows)
    if not names:
        raise InputError("The file is empty.")
    refuse_sparse(rows, len(names), entries)
    batches = batches_of(_rows(objects(), positions, len(names), place), len(names))
    return Grid(column_names(list(names)), batches, decimal=".")


def _rows(objects: Objects, positions: dict[str, int], width: int, place: str) -> Iterator[Row]:
    for number, pairs in objects:
        cells = {positions[key]: value if type(value) is str else _spelt(value) for key, value in pairs}
        if len(cells) < len(pairs):
            raise InputError(f"{place} {number:,} has a duplicate key. Rename or remove one.")
        yield [cells.get(position, "") for position in range(width)]


def _spelt(value: object) -> str:
    if isinstance(value, list):
        return json.dumps(dict(value) if isinstance(value, _Pairs) else value, ensure_ascii=False)
    return "" if value is None else text(value)
