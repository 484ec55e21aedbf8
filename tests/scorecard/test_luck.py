import math

import numpy as np
import pandas as pd
import pytest

from coded_tables import coded
from roughexpert.plugin import RuleSet, select_weighted
from roughexpert.scorecard.description import description_length, description_lengths
from roughexpert.scorecard.residuals import leaves_signal


def weak_effects(seed, strength, classes):
    random = np.random.default_rng(seed)
    signs = random.integers(3, size=(400, 20))
    drive = strength * (signs - 1).sum(axis=1) + random.normal(size=400)
    cases = pd.DataFrame(np.array(list("xyz"))[signs]).add_prefix("s")
    return coded(cases.assign(fault=pd.qcut(drive, classes, list("abc")[:classes]).astype(str)))


@pytest.mark.parametrize("classes", [2, 3])
def test_many_weak_effects_are_a_signal_and_noise_seldom_is(classes):
    def found(strength):
        tables = [weak_effects(seed, strength, classes) for seed in range(20)]
        return sum(leaves_signal(table, np.full((classes, len(table)), 1 / classes)) for table in tables)

    assert found(0) <= 2
    assert found(0.2) >= 18


def test_a_description_counts_the_rules_of_its_shape():
    table = weak_effects(0, 0, 2)
    rules = RuleSet.of([({0: [1]}, 0), ({0: [1], 5: [2, 3]}, 1)])
    expected = [math.log(20 * 3), math.log((20 * 3) ** 2 / 2)]
    assert description_lengths(table, rules).tolist() == pytest.approx(expected)
    assert [description_length(table, rules.terms_of(rule)) for rule in range(2)] == pytest.approx(expected)


def test_a_condition_that_adds_no_confidence_is_not_selected():
    cases = pd.DataFrame([(a, b) for a in "xy" for b in "pq"] * 50, columns=["a", "b"])
    table = coded(cases.assign(fault=np.where(cases.a == "x", "bad", "good")))
    rules, _ = select_weighted(table, RuleSet.of([({0: [1], 1: [1]}, 0), ({0: [1], 1: [2]}, 0), ({0: [1]}, 0)]))
    assert [rules.conditions(rule) for rule in range(len(rules))] == [{0: [1]}]
