"""What `check` has to say about a knowledge base."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from roughexpert.knowledge.values import Value, text
from roughexpert.knowledge.wording import count
from roughexpert.knowledge.yaml.parsing import Place

Kind = Literal[
    "never-fires",
    "contradiction",
    "duplicate",
    "subsumed",
    "shadowed",
    "broken-chain",
    "no-weight",
    "outweighed",
    "unreachable",
    "gap",
    "undetermined",
    "stale",
    "drift",
]
MOST_SHOWN = 10  # warnings of one kind


@dataclass(frozen=True)
class Finding:
    """One fault. `rules` are ids, the faulty rule's first. In `example`, None is a missing cell.

    `place` leads to the value in the file that it is about, and `line` is that value's, if there is a file.
    """

    kind: Kind
    message: str
    place: Place
    rules: tuple[str, ...] = ()
    example: Mapping[str, Value | None] | None = None
    severity: Literal["error", "warning"] = "warning"
    line: int | None = None

    def as_dict(self) -> dict[str, Any]:
        return {
            "severity": self.severity,
            "kind": self.kind,
            "line": self.line,
            "rules": list(self.rules),
            "message": self.message,
            "example": None if self.example is None else dict(self.example),
        }

    def __str__(self) -> str:
        said = f"{self.severity}: {self.message} [{self.kind}]"
        if self.example is None:
            return said
        given = [f"{name} = {text(cell)}" for name, cell in self.example.items() if cell is not None]
        rest = ["all else missing" if given else "everything missing"] * (len(given) < len(self.example))
        return f"{said}\n    for example: {', '.join(given + rest) or 'any case'}"


@dataclass(frozen=True)
class Checkup:
    """All the findings on one knowledge base: errors first, and then in the file's order."""

    findings: tuple[Finding, ...]
    rules: int
    file: str | None = None

    @property
    def errors(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity == "error")

    @property
    def warnings(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity == "warning")

    def as_dict(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "errors": len(self.errors),
            "warnings": len(self.warnings),
            "findings": [finding.as_dict() for finding in self.findings],
        }

    def lines(self, every: bool = False) -> Iterator[str]:
        """Each finding as compilers print theirs. Unless `every` is wanted, only the first warnings of each kind."""
        seen: Counter[str] = Counter()
        for finding in self.findings:
            seen[finding.kind] += finding.severity == "warning"
            if every or seen[finding.kind] <= MOST_SHOWN:
                yield f"{self.file}:{finding.line}: {finding}" if self.file else str(finding)
        for kind, total in seen.items():
            if total > MOST_SHOWN and not every:
                yield f"... and {count(total - MOST_SHOWN, 'more warning')} [{kind}]. --all lists them."
        totals = f"{count(len(self.errors), 'error')}, {count(len(self.warnings), 'warning')}"
        yield f"Checked {count(self.rules, 'rule')}: {totals}."

    def __str__(self) -> str:
        return "\n".join(self.lines())
