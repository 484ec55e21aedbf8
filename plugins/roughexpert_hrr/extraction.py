"""Extraction: peel the table layer by layer. What counts as a layer is the finder's business."""

from collections.abc import Callable

import numpy as np

from roughexpert.plugin import Flags, Table, progress
from roughexpert_hrr.hierarchy import Hierarchy, Layer

Finder = Callable[[Table], tuple[Layer, Flags]]
"""From the remaining rows to the next layer, empty if they stall, and the rows that it matches."""


def extract(table: Table, next_layer: Finder) -> Hierarchy:
    """Take layers until no rows remain, they all share one decision, or they stall as special samples."""
    layers: list[Layer] = []
    remaining = table
    while np.count_nonzero(remaining.class_weights) > 1:
        progress("Extracting layers", len(table) - len(remaining), len(table))
        layer, matched = next_layer(remaining)
        if not layer:
            return Hierarchy(layers, remaining.majority, special=float(remaining.weight.sum()))
        layers.append(layer)
        remaining = remaining.take(~matched)
    return Hierarchy(layers, (remaining if len(remaining) else table).majority, special=0.0)
