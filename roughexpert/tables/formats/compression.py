"""Unpacking a compressed table."""

import bz2
import gzip
import lzma
import zipfile
import zlib
from typing import IO, Any

import pyarrow as pa

from roughexpert.runtime.errors import InputError, listing
from roughexpert.tables.limits import MAX_COMPRESSION, SMALL_UNPACKED

SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zip")
ZIP = b"PK\x03\x04"
_OPENERS: dict[bytes, Any] = {
    b"\x1f\x8b": gzip.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
    b"\xfd7zXZ\x00": lzma.open,
    b"\x28\xb5\x2f\xfd": lambda stream: pa.CompressedInputStream(stream, "zstd"),
}


def workbook_kind(stream: IO[bytes]) -> str | None:
    """xlsx or ods for a zip archive that is a workbook, and None for any other. A damaged one is taken for xlsx."""
    try:
        members = zipfile.ZipFile(stream).namelist()
    except zipfile.BadZipFile:
        return "xlsx"
    finally:
        stream.seek(0)
    return "ods" if "content.xml" in members else "xlsx" if "[Content_Types].xml" in members else None


def is_packed(stream: IO[bytes]) -> bool:
    head = _head(stream)
    return head.startswith(tuple(_OPENERS)) or (head.startswith(ZIP) and workbook_kind(stream) is None)


def unpack(stream: IO[bytes], into: IO[bytes]) -> None:
    most = max(SMALL_UNPACKED, MAX_COMPRESSION * stream.seek(0, 2))
    head = _head(stream)
    try:
        with next((opener for start, opener in _OPENERS.items() if head.startswith(start)), _member)(stream) as source:
            while block := source.read(1 << 20):
                into.write(block)
                if into.tell() > most:
                    raise InputError(f"The file unpacks to over {MAX_COMPRESSION} times its size. Unpack it first.")
    except (EOFError, RuntimeError, lzma.LZMAError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"The file cannot be unpacked: {error!s:.100}.") from None


def _head(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    head = stream.read(16)
    stream.seek(0)
    return head


def _member(stream: IO[bytes]) -> IO[bytes]:
    """The one file in a zip archive, apart from what macOS adds."""
    archive = zipfile.ZipFile(stream)
    names = [name for name in archive.namelist() if not name.endswith(("/", ".DS_Store")) and "__MACOSX/" not in name]
    if len(names) != 1:
        raise InputError(f"The archive holds {listing(map(repr, names)) or 'no file'}. Unpack it, and name one table.")
    return archive.open(names[0])
