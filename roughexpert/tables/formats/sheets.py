"""A sheet of any kind of workbook, and its cells as the text that a CSV export of it would hold."""

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from roughexpert.knowledge.values import text
from roughexpert.tables.formats.grid import Numbered

_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_ZEROS = re.compile(r"(0+)(?:\.(0+))?")
_LITERALS = re.compile(r'"[^"]*"|[\\_*].')


class Area(NamedTuple):
    """Merged cells, with both ends included. Rows count from 1, and columns from 0."""

    top: int
    left: int
    bottom: int
    right: int


class Details(NamedTuple):
    """`uncalculated` holds the row and column of each formula that has no saved value."""

    merged: Collection[Area] = ()
    uncalculated: Collection[tuple[int, int]] = ()


@dataclass(frozen=True, eq=False)
class Sheet:
    """`rows` starts from the top each time that it is called. It may leave empty rows out."""

    name: str
    is_visible: bool
    rows: Callable[[], Iterator[Numbered]]
    details: Callable[[], Details]


def spelt(value: object, number_format: str = "") -> str:
    """A cell as text, with all of its digits.

    A code shown as 007 or 250.10 keeps its zeros, a percentage is one, and a duration is in seconds. 1.234 gains a zero
    so that it cannot mean 1234.
    """
    if isinstance(value, timedelta):
        return f"{spelt(round(value.total_seconds(), 3))} s"
    if not isinstance(value, int | float) or isinstance(value, bool):
        return "" if value is None else text(value)
    if "%" in number_format and "%" in _LITERALS.sub("", number_format):
        return spelt(float(f"{100 * value:.15g}")) + "%"
    spelling = text(value)
    if zeros := _ZEROS.fullmatch(number_format):
        shown = f"{value:0{len(number_format)}.{len(zeros[2] or '')}f}"
        spelling = shown if float(shown) == value else spelling
    return f"{spelling}0" if _LIKE_THOUSANDS.fullmatch(spelling) else spelling
