"""Testing one knowledge base on cases whose decisions are known."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from roughexpert.evaluation.metrics import Metrics
from roughexpert.evaluation.roc import Roc
from roughexpert.evaluation.truths import alarms_in, truths_for, whole_log
from roughexpert.inference.engine import Engine
from roughexpert.inference.tables import rules_of
from roughexpert.knowledge.base import KnowledgeBase, loaded
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.values import Value, Vocabulary, text
from roughexpert.mining.copies import copies_in
from roughexpert.mining.folds import fold_groups
from roughexpert.mining.provenance import as_training_cases
from roughexpert.mining.several import each_note_once, one_of
from roughexpert.mining.sketch import Sketch
from roughexpert.runtime.errors import InputError, listing, naming
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.kernels import Bits, Floats, Longs
from roughexpert.runtime.messages import note
from roughexpert.scorecard.matching import count
from roughexpert.tables.chunks import map_chunks
from roughexpert.tables.events import Events
from roughexpert.tables.labels import weights_in
from roughexpert.tables.names import among
from roughexpert.tables.reading import Format

CHUNK = 1 << 18


@dataclass(frozen=True, eq=False)
class Evaluation(Metrics):
    """How a knowledge base did: `accuracy` with its `interval` and `baseline`, `balanced_accuracy`, `brier`, `auc` and
    `cases`, and the DataFrames `confusion`, `per_class`, `calibration`, `thresholds` and `rules`.

    `rules` has each rule for the decision, by id: its stored figures beside those on these cases. Of two classes,
    `thresholds` speaks of the `positive` one. `training_share` is about what share of the cases the rules were mined
    from: 0 for an honest test, and None if that cannot be told. With a `history`, `events` judges the alarms.
    """

    rules: pd.DataFrame
    auc: float | None
    positive: Value | None
    thresholds: pd.DataFrame | None
    training_share: float | None

    @property
    def in_sample(self) -> bool:
        """Whether the rules were mined from these cases, or from some, so that the figures flatter them."""
        return bool(self.training_share)

    @property
    def caveat(self) -> str | None:
        """The sentence that must stand beside the figures of training cases."""
        if not self.training_share:
            return None
        which = "these cases" if self.training_share == 1 else f"about {self.training_share:.0%} of these cases"
        return f"This is not a test: the rules were mined from {which}, so expect lower figures on new ones."

    def __repr__(self) -> str:
        return (
            f"<Evaluation on {self.cases:,.10g} cases: accuracy {self.accuracy:.4f}{', not a test' * self.in_sample}>"
        )


@dataclass(frozen=True, eq=False)
class Part:
    """The counts of some rows. `rules` has two rows: the cases that each rule matches, and its right ones.

    `hashes` are those for the sketch, if it applies. `is_training` says that the rows are exactly the training table.
    """

    tally: Metrics
    roc: Roc
    rules: Floats
    skipped: int
    hashes: Bits | None
    is_training: bool

    def __add__(self, other: "Part") -> "Part":
        hashes = None if self.hashes is None or other.hashes is None else np.union1d(self.hashes, other.hashes)
        sums = self.tally + other.tally, self.roc + other.roc, self.rules + other.rules, self.skipped + other.skipped
        return Part(*sums, hashes, is_training=False)


def evaluate(
    kb: KnowledgeBase | PathLike,
    cases: pd.DataFrame | PathLike,
    target: str | None = None,
    *,
    weight: str | None = None,
    blank_decision: str | None = None,
    format: Format | None = None,
) -> Any:
    """The Evaluation of the diagnoses against the `target` column, by default the one named as the decision.

    Of several decisions, `target` picks one. Without it, the result is a dict with the Evaluation of each.
    Weights and blank decisions are read as they were in mining, unless given here.
    """
    found = evaluations_of(loaded(kb), cases, target, weight, blank_decision, format)
    for caveat in dict.fromkeys(filter(None, (evaluation.caveat for evaluation in found.values()))):
        note(caveat)
    return found if len(found) > 1 else next(iter(found.values()))


def evaluations_of(
    kb: KnowledgeBase,
    cases: pd.DataFrame | PathLike,
    target: str | None,
    weight: str | None,
    blank_decision: str | None,
    format: Format | None,
) -> dict[str, Evaluation]:
    """`evaluate` by decision, for a caller that shows the caveats itself. The table is read once."""
    if target is not None and len(kb.targets) > 1:
        kb = kb.focused(target)
    engines = [(Engine(one_of(kb, decision.name)), target or decision.name) for decision in kb.targets]
    job = (engines, weight, kb.provenance.get("blank_decision") if blank_decision is None else blank_decision)
    chunks: Iterator[list[Part]]
    if kb.history:
        log = whole_log(kb, cases, target, format)
        with naming(cases):
            chunks = iter([_parts(*job, log)])
    elif isinstance(cases, pd.DataFrame):
        chunks = (_parts(*job, cases.iloc[start : start + CHUNK]) for start in range(0, len(cases), CHUNK))
    else:
        chunks = map_chunks("Evaluating", _parts, job, cases, format or Format(), kb)
    if (first := next(chunks, None)) is None:
        raise InputError(f"No case has a value of {engines[0][1]!r} to compare with.")
    wholes = reduce(lambda ours, theirs: list(map(operator.add, ours, theirs)), chunks, first)
    with each_note_once():
        return {
            own.decision.name: _evaluation(own, name, whole) for (own, name), whole in zip(engines, wholes, strict=True)
        }


def _parts(
    engines: Sequence[tuple[Engine, str]], weighing: str | None, blank: object, frame: pd.DataFrame
) -> list[Part]:
    return [_part(engine, target, weighing, blank, frame) for engine, target in engines]


def _evaluation(engine: Engine, target: str, whole: Part) -> Evaluation:
    kb = engine.kb
    if not whole.tally.cases:
        raise InputError(f"No case has a value of {target!r} to compare with.")
    if whole.skipped and kb.history and kb.history.horizon:
        note(f"Skipped {whole.skipped:,} readings too near the end of the log to judge, or right after a failure.")
    elif whole.skipped:
        note(f"Skipped {whole.skipped:,} rows with no decision. If a blank means one, name it with --blank-decision.")
    if new := [text(label) for label in whole.tally.classes if label not in engine.decision.classes]:
        note(f"These decisions are not in the knowledge base, so their cases count as wrong: {listing(new)}.")
    if whole.is_training and kb.provenance.get("copies"):
        note("Rows that are copies count once, as they did in mining.")
    ranks = whole.tally.brier is not None
    positive = _positive(engine.decision, whole.tally) if ranks else None
    return Evaluation(
        **vars(whole.tally),
        rules=_rule_table(engine, whole.rules),
        auc=whole.roc.area if ranks else None,
        positive=None if positive is None else engine.decision.classes[positive],
        thresholds=None if positive is None else whole.roc.at(positive),
        training_share=_training_share(kb, whole),
    )


def _positive(decision: Decision, tally: Metrics) -> int | None:
    """Of two classes, the one that costs more to miss; or else the rarer in training, or here; or else the second."""
    if len(decision.classes) != 2:
        return None
    outcomes, here = [decision.outcome(label) for label in decision.classes], tally.per_class["cases"].tolist()
    return max((0, 1), key=lambda k: (outcomes[k].cost, -(outcomes[k].cases or here[k]), k))


def _training_share(kb: KnowledgeBase, whole: Part) -> float | None:
    if whole.is_training:
        return 1.0
    sketch = Sketch.of(kb)
    return None if sketch is None or whole.hashes is None else sketch.training_share(whole.hashes)


def _part(engine: Engine, target: str, weighing: str | None, blank: object, frame: pd.DataFrame) -> Part:
    kb, stage = engine.kb, engine.program.decider
    classes, truth, labelled = truths_for(engine, frame, target, blank)
    if weighing is None and (stored := kb.provenance.get("weight")) is not None:
        weighing = min(among([stored], list(map(text, frame.columns))), default=None)
    weight, skipped, truth = weights_in(frame, weighing, truth), int((truth < 0).sum()), np.maximum(truth, 0)
    rows = np.flatnonzero(weight)
    cases, sketch = frame if len(rows) == len(frame) else frame.iloc[rows], Sketch.of(kb)
    decided = replace(engine.decision.attribute, values=tuple(classes))
    training = as_training_cases(kb, cases, decided, truth[rows], weight[rows])
    if training is not None and kb.provenance.get("copies"):  # so that the rules' figures are the stored ones
        weight[rows[copies_in(training)]] = 0
    codes, found = engine.scorer.run(frame, chances=True)
    counted = count(codes, truth, weight, len(classes), rules_of(stage))
    events = None if labelled is None else Events.of(labelled, alarms_in(engine, found, labelled.log))
    return Part(
        replace(Metrics.of(classes, truth, weight, found, _groups(kb, frame)), events=events),
        Roc.of(truth, weight, found.chances),
        np.stack([counted.matched, counted.support]),
        skipped,
        None if sketch is None else sketch.hashes_in(kb, cases),
        training is not None,
    )


def _groups(kb: KnowledgeBase, frame: pd.DataFrame) -> Longs | None:
    """Each row's patient or machine, if the table has the column that split the training cases."""
    name = (kb.history and kb.history.group) or kb.provenance.get("group") or kb.provenance.get("split_by")
    place = None if name is None else Vocabulary(map(text, frame.columns)).find(text(name))
    return None if place is None else fold_groups(frame.iloc[:, place], blanks_together=False)


def _rule_table(engine: Engine, counts: Floats) -> pd.DataFrame:
    stage = engine.program.decider
    stored = [(rule.decision, rule.support, rule.confidence) for rule in stage.rules]
    index = pd.Index([rule.id for rule in stage.rules], name="rule")
    table = pd.DataFrame(stored, index, ["decision", "stored_support", "stored_confidence"])
    table = table.astype({"stored_support": float, "stored_confidence": float}).assign(
        matched=counts[0], right=counts[1]
    )
    table["confidence"] = table["right"] / table["matched"]
    return table.loc[[rule.id for rule in engine.kb.rules if rule.enabled and rule.attribute == engine.decision.name]]
