"""A knowledge base as a CLIPS program: the fixed part in engine.clp, then its own facts and rules."""

import math
from collections.abc import Iterator
from importlib.resources import files

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.rules import Condition, Rule
from roughexpert.knowledge.scale import Scale
from roughexpert.knowledge.values import Value, text
from roughexpert.plugin import Exporter
from roughexpert.publish.exports.plan import OPERATORS, Settlement, spellings, steps, tested, without_nul


class Clips(Exporter):
    """A CLIPS program with a rule for each rule, and a function that diagnoses a case."""

    name = "clips"

    def export(self, kb: KnowledgeBase, options: object) -> str:
        plan = steps(kb)
        facts = [fact for attribute in tested(kb, plan) for fact in _reading(attribute)]
        facts += [fact for step in plan for fact in _concluding(step, kb)]
        facts += [
            f"(pending {' '.join(_atom(step.attribute.name) for step in plan)})",
            f"(decision {_atom(kb.decision)})",
        ]
        effects = [pair for step in plan for pair in _effects(step)]
        parts = [
            files(__package__).joinpath("engine.clp").read_text("utf-8"),
            "(deffacts knowledge-base" + "".join(f"\n  {fact}" for fact in facts) + ")\n",
            *(_defrule(number, rule, effect, kb) for number, (rule, effect) in enumerate(effects, 1)),
        ]
        return without_nul("\n".join(parts))


def _atom(value: Value | None, attribute: Attribute | None = None) -> str:
    if value is None:
        return "nil"
    if isinstance(value, str) or (attribute and attribute.type == "category"):
        return '"' + text(value).replace("\\", "\\\\").replace('"', '\\"') + '"'
    if isinstance(value, bool):
        return text(value).upper()
    return repr(value).replace("inf", "1e999")


def _fact(template: str, attribute: Attribute, **slots: Value | None) -> str:
    """The slots `value` and `otherwise` hold values of the attribute."""
    written = [
        f"({name} {_atom(item, attribute if name in ('value', 'otherwise') else None)})" for name, item in slots.items()
    ]
    return f"({template} (attribute {_atom(attribute.name)}) {' '.join(written)})"


def _reading(attribute: Attribute) -> Iterator[str]:
    if attribute.type == "number":
        stand_ins = "".join(f" {_atom(x)}" for x in sorted(filter(math.isfinite, Scale(attribute).stand_ins)))
        yield f"(measurement (attribute {_atom(attribute.name)}) (stand-ins{stand_ins}))"
        return
    yield _fact("category", attribute, boolean=attribute.type == "boolean")
    for exact, meanings in zip((True, False), spellings(attribute), strict=True):
        yield from (_fact("spelling", attribute, exact=exact, text=key, value=value) for key, value in meanings.items())


def _concluding(step: Settlement, kb: KnowledgeBase) -> Iterator[str]:
    calibration = vars(kb.target().calibration) if step.costly else {}
    yield _fact(
        "conclusion", step.attribute, otherwise=step.otherwise, voting=step.voting, costly=step.costly, **calibration
    )
    for rank, candidate in enumerate(step.candidates if step.ballots else (), 1):
        yield _fact("candidate", step.attribute, rank=rank, **candidate._asdict())


def _effects(step: Settlement) -> Iterator[tuple[Rule, str]]:
    for rank, (rule, value) in enumerate(step.ranked, 1):
        yield rule, _fact("fired", step.attribute, value=value, rule=rule.id, rank=rank)
    for rule, amount, cases in step.ballots:
        size = {"cases": cases} if step.costly else {}
        yield rule, _fact("fired", step.attribute, value=rule.decision, rule=rule.id, amount=amount, **size)


def _defrule(number: int, rule: Rule, effect: str, kb: KnowledgeBase) -> str:
    patterns = []
    for v, test in enumerate(rule.conditions, 1):
        constraint = _constraint(test, kb.attributes[test.attribute], f"?v{v}")
        patterns.append(f"(known (attribute {_atom(test.attribute)}) (value {constraint}))")
    return "\n  ".join([f"(defrule rule-{number}", *patterns, "=>", f"(assert {effect}))\n"])


def _constraint(condition: Condition, attribute: Attribute, variable: str) -> str:
    values = [_atom(value, attribute) for value in condition.values]
    if attribute.type != "number":
        if condition.negated:
            return "&".join(f"~{value}" for value in ["nil", *values])
        return "|".join(values + ["nil"] * condition.missing)
    if condition.negated:
        return f"{variable}&~nil" + f"&:(<> {variable} {' '.join(values)})" * bool(values)
    tests = [[("=", value)] for value in values]
    tests += [[(OPERATORS[kind], _atom(bound)) for kind, bound in bounds.items()] for bounds in condition.bounds]
    choices = ["~nil" + "".join(f"&:({operator} {variable} {bound})" for operator, bound in test) for test in tests]
    return f"{variable}&" + "|".join(["nil"] * condition.missing + choices)
