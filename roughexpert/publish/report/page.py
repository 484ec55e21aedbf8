"""One HTML file that needs nothing else."""

from __future__ import annotations

import hashlib
import os
from base64 import b64encode
from collections import Counter
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from roughexpert.knowledge import display, wording
from roughexpert.knowledge.base import KnowledgeBase, loaded
from roughexpert.knowledge.listing import otherwise, resolution
from roughexpert.knowledge.overwriting import check_output
from roughexpert.knowledge.values import text
from roughexpert.publish.outputs import REPORT
from roughexpert.publish.report.listing import listing
from roughexpert.publish.report.overview import dots, influences
from roughexpert.runtime.files import PathLike, write_text

if TYPE_CHECKING:
    import pandas as pd

    from roughexpert.tables.reading import Format

RULES_WITHOUT_SCRIPT = 300
HASHES = ("seal", "sketch")  # in the provenance, and of no use to a reader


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
    `format` say how to read that table, as in `evaluate`. Without `force`, no file but an earlier report is replaced.
    """
    check_output(output, REPORT, kb, table, force=force)
    knowledge = loaded(kb)
    evaluation = examples = None
    if table is not None:
        from roughexpert.publish.report.cases import trial  # only a table calls for pandas and Numba

        evaluation, examples = trial(knowledge, table, target, weight, blank_decision, format)
    decision = knowledge.target()
    deciding = [rule for rule in knowledge.rules if rule.enabled and rule.attribute == knowledge.decision]
    readable = {name: value for name, value in knowledge.provenance.items() if name not in HASHES}
    style, script = _joined("base.css", "report.css"), _joined("base.js", "report.js")
    html = (
        _environment()
        .get_template("report.html")
        .render(
            kb=replace(knowledge, provenance=readable),
            decision=decision,
            title=title or f"Diagnosis of {knowledge.decision}",
            source=_file_name(kb),
            table=_file_name(table),
            resolution=f"{resolution(knowledge, decision)} {otherwise(decision)}",
            position={label: k for k, label in enumerate(knowledge.classes)},
            outcomes=[decision.outcome(label) for label in knowledge.classes],
            rule_counts=Counter(rule.decision for rule in deciding),
            influences=influences(knowledge),
            dots=dots(deciding),
            evaluation=evaluation,
            listing=listing(knowledge, evaluation, examples),
            plain_rules=Markup(display.knowledge_base(knowledge, RULES_WITHOUT_SCRIPT)),
            style=style,
            script=script,
            policy=f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}",
        )
    )
    if output is not None:
        write_text(output, html)
    return html


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("roughexpert.publish", "web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {
        "text": text,
        "counted": wording.count,
        "share": lambda value: wording.share(value) if value == value else "–",
        "percent": lambda value: f"{100 * value:.4g}%",
    }
    environment.tests["indented"] = lambda line: line.startswith((" ", "|", "│", "├", "└"))
    return environment


def _joined(*names: str) -> Markup:
    return Markup("\n".join(files("roughexpert.publish").joinpath("web", name).read_text("utf-8") for name in names))


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _file_name(source: object) -> str | None:
    """Without its folders, which mean nothing to the reader."""
    if not isinstance(source, str | os.PathLike) or source == "-":
        return None
    return Path(source).name.encode(errors="replace").decode()
