import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.scale import Scale
from roughexpert.runtime.errors import InputError
from roughexpert.tables.cases import Drawn, Roles, prepare
from roughexpert.tables.reading import read_table

RANDOM = np.random.default_rng(0)
READINGS = RANDOM.normal(50, 10, 60).round(1).tolist()
FAULTS = RANDOM.choice(["bearing", "none"], 60).tolist()


def table(cells, name="x"):
    """The column beside a harmless attribute and a decision."""
    random = np.random.default_rng(len(cells))
    others = {"load": random.normal(size=len(cells)), "fault": random.choice(["a", "b"], len(cells))}
    return pd.DataFrame({name: cells, **others})


def first(cells, **roles):
    column = prepare(table(cells), Roles(**{"exact": True, **roles})).columns[0]
    return column.attribute, column.cells.tolist()


def decided(cells, **roles):
    cases = prepare(pd.DataFrame({"x": np.arange(len(cells)) % 3, "fault": cells}), Roles(**roles))
    return [cases.target.values[k] for k in cases.decision]


@pytest.mark.parametrize(
    "cells",
    [
        [2.0, None, 10.0, 2.0],
        pd.array([2, None, 10, 2], "Int8"),
        pd.array([2, None, 10, 2], "Float32"),
        pd.array([2, None, 10, 2], pd.ArrowDtype(pa.int64())),
        pd.array(["2", "?", " 1e1", "２．０"], "str"),
        pd.array(["2", "n/a", "10", "2"], pd.StringDtype("python")),
        pd.array(["2", "#DIV/0!", "10", "2"], pd.ArrowDtype(pa.string())),
        pd.Categorical(["2", "NA", "10", "2"]),
        pd.Series([2, pd.NA, "10", Decimal(2)], dtype=object),
        pd.Series([b"2", b"?", b"10", b"2"], dtype=object),
        pd.arrays.SparseArray([2, np.nan, 10, 2]),
    ],
)
def test_numbers_of_any_dtype(cells):
    attribute, values = first(cells)
    assert attribute == Attribute("x", "number", range=(2, 10))
    np.testing.assert_array_equal(values, [2, np.nan, 10, 2])


@pytest.mark.parametrize(
    "cells",
    [
        pd.array([True, None, False], "boolean"),
        [True, None, False],
        ["TRUE", "", "false"],
        pd.Categorical([True, None, False]),
    ],
)
def test_booleans_of_any_dtype(cells):
    assert first(cells) == (Attribute("x", "boolean", (False, True)), [2, 0, 1])


@pytest.mark.parametrize(
    ("cells", "labels", "codes"),
    [
        (["none", "NA", "", "?", None], ("NA", "none"), [2, 1, 0, 0, 0]),
        (["007", "7", "010"], ("007", "7", "010"), [1, 2, 3]),
        (["10", "more", "2", "2"], ("2", "10", "more"), [2, 3, 1, 1]),
        (pd.Series([1, 1.0, "1", "1.0", "a", True], dtype=object), ("1", "a", "true"), [1, 1, 1, 1, 2, 3]),
        (["AA", "Aa", "aa", " Aa"], ("AA", "Aa", "aa"), [1, 2, 3, 2]),
        (["no fault", "No  Fault", "no fault ", "worn"], ("no fault", "worn"), [1, 1, 1, 2]),
        (["high", "ｈｉｇｈ", "high", "low"], ("high", "low"), [1, 1, 1, 2]),
        (["é", "e\u0301", "x"], ("x", "é"), [2, 2, 1]),
        (pd.Categorical(["b", "a"], ["unused", "b", "a"]), ("a", "b"), [2, 1]),
        (pd.Categorical([3, 1]), ("1", "3"), [2, 1]),
        (pd.to_datetime(["2024-01-31", None]), ("2024-01-31",), [1, 0]),
        (pd.Series([[1], [2], [1]]), ("[1]", "[2]"), [1, 2, 1]),
    ],
)
def test_categories(cells, labels, codes):
    assert first(cells) == (Attribute("x", "category", labels), codes)


def test_says_what_was_merged(caplog):
    assert first(["High", "HIGH", "High", "low"])[0].values == ("High", "low")
    assert "Merged spellings in 'x': 'HIGH' into 'High'." in caplog.messages


def test_points_out_a_stray_full_stop(caplog):
    assert first(["worn", "worn.", "new"])[0].values == ("new", "worn", "worn.")
    assert "'worn' and 'worn.'" in caplog.text


@given(
    st.lists(st.sampled_from(["a", "A", " a", "b", "B ", "b  c", "B C", "1", "1.0", "01", "", "?", "-"]), min_size=1)
)
def test_training_codes_are_those_that_the_scale_gives(cells):
    attribute, codes = first(cells, types={"x": "category"}, missing=["-"])
    assert codes == [Scale(attribute).code(cell) for cell in cells]
    assert first(cells[::-1], types={"x": "category"}, missing=["-"])[0] == attribute


def test_declared_order_and_types():
    ordered = (Attribute("x", "category", ("low", "medium", "high"), ordered=True), [3, 1, 0])
    assert first(["HIGH", "low", ""], order={"X": ["low", "medium", "high"]}) == ordered
    assert first(pd.Categorical(["high", "low", None], ["low", "medium", "high"], ordered=True)) == ordered
    assert first([3.0, 1.0], types={"x": "category"}) == (Attribute("x", "category", ("1", "3")), [2, 1])
    assert first(["007", "010"], types={"x": "number"})[1] == [7, 10]
    assert first(["yes", "N"], types={"x": "boolean"})[1] == [2, 1]


def test_declared_missing_tokens_and_stand_ins():
    for cells in ([1.5, -999, 4], ["1.5", "-999.0", "4"], ["1.5", "err", "4"]):
        attribute, values = first(cells, missing=["ERR", "-999"])
        assert attribute == Attribute("x", "number", range=(1.5, 4), missing=("-999", "ERR"))
        assert np.isnan(values[1])


@pytest.mark.parametrize("exact", [False, True])
def test_stray_text_is_named_by_row(exact):
    cells = [*READINGS[:6], "ERR", *READINGS[7:11], "<LOD", *READINGS[12:]]
    with pytest.raises(InputError, match=r"'x' holds .* 'ERR' in row 7, '<LOD' in row 12\..*--missing 'ERR'.*--type"):
        prepare(table(cells), Roles(exact=exact))
    assert prepare(table(cells), Roles(ignore=["x"])).set_aside == {"x": "ignored"}


def test_stray_text_keeps_its_row_when_others_are_skipped():
    frame = pd.DataFrame({"x": [*READINGS[:-1], "ERR"], "fault": [None, *FAULTS[1:]]})
    with pytest.raises(InputError, match="'ERR' in row 60"):
        prepare(frame, Roles())
    with pytest.raises(InputError, match="'ERR' in row 591"):
        prepare(frame, Roles(), Drawn(np.arange(60) * 10, 600, 1))


def test_a_few_grades_with_a_rare_word(caplog):
    with pytest.raises(InputError, match="'ERR' in row 61"):
        first([1, 2, 3] * 20 + ["ERR"])
    assert first([1, 2, 3] * 20 + ["more"])[0].values == ("1", "2", "3", "more")
    assert "'more' in row 61" in caplog.text


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("x", range(1, 61), "row counter"),
        ("x", RANDOM.permutation(60) + 5000, "row counter"),
        ("x", [f"WO-{n}" for n in range(60)], "identifier"),
        ("lot", [f"{n:05}" for n in range(60)], "identifier"),
        ("serial no", RANDOM.choice(10**6, 60, replace=False), "identifier"),
        ("PatientID", np.repeat(RANDOM.choice(10**6, 30, replace=False), 2), "identifier"),
        ("case_id", [*range(100, 159), "100a"], "identifier"),
        ("x", pd.date_range("2024-01-01", periods=60, tz="UTC"), "date"),
        ("x", [datetime.date(2024, 1, 1 + n % 5) for n in range(60)], "date"),
        *[
            ("x", pd.date_range("2024-01-28", periods=6).strftime(form).tolist() * 10, "date")
            for form in ("%d.%m.%Y", "%m/%d/%y %H:%M", "%d %b %Y", "%B %d, %Y", "%Y-%m-%dT%H:%M:%SZ", "%Y年%m月%d日")
        ],
        ("timestamp", 1_700_000_000 + 600 * np.arange(60), "date"),
        ("date", 45_000 + np.arange(60) // 3, "date"),
        ("x", [f"operator heard a noise near pump {n % 40}" for n in range(60)], "free text"),
        ("x", ["looked fine to me", "oil on the floor", "call the vendor on Monday", *[""] * 57], "free text"),
        ("x", ["A"] * 60, "constant"),
        ("x", [True] * 60, "constant"),
        ("x", [2.5] * 60, "constant"),
        ("x", [None] * 60, "empty"),
        ("x", ["n/a"] * 60, "empty"),
    ],
)
def test_columns_that_are_set_aside(name, cells, reason, caplog):
    frame = table(cells, name)
    assert prepare(frame, Roles()).set_aside == {name: reason}
    assert f"{name!r} ({reason})" in caplog.text
    assert prepare(frame, Roles(types={name: "category"})).set_aside == {}
    if name != "case_id":
        assert prepare(frame, Roles(exact=True)).set_aside == {}


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("hours", sorted(RANDOM.choice(5000, 60, replace=False))),
        ("temperature", range(40, 100)),
        ("x", sorted(READINGS)),
        ("Reynolds number", RANDOM.choice(10**6, 60, replace=False)),
        ("time to failure", RANDOM.choice(10**5, 60)),
        ("machine_id", [1, 2, 3, 4, 5, 6] * 10),
        ("part", [f"P{n}" for n in range(60)] * 5),
        ("pain", ["intermittent but severe pain at night", "no pain of any kind"] * 30),
        ("age", ["10-19", "20-29", "30-39"] * 20),
        ("version", ["1.2.3", "10.1.12", "2.10.1"] * 20),
        ("flag", ["Y", ""] * 30),
        ("colour", ["red", "green", "blue", "grey"]),
    ],
)
def test_no_false_alarm(name, cells, caplog):
    assert prepare(table(cells, name), Roles()).set_aside == {}
    assert not caplog.messages


def test_a_long_column_is_judged_by_a_sample():
    rows = np.arange(250_000)
    frame = pd.DataFrame({"key": pa.array(rows * 7).cast(pa.string()).to_pandas() + "x", "a": rows % 7, "d": rows % 2})
    assert prepare(frame, Roles()).set_aside == {"key": "identifier"}


def test_a_counter_is_recognised_in_a_sample():
    rows = np.sort(RANDOM.choice(100_000, 500, replace=False))
    assert prepare(table(rows), Roles(), Drawn(rows, 100_000, 0)).set_aside == {"x": "row counter"}
    assert prepare(table(rows), Roles()).set_aside == {}


@pytest.mark.parametrize("echo", [{"bearing": "replaced", "none": ""}, {"bearing": 7, "none": 0}])
def test_a_column_that_gives_the_decision_away_is_kept_but_pointed_out(echo, caplog):
    frame = pd.DataFrame({"x": READINGS, "repair": [echo[fault] for fault in FAULTS], "fault": FAULTS})
    assert len(prepare(frame, Roles()).columns) == 2
    assert [message[:32] for message in caplog.messages] == ["'repair' gives the decision away"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([3, 1, 3], [3, 1, 3]),
        ([3.0, None, 1.0], [3, 1]),
        ([0.5, 1.5, 0.5], [0.5, 1.5, 0.5]),
        ([True, False], [True, False]),
        (["1", "NA", "2"], ["1", "2"]),
        (["007", "7"], ["007", "7"]),
        (["none", "NA", "fault", "fault2", "no fault"], ["none", "fault", "fault2", "no fault"]),
        (pd.Categorical(["b", "a"], ["c", "b", "a"], ordered=True), ["b", "a"]),
        (list(range(26)) * 20, list(range(26)) * 20),
    ],
)
def test_decisions_keep_their_type(cells, expected):
    assert [(type(value), value) for value in decided(cells)] == [(type(value), value) for value in expected]


@pytest.mark.parametrize("cells", [READINGS, list(map(str, READINGS)), range(0, 600, 10), [0.1, 2.5, 3.1, 4.7, 9.9]])
def test_a_continuous_target_is_refused_unless_declared(cells):
    with pytest.raises(InputError, match=r"'fault' is a continuous measurement.*-t"):
        decided(cells)
    assert len(decided(cells, types={"fault": "category"})) == len(cells)


def test_blank_decisions(caplog):
    assert decided([None, "?", *FAULTS]) == FAULTS
    assert "Skipped 2 rows with no decision in 'fault'." in caplog.messages
    log = ["bearing", None, "", "seal"] * 5
    with pytest.raises(InputError, match=r"10 of 20 rows.*--blank-decision healthy.*--blank-decision skip"):
        decided(log)
    assert decided(log, blank_decision="skip") == ["bearing", "seal"] * 5
    assert decided(log, blank_decision="healthy") == ["bearing", "healthy", "healthy", "seal"] * 5
    assert decided([2, None], blank_decision="0") == [2, 0]
    assert decided([2, None], blank_decision="ok") == ["2", "ok"]
    assert decided([True, None], blank_decision="false") == [True, False]


def test_weights_and_the_rows_that_count():
    frame = pd.DataFrame({"x": list("abca"), "fault": ["p", "q", None, "r"], "n": ["2", "0", "", "0.5"]}, index=[7] * 4)
    cases = prepare(frame, Roles(weight="N", exact=True))
    assert (cases.rows.tolist(), cases.length, cases.weight.tolist()) == ([0, 3], 4, [2, 0.5])
    assert (cases.target.values, cases.decision.tolist()) == (("p", "r"), [0, 1])
    assert (cases.columns[0].attribute.values, cases.set_aside) == (("a",), {"n": "weight"})


def test_a_nameless_remark_on_the_right_is_not_the_target():
    frame = pd.DataFrame({"x": [1, 2], "fault": ["a", "b"], "": ["check this", None]})
    assert prepare(frame, Roles()).target.name == "fault"


def test_names_become_text():
    cases = prepare(pd.DataFrame([[1, 2, 3, 4], [2, 1, 4, 3]], columns=[0, " oil\ntemp ", "T", "t"]), Roles(target=0))
    assert [cases.target.name, *(column.attribute.name for column in cases.columns)] == ["0", "oil temp", "T", "t"]


@pytest.mark.parametrize(
    ("change", "roles", "message"),
    [
        (lambda frame: frame[:0], {}, "no rows"),
        (lambda frame: frame[["fault"]], {}, "only one column.*--separator"),
        (lambda frame: frame.set_axis(["x", "x ", "fault"], axis=1), {}, "columns 1 and 2 are both called 'x'"),
        (None, {"target": "falt"}, "no column 'falt'.*Did you mean 'fault'"),
        (None, {"ignore": ["lod"]}, "--ignore.*Did you mean 'load'"),
        (None, {"target": "fault", "ignore": ["fault"]}, "is the target"),
        (None, {"weight": "x"}, "cannot be negative, but 'x' has '-1' in row 2"),
        (lambda frame: frame.assign(x=[1, None, 1]), {"weight": "x"}, "an empty cell in row 2"),
        (lambda frame: frame.assign(x=[1, "many", 1]), {"weight": "x"}, "--weight needs.*'many' in row 2"),
        (lambda frame: frame.assign(x=0), {"weight": "x"}, "Every weight"),
        (lambda frame: frame.assign(fault=None), {}, "empty in every row"),
        (None, {"types": {"x": "numbr"}}, "Did you mean 'number'"),
        (None, {"types": {"x": "boolean"}}, "'-1' in row 2"),
        (None, {"order": {"x": ["1", "2"]}}, "leaves out '-1'"),
        (None, {"order": {"x": ["1", "1"]}}, "twice"),
        (lambda _: pd.DataFrame({"x": 1, "y": [f"k{n}" for n in range(2001)]}), {}, "the limit is 2,000"),
    ],
)
def test_errors(change, roles, message):
    frame = table([1, -1, 2])
    with pytest.raises(InputError, match=message):
        prepare(change(frame) if change else frame, Roles(**roles))


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet", "jsonl"])
@pytest.mark.parametrize("exact", [False, True])
def test_a_frame_and_its_file_give_the_same_cases(tmp_path, suffix, exact):
    frame = pd.DataFrame(
        {
            "when": pd.date_range("2024-01-01", periods=60),
            "reading": [None, *READINGS[1:]],
            "count": pd.array([None, 1, 2] * 20, "Int64"),
            "running": pd.array([True, False, None] * 20, "boolean"),
            "site": pd.Categorical(["Zürich", "北京", None, "none"] * 15),
            "fault": [1, 2, 2, 3] * 15,
        }
    )
    path = tmp_path / f"cases.{suffix}"
    if suffix == "jsonl":
        frame.assign(when=frame["when"].astype(str)).to_json(path, orient="records", lines=True)
    else:
        {"csv": frame.to_csv, "xlsx": frame.to_excel, "parquet": frame.to_parquet}[suffix](path, index=False)
    ours, theirs = (prepare(source, Roles(exact=exact)) for source in (frame, read_table(path)))
    assert (repr(ours.target), ours.set_aside) == (repr(theirs.target), theirs.set_aside)
    for one, other in zip(ours.columns, theirs.columns, strict=True):
        assert repr(one.attribute) == repr(other.attribute)
        np.testing.assert_array_equal(one.cells, other.cells)
