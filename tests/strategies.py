"""Random knowledge bases and cases, small and dense, so that ties, chains and values on a bound are common."""

import math
from dataclasses import replace

import pandas as pd
from hypothesis import strategies as st

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.decisions import Calibration, Decision, Outcome
from roughexpert.knowledge.rules import Bounds, Condition, Rule, fingerprint
from roughexpert.knowledge.schemes import SCHEMES

PUMP = """\
format: 1
decision: fault
resolve: best
default: none
attributes:
  vibration: {type: number}
  oil_temp: {type: number}
  phase: {type: category, values: [stable, unstable]}
  lubrication: {type: category, values: [good, poor]}
  fault: {type: category, values: [bearing, misalignment, none]}
rules:
  - id: R1
    if: {vibration: {above: 4.5}, phase: unstable}
    then: {fault: misalignment}
    support: 27
    confidence: 0.93
    coverage: 0.61
  - id: hot-oil
    if: {oil_temp: {at_least: 80}}
    then: {lubrication: poor}
    note: From the pump's manual.
  - id: worn-bearing
    if: {lubrication: poor, vibration: {above: 2.8, at_most: 4.5}}
    then: {fault: bearing}
"""

NAMES = ("id", "sid", "oil temp", "<script>", "'); DROP", 'say "a"', "温度", "no", "a.b", "=1+1", "x|y\\", "?v (nil)")
LABELS = (
    *("fault", "no fault", "fault2", "none", "no", "on", "010", "1", "2.5", "<3", "null", "nil", "*", "AA", "Aa"),
    *("costarring", "liquid", "É", "it's", 'a "b" \\', "'); DROP TABLE cases; --", "<script>", "=1+1", "a\nb", "x: #y"),
)
UNSEEN = "never seen"
BOUNDS = (-2.0, 0.0, 1e-05, 1.0000001, 1.0000002, 2.8, 4.5, 1e16)
NUMBERS = (*BOUNDS, -math.inf, -3.0, 1.0, math.nextafter(2.8, 0), math.nextafter(2.8, 3), 4.0, 5.0, math.inf)


def mined(rule):
    """The rule with the fingerprint that mining would give it."""
    return replace(rule, fingerprint=fingerprint(rule.conditions, rule.attribute, rule.decision))


# Everything is drawn from one seed: drawing each part through Hypothesis takes far longer than any test that uses it.
_RANDOMS = st.randoms(use_true_random=True)


def _some(random, items, least, most):
    return tuple(random.sample(items, random.randint(least, most)))


def _attribute(random, name, concluded):
    kind = random.choice(["category", "category", "number", "boolean"])
    if kind == "number":
        return Attribute(name, kind, _some(random, (0, 1, 2.8, -2), 2, 3) if concluded else ())
    return Attribute(name, kind, (False, True) if kind == "boolean" else _some(random, LABELS, 2, 4))


def _bounds(random):
    low, high = sorted(random.choices(BOUNDS, k=2))
    lower, upper = {random.choice(["above", "at_least"]): low}, {random.choice(["below", "at_most"]): high}
    return Bounds(**random.choice([lower, upper, lower | upper]))


def _condition(random, attribute):
    numeric = attribute.type == "number"
    values = _some(random, (attribute.values or BOUNDS), 1, 2)
    form = random.choice(["plain", "plain", "plain", "not", "list", "missing", "present"])
    if form in ("missing", "present"):
        return Condition(attribute.name, missing=form == "missing", negated=form == "present")
    if form == "not":
        return Condition(attribute.name, values, negated=True)
    ranges = tuple(_bounds(random) for _ in range(numeric * random.randint(1, 2)))
    if form == "plain":
        return Condition(attribute.name, () if numeric else values[:1], ranges[:1])
    return Condition(attribute.name, values, ranges, random.random() < 0.5)


def conditions(attribute):
    return _RANDOMS.map(lambda random: _condition(random, attribute))


def _rule(random, number, tests, concluded, resolve, layered):
    chosen = {test.attribute: test for test in random.choices(tests, k=random.choice([0, 1, 1, 1, 1, 2, 2, 2, 3]))}
    rule = Rule(f"R{number}", tuple(chosen.values()), concluded.name, random.choice(concluded.values))
    if random.random() < 0.8:
        rule = replace(
            rule,
            support=random.choice([2, 3, 5, 0, 40, 0.5]),
            confidence=random.choice([1.0, 0.8, 0.5, 0.3]),
            coverage=random.choice([0.1, 0.6, 1.0]),
        )
    origin = random.choice(["mined"] * 7 + ["ranked by hand", "override", "off"])
    if origin == "override":
        return rule
    rule = replace(
        rule,
        weight=random.choice([0.1, 0.2, 0.3, 1.5, -0.3, -2.0, 0.0]) if resolve == "score" else None,
        layer=random.randint(1, 3) if layered else None,
        enabled=origin != "off",
    )
    return rule if origin == "ranked by hand" else mined(rule)


def _outcome(random, resolve, costs):
    return Outcome(
        cases=random.choice([50, 10, 1]),
        unmatched=random.choice([0, 4]),
        base=random.choice([0.0, 0.3, -1.0]) if resolve == "score" else 0.0,
        cost=random.choice([1.0, 3.0, 20.0]) if costs else 1.0,
    )


@st.composite
def knowledge_bases(draw, resolve=None, chains=True, costs=True, max_rules=10):
    """Any valid knowledge base, with awkward names and values. `resolve` fixes the resolution."""
    random = draw(_RANDOMS)
    resolve = resolve or random.choice(["best", "vote", "score"])
    layered, costs = resolve == "best" and random.random() < 0.5, costs and random.random() < 0.7
    measured, steps = random.randint(1, 4), 1 + chains * random.choice([0, 0, 1, 2])
    names = random.sample(NAMES, measured + steps)
    declared = [_attribute(random, name, concluded=a >= measured) for a, name in enumerate(names)]
    rules, tests = [], []
    for a, attribute in enumerate(declared):
        for _ in range(random.randint(0, max_rules if attribute is declared[-1] else 3) if a >= measured else 0):
            rules.append(_rule(random, len(rules) + 1, tests, attribute, resolve, layered))
        tests += [_condition(random, attribute) for _ in range(3)]
    classes = declared[-1].values
    return knowledge_base(
        declared[-1].name,
        {attribute.name: attribute for attribute in random.sample(declared, len(declared))},
        tuple(random.sample(rules, len(rules))),
        resolve,
        random.choice([*classes, None]),
        {label: _outcome(random, resolve, costs) for label in classes} if random.random() < 0.6 else {},
        random.choice([Calibration(), Calibration(), Calibration(0.7, 0.25)]),
    )


def possible_cells(attribute):
    """Every kind of cell that could matter to a random knowledge base: missing, unseen and on each bound."""
    if attribute.type == "number":
        return [*NUMBERS, None]
    return [*attribute.values, None, *[UNSEEN] * (attribute.type == "category")]


def concluded(kb):
    return {kb.decision, *(rule.attribute for rule in kb.rules if rule.enabled)}


@st.composite
def cases(draw, kb, count=12, unknown=False):
    """A list of cases. All give the same attributes, at times a concluded one too, unless some are to be `unknown`."""
    names = [
        name for name in kb.attributes if name not in concluded(kb) or (name != kb.decision and draw(st.booleans()))
    ]
    random = draw(_RANDOMS)
    return [
        {
            name: random.choice(possible_cells(kb.attributes[name]))
            for name in names
            if not unknown or random.random() < 0.7
        }
        for _ in range(count)
    ]


@st.composite
def knowledge_bases_with_cases(draw, unknown=False, **options):
    kb = draw(knowledge_bases(**options))
    return kb, draw(cases(kb, unknown=unknown))


def frame(rows):
    """Cases as a DataFrame, with the dtypes that pandas chooses."""
    return pd.DataFrame(rows, index=range(len(rows)))


def knowledge_base(decision, attributes, rules, resolve="best", default=None, outcomes=None, calibration=None, **more):
    """A knowledge base with one decision."""
    target = Decision(attributes[decision], SCHEMES[resolve], default, outcomes or {}, calibration or Calibration())
    return KnowledgeBase((target,), attributes, rules, **more)
