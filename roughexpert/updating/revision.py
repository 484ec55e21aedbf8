"""Bringing a knowledge base up to date with a table, and mining around an expert's rules."""

from collections.abc import Mapping
from dataclasses import fields, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from roughexpert.evaluation.recall import Goals, at_costs
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.decisions import Calibration, Decision
from roughexpert.knowledge.document import Document
from roughexpert.knowledge.overwriting import KNOWLEDGE_BASE, check_output
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.seal import SEAL, Edits, Place, highest_number, sealed
from roughexpert.knowledge.values import spaced, text
from roughexpert.mining.alarms import with_alarms
from roughexpert.mining.algorithm import algorithm_for
from roughexpert.mining.assembly import amount, in_reading_order
from roughexpert.mining.computed import without_unused
from roughexpert.mining.derivation import derived, with_formulas
from roughexpert.mining.fitting import coded
from roughexpert.mining.learning import Fit, calibration_for
from roughexpert.mining.pipeline import Mining, Search
from roughexpert.mining.provenance import recorded, settings_in
from roughexpert.mining.requirements import requirements_for, with_normal_fixed
from roughexpert.mining.sampling import sampled
from roughexpert.mining.settings import Settings
from roughexpert.mining.several import one_of, widened, with_profile, with_record
from roughexpert.mining.sketch import SKETCH, sketched
from roughexpert.plugin.algorithm import Proposal
from roughexpert.runtime.errors import listing, naming
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.messages import note
from roughexpert.scorecard.rules import RuleSet
from roughexpert.tables.names import among
from roughexpert.tables.reading import Format
from roughexpert.updating import hand_written, keeping, merging
from roughexpert.updating.alignment import Aligned, aligned, bearing_on, is_deleted
from roughexpert.updating.completeness import refuse_part
from roughexpert.updating.remeasure import Remeasurement, measured
from roughexpert.updating.renaming import with_names_adopted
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
    old, edits = _with_options_given(old, found, Settings.of(costs=options.get("costs"), derive=options.get("derive")))
    adopted = with_names_adopted(old, edits)[0]
    mined = {item.name for item in old.decisions if afresh or keeping.has_mined_rules(one_of(adopted, item.name))}
    keep_copies = keep_copies or not mined or bool(old.provenance.get("keep_copies"))
    with naming(cases):
        tables = aligned(old, cases, settings, format, edits, keep_copies)
        for name, data in tables.items() if not force else ():
            refuse_part(one_of(old, name), data)
    unchanged = recorded(settings) == recorded(stored) and edits == found and old is document.kb
    renewed = {name: data for name, data in tables.items() if name in mined}
    if not afresh and unchanged and all(_has_same_cases(one_of(old, name), data) for name, data in renewed.items()):
        renewed = {}
    new = old
    for name in (name for name in tables if name not in renewed):
        new = replace(_only_measured(new.focused(name), tables[name], name in mined), focus=None)
    if renewed:
        new = _revised(new, renewed, replace(edits, deleted=()) if remine else edits, afresh).kb
    if output is not None:
        check()  # the work may have taken long
        document.save(new, output)
    return new


def mined_around(
    kb: KnowledgeBase, cases: pd.DataFrame | PathLike, settings: Settings, format: Format | None, keep_copies: bool
) -> Mining:
    """Mine what the rules of `kb` leave open, with these settings and not any that it has stored."""
    kb, edits = _with_options_given(kb, keeping.edits_of(kb, afresh=False), settings)
    settings = _with_log_of(kb, settings, vars(settings))
    with naming(cases):
        tables = aligned(kb, cases, settings, format, edits, keep_copies)
    return _revised(kb, tables, edits, afresh=False)


def _has_same_cases(kb: KnowledgeBase, data: Aligned) -> bool:
    return all(kb.provenance.get(name) == data.provenance.get(name) for name in _OF_THE_CASES)


def _only_measured(kb: KnowledgeBase, data: Aligned, is_mined: bool) -> KnowledgeBase:
    if not is_mined:
        which = f" for {kb.decision!r}" * (len(kb.decisions) > 1)
        note(
            f"There are no mined rules{which}, so the rules were only measured. To mine more around them, add --remine."
        )
        _note_absent(Remeasurement(kb, data))
    return measured(kb, data)


def _note_absent(run: Remeasurement) -> None:
    if run.absent:
        note(f"The table has no column {listing(map(repr, sorted(run.absent)))}, so rules on that are not measured.")


def _settings(kb: KnowledgeBase, options: Mapping[str, Any]) -> Settings:
    """The stored settings with the user's changes. Lists and mappings are added to, not replaced."""
    stored, given = dict(kb.provenance), {name: value for name, value in options.items() if value is not None}
    if isinstance(asked := stored.get("derive"), Mapping):  # the attributes have those formulas as they are now
        formulas = {name: item.formula for name, item in kb.attributes.items()}
        stored["derive"] = {name: formula for name in asked if (formula := formulas.get(spaced(name)))}
    if given.get("algorithm", stored.get("algorithm")) != stored.get("algorithm"):
        stored.pop("options", None)
    for name, value in given.items():
        if isinstance(was := stored.get(name), dict) and isinstance(value, Mapping):
            given[name] = {**was, **value}
        elif isinstance(was, list):
            given[name] = list(dict.fromkeys([*was, *([value] if isinstance(value, str) else value)]))
    return _with_log_of(kb, settings_in(stored, **given), given)


def _with_log_of(kb: KnowledgeBase, settings: Settings, given: Mapping[str, Any]) -> Settings:
    """The table is a log in the way that the knowledge base says, but for the options that are `given`."""
    if kb.history is None:
        return settings
    settings = replace(settings, **{name: own for name, own in vars(kb.history).items() if given.get(name) is None})
    return settings if settings.log else replace(settings, history=True)


def _revised(old: KnowledgeBase, tables: Mapping[str, Aligned], edits: Edits, afresh: bool) -> Mining:
    """The knowledge base with its mined part renewed, and sealed again if it is known which part that is."""
    old, edits = with_names_adopted(old, edits)
    in_doubt = keeping.is_unsealed(old) and not afresh
    if in_doubt:
        note(
            "This knowledge base has no seal to tell your edits by, so its weights, base scores, calibration and "
            "ranges stay as they are. If none of those is yours, add --remine once to renew them."
        )
        for name, data in tables.items():
            given = {name for name, item in old.attributes.items() if data.gives(item)}
            edits = keeping.without_failed(edits, old.rules, measured(old.focused(name), data).rules, given)
    new, searches, seen = keeping.pinned(old, edits), list[Search](), dict[str, Attribute]()
    for name, data in tables.items():
        part, fit = _renewed(one_of(new, name), data, edits)
        # A decision may have values or a range in its rows that those before it lacked, and the other way round.
        for own in (part.attributes[scale.name] for scale in fit.table.scales):
            seen[own.name] = widened(seen.get(own.name, own), own)
        part = replace(part, provenance={**part.provenance, **sketched(data.study.cases, fit.tested)})
        new = replace(new, decisions=part.decisions, attributes={**part.attributes, **seen}, rules=part.rules)
        new = with_record(replace(new, history=part.history), part)
        searches.append(Search(sampled(data.study), fit.proposal))
    new = with_profile(_without_idle_formulas(keeping.unpinned(new, old, edits), edits), [s.study for s in searches])
    return Mining(new if in_doubt else sealed(new, edits), searches)


def _without_idle_formulas(kb: KnowledgeBase, edits: Edits) -> KnowledgeBase:
    """A discovered formula goes with its last rule. One that somebody wrote, asked for or changed stays."""
    wanted = {condition.attribute for rule in kb.rules for condition in rule.conditions}
    wanted |= {place[1] for place in edits.values if place[0] == "attributes"}
    return replace(
        kb, attributes=without_unused(kb.attributes, wanted | {*map(spaced, kb.provenance.get("derive", ()))})
    )


def _renewed(old: KnowledgeBase, data: Aligned, edits: Edits) -> tuple[KnowledgeBase, Fit]:
    study, was = data.study, old.target()
    attributes = {column.attribute.name: column.attribute for column in study.cases.columns}
    attributes = {
        **old.attributes,
        **attributes,
        **derived(study, old.attributes.values()),
        was.name: study.cases.target,
    }
    theirs = [rule for rule in old.rules if not merging.is_renewable(old, rule)]
    history = study.cases.readings.labelled.history if study.cases.readings else old.history
    handwork = replace(old, attributes=attributes, rules=theirs, history=history).with_decision(
        replace(was, attribute=study.cases.target)
    )
    fit, known, known_coded = _refit(old, handwork, data, edits)
    attributes |= {scale.name: scale.attribute for scale in fit.table.scales if scale.attribute.formula}
    theirs = bearing_on(old, theirs)
    counted = fit.counted_on(study)
    extra = {name: value for name, value in old.provenance.items() if name not in _RECORDED}
    goals = Goals.of(old.provenance.get("recall")).by_class(was.classes)
    extra |= {"recall": {text(label): goal for label, goal in goals.items()}} if goals else {}
    mined = fit.knowledge(counted, recorded(data.settings) | data.provenance | extra)
    rules = merging.identified(known, known_coded, mined.rules, fit.proposal.rules, counted)
    new = replace(mined, decisions=old.decisions, history=handwork.history, focus=old.focus).with_decision(
        mined.target()
    )
    new = replace(new, attributes=attributes, rules=merging.merged(old, rules))
    if theirs or edits.deleted:
        new = _with_handwork(old, new, rules, data, edits)
    new = replace(new, rules=merging.numbered(new.rules, highest_number(old.rules, edits.seal)))
    if goals:
        new = at_costs(new, {label: was.outcome(label).cost for label in goals}, study.settings)
    new = with_alarms(new, study)
    figures = new.target()
    new = keeping.with_values(new, edits)
    if (theirs or edits.deleted or _stakes(new.target()) != _stakes(figures)) and not edits.touches(
        keeping.place_of(old, "default")
    ):
        natural, allowed = (
            new.target().natural_default,
            requirements_for(fit.table, fit.searched.settings).defaults(counted.cases),
        )
        if study.settings.exact or allowed[new.target().classes.index(natural)]:
            new = new.with_decision(replace(new.target(), default=natural))
    return measured(new, data) if theirs else new, fit


def _with_options_given(kb: KnowledgeBase, edits: Edits, given: Settings) -> tuple[KnowledgeBase, Edits]:
    """A cost or a formula that is given as an option replaces one in the file, or a cost that a recall led to."""
    places: list[Place] = [("attributes", spaced(name), "formula") for name in given.derive]
    for decision in kb.decisions:
        own = one_of(kb, decision.name)
        labels, goals = among(given.costs, list(map(text, decision.classes))), own.provenance.get("recall")
        if isinstance(goals, Mapping) and labels & goals.keys():
            left = {label: goal for label, goal in goals.items() if label not in labels}
            kb = with_record(kb, replace(own, provenance={**own.provenance, "recall": left}))
        places += (keeping.place_of(own, "classes", label, "cost") for label in labels)
    return kb, edits.without(places)


def _stakes(decision: Decision) -> object:
    """What the natural default depends on, of the figures that people set."""
    return decision.calibration, [(outcome.base, outcome.cost) for outcome in decision.outcomes.values()]


def _refit(old: KnowledgeBase, handwork: KnowledgeBase, data: Aligned, edits: Edits) -> tuple[Fit, list[Rule], RuleSet]:
    """The mined rules for the cases that no hand-written rule decides, and the old ones in the same codes."""
    study, settings = data.study, data.study.settings
    if (written := sum(rule.enabled for rule in bearing_on(old, handwork.rules))) and settings.max_rules is not None:
        study = replace(study, settings=replace(settings, max_rules=max(0, settings.max_rules - written)))
    overridden = Remeasurement(handwork, data).overridden() if written else np.zeros(len(study), np.bool_)
    if overridden.any() and not overridden.all():
        study = replace(study, settings=with_normal_fixed(study.settings, study.cases)).take(~overridden)
    theirs = {rule.id for rule in handwork.rules}
    renewable = [rule for rule in old.rules if rule.id not in theirs]
    tested = {condition.attribute for rule in renewable for condition in rule.conditions}
    study = with_formulas(sampled(study), old.attributes.values(), partial(is_deleted, old, edits), tested)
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
    proposal = hand_written.in_resolution(
        old, table, proposal, study.settings, edits.touches(keeping.place_of(old, "resolve"))
    )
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
    taken_over = [rule for rule in bearing_on(old, old.rules) if not rule.enabled or rule.hand_written]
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
