"""How to tell an earlier report, export or diagnosis from a file of the user's own."""

import re
import zipfile
from pathlib import Path

from roughexpert.knowledge.overwriting import KNOWLEDGE_BASE, Kind, head

_EXPORTS = {
    "markdown": r"# Rules for ",
    "csv": r"rule_*,.*\b(weight|layer|support|confidence|coverage)_*\b|rule_*,(?s:.*)\*",
    "sql": r"(--.*\n)*SELECT .*\*(?s:.*)\bcells AS\b",
    "clips": r"; A roughexpert knowledge base",
}
_TABLES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet", ".pq", ".arff", ".jsonl", ".ndjson")
_IN_WORDS = re.compile(r'Case \d+\b.*\n  \S|.+: (no decision \(|.*\(.*\bconfidence\b)|\{.*"error": .*"line": \d')


def _is_report(path: Path) -> bool:
    return head(path).startswith("<!doctype html>") and b"Made with roughexpert" in path.read_bytes()


def _is_diagnosis(path: Path) -> bool:
    """A table or JSON Lines with the fields that `diagnose` adds, or its answers in words."""
    start = head(path)
    names = _column_names(path, start)
    return all(field in names for field in ("confidence", "coverage", "status")) or bool(_IN_WORDS.match(start))


def _column_names(path: Path, start: str) -> str:
    try:
        if start.startswith("PAR1"):
            from pyarrow.parquet import read_schema

            return " ".join(read_schema(path).names)
        if zipfile.is_zipfile(path):
            from openpyxl import load_workbook

            with path.open("rb") as stream:
                sheets = load_workbook(stream, read_only=True).worksheets
                return str(next(sheets[0].values, "")) if len(sheets) == 1 else ""
    except Exception:  # these readers raise many things for a damaged file, which is then none of ours
        return ""
    return start.partition("\n")[0]


REPORT = Kind("a report", _is_report)
DIAGNOSES = Kind("an earlier output of `diagnose`", _is_diagnosis)


def export_kind(format: str) -> Kind:
    """What a plugin's format looks like is not known, so it may replace any text that is of no other kind."""
    if format == "xlsx":
        from roughexpert.publish.workbook.reading import is_untouched

        return Kind("an exported workbook that nobody has saved since", is_untouched)

    def recognises(path: Path) -> bool:
        if format in _EXPORTS:
            return bool(re.match(_EXPORTS[format], head(path)))
        other = path.suffix.lower() in _TABLES or "\0" in head(path)
        return not (other or any(kind.recognises(path) for kind in (KNOWLEDGE_BASE, REPORT, DIAGNOSES)))

    return Kind(f"an export to {format}", recognises)
