"""The value table and the Markdown page."""

import csv
import io
from html.parser import HTMLParser

import pytest
from hypothesis import given
from markdown_it import MarkdownIt

import roughexpert as rx
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.rules import Rule
from strategies import LABELS, NAMES, PUMP, knowledge_base, knowledge_bases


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


DRIVE = """
format: 2
decisions: {hot: {default: false}, fault: {default: none}}
attributes:
  torque: {type: number, unit: Nm, label: shaft torque}
  speed: {type: number, unit: rpm}
  oil: {type: number, unit: °C, label: oil temperature}
  power: {type: number, unit: W, formula: torque * speed * 0.1}
  knock: {type: boolean, label: knocking, listed_in: Sign}
  hot: {type: boolean, label: overheated}
  fault: {type: category, values: [overload, none]}
rules:
  - {id: A, if: {power: {above: 9000}, knock: true}, then: {fault: overload}}
  - {id: B, if: {oil: {at_least: 80}}, then: {hot: true}}
"""


def test_the_value_table_has_labels_units_formulas_and_every_decision():
    assert rx.export(loads(DRIVE), "csv").splitlines() == [
        "rule,shaft torque (torque),speed,oil temperature,power = torque * speed * 0.1,knocking,overheated,fault",
        "A,*,*,*,above 9000 W,yes,,overload",
        "B,*,*,at least 80 °C,*,*,true,",
    ]


def test_the_page_has_labels_units_formulas_and_every_decision():
    assert set(rx.export(loads(DRIVE), "markdown").splitlines()) >= {
        "# Rules for overheated and fault",
        "| A | the case has knocking and power is above 9000 W | fault is overload | Hand-written. |",
        "| B | oil temperature is at least 80 °C | overheated is yes | Hand-written. |",
        "| power | W | torque \\* speed \\* 0.1 | torque is shaft torque in Nm; speed is in rpm |",
        "## Decisions on overheated",
        "## Decisions on fault",
    }
