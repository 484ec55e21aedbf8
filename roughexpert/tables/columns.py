"""One column of training cases: whether it holds numbers, categories or truth values, and its cells as such."""

import math
import re
import shlex
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from roughexpert.knowledge.attributes import Attribute, Kind
from roughexpert.knowledge.quantities import is_unit, label_and_unit, quantity
from roughexpert.knowledge.scale import Scale
from roughexpert.knowledge.values import BLANKS, TRUTHS, case_key, is_code, number, text, tidy
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.kernels import Longs
from roughexpert.runtime.messages import note
from roughexpert.tables import categories, units
from roughexpert.tables.codes import FEW_CODES, are_decimal_codes, are_padded_numbers
from roughexpert.tables.distinct import Cells, Distinct, distinct, floats, is_numeric
from roughexpert.tables.places import cells_at

_DIGIT = re.compile(r"\d")
_INSTRUMENT_WORD = re.compile(r"(?i)[<>≤≥]=? ?[-\w.,]+|[-–—.*#]+|#.*|err(or)?\b.*|bad\b.*|n[./]?d\.?|over(flow|range)")


@dataclass(frozen=True, eq=False)
class Column:
    """An attribute and its cells: float64 with NaN for a number, and otherwise the int32 codes of its Scale."""

    attribute: Attribute
    cells: NDArray[Any]


@dataclass(frozen=True, eq=False)
class Source:
    """A column as it was given, the user's numbers for its rows, and what they declared about it."""

    name: str
    cells: Cells
    rows: range | Longs
    missing: tuple[str, ...] = ()
    kind: Kind | None = None
    order: Sequence[str] | None = None

    def declaring(self, kind: Kind) -> str:
        """The option that gives this column a type, ready to paste into a shell."""
        return f"--type {shlex.quote(f'{self.name}={kind}')}"


class StrayText(InputError):
    """A column of measurements holds something else."""


def typed(source: Source) -> Column:
    """The column as the type that was declared, or else as the one that its cells suggest."""
    kind, order = declared(source)
    if is_numeric(source.cells) and kind in (None, "number"):
        attribute = _number(source)
        return Column(attribute, floats(source.cells, Scale(attribute).stand_ins if source.missing else ()))
    found = distinct(source.cells)
    spellings = present(found, source.missing)
    if kind == "boolean" or (kind is None and spells_truths(spellings)):
        return truths(source, found, spellings)
    if kind != "category" and (column := _measurements(source, found, spellings)) is not None:
        return column
    return labelled(source, found, spellings, order)


def attribute_column(source: Source, exact: bool) -> Column:
    """`typed`, for a column that rules will test. A column of 0 and 1 is a boolean, which reads as no and yes.

    With `exact`, 0 and 1 stay as they are, and a censored result is a symbol like any other entry.
    """
    column = typed(source)
    if source.kind is not None or column.attribute.type != "number":
        return column
    if exact:
        if is_numeric(source.cells):
            return column
        censored = any(map(Scale(column.attribute).span, distinct(source.cells).values))
        return typed(replace(source, kind="category")) if censored else column
    if column.attribute.unit or not _are_flags(column.cells[:100]) or not _are_flags(column.cells):
        return column
    codes = (column.cells == 0) + 2 * (column.cells == 1).astype(np.int32)
    return Column(Attribute(source.name, "boolean", (False, True), missing=source.missing), codes)


def ranged(attribute: Attribute, low: float, high: float) -> Attribute:
    """The attribute with the range of its numbers. A censored result such as `<0.5` shows there as its limit."""
    return replace(attribute, range=(_limit_beside(low), _limit_beside(high)))


def _limit_beside(value: float) -> float:
    """The neighbouring float if that is far shorter to write, as 0.5 is beside 0.49999999999999994."""
    limit = min(math.nextafter(value, -math.inf), math.nextafter(value, math.inf), key=lambda x: len(repr(x)))
    return tidy(limit if len(repr(limit)) + 2 < len(repr(value)) else value)


def _are_flags(cells: NDArray[Any]) -> bool:
    return bool(((cells == 0) | (cells == 1) | (cells != cells)).all())


def declared(source: Source) -> tuple[Kind | None, Sequence[str] | None]:
    """The type and order that the user gave, by an option or through a pandas Categorical."""
    cells, kind, order = source.cells, source.kind, source.order
    if isinstance(cells, pd.Categorical) and kind in (None, "category"):
        if order is None and cells.ordered:
            order = list(present(Distinct(cells.categories.tolist(), np.empty(0, np.int32)), source.missing).values())
        if cells.categories.dtype.kind in "iu":
            kind = "category"
    return ("category" if order is not None else kind), order


def present(found: Distinct, missing: Sequence[str]) -> dict[int, str]:
    """The text of the values that are not missing, by their position."""
    spellings = {i: spelt for i, spelt in enumerate(map(text, found.values)) if spelt.strip() not in BLANKS}
    if not missing:
        return spellings
    tokens = set(map(case_key, missing))
    return {place: spelling for place, spelling in spellings.items() if case_key(spelling) not in tokens}


def spells_truths(spellings: dict[int, str]) -> bool:
    return bool(spellings) and all(spelt.strip().lower() in ("true", "false") for spelt in spellings.values())


def truths(source: Source, found: Distinct, spellings: dict[int, str]) -> Column:
    codes = [0] * len(found.values)
    for place, spelling in spellings.items():
        if (truth := TRUTHS.get(case_key(spelling))) is None:
            raise InputError(
                f"{source.name!r} is declared boolean, but has {_where(source, found, [place])}. "
                f"Use true and false, or {source.declaring('category')}."
            )
        codes[place] = 1 + truth
    return Column(Attribute(source.name, "boolean", (False, True), missing=source.missing), found.codes(codes))


def labelled(source: Source, found: Distinct, spellings: dict[int, str], order: Sequence[str] | None) -> Column:
    if order is None:
        labels, codes = categories.merged(source.name, spellings, found)
    else:
        labels, codes = categories.in_order(source.name, spellings, found, order)
    attribute = Attribute(source.name, "category", tuple(labels), order is not None, missing=source.missing)
    return Column(attribute, found.codes(codes))


def read_numbers(source: Source, found: Distinct, spellings: dict[int, str]) -> tuple[list[float], list[int]]:
    """Each value's plain number, NaN if it has none, and the positions of the values that are other text."""
    stand_ins = Scale(Attribute(source.name, "number", missing=source.missing)).stand_ins
    values, others = _read(number, found, spellings, [math.nan] * len(found.values))
    return [math.nan if value in stand_ins else value for value in values], others


def _read(
    read: Callable[[object], float], found: Distinct, places: Iterable[int], values: list[float]
) -> tuple[list[float], list[int]]:
    """A copy of `values` with those at `places` read, and the places at which that failed."""
    values, others = values.copy(), []
    for place in places:
        try:
            values[place] = read(found.values[place])
        except ValueError:
            others.append(place)
    return values, others


def _number(source: Source, unit: str | None = None) -> Attribute:
    """A unit in the column's name moves from there to the numbers, so that a rule says it once."""
    label, named = label_and_unit(source.name)
    return Attribute(source.name, "number", missing=source.missing, unit=named or unit, label=label)


def _measurements(source: Source, found: Distinct, spellings: dict[int, str]) -> Column | None:
    """The column as numbers if it holds measurements, and None if it holds categories."""
    if source.kind is None and not _DIGIT.search("".join(spellings.values())):
        is_empty = all(map(_means_nothing, spellings.values()))
        return Column(_number(source), floats(np.full(len(found.places), np.nan))) if is_empty else None
    values, others = read_numbers(source, found, spellings)
    if source.kind is None and _are_codes(source, spellings, values, others):
        return None
    attribute = _number(source)
    if any(isinstance(value, timedelta) for value in found.values[:1]):
        attribute = _number(source, "s")
        values = list(map(Scale(attribute).number, found.values))
    elif others:
        if (read := _quantities(source, found, spellings, values, others)) is None:
            return None
        attribute, values, others = read
    if not others:
        return Column(attribute, floats(found.numbers(values)))
    if source.kind is None and not _are_strays(source, found, values, others):
        return None
    raise StrayText(
        f"{source.name!r} holds numbers{Scale(attribute).in_unit}, but also {_where(source, found, others)}. Correct "
        f"the cells, or declare each such entry missing, as in --missing {text(found.values[others[0]])[:40]!r}"
        + ("." if source.kind else f", or read the column as categories with {source.declaring('category')}.")
    )


def _are_codes(source: Source, spellings: dict[int, str], values: list[float], others: list[int]) -> bool:
    numbers = [spelling.strip() for place, spelling in spellings.items() if values[place] == values[place]]
    if are_decimal_codes(source.name, numbers, len(source.cells)):
        note(f"{source.name!r} is read as codes, so a last zero counts. For numbers, add {source.declaring('number')}.")
        return True
    code = min(filter(is_code, numbers), default=None)
    if code is None or not all(value.is_integer() for value in values if value == value):
        return False
    if len(others) <= 3 and are_padded_numbers(source.name, numbers, len(source.cells)):
        note(f"Read {code!r} in {source.name!r} as a number. If it is a code, add {source.declaring('category')}.")
        return False
    if not others and len(numbers) > 20:
        note(f"{source.name!r} is read as codes, such as {code!r}. For numbers, add {source.declaring('number')}.")
    return True


def _quantities(
    source: Source, found: Distinct, spellings: dict[int, str], plain: list[float], texts: list[int]
) -> tuple[Attribute, list[float], list[int]] | None:
    """The attribute and values once units and limits of detection are read, and the places of what text is left.

    None if the texts are labels that merely hold numbers, such as `<30` and `>=30`, or `6 months` and `1 year`.
    """
    quantities = {place: parsed for place in texts if (parsed := quantity(spellings[place]))}
    unit = units.unit_of(quantities, plain, found.counts().tolist()) if quantities else None
    attribute = _number(source, "h" if units.are_durations([spellings[place] for place in texts]) else unit)
    values, others = _read(Scale(attribute).number, found, texts, plain)
    if source.kind is None:
        censored = {place for place, parsed in quantities.items() if parsed.relation}
        is_measured = any(value == value and place not in censored for place, value in enumerate(values))
        recur = len(spellings) <= FEW_CODES and 3 * len(spellings) <= len(source.cells)
        if not is_measured or (unit and others and recur and not any(value == value for value in plain)):
            return None
    if attribute.unit and (foreign := [i for i in others if i in quantities and is_unit(quantities[i].unit)]):
        raise StrayText(
            f"{source.name!r} mixes units: it holds numbers in {attribute.unit}, but also "
            f"{_where(source, found, foreign)}. Correct the cells, so that all are in one unit"
            + ("." if source.kind else f", or read the column as categories with {source.declaring('category')}.")
        )
    return attribute, values, others


def _means_nothing(spelling: str) -> bool:
    try:
        return math.isnan(number(spelling))
    except ValueError:
        return False


def _are_strays(source: Source, found: Distinct, values: list[float], others: list[int]) -> bool:
    """Whether text among numbers is a fault in measurements (ERR), not one more category (1, 2, 3, more)."""
    counts, is_number = found.counts(), ~np.isnan(values)
    numbers = {value for value in values if value == value}
    kinds, whole = len(numbers), all(float(f"{value:.15g}").is_integer() or abs(value) < 1e-300 for value in numbers)
    numeric, textual = int(counts[is_number].sum()), int(counts[others].sum())
    if kinds >= 10 or (kinds >= 3 and not whole) or (kinds >= 5 and 2 * kinds > numeric):
        return textual < numeric or (kinds >= 10 and len(others) <= 3)
    if 5 * textual <= numeric and all(_INSTRUMENT_WORD.fullmatch(text(found.values[i]).strip()) for i in others):
        return True
    if 30 * textual <= numeric:
        note(
            f"{source.name!r} is read as categories, since beside a few numbers it has {_where(source, found, others)}."
            " If that stands for no value, declare it with --missing."
        )
    return False


def _where(source: Source, found: Distinct, places: list[int]) -> str:
    return cells_at(source.cells, found.holding(places), source.rows)
