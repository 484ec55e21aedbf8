"""From any algorithm's candidates, the few rules that earn their place, with weights."""

import math
from dataclasses import replace

import numpy as np

from roughexpert.runtime.kernels import Flags, Floats
from roughexpert.scorecard.description import description_lengths, list_prices
from roughexpert.scorecard.matching import Measures, measure
from roughexpert.scorecard.requirements import NO_REQUIREMENTS, Requirements
from roughexpert.scorecard.residuals import leaves_signal
from roughexpert.scorecard.rules import RuleSet
from roughexpert.scorecard.stepwise import Stepwise
from roughexpert.scorecard.weights import PENALTY, Scorecard, evidence
from roughexpert.tables.table import Table

MOST_RULES = 300  # unless the user asks for more
PRICE = 0.2  # of a rule and of each condition, in a table of 500 cases
IDLE = 0.005  # a condition that adds no more confidence than this is needless
PROOF_PENALTY = 0.15  # on weights. It is light, so that a second rule gains nothing by sharing the weight of the first
MOST_PAIRS = 1 << 31  # of a candidate and a row, in one scan
MOST_CELLS = 1 << 21  # of a class and a row
MOST_ROWS, FEWEST_ROWS = 30_000, 4_000


def select_weighted(
    table: Table,
    candidates: RuleSet,
    max_rules: int | None = None,
    kept: int = 0,
    requirements: Requirements = NO_REQUIREMENTS,
) -> tuple[RuleSet, Floats]:
    """The candidates that add more likelihood than they cost to read, with positive weights, and the base scores.

    Each meets the `requirements`, repeats no other and argues for its class: its confidence is above the class's share
    of the table. Layers are ignored. The first `kept` candidates are rules that the user already has: selection starts
    from them, and they stay as long as they earn their place.

    If the requirements ask to rule out luck, a rule must at first gain more than the luckiest of its shape would. Only
    if the errors of those rules still depend on the attributes are weaker rules taken too.
    """
    candidates = replace(candidates, layer=None)
    rows = min(MOST_ROWS, max(FEWEST_ROWS, min(MOST_PAIRS // (len(candidates) + 1), MOST_CELLS // len(table.classes))))
    counted = measure(table, candidates)
    arguing = _arguing(counted) & requirements.met_by(table, candidates, counted)
    arguing[kept:] &= ~_wordy(candidates, np.where(arguing, counted.confidence, -np.inf))[kept:]
    table, candidates = thinned(table, rows), candidates.take(arguing)
    old, lengths = list(range(arguing[:kept].sum())), description_lengths(table, candidates)
    cases, limit = evidence(table), MOST_RULES if max_rules is None else max_rules
    price = PRICE * math.sqrt(cases.sum() / 500) * (1 + candidates.lengths) + list_prices(table, candidates, lengths)

    def started(price: Floats, penalty: float, given: list[int]) -> Stepwise:
        card = Scorecard(cases, penalty, requirements.defaults(table.class_weights))
        selection = Stepwise(table, candidates, price, limit, card)
        selection.start(given)
        return selection

    if requirements.min_support is None:
        proof = np.maximum(price, 1 + lengths)
        proof[old] = price[old]
        proven = started(proof, PROOF_PENALTY, old)
        # "If not worn, then sound" fits as well as "if worn, then faulty", but leaves the fault without a rule.
        proven.grow(exchanging=True, barred=candidates.decision == table.majority)
        proven.grow(exchanging=True)
        if not leaves_signal(table, proven.chances):
            return started(price, PENALTY, proven.chosen).finished(requirements)
        old = proven.chosen
    selection = started(price, PENALTY, old)
    selection.grow(exchanging=max_rules is not None)
    return selection.finished(requirements)


def argues(table: Table, rules: RuleSet) -> Flags:
    """Which rules match a larger share of their class than the table has."""
    return _arguing(measure(table, replace(rules, layer=None)))


def _arguing(counted: Measures) -> Flags:
    shares: Floats = counted.cases / counted.cases.sum()
    return counted.confidence > shares[counted.decision] * (1 + 1e-9)


def _wordy(rules: RuleSet, confidence: Floats) -> Flags:
    """Which rules have a condition without which they would be another of the rules, and as sure."""
    # A rule is known by a sum of random numbers, one for its class and one for each term.
    random = np.random.default_rng(0)
    of_terms = random.integers(1 << 64, size=len(rules.terms), dtype=np.uint64)[rules.items]
    keys = random.integers(1 << 64, size=rules.decision.max(initial=0) + 1, dtype=np.uint64)[rules.decision]
    owners = np.repeat(np.arange(len(rules)), rules.lengths)
    np.add.at(keys, owners, of_terms)
    order, shortened = np.argsort(keys, kind="stable"), keys[owners] - of_terms
    other = order[np.minimum(keys[order].searchsorted(shortened), len(rules) - 1)]
    idle = (keys[other] == shortened) & (confidence[other] >= confidence[owners] - IDLE)
    return np.greater(np.bincount(owners, idle, len(rules)), 0)


def thinned(table: Table, rows: int) -> Table:
    """About this many rows at most, evenly spaced in each class and as heavy as the class. Rare ones stay whole."""
    if len(table) <= rows:
        return table
    counts = np.bincount(table.decision, minlength=len(table.classes))
    wanted = np.minimum(counts, np.maximum(counts * rows // len(table), rows // (4 * len(counts)) + 1))
    order, starts = np.argsort(table.decision, kind="stable"), np.cumsum(counts) - counts
    picks = [start + np.arange(n) * count // n for start, count, n in zip(starts, counts, wanted, strict=True) if n]
    few = table.take(np.sort(order[np.concatenate(picks)]))
    return replace(few, weight=few.weight / few.class_weights[few.decision] * table.class_weights[few.decision])
