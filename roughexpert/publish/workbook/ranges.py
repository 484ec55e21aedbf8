"""A condition on a number as people type it: `> 4,5`, `2..5`, `at least 80 °C`, `<1 or >9`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.quantities import unit_key
from roughexpert.knowledge.rules import Bounds
from roughexpert.knowledge.values import Value, narrow, spaced, tidy
from roughexpert.runtime.errors import InputError

SIGNS = {"above": ">", "at_least": "≥", "below": "<", "at_most": "≤"}
BLANK = r"\(?(?:missing|blank|empty)\)?"

_NUMBER = r"[-+]?(?:inf(?:inity)?\b|∞|(?:(?:\d{1,3}(?:[ '’]\d{3})+(?!\d)|\d+)(?:[.,]\d+)*|\.\d+)(?:e[-+]?\d+)?)"
# A cell is read as a string of these letters, one for each word or sign.
_WORDS = {
    "+": r"\+(?!\d)|(?:or|and) (?:more|higher|above|over)(?! ?(?:than|[-+.\d]))",
    "_": r"(?:or|and) (?:less|lower|fewer|below|under)(?! ?(?:than|[-+.\d]))",
    "g": r">=|=>|≥|at least|from",
    "l": r"<=|=<|≤|at most|up to",
    "G": r">|above|over|(?:more|greater|higher) than",
    "L": r"<|below|under|(?:less|lower) than",
    "=": r"==?",
    "T": r"\.{2,3}|…|[-–—]|to",
    "B": r"between",
    "A": r"and|but|&&?",
    "O": r"or|nor|[;|]",
    "C": r",",
    "M": BLANK,
    "x": r"x",
    **{bracket: re.escape(bracket) for bracket in "[]()"},
}
_PATTERNS = {
    letter: re.compile(rf"(?:{words})(?<![a-z](?=[a-z])) ?", re.IGNORECASE) for letter, words in _WORDS.items()
}
_NUMERAL = re.compile(rf"({_NUMBER}) ?", re.IGNORECASE)
_UNIT = re.compile(r"((?:(?!\.\.|-\d)[^\s,;|<>=≤≥&…–—()\[\]])+) ?")
_ITEM = re.compile(
    r"(?P<item>[\[(\]]N[TCO]N[\])\[]|BN[AT]N|g?NTN|N[Ll]x[Ll]N|x?[GgLl]N(?:A?x?[GgLl]N)?|N[+_]|x?=?N|M)(?P<next>CO|[CO]|$)"
)
_KINDS = {"G": "above", "g": "at_least", "L": "below", "l": "at_most", "+": "at_least", "_": "at_most"}
_GROUPED = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(?:\{mark}\d{{3}})+") for mark in ".,"}
_FORMS = "Write a number, a bound such as > 4.5, or a range such as 2..5. Put `or` between several."


class Decimals(NamedTuple):
    """The decimal `mark` that the user declared, if any, and whether the table has some decimal commas."""

    mark: str | None = None
    has_commas: bool = False

    def number(self, written: str) -> float:
        """Raises InputError if it might mean two numbers, as 1,200 may."""
        written = re.sub(r"[ '’]", "", narrow(written)).replace("∞", "inf")
        marks = re.findall(r"[.,]", written)
        mark = self.mark or (marks[-1] if marks and marks.count(marks[-1]) == 1 else None)
        if not self.mark and mark and _GROUPED[mark].fullmatch(written) and (mark == "," or self.has_commas):
            thousands, fraction = written.replace(mark, ""), written + "0"
            raise InputError(f"{written} may mean {thousands} or {fraction}. Write one of those, or add --decimal.")
        whole, *fraction_part = written.rsplit(mark, 1) if mark else [written]
        if any(pattern.fullmatch(whole) for pattern in _GROUPED.values()):
            whole = re.sub(r"[.,]", "", whole)
        try:
            return float(".".join([whole, *fraction_part]))
        except ValueError:
            raise InputError(f"{written!r:.40} is not a number.") from None

    def figure(self, written: str) -> float:
        """A number, which may be a percentage."""
        if not _NUMERAL.fullmatch(digits := narrow(written).removesuffix("%")):
            raise InputError(f"{written!r:.40} is not a number.")
        return float(f"{self.number(digits) / 100:.15g}") if written.endswith("%") else self.number(digits)


class Choices(NamedTuple):
    """The items of a condition, any of which satisfies it."""

    values: tuple[Value, ...] = ()
    bounds: tuple[Bounds, ...] = ()
    missing: bool = False


class Phrase(NamedTuple):
    """A cell's `shape`, with N for each of its `numbers`, and the `units` that follow those."""

    shape: str
    numbers: list[str]
    units: list[str]

    @classmethod
    def of(cls, cell: str, unit: str | None = None) -> "Phrase | None":
        """None unless it is all numbers, units and known words. A known `unit` may have any characters in it."""
        rest, shape, numbers, units = narrow(spaced(cell.replace("\n", ";"))), "", list[str](), list[str]()
        rest = re.sub(rf"(?<=\d) ?{re.escape(narrow(unit))}(?![\w/])", "", rest) if unit else rest
        start = 0
        while start < len(rest):
            follows_number = shape.endswith("N")
            found = None if follows_number else _NUMERAL.match(rest, start)
            if found:
                shape, numbers = shape + "N", [*numbers, found[1]]
            elif word := next(((x, at) for x, words in _PATTERNS.items() if (at := words.match(rest, start))), None):
                shape, found = shape + word[0], word[1]
            elif follows_number and not rest[start].isdigit() and (found := _UNIT.match(rest, start)):
                units.append(found[1])
            else:
                return None
            start = found.end()
        return cls(shape, numbers, units)

    @property
    def is_comparison(self) -> bool:
        return bool(self.numbers and re.search(r"[GgLlT_]", self.shape))


def numbers_in(cell: str, attribute: Attribute, decimals: Decimals) -> Choices:
    """Raises InputError."""
    if re.match(r"\d{4}-\d\d-\d\d", cell):
        raise InputError(f"{cell} is a date, which the spreadsheet may have made of a range. Write one as 2..5.")
    phrase = Phrase.of(cell, attribute.unit)
    items = list(_ITEM.finditer(phrase.shape)) if phrase else []
    if not phrase or "".join(item[0] for item in items) != phrase.shape or not items or items[-1]["next"]:
        raise InputError(f"{attribute.title} is a number, and {cell!r:.60} is no condition on one. {_FORMS}")
    for unit in (unit for unit in phrase.units if unit_key(unit) != unit_key(attribute.unit or "")):
        own = f"is in {attribute.unit}" if attribute.unit else "has no unit"
        raise InputError(f"{attribute.title} {own}, and {cell!r:.60} has {unit!r:.20}.")
    values, bounds, written = list[Value](), list[Bounds](), iter(phrase.numbers)
    for item in (item["item"] for item in items if item["item"] != "M"):
        if item.lstrip("x=") != "N":
            bounds.append(_bounds(item, (decimals.number(number) for number in written), cell))
        elif re.fullmatch(r"\d+,(?!\d{3}$)\d+", number := next(written)) and item == "N" and not decimals.mark:
            raise InputError(
                f"{number} may be one number or two. Write {number.replace(',', '.')} or {number.replace(',', ' or ')}."
            )
        else:
            values.append(tidy(decimals.number(number)))
    if re.fullmatch(r"[GgLl]NC[GgLl]N", phrase.shape) and _enclose(bounds):
        raise InputError(f"{cell!r:.60} may mean both bounds or either. Put `and` or `or` between them.")
    return Choices(tuple(values), tuple(bounds), "M" in phrase.shape)


def _bounds(item: str, numbers: Iterator[float], cell: str) -> Bounds:
    if item in ("[NCN]", "(NCN)", "[NON]", "(NON)"):
        raise InputError(f"{cell!r:.60} may be two numbers or a range. Write it as 2 or 5, or as 2..5.")
    if item[0] in "[(]":
        signs = "gG"[item[0] != "["] + "lL"[item[-1] != "]"]
    elif "T" in item or "B" in item:
        signs = "gl"
    else:
        signs = re.sub(r"[NxA]", "", item)
        signs = signs[0].replace("L", "G").replace("l", "g") + signs[1] if re.match("N.x", item) else signs
    found = {_KINDS[sign]: next(numbers) for sign in signs}
    if len(signs) == 2 and not _enclose([Bounds(**{kind: number}) for kind, number in found.items()]):
        raise InputError(f"{cell!r:.60} is no range, which has a lower end and then a higher one. {_FORMS}")
    return Bounds(**found)


def _enclose(pair: list[Bounds]) -> bool:
    """Whether these are a lower bound and an upper one, with some number between them."""
    ends = dict(end for bounds in pair for end in bounds.items())
    low, high = ends.get("above", ends.get("at_least")), ends.get("below", ends.get("at_most"))
    return (
        low is not None
        and high is not None
        and (low < high or (low == high and ends.keys() == {"at_least", "at_most"}))
    )
