"""The smallest change to one finding that would alter a decision."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from roughexpert.inference.alternatives import Alternative
from roughexpert.inference.chain import follow
from roughexpert.inference.lookahead import Lookahead
from roughexpert.inference.reasoning import Reasoning
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.scale import Scale
from roughexpert.knowledge.values import Value

BUDGET = 2_000_000  # rules looked at


class Change(NamedTuple):
    """If `finding` were as `needed`, such as "above 4.5 mm/s", then `decision` would be `outcome`.

    It is not `certain` if values that are unknown, and do not matter as things stand, would then have a say.
    """

    finding: Attribute
    needed: str
    decision: Attribute
    outcome: Value | None
    certain: bool

    def __str__(self) -> str:
        return self.worded(lambda attribute: attribute.title)

    def worded(self, title: Callable[[Attribute], str]) -> str:
        start, decision = f"If {title(self.finding)} were {self.needed}", title(self.decision)
        if self.finding.listed_in:
            start = f"If the case had {'no ' * (self.needed == self.finding.show(False))}{title(self.finding)}"
        if not self.certain:
            return f"{start}, {decision} would depend on findings that are not known."
        if self.outcome is None:
            return f"{start}, there would be no decision."
        return f"{start}, {decision} would be {self.decision.show(self.outcome)}."


def nearest_change(
    ahead: Lookahead, reasoning: Reasoning, codes: Sequence[int], cells: Mapping[str, object]
) -> Change | None:
    """None if there is none, or if the decision is still open."""
    if reasoning.doubt.unknown:
        return None
    scales, tried, values = ahead.program.scales, [], {}
    for option in ahead.alternatives:
        if option.is_open_to(codes[a := option.attribute]):
            if a not in values:
                values[a] = (
                    scales[a].number(cells[scales[a].name]) if scales[a].attribute.type == "number" else codes[a]
                )
            distance = option.distance(values[a])
            tried.append((distance if distance == distance else math.inf, option))
    for _, option in sorted(tried)[: most_trials(ahead)]:
        winner = follow(ahead.stages, _changed(codes, option), ahead.match)[ahead.program.target].winner
        if winner != reasoning.final.winner:
            return change_to(ahead, reasoning, codes, option, winner)
    return None


def change_to(ahead: Lookahead, reasoning: Reasoning, codes: Sequence[int], option: Alternative, winner: int) -> Change:
    """The change to an alternative under which the class `winner` wins."""
    program, a = ahead.program, option.attribute
    free = {b: span for b, span in reasoning.free.items() if b != a}
    certain = not (free and ahead.at_stake(_changed(codes, option), free, winner))
    needed, outcome = _needed(program.scales[a], codes[a], option.code), program.decider.classes[winner]
    decision = program.scales[program.target].attribute
    return Change(program.scales[a].attribute, needed, decision, outcome if winner >= 0 else None, certain)


def most_trials(ahead: Lookahead) -> int:
    return BUDGET // sum(len(stage.rules) + 100 for stage in ahead.stages)


def _changed(codes: Sequence[int], option: Alternative) -> list[int]:
    changed = list(codes)
    changed[option.attribute] = option.code
    return changed


def _needed(scale: Scale, own: int, code: int) -> str:
    attribute = scale.attribute
    if attribute.type != "number":
        value = scale.value(code)
        return f'"{value}"' if " " in str(value) else attribute.show(value)
    return scale.condition(((code, scale.top) if code > own else (1, code),)).predicate
