"""The sheets of attributes and of decisions, read over what was exported."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, cast

from roughexpert.knowledge.attributes import Attribute, Kind
from roughexpert.knowledge.decisions import Decision, Outcome
from roughexpert.knowledge.values import TRUTHS, Value, Vocabulary, folded
from roughexpert.knowledge.yaml.parsing import Place
from roughexpert.publish.workbook.cells import Cell, Table
from roughexpert.publish.workbook.conditions import Spelling, values_in
from roughexpert.publish.workbook.contents import Content, attribute_row, class_row, reads_as, shown
from roughexpert.publish.workbook.ranges import Decimals
from roughexpert.runtime.errors import suggestion

Origins = dict[Place, Cell]
"""By its place in the knowledge base's file, the cell that a value came from."""

ADD_VALUE = "To add a value, put it in the attribute's list on the sheet Attributes."
_WORDS = {"Label": "label", "Unit": "unit", "Formula": "formula", "Listed in": "listed_in", "Question": "question"}
_KINDS = {"number": "number", "category": "category", "text": "category", "boolean": "boolean", "yes/no": "boolean"}


def is_unchanged(cell: Cell, exported: Content) -> bool:
    """A spreadsheet keeps fifteen digits of a number."""
    if exported is None or isinstance(exported, str):
        return reads_as(cell.text, exported)
    try:
        return math.isclose(Decimals(".").figure(cell.text), exported, rel_tol=1e-13)
    except ValueError:
        return False


def figure(cell: Cell, decimals: Decimals) -> float | None:
    with cell.blamed():
        return decimals.figure(cell.text) if cell.text else None


def _records(table: Table, titles: list[str], needed: int) -> Iterator[dict[str, Cell]]:
    """Each row's cells by their column's title. The first so many of the `titles` must be there, and be filled."""
    finder, columns = Vocabulary(titles), dict[str, int]()
    for column, title in table.header.texts.items():
        if (position := finder.find(title)) is not None:
            if columns.setdefault(titles[position], column) != column:
                raise table.header[column].error(f"an earlier column is also headed {title!r}.")
        elif not title.startswith("#"):
            problem = f"{title!r:.60} is not a column of this sheet. {suggestion(title, titles)}"
            raise table.header[column].error(f"{problem} A column whose heading starts with # is passed over.")
    for title in (title for title in titles[:needed] if title not in columns):
        raise table.header[0].error(f"this sheet needs a column headed {title!r}.")
    for row in table.rows:
        record = {title: row[column] for title, column in columns.items()}
        if any(cell.text for cell in record.values()):
            for title in (title for title in titles[:needed] if not record[title].text):
                raise record[title].error(f"the row needs its {title.lower()}.")
            yield record


def _changed(record: dict[str, Cell], exported: Mapping[str, Content]) -> dict[str, Cell]:
    return {title: cell for title, cell in record.items() if not is_unchanged(cell, exported[title])}


def attributes_of(
    table: Table, old: Mapping[str, Attribute], decimals: Decimals, origins: Origins
) -> dict[str, Attribute]:
    names, found = {shown(name).strip(): name for name in old}, dict[str, Attribute]()
    for record in _records(table, list(attribute_row(Attribute("", "number"))), 1):
        name = names.get(record["Attribute"].text, record["Attribute"].text)
        if name in found:
            raise record["Attribute"].error(f"an earlier row also declares {name!r}.")
        origins["attributes", name] = record["Attribute"]
        keys = _WORDS | {"Values": "values", "Lowest": "limits"}
        origins |= {("attributes", name, key): record[title] for title, key in keys.items() if title in record}
        found[name] = _attribute(name, record, old.get(name), decimals)
    return found


def _attribute(name: str, record: dict[str, Cell], old: Attribute | None, decimals: Decimals) -> Attribute:
    cell = record.get("Type") or record["Attribute"]._replace(text=old.type if old else "")
    if (kind := _KINDS.get(folded(cell.text))) is None:
        raise cell.error(f"the type of {name!r} must be number, category or boolean, not {cell.text!r:.40}.")
    if old is None or old.type != kind:
        old = Attribute(name, cast(Kind, kind), (False, True) if kind == "boolean" else ())
    changed = _changed(record, attribute_row(old))
    fields: dict[str, Any] = {key: changed[title].text or None for title, key in _WORDS.items() if title in changed}
    if "Formula" in changed:
        fields |= {"formula": changed["Formula"].text.lstrip("= ") or None, "range": None}
    if "Values" in changed and kind != "boolean":
        with changed["Values"].blamed():
            fields["values"] = values_in(changed["Values"].text, kind, decimals)
    ends = zip(("Lowest", "Highest"), old.limits or (None, None), strict=True)
    limits = tuple(figure(changed[title], decimals) if title in changed else end for title, end in ends)
    return replace(old, **fields, limits=None if limits == (None, None) != old.limits else cast(Any, limits))


def decisions_of(
    table: Table, old: tuple[Decision, ...], attributes: dict[str, Attribute], decimals: Decimals, origins: Origins
) -> tuple[Decision, ...]:
    """A decision with no row is no longer one. A class with no row keeps its figures."""
    names, before = Vocabulary(map(shown, attributes)), {decision.name: decision for decision in old}
    found, seen = dict[str, Decision](), set[tuple[str, Value]]()
    for record in _records(
        table, ["Decision", "Value", "Default", "Advice", "Cost of missing", "Base score", "Past cases"], 2
    ):
        if (position := names.find(written := record["Decision"].text)) is None:
            raise record["Decision"].error(f"{written!r:.60} is not an attribute. {suggestion(written, attributes)}")
        attribute = list(attributes.values())[position]
        name, exported = attribute.name, before.get(attribute.name, Decision(attribute))
        if name not in found:
            outcomes = {label: outcome for label, outcome in exported.outcomes.items() if label in attribute.values}
            found[name] = replace(exported, attribute=attribute, default=None, outcomes=outcomes)
        label = value_in(record["Value"], Spelling(attribute, decimals, ADD_VALUE))
        if (name, label) in seen:
            raise record["Value"].error(f"an earlier row is also about {record['Value'].text}.")
        seen.add((name, label))
        for prefix in ((), ("decisions", name)):
            origins[*prefix, "classes", str(label)] = record.get("Cost of missing", record["Value"])
        found[name] = _with_class(found[name], label, record, _changed(record, class_row(exported, label)), decimals)
    if not found:
        raise table.header[0].error("this sheet needs a row for at least one value of a decision.")
    return tuple(found.values())


def value_in(cell: Cell, spelling: Spelling) -> Value:
    """One of an attribute's values, as it was exported or as somebody typed it."""
    with cell.blamed():
        try:
            return spelling.value(cell.text)
        except ValueError:
            for value in (x for x in spelling.attribute.values if reads_as(cell.text, spelling.of_value(x))):
                return value
            raise


def _with_class(
    decision: Decision, label: Value, record: dict[str, Cell], changed: dict[str, Cell], decimals: Decimals
) -> Decision:
    if (cell := record.get("Default")) and cell.text:
        if (is_default := (TRUTHS | {"x": True, "default": True}).get(folded(cell.text))) is None:
            raise cell.error(f"write yes or nothing under Default, not {cell.text!r:.40}.")
        if is_default and decision.default is not None:
            raise cell.error(f"{decision.name} has a default in an earlier row. Keep one.")
        decision = replace(decision, default=label) if is_default else decision
    fields: dict[str, Any] = {"advice": changed["Advice"].text or None} if "Advice" in changed else {}
    for title, key in (("Cost of missing", "cost"), ("Base score", "base")):
        if title in changed:
            number = figure(changed[title], decimals)
            fields[key] = getattr(Outcome(), key) if number is None else number
    if (outcome := replace(decision.outcome(label), **fields)) == decision.outcome(label):
        return decision
    return replace(decision, outcomes={**decision.outcomes, label: outcome})
