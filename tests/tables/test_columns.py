import datetime
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import roughexpert as rx
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.quantities import label_and_unit
from roughexpert.knowledge.scale import MISSING, Scale
from roughexpert.runtime.errors import InputError
from roughexpert.tables.columns import Source, attribute_column
from roughexpert.tables.distinct import array_of
from roughexpert.tables.float32 import widened
from roughexpert.tables.matching import measurements, spans

READINGS = [round(40 + 1.7 * n, 1) for n in range(40)]


def column(cells, name="x", exact=False, **declared):
    return attribute_column(Source(name, array_of(pd.Series(cells)), range(1, len(cells) + 1), **declared), exact)


def in_unit(unit, **more):
    return Scale(Attribute("x", "number", unit=unit, **more), (0.3, 0.5, 1000.0))


@pytest.mark.parametrize(
    ("spelling", "unit"),
    [
        ("{} °C", "°C"),
        ("{}%", "%"),
        ("${}", "$"),
        ("{}V", "V"),
        ("{}\u00a0mg/dL", "mg/dL"),
        ("{} 1/min", "1/min"),
        ("{} x10^9/L", "x10^9/L"),
        ("{} Stück", "Stück"),
    ],
)
def test_numbers_with_one_unit(spelling, unit):
    found = column([*map(spelling.format, READINGS), "0", "NA"])
    assert (found.attribute.type, found.attribute.unit) == ("number", unit)
    np.testing.assert_array_equal(found.cells, [*READINGS, 0, np.nan])


def test_a_unit_in_several_spellings_or_in_few_cells():
    assert column(["95 °C", "84°C", "70 deg C", "60 ℃"]).cells.tolist() == [95, 84, 70, 60]
    assert column(["1 day", "2 days", "3 days"]).attribute.unit == "days"
    assert column(["12 V", "24 V"] * 9).attribute.unit == "V"
    assert column([*READINGS, "55 bar"]).attribute.unit == "bar"


@pytest.mark.parametrize(
    ("name", "cells", "message"),
    [
        ("x", ["95 °C", "84 °C", "203 °F"], "mixes units.* in °C.*'203 °F' in row 3"),
        ("x", [f"{n} {'mM'[n % 3 == 0]}W" for n in range(40)], "mixes units.* in mW"),
        ("x", [f"{n} {'CF'[n % 3 == 0]}" for n in range(40)], "mixes units.* in C"),
        ("x (°C)", [*READINGS, "60 °F"], "mixes units"),
        ("x", [*(f"{n} bar" for n in READINGS), "ERR"], "numbers in bar, but also 'ERR'"),
        ("x", [*READINGS, "0.06 kW"], "'0.06 kW' in row 41"),
        ("x", [*READINGS, "55 H"], "'55 H' in row 41"),
        ("x", [*READINGS, "<0.5", "<LOD"], "also '<LOD' in row 42"),
    ],
)
def test_mixed_units_and_other_text_are_errors(name, cells, message):
    with pytest.raises(InputError, match=message):
        column(cells, name)


@pytest.mark.parametrize(
    "labels",
    [
        ["1A", "2A", "2B", "3C"],
        ["2WD", "4WD"],
        ["1st", "2nd", "3rd"],
        ["6 months", "1 year", "2 years"],
        ["<30", "30-60", ">60"],
        ["<=50K", ">50K"],
        ["0", "1+", "2+", "3+"],
        [f"{row}{seat}" for row in range(1, 30) for seat in "ABCDEF"],
        [f"{hour}:30" for hour in range(24)],
    ],
)
def test_labels_that_merely_hold_numbers(labels):
    assert set(column(labels * 10).attribute.values) == set(labels)


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Torque [Nm]", ("Torque", "Nm")),
        ("Air temperature [K]", ("Air temperature", "K")),
        ("temp (°C)", ("temp", "°C")),
        ("flow_(m³/h)", ("flow", "m³/h")),
        ("eGFR (mL/min/1.73m2)", ("eGFR", "mL/min/1.73m2")),
        ("time (s)", ("time", "s")),
        *[(name, (None, None)) for name in ("area (mean)", "hearing (L)", "symptom(s)", "x[0]", "x (1)", "[K]")],
    ],
)
def test_a_unit_in_the_header(name, parts):
    assert label_and_unit(name) == parts


def test_a_rule_says_its_unit_once_and_new_cases_may_carry_it():
    faults = ["hot" if reading > 90 else "ok" for reading in READINGS] * 3
    for name, cells in (("temp (°C)", READINGS), ("temp", [f"{reading} °C" for reading in READINGS])):
        kb = rx.mine(pd.DataFrame({name: cells * 3, "fault": faults}))
        assert all(str(rule).startswith("If temp is") and str(rule).count("°C") == 1 for rule in kb.rules)
        engine, new = rx.Engine(kb), pd.DataFrame({name: ["105 °C", "105", "50°C"]})
        assert engine.predict(new)["decision"].tolist() == ["hot", "hot", "ok"]
        assert [engine.diagnose(case).decision for case in new.to_dict("records")] == ["hot", "hot", "ok"]
        with pytest.raises(InputError, match="numbers in °C, but has '105 °F' in row 1"):
            engine.predict(pd.DataFrame({name: ["105 °F"]}))
        with pytest.raises(InputError, match="'105 °F'"):
            engine.diagnose({name: "105 °F"})


@pytest.mark.parametrize("cell", ["12 bar", "7%", "1e", "<", "<>1", "--1 °C", "1,5", "8:30"])
def test_an_attribute_with_no_unit_takes_none(cell):
    with pytest.raises(ValueError):  # noqa: PT011
        in_unit(None).number(cell)


def test_durations():
    hours = [f"{5 * n}:30" for n in range(12)]
    assert (column(hours).attribute.unit, column(hours).cells[1]) == ("h", 5.5)
    assert column(pd.to_timedelta([90, None], unit="s")).attribute.unit == "s"
    assert column(pd.to_timedelta([90, 30], unit="min"), "run [h]").cells.tolist() == [1.5, 0.5]
    assert [in_unit("min").number(cell) for cell in (datetime.timedelta(hours=2), "2:00", "0:01:30")] == [120, 120, 1.5]


def test_censored_results():
    scale = in_unit("ng/mL", missing=("<0",))
    cells = ["<0.5", "≤ 0.5 ng/ml", ">1000", ">=1000", "0.4", 0.4, None, "<0"]
    assert [scale.code(cell) for cell in cells] == [2, 2, 4, 3, 2, 2, MISSING, MISSING]
    expected = [
        (-math.inf, 0.5),
        (-math.inf, math.nextafter(0.5, 1)),
        (1000, math.inf),
        (math.nextafter(1000, 0), math.inf),
        *[None] * 4,
    ]
    assert list(map(scale.span, cells)) == expected
    ends = np.transpose([span or (np.nan, np.nan) for span in expected])
    np.testing.assert_array_equal(spans(pd.Series(cells), scale), ends)
    assert spans(pd.Series(["1", "2"]), scale) is spans(pd.Series([1.0]), scale) is None


def test_a_rule_on_censored_results_names_the_limit():
    results = ["<0.5"] * 30 + [f"{0.5 + n % 15 / 10:.1f}" for n in range(60)]
    cases = pd.DataFrame({"troponin": results, "d": ["low"] * 30 + ["high"] * 60})
    kb = rx.mine(cases)
    assert {str(rule.conditions[0]) for rule in kb.rules} & {"troponin is below 0.5", "troponin is at least 0.5"}
    assert rx.Engine(kb).predict(cases)["decision"].tolist() == cases["d"].tolist()
    assert kb.attributes["troponin"].range == (0.5, 1.9)
    assert rx.mine(cases.replace("1.9", ">2.1")).attributes["troponin"].range == (0.5, 2.1)
    assert "<0.5" in column(results, exact=True).attribute.values


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("x", ["2.1", "2.10", "2.9"]),
        ("x", ["250.1", "250.10", "V45.1"]),
        ("firmware", ["2.8", "2.9", "2.10"]),
        ("ICD9", [f"{code}.{end}" for code in range(250, 290) for end in ("0", "00", "1", "10")]),
        ("zip", [f"{37 * n:05}" for n in range(100)]),
        ("x", [f"{n:03}" for n in range(30)]),
        ("x", ["AA", "Aa", "aa", "unknown"]),
        ("x", ["AABB", "AaBb", "aabb", "failed"]),
        ("x", ["R", "r", "n/a"]),
    ],
)
def test_codes_stay_apart(name, labels):
    found = column(labels * 5, name)
    assert sorted(found.attribute.values) == sorted(labels)
    assert [Scale(found.attribute).code(f" {label}") for label in labels] == found.cells[: len(labels)].tolist()


def test_spellings_that_are_no_codes():
    assert column([f"{7 * n:05}" for n in range(100)], "hours").cells.tolist() == list(range(0, 700, 7))
    assert column(["0.25", "0.50", "1.0"] * 5).attribute.type == "number"
    assert column(["7.1", "7.10", "7.2", "7.20", "7.3", "7.30"] * 5).attribute.type == "number"
    assert column(["ok", "ok", "OK", "unknown"]).attribute.values == ("ok", "unknown")


@pytest.mark.parametrize(
    ("known", "meanings"),
    [
        (["010", "020", "110"], {"10": "010", 10.0: "010", "0010": "010", "11": None}),
        (["007", "7"], {"7": "7", "07": None}),
        (["2.10", "2.9"], {"2.1": "2.10", "2,9": "2.9"}),
        (["no", "yes", "unknown"], {"N": "no", "FALSE": "no", "0": "no", False: "no", 1.0: "yes", "2": None}),
        (["0", "1"], {"yes": "1"}),
        (["Y"], {"true": "Y", "no": None}),
        (["F", "M"], {"0": None, "no": None}),
        (["N", "S", "Y"], {"no": None}),
        (["0", "1", "2"], {"yes": None}),
        (["no", "mild", "severe"], {"N": None}),
    ],
)
def test_a_value_that_can_mean_only_one_category(known, meanings):
    scale = Scale(Attribute("x", "category", tuple(known)))
    assert {cell: [None, *known, None][scale.code(cell)] for cell in meanings} == meanings


def test_zero_and_one_read_as_no_and_yes():
    found = column([0, 1, None])
    assert (found.attribute, found.cells.tolist()) == (Attribute("x", "boolean", (False, True)), [1, 2, MISSING])
    assert found.cells.dtype == np.int32
    others = [
        column([0, 1], exact=True),
        column([0, 1], kind="number"),
        column([0, 1] * 99 + [2]),
        column([0, 1], "x [V]"),
    ]
    assert {other.attribute.type for other in others} == {"number"}


@given(st.lists(st.floats(width=32) | st.integers(-(10**7), 10**7).map(lambda n: n / 1000)))
def test_a_float32_is_the_decimal_that_it_prints_as(numbers):
    cells = np.array(numbers, np.float32)
    expected = [float(str(cell)) for cell in cells]
    np.testing.assert_array_equal(widened(cells), expected)
    np.testing.assert_array_equal([in_unit(None).number(cell) for cell in cells], expected)
    for kind in ("float32", "Float32", "float32[pyarrow]", "category"):
        np.testing.assert_array_equal(measurements(pd.Series(cells).astype(kind), in_unit(None)), expected)


def test_mining_reads_flags_as_no_and_yes_and_takes_a_files_own_weights(saved):
    start = "@relation r\n@attribute hot numeric\n@attribute fault {0,1}\n@data\n"
    kb = rx.mine(saved(start + "0,0,{3}\n1,1,{2}\n" * 20, "cases.arff"))
    assert {(str(rule), rule.support) for rule in kb.rules} <= {
        ("If hot is yes, then fault is 1.", 40),
        ("If hot is no, then fault is 0.", 60),
    }
    assert (bool(kb.rules), list(kb.attributes)) == (True, ["hot", "fault"])
