"""The study that the rules of a log are mined on."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import count

import numpy as np

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.values import case_key, text
from roughexpert.mining.computed import with_computed
from roughexpert.mining.fitting import coded
from roughexpert.mining.folds import Study
from roughexpert.mining.history.candidates import Naming, Pool
from roughexpert.mining.history.limits import with_limits
from roughexpert.mining.history.selection import chosen
from roughexpert.mining.requirements import requirements_for
from roughexpert.runtime.messages import progress
from roughexpert.tables.cases import Cases
from roughexpert.tables.columns import Column
from roughexpert.tables.names import among

FEWEST_READINGS = 50


def with_windows(
    study: Study, known: Collection[Attribute], is_rejected: Callable[[str], bool], tested: Collection[str]
) -> Study:
    """A log's study with the windows that pay, and with every column blank that does not.

    The columns that are `tested` by existing rules stay, and so do those that the user's options name.
    """
    cases, settings = study.cases, study.settings
    if cases.readings is None or not settings.history:
        return study
    usable = [column.attribute.name for column in cases.without_time().columns]
    if not usable or len(study) < FEWEST_READINGS or cases.decision.min() == cases.decision.max():
        return replace(study, cases=_only(cases, usable))
    progress("Looking for windows")
    names = [column.attribute.name for column in cases.columns]
    taken = [*known, *(c.attribute for c in cases.columns), *(Attribute(name, "category") for name in cases.set_aside)]
    with np.errstate(all="ignore"):  # an infinite reading leaves its windows undefined
        pool = Pool(study, cases.readings, _naming([*taken, cases.target], is_rejected))
        choice = chosen(pool, {*tested, *among([*settings.derive, *settings.cuts], names)}, settings.formulas)
    cases = with_computed(cases, [item for option in choice.options for item in (*option.parts, option.attribute)])
    wanted = {option.attribute.name for option in choice.options}
    directions = {name: way for given, way in settings.monotone.items() for name in among([given], names)}
    inherited = {o.attribute.name: directions[o.sensor] for o in choice.options if o.sensor in directions}
    settings = replace(settings, monotone={**settings.monotone, **inherited})
    study = replace(study, cases=_only(cases, wanted), settings=settings)
    return study if settings.discretizer or settings.bins else _with_alarm_limits(study, wanted)


def _with_alarm_limits(study: Study, names: Collection[str]) -> Study:
    cases, settings = study.cases, study.settings
    table = coded(cases, settings)
    requirements, fixed = requirements_for(table, settings), among(settings.cuts, table.names)
    cost = cases.weight if requirements.costs is None else cases.weight * requirements.costs[cases.decision]
    normal = table.majority if requirements.normal is None else requirements.normal
    cuts = {
        scale.name: with_limits(scale.cuts, column.cells, cases.decision, cost, normal)
        for scale, column in zip(table.scales, cases.columns, strict=True)
        if scale.name in names and scale.name not in fixed and scale.attribute.type == "number"
    }
    return replace(study, settings=replace(settings, cuts={**settings.cuts, **cuts}))


def with_normal(study: Study) -> Study:
    """A log's rules describe what raises an alarm, and its normal decision is the default."""
    if study.cases.readings is None or study.settings.normal is not None:
        return study
    labelled, classes = study.cases.readings.labelled, list(map(text, study.cases.target.values))
    normal = min(among([text(labelled.classes[labelled.normal])], classes), default=None)
    return replace(study, settings=replace(study.settings, normal=normal))


def _only(cases: Cases, wanted: Collection[str]) -> Cases:
    """The other columns are made blank, so that no rule tests them and they are still attributes."""

    def blank(column: Column) -> Column:
        return Column(column.attribute, np.full_like(column.cells, np.nan if column.attribute.type == "number" else 0))

    return replace(cases, columns=tuple(c if c.attribute.name in wanted else blank(c) for c in cases.columns))


def _naming(taken: Iterable[Attribute], is_rejected: Callable[[str], bool]) -> Naming:
    """A formula that is known keeps its name. A new one whose name is taken gets a number after it."""
    by_name = {case_key(item.name): item for item in taken}
    by_formula = {item.formula: item for item in by_name.values() if item.formula}

    def named(new: Attribute) -> Attribute | None:
        if new.formula in by_formula:
            return by_formula[new.formula]
        names = (new.name if n == 1 else f"{new.name}{'_' if new.name.isidentifier() else ' '}v{n}" for n in count(1))
        name = next(name for name in names if case_key(name) not in by_name)
        if is_rejected(name):
            return None
        by_name[case_key(name)] = by_formula[new.formula or ""] = replace(new, name=name)
        return by_name[case_key(name)]

    return named
