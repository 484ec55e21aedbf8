"""Names, values, cells and conditions in SQL."""

import math
from fractions import Fraction

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.rules import Condition, Rule
from roughexpert.knowledge.scale import Scale
from roughexpert.knowledge.values import Value, text
from roughexpert.publish.exports.plan import OPERATORS, spellings

WIDEST = 40  # terms in one chain of operators; both databases limit an expression's depth to 1,000


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(value: Value | None, attribute: Attribute | None = None) -> str:
    """A value of an attribute, or else text or a number as it stands."""
    if value is None:
        return "NULL"
    if isinstance(value, str) or (attribute and attribute.type == "category"):
        return "'" + text(value).replace("'", "''") + "'"
    return text(value).upper() if isinstance(value, bool) else _number(value)


def _number(value: float) -> str:
    """The shortest digits that both databases read as exactly this float."""
    if math.isinf(value):
        return "1e999" if value > 0 else "-1e999"
    written = text(value)
    # SQLite rounds twice, so it may misread digits that lie almost half way between two floats.
    if abs(Fraction(written) - Fraction(value)) > 0.49 * math.ulp(math.nextafter(value, 0)):
        return f"{value:.17e}"
    return written + "e0" * (len(written) > 15 and "e" not in written)  # DuckDB reads plain digits as a decimal


def _chained(terms: list[str], operator: str) -> str:
    while len(terms) > WIDEST:
        terms = [f"({operator.join(terms[i : i + WIDEST])})" for i in range(0, len(terms), WIDEST)]
    return operator.join(terms)


def total(terms: list[str]) -> str:
    return _chained(terms, "\n        + ")


def cell(attribute: Attribute, column: str) -> str:
    """A column, whatever its type, as the attribute's numbers or values, with NULL for a missing cell."""
    written = f"CAST({column} AS TEXT)"
    if attribute.type == "number":
        number = f"CAST({column} AS DOUBLE)"
        for stand_in in sorted(filter(math.isfinite, Scale(attribute).stand_ins)):
            number = f"nullif({number}, {literal(stand_in)})"
        numeric = f"ltrim({written}, ' +-.') BETWEEN '0' AND '9z' OR lower({written}) IN ('inf', '-inf')"
        return f"CASE WHEN {numeric} THEN {number} END"
    exact, folded = spellings(attribute)

    def choice(subject: str, meanings: dict[str, Value | None], otherwise: str) -> str:
        whens = "".join(f" WHEN {literal(key)} THEN {literal(value, attribute)}" for key, value in meanings.items())
        return f"CASE {subject}{whens} ELSE {otherwise} END" if meanings else otherwise

    return choice(
        written, exact, choice(f"lower(trim({written}))", folded, written if attribute.type == "category" else "NULL")
    )


def premise(rule: Rule, kb: KnowledgeBase) -> str:
    return _chained([_test(item, kb.attributes[item.attribute]) for item in rule.conditions] or ["TRUE"], " AND ")


def _test(condition: Condition, attribute: Attribute) -> str:
    """A comparison with NULL is not true, which is just what a missing cell should do."""
    name, values = quoted(attribute.name), [literal(value, attribute) for value in condition.values]
    equal, among = ("<>", "NOT IN") if condition.negated else ("=", "IN")
    choices = (
        [f"{name} {equal} {values[0]}" if len(values) == 1 else f"{name} {among} ({', '.join(values)})"]
        if values
        else []
    )
    if condition.negated:
        return choices[0] if values else f"{name} IS NOT NULL"
    for bounds in condition.bounds:
        choices.append(" AND ".join(f"{name} {OPERATORS[kind]} {literal(bound)}" for kind, bound in bounds.items()))
    choices += [f"{name} IS NULL"] * condition.missing
    return choices[0] if len(choices) == 1 else f"({_chained(choices, ' OR ')})"
