"""Nothing that a person changed in a mined file is lost, to `mine -o` or to `update`."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import roughexpert as rx
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.seal import Seal
from roughexpert.knowledge.yaml.writing import dumps
from strategies import PUMP


def motors(rows=900):
    random = np.random.default_rng(0)
    rpm, vib, heat = random.uniform(900, 3000, rows).round(), *random.uniform(0, 10, (2, rows)).round(2)
    fault = np.select([rpm > 2500, vib > 7, heat > 8], ["over", "worn", "hot"], "ok")
    fault = np.where(random.random(rows) < 0.03, "ok", fault)
    return pd.DataFrame({"rpm": rpm, "vib": vib, "heat": heat, "fault": fault})


CASES = motors()


def by_id(kb, name):
    return next(rule for rule in kb.rules if rule.id == name)


def swap(pattern, replacement):
    return lambda source: re.sub(pattern, replacement, source, count=1)


def in_class(entry):
    return swap(r"\n  worn: \{(cases: \d+, unmatched: \d+).*", rf"\n  worn: {{\1, {entry}}}")


def calibrated(source):
    return re.sub(r"calibration:.*\n(  .*\n)*", "", source).replace(
        "\nrules:\n", "\ncalibration:\n  slope: 0.77\nrules:\n"
    )


def rules_for(kb, label):
    return [rule for rule in kb.rules if rule.decision == label]


EDITS = {
    "weight": (swap(r"weight: .*", "weight: 9.87"), lambda kb: by_id(kb, "R1").weight == 9.87),
    "base": (in_class("base: -0.123"), lambda kb: kb.target().outcome("worn").base == -0.123),
    "no base": (in_class("advice: Look."), lambda kb: kb.target().outcome("worn").base == 0),
    "cost": (in_class("cost: 2.5"), lambda kb: kb.target().outcome("worn").cost == 2.5),
    "default": (swap(r"default: \w+", "default: hot"), lambda kb: kb.default == "hot"),
    "no default": (swap(r"default: \w+\n", ""), lambda kb: kb.default is None),
    "resolve": (swap("resolve: score", "resolve: vote"), lambda kb: kb.resolve == "vote"),
    "no resolve": (swap("resolve: score\n", ""), lambda kb: kb.resolve == "best"),
    "calibration": (calibrated, lambda kb: kb.target().calibration.slope == 0.77),
    "range": (swap(r"range: \[\d+", "range: [7"), lambda kb: kb.attributes["rpm"].range[0] == 7),
    "no range": (swap(r", range: \[.*?\]", ""), lambda kb: kb.attributes["rpm"].range is None),
    "words": (
        swap("rpm: {type: number", "rpm: {type: number, label: Speed, unit: rpm, limits: [0, null]"),
        lambda kb: (kb.attributes["rpm"].label, kb.attributes["rpm"].limits) == ("Speed", (0, None)),
    ),
    "id": (swap("id: R1\n", "id: first\n"), lambda kb: by_id(kb, "first").enabled),
    "deleted rules": (
        lambda source: re.sub(r"  - id: .*\n    if.*\n(      .*\n)*    then: {fault: worn}\n(    .*\n)+", "", source),
        lambda kb: max((rule.coverage for rule in rules_for(kb, "worn")), default=0) < 0.7,
    ),
}


@pytest.fixture(autouse=True)
def _files(cli):
    for name, rows in (("first", 500), ("second", 700), ("third", 900)):
        CASES[:rows].to_csv(f"{name}.csv", index=False)
    rx.mine("first.csv").save("kb.yaml")


def edit(change):
    before = Path("kb.yaml").read_text()
    Path("kb.yaml").write_text(after := change(before))
    assert after != before
    return after


def is_protected(cli):
    before = Path("kb.yaml").read_text()
    status, _, err = cli("mine", "first.csv", "--no-estimate", "-o", "kb.yaml")
    return status == 2 and "--force" in err and Path("kb.yaml").read_text() == before


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_is_protected_and_outlives_saving_and_two_updates(cli, name):
    change, holds = EDITS[name]
    edit(change)
    assert is_protected(cli)
    rx.load("kb.yaml").save("kb.yaml")
    assert is_protected(cli)
    for table, rows in (("second.csv", 700), ("third.csv", 900)):
        in_memory = rx.update(rx.load("kb.yaml"), table)
        assert cli("update", "kb.yaml", table).status == 0
        kb = rx.load("kb.yaml")
        assert (holds(kb), kb.provenance["rows"], kb) == (True, rows, in_memory)
        assert is_protected(cli)


def test_any_digit_of_the_file_is_sealed():
    source = Path("kb.yaml").read_text()
    seal = Seal.of(loads(source))
    assert seal.is_intact(loads(source))
    digits = list(re.finditer(r"\d", source[: source.index("  seal:")]))[1::3]
    for digit in digits:
        try:
            kb = loads(f"{source[: digit.start()]}{(int(digit[0]) + 1) % 10}{source[digit.end() :]}")
        except rx.InputError:
            continue
        assert not seal.is_intact(kb)
    assert len(digits) > 30


def test_an_edit_in_python_is_an_edit(cli):
    kb = rx.mine("first.csv")
    replace(kb, rules=[replace(kb.rules[0], weight=9.87), *kb.rules[1:]]).save("kb.yaml")
    assert is_protected(cli)
    assert by_id(rx.update("kb.yaml", "third.csv"), "R1").weight == 9.87


def test_what_nobody_edited_is_renewed_and_may_be_replaced(cli):
    old = rx.load("kb.yaml")
    assert cli("update", "kb.yaml", "third.csv").status == 0
    new = rx.load("kb.yaml")
    assert new.attributes["rpm"].range == (CASES.rpm.min(), CASES.rpm.max())
    assert [rule.weight for rule in new.rules] != [rule.weight for rule in old.rules]
    Path("kb.yaml").write_bytes(Path("kb.yaml").read_bytes().replace(b"\n", b"\r\n"))
    assert cli("mine", "first.csv", "--no-estimate", "-o", "kb.yaml").status == 0


def test_a_value_that_is_put_back_is_minings_again():
    was = by_id(rx.load("kb.yaml"), "R1").weight
    edit(EDITS["weight"][0])
    rx.update("kb.yaml", "second.csv", "kb.yaml")
    edit(swap("weight: 9.87", f"weight: {was}"))
    assert by_id(rx.update("kb.yaml", "third.csv"), "R1").weight not in (was, 9.87)


def test_the_id_of_a_deleted_rule_is_not_used_again():
    old = rx.load("kb.yaml")
    later = CASES.assign(fault=CASES.fault.mask(CASES.rpm < 1100, "stall"))
    new = rx.update(replace(old, rules=old.rules[:-1]), later)
    assert rules_for(new, "stall")
    assert old.rules[-1].id not in {rule.id for rule in new.rules}


def test_a_deleted_attribute_stays_out():
    old = rx.load("kb.yaml")
    rules = [rule for rule in old.rules if "heat" not in {test.attribute for test in rule.conditions}]
    old = replace(old, rules=rules, attributes={name: item for name, item in old.attributes.items() if name != "heat"})
    assert "heat" not in rx.update(rx.update(old, "second.csv"), "third.csv").attributes


def test_a_cost_given_as_an_option_replaces_an_edited_one():
    edit(EDITS["cost"][0])
    assert rx.update("kb.yaml", "first.csv", costs={"WORN": 4}).target().outcome("worn").cost == 4


def test_an_edited_layer_stays():
    old = rx.mine("first.csv", algorithm="hrr")
    new = rx.update(replace(old, rules=[replace(old.rules[0], layer=7), *old.rules[1:]]), CASES)
    assert (new.rules[0].id, new.rules[0].layer, new.rules[0].hand_written) == ("R1", 7, False)


def test_a_file_with_no_seal_keeps_its_figures_until_it_is_remined(cli):
    edit(lambda source: source[: source.index("  sketch:")].replace("format: 2", "format: 1"))
    old = rx.load("kb.yaml")
    assert is_protected(cli)
    assert "no seal" in cli("update", "kb.yaml", "second.csv").err
    new = rx.load("kb.yaml")
    assert [by_id(new, rule.id).weight for rule in old.rules] == [rule.weight for rule in old.rules]
    assert [item.base for item in new.target().outcomes.values()] == [o.base for o in old.target().outcomes.values()]
    assert (new.attributes["rpm"], Seal.of(new)) == (old.attributes["rpm"], None)
    assert rx.evaluate(new, CASES[700:]).accuracy > 0.93
    new = rx.update(new, CASES, remine=True)
    assert Seal.of(new)
    assert by_id(new, "R1").weight != by_id(old, "R1").weight


@pytest.mark.parametrize(
    ("part", "words"),
    [
        (CASES[:40], "it has 40 rows, and the rules were mined from 500"),
        (CASES[:500].query("fault != 'hot'"), "no case of hot"),
        (CASES.assign(fault="ok"), "no case of hot, over, worn"),
        (CASES[400:], "lacks many of the cases"),
    ],
)
def test_update_refuses_a_part_of_the_table(cli, part, words):
    part.to_csv("part.csv", index=False)
    before = Path("kb.yaml").read_text()
    status, _, err = cli("update", "kb.yaml", "part.csv")
    assert (status, words in err, Path("kb.yaml").read_text()) == (2, True, before)
    with pytest.raises(rx.InputError, match="not the whole table"):
        rx.update("kb.yaml", part)
    assert cli("update", "kb.yaml", "part.csv", "--force").status == 0


@pytest.mark.parametrize(
    "whole",
    [CASES[50:560], CASES[:470], CASES[::-1], CASES.replace({"hot": "warm"}), CASES.drop(columns="heat")],
    ids=["a moving window", "a clean-up", "another order", "a renamed decision", "a column less"],
)
def test_update_takes_a_table_that_has_changed_in_ordinary_ways(whole):
    assert rx.update("kb.yaml", whole).provenance["rows"] == len(whole)


def test_a_hand_written_standard_is_only_measured(cli):
    Path("kb.yaml").write_text(source := re.sub(r"default: .*\n", "", PUMP))
    faults = ["misalignment", "bearing", "none"]
    cases = pd.DataFrame({"vibration": CASES.vib, "phase": "unstable", "oil_temp": CASES.heat * 10})
    cases.assign(fault=np.select([CASES.vib > 4.5, CASES.heat > 5], faults[:2], "none")).to_csv(
        "pumps.csv", index=False
    )
    assert "--remine" in cli("update", "kb.yaml", "pumps.csv").err
    old, new = loads(source), rx.load("kb.yaml")
    assert (replace(new, rules=old.rules), len(new.rules), new.rules[0].confidence) == (old, len(old.rules), 1)
    assert len(loads(dumps(rx.update(new, "pumps.csv", remine=True))).rules) > len(old.rules)
