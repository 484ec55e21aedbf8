"""A whole knowledge base on its training cases, with the rules that people wrote and their chains."""

from dataclasses import replace
from typing import Any

import numpy as np

from roughexpert.inference.engine import Engine
from roughexpert.inference.program import Stage
from roughexpert.inference.tables import rules_of
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.rules import Rule, figure
from roughexpert.mining.assembly import amount
from roughexpert.rough.sets import unpacked
from roughexpert.runtime.kernels import Flags
from roughexpert.runtime.messages import muted
from roughexpert.scorecard.matching import Measures, blocks, count
from roughexpert.tables.labels import truths_in
from roughexpert.tables.table import Table
from roughexpert.updating.alignment import Aligned


class Remeasurement:
    """`stage` holds the rules for the decision, and `rules` the same in codes. An `absent` column counts as empty."""

    def __init__(self, kb: KnowledgeBase, data: Aligned) -> None:
        self._kb, self._frame, self._rows, self._cases = kb, data.frame, data.rows, data.study.cases
        engine = Engine(kb)
        self._program = program = engine.program
        self.absent = {program.scales[a].name for a in program.measured if not data.gives(program.scales[a].attribute)}
        with muted():
            codes = engine.scorer.run(data.frame.assign(**dict.fromkeys(self.absent, np.nan)))[0]
        self._codes = np.ascontiguousarray(codes[:, data.rows])
        self.stage = program.decider
        self.rules = rules_of(self.stage)

    def table(self) -> Table:
        """The cases in the codes of `rules`."""
        cases = self._cases
        origin = np.arange(len(cases.decision), dtype=np.int32)
        return Table(self._program.scales, cases.target, self._codes, cases.decision, cases.weight, origin).merged()

    def overridden(self) -> Flags:
        """The cases that a hand-written rule decides, whatever is mined."""
        found = np.zeros(len(self._cases.decision), np.bool_)
        for rows, bits in blocks(self._codes, self.rules.take(np.arange(self.stage.figures.overriding))):
            found[rows] = unpacked(np.bitwise_or.reduce(bits, axis=0), len(found[rows]))
        return found

    def counted(self) -> Measures:
        cases = self._cases
        return count(self._codes, cases.decision, cases.weight, len(cases.target.values), self.rules)

    def remeasured(self) -> tuple[Rule, ...]:
        """All the rules. Those that the table can speak of have their statistics from it."""
        found: dict[str, Rule] = {}
        blind = self.absent | {name for name, item in self._kb.attributes.items() if self.absent & {*item.inputs}}
        for stage in self._program.stages:
            name = self._program.scales[stage.attribute].name
            seeing = [not any(test.attribute in blind for test in rule.conditions) for rule in stage.rules]
            if name in self._frame:
                counted = self.counted() if stage is self.stage else self._counted_step(stage)
                found |= {rule.id: with_counts(rule, counted, r) for r, rule in enumerate(stage.rules) if seeing[r]}
            elif not any(seeing):
                blind.add(name)
        return tuple(found.get(rule.id, rule) for rule in self._kb.rules)

    def _counted_step(self, stage: Stage) -> Measures:
        """The counts of rules for another attribute, on the cases that give it."""
        attribute = replace(self._program.scales[stage.attribute].attribute, values=stage.classes)
        classes, truth = truths_in(self._frame, attribute.name, attribute, None)
        rows = np.flatnonzero((truth := truth[self._rows]) >= 0)
        return count(
            self._codes.take(rows, axis=1), truth[rows], self._cases.weight[rows], len(classes), rules_of(stage)
        )


def measured(kb: KnowledgeBase, data: Aligned) -> KnowledgeBase:
    """The knowledge base with its rules' statistics from the table.

    New statistics can change what one step of a chain concludes, and so the counts of the next.
    """
    for _ in {rule.attribute for rule in kb.rules if rule.enabled}:
        if (rules := Remeasurement(kb, data).remeasured()) == tuple(kb.rules):
            break
        kb = replace(kb, rules=rules)
    return kb


def with_counts(rule: Rule, counted: Measures, r: int, **changes: Any) -> Rule:
    """The rule with the statistics of the r-th that was counted."""
    support, matched, cases = counted.support.item(r), counted.matched.item(r), counted.cases.item(counted.decision[r])
    stated = None if rule.support else rule.confidence  # the stated confidence stays while no case matches the rule
    return replace(
        rule,
        support=amount(support),
        confidence=figure(support / matched) if matched else stated,
        coverage=figure(support / cases) if cases else None,
        **changes,
    )
