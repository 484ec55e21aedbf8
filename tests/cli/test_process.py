"""The command as a process: signals, closed streams and terminals that are not UTF-8."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest

from strategies import PUMP

COMMAND = [sys.executable, "-m", "roughexpert"]
CASE = '{"name": "Zoë Щукина 🙂", "vibration": 7.1}\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kb.yaml").write_text(PUMP)
    (tmp_path / "cases.jsonl").write_text(CASE * 3, "utf-8")


@pytest.mark.parametrize(("number", "status"), [(signal.SIGTERM, -signal.SIGTERM), (signal.SIGHUP, -signal.SIGHUP)])
def test_a_signal_leaves_no_temporary_file(tmp_path, number, status):
    (scratch := tmp_path / "scratch").mkdir()
    command = [*COMMAND, "diagnose", "kb.yaml", "-", "-o", scratch / "out.xlsx"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    reset = {"preexec_fn": lambda: signal.signal(number, signal.SIG_DFL)}
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}, **pipes, **reset) as process:
        while not list(scratch.glob("tmp*/*")):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(number)
        assert (process.wait(60), process.stderr.read().split()) == (status, ["Stopped."])
    assert not list(scratch.iterdir())


@pytest.mark.parametrize(
    "interruption",
    [
        "stop()",
        "\n        try: stop()\n        except KeyboardInterrupt: raise ImportError('as a C module reports it')",
        "\n        type('Finalized', (), {'__del__': lambda self: stop()})()\n        time.sleep(0.5)",
    ],
    ids=["plain", "disguised", "dropped"],
)
def test_ctrl_c_while_the_program_loads(interruption):
    code = f"""
import signal, sys, time
signal.signal(signal.SIGINT, signal.default_int_handler)
def stop(): signal.raise_signal(signal.SIGINT)
def hook(event, arguments):
    if event == "import" and arguments[0] == "click": {interruption}
sys.addaudithook(hook)
from roughexpert.cli import main
main()
"""
    done = subprocess.run([sys.executable, "-c", code, "show", "kb.yaml"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.split()) == (130, ["Stopped."])


@pytest.mark.parametrize("closed", [0, 1, 2])
def test_a_closed_stream_stops_no_job(tmp_path, closed):
    for arguments in (["show", "kb.yaml"], ["diagnose", "kb.yaml", "cases.jsonl", "-o", "out.jsonl"]):
        done = subprocess.run([*COMMAND, *arguments], capture_output=True, preexec_fn=lambda: os.close(closed))
        assert (done.returncode, b"Traceback" in done.stderr) == (0, False)
    assert len((tmp_path / "out.jsonl").read_text("utf-8").splitlines()) == 3


@pytest.mark.parametrize("arguments", [["show", "kb.yaml"], ["diagnose", "kb.yaml", "-"], ["mine", "--help"]])
def test_a_reader_that_has_gone_is_no_error(arguments):
    gone, pipe = os.pipe()
    os.close(gone)
    done = subprocess.run([*COMMAND, *arguments], input=CASE.encode(), stdout=pipe, stderr=subprocess.PIPE)
    os.close(pipe)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("encoding", ["cp1251", "ascii", "utf-8"])
def test_json_is_valid_on_any_terminal(encoding):
    variables = os.environ | {"PYTHONIOENCODING": encoding}
    out = subprocess.check_output([*COMMAND, "diagnose", "kb.yaml", "cases.jsonl"], env=variables).splitlines()[0]
    assert json.loads(out.decode())["name"] == json.loads(CASE)["name"]
    assert out.isascii() == (encoding != "utf-8")
