"""Logs: the table and the stream agree with a plain reading, and neither looks ahead."""

import io
import json
import math
import subprocess

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import roughexpert as rx
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.formulas import WINDOWS, parse
from roughexpert.knowledge.history import History
from roughexpert.knowledge.yaml.writing import dumps
from roughexpert.tables.formulas import column_of
from roughexpert.tables.logs import Log

SOURCE = """
format: 2
decision: state
default: ok
alarm_after: 2
history: {group: unit, time: cycle, horizon: 5}
attributes:
  x: {type: number, unit: bar, limits: [-50, 50]}
  double: {type: number, formula: 2 * x}
  creep: {type: number, unit: bar, formula: "mean(x, 3) - baseline(x, 2)"}
  trend: {type: number, formula: "slope(double, 4)"}
  swing: {type: number, formula: "highest(x, 3) - lowest(mean(x, 2), 5) + change(x, 2)"}
  state: {type: category, values: [ok, worn, rough]}
rules:
  - {id: A, if: {creep: {above: 0.4}}, then: {state: worn}, confidence: 0.9}
  - {id: B, if: {trend: {below: 0}, swing: {above: 1}}, then: {state: rough}, confidence: 0.6}
"""
KB = loads(SOURCE)


@st.composite
def logs(draw):
    """Interleaved machines with gaps, blanks, impossible values and failures, in order of time."""
    cells = st.sampled_from([0.1, 0.2, 0.3, 0.7, 1.5, 3, -1, None, 999])
    row = st.tuples(st.sampled_from("abc"), st.integers(1, 3), cells, st.sampled_from(["ok"] * 8 + ["worn", None]))
    log = pd.DataFrame(draw(st.lists(row, min_size=1, max_size=40)), columns=["unit", "cycle", "x", "state"])
    return log.assign(cycle=log["cycle"].cumsum(), x=log["x"].astype(float))


def plainly(function, history, n):
    window = history[:n] if function == "baseline" else history[-n:]
    known = [(i, value) for i, value in enumerate(window) if not math.isnan(value)]
    if function == "change" or not known:
        return window[-1] - window[0]
    places, values = zip(*known, strict=True)
    if function == "slope":
        return np.polyfit(places, values, 1)[0] if len(known) > 1 else 0
    return {"highest": max, "lowest": min}.get(function, np.mean)(values)


@given(logs(), st.sampled_from(WINDOWS), st.integers(1, 7), st.randoms())
def test_each_window_function(log, function, n, random):
    expected = [
        plainly(function, log["x"][: row + 1][log["unit"][: row + 1] == log["unit"][row]].tolist(), n)
        for row in log.index
    ]
    mixed = log.sample(frac=1, random_state=random.randrange(99))
    found = column_of(
        parse(f"{function}(x, {n})"), {"x": mixed["x"].to_numpy()}, Log.of(mixed, History("unit", "cycle"))
    )
    np.testing.assert_allclose(pd.Series(found, mixed.index).sort_index(), expected, atol=1e-8)


@given(logs(), st.integers(1, 40))
def test_a_table_in_any_order_agrees_with_the_stream_and_never_looks_ahead(log, cut):
    engine, monitor = rx.Engine(KB), rx.Monitor(KB)
    table = engine.predict(log.sample(frac=1, random_state=cut)).sort_index()
    assert engine.predict(log[:cut]).equals(table[:cut])
    monitor.prime(log[: cut // 2][::-1])
    for row in range(cut // 2, len(log)):
        found = monitor.diagnose(log.iloc[row])
        assert [found.decision, found.status, found.alarm] == table.loc[row, ["decision", "status", "alarm"]].tolist()
        assert found.explain()


RISING = [{"unit": "P-1", "cycle": n, "x": x} for n, x in enumerate([1, 1, 1, 3, 3, 3], 1)]


def test_an_alarm_needs_readings_in_a_row_and_a_failure_starts_afresh():
    found = rx.Monitor(KB).diagnose_log([*RISING[:4], RISING[4] | {"state": "worn"}, RISING[5]])
    assert [(one.decision, one.alarm) for one in found[2:]] == [
        ("ok", False),
        ("worn", False),
        ("worn", True),
        ("ok", False),
    ]


def test_a_wild_reading_makes_its_windows_doubtful():
    found = rx.Monitor(KB).diagnose_log([*RISING[:2], RISING[2] | {"x": 999}, RISING[3]])
    assert (found[-1].decision, found[-1].status) == ("worn", "doubtful")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"cycle": 2}, "of unit P-1 repeats its latest, at cycle 2"),
        ({"cycle": 0}, "is earlier than"),
        ({"cycle": "soon"}, "needs its 'cycle'"),
        ({"unit": None}, "needs its 'unit'"),
        ({"unit": "P-2"}, "At most 1 machines"),
        ({"x": "high"}, "takes a number"),
    ],
)
def test_a_refused_reading_changes_nothing(change, words):
    monitor = rx.Monitor(KB, max_machines=1)
    monitor.prime(RISING[:2])
    with pytest.raises(rx.InputError, match=words):
        monitor.diagnose(RISING[2] | {"x": 40} | change)
    assert monitor.diagnose_log(RISING[2:]) == rx.Monitor(KB).diagnose_log(RISING)[2:]


def test_a_lone_case_has_no_history_and_a_table_needs_one():
    found = rx.Engine(KB).diagnose(RISING[0])
    assert (found.status, found.alarm, found.unknown) == ("incomplete", None, ("creep", "trend", "swing"))
    with pytest.raises(rx.InputError, match="Rows 1 and 7 are both readings of unit P-1 at the same cycle"):
        rx.Engine(KB).predict(pd.DataFrame([*RISING, RISING[0]]))
    with pytest.raises(rx.InputError, match="needs `history"):
        loads(SOURCE.replace("history:", "#"))


def test_history_formulas_read_as_sentences():
    assert loads(dumps(KB)) == KB
    assert [str(rule) for rule in KB.rules] == [
        "If the mean of x over the last 3 cycles is more than 0.4 bar above its first 2, then state is worn.",
        "If the slope of double over the last 4 cycles is below 0 and swing is above 1, then state is rough.",
    ]


def test_the_command_takes_a_log_and_a_primed_stream(cli):
    KB.save("kb.yaml")
    log = pd.DataFrame(RISING).assign(cycle=[f"{day}/01/2024" for day in range(11, 17)])
    log[::-1].to_csv("log.csv", index=False)
    log[:4].to_csv("past.csv", index=False)
    alarms = [True, True, False, False, False, False]
    assert pd.read_csv(io.StringIO(cli("diagnose", "kb.yaml", "log.csv").out))["alarm"].tolist() == alarms
    assert [
        json.loads(line)["alarm"] for line in cli("diagnose", "kb.yaml", "log.csv", "--json").out.splitlines()
    ] == alarms
    line = json.dumps(RISING[4] | {"cycle": "2024-01-15"}) + "\n"
    command = ["roughexpert", "diagnose", "kb.yaml", "-", "--prime", "past.csv"]
    first, again = map(
        json.loads, subprocess.run(command, input=line * 2, capture_output=True, text=True).stdout.splitlines()
    )
    assert first["alarm"]
    assert "repeats its latest" in again["error"]
