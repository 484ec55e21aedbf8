from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coded_tables import chances, coded, matched, pumps
from roughexpert.plugin import RuleSet, Scorecard, evidence, fit_weights, match_bits
from roughexpert.scorecard.weights import BASE_PENALTY, MOST_EVIDENCE, PENALTY

TABLE = coded(pumps(150))
LEAKY = RuleSet.of([({2: [1, 4]}, TABLE.classes.index("leak"))])
tests = st.dictionaries(st.sampled_from([2, 4]), st.sets(st.integers(0, 4), min_size=1), min_size=1)
rule_sets = st.lists(st.tuples(tests, st.integers(0, 2)), max_size=6).map(RuleSet.of)


def card_with(rules):
    card = Scorecard(evidence(TABLE))
    return card, [card.add(bits, k) for bits, k in zip(match_bits(TABLE, rules), rules.decision.tolist(), strict=True)]


@given(rule_sets)
def test_fitted_weights_are_a_maximum_of_the_penalised_likelihood(rules):
    weights, base = fit_weights(TABLE, rules)
    residuals = evidence(TABLE).T - TABLE.weight[:, None] * chances(TABLE, rules, weights, base)
    assert residuals.sum(axis=0) == pytest.approx(BASE_PENALTY * base, abs=0.05)
    seen = set()
    for rule, weight in enumerate(weights):
        rows, k = matched(TABLE, rules.conditions(rule)), rules.decision[rule]
        gradient = residuals[rows, k].sum() - PENALTY * weight
        if (k, rows.tobytes()) in seen:
            assert weight == 0
        else:
            assert abs(gradient) < 0.05 if weight > 0 else weight == 0 and gradient < 0.05
        seen.add((k, rows.tobytes()))


def test_loss_doubt_slopes_and_stiffness_follow_their_definitions():
    card, _ = card_with(LEAKY)
    card.settle(100, 1e-6)
    p, k, rows = chances(TABLE, LEAKY, card.weights, card.base), LEAKY.decision[0], matched(TABLE, {2: [1, 4]})
    penalties = PENALTY * card.weights[0] ** 2 / 2 + BASE_PENALTY * (card.base**2).sum() / 2
    hessian = TABLE.weight * p[:, k] * (1 - p[:, k])
    assert card.loss == pytest.approx(penalties - (evidence(TABLE).T * np.log(p)).sum())
    wrong = TABLE.weight * (p.argmax(axis=1) != TABLE.decision)
    brier = TABLE.weight * ((p - np.eye(p.shape[1])[TABLE.decision]) ** 2).sum(axis=1)
    assert card.losses() == pytest.approx(np.array([np.bincount(TABLE.decision, loss) for loss in (wrong, brier / 2)]))
    assert card.gradients(k)[:, 0] == pytest.approx(evidence(TABLE)[k] - TABLE.weight * p[:, k], abs=1e-3)
    assert card.gradients(k)[:, 1] == pytest.approx(hessian)
    assert card.rule_hessians([0])[0] == pytest.approx(hessian[rows].sum() * hessian[~rows].sum() / hessian.sum() + 3)


def test_the_estimated_gain_is_near_the_real_one():
    before, (after, _) = Scorecard(evidence(TABLE)), card_with(LEAKY)
    before.settle(50)
    after.settle(50)
    estimate = before.gains(match_bits(TABLE, LEAKY), before.gradients(LEAKY.decision[0]))[0]
    assert estimate == pytest.approx(before.loss - after.loss, rel=0.5)


def test_a_rule_added_twice_is_one_rule_with_half_the_penalty():
    card, places = card_with(RuleSet.concat([LEAKY, LEAKY]))
    card.settle(300, 1e-5)
    assert places == [0, 0]
    assert card.weights == pytest.approx(fit_weights(TABLE, LEAKY, PENALTY / 2)[0], abs=0.01)


def test_a_copy_changes_alone():
    card, _ = card_with(LEAKY)
    loss, twin = card.loss, card.copy()
    twin.reweigh(0, 0.0)
    assert (card.size, twin.size, card.loss) == (1, 0, loss)


@pytest.mark.parametrize(("factor", "total"), [(1e-6, len(TABLE)), (2, 300), (1e9, MOST_EVIDENCE)])
def test_weights_on_any_scale_are_brought_to_cases(factor, total):
    assert evidence(replace(TABLE, weight=TABLE.weight * factor)).sum() == pytest.approx(total)
