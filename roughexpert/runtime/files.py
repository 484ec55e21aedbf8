"""Writing files so that a kill or a full disk leaves the old one whole."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from roughexpert.runtime.errors import InputError

PathLike = str | os.PathLike[str]


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """A file that takes the place of `path`, with its permissions, only once the block has ended well."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # a pipe or a device must not be replaced by a file
            with Path(path).open("wb") as stream:
                yield stream
            return
        target = Path(path).resolve()
        draft = _draft(target)
        try:
            with draft.open("xb") as stream:
                if target.exists():
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _unwritable(path, error) from error


def _draft(target: Path) -> Path:
    return target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")


def _unwritable(path: PathLike, error: OSError) -> InputError:
    return InputError(f"{path}: cannot be written: {error.strerror or error}. Nothing was changed.")


def refuse_unwritable(path: PathLike) -> None:
    """Stop now if `replacing` would fail later, by making and removing a file where it will."""
    try:
        if Path(path).is_dir() or str(path).endswith(("/", os.sep)):
            raise IsADirectoryError(errno.EISDIR, "that is a folder, and the name of a file is needed")
        if Path(path).is_file() or not Path(path).exists():
            draft = _draft(Path(path).resolve())
            draft.touch(exist_ok=False)
            draft.unlink()
    except OSError as error:
        raise _unwritable(path, error) from error


def is_read_only(path: PathLike) -> bool:
    """Whether a file is marked so. That binds the superuser too, and a rename would get round it."""
    return Path(path).is_file() and not (Path(path).stat().st_mode & 0o222 and os.access(path, os.W_OK))


def write_text(path: PathLike, text: str) -> None:
    with replacing(path) as stream:
        stream.write(text.encode())


def is_same_file(path: PathLike, other: PathLike | None) -> bool:
    return other is not None and Path(other).exists() and Path(path).is_file() and Path(path).samefile(other)


def refuse_overwrite(output: PathLike | None, *inputs: object) -> None:
    """Stop before `output` replaces a file that the same job reads, standard input's included, or joins its folder."""
    for source in inputs:
        if isinstance(source, str | os.PathLike) and output is not None:
            if is_same_file(output, "/dev/stdin" if source == "-" else source):
                raise InputError(
                    f"{output}: this is also an input, and would be lost. Choose another name for the output."
                )
            if Path(source).is_dir() and Path(output).resolve().is_relative_to(Path(source).resolve()):
                raise InputError(f"{output}: this is inside the data set {source}. Choose a place outside it.")
