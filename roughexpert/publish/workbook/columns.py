"""What each column of a decision table is for."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.values import Vocabulary, folded, spaced
from roughexpert.publish.workbook import contents
from roughexpert.publish.workbook.cells import Table
from roughexpert.publish.workbook.conditions import is_any
from roughexpert.publish.workbook.ranges import Phrase
from roughexpert.runtime.errors import suggestion
from roughexpert.runtime.messages import note

FIGURES = ("weight", "layer", "support", "confidence", "coverage")
OTHERWISE = ("else", "otherwise", "default")
_OWN = {
    **dict.fromkeys(("rule", "id", "rule id", "rule no", "rule no.", "rule name", "no.", "nr", "nr.", "#"), "id"),
    **dict.fromkeys(("note", "notes", "comment", "comments", "remark", "remarks"), "note"),
    **dict.fromkeys(("review", "accept", "enabled"), "review"),
    **dict.fromkeys(("advice", "recommendation"), "advice"),
    **{name: name for name in FIGURES},
    folded(contents.SENTENCE): "sentence",
}
_ROLE = re.compile(r"(?:(if|when)|then)[\s:]+(.+)", re.IGNORECASE | re.DOTALL)


class Columns(NamedTuple):
    """By column, the attributes of `conditions` and `conclusions`; and the column of each of a rule's `own` fields."""

    conditions: dict[int, str]
    conclusions: dict[int, str]
    own: dict[str, int]


class Headings:
    """Finds an attribute by its name or label, with or without its unit or formula."""

    def __init__(self, attributes: Mapping[str, Attribute], exported: KnowledgeBase | None) -> None:
        titles = contents.headings(exported) if exported else {}
        self._exact = {spaced(contents.shown(title)): name for name, title in titles.items() if name in attributes}
        names = {name: name for name in attributes}
        for name, item in attributes.items():
            for title in (item.title, f"{item.title} ({name})"):
                names.setdefault(title, name)
        self._names, self._finder, self._attributes = list(names.values()), Vocabulary(names), attributes

    def find(self, heading: str) -> str | None:
        if (name := self._exact.get(spaced(heading))) is not None:
            return name
        plain = heading.partition(" = ")[0]
        for spelling in (heading, plain):
            if (position := self._finder.find(spelling)) is not None:
                return self._names[position]
        label, _, unit = plain.removesuffix("]").rpartition(" [")
        name = None if (position := self._finder.find(label)) is None else self._names[position]
        return name if name and self._attributes[name].unit == unit else None


def columns_of(
    table: Table,
    headings: Headings,
    known: Collection[str] | None,
    targets: Collection[str],
    concluded: Collection[str],
) -> Columns:
    """With `known` attributes no other may occur.

    A heading with no `if` or `then` is a conclusion if it is among the `targets`, or is `concluded` and has no `then`
    column. Failing all that, the last is.
    """
    titles = _titles(table)
    is_marked = any((found := _ROLE.fullmatch(title)) and found[1] for title in titles.values())
    columns, unmarked, new_names = Columns({}, {}, {}), dict[int, str](), dict[str, str]()
    for column, title in titles.items():
        cell, field = table.header[column], _OWN.get(folded(title).rstrip("_"))
        is_attribute = not is_marked and (headings.find(title) is not None or title in targets)
        if field and not is_attribute and (is_marked or not _holds_conditions(table, column, field)):
            if field == "note" and field in columns.own and known is None:
                note(f"Passed over the column {title!r}, since an earlier one holds the notes.")
            elif columns.own.setdefault(field, column) != column:
                raise cell.error(f"an earlier column already holds the rules' {field}.")
            continue
        role = None if is_attribute else _ROLE.fullmatch(title)
        heading = role[2] if role else title
        if (name := headings.find(heading)) is None and known is not None:
            advice = "Declare a new one on the sheet Attributes, or start the heading with # to pass the column over."
            raise cell.error(f"{heading!r:.60} is not an attribute. {suggestion(heading, known)} {advice}")
        typed = spaced(heading.partition(" = ")[0])
        own = unmarked if not role else columns.conditions if role[1] else columns.conclusions
        own[column] = name or new_names.setdefault(folded(typed), typed)

    named = [*unmarked.values(), *columns.conclusions.values()]
    chosen = [headings.find(name) or new_names.get(folded(name), name) for name in targets]
    if absent := [name for name in chosen if name not in named]:
        raise table.header[0].error(f"no column is headed {absent[0]!r}. {suggestion(absent[0], named)}")
    _share_out(table, columns, unmarked, {*chosen, *concluded})
    return columns


def _titles(table: Table) -> dict[int, str]:
    """The headings of the columns that are read. One with none, to the left of the table, numbers its rules."""
    header = table.header.texts
    titles = {column: title for column, title in header.items() if title == "#" or title[0] != "#"}
    for cell in (row[column] for row in table.rows for column in row.texts.keys() - header.keys()):
        if cell.column > min(header):
            raise cell.error("this column has no heading. Give it one, which may start with # to pass it over.")
        titles[cell.column] = "rule"
    return dict(sorted(titles.items()))


def _share_out(table: Table, columns: Columns, unmarked: dict[int, str], concluded: set[str]) -> None:
    """Add the columns that have no `if` or `then` to the conditions or the conclusions."""
    concluded = concluded.difference(columns.conclusions.values())
    for column, name in unmarked.items():
        (columns.conclusions if name in concluded else columns.conditions)[column] = name
    if not columns.conclusions:
        if not unmarked:
            raise table.header[0].error("no column holds the conclusions. Head one `then NAME`.")
        columns.conclusions[max(unmarked)] = last = columns.conditions.pop(max(unmarked))
        note(f"Took {last!r}, the last column, as the decision. If that is wrong, head another `then NAME`, or use -t.")
    first: dict[str, int] = {}
    for column, name in columns.conclusions.items():
        if first.setdefault(name, column) != column:
            raise table.header[column].error(f"an earlier column also concludes {name!r}.")


def _holds_conditions(table: Table, column: int, field: str) -> bool:
    """A patient's weight is no rule's weight."""
    phrases = [Phrase.of(row.texts[column]) for row in table.rows if not is_any(row.texts.get(column, ""))]
    has_figures = not phrases or any(own and own.shape == "N" and own.units in ([], ["%"]) for own in phrases)
    return field in FIGURES and (not has_figures or any(own and own.is_comparison for own in phrases))
