"""How a new case's names and values meet the knowledge base's."""

import math
from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from roughexpert.inference.evaluators import Evaluator, evaluator
from roughexpert.inference.memory import Recent
from roughexpert.inference.program import UNKNOWN, Program
from roughexpert.inference.standing import Evidence, Standard, censored_range, remark, span_of, standards
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.formulas import Expression, Range, names_in, range_of, rounded
from roughexpert.knowledge.lists import FindingList, list_key, lists_in
from roughexpert.knowledge.scale import MISSING, Scale
from roughexpert.knowledge.values import Vocabulary, folded, is_missing, text
from roughexpert.knowledge.wording import either
from roughexpert.runtime.errors import InputError, listing, nearest, suggestion

MOST_LAYOUTS = 32
EXACT = 2.0**53  # up to here an int compares as its float does

Past = Mapping[int, tuple[float, bool]]
"""By attribute, the result of each formula over a history, and whether it rests on an impossible value."""


def number_in(scale: Scale, cell: object, code: int) -> float:
    """A formula's input. A boolean is 0 or 1."""
    if scale.attribute.type == "boolean":
        return code - 1.0 if MISSING < code < scale.top else math.nan
    return scale.number(cell) if code > MISSING else math.nan


Reading = tuple[Evidence, dict[str, Any], list[str]]
"""A case's evidence, its cells by their attributes' own names, computed ones too, and notes on unusual ones."""


class _Layout(NamedTuple):
    """How to read the cases that have the same fields.

    Each field in `moved` gets its attribute's own name, or is dropped. `numbers` has each attribute's name, position,
    cuts and the ends of its usual numbers. `labels` has each one's name, position and `label_codes`.
    """

    moved: list[tuple[str, str | None]]
    numbers: list[tuple[str, int, tuple[float, ...], float, float]]
    labels: list[tuple[str, int, dict[object, int]]]


def label_codes(scale: Scale, standard: Standard) -> dict[object, int]:
    """The codes of None, and of a category's values as the knowledge base spells them."""
    # A dict takes True for 1 and False for 0, so those are left out where they mean different things.
    values = (v for v in scale.attribute.values if v not in (0, 1) or scale.code(bool(v)) == scale.code(int(v)))
    return {cell: scale.code(cell) or standard.blank for cell in (None, *values, *map(text, scale.attribute.values))}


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
        self._layouts = Recent[tuple[str, ...], _Layout](MOST_LAYOUTS)
        self._label_codes: dict[int, dict[object, int]] = {}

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
        unseen = self._unlist(cells) if self._lists else ()
        moved, numbers, labels = self._layouts.get(names := tuple(cells)) or self._lay_out(names)
        for name, own in moved:
            cell = cells.pop(name)
            if own is not None:
                cells[own] = cell
        codes, unusual = [UNKNOWN] * len(self._names), []
        for name, a, cuts, low, high in numbers:
            cell = cells[name]
            if (isinstance(cell, float) or type(cell) is int) and low <= cell <= high:
                codes[a] = 1 + bisect_left(cuts, cell)
            else:
                unusual.append(a)
        for name, a, known in labels:
            try:
                codes[a] = known[cells[name]]
            except (KeyError, TypeError):
                unusual.append(a)
        suspect: dict[int, int] = {}
        ranges: dict[int, Range] = {}
        notes = self._judge(sorted(unusual), codes, cells, suspect, ranges) if unusual else []
        notes += unseen
        if self._program.computed:
            notes += self._compute(codes, cells, suspect, ranges, past or {})
        if self.profiled and max(codes) <= MISSING:
            codes = [UNKNOWN] * len(codes)  # blanks are no evidence in a row that is all blank
        if not (suspect or ranges):
            return Evidence(tuple(codes)), cells, notes
        spans = tuple((a, span_of(self._program.scales[a], ranges[a])) for a in sorted(ranges))
        return Evidence(tuple(codes), tuple(sorted(suspect.items())), spans), cells, notes

    def _lay_out(self, names: tuple[str, ...]) -> _Layout:
        layout, given, others = _Layout([], [], []), set(), []
        for name in names:
            if (a := self.position(name)) is None:
                others.append(text(name))
            if a is None or a in self.ignored:
                layout.moved.append((name, None))
                continue
            scale, standard, own = self._program.scales[a], self.standards[a], self._names[a]
            if a in given:
                raise InputError(f"The case gives {own!r} twice.")
            given.add(a)
            if name != own:
                layout.moved.append((name, own))
            if scale.attribute.type != "number":
                if a not in self._label_codes:
                    self._label_codes[a] = label_codes(scale, standard)
                layout.labels.append((own, a, self._label_codes[a]))
            elif scale.attribute.missing:  # any number may stand for a blank, so none is taken as it is
                layout.numbers.append((own, a, (), 1, 0))
            else:
                layout.numbers.append((own, a, scale.cuts, max(standard.low, -EXACT), min(standard.high, EXACT)))
        if others:
            self._refuse_misspelt(others, given)
        return self._layouts.keep(names, layout)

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
        attributes: list[int],
        codes: list[int],
        cells: dict[str, object],
        suspect: dict[int, int],
        ranges: dict[int, Range],
    ) -> list[str]:
        """Add these attributes to the other arguments, and give the notes on them. `ranges` is for censored numbers."""
        notes = []
        for a in attributes:
            cell, scale, standard = cells[self._names[a]], self._program.scales[a], self.standards[a]
            if cell is None or (type(cell) is float and cell != cell):
                codes[a] = standard.blank
                continue
            if isinstance(cell, list | tuple | dict | set):
                raise InputError(f"{scale.name!r} takes one value, not {cell!r:.80}.")
            try:
                codes[a] = scale.code(cell)
            except ValueError:
                if a in self.inputs:
                    raise InputError(f"{scale.name!r} takes a number{scale.in_unit}, not {cell!r:.80}.") from None
                del cells[scale.name]
                continue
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
        return notes

    def _compute(
        self, codes: list[int], cells: dict[str, object], suspect: dict[int, int], ranges: dict[int, Range], past: Past
    ) -> list[str]:
        """Work out the formulas. A result is unknown or suspect if an input is."""
        scales, notes = self._program.scales, []
        values = {name: number_in(scales[a], cells.get(name), codes[a]) for name, a in self.formula_inputs}
        mended = {self._names[a]: self._mended(a, values) for a in suspect if self._names[a] in values}
        for name, a, evaluate, sources in self.evaluators:
            scale, standard, windowed = scales[a], self.standards[a], evaluate is None
            result, tainted = past.get(a, (math.nan, False)) if evaluate is None else (rounded(evaluate(values)), False)
            cells[name] = values[name] = result
            if result != result:
                codes[a] = (
                    UNKNOWN if (windowed and not past) or any(codes[b] == UNKNOWN for b in sources) else standard.blank
                )
                continue
            codes[a] = 1 + bisect_left(scale.cuts, result)
            if tainted if windowed else suspect and not suspect.keys().isdisjoint(sources):
                number = mended[name] = math.nan if evaluate is None else rounded(evaluate(values | mended))
                suspect[a] = 1 + bisect_left(scale.cuts, number) if number == number else UNKNOWN
            elif not standard.low <= result <= standard.high and standard.suspects(result):
                notes.append(remark(scale.attribute, result))
                suspect[a], mended[name] = UNKNOWN, math.nan
            if ranges and not windowed and not ranges.keys().isdisjoint(sources):
                known = {self._names[b]: ranges.get(b) or (values[self._names[b]],) * 2 for b in sources}
                ranges[a] = range_of(scale.attribute.expression, known)
        return notes

    def _mended(self, a: int, values: dict[str, float]) -> float:
        """A suspect input with its decimal point corrected, or NaN if it could be anything."""
        standard, number = self.standards[a], values[self._names[a]]
        return standard.corrected(number) if standard.is_merely_rare(number) else math.nan

    @cached_property
    def formulas(self) -> list[tuple[int, Expression, list[int]]]:
        """Each computed attribute, its formula, and the attributes that the formula names."""
        trees = {a: self._program.scales[a].attribute.expression for a in self._program.computed}
        return [(a, tree, [self._names.index(name) for name in names_in(tree)]) for a, tree in trees.items()]

    @cached_property
    def evaluators(self) -> list[tuple[str, int, Evaluator | None, list[int]]]:
        """The `formulas` by name, ready to run. One that reads a history has no evaluator: a Monitor works it out."""
        windowed = {a for a in self._program.computed if self._program.scales[a].attribute.reads_history}
        return [(self._names[a], a, None if a in windowed else evaluator(tree), own) for a, tree, own in self.formulas]

    @cached_property
    def formula_inputs(self) -> list[tuple[str, int]]:
        named = {b for _, _, evaluate, sources in self.evaluators if evaluate for b in sources}
        return [(self._names[a], a) for a in named.difference(self._program.computed)]

    def _refuse_misspelt(self, others: list[str], given: set[int]) -> None:
        """Other fields, such as an identifier, are welcome unless they look like an attribute that is left out."""
        absent = [self._program.scales[a].attribute for a in self._program.measured if a not in given]
        lacking = [name for item in absent for name in (item.name, item.listed_in) if name]
        for name in others if lacking else ():
            if self._set_aside.find(name) is None and (close := nearest(name, lacking, cutoff=0.75)):
                raise InputError(f"The knowledge base has no attribute {name!r}. Did you mean {close!r}?")
