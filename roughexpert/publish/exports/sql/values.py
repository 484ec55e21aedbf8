"""From a table's cells to each attribute's value and standing."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from roughexpert.publish.exports.cells import INFINITIES, PADDING, PLAIN, Reader, Standing
from roughexpert.publish.exports.sql.columns import Columns, case, chained
from roughexpert.publish.exports.sql.dialects import Dialect, double

SOUND, BLANK, SUSPECT, UNKNOWN, UNREADABLE = (f"'{standing}'" for standing in Standing)


class Judged(NamedTuple):
    """The columns of an attribute's value and standing. The value is NULL unless it is sound or suspect."""

    value: str
    standing: str


def any_is(standing: str, among: Iterable[Judged]) -> str:
    columns = [item.standing for item in among]
    return f"({chained([f'{column} = {standing}' for column in columns], ' OR ')})" if columns else "FALSE"


class Cells:
    """Reads columns of any type."""

    def __init__(self, columns: Columns, dialect: Dialect) -> None:
        self.columns, self.dialect = columns, dialect

    def judge(self, reader: Reader, column: str) -> Judged:
        return self._measurement(reader, column) if reader.attribute.type == "number" else self._label(reader, column)

    def number(self, name: str, column: str, thresholds: Iterable[float] = ()) -> tuple[str, str]:
        """The finite or native number in a cell, and the cell's folded text unless it is a native number."""
        dialect, folded = self.dialect, f"lower(trim(CAST({column} AS TEXT)))"
        native = dialect.holds_number(column)
        folded = self.columns.read(name, "text", case((native, "NULL"), otherwise=folded))
        number = case((dialect.spells_number(folded), self.parsed(folded, thresholds)))
        if native:
            own = self.columns.read(name, "number", case((native, dialect.defined(double(column)))))
            number = f"coalesce({own}, {number})"
        return number, folded

    def parsed(self, digits: str, thresholds: Iterable[float]) -> str:
        """Digits as a number, mended where the database would misread one of the thresholds."""
        misread = [x for x in thresholds if math.isfinite(x) and self.dialect.misreads(x)]
        mended = [(f"{double(digits)} = {double(repr(str(x)))}", self.dialect.literal(x)) for x in misread]
        return case(*mended, otherwise=double(digits))

    def suspect(self, reader: Reader, value: str) -> str | None:
        """`Standard.suspects`, or None if no number is."""
        standard = reader.standard
        outside = self.outside(value, standard.low, standard.high)
        return f"{outside} AND {value} <> 0" if outside and standard.zero else outside

    def outside(self, value: str, low: float, high: float) -> str | None:
        tests = []
        for operator, limit, infinity in (("<", low, -math.inf), (">", high, math.inf)):
            if math.nextafter(limit, infinity) != infinity:
                tests.append(f"{value} {operator} {self.dialect.literal(limit)}")
            elif limit != infinity:  # the largest float, whose digits SQLite cannot read
                tests.append(f"{value} = {self.dialect.literal(infinity)}")
        return f"({' OR '.join(tests)})" if tests else None

    def _measurement(self, reader: Reader, column: str) -> Judged:
        name, dialect = reader.attribute.name, self.dialect
        number, folded = self.number(name, column, reader.thresholds)
        infinite = [
            (f"{folded} IN {dialect.literals(key for key in INFINITIES if INFINITIES[key] == x)}", dialect.literal(x))
            for x in (math.inf, -math.inf)
        ]
        value = number = self.columns.let(name, "read", case(*infinite, otherwise=number))
        if reader.stand_ins:
            value = self.columns.let(
                name, "value", case((f"{number} NOT IN {dialect.literals(reader.stand_ins)}", number))
            )
        standing = case(
            (f"{number} IS NULL AND {folded} NOT IN {dialect.literals(reader.blanks)}", UNREADABLE),
            (f"{value} IS NULL", f"'{reader.blank}'"),
            (self.suspect(reader, value), SUSPECT),
            otherwise=SOUND,
        )
        return Judged(value, self.columns.let(name, "standing", standing))

    def _label(self, reader: Reader, column: str) -> Judged:
        attribute, dialect, let = reader.attribute, self.dialect, self.columns.let
        written = self.columns.read(attribute.name, "cell", f"CAST({column} AS TEXT)")
        folded = self.columns.read(attribute.name, "text", f"lower(trim(CAST({column} AS TEXT)))")
        known = "NULL" if reader.exact or reader.folded else "CAST(NULL AS TEXT)"
        for subject, meanings in ((folded, reader.folded), (written, reader.exact)):
            whens = "".join(
                f" WHEN {dialect.literal(key)} THEN {dialect.literal(value, attribute)}"
                for key, value in meanings.items()
            )
            known = f"CASE {subject}{whens} ELSE {known} END" if whens else known
        value = let(attribute.name, "read", known)
        outline = f"trim(replace(replace({folded}, ' ', ''), ',', '.'), '{PADDING}')"
        standing = case(
            (f"{value} IS NOT NULL", SOUND),
            (f"{folded} IS NULL OR {folded} IN {dialect.literals(reader.blanks)}", f"'{reader.blank}'"),
            (
                f"ltrim({folded}, '{PLAIN}') = '' AND {outline} NOT IN {dialect.literals(reader.outlines)}",
                f"'{reader.new}'",
            ),
            otherwise=UNREADABLE,
        )
        standing = let(attribute.name, "standing", standing)
        if reader.new == Standing.SUSPECT:
            value = let(attribute.name, "value", case((f"{standing} = {SUSPECT}", written), otherwise=value))
        return Judged(value, standing)
