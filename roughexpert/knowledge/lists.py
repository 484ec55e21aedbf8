"""Lists of findings: which columns hold one, and what their cells say about each finding."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.values import NOT_NUMBERS, case_key, is_missing, spaced, text
from roughexpert.runtime.errors import InputError

MOST_ITEMS = 1_000  # in one cell
SEPARATORS = re.compile(r"[;|\n]")  # and the comma, which may also be part of a finding
NOTHING = frozenset({"none", "nil", "nothing", "-", "–", "—", "0"})  # said of a case that has no finding
_NUMBERING = re.compile(r"[\s_.#-]*\d+(?:(?:st|nd|rd|th)(?![a-z]))?[\s_.-]*")
_LEAST_SIMILARITY = 80  # in percent, for an unknown item to be a possible misspelling of a finding


def stem(column: str) -> str:
    """A column's name without its number: `Symptom` for `Symptom_12`."""
    return spaced(_NUMBERING.sub(" ", column, count=1)) or column


def list_key(column: str) -> str:
    """Equal for all the columns of one list, such as `Symptom_1`, `symptom 2` and `symptoms`."""
    return finding_key(stem(column)).removesuffix("s")


def finding_key(finding: str) -> str:
    return case_key(finding.replace("_", " "))


def items_of(cell: Any, known: Container[str] = ()) -> Iterator[str]:
    """The findings in a cell, which holds one, several with separators, or a list, even one that was saved as text.

    A finding whose key is `known` stays whole, whatever marks it has in it.
    """
    if _is_list(cell):
        pieces = [text(item) for item in cell if not is_missing(item)]
    elif finding_key(spelling := text(cell).strip()) in known:
        pieces = [spelling]
    elif spelling[:1] + spelling[-1:] == "[]":
        pieces = ["".join(groups) for groups in re.findall(r""""([^"]*)"|'([^']*)'|([^\s,'"][^,]*)""", spelling[1:-1])]
    else:
        pieces = SEPARATORS.split(spelling)
    for piece in pieces:
        for item in map(spaced, [piece] if finding_key(piece) in known else piece.split(",")):
            if is_finding(item) or finding_key(item) in known:
                yield item


def _is_list(cell: object) -> bool:
    return isinstance(cell, list | tuple | set | frozenset) or getattr(cell, "ndim", None) == 1


def is_finding(item: str) -> bool:
    return not (is_missing(item) or item.casefold() in NOT_NUMBERS or item.casefold() in NOTHING)


class Entry(NamedTuple):
    """What one cell of a list says. `present` and `possible` hold positions among the findings.

    A finding is `possible` if one of the `unseen` items may be a misspelling of it. The cell is `telling` if it names
    a known finding, or says that there is none.
    """

    present: tuple[int, ...] = ()
    possible: tuple[int, ...] = ()
    unseen: tuple[str, ...] = ()
    telling: bool = False


class FindingList:
    """The boolean attributes that are `listed_in` one list."""

    def __init__(self, findings: Sequence[Attribute]) -> None:
        self.findings, self.name = findings, findings[0].listed_in or ""
        self.blanks = any(finding.blanks for finding in findings)  # whether an empty list says that there is none
        self._missing = {finding_key(token) for finding in findings for token in finding.missing} | NOT_NUMBERS
        self._positions = {finding_key(item.label): f for f, item in enumerate(findings) if item.label}
        self._positions |= {
            finding_key(item.name.removesuffix(f" ({self.name})")): f for f, item in enumerate(findings)
        }

    def entry(self, cell: object) -> Entry:
        if isinstance(cell, dict):
            raise InputError(f"{self.name!r} takes a list of findings, not {cell!r:.80}.")
        if (not _is_list(cell) and is_missing(cell)) or finding_key(text(cell)) in self._missing:
            return Entry()
        items = {finding_key(item): item for item in items_of(cell, self._positions)}
        if len(items) > MOST_ITEMS:
            raise InputError(f"{self.name!r} lists {len(items):,} findings, and a list is limited to {MOST_ITEMS:,}.")
        present = tuple(self._positions[key] for key in items if key in self._positions)
        unseen = [key for key in items if key not in self._positions]
        possible = tuple(f for f in map(self._misspelt, unseen) if f is not None)
        return Entry(present, possible, tuple(items[key] for key in unseen), bool(present) or not unseen)

    def answers(self, cells: Iterable[object]) -> tuple[dict[str, bool], list[str]]:
        """For each finding that a case's cells settle, whether it is present; and the items that were never seen."""
        entries = [self.entry(cell) for cell in cells]
        unseen = [item for entry in entries for item in entry.unseen]
        if not (any(entry.telling for entry in entries) or (self.blanks and not unseen)):
            return {}, unseen
        present = {f for entry in entries for f in entry.present}
        possible = {f for entry in entries for f in entry.possible}
        settled = (f for f in range(len(self.findings)) if f in present or f not in possible)
        return {self.findings[f].name: f in present for f in settled}, unseen

    def remark(self, item: str) -> str:
        """The note on an item that was never seen."""
        meant = self._misspelt(finding_key(item))
        hint = "" if meant is None else f" (is it {self.findings[meant].title}?)"
        return f"{self.name} lists {item!r:.80}, which was never seen before{hint}"

    def _misspelt(self, key: str) -> int | None:
        """The finding that an unknown item may stand for. A table can have one in each row, too many for difflib."""
        from rapidfuzz import fuzz, process

        best = process.extractOne(key[:200], self._positions.keys(), scorer=fuzz.ratio, score_cutoff=_LEAST_SIMILARITY)
        return None if best is None else self._positions[best[0]]


def lists_in(attributes: Mapping[str, Attribute]) -> dict[str, FindingList]:
    """The lists among the attributes, each under its `list_key`."""
    members: dict[str, list[Attribute]] = {}
    for attribute in attributes.values():
        if attribute.listed_in is not None:
            members.setdefault(list_key(attribute.listed_in), []).append(attribute)
    return {key: FindingList(findings) for key, findings in members.items()}
