"""A knowledge base as one SELECT."""

from dataclasses import dataclass
from typing import Literal

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.values import text
from roughexpert.plugin import Exporter, InputError, option
from roughexpert.publish.exports.plan import Plan, plan_of, without_nul
from roughexpert.publish.exports.sql.dialects import DIALECTS
from roughexpert.publish.exports.sql.query import Outputs, query


@dataclass(frozen=True)
class SqlOptions:
    table: str = option("cases", "The table or view of cases. A dot separates it from its schema.")
    column: str = option("decision", "The name of the column that holds the decision.")
    dialect: Literal["sqlite", "duckdb", "postgresql", "postgres"] = option(
        "sqlite", "The database. SQLite and DuckDB get the same query."
    )


class Sql(Exporter):
    """One SELECT that adds each case's decision and status to a table."""

    name = "sql"
    options = SqlOptions

    def export(self, kb: KnowledgeBase, options: SqlOptions) -> str:
        if not options.column or not all(options.table.split(".")):
            raise InputError("The options table and column each need a name.")
        dialect = DIALECTS[options.dialect]
        if kb.history and kb.history.time is None and not dialect.keeps_order:
            raise InputError("This database keeps no order of rows, so the `history` needs a `time` column. Name one.")
        plan = plan_of(kb)
        outputs = _outputs(kb, options.column)
        _refuse_clashes(plan, outputs)
        return without_nul(query(plan, kb.history, dialect, options.table, outputs))


def _outputs(kb: KnowledgeBase, column: str) -> list[Outputs]:
    """A plain `status` would be ambiguous beside another query's, or beside a column of the training table."""
    known = {text(name).lower() for name in (*kb.attributes, *(kb.provenance.get("set_aside") or ()))}
    found = []
    for prefix in [f"{decision.name}_" for decision in kb.targets] if len(kb.targets) > 1 else [""]:
        plain = column == "decision" and known.isdisjoint(f"{prefix}{word}".lower() for word in ("alarm", "status"))
        stem = prefix if plain else f"{prefix}{column}_"
        found.append(Outputs(f"{stem}alarm", f"{stem}status", prefix + column))
    return found


def _refuse_clashes(plan: Plan, outputs: list[Outputs]) -> None:
    seen: dict[str, str] = {}
    for name in (*plan.measured, *plan.optional):
        if (other := seen.setdefault(name.lower(), name)) != name:
            raise InputError(f"SQL cannot tell the attributes {other!r} and {name!r} apart. Rename one.")
    for column in (name for own in outputs for name in own if name.lower() in seen):
        raise InputError(f"The rules test an attribute called {column!r}. Name the new column with --set column=NAME.")
