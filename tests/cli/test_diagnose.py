import io
import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

KB = """\
format: 1
decision: fault
default: none
attributes:
  vibration: {type: number, range: [0, 10]}
  phase: {type: category, values: [stable, unstable]}
  fault: {type: category, values: [bearing, misalignment, none]}
classes:
  bearing: {advice: Change the bearing.}
rules:
  - {id: A, if: {vibration: {above: 4.5}, phase: unstable}, then: {fault: misalignment}, confidence: 0.9}
  - {id: B, if: {vibration: {above: 4.5}}, then: {fault: bearing}, confidence: 0.6}
"""
CASES = "id,status,Phase,vibration\n007,open,unstable,7\n007,open,unstable,7\n=1+1,done,stable,70\n9,,stable,\n"
DECISIONS = ["misalignment", "misalignment", "bearing", "none"]


@pytest.fixture(autouse=True)
def _files(cli):
    Path("kb.yaml").write_text(KB)
    Path("cases.csv").write_text(CASES)


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


def test_one_case_with_its_reasons(cli):
    status, out, _ = cli("diagnose", "kb.yaml", "--case", "vibration=7.1", "--case", "phase=Unstable", "--explain")
    assert status == 0
    assert out.startswith("fault: misalignment (matched, confidence 90%)")
    assert "vibration = 7.1" in out
    assert "overrides B" in out


def test_one_case_may_name_an_attribute_by_its_label(cli):
    labelled = KB.replace("{type: number,", "{type: number, label: Casing vibration,")
    Path("kb.yaml").write_text(labelled)
    case = ["--case", "casing vibration=7", "--case", "phase=stable"]
    assert cli("diagnose", "kb.yaml", *case).out.startswith("fault: bearing")
    assert "gives 'vibration' twice" in cli("diagnose", "kb.yaml", *case, "--case", "vibration=1").err
    Path("kb.yaml").write_text(labelled.replace("phase: {type", "phase: {label: Casing vibration, type"))
    assert "is the label of vibration and phase" in cli("diagnose", "kb.yaml", *case).err


def test_a_case_that_leaves_out_what_matters_is_incomplete(cli):
    [found] = objects(cli("diagnose", "kb.yaml", "--case", "phase=stable", "--json").out)
    assert (found["status"], found["unknown"]) == ("incomplete", ["vibration"])


def test_a_table_keeps_its_rows_order_and_identifiers(cli):
    found = pd.read_csv(io.StringIO(cli("diagnose", "kb.yaml", "cases.csv", "--min-confidence", "0.7").out), dtype=str)
    assert found["id"].tolist() == ["007", "007", "'=1+1", "9"]
    assert found["status_input"].tolist()[:3] == ["open", "open", "done"]
    assert found["status"].tolist() == ["matched", "matched", "undecided", "undecided"]
    assert "outside the range" in found["notes"][2]


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.xlsx", "out.parquet", "out.jsonl"])
@pytest.mark.parametrize("flags", [[], ["--explain"]])
def test_every_kind_of_output_has_the_same_answers(cli, name, flags):
    from roughexpert import read_table

    assert cli("diagnose", "kb.yaml", "cases.csv", "-o", name, *flags).status == 0
    found = read_table(name)
    assert found["decision"].tolist() == DECISIONS
    assert found["advice"][2] == "Change the bearing."
    assert ("explanation" in found) == bool(flags)


def test_json_keeps_a_field_that_is_an_attribute_but_in_no_rule(cli):
    Path("kb.yaml").write_text(KB.replace("attributes:\n", "attributes:\n  id: {type: category}\n"))
    assert [item["id"] for item in objects(cli("diagnose", "kb.yaml", "cases.csv", "--json").out)][::3] == ["007", "9"]


def test_json_has_one_object_for_each_row(cli):
    found = objects(cli("diagnose", "kb.yaml", "cases.csv", "--json").out)
    assert [item["decision"] for item in found] == DECISIONS
    assert (found[0]["id"], found[0]["status_input"], found[0]["fired"]) == ("007", "open", ["A", "B"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--case vibraton=3", "Did you mean 'vibration'"),
        ("--case vibration=high", "takes a number"),
        ("short.csv", "Is 'vibraton' meant to be 'vibration'"),
        ("short.csv --json", "Is 'vibraton' meant to be 'vibration'"),
        ("stray.csv", "row 2"),
        ("stray.csv --json -o out.jsonl", "row 2"),
        ("cases.csv -o cases.csv", "also an input"),
        ("cases.csv -o kb.yaml", "also an input"),
        ("", "Give either"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(cli, arguments, message):
    Path("short.csv").write_text("phase,vibraton\nstable,1\n")
    Path("stray.csv").write_text("phase,vibration\nstable,1\nstable,ERR\n")
    status, out, err = cli("diagnose", "kb.yaml", *arguments.split())
    assert (status, out, message in err) == (2, "", True)
    assert sorted(path.name for path in Path().iterdir()) == ["cases.csv", "kb.yaml", "short.csv", "stray.csv"]


def test_missing_declares_a_stand_in_for_every_kind_of_input(cli):
    Path("stand-in.csv").write_text("phase,vibration\nstable,999\n")
    for source in (["stand-in.csv"], ["--case", "phase=stable", "--case", "vibration=999"]):
        assert objects(cli("diagnose", "kb.yaml", *source, "--json", "--missing", "999").out)[0]["decision"] == "none"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_json_lines_is_a_stream_too(cli, encoding):
    Path("cases.jsonl").write_text('{"id": "é", "vibration": 7, "phase": "stable"}\r\n{"phase": "stable"}', encoding)
    found = objects(cli("diagnose", "kb.yaml", "cases.jsonl").out)
    assert [(item.get("id"), item["status"]) for item in found] == [("é", "matched"), (None, "incomplete")]


def test_a_stream_answers_each_line_at_once_and_outlives_bad_ones():
    lines = {
        b'{"id": 1, "vibration": 7, "phase": "stable"}': "bearing",
        b"{oops": "not valid JSON",
        b"[1]": "one JSON object",
        b"[" * 100_000: "not valid JSON",
        b" " * (5 << 20): "limited",
        b'{"phase": "\xff"}': "not UTF-8",
        b'{"vibration": 1, "vibration": 9}': "twice",
        b'{"vibration": "high"}': "takes a number",
        b'{"vibraton": 7}': "Did you mean",
        b'\n{"id": NaN, "vibration": null, "phase": "stable"}': "none",
    }
    with subprocess.Popen(
        ["roughexpert", "diagnose", "kb.yaml", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        for line, expected in lines.items():
            process.stdin.write(line + b"\n")
            process.stdin.flush()
            found = json.loads(process.stdout.readline())
            assert expected in (found.get("error") or found["decision"])
    assert process.returncode == 0


@pytest.mark.parametrize("arguments", [["show", "kb.yaml"], ["diagnose", "kb.yaml", "--case", "vibration=1"]])
def test_light_commands_import_no_heavy_library(arguments):
    script = f"import sys; from roughexpert.cli import run; assert run({arguments}) == 0; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "pandas", "numba", "jinja2"} & set(loaded)
