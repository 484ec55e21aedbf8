"""Remakes the screenshots of the report and the consultation from the worked examples.

Run it as `python docs/images/screenshots.py [FOLDER]`, with the `dev` extra installed and Chromium on PATH.
"""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Page, expect, sync_playwright

import roughexpert as rx

EXAMPLES = Path(__file__).parents[2] / "knowledge_bases"
WIDTH = 1120


@contextmanager
def served(path: Path) -> Iterator[str]:
    command = [sys.executable, "-m", "roughexpert", "serve", str(path), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.kill()


def answer(page: Page, case: Mapping[str, Any], most: int) -> None:
    """Give the case's answers to the first `most` questions, or until there is a result."""
    questions = {item["text"]: item for item in page.request.get(f"{page.url}questions").json()["questions"]}
    for given in range(most + 1):
        expect(page.locator("#answers li")).to_have_count(given)
        expect(page.locator("main")).to_have_attribute("aria-busy", "false")
        if given == most or (question := questions.get(page.inner_text("#prompt"))) is None:
            return
        value = str(case[question["attribute"]])
        if question["type"] == "number":
            page.fill("#stage input", value)
            page.keyboard.press("Enter")
        else:
            page.locator("#stage").get_by_role("button", name=value, exact=True).click()


def shoot(page: Page, path: Path, down_to: str) -> None:
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur(), scrollTo(0, 0)")
    box = page.locator(down_to).bounding_box()
    page.screenshot(
        path=path, full_page=True, clip={"x": 0, "y": 0, "width": WIDTH, "height": box["y"] + box["height"] + 18}
    )


def main(folder: Path) -> None:
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    soybean, pump = EXAMPLES / "soybean", EXAMPLES / "pump"
    expect.set_options(timeout=60_000)
    with (
        TemporaryDirectory() as scratch,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program) as browser,
    ):
        page = browser.new_page(viewport={"width": WIDTH, "height": 700}, locale="en-GB")
        report, mined = Path(scratch, "report.html"), Path(scratch, "soybean.yaml")
        rx.report(soybean / "kb.yaml", report, table=soybean / "new-cases.csv", title="Soybean diseases")
        page.goto(report.as_uri())
        shoot(page, folder / "report.png", ".confusion")

        rx.mine(soybean / "cases.csv").save(mined)
        for name, kb, example, row, most in (
            ("consultation", mined, soybean, 20, 3),
            ("diagnosis", pump / "kb.yaml", pump, 3, 6),
        ):
            case = rx.read_table(example / "new-cases.csv").to_dict("records")[row]
            with served(kb) as address:
                page.goto(address)
                answer(page, case, most)
                page.fill("#name", next(iter(case.values())))
                shoot(page, folder / f"{name}.png", "main")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)
