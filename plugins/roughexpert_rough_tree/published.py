"""Rough tree as published: one tree for each reduct of a growing sample."""

import numpy as np

from roughexpert.plugin import Brief, Proposal, Table, note
from roughexpert_rough_tree import findings
from roughexpert_rough_tree.dynamic import dynamic_reducts
from roughexpert_rough_tree.growth import Limits
from roughexpert_rough_tree.options import Options
from roughexpert_rough_tree.sampling import first_sample, until_stable


def as_published(table: Table, options: Options, brief: Brief) -> Proposal:
    limits = Limits(
        0.5 if options.min_confidence is None else options.min_confidence,
        0.3 if options.min_coverage is None else options.min_coverage,
        options.max_length,
    )
    rng = np.random.default_rng(brief.seed)
    rounds, rules = until_stable(table, first_sample(table, options.first_sample, rng), limits, options.budget, rng)
    if not len(rules) and rounds[-1].reducts != [()]:
        note(
            f"No node of any tree has a confidence of {limits.confidence:g} and a coverage of {limits.coverage:g}. "
            "Lower the option min_coverage or min_confidence, or leave out --exact so that numbers become intervals."
        )
    shown, artifacts = findings.of_rounds(table, rounds, limits), findings.files_of_rounds(table, rounds, limits)
    if options.family:
        dynamic = dynamic_reducts(table, options.family, options.epsilon, options.budget, brief.seed)
        shown["Dynamic reducts"] = findings.of_dynamic(table, dynamic)
        shown["meanings"]["Dynamic reducts"] = (
            f"The reducts of the whole table that are also reducts of at least {1 - options.epsilon:.0%} of "
            f"{options.family:,} random parts of it, each with the share of those parts."
        )
        artifacts["dynamic-reducts.csv"] = lambda: findings.dynamic_table(table, dynamic)
    return Proposal(rules, resolve="best", selected=True, findings=shown, artifacts=artifacts)
