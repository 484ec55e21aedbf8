import json
from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import oracle
import roughexpert as rx
import strategies
from roughexpert.knowledge.base import loads
from strategies import PUMP


def changes(*replacements, old=PUMP):
    new = old
    for before, after in zip(replacements[::2], replacements[1::2], strict=True):
        assert before in new
        new = new.replace(before, after)
    found = rx.diff(loads(old), loads(new))
    return [(change.kind, (change.old or change.new).id) for change in found.changes] + list(found.settings)


@pytest.mark.parametrize(
    ("replacements", "expected"),
    [
        (["id: R1", "id: renamed"], []),
        (["{vibration: {above: 4.5}, phase: unstable}", "{phase: [unstable], vibration: [{above: 4.50}, 9]}"], []),
        (["[stable, unstable]", "[unstable, stable]"], []),
        (["at_least: 80", "above: 80"], [("tightened", "hot-oil")]),
        (["at_least: 80}", "at_least: 80}, phase: stable"], [("tightened", "hot-oil")]),
        (["at_least: 80", "at_least: 79", "id: hot-oil", "id: warm"], [("loosened", "hot-oil")]),
        (["phase: unstable", "phase: {not: stable}"], [("loosened", "R1")]),
        (["at_least: 80", "below: 80"], [("added", "hot-oil"), ("removed", "hot-oil")]),
        (["then: {fault: bearing}", "then: {fault: none}"], [("redirected", "worn-bearing")]),
        (["support: 27", "support: 27\n    weight: 2"], [("reweighted", "R1")]),
        (["support: 27", "support: 28"], [("remeasured", "R1")]),
        (["support: 27", "support: 27\n    enabled: no"], [("switched off", "R1")]),
        (["pump's manual", "old manual"], [("annotated", "hot-oil")]),
        (["default: none", "default: bearing\nclasses: {none: {advice: Rest.}}"], ["default", "advice of none"]),
        (
            ["oil_temp: {type: number}", "oil_temp: {type: category}", "{at_least: 80}", "hot"],
            [("added", "hot-oil"), ("removed", "hot-oil"), "attribute oil_temp", "values of oil_temp"],
        ),
    ],
)
def test_changes_are_told_by_meaning(replacements, expected):
    assert changes(*replacements) == expected


def test_order_counts_only_where_it_decides():
    apart = loads(PUMP)
    assert not rx.diff(apart, replace(apart, rules=apart.rules[::-1]))
    overlapping = loads(PUMP.replace("at_most: 4.5", "at_most: 6"))
    (change,) = rx.diff(overlapping, replace(overlapping, rules=overlapping.rules[::-1])).changes
    assert (change.kind, change.new.id, change.passed) == ("reordered", "worn-bearing", ("R1",))


@settings(phases=[Phase.generate])
@given(st.data())
def test_no_difference_means_the_same_decisions(data):
    kb = data.draw(strategies.knowledge_bases().filter(lambda kb: kb.rules))
    rules = data.draw(st.permutations(kb.rules))
    shuffled = replace(kb, rules=[replace(r, id=f"n{i}", conditions=r.conditions[::-1]) for i, r in enumerate(rules)])
    found = rx.diff(kb, shuffled)
    assert {change.kind for change in found.changes} <= {"reordered"}
    for case in () if found else data.draw(strategies.cases(kb)):
        assert oracle.diagnose(kb, case).decision == oracle.diagnose(shuffled, case).decision


@settings(phases=[Phase.generate])
@given(st.data())
def test_a_tightened_rule_matches_fewer_cases(data):
    kb = data.draw(strategies.knowledge_bases(chains=False).filter(lambda kb: kb.rules))
    measured = [attribute for name, attribute in kb.attributes.items() if name != kb.decision]
    old, new = (
        replace(kb.rules[0], enabled=True, conditions=(data.draw(strategies.conditions(measured[0])),)) for _ in "ab"
    )
    cells = strategies.possible_cells(measured[0]) + [-1.0, 5e-6, 1.00000015] * (measured[0].type == "number")
    before, after = (
        {i for i, c in enumerate(cells) if oracle.matching([r], {measured[0].name: c})} for r in (old, new)
    )
    kinds = {c.kind for c in rx.diff(replace(kb, rules=[old]), replace(kb, rules=[new])).changes} - {"reweighted"}
    if before and after:
        expected = {"tightened"} if after < before else {"loosened"} if after > before else {"added", "removed"}
        assert kinds == (set() if before == after else expected)


def test_a_table_shows_whose_diagnosis_changes(cli, tmp_path):
    (tmp_path / "old.yaml").write_text(PUMP)
    (tmp_path / "new.yaml").write_text(PUMP.replace("at_least: 80", "at_least: 90").replace("default: none\n", ""))
    (tmp_path / "cases.csv").write_text("vibration,oil_temp,phase,fault\n3,95,stable,bearing\n3,85,stable,Bearing\n")
    status, out, _ = cli("diff", "old.yaml", "new.yaml", "cases.csv")
    assert status == 0
    assert "Tightened\n  hot-oil  If oil_temp is at least 90" in out
    assert "1 of 2 cases: 0 now right, 1 now wrong.\n  case 2: bearing -> no decision (truly bearing)" in out
    report = json.loads(cli("diff", "old.yaml", "new.yaml", "cases.csv", "--json").out)
    assert report["cases"]["changed"] == [{"case": 2, "old": "bearing", "new": None, "truth": "bearing"}]
    assert report["settings"] == {"default": {"old": "none", "new": None}}
    same = cli("diff", "old.yaml", "old.yaml", "cases.csv").out
    assert same == "No difference in meaning.\nThe diagnosis changes in 0 of 2 cases.\n"
