import bz2
import csv
import gzip
import io
import lzma
import os
import subprocess
import sys
import threading
import zipfile

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from roughexpert.knowledge.values import number
from roughexpert.runtime.errors import InputError
from roughexpert.tables import limits
from roughexpert.tables.formats import arrow_csv, compression, decoding
from roughexpert.tables.reading import Format, read_chunks, read_table
from roughexpert.tables.writing import table_writer

CLEAN = """\
vibration,speed,phase,fault
1.5,1200,stable,none
7.25,950,"loose, noisy",bearing
,3600,stable,none
-0.5,1480,stable,bearing
"""
EXPECTED = pd.DataFrame(
    {
        "vibration": [1.5, 7.25, None, -0.5],
        "speed": [1200, 950, 3600, 1480],
        "phase": ["stable", "loose, noisy", "stable", "stable"],
        "fault": ["none", "bearing", "none", "bearing"],
    }
)
HEADER, BODY = CLEAN.split("\n", 1)


def rewritten(separator=",", cell=str, **dialect):
    out = io.StringIO()
    rows = [list(map(cell, row)) for row in csv.reader(io.StringIO(CLEAN))]
    csv.writer(out, delimiter=separator, **dialect).writerows(rows)
    return out.getvalue()


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def local(gap, mark):
    def spell(cell):
        number = cell.lstrip("-")[:1].isdigit()
        return f"{float(cell):,g}".translate({ord(","): gap, ord("."): mark}) if number else cell

    return spell


VARIANTS = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "semicolons": rewritten(";"),
    "tabs": rewritten("\t"),
    "bars": rewritten("|"),
    "single spaces": rewritten(" ", cell=lambda cell: cell or "?"),
    "aligned with spaces": "".join(
        "".join(f"{cell or '?':>14}" for cell in row) + "  \n" for row in csv.reader(io.StringIO(CLEAN))
    ),
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode("utf-16")),
    "xz": lzma.compress(CLEAN.encode()),
    "zstd": pa.compress(CLEAN.encode(), "zstd", asbytes=True),
    "zip": zipped({"log/cases.csv": CLEAN, "__MACOSX/._cases.csv": "x"}),
    "gzipped Parquet": gzip.compress(EXPECTED.to_parquet()),
    "JSON array": EXPECTED.to_json(orient="records"),
    "indented JSON array": EXPECTED.to_json(orient="records", indent=2),
    "all quoted": rewritten(quoting=csv.QUOTE_ALL),
    "spaces": rewritten(cell=" {}\u00a0".format),
    "space before a quote": CLEAN.replace(',"', ', "'),
    "decimal commas": rewritten(";", local("", ",")),
    "quoted decimal commas": rewritten(",", local("", ",")),
    "thousands commas": rewritten(",", local(",", ".")),
    "thousands points": rewritten(";", local(".", ",")),
    "thousands spaces": rewritten("\t", local("\u202f", ",")),
    "thousands apostrophes": rewritten(";", local("'", ".")),
    "typographic minus": CLEAN.replace("-", "−"),
    "title": "Pump log, March\n\n" + CLEAN,
    "padded title": "Pump log;;;\nExported:;2024-03-01;;\n;;;\n" + rewritten(";"),
    "title as wide as the table": "Pumps, north yard, March, draft\n\n" + CLEAN,
    "separator hint": "sep=;\n" + rewritten(";"),
    "group names": "sensors,,state,\n" + CLEAN,
    "repeated group names": "sensors,sensors,state,state\n" + CLEAN,
    "units": f"{HEADER}\nmm/s,rpm,,\n{BODY}",
    "totals": CLEAN + "Total,7230,,\n",
    "repeated header": CLEAN.replace("\n,3600", f"\n{HEADER}\n,3600"),
    "empty rows": CLEAN.replace("none\n", "none\n\n,,,\n  \n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "separator after each case": HEADER + "\n" + BODY.replace("\n", ",\n"),
    **{token: CLEAN.replace("\n,", f"\n{token},") for token in ("?", "NA", "n/a", "#DIV/0!", "NaN")},
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_same_table_however_it_was_saved(saved, variant):
    path = saved(VARIANTS[variant])
    assert_frame_equal(read_table(path), EXPECTED)
    (chunk,) = read_chunks(path, Format(), numbers=["vibration", "SPEED"])
    assert_frame_equal(chunk, EXPECTED, check_dtype=False)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", ["température", "défaut", "déséquilibre", "roulement usé"]),
        ("cp1252", ["temp °C", "fault", "none", "bearing"]),
        ("cp1251", ["температура", "дефект", "подшипник", "нет"]),
        ("gb18030", ["温度", "故障", "轴承磨损", "正常"]),
        *[(name, ["温度", "Störung", "нет", "none"]) for name in ("utf-8", "utf-16", "utf-16-le", "utf-16-be")],
        ("utf-16-le", ["temp", "fault", "none", "bearing"]),
        ("utf-8", ["temp", "fault", "\x1b[31mred\x07", "naïve"]),
    ],
)
def test_encodings(saved, encoding, words):
    frame = pd.DataFrame({words[0]: range(6), words[1]: words[2:] * 3})
    assert_frame_equal(read_table(saved(frame.to_csv(index=False), encoding=encoding)), frame)


@pytest.mark.parametrize(("encoding", "word"), [("cp1252", "Überhitzung"), ("cp1251", "подшипник"), ("utf-8", "正常")])
def test_the_first_foreign_letter_may_come_late(saved, encoding, word):
    path = saved("x,fault\n" + "1.5,none\n" * 30_000 + f"2,{word}\n" * 3, encoding=encoding)
    assert read_table(path)["fault"].iloc[-1] == word


def test_codes_and_words_stay_text(saved):
    path = saved(
        "code,region,serial,ok,fault\n007,NA,12345678901234567890,TRUE,none\n12,EU,12345678901234567891,,null\n"
    )
    assert read_table(path).iloc[0].tolist() == ["007", "NA", "12345678901234567890", True, "none"]


def test_a_lone_na_may_be_a_category(saved):
    assert read_table(saved("region,x\nNA,1\n"))["region"].tolist() == ["NA"]


def test_columns_kept_as_typed(saved):
    path = saved("Code,x\n1.50,1\nNA,2\n")
    assert read_table(path, text=["code"]).to_dict("list") == {"Code": ["1.50", "NA"], "x": [1, 2]}


def test_stray_text_is_left_for_mining_to_name_unless_declared(saved):
    path = saved("x;fault\n1,5;a\nERR;b\n-999,0;err\n2.000,5;b\n")
    assert read_table(path)["x"].tolist() == ["1.5", "ERR", "-999.0", "2000.5"]
    expected = pd.DataFrame({"x": [1.5, None, None, 2000.5], "fault": ["a", "b", None, "b"]})
    assert_frame_equal(read_table(path, missing=["ERR", -999]), expected)


@pytest.mark.parametrize(
    ("separator", "cell", "point", "comma"), [(";", "1.234", 1.234, 1234), ("\t", "1,234", 1234, 1.234)]
)
def test_a_number_that_can_be_read_two_ways(saved, separator, cell, point, comma):
    path = saved(f"x{separator}fault\n{cell}{separator}a\n12{separator}b\n")
    with pytest.raises(InputError, match=f"'{cell}' in 'x' can be read two ways.*--decimal"):
        read_table(path)
    assert [read_table(path, decimal=mark)["x"][0] for mark in ".,"] == [point, comma]


def test_a_guess_at_thousands_is_told(saved, caplog):
    assert read_table(saved('x,fault\n"1,234",a\n12,b\n'))["x"].tolist() == [1234, 12]
    assert "--decimal" in caplog.text


def test_options_for_the_layout(saved):
    path = saved("a b\nc d\n1 2\n3 4\n5 6\n")
    with pytest.raises(InputError, match=r"Lines 1 and 2 could each be the header.*--header"):
        read_table(path, separator="space")
    assert read_table(path, separator=" ", header=1).to_dict("list") == {"a": [1, 3, 5], "b": [2, 4, 6]}
    assert list(read_table(path, separator=" ", header=2)) == ["c", "d"]
    assert list(read_table(saved("a,b,c\td\n1,2,3\t4\n"), format="tsv")) == ["a,b,c", "d"]
    assert read_table(saved(BODY), header=0).shape == (4, 4)


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (",fault\n0,a\n1,b\n", ["Unnamed: 0", "fault"]),
        ("0,1,2\n5,1,2\n4,4,1\n", ["0", "1", "2"]),
        ("400,402,class\n0.1,0.2,a\n0.3,0.1,b\n", ["400", "402", "class"]),
        ("a,b,c,d\nx,,,p\ny,u,v,q\nx,u,v,p\n", ["a", "b", "c", "d"]),
        ("a,b,c\n1,,\n2,,\n", ["a", "b", "c"]),
        ("x\n1\n2\n", ["x"]),
        ("Plant,North\nUnit,4\n\nx,y,z\n1,2,a\n3,4,b\n5,6,a\n", ["x", "y", "z"]),
        ("Plant:,North\nx,y\n1,a\n", ["x", "y"]),
        ("Title\nx,y\n1,a\n", ["x", "y"]),
    ],
)
def test_unusual_headers(saved, content, names):
    assert list(read_table(saved(content))) == names


def test_a_first_case_with_stray_text_is_not_taken_for_units(saved):
    cases = "".join(f"P{n},{n}.5,{n},{'ab'[n % 2]}\n" for n in range(20))
    assert len(read_table(saved("id,x,y,fault\nP99,ERR,ERR,rare\n" + cases))) == 21


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "is empty"),
        ("\n \n", {}, "is empty"),
        (HEADER, {}, "no rows"),
        ("x,y, x\n1,2,3\n", {}, "columns 1 and 3 are both called 'x'"),
        (CLEAN + "1,2,a\n", {}, "Line 6 has 3 cells, but the header has 4"),
        (CLEAN.replace('"', ""), {}, "Line 3 has 5 cells"),
        ("x,y\n1,2,a\n3,4,b\n5,6,a\n", {}, "Line 2 has 3 cells"),
        ("x,y\n1,2,a,u\n3,4,b,v\n5,6,c,w\n", {}, "--header"),
        (CLEAN + '1,2,a,"open\n3,4,a,b\n', {}, "Line 6 opens a quote"),
        (CLEAN + '1,"2,a,b\n3,4,a,b\n', {}, "Line 6 opens a quote"),
        (BODY, {}, "Line 1 looks like a case.*--header 0"),
        ("5,1,2\n4,4,1\n", {}, "--header 0"),
        ("41,f,f,good.|11\n23,t,f,worn.|12\n35,f,t,good.|13\n", {}, "Line 1 looks like a case.*--header 0"),
        ("a,a,b\nc,d,e\n", {}, "both called 'a'.*--header 0"),
        ("<html><table><tr><td>1", {}, "holds HTML"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-20], {}, "cannot be unpacked"),
        pytest.param(zipped({"a.csv": CLEAN, "b.csv": CLEAN}), {}, "holds 'a.csv', 'b.csv'", id="zip"),
        (bytes(range(256)) * 4, {}, "--encoding"),
        (b"x,y\n1,\xe9\n", {"encoding": "utf-8"}, "not valid utf-8.*--encoding"),
        (b"\xd0\xcf\x11\xe0 and so on", {}, "not a readable .xls workbook.*password"),
        (CLEAN, {"encoding": "klingon"}, "no such encoding"),
        (CLEAN, {"format": "parqet"}, "Did you mean 'parquet'"),
        (CLEAN, {"format": "parquet"}, "cannot be read"),
        (CLEAN, {"format": "xlsx"}, "not a readable .xlsx"),
        (CLEAN, {"sheet": "A"}, "--sheet is for workbooks"),
        (CLEAN, {"separator": ";;"}, "--separator takes"),
        (CLEAN, {"decimal": ";"}, "--decimal takes"),
        (CLEAN, {"header": 9}, "--header 9"),
        pytest.param(",".join(map("c{}".format, range(20_001))), {}, "the limit is 20,000", id="wide"),
        pytest.param("x,y\n1," + "a" * 200_000, {}, "Line 2 has a cell longer than the limit", id="long cell"),
        pytest.param("x," * limits.MAX_LINE, {}, "Line 1 is longer than the limit", id="long line"),
    ],
)
def test_errors_name_the_file_and_the_place(saved, content, options, message):
    path = saved(content)
    with pytest.raises(InputError, match=rf"cases\.csv: .*{message}"):
        read_table(path, **options)
    with pytest.raises(InputError, match=rf"cases\.csv: .*{message}"):
        list(read_chunks(path, Format(**options)))


def test_a_missing_file_an_unknown_option_and_a_huge_file(saved, tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv: .*No such file"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="Did you mean 'separator'"):
        read_table(saved(CLEAN), seperator=";")
    os.truncate(path := saved(CLEAN), limits.MAX_BYTES + 1)
    with pytest.raises(InputError, match="the limit is 4 GB"):
        read_table(path)


@given(st.lists(st.tuples(st.floats(allow_nan=False), st.text("ab,;\"\n' ", max_size=6)), min_size=1, max_size=8))
def test_whatever_csv_writes_is_read_back(tmp_path_factory, rows):
    frame = pd.DataFrame([(x, f"<{words}>") for x, words in rows], columns=["x", "words"])
    frame.to_csv(path := tmp_path_factory.mktemp("csv") / "cases.csv", index=False)
    assert read_table(path, separator=",").to_dict("list") == frame.to_dict("list")


def test_chunks_count_on_and_keep_the_decimal_mark_and_identifiers(saved, monkeypatch):
    monkeypatch.setattr(decoding, "_TEXT_AT_ONCE", 12)
    path = saved("id;x;y\n007;1,5;a\n1.0;2;b\nNA;1.234;c\n4;010;d\n5;ERR;e\n")
    chunks = list(read_chunks(path, Format(), columns=["X", "id", "absent"], numbers=["x"]))
    assert [chunk.to_dict("split") for chunk in chunks] == [
        {"index": [0, 1], "columns": ["id", "x"], "data": [["007", 1.5], ["1.0", 2]]},
        {"index": [2, 3], "columns": ["id", "x"], "data": [["NA", 1234], ["4", 10]]},
        {"index": [4], "columns": ["id", "x"], "data": [["5", "ERR"]]},
    ]


@pytest.mark.parametrize(
    "content",
    [CLEAN.encode("utf-16"), EXPECTED.to_parquet(), EXPECTED.to_json(orient="records", lines=True).encode()],
    ids=["csv", "parquet", "jsonl"],
)
def test_standard_input_and_pipes(content, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert_frame_equal(read_table("-"), EXPECTED)
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[content], daemon=True).start()
    assert_frame_equal(read_table(pipe), EXPECTED)


def test_a_plain_file_needs_no_other_library(saved):
    job = f"import sys, roughexpert as rx; rx.read_table({str(saved(CLEAN))!r}); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", job], capture_output=True, text=True, check=True).stdout.split()
    assert not {
        "chardet",
        "clevercsv",
        "numba",
        "openpyxl",
        "pyreadstat",
        "xlrd",
        "xlsxwriter",
        "pyarrow.dataset",
    }.intersection(modules)


def test_a_file_that_unpacks_to_far_too_much(saved, monkeypatch):
    monkeypatch.setattr(compression, "SMALL_UNPACKED", 1000)
    with pytest.raises(InputError, match="unpacks to over 200 times"):
        read_table(saved(bz2.compress(b"1,2\n" * 100_000)))


def test_one_column_of_several_words_is_not_parted(saved):
    assert read_table(saved("temp\n95 °C\n84 °C\n70 °C\n"))["temp"].tolist() == ["95 °C", "84 °C", "70 °C"]


def test_decimal_commas_beside_units_and_limits(saved):
    path = saved("x;y;z\n<0,5;1.200,5 bar;−3,5 €\n0,75;7 bar;4 €\n")
    expected = {"x": ["<0.5", "0.75"], "y": ["1200.5 bar", "7 bar"], "z": ["-3.5 €", "4 €"]}
    assert read_table(path).to_dict("list") == expected
    assert next(read_chunks(path, Format(), numbers=list("xyz"))).to_dict("list") == expected


@pytest.mark.parametrize(("first", "late"), [("7", "007"), ("2.10", "2.1"), ("2.1", "2.10"), ("7", "1" * 17)])
def test_a_code_that_comes_late_stays_apart(saved, monkeypatch, first, late):
    monkeypatch.setattr(decoding, "_TEXT_AT_ONCE", 500)
    cells = [first] * 300 + [late, "3"]
    path = saved("x,y\n" + "".join(f"{cell},{n}\n" for n, cell in enumerate(cells)))
    assert read_table(path).to_dict("list") == {"x": cells, "y": list(range(302))}


def test_many_decimal_codes_stay_apart(saved):
    codes = [f"{code}.{end}" for code in range(250, 600, 17) for end in ("1", "9", "21")] + ["250.10"]
    assert read_table(saved("x,y\n" + "".join(f"{code},1\n" for code in codes * 6)))["x"].tolist() == codes * 6


@given(st.lists(st.text("'+-=@v1 ", min_size=1, max_size=4).map(lambda start: f"{start}e".strip()), min_size=1))
def test_our_own_csv_comes_back_as_it_was(tmp_path_factory, labels):
    frame = pd.DataFrame({"+label": labels, "n": range(len(labels))})
    with table_writer(path := tmp_path_factory.mktemp("csv") / "cases.csv") as write:
        write(frame)
    assert read_table(path, header=1).to_dict("list") == frame.to_dict("list")


ODD_CELLS = ["", " ", "?", "NA", "007", "-0", "+5", "0x1F", "1e3", "inf", "2.5", "2,5", " 7 ", "ERR", "é", "Total", "w"]
ODD_CELLS += ['"8"', '""', '"a;b"', ' "a;b"', '"a\nb"', '"a""b"', 'a"b', '"open', "1;2", "\ufeff1", "1" * 17]


@settings(max_examples=300)
@given(
    st.lists(st.tuples(st.integers(100, 139), st.integers(0, 2), st.sampled_from(ODD_CELLS)), max_size=3),
    st.dictionaries(
        st.integers(100, 139), st.sampled_from(["", ";;", "  ", "n;x;w", "?;?;?", "Total;1;2"]), max_size=2
    ),
    st.sampled_from(".,"),
    st.sampled_from(["\n", "\r\n", ";\n"]),
)
def test_arrow_reads_what_the_csv_module_does(tmp_path_factory, odd_cells, odd_lines, mark, end):
    rows = [[str(n % 7), f"{n}{mark}25", "ab"[n % 2]] for n in range(140)]
    for row, column, cell in odd_cells:
        rows[row][column] = cell
    body = "".join(odd_lines.get(n, ";".join(row)) + end for n, row in enumerate(rows))
    (path := tmp_path_factory.mktemp("csv") / "cases.csv").write_bytes(f"n;x;w\n{body}".encode())

    def meaning(cell):
        """Where a column turns to text part way, the numbers before that are spelt anew."""
        try:
            return cell if cell == "007" else repr(number(cell) + 0.0)
        except ValueError:
            return cell

    def outcome():
        try:
            frame = read_table(path, decimal=mark)
            return [(name, cells.dtype, list(map(meaning, cells))) for name, cells in frame.items()]
        except InputError as error:
            return str(error)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decoding, "_TEXT_AT_ONCE", 200)
        quick = outcome()
        patch.setattr(arrow_csv, "_parsed", lambda *_: None)
        assert quick == outcome()


def test_a_file_with_both_decimal_marks_settles_nothing(saved):
    with pytest.raises(InputError, match=r"'1\.200' in 'x' can be read two ways"):
        read_table(saved("x\ty\tz\n1.200\t1,5\t0.5\n950\t2,5\t1.5\n"))
