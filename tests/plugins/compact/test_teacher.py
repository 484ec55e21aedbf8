import numpy as np
import pandas as pd
import pytest

from coded_tables import coded, pumps
from roughexpert.plugin import evidence
from roughexpert_compact.discriminant import discriminant
from roughexpert_compact.forest import two_forests
from roughexpert_compact.teacher import FULL, MOST_MADE, ROUNDS, DistillationSet, _trust, distil


def opinions(table, codes):
    fold = np.arange(len(table)) % 5
    forests = two_forests(table, codes, fold, ROUNDS, np.random.default_rng(0))
    return np.array([*forests, *discriminant(table, codes, fold, table.weight)])


def taught(table):
    return distil(DistillationSet.of(table, None), np.random.default_rng(0))


def numbers(rows, columns, label):
    x = np.random.default_rng(0).normal(size=(rows, columns))
    return coded(pd.DataFrame(x).add_prefix("x").assign(fault=np.where(label(x), "yes", "no")))


def test_the_data_are_the_real_rows_and_then_possible_ones_with_shares_of_a_case():
    table = coded(pumps(300))
    data = taught(table)
    assert (data.codes[:, :300] == table.codes).all()
    assert (data.target[:, :300] == evidence(table)).all()
    assert data.target.sum(axis=0) == pytest.approx(np.ones(300 + MOST_MADE), abs=1e-3)
    assert [set(codes) for codes in data.codes] == [set(codes) for codes in table.codes]


def test_a_large_table_needs_no_teacher():
    table = coded(pumps(FULL))
    assert taught(table) is None


def test_teachers_judge_a_real_row_without_having_seen_it():
    table = numbers(300, 6, lambda x: np.random.default_rng(1).random(len(x)) < 0.5)
    right = opinions(table, np.tile(table.codes, 2)).argmax(axis=2) == np.tile(table.decision, 2)
    assert (right[:, :300].mean(axis=1) < 0.6).all()
    assert right[:2, 300:].all()


@pytest.mark.parametrize(
    ("columns", "label", "favourite"),
    [(12, lambda x: x.sum(axis=1) > 0, 2), (40, lambda x: (abs(x[:, 0]) < 1) & (x[:, 1] < 0.7), 1)],
)
def test_the_teacher_that_suits_the_table_is_trusted_most(columns, label, favourite):
    table = numbers(400, columns, label)
    assert _trust(opinions(table, table.codes), evidence(table).T)[favourite] >= 0.7


def test_a_teacher_beats_chance_only_where_there_is_something_to_learn():
    assert taught(coded(pumps(150, noise=0.4))).teacher_beats_chance
    assert sum(taught(coded(pumps(150, seed, noise=1))).teacher_beats_chance for seed in range(40)) <= 2
