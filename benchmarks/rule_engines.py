"""A knowledge base's rules in CLIPS and in zen-engine, each set up to find all that match one case.

Both get only the attributes that the rules use, and are called in the fastest way that we found. Formulas are worked
out for them in straight-line Python.
"""

import json
from collections import defaultdict, deque
from decimal import Decimal

import clips
import zen

from roughexpert.knowledge.attributes import formula_order
from roughexpert.knowledge.formulas import ON_NUMBERS, WINDOWS, fold, rounded
from roughexpert.knowledge.history import slope
from roughexpert.knowledge.values import is_missing, text

OPERATORS = {"above": ">", "at_least": ">=", "below": "<", "at_most": "<="}

OVER_WINDOW = {
    "mean": "sum({0}) / len({0})",
    "baseline": "sum({0}) / len({0})",
    "highest": "max({0})",
    "lowest": "min({0})",
    "slope": "slope_of({0}, 0, len({0}))",
    "change": "{0}[-1] - {0}[0]",
}


def _used(kb):
    return {
        name: f"a{a}" for a, name in enumerate({test.attribute: 0 for rule in kb.rules for test in rule.conditions})
    }


def _typed(kb, name):
    return float if kb.attributes[name].type == "number" else text


def _with_formulas(kb, match):
    """`match`, after the formulas that the rules use. Each machine has a deque for each window, and no blanks."""
    wanted, lines, windows = set(_used(kb)), [], {}
    for name in reversed(formula_order(kb.attributes)):
        wanted.update(kb.attributes[name].operands if name in wanted else ())

    def window(function, value, length):
        if (key := (function == "baseline", value, int(float(length)))) not in windows:
            own = windows[key] = f"held[{len(windows)}]"
            lines.append(f"if len({own}) < {length}: " * key[0] + f"{own}.append({value})")
        return f"({OVER_WINDOW[function].format(windows[key])})"

    spellings = {name: lambda *given, name=name: f"{name}({', '.join(given)})" for name in ON_NUMBERS}
    spellings |= {sign: lambda x, y, sign=sign: f"({x} {sign} {y})" for sign in "+-*"}
    spellings |= {"/": lambda x, y: f"divide({x}, {y})"}
    spellings |= {name: lambda x, length, name=name: window(name, x, length) for name in WINDOWS}
    for name in filter(wanted.__contains__, formula_order(kb.attributes)):
        leaf = lambda leaf: f"case[{leaf!r}]" if isinstance(leaf, str) else repr(leaf)  # noqa: E731
        source = fold(kb.attributes[name].expression, leaf, spellings)
        lines += [
            f"try: x = rounded({source})",
            "except TypeError: x = None",
            f"case[{name!r}] = x if x == x else None",
        ]
    if not lines:
        return match
    start = ["case = case.copy()", *[f"held = machines[case[{kb.history and kb.history.group!r}]]"] * bool(windows)]
    machines = defaultdict(lambda: [deque(maxlen=length) for _, _, length in windows])
    scope = {**ON_NUMBERS, "max": max, "min": min, "divide": ON_NUMBERS["/"], "slope_of": slope, "rounded": rounded}
    scope |= {"machines": machines, "match": match}
    exec("\n    ".join(["def whole(case):", *start, *lines, "return match(case)"]), scope)
    return scope["whole"]


def _clips_slot(kb, slot, test):
    values = [json.dumps(_typed(kb, test.attribute)(value)) for value in test.values]
    if test.negated:
        return f"({slot} {'&'.join(f'~{value}' for value in ['nil', *values])})"
    choices = values + ["nil"] * test.missing
    for bounds in test.bounds:
        choices.append("~nil" + "".join(f"&:({OPERATORS[kind]} ?{slot} {bound!r})" for kind, bound in bounds.items()))
    return f"({slot} {f'?{slot}&' * bool(test.bounds)}{'|'.join(choices)})"


def clips_matcher(kb):
    """One fact for the case, one pattern for each rule, and one call into the library for each case."""
    slots, environment = _used(kb), clips.Environment()
    environment.build("(defglobal ?*fired* = (create$))")
    environment.build(f"(deftemplate case {' '.join(f'(slot {slot})' for slot in slots.values())})")
    for r, rule in enumerate(kb.rules):
        pattern = " ".join(_clips_slot(kb, slots[test.attribute], test) for test in rule.conditions)
        environment.build(f"(defrule r{r} (case {pattern}) => (bind ?*fired* ?*fired* {r}))")
    environment.build("""(deffunction match (?text)
        (bind ?*fired* (create$)) (bind ?fact (assert-string ?text)) (run) (retract ?fact) (implode$ ?*fired*))""")
    for router in tuple(environment.routers()):  # clipspy's own would call back into Python for each character
        router.deactivate()
    function = environment.find_function("match")
    numbers = [(name, slot) for name, slot in slots.items() if kb.attributes[name].type == "number"]
    labels = [(name, slot) for name, slot in slots.items() if kb.attributes[name].type != "number"]

    def match(case, _alive=environment):
        cells = [f"({slot} {case[name]})" for name, slot in numbers if case[name] is not None]
        cells += [f'({slot} "{case[name]}")' for name, slot in labels if case[name] is not None]
        return list(map(int, function(f"(case {''.join(cells)})").split()))

    return _with_formulas(kb, match)


def _zen_cell(kb, test):
    values = [json.dumps(_typed(kb, test.attribute)(value)) for value in test.values]
    if test.negated:
        return " and ".join(f"$ != {value}" for value in ["null", *values])
    if not test.bounds:
        return ", ".join(values + ["null"] * test.missing)
    ranges = [
        " and ".join(f"$ {OPERATORS[kind]} {Decimal(repr(bound)):f}" for kind, bound in item.items())
        for item in test.bounds
    ]
    return " or ".join(["$ == null"] * test.missing + [f"$ == {value}" for value in values] + ranges)


def zen_matcher(kb):
    """One decision table that collects every matching row."""
    fields = _used(kb)
    table = {
        "hitPolicy": "collect",
        "inputs": [{"id": field, "name": field, "field": field} for field in fields.values()],
        "outputs": [{"id": "rule", "name": "rule", "field": "rule"}],
        "rules": [
            dict.fromkeys(fields.values(), "")
            | {"_id": str(r), "rule": str(r)}
            | {fields[test.attribute]: _zen_cell(kb, test) for test in rule.conditions}
            for r, rule in enumerate(kb.rules)
        ],
    }
    graph = {
        "nodes": [
            {"id": "in", "name": "in", "type": "inputNode"},
            {"id": "table", "name": "table", "type": "decisionTableNode", "content": table},
            {"id": "out", "name": "out", "type": "outputNode"},
        ],
        "edges": [
            {"id": "1", "sourceId": "in", "targetId": "table"},
            {"id": "2", "sourceId": "table", "targetId": "out"},
        ],
    }
    decision = zen.ZenEngine().create_decision(zen.ZenDecisionContent(json.dumps(graph)))

    def match(case):
        return [row["rule"] for row in decision.evaluate({key: case[name] for name, key in fields.items()})["result"]]

    return _with_formulas(kb, match)


def plain_cases(kb, frame):
    """The rows as every engine takes them: floats, text and None."""
    return [
        {
            name: None if is_missing(row[name]) else _typed(kb, name)(row[name])
            for name in kb.attributes
            if name != kb.decision and not kb.attributes[name].formula
        }
        for row in frame.to_dict("records")
    ]
