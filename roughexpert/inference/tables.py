"""Diagnosing whole tables with the bitset kernel and the compiled resolver."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from numba.extending import register_jitable
from numpy.typing import NDArray

from roughexpert.inference.intake import Intake, remark, usual_range
from roughexpert.inference.program import Program, Stage
from roughexpert.knowledge.rules import Bounds, Condition
from roughexpert.knowledge.scale import MISSING, Scale
from roughexpert.knowledge.schemes.resolver import PARTS, Decide, Figures, resolve
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.kernels import Bits, Flags, Floats, Ints, borrowed, kernel, lowest_bit
from roughexpert.runtime.messages import progress
from roughexpert.scorecard.matching import blocks
from roughexpert.scorecard.rules import RuleSet
from roughexpert.tables.matching import code_column
from roughexpert.tables.reading import read_table

STATUSES = ("default", "matched", "undecided")
_WHOLE = ("decision", "layer", "argues", "uses")

for _part in PARTS:
    register_jitable(forceinline=True)(_part)


@dataclass(frozen=True, eq=False)
class Verdicts:
    """One stage's result for each row: a position among its classes or -1, and figures with NaN for none."""

    winner: Ints
    confidence: Floats
    coverage: Floats
    backed: Flags
    chances: Floats


class Scorer:
    """The table side of an Engine."""

    def __init__(self, program: Program, intake: Intake) -> None:
        self._program, self._intake = program, intake
        self._decider = program.decider
        self._rules = {stage: rules_of(stage) for stage in program.stages}
        self._figures = {stage: _as_arrays(stage.figures) for stage in program.stages}

    def predict(self, cases: pd.DataFrame | PathLike, min_confidence: float) -> pd.DataFrame:
        frame = self._frame(cases)
        found = self.run(frame)[1]
        undecided = found.confidence < min_confidence
        winner = np.where(undecided, -1, found.winner)
        classes = pd.Series(self._decider.classes)
        if (winner < 0).any():
            classes = pd.Series([*self._decider.classes, None], dtype=object)
        columns = {
            "decision": classes.take(winner).set_axis(frame.index),
            "confidence": found.confidence,
            "coverage": np.where(undecided, np.nan, found.coverage),
            "status": pd.Series(STATUSES).take(np.where(undecided, 2, found.backed)).set_axis(frame.index),
        }
        return pd.DataFrame(columns, frame.index, copy=False)

    def probabilities(self, cases: pd.DataFrame | PathLike) -> pd.DataFrame:
        frame = self._frame(cases)
        return pd.DataFrame(
            self.run(frame, chances=True)[1].chances, frame.index, list(self._decider.classes), copy=False
        )

    def remarks(self, frame: pd.DataFrame) -> list[str]:
        """Each row's notes on unseen and far-out values, among the attributes that the rules use."""
        notes = [""] * len(frame)
        columns = self._intake.columns(list(frame.columns))
        for a in self._program.needed:
            scale, cells = self._program.scales[a], frame.iloc[:, columns[a]]
            odd = np.flatnonzero(unusual(cells, scale))
            for row, cell in zip(odd.tolist(), cells.iloc[odd], strict=True):
                notes[row] += "; " * bool(notes[row]) + remark(scale, cell)
        return notes

    def run(self, frame: pd.DataFrame, chances: bool = False) -> tuple[Ints, Verdicts]:
        """The codes of every row, concluded attributes filled in, and the verdicts on the decision."""
        program, columns = self._program, self._intake.columns(list(frame.columns))
        codes = np.zeros((len(program.scales), len(frame)), np.int32)
        for a in {*program.needed, *(stage.attribute for stage in program.stages)} - {program.target}:
            if a in columns:
                code_column(frame.iloc[:, columns[a]], program.scales[a], codes[a])
        return codes, self.verdicts(codes, chances)

    def verdicts(self, codes: Ints, chances: bool) -> Verdicts:
        """The chain on `codes[attribute, row]`, a stage at a time. They gain what is concluded."""
        program = self._program
        certainty: dict[int, Floats] = {}
        for stage in program.stages:
            found = self._conclude(stage, codes, certainty, chances and stage is self._decider)
            if stage is self._decider:
                final = found
            if len(program.stages) > 1:
                derived = (codes[stage.attribute] == MISSING) & (found.winner >= 0)
                codes[stage.attribute, derived] = np.array(stage.codes, np.int32)[found.winner[derived]]
                certainty[stage.attribute] = np.where(derived, found.confidence, 1.0)
        return final

    def _conclude(self, stage: Stage, codes: Ints, certainty: dict[int, Floats], chances: bool) -> Verdicts:
        rows = codes.shape[1]
        inputs = np.empty((rows, len(stage.inputs)))
        for i, source in enumerate(stage.inputs):
            inputs[:, i] = certainty[source]
        every = np.empty((rows if chances else 1, len(stage.classes)))
        found = Verdicts(np.empty(rows, np.int32), np.empty(rows), np.empty(rows), np.empty(rows, np.bool_), every)
        fired, counts = np.empty((64, len(stage.rules) + 1), np.int32), np.empty(64, np.int32)
        for block, bits in blocks(codes, self._rules[stage]):
            progress("Diagnosing", block.start, rows)
            outputs = found.winner[block], found.confidence[block], found.coverage[block], found.backed[block]
            _row_resolver(stage.scheme.decide)(
                self._figures[stage], bits, inputs[block], fired, counts, every[block] if chances else every, *outputs
            )
        return found

    def _frame(self, cases: pd.DataFrame | PathLike) -> pd.DataFrame:
        if isinstance(cases, pd.DataFrame):
            return cases
        return read_table(cases, text=[s.name for s in self._program.scales if s.attribute.type != "number"])


def unusual(cells: "pd.Series[Any]", scale: Scale) -> Flags:
    """Which cells hold a category never seen before, or a number far outside the training range."""
    codes = np.empty(len(cells), np.int32)
    if scale.attribute.type == "number":
        low, high = usual_range(scale.attribute)
        if not np.isfinite([low, high]).all():
            return np.zeros(len(cells), np.bool_)
        usual = Condition(scale.name, bounds=(Bounds(at_least=low, at_most=high),))
        scale = Scale.for_conditions(scale.attribute, [usual])
    code_column(cells, scale, codes)
    odd: Flags = (codes == scale.top) | ((codes == 1) & bool(scale.cuts))
    return odd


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
