import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from roughexpert.inference.engine import Engine
from roughexpert.knowledge.base import loads
from roughexpert.runtime.errors import InputError
from strategies import PUMP

CALM = {"vibration": 1.0, "oil_temp": 50, "phase": "stable"}


@pytest.fixture(scope="module")
def pump():
    return Engine(loads(PUMP))


def small(resolve, *rules, classes="{}"):
    """Rules over the booleans a, b and m, for the decision d."""
    return Engine(
        loads(f"""
format: 1
decision: d
resolve: {resolve}
default: ok
attributes: {{a: &truth {{type: boolean}}, b: *truth, m: *truth, d: {{type: category, values: [ok, x, y]}}}}
classes: {classes}
rules: [{", ".join(f"{{id: R{r}, {rule}}}" for r, rule in enumerate(rules, 1))}]
""")
    )


def test_a_matched_case(pump):
    found = pump.diagnose({"vibration": 7.1, "phase": "unstable"})
    assert found.as_dict() == {
        "decision": "misalignment",
        "confidence": pytest.approx(28 / (27 / 0.93 + 2)),
        "coverage": 0.61,
        "suspect": [],
        "status": "matched",
        "fired": ["R1"],
        "unknown": [],
        "derived": {},
        "notes": [],
        "advice": None,
    }
    assert str(found) == "fault: misalignment (matched, confidence 90.2%, coverage 61%)"
    assert "here vibration = 7.1, phase = unstable" in found.explain()


def test_a_chain_and_its_null_figures(pump):
    found = pump.diagnose(CALM | {"vibration": 4.5, "oil_temp": 80}, min_confidence=0.99)
    assert (found.decision, found.confidence, found.coverage, found.status) == ("bearing", None, None, "matched")
    assert [rule.id for rule in found.fired] == ["hot-oil", "worn-bearing"]
    assert found.derived == {"lubrication": "poor"}
    assert pump.diagnose(CALM | {"vibration": 4.5}).decision == "none"


def test_a_rule_may_follow_from_the_decision():
    found = small("best", "if: {a: true}, then: {d: x}", "if: {d: x}, then: {m: true}").diagnose({"a": True})
    assert (found.decision, found.derived) == ("x", {"m": True})
    assert "here d = x" in found.explain()


def test_a_file_of_cases_keeps_categories_as_typed(tmp_path):
    (tmp_path / "cases.csv").write_text("vibration,oil_temp,phase\n7,0,1e3\n7,0,1000\n")
    engine = Engine(loads(PUMP.replace("unstable", "1e3")))
    assert engine.predict(tmp_path / "cases.csv").decision.tolist() == ["misalignment", "none"]


def test_a_given_value_wins_over_a_concluded_one_but_a_given_decision_is_ignored(pump):
    case = CALM | {"vibration": 3, "oil_temp": 90, "lubrication": "good", "fault": "bearing"}
    assert pump.diagnose(case).decision == "none"
    assert pump.predict(pd.DataFrame([case, case | {"lubrication": None}])).decision.tolist() == ["none", "bearing"]


def test_only_unknown_attributes_that_matter_make_a_case_incomplete(pump):
    assert pump.diagnose({"vibration": 1}).status == "default"
    assert pump.diagnose({"vibration": 3}).unknown == ("oil_temp",)
    assert pump.diagnose({"vibration": 7}).unknown == ("phase",)
    assert pump.diagnose({}).status == "incomplete"


def test_an_incomplete_case_is_never_confidently_healthy():
    classes = "{ok: {cases: 99, unmatched: 99}, x: {cases: 30}}"
    for figures, confidence in ((", support: 30, confidence: 1", 0.05), ("", 0)):
        engine = small("best", "if: {a: true}, then: {d: x}" + figures, classes=classes)
        assert engine.diagnose({"a": False}).confidence > 0.98
        assert engine.diagnose({}).status == "incomplete"
        assert engine.diagnose({}).confidence <= confidence


@pytest.mark.parametrize("cell", [None, math.nan, "", "?", pd.NA, np.float32("nan")], ids=repr)
def test_a_blank_is_unknown_unless_blanks_were_ordinary(pump, cell):
    assert pump.diagnose(dict.fromkeys(CALM, cell)).status == "incomplete"
    used_to_them = Engine(loads(PUMP.replace("{type:", "{blanks: true, type:")))
    assert used_to_them.diagnose(dict.fromkeys(CALM, cell)).status == "default"


def test_names_and_values_match_whatever_their_case_spacing_or_type(pump):
    assert pump.diagnose({" Vibration": "7.1", "PHASE": "Unstable ", "pump": 4}).decision == "misalignment"
    assert pump.diagnose(pd.Series({"vibration": np.float32(7), "phase": np.str_("unstable")})).status == "matched"


def test_unseen_and_far_out_values_are_mentioned():
    engine = Engine(loads(PUMP.replace("vibration: {type: number", "vibration: {type: number, range: [0, 10]")))
    notes = (
        "vibration is 450, outside the range of the past cases (0 to 10)",
        "phase has the value 'wobbly', which was never seen before",
    )
    cases = [CALM | {"vibration": 450, "phase": "wobbly"}, CALM | {"vibration": 12}]
    assert [engine.diagnose(case).notes for case in cases] == [notes, ()]
    assert engine.scorer.read(pd.DataFrame(cases)).notes() == {0: list(notes)}


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ({"vibraton": 7}, "Did you mean 'vibration'"),
        ({"vibration": "loud"}, "'vibration' takes a number, not 'loud'"),
        ({"phase": ["stable"]}, "takes one value"),
        ({"phase": "stable", "Phase": "stable"}, "gives 'phase' twice"),
        ([CALM], "A case is a mapping"),
        (pd.DataFrame([CALM]), "use `predict`"),
    ],
)
def test_a_bad_case(pump, case, words):
    with pytest.raises(InputError, match=words):
        pump.diagnose(case)


def test_a_table_that_lacks_a_column(pump):
    with pytest.raises(InputError, match="Is 'oil_tmp' meant to be 'oil_temp'"):
        pump.predict(pd.DataFrame([CALM]).rename(columns={"oil_temp": "oil_tmp"}))


def test_a_table_keeps_its_index_whatever_the_order_of_columns(pump):
    cases = pd.DataFrame({"phase": "unstable", "oil_temp": 0, "vibration": [7, 1, 7]}, index=["p", "q", "p"])
    found = pump.predict(cases)
    assert list(found.columns) == ["decision", "confidence", "coverage", "status"]
    assert list(found.decision.items()) == [("p", "misalignment"), ("q", "none"), ("p", "misalignment")]
    assert list(pump.probabilities(cases).columns) == ["bearing", "misalignment", "none"]
    assert pump.predict(cases[:0]).shape == (0, 4)


def test_a_table_of_many_blocks(pump):
    vibration = np.random.default_rng(0).uniform(0, 9, 40_001)
    found = pump.predict(pd.DataFrame({"vibration": vibration, "phase": "unstable", "oil_temp": 80}))
    assert (found.decision == np.select([vibration > 4.5, vibration > 2.8], ["misalignment", "bearing"], "none")).all()


def test_below_the_least_confidence_there_is_no_decision(pump):
    case = CALM | {"vibration": 7, "phase": "unstable"}
    found, row = pump.diagnose(case, min_confidence=0.95), pump.predict(pd.DataFrame([case]), 0.95).iloc[0]
    assert (found.decision, found.status) == (row.decision, row.status) == (None, "undecided")
    assert "the leading decision, misalignment" in str(found)
    with pytest.raises(InputError, match="from 0 to 1"):
        pump.diagnose(case, min_confidence=95)


def test_confidences_multiply_along_a_chain_and_two_of_two_is_not_certain():
    engine = small(
        "best",
        "if: {a: true}, then: {m: true}, confidence: 0.8",
        "if: {m: true}, then: {d: x}, support: 2, confidence: 1",
    )
    assert engine.diagnose({"m": True}).confidence == 0.75
    assert engine.diagnose({"a": True}).confidence == pytest.approx(0.6)


@pytest.mark.parametrize(
    ("resolve", "decision", "words"),
    [
        ("best", "x", "R1 (x, confidence 90%, coverage unknown) outranks R2 (y, confidence 80%"),
        ("vote", "y", "Votes, by summed support:\n    y: 8\n    x: 5"),
        ("score", "x", "Scores:\n    x: +2.00 (base +0.00, rules +2.00)\n    y: +1.00"),
    ],
)
def test_the_explanation_shows_what_outweighed_what(resolve, decision, words):
    rules = (
        "if: {a: true}, then: {d: x}, support: 5, confidence: 0.9, weight: 2",
        "if: {b: true}, then: {d: y}, support: 8, confidence: 0.8, weight: 1",
    )
    found = small(resolve, *rules).diagnose({"a": True, "b": True})
    assert found.decision == decision
    assert words in found.explain(full=True)
    overridden = small(resolve, *rules, "if: {a: true}, then: {d: ok}").diagnose({"a": True, "b": True})
    assert overridden.decision == "ok"
    assert "overrides R1 and R2" in overridden.explain()


def test_costs_change_the_decision_and_the_explanation_says_so():
    engine = small("score", "if: {a: true}, then: {d: ok}, weight: 1", classes="{x: {cost: 5, advice: Stop it.}}")
    found = engine.diagnose({"a": True})
    assert (found.decision, found.advice) == ("x", "Stop it.")
    assert found.confidence == pytest.approx(1 / (2 + math.e))
    assert "cost of missing" in found.explain()


def test_four_threads_share_a_new_engine():
    engine = Engine(loads(PUMP))
    cases = [{"vibration": v, "oil_temp": t, "phase": "unstable"} for v in (1, 3, 7) for t in (0, 90)] * 500
    with ThreadPoolExecutor(4) as pool:
        found = [diagnosis.decision for diagnosis in pool.map(engine.diagnose, cases)]
    assert found == ["none", "none", "none", "bearing", "misalignment", "misalignment"] * 500


def test_an_engine_can_be_pickled_after_use(pump):
    expected = pump.diagnose(CALM)
    assert pickle.loads(pickle.dumps(pump)).diagnose(CALM) == expected
