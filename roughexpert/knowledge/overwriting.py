"""Refusing to replace a file that holds work which would be lost."""

from pathlib import Path

from roughexpert.knowledge.document import Document
from roughexpert.knowledge.rules import fingerprint
from roughexpert.knowledge.values import text
from roughexpert.knowledge.yaml.layout import Layout
from roughexpert.knowledge.yaml.reading import read_source
from roughexpert.knowledge.yaml.writing import dumps
from roughexpert.runtime.errors import InputError, listing
from roughexpert.runtime.files import PathLike, is_same_file
from roughexpert.runtime.messages import progress


def refuse_loss(path: PathLike, kept: Document | None = None) -> None:
    """Stop if people have added to the knowledge base at `path`, unless the new one carries that over from `kept`."""
    if not Path(path).is_file() or (kept and is_same_file(path, kept.path)):
        return
    progress(f"Looking for hand-written work in {path}")
    try:
        theirs = _handwork(Document(path))
    except InputError:
        theirs = {(): "text that cannot be read, perhaps an unfinished edit"} if _has_rules(path) else {}
    ours = _handwork(kept) if kept and theirs else {}
    if lost := dict.fromkeys(words for mark, words in theirs.items() if mark not in ours):
        raise InputError(
            f"{path} holds hand-written work: {listing(lost, 5)}. "
            f"To keep it, run `update {path}` or choose another name. To replace it, add --force."
        )


def _has_rules(path: PathLike) -> bool:
    try:
        return "rules:" in read_source(path)
    except InputError:
        return True


def _handwork(document: Document) -> dict[tuple[object, ...], str]:
    """Each thing that people wrote, edited, annotated or switched off, and what to call it."""
    kb, source = document.kb, document.source
    found: dict[tuple[object, ...], str] = {
        (fingerprint(rule.conditions, rule.attribute, rule.decision), rule.note, rule.enabled): f"rule {rule.id}"
        for rule in kb.rules
        if rule.hand_written or rule.note or not rule.enabled
    }
    found |= {
        (label, item.advice): f"advice for {text(label)}" for label, item in kb.target().outcomes.items() if item.advice
    }
    if not (kb.provenance.get("costs") or kb.provenance.get("balance")):
        found |= {
            (label, item.cost): f"the cost of {text(label)}"
            for label, item in kb.target().outcomes.items()
            if item.cost != 1
        }
    if source.strip().splitlines()[1:] != dumps(kb).strip().splitlines()[1:] or not source.startswith("format:"):
        found |= {(comment,): "comments" for comment in Layout(source).comments(0, len(source))}
        found[("layout",)] = "other edits"
    return found
