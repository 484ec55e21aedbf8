import json

import numpy as np
import pandas as pd
import pytest

from roughexpert.cli import run

CASES = pd.DataFrame(
    {
        "noise": ["low", "low", "high", "high", "high"],
        "hum": ["low", "low", "high", "high", "high"],
        "heat": ["low", "high", "low", "high", "high"],
        "fault": ["none", "seal", "seal", "none", "seal"],
    }
)


@pytest.fixture
def table(tmp_path):
    CASES.to_csv(tmp_path / "cases.csv", index=False)
    return str(tmp_path / "cases.csv")


def test_the_whole_picture_in_words(table, capsys):
    assert run(["reducts", table, "--exact"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "The decision is fault (the last column; choose another with -t).",
        "",
        "Core: heat",
        "2 reducts:",
        "  noise, heat",
        "  hum, heat",
        "",
        "attribute  significance  in reducts",
        "heat               0.16           2",
        "noise                 0           1",
        "hum                   0           1",
        "",
        "fault  cases  lower approximation  upper approximation  lower ÷ upper",
        "none       2                    1                    3          0.333",
        "seal       3                    2                    4          0.500",
        "",
        "2 rows contradict each other, in 1 group with the same attributes:",
        "  none in row 4; seal in row 5",
    ]


def test_json_numbers_rows_from_one(table, capsys):
    assert run(["reducts", table, "--method", "granularity", "--ignore", "noise", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "decision": "fault",
        "core": ["hum", "heat"],
        "reducts": [["hum", "heat"]],
        "significance": {"hum": 0.16, "heat": 0.16},
        "dependency": 0.6,
        "approximations": {
            "none": {"lower": [1], "upper": [1, 4, 5], "accuracy": 1 / 3},
            "seal": {"lower": [2, 3], "upper": [2, 3, 4, 5], "accuracy": 0.5},
        },
        "contradictions": [{"none": [4], "seal": [5]}],
    }


def test_a_parquet_file_with_its_own_index_is_numbered_by_position(tmp_path, capsys):
    CASES.set_axis(range(50, 60, 2)).to_parquet(tmp_path / "cases.parquet")
    assert run(["reducts", str(tmp_path / "cases.parquet"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["contradictions"] == [{"none": [4], "seal": [5]}]


def test_an_unfinished_search_prints_no_part_of_its_result(table, capsys):
    assert run(["reducts", table, "--method", "all", "--budget", "1e-12"]) == 2
    printed = capsys.readouterr()
    assert not printed.out
    assert "--method granularity" in printed.err


@pytest.fixture
def pumps(tmp_path):
    random = np.random.default_rng(0)
    heat, flow, hum = random.normal(size=(3, 300)).round(2)
    cases = pd.DataFrame(
        {"unit": np.arange(300) // 10, "hum": hum, "flow": flow, "heat": heat, "heat_f": 2 * heat + 32}
    )
    cases.assign(state=np.where(2 * heat + flow > 1, "worn", "ok")).to_csv(tmp_path / "pumps.csv", index=False)
    return tmp_path / "pumps.csv"


def test_the_recommendation_in_words_and_as_json(pumps, cli):
    command = ("reducts", pumps, "--group", "unit", "--attribute-cost", "heat=5")
    lines, data = cli(*command).out.splitlines(), json.loads(cli(*command, "--json").out)
    assert data["reducts"] == [["heat_f", "flow"], ["heat", "flow"]]
    assert data["core"] == ["flow"]
    none, _, ours, *_, whole = data["recommendation"]["curve"]
    assert lines[2:6] == [
        "Keep 2 of the 4 measurements: heat_f, flow.",
        f"The diagnosis is then right in {ours['accuracy']:.1%} of unseen cases, "
        f"against {whole['accuracy']:.1%} with all 4.",
        "Beside those, these add little for their price: hum, heat.",
        "The price falls from 8 to 2.",
    ]
    assert lines[8].split() == ["0", "none", f"{none['accuracy']:.1%}", "50.0%", "0.0%"]
    figures = [f"{ours[name]:.1%}" for name in ("accuracy", "balanced_accuracy", "explained")]
    assert lines[10].split() == ["2", "+", "flow", *figures, f"{100 * ours['gain']:+.1f}", "<-", "recommended"]
    assert "grouped by unit" in lines[-5]
    assert lines[-2:] == ["  instead of heat_f: heat", "No stand-in was found for flow."]


def test_five_cases_are_no_ground_for_dropping_a_measurement(table, cli):
    printed = cli("reducts", table)
    assert "Keep all the measurements" in printed.out
    assert "too few cases" in printed.err
