"""All that commands print: results on standard output, and notes and progress on standard error."""

import codecs
import json
import logging
import re
import shutil
import sys
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from roughexpert.runtime.messages import LOG, printable
from roughexpert.runtime.strict_json import strict_json

_ERASE = "\r\x1b[K"


def say(*lines: str, flush: bool = False) -> None:
    """Print results. Control characters in them are spelt out."""
    if _Reporter.drawn:
        warn()
    sys.stdout.write(printable("".join(f"{_portable(line)}\n" for line in lines)))
    if flush:
        sys.stdout.flush()


class Json(str):
    """JSON text, in which any character may be spelt as an escape."""


def _portable(line: str) -> str:
    """JSON is UTF-8, so in any other encoding it must keep to ASCII."""
    if not isinstance(line, Json) or line.isascii() or codecs.lookup(sys.stdout.encoding or "utf-8").name == "utf-8":
        return line
    return re.sub("[^\0-\x7f]+", lambda found: json.dumps(found[0])[1:-1], line)


def warn(*lines: str) -> None:
    """Print to standard error, in place of any progress line."""
    with suppress(OSError):  # the job goes on though nobody reads its notes
        sys.stderr.write(_ERASE * _Reporter.drawn + printable("".join(f"{line}\n" for line in lines)))
        sys.stderr.flush()
    _Reporter.drawn = False


def as_json(data: object, indent: int | None = None) -> str:
    return Json(printable(strict_json(data, indent)))


def columns(rows: Iterable[Sequence[str]], left: int = 1) -> list[str]:
    """Rows as aligned lines. The first `left` columns are flush left, and the rest flush right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]

    def padded(place: int, cell: str) -> str:
        gap = " " * (widths[place] - _width(cell))
        return cell + gap if place < left else gap + cell

    return ["  ".join(padded(place, cell) for place, cell in enumerate(row)).rstrip() for row in cells]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


class _Reporter(logging.Handler):
    """Prints notes. Progress is one line that a terminal redraws, or in a log a line now and then."""

    drawn = False

    def __init__(self) -> None:
        super().__init__()
        self._live = sys.stderr.isatty()
        self._due = time.monotonic() + (0.5 if self._live else 3)

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            warn(record.getMessage())
        elif time.monotonic() >= self._due:
            self._due = time.monotonic() + (0.1 if self._live else 5)
            done, total = getattr(record, "done", 0), getattr(record, "total", None)
            line = record.getMessage() + (f": {done / total:.0%}" if total else f": {done:,.0f}" if done else "...")
            if self._live:
                sys.stderr.write(_ERASE + printable(line)[: shutil.get_terminal_size().columns - 1])
                sys.stderr.flush()
                _Reporter.drawn = True
            else:
                warn(line)


@contextmanager
def reporting() -> Iterator[None]:
    """Show notes and progress while the block runs."""
    reporter, level = _Reporter(), LOG.level
    LOG.addHandler(reporter)
    LOG.setLevel(logging.INFO)
    try:
        yield
    finally:
        LOG.removeHandler(reporter)
        LOG.setLevel(level)
        warn()
