"""The default algorithm: a teacher, a search for rules, and one logistic model over them."""

from dataclasses import dataclass

import numpy as np

from roughexpert.plugin import Algorithm, Brief, Proposal, RuleSet, Table, note, option, thinned
from roughexpert_compact.calibration import calibrate
from roughexpert_compact.search import searched
from roughexpert_compact.teacher import DistillationSet

MOST_CELLS = 1 << 21  # of a class and a row
FEWEST_ROWS, MOST_ROWS = 4_000, 40_000


@dataclass(frozen=True)
class Options:
    max_length: int | None = option(None, "The most conditions in a rule.", at_least=1)


class Compact(Algorithm):
    """A page of weighted rules, about as accurate as a random forest."""

    name = "compact"
    options = Options
    discretizer = "fine"

    def propose(self, table: Table, options: Options, brief: Brief) -> Proposal:
        if any(scale.symbols for scale in table.scales):
            note("In exact mode compact lists numbers one by one, so a new one fits no list. Leave it off for ranges.")
        return _proposal(table, options, brief, RuleSet.of([]))

    def resume(self, table: Table, options: Options, brief: Brief, previous: Proposal) -> Proposal:
        return _proposal(table, options, brief, previous.rules)


def _proposal(table: Table, options: Options, brief: Brief, given: RuleSet) -> Proposal:
    """The rules by class, the heaviest first."""
    sample = thinned(table, min(MOST_ROWS, max(FEWEST_ROWS, MOST_CELLS // len(table.classes))))
    model = searched(DistillationSet.of(sample, brief.costs), brief, options.max_length, given)
    weights, base = calibrate(model)
    found = list(model.rules.values())
    order = np.lexsort((-weights, np.array([rule.decision for rule in found])))
    terms = ((model.space.terms(found[r].draft), found[r].decision) for r in order.tolist())
    return Proposal(RuleSet.of_terms(terms, weight=weights[order]), "score", base=base, selected=True, calibrated=True)
