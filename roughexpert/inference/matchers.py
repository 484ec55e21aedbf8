"""The choice of what matches single cases."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import Protocol

from roughexpert.runtime.errors import InputError, suggestion
from roughexpert.runtime.messages import note

DURABLE, BITSET = MATCHERS = ("durable-rules", "bitset")
_REMEDY = "To get it, install roughexpert with its extra `durable`, as docs/install.md shows."


class Matching(Protocol):
    def match(self, codes: Sequence[int]) -> list[int]: ...


def chosen_matcher(name: str | None) -> str:
    """The matcher that was asked for or, by default, durable-rules wherever it is installed."""
    if name not in (None, *MATCHERS):
        raise InputError(f"There is no matcher {name!r}. {suggestion(str(name), MATCHERS)}")
    if name == DURABLE and not _has_durable():
        raise InputError(f"durable-rules is not installed. {_REMEDY}")
    return name or (DURABLE if _has_durable() else BITSET)


@cache
def _has_durable() -> bool:
    return find_spec("durable_rules_engine") is not None


@cache
def announce_fallback() -> None:
    """Once in a process."""
    note(f"durable-rules is not installed, so the bitset matcher is used. The answers are the same. {_REMEDY}")
