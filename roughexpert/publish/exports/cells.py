"""How an exported program reads a cell: the spellings that it knows, and the standing that it gives each value."""

import math
import string
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from roughexpert.inference.program import UNKNOWN
from roughexpert.inference.standing import Standard
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.scale import MISSING, Scale
from roughexpert.knowledge.values import BLANKS, NOT_NUMBERS, TRUTHS, Value, case_key, text

INFINITIES = {"inf": math.inf, "+inf": math.inf, "infinity": math.inf, "-inf": -math.inf, "-infinity": -math.inf}
PLAIN = string.ascii_lowercase + string.digits + " _/+-.,"
PADDING = "+0."


class Standing(StrEnum):
    """The engine's standings, and one more. An UNREADABLE cell, such as `12 bar`, may be any value to the engine."""

    SOUND = "sound"
    BLANK = "blank"
    SUSPECT = "suspect"
    UNKNOWN = "unknown"
    UNREADABLE = "unreadable"


@dataclass(frozen=True, eq=False)
class Reader:
    """Reads one attribute. A cell's `folded` text is trimmed and in lower case, which every program can do for ASCII.

    A category that is none of the known spellings is new only if it is made of PLAIN characters and its outline is not
    among `outlines`. Any other might be one of the engine's looser spellings, so it is unreadable.
    """

    scale: Scale
    standard: Standard
    thresholds: Sequence[float] = ()
    """The numbers that rules compare it with."""

    @property
    def attribute(self) -> Attribute:
        return self.scale.attribute

    @property
    def blank(self) -> Standing:
        """The standing of an empty cell."""
        return Standing.UNKNOWN if self.standard.blank == UNKNOWN else Standing.BLANK

    @property
    def new(self) -> Standing:
        """The standing of a category never seen before."""
        if self.standard.unseen == UNKNOWN:
            return Standing.UNKNOWN
        return Standing.SUSPECT if self.attribute.type == "category" else Standing.UNREADABLE

    @property
    def stand_ins(self) -> list[float]:
        """The numbers that mean an empty cell."""
        return sorted(number for number in self.scale.stand_ins if not math.isnan(number))

    @cached_property
    def blanks(self) -> list[str]:
        """The folded texts that mean an empty cell."""
        if self.attribute.type != "number":
            return [spelling for spelling, code in self._codes.items() if code == MISSING]
        tokens = {*BLANKS, *NOT_NUMBERS, *map(_folded, self.attribute.missing)}
        return sorted(filter(str.isascii, tokens))

    @cached_property
    def folded(self) -> dict[str, Value]:
        """A category's values by their folded spellings."""
        return {spelling: self.scale.value(code) for spelling, code in self._codes.items() if code != MISSING}

    @cached_property
    def exact(self) -> dict[str, Value]:
        """The values that are found only as they are written."""
        values = self.attribute.values
        return {text(value): value for value in values if self.folded.get(_folded(value)) != value}

    @cached_property
    def outlines(self) -> list[str]:
        """NaN is among them, since as text it is a new category, and as a float it is an empty cell."""
        known = (*self.attribute.values, *self.attribute.missing, *self._codes, "nan")
        return sorted({_outline(case_key(text(value))) for value in known})

    @cached_property
    def _codes(self) -> dict[str, int]:
        """By folded spelling, the code that the engine gives it in any case."""
        known = [
            _folded(value) for value in (*self.attribute.values, *TRUTHS, *self.attribute.missing, *sorted(BLANKS))
        ]
        as_floats = [f"{spelling}.0" for spelling in known if spelling.removeprefix("-").isdigit()]
        codes = {spelling: self.scale.code(spelling) for spelling in (*known, *as_floats) if spelling.isascii()}
        return {key: code for key, code in codes.items() if self.scale.top != code == self.scale.code(key.upper())}


def _folded(value: Value) -> str:
    return text(value).strip(" ").lower()


def _outline(folded: str) -> str:
    """Equal for all PLAIN spellings that the engine might take for one category, and for some others."""
    return folded.replace(" ", "").replace(",", ".").strip(PADDING)
