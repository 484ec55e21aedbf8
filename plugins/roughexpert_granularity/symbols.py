"""Cells as 64-bit symbols. A number is its own symbol, so new cells need no look at the old ones."""

import math
from collections.abc import Sequence
from numbers import Real

import numpy as np
import pandas as pd

from roughexpert.plugin import Bits, Ints, Longs, is_missing, kernel, text

BLANK = int(np.float64(math.nan).view(np.uint64))


class Symbols:
    """Gives a number its bits, a missing cell BLANK, and each other text a NaN of its own."""

    def __init__(self) -> None:
        self._texts: dict[str, int] = {}

    def write(self, frame: pd.DataFrame, places: Sequence[int | None], cells: Bits) -> None:
        """Put the frame's columns into `cells[place]`, but for those whose place is None."""
        if all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in frame.dtypes):
            columns = list(frame.to_numpy().T)  # a Series for each column would cost more than a small change
        else:
            columns = [column.to_numpy() for _, column in frame.items()]
        for place, column in zip(places, columns, strict=True):
            if place is None:
                continue
            numbers = cells[place].view(np.float64)
            if column.dtype.kind not in "iuf":
                positions, distinct = pd.factorize(column)
                cells[place] = np.array([*map(self._symbol, distinct.tolist()), BLANK], np.uint64)[positions]
            elif column.dtype.kind == "f":
                numbers[:] = column + 0.0  # -0.0 is 0.0
                numbers[column != column] = math.nan
            else:
                numbers[:] = column

    def _symbol(self, cell: object) -> int:
        if is_missing(cell):
            return BLANK
        spelling = text(cell)
        try:
            value = float(spelling)
        except ValueError:
            value = math.nan
        if value == value and (isinstance(cell, Real) or spelling in (text(value), str(value))):  # but 007 is not 7
            return int(np.float64(value + 0.0).view(np.uint64))
        return self._texts.setdefault(spelling, BLANK + 1 + len(self._texts))


def coded(cells: Bits, columns: Longs, rows: Longs) -> Ints:
    """Some of `cells[column, row]`, with the symbols of each column numbered from 0."""
    codes, slots = np.empty((len(columns), len(rows)), np.int32), np.empty(1 << (2 * len(rows)).bit_length(), np.int32)
    step = max(1, (1 << 22) // (len(rows) + 1))  # so that Ctrl-C is heard
    for first in range(0, len(columns), step):
        _number(cells, columns[first : first + step], rows, slots, np.empty(len(rows), np.uint64), codes[first:])
    return codes


@kernel
def _number(cells: Bits, columns: Longs, rows: Longs, slots: Ints, distinct: Bits, codes: Ints) -> None:
    """Fill `codes` by open addressing in `slots`, a power of two long, which holds positions in `distinct`."""
    mask = np.uint64(len(slots) - 1)
    for place in range(len(columns)):
        column, count = cells[columns[place]], 0
        for i in range(len(slots)):
            slots[i] = -1
        for i in range(len(rows)):
            symbol = column[np.uint64(rows[i])]
            slot = (((symbol ^ (symbol >> np.uint64(32))) * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(32)) & mask
            while slots[slot] >= 0 and distinct[np.uint32(slots[slot])] != symbol:
                slot = (slot + np.uint64(1)) & mask
            if slots[slot] < 0:
                slots[slot], distinct[count] = count, symbol
                count += 1
            codes[place, i] = slots[slot]
