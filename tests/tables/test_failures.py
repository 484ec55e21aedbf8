"""Labels and events, against plain loops over their definitions."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import roughexpert as rx
from roughexpert.knowledge.history import History
from roughexpert.tables.events import Events
from roughexpert.tables.failures import LabelledLog
from roughexpert.tables.logs import Log

READING = st.tuples(st.sampled_from("ab"), st.integers(1, 3), st.sampled_from([0] * 6 + [1, 2]), st.booleans())


def labelled(frame, horizon):
    history, marks = History("unit", "t", horizon and str(horizon)), frame["mark"].to_numpy(np.int32)
    return LabelledLog.of(history, Log.of(frame, history, marks > 0 if horizon else None), ["ok", "x", "y"], 0, marks)


def frame_of(readings):
    frame = pd.DataFrame(readings, columns=["unit", "t", "mark", "alarm"])
    return frame.assign(t=frame["t"].cumsum()).iloc[::-1]


def events(frame, horizon):
    own = labelled(frame, horizon)
    return Events.of(own, frame["alarm"].to_numpy(bool)[own.log.order])


def histories(frame):
    """Each machine's readings up to each failure, without those in which it is still down."""
    for _, own in frame.sort_values("t").groupby("unit"):
        found, before = [], 0
        for row in own.itertuples():
            if not (row.mark and before):
                found.append(row)
                if row.mark:
                    yield found
                    found = []
            before = row.mark
        if found:
            yield found


@given(st.lists(READING, min_size=1, max_size=40), st.integers(1, 6))
def test_a_reading_is_labelled_with_the_failure_within_its_horizon(readings, horizon):
    frame = frame_of(readings)
    expected = dict.fromkeys(frame.index, -1)
    for history in histories(frame):
        last = history[-1]
        for row in history:
            if last.mark:
                expected[row.Index] = last.mark if last.t - row.t <= horizon else 0
            elif last.t - row.t >= horizon:
                expected[row.Index] = 0
    own = labelled(frame, horizon)
    assert own.log.in_row_order(own.truth).tolist() == list(expected.values())


@given(st.lists(READING, min_size=1, max_size=40), st.integers(1, 4))
def test_alarms_are_judged_as_defined(readings, horizon):
    frame, leads, verdicts = frame_of(readings), [], []
    for history in histories(frame):
        last, runs = history[-1], []
        for before, row in zip([None, *history], history, strict=False):
            if row.alarm:
                runs[-1].append(row) if before and before.alarm else runs.append([row])
        for run in runs:
            ahead = last.t - run[0].t
            if last.mark:
                verdicts.append("late" if not ahead else "timely" if ahead <= 2 * horizon else "false")
            else:
                outlasts = all(last.t - row.t < horizon for row in history if row.t > run[-1].t)
                verdicts.append("open" if outlasts and ahead < 2 * horizon else "false")
        if last.mark:
            warnings = (run for run in runs if any(0 < last.t - row.t <= 2 * horizon for row in run))
            leads.append(next((last.t - run[0].t for run in warnings), math.nan))
    found = events(frame, horizon)
    assert found.alarms["verdict"].tolist() == verdicts
    np.testing.assert_array_equal(found.failures["lead"], leads)
    assert (found.warned, found.false_alarms) == (np.isfinite(leads).sum(), verdicts.count("false"))
    assert found.false_alarms_per_1000_readings == 1000 * found.false_alarms / len(frame)


def written(marks, alarms):
    rows = [("a", t, int(mark == "x"), alarm == "!") for t, (mark, alarm) in enumerate(zip(marks, alarms, strict=True))]
    return pd.DataFrame(rows, columns=["unit", "t", "mark", "alarm"])


def test_without_a_horizon_each_abnormal_run_ends_in_a_failure():
    found = events(written("......xxx....xxx...", ".!...!!!!.........."), None)
    assert found.failures["time"].tolist() == [8, 15]
    np.testing.assert_array_equal(found.failures["lead"], [3, math.nan])
    assert found.alarms["verdict"].tolist() == ["false", "timely"]


def test_an_alarm_that_is_always_on_is_false():
    found = events(written("." * 20 + "x", "!" * 21), 3)
    assert (found.warned, found.false_alarms, found.median_lead) == (1, 1, "20 steps of t")


def test_a_horizon_in_steps_of_dates_becomes_a_time():
    frame = written("......x", ".......").assign(t=pd.date_range("2024-01-01", periods=7, freq="6h"))
    own = labelled(frame, 2)
    assert (own.history.horizon, own.truth.tolist()) == ("12h", [0, 0, 0, 0, 1, 1, 1])
    assert labelled(frame, "12h").truth.tolist() == own.truth.tolist()
    with pytest.raises(rx.InputError, match="12h needs dates, and 't' holds numbers"):
        labelled(written("..x", "..."), "12h")
