"""Comparing an exported program with the engine."""

import math

import pandas as pd
import yaml

import roughexpert as rx
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.formulas import parse
from roughexpert.tables.formulas import column_of


def plain(cell):
    return None if pd.isna(cell) else cell


def diagnoses(runner, kb, table):
    """For each decision and row: what the runner gives, and what the engine does, as (decision, status, alarm)."""
    found, several = runner(kb, table), len(kb.decisions) > 1
    fields = ["alarm"] * bool(kb.history) + ["status", "decision"]
    assert list(found) == [f"{item.name}_" * several + field for item in kb.decisions for field in fields]
    for target in kb.decisions:
        expected = rx.Engine(kb).predict(table, target=target.name)
        own = found[[f"{target.name}_" * several + field for field in fields[::-1]]]
        for given_there, row in zip(own.to_numpy().tolist(), expected[fields[::-1]].to_numpy().tolist(), strict=True):
            if given_there[0] is not None and target.attribute.type == "number":
                given_there[0] = float(given_there[0])
            yield tuple(given_there), tuple(map(plain, row))


def agrees(runner, kb, table):
    """The engine's decisions, once the runner has given the very same, with the same statuses."""
    found, expected = zip(*diagnoses(runner, kb, table), strict=True)
    assert found == expected
    return [row[0] for row in expected]


def never_contradicts(runner, kb, table):
    """The runner's answers and the engine's, once each is the same or else more cautious."""
    pairs, caution = list(diagnoses(runner, kb, table)), ["matched", "default", "incomplete", "doubtful"]
    for found, expected in pairs:
        assert found[0] == expected[0] or (found[0] is None and found[1] in caution[2:])
        assert caution.index(found[1]) >= caution.index(expected[1])
    return pairs


def banded(formulas, points, **more):
    """A knowledge base with a decision for each formula, which tells in what band between the points its result is."""
    attributes = {"x": {"type": "number", "limits": [-50, 1e10]}, "y": {"type": "number"}, "z": {"type": "boolean"}}
    rules = []
    for n, formula in enumerate(formulas):
        attributes |= {f"f{n}": {"type": "number", "formula": formula}, f"d{n}": {"type": "category"}}
        for point in sorted(points[n]):
            rules += [
                {"if": {f"f{n}": {kind: point}}, "then": {f"d{n}": f"{kind} {point}"}} for kind in ("below", "at_most")
            ]
        rules.append({"if": {f"f{n}": {"missing": False}}, "then": {f"d{n}": "high"}})
    decisions = {f"d{n}": {} for n in range(len(formulas))}
    return loads(
        yaml.safe_dump({"format": 2, "decisions": decisions, "attributes": attributes, "rules": rules, **more})
    )


def results(formula, table, log=None):
    """The finite results of a formula, to serve as thresholds that it meets exactly."""
    found = column_of(parse(formula), {name: table[name].to_numpy(float) for name in "xyz"}, log)
    return {float(result) for result in found if math.isfinite(result)}
