"""The bitset matcher's short way, from a case's plain values straight to the rules that they rule out."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Any, Self

from roughexpert.inference.intake import EXACT, Intake, label_codes
from roughexpert.inference.lookahead import Lookahead
from roughexpert.inference.screen import listed
from roughexpert.knowledge.formulas import rounded
from roughexpert.knowledge.rules import Rule

MOST_BITS = 1 << 28  # in all the sets of rules that it holds


class ValueScreen:
    """Matches a dict that has, under the attributes' own names, Python's numbers, known labels and None.

    It looks only at the fields that the rules use. Any other case is left to `Intake.read`.
    """

    def __init__(self, ahead: Lookahead, intake: Intake) -> None:
        program, screen = ahead.program, ahead.screens[ahead.program.decider]
        self._rules, self._everyone = program.decider.rules, screen.everyone
        self._formulas = [(name, evaluate) for name, _, evaluate, _ in intake.evaluators if evaluate]
        self._inputs = [name for name, _ in intake.formula_inputs]
        self._numbers: list[tuple[str, tuple[float, ...], list[int], int]] = []
        self._labels: list[tuple[str, dict[object, int]]] = []
        for a, fails in screen.fails.items():
            scale, standard = program.scales[a], intake.standards[a]
            if scale.attribute.type == "number":
                by_interval = [fails[code] for code in range(1, scale.top + 1)]
                self._numbers.append((scale.name, scale.cuts, by_interval, fails[standard.blank]))
            else:
                codes = label_codes(scale, standard)
                self._labels.append((scale.name, {cell: fails[code] for cell, code in codes.items()}))
        # Whether the blanks of a case with no other value here are evidence depends on its other fields.
        if_blank = reduce(or_, (fails[intake.standards[a].blank] for a, fails in screen.fails.items()), 0)
        self._if_blank = if_blank if intake.profiled else None

    @classmethod
    def of(cls, ahead: Lookahead, intake: Intake) -> Self | None:
        """None where a value needs more than a look-up, as in a chain or a history, and for too many sets of rules."""
        program = ahead.program
        used = [program.scales[a] for a in (*program.measured, *program.computed)]
        special = any(s.attribute.missing or s.attribute.listed_in or s.attribute.reads_history for s in used)
        special |= any(program.scales[a].attribute.type != "number" for _, a in intake.formula_inputs)
        size = len(program.decider.rules) * sum(scale.top for scale in used)
        return None if special or len(program.stages) > 1 or size > MOST_BITS else cls(ahead, intake)

    def matches(self, case: Mapping[str, Any]) -> list[Rule] | None:
        """None if the case is not plain."""
        if type(case) is not dict:
            return None
        failed = 0
        try:
            if self._formulas:
                case = self._with_formulas(case)
            for name, cuts, by_interval, blank in self._numbers:
                cell = case[name]
                if (type(cell) is float and cell == cell) or (type(cell) is int and -EXACT <= cell <= EXACT):
                    failed |= by_interval[bisect_left(cuts, cell)]
                elif cell is None:
                    failed |= blank
                else:
                    return None
            for name, by_label in self._labels:
                failed |= by_label[case[name]]
        except (KeyError, TypeError, OverflowError):
            return None
        if failed == self._everyone:
            return []
        if failed == self._if_blank:
            return None
        rules = self._rules
        return [rules[r] for r in listed(self._everyone ^ failed)]

    def _with_formulas(self, case: dict[str, Any]) -> dict[str, Any]:
        values = case.copy()
        for name in self._inputs:
            if type(cell := values[name]) is not float:
                if type(cell) is not int:
                    raise TypeError(cell)
                values[name] = float(cell)
        for name, evaluate in self._formulas:
            values[name] = rounded(evaluate(values))
        return values
