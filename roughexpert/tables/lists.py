"""Lists of findings in a table, read a column at a time."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from roughexpert.knowledge.lists import Entry, FindingList
from roughexpert.runtime.kernels import Ints, Longs
from roughexpert.tables.distinct import Cells, distinct

UNKNOWN, ABSENT, PRESENT = range(3)  # as a boolean's codes


def coded_findings(own: FindingList, columns: Sequence[Cells]) -> tuple[NDArray[np.int8], dict[int, list[str]]]:
    """`FindingList.answers` for each row: `codes[finding, row]`, and the unseen items of the rows that have any."""
    read = [([*map(own.entry, found.values), Entry()], found.places) for found in map(distinct, columns)]
    telling = np.zeros(len(columns[0]), np.bool_)
    unseen: dict[int, list[str]] = {}
    for entries, places in read:
        telling |= np.array([entry.telling for entry in entries])[places]
        for row in np.flatnonzero(np.array([bool(entry.unseen) for entry in entries])[places]).tolist():
            unseen.setdefault(row, []).extend(entries[places[row]].unseen)
    if own.blanks:
        telling |= ~np.isin(np.arange(len(telling)), list(unseen))
    codes = np.tile(np.where(telling, ABSENT, UNKNOWN).astype(np.int8), (len(own.findings), 1))
    for entries, places in read:
        codes[_pairs([entry.possible for entry in entries], places)] = UNKNOWN
    for entries, places in read:
        codes[_pairs([entry.present for entry in entries], places)] = PRESENT
    return codes, unseen


def _pairs(members: Sequence[Sequence[int]], places: Ints) -> tuple[Longs, Longs]:
    """Each member of `members[places[row]]`, and its row."""
    sizes = np.array([len(own) for own in members])
    rows = np.repeat(np.arange(len(places)), sizes[places])
    shift = sizes.cumsum()[places] - sizes[places].cumsum()
    return np.fromiter(chain.from_iterable(members), np.int64)[np.arange(len(rows)) + shift[rows]], rows


def as_truths(codes: NDArray[np.int8], index: "pd.Index[Any]") -> "pd.Series[Any]":
    return pd.Series(pd.arrays.BooleanArray(codes == PRESENT, codes == UNKNOWN), index)
