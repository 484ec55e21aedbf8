"""The study that the rules of a log are mined on."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from itertools import count

import numpy as np

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.values import case_key, text
from roughexpert.mining.computed import with_computed
from roughexpert.mining.folds import Study
from roughexpert.mining.history.candidates import Naming, Pool
from roughexpert.mining.history.selection import chosen
from roughexpert.runtime.messages import progress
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
    if not cases.columns or len(study) < FEWEST_READINGS or cases.decision.min() == cases.decision.max():
        return study
    progress("Looking for windows")
    names = [column.attribute.name for column in cases.columns]
    taken = [*known, *(c.attribute for c in cases.columns), *(Attribute(name, "category") for name in cases.set_aside)]
    pool = Pool(study, cases.readings, _naming([*taken, cases.target], is_rejected))
    choice = chosen(pool, {*tested, *among([*settings.derive, *settings.cuts], names)}, settings.formulas)
    cases = with_computed(cases, [item for option in choice.options for item in (*option.parts, option.attribute)])
    wanted = {option.attribute.name for option in choice.options}
    columns = tuple(column if column.attribute.name in wanted else _blank(column) for column in cases.columns)
    directions = {name: way for given, way in settings.monotone.items() for name in among([given], names)}
    inherited = {o.attribute.name: directions[o.sensor] for o in choice.options if o.sensor in directions}
    settings = replace(settings, monotone={**settings.monotone, **inherited})
    return replace(study, cases=replace(cases, columns=columns), settings=settings)


def with_normal(study: Study) -> Study:
    """A log's rules describe what raises an alarm, and its normal decision is the default."""
    if study.cases.readings is None or study.settings.normal is not None:
        return study
    labelled, classes = study.cases.readings.labelled, list(map(text, study.cases.target.values))
    normal = min(among([text(labelled.classes[labelled.normal])], classes), default=None)
    return replace(study, settings=replace(study.settings, normal=normal))


def _blank(column: Column) -> Column:
    return Column(column.attribute, np.full_like(column.cells, np.nan if column.attribute.type == "number" else 0))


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
