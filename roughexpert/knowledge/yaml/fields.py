"""Typed values from parsed YAML, with errors that know their place in the file."""

import math
import re
from collections.abc import Collection
from typing import Any

from roughexpert.knowledge.values import TRUTHS
from roughexpert.knowledge.yaml.parsing import Place
from roughexpert.runtime.errors import suggestion

NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,99})(\.[0-9]+)?(e[-+][0-9]+)?")


class Unfit(Exception):
    """The value at `place` is not what the format calls for."""

    def __init__(self, problem: str, place: Place) -> None:
        super().__init__(problem)
        self.place = place


def is_null(node: object) -> bool:
    return node is None or (type(node) is str and node in NULLS)


def _unfit(node: object, place: Place, wanted: str) -> Unfit:
    subject = next((repr(key) for key in reversed(place) if isinstance(key, str)), "the file")
    subject = f"each item of {subject}" if place and isinstance(place[-1], int) else subject
    found = "a list" if isinstance(node, list) else "a mapping" if isinstance(node, dict) else f"{node!r:.80}"
    found = "nothing" if is_null(node) else found
    return Unfit(f"{subject} must be {wanted}, not {found}.", place)


def mapping(node: object, place: Place, keys: Collection[str] | None = None) -> dict[str, Any]:
    """A mapping with none but `keys`. Nothing at all is an empty one."""
    if not isinstance(node, dict):
        if is_null(node):
            return {}
        raise _unfit(node, place, "a mapping of names to values")
    for key in node if keys is not None else ():
        if key not in (keys or ()):
            raise Unfit(f"{key!r} is not a known key. {suggestion(key, keys or ())}", (*place, key))
    return node


def sequence(node: object, place: Place) -> list[Any]:
    if not isinstance(node, list) and not is_null(node):
        raise _unfit(node, place, "a list")
    return node if isinstance(node, list) else []


def word(node: object, place: Place, choices: Collection[str] | None = None) -> str:
    if not isinstance(node, str) or (type(node) is str and not node):
        raise _unfit(node, place, "one value")
    if choices is not None and node not in choices:
        raise Unfit(f"{place[-1]!r} cannot be {node!r}. {suggestion(node, choices)}", place)
    return str(node)


def real(node: object, place: Place, least: float = -math.inf, most: float = math.inf) -> float:
    """A number within limits. It may be infinite only if there are none."""
    try:
        value = float(node.replace(".inf", "inf") if isinstance(node, str) else "")
    except ValueError:
        raise _unfit(node, place, "a number") from None
    if not least <= value <= most or (math.isinf(value) and least > -math.inf):
        wanted = f"a number from {least:g} to {most:g}" if most < math.inf else f"a number, at least {least:g}"
        raise _unfit(node, place, wanted if least > -math.inf else "a number")
    return value


def truth(node: object, place: Place) -> bool:
    if not isinstance(node, str) or (value := TRUTHS.get(node.lower())) is None:
        raise _unfit(node, place, "true or false")
    return value


def plain(node: object) -> Any:
    """Free-form data, where what looks like a null, a truth value or a number and is not quoted is one."""
    if isinstance(node, dict):
        return {str(key): plain(value) for key, value in node.items()}
    if isinstance(node, list):
        return [plain(item) for item in node]
    if type(node) is not str:
        return str(node)
    if found := _NUMBER.fullmatch(node):
        return float(node) if found[2] or found[3] else int(node)
    return (
        None if node in NULLS else {"true": True, "false": False, ".inf": math.inf, "-.inf": -math.inf}.get(node, node)
    )


def ends(node: object, place: Place, open_ended: bool) -> Any:
    """A lowest and a highest number, either of which may be null if `open_ended`; or None."""
    items = sequence(node, place)
    pair = tuple(None if is_null(item) else real(item, (*place, i)) for i, item in enumerate(items))
    known = [end for end in pair if end is not None]
    if len(pair) not in (0, 2) or known != sorted(known) or (None in pair and not open_ended):
        raise Unfit(f"`{place[-1]}` must be [lowest, highest].", place)
    return pair or None
