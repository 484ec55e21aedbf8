from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import roughexpert as rx
from roughexpert.plugin.conformance import pumps
from roughexpert.plugin.registry import registry


def noise(rows=200, faults=15, levels=None, columns=5):
    random = np.random.default_rng(0)
    cells = (
        random.normal(size=(rows, columns)).round(2)
        if levels is None
        else random.integers(levels, size=(rows, columns))
    )
    return pd.DataFrame(cells).add_prefix("c").assign(fault=["yes"] * faults + ["no"] * (rows - faults))


def oversampled(cases, times=11):
    return pd.concat([cases, *[cases[cases.fault == "yes"]] * times], ignore_index=True)


def copies(cases, **options):
    return rx.mine(cases, "fault", max_rules=0, **options).provenance.get("copies", 0)


def test_oversampled_noise_is_at_chance_and_its_copies_support_no_rule(cli):
    oversampled(noise()).to_csv("cases.csv", index=False)
    _, out, err = cli("mine", "cases.csv", "-o", "kb.yaml")
    assert ("165 of them copies" in out, "--keep-copies" in err, "no better than always answering no" in out) == (
        True,
    ) * 3
    kb, once = rx.load("kb.yaml"), rx.mine(noise())
    assert (kb.rules, kb.target()) == (once.rules, once.target())
    assert rx.compare("cases.csv", algorithms="compact")["balanced_accuracy"].item() < 0.6
    assert rx.compare("cases.csv", algorithms="compact", keep_copies=True)["balanced_accuracy"].item() > 0.8
    assert not [
        finding for finding in rx.check(kb, oversampled(noise())).findings if finding.kind in ("stale", "drift")
    ]
    before = Path("kb.yaml").read_text()
    assert (cli("update", "kb.yaml", "cases.csv").status, Path("kb.yaml").read_text()) == (0, before)
    assert rx.update(kb, noise()).target().cases == 200


@pytest.mark.parametrize(
    ("cases", "count"),
    [
        (oversampled(noise()).sample(frac=1, random_state=0).assign(row=range(365)), 165),
        (oversampled(noise(levels=2, columns=14)), 165),
        (oversampled(noise(levels=5, columns=6).astype(str).replace("0", "zero")), 165),
        (oversampled(noise(faults=1), 50), 50),
        (pd.concat([noise(), noise()]), 200),
        (pd.concat([noise(), noise()[100:140]]), 40),
        (pd.concat([noise(), noise()[:15].sample(170, replace=True, random_state=0)]), 170),
    ],
    ids=["numbered", "flags", "categories", "one fault", "twice", "an overlap", "drawn at random"],
)
def test_copies_are_counted(cases, count):
    assert copies(cases) == count


def lookups():
    code = np.random.default_rng(0).integers(30, size=3000)
    return pd.DataFrame({"code": [f"E{n}x" for n in code], "text": [f"{n}!" for n in code], "fault": code % 4 == 0})


def idle():
    cases = noise(400)
    cases.iloc[100:200] = [0, 0, 0, 0, 0, "off"]
    cases.iloc[200:240] = [*[-999] * 5, "dead"]
    return cases


def quantised():
    a, b = (np.random.default_rng(0).normal(size=(2, 20_000)) * 4).round()
    return pd.DataFrame({"a": a, "b": b, "sum": a + b, "gap": a - b, "fault": a > 3})


@pytest.mark.parametrize(
    "cases",
    [
        pumps(3000),
        pd.concat([pumps(), pumps()]),
        noise(2000, 300, levels=2, columns=10),
        pd.get_dummies(noise(2000, 900, levels=4, columns=6).astype(str), columns=[f"c{n}" for n in range(6)]),
        lookups(),
        idle(),
        quantised(),
        pd.concat([noise(6, 3)] * 20),
    ],
    ids=["coarse", "coarse twice", "flags", "one-hot", "lookups", "idle", "quantised", "a few kinds"],
)
def test_rows_that_are_alike_by_chance_keep_their_counts(cases):
    assert cases.duplicated().sum() > 100
    assert copies(cases) == 0


def test_the_user_can_say_that_every_row_counts():
    cases = oversampled(noise())
    assert [copies(cases.assign(w=1), **given) for given in ({"weight": "w"}, {"keep_copies": True})] == [0, 0]
    assert rx.mine(cases, algorithm="granularity", exact=True).target().cases == 365
    assert rx.update(rx.mine(cases[:300], keep_copies=True), cases).target().cases == 365


def test_copies_are_found_outside_the_sample_of_a_large_table(tmp_path, monkeypatch):
    monkeypatch.setattr(type(registry().algorithm("compact")), "sample", 1000)
    once = noise(3000, 40).assign(fault=lambda cases: cases.fault.mask(cases.c0 > 1, "high"))
    cases = pd.concat([oversampled(once), once], ignore_index=True).sample(frac=1, random_state=0, ignore_index=True)
    cases.to_parquet(tmp_path / "cases.parquet", row_group_size=1000)
    for table in (cases, tmp_path / "cases.parquet"):
        kb = rx.mine(table)
        assert {k: item.cases for k, item in kb.target().outcomes.items()} == once.fault.value_counts().to_dict()
        assert kb.provenance["copies"] == len(cases) - len(once)
        recount = rx.evaluate(kb, once).rules
        assert recount["right"].tolist() == recount["stored_support"].tolist() != []
