"""A knowledge base in another format."""

from typing import Any

from roughexpert.knowledge.base import KnowledgeBase, loaded
from roughexpert.knowledge.overwriting import check_output
from roughexpert.plugin.options import build
from roughexpert.plugin.registry import registry
from roughexpert.plugin.validation import Nonsense, blaming
from roughexpert.publish.outputs import export_kind
from roughexpert.runtime.files import PathLike, replacing


def export(
    kb: KnowledgeBase | PathLike, /, to: str, output: PathLike | None = None, *, force: bool = False, **options: object
) -> Any:
    """A knowledge base in the format `to`, as text or for a workbook as bytes, also saved if there is an `output`.

    Without `force`, that replaces no file but an earlier export.
    """
    return exported(kb, to, options, output, force)


def exported(
    kb: KnowledgeBase | PathLike, to: str, options: dict[str, object], output: PathLike | None, force: bool
) -> str | bytes:
    exporter = registry().exporter(to)
    check_output(output, export_kind(exporter.name), kb, force=force)
    knowledge = loaded(kb)
    with blaming(exporter.name, "export format"):
        written = exporter.export(knowledge, build(exporter.options, options, f"The format {exporter.name}"))
        if not isinstance(written, bytes if exporter.binary else str):
            raise Nonsense(f"{written!r:.80}, not {'bytes' if exporter.binary else 'text'}")
    if output is not None:
        with replacing(output) as stream:
            stream.write(written if isinstance(written, bytes) else written.encode())
    return written
