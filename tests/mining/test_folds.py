import numpy as np
import pandas as pd
import pytest

import roughexpert as rx
from roughexpert.mining.pipeline import study_of
from roughexpert.mining.settings import Settings
from roughexpert.plugin.conformance import pumps


def folds(cases, **settings):
    return study_of(cases, Settings.of(target="fault", **settings)).folds(5)


def test_stratified_folds_test_each_row_once_and_share_out_each_class():
    cases = pumps(203)
    tests = np.array([test for train, test in folds(cases) if (train ^ test).all()])
    assert (tests.sum(axis=0) == 1).all()
    for label in cases["fault"].unique():
        assert np.ptp(tests[:, cases["fault"] == label].sum(axis=1)) <= 1


def test_a_group_stays_in_one_fold_however_it_is_spelt():
    cases = pumps().assign(pump=[f"Pump {n % 12}" if n < 60 else f"pump  {n % 12} " for n in range(120)])
    found = folds(cases, group="pump")
    assert len(found) == 5
    for train, test in found:
        assert not set(cases.index[train] % 12) & set(cases.index[test] % 12)


@pytest.mark.parametrize("layout", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y", "%Y%m%d", None])
def test_time_folds_look_only_forward_in_any_date_spelling(layout):
    days = pd.Timestamp("2023-12-01") + pd.to_timedelta(np.random.default_rng(0).integers(90, size=120), "D")
    found = folds(pumps().assign(day=days if layout is None else days.strftime(layout)), time="day")
    assert len(found) == 5
    assert all(days[train].max() < days[test].min() for train, test in found)
    assert sum(test.sum() for _, test in found) + found[0][0].sum() == 120


@pytest.mark.parametrize(
    ("days", "message"),
    [
        (["01/02/2024", "02/01/2024"], "day first or month first"),
        (["soon", "later"], "not all numbers"),
        ([1, None], "empty"),
        ([1, 1], "one value"),
    ],
)
def test_times_that_cannot_be_ordered_are_refused(days, message):
    with pytest.raises(rx.InputError, match=message):
        folds(pumps().assign(day=days * 60), time="day")


def test_grouping_exposes_rules_that_only_recognise_the_machine():
    random = np.random.default_rng(1)
    machine = np.arange(600) % 60
    hum, fault = random.normal(size=(60, 2))[machine], random.choice(["a", "b"], 60)[machine]
    cases = pd.DataFrame({"machine": machine, "hum": hum[:, 0], "whine": hum[:, 1], "fault": fault})
    plain = rx.compare(cases, algorithms=["compact"], ignore="machine", types={"machine": "number"}, keep_copies=True)
    grouped = rx.compare(cases, algorithms=["compact"], group="machine", keep_copies=True)
    assert grouped["accuracy"].item() < 0.7 < 0.85 < plain["accuracy"].item()
    assert "grouped by machine" in grouped.attrs["split"]
    kb = rx.mine(cases, group="machine", keep_copies=True)
    assert "machine" not in kb.attributes
    assert kb.target().calibration.slope < 0.5
