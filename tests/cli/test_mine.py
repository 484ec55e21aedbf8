import json
import signal
import subprocess
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import roughexpert as rx
from roughexpert.plugin.conformance import pumps


@pytest.fixture(autouse=True)
def _cases(cli):
    pumps().to_csv("cases.csv", index=False)


def test_mine_prints_the_rules_the_target_and_an_honest_estimate(cli):
    status, out, _ = cli("mine", "cases.csv", "-o", "kb.yaml")
    assert status == 0
    for part in ("fault (the last column", "then fault is misalignment.", "support", "stratified 5-fold", "recall"):
        assert part in out
    assert rx.load("kb.yaml") == rx.mine(pumps())
    assert cli("show", "kb.yaml").out in out


def test_the_estimate_is_not_the_training_score(cli):
    random = np.random.default_rng(0)
    pd.DataFrame(random.integers(2, size=(200, 12))).add_prefix("c").to_csv("noise.csv", index=False)
    out = cli("mine", "noise.csv").out
    assert 38 < float(out.partition("on new cases: ")[2].partition("%")[0]) < 60


def test_options_reach_the_miner(cli):
    arguments = (
        "-a hrr --max-rules 3 --set max_length=1 --no-negations --ignore site --cuts vibration=1,2 --cost bearing=2"
    )
    assert cli("mine", "cases.csv", *arguments.split(), "--seed", 3, "-o", "kb.yaml").status == 0
    options = {"max_rules": 3, "max_length": 1, "negations": False, "ignore": ["site"], "costs": {"bearing": 2}}
    assert rx.load("kb.yaml") == rx.mine(pumps(), algorithm="hrr", cuts={"vibration": [1, 2]}, seed=3, **options)


def test_artifacts_are_saved(cli):
    assert cli("mine", "cases.csv", "-a", "hrr", "--exact", "--artifacts", "work").status == 0
    assert "fault" in pd.read_csv("work/equivalent-table.csv")


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("rules:\n", "rules:\n  - {if: {hot: true}, then: {fault: bearing}}\n"),
        lambda text: text.replace("  - id: R1\n", "  - id: R1\n    note: Seen on pump 4.\n"),
        lambda text: text.replace("  - id: R1\n", "  - id: R1\n    enabled: false\n"),
        lambda text: text + "# Checked in March.\n",
        lambda text: text.replace("rules:\n", "rules:\n  - {if: {hot: \n"),
    ],
)
def test_mine_replaces_its_own_file_but_not_hand_written_work(cli, edit):
    command = ("mine", "cases.csv", "--no-estimate", "-o", "kb.yaml")
    assert [cli(*command).status for _ in range(2)] == [0, 0]
    Path("kb.yaml").write_text(edited := edit(Path("kb.yaml").read_text()))
    status, _, err = cli(*command)
    assert (status, "--force" in err, Path("kb.yaml").read_text()) == (2, True, edited)
    assert cli(*command, "--force").status == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("mine cases.csv -o ./cases.csv", "also an input"),
        ("mine nowhere.csv", "nowhere.csv"),
        ("mine cases.csv -t falt", "cases.csv: The table has no column 'falt'"),
        ("mine cases.csv --set max_length", "NAME=VALUE"),
        ("mine cases.csv -o no/such/folder.yaml", "cannot be written"),
        ("mien cases.csv", "Did you mean 'mine'"),
        ("show cases.csv", "not a knowledge base"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(cli, arguments, message):
    status, out, err = cli(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert pd.read_csv("cases.csv").equals(pumps())


@pytest.mark.parametrize("command", ["update ours.yaml cases.csv", "mine cases.csv --start-from ours.yaml"])
def test_another_file_is_replaced_only_if_its_hand_written_work_carries_over(cli, command):
    rx.mine(pumps()).save("ours.yaml")
    Path("ours.yaml").write_text(Path("ours.yaml").read_text() + "# Ours.\n")
    assert [cli(*command.split(), "-o", "theirs.yaml").status for _ in range(2)] == [0, 0]
    Path("theirs.yaml").write_text(Path("theirs.yaml").read_text() + "# Theirs.\n")
    assert [cli(*command.split(), "-o", "theirs.yaml", *flag).status for flag in ([], ["--force"])] == [2, 0]


def test_the_table_on_standard_input_is_not_overwritten_either():
    done = subprocess.run("roughexpert mine - -o cases.csv < cases.csv", shell=True, capture_output=True, text=True)
    assert (done.returncode, "also an input" in done.stderr) == (2, True)
    assert pd.read_csv("cases.csv").equals(pumps())


def test_control_characters_in_data_never_reach_the_terminal(cli):
    pumps().replace({"unstable": "\x1b[2Jun\x07", "bearing": "\x9b31mb"}).rename(columns={"hot": "h\x1b]0;x"}).to_csv(
        "odd.csv", index=False
    )
    commands = ["mine odd.csv -o kb.yaml", "show kb.yaml", "evaluate kb.yaml odd.csv", "mine odd.csv -t hx"]
    for command in commands + [f"diagnose kb.yaml odd.csv {flag}" for flag in ("", "--json", "--explain")]:
        _, out, err = cli(*command.split())
        assert "\\" in out + err
        assert not set(out + err) & set("\x1b\x07\x9b")


def test_evaluate_compare_and_plugins_speak_text_and_json(cli):
    cli("mine", "cases.csv", "-o", "kb.yaml")
    assert (
        json.loads(cli("evaluate", "kb.yaml", "cases.csv", "--json").out)["accuracy"]
        == rx.evaluate(rx.load("kb.yaml"), pumps()).accuracy
    )
    assert "Confusion matrix" in cli("evaluate", "kb.yaml", "cases.csv").out
    assert "grouped by site" in cli("compare", "cases.csv", "-a", "hrr", "--group", "site").out
    assert json.loads(cli("compare", "cases.csv", "-a", "hrr", "--json").out)["algorithms"][0]["error"] is None
    assert "--set max_length=none" in cli("plugins").out
    assert [item["name"] for item in json.loads(cli("plugins", "--json").out)["algorithms"] if item["default"]] == [
        "compact"
    ]


def test_long_work_shows_progress_and_stops_on_ctrl_c(cli):
    pd.DataFrame(np.random.default_rng(0).integers(2, size=(3000, 90))).add_prefix("c").to_csv("hard.csv", index=False)
    command = ["roughexpert", "reducts", "hard.csv", "--exact", "--method", "all", "--budget", "100"]
    # A shell's background job ignores Ctrl-C, and its children would inherit that.
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heeding) as process:
        next(line for line in process.stderr if "reducts" in line)
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert process.stderr.read().strip().endswith("Stopped.")
