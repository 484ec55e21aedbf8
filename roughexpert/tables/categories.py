"""The categories of a column: which spellings are one value, and in what order the values come."""

import math
import re
from collections.abc import Sequence

from roughexpert.knowledge.values import NOT_NUMBERS, TRUTHS, Labels, case_key, folded, spaced
from roughexpert.runtime.errors import InputError, listing
from roughexpert.runtime.messages import note
from roughexpert.tables.distinct import Distinct

_LEADING_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_DECIMAL = re.compile(r"-?[0-9]+\.(?!0$)[0-9]+")
_ALLELES = re.compile(r"(([a-z])/?\2 ?)+")  # as in aa, b/b and aabb
_PLACEHOLDERS = NOT_NUMBERS | {"-", "missing", "nd", "not done", "not tested", "other", "unk", "unknown"}


def merged(name: str, spellings: dict[int, str], found: Distinct) -> tuple[list[str], list[int]]:
    """The sorted labels, and the code of each of `found.values`. `spellings` holds those that are not missing."""
    if len(set(map(case_key, spellings.values()))) == len(spellings):
        label_of = {place: spaced(spelling) for place, spelling in spellings.items()}
    else:
        label_of = _commonest(name, spellings, _keys(spellings), found.counts().tolist())
    labels = sorted(set(label_of.values()), key=_rank)
    code_of = {label: code for code, label in enumerate(labels, 1)}
    if twins := [f"{label[:-1]!r} and {label!r}" for label in labels if label[-1] in ".,;" and label[:-1] in code_of]:
        note(f"Kept apart in {name!r}: {listing(twins, most=5)}. If they mean the same, correct the cells.")
    return labels, [code_of[label_of[place]] if place in label_of else 0 for place in range(len(found.values))]


def in_order(
    name: str, spellings: dict[int, str], found: Distinct, order: Sequence[str]
) -> tuple[list[str], list[int]]:
    """The same for an order that the user declared. A label is spelt as it is in the declaration."""
    labels = [spaced(label) for label in order]
    if len(set(labels)) < len(labels):
        raise InputError(f"The order of {name!r} names a value twice: {listing(labels)}. Mend --order.")
    vocabulary, codes, lacking = Labels(labels), [0] * len(found.values), []
    for place, spelling in spellings.items():
        if (position := vocabulary.find(spelling)) is None:
            lacking.append(spelling)
        else:
            codes[place] = position + 1
    if lacking:
        raise InputError(f"The order of {name!r} leaves out {listing(map(repr, sorted(lacking)))}. Add to --order.")
    return labels, codes


def _keys(spellings: dict[int, str]) -> dict[int, str]:
    """The same key for the spellings of one value.

    Case is ignored, except in genotypes and where it is all that tells the values apart. `1.0` is `1`, as a column of
    floats spells it, unless other labels have decimals: `250.1` and `250.10` are two codes.
    """
    labels = {place: spaced(spelling) for place, spelling in spellings.items()}
    has_decimals = any(_DECIMAL.fullmatch(label) for label in labels.values())
    keys = {place: (folded if has_decimals else case_key)(label) for place, label in labels.items()}
    groups = set(keys.values())
    informative = groups - _PLACEHOLDERS
    is_symbol = len(informative) == 1 and len(min(informative)) <= 2 and informative.isdisjoint([*TRUTHS, "ok"])
    cased = groups if len(groups) == 1 else informative if is_symbol else set()
    if any(map(_is_heterozygous, labels.values())):
        cased = cased | set(filter(_ALLELES.fullmatch, groups))
    return {place: labels[place] if key in cased and key != key.upper() else key for place, key in keys.items()}


def _is_heterozygous(label: str) -> bool:
    return _ALLELES.fullmatch(label.lower()) is not None and label not in (label.lower(), label.upper())


def _commonest(name: str, spellings: dict[int, str], keys: dict[int, str], counts: list[int]) -> dict[int, str]:
    """For each spelling, the commonest one with the same key."""
    tallies: dict[str, dict[str, int]] = {}
    for place, spelling in spellings.items():
        tally = tallies.setdefault(keys[place], {})
        tally[spaced(spelling)] = tally.get(spaced(spelling), 0) + counts[place]
    best = {key: max((n, -len(label), label) for label, n in tally.items())[2] for key, tally in tallies.items()}
    changes = {(best[keys[place]], spelling) for place, spelling in spellings.items() if spelling != best[keys[place]]}
    if changes:
        merges = listing(f"{spelling!r} into {label!r}" for label, spelling in sorted(changes))
        note(f"Merged spellings in {name!r}: {merges}.")
    return {place: best[key] for place, key in keys.items()}


def _rank(label: str) -> tuple[float, str]:
    """Labels that start with a number come first, by its size, so that 9 is before 10."""
    start = _LEADING_NUMBER.match(label)
    return float(start[0]) if start else math.inf, label
