"""Several decisions in one knowledge base. Each is mined alone, and has its own record and findings."""

import logging
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.seal import short_hash
from roughexpert.knowledge.values import text
from roughexpert.mining.folds import Study
from roughexpert.mining.learning import verdicts_on
from roughexpert.mining.profiling import profiled
from roughexpert.mining.settings import Settings, by_position
from roughexpert.mining.sketch import SKETCH
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.messages import LOG
from roughexpert.tables.names import among

DECISIONS = "decisions"
_OWN = ("rows", "digest", "copies", "recall")  # what the record has under DECISIONS. The sketches are by decision too


@contextmanager
def each_note_once() -> Iterator[None]:
    """Drop this thread's repeated notes, since the table is prepared anew for each decision."""
    said, thread = set[str](), threading.get_ident()

    def is_new(record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING or record.thread != thread:
            return True
        repeated = record.getMessage() in said
        said.add(record.getMessage())
        return not repeated

    LOG.addFilter(is_new)
    try:
        yield
    finally:
        LOG.removeFilter(is_new)


def settings_for_each(settings: Settings) -> list[Settings]:
    """The settings of each target. They share `max_rules` evenly."""
    count, most = len(settings.targets), settings.max_rules
    return [
        replace(settings, target=name, max_rules=most and (most + count - 1 - place) // count)
        for place, name in enumerate(settings.targets)
    ] or [settings]


def with_own_classes(studies: Sequence[Study]) -> list[Study]:
    """The studies, each with only those costs and that `normal` which name a class of its own."""
    if not studies[0].settings.targets:
        return list(studies)
    settings, narrowed = studies[0].settings, []
    every = dict.fromkeys(text(label) for study in studies for label in study.cases.target.values)
    by_position({**settings.costs, **({} if settings.normal is None else {settings.normal: 0})}, every, "decisions")
    for study in studies:
        labels = list(map(text, study.cases.target.values))
        costs = {name: settings.costs[name] for name in among(labels, list(settings.costs))}
        normal = settings.normal if among([settings.normal], labels) else None
        narrowed.append(replace(study, settings=replace(study.settings, costs=costs, normal=normal)))
    return narrowed


def joined(parts: Sequence[KnowledgeBase]) -> KnowledgeBase:
    """One knowledge base from those that were mined for each decision, with the rules numbered through."""
    if len(parts) == 1:
        return parts[0]
    attributes: dict[str, Attribute] = {}
    for attribute in (item for kb in parts for item in kb.attributes.values()):
        attributes[attribute.name] = widened(attributes.get(attribute.name, attribute), attribute)
    decided = {kb.decision: attributes.pop(kb.decision) for kb in parts}
    rules = [replace(rule, id=f"R{r}") for r, rule in enumerate((rule for kb in parts for rule in kb.rules), 1)]
    whole = KnowledgeBase(tuple(kb.target() for kb in parts), attributes | decided, tuple(rules))
    whole = replace(whole, history=parts[0].history)
    for kb in parts:
        whole = with_record(whole, kb)
    return whole


def widened(ours: Attribute, theirs: Attribute) -> Attribute:
    """An attribute as it is in two sets of rows together."""
    if ours.type != theirs.type:
        raise InputError(
            f"{ours.name!r} is a {ours.type} in the rows that have one decision, and a {theirs.type} in those that "
            "have another. Declare it with --type."
        )
    ends = [*(ours.range or ()), *(theirs.range or ())]
    return replace(
        ours,
        values=tuple(dict.fromkeys([*ours.values, *theirs.values])),
        range=(min(ends), max(ends)) if ends else None,
        blanks=ours.blanks or theirs.blanks,
    )


def one_of(kb: KnowledgeBase, name: str) -> KnowledgeBase:
    """The knowledge base in focus on a decision, with the record and the findings of that one."""
    kb = kb.focused(name)
    if not isinstance(records := kb.provenance.get(DECISIONS), Mapping):
        return kb
    shared = {key: value for key, value in kb.provenance.items() if key not in (*_OWN, SKETCH, DECISIONS)}
    sketch = _entry(kb.provenance.get(SKETCH), kb.decision)
    provenance = shared | _entry(records, kb.decision) | ({SKETCH: sketch} if sketch else {})
    return replace(kb, provenance=provenance, findings=_entry(kb.findings, kb.decision))


def _entry(stored: object, name: str) -> dict[str, Any]:
    """A mapping within a mapping, or an empty one if the file has something else there."""
    found = stored.get(name) if isinstance(stored, Mapping) else None
    return dict(found) if isinstance(found, Mapping) else {}


def with_record(kb: KnowledgeBase, part: KnowledgeBase) -> KnowledgeBase:
    """The reverse of `one_of`: the knowledge base with the record and the findings that `part` has of its decision."""
    if len(kb.decisions) == 1:
        return replace(kb, provenance=part.provenance, findings=part.findings, focus=None)

    def by_decision(stored: object, own: Mapping[str, Any]) -> dict[str, Any]:
        entries = {d.name: own if d.name == part.decision else _entry(stored, d.name) for d in kb.decisions}
        return {name: entry for name, entry in entries.items() if entry}

    shared = dict(part.provenance)
    records = by_decision(kb.provenance.get(DECISIONS), {key: shared.pop(key) for key in _OWN if key in shared})
    aside = _entry(kb.provenance, "set_aside") | shared.pop("set_aside", {})
    summary = {
        SKETCH: by_decision(kb.provenance.get(SKETCH), shared.pop(SKETCH, {})),
        "rows": max(record.get("rows", 0) for record in records.values()),
        "digest": short_hash([record.get("digest") for record in records.values()], 8),
        "set_aside": {
            name: reason
            for name, reason in aside.items()
            if name not in kb.attributes or name in part.provenance.get("ignore", ())
        },
        DECISIONS: records,
    }
    provenance = shared | {key: value for key, value in summary.items() if value}
    return replace(kb, provenance=provenance, findings=by_decision(kb.findings, part.findings), focus=None)


def with_profile(kb: KnowledgeBase, studies: Iterable[Study]) -> KnowledgeBase:
    """The knowledge base with one profile, whose groups part the cases by all the decisions.

    The studies need not have the same rows, so for the other decisions, what the rules say stands in for the truth.
    """
    study = max(studies, key=len)
    cases, combined = study.cases, study.cases.decision.astype(np.int64)
    for decision in kb.decisions if not study.settings.exact else ():
        if decision.name != cases.target.name:
            said = verdicts_on(kb.focused(decision.name), cases).winner
            combined = np.unique(combined * (len(decision.classes) + 1) + said + 1, return_inverse=True)[1]
    return profiled(kb, replace(study, cases=replace(cases, decision=combined.astype(np.int32))))
