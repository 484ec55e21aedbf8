"""Rough tree for noisy tables: of the rules of many small trees, the few that earn their place."""

from roughexpert.plugin import Brief, InputError, Proposal, RuleSet, Table, measure, select_weighted
from roughexpert_rough_tree import findings
from roughexpert_rough_tree.candidates import candidates, starred
from roughexpert_rough_tree.forest import noisy_trees
from roughexpert_rough_tree.options import Options


def for_noise(table: Table, options: Options, brief: Brief, old: RuleSet) -> Proposal:
    """The selection starts from the `old` rules. It is made here, so that the trees can show which rules they gave."""
    if options.first_sample or options.family:
        name = "first_sample" if options.first_sample else "family"
        raise InputError(f"The option {name} belongs to the published rough tree. Add --exact, or leave it out.")
    trees = noisy_trees(table, options.trees, options.max_length or 5, brief)
    found, sources = candidates(trees)
    found = brief.requirements.conformed(table, found)
    if options.min_confidence or options.min_coverage:
        counted = measure(table, found)
        found = found.take(
            (counted.confidence >= (options.min_confidence or 0)) & (counted.coverage >= (options.min_coverage or 0))
        )
    offered = RuleSet.concat([old, found]) if len(old) else found
    chosen, base = select_weighted(table, offered, brief.max_rules, len(old), brief.requirements)
    trees = starred(trees, sources, list(found.terms), chosen)
    return Proposal(
        RuleSet.of_terms(
            zip(map(chosen.terms_of, range(len(chosen))), chosen.decision.tolist(), strict=True), weight=chosen.weight
        ),
        resolve="score",
        base=base,
        selected=True,
        findings=findings.of_forest(table, trees, len(chosen)),
        artifacts={"trees.txt": lambda: findings.trees_text(table, trees, len(trees), findings.forest_key(table))},
    )
