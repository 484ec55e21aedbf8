"""What HRR has to show, in the user's words: a page of findings, and whole tables as artifacts."""

from typing import Any

import pandas as pd

from roughexpert.plugin import Scale, Table, runs_of, text
from roughexpert_hrr.clustering import Constraints
from roughexpert_hrr.hierarchy import Hierarchy, Rule

SHOWN = 12  # findings are saved in the knowledge base, so each list in them is cut to this length


def findings(table: Table, extracted: Hierarchy, reduced: Hierarchy, constraints: Constraints) -> dict[str, Any]:
    def clusters(attribute: int) -> list[str]:
        shown = [_values(table.scales[attribute], codes, SHOWN) for codes in constraints[attribute][:SHOWN]]
        return _and_more(shown, len(constraints[attribute]))

    needed = {name for a in constraints for name in (table.names[a], *table.scales[a].attribute.inputs)}
    layers = [
        f"{len(layer):,} rule{'s' * (len(layer) > 1)} on "
        + ", ".join(_first([table.scales[a].name for a in sorted({a for rule in layer for a, _ in rule.tests})]))
        for layer in reduced.layers
    ]
    return {
        "Rules extracted": len(extracted),
        "Layers": _first(layers),
        "Special samples": int(reduced.special) if reduced.special.is_integer() else round(reduced.special, 6),
        "Redundant attributes": _first(
            [s.name for s in table.scales if s.name not in needed and not s.attribute.inputs]
        ),
        "Clustering constraints": {table.scales[a].name: clusters(a) for a in list(constraints)[: 3 * SHOWN]},
        "meanings": {
            "Rules extracted": "How many rules there were before those that say the same were merged or dropped.",
            "Layers": "The rules are tried one layer at a time, in this order. The first layer with a match decides.",
            "Special samples": f"How many of the {len(table.origin):,} cases that were searched match no rule. They "
            f"get the default, {text(table.classes[reduced.default])}, though their decisions differ."
            if reduced.special
            else "Cases that match no rule and whose decisions differ. The search left none.",
            "Redundant attributes": "No rule uses these, so they need not be measured.",
            "Clustering constraints": "For each attribute in use, the groups of values that the rules treat alike. "
            "It is enough to know the group into which a value falls.",
        },
    }


def constraints_table(table: Table, constraints: Constraints) -> pd.DataFrame:
    """The key to the equivalent table: the values behind each code."""
    rows = [
        (table.scales[a].name, number, _values(table.scales[a], codes))
        for a, clusters in constraints.items()
        for number, codes in enumerate(clusters, 1)
    ]
    return pd.DataFrame(rows, columns=["attribute", "code", "values"])


def rules_table(table: Table, hierarchy: Hierarchy) -> pd.DataFrame:
    def premise(rule: Rule) -> str:
        return " and ".join(str(table.scales[a].condition(runs_of(codes))) for a, codes in rule.tests)

    rows = [
        (number, premise(rule), table.classes[rule.decision])
        for number, layer in enumerate(hierarchy.layers, 1)
        for rule in layer
    ]
    return pd.DataFrame(rows, columns=["layer", "if", "then"])


def _values(scale: Scale, codes: list[int], most: int | None = None) -> str:
    """A cluster in words. Neighbouring intervals read as one."""
    if scale.attribute.type == "number" and not scale.symbols:
        return scale.condition(runs_of(codes)).predicate
    return ", ".join(_and_more([scale.label(code) for code in codes[:most]], len(codes)))


def _first(items: list[str]) -> list[str]:
    return _and_more(items[:SHOWN], len(items))


def _and_more(shown: list[str], count: int) -> list[str]:
    return shown if len(shown) == count else [*shown, f"and {count - len(shown):,} more"]
