"""Decision tables that somebody typed."""

import csv
import io
from pathlib import Path

import openpyxl
import pytest

import roughexpert as rx
from roughexpert.knowledge.base import loads
from strategies import PUMP

TABLE = """\
Vibration [mm/s],Oil,Noisy,Fault,Advice,Note
>4.5,"milky, dark",yes,bearing,Change the oil.,From the manual.
2..4.5,not clear,*,wear,,
,,no,none,,
otherwise,,,check,,
"""
SENTENCES = [
    "If Vibration is above 4.5 mm/s and (Oil is milky or dark) and Noisy is yes, then Fault is bearing.",
    "If Vibration is at least 2 mm/s but at most 4.5 mm/s and Oil is not clear, then Fault is wear.",
    "If Noisy is no, then Fault is none.",
]


@pytest.fixture
def typed(cli):
    def read(table, **options):
        Path("rules.csv").write_text(table)
        return rx.import_rules("rules.csv", **options)

    return read


def test_a_table_becomes_a_knowledge_base(cli):
    Path("rules.csv").write_text(TABLE)
    done = cli("import", "rules.csv", "-o", "kb.yaml")
    assert "Took 'Fault', the last column, as the decision" in done.err
    assert all(sentence in done.out for sentence in SENTENCES)
    kb = rx.load("kb.yaml")
    assert (list(map(str, kb.rules)), kb.default, kb.rules[0].note) == (SENTENCES, "check", "From the manual.")
    found = rx.Engine(kb).diagnose({"Vibration [mm/s]": 7, "Oil": "dark", "Noisy": "Y"})
    assert (found.decision, found.advice) == ("bearing", "Change the oil.")


@pytest.mark.parametrize(
    "table",
    [
        TABLE.replace(",", ";").replace("4.5", "4,5").replace('"milky; dark"', "milky, dark"),
        "Pump rules\n\nIf,,,Then,,\n" + TABLE.replace("\n2..", "\n,,,,,\n2.."),
        "".join(f"{n or ''},{line}\n" for n, line in enumerate(TABLE.splitlines())),
        TABLE.replace("Fault,Advice,Note", "then Fault,Recommendation,Comment").replace("Oil,", "IF Oil,", 1),
    ],
    ids=["semicolons", "title", "numbered", "marked"],
)
def test_other_layouts(typed, table):
    assert list(map(str, typed(table).rules)) == SENTENCES


def test_a_sheet_with_merged_cells_numbers_and_truths(cli):
    book = openpyxl.Workbook()
    for row in (["speed", "load", "hot", "fault"], [3000, ">0.5", True, "a"], [None, "<=0.5", False, "b"]):
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save("rules.xlsx")
    assert [rule.premise for rule in rx.import_rules("rules.xlsx").rules] == [
        "speed is 3000 and load is above 0.5 and hot is yes",
        "speed is 3000 and load is at most 0.5 and hot is no",
    ]


def test_decisions_chains_formulas_and_two_columns_for_a_range(typed):
    kb = typed(
        "rule,a [m],b [m],ratio = `a [m]` / `b [m]`,ratio,if state,then state,then fault,then urgent\n"
        "high,,,> 2,<= 5,,bad,,\n"
        "else,,,,,,good,,\n"
        "both,,,,,bad,,leak,yes\n"
    )
    assert [decision.name for decision in kb.decisions] == ["fault", "urgent"]
    assert [rule.id for rule in kb.rules] == ["high", "both", "both urgent", "otherwise state"]
    found = rx.Engine(kb).diagnose({"a [m]": 9, "b [m]": 3})
    assert [one.decision for one in found.values()] == ["leak", True]


def test_the_decision_can_be_named(typed):
    assert typed("fault,x\na,>1\n", target="Fault").decision == "fault"
    with pytest.raises(rx.InputError, match="Did you mean 'fault'"):
        typed("fault,x\na,>1\n", target="falut")


def test_a_weight_is_a_rules_only_if_it_holds_plain_numbers(typed):
    assert typed("weight,risk\n>90,high\n").rules[0].premise == "weight is above 90"
    kb = typed("age,risk,weight\n>60,high,1.5\n")
    assert (kb.resolve, kb.rules[0].weight) == ("score", 1.5)


def test_codes_stay_codes(typed):
    kb = typed("site,grade,fault\n007,1,1\n010,2,2\n")
    assert [(item.type, item.values) for item in kb.attributes.values()] == [
        ("category", ("007", "010")),
        ("number", ()),
        ("category", ("1", "2")),
    ]


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("x,fault\n>1,a\nhigh,b\n", "Cell A3: x is a number"),
        ("x,fault\n>1 bar,a\n>9 psi,b\n", "Cell A3: x is in bar"),
        ("x,fault\n>1,a\n>2,\n", "Cell B3: the rule has no conclusion"),
        ("x,y,fault\n1,2,a\n2,3,b\n3,milky, dark,c\n", "Cell D4: this column has no heading"),
        ("x,fault\n+,a\n-,b\n", "Cell A3: beside +"),
        ("x,fault\nx,a\n", "Cell A2: x may mean yes"),
        ('x,fault\n"a, not b",a\n', "Cell A2: `not` must come first"),
        ("x,x,fault\n>1,>2,a\n", "Cell B2: the row tests x twice"),
        ("x,fault,advice\n1,a,Stop.\n2,a,Go.\n", "Cell C3: an earlier row has other advice"),
        ("x,fault\nelse,a\nelse,b\n1,a\n", "Cell B3: an earlier row gives fault another default"),
        ("r = x / y,fault\n>1,a\n", "Cell A1: 'r': its formula names 'x'"),
        ("if a,if b,then a,then b\nx1,,,y1\n,y1,x1,\n", "form a cycle"),
        ("x;fault\n1,500;a\n3,000;b\n", "Cell A2: 1,500 may"),
        ("x;fault;confidence\n1.500;a;0,9\n", "Cell A2: 1.500 may mean 1500"),
        ("x,fault,confidence\n1,a,0.9\n2,b,high\n", "Cell C3: 'high' is not a number"),
        ("x,fault\n", "no rules"),
        ('x,fault\n1,"a\n2,b\n', "never closed"),
    ],
)
def test_an_error_names_its_cell(typed, table, words):
    with pytest.raises(rx.InputError) as error:
        typed(table)
    assert words in str(error.value)


@pytest.mark.parametrize("name", ["pump", "breast-cancer", "transformer"])
def test_the_value_table_reads_back_over_its_original(cli, root, name):
    Path("kb.yaml").write_text((root / "knowledge_bases" / name / "kb.yaml").read_text())
    rx.export("kb.yaml", "csv", "rules.csv")
    assert cli("import", "rules.csv", "-o", "kb.yaml").out.endswith("kb.yaml is up to date.\n")


def test_a_typed_table_replaces_rules_only_by_force_and_keeps_the_rest(cli):
    Path("kb.yaml").write_text("# Mine.\n" + PUMP)
    header, *rows = csv.reader(io.StringIO(rx.export("kb.yaml", "csv")))
    with Path("rules.csv").open("w") as stream:
        csv.writer(stream).writerows([header, *rows[1:]])
    assert "would lose or change rule R1" in cli("import", "rules.csv", "-o", "kb.yaml").err
    assert "1 removed, 2 unchanged" in cli("import", "rules.csv", "-o", "kb.yaml", "--force").out
    assert Path("kb.yaml").read_text().startswith("# Mine.\n")
    assert rx.load("kb.yaml").default == loads(PUMP).default
