import json
import re
from dataclasses import replace

import pytest
import yaml
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import strategies
from roughexpert import InputError
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.decisions import Calibration, Outcome
from roughexpert.knowledge.document import Document
from roughexpert.knowledge.rules import Condition, Rule
from roughexpert.knowledge.yaml import editing
from roughexpert.knowledge.yaml.editing import edited
from roughexpert.knowledge.yaml.writing import dumps

SOURCE = """\
# Pumps – Süd.
format: 1
decision:   fault
attributes:
    phase: {type: category, values: [stable, 'un#stable']}  # 温度
    fault:
        type: category
        values:
        - bearing  # worn
        - none
rules:
# The first.
-   id: a
    if: {phase: stable}  # why
    then: {fault: none}
    support: 3  # counted
    note: |
        Two
        lines # and no comment
# The second.
-   if: {phase: 'un#stable'}  # doomed
    id: b
    then: {fault: bearing}
- {id: c, if: {}, then: {fault: none}, confidence: }
# The end."""

EXPECTED = """\
# Pumps – Süd.
format: 2
decision:   fault
default: none
attributes:
    phase: {type: category, values: [stable, 'un#stable', "no"]}  # 温度
    fault:
        type: category
        values:
        - bearing  # worn
        - none
        - leak
    hot: {type: boolean}
rules:
# The first.
-   id: a
    if: {phase: stable}  # why
    then: {fault: none}
    support: 4  # counted
    note: |
        Two
        lines # and no comment
    coverage: 0.5
- id: d
  if: {hot: true}
  then: {fault: leak}
# The second.
# doomed
- {id: c, if: {}, then: {fault: none}, confidence: 0.25, support: 1}
mined:
  rows: 5
# The end."""


def revised(kb):
    a, _, c = kb.rules
    grown = {
        name: replace(kb.attributes[name], values=(*kb.attributes[name].values, value))
        for name, value in (("phase", "no"), ("fault", "leak"))
    }
    d = Rule("d", (Condition("hot", (True,)),), "fault", "leak")
    return replace(
        kb,
        decisions=(replace(kb.target(), attribute=grown["fault"], default="none"),),
        attributes={**grown, "hot": Attribute("hot", "boolean", (False, True))},
        rules=(replace(a, support=4, coverage=0.5), d, replace(c, support=1, confidence=0.25)),
        provenance={"rows": 5},
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
def test_only_what_changed_is_rewritten(tmp_path, newline, mark):
    path = tmp_path / "kb.yaml"
    path.write_bytes(mark + SOURCE.replace("\n", newline).encode())
    document = Document(path)
    assert not document.save(document.kb, path)
    assert document.save(revised(document.kb), path)
    assert path.read_bytes() == mark + EXPECTED.replace("\n", newline).encode()


def test_an_edit_made_meanwhile_is_not_overwritten(tmp_path):
    (path := tmp_path / "kb.yaml").write_text(SOURCE)
    document = Document(path)
    path.write_text(SOURCE + " Really.")
    with pytest.raises(InputError, match="edited meanwhile"):
        document.save(revised(document.kb), path)
    assert path.read_text().endswith("Really.")


def test_an_alias_does_not_follow_a_change_to_its_anchor(caplog):
    source = "format: 1\ndecision: d\nattributes:\n  a: &t {type: category, values: [x]}  # one\n  b: *t\n  d: *t\n"
    old = loads(source)
    new = replace(old, attributes={**old.attributes, "a": Attribute("a", "category", ("x", "z"))})
    result = edited(source, old, new)
    assert "[x, z]}  # one" in result
    assert loads(result) == new
    assert not caplog.text


def test_comments_survive_even_a_layout_that_cannot(monkeypatch, caplog):
    monkeypatch.setattr(editing, "_patched", lambda *_: "{")
    old = loads(SOURCE)
    result = edited(SOURCE, old, revised(old))
    assert loads(result) == revised(old)
    assert result.startswith(
        "# Pumps – Süd.\n# 温度\n# worn\n# The first.\n# why\n# counted\n# The second.\n# doomed\n"
    )
    assert "written afresh" in caplog.text


def _commented(source):
    return "".join(f"{line}  # remark {number}\n" for number, line in enumerate(source.splitlines()))


def _restyled(source, **style):
    return yaml.safe_dump(yaml.safe_load(source.replace("\\n", " ")), sort_keys=False, width=10_000, **style)


STYLES = [
    lambda source: source,
    lambda source: _restyled(source, default_flow_style=False),
    lambda source: _restyled(source, default_flow_style=None, indent=4),
    lambda source: _restyled(source, default_flow_style=True),
    lambda source: json.dumps(yaml.safe_load(source), indent=1, ensure_ascii=False),
]


@settings(max_examples=100, phases=[Phase.generate])
@given(st.data())
def test_any_revision_of_any_layout_keeps_every_comment(data):
    kb = data.draw(strategies.knowledge_bases())
    kb = replace(kb, findings={"a": [1, 2], "b": {"c": "x"}})
    source = data.draw(st.sampled_from(STYLES))(dumps(kb))
    whole = loads(source)
    random = data.draw(st.randoms())
    source = _commented(source)
    rules = []
    for rule in whole.rules:
        rules += [replace(rule, id=f"new {rule.id}")] * (random.random() < 0.3)
        figures = {name: random.choice([None, 0.5, getattr(rule, name)]) for name in ("support", "weight", "coverage")}
        rules += [replace(rule, **figures)] * (random.random() < 0.7)
    new = replace(
        whole,
        rules=tuple(rules),
        decisions=(
            replace(
                whole.target(),
                default=random.choice([None, *whole.classes]),
                outcomes={label: Outcome(cases=7, base=random.choice([0, 1.5])) for label in whole.classes},
                calibration=random.choice([Calibration(), Calibration(2, 0)]),
            ),
        ),
        findings=random.choice([{}, {"a": [1, 2, 3]}, {"a": [2], "b": {"d": [[1]]}}, {"z": 1}]),
    )
    result = editing._patched(editing.Layout(source), whole, new)
    assert loads(result) == new
    assert sorted(re.findall(r"# remark \d+", result)) == sorted(re.findall(r"# remark \d+", source))
