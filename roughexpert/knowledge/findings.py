"""What an algorithm has to show, with the sentence that its plugin gave for each finding."""

from collections.abc import Iterator, Mapping
from textwrap import wrap
from typing import Any, NamedTuple

from roughexpert.knowledge.model import Model
from roughexpert.knowledge.seal import Seal
from roughexpert.knowledge.wording import outline

MEANINGS = "meanings"
"""The key under which findings hold their sentences, by title."""

EDITED = "The rules have been edited since they were mined. These findings describe them as they were then."


class Finding(NamedTuple):
    title: str
    meaning: str | None
    data: Any


def explained(findings: Mapping[str, Any]) -> Iterator[Finding]:
    meanings = findings.get(MEANINGS)
    for title, data in findings.items():
        if not isinstance(meanings, Mapping):
            yield Finding(title, None, data)
        elif title != MEANINGS:
            yield Finding(title, meanings.get(title), data)


def findings_in_words(kb: Model) -> Iterator[str]:
    """The findings as lines for a terminal, each under its title and its sentence."""
    if not kb.findings:
        yield "The algorithm left no findings."
    elif are_rules_edited(kb):
        yield EDITED
    for title, meaning, data in explained(kb.findings):
        heading, *rest = outline({title: data}, indent="")
        yield from (heading, *wrap(f"({meaning})" if meaning else "", 100, initial_indent="  ", subsequent_indent="  "))
        yield from rest


def are_rules_edited(kb: Model) -> bool:
    """Whether somebody wrote, changed or switched off a rule; or, if there is a seal, deleted or reweighted one."""
    if any(rule.hand_written or not rule.enabled for rule in kb.rules):
        return True
    seal = Seal.of(kb)
    if seal is None or (seal.is_intact(kb) and not seal.edited):
        return False
    edits = seal.edits_in(kb)
    return bool(edits.deleted or edits.pinned)
