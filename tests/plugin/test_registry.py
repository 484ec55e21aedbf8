from importlib.metadata import EntryPoint, entry_points

import pytest

import roughexpert as rx
from roughexpert.plugin import Discretizer
from roughexpert.plugin.conformance import pumps
from roughexpert.plugin.registry import discover, registry

OFFER = """
from roughexpert.plugin import *
class Mine(Algorithm):
    name = {name!r}
    def propose(self, table, options, brief): ...
@hookimpl
def {hook}():
    return [{offer}]
"""


def offering(name="mine", hook="roughexpert_algorithms", offer="Mine()"):
    return OFFER.format(name=name, hook=hook, offer=offer)


@pytest.fixture
def beside_ours(tmp_path, monkeypatch):
    def load(source):
        module = f"plugin_{abs(hash(source))}"
        (tmp_path / f"{module}.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)
        return discover([EntryPoint("a-stranger", module, "roughexpert"), *entry_points(group="roughexpert")])

    return load


def test_the_built_in_plugins_load_without_a_problem():
    assert set(registry().algorithms) == {"compact", "hrr", "cerfac", "granularity", "rough-tree"}
    assert registry().problems == []


def test_a_strangers_algorithm_is_found_whatever_its_case(beside_ours):
    assert beside_ours(offering("my-rules")).algorithm("My_Rules").name == "my-rules"


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("import no_such_module", "ModuleNotFoundError"),
        ("def broken(:", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("x = 1", "no function marked"),
        (offering("hrr"), "already in use"),
        (offering(offer="Mine"), "not an instance of Algorithm"),
        (offering(offer="1 / 0"), "ZeroDivisionError"),
        (offering(hook="roughexpert_algorithm"), "Did you mean 'roughexpert_algorithms'"),
    ],
)
def test_a_faulty_plugin_is_reported_and_stops_nothing_else(beside_ours, source, problem):
    found = beside_ours(source)
    [(plugin, reported)] = found.problems
    assert (plugin, problem in reported) == ("a-stranger", True)
    assert found.algorithms.keys() == registry().algorithms.keys()
    assert type(found.algorithm("hrr")).__module__.startswith("roughexpert_hrr")
    with pytest.raises(rx.InputError, match="The plugin a-stranger"):
        found.algorithm("a-stranger")


def test_a_plugged_in_discretizer_makes_the_cuts(monkeypatch):
    class AtTwo(Discretizer):
        name = "two"

        def cuts(self, values, decision, weight, bins):
            return [2.2]

    monkeypatch.setitem(registry().discretizers, "two", AtTwo())
    kb = rx.mine(pumps(), discretizer="two")
    assert {bound for r in kb.rules for c in r.conditions for item in c.bounds for _, bound in item.items()} == {2}


def test_an_optional_hook_that_this_version_lacks_is_passed_over(beside_ours):
    found = beside_ours(offering() + "@hookimpl(optionalhook=True)\ndef roughexpert_dashboards(): ...")
    assert (found.problems, found.algorithm("mine").name) == ([], "mine")
