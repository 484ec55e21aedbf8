"""From columns of text to numbers and truth values, whichever marks the numbers were written with."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from roughexpert.knowledge.quantities import CURRENCY, RELATION, UNIT_START
from roughexpert.knowledge.values import BLANKS, CODE, NOT_NUMBERS
from roughexpert.runtime.errors import InputError, listing
from roughexpert.runtime.messages import note
from roughexpert.tables.codes import FEW_CODES, are_decimal_codes, names_decimal_codes
from roughexpert.tables.formats.grid import Plain, Row
from roughexpert.tables.formats.texts import TEXT, by_column, bytes_of, chunks_of, holds, joined

_HEAD, _SAMPLE, _STRETCH = 16, 400, 60_000  # cells
_GAPS = " '’\u00a0\u202f\u2009"
_GROUPING = {".": f"[,{_GAPS}]", ",": f"[.{_GAPS}]"}
# Thousands come in threes, or in the Indian way: 12,34,567. A limit of detection or a unit may stand around the number.
_STYLES = {
    mark: rf"^(?P<before>(?:{RELATION})?[{_GAPS}]?[-+−]?(?:{CURRENCY}[{_GAPS}]?)?)"
    rf"(?P<digits>(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{gap}[0-9]{{3}})+{indian})(?:[{mark}][0-9]*)?|[{mark}][0-9]+)"
    rf"(?P<after>(?:[eE][-+]?[0-9]+)?(?:[{_GAPS}]?(?:{UNIT_START}|/?[A-Za-zµμΩА-я一-鿿]).{{0,30}}| 1[/0][^0-9].*)?)$"
    for (mark, gap), indian in zip(_GROUPING.items(), ("|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}", ""), strict=True)
}
_POINT, _COMMA = (re.compile(_STYLES[mark]).match for mark in ".,")
_WHOLE = re.compile(r"-?(?:0|[1-9][0-9]{0,14})").fullmatch
_DECIMAL = {mark: re.compile(rf"-?[0-9]+(?:[{mark}][0-9]+)?(?:[eE][-+]?[0-9]+)?").fullmatch for mark in ".,"}
_SPELT = {".": ".", ",": ",", "point": ".", "dot": ".", "comma": ","}
_NOT_NUMBERS = pa.array(sorted(NOT_NUMBERS), TEXT)


class Numerals:
    """Reads the numbers of one file. Once a column's decimal mark is known, it holds for the rest of the file.

    `1,234` alone can be read two ways. The rest of its column decides, then the other columns, then the separator.
    """

    def __init__(self, decimal: str | None, separator: str | None) -> None:
        if decimal is not None and decimal not in _SPELT:
            raise InputError(f"--decimal takes '.' or ',', not {decimal!r}.")
        self._declared, self._separator = _SPELT.get(decimal or ""), separator
        self._marks: dict[str, str] = {}

    def plain(self, names: Sequence[str], sample: Sequence[Row], wanted: Collection[str]) -> Plain:
        """Those of the `wanted` columns that start with plain numbers, which leave no doubt and look like no codes."""
        heads = {
            position: spellings
            for position, (name, cells) in enumerate(zip(names, zip(*sample, strict=True), strict=False))
            if name in wanted and not _is_number(name) and (spellings := _filled(cells))
        }
        types = {position: pa.int64() for position, spellings in heads.items() if all(map(_WHOLE, spellings))}
        for mark in self._declared or ("." if self._separator == "," else ".,"):
            decimals = [
                position
                for position, spellings in heads.items()
                if position not in types and _are_measurements(names[position], spellings, mark)
            ]
            if decimals:
                self._marks |= {names[position]: mark for position in decimals}
                return Plain(types | dict.fromkeys(decimals, pa.float64()), mark)
        return Plain(types)

    def read(self, columns: Mapping[str, Any]) -> dict[str, Any]:
        """Each column as numbers or booleans if all of it is that. Else as text, with any numbers written plainly.

        Codes such as `007` and `250.10` stay text.
        """
        numeric = self._survey(columns, columns)

        def read(name: str) -> Any:
            if columns[name].type != TEXT:
                return columns[name]
            if name not in numeric:
                return _truths(columns[name])
            cells, values = _numbers(numeric[name], self._mark(name))
            is_text = values is None or values.null_count == len(cells) > cells.null_count  # NA may be a category
            return cells if is_text or _are_codes(name, cells, values) else values

        return dict(zip(columns, by_column(read, columns, _length(columns)), strict=True))

    def read_as_numbers(self, columns: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
        """The same for columns that are known to hold numbers. The others only help to tell the decimal mark."""
        numeric = self._survey(columns, names)

        def read(name: str) -> Any:
            cells, values = _numbers(numeric.get(name, columns[name]), self._mark(name))
            return cells if values is None else values.cast(pa.float64(), safe=False)

        return dict(zip(names, by_column(read, names, _length(columns)), strict=True))

    def spelt(self, name: str, values: Any) -> Any:
        """A column's numbers as text again."""
        return pc.replace_substring(values.cast(TEXT), ".", self._mark(name))

    def _mark(self, name: str) -> str:
        return self._declared or self._marks.get(name, ".")

    def _survey(self, columns: Mapping[str, Any], needed: Collection[str]) -> dict[str, Any]:
        """The columns of text that are mostly numbers. Those that are `needed` get their decimal mark."""
        texts = {name: cells for name, cells in columns.items() if cells.type == TEXT}
        numeric = {name: joined(cells) for name, cells in texts.items() if name in self._marks or _are_numbers(cells)}
        if self._declared is None:
            self._settle({name: _marked(numeric[name]) for name in numeric if name not in self._marks}, needed)
        return numeric

    def _settle(self, marked: dict[str, list[str]], needed: Collection[str]) -> None:
        doubts, known = {}, set(self._marks.values())
        for name, spellings in marked.items():
            readings = {spelling: (bool(_POINT(spelling)), bool(_COMMA(spelling))) for spelling in spellings}
            votes = Counter(readings.values())
            if votes[True, False] or votes[False, True]:
                self._marks[name] = "." if votes[True, False] >= votes[False, True] else ","
            elif votes[True, True] and name in needed:
                doubts[name] = next(spelling for spelling, reading in readings.items() if all(reading))
        marks = set(self._marks.values())
        if "," in marks - known and ("." in marks or self._separator == ","):
            commas = listing(repr(name) for name, mark in self._marks.items() if mark == ",")
            note(f"Read the commas in {commas} as decimal marks. If they are not, add --decimal '.'.")
        for name, spelling in doubts.items():
            self._marks[name] = (
                next(iter(marks)) if len(marks) == 1 else self._by_separator(name, spelling, bool(marks))
            )

    def _by_separator(self, name: str, spelling: str, is_mixed: bool) -> str:
        if "." in spelling and self._separator != ";" and not is_mixed:
            return "."
        whole, fraction = re.sub("[.,]", "", spelling), spelling.replace(",", ".")
        if "," in spelling and self._separator == ",":
            note(f"Read {spelling!r} in {name!r} as {whole}. If it means {fraction}, add --decimal ','.")
            return "."
        mark, other = (".", ",") if "." in spelling else (",", ".")
        raise InputError(
            f"{spelling!r} in {name!r} can be read two ways, and nothing else in the file settles it. "
            f"For {fraction} add --decimal {mark!r}, and for {whole} add --decimal {other!r}."
        )


def _length(columns: Mapping[str, Any]) -> int:
    return max(map(len, columns.values()), default=0)


def _spellings(cells: Any) -> list[str]:
    return [spelling for spelling in cells.to_pylist() if spelling and spelling.lower() not in NOT_NUMBERS]


def _filled(cells: Iterable[str]) -> set[str]:
    return {spelling for spelling in map(str.strip, set(cells)) if spelling.lower() not in NOT_NUMBERS} - BLANKS


def _are_measurements(name: str, spellings: Collection[str], mark: str) -> bool:
    """Whether these are many different decimals with this mark, and written alike, as a program writes them."""
    if len(spellings) <= FEW_CODES or names_decimal_codes(name) or not all(map(_DECIMAL[mark], spellings)):
        return False
    fractions = [spelling.partition(mark)[2] for spelling in spellings]
    is_regular = len(set(map(len, fractions))) == 1 or not any(part[1:].endswith("0") for part in fractions)
    return is_regular and any(bool(_POINT(spelling)) != bool(_COMMA(spelling)) for spelling in spellings)


def _sample(cells: Any) -> list[str]:
    """Some filled cells from all along the column, without those that are missing among numbers."""
    filled = cells.drop_null() if 2 * cells.null_count > len(cells) else cells
    step = max(_SAMPLE // 10, len(filled) // 10)
    return [cell for start in range(0, len(filled), step) for cell in _spellings(filled.slice(start, _SAMPLE // 10))]


def _are_numbers(cells: Any) -> bool:
    """Whether the column is worth trying as numbers. If not, `prepare` still has the last word on it."""
    head = _spellings(cells[:_HEAD])
    if len(head) == _HEAD and all(map(_is_number, head)):
        return True
    if set(head) - {"inf"} and all(bytes_of(chunk)[0].min(initial=127) > ord("9") for chunk in chunks_of(cells)):
        return False
    counts = Counter(_sample(cells))
    return 2 * sum(n for cell, n in counts.items() if _is_number(cell)) >= counts.total()


def _is_number(spelling: str) -> bool:
    return bool(_POINT(spelling) or _COMMA(spelling)) or spelling in ("inf", "-inf")


def _marked(cells: Any) -> list[str]:
    """Cells that show the column's decimal mark. If it has just one kind of mark, the first few mostly do."""
    marks = [mark for mark in ".," if holds(cells, mark)]
    if not marks:
        return []
    spellings = _spellings(cells[:_HEAD]) if len(marks) == 1 else []
    if not any(bool(_POINT(spelling)) != bool(_COMMA(spelling)) for spelling in spellings):
        marked = cells.filter(pc.or_(pc.match_substring(cells, "."), pc.match_substring(cells, ",")))
        spellings = _sample(pc.unique(marked))
    return [spelling for spelling in spellings if re.search("[.,][0-9]", spelling)]


def _truths(cells: Any) -> Any:
    if any(cell and cell.lower() not in ("true", "false") for cell in cells[:_HEAD].to_pylist()):
        return cells
    lower = pc.ascii_lower(cells)
    true = pc.equal(lower, "true")
    return true if pc.all(pc.or_(true, pc.equal(lower, "false"))).as_py() else cells


def _numbers(cells: Any, mark: str) -> tuple[Any, Any]:
    """The text with its numbers written plainly, and their values, or None if there is other text."""
    if cells.type != TEXT:
        return cells, cells
    if not holds(cells, "," if mark == "." else "."):
        plain = cells if mark == "." else _with_points(cells)
        if (values := _parsed(plain)) is not None:
            return plain, values
    spellings = pc.unique(cells)
    parts = pc.extract_regex(spellings, _STYLES[mark])
    before, digits, after = parts.flatten()
    digits = pc.replace_substring(pc.replace_substring_regex(digits, _GROUPING[mark], ""), ",", ".")
    plain = pc.binary_join_element_wise(pc.replace_substring(before, "−", "-"), digits, after, pa.scalar("", TEXT))
    plain, places = pc.coalesce(plain, spellings), pc.index_in(cells, spellings)
    values = _parsed(plain)
    return plain.take(places), None if values is None else values.take(places)


def _with_points(cells: Any) -> Any:
    """The column with a point for each comma. No cell changes its length, so only the bytes are copied."""
    data = bytes_of(cells)[0]
    pointed = pa.py_buffer(data + (data == ord(",")) * np.int8(ord(".") - ord(",")))
    return pa.Array.from_buffers(TEXT, len(cells), [*cells.buffers()[:2], pointed], offset=cells.offset)


def _parsed(cells: Any) -> Any:
    """The numbers in a column of plain ones, as integers if none has a point. None if there is other text."""
    is_plain = bool(bytes_of(cells)[0].max(initial=0) <= ord("9"))
    if not is_plain:
        cells = pc.if_else(pc.is_in(pc.utf8_lower(cells), _NOT_NUMBERS), None, cells)
    for kind in [pa.int64()] * (is_plain and not holds(cells, ".")) + [pa.float64()]:
        with suppress(pa.ArrowInvalid):
            cells[:_SAMPLE].cast(kind)  # failing on a long column is slow
            return cells.cast(kind)
    return None


def is_whole(values: Any) -> bool:
    return pa.types.is_integer(values.type) or all(
        pc.all(pc.equal(pc.floor(part), part)).as_py() is not False for part in (values[:_SAMPLE], values)
    )


def _are_codes(name: str, cells: Any, values: Any) -> bool:
    if is_whole(values) and _may_be_padded(cells) and pc.any(pc.match_substring_regex(cells, f"^({CODE})$")).as_py():
        return True
    if pa.types.is_integer(values.type) or not (names_decimal_codes(name) or _may_have_twins(cells)):
        return False
    return are_decimal_codes(name, _spellings(pc.unique(cells)), len(cells))


def _may_be_padded(cells: Any) -> bool:
    """Whether a cell is longer than 15 characters, or starts with a zero and another digit."""
    for data, offsets in _stretches(cells):
        starts, lengths = offsets[:-1], np.diff(offsets)
        zeros = starts[(data.take(starts, mode="clip") == ord("0")) & (lengths > 1)]
        if lengths.max() > 15 or (data[zeros + 1] >= ord("0")).any():
            return True
    return False


def _may_have_twins(cells: Any) -> bool:
    """Whether 2.1 and 2.10 could both occur. A program writes either the same number of decimals, or no last zero."""
    has_zero, decimals = False, {2, 3, 4}
    for data, offsets in _stretches(cells):
        starts, ends = offsets[:-1], offsets[1:]
        zeros = np.flatnonzero(data.take(ends - 1, mode="clip") == ord("0"))
        for n in (2, 3, 4):
            points = ends[zeros] - n - 1
            has_zero |= bool(((data.take(points, mode="clip") == ord(".")) & (points > starts[zeros])).any())
        decimals = {
            n for n in decimals if ((data.take(ends - n - 1, mode="clip") == ord(".")) | (starts == ends)).all()
        }
    return has_zero and not decimals


def _stretches(cells: Any) -> Iterator[tuple[NDArray[np.int8], NDArray[np.int64]]]:
    """`bytes_of` for as many cells at a time as the processor's cache holds."""
    data, offsets = bytes_of(cells)
    for start in range(0, len(cells) if len(data) else 0, _STRETCH):
        yield data, offsets[start : start + _STRETCH + 1]
