import json
import re
import subprocess
import sys
from dataclasses import replace
from html import escape
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import markup_kb
import roughexpert as rx
from roughexpert.cli import run
from roughexpert.knowledge.base import loads
from roughexpert.publish.report import cases as cases_module
from roughexpert.publish.report.overview import dots, influences
from strategies import PUMP, frame, knowledge_bases_with_cases

CASES = """\
patient,vibration,oil_temp,phase,fault
P-1,7.1,60,unstable,misalignment
P-2,3.5,95,,bearing
P-3,9,60,unstable,
P-4,5.5,60,unstable,bearing
"""


def listed(html):
    """Each rule's test, by its id, and the listed cases of the first decision."""
    data = json.loads(re.search(r'<script id="data" type="application/json">(.*?)</script>', html)[1])
    return {row[0]: row[data["fields"].index("test")] for row in data["rules"]}, data["trials"][0]["cases"]


def rows(test, which):
    return (test[f"{which}Rows"] or {"first": []})["first"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pump.yaml").write_text(PUMP)
    (tmp_path / "cases.csv").write_text(CASES)
    return tmp_path


def test_the_command_writes_the_same_file_each_time(folder):
    assert run(["report", "pump.yaml", "--table", "cases.csv", "-o", "out.html", "--title", "Pump 7"]) == 0
    html = (folder / "out.html").read_text("utf-8")
    assert html == rx.report(folder / "pump.yaml", table=folder / "cases.csv", title="Pump 7")
    assert "<h1>Pump 7</h1>" in html
    assert "Test on 3 cases" in html
    assert "expect lower figures" not in html
    assert not re.search(r"https?:|src=", html)


def test_a_rule_lists_its_rows_with_their_identifier_and_only_the_cells_that_it_tests(folder):
    html = rx.report("pump.yaml", table=pd.read_csv("cases.csv").assign(address="Hidden"))
    rules, cases = listed(html)
    assert (rows(rules["R1"], "right"), rows(rules["R1"], "wrong")) == ([1], [4])
    assert rows(rules["worn-bearing"], "right") == [2]
    cells = {"3": "poor", "0": "3.5"}
    assert cases["2"] == {"name": "P-2", "weight": 1, "truth": "bearing", "diagnosis": "bearing", "cells": cells}
    assert "Hidden" not in html


def test_the_lists_are_cut_short_and_the_counts_are_not(monkeypatch):
    monkeypatch.setattr(cases_module, "MOST", 2)
    table = pd.DataFrame(
        {"vibration": 7, "oil_temp": 0, "phase": "unstable", "fault": ["misalignment"] * 70 + ["none"]}
    )
    rule = listed(rx.report(loads(PUMP), table=table))[0]["R1"]
    assert (rule["matched"], rule["right"], rule["rightRows"]) == (71, 70, {"count": 70, "first": [1, 2]})


@settings(max_examples=30)
@given(knowledge_bases_with_cases(), st.randoms(use_true_random=True))
def test_any_knowledge_base_is_reported_with_the_rows_that_evaluate_counts(drawn, random):
    kb, cases = drawn
    table = frame([case | {kb.decision: random.choice(kb.classes)} for case in cases])
    rules, _ = listed(rx.report(kb, table=table))
    assert list(rules) == [rule.id for rule in kb.rules]
    engine, against = rx.Engine(kb), {rule.id for rule in kb.rules if (rule.weight or 0) < 0}
    for name, counted in rx.evaluate(kb, table).rules.iterrows():
        right, wrong = rows(rules[name], "right"), rows(rules[name], "wrong")
        assert (len(wrong if name in against else right), len(right + wrong)) == (counted["right"], counted["matched"])
        assert rules[name]["right"] == len(right)
        for row in right + wrong:
            fired = engine.diagnose(cases[row - 1]).fired
            assert any(rule.id == name or rule.overrides for rule in fired)


def test_the_training_cases_are_called_no_test():
    cases = Path(__file__).parents[2] / "knowledge_bases" / "breast-cancer" / "cases.csv"
    html = rx.report(rx.mine(cases, algorithm="hrr"), table=cases)
    assert "<title>Rules for diagnosis</title>" in html
    assert html.index("This is not a test") < html.index("On 456 cases, the rules were right")
    assert "expect the rules to get" not in html


def test_a_table_can_come_from_a_pipe(folder):
    code = "from roughexpert.cli import main; main()"
    command = [sys.executable, "-c", code, "report", "pump.yaml", "--table", "-", "-o", "out.html"]
    subprocess.run(command, input=CASES, text=True, check=True)
    assert listed((folder / "out.html").read_text("utf-8")) == listed(rx.report("pump.yaml", table="cases.csv"))


def test_many_classes_get_a_list_of_confusions_for_a_matrix():
    table = pd.DataFrame({"vibration": 1, "oil_temp": 0, "phase": "stable", "fault": [f"new {n}" for n in range(40)]})
    html = rx.report(loads(PUMP), table=table)
    assert "<td>new 39</td><td>none</td>" in html
    assert "“new 4” and 35 more, so they got 40 such cases wrong" in html
    assert "Confusion matrix" not in html


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["-o", "pump.yaml"], "also an input"),
        (["--table", "cases.csv", "-o", "cases.csv"], "also an input"),
        (["--table", "absent.csv", "-o", "out.html"], "absent.csv"),
        (["--table", "cases.csv", "-t", "falt", "-o", "out.html"], "Did you mean 'fault'"),
        (["-t", "falt", "-o", "out.html"], "Did you mean 'fault'"),
        (["--sheet", "2024", "-o", "out.html"], "needs --table"),
        (["-o", "nowhere/out.html"], "cannot be written"),
    ],
)
def test_a_mistake_gets_one_message_and_changes_no_file(folder, capsys, arguments, words):
    assert run(["report", "pump.yaml", *arguments]) == 2
    assert words in capsys.readouterr().err
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"pump.yaml": PUMP, "cases.csv": CASES}


def test_evidence_is_shared_among_conditions_and_passed_down_a_chain():
    found = [(item.attribute, item.rules, item.share) for item in influences(loads(PUMP))]
    assert found == [("vibration", 2, 0.5), ("phase", 1, 0.25), ("oil_temp", 1, 0.25)]
    kb = loads(PUMP.replace("best", "score"))
    weighed = [replace(rule, weight=weight) for rule, weight in zip(kb.rules, (1, None, -3), strict=True)]
    assert [item.share for item in influences(replace(kb, rules=weighed))] == [0.5, 0.375, 0.125]


def test_rules_in_one_place_share_a_dot_and_those_without_figures_have_none():
    first, *others = loads(PUMP).rules
    [dot] = dots(enumerate([first, replace(first, id="larger", support=50), *others]))
    assert (dot.rule.id, dot.rules, dot.x, dot.y) == ("larger", [1, 0], 0.61, 0.93)


def test_a_notebook_shows_the_first_rules_and_a_diagnosis():
    kb = loads(PUMP)
    assert "vibration is above 4.5 and phase is unstable" in kb._repr_html_()
    assert "lubrication is poor" in kb._repr_html_()
    assert "70 more rules" in replace(kb, rules=kb.rules[:1] * 100)._repr_html_()
    assert "<table>" not in replace(kb, rules=())._repr_html_()
    html = rx.Engine(kb).diagnose({"vibration": 7.1, "phase": "unstable"})._repr_html_()
    assert "<strong>fault: misalignment" in html
    assert "here vibration = 7.1" in html


def test_users_text_stays_text_in_a_notebook():
    for shown in (markup_kb.KB, rx.Engine(markup_kb.KB).diagnose(markup_kb.CASES[0])):
        assert escape(markup_kb.SCRIPT) in shown._repr_html_()
        assert not re.search("<script|<img|<!--", shown._repr_html_())
