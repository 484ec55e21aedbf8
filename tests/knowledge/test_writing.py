import errno
import math
import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import load, loads
from roughexpert.knowledge.decisions import Outcome
from roughexpert.knowledge.rules import Bounds, Condition, Rule
from roughexpert.knowledge.yaml import writing
from roughexpert.knowledge.yaml.writing import dumps
from roughexpert.runtime.errors import InputError
from strategies import PUMP, knowledge_base, knowledge_bases, mined

TRICKY = ["no", "On", "~", "null", "010", "1e3", "1:30", "2024-01-01", ".inf", "<<", "=", "- a", "*a", "!b", "x" * 1100]
texts = st.sampled_from(TRICKY) | st.text(st.characters(codec="utf-8"), min_size=1, max_size=12)
numbers = st.floats(allow_nan=False)
data = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**20), 10**20) | numbers | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=8,
)


@given(knowledge_bases())
def test_round_trip_is_lossless(kb):
    source = dumps(kb)
    again = loads(source)
    assert again == kb
    assert list(again.attributes) == list(kb.attributes)
    assert [rule.hand_written for rule in again.rules] == [rule.hand_written for rule in kb.rules]
    assert dumps(again) == source


@given(st.lists(texts, min_size=2, max_size=2, unique=True), texts, numbers, st.dictionaries(texts, data, max_size=3))
def test_any_text_and_number_survives_for_us_and_for_other_readers(names, label, bound, findings):
    measure, target = names
    rule = Rule(label, (Condition(measure, bounds=(Bounds(above=bound),)),), target, label, note=label)
    attributes = {
        measure: Attribute(measure, "number", range=(bound, math.inf), missing=(label,)),
        target: Attribute(target, "category", (label,), ordered=True),
    }
    kb = knowledge_base(
        target, attributes, (mined(rule),), "best", label, {label: Outcome(advice=label)}, findings=findings
    )
    again = loads(dumps(kb))
    assert again == kb
    assert not again.rules[0].hand_written
    theirs = yaml.safe_load(dumps(kb))
    assert theirs["rules"][0]["if"] == {measure: {"above": bound}}
    assert theirs["rules"][0]["then"] == {target: label}
    assert theirs.get("findings", {}) == findings


def test_the_file_is_laid_out_as_a_person_would_write_it():
    assert dumps(loads(PUMP)).replace('"', "") == PUMP.replace("format: 1", "format: 2")


def test_a_long_rule_gets_a_line_for_each_condition():
    names = [f"measurement_{a}" for a in range(12)]
    rule = Rule("R1", tuple(Condition(name, (True,)) for name in names), "d", True)
    kb = knowledge_base("d", {name: Attribute(name, "boolean", (False, True)) for name in [*names, "d"]}, (rule,))
    assert "    if:\n      measurement_0: true\n      measurement_1: true\n" in dumps(kb)
    assert loads(dumps(kb)) == kb


def test_what_could_not_be_loaded_is_not_saved(monkeypatch, tmp_path):
    monkeypatch.setattr(writing, "MAX_RULES", 2)
    with pytest.raises(InputError, match=r"3 rules are too many.*--max-rules"):
        loads(PUMP).save(tmp_path / "kb.yaml")
    assert not list(tmp_path.iterdir())


def test_broken_unicode_is_refused():
    with pytest.raises(InputError, match="lone surrogate"):
        dumps(replace(loads(PUMP), findings={"x": "\udc80"}))


def test_a_full_disk_leaves_the_old_file_whole(monkeypatch, tmp_path):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (path := tmp_path / "kb.yaml").write_text(PUMP)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match=r"kb\.yaml: cannot be written: No space left"):
        replace(load(path), rules=()).save(path)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == PUMP


@pytest.mark.parametrize(
    ("handler", "status"), [("SIG_DFL", -signal.SIGXFSZ), ("SIG_IGN", 1)], ids=["killed", "refused"]
)
def test_a_save_that_is_cut_off_half_way_leaves_the_old_file_whole(tmp_path, handler, status):
    (path := tmp_path / "kb.yaml").write_text(PUMP)
    script = f"""
import resource, signal, roughexpert as rx, roughexpert.knowledge.yaml.writing
kb = rx.load("kb.yaml")
signal.signal(signal.SIGXFSZ, signal.{handler})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
kb.save("kb.yaml")
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == status
    assert path.read_text() == PUMP
    assert [draft.stat().st_size for draft in tmp_path.glob(".*")] == ([100] if status < 0 else [])


def test_saving_keeps_a_link_and_the_permissions(tmp_path):
    (real := tmp_path / "real.yaml").write_text("old")
    real.chmod(0o600)
    (link := tmp_path / "link.yaml").symlink_to(real)
    loads(PUMP).save(link)
    assert link.is_symlink()
    assert (load(real), real.stat().st_mode & 0o777) == (loads(PUMP), 0o600)
