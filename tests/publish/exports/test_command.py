import io

import pytest

import roughexpert as rx
from roughexpert.cli import run
from roughexpert.knowledge.base import loads
from roughexpert.plugin import Exporter
from roughexpert.plugin.registry import registry
from strategies import PUMP


@pytest.fixture
def pump(tmp_path):
    (tmp_path / "pump.yaml").write_text(PUMP)
    return str(tmp_path / "pump.yaml")


def test_the_command_prints_or_saves(pump, tmp_path, capsys):
    assert run(["export", pump, "--to", "sql", "--set", "table=pumps"]) == 0
    assert capsys.readouterr().out == rx.export(pump, "sql", tmp_path / "a.sql", table="pumps")
    assert run(["export", pump, "--to", "SQL", "--set", "table=pumps", "-o", str(tmp_path / "b.sql")]) == 0
    assert (tmp_path / "a.sql").read_text() == (tmp_path / "b.sql").read_text()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--to", "clip"], "Did you mean 'clips'?"),
        (["--to", "sql", "--set", "tabel=x"], "Did you mean 'table'?"),
        (["--to", "sql", "--set", "table="], "need a name"),
        (["--to", "csv", "--set", "output=x"], "has no option 'output'"),
        (["--to", "csv", "-o", "KB"], "also an input"),
    ],
)
def test_the_command_refuses(pump, capsys, arguments, words):
    assert run(["export", pump, *(pump if word == "KB" else word for word in arguments)]) == 2
    assert words in capsys.readouterr().err
    assert rx.load(pump) == loads(PUMP)


def test_control_characters_are_saved_but_never_printed(tmp_path, capsys):
    loads(PUMP.replace("unstable", '"un\\estable"')).save(kb := str(tmp_path / "kb.yaml"))
    assert run(["export", kb, "--to", "sql"]) == 2
    assert "Use -o FILE" in capsys.readouterr().err
    assert run(["export", kb, "--to", "sql", "-o", str(tmp_path / "kb.sql")]) == 0
    assert "'un\x1bstable'" in (tmp_path / "kb.sql").read_text()


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_an_export_is_never_printed_in_another_encoding(tmp_path, monkeypatch, capsys, encoding):
    loads(PUMP.replace("unstable", "déréglé")).save(kb := str(tmp_path / "kb.yaml"))
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(printed := io.BytesIO(), encoding, write_through=True))
    assert run(["export", kb, "--to", "sql"]) == 2
    assert f"standard output is set to {encoding}. Use -o FILE." in capsys.readouterr().err
    assert not printed.getvalue()


@pytest.mark.parametrize(
    ("method", "words"), [(lambda *_: 1 / 0, "failed: ZeroDivisionError"), (lambda *_: b"", "returned b'', not text")]
)
def test_a_faulty_exporter_is_named(monkeypatch, method, words):
    monkeypatch.setitem(registry().exporters, "odd", type("Odd", (Exporter,), {"name": "odd", "export": method})())
    with pytest.raises(rx.PluginError, match=f"The export format odd {words}"):
        rx.export(loads(PUMP), "odd")
