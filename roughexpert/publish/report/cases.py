"""How the rules do on a table, and which of its rows stand behind each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from roughexpert.evaluation.held_out import Evaluation, evaluate
from roughexpert.inference.engine import Engine
from roughexpert.inference.program import Stage
from roughexpert.inference.screen import members
from roughexpert.inference.tables import rules_of
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.scale import MISSING
from roughexpert.knowledge.values import is_missing, text
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.kernels import Ints
from roughexpert.runtime.messages import muted
from roughexpert.scorecard.matching import blocks
from roughexpert.tables.chunks import map_chunks
from roughexpert.tables.labels import truths_in
from roughexpert.tables.reading import Format

LISTED = 100_000  # for all rules together, so that the file stays small enough to send
FEWEST, MOST = 2, 50  # for one rule, of its right cases and again of its wrong ones


@dataclass(frozen=True)
class Examples:
    """By rule id, the first rows that it gets `right` and `wrong`, counted from 1.

    `cells` has each such row's decision and what its rules test, by the attribute's position. None is a missing cell.
    """

    right: dict[str, list[int]] = field(default_factory=dict)
    wrong: dict[str, list[int]] = field(default_factory=dict)
    cells: dict[int, dict[int, str | None]] = field(default_factory=dict)


def trial(
    kb: KnowledgeBase,
    table: pd.DataFrame | PathLike,
    target: str | None,
    weight: str | None,
    blank: str | None,
    format: Format | None,
) -> tuple[Evaluation, Examples]:
    """Two passes over the table, each in bounded memory unless it comes from a pipe."""

    def chunks() -> Iterable[pd.DataFrame]:
        if isinstance(table, pd.DataFrame):
            return [table]
        return map_chunks("Listing cases", pd.DataFrame, (), table, format or Format(), kb)

    if not isinstance(table, pd.DataFrame) and not (Path(table).is_file() or Path(table).is_dir()):
        table = pd.concat([pd.DataFrame(), *chunks()], ignore_index=True)
    evaluation = evaluate(kb, table, target, weight=weight, blank_decision=blank, format=format)
    with muted():  # what there is to say of the table has been said
        blank = kb.provenance.get("blank_decision") if blank is None else blank
        return evaluation, _examples(Engine(kb), chunks(), target or kb.decision, blank)


def _examples(engine: Engine, chunks: Iterable[pd.DataFrame], target: str, blank: object) -> Examples:
    program, found, passed = engine.program, Examples(), 0
    stage = program.decider
    most = min(MOST, max(FEWEST, LISTED // (2 * len(stage.rules) or 1)))
    concluded = {each.attribute: dict(zip(each.codes, each.classes, strict=True)) for each in program.stages}
    for frame in chunks:
        classes, truth = truths_in(frame, target, engine.kb.attributes[engine.kb.decision], blank)
        kept = np.flatnonzero(truth >= 0)
        codes, truth = engine.scorer.run(frame.iloc[kept])[0], truth[kept]
        columns = engine.intake.columns(list(frame.columns))
        given = {a: frame.iloc[kept, column].array for a, column in columns.items()}
        for r, first, right, wrong in _matches(stage, codes, truth):
            for lists, matching in ((found.right, right), (found.wrong, wrong)):
                listed = lists.setdefault(stage.rules[r].id, [])
                for row in (first + i for i in islice(members(matching), most - len(listed))):
                    listed.append(passed + int(kept[row]) + 1)
                    cells = found.cells.setdefault(listed[-1], {program.target: text(classes[truth[row]])})
                    for a in [a for a, _ in stage.terms[r] if a not in cells]:
                        cell = given[a][row] if a in given else None
                        cell = concluded[a].get(codes[a, row]) if a in concluded and is_missing(cell) else cell
                        cells[a] = None if codes[a, row] == MISSING else text(cell)
        passed += len(frame)
    return found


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
            if rows:
                yield r, block.start, rows & of_class[k], rows & ~of_class[k]


def _as_int(bits: NDArray[Any]) -> int:
    return int.from_bytes(bits.tobytes(), "little")
