import datetime
import pickle
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import pytest
from pandas.testing import assert_frame_equal

from roughexpert.runtime.errors import InputError
from roughexpert.tables import limits, parquet
from roughexpert.tables.reading import Format, read_chunks, read_table


def lists(frame):
    return frame.astype(object).where(frame.notna(), None).to_dict("list")


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["A cover sheet"])
    sheet = book.create_sheet("Cases")
    for row in [
        [None, "Pump log"],
        [],
        [None, "code", "x", "typed", "when", "ok", "fault"],
        [None, 7, 1.234, "1,5", datetime.datetime(2024, 1, 31), True, "none"],
        [],
        [None, 12, "#DIV/0!", 2.125, datetime.datetime(2024, 2, 1, 8, 30), False],
        [None, 12, 3, "2,5"],
    ]:
        sheet.append(row)
    sheet["B4"].number_format = "000"
    book.create_sheet("2024").append(["a", "b"])
    book["2024"].append([1, 2])
    book.save(path := tmp_path / "cases.xlsx")
    return path


def test_a_sheet_as_people_lay_it_out(workbook, caplog):
    assert lists(read_table(workbook)) == {
        "code": ["007", "12", "12"],
        "x": [1.234, None, 3],
        "typed": [1.5, 2.125, 2.5],
        "when": ["2024-01-31", "2024-02-01 08:30:00", None],
        "ok": [True, False, None],
        "fault": ["none", None, None],
    }
    assert "Read the sheet 'Cases'. The workbook also has 'Sheet', '2024'; choose one with --sheet." in caplog.messages


def test_choosing_a_sheet(workbook):
    assert [list(read_table(workbook, sheet=sheet)) for sheet in ("2024", 3, "3")] == [["a", "b"]] * 3
    with pytest.raises(InputError, match=r"no such sheet\. Did you mean 'Cases'"):
        read_table(workbook, sheet="case")
    with pytest.raises(InputError, match="no rows"):
        read_table(workbook, sheet=1)


def test_a_late_remark_beside_a_sheet_is_told_and_skipped(tmp_path, caplog):
    book = openpyxl.Workbook()
    for row in [["x", "fault"], *[[1, "a"]] * 150, [2, "b", "check this"], [None, None, "and this"]]:
        book.active.append(row)
    book.save(path := tmp_path / "cases.xlsx")
    assert read_table(path).shape == (151, 2)
    assert "first on line 152" in caplog.text


def repacked(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, change(content) if name.endswith("sheet2.xml") else content)
    return path


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda xml: xml + b" " * 2 * limits.SMALL_WORKBOOK, "unpacks to 32 MB"),
        (lambda xml: xml.replace(b'<row r="7"', b'<row r="99999999999"'), "limit of 1,048,576 rows"),
        (lambda xml: xml[:-200], "not a readable .xlsx"),
    ],
)
def test_workbooks_that_are_refused(workbook, change, message):
    with pytest.raises(InputError, match=message):
        read_table(repacked(workbook, change))


def test_json_lines(saved):
    path = saved('{"x": 1.234, "code": "007"}\n\n{"late": true, "x": null}\n{"x ": "2", "code": [1]}\n', "cases.txt")
    assert lists(read_table(path)) == {
        "x": [1.234, None, 2],
        "code": ["007", None, '["1"]'],
        "late": [None, True, None],
    }


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{x}", "is not JSON"),
        ("[1]", "is not a JSON object"),
        ('{"x": 1, "x": 2}', "duplicate"),
        ("[" * 10**5, "nested"),
    ],
    ids=range(4),
)
def test_bad_json_lines(saved, line, message):
    with pytest.raises(InputError, match=f"Line 2 .*{message}"):
        read_table(saved(f'{{"x": 1}}\n{line}\n', "cases.jsonl"))


ARFF = """\
% Pumps
@RELATION pumps
@attribute 'oil temp' REAL
@attribute grade{1,2,3}
@attribute remark string
@attribute fault {none, 'worn, \\'badly\\''}
@data
80.5, 2, "50% of it", none  % a comment
?,?,it's,'worn, \\'badly\\''
{1 3, 2 'a, b'}
"""


def test_arff(saved):
    frame = read_table(saved(ARFF, "cases.arff"))
    assert lists(frame) == {
        "oil temp": [80.5, None, 0],
        "grade": [2, None, 3],
        "remark": ["50% of it", "it's", "a, b"],
        "fault": ["none", "worn, 'badly'", "none"],
    }
    assert frame["grade"].cat.categories.dtype.kind == "i"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (ARFF + "1,2\n", "Line 11 has 2 values, but there are 4"),
        (ARFF + "{9 1}\n", "Line 11 has '9 1'"),
        (ARFF.replace("string", "relational"), "Line 5"),
        (ARFF.partition("@data")[0], "no @data"),
        ("@relation r\n@data\n{}\n", "no @attribute"),
    ],
    ids=range(5),
)
def test_bad_arff(saved, content, message):
    with pytest.raises(InputError, match=message):
        read_table(saved(content, "cases.arff"))


CASES = pd.DataFrame(
    {
        "x": [1.5, -999, None, 4],
        "site": ["north", "north", "south", "south"],
        "level": pd.Categorical(["low", "high", None, "low"], ["low", "high"], ordered=True),
        "n": pd.array([2**60 + 1, None, 3, 4], "Int64"),
        "fault": ["007", "ERR", None, "none"],
    }
)


@pytest.mark.parametrize("options", [{}, {"row_group_size": 1}, {"partition_cols": ["site"]}])
def test_parquet_whole_in_chunks_and_in_pieces(tmp_path, options, monkeypatch):
    monkeypatch.setattr(parquet, "_PIECE_CELLS", 10)
    CASES.to_parquet(path := tmp_path / "cases", **options)
    assert_frame_equal(read_table(path), CASES)
    format = Format(missing=["err", "-999"])
    expected = lists(CASES) | {"x": [1.5, None, None, 4], "fault": ["007", None, None, "none"]}
    assert lists(read_table(path, missing=format.missing)) == expected
    pieces = pickle.loads(pickle.dumps(parquet.parquet_pieces(path, format)))
    assert len(pieces) == 1 + bool(options)
    for parts in (read_chunks(path, format), [piece.read() for piece in pieces]):
        joined = pd.concat(parts)
        assert (lists(joined), joined.index.tolist()) == (expected, [0, 1, 2, 3])
    assert lists(pd.concat(piece.read(["SITE"]) for piece in pieces)) == {"site": expected["site"]}
    assert lists(pd.concat(read_chunks(path, format, ["site"]))) == {"site": expected["site"]}


def test_a_folder_whose_files_differ(tmp_path):
    for name, columns in {"year=2023/a": {"x": [1], "d": [None]}, "year=2024/a": {"x": [1.5], "d": ["p"]}}.items():
        (tmp_path / name).parent.mkdir()
        pq.write_table(pa.table(columns), tmp_path / name)
    (tmp_path / "_SUCCESS").touch()
    assert list(lists(read_table(tmp_path)).items()) == [("year", [2023, 2024]), ("x", [1, 1.5]), ("d", [None, "p"])]
    pq.write_table(pa.table({"x": ["text"]}), tmp_path / "year=2024/b")
    with pytest.raises(InputError, match=r"cannot be read.*x"):
        read_table(tmp_path)


def test_an_index_is_never_the_last_column(tmp_path):
    CASES.set_index("site").to_parquet(path := tmp_path / "cases.parquet")
    assert list(read_table(path)) == ["site", "x", "level", "n", "fault"]
    CASES.iloc[[2, 0, 1]].to_parquet(path)
    assert list(read_table(path)) == list(CASES)


def test_long_text_columns_are_dictionaries(tmp_path):
    words = pa.array(["stable", "unstable"]).take(np.arange(300_000) % 2)
    pq.write_table(pa.table({"phase": words}), path := tmp_path / "cases.parquet", row_group_size=100_000)
    cells = read_table(path)["phase"]
    assert cells.dtype == "category"
    assert cells[-2:].tolist() == ["stable", "unstable"]


def test_parquet_that_is_refused(tmp_path, monkeypatch, saved):
    with pytest.raises(InputError, match="folder is empty"):
        read_table(tmp_path)
    CASES[:0].to_parquet(path := tmp_path / "cases.parquet")
    with pytest.raises(InputError, match="no rows"):
        read_table(path)
    CASES.to_parquet(path)
    with pytest.raises(InputError, match="cannot be read"):
        read_table(saved(path.read_bytes()[:-9], "cut.parquet"))
    monkeypatch.setattr(limits, "MAX_CELLS", 19)
    with pytest.raises(InputError, match="too large"):
        read_table(path)
    assert parquet.parquet_pieces(saved("x,y\n1,2\n"), Format()) is None


@pytest.mark.parametrize(
    "sites", [["007", "010", "021"], ["7", "007", "a b/c"], [7, 10, None], ["2.1", "2.10", "2.9"]], ids=range(4)
)
def test_partition_keys_are_what_one_file_would_hold(tmp_path, sites):
    table = pa.table({"site": sites, "x": [1, 2, 3]})
    pq.write_to_dataset(table, tmp_path / "site=all" / "cases", partition_cols=["site"])
    assert lists(read_table(tmp_path / "site=all" / "cases").sort_values("x")) == table.to_pydict()


def test_a_float32_meets_the_threshold_that_it_prints_as(tmp_path):
    pq.write_table(pa.table({"x": pa.array([0.1, None, 0.3], pa.float32())}), path := tmp_path / "cases.parquet")
    assert lists(read_table(path)) == lists(next(read_chunks(path, Format()))) == {"x": [0.1, None, 0.3]}


@pytest.mark.parametrize(
    "rows", ["1,good\n9,worn,", "1\tgood\n9\tworn", "1  good % ok\n9 'worn'", "{0 1}\n{0 9,1 worn}"]
)
def test_arff_as_weka_parts_it(saved, rows):
    start = "@relation r\n@attribute v numeric\n@attribute f {good worn}\n@data\n"
    assert lists(read_table(saved(start + rows, "cases.arff"))) == {"v": [1, 9], "f": ["good", "worn"]}
    frame = read_table(saved(start + rows.removesuffix(",") + ", {2.5}", "cases.arff"))
    assert lists(frame) == {"instance weight": [1, 2.5], "v": [1, 9], "f": ["good", "worn"]}
    assert frame.attrs == {"weight": "instance weight"}


@pytest.mark.parametrize(
    "header", ["d\td\tc\ts\n\tclass\t\tmeta", "1 2\tgood worn\tcontinuous\tstring\n\tc\tunit=mm"], ids=["short", "long"]
)
def test_oranges_three_rows(saved, header):
    path = saved(f"grade\tfault\tgap\tsite\n{header}\n1\tgood\t0.5\tnorth\n2\tworn\t?\tsouth\n", "cases.tab")
    frame = read_table(path)
    assert list(lists(frame).items()) == [("grade", [1, 2]), ("gap", [0.5, None]), ("fault", ["good", "worn"])]
    assert frame["grade"].dtype == "category"
    assert "site" in read_table(path, text=["site"])
    assert "site" in next(read_chunks(path, Format()))


def test_rows_of_single_letters_are_cases(saved):
    assert len(read_table(saved("shape,colour\nc,s\nw,c\nx,y\n"))) == 3


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('{"site": "north", "cases": [{"x": 1}, {"x": 2}]}', {"x": [1, 2]}),
        ('{\n  "x": 1\n}', {"x": [1]}),
        ('[{"x": 1}, 2]', "Item 2 is not a JSON object"),
        ('[\n{"x": 1},\n{x}]', "Line 3 is not JSON"),
        ('{"x": {"0": 1}, "y": {"0": 2}}', "by column"),
        ("[]", "empty"),
        ("".join(f'{{"k{n}": 1}}\n' for n in range(19_000)), "19,000 cases have 19,000 different keys"),
    ],
    ids=range(7),
)
def test_json_documents(saved, content, expected):
    if isinstance(expected, dict):
        assert lists(read_table(saved(content, "cases.json"))) == expected
    else:
        with pytest.raises(InputError, match=expected):
            read_table(saved(content, "cases.json"))


SURVEY = pd.DataFrame(
    {"v": [0.1, None, 3], "pain": [0, 4, 7], "load": [3, 1, 2], "code": ["007", "", "010"], "f": [0, 1, 0]}
)
LABELS = {"pain": {0: "none"}, "load": {1: "low", 2: "medium", 3: "high"}, "f": {0: "good", 1: "usé"}}


@pytest.mark.parametrize("kind", ["sav", "dta"])
def test_spss_and_stata_with_their_value_labels(tmp_path, kind, caplog):
    getattr(pyreadstat, f"write_{kind}")(SURVEY, path := tmp_path / "cases", variable_value_labels=LABELS)
    expected = lists(SURVEY) | {
        "load": ["high", "low", "medium"],
        "code": ["007", None, "010"],
        "f": ["good", "usé", "good"],
    }
    assert lists(read_table(path)) == lists(next(read_chunks(path, Format(), numbers=["v", "pain"]))) == expected
    assert "'pain' is read without its labels, by which 0 is 'none'" in caplog.text
    path.write_bytes(path.read_bytes()[:300])
    with pytest.raises(InputError, match="not a readable S"):
        read_table(path)


def test_spss_ordinal_variables_and_declared_missing_values(tmp_path):
    declared = {"variable_measure": {"load": "ordinal"}, "missing_ranges": {"pain": [0]}, "compress": True}
    pyreadstat.write_sav(SURVEY, path := tmp_path / "cases.zsav", variable_value_labels=LABELS, **declared)
    frame = read_table(path)
    assert (frame["load"].cat.ordered, list(frame["load"].cat.categories)) == (True, ["low", "medium", "high"])
    assert lists(frame)["pain"] == [None, 4, 7]


def test_statas_floats_and_dates(tmp_path):
    frame = pd.DataFrame({"v": np.float32([0.1, 0.3]), "when": pd.to_datetime(["2024-01-31", None])})
    frame.to_stata(path := tmp_path / "cases.dta", write_index=False, convert_dates={"when": "td"})
    assert lists(read_table(path)) == {"v": [0.1, 0.3], "when": ["2024-01-31", None]}


@pytest.mark.parametrize(("suffix", "write"), [("xpt", pyreadstat.write_xport), ("por", pyreadstat.write_por)])
def test_transport_files(tmp_path, suffix, write):
    write(pd.DataFrame({"V": [0.5, None], "F": ["good", "worn"]}), path := tmp_path / f"cases.{suffix}")
    assert lists(read_table(path)) == {"V": [0.5, None], "F": ["good", "worn"]}


@pytest.mark.parametrize("header", ["a\tb\nd\td\n\t\n", "a\tb\n\t\n\tclass\n", "Pumps\n\na\tb\n\nd\td\n\tclass\n"])
def test_oranges_header_with_empty_lines_or_a_title(saved, header):
    assert lists(read_table(saved(header + "x\ty\nz\ty\n", "cases.tab"))) == {"a": ["x", "z"], "b": ["y", "y"]}
