"""Knowledge bases past each limit of durable-rules still match exactly the rules that they should."""

import gc
import random
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

import oracle
from roughexpert.inference import durable, shards
from roughexpert.inference.durable import Matcher
from roughexpert.inference.engine import Engine
from roughexpert.inference.program import UNKNOWN
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.rules import Bounds, Condition, Rule
from roughexpert.knowledge.scale import runs_of
from strategies import frame, knowledge_base, mined


def voting(premises, labels=()):
    """Every rule votes, so that the table kernel's decision and confidence depend on each match."""
    names = dict.fromkeys(test.attribute for premise in premises for test in premise)
    attributes = {name: Attribute(name, "category" if labels else "number", tuple(labels)) for name in names}
    rules = [mined(Rule(f"R{r}", tuple(tests), "d", "ab"[r % 2], 1 + r % 7, 0.9)) for r, tests in enumerate(premises)]
    return knowledge_base("d", attributes | {"d": Attribute("d", "category", ("a", "b"))}, tuple(rules), "vote", "b")


def above(name, bound):
    return Condition(name, bounds=(Bounds(above=bound),))


def column(cells):
    return [{"x": cell} for cell in cells]


def overlapping_ranges():
    return voting([[above("x", i)] for i in range(700)]), column([-1, 0, 63, 64.5, 65, 511, 699, 700, None])


def shared_choices():
    return voting([[Condition("x", (0, i, i + 300))] for i in range(1, 300)]), column([0, 1, 299, 301, 0.5, None])


def many_tests_under_one_node():
    labels = [f"v{i}" for i in range(1200)]
    return voting([[Condition("x", (label,))] for label in labels], labels), column([*labels[::97], "new", None])


def many_values_in_one_choice():
    labels = [f"v{i}" for i in range(2400)]
    tests = [Condition("x", tuple(labels[::2])), Condition("x", tuple(labels[::3]), negated=True)]
    return voting([[test] for test in tests], labels), column([*labels[::37], labels[-2], "new", None])


def many_ranges_in_one_choice():
    ranges = tuple(Bounds(at_least=4 * i, below=4 * i + 2) for i in range(200))
    premises = [[Condition("x", bounds=ranges)], [Condition("x", tuple(range(1, 800, 4)))]]
    return voting(premises), column([0, 1, 2, 3, 400, 401.5, 797, 798, 1000])


def identical_rules():
    return voting([[above("x", 1)]] * 600), column([1, 2])


def many_rules():
    premises = [[Condition("x", (i % 70,)), above("y", i // 70)] for i in range(4900)]
    return voting(premises), [{"x": x, "y": y} for x in (0, 69, 70) for y in (0, 35, 70, None)]


def many_choices_in_one_rule():
    case = {f"x{a}": 1 for a in range(40)}
    premises = [[Condition(name, (1, 3), (Bounds(above=5),)) for name in case]]
    return voting(premises), [case, *(case | {name: cell} for name in case for cell in (2, 6))]


def many_attributes():
    case = {f"x{a}": 1 for a in range(600)}
    premises = [[above(name, 0) for name in case], *([above(name, 0)] for name in case)]
    return voting(premises), [case, case | {"x0": 0}, case | {"x599": None}]


def long_and_colliding_text():
    labels = ["x" * 70_000 + "a", "x" * 70_000 + "b", "costarring", "liquid"]
    premises = [[Condition(name, (label,))] for name in ("costarring", "liquid", "id") for label in labels]
    return voting(premises, labels), [{"costarring": a, "liquid": b, "id": a} for a in labels for b in labels]


def only_missing():
    return voting([[Condition("x", missing=True)], [Condition("x", negated=True)]]), column([None, 1, None, None])


@pytest.mark.parametrize(
    "build",
    [
        overlapping_ranges,
        shared_choices,
        many_tests_under_one_node,
        many_values_in_one_choice,
        many_ranges_in_one_choice,
        identical_rules,
        many_rules,
        many_choices_in_one_rule,
        many_attributes,
        long_and_colliding_text,
        only_missing,
    ],
)
def test_past_each_limit(build):
    kb, cases = build()
    with Engine(kb) as engine:
        for case, row in zip(cases, engine.predict(frame(cases)).itertuples(), strict=True):
            expected, found = oracle.diagnose(kb, oracle.sound(kb, case)[0]), engine.diagnose(case)
            assert sorted(rule.id for rule in found.fired) == sorted(expected.fired)
            assert found.decision == row.decision == expected.decision
            assert not expected.fired or found.unknown or row.confidence == pytest.approx(expected.confidence)


def random_rules(draw, count, attributes=6, codes=8, longest=4):
    def term(a):
        if draw.random() < 0.3:
            return a, runs_of(draw.sample(range(codes), draw.randint(0, codes)))
        first = draw.randrange(codes)
        return a, ((first, draw.choice([first, codes - 1, draw.randint(first, codes - 1)])),)

    longest = min(longest, attributes)
    return [tuple(map(term, draw.sample(range(attributes), draw.randint(0, longest)))) for _ in range(count)]


def random_cases(draw, count, attributes=6, codes=8):
    return [[draw.randint(UNKNOWN, codes - 1) for _ in range(attributes)] for _ in range(count)]


def plainly(rules, case):
    return [r for r, terms in enumerate(rules) if all(any(i <= case[a] <= j for i, j in runs) for a, runs in terms)]


@given(
    st.randoms(use_true_random=True),
    st.sampled_from([0, 1, 30, 300, 700]),
    st.sampled_from([1, 3, 20]),
    st.sampled_from([2, 6, 90]),
    st.sampled_from([2, 4, 16]),
)
def test_random_rules(draw, count, attributes, codes, longest):
    rules = random_rules(draw, count, attributes, codes, longest)
    matcher = Matcher(rules, [codes - 1] * attributes)
    for case in random_cases(draw, 10, attributes, codes):
        assert matcher.match(case) == plainly(rules, case)


def test_four_threads_share_matchers_that_have_room_for_only_some_shards(monkeypatch):
    monkeypatch.setattr(durable, "MAX_LIVE", 300)
    draw = random.Random(0)
    rules, cases = random_rules(draw, 500), random_cases(draw, 60)
    expected, shared = [plainly(rules, case) for case in cases], Matcher(rules, [7] * 6)

    def work(thread):
        matcher = shared if thread else Matcher(rules, [7] * 6)
        for _ in range(2):
            assert [matcher.match(case) for case in cases] == expected
            matcher.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))


@given(
    st.randoms(use_true_random=True), st.sampled_from([(2, 300), (8, 4), (12, 30)]), st.sampled_from([0, 100, 10_000])
)
def test_guards_lose_no_rule(draw, shape, room):
    rules = random_rules(draw, 150, *shape)
    with (
        patch.multiple(shards, MAX_CLAUSES=8, SMALLEST_GUARDED=4, DEEPEST_GUARD=2),
        patch.object(durable, "MAX_LIVE", room),
    ):
        matcher = Matcher(rules, [shape[1] - 1] * shape[0])
        for case in random_cases(draw, 5, *shape):
            assert matcher.match(case) == plainly(rules, case)


def test_an_interrupted_case_does_not_reach_the_next(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    matcher = Matcher([((0, ((1, 1),)),), ((0, ((1, 2),)),)], [3])
    assert matcher.match([1]) == [0, 1]
    with monkeypatch.context() as patched:
        patched.setattr(durable, "_next_action", interrupt)
        with pytest.raises(KeyboardInterrupt):
            matcher.match([1])
    assert matcher.match([2]) == [1]


def test_a_dropped_matcher_frees_its_rulesets(monkeypatch):
    freed, delete = [], durable._engine.delete_ruleset
    matcher = Matcher([((0, ((1, 1),)),)], [3])
    assert matcher.match([2]) == []
    gc.collect()
    monkeypatch.setattr(durable._engine, "delete_ruleset", lambda handle: freed.append(delete(handle)))
    del matcher
    assert len(freed) == 1
