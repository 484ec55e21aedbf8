"""Whole diagnoses and explanations for a table: worked out by the kernel, and worded once for all rows that agree."""

from collections.abc import Iterator
from functools import partial
from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from roughexpert.inference.chain import Step
from roughexpert.inference.counterfactual import change_to, most_trials, nearest_change
from roughexpert.inference.diagnosis import Diagnosis
from roughexpert.inference.explanation import Outliner, finding
from roughexpert.inference.reasoning import Reasoning, settled
from roughexpert.inference.standing import Evidence
from roughexpert.inference.tables import Scorer, grouped
from roughexpert.runtime.kernels import Flags, Longs
from roughexpert.runtime.messages import muted
from roughexpert.tables.distinct import array_of, distinct


def first_rows(group: Longs) -> Longs:
    """Each group's first row, where groups are numbered as they first occur."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(group), prepend=-1))


class TableDiagnoses:
    """One decision for the rows of a table. Row i has the diagnosis `diagnoses[group[i]]`.

    Those hold no cells, since many rows share each. `explanations` has each row's own.
    """

    def __init__(self, scorer: Scorer, frame: pd.DataFrame, min_confidence: float) -> None:
        self._scorer, self._diagnoser, self._program = scorer, scorer.diagnoser, scorer.diagnoser.program
        self.table = table = scorer.read(frame)
        self._given = table.codes.copy()  # judging fills in what is concluded
        alike = scorer.alike(table, np.arange(len(frame)))
        self.verdicts = found = scorer.judge(table, chances=True)
        self._irregular, averaged = np.full(len(frame), -1), np.zeros(len(frame), np.bool_)
        for place, item in enumerate(found.irregular):
            self._irregular[item.rows], averaged[item.rows] = place, item.by_group is not None
        notes, noted = table.notes(), np.zeros(len(frame), np.int64)
        noted[list(notes)] = 1 + pd.factorize(pd.Series(notes.values(), dtype=object).map(tuple))[0]
        alarms = None if found.log is None else scorer.alarms(scorer.decided(found, min_confidence), found.log)
        keys = [alike, noted, np.where(averaged, np.arange(len(frame)), -1), *([] if alarms is None else [alarms])]
        self.group = grouped(keys, len(frame))
        self.diagnoses: list[Diagnosis] = []
        first = first_rows(self.group)
        for row, (evidence, reasoning) in zip(first.tolist(), self._reasonings(first), strict=True):
            estimate = (found.winner.item(row), found.chances[row].tolist()) if averaged[row] else None
            alarm = None if alarms is None else partial(_raised, alarms.item(row))
            reading = evidence, dict[str, Any](), notes.get(row, [])
            self.diagnoses.append(self._diagnoser.diagnosis(reading, reasoning, estimate, min_confidence, alarm))

    def explanations(self, full: bool) -> Iterator[str]:
        """What `Diagnosis.explain` gives for each row."""
        outliner = Outliner(self._program, full)
        outlines = [outliner.outline(one.grounds) for one in self.diagnoses]
        users: dict[str, list[int]] = {}
        for group, outline in enumerate(outlines):
            for name in outline.names:
                users.setdefault(name, []).append(group)
        columns = [self._findings(name, np.isin(self.group, groups)) for name, groups in users.items()]
        place = {name: column for column, name in enumerate(users)}
        # The last column, the nearest change, ends every text.
        filled = [(f"{text}%s", itemgetter(*[*map(place.__getitem__, names), -1])) for text, names in outlines]
        for group, row in zip(self.group.tolist(), zip(*columns, self._changes(), strict=True), strict=True):
            text, pick = filled[group]
            yield (text % pick(row)).removeprefix("\n")

    def _reasonings(self, rows: Longs) -> Iterator[tuple[Evidence, Reasoning]]:
        found, stage, ahead = self.verdicts, self._program.decider, self._diagnoser.lookahead
        figures = (found.winner, found.confidence, found.coverage, found.backed, found.chances)
        columns = (self._irregular[rows], self._given[:, rows].T, *(column[rows] for column in figures))
        for place, codes, *verdict in zip(*(column.tolist() for column in columns), strict=True):
            if place >= 0:
                yield found.irregular[place].evidence, found.irregular[place].reasoning
            elif len(self._program.stages) > 1:  # the kernel keeps only the last step of a chain
                yield (evidence := Evidence(tuple(codes))), self._diagnoser.reason(evidence, ahead.match)
            else:
                step = Step(stage, ahead.match(stage, codes), *verdict)
                yield Evidence(tuple(codes)), settled((step,), step)

    def _cells(self, name: str, rows: Longs) -> tuple[list[Any], NDArray[Any]]:
        """The distinct cells of an attribute in these rows, and each row's position among them."""
        a = self._diagnoser.intake.position(name) or 0
        numbers = self.table.judged[a].numbers if a in self._program.computed else None
        found = distinct(
            (array_of(self.table.frame.iloc[:, self.table.columns[a]]) if numbers is None else numbers)[rows]
        )
        return [*found.values, None], found.places

    def _findings(self, name: str, wanted: Flags) -> list[str | None]:
        """An attribute with its value, in the rows where that is wanted."""
        attributes, rows = self._program.attributes, np.flatnonzero(wanted)
        sources = () if attributes[name].reads_history else attributes[name].inputs
        cells = {own: self._cells(own, rows) for own in (name, *sources)}
        group = grouped([places for _, places in cells.values()], len(rows))
        first = first_rows(group)
        shown = zip(
            *(map(values.__getitem__, places[first].tolist()) for values, places in cells.values()), strict=True
        )
        words = [finding(name, attributes, dict(zip(cells, own, strict=True))) for own in shown]
        found = np.full(len(wanted), None)
        found[rows] = np.array(words, object)[group]
        return list(found.tolist())

    def _changes(self) -> list[str]:
        """For each row, a new line with what `nearest_change` finds, or nothing."""
        ahead, found = self._diagnoser.lookahead, self.verdicts
        rows = np.flatnonzero(np.array([not doubt.unknown for doubt in found.doubts])[found.doubt])
        lines = np.full(len(self.group), "", object)
        if len(options := ahead.alternatives) > most_trials(ahead):  # then each case has its own few to try
            numbers = {self._program.scales[a].name: own.numbers for a, own in self.table.judged.items()}
            for row in rows.tolist():
                cells = {name: own.item(row) for name, own in numbers.items() if own is not None}
                change = nearest_change(ahead, self._reasoning(row), self._given[:, row].tolist(), cells)
                lines[row] = f"\n{change}" if change else ""
            return list(lines.tolist())
        chosen, outcome = self._nearest(rows)
        rows = np.flatnonzero(chosen >= 0)
        # Where values are unknown, whether a change is certain depends on all the others.
        has_free = np.array([*(bool(item.reasoning.free) for item in found.irregular), False])[self._irregular[rows]]
        others = [np.where(has_free, self._given[a, rows], 0) for a in self.table.judged] if has_free.any() else []
        group = grouped(
            [chosen[rows], outcome[rows], np.where(has_free, self._irregular[rows], -1), *others], len(rows)
        )
        worded = []
        for row in rows[first_rows(group)].tolist():
            codes, option = self._given[:, row].tolist(), options[chosen[row]]
            worded.append(f"\n{change_to(ahead, self._reasoning(row), codes, option, outcome.item(row))}")
        lines[rows] = np.array(worded, object)[group]
        return list(lines.tolist())

    def _nearest(self, rows: Longs) -> tuple[Longs, Longs]:
        """For these rows, the position of the nearest alternative that alters the winner, and the new winner."""
        chosen, outcome = np.full((2, len(self.group)), -1)
        nearest = np.full(len(self.group), np.inf)
        for place, option in enumerate(self._diagnoser.lookahead.alternatives):
            own, numbers = self._given[option.attribute], self.table.judged[option.attribute].numbers
            open_to = rows[option.is_open_to(own[rows])]
            with np.errstate(invalid="ignore", over="ignore"):
                distance = np.fmin(option.distance((own if numbers is None else numbers)[open_to]), np.inf)
            nearer = (distance < nearest[open_to]) | (chosen[open_to] < 0)
            tried, distance = open_to[nearer], distance[nearer]
            changed = self._given.take(tried, axis=1)
            changed[option.attribute] = option.code
            with muted():
                winner = self._scorer.verdicts(changed, chances=False).winner
            altered = winner != self.verdicts.winner[tried]
            tried = tried[altered]
            chosen[tried], outcome[tried], nearest[tried] = place, winner[altered], distance[altered]
        return chosen, outcome

    def _reasoning(self, row: int) -> Reasoning:
        return self.diagnoses[int(self.group[row])].grounds.reasoning


def _raised(alarm: bool, *_: object) -> bool:
    return alarm
