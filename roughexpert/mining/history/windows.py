"""The windows that are tried over each sensor, their names, and their values at a sample of readings."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.formulas import quoted
from roughexpert.knowledge.history import slope
from roughexpert.knowledge.values import text, tidy
from roughexpert.runtime.kernels import Floats, Longs, kernel

LENGTHS = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1_000)
LONGEST_SLOPE = 50  # a slope takes time in proportion to its length, and a trend says the same
FORMULAS = {
    "reading": "{x}",
    "mean": "{recent}",
    "drift": "{recent} - baseline({x}, {m})",
    "trend": "{recent} - mean({x}, {m})",
    "slope": "slope({x}, {n})",
    "highest": "highest({x}, {n})",
    "lowest": "lowest({x}, {n})",
    "range": "highest({x}, {n}) - lowest({x}, {n})",
}
_MEAN, _BASELINE, _SLOPE, _HIGHEST, _LOWEST = range(5)


class Window(NamedTuple):
    """One of FORMULAS over the last `recent` readings. A drift or a trend compares those with `earlier` ones.

    Or else the `age` of a history, from its times. Past the `oldest` that was seen, it must not outweigh the sensors.
    """

    form: str
    recent: int
    earlier: int = 0
    oldest: float = 0

    @property
    def is_linear(self) -> bool:
        return self.form not in ("highest", "lowest", "range")

    @property
    def is_level(self) -> bool:
        """Whether it lies where the readings do, and not around 0."""
        return self.form in ("reading", "mean", "highest", "lowest")

    def over(self, sensor: Attribute, step: str) -> Attribute:
        """The attribute that this window makes of a sensor. `step` is what one reading is called."""
        if self.form == "reading":
            return sensor
        x, stem = quoted(sensor.name), sensor.name
        if self.form == "age":
            formula = f"min({x} - baseline({x}, 1), {text(tidy(self.oldest))})"
            return Attribute("age", "number", unit=sensor.unit, label="age", formula=formula)
        recent = x if self.recent == 1 else f"mean({x}, {self.recent})"
        formula = FORMULAS[self.form].format(x=x, n=self.recent, m=self.earlier, recent=recent)
        words = [stem, self.form, str(self.recent), *[str(self.earlier)] * (self.form == "trend")]
        unit = sensor.unit and (f"{sensor.unit}/{step}" if self.form == "slope" else sensor.unit)
        return Attribute(("_" if x == stem else " ").join(words), "number", unit=unit, formula=formula)


READING = Window("reading", 1)


def windows_for(readings: int) -> list[Window]:
    """The windows for histories that typically have this many readings, the plainest first."""
    lengths = [n for n in LENGTHS if n <= readings]
    recent = [n for n in lengths if n <= max(3, readings / 4) and (n != 2 or readings < 20)]
    first = max(n for n in LENGTHS if n <= max(1, min(readings / 8, 100)))
    found = [READING, *(Window("mean", n) for n in recent[1:])]
    found += [Window("drift", n, first) for n in recent if readings > 1]
    found += [Window("trend", n, m) for n in recent for m in lengths if 3 * n <= m <= min(20 * n, 2 * readings / 3)]
    found += [Window("slope", n) for n in lengths[1:] if n <= LONGEST_SLOPE]
    return found + [Window(form, n) for form in ("highest", "lowest", "range") for n in recent[1:]]


def values_at(windows: Sequence[Window], values: Floats, rows: Longs, firsts: Longs) -> Floats:
    """`[window, i]`: each window at reading `rows[i]` of the `values`, whose history starts at `firsts[i]`."""
    lengths = sorted({n for window in windows for n in (window.recent, window.earlier) if n})
    first = max((window.earlier for window in windows if window.form == "drift"), default=0)
    parts = np.full((5, len(lengths), len(rows)), np.nan)
    _summarise(values, rows, firsts, np.array(lengths), first, parts)
    found = np.empty((len(windows), len(rows)))
    for own, (form, recent, earlier, _) in zip(found, windows, strict=True):
        part = parts[{"slope": _SLOPE, "highest": _HIGHEST, "range": _HIGHEST, "lowest": _LOWEST}.get(form, _MEAN)]
        own[:] = part[lengths.index(recent)]
        if form == "range":
            own -= parts[_LOWEST, lengths.index(recent)]
        elif earlier:
            own -= parts[_BASELINE, 0] if form == "drift" else parts[_MEAN, lengths.index(earlier)]
    return found


@kernel
def _summarise(values: Floats, rows: Longs, firsts: Longs, lengths: Longs, first: int, parts: Floats) -> None:
    """Fill `parts[function, length, i]` in one walk back from each row, so that the size of the log plays no part.

    The baseline is of the `first` readings, and stands at the first length.
    """
    for i in range(len(rows)):
        place, total, count, highest, lowest = rows[i], 0.0, 0, -np.inf, np.inf
        for k in range(len(lengths)):
            while place >= max(firsts[i], rows[i] + 1 - lengths[k]):
                value, place = values[place], place - 1
                if value == value:
                    total, count, highest, lowest = total + value, count + 1, max(highest, value), min(lowest, value)
            if count:
                parts[_MEAN, k, i], parts[_HIGHEST, k, i], parts[_LOWEST, k, i] = total / count, highest, lowest
            if lengths[k] <= LONGEST_SLOPE:
                parts[_SLOPE, k, i] = slope(values, place + 1, rows[i] + 1)  # type: ignore[arg-type]
        total, count = 0.0, 0
        for place in range(firsts[i], min(firsts[i] + first, rows[i] + 1)):
            if values[place] == values[place]:
                total, count = total + values[place], count + 1
        parts[_BASELINE, 0, i] = total / count if count else np.nan
