"""Finding raw readings from which formulas give a wanted case. The search may miss readings that exist."""

import math
import random
from collections.abc import Callable
from typing import Any

from roughexpert.knowledge.formulas import Range
from roughexpert.knowledge.scale import MISSING
from roughexpert.knowledge.values import Value, number, tidy
from roughexpert.review.boxes import Domain
from roughexpert.review.case_space import Case, CaseSpace, Query

TRIES, PATIENCE = 3_000, 150  # changes of one reading: in all, and without progress before a fresh start


def readings_for(space: CaseSpace, query: Query, case: Case) -> dict[str, Value | None] | None:
    """Cells as the engine takes them that answer the query as the case does, with inputs in place of formulas.

    Readings within the training ranges are tried first. A formula over a history keeps its place and value, as the
    past readings are free to give it.
    """
    if any(domain.scale.attribute.range for domain in space.domains):
        return _search(space, query, case, TRIES // 3, _as_in_training) or _search(space, query, case, TRIES)
    return _search(space, query, case, TRIES)


def _as_in_training(domain: Domain, allowed: Range) -> Range:
    low, high = domain.scale.attribute.range or allowed
    low, high = max(low, allowed[0]), min(high, allowed[1])
    return (low, high) if low < high else allowed


def _search(
    space: CaseSpace,
    query: Query,
    case: Case,
    tries: int,
    narrowed: Callable[[Domain, Range], Range] = lambda _, allowed: allowed,
) -> dict[str, Value | None] | None:
    program, cells = space.program, space.cells(case)
    computed = {program.scales[a].name: a for a in program.computed if not program.scales[a].attribute.reads_history}
    past = {a: case[a] for a in program.computed if a not in computed.values()}
    wanted = {name: space.domains[a].interval(case[a]) for name, a in computed.items() if case[a] != MISSING}
    cells = {name: cell for name, cell in cells.items() if name not in computed}
    cells |= {program.scales[a].name: None for a in program.measured if program.scales[a].name not in cells}
    inputs = dict.fromkeys(source for name in wanted for source in program.scales[computed[name]].attribute.inputs)
    choices = {
        domain.scale.name: (domain, narrowed(domain, domain.limits if case[a] == MISSING else domain.interval(case[a])))
        for a, domain in enumerate(space.domains)
        if domain.scale.name in inputs
    }
    draw, best, idle = random.Random(0), math.inf, PATIENCE
    for _ in range(tries if choices else 1):
        if idle >= PATIENCE:
            cells, best, idle = cells | {name: _fresh(*choice, draw) for name, choice in choices.items()}, math.inf, 0
        trial = cells
        if best < math.inf:
            name = draw.choice(list(choices))
            trial = cells | {name: _nearby(cells[name], *choices[name], draw)}
        evidence, values, _ = space.intake.read(trial)
        codes = [past.get(a, max(code, MISSING)) for a, code in enumerate(evidence.codes)]
        if all(space.domains[a].possible >> codes[a] & 1 for a in program.needed) and space.answers(query, codes):
            return trial
        distance = sum(_distance(number(values[name]), *interval) for name, interval in wanted.items())
        idle = 0 if distance < best else idle + 1
        cells, best = (trial, distance) if distance <= best else (cells, best)
    return None


def _fresh(domain: Domain, allowed: Range, draw: random.Random) -> Value:
    attribute = domain.scale.attribute
    if attribute.type == "boolean":
        return draw.random() < 0.5
    low, high = attribute.range or (0, 10 ** draw.randrange(4))
    low, high = max(low, allowed[0]), min(high, allowed[1])
    if not low <= high or math.isinf(high - low):
        edge = next((end for end in allowed if math.isfinite(end)), 0.0)
        low, high = max(edge - abs(edge) - 1, allowed[0]), min(edge + abs(edge) + 1, allowed[1])
    return _within(draw.uniform(low, high), allowed, 3)


def _nearby(cell: Any, domain: Domain, allowed: Range, draw: random.Random) -> Value:
    if domain.scale.attribute.type == "boolean":
        return not cell
    digits = draw.choice((2, 3, 3, 4, 6))
    return _within(cell + (abs(cell) or 1) * draw.gauss(0, 10.0 ** (2 - digits)), allowed, digits)


def _within(value: float, allowed: Range, digits: int) -> Value:
    return tidy(min(max(float(f"{value:.{digits}g}"), allowed[0]), allowed[1]))


def _distance(value: float, low: float, high: float) -> float:
    """How far a result is from its interval, on a scale that grows slowly so that no one formula drowns the others."""
    if low < value <= high:
        return 0.0
    edge = low if value <= low else high
    return 1e-3 + math.log1p(abs(value - edge) / (abs(edge) or 1)) if math.isfinite(value - edge) else 1e3
