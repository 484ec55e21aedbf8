import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import granularity_oracle as tables
import roughexpert as rx
import search_oracle as oracle
from roughexpert.cli import run
from roughexpert.plugin import MISSING
from roughexpert.rough import branches, hitting_sets
from roughexpert.runtime.workers import EXECUTOR
from roughexpert_cerfac import consistent, inconsistent
from roughexpert_cerfac.options import Options
from roughexpert_cerfac.published import value_reducts

FILTERS = st.fixed_dictionaries(
    {},
    optional={
        "max_length": st.integers(1, 3),
        "min_confidence": st.sampled_from([0.3, 0.5, 1]),
        "min_lift": st.sampled_from([1, 1.5]),
        "min_coverage": st.sampled_from([0.1, 0.2, 0.5]),
    },
)


def mined(frame, **options):
    """The rules in the oracle's form."""
    table = tables.coded(frame)
    rules = value_reducts(table, Options(**options))

    def pair(a, codes):
        return table.names[a], None if codes == [MISSING] else table.scales[a].value(*codes)

    return [
        (tuple(pair(*item) for item in rules.conditions(r).items()), table.classes[rules.decision[r]])
        for r in range(len(rules))
    ]


def check(frame, **options):
    floors = [Fraction(str(options.get(f"min_{name}", 0))) for name in ("confidence", "lift", "coverage")]
    expected = {
        rule
        for rule, figures in oracle.value_reducts(tables.rows_of(frame), list(frame.columns[:-2])).items()
        if len(rule[0]) <= options.get("max_length", 99) and all(map(Fraction.__ge__, figures, floors))
    }
    found = mined(frame, **options)
    assert set(found) == expected
    assert len(found) == len(expected)


def contradicted(seed, rows, attributes, values=2):
    """A random table in which the first rows come again, with decisions drawn afresh."""
    rng = np.random.default_rng(seed)
    cells = rng.integers(0, values, (rows, attributes))
    frame = pd.DataFrame(np.vstack([cells, cells[: rows // 2]])).add_prefix("a")
    return frame.assign(w=rng.choice([1, 1, 2], len(frame)), d=rng.choice([*"xxyz"], len(frame)))


@settings(max_examples=150)
@given(tables.frames(most_attributes=5), st.just({}) | FILTERS)
def test_random_tables_equal_the_definition(frame, options):
    check(frame, **options)


@settings(max_examples=25)
@given(st.integers(0, 9999), st.sampled_from([(8, 7, 2), (60, 4, 3), (60, 7, 2), (40, 3, 30)]), st.just({}) | FILTERS)
def test_short_turns_and_small_groups_change_nothing(seed, shape, options):
    with (
        patch.object(hitting_sets, "TURN", 100),
        patch.multiple(inconsistent, TURN=400, ROOM=2),
        patch.object(consistent, "MOST_ITEMS", 1),
    ):
        check(contradicted(seed, *shape), **options)


def test_a_set_that_regains_the_certainty_of_a_subset_is_no_reduct():
    rows = [
        (0, 0, 0, "x"),
        (0, 0, 0, "y"),
        (0, 0, 1, "x"),
        (0, 1, 0, "x"),
        (1, 0, 0, "x"),
        (0, 1, 1, "y"),
        (0, 1, 1, "y"),
    ]
    frame = pd.DataFrame(rows, columns=[*"abcd"]).assign(w=1)[[*"abcwd"]]
    # cer is 1/2 on a=0, and 2/3 on a=0 and b=0. It is 1/2 again on all three, but that set contains a=0.
    assert [rule for rule in mined(frame) if all(value == 0 for _, value in rule[0])] == [
        ((("a", 0),), "x"),
        ((("a", 0),), "y"),
    ]


def test_fractional_weights_compare_exactly():
    frame = pd.DataFrame({"a": 0, "b": [0, 0, 1, 1], "w": [0.1, 0.2, 0.3, 0.6], "d": [*"xyxy"]})
    assert ((("a", 0),), "x") in mined(frame)


def test_more_than_64_attributes():
    narrow = contradicted(1, 20, 5)
    padding = pd.DataFrame(0, narrow.index, [f"p{a}" for a in range(130)])
    wide = pd.concat([narrow.iloc[:, :2], padding, narrow.iloc[:, 2:]], axis=1)
    assert mined(wide) == mined(narrow)


def test_tic_tac_toe_has_rseslibs_count():
    kb = rx.mine(oracle.tic_tac_toe(), algorithm="cerfac", exact=True)
    assert (len(oracle.tic_tac_toe()), len(kb.rules), kb.resolve) == (958, 2858, "vote")
    assert {rule.confidence for rule in kb.rules} == {1}


def test_any_number_of_threads_or_processes_gives_the_same_rules(monkeypatch):
    frame = contradicted(0, 150, 10, 3)
    expected = mined(frame)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        token = EXECUTOR.set(executor)
        try:
            assert mined(frame) == expected
        finally:
            EXECUTOR.reset(token)
    monkeypatch.setattr(hitting_sets, "TURN", 5_000)
    for cores in (1, 5):
        monkeypatch.setattr(branches, "cores", lambda cores=cores: cores)
        assert mined(frame) == expected


@pytest.mark.parametrize("narrowing", [{"max_length": 2}, {"min_coverage": 0.6}])
def test_the_options_that_a_budget_error_names_narrow_the_search(narrowing):
    frame = contradicted(0, 40, 60).assign(a0=lambda cases: cases.d == "x").drop(columns="w")
    with pytest.raises(rx.BudgetError, match=r"unfinished at its budget .* max_length or min_coverage .* budget"):
        rx.mine(frame, algorithm="cerfac", exact=True, budget=0.002)
    assert len(rx.mine(frame, algorithm="cerfac", exact=True, budget=0.002, **narrowing).rules)


def test_the_value_table(tmp_path):
    (tmp_path / "cases.csv").write_text("lift,mark,fault\n1,*,yes\n1,,no\n2,*,no\n2,*,no\n")
    arguments = ["-a", "cerfac", "--exact", "--artifacts", str(tmp_path), "-o", str(tmp_path / "kb.yaml")]
    assert run(["mine", str(tmp_path / "cases.csv"), *arguments]) == 0
    table = pd.read_csv(tmp_path / "value-table.csv", header=None, dtype=str).to_numpy().tolist()
    assert table[0] == ["lift", "mark", "fault", "support", "confidence", "lift", "coverage"]
    assert [row[:3] for row in table[1:]] == [["2", "*", "no"], ["*", "missing", "no"], ["1", '"*"', "yes"]]
    figures = np.array([row[3:] for row in table[1:]], float)
    assert np.allclose(figures, [[2, 1, 4 / 3, 2 / 3], [1, 1, 4 / 3, 1 / 3], [1, 1, 4, 1]])
