"""The cache of compiled kernels, through a kernel that calls one in another file."""

import subprocess
import sys

import pytest

HEAD = "from roughexpert.plugin import kernel\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    (tmp_path / "inner.py").write_text(HEAD + "@kernel\ndef inner(x): return x + 1")
    (tmp_path / "outer.py").write_text(HEAD + "from inner import inner\n@kernel\ndef outer(x): return 2 * inner(x)")
    command = [sys.executable, "-B", "-c", "from outer import outer; print(outer(1))"]
    return lambda: subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)


def test_a_change_to_a_called_kernel_reaches_its_caller(run, tmp_path):
    assert run().stdout == "4\n"
    assert "Compiling" not in run().stderr
    (tmp_path / "inner.py").write_text(HEAD + "@kernel\ndef inner(x): return x + 2")
    assert run().stdout == "6\n"


@pytest.mark.parametrize("kind", ["nbi", "nbc"])
def test_a_damaged_cache_is_rebuilt(run, tmp_path, kind):
    run()
    [cached] = tmp_path.glob(f"__pycache__/outer.*.{kind}")
    cached.write_bytes(cached.read_bytes()[:40])
    assert run().stdout == "4\n"
    assert "Compiling" not in run().stderr
