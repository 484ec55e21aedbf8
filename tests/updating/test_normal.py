"""Which decision is the normal one follows from all the cases, and not from those that an expert's rules leave."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

import roughexpert as rx
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.rules import Bounds, Condition, Rule

BIOPSIES = Path(__file__).parents[2] / "knowledge_bases/breast-cancer/cases.csv"
EXPERT = """
format: 2
decision: state
attributes:
  x: {type: number}
  state: {type: category, values: [low, high]}
rules:
  - {if: {x: {below: 70}}, then: {state: low}}
"""


def mined_conclusions(kb):
    return {rule.decision for rule in kb.rules if not rule.hand_written}


def test_a_decision_keeps_its_rules_when_an_expert_takes_over_most_of_the_other():
    cases = rx.read_table(BIOPSIES)
    kb = rx.mine(cases[:300], formulas=False)
    assert mined_conclusions(kb) == {"benign", "malignant"}
    large = Rule("large", (Condition("worst_area", bounds=(Bounds(at_least=1200),)),), "diagnosis", "malignant")
    assert mined_conclusions(rx.update(replace(kb, rules=[large, *kb.rules]), cases)) == {"benign", "malignant"}


def test_the_normal_decision_stays_the_default_when_an_expert_takes_over_most_of_it():
    x = np.random.default_rng(0).uniform(0, 100, 1_000).round(1)
    cases = pd.DataFrame({"x": x, "state": np.where(x > 85, "high", "low")})
    kb = rx.mine(cases, start_from=loads(EXPERT), algorithm="hrr")
    assert (mined_conclusions(kb), kb.target().default) == ({"high"}, "low")
    assert rx.evaluate(kb, cases).accuracy == 1
