"""After Cheng, "An incremental reduction approach with variation of attributes", 2016."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from roughexpert.plugin import (
    Algorithm,
    Brief,
    Conflicts,
    Proposal,
    RuleSet,
    Table,
    evidence,
    greedy_reduct,
    option,
    partition,
)
from roughexpert.plugin.toolkit import coarse_codes, groups_of_codes
from roughexpert_granularity.bounds import with_sharp_bounds
from roughexpert_granularity.candidates import short_forms
from roughexpert_granularity.published import shortened_rules
from roughexpert_granularity.variant import tolerant_reduct

USUAL_LENGTH = 5


@dataclass(frozen=True)
class Options:
    max_length: int | None = option(
        None, f"The most conditions in a rule: no limit in exact mode, and otherwise {USUAL_LENGTH}.", at_least=1
    )
    tolerance: float = option(
        0.00001, "Outside exact mode, the share of the conflicts that the reduct may leave.", at_least=0, at_most=1
    )
    budget: float = option(1.0, "In exact mode, the work allowed for the rules; 1 is about a minute's.", at_least=0)


class Granularity(Algorithm):
    """One small set of attributes, chosen by knowledge granularity, and the shortened rules of its classes."""

    name = "granularity"
    options = Options
    variant = "a reduct that tolerates some conflicts, with every short form of its rules as a candidate."
    discretizer = "fine"
    sample = 30_000

    def propose(self, table: Table, options: Options, brief: Brief) -> Proposal:
        return _mine(table, options, brief, None)

    def resume(self, table: Table, options: Options, brief: Brief, previous: Proposal) -> Proposal | None:
        """Start from the stored reduct instead of the core."""
        stored = previous.findings.get("Reduct")
        if not isinstance(stored, list | tuple):
            return None
        positions = {name: a for a, name in enumerate(table.names)}
        start = [positions[name] for name in dict.fromkeys(map(str, stored)) if name in positions]
        return _mine(table, options, brief, start)


def _mine(table: Table, options: Options, brief: Brief, start: list[int] | None) -> Proposal:
    if brief.exact:
        reduct = list(greedy_reduct(table, start))
        rules = shortened_rules(table, reduct, options.budget)
        rules = rules.take(rules.lengths <= (options.max_length or len(reduct)))
    else:
        cases = evidence(table).sum(axis=0)
        fine, groups = table, groups_of_codes(table, cases)
        table = replace(fine, codes=coarse_codes(fine, groups))
        reduct = tolerant_reduct(table, cases, options.tolerance, brief.attribute_costs, start or ())
        boxes = short_forms(table, groups, reduct, cases, options.max_length or USUAL_LENGTH)
        boxes = with_sharp_bounds(fine, cases, boxes)
        rules = RuleSet.of_terms(([(a, ((low, high),)) for a, low, high in spans], k) for spans, k in boxes)
    return Proposal(
        rules,
        resolve="vote",
        findings=_findings(table, reduct, brief.exact),
        artifacts={"reduct.csv": lambda: _steps(table, reduct)},
    )


def _findings(table: Table, reduct: list[int], exact: bool) -> dict[str, Any]:
    whole = Conflicts.of(table)
    left = whole.refined(reduct)
    return {
        "Reduct": [table.names[a] for a in reduct],
        "Attributes left out": len(table.scales) - len(reduct),
        "Relative granularity": {
            "no attribute": float(f"{whole.granularity:.6g}"),
            "the reduct": float(f"{left.granularity:.6g}"),
            "all attributes": float(f"{left.refined(range(len(table.scales))).granularity:.6g}"),
        },
        "meanings": {
            "Reduct": f"These attributes tell the decisions apart {'' if exact else 'nearly '}as well as all of them "
            "together do. The rules use no others.",
            "Attributes left out": "How many attributes are not needed beside those.",
            "Relative granularity": "The chance that two cases look alike on these attributes and yet differ in their "
            f"decision, so 0 is best. Among the {len(table.origin):,} cases that were searched, that is true of "
            f"{_pairs(whole)} with no attribute, and of {_pairs(left)} with the reduct.",
        },
    }


def _pairs(conflicts: Conflicts) -> str:
    if not conflicts.count:
        return "no pair"
    share = conflicts.granularity
    return f"{share:.0%} of pairs" if share >= 0.01 else f"1 pair in {float(f'{1 / share:.2g}'):,.0f}"


def _steps(table: Table, reduct: list[int]) -> pd.DataFrame:
    """Each attribute of the reduct, with the figures of the set that ends with it."""
    left, shares, rows = Conflicts.of(table), table.weight / table.weight.sum(), []
    for place, a in enumerate(reduct):
        left, sizes = left.refined([a]), np.bincount(partition(table, reduct[: place + 1]), shares)
        rows.append((table.names[a], len(sizes), sizes @ sizes, left.granularity))
    return pd.DataFrame(rows, columns=["attribute", "classes", "granularity", "relative granularity"])
