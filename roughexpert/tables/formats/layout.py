"""Finding the table in a sheet or CSV file: its header, and where the cases start."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from roughexpert.knowledge.quantities import is_unit
from roughexpert.knowledge.values import BLANKS, NOT_NUMBERS
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.messages import note
from roughexpert.tables.apostrophes import restored
from roughexpert.tables.formats import orange
from roughexpert.tables.formats.grid import NO_ROWS, Declarations, Numbered, Row
from roughexpert.tables.limits import refuse_width
from roughexpert.tables.names import column_names

_SAMPLE_ROWS, _SAMPLE_CELLS = 100, 200_000
_NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,' \u00a0\u202f]*([eE][-+]?\d+)?")
_TOTAL = re.compile(r"(?i)((grand )?totals?|sum|summe|gesamt|totale?|итого|всего|合计|总计|合計):?")


@dataclass(frozen=True)
class Layout:
    """The header is on line `header` and spells `titles`, and the cases start on line `start`.

    `usual` is the number of cells in most rows, or None in a sheet. With `has_total_cases`, "total" is an entry like
    any other, since it occurs before the last row.
    """

    names: list[str]
    titles: Row
    header: int
    start: int
    usual: int | None
    has_total_cases: bool
    declared: Declarations

    @cached_property
    def named(self) -> int:
        """The number of columns up to the last that has a name."""
        return max(_entries(self.titles)) + 1


def head_of(rows: Iterator[Numbered], header: int | None) -> list[Numbered]:
    """The first rows that hold anything, from the line of the header if that is known."""
    if header is not None and (not isinstance(header, int) or header < 0):
        raise InputError(f"--header takes the line of the column names, from 1, or 0 for none, not {header!r}.")
    sample, cells = [], 0
    for number, row in islice(
        (item for item in rows if "".join(item[1]).strip() and item[0] >= (header or 0)), _SAMPLE_ROWS
    ):
        refuse_width(len(row))
        sample.append((number, row))
        if (cells := cells + len(row)) > _SAMPLE_CELLS:
            break
    if not sample:
        raise InputError(f"--header {header}: the file ends before that line." if header else "The file is empty.")
    if header and sample[0][0] != header:
        raise InputError(f"--header {header}: that line is empty. The next with any text is {sample[0][0]}.")
    return sample


def layout_of(sample: list[Numbered], header: int | None, padded: bool) -> Layout:
    """Where the table is in a file that starts so. With `padded`, as in a sheet, a row may stop at its last entry."""
    top = 0 if header is not None else max(range(len(sample[:10])), key=lambda i: len(_entries(sample[i][1])))
    declared, extra = orange.header(sample[top : top + 3]) if header != 0 else (None, 0)
    if header is None and not declared:
        top = _header_position(sample)
    first, titles = sample[top]
    body = sample[top + (header != 0) + extra :]
    lengths = Counter(len(row) for _, row in body or sample)
    width = max(len(titles), *lengths) if padded else len(titles)
    if header == 0:
        titles = [f"column {position + 1}" for position in range(width)]
    if top:
        note(f"Took line {first} as the header, and skipped what is above it. If that is wrong, use --header.")
    if header != 0 and not declared and _is_units(body, titles, told=header is not None):
        note(f"Skipped line {body.pop(0)[0]}, which holds units or captions, not a case.")
    if not body:
        raise InputError(NO_ROWS)
    try:
        names = column_names([restored(title) for title in titles] + [""] * (width - len(titles)))
    except InputError as error:
        raise InputError(f"{error} If line {first} is a case, and the file has no names, add --header 0.") from None
    usual = None if padded else lengths.most_common(1)[0][0]
    has_total_cases = any(is_total(row) for _, row in body[:-1])
    return Layout(names, titles, first, body[0][0], usual, has_total_cases, declared or Declarations())


def _entries(row: Row) -> dict[int, str]:
    return {position: entry for position, cell in enumerate(row) if (entry := cell.strip())}


def _header_position(sample: list[Numbered]) -> int:
    """The first row that names most of the columns in use. Titles, export details and group names have fewer."""
    rows = [_entries(row) for _, row in sample]
    used = set().union(*rows[len(rows) // 2 :])
    top = next((i for i, row in enumerate(rows) if _names_most(row, used)), 0)
    while _is_caption(sample, top + 1) and _lower_is_header(sample[top], sample[top + 1]):
        top += 1
    if not _is_case(sample, top):
        return top
    if top and len(rows[top - 1]) > 1 and not _is_case(sample, top - 1):  # a header that lacks some names
        return top - 1
    raise InputError(
        f"Line {sample[top][0]} looks like a case, not like column names. Give the line of the names with --header, "
        "or --header 0 if there is none."
    )


def _names_most(entries: dict[int, str], used: set[int]) -> bool:
    if len(entries) <= 2 <= len(used) and next(iter(entries.values())).endswith(":"):
        return False
    row_labels = 0 in used and 0 not in entries  # their column goes without a name
    return len(entries) + row_labels >= min(len(used), max(3, len(used) // 2 + 1))


def _lower_is_header(upper: Numbered, lower: Numbered) -> bool:
    """Of two rows of words, the header is the fuller one, and has no repeats or brackets."""
    above, below = list(_entries(upper[1]).values()), list(_entries(lower[1]).values())
    if len(below) < len(above) or len(set(below)) < len(below) or any(entry[0] in "[(" for entry in below):
        return False
    if len(below) > len(set(above)) or lower[0] > upper[0] + 1:
        return True
    if all(len(entry) > 1 and is_unit(entry) for entry in set(below).difference(above)):
        return False
    raise InputError(
        f"Lines {upper[0]} and {lower[0]} could each be the header, since neither has numbers where the rows below "
        "do. Say which with --header."
    )


def _is_units(body: list[Numbered], titles: Row, told: bool) -> bool:
    """Whether the first row is a caption with no words of its own above text, as a case with stray text would have."""
    if not _is_caption(body, 0):
        return False
    own = _entries(body[0][1]).items() - _entries(titles).items()  # a merged title stands in both rows
    words = [i for i, entry in own if entry[0].isalnum() and not _is_blank(entry)]
    return told or all(_are_numbers(_column(body[1:], i)) for i in words)


def _are_numbers(column: list[str]) -> bool:
    return len(column) > 1 and all(map(_NUMBER.fullmatch, column))


def _is_caption(sample: list[Numbered], position: int) -> bool:
    """Whether a row is no case: it has words above columns of numbers, no number, and no entry that recurs."""
    if len(sample) < position + 3:
        return False
    entries = {i: entry for i, entry in _entries(sample[position][1]).items() if not _is_blank(entry)}
    if not entries or any(map(_NUMBER.fullmatch, entries.values())):
        return False
    below = {i: _column(sample[position + 1 :], i) for i in entries}
    if any(entry in below[i] for i, entry in entries.items()):
        return False
    numeric = sum(map(_are_numbers, below.values()))
    return numeric >= 2 or (numeric == 1 and len(sample) > position + 8)


def _is_blank(entry: str) -> bool:
    return entry in BLANKS or entry.casefold() in NOT_NUMBERS


def _column(rows: list[Numbered], position: int) -> list[str]:
    entries = (row[position].strip() for _, row in rows if position < len(row))
    return [entry for entry in entries if not _is_blank(entry)]


def _is_case(sample: list[Numbered], position: int) -> bool:
    """Numbers can be names, as years and wavelengths are, but not below other lines, and alone only if they rise."""
    titles = sample[position][1]
    entries, body = _entries(titles), [item for item in sample[position:] if item[1] != titles]
    numbers = [entry for entry in entries.values() if _NUMBER.fullmatch(entry)]
    words = {i: entry for i, entry in entries.items() if not _NUMBER.fullmatch(entry)}
    if numbers and position:
        return True
    if words:
        recur = (entry in _column(body, i) for i, entry in words.items())
        return len(entries) > 1 and (2 * sum(recur) >= len(words) if numbers else all(recur))
    return not all((len(a), a) < (len(b), b) for a, b in pairwise(numbers))


def is_total(row: Row) -> bool:
    entries = filter(None, map(str.strip, row))
    return bool(_TOTAL.fullmatch(next(entries, "")) and (sums := list(entries)) and all(map(_NUMBER.fullmatch, sums)))
