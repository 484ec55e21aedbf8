"""The manual's commands and Python examples run as written, and each worked example names its true data and options."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import roughexpert as rx

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("knowledge_bases/**/README.md"))]


def steps(page):
    """A page's `python` and `sh` blocks, in order, as the steps of one script. Other blocks are only shown."""
    found = []
    for language, code in re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL):
        if language == "python":
            found.append(code)
        else:
            found.append(f"subprocess.run(['bash', '-euo', 'pipefail', '-c', {code!r}], check=True)")
    return found


def recipe(path):
    """The data and options of a knowledge base, without the hashes that follow its rules."""
    return {key: value for key, value in rx.load(path).provenance.items() if key not in ("seal", "sketch")}


def name(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", [page for page in PAGES if steps(page)], ids=name)
def test_the_examples_run(page, tmp_path):
    for folder in ("knowledge_bases", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    script = "\n".join(["import subprocess", *steps(page)])
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
    for saved in ROOT.glob("knowledge_bases/*/kb.yaml"):
        assert recipe(tmp_path / saved.relative_to(ROOT)) == recipe(saved), name(saved)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
