"""The best condition on one attribute, from the summed scores of the rows in each of its bins.

Bin 0 holds the blanks. A condition is the flags of the bins that pass, and its profit is their sum less its price.
Here the price is that of its details: `extra` for a second bound, each further category and any word on blanks, and
`cut_price[code]` for a bound just above that code.
"""

from roughexpert.runtime.kernels import Flags, Floats, kernel

NEVER = -1e300
ONLY_BLANK = 8  # times `extra`, for asking that a cell be blank: that tells of the records, and seldom of the fault


@kernel
def best_range(bins: Floats, blanks: bool, direction: int, extra: float, cut_price: Floats, passes: Flags) -> float:
    """Fill `passes` with the best run of ordered codes, and return its profit.

    With a `direction` of 1 the run reaches the highest code, and with -1 the lowest. Only with `blanks` may the
    condition accept a blank, or ask for nothing but that there is none.
    """
    top = len(bins) - 1
    best, first, last = NEVER, 1, 0
    running, lowest, after = 0.0, -NEVER, 0
    for code in range(1, top):
        running += bins[code]
        if direction <= 0 and running - cut_price[code] > best:
            best, first, last = running - cut_price[code], 1, code
        if direction == 0 and running - lowest - cut_price[code] - extra > best:
            best, first, last = running - lowest - cut_price[code] - extra, after, code
        if running + cut_price[code] < lowest:
            lowest, after = running + cut_price[code], code + 1
    running += bins[top]
    if direction >= 0 and running - lowest > best:
        best, first, last = running - lowest, after, top
    blank = blanks and bins[0] > extra
    best += (bins[0] - extra) * blank
    if blanks and running - extra > best:
        best, first, last, blank = running - extra, 1, top, False
    if blanks and bins[0] - ONLY_BLANK * extra > best:
        best, first, last, blank = bins[0] - ONLY_BLANK * extra, 1, 0, True
    for code in range(1, top + 1):
        passes[code] = first <= code <= last
    passes[0] = blank
    return float(best)


@kernel
def range_price(passes: Flags, extra: float, cut_price: Floats) -> float:
    bounds, price = 0, 0.0
    for code in range(1, len(passes) - 1):
        if passes[code] != passes[code + 1]:
            bounds += 1
            price += cut_price[code]
    return price + extra * (bounds - 1 + passes[0] if bounds else 1 if passes[1] else ONLY_BLANK)


@kernel
def centre_bounds(bins: Floats, cut_price: Floats, passes: Flags) -> None:
    """Move each bound that lies among empty bins to the cheapest cut there, and of those to the middle one."""
    top, code = len(bins) - 1, 1
    while code < top:
        if passes[code] != passes[code + 1]:
            low = high = cut = code
            while low > 1 and bins[low] == 0 and passes[low - 1] == passes[code]:
                low -= 1
            while high < top - 1 and bins[high + 1] == 0 and passes[high + 2] != passes[code]:
                high += 1
            for other in range(low, high + 1):
                if (cut_price[other], abs(2 * other - low - high)) < (cut_price[cut], abs(2 * cut - low - high)):
                    cut = other
            below = passes[code]
            for other in range(low + 1, high + 1):
                passes[other] = below == (other <= cut)
            code = high
        code += 1


@kernel
def best_set(bins: Floats, blanks: bool, negations: bool, extra: float, passes: Flags) -> float:
    """Fill `passes` with the best set of categories, and return its profit.

    A set names its values or, with `negations`, those that it bars. Of several values, it never holds all.
    """
    top, highest, lowest = len(bins) - 1, 1, len(bins) - 1
    for code in range(1, top + 1):
        highest = code if bins[code] > bins[highest] else highest
        lowest = code if bins[code] < bins[lowest] else lowest
    blank = blanks and bins[0] > extra
    naming, barring = bins[highest] + (bins[0] - extra) * blank, bins[highest]
    for code in range(1, top + 1):
        if code != highest and code != lowest:
            naming += max(bins[code] - extra, 0.0)
            barring += max(bins[code], -extra)
    negated = negations and barring > naming + 1e-9
    best = barring if negated else naming
    for code in range(1, top + 1):
        passes[code] = code == highest or (code != lowest and bins[code] > (-extra if negated else extra))
    passes[0] = blank and not negated
    if blanks and bins[0] - ONLY_BLANK * extra > best:
        for code in range(top + 1):
            passes[code] = code == 0
        return float(bins[0] - ONLY_BLANK * extra)
    return float(best)


@kernel
def set_price(passes: Flags, negations: bool, extra: float) -> float:
    named = 0
    for code in range(1, len(passes)):
        named += passes[code]
    if not named:
        return float(ONLY_BLANK * extra)
    if negations and not passes[0]:
        named = min(named, len(passes) - 1 - named)
    return float(extra * (max(named - 1, 0) + passes[0]))


@kernel
def is_finding(passes: Flags, categories: bool) -> bool:
    """Whether a condition asks for something observed: it accepts no blank, and not just any of several values."""
    if passes[0]:
        return False
    for code in range(1, len(passes)):
        if not passes[code]:
            return True
    return categories and len(passes) == 2
