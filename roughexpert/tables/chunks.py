"""Working through a file of new cases in bounded memory, here or on a cluster."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.runtime.errors import InputError, naming
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.messages import muted, progress
from roughexpert.runtime.workers import EXECUTOR, spread
from roughexpert.tables.parquet import Piece, parquet_pieces
from roughexpert.tables.reading import Format, read_chunks

Result = TypeVar("Result")


def map_chunks(
    label: str,
    function: Callable[..., Result],
    shared: Sequence[Any],
    path: PathLike,
    format: Format,
    kb: KnowledgeBase,
) -> Iterator[Result]:
    """`function(*shared, chunk)` for each chunk of the file, in order. Only Parquet can be read by many workers."""
    with naming(path):
        if EXECUTOR.get() is not None:
            if (pieces := parquet_pieces(path, format)) is None:
                raise InputError("--scheduler needs Parquet: a file, or a folder of files, that every worker can read.")
            yield from spread(label, _on_piece, (function, shared), pieces)
            return
        decided = {decision.name for decision in kb.decisions}
        numbers = [name for name, item in kb.attributes.items() if item.type == "number" and name not in decided]
        done = 0
        for chunk in read_chunks(path, format, numbers=numbers):
            with muted():
                result = function(*shared, chunk)
            yield result
            progress(label, done := done + len(chunk))


def _on_piece(function: Callable[..., Result], shared: Sequence[Any], piece: Piece) -> Result:
    return function(*shared, piece.read())
