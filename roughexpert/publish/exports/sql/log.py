"""A table as a log: each row's history, and its place in it."""

from dataclasses import replace
from typing import NamedTuple

from roughexpert.inference.program import UNKNOWN
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.history import History
from roughexpert.knowledge.scale import MISSING, Scale
from roughexpert.publish.exports.cells import Reader
from roughexpert.publish.exports.sql.columns import ROW, case
from roughexpert.publish.exports.sql.dialects import quoted
from roughexpert.publish.exports.sql.values import SOUND, UNREADABLE, Cells


class Log(NamedTuple):
    """Columns: `history` is a number that all the readings of one history share, and `reading` counts them from 0.

    A row is `lost` if the query cannot tell which readings came before it.
    """

    history: str
    reading: str
    lost: str

    def window(self, readings: int | None = None) -> str:
        """The last so many readings, or all so far.

        Naming the exclusion makes SQLite add each window up afresh. Otherwise it subtracts the reading that leaves, and
        one wild number spoils every later sum.
        """
        frame = "UNBOUNDED PRECEDING" if readings is None else f"{readings - 1} PRECEDING EXCLUDE NO OTHERS"
        return f"OVER (PARTITION BY {self.history} ORDER BY {self.reading} ROWS {frame})"


def log_of(cells: Cells, history: History, failures: list[tuple[Decision, Reader]]) -> Log:
    """A history starts afresh after a row that marks a failure in the column of one of the decisions in `failures`."""
    let, machine, order, faults = cells.columns.let, "''", ROW, []
    if history.group is not None:
        machine = f"replace(replace(lower(trim(CAST(cases.{quoted(history.group)} AS TEXT))), '  ', ' '), '  ', ' ')"
    machine = cells.columns.read("log", "machine", machine)
    if history.group is not None:
        faults.append(f"coalesce({machine}, '') IN ('', '?', 'nan')")
    if history.time is not None:
        order, fault = _times(cells, history.time, machine)
        faults.append(fault)

    before = f"OVER (PARTITION BY {machine} ORDER BY {order} ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)"
    keys = machine
    for decision, reader in failures:
        failed, unreadable = _failure(cells, decision, reader)
        keys += ", " + let("log", "failures", f"count({case((failed, '1'))}) {before}")
        faults.append(f"count({case((unreadable, '1'))}) {before} > 0")
    return Log(
        let("log", "history", f"min({ROW}) OVER (PARTITION BY {keys})"),
        let("log", "reading", f"row_number() OVER (PARTITION BY {keys} ORDER BY {order}) - 1"),
        let("log", "lost", " OR ".join(faults) or "FALSE"),
    )


def _times(cells: Cells, name: str, machine: str) -> tuple[str, str]:
    """What orders a machine's readings, and whether it fails to: by a blank, a repeat, or text that does not sort.

    Text sorts if it is all numbers, or all ISO dates with the same separator and time zone.
    """
    columns, dialect, column = cells.columns, cells.dialect, f"cases.{quoted(name)}"
    number, folded = cells.number(name, column)
    number = columns.let(name, "read", number)
    cell = columns.read(name, "cell", column)
    spelling = case(
        (f"{number} IS NOT NULL", "'number'"),
        (f"NOT {columns.read(name, 'is text', dialect.holds_text(column))} AND {folded} <> 'nan'", "'native'"),
        (
            dialect.starts_with_iso_date(folded),
            f"substr({folded}, 11, 1) || ltrim(substr({folded}, 12), '0123456789:.')",
        ),
    )
    spelling = columns.let(name, "spelling", spelling)
    order = f"{number}, {case((f'{number} IS NULL', cell))}"
    repeats = columns.let(name, "repeats", f"count(*) OVER (PARTITION BY {machine}, {order})")
    own = f"OVER (PARTITION BY {machine})"
    return order, (
        f"max({repeats}) {own} > 1 OR count({spelling}) {own} < count(*) {own}"
        f" OR min({spelling}) {own} <> max({spelling}) {own}"
    )


def _failure(cells: Cells, decision: Decision, reader: Reader) -> tuple[str, str]:
    """`marks_failure`: whether a row's own decision is neither blank nor the default, and whether it is unreadable."""
    attribute = decision.attribute
    as_labels = replace(attribute, type="category") if attribute.type == "number" else attribute
    reader = Reader(Scale(as_labels), reader.standard._replace(blank=MISSING, unseen=UNKNOWN))
    value, standing = cells.judge(reader, cells.dialect.optional(attribute.name))
    differs = "TRUE" if decision.default is None else f"{value} <> {cells.dialect.literal(decision.default, as_labels)}"
    return f"{standing} = '{reader.new}' OR {standing} = {SOUND} AND {differs}", f"{standing} = {UNREADABLE}"
