"""What `-o` may replace."""

from pathlib import Path

import pytest

import roughexpert as rx
from roughexpert.knowledge.overwriting import check_output
from roughexpert.plugin.conformance import pumps
from roughexpert.publish.outputs import DIAGNOSES, export_kind

COMMANDS = [
    "mine cases.csv --no-estimate",
    "update kb.yaml cases.csv",
    "report kb.yaml",
    *(f"export kb.yaml --to {name}" for name in ("markdown", "csv", "sql", "clips")),
]
OTHERS = {
    "other.csv": "a,b\n1,2\n",
    "notes.md": "# Notes\n",
    "query.sql": "SELECT * FROM pumps;\n",
    "page.html": "<!doctype html>\n<p>Ours.\n",
    "settings.yaml": "name: ours\n",
    "expert.yaml": "format: 2\ndecision: d\nattributes: {d: {type: boolean}}\nrules: [{if: {}, then: {d: true}}]\n",
}


@pytest.fixture(autouse=True)
def _files(cli):
    pumps().to_csv("cases.csv", index=False)
    rx.mine("cases.csv").save("kb.yaml")
    for name, content in OTHERS.items():
        Path(name).write_text(content)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_replaces_its_own_output_and_nothing_else(cli, command):
    Path("out").touch()
    assert [cli(*command.split(), "-o", "out").status for _ in range(2)] == [0, 0]
    Path("out").chmod(0o444)
    for name in ("out", *OTHERS):
        before = Path(name).read_text()
        status, _, err = cli(*command.split(), "-o", name)
        assert (status, "--force" in err, Path(name).read_text()) == (2, True, before)
        assert cli(*command.split(), "-o", name, "--force").status == 0
        assert Path(name).read_text() == Path("out").read_text()


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("output", ["no/such/folder", ".", "new/", "cases.csv/inside"])
def test_an_unusable_output_is_found_before_the_table_is_read(cli, command, output):
    Path("cases.csv").write_text("")
    status, _, err = cli(*command.split(), "-o", output, "--force")
    assert (status, "cannot be written" in err) == (2, True)


def test_python_checks_its_outputs_too():
    for write in (
        lambda **given: rx.report("kb.yaml", "other.csv", **given),
        lambda **given: rx.export("kb.yaml", "csv", "other.csv", **given),
        lambda **given: rx.update(rx.load("kb.yaml"), pumps(), "other.csv", **given),
    ):
        with pytest.raises(rx.InputError, match="exists, and is not"):
            write()
        write(force=True)
    Path("kb.yaml").chmod(0o444)
    with pytest.raises(rx.InputError, match="read-only"):
        rx.load("kb.yaml").save("kb.yaml")
    with pytest.raises(rx.InputError, match="read-only"):
        rx.update("kb.yaml", pumps(), "kb.yaml")


@pytest.mark.parametrize(
    "arguments",
    [
        *(f"cases.csv -o out.{suffix}" for suffix in ("csv", "tsv", "xlsx", "parquet", "jsonl", "txt")),
        "cases.csv --explain -o out.txt",
        "--case phase=unstable -o out.txt",
        "--case phase=unstable --min-confidence 1 -o out.txt",
    ],
)
def test_an_earlier_diagnosis_is_recognised(cli, arguments):
    assert cli("diagnose", "kb.yaml", *arguments.split()).status == 0
    assert DIAGNOSES.recognises(Path(arguments.split()[-1]))


def test_the_users_own_files_are_no_diagnosis_and_no_plugins_export():
    pumps().to_excel("cases.xlsx")
    pumps().to_parquet("cases.parquet")
    tables = ["cases.xlsx", "cases.parquet", "cases.csv", "kb.yaml"]
    for kind, names in ((DIAGNOSES, [*tables, *OTHERS]), (export_kind("prolog"), tables)):
        for name in names:
            with pytest.raises(rx.InputError, match="exists, and is not"):
                check_output(name, kind)
