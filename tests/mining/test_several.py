"""Several targets give one knowledge base, which is mined, evaluated and updated as a whole."""

import json

import numpy as np
import pandas as pd
import pytest

import roughexpert as rx
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.yaml.writing import dumps

TARGETS = ["heat", "load"]


def machines(rows=500, seed=0):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.uniform(1, 10, (rows, 3)).round(2), columns=["torque", "speed", "oil"])
    table["line"] = random.choice(["a", "b", "c"], rows)
    heat, load = table.oil > 8, table.torque * table.speed > 55
    return table.assign(heat=np.where(heat, "hot", "ok"), load=np.where(load, "over", "ok"))


MORE = pd.concat([machines(), machines(300, seed=2)], ignore_index=True)


def columns_used(kb):
    return {test.attribute for rule in kb.rules for test in rule.conditions}


def accuracies(kb, table):
    return [found.accuracy for found in rx.evaluate(kb, table).values()]


@pytest.mark.parametrize("algorithm", ["compact", "hrr"])
def test_each_decision_has_the_rules_that_it_gets_alone(algorithm):
    kb = loads(dumps(mined := rx.mine(machines(), TARGETS, algorithm=algorithm)))
    assert dumps(kb) == dumps(mined)
    assert [rule.id for rule in kb.rules] == [f"R{r + 1}" for r in range(len(kb.rules))]
    for name, other in (TARGETS, TARGETS[::-1]):
        alone = rx.mine(machines().drop(columns=other), algorithm=algorithm)
        assert [str(rule) for rule in kb.rules if rule.attribute == name] == list(map(str, alone.rules))
    assert min(accuracies(kb, machines(seed=1))) > 0.98
    assert rx.check(kb, machines()).errors == ()


def test_one_target_is_never_an_input_of_another():
    kb = rx.mine(machines().assign(load=lambda t: t.heat), TARGETS)
    assert columns_used(kb) == {"oil"}
    assert rx.mine(machines(), ["load"]) == rx.mine(machines(), "load")


def test_one_profile_serves_every_decision():
    found = rx.Engine(rx.mine(machines(), TARGETS)).diagnose({"torque": 9.5})
    assert [found[name].status for name in TARGETS] == ["incomplete"] * 2
    assert found["heat"].probabilities["hot"] == pytest.approx(0.22, abs=0.08)
    assert found["load"].probabilities["over"] > (machines().load == "over").mean() + 0.1


@pytest.mark.parametrize(
    ("name", "said"), [("Machine failure", "Set aside: 'Machine failure'"), ("stop", "'stop' gives")]
)
def test_a_column_that_sums_up_the_targets_does_not_go_unnoticed(cli, name, said):
    table = machines()
    table.assign(**{name: 1 * ((table.heat != "ok") | (table.load != "ok"))}).to_csv("cases.csv", index=False)
    assert cli("mine", "cases.csv", "-t", "heat", "-t", "load").err.count(said) == 1


def test_rows_that_lack_one_decision_still_serve_the_other():
    table = machines()
    table.loc[table.line == "a", "heat"] = None
    kb = rx.mine(table, TARGETS, blank_decision="skip")
    assert [decision.cases for decision in kb.decisions] == [(table.line != "a").sum(), len(table)]
    assert set(kb.attributes["line"].values) == {"a", "b", "c"}
    assert rx.update(kb, table) == kb


def test_options_that_name_a_class_go_to_the_decisions_that_have_it():
    kb = rx.mine(machines(), TARGETS, costs={"over": 3}, recall={"hot": 0.9}, normal="ok", max_rules=3)
    assert (kb.target("load").outcome("over").cost, kb.target("heat").outcome("ok").cost) == (3, 1)
    assert len(kb.rules) <= 3
    assert rx.update(kb, MORE).target("load").outcome("over").cost == 3
    for options in ({"costs": {"ovre": 3}}, {"normal": "fine"}, {"recall": {"hto": 0.9}}):
        with pytest.raises(rx.InputError, match="not among the decisions"):
            rx.mine(machines(100), TARGETS, **options)


@pytest.mark.parametrize(
    ("target", "message"), [([], "from 1 to"), (["heat", "laod"], "Did you mean 'load'"), (["heat", "Heat"], "twice")]
)
def test_mistaken_targets(target, message):
    with pytest.raises(rx.InputError, match=message):
        rx.mine(machines(50), target)


def test_the_commands_speak_of_each_decision(cli):
    machines().to_csv("cases.csv", index=False)
    mined = cli(
        "mine", "cases.csv", "-t", "heat", "-t", "load", "-a", "hrr", "-o", "kb.yaml", "--artifacts", "work"
    ).out
    assert "The decisions are heat and load." in mined
    assert mined.count("Estimated accuracy") == 2
    assert cli("evaluate", "kb.yaml", "cases.csv").out.count("This is not a test") == 2
    assert list(json.loads(cli("evaluate", "kb.yaml", "cases.csv", "--json").out)["decisions"]) == TARGETS
    assert json.loads(cli("evaluate", "kb.yaml", "cases.csv", "--json", "-t", "load").out)["positive"] == "over"
    compared = ("compare", "cases.csv", "-t", "heat", "-t", "load", "-a", "hrr", "--folds", 2)
    assert cli(*compared).out.count("Always answering ok") == 2
    assert json.loads(cli(*compared, "--json").out)["decisions"]["load"]["algorithms"][0]["accuracy"] > 0.95
    assert "is up to date" in cli("update", "kb.yaml", "cases.csv").out


def test_a_large_table_gives_the_same_in_pieces(tmp_path, monkeypatch):
    monkeypatch.setattr("roughexpert_compact.algorithm.Compact.sample", 600)
    machines(3000).to_parquet(tmp_path / "cases.parquet", row_group_size=700)
    kb, whole = rx.mine(tmp_path / "cases.parquet", TARGETS), rx.mine(machines(3000), TARGETS)
    assert (list(kb.rules), kb.provenance["digest"]) == (list(whole.rules), whole.provenance["digest"])


class TestUpdate:
    def test_rules_keep_their_ids_and_edits_stay(self, cli, tmp_path):
        source = dumps(old := rx.mine(machines(), TARGETS))
        (tmp_path / "kb.yaml").write_text(
            source.replace("over: {cases", "over: {advice: Slow down., cases") + "# mine\n"
        )
        MORE.to_csv("more.csv", index=False)
        assert "layout" not in cli("update", "kb.yaml", "more.csv").err
        new = rx.load("kb.yaml")
        assert {rule.id: str(rule) for rule in new.rules}.items() >= {rule.id: str(rule) for rule in old.rules}.items()
        assert [decision.cases for decision in new.decisions] == [800, 800]
        assert new.target("load").outcome("over").advice == "Slow down."
        assert all(found.training_share == 1 for found in rx.evaluate(new, MORE).values())
        assert "is up to date" in cli("update", "kb.yaml", "more.csv").out

    def test_a_changed_decision_gets_new_ids(self):
        old = rx.mine(machines(), TARGETS)
        new = rx.update(old, table := MORE.assign(heat=np.where(MORE.line == "a", "hot", "ok")))
        assert min(int(rule.id[1:]) for rule in new.rules if rule.attribute == "heat") > len(old.rules)
        assert min(accuracies(new, table)) > 0.98

    def test_one_decision_can_be_updated_alone(self):
        old = rx.mine(machines(), TARGETS)
        for new in (rx.update(old, MORE, target="load"), rx.update(old, MORE.drop(columns="heat"))):
            assert [decision.cases for decision in new.decisions] == [500, 800]
        with pytest.raises(rx.InputError, match="cannot be 'oil'"):
            rx.update(old, MORE, target="oil")

    def test_a_part_of_the_table_is_refused(self):
        with pytest.raises(rx.InputError, match="not the whole table"):
            rx.update(rx.mine(machines(), TARGETS), machines().head(100))

    def test_mining_around_hand_written_decisions(self):
        start = loads(
            "format: 2\ndecisions: [heat, load]\nattributes:\n  oil: {type: number}\n"
            "  heat: {type: category, values: [hot, ok]}\n  load: {type: category, values: [over, ok]}\n"
            "rules:\n  - {id: mine, if: {oil: {above: 9}}, then: {heat: hot}}\n"
        )
        assert rx.update(start, machines()).rules[0].confidence == 1
        kb = loads(dumps(rx.mine(machines(), start_from=start)))
        assert kb.rules[0].id == "mine"
        assert min(accuracies(kb, machines(seed=1))) > 0.98
        assert min(accuracies(rx.update(kb, MORE), machines(seed=1))) > 0.98
