"""One HTML file that needs nothing else."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from roughexpert.knowledge.base import KnowledgeBase, loaded
from roughexpert.knowledge.overwriting import check_output
from roughexpert.publish.outputs import REPORT
from roughexpert.publish.report.document import document
from roughexpert.publish.report.sections import Subject
from roughexpert.runtime.files import PathLike, write_text

if TYPE_CHECKING:
    import pandas as pd

    from roughexpert.tables.reading import Format


def report(
    kb: KnowledgeBase | PathLike,
    output: PathLike | None = None,
    *,
    table: pd.DataFrame | PathLike | None = None,
    title: str | None = None,
    target: str | None = None,
    weight: str | None = None,
    blank_decision: str | None = None,
    format: Format | None = None,
    force: bool = False,
) -> str:
    """The report's HTML, also written to `output` if that is given.

    With `table`, cases whose decisions are known, it shows how the rules do on them. The options from `target` to
    `format` say how to read that table, as in `evaluate`. Of several decisions, `target` picks one.
    Without `force`, no file but an earlier report is replaced.
    """
    check_output(output, REPORT, kb, table, force=force)
    knowledge, tried = loaded(kb), {}
    if table is None or len(knowledge.targets) > 1:
        knowledge = knowledge.focused(target)
    if table is not None:
        from roughexpert.publish.report.cases import trials  # only a table calls for pandas and Numba

        tried = trials(knowledge, table, target, weight, blank_decision, format)
    html = document(Subject(knowledge, tried, _file_name(table)), title, _file_name(kb))
    if output is not None:
        write_text(output, html)
    return html


def _file_name(source: object) -> str | None:
    """Without its folders, which mean nothing to the reader."""
    if not isinstance(source, str | os.PathLike) or source == "-":
        return None
    return Path(source).name.encode(errors="replace").decode()
