import re
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_wine

import roughexpert as rx
from granularity_oracle import coded, frames
from roughexpert.plugin import Brief, InputError, RuleSet, measure
from roughexpert_rough_tree.forest import noisy_trees
from roughexpert_rough_tree.splitting import SIGNIFICANCE, Rows, _cut
from roughexpert_rough_tree.tree import lines

WINE = load_wine(as_frame=True).frame


def accuracy(kb, cases):
    return (rx.Engine(kb).predict(cases)["decision"] == cases.iloc[:, -1]).mean()


def test_a_page_of_weighted_rules_holds_on_new_cases():
    kb = rx.mine(WINE[::2], algorithm="rough-tree")
    assert kb.resolve == "score"
    assert len(kb.rules) <= 40
    assert accuracy(kb, WINE[1::2]) > 0.85


def test_each_rule_has_one_star_and_a_whole_path_has_its_figures(tmp_path):
    kb = rx.mine(WINE, algorithm="rough-tree", formulas=False, artifacts=tmp_path)
    path, starred = [], {}
    for line in (tmp_path / "trees.txt").read_text().splitlines():
        if node := re.fullmatch(r"([| ]*)((\S+) is .*) -> (\S+) \(confidence ([\d.]+), .*?\)(.*)", line):
            indent, condition, attribute, decision, confidence, stars = node.groups()
            path[len(indent) // 3 :] = [(attribute, condition)]
            for star in stars.split("*")[1:]:
                omitted = star.strip(", ").removeprefix("without ").split(" and ")
                conditions = frozenset(words for name, words in dict(path).items() if name not in omitted)
                starred[conditions, decision] = None if "without" in star else float(confidence)
    rules = {(frozenset(map(str, rule.conditions)), str(rule.decision)): rule.confidence for rule in kb.rules}
    assert starred.keys() == rules.keys()
    assert all(figure in (None, pytest.approx(rules[rule], abs=0.0051)) for rule, figure in starred.items())


def test_the_limits_hold():
    kb = rx.mine(WINE, algorithm="rough-tree", max_rules=5, max_length=2, min_confidence=0.9, min_coverage=0.6)
    assert 0 < len(kb.rules) <= 5
    assert all(len(rule.conditions) <= 2 and rule.confidence >= 0.9 and rule.coverage >= 0.6 for rule in kb.rules)


def test_attributes_that_matter_only_together_are_found():
    cases = pd.DataFrame(list(product("ny", repeat=6)) * 4, columns=list("abcdef"))
    cases["fault"] = np.where((cases[["a", "c", "f"]] == "y").sum(axis=1) % 2, "odd", "even")
    assert accuracy(rx.mine(cases, algorithm="rough-tree"), cases) == 1


def test_a_dear_attribute_is_in_fewer_reducts():
    rng = np.random.default_rng(0)
    signal = rng.choice(["low", "high"], 100)
    table = coded(pd.DataFrame({"a": signal, "b": signal, "w": 1, "d": signal}))
    trees = noisy_trees(table, 32, 5, Brief(attribute_costs=np.array([1.95, 0.05])))
    assert sum(tree.levels == (0,) for tree in trees) < sum(tree.levels == (1,) for tree in trees)


@pytest.mark.parametrize("option", [{"first_sample": "1,2"}, {"family": 5}])
def test_an_option_of_exact_mode_is_not_ignored(option):
    with pytest.raises(InputError, match="Add --exact"):
        rx.mine(WINE, algorithm="rough-tree", **option)


@given(frames(), st.integers(1, 3))
def test_nodes_follow_the_levels_and_their_figures_equal_a_recount(frame, max_length):
    table = coded(frame)
    for tree in noisy_trees(table, 4, max_length, Brief()):
        counted = measure(table, RuleSet.of_terms((node.tests, node.decision) for node in tree.nodes))
        assert [node.confidence for node in tree.nodes] == pytest.approx(counted.confidence.tolist())
        assert [node.coverage for node in tree.nodes] == pytest.approx(counted.coverage.tolist())
        assert len(list(lines(table, tree))) == len(tree.nodes)
        for node in tree.nodes:
            levels = [tree.levels.index(a) for a, _ in node.tests]
            assert levels == sorted(set(levels))
            assert len(levels) <= max_length


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 2), st.integers(0, 1), st.integers(1, 9)), min_size=1))
def test_the_cut_removes_the_most_impurity_in_the_sample(rows):
    ranks, decision, outside, weight = np.array([(0, 0, 0, 1), *rows], np.int32).T.copy()

    def held(among):
        return np.bincount(decision, weight * among * (outside == 0), 3).astype(float)

    def impurity(among):
        return held(among).sum() - (held(among) ** 2).sum() / max(held(among).sum(), 1)

    gains = [impurity(True) - impurity(ranks <= cut) - impurity(ranks > cut) for cut in range(4)]
    cut = _cut(
        Rows(ranks[None], decision, weight * 1.0, outside), 0, np.arange(len(ranks)), SIGNIFICANCE, np.empty((5, 3))
    )
    if max(gains) > SIGNIFICANCE * impurity(True) / held(True).sum() + 1e-6:
        assert gains[cut] == pytest.approx(max(gains))
    else:
        assert cut == -1
