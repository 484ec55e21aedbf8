"""Counting the diagnoses of a table or a stream that rest on poor evidence."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from roughexpert.inference.reasoning import Doubt
from roughexpert.knowledge.wording import count
from roughexpert.runtime.errors import listing


class EvidenceWarning(UserWarning):
    """Some rows of a table are `incomplete` or `doubtful`."""


@dataclass
class DoubtCount:
    """How many `rows` each decision had, and how many of them had each doubt. An only decision goes by "".

    It is false if none had any.
    """

    rows: Counter[str] = field(default_factory=Counter)
    doubts: Counter[tuple[str, Doubt]] = field(default_factory=Counter)

    def add(self, decision: str, doubt: Doubt, rows: int = 1) -> None:
        self.rows[decision] += rows
        if rows and (doubt.unknown or doubt.suspect):
            self.doubts[decision, doubt] += rows

    def __iadd__(self, other: "DoubtCount") -> Self:
        self.rows += other.rows
        self.doubts += other.doubts
        return self

    def __bool__(self) -> bool:
        return bool(self.doubts)

    def __str__(self) -> str:
        return "\n".join(line for decision in self.rows for line in self._lines(decision))

    def _lines(self, decision: str) -> Iterator[str]:
        own = {doubt: rows for (name, doubt), rows in self.doubts.items() if name == decision}
        kinds = {
            "incomplete, for want of a known value": [(d.unknown, rows) for d, rows in own.items() if not d.suspect],
            "doubtful, resting on an implausible value": [(d.suspect, rows) for d, rows in own.items() if d.suspect],
        }
        for words, found in kinds.items():
            columns = sum((Counter(dict.fromkeys(names, rows)) for names, rows in found), Counter[str]())
            if total := sum(rows for _, rows in found):
                named = listing((f"{name} ({rows:,})" for name, rows in columns.most_common()), 6)
                share = f"{total:,} of {count(self.rows[decision], 'case')} {'is' if total == 1 else 'are'}"
                yield f"{decision}{': ' * bool(decision)}{share} {words} of {named}."
