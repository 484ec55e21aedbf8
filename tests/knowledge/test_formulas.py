import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import roughexpert as rx
from roughexpert.inference.evaluators import evaluator
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.formulas import parse, range_of, rounded
from roughexpert.knowledge.yaml.writing import dumps
from roughexpert.tables.formulas import column_of

DRIVE = """
format: 2
decision: fault
default: none
attributes:
  torque: {type: number, unit: Nm, limits: [0, null], label: Shaft torque}
  speed: {type: number, unit: rpm, limits: [0, 3000]}
  kw: {type: number, unit: kW, formula: power / 1000}
  power: {type: number, unit: W, formula: torque * speed * 0.10472}
  Air [K]: {type: number}
  oil: {type: number}
  fault: {type: category, values: [overload, hot, none]}
rules:
  - {id: overload, if: {kw: {above: 9}}, then: {fault: overload}, confidence: 0.9}
  - {id: hot, if: {"oil - `Air [K]`": {at_least: 8.6}}, then: {fault: hot}, confidence: 0.8}
"""
CALM = {"torque": 40, "speed": 1500, "Air [K]": 302.1, "oil": 305}

FORMULAS = st.recursive(
    st.sampled_from(["x", "y", "0", "2", "0.1"]),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from("+-*/"), inner)
        | st.builds("{}({})".format, st.sampled_from(["abs", "sqrt", "log", "-"]), inner)
        | st.builds("{}({}, {})".format, st.sampled_from(["min", "max"]), inner, inner)
    ),
    max_leaves=5,
).map(lambda text: f"{text} + 0 * z")
NUMBERS = [-3, -0.0, 0, 0.3, 1, 7e9, math.inf, math.nan]


def value_of(expression, values):
    return rounded(evaluator(expression)(values))


@given(FORMULAS)
def test_a_column_gives_what_each_case_does(formula):
    x, y = (grid.ravel() for grid in np.meshgrid(NUMBERS, NUMBERS))
    each = [value_of(parse(formula), {"x": a, "y": b, "z": 1}) for a, b in zip(x.tolist(), y.tolist(), strict=True)]
    np.testing.assert_allclose(column_of(parse(formula), {"x": x, "y": y, "z": np.ones(len(x))}), each, rtol=1e-9)


@given(FORMULAS, st.floats(-2, 3), st.floats(0, 5))
def test_the_range_holds_every_result(formula, x, y):
    low, high = range_of(parse(formula), {"x": (-2, 3), "y": (0, 5), "z": (1, 1)})
    result = value_of(parse(formula), {"x": x, "y": y, "z": 1})
    assert math.isnan(result) or low <= result <= high


@pytest.mark.parametrize(
    ("formula", "result"),
    [("x / 3", 0.1), ("x / 0", math.inf), ("-x / 0", -math.inf), ("max(1, x, 2) - 2 * -3", 8), ("class + `a``b`", 3)],
)
def test_results_are_those_on_paper(formula, result):
    assert value_of(parse(formula), {"x": 0.3, "class": 1, "a`b": 2}) == result


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        (
            "torqe * speed",
            "line 9: 'power': its formula names 'torqe', which is not an attribute. Did you mean 'torque'",
        ),
        ("sqr(torque)", "Did you mean 'sqrt'"),
        ("torque ** 2", "no powers"),
        ("torque.real", "cannot be read"),
        ("__import__('os')", "cannot be read"),
        ("kw * 1000", "depends on itself"),
        ("fault + 1", "is a category"),
        ("mean(torque, speed)", "whole number of readings"),
        ("-" * 100 + "torque", "60 levels"),
        ("(" * 1000 + "torque" + ")" * 1000, "cannot be read"),
        ("torque + " * 1000 + "1", "4,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named(formula, words):
    with pytest.raises(rx.InputError, match=words):
        loads(DRIVE.replace("torque * speed * 0.10472", f'"{formula}"'))


def test_users_give_only_the_raw_readings():
    kb = loads(DRIVE)
    assert (kb.attributes["kw"].inputs, kb.attributes["torque"].inputs) == (("torque", "speed"), ())
    assert loads(dumps(kb)) == kb
    changes = [{}, {"torque": 60}, {"oil": 310.7}, {"torque": None}, {"speed": 15000}]
    cases, engine = [CALM | change for change in changes], rx.Engine(kb)
    found = [engine.diagnose(case) for case in cases]
    assert [(one.decision, one.status) for one in found] == [
        ("none", "default"),
        ("overload", "matched"),
        ("hot", "matched"),
        ("none", "incomplete"),
        ("overload", "doubtful"),
    ]
    assert (found[3].unknown, found[4].suspect) == (("torque",), ("speed",))
    assert engine.predict(pd.DataFrame(cases))["status"].tolist() == [one.status for one in found]
    assert [rule.id for rule in engine.matches(cases[1])] == ["overload"]
    assert "kw = 9.4248 kW (power / 1000, from Shaft torque = 60 Nm, speed = 1500 rpm)" in found[1].explain()
    assert "If kw were at most 9 kW, fault would be none." in found[1].explain()


def test_check_gives_cases_that_could_occur():
    kb = loads(DRIVE)
    [clash] = [finding for finding in rx.check(kb).findings if finding.kind == "contradiction"]
    assert clash.example.keys() == CALM.keys()
    assert 0 <= clash.example["speed"] <= 3000
    assert [rule.id for rule in rx.Engine(kb).matches(clash.example)] == ["overload", "hot"]


@pytest.mark.parametrize(
    ("test", "kind"),
    [
        ("{kw: {below: 0}}", "never-fires"),
        ("{speed: {above: 3000}}", "never-fires"),
        ("{kw: {above: 1}, power: {below: 900}}", "undetermined"),
    ],
)
def test_check_heeds_limits_and_formulas(test, kind):
    findings = rx.check(loads(DRIVE.replace("{kw: {above: 9}}", test))).findings
    assert [finding.kind for finding in findings if finding.place == ("rules", 0)] == [kind]


def test_diff_sees_a_changed_formula_and_not_a_respelt_one():
    assert not rx.diff(loads(DRIVE), loads(DRIVE.replace("power / 1000", "(power)/1e3")))
    assert "power / 1000 -> power / 100" in str(rx.diff(loads(DRIVE), loads(DRIVE.replace("/ 1000", "/ 100"))))
