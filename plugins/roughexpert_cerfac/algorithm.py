"""CerFac, after Yu and Yan, "Heuristic attribute value reduction model based on certainty factor"."""

import numpy as np

from roughexpert.plugin import Algorithm, Brief, Proposal, Table
from roughexpert_cerfac.options import Options
from roughexpert_cerfac.published import value_reducts
from roughexpert_cerfac.value_table import value_table
from roughexpert_cerfac.variant import tolerant_rules

PUBLISHED = "How many were found. Each is a rule: some of one case's values, just enough to be as sure as all of them."
TOLERANT = (
    "How many candidate rules were found, of which the best few are kept. Each has some of one case's values, just "
    "enough to be nearly as sure as all of them. They come from a sample of the {rows:,} cases that were searched."
)


class CerFac(Algorithm):
    """Value reduction by certainty factor: for each case, the fewest of its values that are as sure as all of them."""

    name = "cerfac"
    options = Options
    variant = "a few short, nearly certain value reducts for each of a sample of rows."
    discretizer = "fine"
    sample = 30_000

    def propose(self, table: Table, options: Options, brief: Brief) -> Proposal:
        rules = value_reducts(table, options) if brief.exact else tolerant_rules(table, options, brief)
        lengths = np.bincount(rules.lengths).tolist()
        return Proposal(
            rules,
            resolve="vote",
            findings={
                "Value reducts": len(rules),
                "Value reducts by length": {str(length): count for length, count in enumerate(lengths) if count},
                "meanings": {
                    "Value reducts": PUBLISHED if brief.exact else TOLERANT.format(rows=len(table.origin)),
                    "Value reducts by length": "How many of them have one condition, two, and so on.",
                },
            },
            artifacts={"value-table.csv": lambda: value_table(table, rules)},
        )
