"""A log as training cases: the readings whose decision is known, by machine and time."""

from dataclasses import replace

import numpy as np
import pandas as pd

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.history import History, duration
from roughexpert.knowledge.scale import Scale
from roughexpert.knowledge.values import Value, Vocabulary, text
from roughexpert.knowledge.wording import count
from roughexpert.mining.settings import Settings
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.kernels import Ints, Longs
from roughexpert.runtime.messages import note
from roughexpert.tables.cases import Cases, Roles, prepare, target_position
from roughexpert.tables.decisions import SKIP
from roughexpert.tables.failures import LabelledLog, Readings
from roughexpert.tables.labels import columns_like, truths_in
from roughexpert.tables.logs import Log
from roughexpert.tables.names import among, column_names, position_of

_NORMAL_WORDS = ("ok", "normal", "healthy", "none", "no", "false", "0")
_OPPOSITES = {"1": "0", "true": "false", "yes": "no"}


def cases_in(frame: pd.DataFrame, settings: Settings, roles: Roles) -> Cases:
    """The training cases of any table. Those of a log keep hold of all its readings."""
    if settings.log is None or not len(frame):
        return prepare(frame, roles)
    names = column_names(frame.columns.tolist())
    target = target_position(names, roles)
    labelled = _labelled(frame, names, names[target], settings, settings.log)
    log = labelled.log
    if labelled.history.horizon is not None:
        frame = frame.copy(deep=False)
        frame.isetitem(target, frame.iloc[:, target].array.take(_label_sources(labelled, names[target])))
        roles = replace(roles, blank_decision=text(labelled.classes[labelled.normal]))
    if (time := labelled.history.time) and settings.history and not log.dated and not among(settings.ignore, [time]):
        # A machine's age is worked out from it. No rule tests the time itself.
        ignored = [name for name in roles.ignore if not among([name], [time])]
        roles = replace(roles, ignore=ignored, types={**roles.types, time: "number"})
    cases = prepare(frame, roles)
    # Times to come lie outside the range of past ones, and are no less plausible for that.
    columns = tuple(
        replace(c, attribute=replace(c.attribute, range=None)) if c.attribute.name == time else c for c in cases.columns
    )
    cases = replace(cases, columns=columns)
    if len(cases.rows) < len(frame):
        columns = columns_like(frame, [Scale(column.attribute) for column in columns])
    position = np.full(len(frame), -1)
    position[cases.rows] = np.arange(len(cases.rows))
    position = position[log.order]
    chosen = position[(position >= 0) & (labelled.truth >= 0)]
    if len(chosen) < len(cases.rows) or (np.diff(chosen) < 0).any():
        cases = cases.take(chosen)
    return replace(cases, readings=Readings(labelled, columns))


def _labelled(frame: pd.DataFrame, names: list[str], target: str, settings: Settings, history: History) -> LabelledLog:
    group, time = (
        None if name is None else names[position_of(name, names, option)]
        for name, option in ((history.group, "--group"), (history.time, "--time"))
    )
    classes, marks = _marks(frame, target, settings)
    failed = None
    if history.horizon is not None:  # any decision's failure ends a history
        failed = np.any([marks > 0, *(_marks(frame, name, settings)[1] > 0 for name in settings.targets)], axis=0)
    history = History(group, time, history.horizon)
    labelled = LabelledLog.of(history, Log.of(frame, history, failed), classes, 0, marks)
    if history.horizon is not None:
        _tell(labelled, target, history.horizon)
    return labelled


def _marks(frame: pd.DataFrame, target: str, settings: Settings) -> tuple[list[Value], Ints]:
    """The decisions as text, the normal one first, and each row's position among them."""
    column = Attribute(target, "category", missing=tuple(settings.missing))
    spellings, marks = truths_in(frame, target, column, settings.blank_decision)
    normal = _normal(list(map(text, spellings)), np.bincount(marks + 1, minlength=len(spellings) + 1), settings)
    blank = settings.blank_decision if settings.horizon is None else normal
    return truths_in(frame, target, replace(column, values=(normal,)), blank)


def _normal(spellings: list[str], counts: Longs, settings: Settings) -> str:
    """The decision that raises no alarm. `counts` starts with the blanks, which under a horizon are normal too."""
    finder, named = Vocabulary(spellings), settings.blank_decision
    for name in filter(None, (settings.normal, *_NORMAL_WORDS)):
        if (place := finder.find(name)) is not None:
            return spellings[place]
    if spellings and (settings.horizon is None or (counts.argmax() > 0 and len(spellings) > 1)):
        return spellings[counts[1:].argmax()]
    if spellings and not counts[0]:
        return spellings[0]
    opposite = next(filter(None, (_OPPOSITES.get(spelling.lower()) for spelling in spellings)), "ok")
    return settings.normal or (opposite if named in (None, SKIP) else text(named))


def _label_sources(labelled: LabelledLog, target: str) -> Longs:
    """For each row, a row whose cell in the decision column is its label: its coming failure, or any normal one."""
    log, truth = labelled.log, labelled.truth
    if not len(labelled.failures):
        raise InputError(
            f"--horizon needs failures, and {target!r} marks none. Name the column that marks them with -t."
        )
    if not (truth == labelled.normal).any():
        span = labelled.history.span(labelled.period, log.dated)
        raise InputError(f"No reading is known to be more than {span} before a failure. Give a shorter --horizon.")
    coming = labelled.failures.take(np.searchsorted(labelled.failures, np.arange(len(truth))), mode="clip")
    sources = np.where((truth >= 0) & (truth != labelled.normal), coming, (truth == labelled.normal).argmax())
    return log.in_row_order(log.order[sources])


def _tell(labelled: LabelledLog, target: str, horizon: str) -> None:
    span, down = labelled.history.span(labelled.period, labelled.log.dated), int(labelled.down.sum())
    if labelled.log.dated and not duration(horizon)[1]:
        note(f"At the usual time between readings, a horizon of {horizon} is {span}.")
    if down:
        note(
            f"Left out {count(down, 'reading')} in which {target!r} still marks the failure before. "
            "If it marks the time leading up to each failure, leave out --horizon."
        )
    if unknown := int((labelled.truth < 0).sum()) - down:
        note(f"Left out {count(unknown, 'reading')} from the last {span} of a machine, where no failure is known yet.")
