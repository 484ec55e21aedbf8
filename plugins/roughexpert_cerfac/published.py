"""CerFac as published: every value reduct of every row."""

import numpy as np

from roughexpert.plugin import Budget, RuleSet, Table, partition, whole_weights
from roughexpert_cerfac.consistent import certain_rules
from roughexpert_cerfac.inconsistent import uncertain_rules
from roughexpert_cerfac.options import Options
from roughexpert_cerfac.values import Values

REMEDY = (
    "Narrow it with the option max_length or min_coverage (such as --set max_length=3), "
    "raise the option budget, or leave out --exact."
)


def value_reducts(table: Table, options: Options) -> RuleSet:
    """For every row x, every minimal non-empty P with cer(P,x) = cer(C,x), as rules that pass the filters."""
    budget, values = Budget("The search for all value reducts", options.budget, REMEDY), Values.of(table)
    weight, alike = whole_weights(table.weight), partition(table, range(len(table.scales)))
    certainty = weight / np.bincount(alike, weight)[alike]
    # A row's rules all have its certainty as their confidence, so these two filters choose rows.
    wanted = options.confident(table, certainty, table.decision)
    certain = certain_rules(table, values, wanted & (certainty == 1), options, budget)
    uncertain = uncertain_rules(table, values, wanted & (certainty < 1), options, budget)
    return values.rules([*certain, *uncertain])
