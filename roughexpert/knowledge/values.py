"""What one cell means: whether it is missing, the number that it spells, and which spellings are the same."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from typing import Any

Value = str | int | float | bool

BLANKS = frozenset({"", "?"})
# Missing only among numbers: as a category, "NA" may be North America and "none" a diagnosis.
NOT_NUMBERS = frozenset(
    {"na", "n/a", "n.a.", "nan", "null", "<na>"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!", "#error!"}
    | {"#nv", "#wert!", "#bezug!", "#zahl!", "#valeur!", "#nombre!", "#n/d", "#¡valor!", "#¡div/0!", "#н/д", "#знач!"}
)
_ANSWERS = (("true", "false"), ("t", "f"), ("yes", "no"), ("y", "n"), ("on", "off"), ("1", "0"))
TRUTHS = {yes: True for yes, _ in _ANSWERS} | {no: False for _, no in _ANSWERS}
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)\.[0-9]+")
CODE = r"0[0-9]+|[0-9]{16,}"  # digits that a number would not keep: 007, or more than a float holds
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {ord("−"): ord("-")}
_CODE = re.compile(CODE)
_PADDING = re.compile(r"^(?=\+?[0-9.,]+$)\+?0*(?=[0-9])")
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])")


def is_missing(cell: object) -> bool:
    """True for None, NaN, pandas' NA and NaT, an empty cell and `?`."""
    if isinstance(cell, str):
        return cell.strip() in BLANKS
    if isinstance(cell, bytes):
        return is_missing(text(cell))
    try:
        return cell is None or bool(cell != cell)
    except TypeError:  # pandas' NA has no truth value
        return True
    except ValueError:  # nor has an array
        return False


def text(cell: object) -> str:
    """A cell as text: 1.0 is "1", True is "true" and midnight is just its date."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    written = str(cell)
    if written in ("True", "False"):
        return written.lower()
    return "0" if written == "-0.0" else written.removesuffix(".0").removesuffix(" 00:00:00")


def number(cell: object) -> float:
    """The measurement in a cell, or NaN if it is missing. A duration is in seconds. Raises ValueError otherwise."""
    if type(cell) is int and cell.bit_length() < 64:
        return float(cell)
    if isinstance(cell, (str, bytes)):
        spelt = narrow(text(cell).strip())
        if spelt in BLANKS or spelt.casefold() in NOT_NUMBERS:
            return math.nan
        if "_" in spelt:
            raise ValueError(cell)
        return float(spelt)
    if isinstance(cell, timedelta):
        return cell.total_seconds()
    if getattr(cell, "itemsize", None) == 4 and not is_missing(cell):
        return number(str(cell))  # a float32 means the decimal that it prints as: 0.1, not 0.10000000149
    try:
        return math.nan if is_missing(cell) else float(cell)  # type: ignore[arg-type]
    except (TypeError, OverflowError):
        raise ValueError(cell) from None


def tidy(value: float) -> int | float:
    """A whole number as an int, so that it prints without a decimal point."""
    return int(value) if abs(value) < 1e15 and value == int(value) else value


def is_code(spelling: str) -> bool:
    return _CODE.fullmatch(spelling.strip()) is not None


def spaced(spelling: str) -> str:
    """The spelling with single spaces, none at its ends, and its accents composed."""
    return " ".join((spelling if spelling.isascii() else unicodedata.normalize("NFC", spelling)).split())


def spacing_key(spelling: str) -> str:
    """Equal for spellings that differ only in spacing, Unicode form or zeros after a decimal point. `007` is not 7."""
    key = spaced(spelling)
    return key.rstrip("0").rstrip(".") if key[-1:] == "0" and _PLAIN_NUMBER.fullmatch(key) else key


def case_key(spelling: str) -> str:
    """Equal for spellings that also differ in case, or in being typed full-width."""
    if spelling.isascii() and (spelling.isalnum() or spelling.isidentifier()):  # one plain word, as most labels are
        return spelling.lower()
    return narrow(spacing_key(spelling)).casefold()


def narrow(spelling: str) -> str:
    """The spelling with ASCII in place of full-width characters and of the typographic minus."""
    return spelling if spelling.isascii() else spelling.translate(_NARROW)


def folded(spelling: str) -> str:
    """Equal for spellings that differ only in spacing, case or width. `2.10` is not `2.1`."""
    return narrow(spaced(spelling)).casefold()


def _digits_key(spelling: str) -> str:
    """Equal for a code and for what a spreadsheet makes of it: no leading zeros or plus, perhaps a decimal comma."""
    return case_key(_DECIMAL_COMMA.sub(".", _PADDING.sub("", narrow(spaced(spelling)))))


class Vocabulary:
    """Finds a name or value among known ones: as written, else whatever its spacing, else whatever its case.

    A looser match counts only if it is the only one, so `AA`, `Aa` and `aa` stay apart.
    """

    _keys: tuple[Callable[[str], str], ...] = (spaced, spacing_key, folded, case_key)

    def __init__(self, known: Iterable[str]) -> None:
        self._exact = {spelling: position for position, spelling in enumerate(known)}
        self._loose: list[dict[str, int | None]] = []

    def find(self, spelling: str) -> int | None:
        """The position of `spelling` among the known ones."""
        if (position := self._exact.get(spelling)) is not None:
            return position
        if not self._loose:
            self._loose = [self._index(key) for key in self._keys]
        for key, index in zip(self._keys, self._loose, strict=True):
            if (position := index.get(key(spelling))) is not None:
                return position
        return None

    def _index(self, key: Callable[[str], str]) -> dict[str, int | None]:
        index: dict[str, int | None] = {}
        for known, position in self._exact.items():
            loose = key(known)
            index[loose] = None if loose in index else position
        return index


class Labels(Vocabulary):
    """Also finds the one category that a value can mean: `010` for `10`, or `no` for `N`, `FALSE` and `0`."""

    _keys = (*Vocabulary._keys, _digits_key)

    def __init__(self, known: Iterable[str]) -> None:
        super().__init__(labels := list(known))
        answers = {key: position for position, key in enumerate(map(case_key, labels)) if key in TRUTHS}
        # Beside other letters N may be north, and beside other digits 1 is a grade.
        is_question = any(answers.keys() <= set(pair) for pair in _ANSWERS) and not any(
            len(label) == 1 and case_key(label) not in answers for label in labels
        )
        is_question = is_question and (len(answers) == 2 or len(labels) == 1)
        self._answers = {TRUTHS[key]: position for key, position in answers.items()} if is_question else {}

    def find(self, spelling: str) -> int | None:
        position = super().find(spelling)
        if position is None and self._answers and (truth := TRUTHS.get(case_key(spelling))) is not None:
            return self._answers.get(truth)
        return position


def or_none(figure: float) -> float | None:
    """A figure, or None for NaN, which stands for one with no data behind it."""
    return figure if figure == figure else None


def plain_data(data: Any) -> Any:
    """Data as a knowledge base stores it: dicts with text keys, lists, text, finite numbers, truths and None."""
    if isinstance(data, Mapping):
        return {text(key): plain_data(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [plain_data(item) for item in data]
    if hasattr(data, "tolist"):
        return plain_data(data.tolist())
    if data is not None and not isinstance(data, str | int | float):
        raise TypeError(f"{data!r:.80} is not plain data")
    return None if data != data else data
