from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import roughexpert as rx
from granularity_oracle import coded, frames
from roughexpert.plugin import matches
from roughexpert_hrr.extraction import extract
from roughexpert_hrr.growing import Grower, _best_run, _best_set
from roughexpert_hrr.hierarchy import rule_set
from roughexpert_hrr.pruning import WORTH, Pruned, prune
from roughexpert_hrr.reduction import reduce_rules
from roughexpert_hrr.variant import NearlyPure, in_layers

SCORES = st.lists(st.sampled_from([-3.0, -1.0, -0.1, 0.1, 1.0, 2.5]), min_size=3, max_size=7).map(np.array)


def pumps(rows, noise, seed=0):
    rng = np.random.default_rng(seed)
    cases = pd.DataFrame(rng.random((rows, 5)).round(3), columns=["heat", "shake", "x", "y", "z"])
    cases["oil"] = rng.choice(["good", "fair", "poor", "dry"], rows)
    fault = np.select([cases.heat > 0.8, (cases.shake > 0.5) & (cases.oil != "good")], ["seal", "bearing"], "none")
    return cases.assign(fault=np.where(rng.random(rows) < noise, rng.permutation(fault), fault))


def accuracy(kb, cases):
    return (rx.Engine(kb).predict(cases)["decision"] == cases.iloc[:, -1]).mean()


def measured(kb):
    return {condition.attribute for rule in kb.rules for condition in rule.conditions}


def grower(table, max_length=3):
    return Grower(table, np.full(len(table.scales), 0.1), 0.5, max_length, negations=True)


def test_noise_leaves_a_few_layered_rules_that_hold_on_new_cases():
    kb = rx.mine(pumps(1500, noise=0.15), algorithm="hrr")
    assert kb.resolve == "best"
    assert len(kb.rules) <= 10
    assert all(rule.layer for rule in kb.rules)
    assert accuracy(kb, pumps(1000, noise=0, seed=1)) > 0.97


def test_the_limits_hold_and_the_best_rules_stay():
    cases = pumps(600, noise=0.1)
    kb = rx.mine(cases, algorithm="hrr", max_rules=2)
    assert len(kb.rules) <= 2
    assert accuracy(kb, pumps(1000, noise=0, seed=1)) > 0.9
    assert {len(rule.conditions) for rule in rx.mine(cases, algorithm="hrr", max_length=1).rules} == {1}


def test_attributes_that_matter_only_together_are_found():
    cases = pd.DataFrame(list(product("ny", repeat=5)) * 4, columns=list("abcde"))
    cases["fault"] = np.where(cases.b == cases.e, "same", "mixed")
    kb = rx.mine(cases, algorithm="hrr")
    assert (accuracy(kb, cases), measured(kb)) == (1, {"b", "e"})


@pytest.mark.parametrize(("dear", "cheap"), [("heat", "twin"), ("twin", "heat")])
def test_of_two_equal_attributes_the_cheaper_is_used(dear, cheap):
    cases = pumps(400, noise=0)
    kb = rx.mine(cases.assign(twin=cases.heat), target="fault", algorithm="hrr", attribute_costs={dear: 20})
    assert measured(kb) & {dear, cheap} == {cheap}


def test_balance_finds_a_rule_for_a_rare_fault_that_is_never_the_likelier():
    rng = np.random.default_rng(0)
    cases = pd.DataFrame({"site": rng.choice(list("abcdefgh"), 4000)})
    cases["fault"] = np.where(rng.random(4000) < np.where(cases.site == "c", 0.3, 0.005), "crack", "none")
    assert not rx.mine(cases, algorithm="hrr").rules
    decided = rx.Engine(rx.mine(cases, algorithm="hrr", balance=True)).predict(cases)["decision"]
    assert set(cases.site[decided == "crack"]) == {"c"}


@given(SCORES)
def test_the_best_run_is_the_best_of_all_runs(scores):
    top, test = len(scores) - 1, np.empty(len(scores), np.bool_)
    runs = [
        scores[first : last + 1].sum() - 1 - 0.5 * (first > 1 and last < top) + missing * (scores[0] - 0.3)
        for first, last, missing in product(range(1, top + 1), range(1, top + 1), (0, 1))
        if first <= last
    ]
    price = _best_run(scores, 1.0, test)
    assert scores[test].sum() - price == pytest.approx(max([*runs, *[scores[0] - 1] * int(scores[0] > 0.3)]))


@given(SCORES.filter(lambda scores: scores.max() > 0.3))
def test_the_best_set_is_the_best_of_all_sets(scores):
    test = np.empty(len(scores), np.bool_)
    sets = [np.array(chosen) for chosen in product((False, True), repeat=len(scores)) if any(chosen)]
    price = _best_set(scores, 1.0, False, test)
    assert scores[test].sum() - price == pytest.approx(max(scores[s].sum() - 0.7 - 0.3 * s.sum() for s in sets))


@given(frames(most_rows=40), st.integers(1, 3))
def test_a_grown_rule_matches_the_rows_that_it_claims_and_argues_for_its_decision(frame, max_length):
    table = coded(frame)
    for decision in set(table.decision.tolist()):
        if grown := grower(table, max_length).grow(table, decision):
            assert len(grown.rule.tests) <= max_length
            assert grown.matched.tolist() == matches(table, rule_set([[grown.rule]]))[0].tolist()
            covered = table.take(grown.matched).class_weights
            assert covered[decision] / covered.sum() > grown.purity > table.class_weights[decision] / table.weight.sum()


@given(frames(most_rows=60), st.integers(1, 6))
def test_every_rule_that_pruning_keeps_saves_cases(frame, limit):
    table = coded(frame)
    pruned = prune(table, extract(table, NearlyPure(table, grower(table), 50)), limit)
    assert len(pruned.rules) <= limit
    for rule in pruned.rules:
        without = Pruned([other for other in pruned.rules if other is not rule], pruned.default, False)
        assert pruned.right(table) - without.right(table) > WORTH - 1e-9


@given(frames(most_rows=60))
def test_layering_and_reduction_keep_the_decisions_of_the_list(frame):
    table = coded(frame)
    found = extract(table, NearlyPure(table, grower(table), 50))
    reduced = reduce_rules(table, in_layers(table, [rule for [rule] in found.layers], found.default), tolerant=True)

    def decisions(hierarchy, row):
        fired = ({r.decision for r in layer if all(row[a] in c for a, c in r.tests)} for layer in hierarchy.layers)
        return next(filter(None, fired), {hierarchy.default})

    assert all(decisions(reduced, row) == decisions(found, row) for row in table.codes.T.tolist())
