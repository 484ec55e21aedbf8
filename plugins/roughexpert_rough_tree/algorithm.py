"""Rough tree, after "Research and application of a dynamic rule extraction algorithm based on rough set and decision
tree"."""

from roughexpert.plugin import Algorithm, Brief, Proposal, RuleSet, Table
from roughexpert_rough_tree.options import Options
from roughexpert_rough_tree.published import as_published
from roughexpert_rough_tree.variant import for_noise


class RoughTree(Algorithm):
    """Rough tree: rules from one decision tree per reduct of a sample, kept if they hold outside the sample."""

    name = "rough-tree"
    options = Options
    variant = "many samples, with one greedy reduct and one tree of two-way splits for each."
    discretizer = "fine"
    sample = 16_000

    def propose(self, table: Table, options: Options, brief: Brief) -> Proposal:
        return as_published(table, options, brief) if brief.exact else for_noise(table, options, brief, RuleSet.of([]))

    def resume(self, table: Table, options: Options, brief: Brief, previous: Proposal) -> Proposal | None:
        """Outside exact mode, the rules that still hold compete with those of new trees."""
        return None if brief.exact else for_noise(table, options, brief, previous.rules)
