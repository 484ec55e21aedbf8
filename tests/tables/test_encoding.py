import math
from collections import Counter
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roughexpert.runtime.errors import PluginError
from roughexpert.tables.cases import Roles, prepare
from roughexpert.tables.discretizers import BUILT_IN, Discretizer, Fine, MinimumDescriptionLength, Quantiles
from roughexpert.tables.encoding import Cutting, encode, shortest_cuts

SEEDS = st.integers(0, 10**6)


def sorted_cases(seed):
    """Values with ties, classes that follow them loosely, and whole weights."""
    random = np.random.default_rng(seed)
    values = np.sort(random.integers(0, random.integers(2, 40), random.integers(2, 80))).astype(float)
    decision = (values // random.integers(3, 12) + (random.random(len(values)) < 0.1)) % random.integers(2, 5)
    return values, decision.astype(np.int32), random.integers(1, 4, len(values)).astype(float)


def entropy(cases):
    return -sum(n / len(cases) * math.log2(n / len(cases)) for n in Counter(k for _, k in cases).values())


def fayyad_irani(cases):
    """The paper's recursion, on a sorted list of (value, class)."""
    splits = [(cases[:i], cases[i:]) for i in range(1, len(cases)) if cases[i - 1][0] < cases[i][0]]
    if not splits:
        return []
    left, right = min(splits, key=lambda split: round(sum(len(side) * entropy(side) for side in split), 8))
    gain = entropy(cases) - (len(left) * entropy(left) + len(right) * entropy(right)) / len(cases)
    k, k1, k2 = (len({k for _, k in part}) for part in (cases, left, right))
    delta = math.log2(3**k - 2) - k * entropy(cases) + k1 * entropy(left) + k2 * entropy(right)
    if gain <= (math.log2(len(cases) - 1) + delta) / len(cases):
        return []
    return [*fayyad_irani(left), left[-1][0], *fayyad_irani(right)]


@given(SEEDS)
def test_entropy_cuts_are_fayyad_and_iranis(seed):
    values, decision, weight = sorted_cases(seed)
    repeated = [(v, k) for v, k, w in zip(values, decision, weight, strict=True) for _ in range(int(w))]
    expected = fayyad_irani(repeated) or Quantiles().cuts(values, decision, weight, None).tolist()
    assert MinimumDescriptionLength().cuts(values, decision, weight, None).tolist() == expected


@given(SEEDS, st.integers(2, 6))
def test_each_quantile_cut_is_the_nearest_possible(seed, bins):
    values, decision, weight = sorted_cases(seed)
    cuts, possible = Quantiles().cuts(values, decision, weight, bins), np.unique(values)[:-1]
    if len(possible) < bins:
        assert cuts.tolist() == possible.tolist()
        return
    for step, cut in enumerate(cuts, 1):
        misses = {other: abs(weight[values <= other].sum() - weight.sum() * step / bins) for other in possible}
        assert misses[cut] == pytest.approx(min(misses.values()))


@pytest.mark.parametrize("discretizer", BUILT_IN)
@given(SEEDS, st.integers(2, 4))
def test_no_more_intervals_than_asked_for(discretizer, seed, bins):
    assert len(discretizer.cuts(*sorted_cases(seed), bins)) < bins


@given(st.lists(st.floats(allow_nan=False), min_size=2, max_size=8, unique=True))
def test_a_shortened_cut_splits_the_same_way(values):
    values = np.sort(values)
    cuts = shortest_cuts(values, values[:-1])
    for (low, high), cut in zip(pairwise(values), cuts, strict=True):
        assert low <= cut < high or (low, high) == (-np.inf, -np.finfo(float).max)


@given(st.integers(-3000, 3000), st.integers(1, 300))
def test_no_decimal_of_fewer_digits_would_do(start, gap):
    cut = shortest_cuts(np.array([start, start + gap]) / 100, [start / 100])[0]
    coarsest = max(step for step in (1, 10, 100, 1000) if any(n % step == 0 for n in range(start, start + gap)))
    assert cut == round(cut * 100) / 100
    assert round(cut * 100) % coarsest == 0


@pytest.mark.parametrize(
    ("low", "high", "cut"),
    [(4.4999998, 4.7, 4.6), (1.0000001, 1.0000002, 1.0000001), (np.float32(0.1), np.float32(0.2), 0.15)],
)
def test_cuts_as_people_would_write_them(low, high, cut):
    assert shortest_cuts(np.array([low, high], float), [low]).tolist() == [cut]


def mixed_frame(seed, rows):
    random = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "few": random.choice([-0.0, 0.0, 1.5, 7, np.inf, np.nan], rows),
            "many": random.normal(size=rows).round(seed % 5),
            "kind": random.choice(["a", "b", ""], rows),
            "n": random.integers(1, 4, rows),
            "fault": random.choice(["p", "q"], rows),
        }
    )


@pytest.mark.parametrize("discretizer", [None, *BUILT_IN])
@pytest.mark.parametrize(("seed", "rows"), [(0, 1), (1, 30), (5, 300), (4, 1500)])
def test_the_table_holds_each_case_as_its_scales_code_it(discretizer, seed, rows):
    frame = mixed_frame(seed, rows)
    table = encode(prepare(frame, Roles(weight="n", exact=True)), discretizer and Cutting(discretizer))
    cases = [
        (*(scale.code(case[scale.name]) for scale in table.scales), table.classes.index(case["fault"]))
        for case in frame.to_dict("records")
    ]
    merged = list(zip(*table.codes.tolist(), table.decision.tolist(), strict=True))
    assert merged == list(dict.fromkeys(cases))
    assert [merged[row] for row in table.origin] == cases
    assert table.weight.tolist() == np.bincount(table.origin, frame["n"]).tolist()
    assert (table.codes.max(axis=1) < table.sizes).all()


@pytest.mark.parametrize("rows", [30, 300, 1500])
def test_a_discretizer_sees_the_filled_cases_in_order(rows):
    frame, seen = mixed_frame(4, rows), []

    class Spy(Discretizer):
        name = "spy"

        def cuts(self, values, decision, weight, bins):
            seen.append(list(zip(values.tolist(), decision.tolist(), weight.tolist(), strict=True)))
            return []

    encode(prepare(frame, Roles(weight="n")), Cutting(Spy()))
    for name, cases in zip(["few", "many"], seen, strict=True):
        filled = frame.dropna(subset=name)
        assert [case[0] for case in cases] == sorted(filled[name])
        assert Counter(cases) == Counter(zip(filled[name], filled["fault"] == "q", filled["n"], strict=True))


def test_given_and_kept_cuts_and_a_failing_discretizer():
    class Broken(Discretizer):
        name = "broken"

        def cuts(self, values, decision, weight, bins):
            raise ZeroDivisionError

    cases = prepare(pd.DataFrame({"x": [1, 2, 8, 9], "y": [1, 2, 8, 9], "d": list("aabb")}), Roles())
    table = encode(cases, Cutting(Quantiles(), 2, given={"x": [3]}, kept={"y": [8.5]}))
    assert [scale.cuts for scale in table.scales] == [(3,), (5, 8.5)]
    with pytest.raises(PluginError, match="broken failed on 'x'"):
        encode(cases, Cutting(Broken()))


@given(SEEDS)
def test_taking_rows_and_projecting_attributes(seed):
    table = encode(prepare(mixed_frame(seed, 40), Roles(exact=True)), None)
    kept = np.random.default_rng(seed).random(len(table)) < 0.5
    part = table.take(kept).project([2, 0])
    assert part.names == ("kind", "few")
    assert len({*zip(*part.codes.tolist(), part.decision, strict=True)}) == len(part)
    assert part.class_weights.tolist() == np.bincount(table.decision[kept], table.weight[kept], 2).tolist()
    for old, new in zip(table.origin, part.origin, strict=True):
        assert part.codes[:, new].tolist() == table.codes[[2, 0], old].tolist() if kept[old] else new == -1


def test_fine_cuts_include_a_class_boundary_far_out_in_a_tail():
    values = np.arange(1000.0)
    cuts = Fine().cuts(values, (values > 993).astype(np.int32), np.ones(1000), None)
    assert len(set(cuts)) == 62
    assert 993 in cuts
