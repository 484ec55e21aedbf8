"""HRR, after Yin, Yang, Gui and Li, CAAI Transactions on Intelligent Systems 3(6), 2008."""

from dataclasses import dataclass

from roughexpert.plugin import Algorithm, Brief, Proposal, Table, note, option
from roughexpert_hrr.clustering import clustering_constraints, equivalent_table
from roughexpert_hrr.extraction import extract
from roughexpert_hrr.findings import constraints_table, findings, rules_table
from roughexpert_hrr.hierarchy import rule_set
from roughexpert_hrr.published import PureValues
from roughexpert_hrr.reduction import reduce_rules
from roughexpert_hrr.variant import extract_tolerantly


@dataclass(frozen=True)
class Options:
    max_length: int | None = option(
        None, "The most conditions in a rule: 1 in exact mode, as published, and otherwise 6.", at_least=1
    )
    caution: float = option(
        4.0, "Outside exact mode, how much a rule of few cases is distrusted. More gives fewer rules.", at_least=0.01
    )
    budget: int = option(
        200_000, "In exact mode, the most combinations of attributes, and rules from them, to try.", at_least=1
    )


class HierarchicalReduction(Algorithm):
    """Hierarchical reduction of rules: layers of short rules, each for the cases that the layers above leave."""

    name = "hrr"
    options = Options
    variant = "layers of nearly pure rules with several conditions, pruned by the cases that they save."
    discretizer = "fine"
    sample = 20_000

    def propose(self, table: Table, options: Options, brief: Brief) -> Proposal:
        if brief.exact:
            extracted = extract(table, PureValues(options.max_length or 1, options.budget))
        else:
            extracted = extract_tolerantly(table, options.caution, options.max_length or 6, brief)
        reduced = reduce_rules(table, extracted, tolerant=not brief.exact)
        constraints = clustering_constraints(table, reduced)
        if brief.exact and reduced.special:
            note(
                f"HRR left {reduced.special:,.10g} special samples that no layer decides. "
                f"Their majority, {table.classes[reduced.default]}, is the default."
            )
        return Proposal(
            rule_set(reduced.layers),
            resolve="best",
            default=reduced.default,
            selected=True,
            findings=findings(table, extracted, reduced, constraints),
            artifacts={
                "extracted-rules.csv": lambda: rules_table(table, extracted),
                "constraints.csv": lambda: constraints_table(table, constraints),
                "equivalent-table.csv": lambda: equivalent_table(table, constraints),
            },
        )
