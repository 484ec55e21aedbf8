"""From an exported workbook, or a decision table that somebody typed, to a knowledge base."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase, loads
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.profile import Profile
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.schemes import BEST, SCORE
from roughexpert.knowledge.values import Vocabulary
from roughexpert.knowledge.yaml.fields import Unfit
from roughexpert.knowledge.yaml.writing import dumps
from roughexpert.publish.workbook import contents
from roughexpert.publish.workbook.cells import Book, Table
from roughexpert.publish.workbook.column_types import attribute_in
from roughexpert.publish.workbook.columns import Columns, Headings, columns_of
from roughexpert.publish.workbook.conditions import Spelling
from roughexpert.publish.workbook.declarations import ADD_VALUE, Origins, attributes_of, decisions_of
from roughexpert.publish.workbook.ranges import Decimals
from roughexpert.publish.workbook.rules import RuleRows
from roughexpert.publish.workbook.writing import workbook
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike
from roughexpert.tables.formats.grid import Format
from roughexpert.tables.formats.opening import opened, reported

_DECIMAL_COMMA = re.compile(r"(?<![\w,])\d+,(\d{1,2}|\d{4,})(?![\d,])")


class Reading(NamedTuple):
    """The knowledge base that a file gives, and the one that it was `exported` from, if any.

    `verdicts` counts the rules that were accepted (True) and rejected (False).
    """

    kb: KnowledgeBase
    exported: KnowledgeBase | None
    verdicts: Counter[bool]


def read_rules(
    path: PathLike, format: Format, targets: Collection[str] = (), existing: KnowledgeBase | None = None
) -> Reading:
    """A typed table is read over the `existing` knowledge base, if it concludes one of that one's decisions."""
    if format.decimal not in (None, ".", ","):
        raise InputError(f"--decimal takes a point or a comma, not {format.decimal!r}.")
    with reported(path), opened(path) as stream:
        book = Book(stream, path, format)
        if contents.SOURCE in book.sheets:
            return _exported(book, format)
        table = Table.of(book.rows(), format.header)
        return _typed(table, _decimals(table, format), targets, existing)


def is_untouched(path: Path) -> bool:
    """Whether a file is just as it was exported. One that a spreadsheet has saved may hold comments or colours."""
    try:
        with opened(path) as stream:
            book = Book(stream, path, Format())
            return contents.SOURCE in book.sheets and workbook(_source(book)) == path.read_bytes()
    except InputError:
        return False


def _source(book: Book) -> KnowledgeBase:
    return contents.unpacked(row[0].text for row in book.rows(contents.SOURCE))


def _decimals(table: Table, format: Format) -> Decimals:
    return Decimals(
        format.decimal, any(_DECIMAL_COMMA.search(cell) for row in table.rows for cell in row.texts.values())
    )


def _exported(book: Book, format: Format) -> Reading:
    base, origins, names = _source(book), Origins(), list(book.sheets)

    def sheet(name: str) -> Table:
        if (position := Vocabulary(names).find(name)) is None:
            raise InputError(f"The workbook has lost its sheet {name!r}. If that was renamed, give it this name again.")
        return Table.of(book.rows(names[position]), format.header if name == contents.RULES else None)

    table = sheet(contents.RULES)
    decimals = _decimals(table, format)
    attributes = attributes_of(sheet(contents.ATTRIBUTES), base.attributes, decimals, origins)
    decisions = decisions_of(sheet(contents.DECISIONS), base.decisions, attributes, decimals, origins)
    columns = columns_of(table, Headings(attributes, base), attributes, (), ())
    rows = _rows(table, columns, attributes, base, decimals, ADD_VALUE, "new")
    kb = replace(base, attributes=attributes, decisions=decisions, profile=_profile(base, attributes))
    return Reading(_completed(kb, rows, origins), base, rows.verdicts)


def _typed(table: Table, decimals: Decimals, targets: Collection[str], base: KnowledgeBase | None) -> Reading:
    if base is not None:
        headings = Headings(base.attributes, None)
        named = {headings.find(re.sub(r"(?i)^then[\s:]+", "", title)) for title in table.header.texts.values()}
        base = base if any(decision.name in named for decision in base.decisions) else None
    attributes = dict(base.attributes) if base else {}
    concluded = {*(rule.attribute for rule in base.rules), *(item.name for item in base.decisions)} if base else ()
    columns = columns_of(table, Headings(attributes, None), None, targets, concluded)
    origins = Origins()
    for column, name in sorted([*columns.conditions.items(), *columns.conclusions.items()]):
        origins.setdefault(("attributes", name), table.header[column])
        if name not in attributes:
            attributes[name] = attribute_in(table, columns, name)
    remedy = "To add a value, declare it in the knowledge base." * bool(base)
    rows = _rows(table, columns, attributes, base, decimals, remedy, "rule")
    if not rows.rules:
        raise InputError("The table has no rules, only a header.")
    if base is not None:
        return Reading(_completed(replace(base, attributes=attributes), rows, origins), None, rows.verdicts)

    chosen, names = Vocabulary(targets), list(columns.conclusions.values())
    final = [name for name in names if chosen.find(name) is not None] or [
        name for name in names if name not in columns.conditions.values()
    ]
    scheme = SCORE if any(rule.weight is not None for rule in rows.rules.values()) else BEST
    decisions = tuple(Decision(attributes[name], scheme) for name in final or names[-1:])
    return Reading(_completed(KnowledgeBase(decisions, attributes, ()), rows, origins), None, rows.verdicts)


def _rows(
    table: Table,
    columns: Columns,
    attributes: Mapping[str, Attribute],
    base: KnowledgeBase | None,
    decimals: Decimals,
    remedy: str,
    prefix: str,
) -> RuleRows:
    rows = RuleRows(
        columns, {name: Spelling(item, decimals, remedy) for name, item in attributes.items()}, base, decimals
    )
    rows.read(table, prefix)
    return rows


def _profile(base: KnowledgeBase, attributes: Mapping[str, Attribute]) -> Profile | None:
    """Without the attributes whose formulas are no longer those of training."""
    if base.profile is None:
        return None
    same = {name for name, item in attributes.items() if item.formula == base.attributes.get(name, item).formula}
    return replace(
        base.profile, attributes={name: own for name, own in base.profile.attributes.items() if name in same}
    )


def _completed(kb: KnowledgeBase, rows: RuleRows, origins: Origins) -> KnowledgeBase:
    """With the rules, and checked as any file is. A fault is laid at the cell that it came from."""
    steps = rows.defaults.keys() - {decision.name for decision in kb.decisions}  # only a decision has a `default`
    last = [Rule(f"otherwise {name}", (), name, value) for name, value in rows.defaults.items() if name in steps]
    kb = replace(kb, rules=(*rows.rules.values(), *last))
    for decision in kb.decisions:
        advice = {label: words for (name, label), words in rows.advice.items() if name == decision.name}
        outcomes = {label: replace(decision.outcome(label), advice=words) for label, words in advice.items()}
        default = rows.defaults.get(decision.name, decision.default)
        kb = kb.with_decision(replace(decision, default=default, outcomes={**decision.outcomes, **outcomes}))
    try:
        return loads(dumps(kb))
    except InputError as error:
        if not isinstance(fault := error.__context__, Unfit):
            raise
        origins = origins | rows.origins
        cells = (origins.get(fault.place[:length]) for length in range(len(fault.place), 0, -1))
        cell = next(filter(None, cells), None)
        raise (cell.error(str(fault)) if cell else InputError(str(fault))) from None
