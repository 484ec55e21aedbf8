"""Checking a knowledge base, alone or against a table."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from roughexpert.knowledge.base import KnowledgeBase, loads
from roughexpert.knowledge.yaml.parsing import lines
from roughexpert.knowledge.yaml.reading import read_source
from roughexpert.review.case_finder import BUDGET
from roughexpert.review.findings import MOST_SHOWN, Checkup, Finding
from roughexpert.review.logic import logical_findings
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike

if TYPE_CHECKING:
    import pandas as pd

    from roughexpert.tables.reading import Format

MAX_RULES = 200_000


def check(
    kb: KnowledgeBase | PathLike,
    cases: pd.DataFrame | PathLike | None = None,
    *,
    budget: int = BUDGET,
    every: bool = False,
    format: Format | None = None,
) -> Checkup:
    """Find dead, redundant and contradictory rules, unreachable decisions and gaps; with `cases`, also drift.

    Given a path, each finding has its line. `budget` is the solver's steps in all; what it leaves open is reported
    as undetermined. Many warnings of one kind about mined rules become one, unless `every` one is wanted.
    """
    file = source = None
    if not isinstance(kb, KnowledgeBase):
        file, source = str(kb), read_source(kb)
        kb = loads(source, file)
    if len(kb.rules) > MAX_RULES:
        raise InputError(
            f"{file or 'The knowledge base'} has {len(kb.rules):,} rules, and check is limited to {MAX_RULES:,}. "
            "Mine fewer with --max-rules."
        )
    findings: list[Finding] = []
    if cases is not None:
        from roughexpert.review.impact import frame_for
        from roughexpert.review.table_checks import table_findings

        frame = frame_for([kb], cases, format)
        findings += dict.fromkeys(
            item for decision in kb.decisions for item in table_findings(kb.focused(decision.name), frame)
        )
    findings[:0] = logical_findings(kb, budget)
    if not every:
        findings = _folded(findings, kb)
    if source is not None and findings:
        findings = _located(findings, source)
    findings.sort(key=lambda finding: (finding.severity != "error", finding.line or 0))
    return Checkup(tuple(findings), sum(rule.enabled for rule in kb.rules), file)


def _folded(findings: list[Finding], kb: KnowledgeBase) -> list[Finding]:
    """Nobody mends these one by one, and they would bury the findings on what people wrote."""
    mined = {rule.id for rule in kb.rules if not rule.hand_written}
    kept: list[Finding] = []
    alike: dict[str, list[Finding]] = {}
    for finding in findings:
        routine = finding.severity == "warning" and finding.kind != "drift" and mined.issuperset(finding.rules)
        (alike.setdefault(finding.kind, []) if routine and mined else kept).append(finding)
    for first, *others in alike.values():
        if len(others) < MOST_SHOWN:
            kept += [first, *others]
        else:
            rules = dict.fromkeys([*first.rules, *(name for other in others for name in other.rules[:1])])
            message = f"{first.message} There are {len(others):,} more like this, which --all lists."
            kept.append(replace(first, message=message, rules=tuple(rules)))
    return kept


def _located(findings: list[Finding], source: str) -> list[Finding]:
    """Each finding with the line of its place, or of the nearest value around it that the file has."""
    paths = [[finding.place[:depth] for depth in range(len(finding.place), 0, -1)] for finding in findings]
    wanted = {place for path in paths for place in path} | {("decision",)}
    found = {place: line for place, line in lines(source) if place in wanted}
    return [
        replace(finding, line=next((found[place] for place in path if place in found), found.get(("decision",), 1)))
        for finding, path in zip(findings, paths, strict=True)
    ]
