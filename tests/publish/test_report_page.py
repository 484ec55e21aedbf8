"""The report in a real browser."""

from dataclasses import replace
from io import StringIO

import pandas as pd
import pytest
from playwright.sync_api import expect

import markup_kb
import roughexpert as rx
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.rules import Bounds, Condition, Rule
from strategies import PUMP, mined

CASES = "vibration,oil_temp,phase,fault\n7.1,60,unstable,misalignment\n3.5,95,,bearing\n5.5,60,unstable,bearing\n"


@pytest.fixture
def show(page, tmp_path):
    def open_report(kb, **options):
        rx.report(kb, tmp_path / "report.html", **options)
        page.goto((tmp_path / "report.html").as_uri())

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
        "R1 if vibration is above 1 and phase is unstable misalignment 8 8.3% 1%"
    )
    sort_by(page, "Support")
    assert ids(page)[:3] == ["R5", "R10", "R3"]
    expect(page.locator("[aria-sort=descending]")).to_have_text("Support")
    page.keyboard.press("Enter")
    assert ids(page)[:3] == ["R12", "R7", "R2"]

    page.fill("#search", 'BEARING "is stable"')
    assert ids(page) == ["R12", "R6"]
    page.fill("#search", "R1")
    assert ids(page) == ["R1"]
    page.fill("#search", "(nothing")
    expect(page.locator("#tally")).to_have_text("0 of 12 rules for “(nothing”.")
    page.locator("#decisions").get_by_role("link", name="none").click()
    assert ids(page) == ["R2", "R11", "R8", "R5"]
    assert page.locator("#scatter circle:not(.faint)").count() == 4
    page.locator("circle[data-rule=R7]").click()
    assert ids(page) == ["R7"]


def test_rules_without_a_figure_sort_last_either_way(page, show):
    show(loads(PUMP))
    for _ in range(2):
        sort_by(page, "Confidence")
        assert ids(page) == ["R1", "hot-oil", "worn-bearing"]


def test_a_table_adds_the_matrix_calibration_and_cases(page, show):
    show(loads(PUMP), table=pd.read_csv(StringIO(CASES)))
    assert page.locator("#confusion tbody td").all_inner_texts() == ["1", "1", "", "", "1", "", "", "", ""]
    expect(page.locator("#calibration tbody td").last).to_have_text("50%")
    page.get_by_role("button", name="1 of 2").click()
    rows = [row.split() for row in page.locator(".cases tbody tr").all_inner_texts()]
    assert rows == [["3", "wrong", "bearing", "5.5", "unstable"], ["1", "right", "misalignment", "7.1", "unstable"]]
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
    for part in ("#listing", ".cases", "#decisions", "#confusion", "#findings"):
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
