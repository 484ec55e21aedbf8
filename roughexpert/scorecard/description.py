"""The description length of a rule: the logarithm of how many like it a search could have chosen instead."""

import math
from collections.abc import Sequence

import numpy as np

from roughexpert.runtime.kernels import Floats
from roughexpert.scorecard.rules import RuleSet, Term
from roughexpert.tables.table import Table

MOST_BOUNDS = 16  # neighbouring bounds match nearly the same rows, so more of them add few chances


def description_lengths(table: Table, rules: RuleSet) -> Floats:
    """In nats. Among all rules of a rule's shape, luck lets one gain about this much log-likelihood."""
    terms = np.array([_term_length(table, term) for term in rules.terms], np.float64)
    summed = np.bincount(np.repeat(np.arange(len(rules)), rules.lengths), terms[rules.items], len(rules))
    orders = np.array([math.lgamma(length + 1) for length in range(rules.lengths.max(initial=0) + 1)])
    lengths: Floats = summed - orders[rules.lengths]
    return lengths


def description_length(table: Table, terms: Sequence[Term]) -> float:
    """The same for one rule."""
    return sum(_term_length(table, term) for term in terms) - math.lgamma(len(terms) + 1)


def list_prices(table: Table, rules: RuleSet, lengths: Floats) -> Floats:
    """Half of what the description `lengths` exceed those of as many ranges: a long list of values fits any noise."""
    ranges = rules.lengths * (math.log(max(1, len(table.scales))) + 2 * math.log(MOST_BOUNDS))
    excess: Floats = np.maximum(lengths - ranges, 0)
    return excess / 2


def _term_length(table: Table, term: Term) -> float:
    """The choice of an attribute, and then of its bounds or its set of values."""
    a, runs = term
    values = max(1, table.sizes.item(a) - 1)
    if table.scales[a].ordered:
        bounds = max(1, sum((first > 1) + (0 < last < values) for first, last in runs))
        choices = bounds * math.log(max(2, min(2 * (values - 1), MOST_BOUNDS)))
    else:
        named = sum(last - max(first, 1) + 1 for first, last in runs)
        choices = max(math.log(values), math.log(math.comb(values, named)))
    return math.log(len(table.scales)) + choices
