"""The decision and the weight of each training case, and which rows have neither."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.values import NOT_NUMBERS, Value, Vocabulary, is_code, is_missing, number, text, tidy
from roughexpert.runtime.errors import InputError, listing
from roughexpert.runtime.kernels import Floats, Ints
from roughexpert.runtime.messages import note
from roughexpert.tables import columns
from roughexpert.tables.columns import Column, Source
from roughexpert.tables.distinct import Distinct, distinct
from roughexpert.tables.limits import MAX_CLASSES
from roughexpert.tables.places import cells_at

SKIP = "skip"
_CAPITALS = re.compile("(?!OK)[A-Z]{2}")


def decisions(
    source: Source, blank: str | None, of_whole: tuple[int, int] | None = None, known: Sequence[Value] = ()
) -> Column:
    """The decision column, whose `values` are the classes. A row that is to be skipped has code 0.

    Of a sample, give the whole table's counts of blank decisions and of rows. `known` classes are never blanks.
    """
    found = distinct(source.cells)
    if undecided := placeholders(found.values, [*known, *(columns.declared(source)[1] or ())]):
        if blank not in undecided:
            spelt = listing(map(repr, undecided))
            note(f"Read {spelt} in {source.name!r} as blank. If it is a decision, name it with --blank-decision.")
        kept = [
            place for place, value in enumerate(found.values) if not (isinstance(value, str) and value in undecided)
        ]
        codes = dict(zip(kept, range(1, len(kept) + 1), strict=True))
        found = Distinct(
            [found.values[i] for i in kept], found.codes([codes.get(i, 0) for i in range(len(found.values))]) - 1
        )
    column = _classes(source, found)
    blanks, rows = len(column.cells) - int(np.count_nonzero(column.cells)), len(column.cells)
    if blanks and blank not in (None, SKIP):
        if is_missing(blank):
            raise InputError("--blank-decision needs the name of a decision, such as healthy, or the word skip.")
        places = np.where(column.cells == 0, np.int32(len(found.values)), found.places)
        return _classes(source, _compacted([*found.values, _like(column.attribute, text(blank))], places))
    if blanks == rows:
        raise InputError(f"The target {source.name!r} is empty in every row. Name the column of decisions with -t.")
    blanks, rows = of_whole or (blanks, rows)
    if blank is None and blanks > max(3, rows / 10):
        raise InputError(
            f"{blanks:,} of {rows:,} rows have no {source.name!r}. If a blank means that all was well, "
            "give it a name, as in --blank-decision healthy. To leave these rows out, add --blank-decision skip."
        )
    if blanks:
        note(f"Skipped {blanks:,} {'row' if blanks == 1 else 'rows'} with no decision in {source.name!r}.")
    return column


def placeholders(values: Sequence[object], known: Sequence[Value] = ()) -> list[str]:
    """Those of a decision column's values that programs write for an empty cell, such as `N/A` and `#REF!`.

    `NA` beside other pairs of capitals, as `EU` and `AS`, is a code like them.
    """
    texts = [value for value in values if isinstance(value, str)]
    found = [value for value in texts if value.strip().casefold() in NOT_NUMBERS]
    if sum(_CAPITALS.fullmatch(value) is not None for value in texts) == len(texts) > 2:
        return []
    finder = Vocabulary(map(text, known))
    return [value for value in found if finder.find(value) is None]


def only_seen(target: Attribute, codes: Ints) -> tuple[Attribute, Ints]:
    """The target without the classes that no row has, and each row's position among the rest."""
    seen = np.bincount(codes, minlength=len(target.values) + 1)[1:] > 0
    if target.type == "boolean" or seen.all():
        return target, codes - 1
    classes = tuple(value for value, kept in zip(target.values, seen, strict=True) if kept)
    return replace(target, values=classes), (np.cumsum(seen, dtype=np.int32) - 1)[codes - 1]


def weights(source: Source) -> Floats:
    try:
        values = columns.typed(replace(source, kind="number", order=None)).cells
    except columns.StrayText as error:
        raise InputError(f"--weight needs a column of numbers. {str(error).partition('. Correct')[0]}.") from None
    for wrong, fault in ((values < 0, "be negative"), (~np.isfinite(values), "be missing or infinite")):
        if wrong.any():
            where = cells_at(source.cells, wrong, source.rows)
            raise InputError(f"A weight cannot {fault}, but {source.name!r} has {where}. Use 0 to leave a row out.")
    return values


def _classes(source: Source, found: Distinct) -> Column:
    """Decisions keep the type that they came in, so that a prediction equals the cell that it predicts."""
    spellings = columns.present(found, source.missing)
    _, order = columns.declared(source)
    written = source.order is not None or any(isinstance(found.values[place], str) for place in spellings)
    if source.kind == "boolean" or (not written and columns.spells_truths(spellings)):
        return columns.truths(source, found, spellings)
    values, others = columns.read_numbers(source, found, spellings)
    numbers = {value for value in values if value == value}
    undeclared = source.kind != "category" and order is None
    if undeclared and len(numbers) > len(others) and not any(map(is_code, spellings.values())):
        _refuse_measurement(source, numbers)
    if len(spellings) > MAX_CLASSES:
        raise InputError(
            f"The target {source.name!r} has {len(spellings):,} different values, and the limit is {MAX_CLASSES:,}. "
            "Name the column of decisions with -t."
        )
    if numbers and not others:
        if not written and all(abs(value) < 1e15 for value in numbers):
            code_of = {value: code for code, value in enumerate(sorted(numbers), 1)}
            attribute = Attribute(source.name, "number", tuple(map(tidy, code_of)), missing=source.missing)
            return Column(attribute, found.codes([code_of.get(value, 0) for value in values]))
        spellings = {place: spelling for place, spelling in spellings.items() if values[place] == values[place]}
    return columns.labelled(source, found, spellings, order)


def _refuse_measurement(source: Source, numbers: set[float]) -> None:
    kinds, rows = len(numbers), len(source.cells)
    if all(value.is_integer() for value in numbers):
        continuous = kinds > 12 and (kinds**2 > 8 * rows or kinds > 200)
    else:
        continuous = kinds > 12 or (kinds > 4 and 2 * kinds > rows)
    if continuous:
        raise InputError(
            f"The target {source.name!r} is a continuous measurement: it has {kinds:,} different numbers in {rows:,} "
            "rows. Name the column of decisions with -t, or group the numbers into classes. If they are classes "
            f"already, add {source.declaring('category')}."
        )


def _like(target: Attribute, label: str) -> Value:
    """The decision that `label` spells, in the type of the others."""
    if target.type == "boolean" and label.lower() in ("true", "false"):
        return label.lower() == "true"
    try:
        return tidy(number(label)) if target.type == "number" and not is_code(label) else label
    except ValueError:
        return label


def _compacted(values: list[object], places: Ints) -> Distinct:
    used, places = np.unique(places, return_inverse=True)  # type: ignore[assignment]
    return Distinct([values[place] for place in used], places.astype(np.int32))
