"""The smallest change to one finding that would alter a decision."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from roughexpert.inference.chain import follow
from roughexpert.inference.lookahead import Lookahead
from roughexpert.knowledge.scale import MISSING, Scale

BUDGET = 2_000_000  # rules looked at


class Change(NamedTuple):
    """If the attribute at position `attribute` had this `code`, the class `winner` would win."""

    attribute: int
    code: int
    winner: int


def nearest_change(ahead: Lookahead, codes: Sequence[int], cells: Mapping[str, object], winner: int) -> Change | None:
    """A number's distance is a share of its range. To change a category is as far as to cross half of a range."""
    program, tried = ahead.program, []
    for a in program.needed:
        if a in ahead.tests and codes[a] > MISSING:
            scale = program.scales[a]
            for code, distance in _alternatives(ahead, a, codes[a], cells[scale.name]):
                tried.append((distance, a, code))
    most = BUDGET // sum(len(stage.rules) + 100 for stage in ahead.stages)
    for _, a, code in sorted(tried)[:most]:
        found = follow(ahead.stages, [*codes[:a], code, *codes[a + 1 :]], ahead.match)[program.target].winner
        if found != winner:
            return Change(a, code, found)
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


def worded(scale: Scale, own: int, code: int) -> str:
    """What the value would have to be, such as "above 4.5 mm/s" or "unstable"."""
    attribute = scale.attribute
    if attribute.type != "number":
        return attribute.show(scale.value(code))
    return scale.condition(((code, scale.top) if code > own else (1, code),)).predicate
