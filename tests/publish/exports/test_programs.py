"""The databases and CLIPS run the exports, and must give the engine's decision or none."""

import math
import random
import sqlite3
from contextlib import closing
from dataclasses import replace

import clips
import duckdb
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_wine

import roughexpert as rx
from export_checks import agrees, diagnoses, never_contradicts
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.decisions import Outcome
from roughexpert.knowledge.profile import Distribution, Profile
from roughexpert.knowledge.rules import Bounds, Condition, Rule
from strategies import PUMP, UNSEEN, concluded, frame, knowledge_base, knowledge_bases_with_cases, mined


def simple(attributes, rules, classes=("a", "b", "c"), **more):
    declared = {item.name: item for item in [*attributes, Attribute("d", "category", classes)]}
    return knowledge_base("d", declared, tuple(rules), **{"default": classes[-1], **more})


def above(name, bound):
    return Condition(name, bounds=(Bounds(above=bound),))


@settings(max_examples=50)
@given(knowledge_bases_with_cases())
def test_random_knowledge_bases(runner, example):
    kb, table = example[0], frame(example[1])
    withholding = any(test.missing and test.attribute in concluded(kb) for rule in kb.rules for test in rule.conditions)
    pairs = never_contradicts(runner, kb, table)
    for (found, expected), case in zip(pairs, example[1], strict=True):
        assert found[0] == expected[0] or withholding
        assert found == expected or {None, UNSEEN, math.inf, -math.inf} & set(case.values())


def test_a_chain_whether_or_not_the_table_gives_its_middle(runner):
    table = pd.DataFrame({"vibration": [7, 4.5, 2.8, 3, None], "oil_temp": [0, 80, 90, 79.9, 90], "phase": "unstable"})
    assert agrees(runner, loads(PUMP), table) == ["misalignment", "bearing", "none", "none", "none"]
    table["lubrication"] = [None, "good", None, "poor", "poor"]
    assert agrees(runner, loads(PUMP), table) == ["misalignment", "none", "none", "bearing", "none"]


def profiled(kb, draw):
    """The knowledge base with what mining keeps: usual ranges, ordinary blanks and a profile to average over."""
    attributes, distributions = dict(kb.attributes), {}
    for name in sorted(kb.attributes.keys() - concluded(kb)):
        numeric = attributes[name].type == "number"
        attributes[name] = replace(attributes[name], blanks=draw.random() < 0.3, range=(-3, 5) if numeric else None)
        bins = (0.5, 3) if numeric else attributes[name].values
        counts = tuple(tuple(draw.randint(1, 30) for _ in range(len(bins) + 2)) for _ in range(2))
        distributions[name] = Distribution(bins, counts, (0.5, 4.5) if numeric else None)
    return replace(kb, attributes=attributes, profile=Profile(0.5, distributions))


@settings(max_examples=30)
@given(knowledge_bases_with_cases(), st.randoms(use_true_random=True))
def test_random_knowledge_bases_with_a_profile(runner, example, draw):
    never_contradicts(runner, profiled(example[0], draw), frame(example[1]))


@pytest.fixture(scope="module", params=[{}, {"algorithm": "hrr"}, {"algorithm": "cerfac", "exact": True}], ids=str)
def wine(request):
    table = load_wine(as_frame=True).frame
    return rx.mine(table[::2], costs={0: 4}, max_rules=200, **request.param), table


def test_mined_knowledge_bases(runner, wine):
    kb, table = wine
    places = pd.DataFrame({name: (table.index + a) % 13 for a, name in enumerate(table)})
    poor = [table.mask(places == 0), table.mask(places == 0, table * 10), table.mask(places < 5), table[:1] * math.nan]
    pairs = never_contradicts(runner, kb, pd.concat([table, *poor]))
    assert all(found[0] == expected[0] for found, expected in pairs[: len(table)])
    assert sum(found == expected for found, expected in pairs[: 3 * len(table)]) > 0.75 * 3 * len(table)
    assert {found[0] for found, _ in pairs} >= {0, 1, 2}


def test_a_row_with_nothing_in_it_is_no_evidence(runner):
    blank = Condition("x", missing=True)
    rules = [mined(Rule("R1", (blank,), "d", "a", 9, 0.9)), mined(Rule("R2", (above("y", 2),), "d", "b", 9, 0.8))]
    kb = simple([Attribute("x", "number"), Attribute("y", "number")], rules)
    pairs = never_contradicts(runner, profiled(kb, random.Random(0)), pd.DataFrame({"x": None, "y": [None, 1]}))
    assert [found for found, _ in pairs] == [(None, "incomplete"), ("a", "matched")]


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ((7, None, "unstable"), ("misalignment", "matched")),
        ((1, None, None), ("none", "default")),
        ((3, None, "stable"), ("none", "incomplete")),
        ((7, 20, "wobbly"), ("none", "incomplete")),
        ((math.inf, 20, "unstable"), ("misalignment", "doubtful")),
        ((1, math.inf, "unstable"), ("none", "default")),
        ((3, math.inf, "stable"), ("bearing", "doubtful")),
    ],
)
def test_a_poor_value_counts_only_where_a_rule_waits_for_it(runner, case, expected):
    table = pd.DataFrame([case], columns=["vibration", "oil_temp", "phase"])
    assert list(diagnoses(runner, loads(PUMP), table)) == [(expected, expected)]


def test_a_score_that_cannot_be_overtaken_stands(runner):
    rules = [
        mined(Rule(name, (above(name, 0),), "d", label, weight=w))
        for name, label, w in [("x", "a", 3), ("y", "b", 1), ("z", "b", 2.5)]
    ]
    kb = simple([Attribute(name, "number") for name in "xyz"], rules, resolve="score")
    table = pd.DataFrame({"x": 1, "y": [None, 0, None, 1], "z": [0, None, None, None]})
    statuses = [found[1] for found, _ in diagnoses(runner, kb, table)]
    assert agrees(runner, kb, table) == ["a"] * 4
    assert statuses == ["matched", "matched", "incomplete", "incomplete"]


NO_NUMBERS = [
    "12 bar",
    "7,5",
    "<0.5",
    "ERR",
    "1-2",
    "1e",
    "1.2.3",
    "--1",
    "1e5.5",
    "e5",
    ".e5",
    ".",
    "1 2",
    "1_0",
    "3;4",
]


def test_text_that_is_no_plain_number_decides_nothing(runner):
    kb = simple(
        [Attribute("x", "number", unit="bar"), Attribute("y", "number")],
        [Rule("R1", (above("x", 5), above("y", 0)), "d", "a")],
    )
    found = runner(kb, pd.DataFrame({"x": NO_NUMBERS * 2, "y": [1] * len(NO_NUMBERS) + [0] * len(NO_NUMBERS)}))
    assert found.to_numpy().tolist() == [["incomplete", None]] * len(NO_NUMBERS) + [["default", "c"]] * len(NO_NUMBERS)
    numbers = ["inf", "-Infinity", "+6", "006", "6.", " .6E1 ", "-6e-1", "6.e+0", "#DIV/0!", "9" * 30]
    assert agrees(runner, kb, pd.DataFrame({"x": numbers, "y": 1})) == list("acaaaacaca")


@pytest.mark.parametrize(
    ("labels", "cells"),
    [
        (("010", "020"), ["10", "+10", "10.0"]),
        (("2.5", "3"), ["2,5", "2.50"]),
        (("no fault", "leak"), ["no  fault", "no\tfault", "ｎｏ fault"]),
        (("Straße", "Weg"), ["STRASSE"]),
    ],
)
def test_a_spelling_that_only_the_engine_knows_decides_nothing(runner, labels, cells):
    kb = simple(
        [Attribute("x", "category", labels)], [Rule("R1", (Condition("x", labels[:1], negated=True),), "d", "a")]
    )
    pairs = never_contradicts(runner, kb, pd.DataFrame({"x": [*cells, "new"]}))
    assert pairs == [((None, "incomplete"), ("c", "default"))] * len(cells) + [(("a", "doubtful"),) * 2]


@pytest.mark.parametrize(
    ("attribute", "value", "cells"),
    [
        (Attribute("x", "category", ("1", "2")), "1", [1.0, 2.0, math.nan]),
        (Attribute("x", "category", ("1", "2")), "1", [1, 2, 3]),
        (Attribute("x", "category", ("Good", "poor"), missing=("-",)), "Good", [" GOOD ", "poor", "", "?", "-", "new"]),
        (Attribute("x", "category", ("Aa", "aa")), "aa", ["aa", "Aa"]),
        (Attribute("x", "category", ("no", "yes")), "no", ["FALSE", "Y", "n", "0"]),
        (Attribute("x", "boolean", (False, True)), True, [True, False]),
        (Attribute("x", "boolean", (False, True)), True, ["Yes", "no", "1", ""]),
        (Attribute("x", "number", missing=("-999", "ERR")), 4.5, ["4.5", "12", "-999", "ERR", "", "NA", " .5"]),
        (Attribute("x", "number", missing=("-999",)), 4.5, [4.5, math.inf, -999, math.nan]),
    ],
)
def test_cells_are_read_as_the_engine_reads_them(runner, attribute, value, cells):
    rules = [Rule("R1", (Condition("x", (value,)),), "d", "a"), Rule("R2", (Condition("x", missing=True),), "d", "b")]
    assert agrees(runner, simple([attribute], rules), pd.DataFrame({"x": cells}))[:2] == ["a", "c"]


def test_nan_in_duckdb_is_missing():
    kb = simple([Attribute("x", "number")], [Rule("R1", (above("x", 1),), "d", "a")])
    found = duckdb.sql(f"WITH cases AS (SELECT CAST('nan' AS DOUBLE) AS x) {rx.export(kb, 'sql')}").fetchall()
    assert found[0][-2:] == ("incomplete", "c")


def test_every_bound_is_read_as_the_very_same_float(runner):
    draw = random.Random(0)
    misread = [8.6e-05, 0.002877, 0.011227, 0.023859, 4.91e-06]  # each lies almost half way between two floats
    points = {
        *misread,
        *(round(draw.uniform(-9, 9), digits) or 1 for digits in range(1, 18) for _ in range(4)),
    }
    rules = [
        Rule(f"R{r}", (Condition("x", bounds=(Bounds(at_least=x, at_most=x),)),), "d", "a")
        for r, x in enumerate(points)
    ]
    rules.append(Rule("top", (Condition("x", (math.inf,)),), "d", "b"))
    cells = [y for x in sorted(points) for y in (x, math.nextafter(x, 10))]
    found = agrees(
        runner, simple([Attribute("x", "number")], rules), pd.DataFrame({"x": [*cells, math.inf, -math.inf]})
    )
    assert found.count("a") == len(points)
    assert set(agrees(runner, simple([Attribute("x", "number")], rules), pd.DataFrame({"x": map(str, misread)}))) == {
        "a"
    }


@pytest.mark.parametrize(
    ("resolve", "count"), [("best", 0), ("score", 0), ("vote", 1), ("best", 2500), ("score", 2500)]
)
def test_none_one_and_very_many_rules(runner, resolve, count):
    rules = [
        mined(Rule(f"R{r}", (above("x", -r),), "d", "ab"[r % 50 == 7], 1, 0.5, weight=1 + 48 * (r % 50 == 7)))
        for r in range(count)
    ]
    kb = simple([Attribute("x", "number")], rules, resolve=resolve)
    assert len(set(agrees(runner, kb, pd.DataFrame({"x": [1, -7, -8.5, -2456.5, -9999]})))) > min(count, 1)


def test_more_classes_than_sqlite_has_columns(runner):
    classes = tuple(f"k{k}" for k in range(2100))
    rules = [mined(Rule(f"R{k}", (above("x", k),), "d", classes[k], weight=k + 1)) for k in range(0, 2100, 7)]
    kb = simple([Attribute("x", "number")], rules, classes, resolve="score")
    assert agrees(runner, kb, pd.DataFrame({"x": [-1, 8, 3000]})) == ["k2099", "k7", "k2093"]


def test_a_rule_deeper_than_an_expression_may_be(runner):
    names = [f"x{a}" for a in range(150)]
    ranges = Condition("x0", bounds=tuple(Bounds(above=2 * i, below=2 * i + 1) for i in range(1100)))
    rules = [Rule("wide", (ranges,), "d", "b"), Rule("long", tuple(above(name, 0) for name in names), "d", "a")]
    table = pd.DataFrame([dict.fromkeys(names, 1.0) | change for change in ({}, {"x0": 2100.5}, {names[-1]: 0})])
    assert agrees(runner, simple([Attribute(name, "number") for name in names], rules), table) == ["a", "b", "c"]


def test_a_long_chain(runner):
    names = [f"x{a}" for a in range(30)]
    rules = [
        Rule(f"R{a}{value}", (Condition(names[a], (value,)),), names[a + 1], not value)
        for a in range(len(names) - 1)
        for value in (False, True)
    ]
    kb = knowledge_base(names[-1], {name: Attribute(name, "boolean", (False, True)) for name in names}, tuple(rules))
    assert agrees(runner, kb, pd.DataFrame({"x0": [True, False, None]})) == [False, True, None]


@pytest.mark.parametrize("database", ["duckdb"], indirect=True)
def test_many_rows_keep_their_order(database):
    draw = random.Random(0)
    table = pd.DataFrame(
        {"vibration": [draw.uniform(0, 9) for _ in range(150_000)], "oil_temp": 90, "phase": "unstable"}
    )
    assert len(set(agrees(database, loads(PUMP), table))) == 3


def test_attributes_named_like_the_working_columns(runner):
    names = ["position", "label", "Score", "cost", "cases", "cells", "marks", "class", "x: text", "x", "a b", "a-b"]
    names += ["é" * 25 + end for end in "12"]
    rules = [
        mined(Rule(f"*/ {name};\n--", (above(name, 0),), "d", "ab"[a % 2], a + 1, 0.9)) for a, name in enumerate(names)
    ]
    kb = simple([Attribute(name, "number") for name in names], rules, resolve="vote", outcomes={"a": Outcome(cost=2)})
    table = pd.DataFrame([{name: float(name == chosen) for name in names} for chosen in [*names, None]])
    assert len(set(agrees(runner, kb, table))) == 3


def test_the_table_and_the_column_can_be_named():
    query = rx.export(loads(PUMP), "sql", table='main.pump "3"', column="advised fault")
    with closing(sqlite3.connect(":memory:")) as database:
        pd.DataFrame({"vibration": [7], "oil_temp": 0, "phase": "unstable"}).to_sql('pump "3"', database)
        found = database.execute(f'SELECT "advised fault", "advised fault_status" FROM ({query})').fetchall()
    assert found == [("misalignment", "matched")]


def test_the_status_keeps_clear_of_an_attribute_of_that_name(database):
    table = pd.DataFrame({"vibration": [7], "oil_temp": 0, "status": "unstable"})
    assert list(database(loads(PUMP.replace("phase", "status")), table)) == ["decision_status", "decision"]


def test_postgresql_reads_its_own_types_in_a_view(postgres):
    query = rx.export(loads(PUMP.replace("unstable", "un\\stable")), "sql", dialect="postgresql", table="results")
    found = postgres.run(
        "BEGIN; SET standard_conforming_strings = off; CREATE TYPE grade AS ENUM ('good', 'poor');"
        "CREATE TABLE results (vibration real, oil_temp numeric(4, 1), phase char(12), lubrication grade);"
        "INSERT INTO results VALUES (2.8, 90, 'stable', NULL), (3, 'NaN', 'stable', 'poor'),"
        "(7, 0, $$un\\stable$$, NULL);"
        f"CREATE VIEW diagnosed AS {query}; SELECT status, decision FROM diagnosed; ROLLBACK;"
    )
    assert found.split() == ["default|none", "matched|bearing", "matched|misalignment"]


def test_clips_keeps_its_facts_for_the_rules_of_others(tmp_path):
    environment = clips.Environment()
    rx.export(loads(PUMP), "clips", tmp_path / "kb.clp")
    environment.load(str(tmp_path / "kb.clp"))
    environment.build('(defrule mine (known (attribute "vibration") (value ?v&:(> ?v 2))) => (assert (shaking ?v)))')
    assert environment.call("diagnose", "Vibration", 3, "oil_temp", 90, "phase", None) == "bearing"
    assert environment.eval("(status)") == "matched"
    assert sorted(fact["rule"] for fact in environment.find_template("fired").facts()) == ["hot-oil", "worn-bearing"]
    known = {fact["attribute"]: fact["value"] for fact in environment.find_template("known").facts()}
    assert known == {"vibration": 3, "oil_temp": 90, "phase": "nil", "lubrication": "poor", "fault": "bearing"}
    assert [list(fact) for fact in environment.facts() if fact.template.name == "shaking"] == [[3]]
    assert environment.call("diagnose", "vibration", 3) == "none"
    assert environment.eval("(status)") == "incomplete"


SEVERAL = """
format: 2
decisions:
  hot: {default: false}
  wear: {resolve: score, default: none, classes: {worn: {base: -2}}}
attributes:
  oil: {type: number, limits: [0, 200]}
  hours: {type: number}
  hot: {type: boolean}
  wear: {type: category, values: [none, worn]}
rules:
  - {if: {oil: {above: 80}}, then: {hot: true}}
  - {if: {hours: {above: 100}, hot: true}, then: {wear: worn}, weight: 5}
"""


def test_each_decision_has_its_own_status_and_sees_what_the_rules_concluded(runner):
    table = pd.DataFrame([(oil, hours, True) for oil in (90, 50, 900, None) for hours in (200, 50, None)])
    found = agrees(runner, loads(SEVERAL), table.set_axis(["oil", "hours", "hot"], axis=1))
    assert set(found) == {True, False, "worn", "none"}


@pytest.mark.parametrize("to", ["sql", "clips"])
def test_a_list_of_findings_is_refused_by_name(to):
    listed = PUMP.replace("category, values: [stable, unstable]", "boolean, listed_in: Symptom").replace(
        "unstable", "no"
    )
    with pytest.raises(rx.InputError, match="a list of findings, and the rules test 'Symptom'"):
        rx.export(loads(listed), to)
