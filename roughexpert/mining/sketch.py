"""What a knowledge base keeps to recognise a table of its training rows, without giving any one row away.

It is a Bloom filter of at most 512 bytes, made unreliable on purpose: any row at all hits it three times in ten, and
one training row in eight is left out. So a hit or a miss proves nothing about one row, while a few dozen rows together
tell plainly. Decisions are not hashed. Of a large table it holds the rows whose hash is below `rate`.
"""

import binascii
import math
from base64 import b64decode, b64encode
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from roughexpert.knowledge.model import Model
from roughexpert.knowledge.rules import figure
from roughexpert.knowledge.scale import Scale
from roughexpert.knowledge.seal import short_hash
from roughexpert.mining.hashing import mixed, row_hashes, uniform
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.kernels import Bits, Flags, Floats
from roughexpert.tables.cases import Cases, Column
from roughexpert.tables.labels import columns_like

SKETCH = "sketch"
CAPACITY, BITS_PER_ROW, LEFT_OUT = 1_638, 2.5, 1 / 8
LEAST_SHARE = 0.1  # of training rows in a table, to be reported
_EVIDENCE = math.log(1_000)  # by Chernoff's bound, an honest table is mistaken less than once in a thousand
_MOST_REPEATS = 0.75  # where more rows are alike by chance, an honest table looks like the training one
_GLANCE = 20_000  # rows by which the columns are chosen
_NAME = 5


@dataclass(frozen=True, eq=False)
class Sketch:
    """`columns` joins the hashes of the columns' names. `repeats` is the chance that a new case equals an old one."""

    columns: str
    rate: float
    repeats: float
    bits: Flags

    @classmethod
    def of(cls, kb: Model) -> "Sketch | None":
        """None if the knowledge base has no sketch, or a damaged one."""
        stored: Any = kb.provenance.get(SKETCH)
        try:
            bits = np.unpackbits(np.frombuffer(b64decode(stored["bits"]), np.uint8)).astype(np.bool_)
            found = cls(str(stored["columns"]), float(stored["rate"]), float(stored["repeats"]), bits)
        except (binascii.Error, KeyError, TypeError, ValueError):
            return None
        return found if 0 < bits.sum() < len(bits) and 0 <= found.repeats < 1 else None

    def hashes_in(self, kb: Model, frame: pd.DataFrame) -> Bits | None:
        """The different hashes of a table's rows, below the rate. None if it lacks a column that was hashed."""
        wanted = {self.columns[start : start + _NAME] for start in range(0, len(self.columns), _NAME)}
        scales = [Scale(item) for item in kb.attributes.values() if short_hash([item.name, item.type], _NAME) in wanted]
        try:
            columns = columns_like(frame, scales, kb.attributes.values())
        except InputError:
            return None
        return np.unique(sampled_hashes(columns, len(frame), self.rate)[0]) if len(scales) == len(wanted) else None

    def training_share(self, hashes: Bits) -> float | None:
        """About what share of a table's rows are training rows: 0 if that is not clear, None with too few to tell."""
        filled = float(self.bits.mean())
        known = 1 - LEFT_OUT * (1 - filled)
        chance = filled + self.repeats * (known - filled)
        hits = float(self.bits[_places(hashes, len(self.bits))].mean()) if len(hashes) else 0.0
        share = (hits - chance) / (known - chance)
        if share >= LEAST_SHARE and len(hashes) * _divergence(hits, chance) > _EVIDENCE:
            is_all = hits >= known - 2.5 * math.sqrt(known * (1 - known) / len(hashes))
            return 1.0 if is_all else round(share, 2)
        return 0.0 if hits < known and len(hashes) * _divergence(hits, known) > _EVIDENCE else None

    def lacks(self, hashes: Bits, share: float) -> bool:
        """Whether a table clearly lacks more than this share of the training rows."""
        reached = np.zeros(len(self.bits), np.bool_)
        reached[_places(hashes, len(self.bits))] = True
        # A lacking row shows only if no other row happens to set its bit.
        expected = share * self.bits.sum() * (1 - reached[~self.bits].mean())
        return bool((self.bits & ~reached).sum() > expected + 2 * math.sqrt(expected) + 1)


def telling_columns(cases: Cases, tested: Collection[str]) -> list[Column]:
    """The columns that the rules test, which any test table has, and as many more as it takes to tell rows apart."""
    step = 1 + len(cases.decision) // _GLANCE
    ranked = sorted(cases.measured, key=lambda column: column.attribute.name not in tested)
    glance, rows = [Column(item.attribute, item.cells[::step]) for item in ranked], len(cases.decision[::step])

    def different(count: int) -> int:
        return len(pd.unique(row_hashes(glance[:count], rows)))

    count, most = sum(column.attribute.name in tested for column in ranked), None
    while count < len(ranked) and (found := different(count)) < 0.99 * rows:
        if found >= 0.99 * (most := most or different(len(ranked))):
            break
        count += 1 + count // 2
    return ranked[:count]


def rate_for(rows: int) -> float:
    return figure(min(1.0, CAPACITY / rows))


def sampled_hashes(columns: Sequence[Column], rows: int, rate: float) -> tuple[Bits, Flags]:
    """The hashes below the rate, and whose they are. Numbers count to seven digits, which any file keeps."""
    hashes = np.zeros(rows, np.uint64)
    with np.errstate(over="ignore"):
        for column in columns:
            cells = column.cells if column.cells.dtype.kind == "i" else column.cells.astype(np.float32) + np.float64(0)
            hashes += row_hashes([Column(column.attribute, cells)], rows)
    chosen = uniform(hashes) < rate
    return hashes[chosen], chosen


def sketch_of(columns: Sequence[Column], rate: float, hashes: Bits, weight: Floats) -> dict[str, Any]:
    """The provenance's entry for the training rows below the rate. It is empty if a sketch could tell nothing."""
    different, place = np.unique(hashes, return_inverse=True)
    counts = np.bincount(place, np.maximum(weight.round(), 1))
    repeats = (counts[counts > 1].sum() + 1) / (counts.sum() + 1)  # Good and Turing's estimate
    if repeats > _MOST_REPEATS:
        return {}
    secret = different.sum(keepdims=True)  # not stored, so nobody can tell which rows were left out
    bits = np.zeros(8 * math.ceil(len(different) * BITS_PER_ROW / 8), np.bool_)[: int(CAPACITY * BITS_PER_ROW) + 1]
    bits[_places(different[uniform(mixed(different ^ secret)) >= LEFT_OUT], len(bits))] = True
    names = "".join(sorted(short_hash([item.attribute.name, item.attribute.type], _NAME) for item in columns))
    packed = b64encode(np.packbits(bits).tobytes()).decode()
    return {SKETCH: {"columns": names, "rate": rate, "repeats": round(float(repeats), 3), "bits": packed}}


def sketched(cases: Cases, tested: Collection[str]) -> dict[str, Any]:
    """The provenance's entry for cases that are all in memory."""
    columns, rate = telling_columns(cases, tested), rate_for(len(cases.decision))
    hashes, chosen = sampled_hashes(columns, len(cases.decision), rate)
    return sketch_of(columns, rate, hashes, cases.weight[chosen])


def _places(hashes: Bits, size: int) -> Bits:
    return mixed(hashes) % np.uint64(size)


def _divergence(share: float, chance: float) -> float:
    """Kullback and Leibler's, between two coins."""
    return sum(p * math.log(p / q) for p, q in ((share, chance), (1 - share, 1 - chance)) if p > 0)
