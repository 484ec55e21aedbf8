"""Telling codes that are written in digits (`007`, `250.10`) from measurements (`00150` hours, `7.50`)."""

import re
from collections.abc import Collection

from roughexpert.knowledge.values import is_code, spacing_key

FEW_CODES = 12
MANY_CODES = 50
_LOST_ZERO = re.compile(r"[0-9]+\.[0-9]+0")
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*")
_CODE_WORDS = frozenset(
    """account barcode batch code codes cpt diag diagnosis drg dx firmware icd id key lot mrn no nr number phone plz
    postcode release revision serial sku version zip zipcode""".split()  # noqa: SIM905
)


def is_named_like_code(name: str) -> bool:
    """Whether the first or last word of a column's name is one such as `code`, `zip` or `version`."""
    words = [word.lower() for word in _WORDS.findall(name)]
    return bool(words) and (words[-1] in _CODE_WORDS or (words[0] in _CODE_WORDS and words[0] not in ("no", "number")))


def are_decimal_codes(name: str, spellings: Collection[str]) -> bool:
    """Whether the different `spellings` of a column are codes whose last zero counts, as that of version 2.10 does.

    The name says so, or else a few values hold both 2.1 and 2.10. Where most numbers come in two such spellings, they
    are measurements from two sources.
    """
    if not any(map(_LOST_ZERO.fullmatch, spellings)):
        return False
    if is_named_like_code(name):
        return True
    decimals = [spelling for spelling in spellings if "." in spelling]
    twins = len(decimals) - len(set(map(spacing_key, decimals)))
    return len(spellings) <= FEW_CODES and 0 < 3 * twins <= len(spellings) + 1


def are_padded_numbers(name: str, spellings: Collection[str], rows: int) -> bool:
    """Whether whole numbers with leading zeros are measurements in a field of fixed width.

    Those take many values, which seldom repeat. Codes are few, or too long for a number, or named as codes.
    """
    if is_named_like_code(name) or any(len(spelling) > 15 and is_code(spelling) for spelling in spellings):
        return False
    return len(spellings) > MANY_CODES or len(spellings) > max(FEW_CODES, rows / 2)
