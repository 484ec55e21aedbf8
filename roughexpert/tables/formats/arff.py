"""Weka's ARFF, dense or sparse."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import takewhile
from typing import IO

from roughexpert.runtime.errors import InputError
from roughexpert.tables.formats.decoding import encoding_of, lines
from roughexpert.tables.formats.grid import Declarations, Format, Grid, Row
from roughexpert.tables.formats.texts import batches_of
from roughexpert.tables.limits import refuse_width
from roughexpert.tables.names import column_names

WEIGHT = "instance weight"
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)")
_ITEM = re.compile(rf"""\s*+((?:\d+\s+)?(?:{_QUOTED})|[^,%]*+)\s*+(,|%.*|$)""")
_WORD = re.compile(rf"{_QUOTED}|[^\s,%]+|%")
_WEIGHT = re.compile(r"(?<=[,\s}])\{\s*+([-+.0-9eE]++)\s*+\}[,\s]*+(%.*)?$")
_ESCAPE = re.compile(r"\\(.)")


def grid(stream: IO[bytes], format: Format) -> Grid:
    """If any row has an instance weight, such as `{5}`, the weights are the first column."""
    encoding = encoding_of(stream, format.encoding)
    with closing(lines(stream, encoding)) as text:
        is_weighted = any(_WEIGHT.search(line) for line in text if "}" in line and line.lstrip()[0] not in "@%")
    stripped = enumerate(map(str.strip, lines(stream, encoding)), 1)
    numbered = ((number, line) for number, line in stripped if line and line[0] != "%")
    titles: Row = []
    zeros: Row = []
    nominal: list[int] = []
    for number, line in numbered:
        if line.lower().startswith("@data"):
            if not (names := column_names(titles)):
                raise InputError(f"There is no @attribute line before the data on line {number:,}.")
            declared = Declarations(nominal={names[i] for i in nominal}, weight=WEIGHT if is_weighted else None)
            names = column_names([WEIGHT] * is_weighted + names)
            return Grid(names, batches_of(_rows(numbered, zeros, is_weighted), len(names)), None, ".", declared)
        if line.lower().startswith("@relation"):
            continue
        if not (found := _ATTRIBUTE.fullmatch(line)) or found[2].lower().startswith("relational"):
            raise InputError(f"Line {number:,} is not a numeric, nominal, string or date @attribute, nor @data.")
        if found[2][0] == "{":
            nominal.append(len(titles))
        titles.append(_unquoted(found[1]))
        values = found[2][1:].rpartition("}")[0] if found[2][0] == "{" else "0"
        zeros.append(_unquoted([*(_items(values) if "," in values else _words(values)), ""][0]))
        refuse_width(len(titles))
    raise InputError("The file has no @data line, so it has no rows.")


def _rows(numbered: Iterator[tuple[int, str]], zeros: Row, is_weighted: bool) -> Iterator[Row]:
    """`zeros` holds what a sparse row means by leaving an attribute out."""
    for number, line in numbered:
        weight = _WEIGHT.search(line) if is_weighted else None
        line = line[: weight.start()] if weight else line
        row = _sparse(number, line, zeros) if line.startswith("{") else list(map(_unquoted, _dense(line, len(zeros))))
        if len(row) != len(zeros):
            raise InputError(f"Line {number:,} has {len(row):,} values, but there are {len(zeros):,} attributes.")
        yield [weight[1] if weight else "1", *row] if is_weighted else row


def _dense(line: str, width: int) -> list[str]:
    """Weka parts values by any run of commas and spaces. Other programs leave values with spaces unquoted."""
    items = _items(line)
    if not (len(items) == width and all(items)) and len(words := _words(line)) == width:
        return words
    return items if len(items) == width else list(filter(None, items))


def _words(line: str) -> list[str]:
    return list(takewhile(lambda word: word != "%", _WORD.findall(line)))


def _sparse(number: int, line: str, zeros: Row) -> Row:
    row = zeros.copy()
    for item in filter(None, _items(line[1:].rpartition("}")[0])):
        position, *value = item.split(None, 1)
        if not (value and position.isdecimal() and len(position) < 9 and int(position) < len(row)):
            raise InputError(f"Line {number:,} has {item[:40]!r}, which is not an attribute's position and a value.")
        row[int(position)] = _unquoted(value[0])
    if "}" not in line:
        raise InputError(f"Line {number:,} opens a brace that is never closed.")
    return row


def _items(line: str) -> list[str]:
    items = []
    for found in _ITEM.finditer(line):
        items.append(found[1].rstrip())
        if found[2] != ",":
            break
    return items


def _unquoted(item: str) -> str:
    if len(item) < 2 or item[0] not in "'\"" or item[-1] != item[0]:
        return item
    return _ESCAPE.sub(lambda found: {"n": "\n", "r": "\r", "t": "\t"}.get(found[1], found[1]), item[1:-1])
