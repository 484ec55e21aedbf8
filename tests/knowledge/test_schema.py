import json
from importlib.resources import files

import jsonschema
import pytest
import yaml
from hypothesis import given

import roughexpert as rx
import strategies
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.yaml import reading, rule_reading
from roughexpert.knowledge.yaml.writing import dumps
from roughexpert.plugin.conformance import pumps
from strategies import PUMP

SCHEMA = json.loads(files("roughexpert.knowledge.yaml").joinpath("schema.json").read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)


def fits(source):
    return VALIDATOR.is_valid(yaml.safe_load(source))


def test_the_command_prints_a_valid_schema(cli):
    printed = json.loads(cli("schema").out)
    jsonschema.Draft7Validator.check_schema(printed)
    assert printed == SCHEMA


def test_it_knows_the_keys_that_the_reader_does():
    parts = SCHEMA["definitions"]
    assert set(SCHEMA["properties"]) == set(reading.TOP_KEYS)
    assert set(parts["attribute"]["properties"]) == set(reading.ATTRIBUTE_KEYS)
    assert set(parts["class"]["properties"]) == set(reading.CLASS_KEYS)
    assert set(parts["rule"]["properties"]) == set(rule_reading.RULE_KEYS)
    assert set(parts["bounds"]["properties"]) == set(rule_reading.BOUND_KEYS)


@given(strategies.knowledge_bases())
def test_whatever_is_saved_fits(kb):
    assert fits(dumps(kb))


def test_written_and_mined_files_fit(root):
    for source in (PUMP, dumps(rx.mine(pumps())), *(p.read_text() for p in root.glob("knowledge_bases/*/kb.yaml"))):
        assert fits(source)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("format: 1", "format: 3"),
        ("decision: fault\n", ""),
        ("resolve: best", "resolve: first"),
        ("default:", "defualt:"),
        ("{type: number}", "{type: float}"),
        ("{type: number}", "{type: number, range: [1]}"),
        ("{above: 4.5}", "{over: 4.5}"),
        ("{above: 4.5}", "{above: high}"),
        ("{above: 4.5}", "{above: 4.5, at_least: 5}"),
        ("{above: 4.5}", "{above: 4.5, missing: true}"),
        ("{above: 4.5}", "{}"),
        ("phase: unstable", "phase: []"),
        ("phase: unstable", "phase: [unstable, {missing: false}]"),
        ("phase: unstable", "phase: [{not: stable}]"),
        ("{fault: bearing}", "{fault: bearing, lubrication: poor}"),
        ("    if: {oil_temp: {at_least: 80}}\n", ""),
        ("confidence: 0.93", "confidence: 93"),
        ("support: 27", "layer: 1.5"),
        ("support: 27", "enabled: perhaps"),
        ("rules:", "classes: {none: {cost: 0}}\nrules:"),
    ],
)
def test_both_refuse_the_same_mistakes(right, wrong):
    source = PUMP.replace(right, wrong)
    assert not fits(source)
    with pytest.raises(rx.InputError):
        loads(source)
