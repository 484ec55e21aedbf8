from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from sklearn.datasets import load_wine

import roughexpert as rx
from granularity_oracle import coded, frames
from roughexpert.plugin import Brief, greedy_reduct, whole_weights
from roughexpert_granularity import published
from roughexpert_granularity.algorithm import Granularity, Options

EXACT = Brief(exact=True)


def published_rules(table):
    reduct, weight = greedy_reduct(table), whole_weights(table.weight)

    def tally(tests):
        matched = np.all([table.codes[a] == code for a, code in tests.items()], axis=0)
        return [int(weight[matched & (table.decision == k)].sum()) for k in range(len(table.classes))]

    def confidence(tests, decision):
        counts = tally(tests)
        return Fraction(counts[decision], sum(counts))

    rules = set()
    for row in range(len(table) if reduct else 0):
        tests = {a: int(table.codes[a, row]) for a in reduct}
        decision = int(np.argmax(tally(tests)))
        for a in reduct[::-1]:
            shorter = {b: code for b, code in tests.items() if b != a}
            if shorter and confidence(shorter, decision) == confidence(tests, decision):
                tests = shorter
        rules.add((frozenset(tests.items()), decision))
    return Counter(rules)


def mined_rules(table):
    rules = Granularity().propose(table, Options(), EXACT).rules
    return Counter(
        (frozenset((a, code) for a, [code] in rules.conditions(r).items()), rules.decision[r])
        for r in range(len(rules))
    )


def noisy(rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(rows, columns))).add_prefix("x")
    faulty = ((frame.x3 > 0) & (frame.x7 < 0.5)) ^ (rng.random(rows) < 0.1)
    return frame.assign(d=np.where(faulty, "fault", "none"))


@given(frames(most_rows=40))
def test_exact_rules_follow_the_definition(frame):
    assert mined_rules(coded(frame)) == published_rules(coded(frame))


@pytest.mark.parametrize("seed", range(4))
def test_exact_rules_with_rare_values_and_in_many_turns(seed, monkeypatch):
    monkeypatch.setattr(published, "TURN", 500)
    monkeypatch.setattr(published, "BRANCH_RULES", 70)
    rng = np.random.default_rng(seed)
    sizes = rng.permutation([2, 3, 90, 100])
    frame = pd.DataFrame({f"a{a}": (size * rng.random(300) ** 3).astype(int) for a, size in enumerate(sizes)})
    table = coded(frame.assign(w=rng.integers(1, 3, 300), d=rng.choice(list("xyz"), 300, p=[0.6, 0.39, 0.01])))
    assert mined_rules(table) == published_rules(table)


def test_exact_mining_votes_and_stops_at_its_budget():
    frame = noisy(200, 8).round(0)
    kb = rx.mine(frame, algorithm="granularity", exact=True)
    assert kb.resolve == "vote"
    assert {c.attribute for rule in kb.rules for c in rule.conditions} <= set(kb.findings["Reduct"])
    assert [tuple(kb.findings["Reduct"])] == rx.reducts(frame, method="granularity", exact=True)
    with pytest.raises(rx.BudgetError, match="raise the option budget"):
        rx.mine(frame, algorithm="granularity", exact=True, budget=1e-9)


def test_the_signal_is_found_among_noisy_columns_and_labels():
    kb, new = rx.mine(noisy(500, 300), algorithm="granularity"), noisy(1000, 300, seed=1)
    assert set(kb.findings["Reduct"][:2]) == {"x3", "x7"}
    assert (rx.Engine(kb).predict(new).decision == new.d).mean() > 0.85
    assert len(kb.rules) < 30


@pytest.mark.parametrize("exact", [False, True])
def test_max_length_holds(exact):
    frame = load_wine(as_frame=True).frame.round(0)
    kb = rx.mine(frame, algorithm="granularity", exact=exact, max_length=2)
    assert max(len(rule.conditions) for rule in kb.rules) == 2


def test_of_two_equal_attributes_the_cheaper_is_chosen():
    frame = noisy(300, 8)
    frame.insert(0, "dear", frame.x3)
    assert "dear" in rx.mine(frame, algorithm="granularity").findings["Reduct"]
    reduct = rx.mine(frame, algorithm="granularity", attribute_costs={"dear": 5}).findings["Reduct"]
    assert "x3" in reduct
    assert "dear" not in reduct


def test_a_category_of_many_values_hides_no_other_attribute():
    frame, part = noisy(1500, 20), np.random.default_rng(2).integers(400, size=1500)
    frame = frame.assign(part=[f"p{n}" for n in part], d=frame.d.mask(part % 4 == 0, "batch"))
    assert {"part", "x3", "x7"} <= set(rx.mine(frame, "d", algorithm="granularity").findings["Reduct"])


def test_tolerance_shortens_the_reduct():
    sizes = [len(rx.mine(noisy(400, 12), algorithm="granularity", tolerance=t).findings["Reduct"]) for t in (0, 0.1, 1)]
    assert sizes[0] > sizes[1] > sizes[2] == 0


@given(frames().filter(lambda frame: frame.d.nunique() > 1))
def test_any_small_table_is_mined_without_exact(frame):
    kb = rx.mine(frame, algorithm="granularity", weight="w")
    assert set(rx.Engine(kb).predict(frame).decision) <= set(frame.d)


@pytest.mark.parametrize("brief", [EXACT, Brief()])
def test_resume_keeps_the_stored_reduct_while_it_suffices(brief):
    frame = pd.DataFrame({"a": list("pqrs"), "b": list("ppqq"), "c": list("pqpq"), "w": 5, "d": list("xyyx")})
    algorithm, table = Granularity(), coded(frame)
    fresh = algorithm.propose(table, Options(), brief)

    def resumed(findings):
        return algorithm.resume(table, Options(), brief, replace(fresh, findings=findings))

    assert fresh.findings["Reduct"] == ["a"]
    assert resumed({"Reduct": ["b", "gone", "c"]}).findings["Reduct"] == ["b", "c"]
    assert resumed({"Reduct": ["b"]}).findings["Reduct"] == ["a"]
    assert resumed({}) is None


def test_the_artifact_follows_the_reduct_step_by_step(tmp_path):
    frame = pd.DataFrame({"b": list("ppqq"), "c": list("pqpq"), "d": list("xyyx")})
    rx.mine(frame, algorithm="granularity", exact=True, artifacts=tmp_path)
    assert pd.read_csv(tmp_path / "reduct.csv").to_numpy().tolist() == [["b", 2, 0.5, 0.25], ["c", 4, 0.25, 0]]
