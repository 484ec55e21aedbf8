"""Columns that give the decision away, and decisions that are none."""

import numpy as np
import pandas as pd
import pytest

import roughexpert as rx
from roughexpert.tables.cases import Roles, prepare

RANDOM = np.random.default_rng(0)
FLAGS = pd.DataFrame(RANDOM.random((600, 3)) < 0.1, columns=["seal", "belt", "motor"])
OTHERS = pd.DataFrame(RANDOM.random((600, 20)) < 0.3).add_prefix("f").assign(load=RANDOM.normal(size=600))
FAILED = FLAGS.any(axis=1)


@pytest.mark.parametrize(
    ("flags", "decision"),
    [
        (FLAGS.astype(int), FAILED),
        (FLAGS.map({True: "yes", False: None}.get), FAILED),
        (FLAGS * RANDOM.random((600, 3)), FAILED),
        (FLAGS, FAILED ^ (FLAGS.index % 200 == 0)),
        (FLAGS, FLAGS.idxmax(axis=1).where(FAILED, "none")),
    ],
    ids=["flags", "blanks", "costs", "with slips", "several classes"],
)
def test_flags_that_together_give_the_decision_away_are_named(flags, decision):
    cases = pd.concat([OTHERS, flags], axis=1).assign(failed=decision)
    assert prepare(cases, Roles()).giveaways == (("seal", "belt", "motor"),)


def test_flags_that_only_hint_are_not():
    cases = pd.concat([OTHERS, FLAGS], axis=1).assign(failed=FAILED ^ (FLAGS.index % 20 == 0))
    assert prepare(cases, Roles()).giveaways == prepare(cases[:30].drop(columns=FLAGS), Roles()).giveaways == ()


@pytest.mark.parametrize("command", ["mine", "compare -a hrr"])
def test_they_stand_beside_the_figure(cli, command):
    FLAGS.assign(failed=FAILED).to_csv("cases.csv", index=False)
    out = cli(*command.split(), "cases.csv").out
    assert "'seal', 'belt', 'motor' together give the decision away" in out.partition("100%")[2]


def test_one_class_is_refused(cli):
    OTHERS.assign(form=2).to_csv("cases.csv", index=False)
    for command in ("mine cases.csv -o kb.yaml", "mine cases.csv -t form", "compare cases.csv"):
        status, out, err = cli(*command.split())
        assert (status, out, "-t" in err) == (2, "", True)
    with pytest.raises(rx.InputError, match="nothing to learn"):
        rx.mine("cases.csv")


@pytest.mark.parametrize("token", ["N/A", "n/a", "NA", "NULL", "nan", "#N/A"])
def test_a_placeholder_is_no_decision(token):
    cases = pd.DataFrame({"vib": OTHERS.load, "fault": np.where(OTHERS.load > 0, "worn", "ok")})
    cases.loc[:19, "fault"] = token
    kb = rx.mine(cases)
    assert (kb.classes, kb.target().cases, rx.evaluate(kb, cases).cases) == (("ok", "worn"), 580, 580)
    assert rx.update(rx.mine(cases[20:400]), cases).classes == ("ok", "worn")
    named = rx.mine(cases[:400], blank_decision=token)
    assert (
        rx.update(named, cases).target().outcome(token).cases == rx.evaluate(named, cases).per_class.cases[token] == 20
    )


def test_na_among_codes_is_a_code():
    cases = pd.DataFrame({"x": OTHERS.load, "region": ["NA", "EU", "AS"] * 200})
    assert rx.mine(cases).classes == ("AS", "EU", "NA")


def test_a_number_that_is_blank_for_just_one_decision_is_explained(caplog):
    cases = pd.DataFrame({"age": OTHERS.load, "lactate": OTHERS.load.abs().where(FAILED), "ill": FAILED})
    assert prepare(cases, Roles()).giveaways == (("lactate",),)
    assert "'lactate' is blank just where 'ill' is false" in caplog.text
