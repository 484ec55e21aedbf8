"""Mining, evaluating and updating on tables that list their findings."""

import json

import numpy as np
import pandas as pd
import pytest

import roughexpert as rx
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.yaml.writing import dumps

COMMON = ["ache", "cough", "nausea", "thirst"]


def patients(rows=240, seed=0, extra=()):
    random = np.random.default_rng(seed)
    lists = [
        sorted(random.choice(["fever", "skin_rash", *COMMON, *extra], random.integers(1, 5), False))
        for _ in range(rows)
    ]
    disease = ["measles" if "skin_rash" in own else "flu" if "fever" in own else "cold" for own in lists]
    return [list(map(str, own)) for own in lists], disease


def in_columns(lists, disease):
    cells = [{f"Symptom_{i}": item for i, item in enumerate(own, 1)} for own in lists]
    return pd.DataFrame(cells).assign(disease=disease)


def in_a_cell(lists, disease):
    return pd.DataFrame({"symptoms": map("; ".join, lists), "disease": disease})


def as_lists(lists, disease):
    return pd.DataFrame({"symptoms": lists, "disease": disease})


@pytest.mark.parametrize("form", [in_columns, in_a_cell, as_lists])
@pytest.mark.parametrize("algorithm", ["compact", "hrr"])
def test_the_order_and_form_of_new_cases_do_not_matter(form, algorithm):
    kb = loads(dumps(rx.mine(form(*patients()), algorithm=algorithm, normal="cold")))
    assert "If the case has skin rash, then disease is measles." in map(str, kb.rules)
    lists, disease = patients(60, seed=1)
    for other in (in_columns, in_a_cell, as_lists):
        assert rx.evaluate(kb, other([own[::-1] for own in lists], disease)).accuracy == 1
    assert rx.evaluate(kb, form(*patients())).in_sample


@pytest.mark.parametrize("name", ["cases.csv", "cases.jsonl", "cases.parquet"])
def test_through_files_and_the_command(cli, name):
    table = as_lists(*patients())
    table.to_csv("cases.csv", index=False)
    table.to_json("cases.jsonl", orient="records", lines=True)
    table.to_parquet("cases.parquet")
    mined = cli("mine", name, "-o", "kb.yaml")
    assert "'symptoms' is read as a list of findings, in any order (6 different ones)" in mined.err
    assert "Estimated accuracy on new cases: 100" in mined.out
    said = [json.loads(line)["decision"] for line in cli("diagnose", "kb.yaml", name, "--json").out.splitlines()]
    assert said == table.disease.tolist()
    assert "is up to date" in cli("update", "kb.yaml", name).out


def test_a_declared_type_and_exact_mode_keep_the_columns():
    table = in_a_cell(*patients())
    for options in ({"types": {"symptoms": "category"}}, {"exact": True, "algorithm": "hrr"}):
        assert list(rx.mine(table, **options).attributes) == ["symptoms", "disease"]


@pytest.mark.parametrize(("empty", "status"), [(2, "incomplete"), (60, "matched")])
def test_an_empty_list_is_evidence_only_if_it_was_ordinary(empty, status):
    lists, disease = patients()
    kb = rx.mine(in_a_cell([*lists, *[[]] * empty], [*disease, *["well"] * empty]))
    found = rx.Engine(kb).diagnose({"symptoms": ""})
    assert (found.status == "incomplete", found.decision == "well") == (status == "incomplete", status == "matched")


def test_update_keeps_the_findings_and_adds_new_ones():
    old = loads(dumps(rx.mine(in_columns(*patients()))).replace("label: skin rash", "label: rash"))
    lists, disease = patients(120, seed=2, extra=["swelling"])
    disease = ["mumps" if "swelling" in own else label for own, label in zip(lists, disease, strict=True)]
    table = pd.concat([in_columns(*patients()), in_columns(lists, disease)], ignore_index=True)
    new = rx.update(old, table)
    assert new.attributes["skin_rash"].label == "rash"
    assert new.attributes["swelling"].listed_in == "Symptom"
    assert rx.evaluate(new, table).accuracy == 1


def test_a_hand_written_rule_on_findings_is_measured():
    kb = loads(
        "format: 2\ndecision: disease\nattributes:\n  skin_rash: {type: boolean, listed_in: Symptom, blanks: true}\n"
        "  disease: {type: category}\nrules:\n  - {if: {skin_rash: true}, then: {disease: measles}}\n"
    )
    lists, disease = patients()
    (rule,) = rx.update(kb, in_columns(lists, disease)).rules
    assert (rule.support, rule.confidence) == (disease.count("measles"), 1)


def test_a_large_table_is_counted_in_pieces(tmp_path, monkeypatch):
    monkeypatch.setattr("roughexpert_compact.algorithm.Compact.sample", 500)
    table = in_columns(*patients(3000))
    table.to_parquet(tmp_path / "cases.parquet", row_group_size=700)
    kb, whole = rx.mine(tmp_path / "cases.parquet"), rx.mine(table)
    assert list(kb.rules) == list(whole.rules)
    assert kb.provenance["digest"] == whole.provenance["digest"]
