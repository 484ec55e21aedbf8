"""Discovered, derived and hand-written formulas, through mining, estimates and updates."""

import numpy as np
import pandas as pd
import pytest

import roughexpert as rx
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.yaml.writing import dumps
from roughexpert.mining import derivation
from roughexpert.mining.fitting import brief_for, coded
from roughexpert.mining.pipeline import study_of
from roughexpert.mining.settings import Settings
from roughexpert.tables.rounding import rounded_cuts

ALGORITHMS = ["compact", "hrr", "cerfac", "granularity", "rough-tree"]
POWER = "Torque × Speed"


def drives(rows=600, seed=0):
    random = np.random.default_rng(seed)
    torque, speed = random.uniform(10, 70, rows).round(1), random.uniform(500, 3000, rows).round()
    cells = {"Torque [Nm]": torque, "Speed [rpm]": speed, "oil": random.normal(60, 9, rows).round(1)}
    return pd.DataFrame(cells | {"fault": np.where(torque * speed > 90_000, "overload", "none")})


def computed(kb):
    return {name: item.formula for name, item in kb.attributes.items() if item.formula}


def edited(kb, old, new):
    assert old in dumps(kb)
    return loads(dumps(kb).replace(old, new))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_algorithm_uses_a_discovered_formula_on_raw_readings(algorithm):
    kb = loads(dumps(rx.mine(drives(), algorithm=algorithm)))
    assert computed(kb) == {POWER: "`Torque [Nm]` * `Speed [rpm]`"}
    assert kb.attributes[POWER].inputs == ("Torque [Nm]", "Speed [rpm]")
    assert "Torque × Speed is above 90000 Nm·rpm" in str(kb)
    assert rx.evaluate(kb, drives(seed=1)).accuracy > 0.99
    assert rx.evaluate(kb, drives()).training_share == 1
    assert rx.evaluate(kb, drives().head(300)).in_sample


@pytest.mark.parametrize("options", [{"formulas": False}, {"exact": True, "algorithm": "hrr"}, {"max_rules": 0}])
def test_no_formula_is_kept_unless_it_is_wanted_and_used(options):
    kb = loads(dumps(rx.mine(drives(150), **options)))
    assert computed(kb) == {}
    assert computed(rx.update(kb, drives(150), remine=True)) == {}


def test_each_fold_of_the_estimate_discovers_on_its_own_training_rows(cli, monkeypatch):
    seen, search = [], derivation.discovered
    monkeypatch.setattr(derivation, "discovered", lambda study: seen.append(study) or search(study))
    drives().to_csv("drives.csv", index=False)
    assert "Computed from the readings" in cli("mine", "drives.csv").out
    assert [(len(study), len(study.cases.columns)) for study in seen] == [(600, 3)] + [(480, 3)] * 5
    assert "Computed" not in cli("mine", "drives.csv", "--no-formulas").out


@pytest.mark.parametrize(("every", "status"), [(100, "incomplete"), (8, "matched")])
def test_a_blank_input_is_unknown_unless_blanks_were_ordinary(every, status):
    table = drives(1200)
    table.loc[::every, "Speed [rpm]"] = np.nan
    kb = rx.mine(table)
    assert kb.attributes[POWER].blanks == (status == "matched")
    found = rx.Engine(kb).diagnose({"Torque [Nm]": 60, "Speed [rpm]": None, "oil": 60})
    assert found.unknown == (("Speed [rpm]",) if status == "incomplete" else ())


def test_a_derived_formula_has_its_name_and_unit_and_is_not_found_again(cli):
    drives().to_csv("drives.csv", index=False)
    given = "Power [kW]=`Torque [Nm]` * `Speed [rpm]` / 9549", "spare=oil + `Power [kW]`"
    cli("mine", "drives.csv", "--derive", given[0], "--derive", given[1], "-o", "kb.yaml")
    assert computed(kb := rx.load("kb.yaml")) == dict(item.split("=") for item in given)
    assert "If Power is above 9.4" in str(kb)
    assert "is up to date" in cli("update", "kb.yaml", "drives.csv").out
    assert computed(rx.update(kb, drives(), remine=True)) == computed(kb)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"derive": {"p": "oill * 2"}}, "names 'oill', which is not an attribute. Did you mean 'oil'"),
        ({"derive": {" ": "oil * 2"}}, "needs a name"),
        ({"derive": {"p": "oil ** 2"}}, "--derive 'p': a formula has no powers"),
        ({"derive": {"p": "oil * fault"}}, r"names 'fault', which rules may not test \(a decision\)"),
        ({"derive": {"p": "oil * 2"}, "ignore": "oil"}, r"\(ignored\)"),
        ({"derive": {"Oil": "`Torque [Nm]` * 2"}}, "has a column of that name"),
        ({"derive": {"p": "q + oil", "q": "p + 1"}}, "depends on itself"),
        ({"derive": {"p": "mean(oil, 5)"}}, "reads a machine's history"),
        ({"derive": {"p": "0 - oil"}, "monotone": {"oil": "up"}}, "give it a direction too"),
    ],
)
def test_a_mistaken_formula_gets_a_clear_error(options, message):
    with pytest.raises(rx.InputError, match=message):
        rx.mine(drives(60), **options)


def test_a_formula_costs_what_its_inputs_do():
    settings = Settings.of(attribute_costs={"Torque [Nm]": 5})
    table = coded(derivation.with_formulas(study_of(drives(), settings)).cases, settings)
    prices = brief_for(table, settings).attribute_costs
    assert (prices / prices[1]).tolist() == pytest.approx([5, 1, 1, 6])


def test_a_large_table_gives_the_same_in_pieces(tmp_path, monkeypatch):
    monkeypatch.setattr("roughexpert_compact.algorithm.Compact.sample", 600)
    table = drives(4000)
    table.to_parquet(tmp_path / "drives.parquet", row_group_size=900)
    kb, whole = rx.mine(tmp_path / "drives.parquet"), rx.mine(table)
    assert list(computed(kb)) == [POWER]
    assert list(kb.rules) == list(whole.rules)
    assert kb.attributes == whole.attributes
    assert rx.check(kb, table).findings == rx.check(kb).findings  # no count differs from the table's


def test_cuts_are_rounded_unless_that_blurs_a_boundary():
    values = np.arange(1001) / 10
    decision = (values > 61.41).astype(np.int32)
    found = rounded_cuts(np.array([19.33, 38.76, 61.43, 84.21]), values, decision, np.ones(1001))
    assert found.tolist() == [20, 40, 61.4, 80]


class TestUpdate:
    MORE = pd.concat([drives(), drives(300, seed=2)], ignore_index=True)

    def test_an_experts_label_and_unit_stay(self):
        old = edited(rx.mine(drives()), 'unit: "Nm·rpm"', "label: load\n    unit: W")
        new = rx.update(old, self.MORE)
        assert (new.attributes[POWER].label, new.attributes[POWER].unit) == ("load", "W")
        assert new.rules[0].id == old.rules[0].id
        assert new.rules[0].support > old.rules[0].support

    def test_an_experts_name_stays_and_the_formula_is_not_found_again(self):
        new = rx.update(edited(rx.mine(drives()), f'"{POWER}"', "power"), self.MORE, remine=True)
        assert list(computed(new)) == ["power"]
        assert rx.evaluate(new, drives(seed=1)).accuracy > 0.99

    def test_a_formula_is_found_once_there_are_cases_enough(self):
        old = rx.mine(drives().head(40))
        assert (list(computed(old)), list(computed(rx.update(old, self.MORE)))) == ([], [POWER])

    def test_a_discovered_formula_goes_with_its_rules(self):
        table = drives().assign(fault=lambda t: np.where(t.oil > 65, "overload", "none"))
        assert computed(rx.update(rx.mine(drives()), table)) == {}

    def test_a_deleted_formula_does_not_come_back(self):
        kb = rx.mine(drives())
        source = dumps(kb)
        start, stop = source.index(f'  "{POWER}":'), source.index("  fault:")
        rules = source[source.index("rules:\n") : source.index("mined:\n")]
        cut = (source[:start] + source[stop:]).replace(rules, "rules: []\n").partition("profile:")[0]
        assert POWER not in rx.update(loads(cut), self.MORE, remine=True).attributes

    def test_a_column_with_the_formulas_name_is_ignored(self):
        new = rx.update(rx.mine(drives()), self.MORE.assign(**{POWER: 1.5}))
        assert new.attributes[POWER].formula
        assert rx.evaluate(new, drives(seed=1)).accuracy > 0.99

    def test_a_new_formula_takes_the_place_of_the_old_one(self):
        old = rx.mine(drives(), derive={"p": "`Torque [Nm]` * oil"}, formulas=False)
        new = rx.update(old, drives(), derive={"p": "`Torque [Nm]` * `Speed [rpm]`"})
        assert computed(new) == {"p": "`Torque [Nm]` * `Speed [rpm]`"}
        assert rx.evaluate(new, drives(seed=1)).accuracy > 0.98

    HAND_WRITTEN = """format: 2
decision: fault
attributes:
  Torque [Nm]: {type: number}
  Speed [rpm]: {type: number}
  oil: {type: number}
  water: {type: number}
  power: {type: number, unit: kW, formula: "`Torque [Nm]` * `Speed [rpm]` / 9549"}  # at the shaft
  spare: {type: number, formula: sqrt(oil)}
  fault: {type: category, values: [none, overload]}
rules:
  - {id: huge, if: {"power - oil / 100": {above: 17}}, then: {fault: overload}}
  - {id: wet, if: {"water / oil": {above: 1}}, then: {fault: overload}}
"""

    def test_hand_written_formulas_are_measured_and_offered_to_the_search(self, cli, tmp_path):
        (tmp_path / "mine.yaml").write_text(self.HAND_WRITTEN)
        drives().to_csv("drives.csv", index=False)
        huge, wet = rx.update("mine.yaml", "drives.csv").rules
        assert (huge.confidence, wet.support) == (1, None)
        done = cli("mine", "drives.csv", "--start-from", "mine.yaml", "-o", "kb.yaml")
        assert "no column 'water'" in done.err
        assert "layout" not in done.err
        kb = rx.load("kb.yaml")
        assert list(computed(kb)) == ["power", "spare", "power - oil / 100", "water / oil"]
        assert any("power" in test.attribute for rule in kb.rules if not rule.hand_written for test in rule.conditions)
        assert "# at the shaft" in (tmp_path / "kb.yaml").read_text()
        assert rx.evaluate(kb, drives(seed=1).assign(water=0)).accuracy > 0.98
        assert computed(rx.update(kb, self.MORE)) == computed(kb)


class TestRenaming:
    MORE = TestUpdate.MORE

    @pytest.fixture
    def pair(self):
        kb = rx.mine(drives())
        return kb, edited(kb, f'"{POWER}"', "power")

    def test_diff_shows_only_the_name(self, pair):
        found = rx.diff(*pair)
        assert found.changes == ()
        assert found.settings == {"name of `Torque [Nm]` * `Speed [rpm]`": (POWER, "power")}

    def test_update_goes_on_mining_the_rules(self, pair):
        plain, named = (rx.update(kb, self.MORE) for kb in pair)
        assert not any(rule.hand_written for rule in named.rules)
        assert rx.diff(plain, named).changes == ()
        again = rx.update(loads(dumps(named)), self.MORE.assign(fault=self.MORE.fault.mask(self.MORE.oil > 75, "none")))
        assert list(computed(again)) == ["power"]
        assert again.rules[0].weight != named.rules[0].weight

    def test_a_weight_that_was_set_at_the_same_time_stays(self, pair):
        old = edited(pair[1], f"weight: {pair[1].rules[0].weight:g}\n", "weight: 4.25\n")
        assert rx.update(rx.update(old, self.MORE), self.MORE.tail(880), force=True).rules[0].weight == 4.25


def test_the_examples_of_check_keep_to_the_training_ranges():
    random = np.random.default_rng(0)
    air = random.uniform(290, 310, 800).round(1)
    table = pd.DataFrame({"air": air, "oil": (air + random.uniform(5, 12, 800)).round(1), "load": random.random(800)})
    table["fault"] = np.where((table.oil - air < 11) | (table.load > 0.7), "hot", "none")
    kb = rx.mine(table, derive={"rise": "oil - air"}, normal="none")
    (gap,) = (finding for finding in rx.check(kb).findings if finding.kind == "gap")
    assert all(table[name].min() <= gap.example[name] <= table[name].max() for name in ("air", "oil"))


def test_flags_take_cuts_directions_and_formulas():
    flags = pd.DataFrame(np.random.default_rng(0).integers(0, 2, (300, 3)), columns=["a", "b", "c"])
    table = flags.assign(risk=np.where(flags.sum(axis=1) > 1, "high", "low"))
    assert list(rx.mine(table, cuts={"a": [0.5]}).rules) == list(rx.mine(table).rules)
    assert "a is" not in str(rx.mine(table, monotone={"a": "down"}, normal="low"))
    kb = rx.mine(table, derive={"signs": "a + b + c"})
    assert rx.Engine(kb).diagnose({"a": "yes", "b": 1, "c": False}).decision == "high"
    assert {test.attribute for rule in kb.rules for test in rule.conditions} == {"signs"}
