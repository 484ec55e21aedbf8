"""Measurements that say more than a number: a unit (`95 °C`), or a limit of detection (`<0.5`)."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from roughexpert.knowledge.values import narrow, spaced

RELATION = r"[<>]=?|[≤≥]"
CURRENCY = r"[$€£¥]"
UNIT_START = r"[%‰°º℃℉$€£¥×]"  # besides a letter
_QUANTITY = re.compile(
    rf"(?P<relation>{RELATION})? ?(?P<sign>[-+])?(?:(?P<currency>{CURRENCY}) ?)?"
    r"(?P<amount>[-+]?(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?+)"
    rf"(?(currency)| ?(?P<unit>(?:{UNIT_START}|/?[^\W\d_]|(?<= )(?:1/|10[\^*³⁶⁹])).{{0,30}})?)"
)
_CLOCK = re.compile(r"(-?)([0-9]{1,9}):([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))?")
_IN_BRACKETS = re.compile(r"(?P<label>.*[^\s_,]),?[\s_]*(?:\[(?P<square>[^\[\]]+)\]|\((?P<round>[^()]+)\))")
_MEGA_OR_MILLI = re.compile(r"[mM](W|Wh|Pa|V|A|Hz|J|N|Ω|S)\b")
_FACTOR = re.compile(r"[/·*.]")
_POWER = re.compile(r"^[x×]?10[\^e]?-?[0-9]*|^[0-9]+|\^?-?[0-9]$")
_SYNONYMS = {
    **dict.fromkeys(("sec", "second"), "s"),
    **dict.fromkeys(("hr", "hour"), "h"),
    **dict.fromkeys(("yr", "year"), "y"),
    **{"minute": "min", "day": "d", "wk": "week", "percent": "%", "r/min": "rpm", "1/min": "/min", "n·m": "nm"},
}
_UNITS = frozenset(
    """% ‰ ° deg c f k $ € £ ¥ usd eur gbp ppm ppb rad db dba dbm rpm bpm hz khz mhz ghz cycle beat breath cell copie
    ns us ms s min h d week month y nm um mm cm m km in inch ft mil mile ul ml dl l fl cc gal gpm lpm cfm mph kph
    pg ng ug mg g kg t lb oz pmol nmol umol mmol mol meq mosm u iu mu miu uiu uu n kn knm lbf lbft ftlb
    pa hpa kpa mpa gpa bar mbar barg bara psi psig psia atm torr mmhg inhg cmh2o mmh2o cp cst ntu lux lx
    uv mv v kv ua ma a ka ohm kohm ω kω mω mw w kw gw hp va kva kvar wh kwh mwh ah mah j kj mj cal kcal kb mb gb
    """.split()  # noqa: SIM905
)
SECONDS_IN = {"ms": 0.001, "s": 1, "min": 60, "h": 3600, "d": 86_400, "week": 604_800}


class Quantity(NamedTuple):
    """`relation` is one of <, <=, > and >= for a censored result, and then `amount` is the limit."""

    amount: float
    unit: str = ""
    relation: str = ""

    @property
    def value(self) -> float:
        """The amount or, for a censored result, the nearest number to the limit that it can stand for."""
        if self.relation in ("<", ">"):
            return math.nextafter(self.amount, math.inf if self.relation == ">" else -math.inf)
        return self.amount

    @property
    def span(self) -> tuple[float, float] | None:
        """The open range that a censored result stands for."""
        if self.relation.startswith("<"):
            return -math.inf, math.nextafter(self.value, math.inf)
        return (math.nextafter(self.value, -math.inf), math.inf) if self.relation else None


def quantity(spelling: str) -> Quantity | None:
    """The number that a text starts with, and whatever follows it as its unit."""
    found = _QUANTITY.fullmatch(narrow(spaced(spelling)))
    if found is None or (found["sign"] and found["amount"][0] in "+-"):
        return None
    relation = (found["relation"] or "").replace("≤", "<=").replace("≥", ">=")
    return Quantity(float((found["sign"] or "") + found["amount"]), found["currency"] or found["unit"] or "", relation)


def clock_seconds(spelling: str) -> float | None:
    """The seconds in a duration such as `36:15` or `36:15:20`, which start with hours as they do in a spreadsheet."""
    if (found := _CLOCK.fullmatch(spelling.strip())) is None:
        return None
    return (-1 if found[1] else 1) * (3600 * int(found[2]) + 60 * int(found[3]) + float(found[4] or 0))


@lru_cache(maxsize=1024)
def unit_key(unit: str) -> str:
    """Equal for spellings of one unit, such as `°C` and `deg C`, or `hrs` and `h`. `mW` is not `MW`."""
    unit = unicodedata.normalize("NFKC", unit.replace("º", "°")).replace(" ", "").replace("μ", "u").replace("−", "-")
    key = re.sub(r"^(°|deg(rees?)?_?)(?=[cfk]$)|(?<=[a-z]{2})s?\.?$", "", unit.lower())
    return _SYNONYMS.get(key, key) + "!" * (unit[:1] == "M" and _MEGA_OR_MILLI.match(unit) is not None)


def is_unit(word: str) -> bool:
    """Whether a word is a unit that plants and laboratories use, or a product or ratio of some."""
    factors = [_POWER.sub("", factor) for factor in _FACTOR.split(unit_key(word).removesuffix("!"))]
    return any(factors) and all(not factor or unit_key(factor) in _UNITS for factor in factors)


def label_and_unit(name: str) -> tuple[str | None, str | None]:
    """The two parts of a column name such as `Torque [Nm]`, or None for both.

    A capital letter in round brackets is more often a side or a phase, as in `hearing (L)`, and `(s)` after a word is
    a plural.
    """
    found = _IN_BRACKETS.fullmatch(name) if name.endswith(("]", ")")) and len(name) < 200 else None
    if found is None or not is_unit(unit := (found["square"] or found["round"]).strip()):
        return None, None
    if len(unit) == 1 and unit.isalpha() and found["round"] and (unit.isupper() or not name.endswith(f" ({unit})")):
        return None, None
    return found["label"], unit
