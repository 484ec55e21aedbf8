"""The cases that two knowledge bases diagnose differently."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from roughexpert.inference.engine import Engine
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.scale import MISSING, Scale
from roughexpert.knowledge.values import Value, is_missing, text
from roughexpert.knowledge.wording import count
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike
from roughexpert.tables.reading import Format, read_chunks


@dataclass(frozen=True, eq=False)
class Impact:
    """Of `total` cases, those whose decision changes.

    `changed` has the table's index, and the columns `case` (its position, from 1), `old`, `new` and, if the table holds
    the true decisions, `truth`. With several decisions, `decision` names the one that changes.
    """

    total: int
    changed: pd.DataFrame

    def as_dict(self) -> dict[str, Any]:
        return {"total": self.total, "changed": self.changed.to_dict("records")}

    def lines(self, most: int | None) -> Iterator[str]:
        changed, verdict = self.changed, ""
        if "truth" in changed and len(changed):
            known = changed[changed["truth"].notna()].map(text)
            mended, broken = (int((known[side] == known["truth"]).sum()) for side in ("new", "old"))
            verdict = f": {mended:,} now right, {broken:,} now wrong"
        yield f"The diagnosis changes in {changed['case'].nunique():,} of {count(self.total, 'case')}{verdict}."
        for row in changed[:most].to_dict("records"):
            old, new = ("no decision" if row[side] is None else text(row[side]) for side in ("old", "new"))
            truth = "" if is_missing(row.get("truth")) else f" (truly {text(row['truth'])})"
            yield f"  case {row['case']}: {row['decision'] + ' ' if 'decision' in row else ''}{old} -> {new}{truth}"
        if most is not None and len(changed) > most:
            yield f"  ... and {len(changed) - most:,} more. --all lists them."


def frame_for(kbs: Sequence[KnowledgeBase], cases: pd.DataFrame | PathLike, format: Format | None) -> pd.DataFrame:
    """The table, with text as it was typed in every column that is not a number to all of the knowledge bases."""
    if isinstance(cases, pd.DataFrame):
        frame = cases
    else:
        kinds = {(name, item.type == "number") for kb in kbs for name, item in kb.attributes.items()}
        numbers = sorted(name for name, _ in kinds if (name, False) not in kinds)
        chunks = list(read_chunks(cases, format or Format(), numbers=numbers))
        frame = pd.concat(chunks) if chunks else pd.DataFrame()
    if not len(frame):
        raise InputError("The table has no rows. It needs a header and at least one case below it.")
    return frame


def impact_of(old: KnowledgeBase, new: KnowledgeBase, frame: pd.DataFrame) -> Impact:
    if len(old.decisions) == len(new.decisions) == 1:
        return Impact(len(frame), _changed(old, new, frame))
    shared = [item.name for item in new.decisions if any(item.name == was.name for was in old.decisions)]
    if not shared:
        raise InputError("The two knowledge bases have no decision in common, so no diagnoses can be compared.")
    parts = [_changed(old.focused(name), new.focused(name), frame).assign(decision=name) for name in shared]
    return Impact(len(frame), pd.concat(parts).sort_values("case", kind="stable"))


def _changed(old: KnowledgeBase, new: KnowledgeBase, frame: pd.DataFrame) -> pd.DataFrame:
    engine = Engine(new)
    before, after = Engine(old).scorer.run(frame)[1].winner, engine.scorer.run(frame)[1].winner
    # Each list ends with None, for the winner -1.
    was, now = (np.array([*kb.classes, None], object) for kb in (old, new))
    places = {text(label): k for k, label in enumerate(new.classes)}
    same = np.array([*(places.get(text(label), -2) for label in old.classes), -1])
    rows = np.flatnonzero(same[before] != after)
    columns = {"old": was[before[rows]], "new": now[after[rows]]}
    if (column := engine.intake.columns(list(frame.columns)).get(engine.program.target)) is not None:
        columns["truth"] = np.array(_labels(new, frame.iloc[rows, column].tolist()), object)
    changed = pd.DataFrame(columns, frame.index[rows], dtype=object)
    changed.insert(0, "case", rows + 1)
    return changed


def _labels(kb: KnowledgeBase, cells: list[Any]) -> list[Value | None]:
    """True decisions, spelt as the knowledge base spells those that it knows."""
    attribute = kb.attributes[kb.decision]
    scale = Scale(replace(attribute, type="category") if attribute.type == "number" else attribute)
    known = {MISSING: None, **dict(enumerate(kb.classes, 1))}
    return [known.get(scale.code(cell), cell) for cell in cells]
