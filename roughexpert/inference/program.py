"""A knowledge base in codes: what both ways of matching start from."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from roughexpert.inference.memory import Recent
from roughexpert.knowledge.attributes import Attribute, formula_order
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.chains import chain_order
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.rules import Condition, Rule
from roughexpert.knowledge.scale import Runs, Scale
from roughexpert.knowledge.schemes import Scheme
from roughexpert.knowledge.schemes.resolver import Figures
from roughexpert.knowledge.values import Value

Terms = tuple[tuple[int, Runs], ...]
"""A rule's conditions, each as the position of an attribute and the codes that satisfy it."""

UNKNOWN = -1
"""The code of a value that is not known. It satisfies nothing."""


@dataclass(frozen=True, eq=False)
class Stage:
    """The enabled rules that conclude one attribute, in order of precedence.

    `codes` holds the code of each of `classes`. `inputs` lists the concluded attributes that the rules test.
    """

    name: str
    attribute: int
    classes: tuple[Value, ...]
    codes: tuple[int, ...]
    rules: tuple[Rule, ...]
    terms: tuple[Terms, ...]
    inputs: tuple[int, ...]
    scheme: Scheme
    figures: Figures

    @cached_property
    def steps(self) -> Recent[object, Any]:
        """The steps that recent sets of fired rules led to. Cases that differ in their codes often share one."""
        return Recent.of_size(4 * len(self.classes) + len(self.rules) // 16)

    @cached_property
    def bounds(self) -> Recent[object, tuple[bool, float]]:
        """The scheme's recent bounds, which the look-ahead asks for again and again."""
        return Recent.of_size(len(self.rules) // 32)

    def winner(self, fired: Sequence[int]) -> int:
        """The class that these rules lead to, or -1."""
        return self.scheme.winner(self.figures, fired)


@dataclass(frozen=True, eq=False)
class Program:
    """One scale for each attribute, and the stages in the order that they are worked out.

    `target` is the decision's position, and `decided` holds those of all the decisions, which a case cannot give.
    `needed` lists the attributes that rules test and none concludes. Of those and what they come from, `computed` lists
    the ones with a formula, in order, and `measured` the rest.
    """

    scales: tuple[Scale, ...]
    stages: tuple[Stage, ...]
    target: int
    decided: frozenset[int]
    needed: tuple[int, ...]
    computed: tuple[int, ...]
    measured: tuple[int, ...]

    @cached_property
    def attributes(self) -> dict[str, Attribute]:
        return {scale.name: scale.attribute for scale in self.scales}

    @cached_property
    def decider(self) -> Stage:
        """The stage that concludes the decision."""
        return next(stage for stage in self.stages if stage.attribute == self.target)

    @property
    def leading(self) -> list[Stage]:
        """The stages that the decision depends on, in order, with its own last."""
        return _leading_to(self.stages, {self.target})


def _leading_to(stages: Sequence[Stage], attributes: Iterable[int]) -> list[Stage]:
    wanted, found = set(attributes), []
    for stage in reversed(stages):
        if stage.attribute in wanted:
            found.append(stage)
            wanted.update(stage.inputs)
    return found[::-1]


def code_rules(kb: KnowledgeBase, rules: Sequence[Rule]) -> tuple[tuple[Scale, ...], list[Terms]]:
    """The coarsest scales that serve these rules, one for each of the attributes, and each rule's terms on them."""
    # Rules share their condition objects, and hashing one by value is slow.
    distinct = {id(condition): condition for rule in rules for condition in rule.conditions}
    tests: dict[str, list[Condition]] = {name: [] for name in kb.attributes}
    for condition in distinct.values():
        tests[condition.attribute].append(condition)
    scales = tuple(Scale.for_conditions(attribute, tests[name]) for name, attribute in kb.attributes.items())
    term = {id(item): (a, scale.codes(item)) for a, scale in enumerate(scales) for item in tests[scale.name]}
    return scales, [tuple([term[id(condition)] for condition in rule.conditions]) for rule in rules]


def compile_rules(kb: KnowledgeBase, target: str | None = None) -> Program:
    """The program for one decision, which need not be named if there is no other.

    It leaves out what serves only the other decisions.
    """
    enabled = [rule for rule in kb.rules if rule.enabled]
    scales, coded = code_rules(kb, enabled)
    position = {name: a for a, name in enumerate(kb.attributes)}
    members: dict[str, list[int]] = {name: [] for name in chain_order(enabled, [item.name for item in kb.decisions])}
    for r, rule in enumerate(enabled):
        members[rule.attribute].append(r)
    concluded = {position[name] for name in members}

    stages = []
    for name, chosen in members.items():
        decision = kb.settling(name)
        order = [precedence(decision.scheme, enabled[r]) for r in chosen]
        chosen = [r for _, r in sorted(zip(order, chosen, strict=True))]
        rules, terms = tuple(enabled[r] for r in chosen), tuple(coded[r] for r in chosen)
        classes = tuple(dict.fromkeys([*decision.classes, *(rule.decision for rule in rules)]))
        inputs = tuple(sorted(concluded & _tested(terms)))
        uses = [int(any(a == source for a, _ in tests)) for tests in terms for source in inputs]
        codes = tuple(map(scales[position[name]].code, classes))
        scheme = decision.scheme.in_effect(rules, [outcome.base for outcome in decision.outcomes.values()])
        figures = _figures(decision, scheme, classes, rules, uses)
        stages.append(Stage(name, position[name], classes, codes, rules, terms, inputs, scheme, figures))

    own, decided = position[kb.target(target).name], frozenset(position[item.name] for item in kb.decisions)
    serving = {stage.attribute for stage in _leading_to(stages, decided)}
    stages = _leading_to(stages, {own, *(concluded - serving)})
    needed = _tested(terms for stage in stages for terms in stage.terms) - concluded
    used, computed = set(needed), []
    for name in reversed(formula_order(kb.attributes)):
        if position[name] in used:
            computed.append(position[name])
            used.update(position[source] for source in kb.attributes[name].operands)
    measured = tuple(sorted(used.difference(computed)))
    return Program(scales, tuple(stages), own, decided, tuple(sorted(needed)), tuple(computed[::-1]), measured)


def precedence(scheme: Scheme, rule: Rule) -> tuple[float, ...]:
    """Rules that override come first, and the rest in the scheme's order. The file's order breaks ties."""
    return (0,) if rule.overrides else (1, *scheme.rank(rule))


def _tested(rules: Iterable[Terms]) -> set[int]:
    return {a for terms in rules for a, _ in terms}


def _figures(
    decision: Decision, scheme: Scheme, classes: tuple[Value, ...], rules: Sequence[Rule], uses: list[int]
) -> Figures:
    outcomes = [decision.outcome(label) for label in classes]
    index = {label: k for k, label in enumerate(classes)}
    default = -1 if decision.default is None else index[decision.default]
    overriding = next((r for r, rule in enumerate(rules) if not rule.overrides), len(rules))
    cases = [outcome.cases or 0.0 for outcome in outcomes]
    unmatched = [outcome.unmatched or 0.0 for outcome in outcomes]
    evidence = unmatched if any(unmatched) else cases
    return Figures(
        overriding=overriding,
        ranked=len(rules) if scheme.ranked else overriding,
        layered=decision.scheme.ranked and any(rule.layer is not None for rule in rules),
        default=default,
        default_chance=_laplace(evidence[default], sum(evidence)) if default >= 0 and any(evidence) else math.nan,
        slope=float(decision.calibration.slope),
        shift=float(decision.calibration.shift),
        decision=[index[rule.decision] for rule in rules],
        layer=[0] * overriding + [rule.layer or 1 for rule in rules[overriding:]],
        argues=[int(scheme.argues(rule)) for rule in rules],
        amount=[float(scheme.amount(rule)) for rule in rules],
        matched=[_matched(rule) for rule in rules],
        estimate=[_estimate(rule) for rule in rules],
        coverage=[math.nan if rule.coverage is None else float(rule.coverage) for rule in rules],
        uses=uses,
        prior=[(count + 1) / total for total in [sum(cases) + len(cases)] for count in cases],
        unmatched=[float(count) for count in unmatched],
        base=[float(outcome.base * scheme.weighted) for outcome in outcomes],
        cost=[float(outcome.cost) for outcome in outcomes] if decision.has_costs else [],
    )


def _laplace(right: float, cases: float) -> float:
    return (right + 1) / (cases + 2)


def _matched(rule: Rule) -> float:
    return float((rule.support or 0) / (rule.confidence or 1))


def _estimate(rule: Rule) -> float:
    """Laplace's estimate from a rule's cases; else the confidence that its writer gave; else NaN."""
    if rule.confidence is None:
        return math.nan
    return _laplace(rule.support, _matched(rule)) if rule.support and rule.confidence else float(rule.confidence)
