"""Lists of findings are recognised in both forms, and nothing else is taken for one."""

import numpy as np
import pandas as pd
import pytest

from roughexpert.tables.columns import Source
from roughexpert.tables.distinct import array_of
from roughexpert.tables.list_detection import findings_in, lists_among

FINDINGS = ["ache", "chill", "cough", "fever", "nausea", "skin_rash", "thirst"]


def drawn(words=FINDINGS, fewest=1, most=4, rows=60):
    random = np.random.default_rng(0)
    return [random.permutation(words)[: random.integers(fewest, most + 1)].tolist() for _ in range(rows)]


def numbered(lists, name="Symptom_{}"):
    return pd.DataFrame([{name.format(i): item for i, item in enumerate(row, 1)} for row in lists])


def found(frame, taken=()):
    sources = [Source(name, array_of(cells), range(len(frame))) for name, cells in frame.items()]
    return {own.name: own.findings for own in (findings_in(group, taken) for group in lists_among(sources))}


@pytest.mark.parametrize(
    "frame",
    [
        numbered(drawn()),
        numbered(drawn(fewest=3, most=3)),
        numbered(drawn(most=2), "Symptom {}"),
        numbered(map(sorted, drawn()), "Symptom{}").assign(Symptom5=np.nan),
        numbered(drawn()).fillna("none"),
        numbered([[f" {word}" for word in row[:1]] + row[1:] for row in drawn()]),
        *(pd.DataFrame({"Symptom": [mark.join(row) for row in drawn(fewest=0)]}) for mark in ("; ", ",", "|", "\n")),
        pd.DataFrame({"Symptom": [", ".join(sorted(row)) for row in drawn()]}),
        pd.DataFrame({"Symptom": drawn(fewest=0)}),
        pd.DataFrame({"Symptom": map(str, drawn(fewest=0))}),
    ],
)
def test_a_list_gives_its_findings(frame):
    assert {name: [item.name for item in own] for name, own in found(frame).items()} == {"Symptom": FINDINGS}


PARTS = [f"P-{i}" for i in range(150)]


@pytest.mark.parametrize("rows", [200, 3_000])
@pytest.mark.parametrize("blanks", [0, 30])
def test_columns_that_merely_share_many_values_are_not_a_list(rows, blanks):
    cells = np.random.default_rng(0).choice(PARTS + [None] * blanks, (rows, 3))
    assert found(pd.DataFrame(cells).add_prefix("part")) == {}


@pytest.mark.parametrize(("fewest", "rows"), [(1, 300), (3, 1_000)], ids=["filled from the left", "never repeating"])
def test_a_list_needs_no_telling_name(fewest, rows):
    assert list(found(numbered(drawn(PARTS, fewest, 3, rows), "part{}"))) == ["part"]


def test_numbers_are_findings_only_if_they_are_called_codes():
    codes = drawn([101, 102, 205, 310, 404, 500])
    assert [item.name for item in found(numbered(codes, "alarm_{}"))["alarm"]][:2] == ["101", "102"]
    assert found(numbered(codes, "reading_{}")) == {}


def test_a_finding_keeps_clear_of_a_column_with_its_name():
    named = {item.name: item.title for item in found(numbered(drawn()), taken=["Fever"])["Symptom"]}
    assert (named["fever (Symptom)"], named["skin_rash"]) == ("fever", "skin rash")


RANDOM = np.random.default_rng(1)


@pytest.mark.parametrize(
    "frame",
    [
        numbered(RANDOM.choice(list("ACGT"), (60, 9)), "base{}"),
        numbered(RANDOM.choice(["yes", "no", None], (60, 3)), "symptom_{}"),
        numbered(RANDOM.integers(0, 2, (60, 5)), "fault_{}"),
        numbered(drawn(fewest=2, most=2), "team{}"),
        numbered(drawn(FINDINGS[:3], fewest=3, most=3), "rank{}"),
        pd.DataFrame({f"a{i}": RANDOM.choice([f"{i}x", f"{i}y", None], 60) for i in range(4)}),
        pd.DataFrame({"site": RANDOM.choice(["Austin, TX", "Dallas, TX", "Reno, NV", "Berlin"], 60)}),
        pd.DataFrame({"size": RANDOM.choice(["1,5", "2,5", "5,1", "3"], 60)}),
        pd.DataFrame({"band": RANDOM.choice(["[0, 5)", "[5, 10)", "[10, 20]"], 60)}),
        pd.DataFrame({"genotype": RANDOM.choice(["A|A", "A|G", "G|A", "G|G"], 60)}),
        pd.DataFrame({"note": [f"seen on day {i}, sent home by doctor {i}; fine" for i in range(60)]}),
    ],
)
def test_other_columns_are_not_lists(frame):
    assert found(frame) == {}
