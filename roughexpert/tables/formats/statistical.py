"""The files of SPSS, Stata and SAS, with their value labels."""

from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from roughexpert.knowledge.values import spaced, text
from roughexpert.runtime.errors import InputError
from roughexpert.tables.formats.grid import Batch, Declarations, Format, Grid
from roughexpert.tables.formats.opening import guarded
from roughexpert.tables.formats.texts import CELLS_AT_ONCE, TEXT, trimmed
from roughexpert.tables.limits import refuse_bulk
from roughexpert.tables.names import column_names

KINDS = {"sav": "SPSS", "por": "SPSS", "dta": "Stata", "sas7bdat": "SAS", "xport": "SAS"}


def grid(kind: str, stream: IO[bytes], format: Format) -> Grid:
    import pyreadstat

    read = getattr(pyreadstat, f"read_{kind}")
    options = {"encoding": format.encoding} if format.encoding and kind != "por" else {}
    with guarded(f"{KINDS[kind]} file", "If its text is at fault, name the encoding with --encoding."):
        _, about = read(stream, metadataonly=True, **options)
        refuse_bulk(cells=(about.number_rows or 0) * about.number_columns)
        stream.seek(0)
        frame, about = read(stream, **options)
        labels = about.variable_value_labels
        if kind == "sas7bdat" and (catalogue := _catalogue(stream)):
            sets = pyreadstat.read_sas7bcat(str(catalogue), **options)[1].value_labels
            labels = {name: sets[own] for name, own in about.variable_to_label.items() if own in sets}
    name_of = dict(zip(frame.columns, column_names(frame.columns.tolist()), strict=True))
    if not name_of:
        raise InputError("The file is empty.")
    declared = Declarations(
        labels={
            name_of[name]: {text(value): spaced(label) or text(value) for value, label in own.items()}
            for name, own in labels.items()
        },
        ordinal={name_of[name] for name, measure in about.variable_measure.items() if measure == "ordinal"},
    )
    singles = {name for name, stored in about.readstat_variable_types.items() if stored == "float"}
    return Grid(list(name_of.values()), _batches(frame, singles), decimal=".", declared=declared)


def _catalogue(stream: IO[bytes]) -> Path | None:
    """SAS keeps value labels in a file of their own, beside the data."""
    if not isinstance(stream.name, str):
        return None
    beside = (Path(stream.name).with_suffix(".sas7bcat"), Path(stream.name).with_name("formats.sas7bcat"))
    return next(filter(Path.is_file, beside), None)


def _batches(frame: Any, singles: set[str]) -> Iterator[Batch]:
    """A number of single precision is spelt as such: 0.1, not 0.10000000149."""
    step = max(1, CELLS_AT_ONCE // frame.shape[1])
    for start in range(0, len(frame), step):
        columns = ((name, pa.array(cells, from_pandas=True)) for name, cells in frame[start : start + step].items())
        yield [trimmed((cells.cast(pa.float32()) if name in singles else cells).cast(TEXT)) for name, cells in columns]
