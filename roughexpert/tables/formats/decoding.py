"""From bytes to lines of text."""

import io
import re
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO

from roughexpert.runtime.errors import InputError
from roughexpert.runtime.messages import note
from roughexpert.tables.limits import MAX_LINE

_BLOCK = 1 << 16
_TEXT_AT_ONCE = 4 << 20
_SAMPLE = 1 << 18
_PLAIN_STRETCH = re.compile(rb"([\t\n\r -~]{24})[\t\n\r -~]+([\t\n\r -~]{24})")
_CANDIDATES = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("gb18030", "big5hkscs", "cp932", "cp949"),
)


def encoding_of(stream: IO[bytes], declared: str | None) -> str:
    """chardet's verdict on the parts of the file that are not plain ASCII. Pages of numbers would drown those."""
    if declared is not None:
        return declared
    while (block := stream.read(_BLOCK)) and block.isascii() and b"\0" not in block:
        pass
    sample = _PLAIN_STRETCH.sub(rb"\1\2", block + stream.read(_SAMPLE))
    if not sample:
        return "utf-8"
    import chardet

    encoding = chardet.detect(sample, include_encodings=_CANDIDATES)["encoding"] or "utf-8"
    if not encoding.lower().startswith("utf"):
        note(f"Read the text as {encoding}. If letters look wrong, name the right encoding with --encoding.")
    return encoding


@contextmanager
def _reading(stream: IO[bytes], encoding: str) -> Iterator[IO[str]]:
    """The text from the start of the file, with any line end as a newline. The stream stays open."""
    stream.seek(0)
    try:
        text = io.TextIOWrapper(stream, encoding)
    except LookupError:
        raise InputError(f"--encoding {encoding}: no such encoding. Try utf-8, cp1252 or gb18030.") from None
    try:
        yield text
    except UnicodeError:
        raise InputError(f"The text is not valid {encoding}. Name its encoding with --encoding.") from None
    finally:
        if not stream.closed:
            text.detach()


def whole_text(stream: IO[bytes], encoding: str, most: int = -1) -> str:
    with _reading(stream, encoding) as text:
        return text.read(most).lstrip("\ufeff")


def lines(stream: IO[bytes], encoding: str) -> Generator[str, None, None]:
    """The lines from the start of the file, with no byte-order mark."""
    with _reading(stream, encoding) as text:
        for number, line in enumerate(iter(partial(text.readline, MAX_LINE), ""), 1):
            if len(line) == MAX_LINE:
                raise InputError(f"Line {number:,} is longer than the limit of {MAX_LINE:,} characters.")
            if "\0" in line:
                raise InputError(
                    f"Line {number:,} holds a NUL byte, so the file is not {encoding} text. If it is a table, remove "
                    "the byte, or say how to read it with --encoding or --format."
                )
            yield line.lstrip("\ufeff")


def blocks(stream: IO[bytes], encoding: str, first: int) -> Generator[str | None, None, None]:
    """The text from line `first` on, many whole lines at a time. None stands for text that `lines` must see to."""
    with _reading(stream, encoding) as text:
        for _ in range(first - 1):
            text.readline()
        while block := text.read(_TEXT_AT_ONCE):
            rest = text.readline(MAX_LINE)
            block += rest if rest.endswith("\n") else f"{rest}\n"
            yield None if len(rest) == MAX_LINE or "\0" in block or "\ufeff" in block else block
