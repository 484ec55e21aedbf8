"""What a rule costs to read and to measure, in the log-likelihood that it must earn."""

import math
from collections.abc import Iterable

import numpy as np

from roughexpert.plugin import Floats
from roughexpert_compact.climbing import ordered
from roughexpert_compact.teacher import DistillationSet

PRICE = 0.018  # of a rule or a condition, times the square root of the expected_errors
LEAST_PRICE = 0.15
EXTRA = 0.4  # the share of that which a further value or bound costs
FEW_ATTRIBUTES, FEW_VALUES = 50, 8  # with more to choose from, chance alone offers better conditions
WORTH = 0.1  # the share of the decision's information that measuring every attribute is worth
REUSE = 0.05  # the share of its fee that an attribute costs once some rule has it measured


class ComplexityPenalty:
    """The `price` of a rule and, by attribute, of a condition and of each `extra` value in it.

    The arrays change in place.
    """

    def __init__(self, data: DistillationSet, attribute_costs: Floats | None, markup: float) -> None:
        self._markup = markup
        table, attributes = data.table, len(data.codes)
        self._many_values = np.where(ordered(table), 0, np.log(np.maximum(table.sizes / FEW_VALUES, 1)) / 2)
        self._surcharge = self._many_values + math.log(max(attributes / FEW_ATTRIBUTES, 1))
        self._fees = np.zeros(attributes)
        if attribute_costs is not None and attributes:
            cases = data.target.sum(axis=1) + 1e-9
            information = -float(cases @ np.log(cases / cases.sum()))
            self._fees = (attribute_costs - attribute_costs.min()) * (WORTH * information / attributes)
        self.condition_price, self.extra = np.empty(attributes), np.empty(attributes)
        self.follow(0.0, ())

    def follow(self, expected_errors: float, rules: Iterable[Floats]) -> None:
        """Set the prices by the scorecard's expected_errors, and by the attributes that `rules` pay for already.

        Chance gains grow with the expected_errors, so noisy tables get fewer rules.
        """
        fees = self._fees
        if fees.any():
            fees = fees * np.where(sum(rules, np.zeros(len(fees))) > 0, REUSE, 1)
        self.price = self._markup * max(LEAST_PRICE, PRICE * math.sqrt(max(expected_errors, 0.0)))
        self.condition_price[:] = self.price + self._surcharge + fees
        self.extra[:] = EXTRA * self.price + self._many_values
