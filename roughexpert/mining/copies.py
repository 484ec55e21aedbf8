"""Telling copies of one case, as oversampling or a join leaves them, from rows that are alike by chance.

Each class is judged apart. A row is a suspect if it repeats far more often than the shares of its values explain.
Related columns can do that too, but then the row has close neighbours that are common as well. So suspects are copies
only if their neighbours do not explain them, or if the whole class has plainly been multiplied.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from roughexpert.mining.folds import Study
from roughexpert.mining.hashing import row_hashes
from roughexpert.mining.sampling import sampled
from roughexpert.mining.settings import Settings
from roughexpert.runtime.kernels import Bits, Flags, Floats, Ints, Longs, kernel
from roughexpert.runtime.messages import note
from roughexpert.tables.cases import Cases, Column

FEWEST_ROWS = 12  # different ones; fewer are a list of the kinds of case, and no sample
MARGIN = 4.0  # on the count that independent columns would give
FALSE_DISCOVERIES = 0.05
PROBES = 24  # of a class's suspects, whose neighbours are searched
NEIGHBOURS = 4
_FINE = 10  # different numbers, past which a column's ends may be an instrument's limits


def case_hashes(cases: Cases) -> Bits:
    """Equal for rows that agree in every attribute and in the decision."""
    return row_hashes([*cases.columns, Column(cases.target, cases.decision + 1)], len(cases.decision))


def without_copies(study: Study) -> Study:
    """The study with each case once. With a weight, or in exact mode, the user has said what each row counts as."""
    if not may_have_copies(study.settings):
        return study
    sample = sampled(study)
    copies = copies_in(sample.cases)
    if sample is not study and copies.any():
        copies = copies_like(sample.cases, copies, case_hashes(study.cases), study.cases.decision)
    return replace(study.take(~copies), copies=noted(copies)) if copies.any() else study


def may_have_copies(settings: Settings) -> bool:
    return not settings.exact and settings.weight is None


def noted(copies: Flags) -> int:
    """The count of copies, of which the user is told."""
    found = int(copies.sum())
    note(
        f"{found:,} of the {len(copies):,} rows {'is a copy of another' if found == 1 else 'are copies of others'}, "
        "too exact to be chance. Each case counts once. If they are separate cases, add --keep-copies."
    )
    return found


def copies_like(sample: Cases, copies: Flags, hashes: Bits, decision: Ints) -> Flags:
    """The copies among all the rows of a large table, given those in its sample.

    They are the repeats of any row that is copied there, and all repeats in a class where nearly all are copies.
    """
    own, classes = case_hashes(sample), len(sample.target.values)
    repeats = pd.Series(own).duplicated().to_numpy()
    found, seen = (np.bincount(sample.decision[rows], minlength=classes) for rows in (copies, repeats))
    throughout = (found >= FEWEST_ROWS) & (found >= 0.9 * seen)
    known = pd.Series(hashes).isin(np.setdiff1d(own[copies], own[repeats & ~copies])).to_numpy()
    every: Flags = pd.Series(hashes).duplicated().to_numpy() & (throughout[decision] | known)
    return every


def copies_in(cases: Cases) -> Flags:
    """Which rows are copies of an earlier one."""
    hashes = case_hashes(cases)
    ranked, none = np.sort(hashes), np.zeros(len(hashes), np.bool_)
    if not FEWEST_ROWS <= 1 + np.count_nonzero(ranked[1:] != ranked[:-1]) < len(hashes):
        return none
    place = pd.factorize(hashes)[0]
    counts, firsts = np.bincount(place), np.flatnonzero(np.diff(np.maximum.accumulate(place), prepend=-1))
    columns = [Column(column.attribute, column.cells[firsts]) for column in cases.columns]
    kept = _true_counts(columns, cases.decision[firsts], counts)
    return none if (kept == counts).all() else pd.Series(place).groupby(place).cumcount().to_numpy() >= kept[place]


def _true_counts(columns: Sequence[Column], decision: Ints, counts: Longs) -> Longs:
    """How many cases each of the different rows stands for."""
    codes = np.empty((len(columns), len(counts)), np.int32)
    for a, column in enumerate(columns):
        cells = column.cells
        codes[a] = pd.factorize(cells, sort=True)[0] + 1 if column.attribute.type == "number" else cells
    numeric = np.array([column.attribute.type == "number" for column in columns], np.bool_)
    free = _free_columns(codes, ~numeric | (4 * codes.max(axis=1, initial=0) <= len(counts)))
    codes, numeric, resting = codes[free], numeric[free], _at_rest(columns, codes, counts)
    # A class of one case, copied, has the same values throughout. That no other row has its numbers still shows.
    private = sum((np.bincount(code)[code] == 1 for code in codes[numeric]), np.zeros(len(counts)))
    rarity = np.where(resting, -np.inf, np.maximum(private - 1, 0) * np.log(len(counts)))
    kept, single = counts.copy(), counts == 1
    for k in np.unique(decision[~single]).tolist():
        own = decision == k
        stands_out = single[own].mean() < 0.1 and 2 * single[~own].sum() > counts[~own].sum()
        kept[own] = _counts_in_class(
            np.ascontiguousarray(codes[:, own].T), numeric, counts[own], rarity[own], bool(stands_out)
        )
    return kept


def _counts_in_class(codes: Ints, numeric: Flags, counts: Longs, rarity: Floats, stands_out: bool) -> Longs:
    """The same for one class's `codes[row, column]`. It `stands_out` if its rows repeat and the others' do not."""
    surprise = _surprise(codes, counts)
    expected = MARGIN * counts.sum() * np.exp(-surprise.sum(axis=1) - rarity)
    chance = _chance_of(counts, expected)
    level = _discovery_level(chance)
    if not (suspects := chance <= level).any():
        return counts
    surplus = np.cumsum((counts - 1) * suspects)
    probes = np.searchsorted(surplus, (np.arange(PROBES) + 0.5) / PROBES * surplus[-1])
    unexplained = np.mean(
        _chance_of(counts[probes], _expected_nearby(codes, numeric, surprise, counts, probes)) <= level
    )
    usual, many = int(np.bincount(counts).argmax()), len(counts) >= FEWEST_ROWS
    divided = np.maximum(1, counts // usual)
    mostly = suspects.mean() > 0.5
    if 2 * unexplained * surplus[-1] >= (counts - 1)[rarity > -np.inf].sum() or (many and mostly and stands_out):
        return np.where(suspects, 1, divided if mostly else counts)
    return divided if many and (counts % usual == 0).mean() >= 0.9 and suspects.mean() > 0.1 else counts


def _at_rest(columns: Sequence[Column], codes: Ints, counts: Longs) -> Flags:
    """The rows that a stopped machine or a patient with no finding gives every time, and which are thus no copies.

    Each of their cells is blank, zero, the value of most rows, or an end of the column's range.
    """
    resting = np.ones(len(counts), np.bool_)
    for column, code in zip(columns, codes, strict=True):
        cells, sizes = column.cells, np.bincount(code, counts)
        plain = (code == 0) | (cells == 0) | (2 * sizes[code] > sizes.sum())
        if column.attribute.type == "number" and len(sizes) > _FINE:
            plain |= (cells == np.nanmin(cells)) | (cells == np.nanmax(cells))
        if not (resting := resting & plain).any():
            break
    return resting


def _chance_of(counts: Longs, expected: Floats) -> Floats:
    """Of so many repeats or more. The expected count is itself uncertain, so they are geometric, and not Poisson."""
    chance: Floats = (1 - 1 / (1 + expected)) ** (counts - 1)
    return chance


def _discovery_level(chance: Floats) -> float:
    """The chance up to which a row is a suspect, by Benjamini and Hochberg's procedure; or 0."""
    ranked = np.sort(chance[chance <= FALSE_DISCOVERIES])
    levels = FALSE_DISCOVERIES * np.arange(1, len(ranked) + 1) / len(chance)
    return float(levels[ranked <= levels].max(initial=0))


@kernel
def _free_columns(codes: Ints, coarse: Flags) -> Flags:
    """The columns of `codes[column, row]` that no other, coarse one determines, as a code does its description."""
    free = np.ones(len(codes), np.bool_)
    for a in range(len(codes)):
        if coarse[a] and free[a]:
            first = np.empty(codes[a].max() + 1, np.int64)
            for row in range(codes.shape[1] - 1, -1, -1):
                first[codes[a, row]] = row
            for b in range(len(codes)):
                row = 0
                while b != a and row < codes.shape[1] and codes[b, row] == codes[b, first[codes[a, row]]]:
                    row += 1
                free[b] &= row < codes.shape[1]
    return free


@kernel
def _surprise(codes: Ints, counts: Longs) -> Floats:
    """For each cell of `codes[row, column]`, minus the log of the share of cases with its value; 0 for a blank."""
    found, total = np.zeros(codes.shape), counts.sum()
    for a in range(codes.shape[1]):
        sizes = np.zeros(codes[:, a].max() + 1)
        for row in range(len(counts)):
            sizes[codes[row, a]] += counts[row]
        for code in range(len(sizes)):
            sizes[code] = np.log(total / sizes[code]) if code and sizes[code] else 0.0
        for row in range(len(counts)):
            found[row, a] = sizes[codes[row, a]]
    return found


@kernel
def _expected_nearby(codes: Ints, numeric: Flags, surprise: Floats, counts: Longs, rows: Longs) -> Floats:
    """For each of `rows`, the repeats that its nearest rows suggest together.

    A row suggests its own count, times the chance that the cells in which the two differ would have agreed. That is
    high for numbers a few steps apart. Columns may be related, so the surprise of n cells is divided by the root of n.
    """
    within = np.log(1 + 2 * np.arange(codes.max() + 1))
    expected = np.zeros(len(rows))
    for i in range(len(rows)):
        nearest = np.zeros(NEIGHBOURS)
        for other in range(len(counts)):
            total, cells = 0.0, 0
            for a in range(codes.shape[1]):
                steps, own = abs(codes[rows[i], a] - codes[other, a]), surprise[rows[i], a]
                total += min(own, within[steps]) if numeric[a] else own * (steps > 0)
                cells += steps > 0
            if cells:
                least = nearest.argmin()
                nearest[least] = max(nearest[least], counts[other] * np.exp(-total / np.sqrt(cells)))
        expected[i] = nearest.sum()
    return expected
