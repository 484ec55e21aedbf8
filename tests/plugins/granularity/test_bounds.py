import numpy as np
import pandas as pd

from roughexpert.mining.fitting import coded
from roughexpert.mining.pipeline import study_of
from roughexpert.mining.settings import Settings
from roughexpert.rough.coarsening import coarse_codes, groups_of_codes
from roughexpert_granularity.bounds import with_sharp_bounds

GRID = pd.DataFrame([(a, b) for a in range(1, 21) for b in range(1, 21)], columns=["a", "b"])
SETTINGS = Settings.of(algorithm="granularity")
TABLE = coded(study_of(GRID.assign(fault=GRID.a.between(6, 12) & (GRID.b > 14)), SETTINGS).cases, SETTINGS)


def test_groups_end_where_the_decision_changes():
    groups = groups_of_codes(TABLE, TABLE.weight)
    assert sorted(set(groups[1].last.tolist())) == [0, 14, 20]
    assert coarse_codes(TABLE, groups)[1].tolist() == np.where(GRID.b > 14, 15, 1).tolist()


def test_rough_bounds_move_to_the_true_ones():
    rough = [(((0, 3, 15), (1, 10, 20)), 1), (((0, 8, 9), (1, 18, 20)), 1)]
    assert with_sharp_bounds(TABLE, TABLE.weight, rough) == [(((0, 6, 12), (1, 15, 20)), 1)]
