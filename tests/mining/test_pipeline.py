import logging
import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import oracle
import roughexpert as rx
from roughexpert.knowledge.decisions import Calibration
from roughexpert.mining.provenance import settings_in
from roughexpert.plugin import Proposal, RuleSet
from roughexpert.plugin.conformance import TABLES, pumps

ALGORITHMS = ["compact", "hrr", "cerfac", "granularity", "rough-tree"]


def assert_recounts(kb, cases, weight=None):
    """Every stored figure equals a count made one case and one condition at a time."""
    rows = cases.astype(object).where(cases.notna(), None).to_dict("records")
    weights = np.ones(len(cases)) if weight is None else cases[weight].to_numpy()
    truth = cases[kb.decision].to_numpy()
    fits = {
        rule.id: np.array([all(oracle.holds(c, row) for c in rule.conditions) for row in rows]) for rule in kb.rules
    }
    for rule in kb.rules:
        matched = fits[rule.id].copy()
        for earlier in kb.rules:
            if (earlier.layer or 0) < (rule.layer or 0):
                matched &= ~fits[earlier.id]
        support = weights[matched & (truth == rule.decision)].sum()
        assert rule.support == pytest.approx(support)
        assert rule.confidence == pytest.approx(support / weights[matched].sum(), rel=1e-5)
        assert rule.coverage == pytest.approx(support / weights[truth == rule.decision].sum(), rel=1e-5)
    assert {k: o.cases for k, o in kb.target().outcomes.items()} == pytest.approx(
        {k: weights[truth == k].sum() for k in kb.classes}
    )


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_statistic_equals_a_plain_recount(algorithm, exact):
    cases = TABLES["missing cells"]().assign(times=lambda cases: 0.5 + cases.index % 4)
    options = {"min_coverage": 0} if algorithm == "rough-tree" else {}
    kb = rx.mine(cases, "fault", algorithm=algorithm, exact=exact, weight="times", **options)
    assert kb.rules
    assert_recounts(kb, cases, "times")


def test_a_sampled_search_sees_the_rare_class_and_is_counted_on_all_rows(plug):
    seen = []

    def propose(table):
        seen.append(table)
        return Proposal(RuleSet.of([({0: [2]}, 0), ({1: [1, 2]}, 1)]), selected=True, calibrated=True)

    cases = pumps(5000).assign(fault=lambda cases: cases["fault"].mask(cases.index % 1000 == 7, "seizure"))
    kb = rx.mine(cases, algorithm=plug(propose, sample=300), min_confidence=0, min_support=0)
    [table] = seen
    assert 250 < np.count_nonzero(table.origin >= 0) < 450
    assert (table.origin[7::1000] >= 0).all()
    assert table.class_weights[-1] / table.weight.sum() == pytest.approx(0.001, rel=0.2)
    assert_recounts(kb, cases)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_file_and_a_dataframe_give_the_same_bytes(algorithm, tmp_path):
    pumps().to_csv(tmp_path / "cases.csv", index=False)
    rx.mine(tmp_path / "cases.csv", algorithm=algorithm).save(tmp_path / "a.yaml")
    rx.mine(pumps(), algorithm=algorithm).save(tmp_path / "b.yaml")
    assert (tmp_path / "a.yaml").read_bytes() == (tmp_path / "b.yaml").read_bytes()


def test_cases_of_another_type_are_refused_by_name():
    with pytest.raises(rx.InputError, match="DataFrame or the path of a file, not ndarray"):
        rx.mine(pumps().to_numpy())


def test_the_digest_follows_the_cells_and_not_the_order_of_rows():
    cases = pumps()
    swapped = cases.assign(vibration=np.roll(cases["vibration"], 1))
    digests = [rx.mine(table).provenance["digest"] for table in (cases, cases[::-1], swapped, cases[1:])]
    assert digests[0] == digests[1]
    assert len(set(digests)) == 3


def test_the_stored_settings_mine_the_same_again():
    options = {"max_rules": 5, "ignore": "site", "cuts": {"vibration": [1, 2]}, "costs": {"bearing": 3}, "seed": 4}
    kb = rx.mine(pumps(), algorithm="hrr", order={"phase": ["stable", "drifting", "unstable"]}, **options)
    assert rx.mine(pumps(), **vars(settings_in(kb.provenance))) == kb


def test_mined_rules_behave_as_a_sequence():
    rules = rx.mine(pumps()).rules
    assert (rules[-1], rules[1:3]) == (list(rules)[-1], tuple(rules)[1:3])
    assert pickle.loads(pickle.dumps(rules)) == tuple(rules)
    assert not any(rule.hand_written for rule in rules)
    with pytest.raises(IndexError):
        rules[len(rules)]


def test_max_rules_keeps_the_exact_rules_that_decide_most(caplog):
    cases = pd.DataFrame({"a": list("p" * 9 + "q" * 6 + "r" + "s" * 5), "d": list("x" * 9 + "y" * 7 + "z" * 5)})
    with caplog.at_level(logging.WARNING):
        kb = rx.mine(cases, algorithm="cerfac", exact=True, max_rules=2)
    assert [(str(rule.conditions[0]), rule.decision) for rule in kb.rules] == [("a is q", "y"), ("a is s", "z")]
    assert kb.default == "x"
    assert "Of 4 rules" in caplog.text


def test_the_core_enforces_max_length_for_a_plugin_that_knows_nothing_of_it(plug):
    tiny = plug(lambda table: Proposal(RuleSet.of([({1: [3]}, 1), ({1: [1], 2: [1]}, 0)]), selected=True))
    assert [len(rule.conditions) for rule in rx.mine(pumps(), algorithm=tiny, max_length=1).rules] == [1]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_balance_and_costs_raise_the_recall_of_a_rare_fault(algorithm):
    random = np.random.default_rng(0)
    level = random.normal(size=6000)
    cases = pd.DataFrame({"level": level, "fault": np.where(level + random.normal(size=6000) > 2.6, "leak", "none")})
    recalls = [
        rx.evaluate(rx.mine(cases[:3000], algorithm=algorithm, **options), cases[3000:]).per_class["recall"]
        for options in ({}, {"balance": True}, {"costs": {"LEAK": 30}})
    ]
    assert recalls[0]["leak"] < 0.4
    assert min(recall.min() for recall in recalls[1:]) > 0.65


@pytest.mark.parametrize("resolve", ["best", "vote", "score"])
def test_rules_that_learn_noise_by_heart_are_not_confident(plug, resolve):
    def by_heart(table):
        rules = [
            ({0: [code]}, np.bincount(table.decision[rows], table.weight[rows]).argmax())
            for code in np.unique(table.codes[0])
            for rows in [table.codes[0] == code]
        ]
        return Proposal(RuleSet.of(rules, weight=[2.0] * len(rules)), resolve, selected=True)

    random = np.random.default_rng(0)
    cases = pd.DataFrame(
        {"a": [f"v{n}" for n in random.integers(300, size=3000)], "d": random.choice(["x", "y"], 3000)}
    )
    kb = rx.mine(cases[:1500], algorithm=plug(by_heart), min_support=0, min_confidence=0)
    raw, calibrated = (
        rx.Engine(item).predict(cases[1500:])
        for item in (kb.with_decision(replace(kb.target(), calibration=Calibration())), kb)
    )
    assert raw["confidence"].mean() > 0.62
    assert calibrated["confidence"].mean() == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"algorithm": "hr"}, "Did you mean 'hrr'"),
        ({"max_rule": 3}, "Did you mean 'max_rules'"),
        ({"algorithm": "hrr", "budgte": 3}, "Did you mean 'budget'"),
        ({"algorithm": "hrr", "budget": "many"}, "budget takes"),
        ({"max_rules": -1}, "at least 0"),
        ({"costs": {"baering": 2}}, "Did you mean 'bearing'"),
        ({"costs": {"bearing": 0}}, "each a number, above 0"),
        ({"cuts": {"phase": [1]}}, "not among the columns of numbers"),
        ({"cuts": {"vibration": ["low"]}}, "each a number"),
        ({"attribute_costs": {"vibraton": 2}}, "Did you mean 'vibration'"),
        ({"exact": True, "bins": 3}, "--exact cuts no numbers"),
        ({"history": True}, "--history needs the column"),
    ],
)
def test_a_mistaken_option_is_named(options, message):
    with pytest.raises(rx.InputError, match=message):
        rx.mine(pumps(), **options)


@pytest.mark.parametrize(
    "propose",
    [
        lambda table: 1 / 0,
        lambda table: None,
        lambda table: Proposal([1, 2]),
        lambda table: Proposal(RuleSet.of([({9: [1]}, 0)])),
        lambda table: Proposal(RuleSet.of([({1: [99]}, 0)])),
        lambda table: Proposal(RuleSet.of([({1: []}, 0)])),
        lambda table: Proposal(RuleSet.of([({1: [1]}, 7)])),
        lambda table: Proposal(RuleSet.of([({1: [1]}, 0)], layer=[1, 2])),
        lambda table: Proposal(RuleSet.of([({1: [1]}, 0)], weight=[np.nan]), "score"),
        lambda table: Proposal(RuleSet.of([({1: [1]}, 0)]), "score"),
        lambda table: Proposal(RuleSet.of([({1: [1]}, 0)]), "loudest"),
        lambda table: Proposal(RuleSet.of([]), default="bearing"),
        lambda table: Proposal(RuleSet.of([]), findings={"tree": object()}),
        lambda table: Proposal(RuleSet.of_terms([([(1, ((1, 1),)), (1, ((1, 2),))], 0)])),
    ],
)
def test_a_plugin_that_raises_or_returns_nonsense_is_named(plug, propose):
    with pytest.raises(rx.PluginError, match="The algorithm tiny"):
        rx.mine(pumps(), algorithm=plug(propose))


def test_an_artifact_cannot_leave_its_folder_or_replace_the_table(plug, tmp_path):
    pumps().to_csv(tmp_path / "cases.csv", index=False)
    for name, message in [("../out.txt", "plain file name"), ("cases.csv", "also an input")]:
        tiny = plug(lambda table, name=name: Proposal(RuleSet.of([]), artifacts={name: lambda: "text"}))
        with pytest.raises(rx.InputError, match=message):
            rx.mine(tmp_path / "cases.csv", algorithm=tiny, artifacts=tmp_path)
