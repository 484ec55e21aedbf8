import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.scale import Scale
from roughexpert.runtime.errors import InputError
from roughexpert.tables.distinct import distinct
from roughexpert.tables.hashing import MOST
from roughexpert.tables.matching import code_column, measurements

NUMBER = Scale(Attribute("x", "number", missing=("-999", "ERR")), (0.0, 1.0, 2.5))
LABELS = [
    Scale(Attribute("x", "category", ("1", "2.5", "007", "AA", "aa", "High", "true", "NA"), missing=("-999",))),
    Scale(Attribute("x", "boolean", (False, True))),
]
NUMBERS = [0, 1, 1.0, -0.0, 2.5, 7, -999, np.inf, np.nan, None]
SPELT = ["1", "1.0", " 2.50", "007", "-999", "err", "NA", "", "?", None]
WORDS = ["AA", "Aa", "aa", "HIGH ", "True", "yes", "never seen before", "\0", "é"]


def coded(cells, scale):
    codes = np.empty(len(cells), np.int32)
    code_column(cells, scale, codes)
    return codes.tolist()


def columns(words):
    texts = SPELT + words
    kinds = [
        (NUMBERS, ["float64", "float32", "Float64", "category"]),
        ([0, 1, 7, -999, None], ["Int16", "int64[pyarrow]"]),
        ([True, False, None], ["boolean", object]),
        (texts, ["str", "string[python]", "category", "large_string[pyarrow]", object]),
        ([*NUMBERS, *texts, True, pd.NA], [object]),
    ]
    return st.one_of(
        st.builds(pd.Series, st.lists(st.sampled_from(cells)), dtype=st.just(dtype))
        for cells, dtypes in kinds
        for dtype in dtypes
    )


@given(columns([]))
def test_numbers_are_coded_as_the_scale_codes_each_cell(cells):
    assert coded(cells, NUMBER) == [NUMBER.code(cell) for cell in cells]
    np.testing.assert_array_equal(measurements(cells, NUMBER), [NUMBER.number(cell) for cell in cells])


@pytest.mark.parametrize("scale", LABELS)
@given(columns(WORDS))
def test_labels_are_coded_as_the_scale_codes_each_cell(scale, cells):
    assert coded(cells, scale) == [scale.code(cell) for cell in cells]


def test_stray_text_is_named_by_column_and_row():
    cells = pd.Series(["1", "high", "2", "high"], index=range(100, 104))
    with pytest.raises(InputError, match=r"'x' takes numbers, but has 'high' in row 102, 'high' in row 104.*--missing"):
        coded(cells, NUMBER)


@given(st.lists(st.none() | st.text("ab\0é", max_size=30), max_size=40), st.integers(0, 9), st.booleans())
def test_distinct_texts_of_sliced_and_chunked_arrays(texts, skipped, doubled):
    cells = pd.Series(texts * 2, dtype="str")[skipped:]
    cells = pd.concat([cells, cells]) if doubled else cells
    found = distinct(cells.array)
    assert len(set(found.values)) == len(found.values)
    assert [None if i < 0 else found.values[i] for i in found.places] == (texts * 2)[skipped:] * (1 + doubled)


@pytest.mark.parametrize("count", [40, MOST, MOST + 1])
def test_texts_that_differ_only_where_the_hash_does_not_look(count):
    texts = [f"{'a' * 10}{n:04}{'z' * 40}" for n in range(count)]
    found = distinct(pd.array(texts * 2, "str"))
    assert (found.values, found.places.tolist()) == (texts, list(range(count)) * 2)
