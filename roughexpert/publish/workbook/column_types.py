"""The attributes of a decision table that somebody typed, as its headings and cells show them."""

from collections.abc import Iterator

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.quantities import is_unit, label_and_unit
from roughexpert.knowledge.values import folded, is_code
from roughexpert.publish.workbook.cells import Cell, Table
from roughexpert.publish.workbook.columns import OTHERWISE, Columns
from roughexpert.publish.workbook.conditions import is_any, is_blank, is_truth, listed, negation, unquoted
from roughexpert.publish.workbook.ranges import Phrase


def attribute_in(table: Table, columns: Columns, name: str) -> Attribute:
    tested = [column for column, own in columns.conditions.items() if own == name]
    concluded = [column for column, own in columns.conclusions.items() if own == name]
    tests = [row[column] for row in table.rows for column in tested if row[column].text.lower() not in OTHERWISE]
    filled = [cell for cell in tests if not is_any(cell.text)]
    outcomes = [row[column].text for row in table.rows for column in concluded if not is_any(row[column].text)]
    formula = table.header[(tested or concluded)[0]].text.partition(" = ")[2].strip() or None
    label, unit = label_and_unit(name)

    phrases = [Phrase.of(negation(cell.text)[1], unit) for cell in filled]
    is_measured = not outcomes and (unit is not None or all(map(_is_plain_number, phrases)))
    if formula or is_measured or any(own and own.is_comparison for own in phrases):
        units = (word for own in phrases if own for word in own.units if is_unit(word))
        return Attribute(name, "number", unit=unit or next(units, None), label=label, formula=formula)

    spellings: dict[str, str] = {}
    for word in (*map(unquoted, outcomes), *(word for cell in filled for word in _words(cell))):
        spellings.setdefault(folded(word), word)
    if all(map(is_truth, spellings)) and not spellings.keys() <= {"0", "1", "on", "off"}:
        return Attribute(name, "boolean", (False, True))
    if "+" in spellings and (minus := next((cell for cell in tests if cell.text == "-"), None)):
        raise minus.error('beside +, a - may be a value or mean any. Write "-" in quotes, or leave the cell empty.')
    if filled and spellings.keys() == {"x"}:
        raise filled[0].error("x may mean yes, or any value. Write yes, or leave the cell empty.")
    return Attribute(name, "category", tuple(spellings.values()))


def _is_plain_number(phrase: Phrase | None) -> bool:
    """`3A` and `007` are more likely codes."""
    if phrase is None or phrase.units or any(map(is_code, phrase.numbers)):
        return False
    return bool(phrase.numbers) or phrase.shape == "M"


def _words(cell: Cell) -> Iterator[str]:
    for word, is_quoted in listed(negation(cell.text)[1].removeprefix("=").lstrip()):
        if not is_quoted and negation(word)[0]:
            raise cell.error(f"`not` must come first, and then covers all the values of {cell.text!r:.60}.")
        if is_quoted or not is_blank(word):
            yield word
