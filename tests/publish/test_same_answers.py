"""A table, a stream and single cases print the same text, though each takes its own way to it."""

import io
import json
import random
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import roughexpert as rx
from roughexpert.inference import counterfactual
from roughexpert.inference.matchers import MATCHERS
from roughexpert.inference.streams import Answer, Detail, answer_lines
from roughexpert.inference.table_diagnoses import TableDiagnoses
from roughexpert.knowledge.base import loads
from roughexpert.publish.printing import Printer
from roughexpert.publish.table_printing import json_rows, worded_rows
from strategies import knowledge_bases_with_cases

DETAILS = st.builds(Detail, st.just(True), st.booleans(), st.booleans())
PLANT = """
format: 2
history: {group: unit, time: cycle, horizon: 5}
decisions:
  hot: {default: false, alarm_after: 2, classes: {true: {advice: Run at 50% or less.}}}
  wear: {resolve: score, default: none, classes: {worn: {base: -2}}}
attributes:
  oil: {type: number, unit: "%", limits: [0, 100]}
  load: {type: number, range: [0, 10]}
  spare: {type: number, range: [0, 10]}
  seal: {type: category, values: [dry, damp, wet], ordered: true}
  leak: {type: boolean, listed_in: sign}
  strain: {type: number, formula: oil * load}
  creep: {type: number, formula: "mean(strain, 3) - baseline(strain, 2)"}
  hot: {type: boolean}
  wear: {type: category, values: [none, worn]}
rules:
  - {id: H, if: {oil: {above: 80}, seal: [damp, wet]}, then: {hot: true}, confidence: 0.9, note: 100%s sure}
  - {id: S, if: {strain: {above: 300}, hot: true}, then: {wear: worn}, weight: 5}
  - {id: C, if: {creep: {above: 20}}, then: {wear: worn}, weight: 1.5}
  - {id: L, if: {leak: true}, then: {wear: worn}, weight: 1}
"""
READING = st.fixed_dictionaries(
    {
        "unit": st.sampled_from("ab"),
        "sign": st.sampled_from(["leak", "smoke", None]),
        "spare": st.sampled_from([1, 99, "n.k.", None]),
        "Oil": st.sampled_from([10, 85, 90.5, 999, "<82", None]),
        "seal": st.sampled_from(["dry", "Wet", "damp", "gone", None]),
        "load": st.sampled_from([1, 4, 9, 70, None]),
        "wear": st.sampled_from(["none"] * 5 + ["worn", None]),
    }
)


def short(lines):
    """Figures to 12 digits, since sums over many rows and over one may differ in the last."""
    return [re.sub(r"\d\.\d{13,}", lambda found: f"{float(found[0]):.12g}", line) for line in lines]


def assert_same(engine, cases, detail, least=0):
    printer, frame = Printer(engine, detail), pd.DataFrame(cases, dtype=object)
    fresh = rx.Monitor if engine.kb.history else lambda same: same
    single = fresh(engine)
    singles = [Answer(number, case, single.diagnose(case, least)) for number, case in enumerate(cases, 1)]
    streamed = list(answer_lines(fresh(engine), io.StringIO("\n".join(map(json.dumps, cases))), least))
    table = {name: TableDiagnoses(engine.scorer_of(name), frame, least) for name in engine.diagnosers}
    for one, many in ((printer.json, json_rows), (printer.words, worded_rows)):
        assert list(map(one, streamed)) == list(map(one, singles))
        assert short(many(printer, frame, table)) == short(map(one, singles))


@settings(max_examples=150)
@given(knowledge_bases_with_cases(), st.sampled_from(MATCHERS), DETAILS, st.sampled_from([0, 0.6]))
def test_any_knowledge_base(example, matcher, detail, least):
    assert_same(rx.Engine(example[0], matcher), example[1], detail, least)


@given(knowledge_bases_with_cases())
def test_too_many_changes_to_try_them_all(example):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counterfactual, "BUDGET", 500)
        assert_same(rx.Engine(example[0]), example[1], Detail(explain=True))


@given(st.lists(READING, min_size=1, max_size=20), DETAILS, st.sampled_from([0, 0.6]))
def test_a_log_with_formulas_lists_and_two_decisions(readings, detail, least):
    cases = [dict(sorted(reading.items()), cycle=cycle) for cycle, reading in enumerate(readings)]
    assert_same(rx.Engine(loads(PLANT)), cases, detail, least)


def test_averages_over_unknown_values(root):
    folder, draw = root / "knowledge_bases/soybean", random.Random(0)
    rows = rx.read_table(folder / "new-cases.csv")[::4].astype(object).replace({np.nan: None}).to_dict("records")
    cases = [{name: cell if draw.random() < 0.9 else "unheard of" for name, cell in row.items()} for row in rows]
    engine = rx.Engine(rx.mine(folder / "cases.csv", algorithm="hrr"))
    assert sum(engine.diagnose(case).grounds.averaged for case in cases) > 5
    assert_same(engine, [*cases, dict.fromkeys(cases[0])], Detail(explain=True, probabilities=True))


def test_a_piece_of_a_table_may_have_no_rows(root):
    engine = rx.Engine(rx.load(root / "knowledge_bases/pump/kb.yaml"))
    frame = rx.read_table(root / "knowledge_bases/pump/new-cases.csv")[:0]
    printer, table = Printer(engine, Detail(explain=True)), {"fault": TableDiagnoses(engine.scorer, frame, 0)}
    assert [*json_rows(printer, frame, table), *worded_rows(printer, frame, table)] == []
