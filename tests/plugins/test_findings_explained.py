from dataclasses import replace
from pathlib import Path

import pytest
from sklearn.datasets import load_wine

import roughexpert as rx
from roughexpert.knowledge.findings import EDITED, explained, findings_in_words

WINE = load_wine(as_frame=True).frame
MACHINERY = Path(__file__).parents[2] / "knowledge_bases/rotating-machinery/cases.csv"


@pytest.mark.parametrize("algorithm", ["cerfac", "granularity", "hrr", "rough-tree"])
def test_every_finding_has_its_sentence(algorithm):
    own = {"family": 3} if algorithm == "rough-tree" else {}
    exact = rx.mine(MACHINERY, "D", weight="count", ignore=["object"], algorithm=algorithm, exact=True, **own)
    for kb in (exact, rx.mine(WINE, algorithm=algorithm)):
        assert [finding.meaning[-1] for finding in explained(kb.findings)] == ["."] * (len(kb.findings) - 1)


def test_show_prints_the_findings_in_words(cli, tmp_path):
    findings = {"Depth": 3, "meanings": {"Depth": "Of the tree."}}
    replace(rx.mine(WINE, algorithm="hrr"), findings=findings).save(tmp_path / "kb.yaml")
    assert cli("show", "kb.yaml", "--findings").out.endswith("\nDepth: 3\n  (Of the tree.)\n")


def test_a_terminal_gets_each_sentence_under_its_title_and_is_told_of_edits():
    kb = rx.mine(WINE, algorithm="hrr")
    kb = replace(kb, findings={"Depth": 3, "Sets": ["a", "b"], "meanings": {"Sets": "Enough alone."}})
    assert list(findings_in_words(kb)) == ["Depth: 3", "Sets", "  (Enough alone.)", "  a", "  b"]
    assert next(findings_in_words(replace(kb, rules=[replace(kb.rules[0], enabled=False)]))) == EDITED
