"""How two knowledge bases differ in meaning, whatever the order and the ids of their rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING, Any

from roughexpert.knowledge import wording
from roughexpert.knowledge.base import KnowledgeBase, loaded
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.values import text
from roughexpert.review.pairing import Pairing, with_names
from roughexpert.runtime.errors import listing
from roughexpert.runtime.files import PathLike

if TYPE_CHECKING:
    import pandas as pd

    from roughexpert.review.impact import Impact
    from roughexpert.tables.reading import Format

KINDS = (
    "added",
    "removed",
    "tightened",
    "loosened",
    "redirected",
    "switched off",
    "switched on",
    "reordered",
    "reweighted",
    "annotated",
    "remeasured",
)
MOST_SHOWN = 50  # of one kind
_STATISTICS = ("support", "confidence", "coverage")

Differences = Mapping[str, tuple[Any, Any]]
"""By name, each thing that differs: its old value and its new one."""


@dataclass(frozen=True)
class Change:
    """What became of one rule. `kind` is the first of KINDS that applies. It now comes before those `passed`."""

    kind: str
    old: Rule | None
    new: Rule | None
    fields: Differences = field(default_factory=dict)
    passed: tuple[str, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        sides = {"old": self.old, "new": self.new}
        rules = {side: rule and {"id": rule.id, "rule": str(rule)} for side, rule in sides.items()}
        return {"kind": self.kind, **rules, "fields": _as_data(self.fields), "passed": list(self.passed)}

    def lines(self) -> Iterator[str]:
        old, new = self.old, self.new
        rule = new or old
        assert rule is not None
        yield f"{rule.id}  {rule}"
        if old and new and (old.id != new.id or self.kind in ("tightened", "loosened", "redirected")):
            yield f"    was {old.id}  {old}" if str(old) != str(new) else f"    was {old.id}"
        details = [*_in_words(self.fields)] if old and new else [rule.figures]
        details += [f"now comes before {listing(self.passed, 5)}"] * bool(self.passed)
        if any(details):
            yield f"    {', '.join(details)}"


@dataclass(frozen=True)
class Difference:
    """The `changes` to rules, and to `settings`, which is all else that a diagnosis shows or depends on.

    It is false if there are none. With a table, `impact` holds the cases whose diagnosis changes.
    """

    changes: tuple[Change, ...]
    settings: Differences
    unchanged: int
    impact: Impact | None = None

    def __bool__(self) -> bool:
        return bool(self.changes or self.settings)

    def of(self, kind: str) -> tuple[Change, ...]:
        return tuple(change for change in self.changes if change.kind == kind)

    def as_dict(self) -> dict[str, Any]:
        return {
            "counts": {**{kind: len(self.of(kind)) for kind in KINDS}, "unchanged": self.unchanged},
            "changes": [change.as_dict() for change in self.changes],
            "settings": _as_data(self.settings),
            "cases": self.impact and self.impact.as_dict(),
        }

    def lines(self, every: bool = False) -> Iterator[str]:
        """Unless `every` change is wanted, the first of each kind, and no mined rule that was only remeasured."""
        most = None if every else MOST_SHOWN
        shown = [c for c in self.changes if every or c.kind != "remeasured" or (c.new and c.new.hand_written)]
        groups = {kind: [[*change.lines()] for change in shown if change.kind == kind] for kind in KINDS}
        groups["settings"] = [[line] for line in _in_words(self.settings)]
        for title, entries in groups.items():
            if entries:
                yield title.capitalize()
                yield from (f"  {line}" for entry in entries[:most] for line in entry)
                if hidden := len(entries) - len(entries[:most]):
                    yield f"  ... and {hidden:,} more. --all lists them."
                yield ""
        totals = Counter(change.kind for change in self.changes) + Counter(unchanged=self.unchanged)
        summary = ", ".join(f"{total:,} {kind}" for kind, total in totals.items()) or "none"
        yield f"Rules: {summary}." if self else "No difference in meaning."
        if self.impact is not None:
            yield from self.impact.lines(most)

    def __str__(self) -> str:
        return "\n".join(self.lines())


def diff(
    old: KnowledgeBase | PathLike,
    new: KnowledgeBase | PathLike,
    cases: pd.DataFrame | PathLike | None = None,
    *,
    format: Format | None = None,
) -> Difference:
    """The rules added, removed, tightened, loosened and reweighted; with `cases`, those whose diagnosis changes."""
    old, new = (loaded(kb) for kb in (old, new))
    names = _renamed_formulas(old, new)
    alike = _with_names(old, names)
    pairing = Pairing(alike, new)
    passed = {n: tuple(new.rules[other].id for other in others) for n, others in pairing.overtakings()}
    paired = [
        _change(new, old.rules[o], new.rules[n], pairing.kinds.get(n), passed.get(n, ()))
        for n, o in sorted(pairing.before.items())
    ]
    changes = [
        *(Change("added", None, new.rules[n]) for n in pairing.added()),
        *(Change("removed", old.rules[o], None) for o in pairing.removed()),
        *filter(None, paired),
    ]
    changes.sort(key=lambda change: KINDS.index(change.kind))
    impact = None
    if cases is not None:
        from roughexpert.review.impact import frame_for, impact_of

        impact = impact_of(old, new, frame_for([old, new], cases, format))
    settings = {f"name of {new.attributes[now].formula}": (was, now) for was, now in names.items()}
    return Difference(tuple(changes), settings | _settings(alike, new), paired.count(None), impact)


def _renamed_formulas(old: KnowledgeBase, new: KnowledgeBase) -> dict[str, str]:
    """By its old name, the new one of each formula that is otherwise the same."""
    gone, come = (
        {item.expression: name for name, item in ours.attributes.items() if item.formula and name not in theirs}
        for ours, theirs in ((old, new.attributes), (new, old.attributes))
    )
    return {name: come[expression] for expression, name in gone.items() if expression in come}


def _with_names(kb: KnowledgeBase, names: Mapping[str, str]) -> KnowledgeBase:
    if not names:
        return kb
    attributes = (replace(item, name=names.get(name, name)) for name, item in kb.attributes.items())
    return replace(
        kb, attributes={item.name: item for item in attributes}, rules=[with_names(rule, names) for rule in kb.rules]
    )


def _differing(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, tuple[Any, Any]]:
    return {name: (old.get(name), new.get(name)) for name in {**old, **new} if old.get(name) != new.get(name)}


def _change(kb: KnowledgeBase, old: Rule, new: Rule, meaning: str | None, passed: tuple[str, ...]) -> Change | None:
    names = ("enabled", "overrides", "layer", "weight", *_STATISTICS, "note")
    fields = _differing(*({name: getattr(rule, name) for name in names} for rule in (old, new)))
    deciding = {"overrides", "layer", "weight", *(() if new.overrides else kb.settling(new.attribute).scheme.reads)}
    kind = (
        meaning
        or ("enabled" in fields and ("switched on" if new.enabled else "switched off"))
        or (passed and "reordered")
        or (fields.keys() & deciding and "reweighted")
        or ("note" in fields and "annotated")
        or (fields and "remeasured")
    )
    return Change(str(kind), old, new, fields, passed) if kind else None


def _settings(old: KnowledgeBase, new: KnowledgeBase) -> dict[str, tuple[Any, Any]]:
    def described(kb: KnowledgeBase) -> dict[str, Any]:
        found: dict[str, Any] = {"decision": ", ".join(decision.name for decision in kb.decisions)}
        found |= {f"history {key}": value for key, value in (asdict(kb.history) if kb.history else {}).items()}
        for name, attribute in kb.attributes.items():
            found[f"attribute {name}"] = attribute.formula or attribute.type
            if name in old.attributes and name in new.attributes:
                # The order of the classes breaks ties; that of other values means nothing.
                values = [text(value) for value in attribute.values]
                found[f"values of {name}"] = values if any(name == d.name for d in kb.decisions) else sorted(values)
                found[f"missing tokens of {name}"] = sorted(attribute.missing)
                found |= {
                    f"{key} of {name}": getattr(attribute, key)
                    for key in ("label", "unit", "question", "blanks", "listed_in")
                }
                found[f"limits of {name}"] = attribute.limits and " to ".join(map(text, attribute.possible))
                if attribute.formula and attribute.expression == old.attributes[name].expression:
                    found[f"attribute {name}"] = old.attributes[name].formula  # the same, however it is spelt
        for decision in kb.decisions:
            own = {"resolve": decision.scheme.name, "default": decision.default, "alarm_after": decision.alarm_after}
            own |= {f"calibration {name}": value for name, value in asdict(decision.calibration).items()}
            sides = (side.attributes.get(decision.name, decision.attribute) for side in (old, new))
            for label in dict.fromkeys(label for side in sides for label in side.values):
                outcome = decision.outcome(label)
                own |= {f"{name} of {text(label)}": getattr(outcome, name) for name in ("base", "cost", "advice")}
            found |= {f"{decision.name}: " * (len(kb.decisions) > 1) + name: value for name, value in own.items()}
        return found

    return _differing(described(old), described(new))


def _as_data(differences: Differences) -> dict[str, dict[str, Any]]:
    return {name: {"old": old, "new": new} for name, (old, new) in differences.items()}


def _in_words(differences: Differences) -> Iterator[str]:
    for name, (old, new) in differences.items():
        if isinstance(old, list) and isinstance(new, list) and (changed := set(old) ^ set(new)):
            gained, lost = ([value for value in side if value in changed] for side in (new, old))
            parts = [f"{verb} {listing(values)}" for verb, values in (("added", gained), ("removed", lost)) if values]
            yield f"{name}: {'; '.join(parts)}"
        else:
            yield f"{name} {_shown(name, old)} -> {_shown(name, new)}"


def _shown(name: str, value: Any) -> str:
    if value is None:
        return "(none)"
    if name in ("confidence", "coverage"):
        return wording.share(value)
    return listing(value) if isinstance(value, list) else text(value)
