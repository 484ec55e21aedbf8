"""The formulas that a study is mined with: the user's own, and those that are discovered."""

from collections.abc import Callable, Collection
from dataclasses import replace

from roughexpert.knowledge.attributes import Attribute, FormulaError, with_inputs
from roughexpert.knowledge.formulas import windows_in
from roughexpert.knowledge.quantities import label_and_unit
from roughexpert.knowledge.values import Vocabulary, spaced
from roughexpert.mining.computed import with_computed
from roughexpert.mining.discovery.selection import discovered
from roughexpert.mining.folds import Study
from roughexpert.mining.history.search import with_normal, with_windows
from roughexpert.runtime.errors import InputError
from roughexpert.tables.names import among


def with_formulas(
    study: Study,
    known: Collection[Attribute] = (),
    is_rejected: Callable[[str], bool] = lambda _: False,
    tested: Collection[str] = (),
) -> Study:
    """The study with the columns of `derive`, of the formulas among the `known` attributes, and of new discoveries.

    `tested` names the attributes of the rules that there are already.
    """
    return with_windows(_with_arithmetic(with_normal(study), known, is_rejected), known, is_rejected, tested)


def _with_arithmetic(study: Study, known: Collection[Attribute], is_rejected: Callable[[str], bool]) -> Study:
    settings = study.settings
    own = derived(study, known)
    offered = [item for item in known if item.name not in own and not _escapes_monotone(item, study)]
    study = replace(study, cases=with_computed(study.cases, [*offered, *own.values()]))
    timeless = replace(study, cases=study.cases.without_time())
    if settings.exact or not settings.formulas or not (found := discovered(timeless)):
        return study
    cases = study.cases
    taken = Vocabulary(
        [
            *(c.attribute.name for c in cases.columns),
            cases.target.name,
            *cases.set_aside,
            *(item.name for item in known),
        ]
    )
    new = [item for item in found if taken.find(item.name) is None and not is_rejected(item.name)]
    return replace(study, cases=with_computed(cases, new))


def derived(study: Study, known: Collection[Attribute] = ()) -> dict[str, Attribute]:
    """The attributes that `derive` asks for. One that is `known` keeps what else is said of it."""
    if not study.settings.derive:
        return {}
    cases = study.cases
    attributes = {item.name: item for item in (*known, *(column.attribute for column in cases.columns))}
    barred = {**cases.set_aside, **dict.fromkeys((cases.target.name, *study.settings.targets), "a decision")}
    measured = Vocabulary(name for name in (*attributes, *barred) if name in barred or not attributes[name].formula)
    own, history = {}, None if cases.readings is None else cases.readings.labelled.history
    for given, formula in study.settings.derive.items():
        if not (name := spaced(given)):
            raise InputError(f"--derive needs a name for the formula {formula!r}, as in 'power=torque * speed'.")
        if not (name in attributes and attributes[name].formula) and measured.find(name) is not None:
            raise InputError(f"--derive {name!r}: the table has a column of that name. Choose another.")
        label, unit = label_and_unit(name)
        own[name] = replace(
            attributes.get(name, Attribute(name, "number", unit=unit, label=label)), formula=formula.strip()
        )
    try:
        for item in own.values():
            _refuse_operands(item, barred, history is not None)
        attributes = with_inputs(
            {k: v for k, v in (attributes | own).items() if history or not v.reads_history}, history
        )
    except FormulaError as error:
        raise InputError(f"--derive {error}") from None
    for name in own:
        if _escapes_monotone(attributes[name], study):
            raise InputError(f"--derive {name!r} uses a column that is --monotone, so give it a direction too.")
    return {name: attributes[name] for name in own}


def _refuse_operands(attribute: Attribute, barred: dict[str, str], is_log: bool) -> None:
    try:
        windowed, left_out = windows_in(attribute.expression), [name for name in attribute.operands if name in barred]
    except InputError as error:
        raise FormulaError(attribute.name, str(error)) from None
    if windowed and not is_log:
        raise FormulaError(
            attribute.name, "its formula reads a machine's history, so it needs --group, --time or both."
        )
    if left_out:
        problem = f"its formula names {left_out[0]!r}, which rules may not test ({barred[left_out[0]]})."
        raise FormulaError(attribute.name, problem)


def _escapes_monotone(attribute: Attribute, study: Study) -> bool:
    """Whether rules on a formula could go against the direction that the user gave for one of its inputs."""
    directed = among(study.settings.monotone, [attribute.name, *attribute.inputs])
    return bool(directed) and attribute.name not in directed
