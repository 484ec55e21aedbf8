"""A 64-bit hash of each row. It follows the names and values, and not the order of rows, columns or categories."""

import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from roughexpert.knowledge.values import text
from roughexpert.mining.counting import STEP
from roughexpert.runtime.kernels import Bits, Floats
from roughexpert.tables.columns import Column


def row_hashes(columns: Sequence[Column], rows: int, weight: Floats | None = None) -> Bits:
    salts = _text_hashes([column.attribute.name for column in columns]) | np.uint64(1)
    labels = [
        _text_hashes(["", *map(text, column.attribute.values)]) * salt if column.cells.dtype.kind == "i" else None
        for column, salt in zip(columns, salts, strict=True)
    ]
    found = np.empty(rows, np.uint64)
    for start in range(0, rows, STEP):
        block = slice(start, start + STEP)
        sums = np.zeros_like(found[block]) if weight is None else _bits(weight[block])
        for column, salt, label in zip(columns, salts, labels, strict=True):
            sums += _bits(column.cells[block]) * salt if label is None else label.take(column.cells[block])
        found[block] = mixed(sums)
    return found


def mixed(values: Bits) -> Bits:
    """SplitMix64's finishing steps: each bit of the result depends on every bit of the value."""
    values = (values ^ values >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ values >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return values ^ values >> np.uint64(31)


def uniform(hashes: Bits) -> Floats:
    """Each hash as a number from 0 to 1."""
    return (hashes >> np.uint64(11)).astype(np.float64) * 2.0**-53


def _text_hashes(texts: list[str]) -> Bits:
    spread = [(zlib.crc32(item.encode(errors="replace")) + 1) * 0x9E3779B97F4A7C15 % (1 << 64) for item in texts]
    return np.array([value ^ value >> 32 for value in spread], np.uint64)


def _bits(numbers: Any) -> Bits:
    """Every NaN alike, and with the high bits, where round numbers differ, folded into the low ones."""
    bits: Bits = np.fmin(numbers, 1.5e308).view(np.uint64)
    return bits ^ bits >> np.uint64(32)
