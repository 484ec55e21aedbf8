"""How a new case's names and values meet the knowledge base's."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Any

from roughexpert.inference.program import UNKNOWN, Program
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.scale import MISSING, Scale
from roughexpert.knowledge.values import Vocabulary, text
from roughexpert.runtime.errors import InputError, listing, nearest, suggestion

Shortcut = tuple[int, dict[str, int], tuple[float, ...], float, float]
"""How to code ordinary cells quickly: an attribute's position, its labels' codes, its cuts and its usual numbers."""

_NO_SHORTCUT: Shortcut = (-1, {}, (), 1, 0)
_EXACT = 2.0**53  # up to here an int compares as its float does


def usual_range(attribute: Attribute) -> tuple[float, float]:
    """Outside these limits a number is mentioned: the training range, widened on each side by half its length."""
    low, high = attribute.range or (float("-inf"), float("inf"))
    return low - (high - low) / 2, high + (high - low) / 2


def remark(scale: Scale, cell: object) -> str:
    """The note for a cell that is unseen or far out of range."""
    if (seen := scale.attribute.range) is None:
        return f"{scale.name} has the value {text(cell)!r}, which was never seen before"
    return f"{scale.name} is {text(cell)}, far outside the range seen in training ({text(seen[0])} to {text(seen[1])})"


def _shortcut(a: int, scale: Scale) -> Shortcut:
    if scale.attribute.type != "number":
        return a, {label: scale.code(label) for label in map(text, scale.attribute.values)}, (), 1, 0
    if scale.attribute.missing:
        return a, {}, (), 1, 0
    low, high = usual_range(scale.attribute)
    return a, {}, scale.cuts, max(low, -_EXACT), min(high, _EXACT)


def _as_dict(case: Any) -> dict[str, Any]:
    if not hasattr(case, "items") or hasattr(case, "columns"):
        raise InputError(
            f"A case is a mapping of names to values, not a {type(case).__name__}. For a table, use `predict`."
        )
    return dict(case.items())


class Intake:
    """Finds attributes by name, whatever their case and spacing, and codes single cases."""

    def __init__(self, kb: KnowledgeBase, program: Program) -> None:
        self._program = program
        self._names = list(kb.attributes)
        self._finder = Vocabulary(kb.attributes)
        aside = kb.provenance.get("set_aside")
        self._set_aside = Vocabulary(aside if isinstance(aside, Mapping) else ())
        self._limits = [usual_range(item) if item.type == "number" else None for item in kb.attributes.values()]
        self.inputs = {*program.needed, *(stage.attribute for stage in program.stages)} - {program.target}

    @cached_property
    def _shortcuts(self) -> dict[str, Shortcut]:
        scales = self._program.scales
        return {scale.name: _shortcut(a, scale) for a, scale in enumerate(scales) if a != self._program.target}

    def position(self, name: object) -> int | None:
        return self._finder.find(text(name))

    def insist(self, names: Iterable[str]) -> None:
        """Refuse a name that is neither an attribute nor a column that mining set aside."""
        for name in names:
            if self.position(name) is None and self._set_aside.find(name) is None:
                raise InputError(f"The knowledge base has no attribute {name!r}. {suggestion(name, self._names)}")

    def columns(self, names: Collection[object]) -> dict[int, int]:
        """For each attribute that a table holds, the position of its column. All that the rules need must be there."""
        found: dict[int, int] = {}
        others = []
        for column, name in enumerate(names):
            if (a := self.position(name)) is None:
                others.append(text(name))
            elif found.setdefault(a, column) != column:
                raise InputError(f"Two columns give {self._names[a]!r}. Remove or rename one.")
        if lacking := [self._names[a] for a in self._program.needed if a not in found]:
            close = nearest(lacking[0], others)
            remedy = f"Is {close!r} meant to be {lacking[0]!r}?" if close else "Add it, with empty cells if unmeasured."
            raise InputError(f"The cases lack a column that the rules use: {listing(map(repr, lacking))}. {remedy}")
        return found

    def code(self, case: Mapping[str, object]) -> tuple[list[int], dict[str, object], list[str]]:
        """Each attribute's code, the cells by their attribute's own name, and notes on unusual ones."""
        cells = case.copy() if type(case) is dict else _as_dict(case)
        codes, shortcuts, unusual = [UNKNOWN] * len(self._names), self._shortcuts, []
        for name, cell in cells.items():
            a, labels, cuts, low, high = shortcuts.get(name, _NO_SHORTCUT)
            kind = type(cell)
            if kind is str and cell in labels:
                codes[a] = labels[cell]
            elif (kind is float or kind is int) and low <= cell <= high:
                codes[a] = 1 + bisect_left(cuts, cell)
            elif (cell is None or (kind is float and cell != cell)) and a >= 0:
                codes[a] = MISSING
            else:
                unusual.append(name)
        notes = self._code_in_full([(name, cells.pop(name)) for name in unusual], codes, cells) if unusual else []
        return codes, cells, notes

    def _code_in_full(self, fields: list[tuple[str, object]], codes: list[int], cells: dict[str, object]) -> list[str]:
        """Add these fields to `codes` and `cells`, and give the notes on them."""
        scales, notes, others = self._program.scales, [], []
        for name, cell in fields:
            if (a := self.position(name)) is None:
                others.append(text(name))
                continue
            if a == self._program.target:
                continue
            scale, limits = scales[a], self._limits[a]
            if codes[a] != UNKNOWN:
                raise InputError(f"The case gives {scale.name!r} twice.")
            if isinstance(cell, list | tuple | dict | set):
                raise InputError(f"{scale.name!r} takes one value, not {cell!r:.80}.")
            try:
                codes[a] = scale.code(cell)
            except ValueError:
                if a in self.inputs:
                    raise InputError(f"{scale.name!r} takes a number, not {cell!r:.80}.") from None
                continue
            cells[self._names[a]] = cell
            if codes[a] and (
                codes[a] == scale.top if limits is None else not limits[0] <= scale.number(cell) <= limits[1]
            ):
                notes.append(remark(scale, cell))
        if others:
            self._refuse_misspelt(others, codes)
        return notes

    def _refuse_misspelt(self, others: list[str], codes: list[int]) -> None:
        """Other fields, such as an identifier, are welcome unless they look like an attribute that is left out."""
        lacking = [self._names[a] for a in self._program.needed if codes[a] == UNKNOWN]
        for name in others if lacking else ():
            if self._set_aside.find(name) is None and (close := nearest(name, lacking, cutoff=0.75)):
                raise InputError(f"The knowledge base has no attribute {name!r}. Did you mean {close!r}?")
