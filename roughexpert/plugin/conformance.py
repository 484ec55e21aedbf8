"""Tests that every algorithm should pass. In a plugin's test file:

from roughexpert.plugin.conformance import Conformance

class TestMine(Conformance):
    algorithm = "mine"
"""

import random
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ClassVar

import pandas as pd
import pytest

import roughexpert as rx
from roughexpert.knowledge.base import KnowledgeBase


def pumps(rows: int = 120, noise: float = 0.05) -> pd.DataFrame:
    """Made-up cases with numbers, categories and truth values, whose fault follows two rules but for some noise."""
    draw = random.Random(rows)
    cases = []
    for _ in range(rows):
        level, phase = draw.randrange(8) / 2, draw.choice(["stable", "drifting", "unstable"])
        fault = "misalignment" if phase == "unstable" else "bearing" if level > 2 else "none"
        fault = draw.choice(["misalignment", "bearing", "none"]) if draw.random() < noise else fault
        cases.append((level, phase, draw.random() < 0.5, draw.choice("wxyz"), fault))
    return pd.DataFrame(cases, columns=["vibration", "phase", "hot", "site", "fault"])


def _with_gaps() -> pd.DataFrame:
    cases = pumps()
    gaps = {name: cases[name].where(cases.index % step > 0) for step, name in enumerate(["vibration", "phase"], 3)}
    return cases.assign(site=None, **gaps)


def _wide() -> pd.DataFrame:
    cases = pumps(12, noise=0)
    return pd.DataFrame({f"c{n}": ["p" if n % 12 != row else "q" for row in range(12)] for n in range(70)}).assign(
        **{f"c{n}": "same" for n in range(12, 69)}, phase=cases["phase"], fault=cases["fault"]
    )


TABLES: dict[str, Callable[[], pd.DataFrame]] = {
    "ordinary": pumps,
    "one row": lambda: pumps(1),
    "one class": lambda: pumps(20).assign(fault="none"),
    "one attribute": lambda: pumps()[["phase", "fault"]],
    "nothing to learn": lambda: pd.DataFrame({"phase": ["stable"] * 9, "fault": ["a", "b", "b"] * 3}),
    "all rows contradict": lambda: pd.concat([pumps(15).assign(fault=fault) for fault in ("a", "b")]),
    "missing cells": _with_gaps,
    "a class for each row": lambda: pumps(14).assign(fault=[f"fault {n}" for n in range(14)]),
    "over 64 attributes": _wide,
    "numbers as classes": lambda: pumps(40).assign(fault=lambda cases: cases["fault"].str.len()),
    "close numbers": lambda: pd.DataFrame({"x": [1.0000001, 1.0000002] * 15, "fault": ["fault", "no fault"] * 15}),
    "awkward text": lambda: (
        pumps(40)
        .replace({"stable": "no", "unstable": "<b>'; --", "w": "010"})
        .rename(columns={"phase": "id: 相位", "site": "if"})
    ),
}


class Conformance:
    """Subclass it with a name that starts with Test. `options` are passed to every run."""

    algorithm: ClassVar[str]
    options: ClassVar[Mapping[str, Any]] = {}

    def mine(self, cases: pd.DataFrame, **settings: Any) -> KnowledgeBase:
        return rx.mine(cases, "fault", algorithm=self.algorithm, **self.options, **settings)

    @pytest.mark.parametrize("exact", [False, True], ids=["default", "exact"])
    @pytest.mark.parametrize("table", TABLES)
    def test_mines_saves_and_diagnoses(self, table: str, exact: bool, tmp_path: Path) -> None:
        cases = TABLES[table]()
        kb = self.mine(cases, exact=exact)
        kb.save(tmp_path / "kb.yaml")
        assert rx.load(tmp_path / "kb.yaml") == kb, "the knowledge base changed when it was saved and loaded"
        assert str(kb), "the knowledge base does not print"
        engine = rx.Engine(kb)
        decisions = engine.predict(cases)["decision"].tolist()
        assert set(decisions) <= set(cases["fault"]), "a decision is not one of the table's classes"
        assert [engine.diagnose(case).decision for _, case in cases.iterrows()] == decisions, "the engines disagree"
        assert engine.probabilities(cases).sum(axis=1).sub(1).abs().max() < 1e-9, "probabilities do not add up to 1"

    @pytest.mark.parametrize("exact", [False, True], ids=["default", "exact"])
    def test_learns_what_one_attribute_decides(self, exact: bool) -> None:
        cases = pumps(200).assign(fault=lambda cases: cases["phase"].map({"unstable": "bad"}).fillna("good"))
        right = rx.Engine(self.mine(cases, exact=exact)).predict(cases)["decision"] == cases["fault"]
        assert right.mean() >= 0.95, f"only {right.mean():.0%} of the training cases are right"

    @pytest.mark.parametrize("exact", [False, True], ids=["default", "exact"])
    @pytest.mark.parametrize("seed", [0, 1, 2**40])
    def test_one_seed_gives_one_result(self, seed: int, exact: bool) -> None:
        first, second = (self.mine(pumps(), seed=seed, exact=exact) for _ in range(2))
        assert first == second, "two runs differ: draw every random choice from brief.seed"

    @pytest.mark.parametrize("exact", [False, True], ids=["default", "exact"])
    def test_a_weight_counts_as_that_many_rows(self, exact: bool) -> None:
        cases = pumps().assign(times=lambda cases: 1 + cases.index % 3)
        weighted = self.mine(cases, weight="times", exact=exact)
        repeated = self.mine(cases.loc[cases.index.repeat(cases["times"])].drop(columns="times"), exact=exact)
        assert weighted.rules == repeated.rules, "weights and repeated rows give different rules"

    @pytest.mark.parametrize("scale", [1e-6, 0.5, 1e9])
    def test_takes_weights_of_any_size(self, scale: float) -> None:
        kb = self.mine(pumps().assign(times=scale), weight="times")
        assert kb.target().cases == pytest.approx(120 * scale)

    @pytest.mark.parametrize("exact", [False, True], ids=["default", "exact"])
    @pytest.mark.parametrize("limit", [1, 2])
    def test_keeps_to_the_limits(self, limit: int, exact: bool) -> None:
        assert 0 < len(self.mine(pumps(noise=0), max_rules=limit, exact=exact).rules) <= limit
        short = self.mine(pumps(), max_length=limit, negations=False, exact=exact)
        assert all(len(rule.conditions) <= limit for rule in short.rules)
        assert not any(test.negated and test.values for rule in short.rules for test in rule.conditions)
