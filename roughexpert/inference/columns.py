"""The standing of every value in a table of new cases: `Intake.read`, a column at a time."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from roughexpert.inference.intake import Intake
from roughexpert.inference.program import UNKNOWN, Program
from roughexpert.inference.standing import Evidence, censored_range, marks_failure, remark
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.formulas import Expression, Range, range_of
from roughexpert.knowledge.history import taint
from roughexpert.knowledge.lists import FindingList
from roughexpert.knowledge.scale import MISSING, Scale
from roughexpert.knowledge.values import Vocabulary, is_missing, text
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.kernels import Flags, Floats, Ints, Longs
from roughexpert.tables.distinct import array_of, distinct
from roughexpert.tables.encoding import code_numbers
from roughexpert.tables.formulas import column_of
from roughexpert.tables.lists import as_truths, coded_findings
from roughexpert.tables.logs import Log
from roughexpert.tables.matching import code_column, measurements, spans


class Judged(NamedTuple):
    """One column's codes, its cells that are suspect and those that call for a note, and its numbers if it has any."""

    codes: Ints
    suspect: Flags
    odd: Flags
    numbers: Floats | None


class TableEvidence:
    """`codes[attribute, row]` for the attributes that the rules use, and what was `judged` of each of those.

    A `bare` row has nothing in it, so its blanks are no evidence. `frame` gains a column for each listed finding, and
    `unseen` has, by list and row, the items that were never seen.
    """

    def __init__(self, program: Program, intake: Intake, frame: pd.DataFrame, log: Log | None) -> None:
        self._program, self._intake, self.frame, self.log = program, intake, frame, log
        self._taints: dict[int, Floats] = {}
        self._mended: dict[int, Floats] = {}
        self.columns = intake.columns(list(frame.columns))
        self.unseen = {own: self._unlist(own, columns) for own, columns in intake.listing(frame.columns).items()}
        self.codes = np.zeros((len(program.scales), len(frame)), np.int32)
        self.judged: dict[int, Judged] = {}
        self._ranges: dict[int, dict[int, Range]] = {}  # of censored numbers, by attribute and row
        for a in sorted(intake.inputs & self.columns.keys()):
            self.judged[a] = self._judge(a, cells := self.frame.iloc[:, self.columns[a]], self.codes[a])
            self._note_censored(a, cells)
        for a, expression, sources in intake.formulas:
            self.judged[a] = self._compute(a, expression, sources)
        self.spans = {a: self._spans(a, ranges) for a, ranges in self._ranges.items()}
        self.bare = np.zeros(len(frame), np.bool_)
        if intake.profiled and self.judged and (self.codes[min(self.judged)] <= MISSING).any():
            rows = np.flatnonzero(self.codes.max(axis=0) <= MISSING)
            for a in self.columns.keys() - self.judged.keys() - intake.ignored if len(rows) else ():
                rows = rows[self.of_rows(a, rows).codes <= MISSING]
            self.bare[rows] = True

    def irregular(self) -> Longs:
        """The rows that have an unknown, suspect or censored value among those that the rules use."""
        found = self.bare.copy()
        for a, judged in self.judged.items():
            found |= judged.suspect | (judged.codes == UNKNOWN) if a in self._program.needed else judged.suspect
        for first, last in self.spans.values():
            found |= first < last
        return np.flatnonzero(found)

    def evidence(self, row: int) -> Evidence:
        if self.bare[row]:
            return Evidence((UNKNOWN,) * len(self.codes))
        suspect = tuple(sorted((a, int(self.corrected(a, row))) for a, own in self.judged.items() if own.suspect[row]))
        own = sorted((a, (first.item(row), last.item(row))) for a, (first, last) in self.spans.items() if first[row])
        return Evidence(tuple(self.codes[:, row].tolist()), suspect, tuple(own))

    def corrected(self, a: int, rows: Longs | int) -> Any:
        """The codes that `Evidence.suspect` has for an attribute in these rows, if it is suspect there."""
        if self.judged[a].numbers is None:
            return np.full(np.shape(rows), UNKNOWN)
        numbers = self._mend(a)[rows]
        return np.where(numbers == numbers, 1 + np.searchsorted(self._program.scales[a].cuts, numbers), UNKNOWN)

    def _mend(self, a: int) -> Floats:
        """A formula's input or result with each rare number corrected, and NaN for any other that is suspect."""
        if a not in self._mended:
            attribute, standard, own = self._program.scales[a].attribute, self._intake.standards[a], self.judged[a]
            numbers = _numbers(own)
            if attribute.formula is None:
                mended = np.where(standard.is_merely_rare(numbers), standard.corrected(numbers), np.nan)
            elif attribute.reads_history:
                mended = np.full(len(numbers), np.nan)
            else:
                inputs = {name: self._mend(self._intake.position(name) or 0) for name in attribute.operands}
                mended = np.where(own.odd, np.nan, column_of(attribute.expression, inputs, None))
            self._mended[a] = np.where(own.suspect, mended, numbers)
        return self._mended[a]

    def of_rows(self, a: int, rows: Longs) -> Judged:
        """Any attribute, in some rows. One that no rule uses is unknown where the table lacks it or garbles it."""
        if a in self.judged:
            codes, suspect, odd, numbers = self.judged[a]
            return Judged(codes[rows], suspect[rows], odd[rows], None if numbers is None else numbers[rows])
        codes, none = np.full(len(rows), UNKNOWN, np.int32), np.zeros(len(rows), np.bool_)
        if a not in self.columns:
            return Judged(codes, none, none, None)
        try:
            return self._judge(a, cells := self.frame.iloc[rows, self.columns[a]], codes)
        except InputError:
            found, scale = distinct(array_of(cells)), self._program.scales[a]
            garbled = found.holding([place for place, cell in enumerate(found.values) if _is_garbled(scale, cell)])
            judged = self._judge(a, cells.mask(garbled), codes)
            codes[garbled] = UNKNOWN
            return judged

    def notes(self) -> dict[int, list[str]]:
        """By row, the notes on new categories and implausible numbers, as `Intake.read` gives them."""
        notes: dict[int, list[str]] = {}
        for a in sorted(self.columns.keys() - self._intake.ignored):
            self._remark_on(a, notes)
        for own, unseen in self.unseen.items():
            remarks = cache(own.remark)
            for row, items in unseen.items():
                notes.setdefault(row, []).extend(map(remarks, items))
        for a in self._program.computed:
            self._remark_on(a, notes)
        return notes

    def _remark_on(self, a: int, notes: dict[int, list[str]]) -> None:
        judged = self.judged.get(a) or self.of_rows(a, np.arange(len(self.frame)))
        if len(rows := np.flatnonzero(judged.odd)):
            cells = self.frame.iloc[rows, self.columns[a]] if judged.numbers is None else judged.numbers[rows]
            for row, cell in zip(rows.tolist(), cells.tolist(), strict=True):
                notes.setdefault(row, []).append(remark(self._program.scales[a].attribute, cell))

    def _unlist(self, own: FindingList, columns: list[int]) -> dict[int, list[str]]:
        """Add a list's findings to the frame, and give its unseen items. A finding's own column comes first."""
        codes, unseen = coded_findings(own, [array_of(self.frame.iloc[:, column]) for column in columns])
        added: list[pd.Series[Any]] = []
        for finding, listed in zip(own.findings, codes, strict=True):
            a, cells = self._intake.position(finding.name) or 0, as_truths(listed, self.frame.index)
            if a in self.columns:
                given = self.frame.iloc[:, self.columns[a]].astype(object)
                cells = given.mask(given.map(is_missing), cells.astype(object))
            self.columns[a] = self.frame.shape[1] + len(added)
            added.append(cells)
        self.frame = pd.concat([self.frame, *added], axis=1)
        return unseen

    def _judge(self, a: int, cells: "pd.Series[Any]", codes: Ints) -> Judged:
        scale, standard = self._program.scales[a], self._intake.standards[a]
        if scale.attribute.type == "number":
            return self._judge_numbers(a, measurements(cells, scale), codes)
        code_column(cells, scale, codes)
        unseen = codes == scale.top
        np.putmask(codes, codes == MISSING, standard.blank)
        np.putmask(codes, unseen, standard.unseen)
        return Judged(codes, unseen & (standard.unseen != UNKNOWN), unseen, None)

    def _note_censored(self, a: int, cells: "pd.Series[Any]") -> None:
        scale, numbers = self._program.scales[a], self.judged[a].numbers
        if numbers is not None and (ends := spans(cells, scale)):
            rows = np.flatnonzero(ends[0] == ends[0])
            found = zip(*(column[rows].tolist() for column in (*ends, numbers)), strict=True)
            ranges = (censored_range(scale.attribute, (low, high), number) for low, high, number in found)
            self._ranges[a] = dict(zip(rows.tolist(), ranges, strict=True))

    def _spans(self, a: int, ranges: dict[int, Range]) -> Ints:
        """The first and the last code of each row's span, or 0 where it has none."""
        found = np.zeros((2, len(self.frame)), np.int32)
        found[:, list(ranges)] = 1 + np.searchsorted(self._program.scales[a].cuts, list(ranges.values())).T
        return found

    def _judge_numbers(self, a: int, numbers: Floats, codes: Ints) -> Judged:
        standard = self._intake.standards[a]
        code_numbers(numbers, np.array(self._program.scales[a].cuts, np.float64), codes)
        np.putmask(codes, codes == MISSING, standard.blank)
        suspect = standard.suspects(numbers)
        return Judged(codes, suspect, suspect, numbers)

    def _compute(self, a: int, expression: Expression, sources: list[int]) -> Judged:
        inputs = {self._program.scales[b].name: self.judged[b] for b in sources}
        values = {name: _numbers(own) for name, own in inputs.items()}
        judged = self._judge_numbers(a, result := column_of(expression, values, self.log), self.codes[a])
        judged.codes[np.any([own.codes == UNKNOWN for own in inputs.values()], axis=0) & (result != result)] = UNKNOWN
        if windowed := self._program.scales[a].attribute.reads_history:
            inherited = (self._taint(a) > 0) & (result == result)
        else:
            inherited = np.any([own.suspect for own in inputs.values()], axis=0) & (result == result)
        named = {} if windowed else {self._program.scales[b].name: self._ranges.get(b, {}) for b in sources}
        for row in {row for ranges in named.values() for row in ranges if result[row] == result[row]}:
            known = {name: ranges.get(row) or (values[name].item(row),) * 2 for name, ranges in named.items()}
            self._ranges.setdefault(a, {})[row] = range_of(expression, known)
        return judged._replace(suspect=judged.suspect | inherited, odd=judged.odd & ~inherited)

    def _taint(self, a: int) -> Floats:
        """Above 0 in the rows where an attribute rests on a rejected number."""
        if a not in self._taints:
            attribute = self._program.scales[a].attribute
            if attribute.formula is not None:
                flags = {name: self._taint(self._intake.position(name) or 0) for name in attribute.operands}
                own = next(iter(flags.values()))
                found = (
                    column_of(taint(attribute.expression), flags, self.log) if any(map(np.any, flags.values())) else own
                )
            else:
                numbers = self.judged[a].numbers
                found = (
                    np.zeros(len(self.frame)) if numbers is None else self._intake.standards[a].rejects(numbers) * 1.0
                )
            self._taints[a] = found
        return self._taints[a]


def _is_garbled(scale: Scale, cell: object) -> bool:
    try:
        scale.number(cell)
    except ValueError:
        return True
    return False


def log_of(kb: KnowledgeBase, frame: pd.DataFrame) -> Log | None:
    """The table as a log, if the knowledge base has a history. A failure that it marks starts the history afresh."""
    if kb.history is None:
        return None
    failed, finder = np.zeros(len(frame), np.bool_), Vocabulary(map(text, frame.columns))
    for decision in kb.decisions if kb.history.horizon else ():
        if (column := finder.find(decision.name)) is not None:
            cells = distinct(array_of(frame.iloc[:, column]))
            failed |= cells.codes([int(marks_failure(decision, cell)) for cell in cells.values]) > 0
    return Log.of(frame, kb.history, failed)


def _numbers(own: Judged) -> Floats:
    """A formula's input. A boolean is 0 or 1."""
    return (
        np.where((own.codes == 1) | (own.codes == 2), own.codes - 1.0, np.nan) if own.numbers is None else own.numbers
    )
