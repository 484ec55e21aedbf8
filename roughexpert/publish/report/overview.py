"""The figures that a report draws from the rules alone."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.chains import chain_order
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.values import Value

GRIDS = (100, 50, 25, 12, 6)  # rules of one decision that fall in the same square of the plot share a dot
MOST_DOTS = 2500


@dataclass(frozen=True)
class Influence:
    """An attribute, the enabled rules that test it, and its share of the evidence."""

    attribute: str
    rules: int
    share: float


@dataclass(frozen=True)
class Dot:
    """The positions of the `rules` at one point of the plot, and the largest `rule`. `x` and `y` run from 0 to 1."""

    rule: Rule
    rules: list[int]
    x: float
    y: float
    radius: float


def speaks_against(kb: KnowledgeBase, rule: Rule) -> bool:
    """Whether a rule takes from its decision's score."""
    return bool(rule.weight) and kb.settling(rule.attribute).scheme.amount(rule) < 0


def influences(kb: KnowledgeBase) -> list[Influence]:
    """The attributes that bear on the decision in focus, the weightiest first.

    A rule's evidence is its support, times the size of its weight under `score`, and its conditions share it equally.
    A concluded attribute passes its share on to those that it is concluded from.
    """
    concluding: dict[str, list[Rule]] = {}
    for rule in kb.rules:
        if rule.enabled and rule.conditions:
            concluding.setdefault(rule.attribute, []).append(rule)
    shares, tests = {kb.decision: 1.0}, Counter[str]()
    for name in reversed(chain_order(kb.rules, [kb.decision])):
        if name not in shares or not (rules := concluding.get(name)):
            continue
        evidence = _filled([rule.support for rule in rules])
        if kb.settling(name).scheme.weighted:
            weights = _filled([rule.weight for rule in rules])
            evidence = [support * weight for support, weight in zip(evidence, weights, strict=True)]
        scale = shares.pop(name) / (sum(evidence) or 1)
        for rule, amount in zip(rules, evidence, strict=True):
            for condition in rule.conditions:
                shares[condition.attribute] = shares.get(condition.attribute, 0) + scale * amount / len(rule.conditions)
                tests[condition.attribute] += 1
    found = [Influence(name, tests[name], share) for name, share in shares.items() if tests[name]]
    return sorted(found, key=lambda item: -item.share)


def _filled(figures: list[float | None]) -> list[float]:
    """The sizes of the figures. A rule that has none counts as an average one."""
    known = [abs(figure) for figure in figures if figure is not None]
    average = sum(known) / len(known) if known else 1.0
    return [average if figure is None else abs(figure) for figure in figures]


def dots(rules: Iterable[tuple[int, Rule]]) -> list[Dot]:
    """Confidence against coverage, for rules with their positions. The largest come first, so small dots lie on top."""
    placed = [
        Dot(rule, [r], x, y, 0)
        for r, rule in sorted(rules, key=lambda item: -(item[1].support or 0))
        if (x := rule.coverage) is not None and (y := rule.confidence) is not None
    ]
    for grid in GRIDS:
        squares: dict[tuple[str, Value, int, int], list[Dot]] = {}
        for dot in placed:
            square = dot.rule.attribute, dot.rule.decision, round(dot.x * grid), round(dot.y * grid)
            squares.setdefault(square, []).append(dot)
        if len(squares) <= MOST_DOTS:
            break
    largest = max((dot.rule.support or 0 for dot in placed), default=0) or 1
    size = 1 if len(squares) < 500 else 0.6
    return [
        replace(
            own[0],
            rules=[r for dot in own for r in dot.rules],
            radius=round(size * (4 + 6 * math.sqrt((own[0].rule.support or 0) / largest)), 1),
        )
        for own in squares.values()
    ]
