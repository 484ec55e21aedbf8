"""The check that every job makes of its output before it starts: that it can be written, and that nothing is lost."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from roughexpert.knowledge.document import Document
from roughexpert.knowledge.rules import fingerprint
from roughexpert.knowledge.seal import Place, Seal, values_of
from roughexpert.knowledge.yaml.layout import Layout
from roughexpert.knowledge.yaml.writing import dumps, flow, sections
from roughexpert.runtime.errors import InputError, listing
from roughexpert.runtime.files import PathLike, is_read_only, is_same_file, refuse_overwrite, refuse_unwritable
from roughexpert.runtime.messages import progress

_HEAD = 1 << 20
_REMEDY = "Choose another name, or add --force to replace it."
_UNSEALED = "may hold hand-written work, since it has no seal to tell by"


@dataclass(frozen=True)
class Kind:
    """A kind of output: what to call one, and how to tell an earlier one, which may be replaced."""

    name: str
    recognises: Callable[[Path], object]


def head(path: Path) -> str:
    """The start of a file, as text."""
    with path.open(encoding="utf-8-sig", errors="replace") as stream:
        return stream.read(_HEAD)


KNOWLEDGE_BASE = Kind("a knowledge base", lambda path: re.search(r'(?m)^[{ ]*"?(format|rules)"?:', head(path)))


def check_output(
    path: PathLike | None, kind: Kind, *inputs: object, force: bool = False, kept: Document | None = None
) -> None:
    """Stop if `path` cannot be written or is one of `inputs`. Without `force`, stop if replacing it would lose work.

    `kept` is a knowledge base whose edits the output carries over.
    """
    if path is None:
        return
    refuse_overwrite(path, *inputs)
    refuse_unwritable(path)
    if force or not Path(path).is_file():
        return
    if is_read_only(path):
        raise InputError(f"{path} is read-only. {_REMEDY}")
    if not Path(path).stat().st_size or (kept and is_same_file(path, kept.path)):
        return
    try:
        if not kind.recognises(Path(path)):
            raise InputError(f"{path} exists, and is not {kind.name}. {_REMEDY}")
    except OSError as error:
        raise InputError(f"{path} exists, and cannot be read: {error.strerror}. {_REMEDY}") from None
    if kind is KNOWLEDGE_BASE:
        _refuse_lost_work(path, kept)


def _refuse_lost_work(path: PathLike, kept: Document | None) -> None:
    progress(f"Looking for hand-written work in {path}")
    try:
        theirs = _work_in(Document(path))
    except InputError:
        raise InputError(f"{path} cannot be read, and may hold an unfinished edit. {_REMEDY}") from None
    ours = _work_in(kept) if kept and theirs else {}
    if not (lost := {words: None for mark, words in theirs.items() if mark not in ours}):
        return
    named = listing([words for words in lost if words], 5)
    problem = f"holds hand-written work: {named}" if named else "has been edited"
    problem = _UNSEALED if _UNSEALED in lost else problem
    raise InputError(
        f"{path} {problem}. To keep that, run `update {path}` or choose another name. To replace it, add --force."
    )


def _work_in(document: Document) -> dict[object, str]:
    """Each thing that people did to a knowledge base, and what to call it, if that can be said."""
    kb, source, seal = document.kb, document.source, Seal.of(document.kb)
    found: dict[object, str] = {
        (fingerprint(rule.conditions, rule.attribute, rule.decision), rule.note, rule.enabled): f"rule {rule.id}"
        for rule in kb.rules
        if rule.hand_written or rule.note or not rule.enabled
    }
    if seal is None:
        doubt = _UNSEALED if "digest" in kb.provenance and not found else ""
        found |= {(place, flow(value)): "" for place, value in values_of(sections(kb)).items()}
        found |= {"edited": "", _content(document): doubt}
    elif (edits := seal.edits_in(kb)).changed:
        found |= {(r.fingerprint, r.weight, r.layer): f"rule {r.id}" for r in kb.rules if r.id in edits.pinned}
        found |= {(place, flow(value)): _named(place) for place, value in edits.values.items()}
        found |= dict.fromkeys(edits.deleted, "a deleted rule") | dict.fromkeys(("edited", *edits.removed), "")
        found |= {} if seal.is_intact(kb) else {_content(document): ""}
    # A later format, or other line ends, are no edit.
    if source.strip().splitlines()[1:] != dumps(kb).strip().splitlines()[1:] or not source.startswith("format:"):
        found |= {("#", comment): "comments" for comment in Layout(source).comments(0, len(source))} | {"layout": ""}
    return found


def _content(document: Document) -> str:
    """The knowledge base without the statistics of its rules, which `update` counts again."""
    rules = [replace(rule, support=None, confidence=None, coverage=None) for rule in document.kb.rules]
    return dumps(replace(document.kb, rules=rules))


def _named(place: Place) -> str:
    return f"the {place[-1]} of {place[-2]}" if len(place) > 2 else f"`{place[0]}`"
