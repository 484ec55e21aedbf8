"""Faults that users have reported against other rule learners. Those of the exports are in publish/."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import roughexpert as rx
from roughexpert.knowledge.base import loads
from roughexpert.plugin.conformance import pumps

ALGORITHMS = ["compact", "hrr", "cerfac", "granularity", "rough-tree"]


def written(condition):
    attributes = "{pressure: {type: number}, fault: {type: category, values: [leak, none]}}"
    rules = f"[{{if: {condition}, then: {{fault: leak}}}}]"
    return loads(f"format: 1\ndecision: fault\ndefault: none\nattributes: {attributes}\nrules: {rules}")


def both_engines(kb, cases):
    engine = rx.Engine(kb)
    decisions = engine.predict(cases)["decision"].tolist()
    assert [engine.diagnose(case).decision for case in cases.to_dict("records")] == decisions
    return decisions


def test_a_repeated_row_or_index_gets_one_answer_each():
    cases = pumps().iloc[[3, 3, 5, 3]]
    found = rx.Engine(rx.mine(pd.concat([pumps(), pumps()]))).predict(cases)
    assert found.index.tolist() == [3, 3, 5, 3]
    assert len(found.loc[3].drop_duplicates()) == 1


def test_labels_are_compared_whole():
    cases = pd.DataFrame({"a": list("pqr") * 10, "d": ["fault", "no fault", "fault2"] * 10})
    assert both_engines(rx.mine(cases), cases) == cases["d"].tolist()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_with_nothing_to_learn_the_printed_default_is_predicted(algorithm):
    cases = pd.DataFrame({"a": list("pq") * 12, "d": list("xxyyyy") * 4})
    kb = rx.mine(cases, algorithm=algorithm)
    assert "If no rule matches, d is y." in str(kb)
    assert set(both_engines(kb, cases)) == {"y"}


def test_a_misspelt_attribute_gets_a_suggestion():
    with pytest.raises(rx.InputError, match=r"'presure'.*Did you mean 'pressure'"):
        written("{presure: 1}")


@pytest.mark.parametrize(
    ("bound", "leaks"), [("above", "..x."), ("at_least", ".xx."), ("below", "x..."), ("at_most", "xx..")]
)
def test_each_bound_works_as_written_and_a_missing_number_satisfies_none(bound, leaks):
    cases = pd.DataFrame({"pressure": [4.999999999, 5, 5.000000001, None]})
    found = both_engines(written(f"{{pressure: {{{bound}: 5}}}}"), cases)
    assert found == ["leak" if mark == "x" else "none" for mark in leaks]


@pytest.mark.parametrize(
    ("test", "leaks"),
    [
        ("-.inf", "x.."),
        ("{at_least: -.inf}", "xxx"),
        ("{below: -.inf}", "..."),
        (".inf", "..x"),
        ("{below: .inf}", "xx."),
    ],
)
def test_infinities_are_numbers_like_any_other(test, leaks):
    found = both_engines(written(f"{{pressure: {test}}}"), pd.DataFrame({"pressure": [-np.inf, 0, np.inf]}))
    assert found == ["leak" if mark == "x" else "none" for mark in leaks]


def test_boolean_categorical_and_nullable_columns_are_ordinary():
    kinds = {"hot": "boolean", "phase": "category", "vibration": "Float64", "site": "string"}
    assert rx.mine(pumps().astype(kinds)) == rx.mine(pumps())


def test_the_order_of_columns_does_not_matter():
    cases, kb = pumps(), rx.mine(pumps())
    assert both_engines(kb, cases[cases.columns[::-1]]) == both_engines(kb, cases)


def test_text_attributes_with_many_classes_need_no_encoding():
    cases = pd.DataFrame({"part": [f"part {n % 40}" for n in range(800)], "d": [f"class {n % 20}" for n in range(800)]})
    assert both_engines(rx.mine(cases), cases) == cases["d"].tolist()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_two_bounds_on_one_attribute_are_one_condition(algorithm):
    cases = pd.DataFrame({"x": np.arange(300) % 30 / 2}).assign(d=lambda cases: cases["x"].between(5, 9))
    kb = rx.mine(cases, algorithm=algorithm)
    assert {len(rule.conditions) for rule in kb.rules} == {1}
    assert both_engines(kb, cases) == cases["d"].tolist()


def test_a_cut_between_close_values_survives_printing_saving_and_loading(tmp_path):
    cases = pd.DataFrame({"x": [1.0000001, 1.0000002] * 20, "d": ["a", "b"] * 20})
    rx.mine(cases).save(tmp_path / "kb.yaml")
    kb = rx.load(tmp_path / "kb.yaml")
    assert "1.0000001" in str(kb)
    assert both_engines(kb, cases) == cases["d"].tolist()


def test_forbidding_negations_costs_no_accuracy_that_other_rules_can_give():
    cases = pd.DataFrame({"a": list("pqrst") * 40}).assign(d=lambda cases: cases["a"] != "p")
    kb = rx.mine(cases, negations=False)
    assert " not " not in str(kb)
    assert both_engines(kb, cases) == cases["d"].tolist()


@pytest.mark.parametrize("count", [0, 1, 100_000])
def test_any_number_of_rules_prints(count):
    kb = written("{pressure: 1}")
    text = str(replace(kb, rules=[replace(kb.rules[0], id=f"R{n}") for n in range(count)]))
    assert text.count("If pressure is 1, then fault is leak.") == count


def test_the_explanation_shows_the_scores_that_decided():
    found = rx.Engine(rx.mine(pumps())).diagnose({"vibration": 3.5, "phase": "unstable", "hot": True, "site": "w"})
    assert f"Scores:\n    {found.decision}: +" in found.explain(full=True)
