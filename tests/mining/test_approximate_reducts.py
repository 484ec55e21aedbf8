"""Simulated tables in which it is known which columns matter."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given

import roughexpert as rx
from granularity_oracle import frames
from roughexpert.mining.pipeline import study_of
from roughexpert.mining.reducts.sample import MOST_CASES, sample_of
from roughexpert.mining.settings import Settings


@pytest.fixture
def random():
    return np.random.default_rng(1)


def noise(random, rows, columns):
    return pd.DataFrame(random.normal(size=(rows, columns))).add_prefix("x")


def chosen(cases, **options):
    return set(rx.reducts(cases, **options)[0])


def test_the_curve_the_stand_ins_and_the_core_agree(random):
    cases = noise(random, 600, 8).assign(twin=lambda t: np.exp(t.x0), dead=1.0, y=lambda t: 2 * t.x0 + t.x1 > 0)
    found = rx.analyse(cases, types={"dead": "number"})
    advice = found.recommendation
    assert found.reducts == rx.reducts(cases, types={"dead": "number"})
    assert sorted(found.reducts) == [("twin", "x1"), ("x0", "x1")]
    assert (advice.stand_ins, found.core) == ({found.reducts[0][0]: found.reducts[1][:1]}, ("x1",))
    assert [step.size for step in advice.curve] == list(range(11))
    assert sorted(name for step in advice.curve for name in step.added) == sorted(cases.columns[:-1])
    none, one, two = advice.curve[:3]
    assert (none.balanced_accuracy, none.explained) == (pytest.approx(0.5), 0)
    assert none.accuracy < 0.55 < 0.8 < one.accuracy < 0.9 < two.accuracy
    assert found.significance["x1"] == two.gain == two.explained - one.explained


def test_columns_that_matter_only_together_are_found(random):
    assert chosen(noise(random, 600, 20).assign(y=lambda t: (t.x3 > 0) ^ (t.x7 > 0))) == {"x3", "x7"}


def test_the_only_sign_of_a_rare_failure_is_kept_in_a_sampled_table(random):
    cases = noise(random, 30_000, 5)
    advice = rx.analyse(cases.assign(y=np.select([cases.x2 > 2.8, cases.x0 > 0], ["burst", "high"], "low")))
    assert set(advice.reducts[0]) == {"x0", "x2"}
    assert advice.recommendation.cases == pytest.approx(MOST_CASES, rel=0.05)
    assert advice.recommendation.curve[0].accuracy == pytest.approx(0.5, abs=0.03)


def test_chance_fits_among_many_columns_are_not_believed(random, caplog):
    cases = noise(random, 80, 300).assign(y=random.integers(2, size=80))
    advice = rx.analyse(cases).recommendation
    assert "better than a guess" in advice.doubt
    assert advice.doubt in caplog.text
    assert len(advice.attributes) == 300
    assert max(step.accuracy for step in advice.curve) < 0.7


def test_blanks_and_categories_are_evidence(random):
    cases, kind = noise(random, 600, 4), random.integers(12, size=600)
    skipped = random.random(600) < 0.3
    cases = cases.assign(x1=cases.x1.mask(skipped), kind=[f"k{k}" for k in kind], y=skipped | (kind % 3 == 0))
    assert chosen(cases) == {"x1", "kind"}


def test_a_dear_column_gives_way_to_cheap_ones_only_if_they_can_replace_it(random):
    cases = noise(random, 800, 5).assign(lab=lambda t: t.x0 + t.x1)
    cases["y"] = cases.lab + random.normal(size=800) * 0.3 > 0
    assert chosen(cases) == {"lab"}
    assert chosen(cases, attribute_costs={"lab": 10}) == {"x0", "x1"}
    assert chosen(cases, attribute_costs={"lab": 1000}, ignore=["x1"]) == {"lab"}
    with pytest.raises(rx.InputError, match="Did you mean 'lab'"):
        rx.reducts(cases, attribute_costs={"labb": 2})


@pytest.mark.parametrize("split", ["group", "time"])
def test_a_column_that_only_recognises_the_machine_or_the_day_is_dropped(random, split):
    block = np.arange(1000) // 20
    y = random.integers(2, size=50)[block]
    offset = random.permutation(50)[block] + random.normal(size=1000) / 100
    cases = noise(random, 1000, 2).assign(offset=offset, wear=2 * y + random.normal(size=1000), block=block, y=y)
    assert "offset" in chosen(cases.drop(columns="block"))
    assert chosen(cases, **{split: "block"}) == {"wear"}


def test_two_machines_are_enough(random):
    assert chosen(noise(random, 200, 4).assign(unit=["a", "b"] * 100, y=lambda t: t.x2 > 0), group="unit") == {"x2"}


def test_a_table_of_counts_is_judged_as_its_cases_would_be(random):
    cases = (noise(random, 2000, 4) > 0).assign(y=lambda t: (t.x0 & t.x1) ^ (random.random(2000) < 0.1))
    advice = rx.analyse(cases.value_counts().reset_index(), "y", weight="count").recommendation
    assert (set(advice.attributes), advice.cases) == ({"x0", "x1"}, 2000)
    assert advice.curve[2].accuracy == pytest.approx((cases.y == (cases.x0 & cases.x1)).mean())


def test_heavy_rows_decide_and_do_not_predict_themselves(random):
    heavy = np.arange(600) % 2 == 0
    cases = noise(random, 600, 4).assign(w=np.where(heavy, 200, 1), y=lambda t: np.where(heavy, t.x0, t.x1) > 0)
    assert chosen(cases) >= {"x0", "x1"}
    assert chosen(cases, weight="w") == {"x0"}


def test_a_sample_keeps_rare_cases_and_the_true_shares(random):
    cases = noise(random, 50_000, 1).assign(w=random.uniform(0.5, 2, 50_000), y=["rare"] * 100 + ["usual"] * 49_900)
    sample = sample_of(study_of(cases, Settings.of(weight="w"))).cases
    rare = sample.rows < 100
    assert rare.sum() == 100
    assert sample.weight[rare].sum() / sample.weight.sum() == pytest.approx(
        cases.w[:100].sum() / cases.w.sum(), rel=0.05
    )


@given(frames(most_rows=30, most_attributes=4))
def test_any_small_table_gets_distinct_sets_of_its_own_columns(frame):
    found = rx.analyse(frame, "d", weight="w")
    assert len(set(map(frozenset, found.reducts))) == len(found.reducts)
    assert set(found.core) == set.intersection(*map(set, found.reducts))
    assert set().union(*found.reducts) <= set(frame.columns[:-2])
    assert all(0 <= step.accuracy <= 1 + 1e-9 and step.explained <= 1 for step in found.recommendation.curve)


def test_weights_of_a_census_change_nothing(random):
    cases = noise(random, 200, 3).assign(y=lambda t: t.x0 > 0)
    plain, weighed = rx.analyse(cases), rx.analyse(cases.assign(w=1e9), "y", weight="w")
    assert weighed.reducts == plain.reducts == [("x0",)]
    assert weighed.significance == pytest.approx(plain.significance)


@pytest.mark.parametrize("split", [{"time": "last"}, {"group": "copy"}])
def test_a_split_that_tests_nothing_drops_nothing(random, split):
    cases = noise(random, 200, 3).assign(last=np.arange(200) // 199, y=lambda t: t.x0 > 0, copy=lambda t: t.y)
    advice = rx.analyse(cases, "y", ignore=list({"last", "copy"} - set(split.values())), **split).recommendation
    assert advice.doubt
    assert advice.attributes == ("x0", "x1", "x2")


def test_two_failures_are_too_few_to_go_by(random):
    assert "too few" in rx.analyse(noise(random, 200, 3).assign(y=np.arange(200) < 2)).recommendation.doubt


def test_copies_of_a_case_do_not_vouch_for_each_other(random):
    cases = noise(random, 200, 5).assign(y=lambda t: t.x0 + random.normal(size=200) > 0)
    repeated = pd.concat([cases] * 3, ignore_index=True)
    assert rx.analyse(repeated).recommendation == rx.analyse(cases).recommendation
    assert rx.analyse(repeated, keep_copies=True).recommendation.curve[-1].accuracy > 0.9
