"""A workbook is exported, edited as in a spreadsheet, and imported."""

import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings

import roughexpert as rx
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.yaml.writing import dumps
from strategies import PUMP, knowledge_bases


@pytest.fixture
def example(cli, root):
    """Copies a worked example to kb.yaml, and exports it to kb.xlsx."""

    def export(name="pump"):
        shutil.copy(root / "knowledge_bases" / name / "kb.yaml", "kb.yaml")
        assert cli("export", "kb.yaml", "--to", "xlsx", "-o", "kb.xlsx").status == 0
        return rx.load("kb.yaml")

    return export


def edit(sheet, row, cells):
    """Fill cells by their headings, in the row that has `row` among its first two cells, or for None in a new one."""
    book = openpyxl.load_workbook("kb.xlsx")
    page = book[sheet]
    number = page.max_row + 1 if row is None else next(r[0].row for r in page if row in (r[0].value, r[1].value))
    for heading, value in cells.items():
        columns = [cell.column for cell in page[1] if cell.value == heading]
        column = columns[0] if columns else page.cell(1, page.max_column + 1, heading).column
        (cell := page.cell(number, column)).value = value
    book.save("kb.xlsx")
    return cell.coordinate


def rules_by_id(path="kb.yaml"):
    return {rule.id: rule for rule in rx.load(path).rules}


@settings(max_examples=40)
@given(knowledge_bases())
def test_an_untouched_workbook_gives_the_same_knowledge_base(tmp_path_factory, kb):
    rx.export(kb, "xlsx", path := tmp_path_factory.mktemp("book") / "kb.xlsx")
    assert rx.import_rules(path) == loads(dumps(kb))


@pytest.mark.parametrize("name", ["pump", "breast-cancer", "soybean", "transformer"])
def test_it_carries_all_that_the_sheets_do_not_show(cli, example, name):
    kb, source = example(name), Path("kb.yaml").read_text()
    assert rx.export(kb, "xlsx") == Path("kb.xlsx").read_bytes()
    edit("Rules", kb.rules[0].id, {"Review": "accept"})
    assert cli("import", "kb.xlsx", "-o", "new.yaml").status == 0
    assert rx.load("new.yaml") == kb
    assert cli("import", "kb.xlsx", "-o", "kb.yaml").out.splitlines()[::2] == [
        "No difference in meaning.",
        "kb.yaml is up to date.",
    ]
    assert Path("kb.yaml").read_text() == source


def test_histories_findings_and_several_decisions_come_back(cli):
    kb = loads("""
        format: 2
        decisions: {worn: {default: false, alarm_after: 3}, grade: {resolve: score, calibration: {slope: 0.5}}}
        history: {group: unit, time: cycle, horizon: 48h}
        attributes:
          weight: {type: number, unit: kg, missing: [-999]}
          note: {type: boolean, listed_in: Sign, label: weight}
          worn: {type: boolean}
          grade: {type: number, values: [1, 2.5]}
        rules:
          - {if: {"mean(weight, 3)": {above: 0.1234567890123456}, note: true}, then: {worn: true}}
          - {if: {weight: [1, 2]}, then: {grade: 2.5}, weight: 0.12345678901234568}
    """)
    rx.export(kb, "xlsx", "kb.xlsx")
    assert rx.import_rules("kb.xlsx") == kb


def test_edits_reach_the_original_and_its_comments_stay(cli, example):
    example()
    before = Path("kb.yaml").read_text().splitlines()
    edit("Rules", "hot-oil", {"if oil temperature [°C]": ">= 85,5", "if noise": "not normal"})
    edit("Rules", "misaligned", {"Review": "Reject", "Note": "Never seen here"})
    edit("Rules", "whining-bearing", {"Review": "accept"})
    edit("Rules", "unbalanced", {"if phase": None, "then fault": "looseness", "Confidence": "70%"})
    edit("Rules", None, {"if vibration [mm/s]": "11..20", "if Flow": "<3 l/s", "then fault": "Bearing"})
    edit("Attributes", "fault", {"Values": "cavitation, bearing, misalignment, unbalance, none, looseness"})
    edit("Attributes", None, {"Attribute": "flow", "Type": "number", "Unit": "l/s", "Lowest": 0})
    edit("Decisions", "unbalance", {"Advice": "Balance it.", "Cost of missing": 3})
    done = cli("import", "kb.xlsx", "-o", "kb.yaml")
    assert done.err == ""
    assert "Review: 1 accepted and 1 rejected, of 15 rules.\nSaved kb.yaml." in done.out
    assert "was hot-oil  If oil temperature is at least 80 °C, then lubrication is poor." in done.out
    after = Path("kb.yaml").read_text().splitlines()
    assert [line for line in before if line not in after] == [
        "  fault: {type: category, values: [cavitation, bearing, misalignment, unbalance, none]}",
        "  unbalance: {advice: Inspect the impeller for deposits and wear.}",
        "    if: {oil_temp: {at_least: 80}}",
        "    if: {starved: false, lubrication: good, vibration: {above: 4.5}, phase: stable}",
        "    then: {fault: unbalance}",
    ]
    rules = rules_by_id()
    assert rules["hot-oil"].premise == "oil temperature is at least 85.5 °C and noise is not normal"
    assert rules["new-1"].premise == "vibration is at least 11 mm/s but at most 20 mm/s and flow is below 3 l/s"
    assert (rules["misaligned"].enabled, rules["misaligned"].note) == (False, "Never seen here")
    assert (rules["whining-bearing"].enabled, rules["unbalanced"].confidence) == (True, 0.7)
    assert rx.load("kb.yaml").target().outcome("unbalance").cost == 3


def test_a_rule_that_is_moved_takes_its_comment_along(cli, example):
    example()
    book = openpyxl.load_workbook("kb.xlsx")
    book["Rules"].move_range("A7:Z7", rows=20)
    book["Rules"].delete_rows(3)
    book.save("kb.xlsx")
    assert cli("import", "kb.xlsx", "-o", "kb.yaml").err == ""
    assert (
        "next stop}\n  # An exception goes above the rule that it is an exception to.\n  - id: fed"
        in Path("kb.yaml").read_text()
    )
    assert "spoilt-oil" not in rules_by_id()


def test_an_edited_rule_is_hand_written_and_loses_what_was_counted(example):
    first, second, third, *rest = example("breast-cancer").rules
    edit("Rules", first.id, {f"if {first.conditions[0].attribute}": "> 1234"})
    edit("Rules", second.id, {"Weight": 0.25})
    edit("Rules", third.id, {"Note": "Agreed.", "Review": "reject"})
    found = rx.import_rules("kb.xlsx", "kb.yaml").rules
    assert [rule.hand_written for rule in found[:3]] == [True, True, False]
    assert (found[0].weight, found[0].support, found[0].confidence) == (first.weight, None, None)
    assert found[1:] == (
        replace(second, weight=0.25, fingerprint=None),
        replace(third, note="Agreed.", enabled=False),
        *rest,
    )


@pytest.mark.parametrize(
    ("sheet", "row", "cells", "words"),
    [
        ("Rules", "quiet", {"if vibration [mm/s]": "low"}, "is a number"),
        ("Rules", "quiet", {"if phase": "stabel"}, "Did you mean 'stable'?"),
        ("Rules", "quiet", {"then fault": "leak"}, "on the sheet Attributes"),
        ("Rules", "quiet", {"Review": "maybe"}, "accept, reject or nothing"),
        ("Rules", "quiet", {"Confidence": 97}, "from 0 to 1"),
        ("Rules", "quiet", {"Rule": "fed"}, "an earlier rule is also called"),
        ("Rules", "quiet", {"In words, as exported": "If vibration is low."}, "not read back"),
        ("Rules", "quiet", {"then fault": None, "then urgency": None}, "no conclusion"),
        ("Attributes", "phase", {"Type": "colour"}, "number, category or boolean"),
        ("Attributes", "vibration", {"Formula": "oil_tmp * 2"}, "Did you mean 'oil_temp'?"),
        ("Attributes", "vibration", {"Lowest": 500}, "[lowest, highest]"),
        ("Decisions", "none", {"Value": "nothing"}, "not among the values"),
        ("Decisions", "bearing", {"Cost of missing": -1}, "'cost' must be"),
    ],
)
def test_an_error_names_its_cell_and_changes_nothing(cli, example, sheet, row, cells, words):
    kb = example()
    place = edit(sheet, row, cells)
    done = cli("import", "kb.xlsx", "-o", "kb.yaml")
    assert done.status == 2
    assert f"kb.xlsx: Cell {place} of the sheet {sheet!r}: " in done.err
    assert words in done.err
    assert rx.load("kb.yaml") == kb


def test_a_column_of_ones_own_is_an_error_unless_it_is_marked(example):
    kb = example()
    edit("Rules", "quiet", {"# asked": "Tuesday"})
    assert rx.import_rules("kb.xlsx") == kb
    edit("Rules", "quiet", {"if noize": "whine"})
    with pytest.raises(rx.InputError, match=r"Cell .1 .* Did you mean 'noise'"):
        rx.import_rules("kb.xlsx")


def test_a_damaged_workbook_is_refused(example):
    example()
    book = openpyxl.load_workbook("kb.xlsx")
    book["roughexpert"]["A2"].value = book["roughexpert"]["A2"].value[:-40]
    book.save("kb.xlsx")
    with pytest.raises(rx.InputError, match="is damaged"):
        rx.import_rules("kb.xlsx")


def test_later_changes_to_the_original_are_not_undone(cli, example):
    example()
    edit("Rules", "quiet", {"Note": "First."})
    assert cli("import", "kb.xlsx", "-o", "kb.yaml").status == 0
    edit("Rules", "fed", {"Note": "Second."})
    assert cli("import", "kb.xlsx", "-o", "kb.yaml").status == 0
    Path("kb.yaml").write_text(Path("kb.yaml").read_text().replace("above: 7.1", "above: 9"))
    assert (
        "has changed since the workbook was exported, in rule severe." in cli("import", "kb.xlsx", "-o", "kb.yaml").err
    )
    found = json.loads(cli("import", "kb.xlsx", "-o", "kb.yaml", "--dry-run", "--json").out)
    assert (found["counts"]["loosened"], found["saved"]) == (1, None)
    assert cli("import", "kb.xlsx", "-o", "kb.yaml", "--force").status == 0
    assert (
        "# Step 3: the urgency.\n  - id: severe\n    if: {fault: {not: none}, vibration: {above: 7.1}}"
        in Path("kb.yaml").read_text()
    )


def test_no_other_file_is_replaced(cli, example):
    example()
    Path("notes.txt").write_text("mine")
    Path("other.yaml").write_text(PUMP)
    assert [cli("import", "kb.xlsx", "-o", name).status for name in ("notes.txt", "other.yaml", "kb.xlsx")] == [2] * 3
    assert "Use -o FILE" in cli("export", "kb.yaml", "--to", "xlsx").err
    assert cli("export", "kb.yaml", "--to", "xlsx", "-o", "notes.txt").status == 2


def test_an_export_replaces_only_a_workbook_that_nobody_worked_in(cli, example):
    example()
    assert cli("export", "kb.yaml", "--to", "xlsx", "-o", "kb.xlsx").status == 0
    edit("Rules", "quiet", {"Review": "accept"})
    assert "nobody has saved since" in cli("export", "kb.yaml", "--to", "xlsx", "-o", "kb.xlsx").err


def test_text_stays_text_and_each_list_has_its_values(cli):
    hostile = ["=1+1", "<r><t>a</t></r>", "http://example.invalid", "{=A1}", "a\x1bb", "_x0041_", "x" * 40_000]
    kb = loads(PUMP)
    phase = replace(kb.attributes["phase"], values=("unstable", *hostile[:-1]))
    rules = [replace(kb.rules[0], id=words[:99], note=words) for words in hostile]
    kb = loads(dumps(replace(kb, attributes={**kb.attributes, "phase": phase}, rules=rules)))
    rx.export(kb, "xlsx", "kb.xlsx")
    assert rx.import_rules("kb.xlsx") == kb
    with zipfile.ZipFile("kb.xlsx") as archive:
        assert not any(
            mark in archive.read(name) for name in archive.namelist() for mark in (b"<f>", b"<f ", b"<hyperlink")
        )
    book = openpyxl.load_workbook("kb.xlsx")
    lists = {
        book["Rules"].cell(1, next(iter(rule.sqref.ranges)).min_col).value: [
            row[0].value for row in book["Lists"][rule.formula1.partition("!")[2]]
        ]
        for rule in book["Rules"].data_validations.dataValidation
        if rule.type == "list"
    }
    assert (lists["Review"], lists["then fault"]) == (["accept", "reject"], ["bearing", "misalignment", "none"])
    assert lists["if phase"][:2] == ["unstable", '"=1+1"']
