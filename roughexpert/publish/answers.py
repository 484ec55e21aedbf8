"""Diagnosing a file of cases, of any length, with its rows kept in their order."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import pandas as pd

from roughexpert.inference.doubts import DoubtCount
from roughexpert.inference.engine import Engine
from roughexpert.inference.monitor import Monitor
from roughexpert.inference.streams import Answer, Detail, answer, beside
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.values import text
from roughexpert.runtime.errors import InputError, naming
from roughexpert.runtime.files import PathLike
from roughexpert.tables.chunks import map_chunks
from roughexpert.tables.formats.grid import Format
from roughexpert.tables.places import row_numbers

BATCH, BATCH_CELLS = 20_000, 2_000_000
MAX_FIELDS = 2_000  # beside the attributes, in all the lines of a stream that is written as a table
FIELDS = ("decision", "confidence", "coverage", "status", "unknown", "notes", "advice")


def diagnosed_chunks(
    engine: Engine, path: PathLike, format: Format, min_confidence: float, detail: Detail, doubts: DoubtCount
) -> Iterator[pd.DataFrame]:
    """The table with each row's diagnosis added on the right. `doubts` counts along."""
    job = engine, min_confidence, detail
    parts = [_diagnosed(*job, _whole(engine, path, format))] if engine.kb.history else None
    for chunk, counted in parts or map_chunks("Diagnosing", _diagnosed, job, path, format, _first(engine)):
        doubts += counted
        yield chunk


def _diagnosed(
    engine: Engine, min_confidence: float, detail: Detail, chunk: pd.DataFrame
) -> tuple[pd.DataFrame, DoubtCount]:
    parts, doubts = [], DoubtCount()
    for name, diagnoser in engine.diagnosers.items():
        scorer, several = engine.scorer_of(name), len(engine.diagnosers) > 1
        table = scorer.read(chunk)
        found = scorer.judge(table, detail.probabilities)
        part = scorer.predictions(found, chunk.index, min_confidence).round({"confidence": 6})
        unknown = pd.Series(["; ".join(doubt.unknown) for doubt in found.doubts]).take(found.doubt)
        part = part.assign(unknown=unknown.set_axis(chunk.index), notes=table.notes())
        if advice := {label: item.advice for label, item in diagnoser.decision.outcomes.items() if item.advice}:
            part["advice"] = part["decision"].map(advice).fillna("")
        if detail.probabilities:
            part = pd.concat([part, scorer.probabilities(found, chunk.index).round(6).rename(columns=_chance)], axis=1)
        parts.append(part.add_prefix(f"{name} " * several))
        doubts += found.doubt_count(name * several)
    return _joined(chunk, pd.concat(parts, axis=1)), doubts


def _whole(engine: Engine, path: PathLike, format: Format) -> pd.DataFrame:
    """A log is held whole, since a machine's readings may be anywhere in it."""
    return pd.concat(map_chunks("Reading", _checked, (engine,), path, format, _first(engine)))


def _first(engine: Engine) -> KnowledgeBase:
    return engine.kb.focused(engine.first.decision.name)


def _chance(label: object) -> str:
    return f"probability of {text(label)}"


def _joined(given: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    names = [text(name) for name in given.columns]
    taken = set(names)
    return pd.concat([given.set_axis([beside(name, found.columns, taken) for name in names], axis=1), found], axis=1)


def answer_rows(engine: Engine, path: PathLike, format: Format, min_confidence: float) -> Iterator[Answer]:
    """A whole Diagnosis for each row of a table. A fault in a row stops the job."""
    if engine.kb.history:
        with naming(path):
            found = Monitor(engine, len(log := _whole(engine, path, format))).diagnose_log(log, min_confidence)
        records: list[Any] = log.astype(object).where(log.notna(), None).to_dict("records")
        yield from map(Answer, row_numbers(log.index), records, found)
        return
    for chunk in map_chunks("Diagnosing", _checked, (engine,), path, format, _first(engine)):
        for start in range(0, len(chunk), BATCH):
            rows = chunk.iloc[start : start + BATCH]
            cases: list[Any] = rows.astype(object).where(rows.notna(), None).to_dict("records")
            for number, case in zip(row_numbers(rows.index), cases, strict=True):
                if isinstance((one := answer(engine, number, case, min_confidence)).result, str):
                    raise InputError(f"{path}, row {number}: {one.result}")
                yield one


def _checked(engine: Engine, chunk: pd.DataFrame) -> pd.DataFrame:
    for diagnoser in engine.diagnosers.values():
        diagnoser.intake.columns(list(chunk.columns))
    return chunk


def as_chunks(engine: Engine, answers: Iterable[Answer], detail: Detail) -> Iterator[pd.DataFrame]:
    """Answers as the rows of a table: each case as it was given, then its diagnosis or its error."""
    remaining, names = iter(answers), dict[str, None]()
    while batch := list(islice(remaining, BATCH)):
        seen = dict.fromkeys(name for item in batch for name in item.case)
        if len(names := names or seen) > len(engine.kb.attributes) + MAX_FIELDS:
            raise InputError(
                f"The cases have {len(names):,} different fields, too many for a table. Write .jsonl instead."
            )
        if late := [name for name in seen if name not in names]:
            raise InputError(
                f"The field {late[0]!r} first appears too late for a table's header. Write .jsonl instead."
            )
        step = 1 + BATCH_CELLS // (1 + len(names))
        for part in (batch[start : start + step] for start in range(0, len(batch), step)):
            given = pd.DataFrame([item.case for item in part], columns=list(names), dtype=object)
            yield _joined(given, pd.DataFrame([_row(engine, item.own_fields(detail), detail) for item in part]))


def _row(engine: Engine, fields: dict[str, Any], detail: Detail) -> dict[str, object]:
    row: dict[str, object] = {}
    keys = [*FIELDS, *["alarm"] * bool(engine.kb.history)]
    for name, diagnoser in engine.diagnosers.items():
        prefix, own = (
            (f"{name} ", fields.get("decisions", {}).get(name, {})) if len(engine.diagnosers) > 1 else ("", fields)
        )
        row |= {prefix + key: "; ".join(cell) if isinstance(cell := own.get(key), list) else cell for key in keys}
        for label in map(text, diagnoser.decision.classes if detail.probabilities else ()):
            row[prefix + _chance(label)] = own.get("probabilities", {}).get(label)
    return row | {key: fields.get(key) for key in ("error", *["explanation"] * detail.explain)}
