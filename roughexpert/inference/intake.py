"""How a new case's names and values meet the knowledge base's."""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from roughexpert.inference.program import UNKNOWN, Program
from roughexpert.inference.standing import Evidence, Standard, censored_range, remark, span_of, standards
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.formulas import Expression, Range, names_in, range_of, value_of
from roughexpert.knowledge.lists import FindingList, list_key, lists_in
from roughexpert.knowledge.scale import MISSING, Scale
from roughexpert.knowledge.values import Vocabulary, folded, is_missing, text
from roughexpert.knowledge.wording import either
from roughexpert.runtime.errors import InputError, listing, nearest, suggestion

Shortcut = tuple[int, dict[object, int], tuple[float, ...], float, float]
"""How to code ordinary cells quickly: an attribute's position, its labels' codes, its cuts and its usual numbers."""

_NO_SHORTCUT: Shortcut = (-1, {}, (), 1, 0)
_EXACT = 2.0**53  # up to here an int compares as its float does


Past = Mapping[int, tuple[float, bool]]
"""By attribute, the result of each formula over a history, and whether it rests on an impossible value."""


def number_in(scale: Scale, cell: object, code: int) -> float:
    """A formula's input. A boolean is 0 or 1."""
    if scale.attribute.type == "boolean":
        return code - 1.0 if MISSING < code < scale.top else math.nan
    return scale.number(cell) if code > MISSING else math.nan


class Reading(NamedTuple):
    """A case's evidence, its cells by their attributes' own names, computed ones too, and notes on unusual ones."""

    evidence: Evidence
    cells: dict[str, object]
    notes: list[str]


def _shortcut(a: int, scale: Scale, standard: Standard) -> Shortcut:
    if scale.attribute.type != "number":
        labels: dict[object, int] = {label: scale.code(label) for label in map(text, scale.attribute.values)}
        return a, labels | {value: scale.code(value) for value in scale.attribute.values}, (), 1, 0
    if scale.attribute.missing:
        return a, {}, (), 1, 0
    return a, {}, scale.cuts, max(standard.low, -_EXACT), min(standard.high, _EXACT)


def as_dict(case: Any) -> dict[str, Any]:
    if not hasattr(case, "items") or hasattr(case, "columns"):
        raise InputError(
            f"A case is a mapping of names to values, not a {type(case).__name__}. For a table, use `predict`."
        )
    return dict(case.items())


class Intake:
    """Finds attributes by name, whatever their case and spacing, and judges the values of single cases."""

    def __init__(self, kb: KnowledgeBase, program: Program) -> None:
        self._program = program
        self._names = list(kb.attributes)
        self._finder = Vocabulary(kb.attributes)
        aside = kb.provenance.get("set_aside")
        self._set_aside = Vocabulary(aside if isinstance(aside, Mapping) else ())
        self._lists = lists_in(kb.attributes)
        self.profiled = kb.profile is not None
        self.standards = standards(kb, program)
        self.inputs = {*program.measured, *(stage.attribute for stage in program.stages)} - program.decided
        self.ignored = program.decided | {a for a, scale in enumerate(program.scales) if scale.attribute.formula}

    @cached_property
    def _shortcuts(self) -> dict[str, Shortcut]:
        pairs = enumerate(zip(self._program.scales, self.standards, strict=True))
        return {scale.name: _shortcut(a, scale, standard) for a, (scale, standard) in pairs if a not in self.ignored}

    def position(self, name: object) -> int | None:
        return self._finder.find(text(name))

    def listing(self, names: Iterable[object]) -> dict[FindingList, list[int]]:
        """For each list of findings, the positions of its columns among these names, if it has any."""
        found: dict[FindingList, list[int]] = {}
        for column, name in enumerate(map(text, names) if self._lists else ()):
            if self.position(name) is None and self._set_aside.find(name) is None and list_key(name) in self._lists:
                found.setdefault(self._lists[list_key(name)], []).append(column)
        return found

    def insist(self, names: Iterable[str]) -> None:
        """Refuse a name that is neither an attribute that can be given nor a column that mining set aside."""
        for name in names:
            if (a := self.position(name)) is None and self._set_aside.find(name) is None and not self.listing([name]):
                known = [*(own.name for own in self._lists.values()), *self._names]
                raise InputError(f"The knowledge base has no attribute {name!r}. {suggestion(name, known)}")
            if a is not None and (inputs := self._program.scales[a].attribute.inputs):
                raise InputError(f"{name!r} is computed by its formula. Give {either(inputs, 'and')} instead.")

    def by_name(self, case: Mapping[str, object]) -> dict[str, object]:
        """A case that was typed, with names in place of labels. Any other field is refused."""
        found: dict[str, object] = {}
        for given, cell in case.items():
            labelled = [s.name for s in self._program.scales if folded(s.attribute.label or s.name) == folded(given)]
            name, *others = labelled if labelled and self.position(given) is None else [given]
            if others:
                raise InputError(f"{given!r} is the label of {either(labelled, 'and')}. Give one of these names.")
            if name in found:
                raise InputError(f"The case gives {name!r} twice.")
            found[name] = cell
        self.insist(found)
        return found

    def columns(self, names: Collection[object]) -> dict[int, int]:
        """For each attribute that a table holds, the position of its column. All that the rules need must be there."""
        found: dict[int, int] = {}
        others = []
        for column, name in enumerate(names):
            if (a := self.position(name)) is None:
                others.append(text(name))
            elif found.setdefault(a, column) != column:
                raise InputError(f"Two columns give {self._names[a]!r}. Remove or rename one.")
        listed = {finding.name for own in self.listing(names) for finding in own.findings}
        absent = [self._program.scales[a].attribute for a in self._program.measured if a not in found]
        if lacking := list(dict.fromkeys(item.listed_in or item.name for item in absent if item.name not in listed)):
            close = nearest(lacking[0], others)
            remedy = f"Is {close!r} meant to be {lacking[0]!r}?" if close else "Add it, with empty cells if unmeasured."
            raise InputError(f"The cases lack a column that the rules use: {listing(map(repr, lacking))}. {remedy}")
        return found

    def read(self, case: Mapping[str, object], past: Past | None = None) -> Reading:
        """With no `past`, the formulas over a history are unknown."""
        cells = case.copy() if type(case) is dict else as_dict(case)
        unseen = self._unlist(cells) if self._lists else []
        codes, shortcuts, unusual = [UNKNOWN] * len(self._names), self._shortcuts, []
        for name, cell in cells.items():
            a, labels, cuts, low, high = shortcuts.get(name, _NO_SHORTCUT)
            kind = type(cell)
            if (kind is str or kind is bool) and cell in labels:
                codes[a] = labels[cell]
            elif (kind is float or kind is int) and low <= cell <= high:
                codes[a] = 1 + bisect_left(cuts, cell)
            elif (cell is None or (kind is float and cell != cell)) and a >= 0:
                codes[a] = self.standards[a].blank
            else:
                unusual.append(name)
        suspect: dict[int, int] = {}
        ranges: dict[int, Range] = {}
        notes = self._judge([(n, cells.pop(n)) for n in unusual], codes, cells, suspect, ranges) if unusual else []
        notes += unseen
        if self._program.computed:
            notes += self._compute(codes, cells, suspect, ranges, past or {})
        if self.profiled and max(codes) <= MISSING:  # a row with nothing in it says nothing by its blanks
            codes = [UNKNOWN] * len(codes)
        spans = tuple((a, span_of(self._program.scales[a], ranges[a])) for a in sorted(ranges)) if ranges else ()
        return Reading(Evidence(tuple(codes), tuple(sorted(suspect.items())), spans), cells, notes)

    def _unlist(self, cells: dict[str, object]) -> list[str]:
        """Replace a case's lists by its findings, and note those never seen. A finding's own field comes first."""
        names, notes = list(cells), list[str]()
        for own, columns in self.listing(names).items():
            answers, unseen = own.answers([cells.pop(names[column]) for column in columns])
            notes += map(own.remark, unseen)
            for name in names:
                if (a := self.position(name)) is not None and self._names[a] in answers:
                    if is_missing(cells[name]):
                        del cells[name]
                    else:
                        del answers[self._names[a]]
            cells |= answers
        return notes

    def _judge(
        self,
        fields: list[tuple[str, object]],
        codes: list[int],
        cells: dict[str, object],
        suspect: dict[int, int],
        ranges: dict[int, Range],
    ) -> list[str]:
        """Add these fields to the other arguments, and give the notes on them. `ranges` is for censored numbers."""
        notes, others = [], []
        for name, cell in fields:
            if (a := self.position(name)) is None:
                others.append(text(name))
            if a is None or a in self.ignored:
                continue
            scale, standard = self._program.scales[a], self.standards[a]
            if scale.name in cells:
                raise InputError(f"The case gives {scale.name!r} twice.")
            if isinstance(cell, list | tuple | dict | set):
                raise InputError(f"{scale.name!r} takes one value, not {cell!r:.80}.")
            try:
                codes[a] = scale.code(cell)
            except ValueError:
                if a in self.inputs:
                    raise InputError(f"{scale.name!r} takes a number{scale.in_unit}, not {cell!r:.80}.") from None
                continue
            cells[scale.name] = cell
            if codes[a] == MISSING:
                codes[a] = standard.blank
            elif scale.attribute.type != "number":
                if codes[a] == scale.top:
                    notes.append(remark(scale.attribute, cell))
                    codes[a] = standard.unseen
                    suspect |= {} if codes[a] == UNKNOWN else {a: UNKNOWN}
            else:
                if standard.suspects(number := scale.number(cell)):
                    notes.append(remark(scale.attribute, number))
                    rare = standard.is_merely_rare(number)
                    suspect[a] = 1 + bisect_left(scale.cuts, standard.corrected(number)) if rare else UNKNOWN
                if a in self.inputs and (span := scale.span(cell)):
                    ranges[a] = censored_range(scale.attribute, span, number)
        if others:
            self._refuse_misspelt(others, cells)
        return notes

    def _compute(
        self, codes: list[int], cells: dict[str, object], suspect: dict[int, int], ranges: dict[int, Range], past: Past
    ) -> list[str]:
        """Work out the formulas. A result is unknown or suspect if an input is."""
        scales, notes = self._program.scales, []
        values = {
            scales[a].name: number_in(scales[a], cells.get(scales[a].name), codes[a]) for a in self._formula_inputs
        }
        for a, expression, sources in self.formulas:
            scale, standard = scales[a], self.standards[a]
            windowed = scale.attribute.reads_history
            result, tainted = past.get(a, (math.nan, False)) if windowed else (value_of(expression, values), False)
            cells[scale.name] = values[scale.name] = result
            if result != result:
                codes[a] = (
                    UNKNOWN if (windowed and not past) or any(codes[b] == UNKNOWN for b in sources) else standard.blank
                )
                continue
            codes[a] = 1 + bisect_left(scale.cuts, result)
            if tainted if windowed else any(b in suspect for b in sources):
                suspect[a] = UNKNOWN
            elif standard.suspects(result):
                notes.append(remark(scale.attribute, result))
                suspect[a] = UNKNOWN
            if not windowed and not ranges.keys().isdisjoint(sources):
                known = {self._names[b]: ranges.get(b) or (values[self._names[b]],) * 2 for b in sources}
                ranges[a] = range_of(expression, known)
        return notes

    @cached_property
    def formulas(self) -> list[tuple[int, Expression, list[int]]]:
        """Each computed attribute, its formula, and the attributes that the formula names."""
        trees = {a: self._program.scales[a].attribute.expression for a in self._program.computed}
        return [(a, tree, [self._names.index(name) for name in names_in(tree)]) for a, tree in trees.items()]

    @cached_property
    def _formula_inputs(self) -> set[int]:
        return {b for _, _, sources in self.formulas for b in sources}.difference(self._program.computed)

    def _refuse_misspelt(self, others: list[str], cells: dict[str, object]) -> None:
        """Other fields, such as an identifier, are welcome unless they look like an attribute that is left out."""
        absent = [self._program.scales[a].attribute for a in self._program.measured if self._names[a] not in cells]
        lacking = [name for item in absent for name in (item.name, item.listed_in) if name]
        for name in others if lacking else ():
            if self._set_aside.find(name) is None and (close := nearest(name, lacking, cutoff=0.75)):
                raise InputError(f"The knowledge base has no attribute {name!r}. Did you mean {close!r}?")
