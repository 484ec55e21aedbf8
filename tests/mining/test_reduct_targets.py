"""Reducts are for one decision."""

import pandas as pd
import pytest

import roughexpert as rx

CASES = pd.DataFrame({"x": list("pqpq"), "y": list("ppqq"), "hot": list("abab"), "loose": list("aabb")})


@pytest.mark.parametrize("job", [rx.reducts, rx.analyse])
def test_several_targets_are_refused(job):
    with pytest.raises(rx.InputError, match="one decision, and -t names 2"):
        job(CASES, ["hot", "loose"], exact=True)


def test_a_list_of_one_target_is_that_target():
    assert rx.reducts(CASES, ["hot"], ignore=["loose"], exact=True) == [("x",)]
