"""Putting the value labels of an SPSS, Stata or SAS file in place of its codes."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from roughexpert.runtime.errors import listing
from roughexpert.runtime.messages import note
from roughexpert.tables.formats.texts import TEXT, joined


def labelled(cells: Any, labels: Mapping[str, str]) -> Any:
    """The column with the label of each value that has one."""
    positions = pc.index_in(cells, pa.array(list(labels), TEXT))
    return pc.coalesce(pa.array(list(labels.values()), TEXT).take(positions), cells)


def as_categories(name: str, cells: Any, labels: Mapping[str, str], is_ordinal: bool) -> Any:
    """The column's labels. None if most values have none, as on a scale of which only the ends are named."""
    values = pc.unique(cells).drop_null().to_pylist()
    known = [value for value in values if value in labels]
    if 2 * len(known) < len(values):
        if known:
            named = listing(f"{value} is {labels[value]!r}" for value in sorted(known))
            note(f"{name!r} is read without its labels, by which {named}. If one means no value, add it to --missing.")
        return None
    if not is_ordinal or len(known) < len(values):
        return labelled(cells, labels)
    order = pa.array(list(dict.fromkeys(labels.values())), TEXT)
    return pa.DictionaryArray.from_arrays(pc.index_in(joined(labelled(cells, labels)), order), order, ordered=True)
