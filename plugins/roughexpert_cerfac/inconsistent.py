"""The value reducts of rows with certainty below 1, which a superset can lose and a larger one regain."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from roughexpert.plugin import (
    TURN,
    Bits,
    Budget,
    Flags,
    Ints,
    Longs,
    Sets,
    Table,
    Turn,
    kernel,
    lowest_bit,
    packed,
    run_branches,
    unpacked,
    whole_weights,
)
from roughexpert_cerfac.options import Options
from roughexpert_cerfac.values import Values

ROOM = 4096  # for the sets that one call of the kernel accepts
ROW_STEPS = 100_000  # what setting up one row's search costs in Python


@dataclass(frozen=True, eq=False)
class _Rows:
    """Rows to search. The search of the first has already accepted some sets, and goes on from the set `path`."""

    rows: Longs
    accepted: Bits | None = None
    path: Longs = field(default_factory=lambda: np.zeros(0, np.int64))


class View(NamedTuple):
    """The table as one row sees it: each row's `cases`, and those that are `right` in having its decision.

    `agrees[a]` holds the rows that agree with it on a, and `fixed[a]` those that agree on every attribute below a.
    """

    agrees: Bits
    fixed: Bits
    cases: Longs
    right: Longs


class Goal(NamedTuple):
    """A set must have the certainty `right / cases`, a support of at least `least`, and at most `longest` values."""

    right: int
    cases: int
    least: float
    longest: int


class State(NamedTuple):
    """The set at depth d is `path[:d + 1]`, in falling order.

    `matched[d]` holds the rows that agree on `path[:d]`, and `once[d]` those that differ on just one of them.
    """

    matched: Bits
    once: Bits
    path: Longs
    accepted: Bits


def uncertain_rules(table: Table, values: Values, wanted: Flags, options: Options, budget: Budget) -> list[Sets]:
    """The value reducts of the wanted rows."""
    if not wanted.any() or not table.scales:
        return []
    shared = table.codes, values.offsets, table.decision, whole_weights(table.weight), options
    turns = run_branches(_reduce_rows, shared, [_Rows(np.flatnonzero(wanted))], budget)
    return [batch for found in turns for batch in found]


def _reduce_rows(
    codes: Ints, offsets: Ints, decision: Ints, weight: Longs, options: Options, branch: _Rows
) -> Turn[list[Sets]]:
    attributes = len(codes)
    longest, nothing = min(options.max_length or attributes, attributes), packed(np.zeros((0, attributes), np.bool_))
    rows, accepted, path = branch.rows, nothing if branch.accepted is None else branch.accepted, branch.path
    found, steps = [], 0
    while len(rows) and steps < TURN:
        row = rows[0]
        agrees, cases, right = _seen_from(codes == codes[:, row, None], weight, decision == decision[row])
        fixed = np.bitwise_and.accumulate(np.concatenate([packed(np.ones((1, len(cases)), np.bool_)), agrees]))
        matched, once = np.empty((2, longest + 1, agrees.shape[1]), np.uint64)
        matched[0], once[0] = fixed[0], 0
        alike, before = unpacked(fixed[-1], len(cases)), len(accepted)
        accepted = np.concatenate([accepted, np.zeros((ROOM, accepted.shape[1]), np.uint64)])
        resume, path = len(path) - 1, np.concatenate([path, np.zeros(longest + 1 - len(path), np.int64)])
        goal = Goal(
            int(right[alike].sum()), int(cases[alike].sum()), options.least_support(float(right.sum())), longest
        )
        view, state = View(agrees, fixed, cases, right), State(matched, once, path, accepted)
        depth, count, spent = _search(view, goal, state, resume, before, TURN)
        new = unpacked(accepted[before:count], attributes)
        items = (codes[:, row] + offsets)[np.nonzero(new)[1]]
        found.append(Sets(int(decision[row]), new.sum(axis=1, dtype=np.int32), items))
        steps += spent + ROW_STEPS + codes.size // 4 + 4 * len(decision) + accepted.size
        rows, accepted, path = rows[int(depth < 0) :], accepted[: count if depth >= 0 else 0], path[: depth + 1]
    middle = (len(rows) + 1) // 2
    rest = [part for part in (_Rows(rows[:middle], accepted, path), _Rows(rows[middle:])) if len(part.rows)]
    return Turn(found, steps, sum(batch.results for batch in found), rest)


def _seen_from(agrees: Flags, weight: Longs, same_decision: Flags) -> tuple[Bits, Longs, Longs]:
    """`agrees[attribute, row]` as bitsets, each row's weight, and its weight if it has the same decision.

    In a long, narrow table, the rows that agree on the same attributes become one.
    """
    attributes, rows = agrees.shape
    if 1 << attributes >= rows:
        return packed(agrees), weight, weight * same_decision
    pattern = np.zeros(rows, np.uint32)
    for flags in (*agrees[::-1], same_decision):
        pattern += pattern + flags
    wrong, right = np.bincount(pattern, weight, 2 << attributes).astype(np.int64).reshape(-1, 2).T
    present = np.flatnonzero(wrong + right)
    return packed(present >> np.arange(attributes)[:, None] & 1 == 1), (wrong + right)[present], right[present]


@kernel
def _search(view: View, goal: Goal, state: State, resume: int, count: int, turn: int) -> tuple[int, int, int]:
    """Add to `accepted[:count]` the minimal sets that reach the goal, for about `turn` steps.

    Returns the depth of the next set, or -1 at the end, the new count and the steps. Sets are visited as a binary
    number counts, so subsets come first. The search first retraces `path` down to depth `resume`.
    """
    agrees, fixed, cases, right = view
    own_right, own_cases, least, longest = goal
    matched, once, path, accepted = state
    depth, steps, words, one, retracing = 0, 0, agrees.shape[1], np.uint64(1), True
    while depth >= 0:
        a = path[depth]
        if a == (path[depth - 1] if depth else len(agrees)):
            path[depth] = 0
            depth -= 1
            if depth >= 0:
                path[depth] += 1
            continue
        if not retracing and (steps >= turn or count == len(accepted)):
            break
        retracing = retracing and depth < resume
        # If one of its values rules out no row of its own, a smaller set has the same class, and so has any superset's.
        needed, w = True, 0
        if depth:
            while w < words and not matched[depth, w] & ~agrees[a, w]:
                w += 1
            needed, steps = w < words, steps + 8 + w
        place = depth - 1
        while needed and place >= 0:
            w = 0
            while w < words and not once[depth, w] & ~agrees[path[place], w] & agrees[a, w]:
                w += 1
            needed, place, steps = w < words, place - 1, steps + 4 + w
        if not needed:
            path[depth] += 1
            continue
        all_cases, all_right, fixed_cases, fixed_right = 0, 0, 0, 0
        for w in range(words):
            rest = matched[depth + 1, w] = matched[depth, w] & agrees[a, w]
            once[depth + 1, w] = once[depth, w] & agrees[a, w] | matched[depth, w] & ~agrees[a, w]
            while rest:
                bit = lowest_bit(rest)
                rest &= rest - one
                stays = np.int64(fixed[a, w] >> np.uint64(bit) & one)
                all_cases += cases[64 * w + bit]
                all_right += right[64 * w + bit]
                fixed_cases += stays * cases[64 * w + bit]
                fixed_right += stays * right[64 * w + bit]
                steps += 2
        steps += 10 + 2 * words
        if all_right >= least and all_right * own_cases == own_right * all_cases:
            count, steps = _accept(path, depth, accepted, count), steps + count * accepted.shape[1]
        elif (
            all_right >= least
            and depth + 1 < longest
            # The certainty of larger sets lies between ruling out all the right rows that they can and all the wrong.
            and all_right * own_cases >= own_right * (all_right + fixed_cases - fixed_right)
            and fixed_right * own_cases <= own_right * (fixed_right + all_cases - all_right)
        ):
            depth += 1
            continue
        path[depth] += 1
    return depth, count, steps


@kernel
def _accept(path: Longs, depth: int, accepted: Bits, count: int) -> int:
    """Append the set `path[:depth + 1]` unless it contains an accepted one, and return their count."""
    words = accepted.shape[1]
    for word in range(words):
        accepted[count, word] = 0
    for place in range(depth + 1):
        accepted[count, path[place] >> 6] |= np.uint64(1) << np.uint64(path[place] & 63)
    for other in range(count):
        word = 0
        while word < words and not accepted[other, word] & ~accepted[count, word]:
            word += 1
        if word == words:
            return count
    return count + 1
