"""Saving imported rules as a knowledge base, without undoing anybody's work."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.document import Document
from roughexpert.knowledge.overwriting import KNOWLEDGE_BASE, check_output
from roughexpert.publish.workbook.reading import read_rules
from roughexpert.runtime.errors import InputError, listing, suggestion
from roughexpert.runtime.files import PathLike
from roughexpert.tables.formats.grid import Format
from roughexpert.tables.names import several


@dataclass(frozen=True)
class Import:
    """`before` is what `kb` replaces, or else what the workbook was exported from. `verdicts` counts the reviews."""

    kb: KnowledgeBase
    before: KnowledgeBase | None
    verdicts: Counter[bool]
    written: bool


def import_rules(
    path: PathLike,
    /,
    output: PathLike | None = None,
    *,
    target: str | Collection[str] = (),
    force: bool = False,
    **options: Any,
) -> KnowledgeBase:
    """The knowledge base in an exported workbook or a typed decision table, also saved if there is an `output`.

    A knowledge base that is there keeps its comments. Without `force`, nothing in it is replaced that the workbook has
    not seen. `target` names a typed table's decisions. The options are `sheet`, `separator`, `decimal`, `encoding`,
    `header` and `format`.
    """
    known = [field.name for field in fields(Format) if field.name != "missing"]
    for name in options.keys() - known:
        raise InputError(f"import_rules has no option {name!r}. {suggestion(name, known)}")
    return imported(path, output, Format(**options), several(target), force).kb


def imported(
    path: PathLike, output: PathLike | None, format: Format, targets: Collection[str], force: bool, save: bool = True
) -> Import:
    document = _document(output)
    check_output(output if save else None, KNOWLEDGE_BASE, path, force=force, kept=document)
    kb, exported, verdicts = read_rules(path, format, targets, document.kb if document else None)
    if output is None or not save:
        return Import(kb, document.kb if document else exported, verdicts, False)
    if document and not force:
        _refuse_undoing(output, document.kb, exported, kb)
    return Import(kb, document.kb if document else exported, verdicts, (document or Document(kb)).save(kb, output))


def _document(output: PathLike | None) -> Document | None:
    """Any other file at `output` is for `check_output` to judge."""
    with suppress(InputError, OSError):
        if output is not None and Path(output).is_file() and KNOWLEDGE_BASE.recognises(Path(output)):
            return Document(output)
    return None


def _refuse_undoing(path: PathLike, present: KnowledgeBase, exported: KnowledgeBase | None, new: KnowledgeBase) -> None:
    """Stop if the import would take back a change that the workbook has not seen."""
    now, then, after = _parts(present), _parts(exported) if exported else {}, _parts(new)
    if exported is None:
        after = {part: after.get(part) if part.startswith("rule ") else now.get(part) for part in now}
    lost = [part for part in {**now, **then} if now.get(part) not in (then.get(part), after.get(part))]
    if (
        exported
        and _order(present, exported) != _order(exported, present)
        and _order(present, new) != _order(new, present)
    ):
        lost.append("the order of the rules")
    if lost:
        problem = "has changed since the workbook was exported, in" if exported else "would lose or change"
        raise InputError(
            f"{path} {problem} {listing(lost, 5)}. See the difference with --dry-run. Then choose another name, or add "
            "--force to replace it."
        )


def _parts(kb: KnowledgeBase) -> dict[str, object]:
    return {
        **{f"rule {rule.id}": rule for rule in kb.rules},
        **{f"the attribute {name}": attribute for name, attribute in kb.attributes.items()},
        **{f"the decision {item.name}": item for item in kb.decisions},
        **{"its history": kb.history, "its profile": kb.profile, "how it was mined": (kb.provenance, kb.findings)},
    }


def _order(kb: KnowledgeBase, other: KnowledgeBase) -> list[str]:
    """The order of the rules that both have."""
    shared = {rule.id for rule in other.rules}
    return [rule.id for rule in kb.rules if rule.id in shared]
