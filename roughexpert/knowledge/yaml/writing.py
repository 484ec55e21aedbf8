"""From a model to YAML, laid out for people and for line-based diffs."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.decisions import Calibration, Decision, Outcome
from roughexpert.knowledge.limits import FORMAT, MAX_ATTRIBUTES, MAX_BYTES, MAX_RULES
from roughexpert.knowledge.model import Model
from roughexpert.knowledge.rules import Condition, Rule
from roughexpert.knowledge.values import Value, tidy
from roughexpert.knowledge.yaml.profiles import profile_data
from roughexpert.runtime.errors import InputError

WIDTH = 110
_LONGEST_KEY = 250  # YAML wants a marker before a key of over 1,024 bytes
_BARE = re.compile(r"[^\W\d][\w.\-/()+]*( [\w.\-/()+]+)*")
_SPECIAL = re.compile(r'["\\]|[^ -~]')
_RESERVED = frozenset({"y", "n", "yes", "no", "on", "off", "true", "false", "null"})


def dumps(kb: Model) -> str:
    """The text of the file. Any YAML reader finds the same values in it."""
    if len(kb.rules) <= MAX_RULES and len(kb.attributes) <= MAX_ATTRIBUTES:
        source = bytearray()  # a list of millions of lines would take five times the room
        for key, value in sections(kb).items():
            for line in block(key, value):
                source += f"{line}\n".encode()
        if len(source) <= MAX_BYTES:
            return source.decode()
    raise InputError(
        f"{len(kb.rules):,} rules are too many to save: a knowledge base is limited to {MAX_RULES:,} rules, "
        f"{MAX_ATTRIBUTES:,} attributes and {MAX_BYTES >> 20} MB. Narrow it with --max-rules or --max-length."
    )


def sections(kb: Model) -> dict[str, Any]:
    """The file's top-level entries, as plain data but for the rules."""
    decisions = {decision.name: _decision(decision) for decision in kb.decisions}
    own = next(iter(decisions.values())) if len(decisions) == 1 else {}
    found = {
        "format": FORMAT,
        **({"decision": next(iter(decisions))} if own else {"decisions": decisions}),
        "resolve": own.get("resolve"),
        "default": own.get("default"),
        "alarm_after": own.get("alarm_after"),
        "history": kb.history and {key: item for key, item in asdict(kb.history).items() if item is not None},
        "attributes": {name: _attribute(attribute) for name, attribute in kb.attributes.items()},
        "classes": own.get("classes"),
        "calibration": own.get("calibration"),
        "rules": kb.rules,
        "mined": kb.provenance or None,
        "findings": kb.findings or None,
        "profile": kb.profile and profile_data(kb.profile),
    }
    return {key: value for key, value in found.items() if value is not None}


def _decision(decision: Decision) -> dict[str, Any]:
    found = {
        "resolve": decision.scheme.name,
        "default": decision.default,
        "alarm_after": decision.alarm_after if decision.alarm_after > 1 else None,
        "classes": {label: _changed(outcome, Outcome()) for label, outcome in decision.outcomes.items()} or None,
        "calibration": _changed(decision.calibration, Calibration()) or None,
    }
    return {key: value for key, value in found.items() if value is not None}


def block(key: object, value: Any, indent: str = "") -> Iterator[str]:
    """The lines of one entry of a mapping: one line if it fits, else one or more for each item."""
    head = indent + _key(key, f"\n{indent}")
    if key == "rules" and not indent and len(value):
        yield head
        for rule in value:
            yield from rule_lines(rule)
    elif key == "rules" and not indent:
        yield f"{head} []"
    elif not isinstance(value, Mapping | list) or not value:
        yield f"{head} {flow(value)}"
    elif indent and len(line := f"{head} {flow(value)}") <= WIDTH:
        yield line
    elif isinstance(value, Mapping):
        yield head
        for inner, item in value.items():
            yield from block(inner, item, indent + "  ")
    else:
        yield head
        yield from (f"{indent}  - {flow(item)}" for item in value)


def rule_lines(rule: Rule) -> list[str]:
    """One rule as an item of `rules`."""
    tests = [_test(condition) for condition in rule.conditions]
    premise = "    if: {" + ", ".join(tests) + "}"
    if len(premise) > WIDTH and not any(test.startswith("? ") for test in tests):
        premise = "    if:" + "".join(f"\n      {test}" for test in tests)
    lines = [f"  - id: {flow(rule.id)}", premise, f"    then: {{{_entry(rule.attribute, rule.decision)}}}"]
    for name in ("layer", "weight", "support", "confidence", "coverage", "note"):
        if (value := getattr(rule, name)) is not None:
            lines.append(f"    {_entry(name, value)}")
    if rule.fingerprint is not None:
        lines.append(f"    fingerprint: {flow(rule.fingerprint)}")
    return lines if rule.enabled else [*lines, "    enabled: false"]


def flow(value: Any) -> str:
    """Plain data on one line."""
    if isinstance(value, str):
        bare = _BARE.fullmatch(value) and value.lower() not in _RESERVED
        return value if bare else '"' + _SPECIAL.sub(_escaped, value) + '"'
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int | float):
        digits, e, exponent = repr(tidy(value)).replace("inf", ".inf").partition("e")
        return digits + (".0" if e and "." not in digits else "") + e + exponent  # YAML 1.1 reads 1e-05 as text
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_key(key)} {flow(item)}" for key, item in value.items()) + "}"
    return "[" + ", ".join(map(flow, value)) + "]"


def _escaped(found: re.Match[str]) -> str:
    character = found[0]
    if character in '"\\':
        return "\\" + character
    if character.isprintable():
        return character
    if "\ud800" <= character <= "\udfff":
        raise InputError(
            "A name or value holds broken Unicode (a lone surrogate). Read its file in the right encoding."
        )
    return "\\n" if character == "\n" else f"\\U{ord(character):08x}".replace("U0000", "u")


def _key(key: object, gap: str = " ") -> str:
    written = flow(key)
    return f"{written}:" if len(written) <= _LONGEST_KEY else f"? {written}{gap}:"


@lru_cache(maxsize=1 << 14, typed=True)
def _entry(key: str, value: Value) -> str:
    return f"{_key(key)} {flow(value)}"


def _test(condition: Condition) -> str:
    # True equals 1, so the cache must be told which of them a condition holds.
    return _cached_test(condition, condition.key)


@lru_cache(maxsize=1 << 16)
def _cached_test(condition: Condition, _spelling: str) -> str:
    items: list[Any] = [*condition.values, *(dict(bounds.items()) for bounds in condition.bounds)]
    items += [{"missing": True}] * condition.missing
    test = items[0] if len(items) == 1 else items
    if condition.negated:
        test = {"not": test} if items else {"missing": False}
    return f"{_key(condition.attribute)} {flow(test)}"


def _attribute(attribute: Attribute) -> dict[str, Any]:
    given = {
        "type": attribute.type,
        "label": attribute.label,
        "unit": attribute.unit,
        "formula": attribute.formula,
        "listed_in": attribute.listed_in,
        "question": attribute.question,
        "limits": list(attribute.limits or ()),
        "values": attribute.type != "boolean" and list(attribute.values),
        "ordered": attribute.ordered,
        "range": list(attribute.range or ()),
        "missing": list(attribute.missing),
        "blanks": attribute.blanks,
    }
    return {key: value for key, value in given.items() if value}


def _changed(value: Outcome | Calibration, usual: Outcome | Calibration) -> dict[str, Any]:
    return {key: item for key, item in asdict(value).items() if item != getattr(usual, key)}
