"""A few flags that together give the decision away, as the marks of each kind of failure do for "failed"."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from roughexpert.runtime.kernels import Flags, Floats, Ints, Longs, kernel
from roughexpert.tables.columns import Column
from roughexpert.tables.distinct import Cells, distinct

MOST_FLAGS, MOST_TRIED = 6, 8
# The errors that the flags may leave, as a share of those of guessing the commonest class, and of all rows.
OF_GUESSING, OF_ROWS = 0.05, 0.01
FEWEST_CASES = 10  # outside the commonest class
_SHORTLIST, _MOST_ROWS = 24, 20_000


def telling_flags(columns: Sequence[Column], decision: Ints) -> list[str]:
    """The names of the few columns that settle the decision by whether each has its usual value; or none.

    A flag is any column with one value, or a blank, in most rows. So a cost that is 0 unless there was a repair is one.
    """
    step = 1 + len(decision) // _MOST_ROWS
    decision = np.ascontiguousarray(decision[::step])
    sizes = np.bincount(decision)
    if (guessed_wrong := len(decision) - sizes.max()) < FEWEST_CASES or np.count_nonzero(sizes) > 1 << MOST_FLAGS:
        return []
    tolerance = min(OF_GUESSING * guessed_wrong, OF_ROWS * len(decision))
    raised = np.empty((len(columns), len(decision)), np.bool_)
    flags = [a for a, item in enumerate(columns) if _mark_unusual(item.cells[::step].astype(np.float64), raised[a])]

    def errors(chosen: list[int], candidates: list[int]) -> Floats:
        """The expected errors, and the sure ones, of the chosen flags with each candidate."""
        return _errors(raised, np.array(chosen, np.int64), np.array(candidates, np.int64), decision, len(sizes))

    flags = [flags[i] for i in errors([], flags)[0].argsort(kind="stable")[:_SHORTLIST]]
    chosen: list[int] = []
    while flags and len(chosen) < MOST_TRIED:
        chosen.append(flags.pop(int(errors(chosen, flags)[0].argmin())))
        if errors(chosen[:-1], chosen[-1:])[1, 0] <= tolerance:
            break
    else:
        return []
    for flag in chosen[::-1]:
        rest = [other for other in chosen if other != flag]
        if rest and errors(rest[:-1], rest[-1:])[1, 0] <= tolerance:
            chosen = rest
    return [columns[a].attribute.name for a in sorted(chosen)] if len(chosen) <= MOST_FLAGS else []


def summing_flags(columns: Sequence[Column], decisions: Sequence[Cells]) -> list[str]:
    """The names of the flags that sum up several decisions, as "failed" does the marks of each kind of failure.

    Such a flag is raised nearly whenever one of two or more decisions is unusual, and mostly then.
    """
    step = 1 + len(decisions[0]) // _MOST_ROWS

    def unusual(cells: NDArray[Any]) -> Flags:
        raised = np.zeros(len(cells), np.bool_)
        return raised if _mark_unusual(cells.astype(np.float64), raised) else np.zeros_like(raised)

    faults = [own for cells in decisions if (own := unusual(distinct(cells[::step]).places)).sum() >= FEWEST_CASES]
    found = []
    for column in columns if len(faults) > 1 else ():
        raised = unusual(column.cells[::step])
        summed = [own for own in faults if raised[own].mean() >= 1 - OF_GUESSING]
        if len(summed) > 1 and 2 * np.logical_or.reduce(summed).sum() >= raised.sum():
            found.append(column.attribute.name)
    return found


@kernel
def _mark_unusual(cells: Floats, raised: Flags) -> bool:
    """Whether one value fills half of the cells, by Boyer and Moore's vote. If so, mark the others in `raised`."""
    usual, lead = 0.0, 0
    for row in range(len(cells)):
        cells[row] = cells[row] if cells[row] == cells[row] else np.inf
        usual = usual if lead else cells[row]
        lead += 1 if cells[row] == usual else -1
    count = 0
    for row in range(len(cells)):
        raised[row] = cells[row] != usual
        count += raised[row]
    return 0 < 2 * count <= len(cells)


@kernel
def _errors(raised: Flags, chosen: Longs, candidates: Longs, decision: Ints, classes: int) -> Floats:
    """For the `chosen` rows of `raised` with each candidate, how badly their combinations predict the decision.

    Row 0 is Gini's impurity, to choose by. Row 1 counts the rows outside their combination's commonest class, and
    those that are alone in theirs, since they prove nothing.
    """
    found, cell = np.zeros((2, len(candidates))), np.zeros(len(decision), np.int64)
    for flag in chosen:
        for row in range(len(decision)):
            cell[row] = 2 * cell[row] + raised[flag, row]
    for i in range(len(candidates)):
        counts = np.zeros((2 << len(chosen), classes))
        for row in range(len(decision)):
            counts[2 * cell[row] + raised[candidates[i], row], decision[row]] += 1
        for combination in range(len(counts)):
            total, squares, most = 0.0, 0.0, 0.0
            for count in counts[combination]:
                total, squares, most = total + count, squares + count * count, max(most, count)
            if total:
                found[0, i] += total - squares / total
                found[1, i] += total - most if total > 1 else 1.0
    return found
