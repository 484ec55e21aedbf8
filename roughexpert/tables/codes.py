"""Telling codes that are written in digits (`007`, `250.10`) from measurements (`00150` hours, `7.50`)."""

import re
from collections.abc import Collection

from roughexpert.knowledge.values import is_code, spacing_key

FEW_CODES = 12
MANY_CODES = 50
_DECIMAL = re.compile(r"[0-9]+\.[0-9]+")
_LOST_ZERO = re.compile(r"[0-9]+\.[0-9]+0")
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*")
_DOTTED_NAMES = frozenset({"code", "diag", "diagnosis", "firmware", "icd", "revision", "version"})
_PADDED_NAMES = _DOTTED_NAMES | frozenset(
    "account barcode batch cpt drg dx id key lot mrn no nr number phone plz postcode serial sku zip zipcode".split()  # noqa: SIM905
)


def _last_word(name: str) -> str:
    return "".join(_WORDS.findall(name)[-1:]).lower()


def names_decimal_codes(name: str) -> bool:
    return _last_word(name) in _DOTTED_NAMES


def are_decimal_codes(name: str, spellings: Collection[str], rows: int) -> bool:
    """Whether the different `spellings` of a column are codes whose last zero counts, as that of version 2.10 does.

    The name says so, or else the column holds both 2.1 and 2.10, and its values are few, or recur though they lie far
    apart. Where most numbers come in two such spellings, they are measurements from two sources.
    """
    if not any(map(_LOST_ZERO.fullmatch, spellings)):
        return False
    if names_decimal_codes(name):
        return True
    decimals = list(filter(_DECIMAL.fullmatch, spellings))
    shortest = set(map(spacing_key, decimals))
    if not 0 < 3 * (len(decimals) - len(shortest)) <= len(spellings) + 1:
        return False
    numbers, places = list(map(float, shortest)), max(len(key.partition(".")[2]) for key in shortest)
    steps = (max(numbers) - min(numbers)) * 10.0 ** min(places, 20)
    return len(spellings) <= FEW_CODES or (rows >= 5 * len(spellings) and steps >= 20 * len(spellings))


def are_padded_numbers(name: str, spellings: Collection[str], rows: int) -> bool:
    """Whether whole numbers with leading zeros are measurements in a field of fixed width.

    Those take many values, which seldom repeat. Codes are few, or too long for a number, or named as codes.
    """
    if _last_word(name) in _PADDED_NAMES or any(len(spelling) > 15 and is_code(spelling) for spelling in spellings):
        return False
    return len(spellings) > MANY_CODES or len(spellings) > max(FEW_CODES, rows / 2)
