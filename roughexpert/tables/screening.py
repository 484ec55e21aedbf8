"""Columns that no rule should test: identifiers, counters, dates, free text, constants, echoes of the decision."""

import re

import numpy as np

from roughexpert.runtime.kernels import Floats, Ints, Longs, kernel
from roughexpert.tables.columns import Column, ranged

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"""(?ix) ([a-z]{{3,9}},?\ )?
    ( (19|20)\d\d ([-/.]) \d\d? \4 \d\d? | \d\d? ([-/.]) \d\d? \5 (19|20)\d\d | \d\d? / \d\d? / \d\d
    | \d\d ([-.]) \d\d \7 \d\d | \d\d? (st|nd|rd|th|\.)? [-\ ]? {_MONTH} [-\ ,]* \d\d(\d\d)?
    | {_MONTH} \ \d\d? (st|nd|rd|th)? ,?\ \d{{4}} | \d{{4}} [年년] \ ? \d\d? [月월] .* | (19|20)\d{{6}}T\d{{4,6}}Z?
    | (19|20)\d\d-(0\d|1[012]) | \d\d?:\d\d:\d\d(\.\d+)? )
    ( [T\ ,]+ \d\d?:\d\d .* )?"""
)
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*|#")
_KEY_WORDS = frozenset({"id", "uuid", "guid", "mrn", "identifier"})
_RECORD_WORDS = frozenset(
    "# case code idx index key line no nr num number object order patient record row sample seq serial ticket "  # noqa: SIM905
    "unnamed work".split()
)
_OUTCOME_WORDS = frozenset(
    "any class defect defective diagnosis fail failed failure fault faulty label outcome target".split()  # noqa: SIM905
)
_TIME_WORDS = frozenset({"date", "datetime", "day", "epoch", "time", "timestamp", "ts"})
_TIME_SPANS = ((19000101, 21001231), (6e8, 4e9), (6e11, 4e12), (6e17, 4e18))  # as 20240131, or since 1970
_SPREADSHEET_DAYS = (20_000, 60_000)
_FEWEST_FOR_AN_ECHO = 20
GLANCE = 50_000  # rows that tell an identifier, date or free text in a far longer column

IDENTIFIER, COUNTER, DATE, FREE_TEXT = "identifier", "row counter", "date", "free text"
CONSTANT, EMPTY, SUMMARY = "constant", "empty", "summary of the decisions"


class Screen:
    """Judges the columns of one table, given the decisions of the rows that count among its `length`.

    `alone` says that it has only one candidate for an attribute.
    """

    def __init__(self, decision: Ints, classes: int, length: int, alone: bool) -> None:
        self._decision, self._length, self._alone = decision, length, alone
        self._ends, self._facts = np.empty((2, classes)), np.empty(5)
        minority = len(decision) - int(np.bincount(decision).max())
        self._can_echo = len(decision) >= _FEWEST_FOR_AN_ECHO and minority >= 3
        self._tolerance = min(len(decision) // 200, minority // 50)

    def judge(self, column: Column) -> tuple[Column, str | None, bool]:
        """The column with its range filled in, the reason to set it aside, and whether it gives the decision away."""
        attribute, cells = column.attribute, column.cells
        if attribute.type == "number":
            apart = _survey(cells, self._decision, self._ends, self._facts)
            low, high, filled, whole, infinite = self._facts.tolist()
            if low <= high:
                column = Column(ranged(attribute, low, high), cells)
            if not filled or (low == high and filled == len(cells) and not infinite):
                return column, CONSTANT if filled else EMPTY, False
            return column, self._numbers(column, low, high, int(filled), bool(whole)), apart and self._can_echo
        kinds, filled = len(attribute.values), int(np.count_nonzero(cells))
        if not filled or (filled == len(cells) and kinds <= 2 and _all_equal(cells)):
            return column, CONSTANT if filled else EMPTY, False
        echo = self._can_echo and 4 * kinds <= len(cells)
        echo = echo and _decides(cells, self._decision, np.zeros((2, kinds + 1), np.int32), self._tolerance)
        return column, None if attribute.type == "boolean" else of_labels(column), echo

    def _numbers(self, column: Column, low: float, high: float, filled: int, whole: bool) -> str | None:
        span = high - low + 1
        if span < 5 or filled < 5:
            return None
        name = column.attribute.name
        if low > _SPREADSHEET_DAYS[0] and _are_dates(words_in(name), low, high):
            return DATE
        if not whole or 5 * span < filled:
            return None
        # A measurement repeats values long before it fills its range so densely.
        reach = filled * self._length / len(column.cells)
        dense = max(filled, 0.7 * reach) <= span <= 1.3 * reach and (low <= 2 or low >= 1000 or reach >= 200)
        dense = dense and not self._alone and (filled >= 10 or (span == filled and low in (0, 1)))
        if not dense and not _named_like_key(name, filled, filled):
            return None
        ranked = np.sort(column.cells)
        kinds = 1 + int(np.count_nonzero(ranked[1:] > ranked[:-1]))
        if dense and kinds == filled:
            return COUNTER
        return IDENTIFIER if _named_like_key(name, kinds, filled) else None


def glanced(rows: int) -> Longs:
    """The positions of the rows by which a column is judged."""
    return np.arange(rows) if rows <= GLANCE else np.sort(np.random.default_rng(0).choice(rows, GLANCE, replace=False))


def is_key(name: str) -> bool:
    """Whether a name says outright that its column identifies something, as `patient_id` does."""
    words = words_in(name)
    return bool(words) and (words[-1] in _KEY_WORDS or words[0] in _KEY_WORDS)


def names_outcome(name: str) -> bool:
    """Whether a name says that its column is a verdict on the case, as `Machine failure` does."""
    return not _OUTCOME_WORDS.isdisjoint(words_in(name))


def words_in(name: str) -> list[str]:
    return [word.lower() for word in _WORDS.findall(name)]


def _are_dates(words: list[str], low: float, high: float) -> bool:
    spans = [*_TIME_SPANS, *[_SPREADSHEET_DAYS] * ("date" in words)]
    return not _TIME_WORDS.isdisjoint(words) and any(first <= low and high <= last for first, last in spans)


def _named_like_key(name: str, kinds: int, filled: int) -> bool:
    """A key may repeat, as a patient does over several visits. A vaguer name counts only if few values do."""
    unique, words = kinds >= max(5, 0.9 * filled), words_in(name)
    if is_key(name):
        return unique or kinds > max(20, filled / 5)
    return unique and bool(words) and (words[-1] in ("no", "nr") or _RECORD_WORDS.issuperset(words))


def of_labels(column: Column) -> str | None:
    """The reason to set a column of text aside, if there is one."""
    labels, kinds, filled = column.attribute.values, len(column.attribute.values), int(np.count_nonzero(column.cells))
    if len(str(labels[0])) < 6 and 5 * kinds < filled:
        return None
    sample = [str(label) for label in labels[:: 1 + kinds // 50]]
    dated = _DATE.fullmatch(sample[0]) or _DATE.fullmatch(sample[len(sample) // 2])
    if dated and sum(1 for label in sample if _DATE.fullmatch(label)) >= 0.7 * len(sample):
        return DATE
    if 5 * kinds < filled:
        return None
    unique = kinds >= 0.9 * filled
    wordy = sum(label.count(" ") >= 3 or len(label.encode(errors="replace")) > 40 for label in sample) > len(sample) / 2
    if wordy and ((unique and kinds >= 3) or kinds >= max(10, filled / 2)):
        return FREE_TEXT
    numbered = kinds >= 5 and filled == len(column.cells) and all(label[-1].isdigit() for label in sample)
    if (unique and (kinds >= 12 or numbered)) or kinds > max(1000, filled / 2):
        return IDENTIFIER
    return IDENTIFIER if _named_like_key(column.attribute.name, kinds, filled) else None


@kernel
def _all_equal(codes: Ints) -> bool:
    row = 1
    while row < len(codes) and codes[row] == codes[0]:
        row += 1
    return row == len(codes)


@kernel
def _survey(values: Floats, decision: Ints, ends: Floats, facts: Floats) -> bool:
    """Whether the classes lie in separate ranges of `values`, with the empty cells, if any, all in one class.

    `facts` gets the lowest and highest finite value, the count of filled cells, whether all are whole, and whether any
    is infinite. `ends` has room for each class's lowest and highest value.
    """
    for k in range(ends.shape[1]):
        ends[0, k], ends[1, k] = np.inf, -np.inf
    filled, whole, infinite, blank_class, apart = 0, True, False, -1, True
    for row in range(len(values)):
        value, k = values[row], decision[row]
        if abs(value) < np.inf:
            filled += 1
            whole &= value == np.floor(value)
            if value < ends[0, k]:
                ends[0, k] = value
            if value > ends[1, k]:
                ends[1, k] = value
        elif value == value:
            filled, infinite, apart = filled + 1, True, False
        else:
            apart &= blank_class < 0 or blank_class == k
            blank_class = k
    low, high = np.inf, -np.inf
    for k in range(ends.shape[1]):
        low, high = min(low, ends[0, k]), max(high, ends[1, k])
        other = 0
        while apart and other < k:
            apart = ends[1, other] < ends[0, k] or ends[1, k] < ends[0, other]
            other += 1
    facts[0], facts[1], facts[2], facts[3], facts[4] = low, high, filled, whole, infinite
    return apart


@kernel
def _decides(codes: Ints, decision: Ints, votes: Ints, tolerance: int) -> bool:
    """Whether each code has one decision, but for `tolerance` clashes.

    `votes[0]` holds each code's leading decision and `votes[1]` its lead, as in Boyer and Moore's majority vote.
    """
    for row in range(len(codes)):
        code = codes[row]
        if votes[1, code] == 0 or votes[0, code] == decision[row]:
            votes[0, code] = decision[row]
            votes[1, code] += 1
        else:
            votes[1, code] -= 1
            tolerance -= 1
            if tolerance < 0:
                return False
    return True
