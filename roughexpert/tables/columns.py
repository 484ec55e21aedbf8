"""One column of training cases: whether it holds numbers, categories or truth values, and its cells as such."""

import math
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from roughexpert.knowledge.attributes import Attribute, Kind
from roughexpert.knowledge.scale import Scale
from roughexpert.knowledge.values import BLANKS, TRUTHS, case_key, is_code, number, text
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.kernels import Longs
from roughexpert.runtime.messages import note
from roughexpert.tables import categories
from roughexpert.tables.distinct import Cells, Distinct, distinct, floats, is_numeric
from roughexpert.tables.places import cells_at

_DIGIT = re.compile(r"\d")
_ADORNED = re.compile(r"[$€£¥]? ?[-+]?\d[\d.,]* ?(%|[^\W\d_]{0,4}|[°µ]\w+|\w+/\w+|[$€£¥])")
_INSTRUMENT_WORD = re.compile(r"(?i)[<>≤≥]=? ?[-\d.,]+|[-–—.*#]+|#.*|err(or)?\b.*|bad\b.*|n[./]?d\.?|over(flow|range)")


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
        attribute = Attribute(source.name, "number", missing=source.missing)
        return Column(attribute, floats(source.cells, Scale(attribute).stand_ins if source.missing else ()))
    found = distinct(source.cells)
    spellings = present(found, source.missing)
    if kind == "boolean" or (kind is None and spells_truths(spellings)):
        return truths(source, found, spellings)
    if kind != "category" and (values := _measurements(source, found, spellings)) is not None:
        return Column(Attribute(source.name, "number", missing=source.missing), floats(found.numbers(values)))
    return labelled(source, found, spellings, order)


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
    """Each value's number, NaN if it has none, and the positions of the values that are other text."""
    read = Scale(Attribute(source.name, "number", missing=source.missing)).number
    values, others = [math.nan] * len(found.values), []
    for place in spellings:
        try:
            values[place] = read(found.values[place])
        except ValueError:
            others.append(place)
    return values, others


def _measurements(source: Source, found: Distinct, spellings: dict[int, str]) -> list[float] | None:
    """Each value's number if the column holds measurements, and None if it holds categories."""
    if source.kind is None and not _DIGIT.search("".join(spellings.values())):
        return [math.nan] * len(found.values) if all(map(_means_nothing, spellings.values())) else None
    values, others = read_numbers(source, found, spellings)
    numbers = [value for value in values if value == value]
    whole = all(value.is_integer() for value in numbers)
    if source.kind is None and numbers and whole and (code := min(filter(is_code, spellings.values()), default=None)):
        if not others and len(numbers) > 20:
            note(f"{source.name!r} is read as codes, such as {code!r}. For numbers, add {source.declaring('number')}.")
        return None
    if not others:
        return values
    if source.kind is None and not (numbers and _are_strays(source, found, values, others, whole)):
        if len(others) >= 10 and all(_ADORNED.fullmatch(spellings[place]) for place in others[:50]):
            note(
                f"{source.name!r} is read as text, because of entries such as {spellings[others[0]]!r}. "
                "If these are measurements, write them as plain numbers, with no unit."
            )
        return None
    raise StrayText(
        f"{source.name!r} holds numbers, but also {_where(source, found, others)}. Correct the cells, or declare "
        f"each such entry missing, as in --missing {text(found.values[others[0]])[:40]!r}"
        + ("." if source.kind else f", or read the column as categories with {source.declaring('category')}.")
    )


def _means_nothing(spelling: str) -> bool:
    try:
        return math.isnan(number(spelling))
    except ValueError:
        return False


def _are_strays(source: Source, found: Distinct, values: list[float], others: list[int], whole: bool) -> bool:
    """Whether text among numbers is a fault in measurements (ERR), not one more category (1, 2, 3, more)."""
    counts, is_number = found.counts(), ~np.isnan(values)
    kinds = len({value for value in values if value == value})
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
