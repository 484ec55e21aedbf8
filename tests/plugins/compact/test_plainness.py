from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import roughexpert as rx


def with_thresholds(rows, noise, seed):
    random = np.random.default_rng(seed)
    cases = pd.DataFrame(random.uniform(0, 10, (rows, 5)).round(2), columns=["vibration", "heat", "load", "age", "oil"])
    cases["phase"] = random.choice(["stable", "unstable"], rows)
    fault = ((cases.vibration > 7) & (cases.phase == "unstable")) | (cases.heat > 8.5) | (cases.oil <= 1)
    return cases.assign(state=np.where(fault ^ (random.random(rows) < noise), "fault", "ok"))


def attributes_of(kb):
    return sorted(sorted(condition.attribute for condition in rule.conditions) for rule in kb.rules)


@pytest.mark.parametrize("noise", [0, 0.03])
@pytest.mark.parametrize("rows", [800, 5000])
def test_three_causes_give_three_rules_on_their_own_attributes(rows, noise):
    kb = rx.mine(with_thresholds(rows, noise, 0))
    assert attributes_of(kb) == [["heat"], ["oil"], ["phase", "vibration"]]
    assert rx.evaluate(kb, with_thresholds(5000, 0, 1)).accuracy > 0.99


@pytest.mark.parametrize("rows", [120, 2000])
def test_one_threshold_gives_one_rule(rows):
    assert attributes_of(rx.mine(with_thresholds(rows, 0, 0).eval("state = heat > 6"))) == [["heat"]]


@pytest.mark.parametrize("rows", [100, 400, 4000])
def test_noise_gives_no_rule(rows):
    assert not rx.mine(with_thresholds(rows, 0.5, 0)).rules


def test_a_plain_page_stays_plain_when_it_is_updated():
    cases = with_thresholds(900, 0.02, 0)
    assert len(rx.update(rx.mine(cases[:600]), cases).rules) <= 4


def test_a_slanting_boundary_takes_a_longer_page():
    cases, fresh = (with_thresholds(600, 0, seed).eval("state = vibration + heat > 1.8 * load") for seed in (0, 1))
    kb = rx.mine(cases, formulas=False)
    assert len(kb.rules) > 6
    assert rx.evaluate(kb, fresh).accuracy > 0.9


def test_a_limit_that_differs_by_kind_gets_a_rule_for_each():
    cases = with_thresholds(6000, 0, 0).eval("state = heat > 9.6 or heat > 9.4 and phase == 'unstable'")
    assert attributes_of(rx.mine(cases)) == [["heat"], ["heat", "phase"]]


def test_a_lone_limit_stands_where_a_fault_becomes_likelier_than_not():
    random = np.random.default_rng(0)
    cases = pd.DataFrame({"heat": random.normal(size=6000).round(2)})
    cases["state"] = np.where(random.random(6000) < 1 / (1 + np.exp(9 - 6 * cases.heat)), "fault", "ok")
    decisions = rx.Engine(rx.mine(cases)).predict(pd.DataFrame({"heat": [1.38, 1.62]}))["decision"]
    assert decisions.tolist() == ["ok", "fault"]


def test_the_soybean_rules_are_few_and_seldom_ask_for_a_blank():
    kb = rx.mine(Path(__file__).parents[3] / "knowledge_bases/soybean/cases.csv", target="disease")
    tests = [condition for rule in kb.rules for condition in rule.conditions]
    assert len(kb.rules) <= 36
    assert sum(bool(test.missing) for test in tests) <= len(tests) / 10
    assert sum(rule.decision == "charcoal rot" for rule in kb.rules) == 1


def test_a_dozen_cases_that_one_threshold_parts_give_that_rule():
    cases = with_thresholds(12, 0, 0)
    assert attributes_of(rx.mine(cases.assign(state=cases.heat > cases.heat.median()))) == [["heat"]]
