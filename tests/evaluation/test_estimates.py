"""What stands beside a figure: its interval, the guess to beat, the ROC curve, and whether it is a test at all."""

import json
import os
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn import metrics

import roughexpert as rx
from roughexpert.evaluation import held_out
from roughexpert.evaluation.intervals import Spread, wilson
from roughexpert.mining.sketch import Sketch
from roughexpert.plugin import Proposal, RuleSet
from roughexpert.plugin.conformance import pumps
from roughexpert.runtime import workers


def tumours(rows, seed=0):
    random = np.random.default_rng(seed)
    cells = random.normal(size=(rows, 3)).round(3)
    sick = cells[:, 0] + cells[:, 1] + random.normal(size=rows) / 2 > 0.8
    return pd.DataFrame(cells, columns=["size", "shape", "hue"]).assign(kind=np.where(sick, "malignant", "benign"))


@pytest.fixture(scope="module")
def kb():
    return rx.mine(tumours(400))


def test_the_interval_and_the_baseline(kb):
    cases = tumours(150, 1)
    found = rx.evaluate(kb, cases)
    expected = binomtest(round(found.accuracy * 150), 150).proportion_ci(method="wilson")
    assert found.interval == pytest.approx(tuple(expected))
    assert (found.commonest, found.baseline) == ("benign", (cases.kind == "benign").mean())
    assert found.beats_guessing
    assert not rx.evaluate(kb, cases.assign(kind=np.roll(cases.kind, 1))).beats_guessing


def test_the_interval_holds_where_a_patients_cases_succeed_together():
    random, group, covered = np.random.default_rng(0), np.arange(300) // 10, 0
    for _ in range(400):
        right = random.random(300) < random.beta(0.8, 0.2, 30)[group]
        low, high = wilson(right.mean(), Spread.of(right, np.ones(300), group).effective_cases(right.mean(), 300))
        covered += low <= 0.8 <= high
    assert 0.92 < covered / 400 < 0.99


def test_evaluate_widens_the_interval_by_the_column_that_split_the_training_cases():
    def visits(seed):
        return (
            tumours(40, seed)
            .loc[np.arange(400) // 10]
            .assign(hue=tumours(400, seed).hue.array)
            .rename_axis("patient_id")
            .reset_index()
        )

    kb = rx.mine(visits(0))
    by_patient, by_row = (
        np.ptp(rx.evaluate(kb, t).interval) for t in (visits(1), visits(1).drop(columns="patient_id"))
    )
    assert by_patient > 2.5 * by_row


def test_the_curve_equals_scikit_learns_in_any_pieces(kb, monkeypatch):
    monkeypatch.setattr(held_out, "CHUNK", 100)
    cases = tumours(350, 1).assign(w=np.arange(350) % 3 + 0.5)
    found, chance, sick = (
        rx.evaluate(kb, cases, weight="w"),
        rx.Engine(kb).probabilities(cases)["malignant"],
        cases.kind == "malignant",
    )
    assert found.auc == pytest.approx(metrics.roc_auc_score(sick, chance, sample_weight=cases.w))
    assert (found.positive, len(found.thresholds)) == ("malignant", 9)
    for level in found.thresholds.itertuples():
        recalls = metrics.recall_score(sick, chance >= level.threshold, average=None, sample_weight=cases.w)
        assert (level.specificity, level.sensitivity) == pytest.approx(tuple(recalls))


def test_several_classes_have_a_mean_area_and_one_has_none():
    kb, cases = rx.mine(pumps(noise=0.3)), pumps(300, noise=0.3)
    found, chances = rx.evaluate(kb, cases), rx.Engine(kb).probabilities(cases)
    assert found.auc == pytest.approx(metrics.roc_auc_score(cases.fault, chances, multi_class="ovr"), abs=1e-4)
    assert found.thresholds is rx.evaluate(kb, cases.assign(fault="none")).auc is None


def test_training_rows_are_told_from_an_honest_table(kb, cli):
    training = tumours(400)
    for part in (training, training[:40], training[::-3].drop(columns="kind").assign(kind="benign")):
        assert rx.evaluate(kb, part).training_share == 1
    assert rx.evaluate(kb, pd.concat([training[:200], tumours(200, 1)])).training_share == pytest.approx(0.5, abs=0.12)
    assert {rx.evaluate(kb, tumours(400, seed)).training_share for seed in range(1, 30)} == {0}
    assert rx.evaluate(kb, training[:3]).training_share is None
    kb.save("kb.yaml")
    for cases, marked in ((training[:100], True), (tumours(400, 1), False)):
        cases.to_csv("cases.csv", index=False)
        assert ("not a test" in cli("evaluate", "kb.yaml", "cases.csv").out) == marked
        assert json.loads(cli("evaluate", "kb.yaml", "cases.csv", "--json").out)["in_sample"] == marked
        assert ("not a test" in rx.report("kb.yaml", table="cases.csv")) == marked


def test_coarse_rows_and_files_with_no_sketch_are_told_by_the_digest(kb):
    coarse = rx.mine(pumps(2000))
    assert (rx.evaluate(coarse, pumps(2000)[::-1]).in_sample, rx.evaluate(coarse, pumps(2001)[1:]).in_sample) == (
        True,
        False,
    )
    old = replace(kb, provenance={name: kb.provenance[name] for name in ("rows", "digest")})
    assert [rx.evaluate(old, tumours(400, seed)).training_share for seed in (0, 1)] == [1, None]


def test_the_sketch_is_small_and_proves_nothing_about_one_row():
    training = tumours(20_000)
    kb = rx.mine(training, max_rules=2)
    assert len(str(kb.provenance["sketch"])) < 800
    assert rx.evaluate(kb, training[:500]).training_share == 1
    small, alone = rx.mine(training[:600], max_rules=2), []
    sketch = Sketch.of(small)
    for rows in (training[:600], training[600:1200]):
        alone.append(np.mean([sketch.training_share(np.repeat(h, 50)) == 1 for h in sketch.hashes_in(small, rows)]))
    assert alone == pytest.approx([0.91, 0.3], abs=0.06)


def test_recall_chooses_a_cost_that_update_keeps(cli):
    tumours(400).to_csv("cases.csv", index=False)
    status, out, err = cli("mine", "cases.csv", "--recall", "Malignant=0.97", "-o", "kb.yaml")
    kb, new = rx.load("kb.yaml"), tumours(4000, 1)
    cost = kb.target().outcome("malignant").cost
    assert (status, f"malignant costs {cost:g}." in err, "Estimated accuracy" in out) == (0, True, True)
    assert rx.evaluate(rx.mine(tumours(400)), new).per_class.recall["malignant"] < 0.9
    assert rx.evaluate(kb, new).per_class.recall["malignant"] > 0.95
    assert rx.evaluate(kb, new).per_class.recall["benign"] > 0.4
    updated = rx.update(kb, pd.concat([tumours(400), new[:200]]))
    assert (updated.target().outcome("malignant").cost, updated.provenance["recall"]) == (cost, {"malignant": 0.97})
    assert rx.evaluate(updated, new[200:]).per_class.recall["malignant"] > 0.93
    assert "recall" not in rx.update(kb, tumours(400), costs={"malignant": 2}).provenance


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"recall": {"malignant": 98}}, "at most 1"),
        ({"recall": {"malign": 0.9}}, "Did you mean 'malignant'"),
        ({"recall": {"malignant": 0.9}, "costs": {"malignant": 2}}, "leave out its --cost"),
        ({"recall": {"malignant": 1, "benign": 1}}, "No cost gives"),
    ],
)
def test_a_recall_that_cannot_be_had_is_refused(options, message):
    with pytest.raises(rx.InputError, match=message):
        rx.mine(tumours(80), **options)


def test_compare_gives_the_same_figures_in_other_processes(monkeypatch, plug):
    algorithms = ["compact", plug(lambda table: Proposal(RuleSet.of([]), selected=True)), "hrr"]
    monkeypatch.setattr(workers, "cores", lambda: 1)
    here = rx.compare(pumps(), algorithms=algorithms, folds=2)
    monkeypatch.setattr(workers, "cores", lambda: 2)
    monkeypatch.setattr(workers, "START_UP", 0)
    assert (
        rx.compare(pumps(), algorithms=algorithms, folds=2).drop(columns="seconds").equals(here.drop(columns="seconds"))
    )
    assert (here["low"] < here["accuracy"]).all()
    assert here.attrs["baseline"] == pumps().fault.value_counts(normalize=True).max()


def test_long_work_leaves_this_process(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 2)
    monkeypatch.setattr(workers, "START_UP", 0)
    ids = list(workers.spread_over_cores("Asking", lambda _: os.getpid(), (), range(4), 1))
    assert ids[0] == os.getpid() not in ids[1:]
