"""The report of a log, in a real browser."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import roughexpert as rx
from roughexpert.knowledge.base import loads

KB = """
format: 2
decision: failed
default: false
alarm_after: 2
history: {group: unit, time: cycle, horizon: 10}
attributes:
  x: {type: number}
  creep: {type: number, formula: "x - baseline(x, 2)"}
  failed: {type: boolean}
rules:
  - {if: {creep: {above: 4}}, then: {failed: true}}
"""
NAME = "<img src=x onerror=alert(1)>"


def machine(name, length, high, failed):
    cycle = np.arange(length)
    return pd.DataFrame({"unit": name, "cycle": cycle, "x": 8.0 * np.isin(cycle, high), "failed": cycle == failed})


@pytest.fixture
def show(tmp_path):
    def open_report(page, log):
        rx.report(loads(KB), tmp_path / "report.html", table=log)
        page.goto((tmp_path / "report.html").as_uri())
        return page.locator(".timeline")

    return open_report


def test_a_timeline_has_the_readings_the_threshold_the_alarms_and_the_failure(page, show):
    log = pd.concat([machine("quiet", 50, [], -1), machine(NAME, 101, [*range(19, 30), *range(89, 101)], 100)])
    first, second = show(page, log.sample(frac=1, random_state=0)).all()
    expect(page.locator("#alarms .tiles dd")).to_have_text(["1 of 1", "10 cycles", "0.5", "6.6"])
    expect(first.locator("summary")).to_have_text(f"unit {NAME}: 1 of 1 failure warned of, 1 false alarm")
    expect(second.locator("summary")).to_have_text("unit quiet: no failure, no false alarm")
    panel = first.locator("div > svg").first
    whole = panel.bounding_box()

    def across(selector):
        box = panel.locator(selector).bounding_box()
        return [round((x - whole["x"]) / whole["width"], 2) for x in (box["x"], box["x"] + box["width"])]

    assert [across(name) for name in ("rect.false", "rect.alarm", "line.failure")] == [[0.2, 0.3], [0.9, 1], [1, 1]]
    line, threshold = (panel.locator(name).bounding_box() for name in ("path", "line.threshold"))
    assert threshold["y"] + threshold["height"] / 2 == pytest.approx(line["y"] + line["height"] / 2, abs=2)
    expect(panel.locator("text.threshold")).to_have_text("4")


def test_a_long_log_of_many_machines_stays_small_and_fits_a_phone(phone, show, tmp_path):
    log = pd.concat([machine(f"m{n}", 5_000, [2_500], 4_999) for n in range(20)])
    log.loc[log["unit"] == "m1", "x"] = np.nan
    timelines = show(phone, log)
    expect(timelines).to_have_count(12)
    assert timelines.first.locator("path").first.bounding_box()["height"] > 60  # the one spike is still drawn
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    assert (tmp_path / "report.html").stat().st_size < 300_000
