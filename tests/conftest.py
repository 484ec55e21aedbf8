import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

# Kernels compile on first use, so no example has a deadline.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Tests that start `roughexpert` get the one that is installed beside this interpreter.
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command line in this process, in an empty folder."""
    from roughexpert.cli import run

    monkeypatch.chdir(tmp_path)
    return lambda *arguments: Result(run([str(item) for item in arguments]), *capsys.readouterr())


@pytest.fixture
def plug(monkeypatch):
    """Installs a function from a Table to a Proposal as an algorithm, for one test, and returns its name."""
    from roughexpert.plugin import Algorithm
    from roughexpert.plugin.registry import registry

    def install(propose, **members):
        members |= {"name": "tiny", "propose": lambda self, table, options, brief: propose(table)}
        monkeypatch.setitem(registry().algorithms, "tiny", type("Tiny", (Algorithm,), members)())
        return "tiny"

    return install


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parent.parent


def pytest_configure(config):
    """Random cases are full of unknown values. The tests of this warning ask for it."""
    config.addinivalue_line("filterwarnings", "ignore::roughexpert.inference.doubts.EvidenceWarning")
