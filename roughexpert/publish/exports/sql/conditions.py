"""A rule's `if` in SQL's own logic: TRUE if it holds, FALSE if it fails, and NULL if it waits for a hidden value."""

from collections.abc import Mapping
from typing import NamedTuple

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.rules import Condition, Rule
from roughexpert.publish.exports.plan import OPERATORS
from roughexpert.publish.exports.sql.columns import chained
from roughexpert.publish.exports.sql.dialects import Dialect


class Seen(NamedTuple):
    """An attribute's columns in a view. Its `value` is NULL if it is hidden, or if it is `blank` and so evidence."""

    attribute: Attribute
    value: str
    blank: str | None


def premise(rule: Rule, seen: Mapping[str, Seen], dialect: Dialect) -> str:
    return chained([_condition(item, seen[item.attribute], dialect) for item in rule.conditions] or ["TRUE"], " AND ")


def _condition(condition: Condition, seen: Seen, dialect: Dialect) -> str:
    test = _of_value(condition, seen, dialect)
    if seen.blank is None:
        return test
    return f"({seen.blank} OR {test})" if condition.missing else f"NOT {seen.blank} AND {test}"


def _of_value(condition: Condition, seen: Seen, dialect: Dialect) -> str:
    attribute, name, values = seen.attribute, seen.value, condition.values
    equal, among = ("<>", "NOT IN") if condition.negated else ("=", "IN")
    choices = [f"{name} {among} {dialect.literals(values, attribute)}"] if len(values) > 1 else []
    choices += [f"{name} {equal} {dialect.literal(values[0], attribute)}"] if len(values) == 1 else []
    for bounds in condition.bounds:
        choices.append(" AND ".join(f"{name} {OPERATORS[kind]} {dialect.literal(x)}" for kind, x in bounds.items()))
    if not choices:  # any value, or none, and NULL for a hidden one
        return f"{name} {'=' if condition.negated else '<>'} {name}"
    return choices[0] if len(choices) == 1 else f"({chained(choices, ' OR ')})"
