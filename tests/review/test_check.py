import itertools
import json
import subprocess
import sys
from dataclasses import replace

import pytest

import roughexpert as rx
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.decisions import Outcome
from roughexpert.knowledge.rules import Condition, Rule
from roughexpert.plugin.conformance import pumps
from roughexpert.review import boxes
from strategies import PUMP, knowledge_base, mined

HEAD = """\
format: 1
decision: fault
default: none
attributes:
  vibration: {type: number, missing: [-999]}
  phase: {type: category, values: [stable, unstable]}
  lubrication: {type: category, values: [good, poor]}
  fault: {type: category, values: [bearing, misalignment, none]}
rules:
"""
FIRST_RULE = HEAD.count("\n") + 1


def written(*rules):
    return HEAD + "".join(f"  - {{id: {name}, {rule}}}\n" for name, rule in zip("abcdef", rules, strict=False))


def on_rules(*rules):
    findings = rx.check(loads(written(*rules))).findings
    return [(f.kind, f.severity, *f.rules) for f in findings if f.kind not in ("gap", "unreachable")]


def bearing(premise):
    return f"if: {{{premise}}}, then: {{fault: bearing}}"


def misaligned(premise):
    return f"if: {{{premise}}}, then: {{fault: misalignment}}"


HIGH, UNSTABLE = "vibration: {above: 4}", "phase: unstable"
BOTH = f"{HIGH}, {UNSTABLE}"


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ([bearing("vibration: {above: 5, below: 3}")], [("never-fires", "error", "a")]),
        ([bearing("vibration: {above: 5, at_most: 5}")], [("never-fires", "error", "a")]),
        ([bearing("vibration: {at_least: 5, at_most: 5}")], []),
        ([bearing("vibration: -999")], [("never-fires", "error", "a")]),
        ([bearing(HIGH), misaligned(UNSTABLE)], [("contradiction", "error", "b", "a")]),
        ([bearing(HIGH), misaligned(HIGH)], [("contradiction", "error", "b", "a"), ("shadowed", "warning", "b", "a")]),
        ([misaligned(BOTH), bearing(HIGH)], []),
        ([misaligned(BOTH), bearing(HIGH), misaligned(UNSTABLE)], []),
        ([bearing(HIGH) + ", layer: 1", misaligned(UNSTABLE) + ", layer: 2"], []),
        ([bearing(HIGH), misaligned(BOTH)], [("shadowed", "warning", "b", "a")]),
        ([bearing(HIGH), bearing(BOTH)], [("subsumed", "warning", "b", "a")]),
        ([bearing(BOTH), bearing(HIGH)], [("subsumed", "warning", "a", "b")]),
        (
            [bearing(HIGH), bearing("vibration: [{above: 4, below: 9}, {above: 7}]")],
            [("duplicate", "warning", "b", "a")],
        ),
        ([bearing(HIGH), misaligned(UNSTABLE) + ", enabled: false"], []),
        (
            [bearing(HIGH), bearing("vibration: {below: 2}"), bearing("vibration: [{above: 5}, {below: 1}]")],
            [("shadowed", "warning", "c", "a", "b")],
        ),
        (
            [f"if: {{{HIGH}}}, then: {{lubrication: poor}}", bearing("lubrication: good")],
            [("broken-chain", "warning", "b")],
        ),
        (
            [f"if: {{{HIGH}}}, then: {{lubrication: poor}}", bearing(f"{HIGH}, lubrication: {{missing: true}}")],
            [("never-fires", "error", "b")],
        ),
    ],
)
def test_each_kind_of_fault_and_its_near_miss(rules, expected):
    assert on_rules(*rules) == expected


def test_the_command_gives_lines_examples_and_a_status(cli, tmp_path):
    (tmp_path / "kb.yaml").write_text(written(bearing(HIGH), misaligned(UNSTABLE)))
    status, out, _ = cli("check", "kb.yaml")
    assert status == 1
    assert out.startswith(f"kb.yaml:{FIRST_RULE + 1}: error: b says fault is misalignment and a says bearing")
    assert "for example: vibration = 5, phase = unstable" in out
    status, out, _ = cli("check", "kb.yaml", "--json")
    report = json.loads(out)
    assert (status, report["errors"], report["warnings"]) == (1, 1, 1)
    assert [(item["kind"], item["line"]) for item in report["findings"]] == [
        ("contradiction", FIRST_RULE + 1),
        ("gap", 3),
    ]


def test_warnings_fail_only_a_strict_check(cli, tmp_path):
    (tmp_path / "kb.yaml").write_text(PUMP)
    assert [cli("check", "kb.yaml", *more).status for more in ([], ["--strict"])] == [0, 1]
    assert cli("check", "absent.yaml").status == 2


def test_a_gap_says_if_only_odd_cases_fall_into_it():
    (gap,) = rx.check(loads(written(bearing(HIGH), misaligned("vibration: {at_most: 4}")))).findings
    assert gap.message.startswith("Only with an empty cell")
    assert gap.example == {"vibration": None}


def pigeons(count):
    """Every case has a rule, since two of the pigeons share a hole; no solver proves that quickly."""
    holes = tuple(f"h{i}" for i in range(count - 1))
    names = [f"p{i}" for i in range(count)]
    tests = [
        (Condition(a, (hole,)), Condition(b, (hole,))) for a, b in itertools.combinations(names, 2) for hole in holes
    ]
    tests += [(Condition(a, missing=True),) for a in names]
    attributes = {name: Attribute(name, "category", holes) for name in names} | {
        "d": Attribute("d", "category", ("x",))
    }
    return knowledge_base(
        "d", attributes, [mined(Rule(f"R{r}", test, "d", "x")) for r, test in enumerate(tests)], "vote"
    )


def test_a_question_past_the_budget_is_undetermined():
    assert rx.check(pigeons(5)).findings == ()
    found = rx.check(pigeons(14), budget=20_000)
    assert [finding.kind for finding in found.findings] == ["undetermined"]
    assert found == rx.check(pigeons(14), budget=20_000)


@pytest.mark.parametrize(("base", "reachable"), [(3.0, False), (2.99, True), (1e60, False)])
def test_a_decision_that_needs_every_rule_to_win(base, reachable):
    names = [f"a{i}" for i in range(30)]
    attributes = {name: Attribute(name, "boolean", (False, True)) for name in names}
    attributes["d"] = Attribute("d", "category", ("usual", "rare"))
    rules = [mined(Rule(name, (Condition(name, (True,)),), "d", "rare", weight=0.1)) for name in names]
    kb = knowledge_base("d", attributes, rules, "score", outcomes={"usual": Outcome(base=base)})
    assert [finding.kind for finding in rx.check(kb).findings] == ["unreachable"] * (not reachable) + ["gap"]


def test_many_warnings_about_mined_rules_become_one():
    kb = loads(written(bearing(HIGH)))
    kb = replace(kb, rules=[mined(replace(kb.rules[0], id=f"R{r}")) for r in range(30)])
    folded, every = ([f for f in rx.check(kb, every=e).findings if f.kind == "duplicate"] for e in (False, True))
    assert (len(folded), len(folded[0].rules), len(every)) == (1, 30, 29)


def test_too_many_rules_are_refused(monkeypatch):
    monkeypatch.setattr(boxes, "MAX_CELLS", 3)
    with pytest.raises(rx.InputError, match="too many to compare"):
        rx.check(loads(PUMP))


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("algorithm", ["compact", "hrr", "cerfac", "granularity", "rough-tree"])
def test_a_fresh_knowledge_base_has_no_errors_and_fits_its_table(algorithm, exact):
    found = rx.check(rx.mine(pumps(), algorithm=algorithm, exact=exact), pumps())
    assert not found.errors
    assert len(found.warnings) < 15
    assert not {"stale", "drift", "undetermined"} & {finding.kind for finding in found.findings}


def test_a_table_shows_stale_statistics():
    kb = rx.mine(pumps())
    tampered = replace(kb, rules=[replace(kb.rules[0], support=kb.rules[0].support + 1), *kb.rules[1:]])
    assert [f.rules for f in rx.check(tampered, pumps()).findings if f.kind == "stale"] == [("R1",)]


def test_a_table_shows_drift(cli, tmp_path):
    kb, later = rx.mine(pumps()), pumps()
    kb.save(tmp_path / "kb.yaml")
    later[kb.decision] = later[kb.decision].replace(kb.rules[0].decision, "novel")
    later.loc[:4, ["phase", "vibration"]] = ["wobbly", 1e6]
    later.to_csv(tmp_path / "later.csv", index=False)
    status, out, _ = cli("check", "kb.yaml", "later.csv", "--all")
    assert status == 0
    for words in (" is right in 0%", "is novel in", "never seen before: wobbly", "far outside", "is 0% of the cases"):
        assert words in out
    unlabelled = rx.check(kb, later.drop(columns=kb.decision).assign(vibration=0.1))
    assert {finding.kind for finding in unlabelled.findings if finding.rules} == {"drift"}


def test_check_and_diff_import_no_numerical_library(root):
    path = str(root / "knowledge_bases/pump/kb.yaml")
    script = (
        "import sys; from roughexpert.cli import run;"
        f"assert run(['check', {path!r}]) == run(['diff', {path!r}, {path!r}]) == run(['schema']) == 0;"
        "assert not {'numpy', 'pandas', 'numba'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_the_chained_example(root):
    folder = root / "knowledge_bases/pump"
    assert [finding.kind for finding in rx.check(folder / "kb.yaml").findings] == ["gap"]
    found = rx.Engine(rx.load(folder / "kb.yaml")).predict(folder / "new-cases.csv")
    assert " ".join(found.decision) == "none cavitation bearing misalignment unbalance cavitation bearing none"
    assert found.confidence[2] == pytest.approx(0.85 * 0.9 * 0.9)
    assert found.status[7] == "default"


@pytest.mark.parametrize(("weight", "kinds"), [(2, ["outweighed"]), (6, [])])
def test_a_hand_edited_rule_that_others_outweigh_is_reported(weight, kinds):
    kb = loads(f"""
format: 2
decision: d
resolve: score
attributes: {{x: {{type: number}}, d: {{type: category, values: [ok, alarm]}}}}
classes: {{alarm: {{base: -1}}}}
rules:
  - {{id: limit, if: {{x: {{above: 5}}}}, then: {{d: alarm}}, weight: {weight}}}
  - {{id: calm, if: {{x: {{at_most: 8}}}}, then: {{d: ok}}, weight: 3}}
""")
    found = [finding for finding in rx.check(kb).findings if finding.rules[:1] == ("limit",)]
    assert [finding.kind for finding in found] == kinds
    assert all(rx.Engine(kb).diagnose(finding.example).decision == "ok" for finding in found)
