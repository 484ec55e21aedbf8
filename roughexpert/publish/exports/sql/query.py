"""The whole query: number the rows, judge their values, run the rules in each view, and join the results back."""

from typing import NamedTuple

from roughexpert.knowledge.history import History
from roughexpert.publish.exports.cells import Standing
from roughexpert.publish.exports.plan import NO_CLASS, Plan, Settlement, Target, View
from roughexpert.publish.exports.sql.columns import ROW, Chain, Columns, case, comment, select
from roughexpert.publish.exports.sql.conditions import Seen
from roughexpert.publish.exports.sql.dialects import Dialect, double, quoted
from roughexpert.publish.exports.sql.formulas import Formulas
from roughexpert.publish.exports.sql.log import log_of
from roughexpert.publish.exports.sql.settling import VERDICT, Settling, Verdict, marks
from roughexpert.publish.exports.sql.values import BLANK, SOUND, SUSPECT, UNKNOWN, UNREADABLE, Cells, any_is

HEADING = "-- A roughexpert knowledge base. It adds each case's status and decision to a table."
SHARING = 4
"""The last so many conclusions are settled once for all rows with the same marks. That names their table twice, and
SQLite parses a table anew for each mention, so it cannot be done all along a chain."""

_VIEWS = (
    f"A case as it is read (view {View.AS_READ}) and, if it needs them, with what might change hidden as NULL:\n"
    f"-- open conclusions (view {View.INCOMPLETE}), and suspect values too (view {View.DOUBTFUL})."
)


class Outputs(NamedTuple):
    """The names of one decision's columns."""

    alarm: str
    status: str
    decision: str


class Flags(NamedTuple):
    """Columns that say whether a row has such a value among those that bear on a decision."""

    unknown: str
    suspect: str
    unreadable: str
    suspect_conclusion: str


def query(plan: Plan, history: History | None, dialect: Dialect, table: str, outputs: list[Outputs]) -> str:
    return _Query(plan, history, dialect, table).text(outputs)


class _Query:
    def __init__(self, plan: Plan, history: History | None, dialect: Dialect, table: str) -> None:
        self._plan, self._dialect, self._columns, self._chain = plan, dialect, Columns(), Chain(table)
        source = ".".join(map(quoted, table.split(".")))
        self._cases = self._chain.add("numbered", f"SELECT *, row_number() OVER () AS {ROW} FROM {source}")

        cells = Cells(self._columns, dialect)
        marking = [target.settlement.decision for target in plan.targets] if history and history.horizon else []
        self._optional = [*plan.optional, *(decision.name for decision in marking)]
        self._log = log_of(cells, history, [(item, plan.readers[item.name]) for item in marking]) if history else None
        self._judged = {name: cells.judge(plan.readers[name], f"cases.{quoted(name)}") for name in plan.measured}
        formulas = Formulas(cells, plan.readers, self._judged, self._log)
        for name in plan.computed:
            formulas.compute(name)
        self._bare = self._without_evidence()
        self._judged |= {name: cells.judge(plan.readers[name], dialect.optional(name)) for name in plan.optional}
        self._flags = [self._flags_of(target) for target in plan.targets]
        self._seen: dict[str, Seen] = {}

    def text(self, outputs: list[Outputs]) -> str:
        table, verdicts = self._views(), {}
        for number, step in enumerate(self._plan.settlements, 1):
            table, verdicts[step.attribute.name] = self._conclude(step, table, number)
        results, items = list[str](), list[str]()
        for target, flags, names in zip(self._plan.targets, self._flags, outputs, strict=True):
            step = target.settlement
            winner, status = (self._columns.name(step.attribute.name, role) for role in ("decided", "status"))
            found = self._diagnosis(target, flags, verdicts[step.attribute.name])
            results += [f"{found[0]} AS {winner}", f"{found[1]} AS {status}"]
            items += [f"{self._alarm(step, winner)} AS {quoted(names.alarm)}"] if self._log else []
            items += [f"{status} AS {quoted(names.status)}", f"{self._label(step, winner)} AS {quoted(names.decision)}"]
        keys = ", ".join(self._carried())
        results_table = self._chain.add("results", select([keys, *results], f"FROM {table} GROUP BY {keys}"))
        rest = f"FROM {self._cases} AS cases JOIN {results_table} USING ({ROW})"
        tables = ",\n".join(self._chain)
        joined = select(["cases.*", *items], rest)
        return f"{HEADING}\nSELECT * FROM (\nWITH\n{tables}\n{joined}\n) AS diagnosed ORDER BY {ROW}\n"

    def _without_evidence(self) -> str | None:
        """The column that says that a row has no value, if that changes what its blanks mean."""
        if not self._plan.needs_evidence or all(
            self._plan.readers[name].blank != Standing.BLANK for name in self._judged
        ):
            return None
        judged = self._judged.values()
        return self._columns.let("row", "bare", f"NOT ({any_is(SOUND, judged)} OR {any_is(SUSPECT, judged)})")

    def _flags_of(self, target: Target) -> Flags:
        tested = [self._judged[name] for name in target.tested]
        given = [self._judged[name] for name in target.concluded]
        unknown = any_is(UNKNOWN, [item for item in tested if item not in given])
        tests = (
            f"{unknown} OR {self._bare}" if self._bare else unknown,
            any_is(SUSPECT, tested),
            any_is(UNREADABLE, tested),
            any_is(SUSPECT, given),
        )
        name = target.settlement.attribute.name
        return Flags(*(self._columns.let(name, role, test) for role, test in zip(Flags._fields, tests, strict=True)))

    def _carried(self) -> list[str]:
        """The columns that are the same in all of a row's views, and that its result needs."""
        return list(dict.fromkeys([ROW, *(flag for flags in self._flags for flag in flags), *(self._log or ())]))

    def _views(self) -> str:
        items = [", ".join([*self._carried(), "view_number"])]
        for name in self._plan.tested:
            value, standing = self._judged[name]
            if name in self._plan.optional:
                items.append(f"{value}, {standing}")
                continue
            blank = f"{standing} = {BLANK}" + (f" AND NOT {self._bare}" if self._bare else "")
            items += self._see(
                name, self._visible(name), blank if self._plan.readers[name].blank == Standing.BLANK else None
            )
        unknown = " OR ".join(f"{flags.unknown} OR {flags.unreadable}" for flags in self._flags)
        suspect = " OR ".join(flags.suspect for flags in self._flags)
        needed = (
            f"CASE view_number WHEN {View.INCOMPLETE} THEN {unknown} WHEN {View.DOUBTFUL} THEN {suspect} ELSE TRUE END"
        )

        table = f"{self._cases} AS cases{self._dialect.supplying(self._optional, ROW)}"
        for number, step in enumerate(self._columns.steps(" ".join(items))):
            note = None if number else "Each value and its standing, in steps."
            table = self._chain.add(f"values_{number}" if number else "cells", select(step, f"FROM {table}"), note)
        views = " UNION ALL ".join(f"SELECT {view} AS view_number" for view in View)
        return self._chain.add(
            "views", select(items, f"FROM {table} CROSS JOIN ({views}) AS views\n  WHERE {needed}"), _VIEWS
        )

    def _visible(self, name: str) -> str:
        value, standing = self._judged[name]
        return case((f"{standing} = {SOUND} OR {standing} = {SUSPECT} AND view_number < {View.DOUBTFUL}", value))

    def _see(self, name: str, value: str, blank: str | None) -> list[str]:
        """The items of a select list that show an attribute to the rules."""
        columns = self._columns
        seen = Seen(self._plan.readers[name].attribute, columns.name(name, "is"), blank and columns.name(name, "blank"))
        self._seen[name] = seen
        return [f"{value} AS {seen.value}", *([f"({blank}) AS {seen.blank}"] if blank else [])]

    def _conclude(self, step: Settlement, table: str, number: int) -> tuple[str, str]:
        """The next table of views, and its column with the verdict on this attribute."""
        name, chain, suffix, later = (
            step.attribute.name,
            self._chain,
            f"_{number}",
            len(self._plan.settlements) - number,
        )
        letters, verdict = (self._columns.name(name, role) for role in ("marks", "verdict"))
        note = f"The rules for {comment(name)}: y if one holds, n if it fails, and ? if it waits for a hidden value."
        marking = select(["*", f"{marks(step, self._seen, self._dialect)} AS {letters}"], f"FROM {table}")
        table = chain.add(f"rules{suffix}", marking, note)

        settling = ["*", f"{Settling(step, letters, chain, self._dialect, suffix).verdict()} AS {verdict}"]
        source = f"(SELECT DISTINCT {letters} FROM {table}) AS alike" if later < SHARING else table
        verdicts = chain.add(f"verdicts{suffix}", select(settling, f"FROM {source}"), f"A verdict counts {VERDICT}.")
        source = f"{table} JOIN {verdicts} USING ({letters})" if later < SHARING else verdicts
        items = ["*", *(self._concluded(step, Verdict.of(verdict)) if later else ())]
        return chain.add(f"concluded{suffix}", select(items, f"FROM {source}")), verdict

    def _concluded(self, step: Settlement, verdict: Verdict) -> list[str]:
        """A conclusion as later rules see it. A value that the case gives wins."""
        name, as_read = step.attribute.name, f"view_number = {View.AS_READ}"
        label = self._label(step, verdict.winner)
        label = double(label) if step.attribute.type == "number" else label
        value = case((f"NOT {verdict.is_open} OR {as_read}", label))
        blank = f"{verdict.winner} = {NO_CLASS} AND NOT {verdict.is_open}" + f" AND {as_read}" * step.tested_for_blank
        if name in self._plan.optional:
            left_to_rules = f"{self._judged[name].standing} IN ({BLANK}, {UNKNOWN})"
            value, blank = case((left_to_rules, value), otherwise=self._visible(name)), f"{left_to_rules} AND {blank}"
        return self._see(name, value, blank)

    def _label(self, step: Settlement, position: str) -> str:
        labels = (self._dialect.literal(candidate.value, step.attribute) for candidate in step.candidates)
        return f"CASE {position}{''.join(f' WHEN {k} THEN {label}' for k, label in enumerate(labels, 1))} END"

    def _diagnosis(self, target: Target, flags: Flags, verdict: str) -> tuple[str, str]:
        """From all of a row's views: its class, or NULL if that is withheld, and its status."""
        read, unknown, suspect = (
            Verdict.of(f"max({case((f'view_number = {view}', verdict), otherwise='0')})") for view in View
        )
        incomplete = f"({flags.unknown} OR {flags.unreadable}) AND {unknown.is_open}"
        withheld = incomplete if target.cautious else f"{flags.unreadable} AND {unknown.is_open}"
        status = case(
            (f"{flags.suspect_conclusion} OR {flags.suspect} AND {suspect.is_open}", "'doubtful'"),
            (incomplete, "'incomplete'"),
            (read.is_backed, "'matched'"),
            otherwise="'default'",
        )
        return case((withheld, "NULL"), otherwise=read.winner), status

    def _alarm(self, step: Settlement, winner: str) -> str:
        """NULL where it hangs on a decision that is withheld."""
        assert self._log is not None
        decision, lost = step.decision, self._log.lost
        over = self._log.window(decision.alarm_after)
        quiet = [NO_CLASS, *(k for k, item in enumerate(step.candidates, 1) if item.value == decision.default)]
        return case(
            (f"{winner} IN {self._dialect.literals(quiet)}", "FALSE"),
            (lost, "NULL"),
            (f"count(*) {over} < {decision.alarm_after} OR min({winner}) {over} <> max({winner}) {over}", "FALSE"),
            (f"min({winner}) {over} IN {self._dialect.literals(quiet)}", "FALSE"),
            (f"count({winner}) {over} = {decision.alarm_after}", "TRUE"),
        )
