"""A knowledge base in another format."""

from roughexpert.knowledge.base import KnowledgeBase, loaded
from roughexpert.plugin.options import build
from roughexpert.plugin.registry import registry
from roughexpert.plugin.validation import Nonsense, blaming
from roughexpert.runtime.files import PathLike, refuse_overwrite, write_text


def export(kb: KnowledgeBase | PathLike, /, to: str, output: PathLike | None = None, **options: object) -> str:
    """The text of a knowledge base in the format `to`, also saved if there is an `output`."""
    refuse_overwrite(output, kb)
    written = exported(kb, to, options)
    if output is not None:
        write_text(output, written)
    return written


def exported(kb: KnowledgeBase | PathLike, to: str, options: dict[str, object]) -> str:
    exporter = registry().exporter(to)
    knowledge = loaded(kb)
    with blaming(exporter.name, "export format"):
        written = exporter.export(knowledge, build(exporter.options, options, f"The format {exporter.name}"))
        if not isinstance(written, str):
            raise Nonsense(f"{written!r:.80}, not text")
    return written
