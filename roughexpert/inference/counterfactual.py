"""The smallest change to one finding that would alter a decision."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from roughexpert.inference.chain import follow
from roughexpert.inference.lookahead import Lookahead
from roughexpert.inference.reasoning import Reasoning
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.scale import MISSING, Scale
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
    """None if there is none, or if the decision is still open.

    A number's distance is a share of its range. To change a category is as far as to cross half of a range.
    """
    if reasoning.doubt.unknown:
        return None
    program, tried = ahead.program, []
    for a in program.needed:
        if a in ahead.tests and codes[a] > MISSING:
            scale = program.scales[a]
            for code, distance in _alternatives(ahead, a, codes[a], cells[scale.name]):
                tried.append((distance, a, code))
    most = BUDGET // sum(len(stage.rules) + 100 for stage in ahead.stages)
    for _, a, code in sorted(tried)[:most]:
        changed = [*codes[:a], code, *codes[a + 1 :]]
        step = follow(ahead.stages, changed.copy(), ahead.match)[program.target]
        if step.winner != reasoning.final.winner:
            scale, free = program.scales[a], {b: span for b, span in reasoning.free.items() if b != a}
            certain = not (free and ahead.at_stake(changed, free, step.winner))
            decision = program.scales[program.target].attribute
            return Change(scale.attribute, _needed(scale, codes[a], code), decision, step.value, certain)
    return None


def _alternatives(ahead: Lookahead, a: int, own: int, cell: object) -> Iterator[tuple[int, float]]:
    scale = ahead.program.scales[a]
    if scale.attribute.type != "number":
        step = 1 / scale.top if scale.ordered else 0
        yield from ((code, abs(code - own) * step or 0.5) for code in range(1, scale.top) if code != own)
        return
    value, (least, most) = scale.number(cell), scale.attribute.possible
    low, high = scale.attribute.range or (0, 2 * max(map(abs, scale.cuts), default=0))
    for code in range(1, scale.top + 1):
        if code != own and least <= (edge := scale.cuts[code - 2 if code > own else code - 1]) <= most:
            distance = abs(edge - value) / ((high - low) or 1)
            yield code, distance if distance == distance else math.inf


def _needed(scale: Scale, own: int, code: int) -> str:
    attribute = scale.attribute
    if attribute.type != "number":
        value = scale.value(code)
        return f'"{value}"' if " " in str(value) else attribute.show(value)
    return scale.condition(((code, scale.top) if code > own else (1, code),)).predicate
