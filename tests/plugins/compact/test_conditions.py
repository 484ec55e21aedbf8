"""The kernels that choose one condition, against trying every condition of their family."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roughexpert_compact.conditions import HALF, GainScale, best_range, best_set

GAUGE, EXTRA = GainScale(0.1, 1000.0, 3.0), 0.07
histograms = st.lists(st.just((0, 0)) | st.tuples(st.integers(-90, 90), st.integers(1, 60)), min_size=2, max_size=30)


def packed(bins):
    return np.array([(gradient << HALF) + hessian for gradient, hessian in bins])


def gain(bins, codes):
    gradient, hessian = (0.1 * sum(bins[code][part] for code in codes) for part in (0, 1))
    return gradient * abs(gradient) / (2 * (hessian * (1 - hessian / 1000) + 3 + abs(gradient) / 3))


@given(histograms)
def test_no_threshold_beats_the_best_range(bins):
    offer = np.zeros(len(bins), bool)
    profit, cost = best_range(packed(bins), np.ones(len(bins), bool), GAUGE, EXTRA, offer)
    sides = [side for cut in range(1, len(bins) + 1) for side in (range(1, cut), range(cut, len(bins)))]
    profits = [gain(bins, side) for side in sides] + [gain(bins, [0, *side]) - EXTRA * bool(side) for side in sides]
    assert max(profit, 0) == pytest.approx(max(profits))
    if profit > 0:
        assert profit == pytest.approx(gain(bins, np.flatnonzero(offer)) - cost)


def test_a_second_bound_is_added_at_a_price_and_both_go_mid_gap():
    bins = [(0, 0), (-50, 9), (0, 0), (0, 0), (80, 9), (0, 0), (0, 0), (0, 0), (0, 0), (-50, 9)]
    offer = np.zeros(10, bool)
    _, cost = best_range(packed(bins), np.arange(10) >= 4, GAUGE, EXTRA, offer)
    assert (np.flatnonzero(offer).tolist(), cost) == ([3, 4, 5, 6], EXTRA)


@given(histograms, st.booleans())
def test_no_prefix_of_the_categories_beats_the_best_set(bins, negations):
    offer, room = np.zeros(len(bins), bool), (np.empty(len(bins), np.int64), np.empty(len(bins)))
    profit, cost = best_set(packed(bins), negations, GAUGE, EXTRA, *room, offer)
    filled = [code for code in range(len(bins)) if bins[code][1]]
    steps = {code: bins[code][0] / (bins[code][1] + 3) for code in filled}
    for least in steps.values():
        prefix = [code for code in filled if steps[code] >= least]
        assert max(profit, 0) >= gain(bins, prefix) - EXTRA * (len(prefix) - 1) - 1e-9
    if profit > 0:
        assert profit == pytest.approx(gain(bins, np.flatnonzero(offer)) - cost)
        assert negations or cost == pytest.approx(EXTRA * (offer.sum() - 1))
