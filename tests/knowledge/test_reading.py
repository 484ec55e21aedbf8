import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roughexpert.inference.engine import Engine
from roughexpert.knowledge.base import load, loads
from roughexpert.knowledge.rules import Bounds, Condition
from roughexpert.knowledge.yaml import parsing, reading
from roughexpert.knowledge.yaml.writing import dumps
from roughexpert.runtime.errors import InputError
from strategies import PUMP


def edited(old, new):
    assert old in PUMP
    return PUMP.replace(old, new, 1)


def refusal(source):
    with pytest.raises(InputError) as caught:
        loads(source, "pump.yaml")
    return str(caught.value)


def test_statistics_and_provenance_are_optional():
    kb = loads(PUMP)
    assert (kb.decision, kb.default, kb.classes) == ("fault", "none", ("bearing", "misalignment", "none"))
    assert [(rule.id, rule.support, rule.confidence, rule.hand_written) for rule in kb.rules] == [
        ("R1", 27, 0.93, True),
        ("hot-oil", None, None, True),
        ("worn-bearing", None, None, True),
    ]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("3", Condition("oil_temp", (3,))),
        ("{not: [1, 2.5]}", Condition("oil_temp", (1, 2.5), negated=True)),
        ("{missing: true}", Condition("oil_temp", missing=True)),
        ("{missing: false}", Condition("oil_temp", negated=True)),
        ("{above: 1e-5, below: 010}", Condition("oil_temp", bounds=(Bounds(above=1e-5, below=10),))),
        ("[7, {at_most: -1}, {missing: true}]", Condition("oil_temp", (7,), (Bounds(at_most=-1),), True)),
    ],
)
def test_each_form_of_condition(written, expected):
    assert loads(edited("{at_least: 80}", written)).rules[1].conditions == (expected,)


@pytest.mark.parametrize("label", ["no", "on", "010", "<3", "1.50", "null", "1:30", "2024-01-01"])
def test_the_declared_type_decides_what_a_scalar_is(label):
    kb = loads(PUMP.replace("unstable", label))
    assert kb.attributes["phase"].values == ("stable", label)
    assert kb.rules[0].conditions[1].values == (label,)


def test_rules_may_spell_names_and_values_loosely():
    assert loads(edited("phase: unstable}", "Phase: UNSTABLE}")) == loads(PUMP)


def test_an_attribute_with_no_values_gains_those_that_rules_mention():
    assert loads(edited(", values: [good, poor]", "")).attributes["lubrication"].values == ("poor",)


@pytest.mark.parametrize(
    ("old", "new", "place", "words"),
    [
        ("{oil_temp: {at", "{oil_tmp: {at", "line 19, rule hot-oil", "Did you mean 'oil_temp'?"),
        ("phase: unstable}", "phase: unstabel}", "line 13, rule R1", "Did you mean 'unstable'?"),
        ("{fault: bearing}", "{fault: baring}", "line 24, rule worn-bearing", "Did you mean 'bearing'?"),
        ("at_least: 80", "atleast: 80", "line 19, rule hot-oil", "Did you mean 'at_least'?"),
        ("at_least: 80", "at_least: hot", "line 19, rule hot-oil", "must be a number, not 'hot'"),
        ("at_least: 80", "at_least: .nan", "line 19, rule hot-oil", "must be a number"),
        ("at_least: 80", "at_least: 8,5", "line 19, rule hot-oil", "'5' is not a known key"),
        ("at_least: 80", "at_least: 80, above: 1", "line 19, rule hot-oil", "one lower bound"),
        ("{at_least: 80}", "[]", "line 19, rule hot-oil", "an empty list"),
        ("phase: unstable}", "phase: {above: 1}}", "line 13, rule R1", "bounds need a number"),
        ("phase: unstable}", "phase: }", "line 13, rule R1", "not nothing"),
        ("confidence: 0.93", "confidence: 93", "line 16, rule R1", "from 0 to 1"),
        ("support: 27", "suport: 27", "line 15, rule R1", "Did you mean 'support'?"),
        ("support: 27", "layer: 1.5", "line 15, rule R1", "whole number"),
        ("id: hot-oil", "id: R1", "line 18, rule R1", "an earlier rule has the id"),
        ("    if: {oil_temp: {at_least: 80}}\n", "", "line 18, rule hot-oil", "needs an `if`"),
        ("    then: {lubrication: poor}\n", "", "line 18, rule hot-oil", "`then` must give"),
        ("{oil_temp: {at_least: 80}}", "{fault: bearing}", "line 18, rule hot-oil", "form a cycle"),
        ("lubrication: poor, vib", "vibration: 1, vib", "line 23, rule worn-bearing", "'vibration' is given twice"),
        ("    coverage: 0.61", "    support: 3", "line 17, rule R1", "'support' is given twice"),
        ("default: none", "default: none\nrules: []", "line 12", "'rules' is given twice"),
        ("format: 1", "format: 3\nnew_key: 1", "line 1", "format 3, and this roughexpert reads formats up to 2"),
        ("format: 1\n", "", "line 1", "not a knowledge base"),
        ("decision: fault", "decision: faults", "line 2", "Did you mean 'fault'?"),
        ("resolve: best", "resolve: votes", "line 3", "Did you mean 'vote'?"),
        ("default: none", "default: fine", "line 4", "not among the values of 'fault'"),
        ("oil_temp: {type: number}", "oil_temp: {type: numbr}", "line 7", "Did you mean 'number'?"),
        ("[good, poor]", "[poor, poor]", "line 9", "must all differ"),
        ("    support: 27", "\tsupport: 27", "line 15", "not valid YAML"),
        ("pump's", "pump\x07s", "line 21", "not valid YAML"),
        ("rules:", "---\nrules:", "line 11", "a second YAML document"),
    ],
)
def test_an_error_gives_the_file_the_line_and_the_rule(old, new, place, words):
    message = refusal(edited(old, new))
    assert message.startswith(f"pump.yaml, {place}: ")
    assert words in message


PIECES = [
    "",
    "[]",
    "{}",
    "[[1]]",
    "{a: b}",
    "~",
    "-1",
    "1e999",
    "nan",
    '""',
    "*x",
    "&x",
    ":",
    "? [a]",
    "{not: {}}",
    "é",
]


@settings(max_examples=400)
@given(st.randoms(use_true_random=True))
def test_any_slip_of_the_hand_is_refused_clearly_or_gives_a_working_knowledge_base(random):
    words = PUMP.replace("}", " }").replace(",", " ,").replace("\n", " \n").split(" ")
    place = random.choice([i for i, word in enumerate(words) if word])
    words[place] = "\n" * words[place].startswith("\n") + random.choice(PIECES + words[:: len(words) // 12])
    try:
        kb = loads(" ".join(words), "pump.yaml")
    except InputError as error:
        message = str(error)
    else:
        assert loads(dumps(kb)) == kb
        assert Engine(kb).diagnose({}).explain()
        return
    assert message.startswith("pump.yaml, line ")


def test_a_tag_constructs_nothing(tmp_path):
    made = tmp_path / "made"
    assert "is not allowed" in refusal(edited("From the pump's manual.", f"!!python/object/apply:os.mkdir ['{made}']"))
    assert not made.exists()


def test_aliases_work():
    source = edited("{oil_temp: {at_least: 80}}", "{oil_temp: *high}").replace("{above: 4.5}", "&high {above: 4.5}")
    assert loads(source).rules[1].conditions[0].bounds == (Bounds(above=4.5),)


@pytest.mark.parametrize(
    ("findings", "words"),
    [
        ("[" * 70 + "]" * 70, "nesting is limited to 64"),
        ("[" * 100_000, "nesting"),
        ("&a [*a]", "*a is not defined"),
        ("[&a0 [x], " + ", ".join(f"&a{i + 1} [{f'*a{i}, ' * 9}]" for i in range(12)) + "]", "aliases may stand for"),
        (
            "[&a0 [x], " + ", ".join(f"&a{i + 1} {'[' * 50}*a{i}{']' * 50}" for i in range(40)) + "]",
            "nesting is limited",
        ),
        (f"[&a {'x' * 1_000_000}, {'*a, ' * 5000}]", "aliases may stand for"),
    ],
    ids=["deep", "very deep", "circular", "multiplied", "deep through aliases", "long text through aliases"],
)
def test_a_small_file_cannot_grow_without_limit(findings, words):
    assert words in refusal(f"{PUMP}findings:\n  x: {findings}\n")


def test_too_many_rules_are_refused_under_a_memory_cap(tmp_path):
    (tmp_path / "kb.yaml").write_text(PUMP + "  - {if: {}, then: {fault: none}}\n" * reading.MAX_RULES)
    cap = "import resource; resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20))"
    script = f"{cap}; from roughexpert.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "show", "kb.yaml"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 2
    assert b"kb.yaml: a knowledge base is limited to 1,000,000 rules" in done.stderr


def test_limits_on_rules_attributes_and_bytes(monkeypatch, tmp_path):
    monkeypatch.setattr(reading, "MAX_ATTRIBUTES", 4)
    assert "from 1 to 4 attributes" in refusal(PUMP)
    monkeypatch.setattr(parsing, "MAX_RULES", 20)
    assert "limited to 20 items" in refusal(PUMP + "  - {if: {}, then: {fault: none}}\n" * 18)
    with (tmp_path / "huge.yaml").open("wb") as stream:
        stream.truncate(reading.MAX_BYTES + 1)
    with pytest.raises(InputError, match=r"huge\.yaml: a knowledge base is limited to 256 MB"):
        load(tmp_path / "huge.yaml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor(tmp_path, encoding):
    (tmp_path / "kb.yaml").write_text(PUMP, encoding, newline="\r\n")
    assert load(tmp_path / "kb.yaml") == loads(PUMP)


def test_files_that_are_no_knowledge_base(tmp_path):
    with pytest.raises(InputError, match=r"absent\.yaml: cannot be read: No such file"):
        load(tmp_path / "absent.yaml")
    (tmp_path / "old.yaml").write_text(edited("manual", "manuél"), "cp1252")
    with pytest.raises(InputError, match=r"old\.yaml, line 21: this is not UTF-8"):
        load(tmp_path / "old.yaml")
    for source in ("", "a,b\n1,2\n", "- 1\n"):
        assert "not a knowledge base" in refusal(source)


def test_loading_and_diagnosing_one_case_import_no_numerical_library(tmp_path):
    (tmp_path / "kb.yaml").write_text(PUMP)
    script = "import sys, roughexpert as rx; rx.Engine(rx.load('kb.yaml')).diagnose({}).explain(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).split()
    assert "durable_rules_engine" in modules
    assert not {"numpy", "pandas", "numba"} & set(modules)
