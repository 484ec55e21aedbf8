"""What a person may type in a cell."""

import pytest
from hypothesis import given

import roughexpert as rx
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.scale import Scale
from roughexpert.publish.workbook.conditions import Spelling
from roughexpert.publish.workbook.ranges import Decimals
from strategies import knowledge_bases

NUMBER = Attribute("x", "number", unit="mm/s")
CATEGORY = Attribute("x", "category", ("a", "b", "no fault", "not seen", "c, d", "010", "-"))
BOOLEAN = Attribute("x", "boolean", (False, True))


def meaning(attribute, cell, **decimals):
    condition = Spelling(attribute, Decimals(**decimals)).condition(cell)
    return condition and condition.predicate


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["", "*", "-", "Any"], None),
        ([">4.5", "> 4,5", "＞４.５", "above 4.5", "More than 4.5 mm/s", "x > 4.5", ">\u00a04.5mm/s"], "above 4.5"),
        ([">=80", "=> 80", "≥ 80", "at least 80", "80+", "80 or more", "80 mm/s and above"], "at least 80"),
        (["<= -1e-3", "≤ −0,001", "up to -.001", "-0.001 or less"], "at most -0.001"),
        (["2..5", "2 - 5", "2–5", "2 to 5", "between 2 and 5", "from 2 to 5", "[2..5]"], "at least 2 but at most 5"),
        (["-5--2", "-5..-2", "-5 mm/s to -2 mm/s"], "at least -5 but at most -2"),
        (["> 2 and <= 5", "<=5 & >2", ">2 <=5", "(2, 5]", "]2;5]", "2 < x <= 5"], "above 2 but at most 5"),
        (["<1 or >9", "<1; >9", "< 1, > 9", "<1\n>9", "below 1 or above 9"], "below 1 or above 9"),
        (["1, 2", "1 or 2", "=1; =2"], "1 or 2"),
        (["> 1 200,5", "> 1.200,5", "> 1,200.5", "> 1'200.5"], "above 1200.5"),
        (["> 1.200"], "above 1.2"),
        (["not 5", "<> 5", "!=5", "≠ 5"], "not 5"),
        (["< 1 or missing", "<1, (blank)"], "below 1 or missing"),
        (["not missing", "not (blank)", "Not empty"], "not missing"),
    ],
)
def test_numbers(cells, words):
    assert {cell: meaning(NUMBER, cell) for cell in cells} == dict.fromkeys(cells, words)


@pytest.mark.parametrize(
    ("attribute", "cells", "words"),
    [
        (CATEGORY, ["", "*", "any"], None),
        (CATEGORY, ["a, b", "A;B", "a or b", "a | b", "a\nb", '"a", “b”', "a,b,"], "a or b"),
        (CATEGORY, ["not a", "NOT A", "<>a", "≠ a"], "not a"),
        (CATEGORY, ["not a, b", "neither a nor b", "not (a or b)", "except a; b"], "neither a nor b"),
        (CATEGORY, ["No  Fault", "= no fault"], "no fault"),
        (CATEGORY, ["not seen"], '"not seen"'),
        (CATEGORY, ["c, d", '"c, d"'], '"c, d"'),
        (CATEGORY, ["10"], "010"),
        (CATEGORY, ["-"], "-"),
        (BOOLEAN, ["yes", "TRUE", "1", "Y", "present"], "yes"),
        (BOOLEAN, ["no", "FALSE", "0", "absent"], "no"),
    ],
)
def test_categories(attribute, cells, words):
    assert {cell: meaning(attribute, cell) for cell in cells} == dict.fromkeys(cells, words)


@pytest.mark.parametrize(
    ("attribute", "cell", "words"),
    [
        (NUMBER, "> 1,200", "may mean 1200 or 1,2000"),
        (NUMBER, "1,2", "one number or two"),
        (NUMBER, "> 2, < 5", "both bounds or either"),
        (NUMBER, "[2, 5]", "two numbers or a range"),
        (NUMBER, "5..2", "no range"),
        (NUMBER, "> 5 and < 2", "no range"),
        (NUMBER, "> 2 and > 5", "no range"),
        (NUMBER, "> 5 bar", "is in mm/s"),
        (NUMBER, "2024-02-05", "is a date"),
        (NUMBER, "high", "no condition on one"),
        (NUMBER, "> 5 or", "no condition on one"),
        (NUMBER, "1 2", "no condition on one"),
        (NUMBER, "> 1.2.3", "not a number"),
        (NUMBER, "not > 5", "what does hold"),
        (CATEGORY, "not a or b", "one value or all"),
        (CATEGORY, "a, not b", "not among the values"),
        (CATEGORY, "no falt", "Did you mean 'no fault'"),
        (CATEGORY, ",", "names no value"),
        (Attribute("x", "category", ("missing", "b")), "missing", "also a value"),
        (BOOLEAN, "x", "yes or no"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_refused(attribute, cell, words):
    with pytest.raises(rx.InputError, match=words):
        meaning(attribute, cell)


def test_a_point_is_in_doubt_beside_decimal_commas_unless_the_mark_is_declared():
    with pytest.raises(rx.InputError, match="may mean 1200"):
        meaning(NUMBER, "> 1.200", has_commas=True)
    assert [meaning(NUMBER, "> 1.200", mark=mark) for mark in ",."] == ["above 1200", "above 1.2"]
    assert [meaning(NUMBER, "> 1,200", mark=mark) for mark in ",."] == ["above 1.2", "above 1200"]


@given(knowledge_bases())
def test_a_cell_that_is_copied_to_another_rule_means_the_same(kb):
    for test in (test for rule in kb.rules for test in rule.conditions):
        spelling = Spelling(kb.attributes[test.attribute])
        scales = [Scale.for_conditions(spelling.attribute, [test])] * len(test.bounds)
        if all(scale.codes(type(test)("x", bounds=(own,))) for scale, own in zip(scales, test.bounds, strict=True)):
            assert spelling.condition(spelling.of_condition(test)) == test
