"""The rules of a parsed file, checked against its attributes."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from roughexpert.knowledge.attributes import Attribute, FormulaError, Kind, with_inputs
from roughexpert.knowledge.history import History
from roughexpert.knowledge.rules import Bounds, Condition, Rule
from roughexpert.knowledge.values import Value, Vocabulary, text, tidy
from roughexpert.knowledge.yaml import fields
from roughexpert.knowledge.yaml.fields import Unfit
from roughexpert.knowledge.yaml.parsing import Place
from roughexpert.runtime.errors import suggestion

LARGEST = 1e100  # of any weight, score or count, so that their sums stay finite
FIGURES = {"support": (0, LARGEST), "confidence": (0, 1), "coverage": (0, 1), "weight": (-LARGEST, LARGEST)}
RULE_KEYS = dict.fromkeys(("id", "if", "then", *FIGURES, "layer", "fingerprint", "note", "enabled"))
BOUND_KEYS = ("above", "at_least", "below", "at_most")


def typed(kind: Kind, node: object, place: Place) -> Value:
    """A scalar as an attribute of this type reads it."""
    if kind == "number":
        return tidy(fields.real(node, place))
    return fields.truth(node, place) if kind == "boolean" else fields.word(node, place)


class RuleReader:
    """Reads names, values and rules. An attribute that declares no values gains those that the rules mention."""

    def __init__(self, attributes: dict[str, Attribute], history: History | None) -> None:
        self.attributes, self._history = with_inputs(attributes, history), history
        self._names = list(attributes)
        self._name_finder = Vocabulary(attributes)
        self._value_finders = {name: Vocabulary(map(text, item.values)) for name, item in attributes.items()}
        self._mentioned: dict[str, dict[Value, None]] = {}
        self._conditions: dict[tuple[str, str], Condition] = {}

    def completed(self) -> dict[str, Attribute]:
        """The attributes, with the values that they gained."""
        gained = {name: replace(self.attributes[name], values=tuple(found)) for name, found in self._mentioned.items()}
        return self.attributes | gained

    def name(self, node: object, place: Place) -> str:
        spelling = fields.word(node, place)
        if (position := self._name_finder.find(spelling)) is None:
            raise Unfit(f"{spelling!r} is not among the attributes. {suggestion(spelling, self._names)}", place)
        return self._names[position]

    def conclusion(self, name: str, node: object, place: Place) -> Value:
        """One of an attribute's values."""
        attribute = self.attributes[name]
        value = typed(attribute.type, node, place)
        if not attribute.values:
            self._mentioned.setdefault(name, {})[value] = None
            return value
        if (position := self._value_finders[name].find(text(value))) is None:
            advice = suggestion(text(value), map(text, attribute.values))
            raise Unfit(f"{text(value)!r} is not among the values of {name!r}. {advice}", place)
        return attribute.values[position]

    def rules(self, nodes: list[Any]) -> tuple[Rule, ...]:
        rules: dict[str, Rule] = {}
        for position, node in enumerate(nodes):
            rule = self._rule(node, position)
            if rules.setdefault(rule.id, rule) is not rule:
                raise Unfit(f"an earlier rule has the id {rule.id!r}. Give each its own.", ("rules", position, "id"))
        return tuple(rules.values())

    def _rule(self, node: object, position: int) -> Rule:
        place = ("rules", position)
        given = fields.mapping(node, place, RULE_KEYS)
        if fields.is_null(given.get("if")):
            raise Unfit("a rule needs an `if`. Write `if: {}` for one that always holds.", place)
        tests = fields.mapping(given["if"], (*place, "if"))
        conditions = tuple([self._cached(key, test, place) for key, test in tests.items()])
        if len({condition.attribute for condition in conditions}) < len(conditions):
            raise Unfit("an attribute is tested twice. Put both bounds in one condition.", (*place, "if"))
        then = fields.mapping(given.get("then"), (*place, "then"))
        if len(then) != 1:
            raise Unfit("`then` must give one attribute one value, as in {fault: bearing}.", (*place, "then"))
        ((key, value),) = then.items()
        attribute = self.name(key, (*place, "then", key))
        rest: dict[str, Any] = {"id": f"rule-{position + 1}"}
        for field, item in given.items():
            if field in ("if", "then") or fields.is_null(item):
                continue
            if field in FIGURES:
                rest[field] = fields.real(item, (*place, field), *FIGURES[field])
            elif field == "layer":
                rest[field] = tidy(fields.real(item, (*place, field), 1, 1e9))
                if not isinstance(rest[field], int):
                    raise Unfit("'layer' must be a whole number.", (*place, field))
            else:
                rest[field] = (fields.truth if field == "enabled" else fields.word)(item, (*place, field))
        decision = self.conclusion(attribute, value, (*place, "then", key))
        return Rule(
            conditions=conditions, attribute=attribute, decision=decision, about=self.attributes[attribute], **rest
        )

    def _cached(self, key: str, test: object, rule: Place) -> Condition:
        """Large knowledge bases repeat a few conditions, which then share one object."""
        written = key, repr(test)
        if (condition := self._conditions.get(written)) is None:
            place = (*rule, "if", key)
            name = self._tested(key, place)
            condition = replace(self._condition(name, test, place), about=self.attributes[name])
            self._conditions[written] = condition
        return condition

    def _tested(self, key: str, place: Place) -> str:
        """An attribute's name, or a formula such as `outlet - inlet`, which becomes an attribute of that name."""
        if self._name_finder.find(key) is None:
            with suppress(FormulaError):
                inline = Attribute(str(key), "number", formula=str(key))
                self.attributes[inline.name] = with_inputs(self.attributes | {inline.name: inline}, self._history)[
                    inline.name
                ]
                return inline.name
        return self.name(key, place)

    def _condition(self, name: str, test: object, place: Place) -> Condition:
        if isinstance(test, dict) and "not" in test:
            if len(test) > 1:
                raise Unfit("`not` must stand alone in its condition.", place)
            excluded = _items(test["not"], place)
            return Condition(name, tuple(self._value(name, item, (*place, "not")) for item in excluded), negated=True)
        values, bounds, missing = [], [], False
        for item in _items(test, place):
            if not isinstance(item, dict):
                values.append(self._value(name, item, place))
            elif "missing" not in item:
                bounds.append(self._bounds(name, item, place))
            elif len(item) > 1:
                raise Unfit("`missing` must stand alone. For either of two tests, use a list.", place)
            elif fields.truth(item["missing"], (*place, "missing")):
                missing = True
            elif item is test:
                return Condition(name, negated=True)
            else:
                raise Unfit("{missing: false} cannot be part of a list.", place)
        return Condition(name, tuple(values), tuple(bounds), missing)

    def _value(self, name: str, node: object, place: Place) -> Value:
        if self.attributes[name].type == "number":
            return typed("number", node, place)
        return self.conclusion(name, node, place)

    def _bounds(self, name: str, node: dict[str, Any], place: Place) -> Bounds:
        given = fields.mapping(node, place, (*BOUND_KEYS, "missing", "not"))
        if not given or "not" in given:
            raise Unfit("a list may hold values, bounds and {missing: true}.", place)
        if (kind := self.attributes[name].type) != "number":
            raise Unfit(f"bounds need a number, and {name!r} is a {kind}. List its values instead.", place)
        if {"above", "at_least"} <= given.keys() or {"below", "at_most"} <= given.keys():
            raise Unfit("a condition takes one lower bound and one upper bound at most.", place)
        return Bounds(**{key: fields.real(bound, (*place, key)) for key, bound in given.items()})


def _items(node: object, place: Place) -> list[Any]:
    if node == []:
        raise Unfit("an empty list tests nothing. Add a value, or remove the condition.", place)
    return node if isinstance(node, list) else [node]
