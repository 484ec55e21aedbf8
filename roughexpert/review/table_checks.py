"""The faults that a table shows: statistics that it does not bear out, and ways in which the cases have changed."""

import math
from collections.abc import Callable, Iterator
from decimal import Decimal

import pandas as pd

from roughexpert.evaluation.drift import shifted
from roughexpert.evaluation.held_out import Evaluation, evaluate
from roughexpert.inference.engine import Engine
from roughexpert.inference.tables import unusual
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.values import text
from roughexpert.knowledge.wording import count, share
from roughexpert.knowledge.yaml.parsing import Place
from roughexpert.review.findings import Finding
from roughexpert.runtime.errors import listing
from roughexpert.runtime.messages import muted, note


def table_findings(kb: KnowledgeBase, frame: pd.DataFrame) -> Iterator[Finding]:
    engine = Engine(kb)
    columns = engine.intake.columns(list(frame.columns))
    yield from _strange_values(engine, frame, columns)
    labelled = engine.program.target in columns
    if not labelled:
        note(f"The table has no column {kb.decision!r}, so only its values and how often rules fire are checked.")
        frame = frame.copy(deep=False)
        frame[kb.decision] = kb.classes[0]
    with muted():
        found = evaluate(kb, frame)
    trained = kb.target().cases
    sizes = found.confusion.sum(axis=1).to_dict()
    counts = dict(zip(found.rules.index, found.rules[["matched", "right"]].to_numpy().tolist(), strict=True))
    for position, rule in enumerate(kb.rules):
        if rule.id in counts:
            place, (matched, right) = ("rules", position), counts[rule.id]
            if labelled:
                yield from _stale(rule, place, matched, right, sizes.get(rule.decision, 0))
            yield from _drifted(rule, place, matched, right if labelled else None, trained, found.cases)
    if labelled:
        yield from _class_shares(kb, found, trained)


def _strange_values(engine: Engine, frame: pd.DataFrame, columns: dict[int, int]) -> Iterator[Finding]:
    for a in engine.program.needed:
        scale, cells = engine.program.scales[a], frame.iloc[:, columns[a]]
        fault = "a value never seen before"
        if scale.attribute.type == "number" and (seen := scale.attribute.range):
            fault = f"a number far outside the range seen in training ({' to '.join(map(text, seen))})"
        if len(odd := cells[unusual(cells, scale)]):
            message = f"In {count(len(odd), 'row')}, {scale.name} has {fault}: {listing(map(text, odd.unique()), 5)}."
            yield Finding("drift", message, ("attributes", scale.name))


def _agrees(stored: float, counted: float) -> bool:
    """To the digits that were stored, and at least two: somebody may have rounded."""
    digits = max(2, -int(Decimal(repr(stored)).as_tuple().exponent))
    return math.isclose(stored, counted, rel_tol=1e-9, abs_tol=0.501 * 10.0**-digits)


def _stale(rule: Rule, place: Place, matched: float, right: float, size: float) -> Iterator[Finding]:
    figures: list[tuple[str, float | None, float | None, Callable[[float], str]]] = [
        ("support", rule.support, right, count),
        ("confidence", rule.confidence, right / matched if matched else None, share),
        ("coverage", rule.coverage, right / size if size else None, share),
    ]
    wrong = [
        f"{name} is {'undefined' if counted is None else show(counted)}, not {show(stored)}"
        for name, stored, counted, show in figures
        if stored is not None and (rule.support if counted is None else not _agrees(stored, counted))
    ]
    if wrong:
        yield Finding("stale", f"On this table, {rule.id}'s {'; '.join(wrong)}. `update` recounts.", place, (rule.id,))
    elif rule.support is None:
        here = f"Here it is right in {count(right)} of the {count(matched, 'case')} that it matches"
        yield Finding("stale", f"{rule.id} has not been measured. {here}. `update` records that.", place, (rule.id,))


def _drifted(
    rule: Rule, place: Place, matched: float, right: float | None, trained: float, cases: float
) -> Iterator[Finding]:
    if not rule.confidence:
        return
    before = rule.support / rule.confidence if rule.support else math.inf
    if right is not None and matched and shifted(rule.confidence, before, right / matched, matched) < 0:
        fallen = f"{share(right / matched)} of the {count(matched, 'case')} that it matches"
        yield Finding(
            "drift", f"{rule.id} is right in {fallen}, down from {share(rule.confidence)}.", place, (rule.id,)
        )
    elif before <= trained and shifted(before / trained, trained, matched / cases, cases):
        message = f"{rule.id} matches {share(matched / cases)} of the cases, and matched {share(before / trained)}."
        yield Finding("drift", message, place, (rule.id,))


def _class_shares(kb: KnowledgeBase, found: Evaluation, trained: float) -> Iterator[Finding]:
    for label, size in found.confusion.sum(axis=1).to_dict().items():
        if label not in kb.classes:
            message = f"{kb.decision} is {text(label)} in {count(size, 'case')}, and no such decision is known."
            yield Finding("drift", message, ("attributes", kb.decision))
        elif trained:
            before, now = (kb.target().outcome(label).cases or 0) / trained, size / found.cases
            if shifted(before, trained, now, found.cases):
                message = f"{text(label)} is {share(now)} of the cases, and was {share(before)}."
                yield Finding("drift", message, ("classes", text(label)))
