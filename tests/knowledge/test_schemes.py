"""A scheme lives in one place: a fourth one, registered here, works everywhere or is refused by name."""

import pandas as pd
import pytest

import roughexpert as rx
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.schemes import SCHEMES, Scheme
from roughexpert.knowledge.schemes.resolver import from_estimate, start_from_priors

SOURCE = """
format: 1
decision: fault
resolve: last
default: none
attributes: {hot: {type: boolean}, loud: {type: boolean}, fault: {type: category, values: [oil, bearing, none]}}
rules:
  - {id: A, if: {hot: true}, then: {fault: oil}, weight: 1, confidence: 0.9}
  - {id: B, if: {loud: true}, then: {fault: bearing}, weight: 1, confidence: 0.7}
"""


class Last(Scheme):
    name = "last"

    @staticmethod
    def decide(figures, fired, count, chances):
        start_from_priors(figures, count, chances)
        if count == 0:
            return from_estimate(figures, figures.default, figures.default_chance, count, chances)
        return from_estimate(
            figures, figures.decision[fired[count - 1]], figures.estimate[fired[count - 1]], 1, chances
        )

    def summary(self, rules):
        return "The last matching rule decides."

    def verdict(self, contest):
        yield f"{contest.rules[contest.fired[-1]].id} has the last word."


@pytest.fixture
def kb(monkeypatch):
    monkeypatch.setitem(SCHEMES, "last", Last())
    return loads(SOURCE)


def test_it_diagnoses_and_explains(kb):
    engine = rx.Engine(kb)
    found = engine.diagnose({"hot": True, "loud": True})
    assert (found.decision, found.confidence) == ("bearing", 0.7)
    assert "B has the last word." in found.explain(full=True)
    assert "The last matching rule decides." in str(kb)
    cases = pd.DataFrame({"hot": [True, True, False], "loud": [True, False, False]})
    assert engine.predict(cases)["decision"].tolist() == ["bearing", "oil", "none"]


def test_the_look_ahead_and_check_reason_about_it(kb):
    engine = rx.Engine(kb)
    assert engine.diagnose({"hot": True}).unknown == ("loud",)
    assert engine.diagnose({"loud": True}).unknown == ()
    assert [finding.kind for finding in rx.check(kb).findings] == ["gap"]


@pytest.mark.parametrize("to", ["sql", "clips"])
def test_the_exports_refuse_it_by_name(kb, to):
    with pytest.raises(rx.InputError, match="resolve: last"):
        rx.export(kb, to)
