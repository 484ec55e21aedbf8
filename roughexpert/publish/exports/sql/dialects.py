"""What the databases spell differently. All the rest of a query is the same for each."""

import math
from collections.abc import Iterable
from fractions import Fraction

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.values import Value, text


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def double(expression: str) -> str:
    return f"CAST({expression} AS DOUBLE PRECISION)"


class Dialect:
    """What SQLite and DuckDB have in common. SQLite has no NaN, and gives NULL instead."""

    infinity, nan = "1e999", "1e999 - 1e999"
    keeps_order = True
    """Whether a table gives its rows back in the order that they were added."""

    def literal(self, value: Value | None, attribute: Attribute | None = None) -> str:
        """A value of an attribute, or else text or a number as it stands."""
        if value is None:
            return "NULL"
        if isinstance(value, str) or (attribute and attribute.type == "category"):
            return self._string(text(value))
        if isinstance(value, bool):
            return text(value).upper()
        if math.isinf(value):
            return "-" * (value < 0) + self.infinity
        written = f"{value:.17e}" if self.misreads(value) else text(value)
        return written + "e0" * (len(written) > 15 and "e" not in written)  # DuckDB reads plain digits as a decimal

    def literals(self, values: Iterable[Value | None], attribute: Attribute | None = None) -> str:
        return f"({', '.join(self.literal(value, attribute) for value in values)})"

    def _string(self, words: str) -> str:
        return "'" + words.replace("'", "''") + "'"

    def misreads(self, number: float) -> bool:
        """SQLite rounds twice, so it may misread digits that lie almost half way between two floats."""
        return abs(Fraction(text(number)) - Fraction(number)) > 0.49 * math.ulp(math.nextafter(number, 0))

    def defined(self, number: str) -> str:
        """The number, with NULL for NaN."""
        return f"nullif({number}, {self.nan})"

    def holds_number(self, column: str) -> str | None:
        """True where a cell is a number that need not be read from its text. None if every cell must be."""
        return f"typeof({column}) IN ('integer', 'real', 'INTEGER', 'BIGINT', 'DOUBLE')"

    def holds_text(self, column: str) -> str:
        return f"typeof({column}) IN ('text', 'VARCHAR')"

    def spells_number(self, folded: str) -> str:
        """A cast alone would read `12 bar` as 12 in SQLite, and fail the whole query in DuckDB."""
        return (
            f"ltrim({folded}, '0123456789+-.e') = '' AND ltrim({folded}, '+-.') GLOB '[0-9]*'"
            f" AND {folded} GLOB '*[0-9.]' AND NOT ({folded} GLOB '*[.e]*.*' OR {folded} GLOB '*e*e*'"
            f" OR {folded} GLOB '*[0-9.+-][+-]*')"
        )

    def starts_with_iso_date(self, folded: str) -> str:
        return f"{folded} GLOB '[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]*'"

    def scientific(self, number: str, digits: int) -> str:
        """A finite number as text, to so many significant digits."""
        return f"printf('%.{digits - 1}e', {number})"

    def optional(self, name: str) -> str:
        """A column that the table may lack."""
        return quoted(name)

    def supplying(self, optional: list[str], key: str) -> str:
        """A join that adds those of the `optional` columns that the table lacks. It is sure to have the `key`."""
        nulls = ", ".join(f"NULL AS {name}" for name in (key, *map(quoted, optional)))
        return f" NATURAL LEFT JOIN (SELECT {nulls} WHERE FALSE) AS absent" if optional else ""


class PostgreSql(Dialect):
    infinity, nan = double("'Infinity'"), "'NaN'"
    keeps_order = False

    def _string(self, words: str) -> str:
        """A backslash in plain quotes depends on a setting of the server."""
        return "E" * ("\\" in words) + super()._string(words.replace("\\", "\\\\"))

    def misreads(self, number: float) -> bool:
        return False

    def holds_number(self, column: str) -> str | None:
        return None

    def holds_text(self, column: str) -> str:
        return f"CAST(pg_typeof({column}) AS TEXT) IN ('text', 'character varying', 'character')"

    def spells_number(self, folded: str) -> str:
        """An overflow, in the cast or in a formula, would fail the whole query, so the size is limited."""
        return f"length({folded}) < 50 AND {folded} ~ '^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)(e[-+]?0?[0-9]?[0-9])?$'"

    def starts_with_iso_date(self, folded: str) -> str:
        return f"{folded} ~ '^[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}'"

    def scientific(self, number: str, digits: int) -> str:
        return f"to_char({number}, '9.{'9' * (digits - 1)}EEEE')"

    def optional(self, name: str) -> str:
        """PostgreSQL puts a name in lower case unless it was created in quotes."""
        keys = dict.fromkeys((name, name.lower()))
        return f"coalesce({', '.join(f'to_jsonb(cases.*) ->> {self.literal(key)}' for key in keys)})"

    def supplying(self, optional: list[str], key: str) -> str:
        return ""


DIALECTS = {
    **dict.fromkeys(("sqlite", "duckdb"), Dialect()),
    **dict.fromkeys(("postgresql", "postgres"), PostgreSql()),
}
