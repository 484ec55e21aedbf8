from itertools import combinations

import pandas as pd
import pytest
from hypothesis import given

import roughexpert as rx
from granularity_oracle import frames, is_reduct, rows_of


@given(frames(most_rows=14, most_attributes=5))
def test_the_analysis_follows_the_definitions(frame):
    frame = frame.rename(index="r{}".format)
    names, rows = list(frame.columns[:-2]), dict(zip(frame.index, rows_of(frame), strict=True))
    found = rx.analyse(frame, "d", weight="w", exact=True)
    subsets = [chosen for size in range(len(names) + 1) for chosen in combinations(names, size)]
    assert found.reducts == [chosen for chosen in subsets if is_reduct(rows.values(), names, chosen)]
    assert set(found.core) == set.intersection(*map(set, found.reducts))
    assert rx.reducts(frame, weight="w", exact=True, method="granularity")[0] in found.reducts

    alike = {x: [y for y in rows if all(rows[x][a] == rows[y][a] for a in names)] for x in rows}
    possible = {x: {rows[y]["d"] for y in alike[x]} for x in rows}
    assert set(found.approximations) == set(frame.d)
    for decision, one in found.approximations.items():
        assert list(one.lower) == [x for x in rows if possible[x] == {decision}]
        assert list(one.upper) == [x for x in rows if decision in possible[x]]
        assert one.accuracy == pytest.approx(frame.w[one.lower].sum() / frame.w[one.upper].sum())
    assert found.contradictions == [
        {decision: [y for y in alike[x] if rows[y]["d"] == decision] for decision in possible[x]}
        for x in rows
        if len(possible[x]) > 1 and alike[x][0] == x
    ]
    assert found.dependency == pytest.approx(sum(frame.w[x] for x in rows if len(possible[x]) == 1) / frame.w.sum())


def test_a_reduct_keeps_more_than_the_positive_region():
    frame = pd.DataFrame({"a": list("ppqq"), "d": list("xyxy")})
    assert rx.reducts(frame, exact=True) == [("a",)]


def test_numbers_are_cut_unless_exact():
    frame = pd.DataFrame({"heat": [1.5, 3.5, 2.5, 4.5], "d": list("xyyx")})
    assert rx.analyse(frame, exact=True).contradictions == []
    assert rx.analyse(frame, cuts={"heat": [3]}).contradictions == [{"x": [0], "y": [2]}, {"y": [1], "x": [3]}]


def test_rows_that_do_not_count_are_in_no_approximation():
    frame = pd.DataFrame({"a": list("pppq"), "w": [0, 1, 1, 1], "d": ["y", None, "x", "y"]})
    found = rx.analyse(frame, weight="w", exact=True)
    assert {decision: list(one.upper) for decision, one in found.approximations.items()} == {"x": [2], "y": [3]}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "granular"}, "Did you mean 'granularity'"),
        ({"ignored": "a"}, "Did you mean 'ignore'"),
        ({"method": "approximate"}, "--exact does not"),
        ({"attribute_costs": {"a": 2}}, "--attribute-cost is for approximate reducts"),
        ({"budget": -1}, "budget takes a number, at least 0"),
        ({"budget": 1e-12}, "--method granularity"),
    ],
)
def test_bad_options_name_the_remedy(options, message):
    with pytest.raises(rx.InputError, match=message):
        rx.reducts(pd.DataFrame({"a": list("pq"), "b": list("pq"), "d": list("xy")}), exact=True, **options)
