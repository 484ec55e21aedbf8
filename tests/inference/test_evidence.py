"""Dead sensors, empty rows and slipped decimal points."""

import json
import os
import pickle
import threading

import numpy as np
import pandas as pd
import pytest

import roughexpert as rx
from roughexpert.inference import matchers
from roughexpert.knowledge.base import loads
from strategies import PUMP


def machines(rows, seed):
    """Simulated. Overloads have a high torque, the current follows the torque, and the oil is often not sampled."""
    random = np.random.default_rng(seed)
    torque, wear = random.normal(40, 10, rows).clip(8), random.uniform(20, 250, rows)
    return pd.DataFrame(
        {
            "torque": torque.round(1),
            "current": (torque / 2 + random.normal(0, 0.6, rows)).round(1),
            "wear": wear.round(),
            "oil": random.choice(["clear", "dark", None], rows),
            "fault": np.select([torque > 50, wear > 225], ["overload", "worn"], "none"),
        }
    )


@pytest.fixture(scope="module")
def kb():
    return rx.mine(machines(2000, 0), "fault", cuts={"current": [0]})


@pytest.fixture(scope="module")
def new():
    return machines(400, 1)


def test_a_dead_sensor_gets_an_honest_estimate_from_the_others(kb, new):
    with pytest.warns(rx.EvidenceWarning, match=r"of 400 cases are incomplete, .* torque"):
        found = rx.Engine(kb).predict(new.assign(torque=np.nan))
    right = found["decision"] == new["fault"]
    assert (found["status"][new["fault"] == "none"] == "incomplete").mean() > 0.9
    assert right.mean() > (new["fault"] != "overload").mean() + 0.05
    assert found["confidence"].mean() == pytest.approx(right.mean(), abs=0.06)


def test_a_table_and_single_cases_agree_on_poor_evidence(kb, new):
    random, cases = np.random.default_rng(2), new.head(150).drop(columns="fault")
    cases = cases.mask(random.random(cases.shape) < 0.3)
    cases["wear"] *= random.choice([1, 1, 1, 10], len(cases))
    cases.loc[::9, "oil"] = "green"
    engine = rx.Engine(kb)
    table, chances = engine.predict(cases), engine.probabilities(cases)
    assert {"incomplete", "doubtful", "matched"} <= set(table["status"])
    for (_, case), row, shares in zip(cases.iterrows(), table.itertuples(), chances.to_numpy(), strict=True):
        found = engine.diagnose(case)
        assert (found.decision, found.status, found.confidence) == (
            row.decision,
            row.status,
            pytest.approx(row.confidence),
        )
        assert list(found.probabilities.values()) == pytest.approx(shares)
        assert found.explain()


@pytest.mark.parametrize("case", [{}, dict.fromkeys(["torque", "current", "wear", "oil"])])
def test_no_evidence_gives_the_commonest_class_at_its_share(kb, case):
    found = rx.Engine(kb).diagnose(case)
    assert (found.decision, found.status) == ("none", "incomplete")
    assert found.confidence == pytest.approx((machines(2000, 0)["fault"] == "none").mean())


@pytest.mark.parametrize("torque", [-999, 4.0, 400, 999999, np.inf])
def test_an_implausible_number_keeps_its_decision_and_is_doubtful(kb, torque):
    engine, case = rx.Engine(kb), {"torque": torque, "current": 20, "wear": 100, "oil": "clear"}
    found = engine.diagnose(case)
    assert (found.decision, found.status, found.suspect) == (
        "overload" if torque > 50 else "none",
        "doubtful",
        ("torque",),
    )
    assert engine.diagnose(case, min_confidence=0.01).status == "undecided"
    assert engine.predict(pd.DataFrame([case]), min_confidence=0.01)["status"].tolist() == ["undecided"]


def test_a_suspect_number_that_changes_nothing_is_only_noted():
    kb = loads(PUMP.replace("oil_temp: {type: number", "oil_temp: {limits: [0, 200], type: number"))
    found = rx.Engine(kb).diagnose({"vibration": 1, "oil_temp": 850, "phase": "stable"})
    assert (found.status, found.notes) == ("default", ("oil_temp is 850, above its limit of 200",))


def test_the_profile_is_saved_and_shows_no_individual(kb, tmp_path):
    kb.save(tmp_path / "kb.yaml")
    assert rx.load(tmp_path / "kb.yaml").profile == kb.profile
    assert min(map(sum, kb.profile.attributes["torque"].cases)) >= 5
    assert (kb.attributes["oil"].blanks, kb.attributes["torque"].blanks) == (True, False)


def test_the_command_counts_poor_rows_and_names_their_columns(kb, new, cli):
    kb.save("kb.yaml")
    new.head(10).assign(torque=[None] * 3 + [400] + [40] * 6, wear=100).to_csv("new.csv", index=False)
    for options in ([], ["--json", "--probabilities"]):
        _, out, err = cli("diagnose", "kb.yaml", "new.csv", *options)
        assert "3 of 10 cases are incomplete, for want of a known value of torque (3)." in err
        assert "1 of 10 cases is doubtful, resting on an implausible value of torque (1)." in err
    assert sum(json.loads(out.splitlines()[0])["probabilities"].values()) == pytest.approx(1)


def test_a_diagnosis_pickles_with_its_explanation(kb):
    found = rx.Engine(kb).diagnose({"torque": 60, "wear": 100})
    assert pickle.loads(pickle.dumps(found)).explain() == found.explain()


def test_without_durable_rules_the_bitset_matcher_stands_in(monkeypatch, caplog):
    assert rx.Engine(loads(PUMP)).matcher == "durable-rules"
    monkeypatch.setattr(matchers, "_has_durable", lambda: False)
    matchers.announce_fallback.cache_clear()
    for _ in range(2):
        engine = rx.Engine(loads(PUMP))
        assert (engine.matcher, engine.diagnose({"vibration": 7, "phase": "unstable"}).decision) == (
            "bitset",
            "misalignment",
        )
    assert caplog.text.count("durable-rules is not installed") == 1
    with pytest.raises(rx.InputError, match="extra `durable`"):
        rx.Engine(loads(PUMP), matcher="durable-rules")


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_child_that_is_forked_in_the_middle_of_a_case_can_diagnose():
    engine, case = rx.Engine(loads(PUMP)), {"vibration": 7, "phase": "unstable"}
    engine.matches(case)
    with engine.of()._matchers[engine.program.decider]._lock:  # as another thread would hold it
        if (child := os.fork()) == 0:
            threading.Timer(20, os._exit, [2]).start()
            os._exit(engine.diagnose(case).decision != "misalignment")
    assert os.waitpid(child, 0)[1] == 0


GASES = """
format: 2
decision: d
default: none
attributes:
  gas: {type: number, limits: [0, null]}
  total: {type: number}
  share: {type: number, formula: gas / total}
  d: {type: category, values: [trace, rich, none]}
rules:
  - {id: trace, if: {gas: {at_most: 0.3}}, then: {d: trace}}
  - {id: rich, if: {share: {above: 0.5}}, then: {d: rich}}
"""


def test_a_censored_value_is_unknown_to_a_threshold_that_it_straddles():
    cases = pd.DataFrame({"gas": ["<0.2", "<0.5", ">1", ">1", "0.4"], "total": [10, 10, 1, 10, 10]})
    expected = [
        ("trace", "matched"),
        ("none", "incomplete"),
        ("rich", "matched"),
        ("none", "incomplete"),
        ("none", "default"),
    ]
    engine = rx.Engine(loads(GASES))
    found = [engine.diagnose(case) for case in cases.to_dict("records")]
    assert [(one.decision, one.status) for one in found] == expected
    assert found[1].unknown == found[3].unknown == ("gas",)
    assert list(engine.predict(cases)[["decision", "status"]].itertuples(index=False, name=None)) == expected


def test_a_rare_reading_in_a_formula_is_doubtful_only_if_a_slipped_point_would_matter():
    random = np.random.default_rng(0)
    cases = pd.DataFrame({"wear": random.integers(1, 250, 3000), "torque": random.normal(40, 10, 3000).round(1)})
    cases["state"] = np.where(cases.wear * cases.torque > 9000, "overstrain", "ok")
    engine = rx.Engine(rx.mine(cases, derive={"strain": "wear * torque"}))
    new = pd.DataFrame({"wear": [5, 18, 18, -300], "torque": [40, 30, 60, 40]})
    with pytest.warns(rx.EvidenceWarning):
        statuses = engine.predict(new)["status"].tolist()
    assert statuses == ["default", "default", "doubtful", "doubtful"]
    assert statuses == [engine.diagnose(case).status for case in new.to_dict("records")]


def test_a_table_in_pieces_gets_the_answers_that_each_piece_gets_alone():
    kb, cases = rx.mine(machines(1500, 0)), machines(900, 1)
    cases = cases.mask(np.random.default_rng(0).random(cases.shape) < 0.2)
    engine = rx.Engine(kb)
    for piece in (cases[:300], cases[300:600], cases[600:].iloc[:, ::-1]):
        with pytest.warns(rx.EvidenceWarning):
            pd.testing.assert_frame_equal(engine.predict(piece), rx.Engine(kb).predict(piece))
