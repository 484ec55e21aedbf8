"""The faults that a table shows: statistics that it does not bear out, and ways in which the cases have changed."""

import math
from collections.abc import Callable, Iterator
from decimal import Decimal

import pandas as pd

from roughexpert.evaluation.drift import shifted
from roughexpert.evaluation.held_out import Evaluation, evaluate
from roughexpert.inference.engine import Engine
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.values import text
from roughexpert.knowledge.wording import count, share
from roughexpert.knowledge.yaml.parsing import Place
from roughexpert.review.findings import Finding
from roughexpert.runtime.errors import listing
from roughexpert.runtime.messages import muted, note


def table_findings(kb: KnowledgeBase, frame: pd.DataFrame) -> Iterator[Finding]:
    engine, decision = Engine(kb), kb.target()
    columns = engine.intake.columns(list(frame.columns))
    yield from _strange_values(engine, frame)
    labelled = engine.program.target in columns
    if not labelled:
        note(f"The table has no column {decision.name!r}, so only its values and how often rules fire are checked.")
        frame = frame.copy(deep=False)
        frame[decision.name] = decision.classes[0] if decision.default is None else decision.default
    with muted():
        found = evaluate(kb, frame)
    trained = decision.cases
    sizes = found.confusion.sum(axis=1).to_dict()
    counts = dict(zip(found.rules.index, found.rules[["matched", "right"]].to_numpy().tolist(), strict=True))
    for position, rule in enumerate(kb.rules):
        if rule.id in counts:
            place, (matched, right) = ("rules", position), counts[rule.id]
            if labelled:
                yield from _stale(rule, place, matched, right, sizes.get(rule.decision, 0))
            yield from _drifted(rule, place, matched, right if labelled else None, trained, found.cases)
    if labelled:
        yield from _class_shares(decision, found, trained)


def _strange_values(engine: Engine, frame: pd.DataFrame) -> Iterator[Finding]:
    """New categories, and those suspect numbers that are past an attribute's limits or its training range."""
    table = engine.scorer.read(frame)
    for own_list, unseen in table.unseen.items():
        if unseen:
            items = listing(dict.fromkeys(item for own in unseen.values() for item in own), 5)
            message = f"In {count(len(unseen), 'row')}, {own_list.name} lists a finding never seen before: {items}."
            yield Finding("drift", message, ("attributes",))
    for a in engine.program.measured:
        attribute, judged = engine.program.scales[a].attribute, table.judged[a]
        odd, fault = judged.odd, "a value never seen before"
        if judged.numbers is not None:
            (least, most), (low, high) = attribute.possible, attribute.range or (math.inf, -math.inf)
            odd = odd & ((judged.numbers < max(least, low)) | (judged.numbers > min(most, high)))
            fault = f"a number far outside the range seen in training ({text(low)} to {text(high)})"
            fault = fault if attribute.range else "an impossible number"
        if len(cells := table.frame.iloc[odd, table.columns[a]]):
            found = f"{attribute.name} has {fault}: {listing(map(text, cells.unique()), 5)}"
            yield Finding("drift", f"In {count(len(cells), 'row')}, {found}.", ("attributes", attribute.name))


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


def _class_shares(decision: Decision, found: Evaluation, trained: float) -> Iterator[Finding]:
    for label, size in found.confusion.sum(axis=1).to_dict().items():
        if label not in decision.classes:
            message = f"{decision.name} is {text(label)} in {count(size, 'case')}, and no such decision is known."
            yield Finding("drift", message, ("attributes", decision.name))
        elif trained:
            before, now = (decision.outcome(label).cases or 0) / trained, size / found.cases
            if shifted(before, trained, now, found.cases):
                message = f"{text(label)} is {share(now)} of the cases, and was {share(before)}."
                yield Finding("drift", message, ("classes", text(label)))
