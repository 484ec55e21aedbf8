"""Lower-level parts that the built-in plugins share with the core. Unlike `roughexpert.plugin`, they may change."""

from roughexpert.knowledge.scale import Scale, runs_of
from roughexpert.knowledge.values import is_missing, text
from roughexpert.rough.branches import TURN, Turn
from roughexpert.rough.granularity import additions, needed
from roughexpert.rough.partitions import whole_weights
from roughexpert.rough.sets import Sets, by_length, distinct_columns, packed, unpacked
from roughexpert.runtime.errors import listing, suggestion
from roughexpert.runtime.kernels import Bits, Flags, Floats, Ints, Longs
from roughexpert.scorecard.calibration import fit_temperature, softmax
from roughexpert.scorecard.likelihood import rule_gain
from roughexpert.scorecard.repeats import Extent
from roughexpert.scorecard.weights import evidence

__all__ = [
    "TURN",
    "Bits",
    "Extent",
    "Flags",
    "Floats",
    "Ints",
    "Longs",
    "Scale",
    "Sets",
    "Turn",
    "additions",
    "by_length",
    "distinct_columns",
    "evidence",
    "fit_temperature",
    "is_missing",
    "listing",
    "needed",
    "packed",
    "rule_gain",
    "runs_of",
    "softmax",
    "suggestion",
    "text",
    "unpacked",
    "whole_weights",
]
