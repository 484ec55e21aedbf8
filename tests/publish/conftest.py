import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")  # while Playwright runs, no other test can start an event loop
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        stop = pytest.fail if os.environ.get("ROUGHEXPERT_REQUIRE_BROWSER") else pytest.skip
        stop("The browser tests need Chromium on PATH.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=QUIET) as running:
        yield running


@pytest.fixture
def new_page(browser):
    """Opens a page in a fresh profile.

    A script's error, a dialog, a breach of the security policy or an outside request fails the test.
    """
    faults, local = [], re.compile(r"file:|data:|blob:|http://127\.0\.0\.1:")
    with ExitStack() as stack:

        def open_page(**options):
            context = stack.enter_context(browser.new_context(**options))
            context.on("weberror", lambda failed: faults.append(failed.error))
            context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
            context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
            context.on("request", lambda sent: local.match(sent.url) or faults.append(sent.url))
            return context.new_page()

        yield open_page
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def phone(new_page):
    return new_page(viewport={"width": 390, "height": 664}, has_touch=True)


@pytest.fixture
def serve():
    """Runs `roughexpert serve` on a free port, and gives its process and address."""
    with ExitStack() as stack:

        def start(path, *options):
            command = [sys.executable, "-c", "from roughexpert.cli import main; main()", "serve", path, "--port", "0"]
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
            process = stack.enter_context(subprocess.Popen([*command, *options], **pipes))
            stack.callback(process.kill)
            address = re.search(r"http://\S+", process.stdout.readline())
            assert address, process.stderr.read()
            return process, address[0]

        yield start
