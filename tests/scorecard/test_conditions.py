"""The kernels that choose one condition, against trying every condition of their family."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roughexpert.scorecard.conditions import ONLY_BLANK, best_range, best_set, centre_bounds, range_price, set_price

EXTRA = 1.7
histograms = st.lists(st.integers(-9, 9), min_size=3, max_size=8).map(lambda bins: np.array(bins, float))


def flags(size, codes):
    return np.isin(np.arange(size), list(codes))


@given(histograms, st.booleans(), st.sampled_from([-1, 0, 1]), st.integers(0, 99))
def test_no_range_beats_the_best(bins, blanks, direction, seed):
    top, cut_price = len(bins) - 1, np.random.default_rng(seed).random(len(bins))
    profits = [bins[0] - ONLY_BLANK * EXTRA, bins[1:].sum() - EXTRA] * blanks
    for first, last, blank in product(range(1, top + 1), range(1, top + 1), range(1 + blanks)):
        cuts = [first - 1] * (first > 1) + [last] * (last < top)
        if first <= last and cuts and (direction <= 0 or last == top) and (direction >= 0 or first == 1):
            price = cut_price[cuts].sum() + EXTRA * (len(cuts) - 1 + blank)
            profits.append(bins[first : last + 1].sum() + bins[0] * blank - price)
    passes = np.empty(len(bins), bool)
    profit = best_range(bins, blanks, direction, EXTRA, cut_price, passes)
    assert profit == pytest.approx(max(profits))
    assert profit == pytest.approx(bins[passes].sum() - range_price(passes, EXTRA, cut_price))


@given(histograms, st.booleans())
def test_no_set_of_categories_beats_the_best(bins, negations):
    values, profits = len(bins) - 1, []
    for chosen in product([False, True], repeat=values):
        if 0 < (named := sum(chosen)) < values:
            written = min(named, values - named) if negations else named
            profits.append(bins[1:][list(chosen)].sum() - EXTRA * (written - 1))
    passes = np.empty(len(bins), bool)
    profit = best_set(bins, False, negations, EXTRA, passes)
    assert profit == pytest.approx(max(profits))
    assert profit == pytest.approx(bins[passes].sum() - set_price(passes, negations, EXTRA))


def test_a_bound_among_empty_bins_goes_to_the_roundest_cut_and_else_to_the_middle():
    bins = np.array([0, -5, 0, 0, 8, 0, 0, 0, 0, -5.0])
    passes = flags(10, [4])
    centre_bounds(bins, np.zeros(10), passes)
    assert passes.nonzero()[0].tolist() == [3, 4, 5, 6]
    centre_bounds(bins, 1.0 - flags(10, [1, 8]), passes)
    assert passes.nonzero()[0].tolist() == [2, 3, 4, 5, 6, 7, 8]
