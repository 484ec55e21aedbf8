"""Value reduction for noisy tables: a few short, nearly certain sets of values for each of a sample of rows."""

import math
from dataclasses import dataclass

import numpy as np

from roughexpert.plugin import (
    Brief,
    Budget,
    Longs,
    RuleSet,
    Table,
    distinct_columns,
    measure,
    progress,
    run_branches,
    thinned,
)
from roughexpert_cerfac.growth import Problem, batches, grow, problem_of, terms_of
from roughexpert_cerfac.options import SLACK, Options

USUAL_LENGTH = 5
MOST_CELLS = 1 << 19  # of the rows on which certainty is counted
FEWEST_ROWS, MOST_ROWS = 1_000, 10_000
MANY_VALUES = 16_000  # of all attributes together. Beyond this, fewer rows are reduced


@dataclass(frozen=True, eq=False)
class _Sets:
    """Column r of `columns` is a rule: its decision, then positions in `terms` counted from 1, falling, then zeros."""

    terms: Longs
    columns: Longs

    def rules(self) -> RuleSet:
        items = self.columns[:0:-1].T
        return RuleSet(
            [(a, ((low, high),)) for a, low, high in self.terms.tolist()],
            np.concatenate([[0], np.count_nonzero(items, axis=1).cumsum()]),
            (items[items > 0] - 1).astype(np.int32),
            self.columns[0].astype(np.int32),
        )


def tolerant_rules(table: Table, options: Options, brief: Brief) -> RuleSet:
    """Grow sets of each sampled row's values, drop the values that add no more than the tolerance, and filter."""
    if not table.scales or np.count_nonzero(table.class_weights) < 2:
        return RuleSet.of([])
    few = thinned(table, min(MOST_ROWS, max(FEWEST_ROWS, MOST_CELLS // len(table.scales))))
    problem = problem_of(few, options, brief, min(options.max_length or USUAL_LENGTH, len(table.scales)))
    rows = min(options.rows, max(1, options.rows // 8, options.rows * MANY_VALUES // int(table.sizes.sum())))
    branches = batches(problem, _sample(few, rows, brief.seed))
    grown = run_branches(grow, [problem], branches, Budget("Reducing values", math.inf))
    rules = _minimal(few, _numbered(np.concatenate(list(grown)), problem), options).rules()
    counted = measure(table, rules)
    wanted = options.confident(table, counted.confidence, rules.decision)
    return rules.take(wanted & (counted.coverage >= options.min_coverage * SLACK))


def _sample(table: Table, rows: int, seed: int) -> Longs:
    """About this many rows. Half are spread evenly over the classes, so that rare ones get their turn."""
    counts = np.bincount(table.decision)
    share = 1 / len(table) + 1 / (np.count_nonzero(counts) * counts[table.decision])
    return np.sort(np.argsort(np.random.default_rng(seed).random(len(table)) / share)[:rows])


def _numbered(grown: Longs, problem: Problem) -> _Sets:
    """The sets that `grow` put out, once each."""
    keys, items = np.unique(np.append(0, grown[:, 1:]), return_inverse=True)
    columns = _tidy(np.vstack([grown[:, 0], items[1:].reshape(grown[:, 1:].shape).T]))
    return _Sets(terms_of(problem, keys[1:]), columns)


def _tidy(columns: Longs) -> Longs:
    return distinct_columns(np.vstack([columns[0], np.sort(columns[1:], axis=0)[::-1]]))


def _minimal(table: Table, sets: _Sets, options: Options) -> _Sets:
    """Replace each set by its surest subset of one value fewer, for as long as that is within the tolerance."""
    done, columns = [sets.columns[:, :0]], sets.columns
    while columns.size:
        progress("Dropping values", len(done))
        lengths = np.count_nonzero(columns[1:], axis=0)
        place, parent = np.nonzero((columns[1:] > 0) & (lengths > 1))
        shorter = columns[:, parent]
        shorter[1 + place, np.arange(len(parent))] = 0
        certainty = measure(table, _Sets(sets.terms, np.hstack([columns, shorter])).rules()).confidence
        own, without = certainty[: len(lengths)], np.full(columns[1:].shape, -math.inf)
        without[place, parent] = certainty[len(lengths) :]
        best = without.max(axis=0)
        passes = options.confident(table, own, columns[0]) <= options.confident(table, best, columns[0])
        drops = (best >= own - options.tolerance) & passes  # the tolerance never takes a rule below a filter
        done.append(columns[:, ~drops])
        columns = columns[:, drops]
        columns[1 + without.argmax(axis=0)[drops], np.arange(columns.shape[1])] = 0
        columns = _tidy(columns)
    return _Sets(sets.terms, _tidy(np.hstack(done)))
