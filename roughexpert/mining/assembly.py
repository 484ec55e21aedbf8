"""From coded rules and their counts to a KnowledgeBase."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, overload

import numpy as np

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.decisions import Calibration, Decision, Outcome
from roughexpert.knowledge.rules import Condition, Rule, figure, fingerprint
from roughexpert.knowledge.scale import Scale
from roughexpert.knowledge.values import text, tidy
from roughexpert.mining.settings import Settings, by_position
from roughexpert.plugin.algorithm import Proposal
from roughexpert.runtime.kernels import Floats
from roughexpert.scorecard.matching import Measures
from roughexpert.scorecard.requirements import NO_REQUIREMENTS, Requirements
from roughexpert.scorecard.rules import RuleSet
from roughexpert.tables.table import Table


class MinedRules(Sequence[Rule]):
    """Rules that stay arrays until somebody looks at them."""

    def __init__(
        self, rules: RuleSet, counted: Measures, scales: Sequence[Scale], target: Attribute, negations: bool
    ) -> None:
        self._rules, self._counted, self._scales, self._target = rules, counted, scales, target
        self._negations = negations
        self._conditions: dict[int, Condition] = {}
        self._made: dict[int, Rule] = {}

    def __len__(self) -> int:
        return len(self._rules)

    @overload
    def __getitem__(self, index: int) -> Rule: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Rule, ...]: ...
    def __getitem__(self, index: int | slice) -> Rule | tuple[Rule, ...]:
        chosen = range(len(self))[index]
        return tuple(map(self._rule, chosen)) if isinstance(chosen, range) else self._rule(chosen)

    def __iter__(self) -> Iterator[Rule]:
        return map(self._rule, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and tuple(self) == tuple(other)

    def __add__(self, other: Sequence[Rule]) -> tuple[Rule, ...]:
        return (*self, *other)

    def __repr__(self) -> str:
        return repr(self[:]) if len(self) <= 100 else f"<{len(self):,} rules>"

    def _rule(self, r: int) -> Rule:
        if (made := self._made.get(r)) is not None:
            return made
        rules, counted, name = self._rules, self._counted, self._target.name
        conditions = tuple(map(self._condition, rules.items[rules.starts.item(r) : rules.starts.item(r + 1)].tolist()))
        k = rules.decision.item(r)
        support, matched, cases = counted.support.item(r), counted.matched.item(r), counted.cases.item(k)
        rule = Rule(
            f"R{r + 1}",
            conditions,
            name,
            self._target.values[k],
            amount(support),
            figure(support / matched) if matched else None,
            figure(support / cases) if cases else None,
            None if rules.weight is None else figure(rules.weight.item(r)),
            None if rules.layer is None else rules.layer.item(r),
            fingerprint(conditions, name, self._target.values[k]),
            about=self._target,
        )
        return self._made.setdefault(r, rule)

    def _condition(self, term: int) -> Condition:
        if (made := self._conditions.get(term)) is None:
            a, runs = self._rules.terms[term]
            made = self._conditions[term] = self._scales[a].condition(runs, self._negations)
        return made


def amount(cases: float) -> float:
    """A count of cases, without the dust that adding weights in another order leaves."""
    return int(cases) if cases.is_integer() and cases < 1e15 else tidy(float(f"{cases:.11g}"))


def in_reading_order(rules: RuleSet) -> RuleSet:
    """Weighted rules by decision, the heaviest first; layered ones by layer; others as they are."""
    if rules.weight is not None:
        return rules.take(np.lexsort((-rules.weight, rules.decision)))
    return rules if rules.layer is None else rules.take(np.argsort(rules.layer, kind="stable"))


def costs_for(target: Attribute, cases: Floats, settings: Settings) -> Floats:
    """What it costs to miss each class. With `balance`, missing all of a rare class costs as much as all of any."""
    costs = np.ones(len(cases))
    for k, cost in by_position(settings.costs, map(text, target.values), f"values of {target.name!r}").items():
        costs[k] = cost
    if settings.balance:
        costs *= cases.max() / np.where(cases > 0, cases, cases.max())
    return costs


def assemble(
    table: Table,
    proposal: Proposal,
    counted: Measures,
    settings: Settings,
    calibration: Calibration = Calibration(),  # noqa: B008
    provenance: Mapping[str, Any] | None = None,
    requirements: Requirements = NO_REQUIREMENTS,
) -> KnowledgeBase:
    """The knowledge base of a final proposal, whose rules have the counts in `counted`."""
    costs = costs_for(table.target, counted.cases, settings)
    base = [figure(score) for score in (np.zeros(len(costs)) if proposal.base is None else proposal.base).tolist()]
    figures = zip(table.classes, counted.cases.tolist(), counted.unmatched.tolist(), base, costs.tolist(), strict=True)
    outcomes = {
        label: Outcome(amount(cases), amount(unmatched), score, figure(cost))
        for label, cases, unmatched, score, cost in figures
    }
    decision = Decision(table.target, proposal.scheme, None, outcomes, calibration)
    own = proposal.default is not None and not decision.has_costs
    default = (proposal.default or 0) if own else table.classes.index(decision.natural_default)
    if not (settings.exact or (allowed := requirements.defaults(counted.cases))[default]):
        default = int(np.where(allowed, counted.cases, -1).argmax())
    return KnowledgeBase(
        (replace(decision, default=table.classes[default]),),
        {scale.name: scale.attribute for scale in table.scales} | {table.target.name: table.target},
        MinedRules(proposal.rules, counted, table.scales, table.target, settings.negations and not settings.exact),
        provenance or {},
        proposal.findings,
    )
