"""What parts the cells of a text file."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from roughexpert.runtime.errors import InputError
from roughexpert.tables.formats.grid import Format

_MARKS = ",;\t|"
_SPELT = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_SAMPLE_LINES, _SAMPLE_SIZE = 60, 1 << 16


@dataclass(frozen=True)
class Separator:
    """The `mark` between cells. In a file that is aligned with spaces, it takes the place of each `gap`."""

    mark: str
    gap: str | None = None

    def tidied(self, text: str) -> str:
        if self.gap is None:
            return text
        return re.sub(self.gap, self.mark, "\n".join(line.strip(" \t") for line in text.split("\n")))


_SPACES = (Separator(" ", r"\t[ \t]*| [ \t]+"), Separator("\t", r"\t[ \t]*| [ \t]+"))  # any spaces, or two and more


def separator_of(text: Iterator[str], format: Format) -> Separator:
    if format.separator is None:
        return Separator("\t") if (format.format or "").lower() == "tsv" else _detected(_sample(text))
    mark = _SPELT.get(format.separator.lower(), format.separator)
    if len(mark) != 1 or mark in '"\r\n':
        raise InputError(f"--separator takes one character, such as ';', or the word tab, not {mark!r}.")
    return _SPACES[0] if mark == " " else Separator(mark)


def _sample(text: Iterator[str]) -> list[str]:
    sample, size = [], 0
    for line in islice(filter(str.strip, text), _SAMPLE_LINES):
        sample.append(line[:_SAMPLE_SIZE].rstrip("\n"))
        if (size := size + len(line)) >= _SAMPLE_SIZE:
            break
    return sample


def _detected(sample: list[str]) -> Separator:
    """The one mark that gives every line the same number of cells. Else spaces if they fit, else CleverCSV's choice."""
    fits = {mark: _fit(sample, Separator(mark)) for mark in _MARKS if any(mark in line for line in sample)}
    if len(even := [mark for mark, fit in fits.items() if fit == 1]) == 1:
        return Separator(even[0])
    if not even:
        fit, spaces = max(((_fit(sample, spaces), spaces) for spaces in _SPACES), key=lambda pair: pair[0])
        if fit == 1 or fit > 0.5 >= max(fits.values(), default=0):
            return spaces
    if len(fits) <= 1:
        return Separator(next(iter(fits), ","))
    from clevercsv import Detector

    dialect = Detector().detect("\n".join(sample), delimiters=list(fits))
    if dialect is None or not dialect.delimiter:
        either = " or ".join(map(repr, fits))
        raise InputError(f"The columns could be parted by {either}. Say which with --separator.")
    return Separator(dialect.delimiter)


def _fit(sample: list[str], separator: Separator) -> float:
    """The share of lines that have the commonest number of cells, if that is several.

    Pairs of words under a heading of one, such as `95 °C`, are a single column.
    """
    rows = (
        next(csv.reader([separator.tidied(line)], delimiter=separator.mark, skipinitialspace=True)) for line in sample
    )
    lengths = list(map(len, rows))
    usual, count = max(Counter(lengths).items(), key=lambda pair: pair[::-1], default=(1, 0))
    return 0 if usual == 1 or (usual == 2 and separator.gap and lengths[0] == 1) else count / len(sample)
