"""Training cases in the names, types and values of a knowledge base that already exists."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.lists import list_key
from roughexpert.knowledge.quantities import label_and_unit, unit_key
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.scale import MISSING, Scale
from roughexpert.knowledge.seal import MINED_ID, Edits
from roughexpert.knowledge.values import Value, Vocabulary, case_key, number, text, tidy
from roughexpert.mining.folds import Study
from roughexpert.mining.history.labelling import cases_in
from roughexpert.mining.pipeline import frame_of, screened
from roughexpert.mining.provenance import independence, provenance_of
from roughexpert.mining.settings import Settings
from roughexpert.mining.several import each_note_once, settings_for_each, with_own_classes
from roughexpert.runtime.errors import InputError, listing, suggestion
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.kernels import Longs
from roughexpert.runtime.messages import note
from roughexpert.tables.cases import Column, Roles
from roughexpert.tables.matching import code_column
from roughexpert.tables.names import among, column_names
from roughexpert.tables.reading import Format


@dataclass(frozen=True, eq=False)
class Aligned:
    """`study` has what may be mined. `frame` has the same rows with every column, for rules that people wrote.
    Of a log it has all the readings, and the study's are at the positions `rows`.

    `settings` are those for all the decisions, and the study has its own share of them.
    """

    study: Study
    frame: pd.DataFrame
    provenance: dict[str, Any]
    settings: Settings

    @property
    def rows(self) -> Longs | slice:
        return self.study.cases.rows if self.study.cases.readings else slice(None)

    def gives(self, attribute: Attribute) -> bool:
        """Whether the table has the attribute's column, its list, or all that it is computed from."""
        if attribute.listed_in and list_key(attribute.listed_in) in self._list_keys:
            return True
        return all(name in self.frame for name in attribute.inputs or [attribute.name])

    @cached_property
    def _list_keys(self) -> set[str]:
        return set(map(list_key, self.frame.columns))


def is_touched(rule: Rule) -> bool:
    """Whether somebody has written, edited, named, annotated or switched off the rule, so that it must stay."""
    return not rule.enabled or rule.note is not None or rule.hand_written or not MINED_ID.fullmatch(rule.id)


def bearing_on(kb: KnowledgeBase, rules: Iterable[Rule]) -> list[Rule]:
    """The rules that are not those of a decision that is out of focus."""
    others = {decision.name for decision in kb.decisions} - {kb.decision}
    return [rule for rule in rules if rule.attribute not in others]


def aligned(
    kb: KnowledgeBase,
    cases: pd.DataFrame | PathLike,
    settings: Settings,
    format: Format | None,
    edits: Edits,
    keep_copies: bool,
) -> dict[str, Aligned]:
    """By decision: for those that the settings name, or else for all that the table has."""
    labels = {name: attribute.type for name, attribute in kb.attributes.items() if attribute.type == "category"}
    wanted = _wanted(kb, settings)
    frame = _renamed(frame_of(cases, replace(settings, types={**labels, **settings.types}), format), kb)
    names = frame.columns.tolist()
    lacking = [name for name in wanted if name not in names]
    if lacking == wanted or (lacking and settings.target is not None):
        raise InputError(f"The table has no column {lacking[0]!r}, the decision. {suggestion(lacking[0], names)}")
    if lacking:
        note(f"The table has no column {listing(map(repr, lacking))}, so the rules for that stay as they are.")
    for name in names:
        if name in kb.attributes and set(kb.attributes[name].missing).difference(settings.missing):
            frame = frame.copy(deep=False)
            frame[name] = _blanked(frame[name], kb.attributes[name])
    settings, present = _for_columns(settings, kb, names), tuple(d.name for d in kb.decisions if d.name in names)
    each = settings_for_each(replace(settings, target=present[0], targets=present * (len(present) > 1)))
    with each_note_once():
        found = [_study_for(kb.focused(own.target), frame, own, edits) for own in each]
        studies = with_own_classes([study for study, _ in found])
        tables = {}
        for whole, (_, record) in zip(studies, found, strict=True):
            if whole.cases.target.name in wanted:
                study = screened(whole, keep_copies)
                rows = frame if len(study) == len(frame) or study.cases.readings else frame.iloc[study.cases.rows]
                tables[study.cases.target.name] = Aligned(
                    study, rows, independence(study, keep_copies) | record, settings
                )
    return tables


def _wanted(kb: KnowledgeBase, settings: Settings) -> list[str]:
    names = [decision.name for decision in kb.decisions]
    given = [] if settings.target is None else settings.targets or [settings.target]
    if others := [name for name in given if not among([name], names)]:
        decided = listing(map(repr, names))
        raise InputError(f"The knowledge base decides {decided}, so the target cannot be {others[0]!r}. Omit it.")
    return [name for name in names if not given or among(given, [name])]


def _study_for(
    kb: KnowledgeBase, frame: pd.DataFrame, settings: Settings, edits: Edits
) -> tuple[Study, dict[str, Any]]:
    """The study of the decision in focus, and the record of its cases."""
    normal = settings.normal if kb.history is None or kb.target().default is None else text(kb.target().default)
    found = cases_in(frame, replace(settings, normal=normal), _roles(kb, settings, frame.columns.tolist(), edits))
    _refuse_other_units(kb, [column.attribute for column in found.columns], frame)
    target = _continued(kb.attributes[kb.decision], Column(found.target, found.decision + 1), deciding=True)
    kept = [c for c in found.columns if not (c.attribute.listed_in and is_deleted(kb, edits, c.attribute.name))]
    columns = tuple(_continued(kb.attributes.get(column.attribute.name), column) for column in kept)
    cases = replace(found, columns=columns, target=target.attribute, decision=target.cells - 1)
    return Study.of(frame, cases, settings), provenance_of(found)


def _refuse_other_units(kb: KnowledgeBase, found: Iterable[Attribute], frame: pd.DataFrame) -> None:
    """The unit is in the cells, or in a name such as `Torque [kNm]` that has taken the place of `Torque [Nm]`."""
    gone = {
        case_key(label_and_unit(name)[0] or name): item
        for name, item in kb.attributes.items()
        if item.unit and not item.formula and name not in frame
    }
    for new in found:
        if new.label is None:
            old = kb.attributes.get(new.name)
        else:
            old = None if new.name in kb.attributes else gone.get(case_key(new.label))
        if old is None or old.type != "number" or new.unit is None:
            continue
        if old.unit and unit_key(old.unit) != unit_key(new.unit):
            raise InputError(
                f"{new.name!r} is in {new.unit}, but the knowledge base has {old.name!r} in {old.unit}. "
                f"Convert the column to {old.unit}, or mine a new knowledge base."
            )
        if not old.unit and new.unit == "%":
            raise InputError(
                f"{new.name!r} is in %, but has no unit in the knowledge base, whose rules may mean 0.07 for 7%. "
                'Give it `unit: "%"` there, with its thresholds in percent, or mine a new knowledge base.'
            )


def _renamed(frame: pd.DataFrame, kb: KnowledgeBase) -> pd.DataFrame:
    """A column that differs from an attribute only in case or spacing takes its name."""
    given = frame.columns.tolist()
    names, known = column_names(given), list(kb.attributes)
    finder, taken = Vocabulary(known), set(names)
    for column, name in enumerate(names):
        if (a := finder.find(name)) is not None and known[a] not in taken:
            names[column] = known[a]
            taken.add(known[a])
    return frame if names == given else frame.set_axis(names, axis=1)


def _blanked(cells: "pd.Series[Any]", attribute: Attribute) -> "pd.Series[Any]":
    codes = np.empty(len(cells), np.int32)
    code_column(cells, Scale(replace(attribute, type="category")), codes)
    return cells.mask(codes == MISSING)


def _for_columns(settings: Settings, kb: KnowledgeBase, names: list[str]) -> Settings:
    """The settings without what they say of columns that the table used to have."""
    columns = [name for name, item in kb.attributes.items() if not (item.formula or item.listed_in)]
    gone = [name for name in (*columns, *kb.provenance.get("set_aside", ())) if name not in names]
    if not gone:
        return settings

    def left(given: Iterable[str]) -> list[str]:
        stale = among(gone, list(given)) - among(names, list(given))
        return [name for name in given if name not in stale]

    by_column: dict[str, Any] = {
        option: {name: getattr(settings, option)[name] for name in left(getattr(settings, option))}
        for option in ("types", "order", "cuts", "attribute_costs")
    }
    return replace(settings, ignore=tuple(left(settings.ignore)), **by_column)


def _roles(kb: KnowledgeBase, settings: Settings, names: list[str], edits: Edits) -> Roles:
    """A category stays one even if only digits are left in it. Other types may change, unless people rely on them.

    A column whose attribute somebody deleted stays out, and so does one that a formula computes.
    """
    relied_on = {name for rule in kb.rules if is_touched(rule) for name in _named(rule)}
    relied_on |= {place[1] for place in edits.values if place[0] == "attributes" and place[-1] in ("type", "limits")}
    relied_on |= {name for item in kb.attributes.values() for name in item.inputs}
    chosen = among(settings.types, names) if settings.types else set()
    open_to_choice = {*kb.provenance.get("set_aside", ()), *chosen} - {kb.decision}
    types = {
        name: attribute.type
        for name in names
        if (attribute := kb.attributes.get(name)) is not None and name not in open_to_choice
        if attribute.type == "category" or name in relied_on or name == kb.decision
    }
    roles = settings.roles
    left_out = [name for name in _consequences(kb) if name in names and name not in settings.targets]
    left_out += [name for name in names if is_deleted(kb, edits, name)]
    left_out += [name for name, item in kb.attributes.items() if item.formula and name in names]
    return replace(
        roles,
        target=kb.decision,
        classes=kb.target().classes,
        findings=[item for item in kb.attributes.values() if item.listed_in and item.name not in names],
        types={**types, **roles.types},
        ignore=(*roles.ignore, *left_out),
    )


def is_deleted(kb: KnowledgeBase, edits: Edits, name: str) -> bool:
    """Whether somebody removed the attribute of this name."""
    return name not in kb.attributes and edits.has_removed(("attributes", name, "type"))


def _named(rule: Rule) -> list[str]:
    return [rule.attribute, *(condition.attribute for condition in rule.conditions)]


def _consequences(kb: KnowledgeBase) -> list[str]:
    """The attributes that follow from the decision. A mined rule that tested one would close a cycle."""
    found = [kb.decision]
    others = [rule for rule in kb.rules if rule.attribute != kb.decision]
    for source in found:
        found += dict.fromkeys(r.attribute for r in others if source in _named(r) and r.attribute not in found)
    return found[1:]


def _continued(old: Attribute | None, column: Column, deciding: bool = False) -> Column:
    """The column with the old attribute's values first, in their order, and then its new ones."""
    new = column.attribute
    if old is None or old == new or (old.type != new.type and not deciding):
        return column
    missing = tuple(dict.fromkeys((*old.missing, *new.missing)))
    if old.type == "number" and not deciding:
        unit = old.unit or (None if new.label else new.unit)  # the cells have it, and so may those of new cases
        return Column(replace(old, range=new.range, unit=unit, missing=missing, blanks=new.blanks), column.cells)
    if new.ordered and not deciding and set(old.values) <= set(new.values):
        return Column(replace(old, values=new.values, ordered=True, missing=missing, blanks=new.blanks), column.cells)
    scale, values = Scale(replace(old, type="category") if old.type == "number" else old), list(old.values)
    codes = [MISSING]
    for value in new.values:
        if not 0 < (code := scale.code(value)) < scale.top:
            values.append(_typed_like(old, value))
            code = len(values)
        codes.append(code)
    attribute = replace(
        old,
        values=tuple(values),
        ordered=old.ordered and len(values) == scale.top - 1,
        missing=missing,
        blanks=new.blanks,
    )
    return Column(attribute, np.array(codes, np.int32)[column.cells])


def _typed_like(attribute: Attribute, value: Value) -> Value:
    try:
        if attribute.type != "boolean":
            return tidy(number(value)) if attribute.type == "number" else text(value)
    except ValueError:
        pass
    raise InputError(
        f"{attribute.name!r} is a {attribute.type} in the knowledge base, and the table has {text(value)!r}. "
        "Correct the cells, or make it `type: category` in the knowledge base."
    )
