"""The report in a real browser."""

from dataclasses import replace
from io import StringIO
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

import markup_kb
import roughexpert as rx
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.rules import Bounds, Condition, Rule
from strategies import PUMP, mined

EXAMPLES = Path(__file__).parents[2] / "knowledge_bases"
CASES = "vibration,oil_temp,phase,fault\n7.1,60,unstable,misalignment\n3.5,95,,bearing\n5.5,60,unstable,bearing\n"


@pytest.fixture
def show(page, tmp_path):
    def open_report(kb, page=page, **options):
        rx.report(kb, tmp_path / "report.html", **options)
        page.goto((tmp_path / "report.html").as_uri())
        expect(page.locator("#browser")).to_be_visible()

    return open_report


def numbered(count):
    def rule(n):
        tests = (
            Condition("vibration", bounds=(Bounds(above=n),)),
            Condition("phase", (("stable", "unstable")[n % 2],)),
        )
        decision = ("bearing", "misalignment", "none")[n % 3]
        return mined(Rule(f"R{n}", tests, "fault", decision, n * 7 % count + 1, n / count, n % 97 / 100))

    return replace(loads(PUMP), rules=tuple(map(rule, range(1, count + 1))))


def ids(page):
    return page.locator(".rule .tag").all_inner_texts()


def sort_by(page, title):
    page.locator("#listing").get_by_role("button", name=title, exact=True).click()


def test_sorting_searching_and_choosing_a_decision(page, show):
    show(numbered(12))
    assert ids(page) == [f"R{n}" for n in range(1, 13)]
    assert " ".join(page.locator(".rule").first.inner_text().split()) == (
        "R1 if vibration is above 1 and phase is unstable misalignment 8 8.3% 4 to 16% 1%"
    )
    sort_by(page, "Support")
    assert ids(page)[:3] == ["R5", "R10", "R3"]
    expect(page.locator("[aria-sort=descending]")).to_have_text("Support")
    page.keyboard.press("Enter")
    assert ids(page)[:3] == ["R12", "R7", "R2"]

    for query in ('BEARING "is stable"', "bearing “Phase is stable”", "„is stable“ bearing"):
        page.fill("#search", query)
        assert ids(page) == ["R12", "R6"]
    page.fill("#search", "r1")
    assert ids(page) == ["R1"]
    page.fill("#search", "(nothing")
    expect(page.locator("#tally")).to_have_text("0 of 12 rules for “(nothing”.")
    page.locator("#decisions").get_by_role("link", name="none").click()
    assert ids(page) == ["R2", "R11", "R8", "R5"]
    assert page.locator("#scatter circle:not(.faint)").count() == 4


def test_rules_without_a_figure_sort_last_either_way(page, show):
    show(loads(PUMP))
    for _ in range(2):
        sort_by(page, "Confidence")
        assert ids(page) == ["R1", "hot-oil", "worn-bearing"]


def test_a_table_adds_the_matrix_calibration_and_cases(page, show):
    show(loads(PUMP), table=pd.read_csv(StringIO(CASES)))
    assert page.locator(".confusion tbody td").all_inner_texts() == ["1", "1", "", "", "1", "", "", "", ""]
    expect(page.locator(".calibration tbody td").last).to_have_text("50%")
    page.get_by_role("button", name="1 of 2").click()
    rows = [row.split() for row in page.locator(".cases tbody tr").all_inner_texts()]
    assert rows == [
        ["3", "wrong", "bearing", "misalignment", "5.5", "unstable"],
        ["1", "right", "misalignment", "misalignment", "7.1", "unstable"],
    ]
    page.get_by_role("button", name="1 of 2").click()
    assert page.locator(".cases").count() == 0


def test_twenty_thousand_rules_are_shown_a_page_at_a_time(page, show):
    show(numbered(20_000))
    assert page.evaluate("document.querySelectorAll('*').length") < 10_000
    sort_by(page, "Confidence")
    page.get_by_role("button", name="Next").click()
    assert ids(page) == [f"R{n}" for n in range(19_975, 19_950, -1)]
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#tally")).to_have_text("20,000 rules. Only the first 1,000 are printed.")
    assert page.locator(".rule").count() == 1000
    page.fill("#search", '"above 12345"')
    assert ids(page) == ["R12345"]


def test_users_text_stays_text_and_fits_a_phone(page, show):
    page.set_viewport_size({"width": 360, "height": 700})
    show(markup_kb.KB, table=pd.DataFrame(markup_kb.CASES), title=markup_kb.SCRIPT)
    page.get_by_role("button", name="1 of 1").click()
    assert page.title() == markup_kb.SCRIPT
    for part in ("#listing", ".cases", "#decisions", ".confusion", "#findings"):
        for words in (markup_kb.SCRIPT, markup_kb.IMAGE, markup_kb.QUERY):
            expect(page.locator(part)).to_contain_text(words)
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_no_rules(page, show):
    show(replace(loads(PUMP), rules=()))
    expect(page.locator("#tally")).to_have_text("0 rules.")


def test_the_rules_can_be_read_without_scripts(browser, tmp_path):
    rx.report(loads(PUMP), tmp_path / "report.html")
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((tmp_path / "report.html").as_uri())
        assert "vibration is above 4.5 and phase is unstable" in page.locator("#rules").inner_text()


def table_of(rows):
    return pd.DataFrame(rows, columns=["pump", "vibration", "oil_temp", "phase", "fault", "n"])


def test_the_first_screen_tells_a_manager_how_good_the_rules_are(page, show):
    rows = [("A", 7, 60, "unstable", "misalignment", 1)] * 30 + [("B", 1, 60, "stable", "none", 1)] * 14
    rows += [("C", 7, 60, "unstable", "bearing", 1)] * 4 + [("D", 1, 60, "stable", "rust", 1)] * 2
    show(loads(PUMP), table=table_of([("E", 1, 60, "stable", None, 1), *rows]))
    for sentence in (
        "On 50 test cases, the rules were right 88% of the time.",
        "Always answering “misalignment” would be right 60% of the time.",
        "4 of 4 cases of “bearing” were taken for “misalignment”.",
        "1 row was skipped for having no known decision: row 1.",
        "The rules do not know “rust”, so they got 2 such cases wrong.",
    ):
        expect(page.get_by_text(sentence)).to_be_in_viewport(ratio=1)
    assert page.title() == "Rules for fault"
    page.emulate_media(media="print")
    assert page.locator("#test").bounding_box()["y"] < page.locator("#rules").bounding_box()["y"]
    show(loads(PUMP), table=table_of(rows[30:44] + rows[44:46]))
    expect(page.locator("#summary .notice")).to_have_text("The rules are no better than guessing.")


def test_each_dot_opens_all_its_rules_and_no_faded_one_takes_the_click(page, show):
    kb = rx.load(EXAMPLES / "soybean" / "kb.yaml")
    show(kb)
    assert page.locator(".legend button").count() > 6
    for disease in ("brown spot", "anthracnose"):
        page.locator(".legend").get_by_role("button", name=disease, exact=True).click()
        opened = set()
        for dot in page.locator("#scatter circle:not(.faint)").all():
            dot.click(force=True)
            assert {kb.rules[int(r)].id for r in dot.get_attribute("data-rules").split()} <= set(ids(page))
            opened.update(ids(page))
        assert opened == {rule.id for rule in kb.rules if rule.decision == disease and rule.weight > 0}


def test_dots_take_the_keyboard_and_a_shared_one_opens_each_of_its_rules(page, show):
    kb = numbered(3)
    show(replace(kb, rules=(*kb.rules, replace(kb.rules[1], id="twin"))))
    page.locator(".legend button").first.focus()
    page.keyboard.press("Shift+Tab")
    expect(page.locator("#pointed")).to_contain_text("R3: bearing")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    assert ids(page) == ["R2", "twin"]
    expect(page.locator("#tally")).to_be_focused()


def test_a_case_list_says_what_it_holds(page, show):
    rows = [(f"P-{n}", 7, 60, "unstable", "none" if n < 94 else "misalignment", 2) for n in range(100)]
    show(loads(PUMP), table=table_of(rows), weight="n")
    page.get_by_role("button", name="12 of 200").click()
    expect(page.locator(".cases")).to_contain_text(
        "50 of 94 wrong, and all 6 right. Its figure counts them by their weights."
    )
    assert page.locator(".cases th").all_inner_texts()[:6] == ["pump", "Row", "Weight", "Rule is", "Truth", "Diagnosis"]
    assert page.locator(".cases tbody td").all_inner_texts()[:6] == ["P-0", "1", "2", "wrong", "none", "misalignment"]


def test_a_rule_of_negative_weight_is_right_where_the_truth_is_another(page, show):
    kb = loads(PUMP.replace("best", "score"))
    show(replace(kb, rules=[replace(kb.rules[0], weight=-2)]), table=table_of([("A", 7, 60, "unstable", "none", 1)]))
    expect(page.locator(".rule .then")).to_have_text("against: misalignment")
    page.get_by_role("button", name="1 of 1").click()
    expect(page.locator(".cases tbody span")).to_have_text("right")


def test_back_undoes_a_filter_and_coming_back_applies_it(page, show):
    show(numbered(12))
    page.locator("#decisions").get_by_role("link", name="none").click()
    page.locator("#search").press_sequentially("above 11")
    assert ids(page) == ["R11"]
    page.get_by_role("link", name="About").click()
    page.goto("data:text/html,elsewhere")
    page.go_back()
    expect(page.locator(".rule .tag")).to_have_text(["R11"])
    expect(page.locator("#search")).to_have_value("above 11")
    for left in (1, 4, 12):
        page.go_back()
        expect(page.locator(".rule")).to_have_count(left)
    expect(page.locator("#decision")).to_have_value("")


def test_paging_keeps_the_keyboards_focus_in_view(page, show):
    show(numbered(60))
    page.focus("#next")
    for _ in range(3):
        page.keyboard.press("Enter")
        expect(page.locator("#next")).to_be_focused()
        expect(page.locator("#next")).to_be_in_viewport()
    expect(page.locator("#place")).to_have_text("Page 3 of 3")


def test_on_a_phone_nothing_scrolls_sideways_and_figures_have_their_labels(phone, show):
    tree = ["a long condition " * 9, "|  and one below it " + "that goes on " * 9]
    kb = replace(rx.load(EXAMPLES / "soybean" / "kb.yaml"), findings={"Trees": tree, "meanings": {"Trees": "A key."}})
    show(kb, phone, table=EXAMPLES / "soybean" / "new-cases.csv")
    phone.locator(".rule button").first.click()
    overflowing = "all => all.filter((item) => item.scrollWidth > item.clientWidth + 1).map((item) => item.className)"
    assert phone.locator("html, .card, .scroll, .lines").evaluate_all(overflowing) == []
    label = "cell => getComputedStyle(cell, '::before').content"
    assert "Right when given" in phone.locator("#decisions td").last.evaluate(label)
    assert "Truth" in phone.locator(".cases tbody td").nth(3).evaluate(label)
    expect(phone.locator(".confusions")).to_be_visible()
    expect(phone.locator("#findings")).to_contain_text("A key.")
    first, second = (line.bounding_box()["x"] for line in phone.locator(".lines span:last-child").all())
    assert second > first  # a line that wraps stays under its own start


def test_several_decisions_with_formulas_findings_and_units(page, show):
    kb = loads("""
        format: 2
        decisions: {hot: {default: false}, worn: {default: false}}
        attributes:
          torque: {type: number, unit: Nm, limits: [0, null], question: What torque does the drive show?}
          shaft_speed: {type: number}
          power: {type: number, unit: W, formula: torque * shaft_speed}
          grinding: {type: boolean, listed_in: Sound}
          hot: {type: boolean}
          worn: {type: boolean}
        rules:
          - {id: H, if: {power: {above: 90}}, then: {hot: true}}
          - {id: W, if: {grinding: true, hot: true}, then: {worn: true}}
    """)
    table = pd.DataFrame(
        {"torque": [5, 1], "shaft_speed": 20, "Sound": "grinding", "hot": [True, False], "worn": False}
    )
    show(kb, table=table)
    assert page.title() == "Rules for hot and worn"
    expect(page.locator(".verdict")).to_contain_text(["right 100% of the time", "right 50% of the time"])
    expect(page.locator(".rule .if")).to_have_text(["if power is above 90 W", "if the case has grindingand hot is yes"])
    for words in (
        "Computed as torque * shaft_speed",
        "A number in Nm, at least 0.",
        "What torque does the drive show?",
    ):
        expect(page.locator("#attributes")).to_contain_text(words)
    for name in ("1 of 1", "0 of 1"):
        page.get_by_role("button", name=name).click()
    rows = [row.split() for row in page.locator(".cases tbody tr").all_inner_texts()]
    assert rows == [["1", "right", "yes", "yes", "100", "W"], ["1", "wrong", "no", "yes", "yes", "yes"]]
    show(kb, table=table, target="worn")
    assert page.title() == "Rules for worn"
