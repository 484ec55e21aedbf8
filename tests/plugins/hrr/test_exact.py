import io
from itertools import combinations, product

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import roughexpert as rx
from granularity_oracle import coded, frames
from roughexpert.plugin import Brief, BudgetError
from roughexpert_hrr.algorithm import HierarchicalReduction, Options
from roughexpert_hrr.clustering import clustering_constraints
from roughexpert_hrr.extraction import extract
from roughexpert_hrr.published import PureValues
from roughexpert_hrr.reduction import reduce_rules


def read(text):
    return pd.read_csv(io.StringIO(text.replace(" ", "\n")))


SYMBOLIC = read("a,b,c,d 1,0,2,1 2,0,3,1 1,2,1,1 2,1,3,0 1,0,3,0")
CONTINUOUS = read("a,b,d 0.8,2,1 1,0.5,0 1.3,3,0 1.4,1,1 1.4,2,0 1.3,1,1 1.6,3,1 4,3,1")
XOR = pd.DataFrame([(a, b, c, a ^ b) for a, b, c in product((0, 1), repeat=3)], columns=list("abcd"))


def propose(frame):
    return HierarchicalReduction().propose(coded(frame.assign(w=1)), Options(), Brief(exact=True))


def hierarchies(frame, max_length=1):
    table = coded(frame if "w" in frame else frame.assign(w=1))
    extracted = extract(table, PureValues(max_length, 10_000))
    return table, extracted, reduce_rules(table, extracted)


def in_words(table, hierarchy):
    def words(rule):
        tests = (f"{table.names[a]}={','.join(map(table.scales[a].label, codes))}" for a, codes in rule.tests)
        return f"{' '.join(tests)}>{table.classes[rule.decision]}"

    return [set(map(words, layer)) for layer in hierarchy.layers]


def verdicts(hierarchy, row):
    """The decisions of the first layer that matches a row of codes."""
    for layer in hierarchy.layers:
        if found := {rule.decision for rule in layer if all(row[a] in codes for a, codes in rule.tests)}:
            return found
    return {hierarchy.default}


def plain_layers(table, max_length):
    rows, layers = list(zip(table.codes.T.tolist(), table.decision.tolist(), strict=True)), []
    while len({decision for _, decision in rows}) > 1:
        layer, matched = set(), []
        for length in range(1, max_length + 1):
            for attributes, (row, decision) in product(combinations(range(len(table.scales)), length), rows):
                if all(d == decision for other, d in rows if all(other[a] == row[a] for a in attributes)):
                    layer.add((tuple((a, (row[a],)) for a in attributes), decision))
                    matched.append(row)
            if layer:
                break
        if not layer:
            break
        layers.append(layer)
        rows = [(row, decision) for row, decision in rows if row not in matched]
    return layers, [row for row, _ in rows]


def test_the_symbolic_example_gives_the_published_layers():
    table, extracted, reduced = hierarchies(SYMBOLIC)
    assert in_words(table, extracted) == [{"b=2>1", "c=1>1", "c=2>1", "b=1>0"}, {"a=2>1", "a=1>0"}]
    assert in_words(table, reduced) == [{"c=1,2>1", "b=1>0"}, {"a=2>1", "a=1>0"}]


def test_the_symbolic_example_gives_the_published_constraints_and_equivalent_table():
    proposal = propose(SYMBOLIC)
    assert proposal.findings["Clustering constraints"] == {"a": ["1", "2"], "b": ["0, 2", "1"], "c": ["1, 2", "3"]}
    assert proposal.artifacts["equivalent-table.csv"]().to_numpy().tolist() == [
        [1, 1, 1, 1, 2, "1 3"],
        [2, 1, 2, 1, 1, "2"],
        [2, 2, 2, 0, 1, "4"],
        [1, 1, 2, 0, 1, "5"],
    ]


def test_the_continuous_example_ends_in_a_default_and_three_rows():
    table, _, reduced = hierarchies(CONTINUOUS)
    assert in_words(table, reduced) == [{"a=0.8,1.6,4>1", "b=1>1"}]
    assert table.classes[reduced.default] == 0
    assert propose(CONTINUOUS).artifacts["equivalent-table.csv"]()["rows"].tolist() == ["1 7 8", "2 3 5", "4 6"]


def test_a_stall_keeps_its_rules_and_reports_the_special_samples(caplog):
    stalled = pd.concat([XOR.assign(e="on"), XOR.assign(e="off", d=2), XOR[XOR.d == 1].assign(e="on")])
    kb = rx.mine(stalled, target="d", algorithm="hrr", exact=True)
    assert [(str(rule.conditions[0]), rule.decision) for rule in kb.rules] == [("e is off", 2)]
    assert (kb.default, kb.resolve) == (1, "best")
    assert "12 special samples" in caplog.text


def test_pairs_solve_xor_and_leave_the_other_attribute_redundant():
    assert not rx.mine(XOR, algorithm="hrr", exact=True).rules
    kb = rx.mine(XOR, algorithm="hrr", exact=True, max_length=2)
    assert rx.Engine(kb).predict(XOR)["decision"].tolist() == XOR["d"].tolist()
    assert {condition.attribute for rule in kb.rules for condition in rule.conditions} == {"a", "b"}


def test_combinations_stop_at_the_budget():
    with pytest.raises(BudgetError, match="Raise the option budget, or lower max_length"):
        rx.mine(XOR, algorithm="hrr", exact=True, max_length=2, budget=2)


@given(frames(), st.integers(1, 3))
def test_extraction_equals_its_definition(frame, max_length):
    table, extracted, _ = hierarchies(frame, max_length)
    layers, left = plain_layers(table, max_length)
    assert list(map(set, extracted.layers)) == layers
    rest = table.take([row in left for row in table.codes.T.tolist()]) if left else table
    assert extracted.default == rest.majority
    assert extracted.special == pytest.approx(rest.weight.sum() if left and len(set(rest.decision)) > 1 else 0)


@settings(max_examples=300)
@given(frames(most_rows=40), st.integers(1, 3))
def test_reduction_changes_no_decision(frame, max_length):
    table, extracted, reduced = hierarchies(frame, max_length)
    assert len(reduced) <= len(extracted)
    for row in table.codes.T.tolist():
        assert verdicts(reduced, row) == verdicts(extracted, row)
        assert len(verdicts(reduced, row)) == 1


@given(frames(most_rows=40))
def test_reduction_leaves_no_rule_to_merge_or_drop(frame):
    table, _, reduced = hierarchies(frame)
    rows = table.codes.T.tolist()
    for layer in reduced.layers:
        assert len({(rule.tests[0][0], rule.decision) for rule in layer}) == len(layer)
        firing = [[rule for rule in layer if row[rule.tests[0][0]] in rule.tests[0][1]] for row in rows]
        assert all([rule] in firing for rule in layer)
        rows = [row for row, fired in zip(rows, firing, strict=True) if not fired]


@given(frames(), st.integers(1, 2))
def test_rows_that_the_constraints_make_equal_get_one_decision(frame, max_length):
    table, _, reduced = hierarchies(frame, max_length)
    constraints, seen = clustering_constraints(table, reduced), {}
    for row in table.codes.T.tolist():
        key = tuple(next(n for n, c in enumerate(clusters) if row[a] in c) for a, clusters in constraints.items())
        assert seen.setdefault(key, verdicts(reduced, row)) == verdicts(reduced, row)


@given(frames(), st.integers(1, 2))
def test_the_knowledge_base_is_right_on_every_classified_row(frame, max_length):
    table = coded(frame)
    special = plain_layers(table, max_length)[1]
    classified = [table.codes[:, row].tolist() not in special for row in table.origin]
    kb = rx.mine(frame, target="d", weight="w", algorithm="hrr", exact=True, max_length=max_length)
    assert rx.Engine(kb).predict(frame)["decision"][classified].tolist() == frame["d"][classified].tolist()
