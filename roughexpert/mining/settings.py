"""Everything that a user can ask of a mining run."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from roughexpert.knowledge.formulas import parse, windows_in
from roughexpert.knowledge.history import History, duration
from roughexpert.knowledge.limits import MAX_DECISIONS
from roughexpert.knowledge.values import Vocabulary, text
from roughexpert.plugin.options import build, option
from roughexpert.plugin.registry import DEFAULT_ALGORITHM
from roughexpert.runtime.errors import InputError, suggestion
from roughexpert.tables.cases import Roles

_NAMES = ("target", "weight", "blank_decision", "normal", "group", "time", "horizon")
_PRICE = {"above": 0, "at_most": 1e100}


@dataclass(frozen=True)
class _Keywords:
    """The keywords of `mine`, described in docs/mining.md. Their types and limits are checked as a plugin's are."""

    algorithm: str = DEFAULT_ALGORITHM
    target: str | None = None
    exact: bool = False
    seed: int = option(0, "", at_least=0, at_most=(1 << 63) - 1)
    max_rules: int | None = option(None, "", at_least=0)
    max_length: int | None = option(None, "", at_least=1)
    min_confidence: float | None = option(None, "", at_least=0, at_most=1)
    min_support: float | None = option(None, "", at_least=0)
    normal: str | None = None
    monotone: Mapping[str, Literal["up", "down"]] = field(default_factory=dict)
    negations: bool = True
    attribute_costs: Mapping[str, float] = option({}, "", **_PRICE)
    weight: str | None = None
    ignore: Sequence[str] = ()
    types: Mapping[str, str] = field(default_factory=dict)
    order: Mapping[str, Sequence[str]] = field(default_factory=dict)
    missing: Sequence[str] = ()
    blank_decision: str | None = None
    discretizer: str | None = None
    bins: int | None = option(None, "", at_least=2)
    cuts: Mapping[str, Sequence[float]] = field(default_factory=dict)
    balance: bool = False
    costs: Mapping[str, float] = option({}, "", **_PRICE)
    group: str | None = None
    time: str | None = None
    history: bool = False
    horizon: str | None = None
    derive: Mapping[str, str] = field(default_factory=dict)
    formulas: bool = True


@dataclass(frozen=True)
class Settings(_Keywords):
    """`options` holds the keywords that belong to the algorithm. `target` is one of `targets`, if there are several."""

    options: Mapping[str, Any] = field(default_factory=dict)
    targets: tuple[str, ...] = ()

    @classmethod
    def of(cls, **given: Any) -> "Settings":
        """From keywords as a user writes them. None means the default, and an unknown name is the algorithm's."""
        options = dict(given.pop("options", None) or {})
        targets = _targets(given.pop("targets", None) or given.get("target"))
        given["target"] = targets[0] if targets else None
        options.update({name: given.pop(name) for name in list(given) if name not in KEYWORDS})
        if (length := options.pop("max_length", None)) is not None:
            given["max_length"] = length
        # As a column or a decision, "none" is a name like any other, and not the absence of one.
        names: dict[str, Any] = {name: text(value) for name in _NAMES if (value := given.pop(name, None)) is not None}
        keywords = build(_Keywords, {name: value for name, value in given.items() if value is not None}, "mine")
        settings = cls(**vars(keywords) | names, options=options, targets=targets * (len(targets) > 1))
        if settings.horizon is not None:
            duration(settings.horizon)
        if settings.exact and settings.log:
            raise InputError("--exact takes each row on its own. Leave it out to mine a log.")
        if settings.exact and (settings.discretizer or settings.bins or settings.cuts):
            raise InputError("--exact cuts no numbers into intervals. Leave out --discretizer, --bins and --cuts.")
        if settings.exact and (settings.normal is not None or settings.monotone):
            raise InputError(
                "--exact writes the published rules for every decision. Leave out --normal and --monotone."
            )
        return settings

    @property
    def log(self) -> History | None:
        """How the table is a log, if some option calls for one."""
        is_ordered = self.group is not None or self.time is not None
        wanted = self.history or self.horizon or (is_ordered and any(map(_reads_history, self.derive.values())))
        return History(self.group, self.time, self.horizon) if wanted else None

    @property
    def roles(self) -> Roles:
        splitting = [name for name in (self.group, self.time) if name is not None]
        return Roles(
            self.target,
            self.weight,
            (*self.ignore, *splitting),
            self.exact,
            self.types,
            self.order,
            self.missing,
            self.blank_decision,
            targets=self.targets,
        )


def _reads_history(formula: str) -> bool:
    with suppress(InputError):  # a faulty formula is refused later, by its name
        return bool(windows_in(parse(formula.strip())))
    return False


def _targets(given: Any) -> tuple[str, ...]:
    """The names in one name or in a list of them, each once."""
    names = [given] if isinstance(given, str | bytes) or not isinstance(given, Iterable) else list(given)
    if not 0 < len(names) <= MAX_DECISIONS:
        raise InputError(f"target takes from 1 to {MAX_DECISIONS} columns, not {len(names):,}.")
    return () if given is None else tuple(dict.fromkeys(map(text, names)))


def by_position(given: Mapping[str, Any], known: Iterable[str], what: str) -> dict[int, Any]:
    """The user's values, keyed by the position of each name among the known ones."""
    names = list(known)
    finder, found = Vocabulary(names), {}
    for name, value in given.items():
        if (position := finder.find(name)) is None:
            raise InputError(f"{name!r} is not among the {what}. {suggestion(name, names)}")
        found[position] = value
    return found


KEYWORDS = {item.name: getattr(Settings(), item.name) for item in fields(Settings)}
"""Each keyword of `mine` with its default."""
