import numpy as np
import pandas as pd
import pytest

import roughexpert as rx
from roughexpert.tables.cases import Roles, prepare

RANDOM = np.random.default_rng(0)
PATIENT = np.arange(320) // 4
VISITS = pd.DataFrame(RANDOM.normal(size=(80, 6))[PATIENT] + RANDOM.normal(size=(320, 6)) / 30).round(2).add_prefix("m")
VISITS["y"] = RANDOM.choice(["sick", "well"], 80)[PATIENT]
UNIT, CYCLE = np.divmod(np.arange(1800), 60)
LOG = pd.DataFrame(RANDOM.normal(size=(30, 4))[UNIT] + RANDOM.normal(size=(1800, 4)) + CYCLE[:, None] / 60).add_prefix(
    "s"
)
LOG = LOG.assign(state=np.where(CYCLE > 50, "failing", "ok"))
LOG.insert(0, "cycle", CYCLE + 1)
PLAIN = pd.DataFrame(RANDOM.normal(size=(1800, 3))).add_prefix("m").assign(y=RANDOM.choice(["a", "b"], 1800))


def led_by(name, cells, rest):
    return pd.concat([pd.DataFrame({name: cells}), rest], axis=1)


def identifier(cases, **roles):
    return prepare(cases, Roles(**roles)).identifier


@pytest.mark.parametrize("name", ["patient_id", "Patient", "PatientNo", "MRN", "potilas"])
@pytest.mark.parametrize(
    "cells",
    [PATIENT, PATIENT * 7919 % 9973 + 400_000, [f"P{n:03}" for n in PATIENT], [f"{n * 31:x}son" for n in PATIENT]],
    ids=["serial", "long", "labels", "names"],
)
def test_visits_are_grouped_whatever_the_column_is_called(name, cells):
    cases = led_by(name, cells, VISITS)
    assert identifier(cases) == identifier(cases.sample(frac=1, random_state=0)) == name


@pytest.mark.parametrize("name", ["unit", "Engine No.", "machineID", "Maschinennummer", "moottori"])
def test_a_log_is_grouped_in_any_order(name):
    cases = led_by(name, UNIT + 1, LOG)
    for ordered in (cases, cases.sort_values("cycle"), cases.sample(frac=1, random_state=0)):
        found = prepare(ordered, Roles())
        assert (found.identifier, found.set_aside) == (name, {name: "identifier"})


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("unit", ["ICU", "ER", "ward", "lab", "day", "burns", "stroke", "renal", "cardiac"]),
        ("engine", range(1000, 3000, 200)),
        ("bearing", range(360)),
        ("patient_age", range(90)),
        ("hour", range(24)),
        ("admission_type_id", range(1, 9)),
        ("visit_number", range(1, 7)),
        ("error", [f"E{n}" for n in range(1, 40)]),
        ("score", range(40)),
    ],
)
def test_measurements_and_categories_stay(name, values):
    cases = led_by(name, np.random.default_rng(1).choice(list(values), 1800), PLAIN)
    assert identifier(cases) is identifier(cases.sort_values(name)) is None


def test_a_number_that_others_rise_with_is_no_identifier():
    assert identifier(led_by("load", UNIT, PLAIN.assign(m0=UNIT * 1.5, m1=UNIT + PLAIN.m1))) is None


def test_of_several_identifiers_the_patient_splits():
    others = {"visit_id": np.arange(320) // 2, "doctor_id": RANDOM.integers(30, size=320), "hospital_id": PATIENT // 16}
    assert identifier(pd.concat([pd.DataFrame(others), led_by("patient_id", PATIENT, VISITS)], axis=1)) == "patient_id"


def test_the_estimate_is_by_patient_unless_a_type_is_declared(cli):
    led_by("patient", PATIENT, VISITS).to_csv("visits.csv", index=False)
    _, out, err = cli("mine", "visits.csv", "-o", "kb.yaml")
    assert ("grouped by patient" in out, "--type patient=category" in err, "better than always" in out) == (True,) * 3
    assert "patient" not in rx.load("kb.yaml").attributes
    accuracy = [
        rx.compare("visits.csv", algorithms="compact", **given)["accuracy"].item()
        for given in ({}, {"ignore": "patient"}, {"types": {"patient": "category"}})
    ]
    assert accuracy[0] == accuracy[1] < 0.65 < 0.75 < accuracy[2]
