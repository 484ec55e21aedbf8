"""Formulas in SQL, those over a history included. An undefined result is NULL."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from roughexpert.knowledge.formulas import DIGITS, WINDOWS, Call, fold
from roughexpert.knowledge.history import FLAT, taint
from roughexpert.publish.exports.cells import Reader
from roughexpert.publish.exports.sql.columns import case
from roughexpert.publish.exports.sql.dialects import double
from roughexpert.publish.exports.sql.log import Log
from roughexpert.publish.exports.sql.values import SOUND, SUSPECT, UNKNOWN, UNREADABLE, Cells, Judged, any_is

Term = str | float
"""An expression in SQL, or a constant."""


class Formulas:
    """Adds computed attributes to those that are `judged`, each after its operands."""

    def __init__(self, cells: Cells, readers: Mapping[str, Reader], judged: dict[str, Judged], log: Log | None) -> None:
        self._cells, self._readers, self._judged, self._log = cells, readers, judged, log
        self._taints: dict[str, str] = {}

    def compute(self, name: str) -> None:
        reader = self._readers[name]
        attribute, algebra = reader.attribute, _Algebra(self._cells, name, self._log, reader.thresholds)
        value = algebra.column(fold(attribute.expression, self._leaf, algebra.functions(rounding=True)))
        if not (isinstance(attribute.expression, Call) and attribute.expression.function in WINDOWS):
            value = algebra.rounded(value)

        operands = [self._judged[operand] for operand in attribute.operands]
        unreadable, suspect = any_is(UNREADABLE, operands), any_is(SUSPECT, operands)
        if attribute.reads_history and self._log:
            unreadable = f"{self._log.lost} OR {self._taint(name)} = {self._cells.dialect.infinity}"
            suspect = f"{self._taint(name)} > 0"
        standing = case(
            (unreadable, UNREADABLE),
            (f"{value} IS NULL", case((any_is(UNKNOWN, operands), UNKNOWN), otherwise=f"'{reader.blank}'")),
            (suspect, SUSPECT),
            (self._cells.suspect(reader, value), SUSPECT),
            otherwise=SOUND,
        )
        self._judged[name] = Judged(value, self._cells.columns.let(name, "standing", standing))

    def _leaf(self, leaf: float | str) -> Term:
        if not isinstance(leaf, str):
            return leaf
        value = self._judged[leaf].value
        return double(f"CAST({value} AS INTEGER)") if self._readers[leaf].attribute.type == "boolean" else value

    def _taint(self, name: str) -> str:
        """Above 0 where an attribute rests on a rejected number, and infinite where it rests on an unreadable cell."""
        if name not in self._taints:
            reader, cells = self._readers[name], self._cells
            if reader.attribute.formula is not None:
                algebra = _Algebra(cells, f"{name} taint", self._log, ())
                flag = algebra.column(
                    fold(taint(reader.attribute.expression), self._taint_leaf, algebra.functions(rounding=False))
                )
            else:
                value, standing = self._judged[name]
                low, high = reader.standard.seen
                unseen = cells.outside(value, low, high) if low <= high else "TRUE"
                flag = case(
                    (f"{standing} = {UNREADABLE}", cells.dialect.infinity),
                    (unseen and f"{standing} = {SUSPECT} AND {unseen}", double("1")),
                    otherwise=double("0"),
                )
            self._taints[name] = cells.columns.let(name, "taint", flag)
        return self._taints[name]

    def _taint_leaf(self, leaf: float | str) -> Term:
        return self._taint(leaf) if isinstance(leaf, str) else leaf


class _Algebra:
    """The functions of one formula. An operand that is written more than once gets a column of its own."""

    def __init__(self, cells: Cells, name: str, log: Log | None, thresholds: Sequence[float]) -> None:
        self._cells, self._log, self._thresholds = cells, log, thresholds
        self._let, self._infinity = partial(cells.columns.let, name), cells.dialect.infinity

    def functions(self, rounding: bool) -> dict[str, Callable[..., Term]]:
        infinity = self._infinity
        templates = {
            **{operator: f"({{0}} {operator} {{1}})" for operator in "+-*"},
            "neg": "(- {0})",
            "abs": "abs({0})",
            "/": f"CASE WHEN {{1}} = 0 THEN {{0}} * {infinity} ELSE {{0}} / {{1}} END",
            "sqrt": "CASE WHEN {0} >= 0 THEN sqrt({0}) END",
            "log": f"CASE WHEN {{0}} > 0 THEN ln({{0}}) WHEN {{0}} = 0 THEN -{infinity} END",
            "min": "CASE WHEN {0} <= {1} THEN {0} WHEN {0} > {1} THEN {1} END",
            "max": "CASE WHEN {0} >= {1} THEN {0} WHEN {0} < {1} THEN {1} END",
        }
        return {
            **{function: partial(self._filled, template) for function, template in templates.items()},
            **{function: partial(self._over_readings, function, rounding) for function in WINDOWS},
        }

    def rounded(self, number: str) -> str:
        number, cells = self.column(number), self._cells
        digits = cells.parsed(cells.dialect.scientific(number, DIGITS), self._thresholds)
        return self._let("value", case((f"abs({number}) < {self._infinity}", digits), otherwise=number))

    def column(self, term: Term) -> str:
        """The term as a column or a constant. Neither is NaN, which would compare as the highest number."""
        if not isinstance(term, str):
            return double(self._cells.dialect.literal(term))
        return term if term in self._cells.columns else self._let("part", self._cells.dialect.defined(term))

    def _filled(self, template: str, *operands: Term) -> str:
        repeats = template.count("{0}") > 1
        return template.format(*(x if isinstance(x, str) and not repeats else self.column(x) for x in operands))

    def _over_readings(self, function: str, rounding: bool, term: Term, count: float) -> str:
        assert self._log is not None
        x, readings = self.column(term), int(count)
        over = self._log.window(readings)
        if function == "baseline":
            x, over = case((f"{self._log.reading} < {readings}", x)), self._log.window()
        if function == "slope":
            found = self._slope(x, readings, self._log)
        elif function == "change":
            found = f"{x} - first_value({x}) {over}"
        elif function in ("highest", "lowest"):
            found = f"{'max' if function == 'highest' else 'min'}({x}) {over}"
        else:
            found = f"sum({x}) {over} / count({x}) {over}"
        return self.rounded(found) if rounding else self.column(found)

    def _slope(self, x: str, readings: int, log: Log) -> str:
        """Least squares on small numbers, so that ten digits survive however long the history is.

        The history is cut into blocks of two windows, once from its start and once a window later. Each window lies in
        a block of one of these, and holds that block's middle reading, from which places and values are counted.
        """
        over, rises = log.window(readings), []
        for shift in (0, readings):
            place = f"(({log.reading} + {shift}) % {2 * readings} - {readings})"
            block = f"OVER (PARTITION BY {log.history}, {log.reading} - {place})"
            middle = self._let("middle", f"coalesce(max({case((f'{place} = 0', x))}) {block}, 0)")
            t, y = self._let("place", case((f"{x} IS NOT NULL", double(place)))), f"({x} - {middle})"
            spread = f"count({t}) {over} * sum({t} * {t}) {over} - sum({t}) {over} * sum({t}) {over}"
            joint = f"count({t}) {over} * sum({t} * {y}) {over} - sum({t}) {over} * sum({y}) {over}"
            rises.append((f"{place} >= 0", f"({joint}) / nullif({spread}, 0)"))
        size = self._let("size", f"max(abs({x})) {over}")
        rise = self.column(case((f"count({x}) {over} < 2", f"{size} * 0"), *rises))
        return case((f"{size} = {self._infinity}", "NULL"), (f"abs({rise}) < {FLAT} * {size}", "0"), otherwise=rise)
