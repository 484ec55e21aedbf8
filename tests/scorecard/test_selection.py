import numpy as np
import pytest

from coded_tables import chances, coded, matched, pumps
from roughexpert.plugin import RuleSet, argues, select_weighted, thinned
from roughexpert.scorecard import stepwise

TABLE = coded(pumps(800))
LEAK, NONE, WEAR = range(3)
HOT, SHAKING = (range(scale.code(0.01), scale.size) for scale in TABLE.scales[:2])
PLANTED = [({0: HOT, 1: SHAKING}, WEAR), ({2: [1, 4]}, LEAK), ({2: [2, 3, 5]}, NONE)]
JUNK = [({3: [age], 4: [site]}, k) for age in range(31) for site in range(3) for k in range(3)]


def listed(rules):
    return [(rules.terms_of(rule), rules.decision[rule]) for rule in range(len(rules))]


@pytest.mark.parametrize("pool", [2_000, 2])
def test_the_planted_rules_are_picked_out_of_junk(monkeypatch, pool):
    monkeypatch.setattr(stepwise, "POOL", pool)
    rules, base = select_weighted(TABLE, RuleSet.of(JUNK + PLANTED))
    assert all(rule in listed(rules) for rule in listed(RuleSet.of(PLANTED)))
    assert len(rules) < 10
    assert (rules.weight > 0).all()
    assert (chances(TABLE, rules, rules.weight, base).argmax(axis=1) == TABLE.decision).mean() > 0.93


@pytest.mark.parametrize("kept", [0, 3])
@pytest.mark.parametrize("limit", [0, 1, 2])
def test_the_limit_holds(limit, kept):
    assert len(select_weighted(TABLE, RuleSet.of(PLANTED + JUNK), limit, kept)[0]) == limit


def test_with_no_candidates_the_base_scores_give_the_class_shares():
    rules, base = select_weighted(TABLE, RuleSet.of([]))
    assert len(rules) == 0
    assert np.exp(base) / np.exp(base).sum() == pytest.approx(TABLE.class_weights / 800, abs=0.005)


def test_a_rule_argues_if_its_class_is_commoner_among_its_rows():
    shares = TABLE.class_weights / TABLE.weight.sum()
    expected = [
        rows.any() and np.average(TABLE.decision[rows] == k, weights=TABLE.weight[rows]) > shares[k]
        for conditions, k in JUNK[:60]
        for rows in [matched(TABLE, conditions)]
    ]
    assert argues(TABLE, RuleSet.of(JUNK[:60])).tolist() == expected


def test_thinning_keeps_the_weight_of_each_class_and_all_of_a_rare_one():
    cases = pumps(2000)
    cases.loc[:4, "fault"] = "fire"
    table = coded(cases)
    few = thinned(table, 200)
    assert len(few) < 220
    assert few.class_weights == pytest.approx(table.class_weights)
    assert (few.decision == table.classes.index("fire")).sum() == 5
