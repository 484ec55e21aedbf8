"""From a YAML file to a model."""

import codecs
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast, get_args

from roughexpert.knowledge.attributes import Attribute, FormulaError, Kind
from roughexpert.knowledge.chains import CircularRules, chain_order
from roughexpert.knowledge.decisions import Calibration, Decision, Outcome
from roughexpert.knowledge.formulas import MAX_WINDOW
from roughexpert.knowledge.history import History, duration
from roughexpert.knowledge.limits import FORMAT, MAX_ATTRIBUTES, MAX_BYTES, MAX_DECISIONS, MAX_RULES
from roughexpert.knowledge.model import Model
from roughexpert.knowledge.schemes import BEST, SCHEMES
from roughexpert.knowledge.yaml import fields
from roughexpert.knowledge.yaml.fields import Unfit
from roughexpert.knowledge.yaml.parsing import Malformed, Place, line_of, parse
from roughexpert.knowledge.yaml.profiles import read_profile
from roughexpert.knowledge.yaml.rule_reading import LARGEST, RuleReader, typed
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike

_WORDS = ("unit", "label", "question", "formula", "listed_in")
TOP_KEYS = (
    "format",
    "decision",
    "decisions",
    "resolve",
    "default",
    "attributes",
    "classes",
    "calibration",
    "rules",
    "mined",
    "findings",
    "profile",
    "history",
    "alarm_after",
)
DECISION_KEYS = ("resolve", "default", "classes", "calibration", "alarm_after")
ATTRIBUTE_KEYS = ("type", "values", "ordered", "range", "missing", "blanks", "limits", *_WORDS)
CLASS_KEYS = ("cases", "unmatched", "base", "cost", "advice")


def read_source(path: PathLike) -> str:
    """The text of a knowledge base's file."""
    too_large = InputError(f"{path}: a knowledge base is limited to {MAX_BYTES >> 20} MB. Is this the right file?")
    try:
        if (size := Path(path).stat().st_size) > MAX_BYTES:
            raise too_large
        with Path(path).open("rb") as stream:
            raw = stream.read((size or MAX_BYTES) + 1)  # a pipe has no size
        if len(raw) > MAX_BYTES:
            raise too_large
        return raw.decode("utf-16" if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise InputError(f"{path}, line {line}: this is not UTF-8 text. Save the knowledge base as UTF-8.") from None


def read_model(source: str, name: str) -> Model:
    """The model in YAML text. Errors call it `name`."""
    if source.count(" then: {") > MAX_RULES:  # the parser would say so too, but only after gigabytes
        raise InputError(f"{name}: a knowledge base is limited to {MAX_RULES:,} rules. Remove some, or mine fewer.")
    try:
        with _collector_paused():
            tree = parse(source)
            return _model(tree)
    except Malformed as error:
        raise InputError(f"{name}, line {error.line}{f', rule {error.rule}' * bool(error.rule)}: {error}") from None
    except Unfit as error:
        raise InputError(f"{name}, line {line_of(source, error.place)}{_rule_at(tree, error.place)}: {error}") from None


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Millions of new containers and no cycles: collecting garbage meanwhile would double the time."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


def _rule_at(tree: Any, place: Place) -> str:
    if len(place) < 2 or place[0] != "rules" or not isinstance(place[1], int):
        return ""
    rule = tree["rules"][place[1]]
    named = isinstance(rule, dict) and isinstance(rule.get("id"), str)
    return f", rule {rule['id'] if named else place[1] + 1}"


def _model(tree: Any) -> Model:
    if not isinstance(tree, dict) or "format" not in tree:
        raise Unfit(f"this is not a knowledge base, which starts with `format: {FORMAT}`.", ())
    if (version := fields.real(tree["format"], ("format",), 1)) not in range(1, FORMAT + 1):
        problem = f"this file has format {version:g}, and this roughexpert reads formats up to {FORMAT}."
        raise Unfit(f"{problem} Upgrade to a newer roughexpert.", ("format",))
    top = fields.mapping(tree, (), TOP_KEYS)
    declared = fields.mapping(top.get("attributes"), ("attributes",))
    if not 0 < len(declared) <= MAX_ATTRIBUTES:
        raise Unfit(f"`attributes` must declare from 1 to {MAX_ATTRIBUTES:,} attributes.", ("attributes",))
    history = _history(top.get("history"))
    try:
        reader = RuleReader({str(name): _attribute(str(name), node) for name, node in declared.items()}, history)
    except FormulaError as error:
        raise Unfit(str(error), ("attributes", error.name, "formula")) from None
    settings = _declared_decisions(top, reader)
    rules = reader.rules(fields.sequence(top.get("rules"), ("rules",)))
    try:
        concluded = chain_order(rules, settings)
    except CircularRules as error:
        raise Unfit(str(error), ("rules", rules.index(error.rules[0]))) from None
    decisions = tuple(_decision(reader, name, *given) for name, given in settings.items())
    attributes = reader.completed()
    for name, attribute in attributes.items():
        if attribute.inputs and (clash := [used for used in (name, *attribute.inputs) if used in concluded]):
            problem = f"{name!r}: a formula works on measured values, and {clash[0]!r} is concluded by rules."
            raise Unfit(problem, ("attributes", name, "formula"))
        if attribute.listed_in in attributes:
            problem = f"{name!r} is listed in {attribute.listed_in!r}, so that cannot be an attribute too. Remove it."
            raise Unfit(problem, ("attributes", name, "listed_in"))
    return Model(
        decisions,
        attributes,
        rules,
        fields.plain(fields.mapping(top.get("mined"), ("mined",))),
        fields.plain(fields.mapping(top.get("findings"), ("findings",))),
        read_profile(top.get("profile"), attributes),
        history,
    )


def _history(node: object) -> History | None:
    if fields.is_null(node):
        return None
    given = fields.mapping(node, ("history",), ("group", "time", "horizon"))
    history = History(
        **{key: fields.word(item, ("history", key)) for key, item in given.items() if not fields.is_null(item)}
    )
    try:
        duration(history.horizon or "1")
    except InputError as error:
        raise Unfit(str(error), ("history", "horizon")) from None
    return history


def _declared_decisions(top: dict[str, Any], reader: RuleReader) -> dict[str, tuple[dict[str, Any], Place]]:
    """By name, each decision's keys and their place: at the top beside `decision`, or in its entry of `decisions`."""
    if "decisions" not in top:
        if isinstance(top.get("decision"), list):
            raise Unfit("`decision` names one attribute. For several, write `decisions`.", ("decision",))
        return {reader.name(top.get("decision"), ("decision",)): (top, ())}
    if stray := [key for key in ("decision", *DECISION_KEYS) if key in top]:
        raise Unfit(f"with `decisions`, each has its own keys, so `{stray[0]}` cannot stand here.", (stray[0],))
    node = top["decisions"]
    if isinstance(node, list):
        node = {fields.word(name, ("decisions", i)): None for i, name in enumerate(node)}
    entries = fields.mapping(node, ("decisions",))
    if not 0 < len(entries) <= MAX_DECISIONS:
        raise Unfit(f"`decisions` must name from 1 to {MAX_DECISIONS} attributes.", ("decisions",))
    places = {name: ("decisions", name) for name in entries}
    return {
        reader.name(name, at): (fields.mapping(entries[name], at, DECISION_KEYS), at) for name, at in places.items()
    }


def _decision(reader: RuleReader, name: str, given: dict[str, Any], place: Place) -> Decision:
    default = given.get("default")
    if fields.is_null(default) and default not in reader.attributes[name].values:
        default = None
    else:
        default = reader.conclusion(name, default, (*place, "default"))
    outcomes = {
        reader.conclusion(name, label, (*place, "classes", label)): _outcome(node, (*place, "classes", label))
        for label, node in fields.mapping(given.get("classes"), (*place, "classes")).items()
    }
    if not (attribute := reader.completed()[name]).values:
        raise Unfit(f"the decision {name!r} needs its `values`.", ("attributes", name))
    line = fields.mapping(given.get("calibration"), (*place, "calibration"), ("slope", "shift"))
    calibration = Calibration(
        fields.real(line.get("slope", "1"), (*place, "calibration", "slope"), 0, 1000),
        fields.real(line.get("shift", "0"), (*place, "calibration", "shift"), -1000, 1000),
    )
    scheme = SCHEMES[fields.word(given.get("resolve", BEST.name), (*place, "resolve"), SCHEMES)]
    readings = fields.real(given.get("alarm_after", "1"), (*place, "alarm_after"), 1, MAX_WINDOW)
    if not readings.is_integer():
        raise Unfit("'alarm_after' must be a whole number of readings.", (*place, "alarm_after"))
    return Decision(attribute, scheme, default, outcomes, calibration, int(readings))


def _attribute(name: str, node: object) -> Attribute:
    place = ("attributes", name)
    given = fields.mapping(node, place, ATTRIBUTE_KEYS)
    kind = cast(Kind, fields.word(given.get("type"), (*place, "type"), get_args(Kind)))
    items = {key: fields.sequence(given.get(key), (*place, key)) for key in ("values", "missing")}
    values = tuple(typed(kind, item, (*place, "values", i)) for i, item in enumerate(items["values"]))
    if len(set(values)) < len(values):
        raise Unfit(f"the values of {name!r} must all differ.", (*place, "values"))
    words = {key: fields.word(given[key], (*place, key)) for key in _WORDS if not fields.is_null(given.get(key))}
    seen = fields.ends(given.get("range"), (*place, "range"), open_ended=False)
    if (limits := fields.ends(given.get("limits"), (*place, "limits"), open_ended=True)) and kind != "number":
        raise Unfit(f"`limits` need a number, and {name!r} is a {kind}.", (*place, "limits"))
    if "listed_in" in words and kind != "boolean":
        raise Unfit(f"`listed_in` needs a boolean, and {name!r} is a {kind}.", (*place, "listed_in"))
    return Attribute(
        name,
        kind,
        (False, True) if kind == "boolean" else values,
        fields.truth(given.get("ordered", "false"), (*place, "ordered")),
        seen,
        tuple(fields.word(item, (*place, "missing", i)) for i, item in enumerate(items["missing"])),
        fields.truth(given.get("blanks", "false"), (*place, "blanks")),
        limits,
        words.get("unit"),
        words.get("label"),
        words.get("question"),
        words.get("formula"),
        words.get("listed_in"),
    )


def _outcome(node: object, place: Place) -> Outcome:
    given = {key: item for key, item in fields.mapping(node, place, CLASS_KEYS).items() if not fields.is_null(item)}
    advice = fields.word(given.pop("advice"), (*place, "advice")) if "advice" in given else None
    least = {"base": -LARGEST, "cost": 1 / LARGEST}
    figures = {key: fields.real(item, (*place, key), least.get(key, 0), LARGEST) for key, item in given.items()}
    return Outcome(**figures, advice=advice)
