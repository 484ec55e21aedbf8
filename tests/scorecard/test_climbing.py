import numpy as np
import pytest

from coded_tables import coded, matched, pumps
from roughexpert.plugin import Requirements, RuleSet
from roughexpert.scorecard.climbing import SearchSpace, move, start_from

PRICE = 1.5


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("decision", range(3))
def test_a_climb_ends_where_no_added_threshold_or_dropped_condition_helps(seed, decision):
    table = coded(pumps(200, seed, noise=0.3))
    space = SearchSpace.of(table, table.codes, Requirements(), True, None, 0.0)
    space.price[:] = PRICE
    scratch, draft = space.scratch(), space.draft()
    scratch.scores[:] = scores = (table.decision == decision) - 0.5
    start_from(space, scratch, draft)
    while move(space, scratch, draft, 0):
        pass

    def gain(conditions):
        return scores[matched(table, conditions)].sum()

    rule = RuleSet.of_terms([(space.terms(draft), decision)]).conditions(0)
    assert scratch.inside[: scratch.counts[0]].tolist() == np.flatnonzero(matched(table, rule)).tolist()
    for a in rule if len(rule) > 1 else ():
        assert gain({b: codes for b, codes in rule.items() if b != a}) <= gain(rule) - PRICE
    for a in {0, 1, 3} - set(rule):
        for cut in range(2, table.sizes[a]):
            for side in (range(1, cut), range(cut, table.sizes[a])):
                assert gain({**rule, a: side}) <= gain(rule) + PRICE
