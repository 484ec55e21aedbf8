"""durable-rules, the table kernel and the plain reading give the same answers."""

import math
import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracle
from roughexpert.inference.engine import Engine
from roughexpert.inference.matchers import MATCHERS
from roughexpert.knowledge.base import loads
from strategies import frame, knowledge_bases_with_cases, possible_cells


def figures(answer):
    return [None if pd.isna(figure) else figure for figure in (answer.confidence, answer.coverage)]


@pytest.mark.parametrize("matcher", MATCHERS)
@settings(max_examples=300)
@given(knowledge_bases_with_cases())
def test_single_cases_and_tables_agree_with_the_plain_reading(matcher, example):
    kb, cases = example
    engine = Engine(kb, matcher)
    table, chances = engine.predict(frame(cases)), engine.probabilities(frame(cases))
    for case, row, shares in zip(cases, table.itertuples(), chances.to_numpy(), strict=True):
        found, (known, ordinary) = engine.diagnose(case), oracle.sound(kb, case)
        assert (None if pd.isna(row.decision) else row.decision, row.status) == (found.decision, found.status)
        assert figures(row) == pytest.approx(figures(found))
        assert [None if pd.isna(x) else x for x in shares] == pytest.approx(list(found.probabilities.values()))
        if ordinary or found.status in ("matched", "default"):
            assert found.decision == oracle.diagnose(kb, known).decision
        if ordinary:
            expected = oracle.diagnose(kb, case)
            assert (found.status, {rule.id for rule in found.fired}) == (expected.status, expected.fired)
            assert figures(found) == pytest.approx(figures(expected))
        if ordinary and found.confidence is not None:
            assert found.probabilities[found.decision] == pytest.approx(found.confidence)
            assert sum(shares) == pytest.approx(1)


@settings(max_examples=300)
@given(knowledge_bases_with_cases(unknown=True))
def test_incomplete_is_never_wrongly_absent(example):
    kb, cases = example
    engine, draw = Engine(kb), random.Random(0)
    measured = [engine.program.scales[a].attribute for a in engine.program.needed]
    for case in cases:
        found = engine.diagnose(case)
        known = oracle.sound(kb, case)[0]
        assert (found.status in ("incomplete", "doubtful")) == bool(found.unknown or found.suspect)
        assert not set(found.unknown) & set(known)
        assert found.explain()
        assert found.explain(full=True)
        for _ in range(0 if found.unknown else 12):
            whole = {attribute.name: draw.choice(possible_cells(attribute)) for attribute in measured} | known
            assert oracle.diagnose(kb, whole).decision == found.decision


@settings(max_examples=200)
@given(knowledge_bases_with_cases(chains=False), st.booleans())
def test_both_matchers_find_the_same_rules_whatever_they_remember(example, numpy):
    kb, cases = example
    durable, bitset, forgetful = Engine(kb, "durable-rules"), Engine(kb, "bitset"), Engine(kb)
    forgetful.first.matched.room = forgetful.first.conclusions.room = forgetful.program.decider.steps.room = 0
    for case in cases * 2:
        given = {name: np.float64(cell) if numpy and type(cell) is float else cell for name, cell in case.items()}
        assert bitset.matches(given) == durable.matches(given) == forgetful.matches(case)
        assert bitset.diagnose(given).as_dict(probabilities=True) == forgetful.diagnose(case).as_dict(
            probabilities=True
        )
    assert len(forgetful.first.conclusions) == 1


@given(st.lists(st.sampled_from([0, 2, 0.1, 0.3, 3, 3.0, "3", None, math.nan, 2**53 + 1]), min_size=2, max_size=2))
def test_both_matchers_work_out_formulas(cells):
    kb = loads("""
format: 2
decision: d
attributes: {x: {type: number}, y: {type: number}, ratio: {type: number, formula: x / y}, d: {type: boolean}}
rules: [{if: {ratio: {at_least: 0.1}}, then: {d: true}}, {if: {ratio: 0.1, y: {above: 1}}, then: {d: false}}]
""")
    case = dict(zip("xy", cells, strict=True))
    assert Engine(kb, "bitset").matches(case) == Engine(kb, "durable-rules").matches(case)
