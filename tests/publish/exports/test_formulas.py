"""Exported formulas give what the engine's do."""

import math

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

import roughexpert as rx
from export_checks import agrees, banded, never_contradicts, results
from roughexpert.knowledge.formulas import names_in, parse


def formulas(functions):
    return st.recursive(
        st.sampled_from(["x", "y", "x", "y", "z", "0", "3", "0.1"]),
        lambda inner: (
            st.builds("({} {} {})".format, inner, st.sampled_from("+-*/"), inner)
            | st.builds(str.format, st.sampled_from(functions), inner, inner)
        ),
        max_leaves=5,
    ).filter(lambda formula: names_in(parse(formula)))


@settings(max_examples=25)
@given(formulas(["abs({})", "sqrt({})", "log({})", "-({})", "min({}, {})", "max({}, {})"]))
def test_formulas_give_the_very_same_results(runner, formula):
    numbers = [-3, -0.0, 0, 0.3, 1, 7e9, math.inf, math.nan]
    table = pd.DataFrame([(x, y, x > 0) for x in numbers for y in numbers], columns=list("xyz"))
    kb = banded([formula], [results(formula, table)])
    assert all(found[0] == expected[0] for found, expected in never_contradicts(runner, kb, table))


def test_a_formula_hands_on_the_standing_of_its_inputs(runner):
    table = pd.DataFrame({"x": ["0.3", "1", "0", None, "-60"], "y": [3, 0, 0, 1, 1], "z": True})
    kb = banded(["x / y"], [[0.1]])
    assert agrees(runner, kb, table) == ["at_most 0.1", "high", None, None, "below 0.1"]
    assert runner(kb, table.assign(x="<1")).to_numpy().tolist() == [["incomplete", None]] * 5


def test_each_formula_keeps_ten_digits_for_the_next(runner):
    kb = banded(["x / 3", "f0 * 3"], [[], [0.9999999999]])
    assert agrees(runner, kb, pd.DataFrame({"x": [1]})) == ["high", "at_most 0.9999999999"]


def test_a_deep_formula_stays_short(runner):
    formula = "x"
    for _ in range(19):
        formula = f"1 / max({formula}, y)"
    assert len(rx.export(kb := banded([formula], [[1]]), "sql")) < 20_000
    assert agrees(runner, kb, pd.DataFrame({"x": [2, 0.5], "y": 0.1})) == ["below 1", "high"]
