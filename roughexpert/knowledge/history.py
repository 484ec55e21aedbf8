"""A machine's readings over time: how a log names them, what the window functions mean, and how those read."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from roughexpert.knowledge.formulas import WINDOWS, Call, Expression
from roughexpert.knowledge.wording import count
from roughexpert.runtime.errors import InputError

FLAT = 1e-12  # a slope under this share of the values is rounding, and counts as 0
_COUNTABLE = {"cycle", "visit", "flight", "run", "shift", "sample", "inspection", "trip", "round"}
_SECONDS = {"s": 1, "min": 60, "h": 3_600, "d": 86_400, "w": 604_800}
_UNITS = {"day": 86_400, "hour": 3_600, "minute": 60}
_DURATION = re.compile(rf"([0-9]+(?:\.[0-9]+)?) ?({'|'.join(_SECONDS)})?")


@dataclass(frozen=True)
class History:
    """The columns of a log that name each reading's machine and its time. With no `group` there is one machine, and
    with no `time` the readings are in order.

    With a `horizon`, the decision's column marks failures, the decision says that one is this near, and a machine's
    history starts afresh after each.
    """

    group: str | None = None
    time: str | None = None
    horizon: str | None = None

    @property
    def step(self) -> str:
        """What one reading is called."""
        name = (self.time or "").lower().removesuffix("s")
        return name if name in _COUNTABLE else "reading"

    def span(self, amount: float, dated: bool) -> str:
        """A length of time in words: of seconds if it is `dated`, and else in the time column's steps."""
        if dated:
            unit = next((unit for unit, size in _UNITS.items() if amount >= 2 * size or amount == size), "second")
            return count(round(amount / _UNITS.get(unit, 1), 1), unit)
        name = (self.time or "reading").lower().removesuffix("s")
        if name in (*_COUNTABLE, *_UNITS, "reading", "second", "week", "month", "year"):
            return count(amount, name)
        return f"{count(amount, 'step')} of {self.time}"


def duration(horizon: str) -> tuple[float, bool]:
    """A horizon such as 30 or 48h as a number, and whether that is in seconds and not in the time column's steps."""
    if not (found := _DURATION.fullmatch(horizon.strip().lower())) or not float(found[1]):
        raise InputError(
            f"A horizon is a number of steps, or a time such as 90min, 48h, 7d or 2w, not {horizon!r:.40}."
        )
    return float(found[1]) * _SECONDS.get(found[2], 1), bool(found[2])


def written(seconds: float) -> str:
    """The reverse of `duration`, in the largest unit that gives a whole number."""
    unit = next((unit for unit in ("d", "h", "min") if not seconds % _SECONDS[unit]), "s")
    return f"{seconds / _SECONDS[unit]:f}".rstrip("0").removesuffix(".") + unit


def slope(values: Sequence[float], start: int, stop: int) -> float:
    """The least-squares rise for each reading among `values[start:stop]`, passing over NaN. Numba compiles this."""
    known, places, squares, total, products, first = 0, 0.0, 0.0, 0.0, 0.0, math.nan
    for i in range(start, stop):
        if values[i] == values[i]:
            first = values[i] if known == 0 else first
            known, places, squares = known + 1, places + (i - start), squares + (i - start) * (i - start)
            total, products = total + (values[i] - first), products + (i - start) * (values[i] - first)
    if known < 2:
        return first - first
    rise = (known * products - places * total) / (known * squares - places * places)
    return 0.0 if abs(rise) < FLAT * (abs(first) + abs(total)) else rise


def _known(summary: Callable[[list[float]], float]) -> Callable[[Sequence[float]], float]:
    return lambda values: summary(known) if (known := [value for value in values if value == value]) else math.nan


OVER_READINGS: Mapping[str, Callable[[Sequence[float]], float]] = {
    **dict.fromkeys(("mean", "baseline"), _known(lambda values: sum(values) / len(values))),
    "highest": _known(max),
    "lowest": _known(min),
    "slope": lambda values: slope(values, 0, len(values)),
    "change": lambda values: values[-1] - values[0],
}
"""Each window function, given the readings in its window."""


def taint(expression: Expression) -> Expression:
    """A formula over flags, 1 for a suspect input and else 0, that is above 0 where the result rests on one."""
    if not isinstance(expression, Call):
        return expression if isinstance(expression, str) else 0.0
    if expression.function in WINDOWS:
        function = "baseline" if expression.function == "baseline" else "highest"
        return Call(function, (taint(expression.arguments[0]), expression.arguments[1]))
    inner = tuple(map(taint, expression.arguments))
    return inner[0] if len(inner) == 1 else Call("+", inner)


def drift_in(expression: Expression) -> tuple[Expression, str] | None:
    """For `a - baseline(x, n)` or `a - mean(x, n)`, where a is x or a window over x: a, and which n readings."""
    match expression:
        case Call("-", (recent, Call("baseline" | "mean" as function, (x, float() as readings)))):
            which = f"its {'first' if function == 'baseline' else 'last'} {readings:,.0f}".removesuffix(" 1")
            return (recent, which) if recent == x or _windowed(recent) == x else None
    return None


def _windowed(expression: Expression) -> Expression | None:
    is_window = isinstance(expression, Call) and expression.function in ("mean", "highest", "lowest")
    return expression.arguments[0] if is_window else None  # type: ignore[union-attr]


def spoken(expression: Expression, titles: Mapping[str, str], step: str) -> str | None:
    """One window over an attribute, or its drift from earlier readings, as a noun phrase. None for other forms."""
    if isinstance(expression, str):
        return titles[expression]
    if (drift := drift_in(expression)) and (recent := spoken(drift[0], titles, step)):
        return f"{recent}, less {'the mean of ' * drift[1][-1].isdigit()}{drift[1]}"
    match expression:
        case Call("-", (Call("highest", (str() as name, float() as readings) as window), Call("lowest", same))):
            return f"the range of {titles[name]} over the last {count(readings, step)}" if window == same else None
        case Call(function, (str() as name, float() as readings)) if function in WINDOWS:
            steps = count(readings, step)
            if function == "baseline":
                return f"the mean of {titles[name]} over its first {steps}"
            lead = {"highest": "the highest", "lowest": "the lowest", "change": "the change in"}.get(function)
            return f"{lead or f'the {function} of'} {titles[name]} over the last {steps}"
    return None
