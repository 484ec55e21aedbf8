"""What the user says about a file, and the columns of text that a format makes of it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from roughexpert.knowledge.values import text
from roughexpert.tables.names import several

NO_ROWS = "The table has no rows, only column names."

Row = list[str]
Numbered = tuple[int, Row]
Batch = list[Any]
"""Some rows, as an Arrow array of `large_string` for each column, trimmed, and with null for an empty cell."""


@dataclass(frozen=True)
class Format:
    """How to read a file. Whatever is None is worked out from the file.

    `sheet` is a name, or a position from 1. `header` is the line of the column names, from 1, or 0 if there is none.
    """

    sheet: str | int | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    header: int | None = None
    format: str | None = None
    missing: Sequence[str] | None = None

    @property
    def tokens(self) -> tuple[str, ...]:
        """What stands for a missing cell, as text."""
        return tuple(map(text, several(self.missing or ())))


@dataclass(frozen=True)
class Declarations:
    """What a file says about its own columns.

    `nominal` columns are categories, and those `aside` are no evidence. `labels` gives a column's value labels, which
    are in order for those in `ordinal`.
    """

    nominal: Collection[str] = ()
    aside: Collection[str] = ()
    target: str | None = None
    weight: str | None = None
    labels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    ordinal: Collection[str] = ()


@dataclass(frozen=True)
class Plain:
    """The Arrow type of each column that seems to hold plain numbers, by its position, and their decimal mark."""

    types: Mapping[int, Any]
    decimal: str = "."


@dataclass(frozen=True)
class Grid:
    """Column names and the cells below them. `decimal` is the decimal mark if the format fixes it.

    A format that can parse numbers itself gives a `sample` of its first rows, and `typed` to use in place of `batches`.
    In any of its batches, the plain columns are either all numbers or all text.
    """

    names: list[str]
    batches: Iterator[Batch]
    separator: str | None = None
    decimal: str | None = None
    declared: Declarations = field(default_factory=Declarations)
    sample: Sequence[Row] = ()
    typed: Callable[[Plain], Iterator[Batch]] | None = None
