"""Formulas over a machine's history, worked out a reading at a time."""

from array import array
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from roughexpert.inference.evaluators import Evaluator, evaluator
from roughexpert.knowledge.formulas import WINDOWS, Call, Expression, rounded
from roughexpert.knowledge.history import OVER_READINGS

Held: TypeAlias = "list[array[float] | float]"
"""The readings in each window. A baseline that has all its readings is just its result."""

_Window = tuple[int, Callable[[Sequence[float]], float], int, bool]
"""Its place in `Held`, its function, its length, and whether it keeps the first readings and not the last."""


def _mean(readings: Sequence[float]) -> float:
    """Few windows have a blank, and looking for one takes longer than the sum."""
    return total / len(readings) if (total := sum(readings)) == total else OVER_READINGS["mean"](readings)


_FUNCTIONS = {**OVER_READINGS, "mean": _mean, "baseline": _mean}


class Windows:
    """Some formulas by name, each after those that it names. A window that several of them have is held once."""

    def __init__(self, formulas: Mapping[str, Expression]) -> None:
        self._windows: dict[Call, _Window] = {}
        self._steps: list[tuple[str, Evaluator, _Window | None]] = []
        for name, tree in formulas.items():
            self._steps.append((name, evaluator(self._without_windows(tree)), None))

    def start(self, zeros: int = 0) -> Held:
        """What is held of a machine whose only readings so far are this many zeros."""
        return [array("d", bytes(8 * min(zeros, length))) for _, _, length, _ in self._windows.values()]

    def advance(self, before: Held, values: dict[str, float]) -> Held:
        """What is held after a reading with these `values`, which gain the results. `before` is left as it was."""
        held = before.copy()
        for name, evaluate, window in self._steps:
            if window is None:
                values[name] = rounded(evaluate(values))
                continue
            place, function, length, first = window
            if isinstance(readings := held[place], float):
                values[name] = readings
                continue
            readings = readings[len(readings) == length and not first :]
            if len(readings) < length:
                readings.append(evaluate(values))
            values[name] = result = rounded(function(readings))
            held[place] = result if first and len(readings) == length else readings
        return held

    def _without_windows(self, tree: Expression) -> Expression:
        """The tree with a name in place of each window, whose step is added. No attribute's name starts with NUL."""
        if not isinstance(tree, Call):
            return tree
        arguments = tuple(map(self._without_windows, tree.arguments))
        if tree.function not in WINDOWS:
            return Call(tree.function, arguments)
        if tree not in self._windows:
            place, length = len(self._windows), int(evaluator(arguments[1])({}))
            self._windows[tree] = place, _FUNCTIONS[tree.function], length, tree.function == "baseline"
            self._steps.append((f"\0{place}", evaluator(arguments[0]), self._windows[tree]))
        return f"\0{self._windows[tree][0]}"
