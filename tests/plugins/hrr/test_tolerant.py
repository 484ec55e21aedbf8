from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import roughexpert as rx
from granularity_oracle import coded, frames
from roughexpert.plugin import Brief, RuleSet, matches
from roughexpert_hrr.covering import covering
from roughexpert_hrr.growing import Start
from roughexpert_hrr.pruning import WORTH, DecisionList, prune
from roughexpert_hrr.reduction import reduce_rules
from roughexpert_hrr.revision import revised
from roughexpert_hrr.variant import Search, in_layers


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
    return Search(table, 1.0, 10.0, max_length, Brief()).grower(boost=0.1, proof=0.0)


def covered(table):
    return RuleSet.of_terms((grown.terms, grown.decision) for grown in covering(grower(table), table.majority))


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


@given(frames(most_rows=40), st.integers(1, 3))
def test_a_grown_rule_matches_the_rows_that_it_claims_and_argues_for_its_decision(frame, max_length):
    table = coded(frame)
    own = grower(table, max_length)
    for decision in set(table.decision.tolist()):
        if grown := own.purest(own.goal(decision), [Start()]):
            assert len(grown.terms) <= max_length
            assert grown.matched.tolist() == matches(table, RuleSet.of_terms([(grown.terms, decision)]))[0].tolist()
            inside = table.take(grown.matched).class_weights
            assert inside[decision] / inside.sum() > grown.purity > table.class_weights[decision] / table.weight.sum()


def test_revision_widens_a_rule_to_all_the_cases_that_it_can_save():
    table = coded(pd.DataFrame([(a, b, 5, a == "x") for a, b in product("xyz", "pq")], columns=["a", "b", "w", "d"]))
    narrow = DecisionList(RuleSet.of([({0: [1], 1: [1]}, table.decision[0])]), table.majority)
    assert revised(grower(table), narrow).conditions(0) == {0: [1]}


@given(frames(most_rows=60), st.integers(1, 6))
def test_every_rule_that_pruning_keeps_saves_cases(frame, limit):
    table = coded(frame)
    pruned = prune(table, covered(table), limit, table.majority)
    assert len(pruned.rules) <= limit
    for rule in range(len(pruned.rules)):
        without = pruned._replace(rules=pruned.rules.take(np.arange(len(pruned.rules)) != rule))
        assert pruned.right(table) - without.right(table) > WORTH - 1e-9


@given(frames(most_rows=60))
def test_layering_and_reduction_keep_the_decisions_of_the_list(frame):
    table = coded(frame)
    found = DecisionList(covered(table), table.majority)
    reduced = reduce_rules(table, in_layers(table, found), tolerant=True)
    for row, expected in zip(
        table.codes.T, np.append(found.rules.decision, found.default)[found.first(table)], strict=True
    ):
        fired = ({r.decision for r in layer if all(row[a] in c for a, c in r.tests)} for layer in reduced.layers)
        assert next(filter(None, fired), {reduced.default}) == {expected}
