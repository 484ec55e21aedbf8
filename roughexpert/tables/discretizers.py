"""Ways to cut a column of numbers into intervals."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from roughexpert.runtime.kernels import Flags, Floats, Ints, Longs, kernel

TAILS = 0.75  # how far the fine intervals lean from equal counts towards the ends


class Discretizer(ABC):
    """A way to choose cut points. The first line of a subclass's docstring is its summary in `roughexpert plugins`."""

    name: ClassVar[str]

    @abstractmethod
    def cuts(self, values: Floats, decision: Ints, weight: Floats, bins: int | None) -> ArrayLike:
        """Where to cut a column, given its cases that are not missing, sorted by value.

        A case equal to a cut falls below it. `bins` is the most intervals that the user wants, if they said. The core
        moves each cut to the shortest decimal that splits these cases the same way.
        """


@dataclass(frozen=True)
class Quantiles(Discretizer):
    """Intervals with equal shares of the cases, 4 unless told otherwise."""

    name = "quantile"
    usual: ClassVar[int] = 4

    def cuts(self, values: Floats, decision: Ints, weight: Floats, bins: int | None) -> Floats:
        bins = bins or self.usual
        ends = np.flatnonzero(values[1:] != values[:-1])
        if len(ends) < bins:
            return values[ends]
        running = np.cumsum(weight)
        below, wanted = running[ends], running[-1] * np.arange(1, bins) / bins
        nearest = np.searchsorted((below[1:] + below[:-1]) / 2, wanted)
        return np.asarray(values[ends[nearest]])


class Fine(Quantiles):
    """Up to 63 intervals, for algorithms that choose among them: round numbers, and the sharpest class boundaries."""

    name = "fine"
    usual = 63

    def cuts(self, values: Floats, decision: Ints, weight: Floats, bins: int | None) -> Floats:
        bins = bins or self.usual
        if np.count_nonzero(values[1:] != values[:-1]) < bins:
            return super().cuts(values, decision, weight, bins)
        sharp = values[_entropy_places(values, decision, weight)[: bins // 2] - 1]
        # Each other cut is the roundest number in its part of the cases. Faults are often rare and extreme, so the
        # parts are smaller towards both ends.
        even, running = np.linspace(0, 1, bins - len(sharp)), np.cumsum(weight)
        shares = TAILS * (1 - np.cos(np.pi * even)) / 2 + (1 - TAILS) * even
        edges = np.unique(values[np.minimum(running.searchsorted(running[-1] * shares), len(values) - 1)])
        rounded = edges[:-1].copy()
        shorten(rounded, edges[1:])
        return np.concatenate([sharp, rounded])


class MinimumDescriptionLength(Discretizer):
    """Fayyad and Irani's entropy cuts; quartiles where there are none, so that attributes can still combine."""

    name = "mdl"

    def cuts(self, values: Floats, decision: Ints, weight: Floats, bins: int | None) -> Floats:
        places = _entropy_places(values, decision, weight)[: bins and bins - 1]
        if not len(places):
            return Quantiles().cuts(values, decision, weight, min(bins or Quantiles.usual, Quantiles.usual))
        return values[np.sort(places) - 1]


BUILT_IN = (MinimumDescriptionLength(), Quantiles(), Fine())


def _entropy_places(values: Floats, decision: Ints, weight: Floats) -> Longs:
    """The sorted cases before which Fayyad and Irani cut, the cut that saves most bits first."""
    counts = np.zeros((5, decision.max() + 1))
    is_cut, gains = np.zeros(len(values) + 1, np.bool_), np.zeros(len(values) + 1)
    _split_by_entropy(values, decision, weight, counts, np.empty((len(values) + 1, 2), np.int64), is_cut, gains)
    places = np.flatnonzero(is_cut)
    return places[np.argsort(-gains[places], kind="stable")]


@kernel
def shorten(lows: Floats, highs: Floats) -> None:
    """Replace each low by the decimal of fewest digits in [low, high), and of those the nearest to the middle.

    A whole number times or over a power of ten up to 1e22 is rounded once, so it is the float that its text reads as.
    A high that came from a float32 lies a hair above the decimal that people see, and that decimal must not be the cut.
    """
    for i in range(len(lows)):
        low, high = max(lows[i], -1e308), min(highs[i], 1e308)
        middle = low / 2 + high / 2
        if abs(low) == 1e308 or abs(high) == 1e308:  # beside an infinity, stay with the finite neighbour
            lows[i] = low if abs(low) < 1e308 else high - max(1.0, abs(high)) if high < 1e308 else 0.0
            continue
        for exponent in range(min(22, int(np.log10(max(abs(low), abs(high)))) + 1), -23, -1):
            power = 10.0 ** abs(exponent)
            steps = np.floor((middle / power if exponent >= 0 else middle * power) + 0.5)
            near = steps * power if exponent >= 0 else steps / power
            if near >= high or np.float32(near) == high:
                near = (steps - 1) * power if exponent >= 0 else (steps - 1) / power
            if low <= near < high and np.float32(near) != high:
                lows[i] = near + 0.0
                break


@kernel
def _x_log_x(x: float) -> float:
    return x * math.log2(x) if x > 1e-9 else 0.0


@kernel
def _information(counts: Floats) -> tuple[float, float, int]:
    """The total of some class counts, their entropy in bits, and how many classes are present."""
    total, summed, present = 0.0, 0.0, 0
    for count in counts:
        total += count
        summed += _x_log_x(count)
        present += count > 1e-9
    return total, (_x_log_x(total) - summed) / total, present


@kernel
def _split_by_entropy(
    values: Floats, decision: Ints, weight: Floats, counts: Floats, stack: Longs, is_cut: Flags, gains: Floats
) -> None:
    """Set `is_cut[i]` where a cut falls before sorted case i, and `gains[i]` to the bits that it saves.

    `stack` holds the (start, stop) spans still to try. `counts` has room for the class weights of a span, of its
    part left of the sweep, of that part at the last cut tried, and for x·log x of each side at that cut.
    """
    whole, left, tried, left_terms, right_terms = counts[0], counts[1], counts[2], counts[3], counts[4]
    stack[0, 0], stack[0, 1], depth = 0, len(values), 1
    while depth:
        depth -= 1
        start, stop = stack[depth, 0], stack[depth, 1]
        for k in range(len(whole)):
            whole[k], left[k], tried[k] = 0.0, 0.0, -1.0
        for case in range(start, stop):
            whole[decision[case]] += weight[case]
        total, entropy, present = _information(whole)
        if present < 2:
            continue
        coding = present * math.log2(3.0) + math.log2(1 - 2 * 3.0**-present)
        place, least, moved, gain, penalty = 0, math.inf, 0.0, 0.0, 0.0
        for case in range(start + 1, stop):
            left[decision[case - 1]] += weight[case - 1]
            moved += weight[case - 1]
            if values[case] == values[case - 1]:
                continue
            # Between two lone values of one class, a cut is never the best.
            lone_before = case == start + 1 or values[case - 2] != values[case - 1]
            lone_after = case == stop - 1 or values[case + 1] != values[case]
            if lone_before and lone_after and decision[case] == decision[case - 1]:
                continue
            left_bits, right_bits, left_present, right_present = _x_log_x(moved), _x_log_x(total - moved), 0, 0
            for k in range(len(whole)):
                if left[k] != tried[k]:
                    tried[k], left_terms[k], right_terms[k] = left[k], _x_log_x(left[k]), _x_log_x(whole[k] - left[k])
                left_bits, right_bits = left_bits - left_terms[k], right_bits - right_terms[k]
                left_present += left[k] > 1e-9
                right_present += whole[k] - left[k] > 1e-9
            bits = left_bits + right_bits
            if bits < least - 1e-9:
                place, least, gain = case, bits, total * entropy - bits
                sides = left_present * left_bits / moved + right_present * right_bits / (total - moved)
                penalty = coding - present * entropy + sides
        if place and gain > math.log2(max(total - 1, 1.0)) + penalty:
            is_cut[place], gains[place] = True, gain
            stack[depth, 0], stack[depth, 1] = start, place
            stack[depth + 1, 0], stack[depth + 1, 1] = place, stop
            depth += 2
