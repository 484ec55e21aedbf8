"""durable-rules, the table kernel and the plain reading give the same answers."""

import random

import pandas as pd
import pytest
from hypothesis import given, settings

import oracle
from roughexpert.inference.engine import Engine
from roughexpert.inference.matchers import MATCHERS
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
