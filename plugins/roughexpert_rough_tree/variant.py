"""Rough tree for noisy tables: the rules of many small trees, as candidates."""

from roughexpert.plugin import Brief, InputError, Proposal, RuleSet, Table, measure
from roughexpert_rough_tree import findings
from roughexpert_rough_tree.forest import candidates, noisy_trees
from roughexpert_rough_tree.options import Options


def for_noise(table: Table, options: Options, brief: Brief) -> Proposal:
    if options.first_sample or options.family:
        name = "first_sample" if options.first_sample else "family"
        raise InputError(f"The option {name} belongs to the published rough tree. Add --exact, or leave it out.")
    trees = noisy_trees(table, options.trees, options.max_length or 5, brief)
    rules = RuleSet.of_terms(candidates(trees))
    if options.min_confidence or options.min_coverage:
        counted = measure(table, rules)
        rules = rules.take(
            (counted.confidence >= (options.min_confidence or 0)) & (counted.coverage >= (options.min_coverage or 0))
        )
    return Proposal(
        rules,
        findings=findings.of_forest(table, trees),
        artifacts={"trees.txt": lambda: findings.trees_text(table, trees, len(trees))},
    )
