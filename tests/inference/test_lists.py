"""A case may give its findings in any order and in any form."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import roughexpert as rx
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.yaml.writing import dumps

SOURCE = """
format: 2
decision: disease
default: none
attributes:
  fever: {type: boolean, listed_in: Symptom}
  skin_rash: {type: boolean, label: skin rash, listed_in: Symptom}
  "pain, chest": {type: boolean, listed_in: Symptom}
  cough: {type: boolean, listed_in: Symptom}
  age: {type: number}
  disease: {type: category, values: [flu, measles, angina, none]}
rules:
  - {if: {fever: true, skin_rash: false}, then: {disease: flu}}
  - {if: {age: {below: 18}, skin_rash: true}, then: {disease: measles}}
  - {if: {"pain, chest": true}, then: {disease: angina}}
"""
KB = loads(SOURCE)
ENGINE = rx.Engine(KB, "bitset")


def test_rules_say_has_and_has_no():
    assert [str(rule) for rule in KB.rules[:2]] == [
        "If the case has fever and has no skin rash, then disease is flu.",
        "If the case has skin rash and age is below 18, then disease is measles.",
    ]
    assert loads(dumps(KB)).attributes == KB.attributes
    explained = ENGINE.diagnose({"Symptom": "fever", "age": 9}).explain()
    assert "If the case had no fever, disease would be none." in explained


@pytest.mark.parametrize(
    ("case", "decision"),
    [
        ({"Symptom_1": "cough", "Symptom_2": " Fever", "Symptom_3": None}, "flu"),
        ({"symptom 18": "fever"}, "flu"),
        ({"symptoms": "cough; fever"}, "flu"),
        ({"Symptom": "cough, fever,"}, "flu"),
        ({"Symptom": "fever|skin rash"}, "measles"),
        ({"Symptom": ["skin_rash", "fever"]}, "measles"),
        ({"Symptom": np.array(["skin_rash", "fever"])}, "measles"),
        ({"Symptom": '["cough", "pain, chest"]'}, "angina"),
        ({"Symptom": "['cough', 'fever']"}, "flu"),
        ({"Symptom": "pain, chest"}, "angina"),
        ({"Symptom": "cough; pain, chest"}, "angina"),
        ({"Symptom": []}, "none"),
        ({"Symptom": "None"}, "none"),
        ({"fever": "yes", "skin_rash": False}, "flu"),
        ({"Symptom": "fever", "Skin_Rash": "yes"}, "measles"),
        ({"Symptom": "fever", "skin_rash": None}, "flu"),
    ],
)
def test_every_form_gives_the_same_sure_diagnosis(case, decision):
    found = ENGINE.diagnose(case := case | {"age": 9})
    assert (found.decision, found.unknown, found.notes) == (decision, (), ())
    frame = pd.DataFrame([case if len(case) != 3 or "fever" not in case else case | {"pain, chest": 0}])
    assert ENGINE.predict(frame).decision.tolist() == [decision]


@pytest.mark.parametrize("case", [{}, {"Symptom_1": "", "Symptom_2": None}, {"Symptom": "N/A"}, {"Symptom": "Husten"}])
def test_a_list_that_says_nothing_known_leaves_the_findings_unknown(case):
    found = ENGINE.diagnose(case | {"age": 40})
    assert found.status == "incomplete"
    assert "fever" in found.unknown


def test_an_empty_list_means_no_findings_where_that_was_ordinary():
    engine = rx.Engine(loads(SOURCE.replace("listed_in:", "blanks: true, listed_in:")), "bitset")
    assert engine.diagnose({"Symptom": "", "age": 40}).unknown == ()
    assert engine.diagnose({"age": 40}).status == engine.diagnose({"fever": "", "age": 40}).status == "incomplete"


def test_a_new_finding_is_noted_and_a_likely_misspelling_is_unknown():
    new = ENGINE.diagnose({"Symptom": "fever; hiccups", "age": 40})
    assert (new.decision, new.status) == ("flu", "matched")
    assert new.notes == ("Symptom lists 'hiccups', which was never seen before",)
    slip = ENGINE.diagnose({"Symptom": "cough; feverr", "age": 40})
    assert (slip.status, slip.unknown) == ("incomplete", ("fever",))
    assert slip.notes[0].endswith("(is it fever?)")


CELLS = st.sampled_from([None, "", "none", "fever", "feverr", "skin rash; cough", "hiccups", "pain, chest", "fever, x"])


@given(st.lists(st.tuples(CELLS, CELLS, st.sampled_from([None, True, False])), min_size=1, max_size=8), st.booleans())
def test_a_table_gives_what_its_rows_give_one_by_one(rows, blanks):
    engine = rx.Engine(loads(SOURCE.replace("listed_in:", f"blanks: {blanks}, listed_in:")), "bitset")
    frame = pd.DataFrame(rows, columns=["Symptom_1", "Symptom_2", "skin_rash"], dtype=object).assign(age=9)
    singles = [engine.diagnose(case) for case in frame.to_dict("records")]
    found = engine.predict(frame)
    assert list(zip(found.decision, found.status, strict=True)) == [(one.decision, one.status) for one in singles]
    assert engine.scorer.read(frame).notes() == {i: list(one.notes) for i, one in enumerate(singles) if one.notes}


def test_mistakes_name_the_list(cli, tmp_path):
    with pytest.raises(rx.InputError, match="lack a column that the rules use: 'Symptom'"):
        ENGINE.predict(pd.DataFrame({"age": [3]}))
    with pytest.raises(rx.InputError, match="Did you mean 'Symptom'"):
        ENGINE.diagnose({"Symtom": "fever", "age": 3})
    with pytest.raises(rx.InputError, match=r"line 10.*needs a boolean"):
        loads(SOURCE.replace("age: {type: number", "age: {listed_in: Symptom, type: number"))
    KB.save(tmp_path / "kb.yaml")
    assert "flu" in cli("diagnose", "kb.yaml", "--case", "symptoms=cough, fever", "--case", "age=30").out
    (tmp_path / "new.csv").write_text("Symptom_1,Symptom_2,age,disease\nfever,hiccups,30,flu\n")
    assert "lists a finding never seen before: hiccups" in cli("check", "kb.yaml", "new.csv").out
