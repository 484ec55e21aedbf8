"""The order in which a question offers its choices."""

import re
from collections.abc import Callable, Sequence

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.values import Value, text

_CALENDARS = (
    "january february march april may june july august september october november december",
    "monday tuesday wednesday thursday friday saturday sunday",
)
_SERIES = (
    "spring, summer, autumn, fall, winter",
    "morning, noon, afternoon, evening, night",
    "none, very low, low, below normal, normal, medium, moderate, average, above normal, high, very high",
    "none, absent, normal, trace, slight, minor, mild, moderate, potentially severe, marked, major, severe, critical",
    "very small, small, medium, large, big, very large",
    "very poor, poor, bad, fair, good, very good, excellent",
    "never, rarely, seldom, occasionally, sometimes, often, frequently, usually, always",
    "cold, cool, mild, normal, warm, hot",
    "yes, no",
)
_UNRANKED = ("other", "unknown", "does not apply", "not applicable", "n/a")
_AMOUNT = re.compile(r"(?:(<|≤|below|under|less than|up to)|(>|≥|above|over|more than))?=? ?(-?[0-9]+(?:\.[0-9]+)?)")

Rank = Callable[[str], float | tuple[float, int] | None]


def in_order(attribute: Attribute) -> tuple[Value, ...]:
    """A category's values. Mining lists them alphabetically, so months, grades and ranges are put in their order.

    Any other order in the file is somebody's choice, and stays.
    """
    labels = [text(value) for value in attribute.values]
    words = [label for label in labels if not label.lstrip("-")[:1].isdigit()]
    if attribute.type != "category" or attribute.ordered or words != sorted(words):
        return attribute.values
    keys = {value: text(value).casefold().replace("_", " ") for value in attribute.values}
    ranked = [value for value, key in keys.items() if key not in _UNRANKED]
    for rank in (*map(_in_calendar, _CALENDARS), *(_in(series.split(", ")) for series in _SERIES), _by_amount):
        if None not in (ranks := [rank(keys[value]) for value in ranked]):
            ranked = [ranked[i] for _, i in sorted(zip(ranks, range(len(ranks)), strict=True))]
            break
    return (*ranked, *(value for value, key in keys.items() if key in _UNRANKED))


def _in(series: Sequence[str]) -> Rank:
    return lambda label: series.index(label) if label in series else None


def _in_calendar(names: str) -> Rank:
    """A name may be cut short, as in `Sept`."""
    return lambda label: next((i for i, n in enumerate(names.split()) if len(label) > 2 and n.startswith(label)), None)


def _by_amount(label: str) -> tuple[float, int] | None:
    """`below 80%` comes before `80-89%`, and that before `above 80%`."""
    found = _AMOUNT.match(label)
    return found and (float(found[3]), bool(found[2]) - bool(found[1]))
