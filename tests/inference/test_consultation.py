import itertools
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracle
import roughexpert as rx
from roughexpert.inference import lookahead
from roughexpert.inference.consultation.conclusions import conclusions_of
from roughexpert.inference.consultation.ordering import in_order
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import loads
from strategies import PUMP, UNSEEN, knowledge_bases, possible_cells

EXAMPLES = Path(__file__).parents[2] / "knowledge_bases"
SOYBEAN = EXAMPLES / "soybean"

SEVERAL = """
format: 2
decisions: {hot: {default: false}, wear: {default: none}}
attributes: {oil: {type: number}, hours: {type: number}, hot: {type: boolean}, wear: {type: category}}
rules:
  - {if: {oil: {above: 80}}, then: {hot: true}}
  - {if: {hours: {above: 100}, hot: true}, then: {wear: worn}}
"""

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
    consultation = rx.Consultation(kb)
    assert [(q.attribute, q.choices, q.range, q.takes_missing, q.takes_other) for q in consultation.questions] == [
        ("t", (), (-5, 40), True, False),
        ("c", ("p", "q"), None, False, True),
    ]
    assert [question.attribute for question in consultation.optional] == ["idle"]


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


@pytest.fixture(scope="module")
def soybean():
    return rx.Engine(rx.mine(SOYBEAN / "cases.csv"))


def test_soybean_takes_at_most_half_of_the_questions(soybean):
    engine = soybean
    consultation, asked = rx.Consultation(engine), []
    for case in rx.read_table(SOYBEAN / "new-cases.csv").iloc[::3].to_dict("records"):
        step, answers, _ = interview(consultation, case)
        assert step.diagnosis.decision == engine.diagnose(case).decision
        asked.append(len(answers))
    assert sum(asked) / len(asked) <= len(consultation.questions) / 2


def test_nothing_leads_before_the_first_answer(soybean):
    consultation = rx.Consultation(soybean)
    assert consultation.assess({}).leaders == consultation.assess({}, ["month"]).leaders == ()
    step = consultation.assess({"month": "May"})
    assert step.leaders[0].confidence == step.diagnosis.confidence > step.leaders[1].confidence


def test_the_leader_has_the_engines_cautious_figure():
    kb, answers = rx.load(EXAMPLES / "pump" / "kb.yaml"), {"vibration": 3.6, "oil_temp": 86, "noise": "whine"}
    step = rx.Consultation(kb).assess(answers, ["suction_margin"])
    assert step.hangs_on == ("suction_margin",)
    assert step.leaders[0].confidence == rx.Engine(kb).diagnose(answers).confidence == 0


def test_questions_have_the_files_words_and_a_conclusion_may_be_given():
    consultation = rx.Consultation(rx.load(EXAMPLES / "pump" / "kb.yaml"))
    vibration, _, oil = consultation.questions[:3]
    assert (vibration.text, vibration.unit, vibration.limits) == (
        "What is the overall vibration (RMS)?",
        "mm/s",
        (0, 100),
    )
    assert oil.label == "Oil temperature"
    assert [question.attribute for question in consultation.optional] == ["lubrication", "starved"]
    step = consultation.assess({"vibration": 5.4, "suction_margin": 3, "lubrication": "poor"})
    assert (step.settled, step.diagnosis.decision) == (True, "bearing")


def test_a_formula_is_asked_by_its_inputs():
    engine = rx.Engine(rx.load(EXAMPLES / "transformer" / "kb.yaml"))
    consultation = rx.Consultation(engine)
    assert [question.attribute for question in consultation.questions] == ["H2", "CH4", "C2H2", "C2H4", "C2H6"]
    for row in rx.read_table(EXAMPLES / "transformer" / "new-cases.csv").to_dict("records"):
        step = interview(consultation, row)[0]
        assert step.diagnosis.decision == engine.diagnose(row).decision
    step, answers, _ = interview(consultation, {"CH4": 5, "C2H2": 30, "C2H4": 10, "C2H6": 1})
    assert step.hangs_on[0] == "H2"
    assert "CH4" not in answers  # it serves only a ratio with the hydrogen


def test_a_formula_over_a_history_needs_a_log():
    consultation = rx.Consultation(
        loads("""
        format: 2
        decision: state
        default: ok
        history: {group: pump, time: cycle}
        attributes:
          heat: {type: number}
          vibration: {type: number}
          creep: {type: number, formula: "mean(vibration, 3) - baseline(vibration, 2)"}
          state: {type: category, values: [ok, hot, wearing]}
        rules:
          - {if: {heat: {above: 90}}, then: {state: hot}}
          - {if: {creep: {above: 0.4}}, then: {state: wearing}}
        """)
    )
    assert ([question.attribute for question in consultation.questions], consultation.needs_log) == (
        ["heat"],
        ("creep",),
    )
    assert consultation.assess({"heat": 95}).settled
    step = consultation.assess({"heat": 20})
    assert (step.question, step.hangs_on) == (None, ("creep",))


def test_several_decisions_are_asked_for_until_all_are_settled():
    consultation = rx.Consultation(loads(SEVERAL))
    step, answers, _ = interview(consultation, {"oil": 90, "hours": 200})
    assert (list(answers), step.settled) == (["oil", "hours"], True)
    assert [own.decision for own in step.diagnosis.values()] == [True, "worn"]
    step = consultation.assess({"oil": 90}, ["hours"])
    assert (step["hot"].settled, step.settled, step.hangs_on) == (True, False, ("hours",))
    assert consultation.assess({"oil": 90}, target="hot") == step["hot"]
    assert consultation.optional == ()


def test_findings_are_asked_one_by_one_unless_their_list_is_given():
    consultation = rx.Consultation(
        loads("""
        format: 2
        decision: d
        attributes:
          fever: {type: boolean, listed_in: Symptom}
          skin_rash: {type: boolean, listed_in: Symptom}
          d: {type: category}
        rules: [{if: {fever: true, skin_rash: false}, then: {d: flu}}]
        """)
    )
    question = consultation.assess({"fever": True}).question
    assert (question.text, question.listed_in) == ("Skin rash?", "Symptom")
    assert consultation.assess({"symptoms": ["fever"]}).settled
    assert consultation.assess({}, ["Symptom"]).hangs_on == ("fever", "skin_rash")


def test_an_implausible_number_is_named_with_what_may_have_been_meant():
    consultation = rx.Consultation(
        loads("""
        format: 2
        decision: d
        attributes:
          shaft_size: {type: number, unit: mm, range: [100, 200], limits: [0, null]}
          count: {type: number}
          each: {type: number, formula: shaft_size / count, limits: [null, 1000]}
          d: {type: category}
        rules: [{if: {each: {above: 5}}, then: {d: large}}]
        """)
    )
    assert consultation.cautions({"shaft_size": 150, "count": 2}) == {}
    for typed, meant in ((15.2, 152), (1520, 152), (-5, None), (99_999, None)):
        found = consultation.cautions(answers := {"shaft_size": typed, "count": 2})
        assert {name: caution.meant for name, caution in found.items()} == {"shaft_size": meant}
        assert found["shaft_size"].note.startswith(f"Shaft size is {typed} mm")
        assert consultation.assess(answers).cautions == found
    assert list(consultation.cautions({"shaft_size": 150, "count": 0.01})) == ["each"]


def test_another_conclusion_says_what_it_still_hangs_on():
    kb = loads("""
        format: 2
        decision: d
        attributes: {x: {type: boolean}, spare: {type: boolean}, d: {type: category}, urgency: {type: category}}
        rules:
          - {if: {x: true}, then: {d: leak}}
          - {if: {d: leak, spare: false}, then: {urgency: today}}
          - {if: {d: leak}, then: {urgency: later}}
    """)
    for answers, expected in (({}, ("later", ("spare",))), ({"spare": False}, ("today", ()))):
        [found] = conclusions_of(rx.Engine(kb).diagnose({"x": True} | answers))
        assert (found.value, found.hangs_on) == expected


def test_the_nearest_change_promises_nothing_that_hangs_on_an_unknown_value():
    engine = rx.Engine(loads(PUMP))
    assert "fault would be bearing" in engine.diagnose({"vibration": 2, "oil_temp": 90}).explain()
    assert (
        "would depend on findings that are not known"
        in engine.diagnose({"vibration": 5, "phase": "unstable"}).explain()
    )


@pytest.mark.parametrize(
    "order",
    [
        "April, May, June, July, August, September, October",
        "jan, feb, mar, sept, unknown",
        "Mon, Tue, Wed, Fri",
        "below normal, normal, above normal",
        "low, medium, very_high, other",
        "minor, potentially severe, severe",
        "below 80%, 80-89%, 90-100%",
        "<30, 30-60, >60",
        "below 1/8 inch, above 1/8 inch, does not apply",
        "brown, green, tan",
    ],
)
def test_choices_that_were_listed_alphabetically_come_in_their_order(order):
    assert in_order(Attribute("a", "category", tuple(sorted(order.split(", "))))) == tuple(order.split(", "))


def test_an_order_that_somebody_chose_stays():
    assert in_order(Attribute("a", "category", values := ("October", "November", "January"))) == values
    assert in_order(Attribute("a", "category", values := ("high", "low"), ordered=True)) == values
