"""Working columns: each is an expression over earlier ones, and they are laid out in as few steps as that allows."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

WIDEST = 40  # terms in one chain of operators; the databases limit an expression's depth to about 1,000
LONGEST = 40  # bytes of an attribute's name in a column's; PostgreSQL keeps only 63
ROW = "roughexpert_row"

_TABLES = re.compile(r"numbered|cells|views|results|[a-z]+_[0-9]+", re.IGNORECASE)
_WORKING = re.compile(r'"[\w ]+: [\w ]+"')


class Definition(NamedTuple):
    expression: str
    step: int


class Columns:
    """A working column is called `"subject: role"`, and is found in an expression by that shape."""

    def __init__(self) -> None:
        self._definitions: dict[str, Definition] = {}
        self._by_expression: dict[str, str] = {}
        self._subjects: dict[str, str] = {}
        self._taken: set[str] = set()

    def __contains__(self, expression: str) -> bool:
        return expression in self._definitions

    def name(self, subject: str, role: str) -> str:
        """A new name, which no database takes for any other."""
        if subject not in self._subjects:
            words = " ".join(re.findall(r"\w+", subject)).encode()[:LONGEST].decode(errors="ignore")
            self._subjects[subject] = self._unique(words or "attribute")
        return f'"{self._unique(f"{self._subjects[subject]}: {role}")}"'

    def _unique(self, stem: str) -> str:
        name, copies = stem, 1
        while name.lower() in self._taken:
            name = f"{stem} {(copies := copies + 1)}"
        self._taken.add(name.lower())
        return name

    def read(self, subject: str, role: str, expression: str) -> str:
        """Define a column from those of the user's table, and give its name."""
        return self._define(subject, role, Definition(expression, 0))

    def let(self, subject: str, role: str, expression: str) -> str:
        """Define a column from other working columns, and give its name."""
        if expression in self:
            return expression
        step = 1 + max((self._definitions[name].step for name in self._used(expression)), default=0)
        return self._define(subject, role, Definition(expression, step))

    def _define(self, subject: str, role: str, definition: Definition) -> str:
        if (name := self._by_expression.get(definition.expression)) is None:
            name = self._by_expression[definition.expression] = self.name(subject, role)
            self._definitions[name] = definition
        return name

    def _used(self, expression: str) -> set[str]:
        return self._definitions.keys() & _WORKING.findall(expression)

    def steps(self, last_use: str) -> list[list[str]]:
        """The select lists that lead to the columns in `last_use`. Each carries only what a later one needs."""
        wanted, found = self._used(last_use), []
        for step in range(max((self._definitions[name].step for name in wanted), default=0), -1, -1):
            chosen = {name: item for name, item in self._definitions.items() if name in wanted}
            new = {name: item.expression for name, item in chosen.items() if item.step == step}
            carried = ", ".join([ROW, *(name for name in chosen if name not in new)])
            found.append([carried, *(f"{expression} AS {name}" for name, expression in new.items())])
            wanted = wanted.difference(new).union(*map(self._used, new.values()))
        return found[::-1]


def chained(terms: list[str], operator: str) -> str:
    """The terms joined by an operator, in brackets where they are many."""
    while len(terms) > WIDEST:
        terms = [f"({operator.join(terms[i : i + WIDEST])})" for i in range(0, len(terms), WIDEST)]
    return operator.join(terms)


def case(*branches: tuple[str | None, str], otherwise: str | None = None) -> str:
    """A CASE expression. A branch whose condition is None is left out."""
    whens = "".join(f" WHEN {condition} THEN {result}" for condition, result in branches if condition is not None)
    if not whens:
        return otherwise or "NULL"
    return f"CASE{whens}{f' ELSE {otherwise}' if otherwise else ''} END"


def select(items: Iterable[str], rest: str) -> str:
    """Each item on a line of its own. Text is indented as it is built, since a literal may hold a line break."""
    return "SELECT " + ",\n    ".join(items) + f"\n  {rest}"


class Chain:
    """The common table expressions of a query. Each is materialized, or a planner would paste it into every use."""

    def __init__(self, table: str) -> None:
        self._tables: list[str] = []
        self._prefix = "own_" * bool(_TABLES.fullmatch(table))  # or one of them would hide the user's table

    def add(self, name: str, body: str, note: str | None = None, columns: Iterable[str] = ()) -> str:
        name, heads = self._prefix + name, ", ".join(columns)
        comment = f"-- {note}\n" if note else ""
        self._tables.append(f"{comment}{name}{f'({heads})' if heads else ''} AS MATERIALIZED (\n  {body}\n)")
        return name

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)


def comment(words: str) -> str:
    """Words that can neither end a comment nor look like the end of a statement."""
    return "".join(c if c.isalnum() or c in " _.-" else "_" for c in words)
