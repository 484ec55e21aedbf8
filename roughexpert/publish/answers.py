"""Diagnosing a file of cases, of any length, with its rows kept in their order."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import pandas as pd

from roughexpert.inference.engine import Engine
from roughexpert.inference.streams import Answer, answer, beside
from roughexpert.knowledge.values import text
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike
from roughexpert.tables.chunks import map_chunks
from roughexpert.tables.places import row_numbers
from roughexpert.tables.reading import Format

BATCH = 20_000


def diagnosed_chunks(engine: Engine, path: PathLike, format: Format, min_confidence: float) -> Iterator[pd.DataFrame]:
    """The table with each row's decision, confidence, coverage, status, notes and any advice added on the right."""
    return map_chunks("Diagnosing", _diagnosed, (engine, min_confidence), path, format, engine.kb)


def _diagnosed(engine: Engine, min_confidence: float, chunk: pd.DataFrame) -> pd.DataFrame:
    found = engine.predict(chunk, min_confidence).round({"confidence": 6}).assign(notes=engine.scorer.remarks(chunk))
    if advice := {label: outcome.advice for label, outcome in engine.decision.outcomes.items() if outcome.advice}:
        found["advice"] = found["decision"].map(advice).fillna("")
    return _joined(chunk, found)


def _joined(given: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    names = [text(name) for name in given.columns]
    return pd.concat([given.set_axis([beside(name, found.columns, names) for name in names], axis=1), found], axis=1)


def answer_rows(engine: Engine, path: PathLike, format: Format, min_confidence: float) -> Iterator[Answer]:
    """A whole Diagnosis for each row of a table. A fault in a row stops the job."""
    for chunk in map_chunks("Diagnosing", _checked, (engine,), path, format, engine.kb):
        for start in range(0, len(chunk), BATCH):
            rows = chunk.iloc[start : start + BATCH]
            cases: list[Any] = rows.astype(object).where(rows.notna(), None).to_dict("records")
            for number, case in zip(row_numbers(rows.index), cases, strict=True):
                if isinstance((found := answer(engine, number, case, min_confidence)).result, str):
                    raise InputError(f"{path}, row {number}: {found.result}")
                yield found


def _checked(engine: Engine, chunk: pd.DataFrame) -> pd.DataFrame:
    engine.intake.columns(list(chunk.columns))
    return chunk


def as_chunks(answers: Iterable[Answer], explain: bool) -> Iterator[pd.DataFrame]:
    """Answers as the rows of a table: each case as it was given, then its diagnosis or its error."""
    ours = [
        "decision",
        "confidence",
        "coverage",
        "status",
        "unknown",
        "notes",
        "advice",
        "error",
        *["explanation"] * explain,
    ]
    remaining, names = iter(answers), None
    while batch := list(islice(remaining, BATCH)):
        given = pd.DataFrame([item.case for item in batch], dtype=object)
        names = given.columns if names is None else names
        if len(late := given.columns.difference(names)):
            raise InputError(
                f"The field {late[0]!r} first appears too late for a table's header. Write .jsonl instead."
            )
        found = [{name: _cell(own.get(name)) for name in ours} for own in (item.own_fields(explain) for item in batch)]
        yield _joined(given.reindex(columns=names), pd.DataFrame(found))


def _cell(value: object) -> object:
    return "; ".join(value) if isinstance(value, list) else value
