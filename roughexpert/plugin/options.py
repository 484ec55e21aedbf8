"""Typed options: a plugin declares a dataclass, and gets help text, conversion and checking from it."""

import dataclasses
import math
import operator
from collections.abc import Mapping, Sequence
from functools import cache
from numbers import Real
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from roughexpert.knowledge.values import TRUTHS, text
from roughexpert.runtime.errors import InputError, suggestion
from roughexpert.tables.names import several

T = TypeVar("T")
_WITHIN = {"above": operator.gt, "at least": operator.ge, "at most": operator.le}


def option(
    default: T, help: str, *, above: float | None = None, at_least: float | None = None, at_most: float | None = None
) -> T:
    """A field of an options dataclass: a bool, int, float, str, Literal or tuple of one of those, or None."""
    limits = {"above": above, "at least": at_least, "at most": at_most}
    metadata = {"help": help, "limits": {word: limit for word, limit in limits.items() if limit is not None}}
    return dataclasses.field(default_factory=lambda: default, metadata=metadata)


@dataclasses.dataclass(frozen=True)
class NoOptions:
    """The options of a plugin that has none."""


@dataclasses.dataclass(frozen=True)
class Option:
    """One declared option."""

    name: str
    hint: Any
    optional: bool
    default: object
    help: str
    limits: Mapping[str, float]

    @property
    def type(self) -> str:
        """What it takes, in words."""
        return ", ".join([_describe(self.hint), *(f"{word} {text(limit)}" for word, limit in self.limits.items())])

    def convert(self, given: object) -> object:
        """`given`, which may be text from the command line, as the declared type."""
        if self.optional and (given is None or (isinstance(given, str) and given.lower() in ("", "none"))):
            return None
        try:
            value = _convert(self.hint, given)
            for item in value.values() if isinstance(value, dict) else [value]:
                if not all(_WITHIN[word](item, limit) for word, limit in self.limits.items()):
                    raise ValueError(given)
        except (ValueError, TypeError, KeyError, OverflowError, AttributeError):
            raise InputError(f"The option {self.name} takes {self.type}, not {given!r:.80}.") from None
        return value


@cache
def declared(options: type) -> tuple[Option, ...]:
    """The options of a dataclass."""
    hints = get_type_hints(options)
    found = []
    for field in dataclasses.fields(options):
        default = field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
        if default is dataclasses.MISSING:
            raise TypeError(f"the option {field.name} has no default")
        hint = hints[field.name]
        optional = get_origin(hint) in (Union, UnionType) and NoneType in get_args(hint)
        hint = next(member for member in get_args(hint) if member is not NoneType) if optional else hint
        _describe(hint)
        about, limits = field.metadata.get("help", ""), field.metadata.get("limits", {})
        found.append(Option(field.name, hint, optional, default, about, limits))
    return tuple(found)


def build(options: type[T], given: Mapping[str, object], owner: str) -> T:
    """An options dataclass from what the user gave. Unknown names and unfit values are errors."""
    known = {item.name: item for item in declared(options)}  # type: ignore[arg-type]
    for name in given:
        if name not in known:
            raise InputError(f"{owner} has no option {name!r}. {suggestion(name, known)}")
    return options(**{name: known[name].convert(value) for name, value in given.items()})


def _describe(hint: Any) -> str:
    if get_origin(hint) is Literal:
        return "one of " + ", ".join(map(text, get_args(hint)))
    if get_origin(hint) is tuple:
        return f"a list with commas, each {_describe(get_args(hint)[0])}"
    if get_origin(hint) is Sequence:
        return f"a list, each {_describe(get_args(hint)[0])}"
    if get_origin(hint) is Mapping:
        return f"a mapping from names to values, each {_describe(get_args(hint)[1])}"
    words = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
    if hint not in words:
        raise TypeError(f"an option cannot have the type {hint}")
    return words[hint]


def _convert(hint: Any, given: Any) -> Any:
    if get_origin(hint) is Literal:
        return {text(choice): choice for choice in get_args(hint)}[text(given)]
    if get_origin(hint) is tuple:
        items = [item.strip() for item in given.split(",") if item.strip()] if isinstance(given, str) else given
        return tuple(_convert(get_args(hint)[0], item) for item in items)
    if get_origin(hint) is Sequence:
        return tuple(_convert(get_args(hint)[0], item) for item in several(given))
    if get_origin(hint) is Mapping:
        return {text(name): _convert(get_args(hint)[1], item) for name, item in given.items()}
    if hint is bool:
        return TRUTHS[text(given).lower()]
    if hint is str:
        return text(given)
    if isinstance(given, bool) or not isinstance(given, str | Real) or math.isnan(value := float(given)):
        raise ValueError(given)
    if hint is int and value != int(value):
        raise ValueError(given)
    return int(str(given)) if hint is int and str(given).isdecimal() else hint(value)
