"""Which rule of one knowledge base is which in another, judged by what they match and conclude."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from operator import attrgetter

from roughexpert.inference.program import code_rules, precedence
from roughexpert.inference.screen import members
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.values import text
from roughexpert.review.boxes import Box, BoxIndex, Domain, boxes_of, sets_by_key
from roughexpert.runtime.messages import progress

MOST_KIN = 50  # wider or narrower rules that are considered as what one rule used to be
_DETAILS = attrgetter("enabled", "weight", "layer", "support", "confidence", "coverage", "note")


class Pairing:
    """`before[n]` is the position of the old rule that new rule n was, and `kinds[n]` how its meaning has changed."""

    def __init__(self, old: KnowledgeBase, new: KnowledgeBase) -> None:
        self._old, self._new = old, new
        self._domains, self._old_boxes, self._new_boxes = _on_common_scales(old, new)
        self.before: dict[int, int] = {}
        self.kinds: dict[int, str] = {}
        # Among duplicates, those that also agree in everything else are paired first.
        self._pair_equal(lambda rule: (_conclusion(rule), rule.overrides, *_DETAILS(rule)))
        self._pair_equal(_conclusion)
        self._pair_nested()
        self._pair_equal(lambda rule: rule.attribute, "redirected")

    def removed(self) -> list[int]:
        taken = set(self.before.values())
        return [o for o in range(len(self._old_boxes)) if o not in taken]

    def added(self) -> list[int]:
        return [n for n in range(len(self._new_boxes)) if n not in self.before]

    def _pair_equal(self, key: Callable[[Rule], Hashable], kind: str | None = None) -> None:
        waiting: dict[Hashable, list[int]] = {}
        for o in reversed(self.removed()):
            waiting.setdefault((_meaning(self._old_boxes[o]), key(self._old.rules[o])), []).append(o)
        for n in self.added():
            if same := waiting.get((_meaning(self._new_boxes[n]), key(self._new.rules[n]))):
                self.before[n] = same.pop()
                if kind:
                    self.kinds[n] = kind

    def _pair_nested(self) -> None:
        """Pair rules of one conclusion where one matches all that the other does, the most alike first."""
        gone, come = self.removed(), self.added()
        if not gone or not come:
            return
        index = BoxIndex(self._domains, [self._old_boxes[o] for o in gone])
        agreeing = sets_by_key(_conclusion(self._old.rules[o]) for o in gone)
        kin = []
        for done, n in enumerate(come):
            progress("Pairing rules", done, len(come))
            box, rule = self._new_boxes[n], self._new.rules[n]
            for kind, related in (("tightened", index.around(box)), ("loosened", index.within(box))):
                for i in islice(members(related & agreeing.get(_conclusion(rule), 0)), MOST_KIN):
                    distance = len(box.items() ^ self._old_boxes[gone[i]].items())
                    kin.append((distance, self._old.rules[gone[i]].id != rule.id, n, gone[i], kind))
        free = set(gone)
        for *_, n, o, kind in sorted(kin):
            if o in free and n not in self.before:
                free.remove(o)
                self.before[n], self.kinds[n] = o, kind

    def overtakings(self) -> Iterator[tuple[int, list[int]]]:
        """Each new rule that has moved above rules of its own rank that it overlaps and contradicts, with those."""
        old, new = self._old, self._new
        ranked = [
            n
            for n in sorted(self.before, key=self.before.__getitem__)
            for was, rule in [(old.rules[self.before[n]], new.rules[n])]
            if was.enabled and rule.enabled and None not in (rank(old, was), rank(new, rule))
        ]
        if ranked == sorted(ranked):
            return
        index = BoxIndex(self._domains, [self._new_boxes[n] for n in ranked])
        keys = [(new.rules[n].attribute, rank(old, old.rules[self.before[n]]), rank(new, new.rules[n])) for n in ranked]
        tied, agreeing = sets_by_key(keys), sets_by_key(_conclusion(new.rules[n]) for n in ranked)
        placed = 0
        for i in sorted(range(len(ranked)), key=ranked.__getitem__):
            progress("Comparing the order of rules")
            n, placed = ranked[i], placed | 1 << i
            passed = tied[keys[i]] & ~agreeing[_conclusion(new.rules[n])] & ~placed & ((1 << i) - 1)
            if passed := passed and passed & index.meeting(self._new_boxes[n]):
                yield n, [ranked[j] for j in members(passed)]


def rank(kb: KnowledgeBase, rule: Rule) -> Hashable:
    """Equal for rules of which only the file's order says which comes first. None for a rule that is added up."""
    scheme = kb.settling(rule.attribute).scheme
    return precedence(scheme, rule) if rule.overrides or scheme.ranked else None


def with_names(rule: Rule, names: Mapping[str, str]) -> Rule:
    """The rule with other names for some of the attributes that it tests."""
    conditions = (replace(test, attribute=names.get(test.attribute, test.attribute)) for test in rule.conditions)
    return replace(rule, conditions=tuple(conditions))


def _conclusion(rule: Rule) -> tuple[str, str]:
    return rule.attribute, text(rule.decision)


def _meaning(box: Box) -> Hashable:
    return frozenset(box.items()) if all(box.values()) else None


def _on_common_scales(old: KnowledgeBase, new: KnowledgeBase) -> tuple[list[Domain], list[Box], list[Box]]:
    """Both sets of rules as boxes over the values of both. An attribute whose type has changed counts as two."""
    attributes, retyped = dict(new.attributes), {}
    for name, was in old.attributes.items():
        if (now := attributes.get(name, was)).type != was.type:
            retyped[name] = f"{name}\0{was.type}"
            name, now = retyped[name], was
        attributes[name] = Attribute(name, was.type, tuple(dict.fromkeys((*now.values, *was.values))))
    earlier = [with_names(rule, retyped) for rule in old.rules] if retyped else old.rules
    scales, terms = code_rules(replace(new, attributes=attributes), [*earlier, *new.rules])
    domains = [Domain(scale) for scale in scales]
    boxes = boxes_of(domains, terms)
    return domains, boxes[: len(earlier)], boxes[len(earlier) :]
