import io
import json

import pandas as pd
import pytest

import roughexpert as rx
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.yaml.writing import dumps

SOURCE = """
format: 2
decisions:
  hot: {default: false, classes: {true: {advice: Clean the cooler.}}}
  wear: {resolve: score, default: none, classes: {worn: {base: -2}}}
attributes:
  oil: {type: number}
  hours: {type: number}
  hot: {type: boolean}
  wear: {type: category, values: [none, worn]}
rules:
  - {id: H, if: {oil: {above: 80}}, then: {hot: true}, confidence: 0.9}
  - {id: W, if: {hours: {above: 100}, hot: true}, then: {wear: worn}, weight: 5}
"""
CASES = pd.DataFrame({"oil": [90, 50, 90], "hours": [200, 200, None], "hot": [False, True, False]})


def test_each_decision_has_its_own_confidence_and_status():
    kb = loads(SOURCE)
    assert loads(dumps(kb)) == kb
    engine = rx.Engine(kb)
    found = engine.diagnose({"oil": 90})
    assert [(one.decision, one.status) for one in found.values()] == [(True, "matched"), ("none", "incomplete")]
    assert engine.diagnose({"oil": 90}, target="hot") == found["hot"]
    assert "hot: yes (matched, confidence 90%)\nAdvice: Clean the cooler.\nwear: none (incomplete" in str(found)
    assert "2 rules for hot and wear." in str(kb)
    with pytest.raises(rx.InputError, match="Did you mean 'wear'"):
        engine.diagnose({}, target="waer")


def test_a_known_decision_in_the_table_is_not_another_ones_input():
    engine = rx.Engine(loads(SOURCE))
    assert engine.predict(CASES)["wear"]["decision"].tolist() == ["worn", "none", "none"]
    assert engine.predict(CASES, target="wear").equals(engine.predict(CASES)["wear"])
    assert engine.probabilities(CASES[["oil"]], target="hot").columns.tolist() == [False, True]


def test_the_command_gives_every_decision(cli):
    loads(SOURCE).save("kb.yaml")
    CASES.to_csv("cases.csv", index=False)
    _, out, err = cli("diagnose", "kb.yaml", "cases.csv")
    assert pd.read_csv(io.StringIO(out))["wear status"].tolist() == ["matched", "default", "incomplete"]
    assert "wear: 1 of 3 cases is incomplete" in err
    first = json.loads(cli("diagnose", "kb.yaml", "cases.csv", "--json").out.splitlines()[0])
    assert [own["decision"] for own in first["decisions"].values()] == [True, "worn"]
    assert cli("check", "kb.yaml", "cases.csv").out.count("[gap]") == 2
    assert cli("diff", "kb.yaml", "kb.yaml").out == "No difference in meaning.\n"
