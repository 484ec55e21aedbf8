from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import granularity_oracle as tables
import roughexpert as rx
from roughexpert.plugin import Brief, RuleSet, matches, measure
from roughexpert.tables.cases import Roles, prepare
from roughexpert.tables.discretizers import MinimumDescriptionLength
from roughexpert.tables.encoding import Cutting, encode
from roughexpert_cerfac import growth
from roughexpert_cerfac.options import Options
from roughexpert_cerfac.variant import tolerant_rules


def pumps(rows, seed=0, noise=0.1, spare=4):
    """A fault when the pump is hot and unstable, with some labels flipped."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.integers(0, 5, (rows, spare))).add_prefix("n")
    frame = frame.assign(heat=rng.integers(0, 100, rows), phase=rng.choice(["stable", "unstable"], rows))
    faulty = (frame.heat >= 40) & (frame.phase == "unstable")
    return frame.assign(d=np.where(faulty ^ (rng.random(rows) < noise), "fault", "fine"))


def cut(frame):
    return encode(prepare(frame, Roles()), Cutting(MinimumDescriptionLength()))


def listed(rules):
    return [(rules.conditions(r), rules.decision[r]) for r in range(len(rules))]


@given(tables.frames(most_rows=60), st.sampled_from([0, 0.02, 0.2]), st.integers(1, 4))
def test_each_rule_fits_a_row_and_needs_all_its_values(frame, tolerance, longest):
    table = tables.coded(frame)
    rules = tolerant_rules(table, Options(tolerance=tolerance, max_length=longest), Brief())
    assert (matches(table, rules) & (table.decision == rules.decision[:, None])).any(axis=1).all()
    assert len({repr(rule) for rule in listed(rules)}) == len(rules)
    for r, confidence in enumerate(measure(table, rules).confidence):
        tests, decision = rules.conditions(r), rules.decision[r]
        assert 1 <= len(tests) == rules.lengths[r] <= longest
        if len(tests) > 1:
            shorter = RuleSet.of(({b: tests[b] for b in tests if b != a}, decision) for a in tests)
            assert measure(table, shorter).confidence.max() < confidence - tolerance


@pytest.mark.parametrize("spare", [4, 300])
def test_a_rule_is_found_through_noise(spare):
    kb = rx.mine(pumps(600, spare=spare), algorithm="cerfac", max_rules=3)
    clean = pumps(500, seed=1, noise=0, spare=spare)
    assert (rx.Engine(kb).predict(clean).decision == clean.d).mean() > 0.97


def test_bounds_on_both_sides_make_one_condition():
    frame = pd.DataFrame({"x": np.arange(300) * 7 % 100})
    table = cut(frame.assign(d=np.where(frame.x.between(30, 59), "in", "out")))
    assert ({0: [2]}, 0) in listed(tolerant_rules(table, Options(max_length=1), Brief()))


@pytest.mark.parametrize(("name", "floor"), [("confidence", 0.95), ("lift", 2.5), ("coverage", 0.6)])
def test_filters_hold(name, floor):
    table = cut(pumps(500))

    def least(options):
        counted = measure(table, tolerant_rules(table, options, Brief()))
        lift = counted.confidence * 500 / counted.cases[counted.decision]
        return (lift if name == "lift" else getattr(counted, name)).min()

    assert least(Options()) < floor <= least(Options(**{f"min_{name}": floor}))


def test_the_cheaper_of_equal_attributes_is_used():
    frame = pumps(400, noise=0, spare=0)
    table = cut(pd.concat([frame[["phase"] * 4].set_axis([*"pqrs"], axis=1), frame[["heat", "d"]]], axis=1))
    for cheap in (0, 3):
        costs = np.where(np.arange(5) == cheap, 0.2, 1.2)
        rules = listed(tolerant_rules(table, Options(), Brief(attribute_costs=costs)))
        assert (cheap, 4) in {tuple(tests) for tests, _ in rules}


def test_the_seed_picks_the_rows_and_the_size_of_turns_does_not(monkeypatch):
    table, options = cut(pumps(500, spare=12)), Options(rows=20)
    first = listed(tolerant_rules(table, options, Brief(seed=1)))
    assert first != listed(tolerant_rules(table, options, Brief(seed=2)))
    monkeypatch.setattr(growth, "TURN", 1)
    assert first == listed(tolerant_rules(table, options, Brief(seed=1)))


def test_a_rare_class_gets_rules():
    frame = pumps(5000, noise=0)
    table = cut(frame.assign(d=frame.d.where((frame.n0 + frame.n1 + frame.n2 + frame.n3) > 0, "rare")))
    assert table.classes.index("rare") in tolerant_rules(table, Options(rows=30), Brief()).decision


@pytest.mark.parametrize("scale", [1e-6, 1e9])
def test_weights_on_any_scale_give_rules(scale):
    table = cut(pumps(300, noise=0))
    table = replace(table, weight=table.weight * scale)
    assert measure(table, tolerant_rules(table, Options(), Brief())).confidence.max() == 1


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    "columns", [{"a": [*"uv"], "d": [*"xx"]}, {"a": [*"uuu"], "d": [*"xxy"]}, {"a": ["u"], "d": ["x"]}]
)
def test_nothing_to_learn(columns, exact, tmp_path):
    frame = pd.DataFrame(columns)
    kb = rx.mine(frame, algorithm="cerfac", exact=exact, artifacts=tmp_path)
    assert set(rx.Engine(kb).predict(frame).decision) == {"x"}
