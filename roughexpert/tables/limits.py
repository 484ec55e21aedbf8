"""The sizes past which a table is refused."""

from roughexpert.knowledge.limits import MAX_ATTRIBUTES
from roughexpert.runtime.errors import InputError

MAX_COLUMNS = MAX_ATTRIBUTES
MAX_CLASSES = 2_000
MAX_LINE = 4 << 20  # characters
# These two bind only a table that is held in memory whole.
MAX_BYTES = 4 << 30
MAX_CELLS = 500_000_000
# A workbook, once unpacked. One that is larger than SMALL_WORKBOOK may not have been packed tighter than MAX_PACKING.
MAX_WORKBOOK = 2 << 30
SMALL_WORKBOOK = 16 << 20
MAX_PACKING = 100
MAX_SHEET_ROWS = 1 << 20
MAX_SHEET_COLUMNS = 1 << 14
# The same for a compressed file.
SMALL_UNPACKED = 256 << 20
MAX_COMPRESSION = 200
# A table of JSON objects with more than SMALL_SPARSE cells must have an entry in one of every MAX_SPARSENESS.
SMALL_SPARSE = 20_000_000
MAX_SPARSENESS = 1000


def refuse_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"The table has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. Remove some.")


def refuse_bulk(size: int = 0, cells: int = 0) -> None:
    if size > MAX_BYTES or cells > MAX_CELLS:
        raise InputError(
            f"The table is too large to hold in memory: the limit is {MAX_BYTES >> 30} GB and {MAX_CELLS:,} cells. "
            "Use a sample of its rows."
        )


def refuse_sheet_size(rows: int = 0, columns: int = 0) -> None:
    if rows > MAX_SHEET_ROWS or columns > MAX_SHEET_COLUMNS:
        raise InputError(
            f"The sheet is larger than Excel's limit of {MAX_SHEET_ROWS:,} rows and {MAX_SHEET_COLUMNS:,} columns."
        )


def refuse_sparse(rows: int, columns: int, entries: int) -> None:
    """Stop before objects that share hardly any keys become a table of mostly empty cells."""
    if rows * columns > max(SMALL_SPARSE, MAX_SPARSENESS * entries):
        raise InputError(
            f"{rows:,} cases have {columns:,} different keys between them, so that as a table under one cell in "
            f"{MAX_SPARSENESS:,} would be filled. Give the same thing the same key in every case."
        )
