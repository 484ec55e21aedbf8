"""A knowledge base as a CLIPS program: the fixed part in engine.clp, then its own facts and rules."""

import math
from collections.abc import Iterator
from functools import partial
from importlib.resources import files
from typing import Any

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.formulas import DIGITS, fold
from roughexpert.knowledge.rules import Condition, Rule
from roughexpert.knowledge.schemes.resolver import TIE
from roughexpert.knowledge.values import Value, text
from roughexpert.plugin import Exporter, InputError
from roughexpert.publish.exports.cells import INFINITIES, PADDING, PLAIN, Reader, Standing
from roughexpert.publish.exports.plan import OPERATORS, Effect, Plan, Settlement, plan_of, without_nul
from roughexpert.runtime.errors import listing

_NAMES = {"/": "quotient", "sqrt": "root", "log": "logarithm", "min": "lesser", "max": "greater", "neg": "- 0.0"}
_NAMES |= {function: function for function in ("+", "-", "*", "abs")}


class Symbol(str):
    """A word that is written without quotes."""


class Clips(Exporter):
    """A CLIPS program with a rule for each rule, and a function that diagnoses a case."""

    name = "clips"

    def export(self, kb: KnowledgeBase, options: object) -> str:
        _refuse_history(kb)
        plan = plan_of(kb)
        rules = [pair for step in plan.settlements for pair in step.rules]
        parts = [
            files(__package__).joinpath("engine.clp").read_text("utf-8").replace(" CONSTANTS", _constants(plan)),
            "(deffacts knowledge-base" + "".join(f"\n  {fact}" for fact in _facts(plan)) + ")\n",
            *(_formula(number, kb.attributes[name]) for number, name in enumerate(plan.computed, 1)),
            *(_rule(number, rule, effects, kb) for number, (rule, effects) in enumerate(rules, 1)),
        ]
        return without_nul("\n".join(parts))


def _refuse_history(kb: KnowledgeBase) -> None:
    if kb.history is not None:
        names = [repr(name) for name, attribute in kb.attributes.items() if attribute.reads_history]
        needed = f", which {listing(names)} {'reads' if len(names) == 1 else 'read'}" if names else ""
        raise InputError(f"CLIPS sees one case at a time, and cannot keep a `history`{needed}. Export to sql instead.")


def _atom(value: Value | None, attribute: Attribute | None = None) -> str:
    """A value of an attribute, or else a symbol, text or a number as it stands."""
    if value is None:
        return "nil"
    if isinstance(value, Symbol | Standing):
        return str(value)
    if isinstance(value, str) or (attribute and attribute.type == "category"):
        return '"' + text(value).replace("\\", "\\\\").replace('"', '\\"') + '"'
    if isinstance(value, bool):
        return text(value).upper()
    return repr(value).replace("inf", "1e999")


def _fact(template: str, attribute: Attribute, **slots: Any) -> str:
    """The slot `value` holds a value of the attribute, and a list fills a multislot."""
    written = []
    for name, content in {"attribute": attribute.name, **slots}.items():
        items = content if isinstance(content, list) else [content]
        atoms = "".join(f" {_atom(item, attribute if name == 'value' else None)}" for item in items)
        written.append(f"({name.replace('_', '-')}{atoms})")
    return f"({template} {' '.join(written)})"


def _constants(plan: Plan) -> str:
    constants = {
        "plain": _atom(PLAIN),
        "padding": _atom(PADDING),
        "infinities": f"(create$ {' '.join(map(_atom, INFINITIES))})",
        "digits": _atom(f"%.{DIGITS - 1}e"),
        "tie": _atom(TIE),
        "needs-evidence": _atom(plan.needs_evidence),
    }
    return "".join(f"\n  ?*{name}* = {value}" for name, value in constants.items())


def _facts(plan: Plan) -> Iterator[str]:
    for name in (*plan.measured, *plan.computed, *plan.optional):
        yield from _reader(plan.readers[name])
    for step in plan.settlements:
        yield from _conclusion(step)
    for target in plan.targets:
        tested = [name for name in target.tested if name not in target.concluded]
        attribute = target.settlement.attribute
        yield _fact("target", attribute, cautious=target.cautious, tested=tested, concluded=target.concluded)
    yield f"(inputs {' '.join(map(_atom, plan.measured + plan.computed))})"
    yield f"(order {' '.join(_atom(step.attribute.name) for step in plan.settlements)})"


def _reader(reader: Reader) -> Iterator[str]:
    attribute, standard = reader.attribute, reader.standard
    slots = {
        "type": Symbol(attribute.type),
        "source": Symbol("cell" if attribute.formula is None else "formula"),
        "blank": reader.blank,
        "blanks": reader.blanks if attribute.formula is None else [],
    }
    if attribute.type == "number":
        limits = {"low": standard.low, "high": standard.high, "zero": standard.zero}
        yield _fact("reader", attribute, **slots, **limits, stand_ins=[number + 0.0 for number in reader.stand_ins])
        return
    yield _fact("reader", attribute, **slots, new=reader.new, outlines=reader.outlines)
    for exact, meanings in ((True, reader.exact), (False, reader.folded)):
        yield from (_fact("spelling", attribute, exact=exact, text=key, value=value) for key, value in meanings.items())


def _conclusion(step: Settlement) -> Iterator[str]:
    flags = {name: getattr(step, name) for name in ("otherwise", "adding", "voting", "costly", "tested_for_blank")}
    yield _fact("conclusion", step.attribute, **flags, **vars(step.decision.calibration))
    for number, candidate in enumerate(step.candidates, 1):
        yield _fact("candidate", step.attribute, number=number, **candidate._asdict())


def _formula(number: int, attribute: Attribute) -> str:
    places = {name: place for place, name in enumerate(attribute.operands, 1)}
    patterns = [f"(judged (attribute {_atom(name)}) (value ?v{v}) (standing ?s{v}))" for name, v in places.items()]

    def leaf(part: float | str) -> str:
        return f"(operand ?v{places[part]})" if isinstance(part, str) else _atom(part)

    functions = {function: partial(_call, name) for function, name in _NAMES.items()}
    standings = " ".join(f"?s{v}" for v in places.values())
    action = f"(judge-result ?reader {fold(attribute.expression, leaf, functions)} {standings})"
    return _defrule(
        f"formula-{number}", [f"?reader <- (reader (attribute {_atom(attribute.name)}))", *patterns], [action]
    )


def _call(function: str, *operands: str) -> str:
    return f"({function} {' '.join(operands)})"


def _rule(number: int, rule: Rule, effects: list[Effect], kb: KnowledgeBase) -> str:
    patterns, tested = ["(view ?view)"], ""
    for v, test in enumerate(rule.conditions, 1):
        choices = "|".join(["hidden", *_choices(test, kb.attributes[test.attribute], f"?v{v}")])
        patterns.append(f"(seen (view ?view) (attribute {_atom(test.attribute)}) (value ?v{v}&{choices}))")
        tested += f" ?v{v}"
    attribute = kb.attributes[rule.attribute]
    conclusion = f"{_atom(rule.id)} {_atom(attribute.name)} {_atom(rule.decision, attribute)}"
    actions = [f"(bind ?holds (holds ?view {conclusion}{tested}))"]
    for effect in effects:
        slots = effect._asdict() | {"rank": effect.rank or math.inf}
        fact = _fact("effect", attribute, view=Symbol("?view"), rule=number, holds=Symbol("?holds"), **slots)
        actions.append(f"(assert {fact})")
    return _defrule(f"rule-{number}", patterns, actions)


def _defrule(name: str, patterns: list[str], actions: list[str]) -> str:
    return "\n  ".join([f"(defrule {name}", *patterns, "=>", *actions]) + ")\n"


def _choices(condition: Condition, attribute: Attribute, variable: str) -> list[str]:
    """The constraints, any of which satisfies a condition."""
    values = [_atom(value, attribute) for value in condition.values]
    if attribute.type != "number":
        if condition.negated:
            return ["&".join(f"~{value}" for value in ["nil", *values])]
        return values + ["nil"] * condition.missing
    is_number = f":(numberp {variable})"
    if condition.negated:
        return [is_number + f"&:(<> {variable} {' '.join(values)})" * bool(values)]
    tests = [[("=", value)] for value in values]
    tests += [[(OPERATORS[kind], _atom(bound)) for kind, bound in bounds.items()] for bounds in condition.bounds]
    ranges = [is_number + "".join(f"&:({operator} {variable} {bound})" for operator, bound in test) for test in tests]
    return ["nil"] * condition.missing + ranges
