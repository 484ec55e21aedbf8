"""A knowledge base as one SELECT, in the SQL that SQLite and DuckDB have in common."""

from collections.abc import Iterable
from dataclasses import dataclass

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.rules import Rule
from roughexpert.plugin import Exporter, InputError, option
from roughexpert.publish.exports.plan import DECIMALS, Ballot, Settlement, steps, tested, without_nul
from roughexpert.publish.exports.sql_terms import cell, literal, premise, quoted, total


@dataclass(frozen=True)
class SqlOptions:
    table: str = option("cases", "The table or view of cases. A dot separates it from its schema.")
    column: str = option("decision", "The name of the column that is added.")


class Sql(Exporter):
    """One SELECT that adds each case's decision to a table."""

    name = "sql"
    options = SqlOptions

    def export(self, kb: KnowledgeBase, options: SqlOptions) -> str:
        if not options.column or not all(options.table.split(".")):
            raise InputError("The options table and column each need a name.")
        plan = steps(kb)
        attributes = tested(kb, plan)
        _refuse_clashes([attribute.name for attribute in attributes], options.column)
        return without_nul(_Query(kb, plan, attributes).text(options))


def _refuse_clashes(names: list[str], column: str) -> None:
    seen: dict[str, str] = {}
    for name in names:
        if (other := seen.setdefault(name.lower(), name)) != name:
            raise InputError(f"SQL cannot tell the attributes {other!r} and {name!r} apart. Rename one.")
    if column.lower() in seen:
        raise InputError(f"The rules test an attribute called {column!r}. Name the new column with --set column=NAME.")


def _lines(lines: Iterable[str], indent: int, separator: str = "") -> str:
    """Each item on a new line. Text is indented as it is built, since a literal may hold a line break."""
    return separator.join(f"\n{'  ' * indent}{line}" for line in lines)


class _Query:
    """The work is done in a subquery for each row, so that the result has only the table's columns and the new one."""

    def __init__(self, kb: KnowledgeBase, plan: list[Settlement], attributes: list[Attribute]) -> None:
        self._kb, self._plan, self._attributes = kb, plan, attributes
        self._taken = {name.lower() for name in kb.attributes}
        self._position, self._label = self._own("position"), self._own("label")

    def _own(self, name: str) -> str:
        """A name for a working column that no attribute has."""
        while name in self._taken:
            name += "_"
        return quoted(name)

    def text(self, options: SqlOptions) -> str:
        given = {step.attribute.name: self._own(f"given{n}") for n, step in enumerate(self._plan[:-1], 1)}
        measured = [attribute for attribute in self._attributes if attribute.name not in given]
        cells = [f"{cell(item, f'cases.{quoted(item.name)}')} AS {quoted(item.name)}" for item in measured]
        for name, alias in given.items():
            cells.append(f"{cell(self._kb.attributes[name], quoted(name)) if measured else 'NULL'} AS {alias}")
        tables, previous = [f"cells AS (SELECT{_lines(cells or ['1'], 2, ',')}\n  )"], "cells"
        for n, step in enumerate(self._plan, 1):
            name = step.attribute.name
            tables += [self._classes(step, n)] if step.ballots else []
            value = self._value(step, n, given.get(name))
            if name in given:  # an offset keeps SQLite from pasting the expression into every later test
                tables.append(f"step{n} AS (SELECT *, {value} AS {quoted(name)} FROM {previous} LIMIT 1 OFFSET 0)")
                previous = f"step{n}"
        lines = [
            "SELECT cases.*, (",
            f"  WITH{_lines(tables, 1, ',')}",
            f"  SELECT {value} FROM {previous}",
            f") AS {quoted(options.column)}",
            f"FROM {'.'.join(map(quoted, options.table.split('.')))} AS cases",
        ]
        if given and measured:  # a natural join needs one column that the table is sure to have
            blanks = ", ".join(f"NULL AS {quoted(name)}" for name in (measured[0].name, *given))
            lines.append("/* Empty columns for the concluded attributes that the table lacks: */")
            lines.append(f"NATURAL LEFT JOIN (SELECT {blanks} WHERE FALSE) AS absent")
        return "\n".join([*lines, "ORDER BY row_number() OVER ()\n"])

    def _classes(self, step: Settlement, n: int) -> str:
        figures = ("prior", "cost") if step.costly else ()
        names = [self._position, self._label, *map(self._own, figures)]
        rows = [
            ", ".join([str(k), literal(item.value, step.attribute), *(literal(getattr(item, x)) for x in figures)])
            for k, item in enumerate(step.candidates, 1)
        ]
        return f"classes{n}({', '.join(names)}) AS (VALUES ({'), ('.join(rows)}))"

    def _when(self, rule: Rule, then: str, end: str = "") -> str:
        return f"WHEN {premise(rule, self._kb)} THEN {then}{end} /* {_comment(rule.id)} */"

    def _value(self, step: Settlement, n: int, given: str | None) -> str:
        """The first that is not null of: the given value, a rule that decides alone, the tally, and the default."""
        otherwise = literal(step.otherwise, step.attribute)
        whens = [self._when(rule, literal(value, step.attribute)) for rule, value in step.ranked]
        unopposed = max(step.candidates, key=lambda item: round(item.base, DECIMALS)).value
        if step.ballots and not step.voting and step.otherwise != unopposed:
            whens += [*(self._when(ballot.rule, "NULL") for ballot in step.ballots), f"ELSE {otherwise}"]
        choices = [given] if given else []
        choices += [f"CASE{_lines(whens, 3)}\n    END"] if whens else []
        choices += [self._tally(step, n)] if step.ballots else []
        choices += [otherwise] * (step.otherwise is not None or not choices)
        return f"coalesce({_lines(choices, 2, ',')}\n  )" if len(choices) > 1 else choices[0]

    def _terms(self, ballots: list[Ballot], figure: str) -> list[str]:
        return [f"CASE {self._when(item.rule, literal(getattr(item, figure)), ' ELSE 0 END')}" for item in ballots]

    def _tally(self, step: Settlement, n: int) -> str:
        position, label, score = self._position, self._label, self._own("score")
        ballots: dict[object, list[Ballot]] = {item.value: [] for item in step.candidates}
        for ballot in step.ballots:
            ballots[ballot.rule.decision].append(ballot)
        sums = [
            f"WHEN {k} THEN "
            + total([f"CAST({literal(item.base)} AS DOUBLE)", *self._terms(ballots[item.value], "amount")])
            for k, item in enumerate(step.candidates, 1)
        ]
        scores = f"(SELECT *, CASE {position}{_lines(sums, 3)}\n    END AS {score} FROM classes{n}) AS scores"
        order = f"round({score}, {DECIMALS}) DESC, {position}"
        if step.costly:
            return self._cheapest(step, scores, score, order)
        return f"(SELECT {label} FROM {scores}{f' WHERE {score} > 0' * step.voting} ORDER BY {order} LIMIT 1)"

    def _cheapest(self, step: Settlement, scores: str, score: str, order: str) -> str:
        """The leader of the vote gets Laplace's estimate, the others share the rest, and the costliest to miss wins."""
        prior, cost, leads, rest, votes, pooled, largest, chance = map(
            self._own, ("prior", "cost", "leads", "rest", "votes", "pooled", "largest", "chance")
        )
        by_size = sorted(step.ballots, key=lambda ballot: -ballot.cases)
        sizes = [self._when(item.rule, literal(item.cases)) for item in by_size]
        columns = [
            f"row_number() OVER (ORDER BY {score} > 0 DESC, {order}) = 1 AS {leads}",
            f"max({score}) OVER () AS {votes}",
            f"{total(['CAST(0 AS DOUBLE)', *self._terms(step.ballots, 'cases')])} AS {pooled}",
            f"CASE{_lines(sizes, 4)}\n      END AS {largest}",
        ]
        estimate = f"({votes} / nullif({pooled}, 0) * {largest} + 1) / ({largest} + 2)"
        slope, shift = self._kb.target().calibration.slope, self._kb.target().calibration.shift
        if (slope, shift) != (1, 0):
            estimate = f"1 / (1 + exp({literal(slope)} * ln(1 / ({estimate}) - 1) - ({literal(shift)})))"
        counted = f"SELECT *,{_lines(columns, 3, ',')}\n    FROM {scores}"
        others = f"sum(CASE WHEN {leads} THEN 0 ELSE {score} + {prior} END) OVER ()"
        shared = f"SELECT *, {estimate} AS {chance}, {others} AS {rest}\n    FROM ({counted}) AS counted"
        share = f"CASE WHEN {leads} THEN {chance} ELSE (1 - {chance}) * ({score} + {prior}) / {rest} END"
        least = min(item.cost for item in step.candidates)
        worth = f"coalesce(round({share} * {cost} / {literal(least)}, {DECIMALS}), CAST({leads} AS INTEGER))"
        return (
            f"(SELECT {self._label} FROM ({shared}) AS shares\n"
            f"    WHERE {votes} > 0 ORDER BY {worth} DESC, {self._position} LIMIT 1)"
        )


def _comment(words: str) -> str:
    """Words that can neither end a comment nor look like the end of a statement."""
    return "".join(c if c.isalnum() or c in " _.-" else "_" for c in words)
