"""Fitting rules to a study, and calibrating them on its own held-out folds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from roughexpert.inference.engine import Engine
from roughexpert.inference.tables import Verdicts
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.decisions import Calibration
from roughexpert.knowledge.scale import MISSING
from roughexpert.knowledge.values import spaced
from roughexpert.mining.assembly import assemble, in_reading_order
from roughexpert.mining.computed import with_computed, without_unused
from roughexpert.mining.counting import count_cases
from roughexpert.mining.derivation import with_formulas
from roughexpert.mining.fitting import coded, proposed
from roughexpert.mining.folds import Study
from roughexpert.mining.requirements import requirements_for
from roughexpert.mining.sampling import sampled
from roughexpert.plugin.algorithm import Proposal
from roughexpert.runtime.messages import muted, progress
from roughexpert.scorecard.calibration import logistic, temperature
from roughexpert.scorecard.matching import Measures, measure
from roughexpert.tables.cases import Cases
from roughexpert.tables.encoding import code_cells
from roughexpert.tables.table import Table

INNER_FOLDS = 3
ENOUGH = 2_000  # held-out cases to fit two numbers on


@dataclass(frozen=True, eq=False)
class Fit:
    """The final rules for a study, coded on `table`, which holds the cases that were `searched`, formulas and all."""

    searched: Study
    table: Table
    proposal: Proposal
    calibration: Calibration

    def counted_on(self, study: Study) -> Measures:
        if (study := self.extended(study)) is self.searched:
            return measure(self.table, self.proposal.rules)
        return count_cases(study.cases, self.table.scales, self.proposal.rules)

    def extended(self, study: Study) -> Study:
        """The study that was sampled for the search, with the same formulas."""
        if study.cases.decision is self.searched.cases.decision:
            return self.searched
        return replace(study, cases=with_computed(study.cases, (scale.attribute for scale in self.table.scales)))

    @property
    def tested(self) -> set[str]:
        """The attributes that the rules test, and the inputs of those."""
        rules = self.proposal.rules
        used = (self.table.scales[rules.terms[term][0]].attribute for term in np.unique(rules.items).tolist())
        return {name for attribute in used for name in (attribute.name, *attribute.inputs)}

    def knowledge(self, counted: Measures, provenance: Mapping[str, Any] | None = None) -> KnowledgeBase:
        settings = self.searched.settings
        requirements = requirements_for(self.table, settings)
        kb = assemble(self.table, self.proposal, counted, settings, self.calibration, provenance, requirements)
        if (readings := self.searched.cases.readings) is not None:
            kb = replace(kb, history=readings.labelled.history)
        if self.searched.cases.measured == self.searched.cases.columns:
            return kb
        return replace(kb, attributes=without_unused(kb.attributes, {*self.tested, *map(spaced, settings.derive)}))


def fit_rules(study: Study, calibrate: bool = True) -> Fit:
    study = with_formulas(sampled(study))
    table = coded(study.cases, study.settings)
    proposal = proposed(table, study.settings)
    proposal = replace(proposal, rules=in_reading_order(proposal.rules))
    return Fit(study, table, proposal, calibration_for(study, proposal) if calibrate else Calibration())


def fold_knowledge(study: Study, calibrate: bool) -> KnowledgeBase:
    """The knowledge base of the training part of a fold."""
    with muted():
        fit = fit_rules(study, calibrate)
        return fit.knowledge(fit.counted_on(study))


def verdicts_on(kb: KnowledgeBase, cases: Cases) -> Verdicts:
    """What the engine says of cases that are typed as those that `kb` was mined on. Lacking columns are blank."""
    engine = Engine(kb)
    codes = np.zeros((len(engine.program.scales), len(cases.decision)), np.int32)
    columns = {column.attribute.name: column for column in with_computed(cases, kb.attributes.values()).columns}
    for a in engine.program.needed:
        if (column := columns.get((scale := engine.program.scales[a]).name)) is None:
            continue
        if column.attribute.values == scale.attribute.values:
            code_cells(column.cells, scale, codes[a])
        else:
            codes[a] = np.array([MISSING, *map(scale.code, column.attribute.values)])[column.cells]
    with muted():
        return engine.scorer.verdicts(codes, chances=True)


def calibration_for(study: Study, proposal: Proposal) -> Calibration:
    """Mine again without each inner fold, and fit the correction on what those rules say of it.

    An algorithm's own calibration assumes independent cases, so it is not trusted across groups or time. The
    inner folds keep the study's formulas, and look for no others.
    """
    if study.settings.exact or (proposal.calibrated and study.keys is None):
        return Calibration()
    study = replace(study, settings=replace(study.settings, formulas=False, history=False, derive={}))
    folds, found, tested = study.folds(INNER_FOLDS), list[Verdicts](), list[Cases]()
    for train, test in reversed(folds):
        progress("Calibrating", len(found), len(folds))
        tested.append(study.take(test).cases)
        kb = fold_knowledge(study.take(train), calibrate=False)
        # The correction applies to confidences as they are before costs shift the decision.
        plain = {label: replace(outcome, cost=1.0) for label, outcome in kb.target().outcomes.items()}
        found.append(verdicts_on(kb.with_decision(replace(kb.target(), outcomes=plain)), tested[-1]))
        if test.sum() >= ENOUGH:
            break
    if not found:
        return Calibration()
    truth = np.concatenate([cases.decision for cases in tested])
    weight = np.concatenate([cases.weight for cases in tested])
    if proposal.scheme.weighted:
        return temperature(np.concatenate([verdicts.chances for verdicts in found]), truth, weight)
    confidence = np.concatenate([verdicts.confidence for verdicts in found])
    right, known = np.concatenate([verdicts.winner for verdicts in found]) == truth, confidence == confidence
    return logistic(confidence[known], right[known], weight[known]) if known.any() else Calibration()
