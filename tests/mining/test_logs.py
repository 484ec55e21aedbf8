"""Mining logs, and judging and updating what comes of it."""

import json
import math
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import roughexpert as rx
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.history import History
from roughexpert.knowledge.yaml.writing import dumps
from roughexpert.mining.history.limits import with_limits
from roughexpert.mining.history.windows import values_at, windows_for
from roughexpert.mining.learning import fold_knowledge
from roughexpert.mining.pipeline import study_of
from roughexpert.mining.settings import Settings
from roughexpert.plugin.registry import registry
from roughexpert.tables.formulas import column_of
from roughexpert.tables.logs import Log
from simulated_pumps import LOG, pump_log

OPTIONS = ["-t", "failure", "--group", "pump", "--time", "date", "--horizon", "7d"]


@pytest.fixture(scope="module")
def log():
    return pump_log(20, 200, seed=5)


@pytest.fixture(scope="module")
def new():
    return pump_log(30, 200, seed=6, first=21)


@pytest.fixture(scope="module")
def kb(log):
    return rx.mine(log, **LOG)


def inputs(kb):
    tested = (kb.attributes[condition.attribute] for rule in kb.rules for condition in rule.conditions)
    return {name for item in tested for name in item.inputs or [item.name]}


def sentences(kb):
    return [str(rule) for rule in kb.rules]


@given(st.lists(st.sampled_from([0.5, 1, 7, -3, np.nan]), min_size=1, max_size=30), st.integers(1, 40))
def test_the_search_sees_the_values_that_the_formulas_give(values, readings):
    frame = pd.DataFrame({"x": np.array(values, float), "unit": np.arange(len(values)) // 12})
    own, windows, x = Log.of(frame, History("unit")), windows_for(readings), frame["x"].to_numpy(copy=True)
    rows = np.arange(len(x))
    for window, found in zip(windows, values_at(windows, x, rows, own.starts[own.history_of(rows)]), strict=True):
        expected = column_of(window.over(Attribute("x", "number"), "cycle").expression, {"x": x}, own)
        np.testing.assert_allclose(found, expected, atol=1e-8)


def test_drifts_warn_of_failures_that_single_readings_miss(kb, log, new):
    found, plain = rx.evaluate(kb, new), rx.evaluate(rx.mine(log, **LOG | {"history": False}), new)
    assert found.balanced_accuracy > 0.85 > plain.balanced_accuracy
    assert found.events.warned >= 0.85 * len(found.events.failures) > 40
    assert found.events.false_alarms <= 3
    assert len(kb.rules) <= 8
    assert "room_temp" not in inputs(kb)
    assert (kb.history, kb.target().default) == (History("pump", "date", "7d"), "ok")


def test_the_engine_counts_what_mining_counted(kb, log, tmp_path):
    rx.update(kb, log, tmp_path / "kb.yaml")
    found = rx.evaluate(tmp_path / "kb.yaml", log)
    assert found.training_share == 1
    assert found.rules["right"].tolist() == [rule.support for rule in kb.rules]
    assert not [item for item in rx.check(kb, log).findings if item.kind in ("stale", "drift")]
    assert not [item for item in rx.check(kb, log.drop(columns="failure")).findings if item.kind == "stale"]


def test_the_order_of_the_rows_plays_no_part(kb, log, monkeypatch):
    assert dumps(rx.mine(log.sample(frac=1, random_state=0), **LOG)) == dumps(kb)
    monkeypatch.setattr(type(registry().algorithm("compact")), "sample", 1500)
    sampled = rx.mine(log, **LOG)
    assert dumps(rx.mine(log.sample(frac=1, random_state=0), **LOG)) == dumps(sampled)
    assert rx.evaluate(sampled, log).rules["right"].tolist() == [rule.support for rule in sampled.rules]


def test_a_test_fold_has_no_say_in_the_windows_or_the_rules(log):
    study = study_of(log, settings := Settings.of(**LOG))
    train, test = study.folds(4)[0]
    held_out = log["pump"].isin(log["pump"].iloc[study.cases.rows[test]])
    other = study_of(log.assign(room_temp=log["room_temp"].mask(held_out, log["failure"].notna() * 50.0)), settings)
    ours, theirs = (fold_knowledge(one.take(train), calibrate=False) for one in (study, other))
    assert ours.rules
    assert sentences(ours) == sentences(theirs)


def test_one_machine_is_split_by_time_with_a_gap_of_one_horizon():
    log = pump_log(1, 1500, seed=1).drop(columns="pump")
    study = study_of(log, Settings.of(**LOG | {"group": None}))
    for train, test in study.folds(3):
        assert study.cases.rows[test].min() - study.cases.rows[train].max() == 8
    assert "vibration" in inputs(rx.mine(log, **LOG | {"group": None}))


def test_sensors_that_say_nothing_give_no_rule(log):
    noise = np.random.default_rng(0).normal(size=(len(log), 6)) + log["pump"].cat.codes.to_numpy()[:, None] % 7
    quiet = log[["pump", "date", "failure"]].join(pd.DataFrame(noise).add_prefix("x"))
    assert not rx.mine(quiet.assign(site=log["pump"].cat.codes.map(lambda code: "abcde"[code % 5])), **LOG).rules


@pytest.mark.parametrize(
    ("normal", "failed", "default"),
    [
        (0, 1, 0),
        (None, 1, 0),
        (False, True, False),
        (None, "yes", "no"),
        ("running", "broken", "running"),
        (None, "x", "ok"),
    ],
)
def test_failures_may_be_marked_in_any_way(log, normal, failed, default):
    marked = log.assign(failure=[failed if own else normal for own in log["failure"].notna()])
    kb = rx.mine(marked, **LOG | {"history": False, "formulas": False})
    assert kb.target().default == default
    assert kb.target().outcome(failed).cases == 8 * log["failure"].count()
    assert len(rx.evaluate(kb, marked).events.failures) == log["failure"].count()
    assert len(rx.evaluate(kb, marked.rename(columns={"failure": "f"}), "f").events.failures) == log["failure"].count()


def test_an_alarm_waits_out_a_flicker():
    random, age = np.random.default_rng(0), np.tile(np.arange(100), 30)
    failing = age >= 80
    frame = pd.DataFrame({"unit": np.arange(3000) // 100, "cycle": age, "hot": failing | (random.random(3000) < 0.02)})
    frame = frame.assign(x=random.normal(size=3000), state=np.where(failing, "failing", "ok"))
    kb = rx.mine(frame, group="unit", time="cycle", derive={"unused": "mean(x, 2)"})
    assert 2 <= kb.target().alarm_after <= 3
    eager = kb.with_decision(replace(kb.target(), alarm_after=1))
    assert 10 * rx.evaluate(kb, frame).events.false_alarms < rx.evaluate(eager, frame).events.false_alarms


def test_readings_with_no_decision_still_fill_the_windows():
    frame = pd.DataFrame({"unit": np.arange(400) // 40, "cycle": np.arange(400) % 40})
    frame["x"] = np.random.default_rng(0).integers(0, 10, 400)
    frame["state"] = np.where(frame.groupby("unit")["x"].diff() > 3, "jumped", "ok")
    frame.loc[::2, "state"] = None
    kb = rx.mine(frame, group="unit", time="cycle", derive={"step": "change(x, 2)"}, blank_decision="skip")
    assert rx.evaluate(kb, frame).accuracy == 1


def test_the_users_options_hold_for_windows(log):
    kb = rx.mine(log, **LOG, formulas=False, monotone={"vibration": "down"}, ignore=["flow"])
    tests = [(kb.attributes[c.attribute], c) for rule in kb.rules for c in rule.conditions]
    assert "flow" not in inputs(kb)
    assert all(len(item.inputs) <= 1 for item, _ in tests)
    assert all(c.bounds[0].above is None for item, c in tests if item.inputs == ("vibration",))


def test_a_window_does_not_take_the_name_of_a_column(kb, log):
    name = next(name for name, item in kb.attributes.items() if item.phrase)
    again = rx.mine(log.assign(**{name: "a"}), **LOG)
    assert again.attributes[f"{name}_v2"].formula == kb.attributes[name].formula


def test_several_kinds_of_failure_each_end_a_history(log):
    flags = log.drop(columns="failure").assign(
        bearing=log["failure"] == "bearing", impeller=log["failure"] == "impeller"
    )
    kb = rx.mine(flags, **LOG | {"target": ["bearing", "impeller"]})
    for name, found in rx.evaluate(kb, flags).items():
        assert found.events.warned >= 0.8 * flags[name].sum()
        assert found.rules["right"].tolist() == [rule.support for rule in kb.rules if rule.attribute == name]


def test_update_keeps_the_windows_and_an_edited_alarm(kb, log, new, tmp_path):
    assert rx.update(kb, log) == kb
    edited = kb.with_decision(replace(kb.target(), alarm_after=6))
    both = pd.concat([log, new], ignore_index=True)
    later = rx.update(edited, both)
    assert (later.history, later.target().alarm_after) == (kb.history, 6)
    assert {rule.id for rule in kb.rules} & {rule.id for rule in later.rules}
    found = rx.evaluate(later, both)
    assert found.rules["right"].tolist() == [rule.support for rule in later.rules]
    assert rx.update(kb, both).target().alarm_after < 6
    assert rx.update(kb, log, horizon="10d").history.horizon == "10d"


HAND_WRITTEN = """
format: 2
decision: failure
default: ok
alarm_after: 2
history: {group: pump, time: date, horizon: 7d}
attributes:
  vibration: {type: number}
  creep: {type: number, formula: "mean(vibration, 3) - baseline(vibration, 10)"}
  failure: {type: category, values: [ok, bearing, impeller]}
rules:
  - {id: creep, if: {creep: {above: 1}}, then: {failure: bearing}}
"""


def test_an_experts_rules_are_measured_and_mined_around(log, new, tmp_path):
    (path := tmp_path / "kb.yaml").write_text(HAND_WRITTEN)
    assert rx.update(path, log).rules[0].support == rx.evaluate(path, log).rules["right"].item() > 100
    around = rx.mine(log, start_from=path, history=True)
    assert (around.rules[0].id, around.target().alarm_after, around.history.horizon) == ("creep", 2, "7d")
    assert rx.evaluate(around, new).per_class["recall"].min() > 0.7


def test_the_commands(cli, log, new):
    log.to_csv("log.csv", index=False)
    new.to_csv("new.csv", index=False)
    mined = cli("mine", "log.csv", *OPTIONS, "--history", "-o", "kb.yaml")
    assert "warns of a failure within 7 days" in mined.out
    assert f" of {log['failure'].count()} failures." in mined.out
    events = json.loads(cli("evaluate", "kb.yaml", "new.csv", "--json").out)["events"]
    assert (
        f"warned of {events['warned']} of {new['failure'].count()} failures"
        in cli("evaluate", "kb.yaml", "new.csv").out
    )
    failed = new.dropna().sort_values(["pump", "date"])
    assert [(item["machine"], item["time"][:10]) for item in events["failures"]] == [
        (pump, f"{date:%F}") for pump, date in zip(failed["pump"], failed["date"], strict=True)
    ]
    assert cli("update", "kb.yaml", "log.csv").out.endswith("kb.yaml is up to date.\n")
    assert cli("compare", "log.csv", *OPTIONS, "--history", "-a", "compact", "--folds", 2).status == 0


def test_a_log_gets_a_pointer_and_another_table_none(cli, log):
    plain = ["mine", "t.csv", "--blank-decision", "ok", "--no-estimate", "--no-formulas"]
    log[:1500].to_csv("t.csv", index=False)
    assert "add --group pump --time date --history." in cli(*plain).err
    assert "add --group pump --time date --history." in cli(*plain, "--group", "pump", "--time", "date").err
    assert "add --history." in cli(*plain, *OPTIONS).err
    log[:1500].assign(date=log["date"][:1500].dt.month).to_csv("t.csv", index=False)
    assert "--history" not in cli(*plain).err


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"group": None, "time": None}, "--history needs the column"),
        ({"group": None}, "name that column with --group"),
        ({"horizon": "soon"}, "A horizon is a number of steps"),
        ({"horizon": "300d"}, "Give a shorter --horizon"),
        ({"time": None}, "7d needs dates, and there is no --time"),
        ({"time": "day"}, "no column 'day'"),
        ({"target": "spare"}, "'spare' marks none"),
        ({"exact": True}, "--exact takes each row on its own"),
    ],
)
def test_a_mistake_gets_one_clear_error(log, change, words):
    with pytest.raises(rx.InputError, match=words):
        rx.mine(log.assign(spare=0), **LOG | change)


def ageing(seed, start=0):
    """Parts that fail after 40 to 44 hours, with a clock that runs on through each repair."""
    random = np.random.default_rng(seed)
    failed = np.concatenate([np.isin(np.arange(300), random.integers(40, 45, 8).cumsum()) for _ in range(6)])
    clock = {"unit": np.arange(1800) // 300, "hours": start + np.arange(1800) % 300}
    return pd.DataFrame(clock | {"x": random.normal(size=1800), "failed": failed})


def test_rules_may_test_a_machines_age_but_never_the_time():
    options = {"group": "unit", "time": "hours", "horizon": 10, "history": True}
    kb, later = rx.mine(ageing(0), **options), ageing(1, start=1_000_000)
    assert {condition.attribute for rule in kb.rules for condition in rule.conditions} == {"age"}
    assert rx.evaluate(kb, later).balanced_accuracy > 0.9
    assert rx.evaluate(kb, ageing(0)).training_share == 1
    assert rx.update(kb, ageing(0)) == kb
    found = rx.Engine(kb).predict(later)
    assert not {"doubtful", "incomplete"} & set(found["status"])
    assert [one.alarm for one in rx.Monitor(kb).diagnose_log(later)] == found["alarm"].tolist()
    with closing(sqlite3.connect(":memory:")) as database:
        later.to_sql("cases", database, index=False)
        answers = pd.read_sql(rx.export(kb, "sql"), database).sort_values(["unit", "hours"])
    assert answers["alarm"].astype(bool).tolist() == found["alarm"].tolist()
    assert not rx.mine(ageing(0), **options, ignore=["hours"]).rules


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(("cost", "best"), [(1, 6), (math.e**2, 5)])
def test_an_alarm_limit_lies_where_missing_starts_to_cost_more(sign, cost, best):
    random = np.random.default_rng(0)
    values = random.uniform(-2, 10, 20_000)
    decision = (random.random(20_000) < 1 / (1 + np.exp(2 * (6 - values)))).astype(np.int32)
    *kept, limit = with_limits(sign * np.array([-1.0, 4.8, 5.5, 9.0]), sign * values, decision, cost**decision, 0)
    assert limit == pytest.approx(sign * best, abs=0.25)
    assert kept == [-sign, sign * 9]
    assert with_limits([5.0], values, random.permutation(decision), np.ones(20_000), 0) == [5]


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_blank_and_infinite_readings_do_not_stop_the_search(log, new):
    luck = np.random.default_rng(0).random(len(log))
    holed = log.assign(
        vibration=log["vibration"].mask(luck < 0.3), room_temp=log["room_temp"].mask(luck > 0.99, np.inf)
    )
    assert rx.evaluate(rx.mine(holed.assign(huge=luck * 1e200), **LOG), new).balanced_accuracy > 0.8


def test_show_explains_each_window(cli):
    formulas = {"a": "x - baseline(x, 1)", "b": "mean(x, 2) - mean(x, 9)", "c": "highest(x, 4) - lowest(x, 4)"}
    attributes = {name: {"type": "number", "formula": own} for name, own in (formulas | {"sum": "a + b + c"}).items()}
    attributes |= {"x": {"type": "number"}, "state": {"type": "category", "values": ["ok", "worn"]}}
    rules = [{"if": {"sum": {"above": 1}, "b": {"above": 2}}, "then": {"state": "worn"}}]
    top = {"format": 2, "decision": "state", "history": {"time": "cycle"}, "attributes": attributes, "rules": rules}
    Path("kb.yaml").write_text(json.dumps(top))
    shown = cli("show", "kb.yaml").out
    assert "a = x, less its first\n" in shown
    assert "c = the range of x over the last 4 cycles\n" in shown
    assert "the mean of x over the last 2 cycles is more than 2 above its last 9" in shown
