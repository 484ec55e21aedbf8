"""Opening a file or standard input, and telling its format."""

import re
import shutil
import sys
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

import pyarrow as pa

from roughexpert.runtime.errors import InputError, suggestion
from roughexpert.runtime.files import PathLike
from roughexpert.tables.formats import compression
from roughexpert.tables.formats.grid import Format

_FORMATS = {
    **dict.fromkeys(("csv", "tsv"), "csv"),
    **dict.fromkeys(("xlsx", "xlsm", "excel"), "xlsx"),
    **dict.fromkeys(("parquet", "pq"), "parquet"),
    **dict.fromkeys(("jsonl", "ndjson", "json"), "json"),
    **dict.fromkeys(("sav", "zsav"), "sav"),
    **{kind: kind for kind in ("xls", "ods", "arff", "por", "dta", "sas7bdat")},
    "xpt": "xport",
}
_SIGNATURES = {
    "parquet": rb"PAR1\x15",
    "xls": rb"\xd0\xcf\x11\xe0",
    "sav": rb"\$FL[23]@",
    "dta": rb"<stata_dta>|[\x69-\x73][\x01\x02]\x01\x00",
    "sas7bdat": rb"\x00{12}\xc2\xea\x81\x60",
    "xport": rb"HEADER RECORD\*{7}LIB",
    "json": rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*["}]',
    "arff": rb"(?i)(\xef\xbb\xbf)?(\s|%[^\r\n]*[\r\n])*@relation\b",
}
_WEB_PAGE = re.compile(rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table|meta)\b")


@contextmanager
def reported(path: PathLike) -> Iterator[None]:
    """Whatever goes wrong while a file is read becomes one message with its name."""
    try:
        yield
        return
    except InputError as error:
        complaint = str(error)
    except MemoryError:
        complaint = "The table does not fit in memory. Use a sample of its rows."
    except UnicodeError:
        complaint = "The file holds text that is not valid Unicode."
    except (OSError, pa.ArrowException) as error:
        cause = getattr(error, "strerror", None) or " ".join(str(error).split())[:300].rstrip(".")
        complaint = f"The file cannot be read: {cause}."
    raise InputError(f"{'standard input' if path == '-' else path}: {complaint}")


@contextmanager
def guarded(kind: str, remedy: str) -> Iterator[None]:
    """For libraries that warn of details which they drop, and answer a damaged file with whatever error they hit."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        raise InputError(f"The file is not a readable {kind} ({error!s:.100}). {remedy}") from None


@contextmanager
def opened(path: PathLike) -> Iterator[IO[bytes]]:
    """The bytes at `path`, or of standard input for `-`.

    What is piped or compressed is copied to a temporary file, as every format reads twice.
    """
    with ExitStack() as stack:
        stream: IO[bytes] = sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb"))
        if path == "-" or not stream.seekable():
            piped, stream = stream, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(piped, stream)
        if compression.is_packed(stream):
            packed, stream = stream, stack.enter_context(tempfile.TemporaryFile())
            compression.unpack(packed, stream)
        stream.seek(0)
        yield stream


def format_of(stream: IO[bytes], path: PathLike, format: Format) -> str:
    """The kind of file, as one of the values of `_FORMATS`."""
    kind = _kind(stream, Path(path), format.format)
    if format.sheet is not None and kind not in ("xlsx", "xls", "ods"):
        raise InputError("--sheet is for workbooks, and this is not one.")
    return kind


def _kind(stream: IO[bytes], path: Path, declared: str | None) -> str:
    """What a file holds counts for more than its suffix. Many programs call their text exports .xls or .sav."""
    head = stream.read(1 << 16)
    stream.seek(0)
    if not head:
        raise InputError("The file is empty.")
    if declared is not None:
        if declared.lower() not in _FORMATS:
            raise InputError(f"--format {declared}: no such format. {suggestion(declared, _FORMATS)}")
        return _FORMATS[declared.lower()]
    if head.startswith(compression.ZIP) and (kind := compression.workbook_kind(stream)):
        return kind
    if _WEB_PAGE.match(head):
        raise InputError("The file holds HTML or XML. Open it in a spreadsheet, and save it as .xlsx or CSV.")
    suffix = (path.with_suffix("") if path.suffix.lower() in compression.SUFFIXES else path).suffix.lower()[1:]
    by_name = "csv" if suffix in ("xls", "sav") else _FORMATS.get(suffix, "csv")
    return next((kind for kind, start in _SIGNATURES.items() if re.match(start, head)), by_name)
