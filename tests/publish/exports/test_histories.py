"""Logs in SQL."""

import math
import random
import sqlite3

import pandas as pd
import pytest

import roughexpert as rx
from export_checks import agrees, banded, never_contradicts, results
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.formulas import WINDOWS
from roughexpert.knowledge.history import History
from roughexpert.tables.logs import Log
from strategies import PUMP

WEAR = """
format: 2
decision: state
default: ok
alarm_after: 2
history: {group: unit, time: cycle, horizon: 5}
attributes:
  x: {type: number, limits: [-50, 50]}
  double: {type: number, formula: 2 * x}
  creep: {type: number, formula: "mean(x, 3) - baseline(x, 2)"}
  trend: {type: number, formula: "slope(double, 4)"}
  swing: {type: number, formula: "highest(x, 3) - lowest(mean(x, 2), 5) + change(x, 2)"}
  state: {type: category, values: [ok, worn, rough]}
rules:
  - {if: {creep: {above: 0.4}}, then: {state: worn}}
  - {if: {trend: {below: 0}, swing: {above: 1}}, then: {state: rough}}
"""


def random_log(seed, rows=150, cells=(0.1, 0.2, 0.3, 0.7, 1.5, 3, -1.1, None, None, 999)):
    """Interleaved machines with gaps, blanks, impossible values and failures, in order of time."""
    draw = random.Random(seed)
    columns = {
        "unit": ["a", "b", "c", " A"],
        "cycle": [1, 2, 3],
        "x": cells,
        "state": ["ok"] * 12 + ["worn", "new", None],
    }
    log = pd.DataFrame({name: draw.choices(choices, k=rows) for name, choices in columns.items()})
    return log.assign(cycle=log["cycle"].cumsum(), x=log["x"].astype(float))


@pytest.mark.parametrize("seed", range(4))
def test_the_table_the_stream_and_sql_agree_on_random_logs(database, seed):
    kb, log = loads(WEAR), random_log(seed)
    mixed = log.sample(frac=1, random_state=seed).drop(columns=["state"] * (seed == 3))
    pairs = never_contradicts(database, kb, mixed)
    monitor = rx.Monitor(kb)
    streamed = [monitor.diagnose(reading) for _, reading in log[mixed.columns].iterrows()]
    for row, (found, expected) in zip(mixed.index, pairs, strict=True):
        assert (streamed[row].decision, streamed[row].status, streamed[row].alarm) == expected
        assert (found[0], found[2]) == (expected[0], expected[2])
    assert sum(found == expected for found, expected in pairs) > 0.9 * len(log)
    assert {found[2] for found, _ in pairs} == {True, False}


@pytest.mark.parametrize("function", WINDOWS)
def test_each_window_gives_the_very_same_results(database, function):
    log = random_log(0, 90, (642.1, 642.15, 642.3, 641.8, 642.1, 642.1, None, 1e5, math.inf)).assign(y=0, z=0)
    windows = [f"{function}(x, {n})" for n in (1, 2, 5)]
    points = [results(formula, log, Log.of(log, History("unit", "cycle"))) for formula in windows]
    kb = banded(windows, points, history={"group": "unit", "time": "cycle"})
    assert all(found[::2] == expected[::2] for found, expected in never_contradicts(database, kb, log))


def test_a_slope_keeps_its_digits_late_in_a_long_history(database):
    log = pd.DataFrame({"x": [round(9000 + 0.25 * (n % 1000), 2) for n in range(20_000)], "t": range(20_000)})
    assert (
        agrees(database, banded(["slope(x, 10)"], [[0.25]], history={"time": "t"}), log)[-900:]
        == ["at_most 0.25"] * 900
    )


RISING = pd.DataFrame({"unit": "a", "cycle": range(7, 13), "x": [1, 1, 1, 3, 3, 3]})


@pytest.mark.parametrize(
    "times",
    [
        RISING["cycle"].astype(str),
        pd.date_range("2024-01-30", periods=6, freq="17h"),
        pd.date_range("2024-01-30", periods=6, freq="17h", tz="CET").astype(str),
    ],
    ids=["digits", "timestamps", "ISO dates"],
)
def test_times_of_any_type_are_put_in_order(database, times):
    assert agrees(database, loads(WEAR), RISING.assign(cycle=times)[::-1]) == ["worn"] * 3 + ["ok"] * 3


@pytest.mark.parametrize(
    "change",
    [
        {"cycle": [1, 2, 3, 3, 4, 5]},
        {"cycle": [1, 2, 3, None, 4, 5]},
        {"cycle": [f"{day}/01/2024" for day in range(8, 14)]},
        {"cycle": [f"2024-01-0{n} 00:00+0{n}" for n in range(1, 7)]},
        {"unit": None},
    ],
    ids=str,
)
def test_readings_that_cannot_be_put_in_order_decide_nothing(database, change):
    log = pd.concat([RISING.assign(**change), RISING.assign(unit="b")])
    found = database(loads(WEAR), log)
    assert found[:6].to_numpy().tolist() == [[None, "incomplete", None]] * 6
    assert found["decision"][6:].tolist() == ["ok"] * 3 + ["worn"] * 3


def test_an_unreadable_reading_spoils_only_the_windows_that_hold_it(database):
    log = pd.DataFrame({"unit": "a", "cycle": range(8), "x": ["1", "1", "3", "<4", "3", "3", "3", "3"]})
    found = database(loads(WEAR), log)
    assert found["decision"].tolist() == ["ok", "ok", "worn", None, None, None, "worn", "worn"]
    assert found["alarm"].tolist() == [False, False, False, None, None, None, None, True]


def test_postgresql_needs_a_time_to_put_readings_in_order():
    with pytest.raises(rx.InputError, match="needs a `time` column"):
        rx.export(loads(WEAR.replace(" time: cycle,", "")), "sql", dialect="postgresql")


@pytest.mark.parametrize("database", ["sqlite", "duckdb"], indirect=True)
def test_without_a_time_the_readings_are_in_the_order_of_the_rows(database):
    assert agrees(database, loads(WEAR.replace(" time: cycle,", "")), RISING) == ["ok"] * 3 + ["worn"] * 3


def test_clips_refuses_a_history_by_name():
    with pytest.raises(rx.InputError, match="cannot keep a `history`, which 'creep', 'trend'"):
        rx.export(loads(WEAR), "clips")


@pytest.mark.parametrize("column", ["vibration", "oil_temp", "phase"])
@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_column_that_the_table_lacks_is_an_error(database, column):
    table = pd.DataFrame({"vibration": [1], "oil_temp": 1, "phase": "stable"}).drop(columns=column)
    with pytest.raises(sqlite3.OperationalError, match=column):
        database(loads(PUMP), table)


@pytest.mark.parametrize(
    ("to", "name", "words"),
    [
        ("sql", "Vibration", "cannot tell"),
        ("sql", "decision", "--set column="),
        ("sql", '"a\\0"', "NUL"),
        ("clips", '"a\\0"', "NUL"),
    ],
)
def test_what_a_format_cannot_express_is_refused(to, name, words):
    with pytest.raises(rx.InputError, match=words):
        rx.export(loads(PUMP.replace("oil_temp", name)), to)
