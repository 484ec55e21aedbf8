"""Cases one at a time: JSON Lines in, and an answer to each."""

import json
import sys
from collections.abc import Container, Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import IO, Any, NamedTuple

from roughexpert.inference.diagnosis import Diagnoses, Diagnosis, by_decision
from roughexpert.inference.engine import Engine
from roughexpert.inference.monitor import Monitor
from roughexpert.runtime.errors import InputError
from roughexpert.tables.formats.decoding import encoding_of
from roughexpert.tables.limits import MAX_LINE


class Detail(NamedTuple):
    """What to add to a diagnosis: an explanation, a `full` one, and every class's probability."""

    explain: bool = False
    full: bool = False
    probabilities: bool = False


def reply(found: Diagnosis | Diagnoses, detail: Detail) -> dict[str, Any]:
    """A diagnosis as JSON holds it."""
    fields = found.as_dict(detail.probabilities)
    return fields | {"explanation": found.explain(detail.full)} if detail.explain or detail.full else fields


class Answer(NamedTuple):
    """The case on one line or row, and its diagnosis or else what is wrong with it."""

    number: int
    case: Mapping[str, Any]
    result: Diagnosis | Diagnoses | str

    @property
    def diagnoses(self) -> Mapping[str, Diagnosis]:
        """By decision, where an only one goes by ""."""
        return {} if isinstance(self.result, str) else by_decision(self.result)

    def own_fields(self, detail: Detail) -> dict[str, Any]:
        if isinstance(self.result, str):
            return {"error": self.result, "line": self.number}
        return reply(self.result, detail)


def beside(name: str, ours: Container[str], theirs: Container[str]) -> str:
    """The name under which an input field stands beside our own fields, and takes the place of none."""
    if name not in ours:
        return name
    while name in ours or name in theirs:
        name += "_input"
    return name


def answer(engine: Engine | Monitor, number: int, case: Mapping[str, Any], min_confidence: float) -> Answer:
    try:
        return Answer(number, case, engine.diagnose(case, min_confidence))
    except InputError as error:
        return Answer(number, case, str(error))


def opened_lines(path: str, encoding: str | None) -> IO[str]:
    """A file, or standard input for `-`. Only a plain file can be looked at ahead to tell its encoding."""
    try:
        if path != "-" and Path(path).is_file():
            with Path(path).open("rb") as raw:
                encoding = encoding_of(raw, encoding)
        source = sys.stdin.fileno() if path == "-" else path
        return open(source, encoding=encoding or "utf-8", errors="surrogateescape", closefd=path != "-")
    except (OSError, LookupError) as error:
        raise InputError(f"{path}: cannot be read: {getattr(error, 'strerror', error)}.") from None


def answer_lines(engine: Engine | Monitor, stream: IO[str], min_confidence: float) -> Iterator[Answer]:
    """An answer to each line that is not empty, as soon as it arrives."""
    for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE), ""), 1):
        if len(line) == MAX_LINE and not line.endswith("\n"):
            while line and not line.endswith("\n"):
                line = stream.readline(MAX_LINE)
            yield Answer(number, {}, f"A line is limited to {MAX_LINE:,} characters.")
        elif line := line.strip("\ufeff \t\r\n"):
            case = _parsed(line)
            yield Answer(number, {}, case) if isinstance(case, str) else answer(engine, number, case, min_confidence)


def _parsed(line: str) -> dict[str, Any] | str:
    wanted = 'A case is one JSON object on one line, such as {"name": 1}; for a table, give --format csv.'
    try:
        line.encode()
        case = _DECODER.decode(line)
    except UnicodeError:
        return "This line is not UTF-8 text. Name the encoding with --encoding."
    except InputError as error:
        return str(error)
    except (ValueError, RecursionError) as error:
        return f"This is not valid JSON ({getattr(error, 'msg', 'it is too deep or too long')}). {wanted}"
    return case if isinstance(case, dict) else wanted


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        names = sorted(name for name, _ in pairs)
        raise InputError(f"The case gives {next(a for a, b in pairwise(names) if a == b)!r} twice.")
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_once_each)
