from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import roughexpert as rx
from granularity_oracle import coded, frames
from roughexpert.plugin import Brief, BudgetError, InputError
from roughexpert_rough_tree.algorithm import RoughTree
from roughexpert_rough_tree.dynamic import dynamic_reducts, subtables
from roughexpert_rough_tree.growth import Limits, TreeGrower
from roughexpert_rough_tree.options import Options
from roughexpert_rough_tree.sampling import first_sample, until_stable
from roughexpert_rough_tree.tree import lines

CASES = pd.read_csv(Path(__file__).parents[3] / "knowledge_bases/rotating-machinery/cases.csv")
TABLE = coded(CASES.drop(columns="object").rename(columns={"count": "w", "D": "d"}))
PUBLISHED = Limits(0.5, 0.3, None)


def mine(**options):
    return rx.mine(CASES, target="D", weight="count", ignore=["object"], algorithm="rough-tree", exact=True, **options)


def rounds_from(rows):
    rng = np.random.default_rng(0)
    return until_stable(TABLE, first_sample(TABLE, rows, rng), PUBLISHED, 1, rng)[0]


def named(reducts):
    return {"".join(str(a + 1) for a in reduct) for reduct in reducts}


def printed(sample, levels):
    return list(lines(TABLE, TreeGrower(TABLE, sample.inside, PUBLISHED).whole(levels)))


def test_the_first_published_sample_has_no_stable_tree():
    first = rounds_from([3, 4, 5, 6])[0]
    assert (named(first.reducts), first.core, first.stable) == ({"25", "135", "345"}, {4}, [])
    assert first.dependency[:4].round(3).tolist() == [0, 0.644, 0.658, 0]
    assert named(first.orders()) == {"52", "531", "534"}
    assert printed(first, (4, 2, 0)) == [
        "C5 is 0 -> 1 (confidence 0.57, coverage 1.00) *",
        "|  C3 is 0 -> 0 (confidence 0.69, coverage 0.64) *",
        "|  |  C1 is 0 -> 0 (confidence 1.00, coverage 0.64) *",
        "|  |  C1 is 1 -> 1 (confidence 1.00, coverage 0.34) *",
        "|  C3 is 1 -> 1 (confidence 1.00, coverage 0.66) *",
        "|  |  C1 is 0 -> 1 (confidence 1.00, coverage 0.66) *",
        "C5 is 1 -> 0 (confidence 1.00, coverage 0.36) *",
        "|  C3 is 0 -> 0 (confidence 1.00, coverage 0.36) *",
        "|  |  C1 is 1 -> 0 (confidence 1.00, coverage 0.36) *",
    ]


def test_in_the_second_published_sample_the_trees_with_c3_are_stable():
    [second] = rounds_from([2, 3, 4, 5, 6])
    assert named(second.reducts) == {"125", "135", "235", "245", "345"}
    assert named(second.stable) == {"531", "532", "534"}
    assert "|  C3 is 1 -> 1 (confidence 1.00, coverage 0.46) *" in printed(second, (4, 2, 0))


def test_the_whole_table_keeps_every_tree():
    [whole] = rounds_from(range(1, 7))
    assert named(whole.reducts) == {"135", "235", "345"}
    assert len(whole.stable) == 3


def test_the_knowledge_base_counts_on_all_rows_and_diagnoses_them():
    kb = mine(first_sample="3,4,5,6")
    rules = {" and ".join(map(str, rule.conditions)): rule for rule in kb.rules}
    assert (len(kb.rules), kb.resolve) == (18, "best")
    assert rules["C5 is 1 and C3 is 1"].coverage == pytest.approx(52 / 90, abs=1e-6)
    assert CASES["object"][rx.Engine(kb).predict(CASES)["decision"] != CASES["D"]].tolist() == ["X4"]
    kb = mine(first_sample="3,4,5,6", min_coverage=0.1)  # X4's leaf covers too little for the published threshold
    assert rx.Engine(kb).predict(CASES)["decision"].tolist() == CASES["D"].tolist()


def test_findings_and_artifacts_tell_the_rounds():
    proposal = RoughTree().propose(TABLE, Options(first_sample=(3, 4, 5, 6), family=4, epsilon=1), Brief(exact=True))
    files = {name: build() for name, build in proposal.artifacts.items()}
    assert proposal.findings["Samples"] == [
        "4 of 6 distinct rows: 0 of 3 trees stable",
        "5 of 6 distinct rows: 3 of 5 trees stable",
    ]
    assert proposal.findings["Stable reducts"] == ["C1, C3, C5", "C2, C3, C5", "C3, C4, C5"]
    assert files["samples.csv"].to_numpy().tolist() == [[2, 2], [3, 1], [4, 1], [5, 1], [6, 1]]
    assert files["reducts.csv"].iloc[0].tolist() == [1, "C2, C5", "C5, C2", False]
    assert "Tree 3: C5, C3, C4\nC5 is 0 -> 1 (confidence 0.57, coverage 0.54) *\n" in files["trees.txt"]
    assert set(files["dynamic-reducts.csv"]["reduct"]) == {"C1, C3, C5", "C2, C3, C5", "C3, C4, C5"}


@pytest.mark.parametrize("row", [0, 7, -1])
def test_a_first_sample_outside_the_table_is_refused(row):
    with pytest.raises(InputError, match=f"names row {row}, but the rows are 1 to 6"):
        mine(first_sample=[2, row])


@pytest.mark.parametrize(("budget", "search"), [(1e-9, "all reducts"), (5e-6, "one tree for each reduct")])
def test_each_search_stops_at_the_budget(budget, search):
    with pytest.raises(BudgetError, match=f"{search} stopped unfinished.*budget"):
        mine(first_sample="3,4,5,6", budget=budget)


def test_thresholds_that_no_node_meets_are_explained(caplog):
    assert not mine(min_confidence=1, min_coverage=1).rules
    assert "Lower the option min_coverage" in caplog.text


def exact_rows(table):
    weights = (Fraction(weight).limit_denominator(1000) for weight in table.weight.tolist())
    return list(zip(table.codes.T.tolist(), table.decision.tolist(), weights, strict=True))


def totals(rows):
    found = Counter()
    for _, decision, weight in rows:
        found[decision] += weight
    return found


def classes(rows, attributes):
    found = defaultdict(list)
    for row in rows:
        found[tuple((a, row[0][a]) for a in attributes)].append(row)
    return dict(sorted(found.items()))


def plain_reducts(rows):
    every = range(len(rows[0][0]))
    pairs = [{a for a in every if x[a] != y[a]} for (x, d, _), (y, e, _) in combinations(rows, 2) if d != e and x != y]
    found = []
    for chosen in (chosen for size in range(len(every) + 1) for chosen in combinations(every, size)):
        if all(pair & set(chosen) for pair in pairs) and not any(set(smaller) <= set(chosen) for smaller in found):
            found.append(chosen)
    return found


def plain_trees(sample, limits):
    """For each tree's levels, its rules as (confidence, coverage, decision) by conditions, shortest first."""
    reducts, whole, trees = plain_reducts(sample), totals(sample), {}
    least = Fraction(str(limits.confidence)), Fraction(str(limits.coverage))

    def rank(a):
        pure = [held for held in map(totals, classes(sample, [a]).values()) if len(held) == 1]
        return not all(a in r for r in reducts), -max((w / whole[d] for h in pure for d, w in h.items()), default=0), a

    for reduct in reducts:
        levels = tuple(sorted(reduct, key=rank))
        trees[levels] = {}
        for depth in range(1, len(levels[: limits.length]) + 1):
            for conditions, rows in classes(sample, levels[:depth]).items():
                held = totals(rows)
                offers = [(w / held.total(), w / whole[d], d) for d, w in sorted(held.items())]
                if offers := [offer for offer in offers if offer[0] >= least[0] and offer[1] >= least[1]]:
                    trees[levels][conditions] = max(offers, key=lambda offer: offer[:2])
    return trees


def diagnosis(rules, codes):
    fired = [rule for conditions, rule in rules.items() if all(codes[a] == code for a, code in conditions)]
    return max(fired, key=lambda rule: rule[:2])[2] if fired else None


@settings(max_examples=150)
@given(
    frames(most_rows=16, most_attributes=5),
    st.builds(Limits, st.sampled_from([0.5, 0, 0.8]), st.sampled_from([0.3, 0, 0.1]), st.sampled_from([None, 1, 2])),
    st.integers(0, 5),
)
def test_the_loop_equals_its_definition(frame, limits, seed):
    table, rng = coded(frame), np.random.default_rng(seed)
    rounds, rules = until_stable(table, first_sample(table, None, rng), limits, 1, rng)
    rows, before = exact_rows(table), np.zeros(len(table), np.bool_)
    for each in rounds:
        assert (each.inside >= before).all()
        assert (~each.inside).sum() == (~before).sum() // 2
        before, others = each.inside, [rows[r] for r in np.flatnonzero(~each.inside)]
        trees = plain_trees([rows[r] for r in np.flatnonzero(each.inside)], limits)
        stable = [levels for levels, own in trees.items() if all(diagnosis(own, x) == d for x, d, _ in others)]
        assert (sorted(each.orders()), each.stable) == (sorted(trees), sorted(stable))
        assert bool(stable) == (each is rounds[-1])
    merged = {(conditions, rule[2]) for levels in stable for conditions, rule in trees[levels].items()}
    found = [(tuple((a, c) for a, [c] in rules.conditions(r).items()), rules.decision[r]) for r in range(len(rules))]
    assert sorted(found) == sorted(merged)


@given(frames(most_rows=14, most_attributes=5), st.sampled_from([0, 0.2, 0.5, 1]))
def test_dynamic_reducts_equal_their_definition(frame, epsilon):
    table = coded(frame)
    rows, family = exact_rows(table), list(subtables(len(table), 5, seed=3))
    assert all(len(table) <= 2 * len(set(member)) for member in family)
    times = Counter(reduct for member in family for reduct in plain_reducts([rows[r] for r in member]))
    expected = {r: times[r] / 5 for r in plain_reducts(rows) if times[r] >= 5 * (1 - Fraction(str(epsilon)))}
    assert dynamic_reducts(table, 5, epsilon, 1, seed=3) == expected
