"""The true decisions in a table. Those of a log follow from all of a machine's readings, so it is held whole."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from roughexpert.inference.columns import log_of
from roughexpert.inference.engine import Engine
from roughexpert.inference.tables import Verdicts
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.values import Value
from roughexpert.runtime.errors import InputError, naming
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.kernels import Flags, Ints
from roughexpert.tables.cases import column_position
from roughexpert.tables.chunks import map_chunks
from roughexpert.tables.failures import LabelledLog
from roughexpert.tables.labels import truths_in
from roughexpert.tables.logs import Log
from roughexpert.tables.names import among
from roughexpert.tables.reading import Format


class Truths(NamedTuple):
    """The classes, with any new ones last, each row's position among them or -1, and the log if it is one."""

    classes: list[Value]
    truth: Ints
    labelled: LabelledLog | None


def truths_for(engine: Engine, frame: pd.DataFrame, target: str, blank: object) -> Truths:
    """Under a horizon, the `target` column marks failures, and a blank is none."""
    history, decision = engine.kb.history, engine.decision
    if history and history.horizon and decision.default is None:
        raise InputError("A `horizon` needs a `default`: the decision that stands for no failure.")
    blank = decision.default if history and history.horizon else blank
    classes, marks = truths_in(frame, target, decision.attribute, blank)
    if history is None or decision.default is None or (log := log_of(engine.kb, frame)) is None:
        return Truths(classes, marks, None)
    labelled = LabelledLog.of(history, log, classes, classes.index(decision.default), marks)
    return Truths(classes, log.in_row_order(labelled.truth), labelled)


def alarms_in(engine: Engine, found: Verdicts, log: Log) -> Flags:
    """Whether each reading is an alarm, in the log's order."""
    return engine.scorer.alarms(found.winner, log)[log.order]


def whole_log(
    kb: KnowledgeBase, cases: pd.DataFrame | PathLike, target: str | None, format: Format | None
) -> pd.DataFrame:
    """All its readings. A `target` that marks the failures gets the decision's name, by which histories restart."""
    if isinstance(cases, pd.DataFrame):
        frame = cases
    else:
        chunks: Iterator[pd.DataFrame] = map_chunks("Reading", pd.DataFrame, (), cases, format or Format(), kb)
        frame = pd.concat(list(chunks) or [pd.DataFrame()], ignore_index=True)
    if not len(frame):
        raise InputError(f"No case has a value of {target or kb.decision!r} to compare with.")
    if target is None or not (kb.history and kb.history.horizon) or among([target], [kb.decision]):
        return frame
    with naming(cases):
        return frame.assign(**{kb.decision: frame.iloc[:, column_position(frame, target)]})
