"""A knowledge base as an Excel workbook."""

import io
import math
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range_abs, xl_rowcol_to_cell

from roughexpert.knowledge import listing
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.rules import Rule
from roughexpert.publish.workbook import contents
from roughexpert.publish.workbook.conditions import Spelling
from roughexpert.publish.workbook.contents import ACCEPT, MOST_RULES, REJECT, SENTENCE, Content, shown
from roughexpert.runtime.errors import InputError

MOST_COLUMNS = 16_000
ALL_SHOWN = 40  # up to so many attributes, even those that no rule tests get a column
SPARE_ROWS = 200  # that have lists to pick from, for new rules
_COLOURS = {"own": "#E7E6E6", "yours": "#FFF2CC", "if": "#DDEBF7", "then": "#E2EFDA"}
_NUMBER_HINT = "For example > 4.5, <= 80, 2..5, or < 1 or > 9. Empty means any."

_LINE, _MOST_LINES = 15, 12  # points, and lines of one row
_PAGE = 170  # characters that can be read across a printed page

_HOW_TO = {
    "accept or reject a rule": "Pick under Review. A rejected rule is kept, but switched off.",
    "say why": "Write under Note. The note is shown with the rule from then on.",
    "correct a rule": 'Change its "if" and "then" cells. Its sentence stays as it was exported, and is not read back.',
    "add a rule": "Fill an empty row. It needs no name.",
    "test another attribute": 'Add a column headed "if NAME". A new attribute or value goes on the sheet Attributes.',
    "bring the changes back": "Save the workbook, and run: roughexpert import THIS.xlsx -o KNOWLEDGE-BASE.yaml",
}
_FORMS = {
    "nothing, or *": "any value",
    "> 4.5": "above 4.5. Also >=, < and <=, and a decimal comma",
    "2..5": "from 2 to 5, both included",
    "> 2 and <= 5": "above 2, up to and including 5",
    "< 1 or > 9": "either",
    "milky, dark": 'any of these values. Put one that has a comma in quotes: "a, b"',
    "not milky, dark": "any value but these",
    "yes": "it is so, or the case has this finding. Also no",
    "missing": "the case has no value. Also not missing",
}
_FIGURES = {
    "Weight": "what the rule adds to the score of its conclusion",
    "Layer": "a whole number. Lower layers decide first",
    "Confidence": "the share of the matching cases in which the rule was right",
    "Support": "the past cases in which it was right",
    "Coverage": "the share of its conclusion's past cases that the rule covers",
}


class Column(NamedTuple):
    """`choices` are offered in a list, and are all that may be typed if it is `closed`."""

    title: str
    kind: str = "yours"
    number_format: str = "@"
    choices: Sequence[str] = ()
    closed: bool = False
    hint: str | None = None
    least: int = 9
    most: int = 24


def workbook(kb: KnowledgeBase) -> bytes:
    stream = io.BytesIO()
    with Workbook(stream, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same rules give the same bytes
        writer = _Writer(book)
        writer.rules(kb)
        writer.declarations(kb)
        writer.guide(kb)
        writer.source(kb)
    return stream.getvalue()


class _Writer:
    def __init__(self, book: Any) -> None:
        self._book, self._listed = book, 0
        self._sheets = {name: book.add_worksheet(name) for name in contents.SHEETS}
        self._style = cache(lambda **style: book.add_format({"valign": "top", "text_wrap": True, **style}))
        for name in (contents.LISTS, contents.SOURCE):
            self._sheets[name].hide()

    def rules(self, kb: KnowledgeBase) -> None:
        titles, spellings = contents.headings(kb), {name: Spelling(item) for name, item in kb.attributes.items()}
        concluded = dict.fromkeys([*(rule.attribute for rule in kb.rules), *(item.name for item in kb.decisions)])
        used = {test.attribute for rule in kb.rules for test in rule.conditions}
        tested = [name for name in kb.attributes if name in used]
        if len(kb.attributes) <= ALL_SHOWN:
            tested += [name for name in kb.attributes if name not in used and name not in concluded]
        if len(kb.rules) > MOST_RULES or len(tested) + len(concluded) > MOST_COLUMNS:
            raise InputError(f"A workbook is limited to {MOST_RULES:,} rules, on {MOST_COLUMNS:,} attributes.")

        def has(figure: str) -> bool:
            return any(getattr(rule, figure) is not None for rule in kb.rules)

        figures = {
            "weight": (has("weight") or any(item.scheme.weighted for item in kb.decisions))
            and Column("Weight", number_format="General"),
            "layer": has("layer") and Column("Layer", number_format="General"),
            "confidence": Column("Confidence", number_format="0.0%", least=12),
            "support": has("support") and Column("Support", "own", "General"),
            "coverage": has("coverage") and Column("Coverage", "own", "0.0%", least=11),
        }
        columns: dict[object, Column] = {
            "id": Column("Rule", least=6),
            "sentence": Column(SENTENCE, "own", least=30, most=56),
            **{name: column for name, column in figures.items() if column},
            "review": Column("Review", choices=(ACCEPT, REJECT), closed=True),
            "note": Column("Note", least=20, most=30),
            **{("if", name): _column("if", titles[name], spellings[name]) for name in tested},
            **{("then", name): _column("then", titles[name], spellings[name]) for name in concluded},
        }

        def row(rule: Rule) -> dict[object, Content]:
            return {
                "id": rule.id,
                "sentence": str(rule),
                "review": None if rule.enabled else REJECT,
                **{name: getattr(rule, name) for name in ("note", *figures)},
                **{("if", test.attribute): spellings[test.attribute].of_condition(test) for test in rule.conditions},
                ("then", rule.attribute): spellings[rule.attribute].of_value(rule.decision),
            }

        sheet = self._table(contents.RULES, columns, list(map(row, kb.rules)))
        sheet.freeze_panes(1, 2)
        review = xl_rowcol_to_cell(1, list(columns).index("review"), col_abs=True)
        rejected = {"type": "formula", "criteria": f'={review}="{REJECT}"'}
        struck = self._book.add_format({"font_strikeout": True, "font_color": "#808080"})
        sheet.conditional_format(1, 0, len(kb.rules) + SPARE_ROWS, 1, {**rejected, "format": struck})

    def declarations(self, kb: KnowledgeBase) -> None:
        special = [
            Column("Type", choices=("number", "category", "boolean"), closed=True, least=10),
            *(Column(title, most=45) for title in ("Values", "Formula", "Question")),
            *(
                Column(title, number_format="General")
                for title in ("Lowest", "Highest", "Cost of missing", "Base score")
            ),
            Column("Default", choices=("yes",), hint="The decision when no rule matches."),
            Column("Advice", least=40, most=70),
            Column("Past cases", "own", "General"),
        ]
        known = {column.title: column for column in special}
        unused = () if any(item.scheme.weighted for item in kb.decisions) else ("Base score",)
        sheets = {
            contents.ATTRIBUTES: [contents.attribute_row(attribute) for attribute in kb.attributes.values()],
            contents.DECISIONS: [contents.class_row(item, label) for item in kb.decisions for label in item.classes],
        }
        for name, rows in sheets.items():
            self._table(
                name, {title: known.get(title, Column(title)) for title in rows[0] if title not in unused}, rows
            )

    def guide(self, kb: KnowledgeBase) -> None:
        wins = {"your own rules": "Those with no weight or layer come first, and the topmost that matches decides."}
        for item in kb.decisions:
            wins[item.attribute.title] = f"{listing.resolution(kb, item)} {listing.otherwise(item)}"
        sections = {
            ("To", "Do this on the sheet Rules"): _HOW_TO,
            ("For", "Who wins when rules disagree"): wins,
            ('In an "if" cell', "It means"): _FORMS,
            ("Column", "It holds"): _FIGURES,
        }
        sheet, widths, r = self._sheets[contents.GUIDE], (26, 95), 0
        for heading, entries in sections.items():
            for pair in (heading, *entries.items(), ()):
                style = self._style(bold=True, bg_color=_COLOURS["own"]) if pair is heading else self._style()
                _put_row(sheet, r, {c: (words, style) for c, words in enumerate(pair)}, widths)
                r += 1
        for c, width in enumerate(widths):
            sheet.set_column(c, c, width)
        sheet.hide_gridlines(2)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)

    def source(self, kb: KnowledgeBase) -> None:
        about = "The knowledge base as it was exported, with what the other sheets do not show. Do not change it."
        for r, words in enumerate([about, *contents.packed(kb)]):
            self._sheets[contents.SOURCE].write_string(r, 0, words)

    def _table(self, name: str, columns: Mapping[Any, Column], rows: Sequence[Mapping[Any, Content]]) -> Any:
        sheet, places = self._sheets[name], {key: c for c, key in enumerate(columns)}
        longest = {key: max(map(len, column.title.split())) + 1 for key, column in columns.items()}
        for key, content in (item for row in rows for item in row.items()):
            if key in columns and isinstance(content, str):
                longest[key] = max(longest[key], len(content))
        widths = [min(max(longest[key] + 2, column.least), column.most) for key, column in columns.items()]
        styles = [self._style(**_look(column)) for column in columns.values()]
        heads = {}
        for c, column in enumerate(columns.values()):
            sheet.set_column(c, c, widths[c], styles[c])
            heads[c] = column.title, self._style(bold=True, bg_color=_COLOURS[column.kind], bottom=1)
            if rule := self._validation(column):
                sheet.data_validation(1, c, len(rows) + SPARE_ROWS, c, rule)
        _put_row(sheet, 0, heads, widths)
        for r, row in enumerate(rows, 1):
            filled = {places[key]: content for key, content in row.items() if key in columns and content is not None}
            _put_row(sheet, r, {c: (content, styles[c]) for c, content in filled.items()}, widths)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        sheet.freeze_panes(1, 1)
        sheet.set_landscape()
        sheet.hide_gridlines(0)
        sheet.repeat_rows(0)
        sheet.repeat_columns(0)
        sheet.fit_to_pages(math.ceil(sum(widths) / _PAGE), 0)
        return sheet

    def _validation(self, column: Column) -> dict[str, Any] | None:
        """The choices stand on a sheet, since a list in the rule itself is short and cannot hold a comma."""
        hint = {"input_message": column.hint} if column.hint else {}
        if not column.choices:
            return {"validate": "any", **hint} if hint else None
        first, self._listed = self._listed, self._listed + len(column.choices)
        for r, choice in enumerate(column.choices, first):
            _put(self._sheets[contents.LISTS], r, 0, choice, None)
        source = f"={contents.LISTS}!{xl_range_abs(first, 0, self._listed - 1, 0)}"
        return {"validate": "list", "source": source, "show_error": column.closed, **hint}


def _column(kind: str, title: str, spelling: Spelling) -> Column:
    attribute = spelling.attribute
    if kind == "if" and attribute.type == "number":
        return Column(f"if {title}", kind, hint=_NUMBER_HINT)
    return Column(f"{kind} {title}", kind, choices=list(_choices(attribute, spelling, kind == "if")))


def _choices(attribute: Attribute, spelling: Spelling, negations: bool) -> Iterable[str]:
    words = list(map(spelling.of_value, attribute.values[:500]))
    return words + [f"not {word}" for word in words if negations and attribute.type == "category" and len(words) > 2]


def _look(column: Column) -> dict[str, Any]:
    """A cell that is formatted as text keeps `1-2` from becoming a date, and `=5` a formula."""
    return {"num_format": column.number_format, **({"font_color": "#595959"} if column.kind == "own" else {})}


def _put_row(sheet: Any, row: int, cells: Mapping[int, tuple[str | float, Any]], widths: Sequence[int]) -> None:
    """LibreOffice does not make a row as high as its wrapped text."""
    lines = 1
    for column, (content, style) in cells.items():
        _put(sheet, row, column, content, style)
        if isinstance(content, str) and len(content) >= widths[column]:
            lines = max(lines, len(textwrap.wrap(content[: _MOST_LINES * widths[column]], widths[column] - 1)))
    if lines > 1:
        sheet.set_row(row, _LINE * min(lines, _MOST_LINES))


def _put(sheet: Any, row: int, column: int, content: str | float, style: Any) -> None:
    if not isinstance(content, str) and math.isfinite(content):
        sheet.write_number(row, column, content, style)
        return
    words = shown(str(content))
    # XlsxWriter would copy text in these tags into the sheet as markup, which could hold a formula.
    sheet.write_string(row, column, " " * words.startswith("<r>") + words, style)
