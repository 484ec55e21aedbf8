"""What a knowledge base records of how it was mined: the settings, and a digest of the cases."""

import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from roughexpert.knowledge.values import plain_data, text
from roughexpert.mining.algorithm import algorithm_for, options_for
from roughexpert.mining.counting import STEP
from roughexpert.mining.sampling import mixed
from roughexpert.mining.settings import KEYWORDS, Settings
from roughexpert.runtime.kernels import Bits
from roughexpert.tables.cases import Cases
from roughexpert.tables.columns import Column


def recorded(settings: Settings) -> dict[str, Any]:
    """The algorithm, its options, the seed and whatever else is not the default, as plain data."""
    chosen = {name: value for name, value in vars(settings).items() if value != KEYWORDS[name]}
    chosen = {name: value for name, value in chosen.items() if name not in ("algorithm", "target")}
    options = {name: value for name, value in vars(options_for(settings)).items() if name != "max_length"}
    found: dict[str, Any] = plain_data(
        {"algorithm": algorithm_for(settings).name, **chosen, "options": options, "seed": settings.seed}
    )
    return found


def settings_in(provenance: Mapping[str, Any], **changes: Any) -> Settings:
    """The settings that a knowledge base was mined with, and any changes to them."""
    stored = {name: value for name, value in provenance.items() if name in KEYWORDS}
    return Settings.of(**stored | {name: value for name, value in changes.items() if value is not None})


def digest(cases: Cases) -> int:
    """A sum over the rows, modulo 2**64, of a hash of each. It adds up over pieces, and ignores the order of rows."""
    columns = [*cases.columns, Column(cases.target, cases.decision + 1)]
    salts = _hashes([column.attribute.name for column in columns]) | np.uint64(1)
    labels = [
        _hashes(["", *map(text, column.attribute.values)]) if column.cells.dtype.kind == "i" else None
        for column in columns
    ]
    total = 0
    for start in range(0, len(cases.decision), STEP):
        rows = slice(start, start + STEP)
        hashes = _bits(cases.weight[rows])
        for column, salt, label in zip(columns, salts, labels, strict=True):
            hashes += _bits(column.cells[rows]) * salt if label is None else (label * salt).take(column.cells[rows])
        total += int(mixed(hashes).sum())
    return total % (1 << 64)


def _hashes(texts: list[str]) -> Bits:
    spread = [(zlib.crc32(item.encode(errors="replace")) + 1) * 0x9E3779B97F4A7C15 % (1 << 64) for item in texts]
    return np.array([value ^ value >> 32 for value in spread], np.uint64)


def _bits(numbers: Any) -> Bits:
    """Every NaN alike, and with the high bits, where round numbers differ, folded into the low ones."""
    bits: Bits = np.fmin(numbers, 1.5e308).view(np.uint64)
    return bits ^ bits >> np.uint64(32)


def provenance_of(cases: Cases, rows: int | None = None, summed: int | None = None) -> dict[str, Any]:
    """What a knowledge base records of its data. Of a sample, give the whole table's count of rows and digest."""
    found = {
        "rows": rows or len(cases.decision),
        "digest": f"{(digest(cases) if summed is None else summed) % (1 << 64):016x}",
    }
    return found | ({"set_aside": dict(cases.set_aside)} if cases.set_aside else {})
