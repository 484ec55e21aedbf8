import numpy as np
import pytest

from coded_tables import coded, pumps
from roughexpert.plugin import Brief, Requirements
from roughexpert_compact.model import RuleModel
from roughexpert_compact.refinement import FALSE_ALARM, TOLL, _log
from roughexpert_compact.teacher import DistillationSet


def test_the_quick_logarithm_has_five_digits():
    numbers = np.geomspace(1e-6, 1e6, 999, dtype=np.float32)
    assert [_log(x) for x in numbers] == pytest.approx(np.log(numbers), abs=2e-5)


@pytest.mark.parametrize("floor", [0, 0.9])
@pytest.mark.parametrize("decision", range(3))
def test_a_climbed_rule_meets_its_floor_and_gains_about_what_it_says(decision, floor):
    table = coded(pumps(600, noise=0.2))
    model = RuleModel(DistillationSet.of(table, None), Brief(requirements=Requirements(floor)), None)
    model.set_price(2.0)
    rule, before = model.climb(model.objective(decision), model.space.draft(), 1.0), model.card.loss
    model.card.shift_base(decision, rule.shift)
    model.card.add(rule.extent.bits, decision, rule.weight)
    right = table.decision[np.unpackbits(rule.extent.bits.view(np.uint8), bitorder="little").nonzero()] == decision
    assert right.mean() >= floor
    assert rule.gain == pytest.approx(
        before - model.card.loss - TOLL * len(right) - FALSE_ALARM * sum(~right), rel=0.25
    )
