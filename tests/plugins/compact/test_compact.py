from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.ensemble import RandomForestClassifier

import roughexpert as rx
from coded_tables import chances, coded, matched, pumps
from roughexpert.plugin import Brief, Proposal, RuleSet
from roughexpert_compact.algorithm import Compact, Options

FRESH = pumps(3000, seed=99)


def accuracy(kb, cases=FRESH):
    return (rx.Engine(kb).predict(cases)["decision"] == cases[kb.decision]).mean()


def listed(rules):
    return {(tuple(rules.terms_of(rule)), rules.decision[rule]) for rule in range(len(rules))}


def used(kb):
    return {condition.attribute for rule in kb.rules for condition in rule.conditions}


@given(
    st.integers(1, 120),
    st.integers(0, 1000),
    st.none() | st.integers(1, 6),
    st.none() | st.integers(1, 3),
    st.booleans(),
    st.sampled_from([1, 1e-6, 1e9]),
)
def test_every_rule_makes_sense_alone_and_limits_hold(rows, seed, max_rules, max_length, negations, scale):
    table = coded(pumps(max(rows, 30), seed, noise=0.3))
    table = table.take(np.arange(min(rows, len(table))))
    table = replace(table, weight=scale * np.random.default_rng(seed).integers(1, 4, len(table)).astype(float))
    proposal = Compact().propose(table, Options(max_length), Brief(False, seed, max_rules, negations))
    rules, shares = proposal.rules, table.class_weights / table.weight.sum()
    assert np.isfinite(proposal.base).all()
    assert len(listed(rules)) == len(rules) <= (max_rules or 300)
    for rule, decision in enumerate(rules.decision):
        conditions = rules.conditions(rule)
        rows = matched(table, conditions)
        assert 1 <= len(conditions) <= (max_length or 5)
        assert rules.weight[rule] > 0
        assert np.average(table.decision[rows] == decision, weights=table.weight[rows]) > shares[decision]
        for a in conditions:
            assert matched(table, {b: codes for b, codes in conditions.items() if b != a}).sum() > rows.sum()


@pytest.mark.parametrize("rows", [400, 5000, 12_000])
def test_planted_rules_are_found_with_honest_confidence(rows):
    kb = rx.mine(pumps(rows, noise=0.2))
    fresh = pumps(5000, seed=1, noise=0.2)
    assert accuracy(kb, pumps(2000, seed=2, noise=0)) > 0.93
    assert len(kb.rules) <= 40
    # Labels that are wrong at random make a logistic model cautious, so the margin is wider on that side.
    assert -0.1 < rx.Engine(kb).predict(fresh)["confidence"].mean() - accuracy(kb, fresh) < 0.02


@pytest.mark.parametrize("rows", [200, 5000])
def test_noise_yields_no_confidence(rows):
    kb = rx.mine(pumps(rows, noise=1))
    assert rx.Engine(kb).predict(FRESH)["confidence"].mean() < 0.55


@pytest.mark.parametrize("load", [load_breast_cancer, load_wine])
def test_about_as_accurate_as_a_forest(load):
    cases = load(as_frame=True).frame
    train, test = cases[::2], cases[1::2]
    forest = RandomForestClassifier(30, random_state=0).fit(train.iloc[:, :-1], train.target)
    assert accuracy(rx.mine(train), test) > forest.score(test.iloc[:, :-1], test.target) - 0.045  # 4 of the wines


@pytest.mark.parametrize(("bits", "copies"), [(2, 25), (3, 40), (3, 200), (4, 50)])
def test_repeated_rows_outweigh_a_teacher_that_cannot_guess_them(bits, copies):
    cases = pd.DataFrame(list(product([False, True], repeat=bits)) * copies).add_prefix("switch")
    cases["lamp"] = np.where(cases.sum(axis=1) % 2, "on", "off")
    assert accuracy(rx.mine(cases), cases) == 1


def test_four_cases_could_be_luck_unless_the_user_says_otherwise():
    cases = pd.DataFrame({"heat": [20, 30, 80, 90], "fault": ["none", "none", "wear", "wear"]})
    assert not rx.mine(cases).rules
    assert accuracy(rx.mine(cases, min_support=2), cases) == 1


def test_three_rules_are_enough_for_three_causes():
    assert accuracy(rx.mine(pumps(500), max_rules=3)) > 0.93


def test_the_seed_alone_decides():
    first, again, other = (
        Compact().propose(coded(load_wine(as_frame=True).frame), Options(), Brief(seed=seed)) for seed in (1, 1, 2)
    )
    assert listed(first.rules) == listed(again.rules) != listed(other.rules)
    assert first.rules.weight.tolist() == again.rules.weight.tolist()


@pytest.mark.parametrize("dear", ["heat", "probe"])
def test_the_cheaper_of_two_like_attributes_is_used(dear):
    cases = pumps(500)
    cases.insert(0, "probe", cases.heat + np.random.default_rng(1).normal(0, 0.03, 500))
    kb = rx.mine(cases, attribute_costs={dear: 50})
    assert used(kb) & {"heat", "probe"} == {"heat", "probe"} - {dear}


def test_costs_leave_the_probabilities_honest():
    table = coded(pumps(4000, noise=0.4))
    proposal = Compact().propose(table, Options(), Brief(costs=np.array([4.0, 1, 1])))
    assert len(proposal.rules)
    expected = table.weight @ chances(table, proposal.rules, proposal.rules.weight, proposal.base)
    assert expected == pytest.approx(table.class_weights, rel=0.1)


def test_ordered_categories_are_tested_by_ranges():
    grades = ["none", "low", "fair", "high", "severe"]
    cases = pumps(400).assign(seal=lambda cases: cases.seal.map(dict(zip("abcde", grades, strict=True))))
    table = coded(cases, order={"seal": grades})
    rules = Compact().propose(table, Options(), Brief()).rules
    assert {len(runs) for a, runs in rules.terms if a == 2} == {1}


def test_a_blank_can_be_a_sign_beside_an_observed_finding():
    cases, fresh = (c.assign(fault=np.where(c.age.isna() & (c.heat > 0), "dead", "alive")) for c in (pumps(300), FRESH))
    assert accuracy(rx.mine(cases), fresh) > 0.99


def test_a_column_of_many_meaningless_categories_is_left_alone():
    cases = pumps(4000, noise=0.2)
    cases.insert(0, "batch", [f"b{n}" for n in np.random.default_rng(1).integers(1000, size=4000)])
    assert "batch" not in used(rx.mine(cases, types={"batch": "category"}))


def test_a_few_telling_columns_are_found_among_hundreds():
    x = np.random.default_rng(0).normal(size=(1300, 400))
    cases = pd.DataFrame(x).add_prefix("x").assign(fault=np.where((x[:, 7] > 0) & (x[:, 300] < 0.5), "yes", "no"))
    assert accuracy(rx.mine(cases[:300]), cases[300:]) > 0.94


def test_nothing_to_learn_gives_no_rules_and_the_majority():
    table = coded(pumps(200))
    for bare in (table.project([]), table.take(table.decision == 2), table.take(np.array([0]))):
        proposal = Compact().propose(bare, Options(), Brief(max_rules=2))
        assert (len(proposal.rules), proposal.base.argmax()) == (0, bare.majority)


def test_in_exact_mode_numbers_are_listed(caplog):
    cases = pd.DataFrame({"code": [1, 2, 3, 4] * 20, "fault": ["a", "b", "a", "b"] * 20})
    kb = rx.mine(cases, algorithm="compact", exact=True)
    assert accuracy(kb, cases) == 1
    assert not any(condition.bounds for rule in kb.rules for condition in rule.conditions)
    assert "one by one" in caplog.text


def test_resuming_keeps_the_rules_that_hold_and_explains_what_is_new():
    cases = pumps(900)
    new = (cases.index >= 600) & (cases.heat < -1)
    table = coded(cases.assign(fault=cases.fault.mask(new, "frost"), winter=cases.index >= 600), target="fault")
    before = Compact().propose(table.take(np.arange(600)), Options(), Brief())
    after = Compact().resume(table, Options(), Brief(), before)
    frost = table.classes.index("frost")
    decided = chances(table, after.rules, after.rules.weight, after.base).argmax(axis=1)
    assert len(listed(before.rules) & listed(after.rules)) >= 0.6 * len(before.rules)
    assert (decided[table.decision == frost] == frost).mean() > 0.9


def test_mining_around_given_rules_keeps_the_sound_one_as_written():
    table = coded(pumps(500))
    leak = table.classes.index("leak")
    sound, unsound = RuleSet.of([({2: [1, 4]}, leak)]), RuleSet.of([({2: [2]}, leak)])
    rules = Compact().resume(table, Options(), Brief(max_rules=4), Proposal(RuleSet.concat([unsound, sound]))).rules
    assert listed(sound) < listed(rules)
    assert not listed(unsound) & listed(rules)
    assert len(rules) <= 4
