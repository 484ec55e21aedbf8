"""From training cases to the final rules: encode, let the algorithm propose, then select."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from roughexpert.knowledge.schemes.score import SCORE
from roughexpert.mining.algorithm import algorithm_for, options_for
from roughexpert.mining.requirements import requirements_for
from roughexpert.mining.settings import Settings, by_position
from roughexpert.plugin.algorithm import Brief, Proposal
from roughexpert.plugin.registry import registry
from roughexpert.plugin.validation import blaming, validated
from roughexpert.runtime.kernels import Floats
from roughexpert.runtime.messages import note, progress
from roughexpert.scorecard.repeats import without_repeats
from roughexpert.scorecard.rules import RuleSet
from roughexpert.scorecard.selection import select_weighted
from roughexpert.scorecard.trimming import trimmed
from roughexpert.tables.cases import Cases
from roughexpert.tables.encoding import Cutting, encode
from roughexpert.tables.table import Table


def coded(cases: Cases, settings: Settings, kept: Mapping[str, Sequence[float]] | None = None) -> Table:
    """The table that the algorithm sees. The numbers named in `kept` have those cuts beside the discretizer's."""
    if settings.exact:
        return encode(cases, None)
    # A column of 0 and 1 is a boolean, and has its one possible cut already.
    numbers = [column.attribute.name for column in cases.columns if column.attribute.type != "category"]
    given = {numbers[a]: cuts for a, cuts in by_position(settings.cuts, numbers, "columns of numbers").items()}
    discretizer = registry().discretizer(settings.discretizer or algorithm_for(settings).discretizer)
    return encode(cases, Cutting(discretizer, settings.bins, given, kept or {}))


def brief_for(table: Table, settings: Settings) -> Brief:
    """An attribute with no stated price costs 1, or if it is computed, what its inputs do."""
    prices = None
    if settings.attribute_costs:
        prices = np.ones(len(table.scales))
        stated = by_position(settings.attribute_costs, table.names, "attributes")
        prices[list(stated)] = list(stated.values())
        for a, scale in enumerate(table.scales):
            if scale.attribute.inputs and a not in stated:
                prices[a] = sum(prices[table.names.index(name)] for name in scale.attribute.inputs)
        prices /= prices.mean()
    requirements = requirements_for(table, settings)
    return Brief(
        settings.exact, settings.seed, settings.max_rules, settings.negations, prices, requirements.costs, requirements
    )


def proposed(table: Table, settings: Settings) -> Proposal:
    """The algorithm's final rules for the table."""
    options, brief = options_for(settings), brief_for(table, settings)
    progress(f"Mining with {settings.algorithm}")
    with blaming(settings.algorithm):
        proposal = validated(algorithm_for(settings).propose(table, options, brief), table)
    return selected(table, proposal, settings)


def selected(table: Table, proposal: Proposal, settings: Settings) -> Proposal:
    """The proposal within the user's limits. Outside exact mode, of mere candidates, those that earn their place."""
    requirements, most = requirements_for(table, settings), settings.max_rules
    rules = allowed(table, proposal.rules, settings)
    if not (proposal.selected or settings.exact):
        return scored(proposal, *select_weighted(table, rules, most, requirements=requirements))
    rules = requirements.holding(table, rules if settings.exact else without_repeats(table, rules))
    too_many = most is not None and len(rules) > most
    if too_many and settings.exact:
        note(f"Of {len(rules):,} rules, --max-rules keeps at most {most:,}.")
    if proposal.scheme.weighted and (too_many or rules is not proposal.rules):
        return scored(proposal, *select_weighted(table, rules, most, requirements=requirements))
    if too_many and most is not None:
        rules = requirements.holding(table, trimmed(table, rules, most))
    return proposal if rules is proposal.rules else replace(proposal, rules=rules, default=None, calibrated=False)


def allowed(table: Table, rules: RuleSet, settings: Settings) -> RuleSet:
    """The rules that are short enough, with their conditions as the settings let them be written."""
    if settings.max_length is not None and (rules.lengths > settings.max_length).any():
        rules = rules.take(rules.lengths <= settings.max_length)
    return rules if settings.exact else requirements_for(table, settings).conformed(table, rules)


def scored(proposal: Proposal, rules: RuleSet, base: Floats) -> Proposal:
    """The proposal with the weighted rules that were selected from it."""
    return replace(proposal, rules=rules, resolve=SCORE.name, default=None, base=base, selected=True, calibrated=False)
