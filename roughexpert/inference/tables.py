"""Diagnosing whole tables with the bitset kernel and the compiled resolver."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple, get_args

import numpy as np
import pandas as pd
from numba.extending import register_jitable
from numpy.typing import NDArray

from roughexpert.inference.averaging import best_estimate
from roughexpert.inference.columns import TableEvidence, log_of
from roughexpert.inference.diagnoser import Diagnoser
from roughexpert.inference.diagnosis import Status, status_of
from roughexpert.inference.doubts import DoubtCount
from roughexpert.inference.program import UNKNOWN, Stage
from roughexpert.inference.reasoning import Doubt, Reasoning
from roughexpert.inference.standing import Evidence
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.scale import MISSING
from roughexpert.knowledge.schemes.resolver import PARTS, Decide, Figures, resolve
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.kernels import Bits, Flags, Floats, Ints, Longs, borrowed, kernel, lowest_bit
from roughexpert.runtime.messages import muted, progress
from roughexpert.scorecard.matching import BLOCK_ROWS, blocks
from roughexpert.scorecard.rules import RuleSet
from roughexpert.tables.encoding import code_numbers
from roughexpert.tables.logs import Log
from roughexpert.tables.reading import read_table

STATUSES: tuple[Status, ...] = get_args(Status)
MOST_WEIGHED = 20_000
MOST_WORDS = 8  # of a set of rules, for rows to be told apart by the rules that they rule out
_WHOLE = ("decision", "layer", "argues", "uses")

for _part in PARTS:
    register_jitable(forceinline=True)(_part)


class Irregular(NamedTuple):
    """Rows that are alike, and have unknown or suspect values. They were averaged if there is `by_group`."""

    rows: Longs
    evidence: Evidence
    reasoning: Reasoning
    by_group: Floats | None


@dataclass(frozen=True, eq=False)
class Verdicts:
    """One stage's result for each row: a position among its classes or -1, and figures with NaN for none."""

    winner: Ints
    confidence: Floats
    coverage: Floats
    backed: Flags
    chances: Floats
    doubt: Ints  # a position among `doubts`
    doubts: list[Doubt]
    log: Log | None = None
    irregular: Sequence[Irregular] = ()

    def doubt_count(self, decision: str = "") -> DoubtCount:
        found = DoubtCount()
        for doubt, rows in zip(self.doubts, np.bincount(self.doubt, minlength=len(self.doubts)).tolist(), strict=True):
            found.add(decision, doubt, rows)
        return found

    def statuses(self, min_confidence: float) -> Longs:
        """Each row's position among STATUSES."""
        kinds = [(backed, sureness) for sureness in (1, -1, math.nan) for backed in (False, True)]
        known = [[STATUSES.index(status_of(b, doubt, p, min_confidence)) for b, p in kinds] for doubt in self.doubts]
        sureness = (self.confidence < min_confidence) + 2 * np.isnan(self.confidence)
        found: Longs = np.array(known).ravel().take(len(kinds) * self.doubt + 2 * sureness + self.backed)
        return found


def frame_for(kb: KnowledgeBase, cases: pd.DataFrame | PathLike) -> pd.DataFrame:
    if isinstance(cases, pd.DataFrame):
        return cases
    return read_table(cases, text=[name for name, item in kb.attributes.items() if item.type != "number"])


class Scorer:
    """Diagnoses tables for one decision."""

    def __init__(self, diagnoser: Diagnoser) -> None:
        self.diagnoser, self._program = diagnoser, diagnoser.program
        self._decider = self._program.decider
        self._rules = {stage: rules_of(stage) for stage in self._program.stages}
        self._figures = {stage: _as_arrays(stage.figures) for stage in self._program.stages}
        self._weighed: dict[Hashable, tuple[Evidence, Reasoning, Floats | None]] = {}

    def predictions(self, found: Verdicts, index: "pd.Index[Any]", min_confidence: float) -> pd.DataFrame:
        status = found.statuses(min_confidence)
        undecided = status == STATUSES.index("undecided")
        winner = np.where(undecided, -1, found.winner)
        classes = pd.Series(self._decider.classes)
        if (winner < 0).any():
            classes = pd.Series([*self._decider.classes, None], dtype=object)
        columns = {
            "decision": classes.take(winner).set_axis(index),
            "confidence": found.confidence,
            "coverage": np.where(undecided, np.nan, found.coverage),
            "status": pd.Series(STATUSES).take(status).set_axis(index),
        }
        if found.log is not None:
            columns["alarm"] = self.alarms(winner, found.log)
        return pd.DataFrame(columns, index, copy=False)

    def decided(self, found: Verdicts, min_confidence: float) -> Longs:
        """Each row's winner, or -1 if it is undecided."""
        return np.where(found.statuses(min_confidence) == STATUSES.index("undecided"), -1, found.winner)

    def alarms(self, winner: Ints | Longs, log: Log) -> Flags:
        """The rows whose decision is not the default, and has held for long enough."""
        held = log.held(winner) >= self.diagnoser.decision.alarm_after
        found: Flags = held & (winner >= 0) & (winner != self._decider.figures.default)
        return found

    def probabilities(self, found: Verdicts, index: "pd.Index[Any]") -> pd.DataFrame:
        return pd.DataFrame(found.chances, index, list(self._decider.classes), copy=False)

    def read(self, frame: pd.DataFrame) -> TableEvidence:
        return TableEvidence(self._program, self.diagnoser.intake, frame, log_of(self.diagnoser.kb, frame))

    def run(self, frame: pd.DataFrame, chances: bool = False) -> tuple[Ints, Verdicts]:
        """The codes of every row, concluded attributes filled in, and the verdicts on the decision."""
        table = self.read(frame)
        return table.codes, self.judge(table, chances)

    def judge(self, table: TableEvidence, chances: bool = False) -> Verdicts:
        """The kernel settles ordinary rows. The others go as single cases, once for all that are alike."""
        keys = self._likeness(table, odd := table.irregular())
        group = grouped(keys, len(odd)) if len(odd) else odd
        groups = np.split(group.argsort(kind="stable"), np.bincount(group).cumsum()[:-1]) if len(odd) else []
        firsts = np.array([own[0] for own in groups], np.int64)
        marks = np.array([key[firsts].astype(np.uint64) for key in keys]).T
        weighed = []
        for done, (row, mark) in enumerate(zip(odd[firsts], marks, strict=True)):
            progress("Weighing unknown and suspect values", done, len(groups))
            weighed.append(self._weigh(table, row, (*table.judged, -1, *table.spans, mark.tobytes())))
        found = self.verdicts(table.codes, chances)
        doubts, irregular = {Doubt(): 0}, []
        for (evidence, reasoning, by_group), own in zip(weighed, groups, strict=True):
            rows = odd[own]
            final = reasoning.final
            found.winner[rows], found.confidence[rows] = final.winner, reasoning.least
            found.coverage[rows], found.backed[rows] = final.coverage, final.backed
            found.doubt[rows] = doubts.setdefault(reasoning.doubt, len(doubts))
            if chances:
                found.chances[rows] = final.chances
            irregular.append(Irregular(rows, evidence, reasoning, by_group))
        if averaged := [(rows, reasoning, by) for rows, _, reasoning, by in irregular if by is not None]:
            self._average(table, averaged, found, chances)
        return replace(found, doubts=list(doubts), log=table.log, irregular=irregular)

    def _weigh(self, table: TableEvidence, row: int, likeness: Hashable) -> tuple[Evidence, Reasoning, Floats | None]:
        """The pieces of a long table hold mostly the same kinds of row, so a bounded number of them is remembered."""
        if (known := self._weighed.get(likeness)) is None:
            evidence, diagnoser = table.evidence(row), self.diagnoser
            reasoning = diagnoser.reason(evidence, diagnoser.lookahead.match)
            known = evidence, reasoning, diagnoser.by_group(evidence, reasoning, self._run_codes)
            if len(self._weighed) < MOST_WEIGHED:
                self._weighed[likeness] = known
        return known

    def alike(self, table: TableEvidence, rows: Longs) -> Longs:
        """A group for each of the rows: those in one have the same irregular values, and rule out the same rules."""
        return grouped(self._likeness(table, rows), len(rows)) if len(rows) else rows

    def _likeness(self, table: TableEvidence, rows: Longs) -> list[NDArray[Any]]:
        """Columns in which rows that are alike agree."""
        if not len(rows):
            return [rows]
        ahead, keys, plain = self.diagnoser.lookahead, list[NDArray[Any]]([table.bare[rows]]), {}
        for a, judged in table.judged.items():
            codes, suspect = judged.codes[rows], judged.suspect[rows]
            regular = ~suspect & (codes != UNKNOWN) & (a in self._program.needed or a in self._program.measured)
            keys.append(np.where(regular, 0, 2 * codes + suspect + 3))
            keys.append(np.where(suspect, table.corrected(a, rows), 0) if suspect.any() else suspect)
            plain[a] = np.where(regular, codes, -1)
        keys += [ends[rows] for span in table.spans.values() for ends in span]
        for stage, screen in ahead.screens.items():
            words, tested = len(stage.rules) // 64 + 1, [a for a in screen.tests if a in self._program.needed]
            if words > MOST_WORDS:
                keys += [plain[a] for a in tested]
                continue
            failed = np.zeros((len(rows), words), np.uint64)
            for a in tested:
                sets = [*map(screen.fails[a].__getitem__, range(self._program.scales[a].top + 1)), 0]
                packed = b"".join(rules.to_bytes(8 * words, "little") for rules in sets)
                failed |= np.frombuffer(packed, np.uint64).reshape(-1, words)[plain[a]]
            keys += list(failed.T)
        return keys

    def _average(
        self, table: TableEvidence, averaged: list[tuple[Longs, Reasoning, Floats]], found: Verdicts, chances: bool
    ) -> None:
        mixture, every = self.diagnoser.mixture, np.concatenate([rows for rows, _, _ in averaged])
        codes = {}
        for a, scale in mixture.scales.items():
            own, suspect, _, numbers = table.of_rows(a, every)
            codes[a] = own.copy()
            if numbers is not None:
                code_numbers(numbers, np.array(scale.cuts, np.float64), codes[a])
            codes[a][suspect | (own == UNKNOWN) | table.bare[every]] = UNKNOWN
        start = 0
        for group, reasoning, by_group in averaged:
            for rows in np.array_split(group, 1 + len(group) // BLOCK_ROWS):
                part, start = slice(start, start + len(rows)), start + len(rows)
                memberships = mixture.memberships({a: own[part] for a, own in codes.items()}, len(rows))
                winner, shares = best_estimate(
                    self.diagnoser.decision, reasoning, by_group, memberships, table.bare[rows]
                )
                found.winner[rows] = winner
                found.confidence[rows] = np.where(winner >= 0, shares[np.arange(len(rows)), winner], np.nan)
                found.coverage[rows[winner != reasoning.final.winner]] = np.nan
                if chances:
                    found.chances[rows] = shares

    def _run_codes(self, codes: Ints) -> tuple[Ints, Floats]:
        with muted():
            found = self.verdicts(codes, chances=True)
        return found.winner, found.chances

    def verdicts(self, codes: Ints, chances: bool) -> Verdicts:
        """The chain on `codes[attribute, row]`, a stage at a time. They gain what is concluded."""
        program = self._program
        certainty: dict[int, Floats] = {}
        for stage in program.stages:
            found = self._conclude(stage, codes, certainty, chances and stage is self._decider)
            if stage is self._decider:
                final = found
            if len(program.stages) > 1:
                derived = (codes[stage.attribute] <= MISSING) & (found.winner >= 0)
                np.maximum(codes[stage.attribute], MISSING, out=codes[stage.attribute])
                codes[stage.attribute, derived] = np.array(stage.codes, np.int32)[found.winner[derived]]
                certainty[stage.attribute] = np.where(derived, found.confidence, 1.0)
        return final

    def _conclude(self, stage: Stage, codes: Ints, certainty: dict[int, Floats], chances: bool) -> Verdicts:
        rows = codes.shape[1]
        inputs = np.empty((rows, len(stage.inputs)))
        for i, source in enumerate(stage.inputs):
            inputs[:, i] = certainty[source]
        every = np.empty((rows if chances else 1, len(stage.classes)))
        found = Verdicts(
            np.empty(rows, np.int32),
            np.empty(rows),
            np.empty(rows),
            np.empty(rows, np.bool_),
            every,
            np.zeros(rows, np.int32),
            [Doubt()],
        )
        fired, counts = np.empty((64, len(stage.rules) + 1), np.int32), np.empty(64, np.int32)
        for block, bits in blocks(codes, self._rules[stage]):
            progress("Diagnosing", block.start, rows)
            outputs = found.winner[block], found.confidence[block], found.coverage[block], found.backed[block]
            _row_resolver(stage.scheme.decide)(
                self._figures[stage], bits, inputs[block], fired, counts, every[block] if chances else every, *outputs
            )
        return found


def grouped(keys: Iterable[NDArray[Any]], rows: int) -> Longs:
    """A number for each row, the same for those that agree in every key. They are given in order of first use."""
    group = np.zeros(rows, np.int64)
    for key in keys:
        if (key != key[:1]).any():
            group = pd.factorize(group * rows + pd.factorize(key)[0])[0]
    return group


def rules_of(stage: Stage) -> RuleSet:
    """A stage's rules as the bitset kernel matches and counts them."""
    figures = stage.figures
    return RuleSet.of_terms(zip(stage.terms, figures.decision, strict=True), figures.layer if figures.layered else None)


def _as_arrays(figures: Figures) -> Figures:
    arrays: dict[str, NDArray[Any]] = {
        name: np.array(value, np.int64 if name in _WHOLE else np.float64)
        for name, value in figures._asdict().items()
        if isinstance(value, list)
    }
    return figures._replace(**arrays)  # type: ignore[arg-type]


@cache
def _row_resolver(decide: Decide) -> Callable[..., None]:
    """The kernel for one scheme."""
    register_jitable(forceinline=True)(decide)

    @kernel
    def resolve_rows(
        figures: Figures,
        bits: Bits,
        certainty: Floats,
        fired: Ints,
        counts: Ints,
        chances: Floats,
        winner: Ints,
        confidence: Floats,
        coverage: Floats,
        backed: Flags,
    ) -> None:
        """Resolve each row of a block. For 64 rows at a time, `fired[i, :counts[i]]` lists row i's rules, ascending.

        `chances` has a row for each case, or just one that all of them use.
        """
        figures, (certainty, fired, chances) = borrowed(figures), borrowed((certainty, fired, chances))
        for word in range(bits.shape[1]):
            for i in range(64):
                counts[i] = 0
            for rule in range(len(bits)):
                rest = bits[rule, word]
                while rest:
                    i = lowest_bit(rest)
                    rest &= rest - np.uint64(1)
                    fired[i, counts[i]] = rule
                    counts[i] += 1
            for row in range(64 * word, min(64 * word + 64, len(winner))):
                own = chances[min(row, len(chances) - 1)]
                verdict = resolve(figures, decide, fired[row & 63], int(counts[row & 63]), certainty[row], own)
                winner[row], confidence[row], coverage[row], backed[row] = verdict

    return resolve_rows
