"""Diagnosing a file of cases, of any length, with its rows kept in their order."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from itertools import islice
from typing import Any, TypeVar

import pandas as pd

from roughexpert.inference.doubts import DoubtCount
from roughexpert.inference.engine import Engine
from roughexpert.inference.streams import Answer, Detail, beside
from roughexpert.inference.table_diagnoses import TableDiagnoses
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.values import text
from roughexpert.publish.printing import Printer
from roughexpert.publish.table_printing import explanations, json_rows, worded_rows
from roughexpert.runtime.errors import InputError, naming
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.messages import muted
from roughexpert.tables.chunks import map_chunks
from roughexpert.tables.formats.grid import Format

Result = TypeVar("Result")

BATCH, BATCH_CELLS = 20_000, 2_000_000
MAX_FIELDS = 2_000  # beside the attributes, in all the lines of a stream that is written as a table
FIELDS = ("decision", "confidence", "coverage", "status", "unknown", "notes", "advice")


def diagnosed_chunks(
    engine: Engine, path: PathLike, format: Format, min_confidence: float, detail: Detail, doubts: DoubtCount
) -> Iterator[pd.DataFrame]:
    """The table with each row's diagnosis added on the right. `doubts` counts along."""
    for chunk, counted in _each_chunk(engine, path, format, _diagnosed, engine, min_confidence, detail):
        doubts += counted
        yield chunk


def printed_rows(
    printer: Printer, path: PathLike, format: Format, min_confidence: float, json: bool, doubts: DoubtCount
) -> Iterator[str]:
    """What the printer gives for each row of a table, as JSON or in words. `doubts` counts along."""
    engine = printer.engine
    for chunk, found in _each_chunk(engine, path, format, _decisions, engine, min_confidence, here=True):
        for name, own in found.items():
            doubts += own.verdicts.doubt_count(name * (len(found) > 1))
        yield from (json_rows if json else worded_rows)(printer, chunk, found)


def _each_chunk(
    engine: Engine, path: PathLike, format: Format, job: Callable[..., Result], *shared: object, here: bool = False
) -> Iterator[Result]:
    """`job(*shared, chunk)` for each chunk. A cluster only reads the chunks of a log, or if the job is done `here`."""
    if not (here or engine.kb.history):
        yield from map_chunks("Diagnosing", job, shared, path, format, _first(engine))
        return
    label = "Reading" if engine.kb.history else "Diagnosing"
    chunks = map_chunks(label, _checked, (engine,), path, format, _first(engine))
    # A log is held whole, since a machine's readings may be anywhere in it.
    for chunk in [pd.concat(chunks)] if engine.kb.history else chunks:
        with naming(path), nullcontext() if engine.kb.history else muted():
            result = job(*shared, chunk)
        yield result


def _decisions(
    engine: Engine, min_confidence: float, chunk: pd.DataFrame
) -> tuple[pd.DataFrame, dict[str, TableDiagnoses]]:
    return chunk, {name: TableDiagnoses(engine.scorer_of(name), chunk, min_confidence) for name in engine.diagnosers}


def _diagnosed(
    engine: Engine, min_confidence: float, detail: Detail, chunk: pd.DataFrame
) -> tuple[pd.DataFrame, DoubtCount]:
    parts, doubts = [], DoubtCount()
    whole = _decisions(engine, min_confidence, chunk)[1] if detail.explain else {}
    for name, diagnoser in engine.diagnosers.items():
        scorer, several = engine.scorer_of(name), len(engine.diagnosers) > 1
        table = whole[name].table if whole else scorer.read(chunk)
        found = whole[name].verdicts if whole else scorer.judge(table, detail.probabilities)
        part = scorer.predictions(found, chunk.index, min_confidence).round({"confidence": 6})
        unknown = pd.Series(["; ".join(doubt.unknown) for doubt in found.doubts]).take(found.doubt)
        notes = [""] * len(chunk)
        for row, own in table.notes().items():
            notes[row] = "; ".join(own)
        part = part.assign(unknown=unknown.set_axis(chunk.index), notes=notes)
        if advice := {label: item.advice for label, item in diagnoser.decision.outcomes.items() if item.advice}:
            part["advice"] = part["decision"].map(advice).fillna("")
        if detail.probabilities:
            part = pd.concat([part, scorer.probabilities(found, chunk.index).round(6).rename(columns=_chance)], axis=1)
        parts.append(part.add_prefix(f"{name} " * several))
        doubts += found.doubt_count(name * several)
    if whole:
        parts.append(pd.DataFrame({"explanation": list(explanations(whole, detail.full))}, chunk.index))
    return _joined(chunk, pd.concat(parts, axis=1)), doubts


def _first(engine: Engine) -> KnowledgeBase:
    return engine.kb.focused(engine.first.decision.name)


def _chance(label: object) -> str:
    return f"probability of {text(label)}"


def _joined(given: pd.DataFrame, found: pd.DataFrame) -> pd.DataFrame:
    names = [text(name) for name in given.columns]
    taken = set(names)
    return pd.concat([given.set_axis([beside(name, found.columns, taken) for name in names], axis=1), found], axis=1)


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
