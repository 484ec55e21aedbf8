import numpy as np
import pandas as pd
import pytest

import roughexpert as rx

pytestmark = pytest.mark.parametrize("algorithm", ["cerfac", "granularity", "hrr", "rough-tree"])


def readings(random, rows):
    numbers = pd.DataFrame(random.random((rows, 6)).round(3) * 100, columns=list("abcdef"))
    return numbers.assign(oil=random.choice(["good", "fair", "poor", "dry"], rows))


def attributes_of_rules(cases, algorithm):
    rules = rx.mine(cases, algorithm=algorithm, formulas=False).rules
    return sorted(sorted(condition.attribute for condition in rule.conditions) for rule in rules)


@pytest.mark.parametrize("limit", [57, 85])
def test_one_threshold_gives_one_rule(algorithm, limit):
    cases = readings(np.random.default_rng(0), 500)
    assert attributes_of_rules(cases.assign(fault=cases.a > limit), algorithm) == [["a"]]


def test_three_causes_with_some_wrong_labels_give_three_rules(algorithm):
    random = np.random.default_rng(0)
    cases = readings(random, 2000)
    fault = (cases.a > 92) | (cases.b > 70) & (cases.c < 25) | (cases.oil == "dry") & (cases.d > 72)
    cases["fault"] = fault ^ (random.random(len(cases)) < 0.03)
    assert attributes_of_rules(cases, algorithm) == [["a"], ["b", "c"], ["d", "oil"]]


def test_noise_gives_no_rule(algorithm):
    random = np.random.default_rng(0)
    assert not attributes_of_rules(readings(random, 600).assign(fault=random.choice(["x", "y"], 600)), algorithm)
