import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roughexpert.knowledge.attributes import Attribute
from roughexpert.rough.fuzzy import BLANK, SMOOTHING, SPAN, Neighbourhoods, Rows, positions
from roughexpert.tables.cases import Column

PRIOR = np.array([0.5, 0.3, 0.2])


@st.composite
def problems(draw):
    """Rows, neighbours, sharpnesses and hidden pairs. Attribute 0 is a number, and the others are categories too."""
    random, width = np.random.default_rng(draw(st.integers(0, 1000))), draw(st.integers(1, 4))

    def rows(count):
        placed = random.uniform(0, 1, (width, count))
        placed[1::2] = random.integers(-1, 3, placed[1::2].shape)
        decision = np.sort(random.integers(3, size=count)).astype(np.int32)
        return Rows(placed.astype(np.float32), decision, random.uniform(0.2, 3, count).astype(np.float32))

    own, others = rows(draw(st.integers(1, 5))), rows(draw(st.integers(1, 40)))
    hidden = random.random((len(own), len(others))) < 0.3
    hidden[:, 0] = False
    return own, others, random.uniform(0.1, 4, width), hidden


def slow_memberships(rows, others, sharpness, hidden):
    found = []
    for i, x in enumerate(rows.positions.T.tolist()):
        similar = {
            j: math.prod(math.exp(-s * min(abs(a - b), 1)) for s, a, b in zip(sharpness, x, y, strict=True))
            for j, y in enumerate(others.positions.T.tolist())
            if not hidden[i, j]
        }
        support = SMOOTHING * PRIOR
        for j, similarity in similar.items():
            support[others.decision[j]] += float(others.weight[j]) * similarity / max(similar.values())
        found.append(support / support.sum())
    return np.array(found)


@given(problems())
def test_memberships_losses_and_gradient_follow_the_definition(problem):
    rows, others, sharpness, hidden = problem

    def loss(at):
        return -np.log(slow_memberships(rows, others, at, hidden)[np.arange(len(rows)), rows.decision]).mean()

    fast = Neighbourhoods(rows, others, sharpness, PRIOR, hidden)
    assert fast.memberships() == pytest.approx(slow_memberships(*problem), rel=1e-4)
    assert fast.losses().mean() == pytest.approx(loss(sharpness), rel=1e-4)
    slopes = [(loss(sharpness + step) - loss(sharpness - step)) / 2e-6 for step in 1e-6 * np.eye(len(sharpness))]
    assert fast.gradient() == pytest.approx(slopes, abs=1e-4)


def test_numbers_lie_at_their_weighted_rank():
    column = Column(Attribute("x", "number"), np.array([5, np.inf, np.nan, -1e300, 5, 7]))
    found = positions(column, np.array([1.0, 2, 9, 4, 1, 0]))
    assert found.tolist() == [SPAN * 5 / 8, SPAN * 7 / 8, BLANK, SPAN * 2 / 8, SPAN * 5 / 8, SPAN * 6 / 8]


def test_only_ordered_categories_are_ranked():
    cells, weight = np.array([1, 2, 0, 2], np.int32), np.ones(4)
    assert positions(Column(Attribute("x", "category", ("a", "b")), cells), weight).tolist() == [1, 2, 0, 2]
    ordered = Column(Attribute("x", "category", ("a", "b"), ordered=True), cells)
    assert positions(ordered, weight) == pytest.approx([SPAN / 6, SPAN * 2 / 3, BLANK, SPAN * 2 / 3])
