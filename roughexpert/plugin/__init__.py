"""The stable surface for plugins: the hooks, the types that they exchange, and the tools in docs/plugins.md."""

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.scale import MISSING, Scale, runs_of
from roughexpert.knowledge.values import is_missing, text
from roughexpert.plugin.algorithm import Algorithm, Brief, Proposal
from roughexpert.plugin.exporter import Exporter
from roughexpert.plugin.hooks import hookimpl
from roughexpert.plugin.options import option
from roughexpert.rough.branches import TURN, Budget, Turn, run_branches
from roughexpert.rough.granularity import additions, core, greedy_reduct, needed, significance
from roughexpert.rough.hitting_sets import Hypergraph, minimal_hitting_sets
from roughexpert.rough.partitions import Conflicts, partition, whole_weights
from roughexpert.rough.reducts import all_reducts
from roughexpert.rough.sets import Sets, by_length, distinct_columns, packed, unpacked
from roughexpert.runtime.errors import BudgetError, InputError, listing, suggestion
from roughexpert.runtime.kernels import Bits, Flags, Floats, Ints, Longs, kernel, lowest_bit, popcount
from roughexpert.runtime.messages import note, progress
from roughexpert.scorecard.likelihood import rule_gain
from roughexpert.scorecard.matching import Measures, match_bits, matches, measure
from roughexpert.scorecard.requirements import Requirements
from roughexpert.scorecard.rules import RuleSet
from roughexpert.scorecard.selection import argues, select_weighted, thinned
from roughexpert.scorecard.weights import Scorecard, evidence, fit_weights
from roughexpert.tables.discretizers import Discretizer
from roughexpert.tables.table import Table

__all__ = [
    "MISSING",
    "TURN",
    "Algorithm",
    "Bits",
    "Brief",
    "Budget",
    "BudgetError",
    "Conflicts",
    "Discretizer",
    "Exporter",
    "Flags",
    "Floats",
    "Hypergraph",
    "InputError",
    "Ints",
    "KnowledgeBase",
    "Longs",
    "Measures",
    "Proposal",
    "Requirements",
    "RuleSet",
    "Scale",
    "Scorecard",
    "Sets",
    "Table",
    "Turn",
    "additions",
    "all_reducts",
    "argues",
    "by_length",
    "core",
    "distinct_columns",
    "evidence",
    "fit_weights",
    "greedy_reduct",
    "hookimpl",
    "is_missing",
    "kernel",
    "listing",
    "lowest_bit",
    "match_bits",
    "matches",
    "measure",
    "minimal_hitting_sets",
    "needed",
    "note",
    "option",
    "packed",
    "partition",
    "popcount",
    "progress",
    "rule_gain",
    "run_branches",
    "runs_of",
    "select_weighted",
    "significance",
    "suggestion",
    "text",
    "thinned",
    "unpacked",
    "whole_weights",
]
