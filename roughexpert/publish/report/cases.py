"""How the rules for one decision do on a table, and which of its rows stand behind each."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from roughexpert.evaluation.held_out import Evaluation, evaluate
from roughexpert.evaluation.truths import alarms_in, truths_for, whole_log
from roughexpert.inference.columns import TableEvidence
from roughexpert.inference.engine import Engine
from roughexpert.inference.program import Program, Stage
from roughexpert.inference.reasons import shown_cell
from roughexpert.inference.screen import members
from roughexpert.inference.tables import STATUSES, rules_of
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.display import plain
from roughexpert.knowledge.scale import MISSING
from roughexpert.knowledge.values import is_missing, text
from roughexpert.publish.report.timelines import Timeline, timelines
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.kernels import Ints
from roughexpert.runtime.messages import muted
from roughexpert.scorecard.matching import blocks
from roughexpert.tables.chunks import map_chunks
from roughexpert.tables.labels import weights_in
from roughexpert.tables.names import among
from roughexpert.tables.reading import Format
from roughexpert.tables.screening import COUNTER, IDENTIFIER

LISTED = 100_000  # for all rules together, so that the file stays small enough to send
FEWEST, MOST = 2, 50  # for one rule, of its right cases and again of its wrong ones
MOST_SKIPPED = 10


@dataclass
class Rows:
    """A `count` of rows, and the numbers of the `first` of them, counted from 1."""

    count: int = 0
    first: list[int] = field(default_factory=list)

    def add(self, count: int, numbers: Iterable[int], most: int) -> list[int]:
        """Gives those of the `numbers` that it keeps."""
        kept = list(islice(numbers, most - len(self.first)))
        self.count, self.first = self.count + count, self.first + kept
        return kept


@dataclass
class Trial:
    """An evaluation, with the rows behind it.

    `right` and `wrong` go by rule id. A rule that speaks against its decision is right where a case has another.
    `cases` has each listed row's name, weight, truth, diagnosis and `cells`, by attribute, with None for an empty one.
    `identifier` and `weight` are the names of those columns, and `statuses` counts the rows by their diagnosis's.
    """

    evaluation: Evaluation
    right: dict[str, Rows] = field(default_factory=dict)
    wrong: dict[str, Rows] = field(default_factory=dict)
    cases: dict[int, dict[str, Any]] = field(default_factory=dict)
    undiagnosed: Rows = field(default_factory=Rows)
    weightless: Rows = field(default_factory=Rows)
    statuses: Counter[str] = field(default_factory=Counter)
    identifier: str | None = None
    weight: str | None = None
    timelines: list[Timeline] = field(default_factory=list)


def trials(
    kb: KnowledgeBase,
    table: pd.DataFrame | PathLike,
    target: str | None,
    weight: str | None,
    blank: str | None,
    format: Format | None,
) -> dict[str, Trial]:
    """By decision. Each takes two passes over the table, in bounded memory unless it is a log or comes from a pipe."""

    def chunks(own: KnowledgeBase) -> Iterable[pd.DataFrame]:
        if isinstance(table, pd.DataFrame):
            return [table]
        return map_chunks("Listing cases", pd.DataFrame, (), table, format or Format(), own)

    found = {}
    for decision in kb.targets:
        own = kb.focused(decision.name)
        if kb.history:
            table = whole_log(own, table, target, format)
        elif not isinstance(table, pd.DataFrame) and not (Path(table).is_file() or Path(table).is_dir()):
            table = pd.concat([pd.DataFrame(), *chunks(own)], ignore_index=True)
        evaluation = evaluate(own, table, target, weight=weight, blank_decision=blank, format=format)
        trial = found[decision.name] = Trial(evaluation, weight=weight)
        with muted():  # what there is to say of the table has been said
            engine, passed = Engine(own), 0
            for frame in chunks(own):
                if not passed:
                    _name_columns(trial, own, frame, target)
                meaning = kb.provenance.get("blank_decision") if blank is None else blank
                _list_rows(trial, engine, frame, passed, target or decision.name, meaning)
                passed += len(frame)
    return found


def _name_columns(trial: Trial, kb: KnowledgeBase, frame: pd.DataFrame, target: str | None) -> None:
    """The identifier is the one that mining met; or else the first column, if it is no attribute and never repeats."""
    columns = list(map(text, frame.columns))

    def first_of(*names: object) -> str | None:
        return next((min(found) for name in names if name and (found := among([text(name)], columns))), None)

    trial.weight = trial.weight or first_of(kb.provenance.get("weight"))
    aside = kb.provenance.get("set_aside")
    keys = [name for name, why in aside.items() if why in (IDENTIFIER, COUNTER)] if isinstance(aside, dict) else []
    groups = kb.history and kb.history.group, kb.provenance.get("group"), kb.provenance.get("split_by")
    is_key = not among([*kb.attributes, target or "", trial.weight or ""], columns[:1]) and frame.iloc[:, 0].is_unique
    trial.identifier = first_of(*groups, *keys, is_key and columns[0])


def _list_rows(trial: Trial, engine: Engine, frame: pd.DataFrame, passed: int, target: str, blank: object) -> None:
    """Add a piece of the table, which comes after `passed` rows."""
    attribute, stage = engine.decision.attribute, engine.program.decider
    classes, truth, labelled = truths_for(engine, frame, target, blank)
    weight, table = weights_in(frame, trial.weight, truth), engine.scorer.read(frame)
    verdicts, kept = engine.scorer.judge(table), np.flatnonzero(weight)
    statuses = verdicts.statuses(0)
    if labelled and (events := trial.evaluation.events):
        trial.timelines = timelines(engine, table, labelled, alarms_in(engine, verdicts, labelled.log), events)
    trial.statuses.update(
        dict(zip(STATUSES, np.bincount(statuses[kept], minlength=len(STATUSES)).tolist(), strict=True))
    )
    for skipped, which in ((trial.undiagnosed, truth < 0), (trial.weightless, (truth >= 0) & (weight == 0))):
        skipped.add(int(which.sum()), (passed + 1 + np.flatnonzero(which)[:MOST_SKIPPED]).tolist(), MOST_SKIPPED)
    names = frame.iloc[:, list(map(text, frame.columns)).index(trial.identifier)].array if trial.identifier else None

    def case(row: int) -> dict[str, Any]:
        winner, status = verdicts.winner[row], STATUSES[statuses[row]]
        diagnosis = plain(attribute, stage.classes[winner]) if winner >= 0 else "none given"
        return {
            "name": None if names is None or is_missing(names[row]) else text(names[row]),
            "weight": float(weight[row]),
            "truth": plain(attribute, classes[truth[row]]),
            "diagnosis": diagnosis + f" ({status})" * (status in ("incomplete", "doubtful")),
            "cells": {},
        }

    most, cell = min(MOST, max(FEWEST, LISTED // (2 * len(stage.rules) or 1))), _cell_reader(engine.program, table)
    for r, first, right, wrong in _matches(stage, np.ascontiguousarray(table.codes[:, kept]), truth[kept]):
        for lists, matching in ((trial.right, right), (trial.wrong, wrong)):
            numbers = (passed + 1 + int(kept[first + i]) for i in members(matching))
            for number in lists.setdefault(stage.rules[r].id, Rows()).add(matching.bit_count(), numbers, most):
                row = number - passed - 1
                if number not in trial.cases:
                    trial.cases[number] = case(row)
                trial.cases[number]["cells"] |= {a: cell(a, row) for a, _ in stage.terms[r]}


def _cell_reader(program: Program, table: TableEvidence) -> Callable[[int, int], str | None]:
    """By attribute and row: the value that was given, computed or concluded."""
    concluded = {stage.attribute: dict(zip(stage.codes, stage.classes, strict=True)) for stage in program.stages}
    values: dict[int, Any] = {
        a: own.numbers if a in program.computed else table.frame.iloc[:, table.columns[a]].array
        for a, own in table.judged.items()
    }

    def cell(a: int, row: int) -> str | None:
        attribute, code = program.scales[a].attribute, table.codes[a, row]
        value = values[a][row] if a in values else None
        if is_missing(value):
            value = concluded.get(a, {}).get(code)
        if value is None or code == MISSING:
            return None
        return text(value) if attribute.type == "category" else shown_cell(attribute, value)

    return cell


def _matches(stage: Stage, codes: Ints, truth: Ints) -> Iterator[tuple[int, int, int, int]]:
    """For each block of rows and each rule: the rule, the block's first row, and its right and wrong rows as bits.

    As in its statistics, a layered rule has only the rows that no earlier layer matches.
    """
    figures = stage.figures
    for block, bits in blocks(codes, rules_of(stage)):
        of_class = [_as_int(np.packbits(truth[block] == k, bitorder="little")) for k in range(len(stage.classes))]
        taken = matched = 0
        for r, k in enumerate(figures.decision):
            if figures.layered and figures.layer[r] != figures.layer[r - 1]:
                taken = matched
            rows = _as_int(bits[r]) & ~taken
            matched |= rows if r >= figures.overriding else 0
            right = rows & ~of_class[k] if figures.amount[r] < 0 else rows & of_class[k]
            if rows:
                yield r, block.start, right, rows ^ right


def _as_int(bits: NDArray[Any]) -> int:
    return int.from_bytes(bits.tobytes(), "little")
