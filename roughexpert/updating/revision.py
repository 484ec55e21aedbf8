"""Bringing a knowledge base up to date with a table, and mining around an expert's rules."""

from collections.abc import Mapping
from dataclasses import fields, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from roughexpert.evaluation.recall import Goals, at_costs
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.decisions import Calibration, Decision
from roughexpert.knowledge.document import Document
from roughexpert.knowledge.overwriting import KNOWLEDGE_BASE, check_output
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.seal import SEAL, Edits, highest_number, sealed
from roughexpert.knowledge.values import text
from roughexpert.mining.algorithm import algorithm_for
from roughexpert.mining.assembly import amount, in_reading_order
from roughexpert.mining.fitting import coded
from roughexpert.mining.learning import Fit, calibration_for
from roughexpert.mining.pipeline import Mining, tested_by
from roughexpert.mining.profiling import profiled
from roughexpert.mining.provenance import recorded, settings_in
from roughexpert.mining.requirements import requirements_for
from roughexpert.mining.sampling import sampled
from roughexpert.mining.settings import Settings
from roughexpert.mining.sketch import SKETCH, sketched
from roughexpert.plugin.algorithm import Proposal
from roughexpert.runtime.errors import InputError, listing, naming
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.messages import note
from roughexpert.scorecard.rules import RuleSet
from roughexpert.tables.names import among
from roughexpert.tables.reading import Format
from roughexpert.updating import hand_written, keeping, merging
from roughexpert.updating.alignment import Aligned, aligned
from roughexpert.updating.completeness import refuse_part
from roughexpert.updating.remeasure import Remeasurement, measured
from roughexpert.updating.resuming import carried_on, cuts_of, holding, recoded

_OF_THE_CASES = ("digest", "copies", "keep_copies")
_RECORDED = {
    *(field.name for field in fields(Settings)),
    *_OF_THE_CASES,
    "rows",
    "set_aside",
    "split_by",
    "recall",
    SKETCH,
    SEAL,
}


def update(
    kb: KnowledgeBase | PathLike,
    cases: pd.DataFrame | PathLike,
    output: PathLike | None = None,
    *,
    remine: bool = False,
    force: bool = False,
    keep_copies: bool = False,
    format: Format | None = None,
    **options: Any,
) -> KnowledgeBase:
    """The knowledge base for the whole table as it is now. Rules that still hold keep their ids.

    What people wrote or changed stays. Nothing is saved unless `output` names a file, which may be `kb` itself; given
    a path for `kb`, that file has its comments and layout. `options` are those of `mine`, and change the stored ones.
    With the same cases and options as last time, or with no mined rules, rules are only measured, unless `remine` is
    set. `force` accepts a table that lacks many of the old cases, and any file as `output`.
    """
    document = Document(kb)
    old = document.kb
    check = partial(check_output, output, KNOWLEDGE_BASE, cases, force=force, kept=document)
    check()
    settings, stored = _settings(old, options), _settings(old, {})
    afresh = remine or options.get("algorithm") not in (None, old.provenance.get("algorithm"))
    found = keeping.edits_of(old, afresh)
    old, edits = _with_costs_given(old, found, Settings.of(costs=options.get("costs")).costs)
    mining = afresh or keeping.has_mined_rules(old)
    keep_copies = keep_copies or not mining or bool(old.provenance.get("keep_copies"))
    with naming(cases):
        data = aligned(old, cases, settings, format, edits, keep_copies)
        if not force:
            refuse_part(old, data)
    unchanged = all(old.provenance.get(name) == data.provenance.get(name) for name in _OF_THE_CASES)
    unchanged = unchanged and recorded(settings) == recorded(stored) and edits == found and old is document.kb
    if afresh or (mining and not unchanged):
        new = _revised(old, data, replace(edits, deleted=()) if remine else edits, afresh).kb
    else:
        new = _only_measured(old, data)
    if output is not None:
        check()  # the work may have taken long
        document.save(new, output)
    return new


def mined_around(
    kb: KnowledgeBase, cases: pd.DataFrame | PathLike, settings: Settings, format: Format | None, keep_copies: bool
) -> Mining:
    """Mine what the rules of `kb` leave open, with these settings and not any that it has stored."""
    _refuse_other_target(kb, settings.target)
    kb, edits = _with_costs_given(kb, keeping.edits_of(kb, afresh=False), settings.costs)
    with naming(cases):
        data = aligned(kb, cases, replace(settings, target=kb.target().name), format, edits, keep_copies)
    return _revised(kb, data, edits, afresh=False)


def _only_measured(kb: KnowledgeBase, data: Aligned) -> KnowledgeBase:
    if not keeping.has_mined_rules(kb):
        note("There are no mined rules, so the rules were only measured. To mine more around them, add --remine.")
        _note_absent(Remeasurement(kb, data))
    return measured(kb, data)


def _note_absent(run: Remeasurement) -> None:
    if run.absent:
        note(f"The table has no column {listing(map(repr, sorted(run.absent)))}, so rules on that are not measured.")


def _refuse_other_target(kb: KnowledgeBase, target: str | None) -> None:
    if target is not None and not among([target], [kb.decision]):
        raise InputError(f"The knowledge base decides {kb.decision!r}, so the target cannot be {target!r}. Omit it.")


def _settings(kb: KnowledgeBase, options: Mapping[str, Any]) -> Settings:
    """The stored settings with the user's changes. Lists and mappings are added to, not replaced."""
    stored, given = dict(kb.provenance), {name: value for name, value in options.items() if value is not None}
    _refuse_other_target(kb, given.pop("target", None))
    if given.get("algorithm", stored.get("algorithm")) != stored.get("algorithm"):
        stored.pop("options", None)
    for name, value in given.items():
        if isinstance(was := stored.get(name), dict) and isinstance(value, Mapping):
            given[name] = {**was, **value}
        elif isinstance(was, list):
            given[name] = list(dict.fromkeys([*was, *([value] if isinstance(value, str) else value)]))
    return settings_in(stored, **given, target=kb.decision)


def _revised(old: KnowledgeBase, data: Aligned, edits: Edits, afresh: bool) -> Mining:
    """The knowledge base with its mined part renewed, and sealed again if it is known which part that is."""
    in_doubt = keeping.is_unsealed(old) and not afresh
    if in_doubt:
        note(
            "This knowledge base has no seal to tell your edits by, so its weights, base scores, calibration and "
            "ranges stay as they are. If none of those is yours, add --remine once to renew them."
        )
        given = {name for name, item in old.attributes.items() if data.gives(item)}
        edits = keeping.without_failed(edits, old.rules, measured(old, data).rules, given)
    new, fit = _renewed(keeping.pinned(old, edits), data, edits)
    new = profiled(keeping.unpinned(new, old, edits), sampled(data.study))
    new = replace(new, provenance={**new.provenance, **sketched(data.study.cases, tested_by(fit))})
    return Mining(new if in_doubt else sealed(new, edits), fit.searched, fit.proposal)


def _renewed(old: KnowledgeBase, data: Aligned, edits: Edits) -> tuple[KnowledgeBase, Fit]:
    study, was = data.study, old.target()
    attributes = {column.attribute.name: column.attribute for column in study.cases.columns}
    attributes = {**old.attributes, **attributes, was.name: study.cases.target}
    theirs = [rule for rule in old.rules if not merging.is_renewable(old, rule)]
    handwork = replace(old, attributes=attributes, rules=theirs).with_decision(
        replace(was, attribute=study.cases.target)
    )
    fit, known, known_coded = _refit(old, handwork, data, edits.touches(keeping.place_of(old, "resolve")))
    counted = fit.counted_on(study)
    extra = {name: value for name, value in old.provenance.items() if name not in _RECORDED}
    goals = Goals.of(old.provenance.get("recall")).by_class(was.classes)
    extra |= {"recall": {text(label): goal for label, goal in goals.items()}} if goals else {}
    mined = fit.knowledge(counted, recorded(study.settings) | data.provenance | extra)
    rules = merging.identified(known, known_coded, mined.rules, fit.proposal.rules, counted)
    new = replace(mined, attributes=attributes, rules=merging.merged(old, rules), history=old.history)
    if theirs or edits.deleted:
        new = _with_handwork(old, new, rules, data, edits)
    new = replace(new, rules=merging.numbered(new.rules, highest_number(old.rules, edits.seal)))
    if goals:
        new = at_costs(new, {label: was.outcome(label).cost for label in goals}, study.settings)
    figures = new.target()
    new = keeping.with_values(new, edits)
    if (theirs or edits.deleted or _stakes(new.target()) != _stakes(figures)) and not edits.touches(
        keeping.place_of(old, "default")
    ):
        natural, allowed = (
            new.target().natural_default,
            requirements_for(fit.table, study.settings).defaults(counted.cases),
        )
        if study.settings.exact or allowed[new.target().classes.index(natural)]:
            new = new.with_decision(replace(new.target(), default=natural))
    return measured(new, data) if theirs else new, fit


def _with_costs_given(kb: KnowledgeBase, edits: Edits, costs: Mapping[str, float]) -> tuple[KnowledgeBase, Edits]:
    """A cost that is given as an option replaces one that somebody wrote into the file, or that a recall led to."""
    given, goals = among(costs, list(map(text, kb.target().classes))), kb.provenance.get("recall")
    if isinstance(goals, Mapping) and given & goals.keys():
        kb = replace(
            kb, provenance={**kb.provenance, "recall": {k: goal for k, goal in goals.items() if k not in given}}
        )
    return kb, edits.without([keeping.place_of(kb, "classes", label, "cost") for label in given])


def _stakes(decision: Decision) -> object:
    """What the natural default depends on, of the figures that people set."""
    return decision.calibration, [(outcome.base, outcome.cost) for outcome in decision.outcomes.values()]


def _refit(
    old: KnowledgeBase, handwork: KnowledgeBase, data: Aligned, keep_scheme: bool
) -> tuple[Fit, list[Rule], RuleSet]:
    """The mined rules for the cases that no hand-written rule decides, and the old ones in the same codes."""
    study, settings = data.study, data.study.settings
    if (written := sum(rule.enabled for rule in handwork.rules)) and settings.max_rules is not None:
        study = replace(study, settings=replace(settings, max_rules=max(0, settings.max_rules - written)))
    overridden = Remeasurement(handwork, data).overridden() if written else np.zeros(len(study), np.bool_)
    if overridden.any() and not overridden.all():
        study = study.take(~overridden)
    theirs = {rule.id for rule in handwork.rules}
    study, renewable = sampled(study), [rule for rule in old.rules if rule.id not in theirs]
    table = coded(study.cases, settings, cuts_of(renewable))
    known, known_coded = recoded(old, renewable, table, settings)
    if overridden.all():
        return Fit(study, table, Proposal(RuleSet.of([]), old.resolve), Calibration()), known, known_coded
    kept = known_coded.take(holding(table, known_coded, known, settings.exact))
    base = np.array([old.target().outcome(k).base for k in table.classes]) if old.target().scheme.weighted else None
    previous = Proposal(kept, old.resolve, base=base, selected=True, findings=old.findings)
    own = (old.provenance.get("algorithm"), bool(old.provenance.get("exact"))) == (
        algorithm_for(settings).name,
        settings.exact,
    )
    proposal = carried_on(table, study.settings, previous, own)
    proposal = hand_written.in_resolution(old, table, proposal, study.settings, keep_scheme)
    proposal = replace(proposal, rules=in_reading_order(proposal.rules))
    # Calibrating means mining three more times, and its two figures hardly move while most rules stay.
    settled = own and proposal.resolve == old.resolve and not (proposal.calibrated and study.keys is None)
    calibration = (
        old.target().calibration if settled and 2 * len(kept) > len(renewable) else calibration_for(study, proposal)
    )
    return Fit(study, table, proposal, calibration), known, known_coded


def _with_handwork(
    old: KnowledgeBase, new: KnowledgeBase, mined: list[Rule], data: Aligned, edits: Edits
) -> KnowledgeBase:
    """`new` without the mined rules that people have rejected, and weighed around theirs."""
    taken_over = [rule for rule in old.rules if not rule.enabled or rule.hand_written]
    found = [rule for rule in mined if rule.id.startswith(merging.UNNUMBERED)]
    if unwanted := hand_written.unwanted(new, taken_over, found, data) | {r.id for r in found if edits.has_deleted(r)}:
        mined = [rule for rule in mined if rule.id not in unwanted]
        new = replace(new, rules=merging.merged(old, mined))
    if new.target().scheme.weighted and (unwanted or any(rule.enabled and rule.weight for rule in taken_over)):
        new = hand_written.reweighed(new, data)
        mined = [rule for rule in new.rules if merging.is_renewable(new, rule) and rule.weight]
        new = replace(new, rules=merging.merged(old, mined))
    run = Remeasurement(new, data)
    _note_absent(run)
    unmatched = zip(new.target().outcomes.items(), run.counted().unmatched.tolist(), strict=True)
    outcomes = {label: replace(outcome, unmatched=amount(cases)) for (label, outcome), cases in unmatched}
    return new.with_decision(replace(new.target(), outcomes=outcomes))
