"""YAML text as lists, dicts and strings.

Scalars stay text, because only an attribute's declared type says what `no` or `010` is. Working from the parser's
events, nothing in the file can construct an object, and it is several times faster than `yaml.safe_load`.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import yaml

from roughexpert.knowledge.limits import ALIASED_TEXT, MAX_ALIASED, MAX_DEPTH, MAX_RULES

Place = tuple[str | int, ...]
"""The keys and list positions that lead from the top of the file to one value."""

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_TAGS = {None, "!", *(f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map"))}
_TOO_DEEP = f"nesting is limited to {MAX_DEPTH} levels."


class Quoted(str):
    """A scalar that was written in quotes, and so is never a null."""

    __slots__ = ()


class Malformed(Exception):
    """The text cannot be read, because of something on `line`, which may be known to be in some `rule`."""

    def __init__(self, problem: str, line: int, rule: str | None = None) -> None:
        super().__init__(problem)
        self.line, self.rule = line, rule


class RepeatedKey(Exception):
    """A mapping gives one key twice."""


def parse(source: str) -> Any:
    """The one document in `source`, or None if there is none."""
    try:
        return _build(_Loader(source))
    except RepeatedKey:
        raise _first_repeat(source) from None
    except yaml.MarkedYAMLError as error:
        began = f" ({error.context}, from line {error.context_mark.line + 1})" if error.context_mark else ""
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Malformed(f"this is not valid YAML: {error.problem}{began}.", line) from None
    except yaml.reader.ReaderError as error:
        line = source.encode(errors="replace")[: error.position].count(b"\n") + 1
        raise Malformed(f"this is not valid YAML: {error.reason}.", line) from None


def _build(loader: Any) -> Any:
    """Gather each collection's items in a list, and pair them up when a mapping ends."""
    items: list[Any] = []
    opened: list[tuple[list[Any], Any]] = []
    anchors: dict[str, Any] = {}
    allowance = MAX_ALIASED
    scalar, mapping, sequence = yaml.ScalarEvent, yaml.MappingStartEvent, yaml.SequenceStartEvent
    for event in iter(loader.get_event, None):
        kind = type(event)
        if kind is scalar:
            items.append(Quoted(event.value) if event.style else event.value)
            if event.anchor or event.tag:
                _check_tag(event)
                anchors[event.anchor] = items[-1]
        elif kind is mapping or kind is sequence:
            opened.append((items, event))
            items = []
            if len(opened) > MAX_DEPTH:
                raise Malformed(_TOO_DEEP, _line(event))
        elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
            outer, start = opened.pop()
            outer.append(items if kind is yaml.SequenceEndEvent else _paired(items, start))
            items = outer
            if start.anchor or start.tag:
                _check_tag(start)
                anchors[start.anchor] = items[-1]
        elif kind is yaml.AliasEvent:
            if event.anchor not in anchors:
                problem = f"*{event.anchor} is not defined above. Put text that starts with * in quotes."
                raise Malformed(problem, _line(event))
            items.append(anchors[event.anchor])
            allowance = _charged(items[-1], len(opened), allowance, _line(event))
        elif kind is yaml.DocumentStartEvent and items:
            raise Malformed("a second YAML document starts here. A file holds one knowledge base.", _line(event))
        if len(items) > MAX_RULES:
            raise Malformed(f"a list, of rules or anything else, is limited to {MAX_RULES:,} items.", _line(event))
    return items[0] if items else None


def _charged(value: Any, depth: int, allowance: int, line: int) -> int:
    """What is left of the allowance once an alias has been paid for as if its value were written out."""
    allowance -= 1 + (len(value) // ALIASED_TEXT if isinstance(value, str) else 0)
    if allowance < 0:
        raise Malformed(f"aliases may stand for at most {MAX_ALIASED:,} values in all.", line)
    if not isinstance(value, str):
        if depth >= MAX_DEPTH:
            raise Malformed(_TOO_DEEP, line)
        for item in chain(value, value.values()) if isinstance(value, dict) else value:
            allowance = _charged(item, depth + 1, allowance, line)
    return allowance


def _paired(items: list[Any], start: Any) -> dict[str, Any]:
    pairs = iter(items)
    try:
        mapping = dict(zip(pairs, pairs))  # noqa: B905
    except TypeError:
        raise Malformed("a key must be a name, not a list or a mapping.", _line(start)) from None
    if 2 * len(mapping) < len(items):
        raise RepeatedKey
    return mapping


def _first_repeat(source: str) -> Malformed:
    """Reads the file again, as keeping the line of every key would slow down all loading."""
    keys: list[dict[str | int, int]] = []
    rule = None
    for place, line, value in _walk(source):
        del keys[len(place) :]
        keys += [{}] * (len(place) - len(keys))
        if len(place) < 3:
            rule = str(place[1] + 1) if len(place) == 2 and place[0] == "rules" and isinstance(place[1], int) else None
        if place[-1] in keys[-1]:
            return Malformed(
                f"{place[-1]!r} is given twice, first on line {keys[-1][place[-1]]}. Keep one.", line, rule
            )
        if rule and place[2:] == ("id",):
            rule = value or rule
        keys[-1][place[-1]] = line
    return Malformed("a key is given twice, by way of an alias. Keep one.", 1)


def _check_tag(event: Any) -> None:
    if event.tag not in _TAGS:
        raise Malformed(f"the tag {event.tag} is not allowed. Put text that starts with ! in quotes.", _line(event))


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def lines(source: str) -> Iterator[tuple[Place, int]]:
    """Each value's place and line, in the file's order; in a mapping, the line of its key. `source` must parse."""
    return ((place, line) for place, line, _ in _walk(source))


def _walk(source: str) -> Iterator[tuple[Place, int, str]]:
    """As `lines`, with the text of each value that is a scalar."""
    place: list[Any] = []
    line = 1
    counts: list[int] = []  # the items so far of each open collection; a mapping counts its keys too
    mappings: list[bool] = []
    for event in yaml.parse(source, _Loader):
        if isinstance(event, yaml.CollectionEndEvent):
            del place[-1], counts[-1], mappings[-1]
        elif isinstance(event, yaml.NodeEvent):
            if counts:
                value = getattr(event, "value", "")
                if not (mappings[-1] and counts[-1] % 2):
                    place[-1], line = value if mappings[-1] else counts[-1], _line(event)
                if not mappings[-1] or counts[-1] % 2:
                    yield tuple(place), line, value
                counts[-1] += 1
            if isinstance(event, yaml.CollectionStartEvent):
                place.append(None)
                counts.append(0)
                mappings.append(isinstance(event, yaml.MappingStartEvent))


def line_of(source: str, place: Place) -> int:
    """The line of `place`, or of the nearest value around it that the file has."""
    found, depth = 1, 0
    for here, line in lines(source):
        if here == place[: len(here)]:
            found, depth = line, len(here)
        elif len(here) <= depth:
            break
    return found
