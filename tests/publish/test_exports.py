"""SQLite, DuckDB and CLIPS run the exports, and must give the engine's decisions."""

import csv
import io
import math
import random
import sqlite3
from contextlib import closing
from html.parser import HTMLParser
from tempfile import TemporaryDirectory

import clips
import duckdb
import pandas as pd
import pytest
from hypothesis import given, settings
from markdown_it import MarkdownIt
from sklearn.datasets import load_wine

import roughexpert as rx
from roughexpert.cli import run
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.decisions import Outcome
from roughexpert.knowledge.rules import Bounds, Condition, Rule
from roughexpert.plugin import Exporter
from roughexpert.plugin.registry import registry
from strategies import LABELS, NAMES, PUMP, frame, knowledge_base, knowledge_bases, knowledge_bases_with_cases, mined


def plain(cell):
    return None if pd.isna(cell) else cell


def by_sqlite(kb, table):
    with closing(sqlite3.connect(":memory:")) as database:
        table.to_sql("cases", database, index=False)
        cursor = database.execute(rx.export(kb, "sql"))
        assert [column[0] for column in cursor.description] == [*table.columns, "decision"]
        return [row[-1] for row in cursor]


def by_duckdb(kb, table):
    with duckdb.connect() as database:
        database.register("cases", table)
        cursor = database.execute(rx.export(kb, "sql"))
        assert [column[0] for column in cursor.description] == [*table.columns, "decision"]
        decisions = [row[-1] for row in cursor.fetchall()]
    numeric = kb.attributes[kb.decision].type == "number"
    return [float(decision) if numeric and decision is not None else decision for decision in decisions]


def by_clips(kb, table):
    environment = clips.Environment()
    with TemporaryDirectory() as folder:
        rx.export(kb, "clips", path := f"{folder}/kb.clp")
        environment.load(path)
    symbols = {"nil": None, "TRUE": True, "FALSE": False}
    found = [
        environment.call("diagnose", *(x for pair in row.items() for x in pair)) for row in table.to_dict("records")
    ]
    return [symbols[decision] if isinstance(decision, clips.Symbol) else decision for decision in found]


everywhere = pytest.mark.parametrize("runner", [by_sqlite, by_duckdb, by_clips])


def agrees(runner, kb, table):
    """The engine's decisions, once the runner has given the same."""
    found = rx.Engine(kb).predict(table)
    expected = [plain(decision) for decision in found.decision]
    for given_there, decision, status in zip(runner(kb, table), expected, found.status, strict=True):
        assert given_there == decision or status in ("incomplete", "doubtful")
    return expected


def simple(attributes, rules, classes=("a", "b", "c"), **more):
    declared = {item.name: item for item in [*attributes, Attribute("d", "category", classes)]}
    return knowledge_base("d", declared, tuple(rules), **{"default": classes[-1], **more})


def above(name, bound):
    return Condition(name, bounds=(Bounds(above=bound),))


@settings(max_examples=70)
@given(knowledge_bases_with_cases())
def test_random_knowledge_bases(example):
    for runner in (by_sqlite, by_duckdb, by_clips):
        agrees(runner, example[0], frame(example[1]))


@everywhere
def test_a_chain_whether_or_not_the_table_gives_its_middle(runner):
    table = pd.DataFrame({"vibration": [7, 4.5, 2.8, 3, None], "oil_temp": [0, 80, 90, 79.9, 90], "phase": "unstable"})
    assert agrees(runner, loads(PUMP), table) == ["misalignment", "bearing", "none", "none", "none"]
    table["lubrication"] = [None, "good", None, "poor", "poor"]
    assert agrees(runner, loads(PUMP), table) == ["misalignment", "none", "none", "bearing", "none"]


@everywhere
@pytest.mark.parametrize(
    "options", [{}, {"algorithm": "hrr"}, {"algorithm": "cerfac", "exact": True, "max_rules": 200}], ids=str
)
def test_mined_knowledge_bases(runner, options):
    table = load_wine(as_frame=True).frame
    kb = rx.mine(table[::2], costs={0: 4}, **options)
    gaps = table.mask(pd.DataFrame({name: (table.index + a) % 7 == 0 for a, name in enumerate(table)}))
    assert len(set(agrees(runner, kb, pd.concat([table, gaps])))) == 3


@everywhere
@pytest.mark.parametrize(
    ("attribute", "value", "cells"),
    [
        (Attribute("x", "category", ("1", "2")), "1", [1.0, 2.0, math.nan]),
        (Attribute("x", "category", ("1", "2")), "1", [1, 2, 3]),
        (Attribute("x", "category", ("Good", "poor"), missing=("-",)), "Good", [" GOOD ", "poor", "", "?", "-", "new"]),
        (Attribute("x", "category", ("Aa", "aa")), "aa", ["aa", "Aa", "AA"]),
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
    assert found[0][1] == "c"


@everywhere
def test_every_bound_is_read_as_the_very_same_float(runner):
    draw = random.Random(0)
    misread = [8.6e-05, 0.002877, 0.011227, 0.023859, 4.91e-06]  # each lies almost half way between two floats
    points = {*misread, -math.inf, *(round(draw.uniform(-9, 9), digits) for digits in range(1, 18) for _ in range(4))}
    rules = [
        Rule(f"R{r}", (Condition("x", bounds=(Bounds(at_least=x, at_most=x),)),), "d", "a")
        for r, x in enumerate(points - {-math.inf})
    ]
    rules.append(Rule("top", (Condition("x", (math.inf,)),), "d", "b"))
    cells = [y for x in sorted(points) for y in (x, math.nextafter(x, 10))]
    found = agrees(runner, simple([Attribute("x", "number")], rules), pd.DataFrame({"x": [*cells, math.inf]}))
    assert found.count("a") == len(points) - 1


@everywhere
@pytest.mark.parametrize(
    ("resolve", "count"), [("best", 0), ("score", 0), ("vote", 1), ("best", 2500), ("score", 2500)]
)
def test_none_one_and_very_many_rules(runner, resolve, count):
    rules = [
        mined(Rule(f"R{r}", (above("x", -r),), "d", "ab"[r % 50 == 7], 1, 0.5, weight=1 + 48 * (r % 50 == 7)))
        for r in range(count)
    ]
    kb = simple([Attribute("x", "number")], rules, resolve=resolve)
    assert len(set(agrees(runner, kb, pd.DataFrame({"x": [1, -7, -8.5, -2456.5, -9999, None]})))) > min(count, 1)


@everywhere
def test_more_classes_than_sqlite_has_columns(runner):
    classes = tuple(f"k{k}" for k in range(2100))
    rules = [mined(Rule(f"R{k}", (above("x", k),), "d", classes[k], weight=k + 1)) for k in range(0, 2100, 7)]
    kb = simple([Attribute("x", "number")], rules, classes, resolve="score")
    assert agrees(runner, kb, pd.DataFrame({"x": [-1, 8, 3000]})) == ["k2099", "k7", "k2093"]


@everywhere
def test_a_rule_deeper_than_an_expression_may_be(runner):
    names = [f"x{a}" for a in range(1100 if runner is by_sqlite else 150)]
    ranges = Condition("x0", bounds=tuple(Bounds(above=2 * i, below=2 * i + 1) for i in range(1100)))
    rules = [Rule("wide", (ranges,), "d", "b"), Rule("long", tuple(above(name, 0) for name in names), "d", "a")]
    table = pd.DataFrame([dict.fromkeys(names, 1.0) | change for change in ({}, {"x0": 2100.5}, {names[-1]: 0})])
    assert agrees(runner, simple([Attribute(name, "number") for name in names], rules), table) == ["a", "b", "c"]


@everywhere
def test_a_long_chain(runner):
    names = [f"x{a}" for a in range(30)]
    rules = [
        Rule(f"R{a}{value}", (Condition(names[a], (value,)),), names[a + 1], not value)
        for a in range(len(names) - 1)
        for value in (False, True)
    ]
    kb = knowledge_base(names[-1], {name: Attribute(name, "boolean", (False, True)) for name in names}, tuple(rules))
    assert agrees(runner, kb, pd.DataFrame({"x0": [True, False, None]})) == [False, True, None]


def test_duckdb_keeps_the_order_of_many_rows():
    draw = random.Random(0)
    table = pd.DataFrame(
        {"vibration": [draw.uniform(0, 9) for _ in range(150_000)], "oil_temp": 90, "phase": "unstable"}
    )
    assert len(set(agrees(by_duckdb, loads(PUMP), table))) == 3


@everywhere
def test_attributes_named_like_the_working_columns(runner):
    names = ["position", "label", "Score", "cost", "cases", "cells", "votes", "value"]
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
        assert database.execute(f'SELECT "advised fault" FROM ({query})').fetchall() == [("misalignment",)]


@pytest.mark.parametrize("column", ["vibration", "oil_temp", "phase"])
def test_a_column_that_the_table_lacks_is_an_error_in_sqlite(column):
    table = pd.DataFrame({"vibration": [1], "oil_temp": 1, "phase": "stable"}).drop(columns=column)
    with pytest.raises(sqlite3.OperationalError, match=column):
        by_sqlite(loads(PUMP), table)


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


def test_the_value_table():
    assert rx.export(loads(PUMP), "csv") == (
        "rule,vibration,oil_temp,phase,lubrication,fault,then lubrication,support,confidence,coverage,note\n"
        "R1,above 4.5,*,unstable,*,misalignment,,27,0.93,0.61,\n"
        "hot-oil,*,at least 80,*,*,,poor,,,,From the pump's manual.\n"
        "worn-bearing,above 2.8 but at most 4.5,*,*,poor,bearing,,,,,\n"
    )


@given(knowledge_bases())
def test_the_value_table_has_a_star_only_for_an_untested_attribute_and_no_formula(kb):
    header, *rows = csv.reader(io.StringIO(rx.export(kb, "csv")))
    assert len(set(header)) == len(header)
    assert not any(cell.startswith("=") for row in [header, *rows] for cell in row)
    for rule, row in zip(kb.rules, rows, strict=True):
        cells = dict(zip((name.removeprefix("'") if name == "'=1+1" else name for name in header), row, strict=True))
        assert all(cells[test.attribute] != "*" for test in rule.conditions)


def test_the_markdown_page():
    assert rx.export(loads(PUMP), "markdown").splitlines()[:7] == [
        "# Rules for fault",
        "",
        "3 rules. The first matching rule decides. If no rule matches, fault is none.",
        "",
        "| Rule | If | Then | Support | Confidence | Coverage | Note |",
        "| --- | --- | --- | --- | --- | --- | --- |",
        "| R1 | vibration is above 4.5 and phase is unstable | fault is misalignment "
        "| 27 | 93% | 61% | Hand-written. |",
    ]


@pytest.mark.parametrize(
    "words", [*NAMES, *LABELS, "[a](b)", "![a](b)", "_a_ **b** `c`", "&lt;", "~~a~~", "a\\|b", "# a #"]
)
def test_text_stays_text_in_markdown(words):
    kb = knowledge_base(
        words, {words: Attribute(words, "category", (words,))}, (Rule(words, (), words, words),), default=words
    )
    tags, texts, parser = set(), [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), texts.append
    parser.feed(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(rx.export(kb, "markdown")))
    assert tags == {"h1", "h2", "p", "table", "thead", "tbody", "tr", "th", "td"}
    shown = words.replace("\n", " ")
    assert {f"Rules for {shown}", shown, f"{shown} is {shown}"} <= set(texts)


@pytest.fixture
def pump(tmp_path):
    (tmp_path / "pump.yaml").write_text(PUMP)
    return str(tmp_path / "pump.yaml")


def test_the_command_prints_or_saves(pump, tmp_path, capsys):
    assert run(["export", pump, "--to", "sql", "--set", "table=pumps"]) == 0
    assert capsys.readouterr().out == rx.export(pump, "sql", tmp_path / "a.sql", table="pumps")
    assert run(["export", pump, "--to", "SQL", "--set", "table=pumps", "-o", str(tmp_path / "b.sql")]) == 0
    assert (tmp_path / "a.sql").read_text() == (tmp_path / "b.sql").read_text()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--to", "clip"], "Did you mean 'clips'?"),
        (["--to", "sql", "--set", "tabel=x"], "Did you mean 'table'?"),
        (["--to", "sql", "--set", "table="], "need a name"),
        (["--to", "csv", "--set", "output=x"], "has no option 'output'"),
        (["--to", "csv", "-o", "KB"], "also an input"),
    ],
)
def test_the_command_refuses(pump, capsys, arguments, words):
    assert run(["export", pump, *(pump if word == "KB" else word for word in arguments)]) == 2
    assert words in capsys.readouterr().err
    assert rx.load(pump) == loads(PUMP)


def test_control_characters_are_saved_but_never_printed(tmp_path, capsys):
    loads(PUMP.replace("unstable", '"un\\estable"')).save(kb := str(tmp_path / "kb.yaml"))
    assert run(["export", kb, "--to", "sql"]) == 2
    assert "Use -o FILE" in capsys.readouterr().err
    assert run(["export", kb, "--to", "sql", "-o", str(tmp_path / "kb.sql")]) == 0
    assert "'un\x1bstable'" in (tmp_path / "kb.sql").read_text()


@pytest.mark.parametrize(
    ("method", "words"), [(lambda *_: 1 / 0, "failed: ZeroDivisionError"), (lambda *_: b"", "returned b'', not text")]
)
def test_a_faulty_exporter_is_named(monkeypatch, method, words):
    monkeypatch.setitem(registry().exporters, "odd", type("Odd", (Exporter,), {"name": "odd", "export": method})())
    with pytest.raises(rx.PluginError, match=f"The export format odd {words}"):
        rx.export(loads(PUMP), "odd")
