"""Machines' timelines: the numbers that the rules test, their thresholds, the alarms and the failures.

Every position is a share of the drawing's width or height, from its top left.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from roughexpert.inference.columns import TableEvidence
from roughexpert.inference.engine import Engine
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.display import plain
from roughexpert.knowledge.values import text
from roughexpert.knowledge.wording import count
from roughexpert.publish.report.overview import influences
from roughexpert.runtime.kernels import Flags, Floats, Longs
from roughexpert.tables.events import FALSE, Events, Judged, shown_times
from roughexpert.tables.failures import LabelledLog, runs_in

MOST_MACHINES, MOST_PANELS, MOST_THRESHOLDS, MOST_MARKS = 12, 6, 4, 200
COLUMNS = 300  # a longer line keeps the highest and the lowest reading in each
GRID = 1_000  # a line's points are whole numbers up to this
LABEL_GAP = 0.16


class Level(NamedTuple):
    """A value on a panel's axis. Its label is empty if it would cover another's."""

    y: float
    label: str
    is_threshold: bool


class Panel(NamedTuple):
    attribute: Attribute
    path: str
    levels: list[Level]


class Mark(NamedTuple):
    """An alarm or a failure. `kind` is its class in the style sheet."""

    x: float
    width: float
    kind: str
    title: str


class Timeline(NamedTuple):
    machine: str
    outcome: str
    panels: list[Panel]
    alarms: list[Mark]
    failures: list[Mark]
    ticks: list[tuple[float, str]]


def timelines(
    engine: Engine, table: TableEvidence, labelled: LabelledLog, alarm: Flags, events: Events
) -> list[Timeline]:
    """Those of a few machines, first the ones with a missed failure or a false alarm. `alarm` is in the log's order."""
    log, counts, drawn = labelled.log, events.machines, list(_drawn(engine, table))
    faults = 2 * (counts["failures"] - counts["warned"]) + counts["false_alarms"]
    troubled = faults[faults > 0].sort_values(ascending=False, kind="stable").index[: MOST_MACHINES * 2 // 3]
    others = counts.drop(troubled).sort_values("failures", ascending=False, kind="stable").index
    found = []
    for name in [*troubled, *others][:MOST_MACHINES]:
        places = np.flatnonzero(log.machines == log.names.index(name))
        own = labelled.take(places)
        x = (own.log.times - own.log.times[0]) / (np.ptp(own.log.times) or 1)
        panels = [_panel(item, x, values[log.order[places]], own.log.starts, cuts) for item, values, cuts in drawn]
        ticks = np.unique(np.minimum(np.searchsorted(x, [0, 0.5, 1]), len(x) - 1))
        found.append(
            Timeline(
                name,
                _outcome(*counts.loc[name, ["failures", "warned", "false_alarms"]].tolist()),
                panels,
                *_marks(engine.decision.attribute, own, Judged.of(own, alarm[places]), x),
                [*zip(x[ticks].tolist(), _times(own, ticks), strict=True)],
            )
        )
    return found


def _drawn(engine: Engine, table: TableEvidence) -> Iterator[tuple[Attribute, Floats, tuple[float, ...]]]:
    """The numbers that the rules test, the weightiest first, and then what those are computed from."""
    kb, scales = engine.kb, engine.program.scales
    numbers = {scales[a].name: (own.numbers, scales[a].cuts) for a, own in table.judged.items()}
    names = [item.attribute for item in influences(kb)]
    for name in names:
        names += [operand for operand in kb.attributes[name].operands if operand not in names]
    for name in [name for name in names if name in numbers and numbers[name][0] is not None][:MOST_PANELS]:
        values, cuts = numbers[name]
        yield kb.attributes[name], np.asarray(values), tuple(cuts)


def _panel(attribute: Attribute, x: Floats, values: Floats, starts: Longs, cuts: tuple[float, ...]) -> Panel:
    known = np.isfinite(values)
    cuts = tuple(cut for cut in cuts if np.isfinite(cut))
    cuts = cuts[:: -(-len(cuts) // MOST_THRESHOLDS) or 1]
    ends = [float(f"{end(values[known]):.6g}") for end in (np.max, np.min)] if known.any() else []
    low, high = min([*ends, *cuts], default=0), max([*ends, *cuts], default=0)

    def height(value: Floats | float) -> Floats:
        return np.asarray(0.05 + 0.9 * (high - value) / (high - low) if high > low else value * 0 + 0.5)

    levels: list[Level] = []
    for value in (*cuts, *ends):
        y = float(height(value))
        is_free = all(abs(y - other.y) >= LABEL_GAP for other in levels if other.label)
        shown = value if value in cuts else float(f"{value:.{3 + _shared_digits(low, high)}g}")
        levels.append(Level(y, text(shown) * is_free, value in cuts))
    return Panel(attribute, _path(x, height(np.where(known, values, np.nan)), starts), levels)


def _shared_digits(low: float, high: float) -> int:
    """How many leading digits all the values between these two have in common."""
    return max(0, int(np.log10(max(abs(low), abs(high)) / (high - low)))) if high > low else 3


def _path(x: Floats, y: Floats, starts: Longs) -> str:
    """An SVG path that breaks at blanks and after each failure. A lone reading is a dot."""
    known = ~np.isnan(y)
    if len(x) > 2 * COLUMNS:
        x, y = x[known], y[known]
        firsts = np.unique((x * COLUMNS).astype(np.int64), return_index=True)[1]
        x, y = (
            np.repeat(x[firsts], 2),
            np.column_stack([f.reduceat(y, firsts) for f in (np.maximum, np.minimum)]).ravel(),
        )
        known, starts = np.ones(len(x), np.bool_), np.array([0])
    points = [f"{GRID * across:.0f} {GRID * down:.0f}" for across, down in zip(x.tolist(), y.tolist(), strict=True)]
    lines = zip(*runs_in(known, starts), strict=True)
    return "".join(f"M{' '.join(points[first : last + 1])}h0" for first, last in lines)


def _marks(decided: Attribute, own: LabelledLog, judged: Judged, x: Floats) -> tuple[list[Mark], list[Mark]]:
    firsts, lasts, failed = judged.firsts[:MOST_MARKS], judged.lasts[:MOST_MARKS], own.failures[:MOST_MARKS]
    until = np.append(x, 1)[lasts + 1]
    alarms = [
        Mark(x[first], end - x[first], "false" if verdict == FALSE else "alarm", f"Alarm from {when} ({verdict})")
        for first, end, verdict, when in zip(firsts, until, judged.verdicts, _times(own, firsts), strict=False)
    ]
    failures = []
    for place, lead, when in zip(failed, judged.leads.tolist(), _times(own, failed), strict=False):
        warning = f"warned of {own.history.span(lead, own.log.dated)} ahead" if lead == lead else "not warned of"
        title = f"Failure ({plain(decided, own.classes[own.truth[place]])}) at {when}, {warning}"
        failures.append(Mark(x[place], 0, "failure", title))
    return alarms, failures


def _times(own: LabelledLog, places: Longs) -> list[str]:
    times = shown_times(own.log, places)
    if own.log.dated:
        return [f"{time:%Y-%m-%d %H:%M}".removesuffix(" 00:00") for time in times]
    return [f"{own.history.time or 'reading'} {text(time)}" for time in times.tolist()]


def _outcome(failures: int, warned: int, false_alarms: int) -> str:
    failed = f"{warned:,} of {count(failures, 'failure')} warned of" if failures else "no failure"
    return f"{failed}, {count(false_alarms, 'false alarm') if false_alarms else 'no false alarm'}"
