"""The wheel, and plugins installed with pip, used from outside the checkout."""

import json
import os
import subprocess
import sys
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement

from roughexpert.plugin.conformance import pumps


def run(*command, cwd, **variables):
    done = subprocess.run([*map(str, command)], cwd=cwd, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pip(*arguments, cwd):
    return run(sys.executable, "-m", "pip", *arguments, "--no-deps", "--no-build-isolation", "--no-index", cwd=cwd)


@pytest.fixture
def installed(tmp_path):
    """Installs a package into a folder of its own, and gives the variable that puts it on the path."""
    pumps().to_csv(tmp_path / "cases.csv", index=False)

    def install(package):
        pip("install", "--target", tmp_path / "site", package, cwd=tmp_path)
        return {"PYTHONPATH": str(tmp_path / "site")}

    return install


def test_the_wheel_holds_every_package_and_data_file_and_nothing_else(root, tmp_path):
    pip("wheel", root, cwd=tmp_path)
    held = {name for name in zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist() if ".dist-info" not in name}
    sources = [(root, root / "roughexpert"), (root / "plugins", root / "plugins")]
    files = {path.relative_to(top) for top, folder in sources for path in folder.rglob("*") if path.is_file()}
    assert held == {path.as_posix() for path in files if "__pycache__" not in path.parts}


@pytest.mark.parametrize(
    ("python", "system", "required"),
    [("3.11", "linux", True), ("3.12", "darwin", True), ("3.13", "linux", False), ("3.11", "win32", False)],
)
def test_durable_rules_is_required_only_where_it_builds_unaided(root, python, system, required):
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    [needed] = [item for item in map(Requirement, project["dependencies"]) if item.name == "durable-rules"]
    assert needed.marker.evaluate({"python_version": python, "sys_platform": system}) == required
    assert project["optional-dependencies"]["durable"] == [f"{needed.name}{needed.specifier}"]


def test_a_new_plugin_installs_passes_its_tests_and_mines_with_no_edit(cli, installed, tmp_path):
    assert cli("plugins", "new", "my-rules").status == 0
    path = installed(tmp_path / "my-rules")
    assert " passed" in run(sys.executable, "-m", "pytest", "-q", "tests", cwd=tmp_path / "my-rules", **path)
    assert "then fault is" in run("roughexpert", "mine", "cases.csv", "-a", "my-rules", cwd=tmp_path, **path)


@pytest.mark.parametrize(
    ("name", "message"), [("2 bad", "cannot name"), ("HRR", "installed already"), ("full", "exists")]
)
def test_a_new_plugin_takes_no_name_or_folder_in_use(cli, tmp_path, name, message):
    (tmp_path / "full").mkdir()
    (tmp_path / "full" / "README.md").write_text("mine")
    status, _, err = cli("plugins", "new", name)
    assert (status, message in err, (tmp_path / "full" / "README.md").read_text()) == (2, True, "mine")


def test_the_tutorials_lem2_is_short_conforms_and_shows_in_compare(root, installed, tmp_path):
    assert len((root / "docs/lem2/roughexpert_lem2.py").read_text().splitlines()) < 80
    path = installed(root / "docs/lem2")
    found = json.loads(run("roughexpert", "compare", "cases.csv", "--json", cwd=tmp_path, **path))["algorithms"]
    assert {item["algorithm"]: item["accuracy"] for item in found}["lem2"] > 0.8
    test = "from roughexpert.plugin.conformance import Conformance\nclass TestLem2(Conformance): algorithm = 'lem2'"
    (tmp_path / "test_lem2.py").write_text(test)
    assert " passed" in run(sys.executable, "-m", "pytest", "-q", cwd=tmp_path, **path)
