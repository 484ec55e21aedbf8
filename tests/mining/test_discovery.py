"""The search for formulas finds planted ones, and nothing where there are none."""

import numpy as np
import pandas as pd
import pytest

from roughexpert.mining.discovery import boosting, screening
from roughexpert.mining.discovery.candidates import Number, attribute_for, candidates
from roughexpert.mining.discovery.sample import FOLDS, MOST_COMMON, ROWS, sample_of
from roughexpert.mining.discovery.selection import discovered
from roughexpert.mining.pipeline import study_of
from roughexpert.mining.settings import Settings
from roughexpert.tables.formulas import column_of


def table(truth, rows=600, names="abcde", noise=0.0, seed=0):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.uniform(1, 10, (rows, len(names))).round(2), columns=list(names))
    return frame.assign(fault=np.where(truth(frame) ^ (random.random(rows) < noise), "bad", "ok"))


def found(frame, **options):
    return discovered(study_of(frame, Settings.of(**options)))


def formulas(frame, **options):
    return [attribute.formula for attribute in found(frame, **options)]


@pytest.mark.parametrize("noise", [0, 0.03])
@pytest.mark.parametrize(
    ("truth", "expected"),
    [
        (lambda t: t.a * t.b > 40, {"a * b"}),
        (lambda t: (t.a * t.b > 60) | (t.a * t.b < 10), {"a * b"}),
        (lambda t: (t.a * t.b > 30) & (t.c > 4), {"a * b"}),
        (lambda t: t.a / t.b > 1.7, {"a / b", "b / a"}),
        (lambda t: t.a - t.b > 3, {"a - b", "b - a"}),
        (lambda t: t.a > t.b, {"a - b", "b - a"}),
        (lambda t: t.a / (t.a + t.b + t.d) > 0.4, {"100 * a / (a + b + d)"}),
        (lambda t: t.c / t.sum(axis=1) > 0.25, {"100 * c / (a + b + c + d + e)"}),
    ],
)
def test_a_planted_formula_is_found_alone(truth, expected, noise):
    (formula,) = formulas(table(truth, noise=noise))
    assert formula in expected


@pytest.mark.parametrize("rows", [60, 200, 1500])
@pytest.mark.parametrize(
    ("truth", "noise"),
    [
        (lambda t: t.a > 0, 0.5),
        (lambda t: t.a > 6.3, 0),
        (lambda t: t.a > 6.3, 0.1),
        (lambda t: (t.a > 4) & (t.b > 5), 0),
        (lambda t: (t.a > 8) | (t.b < 3), 0.05),
    ],
)
def test_noise_and_plain_thresholds_give_no_formula(truth, noise, rows):
    assert [formulas(table(truth, rows, noise=noise, seed=seed)) for seed in range(5)] == [[]] * 5


def test_a_rise_in_temperature_is_found_among_many_columns_that_each_say_nothing():
    frame = table(lambda t: t.x0 > 0, 800, [f"x{i}" for i in range(200)])
    random = np.random.default_rng(1)
    inlet, rise = random.normal(330, 30, 800).round(1), random.normal(10, 1.5, 800).round(1)
    frame.insert(50, "Inlet [K]", inlet)
    frame.insert(150, "Outlet [K]", inlet + rise)
    (attribute,) = found(frame.assign(fault=rise > 11))
    assert (attribute.name, attribute.unit, attribute.formula) == ("Outlet - Inlet", "K", "`Outlet [K]` - `Inlet [K]`")


@pytest.mark.parametrize("names", [("a [kW]", "b [bar]"), ("load_kw", "pressure_bar")])
def test_unlike_units_are_never_added_or_subtracted(names):
    frame = table(lambda t: t.a - t.b > 2, names="abc").rename(columns=dict(zip("ab", names, strict=True)))
    assert not any(sign in formula for formula in formulas(frame) for sign in "+-")


def test_a_product_is_named_by_labels_and_has_a_unit():
    frame = table(lambda t: t.a * t.b > 40).rename(columns={"a": "Torque [Nm]", "b": "Speed [m/s]"})
    assert [(item.name, item.unit) for item in found(frame)] == [("Torque × Speed", "Nm·(m/s)")]


def test_blanks_zeros_and_infinities_do_not_hide_a_formula():
    frame = table(lambda t: t.a * t.b > 40, 1000)
    frame.loc[::15, "a"], frame.loc[::4, "c"], frame.loc[::50, "d"], frame["e"] = np.nan, 0, np.inf, np.nan
    assert formulas(frame) == ["a * b"]


def test_a_formula_that_a_column_holds_already_is_not_found_again():
    frame = table(lambda t: t.a * t.b > 40)
    frame.insert(0, "area", frame.a * frame.b)
    assert formulas(frame) == []


@pytest.mark.parametrize("options", [{"cuts": {"A": [5]}}, {"monotone": {"a": "up"}, "normal": "ok"}])
def test_no_formula_gets_round_what_the_user_fixed(options):
    assert not any("a" in item.operands for item in found(table(lambda t: t.a * t.b > 40), **options))


def test_repeated_visits_are_not_separate_evidence():
    for seed in range(5):
        patients = table(lambda t: t.a > 0, 30, noise=0.5, seed=seed).rename_axis("who").reset_index()
        visits = patients.loc[patients.index.repeat(20)].reset_index(drop=True)
        visits[list("abcde")] += np.random.default_rng(seed).normal(0, 0.1, (600, 5))
        assert formulas(visits, group="who") == []


def test_the_sample_ignores_the_order_of_rows_and_takes_copies_as_weights():
    frame = table(lambda t: t.a > 6, 90).assign(n=np.arange(90) % 3 + 1)
    copied = frame.loc[frame.index.repeat(frame.n)].drop(columns="n").sample(frac=1, random_state=0)
    studies = study_of(frame, Settings.of(weight="n")), study_of(copied, Settings.of())
    first, second = ((s.cases.columns[0].cells[sample_of(s).rows], sample_of(s).weight) for s in studies)
    np.testing.assert_allclose(first, second)


def test_the_sample_is_bounded_and_keeps_a_rare_class_whole():
    even, rare = (table(lambda t, cut=cut: t.a > cut, 30_000) for cut in (5.5, 9.9))
    assert len(sample_of(study_of(even, Settings.of())).rows) < 1.05 * ROWS
    counts = np.bincount(sample_of(study_of(rare, Settings.of())).decision)
    assert counts.tolist() == [MOST_COMMON, (rare.fault == "bad").sum()]


@pytest.fixture(params=[2, 3])
def small(request):
    frame = table(lambda t: t.a * t.b > 30, 150, "abc", noise=0.1)
    frame.loc[::9, "c"] = np.nan
    frame.loc[(frame.c > 8) & (request.param == 3), "fault"] = "worn"
    study = study_of(frame, Settings.of())
    sample = sample_of(study)
    return study, sample, [sample.binned(column) for column in study.cases.columns]


def worth(gradient, hessian):
    return gradient.sum() ** 2 / (hessian.sum() + boosting.RIDGE)


def tree_steps(columns, gradient, hessian, here, depth):
    """Each row's step from a greedy tree on the rows `here`, and whether that has a split."""
    best, split = worth(gradient[here], hessian[here]) + boosting.LEAST_GAIN, None
    for left in (bins <= last for bins in columns for last in range(bins.max() if depth else 0)):
        both = sum(worth(gradient[here & side], hessian[here & side]) for side in (left, ~left))
        if both > best + 1e-9:
            best, split = both, left
    if split is None:
        step = boosting.LEARNING_RATE * gradient[here].sum() / (hessian[here].sum() + boosting.RIDGE)
        return here * np.clip(step, -boosting.LONGEST_STEP, boosting.LONGEST_STEP), False
    return sum(tree_steps(columns, gradient, hessian, here & side, depth - 1)[0] for side in (split, ~split)), True


def test_the_baseline_is_gradient_boosting(small, monkeypatch):
    _, sample, columns = small
    monkeypatch.setattr(boosting, "POWERS", np.ones(1))
    expected = np.empty((sample.classes, len(sample.rows)))
    for fold in range(FOLDS):
        weight = sample.weight * (sample.fold != fold)
        odds = np.repeat(np.bincount(sample.decision, weight)[:, None] + 0.5, len(weight), axis=1)
        growing = [1] if sample.classes == 2 else list(range(sample.classes))
        for _ in range(boosting.TREES if sample.classes == 2 else boosting.FEWEST_ROUNDS):
            for k in list(growing):
                chance = odds[k] / odds.sum(axis=0)
                error = (sample.decision == k) - chance
                active = weight * (abs(error) > boosting.LEAST_GRADIENT)
                everywhere = np.ones(len(weight), bool)
                steps, grew = tree_steps(columns, active * error, active * chance * (1 - chance), everywhere, 3)
                odds[k] *= np.exp(steps)
                growing = [other for other in growing if grew or other != k]
        expected[:, weight == 0] = (odds / odds.sum(axis=0))[:, weight == 0]
    np.testing.assert_allclose(boosting.cross_validated(columns, sample).chances, expected)


def test_the_screen_scores_the_best_threshold_on_the_other_folds(small):
    study, sample, columns = small
    numbers = [Number.of(c.attribute, (c.cells[sample.rows] * 4).round()) for c in study.cases.columns]
    pool = candidates(numbers, [0, 1, 2])
    errors = screening.errors_of(boosting.cross_validated(columns, sample).chances, sample)
    gains = screening.screened(numbers, pool, errors)
    assert len(pool) == 12
    for candidate, found_gains in zip(pool, gains.T, strict=True):
        inputs = {number.attribute.name: number.values[errors.rows] for number in numbers}
        values = column_of(attribute_for(candidate, numbers).expression, inputs)
        for fold in range(FOLDS):
            counted = [(errors.folds != fold) & (values == values) & (errors.classes == k) for k in range(3)]

            def summed(side, counted=counted):
                return sum(
                    worth(errors.gradients.real[own & side], errors.gradients.imag[own & side]) for own in counted
                )

            best = max(summed(values <= cut) + summed(~(values <= cut)) for cut in values[errors.probes])
            assert found_gains[fold] == pytest.approx(max(best - summed(True), 0) / 2)
