"""The seal of a mined knowledge base: hashes of what mining wrote, by which a person's changes are told from it.

It is stored as `seal` among the provenance, and only mining makes one, so saving a file never hides an edit.

| key | holds |
|---|---|
| `content` | a hash of the whole knowledge base, as mining or `update` left it |
| `edited` | true if that already included somebody's changes |
| `values` | for each value outside the rules, a hash of its place and a hash of the value |
| `rules` | for each mined rule, the parts of a `_RuleHash` |
| `last` | the highest number that a rule's id has had |

A value or rule that somebody changed or deleted keeps the hash of what mining wrote, through every update.
"""

import math
import re
from base64 import urlsafe_b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar

from roughexpert.knowledge.model import Model
from roughexpert.knowledge.rules import Condition, Rule
from roughexpert.knowledge.values import text
from roughexpert.knowledge.yaml.writing import flow, rule_lines, sections

Place = tuple[str, ...]
Knowledge = TypeVar("Knowledge", bound=Model)

SEAL = "seal"
MINED_ID = re.compile(r"R([0-9]{1,18})")
_RENEWED_SECTIONS = ("format", "rules", "mined", "findings", "profile")
_RENEWED_KEYS = ("values", "missing", "cases", "unmatched")  # `update` adds to the first two, and counts the others
_PLACE, _VALUE, _SHAPE = 5, 4, 3  # the lengths of hashes, in characters of six bits
_RULE = re.compile(r"([0-9a-f]{8})([\w-]{4})([0-9]{2})((?:[\w-]{3})*)")
_SIMILAR_SIZE = 2  # coverages within a factor of about 1.5


class _RuleHash(NamedTuple):
    """A rule's fingerprint, a hash of its weight and layer, its coverage in quarter halvings, and its `_shape`s."""

    fingerprint: str
    rank: str
    size: str
    shapes: str

    @classmethod
    def of(cls, rule: Rule) -> "_RuleHash":
        size = min(99, round(-4 * math.log2(rule.coverage or 1e-9)))
        shapes = "".join(_shape(condition, rule) for condition in rule.conditions)
        return cls(rule.fingerprint or "", short_hash([rule.weight, rule.layer], _VALUE), f"{size:02}", shapes)

    def resembles(self, other: "_RuleHash") -> bool:
        """Whether two rules make the same tests but for thresholds, give or take some, and cover about as much."""
        ours, theirs = set(_cut(self.shapes, _SHAPE)), set(_cut(other.shapes, _SHAPE))
        nested = bool(ours and theirs) and (ours <= theirs or ours >= theirs)
        similar = abs(int(self.size) - int(other.size)) <= _SIMILAR_SIZE
        return self.fingerprint == other.fingerprint or (nested and similar)


@dataclass(frozen=True)
class Seal:
    """A seal as read from a knowledge base."""

    content: str
    edited: bool
    values: frozenset[str]
    rules: tuple[_RuleHash, ...]
    last: int

    @classmethod
    def of(cls, kb: Model) -> "Seal | None":
        """None if the knowledge base has no seal, or a damaged one."""
        stored: Any = kb.provenance.get(SEAL)
        try:
            values, rules = _cut(stored["values"], _PLACE + _VALUE), map(_RULE.fullmatch, stored["rules"].split())
            hashes = tuple(_RuleHash(*found.groups()) for found in rules)  # type: ignore[union-attr]
            return cls(stored["content"], bool(stored.get("edited")), frozenset(values), hashes, int(stored["last"]))
        except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
            return None

    def is_intact(self, kb: Model) -> bool:
        """Whether nothing has changed since the seal was made."""
        return self.content == _content(sections(kb))

    def edits_in(self, kb: Model) -> "Edits":
        values = values_of(sections(kb))
        changed = {place: value for place, value in values.items() if _value_hash(place, value) not in self.values}
        places = {short_hash(place, _PLACE) for place in values}
        ranks = {(item.fingerprint, item.rank) for item in self.rules}
        fingerprints = {rule.fingerprint for rule in kb.rules}
        return Edits(
            changed,
            frozenset(item[:_PLACE] for item in self.values) - places,
            frozenset(rule.id for rule in kb.rules if not rule.hand_written and _RuleHash.of(rule)[:2] not in ranks),
            tuple(item for item in self.rules if item.fingerprint not in fingerprints),
            self,
            self.edited or not self.is_intact(kb),
        )


@dataclass(frozen=True)
class Edits:
    """What people did to a knowledge base, beyond the rules that they wrote, annotated or switched off.

    `values` are those that they set, by place in the file, and `removed` the hashes of places that they emptied.
    `pinned` has the ids of mined rules whose weight or layer is theirs. `changed` is true for any change whatever.
    """

    values: Mapping[Place, Any]
    removed: frozenset[str] = frozenset()
    pinned: frozenset[str] = frozenset()
    deleted: tuple[_RuleHash, ...] = ()
    seal: Seal | None = None
    changed: bool = True

    def has_removed(self, place: Place) -> bool:
        return bool(self.removed) and short_hash(place, _PLACE) in self.removed

    def has_deleted(self, rule: Rule) -> bool:
        """Whether somebody deleted this rule, or one much like it."""
        return bool(self.deleted) and any(map(_RuleHash.of(rule).resembles, self.deleted))

    def touches(self, place: Place) -> bool:
        return place in self.values or self.has_removed(place)

    def without(self, places: list[Place]) -> "Edits":
        """The edits, with these places handed back to mining."""
        values = {place: value for place, value in self.values.items() if place not in places}
        return replace(self, values=values, removed=self.removed - {short_hash(place, _PLACE) for place in places})


def sealed(kb: Knowledge, edits: Edits | None = None) -> Knowledge:
    """A knowledge base that has just been mined, with its seal. `edits` are those that it took over from people."""
    provenance = {name: value for name, value in kb.provenance.items() if name != SEAL}
    seal = _Lazy(partial(_seal, sections(replace(kb, provenance=provenance)), edits or Edits({}, changed=False)))
    return replace(kb, provenance={**provenance, SEAL: seal})


def values_of(found: Mapping[str, Any]) -> dict[Place, Any]:
    """Of a file's sections, each value outside the rules that a person may take over from mining, by its place."""

    def walk(place: Place, value: Any) -> Iterator[tuple[Place, Any]]:
        if isinstance(value, Mapping):
            for key, item in value.items():
                yield from walk((*place, text(key)), item)
        elif place[-1] not in _RENEWED_KEYS:
            yield place, value

    return dict(walk((), {key: value for key, value in found.items() if key not in _RENEWED_SECTIONS}))


def highest_number(rules: Iterable[Rule], seal: Seal | None) -> int:
    """The highest number in the id of any of these rules, or of one before them."""
    numbers = (int(found[1]) for rule in rules if (found := MINED_ID.fullmatch(rule.id)))
    return max([seal.last if seal else 0, *numbers])


def _seal(found: Mapping[str, Any], edits: Edits) -> dict[str, Any]:
    values, rules, old = values_of(found), found["rules"], edits.seal
    theirs = edits.removed | {short_hash(place, _PLACE) for place in edits.values}
    kept_values = sorted(item for item in old.values if item[:_PLACE] in theirs) if old else []
    taken_over = {rule.fingerprint for rule in rules if rule.hand_written or rule.id in edits.pinned}
    kept_rules = [item for item in old.rules if item.fingerprint in taken_over] if old else []
    mined = [_RuleHash.of(rule) for rule in rules if not rule.hand_written and rule.id not in edits.pinned]
    return {
        "content": _content(found),
        **({"edited": True} if edits.changed else {}),
        "values": "".join(
            [*(_value_hash(*item) for item in values.items() if not edits.touches(item[0])), *kept_values]
        ),
        "rules": " ".join(map("".join, dict.fromkeys([*mined, *kept_rules, *edits.deleted]))),
        "last": highest_number(rules, old),
    }


class _Lazy(Mapping[str, Any]):
    """A mapping that is computed when first read, since sealing builds every rule and there may be a million."""

    def __init__(self, compute: Callable[[], dict[str, Any]]) -> None:
        self._compute = compute

    @cached_property
    def _data(self) -> dict[str, Any]:
        return self._compute()

    def __getitem__(self, key: str) -> Any:
        return self._data[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)

    def __repr__(self) -> str:
        return repr(self._data)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self._data,)


def _content(found: Mapping[str, Any]) -> str:
    provenance = {name: value for name, value in found.get("mined", {}).items() if name != SEAL}
    rest = {**found, "format": None, "rules": None, "mined": provenance}
    digest = blake2b(_canonical([rest, list(found["attributes"])]).encode(), digest_size=12)
    for rule in found["rules"]:  # a rule with no id is named after its position
        digest.update("\n".join(rule_lines(rule)[rule.id.startswith("rule-") :]).encode())
    return digest.hexdigest()


def _canonical(value: Any) -> str:
    """The same text for equal data, whatever the order of its keys."""
    if isinstance(value, Mapping):
        return "{" + ",".join(sorted(f"{flow(key)}:{_canonical(item)}" for key, item in value.items())) + "}"
    return "[" + ",".join(map(_canonical, value)) + "]" if isinstance(value, list | tuple) else flow(value)


def short_hash(value: Any, length: int) -> str:
    return urlsafe_b64encode(blake2b(_canonical(value).encode(), digest_size=6).digest()).decode()[:length]


def _value_hash(place: Place, value: Any) -> str:
    return short_hash(place, _PLACE) + short_hash([place, value], _VALUE)


def _shape(condition: Condition, rule: Rule) -> str:
    """A hash of a condition without its thresholds, and of what its rule concludes."""
    sides = sorted({name in ("above", "at_least") for bounds in condition.bounds for name, _ in bounds.items()})
    test = [condition.attribute, condition.negated, sorted(map(text, condition.values)), sides]
    return short_hash([test, rule.attribute, rule.decision], _SHAPE)


def _cut(hashes: str, length: int) -> list[str]:
    return [hashes[start : start + length] for start in range(0, len(hashes), length)]
