"""Coarse classes for a table of fine intervals, any few of which would tell all rows apart by chance."""

from typing import NamedTuple

import numpy as np

from roughexpert.runtime.kernels import Floats, Ints
from roughexpert.tables.discretizers import MinimumDescriptionLength
from roughexpert.tables.table import Table

FEW_VALUES = 6  # an attribute with no more keeps them all


class Groups(NamedTuple):
    """For each code of one attribute, the first and the last code of its group."""

    first: Ints
    last: Ints


def groups_of_codes(table: Table, cases: Floats) -> list[Groups]:
    """Neighbouring values are grouped unless Fayyad and Irani would cut between them. A blank stays alone."""
    found, classes = [], len(table.classes)
    for scale, codes in zip(table.scales, table.codes, strict=True):
        every = np.arange(scale.size, dtype=np.int32)
        ends = every
        if scale.ordered and scale.size > 1 + FEW_VALUES and codes.any():
            counts = np.bincount(codes * np.int64(classes) + table.decision, cases).astype(np.float64)
            cells = classes + np.flatnonzero(counts[classes:])
            values, decision = (cells // classes).astype(np.float64), (cells % classes).astype(np.int32)
            cuts = MinimumDescriptionLength().cuts(values, decision, counts[cells], None)
            ends = np.unique([0, *cuts, scale.size - 1]).astype(np.int32)
        group = ends.searchsorted(every)
        found.append(Groups(np.append(np.int32(0), ends[:-1] + 1)[group], ends[group]))
    return found


def coarse_codes(table: Table, groups: list[Groups]) -> Ints:
    """The table's codes, each replaced by the first of its group."""
    return np.array([own.first[codes] for own, codes in zip(groups, table.codes, strict=True)], np.int32).reshape(
        table.codes.shape
    )
