import itertools
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracle
import roughexpert as rx
from roughexpert.inference import lookahead
from roughexpert.inference.consultation.questions import Question
from roughexpert.knowledge.base import loads
from strategies import PUMP, UNSEEN, knowledge_bases, possible_cells

SOYBEAN = Path(__file__).parents[2] / "knowledge_bases" / "soybean"

# Each rule for b is too weak alone, and they exclude each other.
EXCLUSIVE = """
format: 1
decision: d
resolve: score
attributes:
  x: {type: boolean}
  y: {type: number}
  d: {type: category, values: [a, b]}
rules:
  - {id: A, if: {x: true}, then: {d: a}, weight: 3, coverage: 0.9}
  - {id: low, if: {y: {below: 1}}, then: {d: b}, weight: 2}
  - {id: high, if: {y: {above: 5}}, then: {d: b}, weight: 2}
"""


def interview(consultation, case):
    """Answer from the case, and skip what it leaves out, until nothing more is asked."""
    answers, skipped = {}, []
    while (step := consultation.assess(answers, skipped)).question:
        name = step.question.attribute
        assert name not in [*answers, *skipped]
        if name in case:
            answers[name] = case[name]
        else:
            skipped.append(name)
    return step, answers, skipped


def every_cell(attribute):
    """Also a number in each gap between the bounds, and a boolean that is neither true nor false."""
    return possible_cells(attribute) + {"number": [-1, 5e-6, 1.00000015], "boolean": [UNSEEN]}.get(attribute.type, [])


def reachable(engine, answers, names):
    """The decision under every way to answer `names`, or not to."""
    ways = [[{}, *({name: cell} for cell in every_cell(engine.kb.attributes[name]))] for name in names]
    return {
        engine.diagnose(answers | {name: cell for part in parts for name, cell in part.items()}).decision
        for parts in itertools.product(*ways)
    }


@st.composite
def states(draw, **options):
    """A knowledge base with some questions answered, and up to three skipped or still open."""
    engine = rx.Engine(draw(knowledge_bases(**options)))
    consultation = rx.Consultation(engine)
    names = draw(st.permutations([question.attribute for question in consultation.questions]))
    unknown = names[: draw(st.integers(1, 3))]
    answers = {
        name: draw(st.sampled_from(possible_cells(engine.kb.attributes[name]))) for name in names[len(unknown) :]
    }
    return engine, consultation, answers, unknown, unknown[: draw(st.sampled_from([0, 0, 1, 2]))]


@settings(max_examples=120)
@given(states())
def test_it_never_stops_while_an_answer_could_change_the_decision(state):
    engine, consultation, answers, unknown, skipped = state
    step = consultation.assess(answers, skipped)
    assert step.diagnosis.decision == engine.diagnose(answers).decision
    if step.question:
        assert step.question.attribute in set(unknown) - set(skipped)
    else:
        left = unknown if step.settled else [name for name in unknown if name not in skipped]
        assert reachable(engine, answers, left) == {step.diagnosis.decision}
        assert set(step.hangs_on) <= {*skipped, *answers} - set(oracle.sound(engine.kb, answers)[0])


@given(states(chains=False, costs=False))
def test_it_stops_as_soon_as_no_answer_could(state):
    engine, consultation, answers, unknown, _ = state
    if all((rule.weight or 0) >= 0 for rule in engine.kb.rules) and oracle.sound(engine.kb, answers)[1]:
        assert consultation.assess(answers).settled == (len(reachable(engine, answers, unknown)) == 1)


@given(knowledge_bases(), st.randoms(use_true_random=True))
def test_a_whole_consultation_ends_with_the_full_cases_decision(kb, random):
    consultation = rx.Consultation(kb)
    case = {
        item.attribute: random.choice(possible_cells(kb.attributes[item.attribute])) for item in consultation.questions
    }
    step = interview(consultation, case)[0]
    assert step.diagnosis.decision == rx.Engine(kb).diagnose(case).decision
    assert step.settled == (not step.diagnosis.unknown)
    assert step.settled or not oracle.sound(kb, case)[1]


def test_rules_that_exclude_each_other_are_no_threat():
    kb = loads(EXCLUSIVE)
    step = rx.Consultation(kb).assess({"x": True})
    assert step.diagnosis == rx.Engine(kb).diagnose({"x": True})
    assert step.settled
    assert (step.diagnosis.status, step.diagnosis.unknown) == ("matched", ())
    assert step.diagnosis.confidence == step.leaders[0].confidence == pytest.approx(0.9526, abs=1e-4)
    assert [(leader.decision, leader.coverage) for leader in step.leaders] == [("a", 0.9)]


def test_a_search_that_runs_out_of_steps_keeps_asking(monkeypatch):
    monkeypatch.setattr(lookahead, "BUDGET", 0)
    assert rx.Consultation(loads(EXCLUSIVE)).assess({"x": True}).question.attribute == "y"


def test_a_chain_is_asked_from_its_measurements_and_explained_back_to_them():
    consultation = rx.Consultation(loads(PUMP))
    assert [question.attribute for question in consultation.questions] == ["vibration", "oil_temp", "phase"]
    step, answers, _ = interview(consultation, {"vibration": 3.5, "oil_temp": 90, "phase": "stable"})
    assert list(answers) == ["vibration", "oil_temp"]
    assert step.diagnosis.decision == "bearing"
    assert [rule.id for rule in step.leaders[0].reasons] == ["worn-bearing", "hot-oil"]
    assert step.leaders[0].confidence is None


def test_a_skipped_question_that_matters_is_named_and_one_that_does_not_is_forgotten():
    consultation = rx.Consultation(loads(PUMP))
    step = consultation.assess({"vibration": 3.5}, ["oil_temp", "phase"])
    assert (step.question, step.settled, step.hangs_on) == (None, False, ("oil_temp",))
    assert consultation.assess({"vibration": 1}, ["oil_temp", "phase"]).settled


def test_the_first_question_is_the_one_that_tells_the_classes_apart():
    kb = loads("""
        format: 1
        decision: d
        resolve: vote
        attributes: {rare: {type: boolean}, telling: {type: boolean}, d: {type: category, values: [a, b]}}
        classes: {a: {cases: 100}, b: {cases: 100}}
        rules:
          - {id: R1, if: {rare: true}, then: {d: a}, support: 3, confidence: 0.6, coverage: 0.03, layer: 1}
          - {id: R2, if: {telling: true}, then: {d: a}, support: 95, confidence: 0.95, coverage: 0.95, layer: 1}
          - {id: R3, if: {telling: false}, then: {d: b}, support: 95, confidence: 0.95, coverage: 0.95, layer: 1}
    """)
    assert rx.Consultation(kb).assess({}).question.attribute == "telling"


def test_questions_offer_what_the_rules_tell_apart_and_no_attribute_that_leads_nowhere():
    kb = loads("""
        format: 1
        decision: d
        attributes:
          t: {type: number, range: [-5, 40]}
          c: {type: category, values: [p, q]}
          idle: {type: number}
          aside: {type: boolean}
          d: {type: category, values: [a]}
        rules:
          - {id: R1, if: {t: {missing: true}, c: {not: p}}, then: {d: a}}
          - {id: R2, if: {idle: {above: 1}}, then: {aside: true}}
    """)
    assert rx.Consultation(kb).questions == (
        Question("t", "number", (), (-5, 40), takes_missing=True, takes_other=False),
        Question("c", "category", ("p", "q"), None, takes_missing=False, takes_other=True),
    )


def test_the_only_class_is_no_surer_than_its_rule():
    kb = loads("""
        format: 1
        decision: d
        attributes: {x: {type: boolean}, d: {type: category}}
        rules: [{id: R1, if: {x: true}, then: {d: leak}, confidence: 0.8}]
    """)
    assert rx.Consultation(kb).assess({"x": True}).leaders[0].confidence == 0.8
    assert rx.Consultation(kb).assess({"x": False}).leaders == ()


def test_without_rules_there_is_nothing_to_ask():
    step = rx.Consultation(replace(loads(PUMP), rules=())).assess({})
    assert step.settled
    assert step.diagnosis.decision == "none"


@pytest.mark.parametrize(("answers", "skipped"), [({"vibraton": 1}, []), ({}, ["vibraton"])])
def test_a_misspelt_name_is_refused(answers, skipped):
    with pytest.raises(rx.InputError, match="Did you mean 'vibration'"):
        rx.Consultation(loads(PUMP)).assess(answers, skipped)


def test_soybean_takes_at_most_half_of_the_questions():
    engine = rx.Engine(rx.mine(SOYBEAN / "cases.csv"))
    consultation, asked = rx.Consultation(engine), []
    for case in rx.read_table(SOYBEAN / "new-cases.csv").iloc[::3].to_dict("records"):
        step, answers, _ = interview(consultation, case)
        assert step.diagnosis.decision == engine.diagnose(case).decision
        asked.append(len(answers))
    assert sum(asked) / len(asked) <= len(consultation.questions) / 2
