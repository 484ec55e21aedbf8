"""What a `Printer` gives for each row of a table, with each distinct diagnosis and cell worded once."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import repeat
from typing import Any

import pandas as pd

from roughexpert.inference.diagnosis import Diagnoses, Diagnosis, under_names
from roughexpert.inference.table_diagnoses import TableDiagnoses, first_rows
from roughexpert.inference.tables import grouped
from roughexpert.publish.printing import Printer, label, paragraph
from roughexpert.runtime.strict_json import strict_json
from roughexpert.tables.places import row_numbers

Decisions = Mapping[str, TableDiagnoses]


def json_rows(printer: Printer, frame: pd.DataFrame, decisions: Decisions) -> Iterator[str]:
    if not len(frame):
        return iter(())
    detail = printer.detail
    diagnoses, group = _together(decisions, len(frame))
    own = [*diagnoses[0].as_dict(detail.probabilities), *["explanation"] * detail.explain]
    columns = [
        _spelt(frame[name], partial(_member, strict_json(written)))
        for name, written in printer.carried(frame.columns, own).items()
    ]
    members = [strict_json(found.as_dict(detail.probabilities))[1:-1] for found in diagnoses]
    columns.append(map(members.__getitem__, group))
    if detail.explain:
        columns.append(map(partial(_member, '"explanation"'), explanations(decisions, detail.full)))
    return map("{%s}".__mod__, map(", ".join, zip(*columns, strict=True)))


def worded_rows(printer: Printer, frame: pd.DataFrame, decisions: Decisions) -> Iterator[str]:
    diagnoses, group = _together(decisions, len(frame))
    summaries = [f"{printer.summary(found)}\n" for found in diagnoses]
    bodies = map(str.__add__, map(summaries.__getitem__, group), explanations(decisions, printer.detail.full))
    columns = [_spelt(frame[name], partial(label, name)) for name in printer.labels(frame.columns)]
    return map(paragraph, row_numbers(frame.index), zip(*columns, strict=True) if columns else repeat(()), bodies)


def explanations(decisions: Decisions, full: bool) -> Iterator[str]:
    each = [own.explanations(full) for own in decisions.values()]
    if len(each) == 1:
        return each[0]
    return (under_names(dict(zip(decisions, row, strict=True))) for row in zip(*each, strict=True))


def _together(decisions: Decisions, rows: int) -> tuple[list[Diagnosis] | list[Diagnoses], list[int]]:
    """The distinct answers, as `Engine.diagnose` gives them, and each row's position among them."""
    if len(decisions) == 1:
        [only] = decisions.values()
        return only.diagnoses, only.group.tolist()
    group = grouped([own.group for own in decisions.values()], rows)
    return [
        Diagnoses({name: own.diagnoses[own.group[row]] for name, own in decisions.items()}) for row in first_rows(group)
    ], group.tolist()


def _spelt(cells: "pd.Series[Any]", spell: Callable[[Any], str]) -> Iterator[str]:
    """`spell` of each cell, with None for an empty one."""
    if cells.dtype == object or isinstance(cells.dtype, pd.ArrowDtype):  # these may hold lists, or both 1 and True
        return map(spell, cells.astype(object).where(cells.notna(), None))
    places, values = pd.factorize(cells)
    return map([*map(spell, values.astype(object).tolist()), spell(None)].__getitem__, places.tolist())


def _member(name: str, cell: object) -> str:
    """A member of a JSON object, given its name as JSON. A finite float needs no encoder, which is slow to start."""
    return f"{name}: {cell!r}" if type(cell) is float and math.isfinite(cell) else f"{name}: {strict_json(cell)}"
