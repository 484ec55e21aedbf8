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
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_wine

import roughexpert as rx
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.decisions import Outcome
from roughexpert.knowledge.formulas import WINDOWS, names_in, parse
from roughexpert.knowledge.history import History
from roughexpert.knowledge.profile import Distribution, Profile
from roughexpert.knowledge.rules import Bounds, Condition, Rule
from roughexpert.tables.formulas import column_of
from roughexpert.tables.logs import Log
from strategies import PUMP, UNSEEN, concluded, frame, knowledge_base, knowledge_bases_with_cases, mined


def plain(cell):
    return None if pd.isna(cell) else cell


def diagnoses(runner, kb, table):
    """For each decision and row: what the runner gives, and what the engine does, as (decision, status, alarm)."""
    found, several = runner(kb, table), len(kb.decisions) > 1
    fields = ["alarm"] * bool(kb.history) + ["status", "decision"]
    assert list(found) == [f"{item.name}_" * several + field for item in kb.decisions for field in fields]
    for target in kb.decisions:
        expected = rx.Engine(kb).predict(table, target=target.name)
        own = found[[f"{target.name}_" * several + field for field in fields[::-1]]]
        for given_there, row in zip(own.to_numpy().tolist(), expected[fields[::-1]].to_numpy().tolist(), strict=True):
            if given_there[0] is not None and target.attribute.type == "number":
                given_there[0] = float(given_there[0])
            yield tuple(given_there), tuple(map(plain, row))


def agrees(runner, kb, table):
    """The engine's decisions, once the runner has given the very same, with the same statuses."""
    found, expected = zip(*diagnoses(runner, kb, table), strict=True)
    assert found == expected
    return [row[0] for row in expected]


def never_contradicts(runner, kb, table):
    """The runner's answers and the engine's, once each is the same or else more cautious."""
    pairs, caution = list(diagnoses(runner, kb, table)), ["matched", "default", "incomplete", "doubtful"]
    for found, expected in pairs:
        assert found[0] == expected[0] or (found[0] is None and found[1] in caution[2:])
        assert caution.index(found[1]) >= caution.index(expected[1])
    return pairs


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


def banded(formulas, points, **more):
    """A knowledge base with a decision for each formula, which tells in what band between the points its result is."""
    attributes = {"x": {"type": "number", "limits": [-50, 1e10]}, "y": {"type": "number"}, "z": {"type": "boolean"}}
    rules = []
    for n, formula in enumerate(formulas):
        attributes |= {f"f{n}": {"type": "number", "formula": formula}, f"d{n}": {"type": "category"}}
        for point in sorted(points[n]):
            rules += [
                {"if": {f"f{n}": {kind: point}}, "then": {f"d{n}": f"{kind} {point}"}} for kind in ("below", "at_most")
            ]
        rules.append({"if": {f"f{n}": {"missing": False}}, "then": {f"d{n}": "high"}})
    decisions = {f"d{n}": {} for n in range(len(formulas))}
    return loads(
        yaml.safe_dump({"format": 2, "decisions": decisions, "attributes": attributes, "rules": rules, **more})
    )


def results(formula, table, log=None):
    """The finite results of a formula, to serve as thresholds that it meets exactly."""
    found = column_of(parse(formula), {name: table[name].to_numpy(float) for name in "xyz"}, log)
    return {float(result) for result in found if math.isfinite(result)}


def formulas(functions):
    return st.recursive(
        st.sampled_from(["x", "y", "x", "y", "z", "0", "3", "0.1"]),
        lambda inner: (
            st.builds("({} {} {})".format, inner, st.sampled_from("+-*/"), inner)
            | st.builds(str.format, st.sampled_from(functions), inner, inner)
        ),
        max_leaves=5,
    ).filter(lambda formula: names_in(parse(formula)))


@settings(max_examples=25)
@given(formulas(["abs({})", "sqrt({})", "log({})", "-({})", "min({}, {})", "max({}, {})"]))
def test_formulas_give_the_very_same_results(runner, formula):
    numbers = [-3, -0.0, 0, 0.3, 1, 7e9, math.inf, math.nan]
    table = pd.DataFrame([(x, y, x > 0) for x in numbers for y in numbers], columns=list("xyz"))
    kb = banded([formula], [results(formula, table)])
    assert all(found[0] == expected[0] for found, expected in never_contradicts(runner, kb, table))


def test_a_formula_hands_on_the_standing_of_its_inputs(runner):
    table = pd.DataFrame({"x": ["0.3", "1", "0", None, "-60"], "y": [3, 0, 0, 1, 1], "z": True})
    kb = banded(["x / y"], [[0.1]])
    assert agrees(runner, kb, table) == ["at_most 0.1", "high", None, None, "below 0.1"]
    assert runner(kb, table.assign(x="<1")).to_numpy().tolist() == [["incomplete", None]] * 5


def test_each_formula_keeps_ten_digits_for_the_next(runner):
    kb = banded(["x / 3", "f0 * 3"], [[], [0.9999999999]])
    assert agrees(runner, kb, pd.DataFrame({"x": [1]})) == ["high", "at_most 0.9999999999"]


def test_a_deep_formula_stays_short(runner):
    formula = "x"
    for _ in range(19):
        formula = f"1 / max({formula}, y)"
    assert len(rx.export(kb := banded([formula], [[1]]), "sql")) < 20_000
    assert agrees(runner, kb, pd.DataFrame({"x": [2, 0.5], "y": 0.1})) == ["below 1", "high"]


WEAR = """
format: 2
decision: state
default: ok
alarm_after: 2
history: {group: unit, time: cycle, horizon: 5}
attributes:
  x: {type: number, limits: [-50, 50]}
  double: {type: number, formula: 2 * x}
  creep: {type: number, formula: "mean(x, 3) - baseline(x, 2)"}
  trend: {type: number, formula: "slope(double, 4)"}
  swing: {type: number, formula: "highest(x, 3) - lowest(mean(x, 2), 5) + change(x, 2)"}
  state: {type: category, values: [ok, worn, rough]}
rules:
  - {if: {creep: {above: 0.4}}, then: {state: worn}}
  - {if: {trend: {below: 0}, swing: {above: 1}}, then: {state: rough}}
"""


def random_log(seed, rows=150, cells=(0.1, 0.2, 0.3, 0.7, 1.5, 3, -1.1, None, None, 999)):
    """Interleaved machines with gaps, blanks, impossible values and failures, in order of time."""
    draw = random.Random(seed)
    columns = {
        "unit": ["a", "b", "c", " A"],
        "cycle": [1, 2, 3],
        "x": cells,
        "state": ["ok"] * 12 + ["worn", "new", None],
    }
    log = pd.DataFrame({name: draw.choices(choices, k=rows) for name, choices in columns.items()})
    return log.assign(cycle=log["cycle"].cumsum(), x=log["x"].astype(float))


@pytest.mark.parametrize("seed", range(4))
def test_the_table_the_stream_and_sql_agree_on_random_logs(database, seed):
    kb, log = loads(WEAR), random_log(seed)
    mixed = log.sample(frac=1, random_state=seed).drop(columns=["state"] * (seed == 3))
    pairs = never_contradicts(database, kb, mixed)
    monitor = rx.Monitor(kb)
    streamed = [monitor.diagnose(reading) for _, reading in log[mixed.columns].iterrows()]
    for row, (found, expected) in zip(mixed.index, pairs, strict=True):
        assert (streamed[row].decision, streamed[row].status, streamed[row].alarm) == expected
        assert (found[0], found[2]) == (expected[0], expected[2])
    assert sum(found == expected for found, expected in pairs) > 0.9 * len(log)
    assert {found[2] for found, _ in pairs} == {True, False}


@pytest.mark.parametrize("function", WINDOWS)
def test_each_window_gives_the_very_same_results(database, function):
    log = random_log(0, 90, (642.1, 642.15, 642.3, 641.8, 642.1, 642.1, None, 1e5, math.inf)).assign(y=0, z=0)
    windows = [f"{function}(x, {n})" for n in (1, 2, 5)]
    points = [results(formula, log, Log.of(log, History("unit", "cycle"))) for formula in windows]
    kb = banded(windows, points, history={"group": "unit", "time": "cycle"})
    assert all(found[::2] == expected[::2] for found, expected in never_contradicts(database, kb, log))


def test_a_slope_keeps_its_digits_late_in_a_long_history(database):
    log = pd.DataFrame({"x": [round(9000 + 0.25 * (n % 1000), 2) for n in range(20_000)]})
    assert agrees(database, banded(["slope(x, 10)"], [[0.25]], history={}), log)[-900:] == ["at_most 0.25"] * 900


RISING = pd.DataFrame({"unit": "a", "cycle": range(7, 13), "x": [1, 1, 1, 3, 3, 3]})


@pytest.mark.parametrize(
    "times",
    [
        RISING["cycle"].astype(str),
        pd.date_range("2024-01-30", periods=6, freq="17h"),
        pd.date_range("2024-01-30", periods=6, freq="17h", tz="CET").astype(str),
    ],
    ids=["digits", "timestamps", "ISO dates"],
)
def test_times_of_any_type_are_put_in_order(database, times):
    assert agrees(database, loads(WEAR), RISING.assign(cycle=times)[::-1]) == ["worn"] * 3 + ["ok"] * 3


@pytest.mark.parametrize(
    "change",
    [
        {"cycle": [1, 2, 3, 3, 4, 5]},
        {"cycle": [1, 2, 3, None, 4, 5]},
        {"cycle": [f"{day}/01/2024" for day in range(8, 14)]},
        {"cycle": [f"2024-01-0{n} 00:00+0{n}" for n in range(1, 7)]},
        {"unit": None},
    ],
    ids=str,
)
def test_readings_that_cannot_be_put_in_order_decide_nothing(database, change):
    log = pd.concat([RISING.assign(**change), RISING.assign(unit="b")])
    found = database(loads(WEAR), log)
    assert found[:6].to_numpy().tolist() == [[None, "incomplete", None]] * 6
    assert found["decision"][6:].tolist() == ["ok"] * 3 + ["worn"] * 3


def test_an_unreadable_reading_spoils_only_the_windows_that_hold_it(database):
    log = pd.DataFrame({"unit": "a", "cycle": range(8), "x": ["1", "1", "3", "<4", "3", "3", "3", "3"]})
    found = database(loads(WEAR), log)
    assert found["decision"].tolist() == ["ok", "ok", "worn", None, None, None, "worn", "worn"]
    assert found["alarm"].tolist() == [False, False, False, None, None, None, None, True]


@pytest.mark.parametrize("to", ["sql", "clips"])
def test_a_list_of_findings_is_refused_by_name(to):
    listed = PUMP.replace("category, values: [stable, unstable]", "boolean, listed_in: Symptom").replace(
        "unstable", "no"
    )
    with pytest.raises(rx.InputError, match="a list of findings, and the rules test 'Symptom'"):
        rx.export(loads(listed), to)


def test_clips_refuses_a_history_by_name():
    with pytest.raises(rx.InputError, match="cannot keep a `history`, which 'creep', 'trend'"):
        rx.export(loads(WEAR), "clips")


@pytest.mark.parametrize("column", ["vibration", "oil_temp", "phase"])
@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_column_that_the_table_lacks_is_an_error(database, column):
    table = pd.DataFrame({"vibration": [1], "oil_temp": 1, "phase": "stable"}).drop(columns=column)
    with pytest.raises(sqlite3.OperationalError, match=column):
        database(loads(PUMP), table)


@pytest.mark.parametrize(
    ("to", "name", "words"),
    [
        ("sql", "Vibration", "cannot tell"),
        ("sql", "decision", "--set column="),
        ("sql", '"a\\0"', "NUL"),
        ("clips", '"a\\0"', "NUL"),
    ],
)
def test_what_a_format_cannot_express_is_refused(to, name, words):
    with pytest.raises(rx.InputError, match=words):
        rx.export(loads(PUMP.replace("oil_temp", name)), to)
