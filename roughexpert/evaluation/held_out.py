"""Testing one knowledge base on cases whose decisions are known."""

import operator
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pandas as pd

from roughexpert.evaluation.metrics import Metrics
from roughexpert.inference.engine import Engine
from roughexpert.inference.tables import rules_of
from roughexpert.knowledge.base import KnowledgeBase, loaded
from roughexpert.knowledge.values import text
from roughexpert.runtime.errors import InputError, listing
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.kernels import Floats
from roughexpert.runtime.messages import note
from roughexpert.scorecard.matching import count
from roughexpert.tables.chunks import map_chunks
from roughexpert.tables.labels import truths_in, weights_in
from roughexpert.tables.names import among
from roughexpert.tables.reading import Format

CHUNK = 1 << 18


@dataclass(frozen=True, eq=False)
class Evaluation(Metrics):
    """How a knowledge base did: `accuracy`, `balanced_accuracy`, `brier` and `cases`, and the DataFrames `confusion`,
    `per_class`, `calibration` and `rules`.

    `rules` has each rule for the decision, by id: its stored figures beside those on these cases.
    """

    rules: pd.DataFrame

    def __repr__(self) -> str:
        return f"<Evaluation on {self.cases:,.10g} cases: accuracy {self.accuracy:.4f}>"


@dataclass(frozen=True, eq=False)
class Part:
    """The counts of some rows. `rules` has two rows: the cases that each rule matches, and its right ones."""

    tally: Metrics
    rules: Floats
    skipped: int

    def __add__(self, other: "Part") -> "Part":
        return Part(self.tally + other.tally, self.rules + other.rules, self.skipped + other.skipped)


def evaluate(
    kb: KnowledgeBase | PathLike,
    cases: pd.DataFrame | PathLike,
    target: str | None = None,
    *,
    weight: str | None = None,
    blank_decision: str | None = None,
    format: Format | None = None,
) -> Evaluation:
    """Diagnose the cases, and compare with the `target` column, by default the one named as the decision.

    Weights and blank decisions are read as they were in mining, unless given here.
    """
    kb = loaded(kb)
    engine = Engine(kb)
    blank = kb.provenance.get("blank_decision") if blank_decision is None else blank_decision
    job = (engine, target or kb.decision, weight, blank)
    if isinstance(cases, pd.DataFrame):
        parts = [_part(*job, cases.iloc[start : start + CHUNK]) for start in range(0, len(cases), CHUNK)]
    else:
        parts = list(map_chunks("Evaluating", _part, job, cases, format or Format(), kb))
    whole = reduce(operator.add, parts) if parts else None
    if whole is None or not whole.tally.cases:
        raise InputError(f"No case has a value of {target or kb.decision!r} to compare with.")
    if whole.skipped:
        note(f"Skipped {whole.skipped:,} rows with no decision. If a blank means one, name it with --blank-decision.")
    if new := [text(label) for label in whole.tally.classes if label not in kb.classes]:
        note(f"These decisions are not in the knowledge base, so their cases count as wrong: {listing(new)}.")
    return Evaluation(**vars(whole.tally), rules=_rule_table(engine, whole.rules))


def _part(engine: Engine, target: str, weighing: str | None, blank: object, frame: pd.DataFrame) -> Part:
    kb, stage = engine.kb, engine.program.decider
    classes, truth = truths_in(frame, target, engine.decision.attribute, blank)
    if weighing is None and (stored := kb.provenance.get("weight")) is not None:
        weighing = min(among([stored], list(map(text, frame.columns))), default=None)
    weight, skipped, truth = weights_in(frame, weighing, truth), int((truth < 0).sum()), np.maximum(truth, 0)
    codes, found = engine.scorer.run(frame, chances=True)
    counted = count(codes, truth, weight, len(classes), rules_of(stage))
    return Part(Metrics.of(classes, truth, weight, found), np.stack([counted.matched, counted.support]), skipped)


def _rule_table(engine: Engine, counts: Floats) -> pd.DataFrame:
    stage = engine.program.decider
    stored = [(rule.decision, rule.support, rule.confidence) for rule in stage.rules]
    index = pd.Index([rule.id for rule in stage.rules], name="rule")
    table = pd.DataFrame(stored, index, ["decision", "stored_support", "stored_confidence"])
    table = table.astype({"stored_support": float, "stored_confidence": float}).assign(
        matched=counts[0], right=counts[1]
    )
    table["confidence"] = table["right"] / table["matched"]
    return table.loc[[rule.id for rule in engine.kb.rules if rule.enabled and rule.attribute == engine.kb.decision]]
