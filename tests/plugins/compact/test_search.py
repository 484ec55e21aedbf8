import numpy as np
import pytest

from coded_tables import coded, matched, pumps
from roughexpert.plugin import Requirements, RuleSet, Scorecard, evidence, match_bits
from roughexpert_compact.climbing import focus
from roughexpert_compact.complexity import ComplexityPenalty
from roughexpert_compact.conditions import HALF
from roughexpert_compact.search import RuleSearch
from roughexpert_compact.teacher import DistillationSet


def search_of(table):
    data = DistillationSet(table, table.codes, evidence(table))
    return RuleSearch(data, ComplexityPenalty(data, None, 1.0), True, None, np.random.default_rng(0), Requirements())


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("decision", range(3))
def test_a_climb_ends_where_no_added_threshold_or_dropped_condition_helps(seed, decision):
    table = coded(pumps(200, seed, noise=0.3))
    search, card = search_of(table), Scorecard(evidence(table))
    gradients, price = card.gradients(decision), search.complexity.price

    def gain(conditions):
        return card.gains(match_bits(table, RuleSet.of([(conditions, decision)])), gradients)[0]

    (found,) = search._climbed(gradients, decision, card.penalty, 1, [])
    rule = RuleSet.of_terms([(search.terms(found), decision)]).conditions(0)
    rows = np.unpackbits(found.bits.view(np.uint8), count=len(table), bitorder="little")
    assert rows.tolist() == matched(table, rule).tolist()
    for a in rule:
        assert gain({b: codes for b, codes in rule.items() if b != a}) < gain(rule) - price + 1e-3
    for a in {0, 1, 3} - set(rule):
        for cut in range(2, table.sizes[a]):
            for side in (range(1, cut), range(cut, table.sizes[a])):
                assert gain({**rule, a: side}) < gain(rule) + price + 1e-3


def test_the_rows_in_focus_are_few_and_their_sums_unbiased():
    scratch, random = search_of(coded(pumps(3000)))._scratch, np.random.default_rng(1)
    gradients, sums = random.random((len(scratch.packed), 2)) ** 6, []
    for phase in np.arange(0.01, 1, 0.02):
        count, unit, _ = focus(gradients, 300, phase, scratch)
        assert count <= 301
        sums.append(np.array(divmod(scratch.packed[:count].sum(), 1 << HALF)) * unit)
    assert np.mean(sums, axis=0) == pytest.approx(gradients.sum(axis=0), rel=0.02)
