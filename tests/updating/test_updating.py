import json
import re
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import oracle
import roughexpert as rx
import strategies
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.rules import Bounds, Condition, Rule
from roughexpert.knowledge.yaml.editing import edited
from roughexpert.knowledge.yaml.writing import dumps
from roughexpert.plugin import Proposal, RuleSet
from roughexpert.plugin.conformance import pumps
from strategies import PUMP

ALGORITHMS = ["compact", "hrr", "cerfac", "granularity", "rough-tree"]
LATER = pumps(400)
EARLIER = LATER[:250]
HOT = "  # Ours.\n  - {id: hot-w, if: {hot: true, site: w}, then: {fault: bearing}, note: Always.}  # Really.\n"


def accuracy(kb, cases):
    return rx.evaluate(kb, cases).accuracy


def meaning(rule):
    return frozenset(rule.conditions), rule.decision


def assert_counted(kb, cases):
    """Every statistic equals a plain recount."""
    rows = [{name: None if cell != cell else cell for name, cell in row.items()} for row in cases.to_dict("records")]
    ranked = [rule for rule in kb.rules if not rule.overrides]
    for rule in (rule for rule in kb.rules if rule.enabled):
        before = [other for other in ranked if rule.layer and (other.layer or 1) < rule.layer]
        matched = [row for row in rows if oracle.matching([rule], row) and not oracle.matching(before, row)]
        right = sum(row[rule.attribute] == rule.decision for row in matched)
        assert rule.support == right
        assert rule.confidence == (pytest.approx(right / len(matched), rel=1e-5) if matched else None)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_rules_that_hold_keep_their_ids(algorithm, exact):
    later = pumps(400, noise=0) if exact else LATER
    old = rx.mine(later[:250], algorithm=algorithm, exact=exact)
    new = rx.update(old, later)
    before = {rule.id: meaning(rule) for rule in old.rules}
    assert all(before.get(rule.id, meaning(rule)) == meaning(rule) for rule in new.rules)
    assert len(before.keys() & {rule.id for rule in new.rules}) >= len(before) / 2
    assert not any(rule.hand_written for rule in new.rules)
    assert accuracy(new, later) >= accuracy(rx.mine(later, algorithm=algorithm, exact=exact), later) - 0.02
    assert_counted(new, later)
    assert dumps(loads(dumps(new))) == dumps(new) == dumps(rx.update(new, later))


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_new_columns_values_and_classes_are_learnt_and_failed_rules_go(algorithm, exact):
    later = pumps(400, noise=0).assign(wet=["no", "no", "no", "yes"] * 100)
    old = rx.mine(later[:250].drop(columns="wet"), "fault", algorithm=algorithm, exact=exact)
    later.loc[later.phase == "unstable", "fault"] = "none"
    later.loc[later.wet == "yes", "fault"] = "leak"
    later.loc[:40, "site"] = "new site"
    new = rx.update(old, later.drop(columns="hot").rename(columns={"phase": "PHASE"}))
    assert new.classes == (*old.classes, "leak")
    assert new.attributes["site"].values[-1] == "new site"
    assert "misalignment" not in {rule.decision for rule in new.rules}
    afresh = rx.mine(later.drop(columns="hot"), "fault", algorithm=algorithm, exact=exact)
    assert accuracy(new, later) >= accuracy(afresh, later) - 0.02
    assert_counted(new, later)


@pytest.mark.parametrize(("algorithm", "exact"), [("compact", False), ("hrr", False), ("cerfac", True)])
def test_handwork_survives_and_is_measured(cli, tmp_path, algorithm, exact):
    EARLIER.to_csv("earlier.csv", index=False)
    LATER.to_csv("later.csv", index=False)
    path = tmp_path / "kb.yaml"
    rx.mine("earlier.csv", algorithm=algorithm, exact=exact).save(path)
    source = "# Top.\n" + path.read_text().replace("\nrules:\n", "\nrules:\n" + HOT)
    source = source.replace("- id: R1\n", "- id: R1  # Rejected.\n    enabled: false\n")
    chosen = "none" if "default: misalignment" in source else "misalignment"
    source = re.sub(r"default: \w+", f"default: {chosen}", source)
    path.write_text(source.replace("\n  bearing: {", "\n  bearing: {advice: Grease it., cost: 1.5, "))
    old = rx.load(path)

    status, out, _ = cli("update", "kb.yaml", "later.csv")
    new, result = rx.load(path), path.read_text()
    assert (status, out.splitlines()[-1]) == (0, "Saved kb.yaml.")
    assert re.findall("#.*", result) == ["# Top.", "# Ours.", "# Really.", "# Rejected."]
    assert "{id: hot-w, if: {hot: true, site: w}, then: {fault: bearing}, note: Always., support: " in result
    assert (new.default, new.target().outcome("bearing").advice, new.target().outcome("bearing").cost) == (
        chosen,
        "Grease it.",
        1.5,
    )
    assert [rule for rule in new.rules if meaning(rule) == meaning(old.rules[1])] == [old.rules[1]]
    assert new.rules[0].overrides
    assert_counted(new, LATER)
    assert not [finding for finding in rx.check(path, LATER).findings if finding.kind == "stale"]

    assert cli("update", "kb.yaml", "later.csv").out == "No difference in meaning.\nkb.yaml is up to date.\n"
    assert path.read_text() == result


def test_with_no_new_data_only_hand_written_rules_are_measured():
    old = loads(dumps(rx.mine(EARLIER)).replace("\nrules:\n", "\nrules:\n" + HOT))
    new = rx.update(old, EARLIER.sample(frac=1, random_state=0))
    assert new.rules[0].support > 0
    assert replace(new, rules=new.rules[1:]) == replace(old, rules=old.rules[1:])


def test_remine_fills_a_hole_without_new_data():
    old = rx.mine(EARLIER)
    old = replace(old, rules=tuple(rule for rule in old.rules if rule.decision != "bearing"))
    assert rx.update(old, EARLIER) == old
    assert accuracy(old, EARLIER) < 0.8 < 0.95 < accuracy(rx.update(old, EARLIER, remine=True), EARLIER)


def test_an_edited_rule_keeps_its_weight_and_is_not_undone():
    old = rx.mine(EARLIER)
    original = next(rule for rule in old.rules if rule.decision == "misalignment")
    edit = replace(original, conditions=(*original.conditions, Condition("hot", (True,))), weight=9.5)
    new = rx.update(replace(old, rules=[edit if rule is original else rule for rule in old.rules]), LATER)
    kept = next(rule for rule in new.rules if rule.id == edit.id)
    assert (kept.conditions, kept.weight) == (edit.conditions, 9.5)
    assert meaning(original) not in map(meaning, new.rules)
    assert_counted(new, LATER)


def test_a_rule_that_is_off_does_not_return_with_another_threshold():
    cases = pd.DataFrame({"x": [n * 37 % 400 / 4 for n in range(400)]})
    cases["fault"] = ["high" if x > 60 else "low" for x in cases.x]
    old = rx.mine(cases[:60])
    off = Rule("off", (Condition("x", bounds=(Bounds(at_least=58),)),), "fault", "high", enabled=False)
    new = rx.update(replace(old, rules=[off]), cases)
    assert [rule.id for rule in new.rules if rule.decision == "high"] == ["off"]


def test_a_failed_rule_with_a_note_is_switched_off():
    old = rx.mine(EARLIER)
    old = replace(
        old, rules=[replace(r, note="Ask Operations.") if r.decision == "misalignment" else r for r in old.rules]
    )
    new = rx.update(old, LATER.replace({"fault": {"misalignment": "none"}}))
    noted = [rule for rule in new.rules if rule.note]
    assert noted == [replace(rule, enabled=False) for rule in old.rules if rule.note]


def test_a_plugin_resumes_from_the_rules_that_hold(plug):
    def propose(table):
        a, k = table.names.index("phase"), table.classes.index
        tests = [({a: [table.scales[a].code(phase)]}, k("misalignment")) for phase in ("unstable", "stable")]
        return Proposal(RuleSet.of(tests), selected=True, calibrated=True, findings={"Seen": len(table)})

    calls = []
    name = plug(propose, resume=lambda self, table, options, brief, previous: calls.append(previous) or previous)
    old = rx.mine(EARLIER.assign(fault=EARLIER.fault.mask(EARLIER.phase == "stable", "misalignment")), algorithm=name)
    new = rx.update(old, LATER)
    assert [(len(previous.rules), previous.findings) for previous in calls] == [(1, old.findings)]
    assert [rule.id for rule in new.rules] == ["R1"]


def test_options_are_stored_and_can_be_changed():
    old = rx.mine(EARLIER.assign(n=2, operator=1), "fault", weight="n", ignore=["site", "operator"], max_rules=3)
    new = rx.update(old, LATER.assign(n=2, leak=LATER.fault), ignore="leak", max_length=1)
    assert len(new.rules) <= 3
    assert {len(rule.conditions) for rule in new.rules} == {1}
    assert new.provenance["ignore"] == ["site", "leak"]
    assert sum(outcome.cases for outcome in new.target().outcomes.values()) == 2 * len(LATER)
    assert rx.update(old, LATER.assign(n=1), algorithm="cerfac", exact=True, max_rules=99).resolve == "vote"


@pytest.mark.parametrize("labels", [[0, 1, 2], ["007", "1", "no"], [True, False, False]])
def test_decisions_keep_their_type_through_files(tmp_path, labels):
    later = LATER.assign(fault=LATER.fault.map(dict(zip(["none", "bearing", "misalignment"], labels, strict=True))))
    old = rx.mine(later[LATER.fault != "misalignment"])
    later.to_csv(tmp_path / "later.csv", index=False)
    new = rx.update(old, tmp_path / "later.csv")
    assert sorted(map(repr, new.classes)) == sorted(map(repr, set(labels)))
    assert accuracy(new, later) > 0.9


def test_the_command_can_save_elsewhere_or_nowhere(cli, tmp_path):
    rx.mine(EARLIER).save("kb.yaml")
    LATER.to_csv("later.csv", index=False)
    LATER.drop(columns="fault").to_csv("unlabelled.csv", index=False)
    before = (tmp_path / "kb.yaml").read_text()
    assert json.loads(cli("update", "kb.yaml", "later.csv", "--dry-run", "--json").out)["saved"] is None
    assert cli("update", "kb.yaml", "later.csv", "-o", "new.yaml").status == 0
    assert rx.load("new.yaml").provenance["rows"] == len(LATER)
    for arguments, words in [
        (["later.csv", "-o", "later.csv"], "also an input"),
        (["unlabelled.csv"], "unlabelled.csv: The table has no column 'fault'"),
        (["later.csv", "-t", "site"], "decides 'fault'"),
    ]:
        status, _, err = cli("update", "kb.yaml", *arguments)
        assert status == 2
        assert words in err
    assert (tmp_path / "kb.yaml").read_text() == before


class TestGuidedMining:
    def test_the_experts_rules_lead_and_mining_fills_in(self, cli, tmp_path):
        cases = LATER.assign(oil_temp=[70, 90] * 200, vibration=LATER.vibration * 2)
        cases.loc[(cases.oil_temp > 80) & cases.vibration.between(3, 4), "fault"] = "bearing"
        cases.to_csv("cases.csv", index=False)
        (tmp_path / "expert.yaml").write_text("# Ours.\n" + PUMP)
        assert cli("mine", "cases.csv", "--start-from", "expert.yaml", "-o", "kb.yaml", "--max-rules", 9).status == 0
        kb = rx.load("kb.yaml")
        assert (tmp_path / "kb.yaml").read_text().startswith("# Ours.\n")
        assert [meaning(rule) for rule in kb.rules[:3]] == [meaning(rule) for rule in loads(PUMP).rules]
        assert kb.rules[2].confidence == 1
        assert 3 < len(kb.rules) <= 9
        assert accuracy(kb, cases) > 0.9
        assert kb.rules == tuple(rx.mine(cases, start_from=loads(PUMP), max_rules=9).rules)

    def test_a_concluded_attribute_is_measured_where_the_table_has_it(self, caplog):
        cases = LATER.assign(oil_temp=[70, 90] * 200, lubrication=["good", "poor", None, "good"] * 100)
        step = rx.update(loads(PUMP), cases).rules[1]
        assert (step.support, step.confidence, step.coverage) == (100, 0.5, 1)
        assert rx.update(loads(PUMP), LATER).rules[1:3] == loads(PUMP).rules[1:]
        assert "no column 'oil_temp'" in caplog.text

    def test_layers_keep_their_meaning(self):
        expert = loads(PUMP.replace("support: 27", "layer: 2"))
        kb = rx.update(expert, LATER.assign(oil_temp=20), remine=True)
        assert kb.resolve == "best"
        assert {(rule.layer, rule.weight) for rule in kb.rules[3:]} == {(3, None)}
        assert accuracy(kb, LATER.assign(oil_temp=20)) > 0.9

    def test_nothing_is_mined_if_nothing_is_left_open(self):
        expert = loads(PUMP + "  - {if: {}, then: {fault: none}}\n")
        assert len(rx.update(expert, LATER.assign(oil_temp=20), remine=True).rules) == 4

    def test_what_follows_from_the_decision_is_not_mined(self):
        source = PUMP.replace("attributes:", "attributes:\n  stop: {type: boolean}")
        expert = loads(source + "  - {if: {fault: bearing}, then: {stop: true}}\n")
        kb = rx.update(expert, LATER.assign(oil_temp=20, stop=LATER.fault == "bearing"), remine=True)
        assert "stop" not in {test.attribute for rule in loads(dumps(kb)).rules for test in rule.conditions}

    def test_declared_stand_ins_are_missing_cells(self):
        expert = loads(PUMP.replace("vibration: {type: number}", "vibration: {type: number, missing: [ERR, -1]}"))
        cases = LATER.assign(oil_temp=20, vibration=["ERR", "-1", *map(str, LATER.vibration[2:])])
        assert rx.update(expert, cases, remine=True).attributes["vibration"].range == (0, 3.5)


@settings(max_examples=40, phases=[Phase.generate])
@given(st.data())
def test_any_knowledge_base_keeps_its_handwork_and_then_comes_to_rest(data):
    kb = data.draw(strategies.knowledge_bases())
    cases = strategies.frame(data.draw(strategies.cases(kb, count=40)))
    cases[kb.decision] = [kb.classes[n % 7 % len(kb.classes)] for n in range(40)]
    algorithm = data.draw(st.sampled_from(ALGORITHMS))
    new = rx.update(kb, cases, algorithm=algorithm, exact=data.draw(st.booleans()))

    def handwork(rules):
        return [(r.id, meaning(r), r.weight, r.layer, r.enabled) for r in rules if r.hand_written or not r.enabled]

    assert handwork(new.rules) == handwork(kb.rules)
    source = edited("# Ours.\n" + dumps(kb), kb, new)
    assert source.startswith("# Ours.\n")
    assert loads(source) == new == rx.update(loads(source), cases)
