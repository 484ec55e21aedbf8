import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import roughexpert as rx
from roughexpert.plugin import Proposal, RuleSet
from roughexpert.plugin.conformance import pumps


@pytest.mark.parametrize("algorithm", ["compact", "hrr"])
def test_the_figures_equal_scikit_learns(algorithm):
    kb, cases = rx.mine(pumps(noise=0.3), algorithm=algorithm), pumps(300, noise=0.3).assign(w=np.arange(300) % 3 + 0.5)
    engine, found, weighed = rx.Engine(kb), rx.evaluate(kb, cases, weight="w"), {"sample_weight": cases["w"]}
    truth, answers = cases["fault"], engine.predict(cases)
    decided = answers["decision"]
    assert found.accuracy == pytest.approx(metrics.accuracy_score(truth, decided, **weighed))
    assert found.balanced_accuracy == pytest.approx(metrics.balanced_accuracy_score(truth, decided, **weighed))
    assert found.brier == pytest.approx(metrics.brier_score_loss(truth, engine.probabilities(cases), **weighed))
    assert found.confusion.to_numpy() == pytest.approx(metrics.confusion_matrix(truth, decided, **weighed))
    precision = metrics.precision_score(truth, decided, average=None, **weighed)
    assert found.per_class["precision"].to_numpy() == pytest.approx(precision)
    for low, high, _, confidence, accuracy in found.calibration.itertuples(index=False):
        band = answers["confidence"].between(low, high, inclusive="left")
        assert confidence == pytest.approx(np.average(answers["confidence"][band], weights=cases["w"][band]))
        assert accuracy == pytest.approx(np.average((truth == decided)[band], weights=cases["w"][band]))


@pytest.mark.parametrize("algorithm", ["compact", "hrr"])
def test_on_its_training_table_each_rule_has_its_stored_figures(algorithm):
    kb = rx.mine(pumps(), algorithm=algorithm)
    rules = rx.evaluate(kb, pumps()).rules
    assert list(rules.index) == [rule.id for rule in kb.rules]
    assert rules["right"].tolist() == rules["stored_support"].tolist()
    assert rules["confidence"].tolist() == pytest.approx(rules["stored_confidence"].tolist(), rel=1e-5)


def test_a_new_class_counts_as_wrong_and_a_blank_is_skipped_or_named(caplog):
    kb = rx.mine(pumps(noise=0))
    cases = pumps(4, noise=0).assign(phase="unstable", fault=[" MISALIGNMENT", "fire", None, "misalignment"])
    found = rx.evaluate(kb, cases)
    assert (found.cases, found.accuracy) == (3, 2 / 3)
    assert "Skipped 1" in caplog.text
    assert "fire" in caplog.text
    assert rx.evaluate(kb, cases, blank_decision="misalignment").accuracy == 3 / 4
    with pytest.raises(rx.InputError, match="no column 'fault'"):
        rx.evaluate(kb, cases.drop(columns="fault"))


def test_compare_lists_every_algorithm_and_one_failure_stops_no_other(plug):
    plug(lambda table: 1 / 0)
    found = rx.compare(pumps(), folds=3, max_rules=6)
    assert "ZeroDivisionError" in found["error"]["tiny"]
    others = found.drop(index="tiny")
    assert len(others) == 5
    assert (others["accuracy"] > 0.85).all()
    assert (others["rules"] <= 6).all()


def test_no_test_row_reaches_the_algorithm_or_its_cuts(plug):
    seen = []

    def spy(table):
        seen.append((set(np.flatnonzero(table.origin >= 0)), table.scales[0].cuts))
        return Proposal(RuleSet.of([]), selected=True, calibrated=True)

    cases = pd.DataFrame({"x": np.arange(20) * 1.5, "fault": ["a", "b"] * 10})
    rx.compare(cases, algorithms=[plug(spy)], folds=4, discretizer="fine")
    assert [(len(rows), len(cuts)) for rows, cuts in seen] == [(15, 14)] * 4
    assert set.intersection(*(rows for rows, _ in seen)) == set()
