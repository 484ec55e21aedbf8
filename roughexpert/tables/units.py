"""Which unit a column of training cases is in, judged by its name and by the cells that carry one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median

from roughexpert.knowledge.quantities import Quantity, clock_seconds, is_unit, unit_key

_MANY = 10  # different numbers, which grades and stages such as 2A seldom reach
_DAY = 86_400


def unit_of(quantities: Mapping[int, Quantity], plain: Sequence[float], counts: Sequence[int]) -> str | None:
    """The commonest unit in the cells, if it is the unit of the whole column.

    `quantities` and `plain` hold the column's different values by position, and `counts` their numbers of rows.
    """
    spellings = Counter[str]()
    for place, found in quantities.items():
        spellings[found.unit] += counts[place]
    spellings.pop("", None)
    if not spellings:
        return None
    units = Counter[str]()
    for spelling, rows in spellings.items():
        units[unit_key(spelling)] += rows
    key = max(sorted(units), key=units.__getitem__)
    unit = max(sorted(spelling for spelling in spellings if unit_key(spelling) == key), key=spellings.__getitem__)
    amounts = [found.amount for found in quantities.values() if unit_key(found.unit) == key]
    bare = {place: value for place, value in enumerate(plain) if value == value}
    is_letter = len(unit) == 1 and unit.isalpha()
    if units[key] < sum(counts[place] for place in bare):
        # Among bare numbers, `14 H` is a laboratory's flag, and `1.2 kW` among 1400 and 1500 is on another scale.
        fits = min(bare.values()) <= median(amounts) <= max(bare.values())
        return unit if is_unit(unit) and not is_letter and fits else None
    if is_unit(unit) and not is_letter:
        return unit
    is_varied = len(set(amounts)) >= _MANY
    if all(map(is_unit, spellings)) and (is_varied or (len(units) == 1 and not bare)):
        return unit
    is_alone = units[key] >= 0.9 * units.total()  # other letters beside it make seats or stages
    return unit if is_varied and is_alone and unit.replace("/", "").isalpha() else None


def are_durations(spellings: Sequence[str]) -> bool:
    """Whether texts such as `36:15` are lengths of time. Times of day never pass 24 hours."""
    if len(spellings) < _MANY or clock_seconds(spellings[0]) is None:
        return False
    return any((clock_seconds(spelling) or 0) > _DAY for spelling in spellings)
