"""Lower-level parts that the built-in plugins share with the core. Unlike `roughexpert.plugin`, they may change."""

from roughexpert.knowledge.scale import Scale, runs_of
from roughexpert.knowledge.values import is_missing, text
from roughexpert.rough.branches import TURN, Turn
from roughexpert.rough.coarsening import Groups, coarse_codes, groups_of_codes
from roughexpert.rough.granularity import additions, needed
from roughexpert.rough.partitions import whole_weights
from roughexpert.rough.sets import Sets, by_length, distinct_columns, packed, unpacked
from roughexpert.runtime.errors import listing, suggestion
from roughexpert.runtime.kernels import Bits, Flags, Floats, Ints, Longs, borrowed
from roughexpert.scorecard.calibration import fit_temperature, softmax
from roughexpert.scorecard.climbing import (
    Draft,
    Places,
    Scratch,
    SearchSpace,
    counts_of,
    drop_idle,
    findings_in,
    in_order,
    move,
    price_of,
    start_from,
)
from roughexpert.scorecard.description import description_length
from roughexpert.scorecard.floors import Counts, Floors, is_confident, is_supported, significance
from roughexpert.scorecard.repeats import Extent, without_repeats
from roughexpert.scorecard.residuals import leaves_signal
from roughexpert.scorecard.rules import Term
from roughexpert.scorecard.weights import evidence

__all__ = [
    "TURN",
    "Bits",
    "Counts",
    "Draft",
    "Extent",
    "Flags",
    "Floats",
    "Floors",
    "Groups",
    "Ints",
    "Longs",
    "Places",
    "Scale",
    "Scratch",
    "SearchSpace",
    "Sets",
    "Term",
    "Turn",
    "additions",
    "borrowed",
    "by_length",
    "coarse_codes",
    "counts_of",
    "description_length",
    "distinct_columns",
    "drop_idle",
    "evidence",
    "findings_in",
    "fit_temperature",
    "groups_of_codes",
    "in_order",
    "is_confident",
    "is_missing",
    "is_supported",
    "leaves_signal",
    "listing",
    "move",
    "needed",
    "packed",
    "price_of",
    "runs_of",
    "significance",
    "softmax",
    "start_from",
    "suggestion",
    "text",
    "unpacked",
    "whole_weights",
    "without_repeats",
]
