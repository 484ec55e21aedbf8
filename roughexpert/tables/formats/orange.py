"""Orange's header of three rows: the names, the types, and flags such as `class` and `meta`."""

import re

from roughexpert.knowledge.values import spaced
from roughexpert.tables.formats.grid import Declarations, Numbered, Row

_DISCRETE = ("d", "discrete")
_TYPES = (*_DISCRETE, "c", "continuous", "s", "string", "text", "t", "time")
_FLAG = re.compile(r"c|class|m|meta|i|ignore|w|weight|\S+=\S*")


def header(rows: list[Numbered]) -> tuple[Declarations | None, int]:
    """What the rows under the first declare, if anything, and how many of them do. Empty lines are not among `rows`."""
    (first, titles), *under = rows
    names = list(map(spaced, titles))
    if len(under) == 2 and (declared := _declarations(names, under[0][1], under[1][1])):
        return declared, 2
    if len(under) == 2 and under[1][0] == first + 3:  # the line of the types or of the flags is empty
        types, flags = (dict(under).get(first + step, []) for step in (1, 2))
        return (declared, 1) if (declared := _declarations(names, types, flags)) else (None, 0)
    return None, 0


def _declarations(names: list[str], types: Row, flags: Row) -> Declarations | None:
    """A discrete column's type may be the list of its values.

    Rows of single letters could as well be cases, so they count only if some flag is left empty, as that of every
    ordinary attribute is.
    """
    if max(len(types), len(flags)) > len(names):
        return None
    kind_of = {name: cell.strip() for name, cell in zip(names, types, strict=False) if cell.strip()}
    flags_of = {name: cell.split() for name, cell in zip(names, flags, strict=False) if cell.strip()}
    words = [word for own in flags_of.values() for word in own]
    if not all(kind in _TYPES or " " in kind for kind in kind_of.values()) or not all(map(_FLAG.fullmatch, words)):
        return None
    is_typed = any(kind in _TYPES for kind in kind_of.values()) and len(flags_of) < len(names)
    if not (is_typed or {"class", "continuous", "discrete"}.intersection([*words, *kind_of.values()])):
        return None

    def flagged(*spellings: str) -> list[str]:
        return [name for name, own in flags_of.items() if not set(own).isdisjoint(spellings)]

    texts = [name for name, kind in kind_of.items() if kind in ("s", "string", "text")]
    targets, weights = flagged("c", "class"), flagged("w", "weight")
    return Declarations(
        nominal={name for name, kind in kind_of.items() if kind in _DISCRETE or " " in kind},
        aside={*flagged("m", "meta", "i", "ignore"), *texts}.difference(targets),
        target=targets[-1] if targets else None,
        weight=weights[0] if weights else None,
    )
