"""Changing a knowledge base's file in place. Comments survive, and so does every byte that need not change."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import yaml

from roughexpert.knowledge.model import Model
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.values import text
from roughexpert.knowledge.yaml.layout import Layout, Node
from roughexpert.knowledge.yaml.reading import read_model
from roughexpert.knowledge.yaml.splicing import Item, Splicer
from roughexpert.knowledge.yaml.writing import block, dumps, flow, rule_lines, sections
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.messages import note, progress

_RULE_FIELDS = ("layer", "weight", "support", "confidence", "coverage", "note", "fingerprint", "enabled")


def edited(source: str, old: Model, new: Model) -> str:
    """The text of `new`, made from `source`, which is that of `old`.

    Rules are told apart by id.
    """
    if _same(old, new):
        return source
    if source == dumps(old):
        return dumps(new)
    progress("Editing the file")
    layout = Layout(source)
    result = _patched(*_reordered(layout, old, new), new)
    try:
        if _same(read_model(result, ""), new):
            return result
    except InputError:
        pass
    note("The file's layout could not be kept, so it is written afresh, with its comments at the top.")
    return "".join(f"{comment}\n" for comment in layout.comments(0, len(source))) + dumps(new)


def _same(one: Model, other: Model) -> bool:
    """A rule with no id is named after its position, which may change."""

    def content(kb: Model) -> dict[str, Any]:
        rules = [replace(rule, id="") if rule.id.startswith("rule-") else rule for rule in kb.rules]
        return {**vars(kb), "rules": rules}

    return content(one) == content(other)


def _reordered(layout: Layout, old: Model, new: Model) -> tuple[Layout, Model]:
    """The text and its model, with the rules that stay in their new order. Each takes the comments above it along."""
    places = {rule.id: place for place, rule in enumerate(old.rules)}
    staying = [places[rule.id] for rule in new.rules if rule.id in places]
    if staying == sorted(staying):
        return layout, old
    key, rules = next(entry for entry in layout.root.entries if entry[0].text == "rules")
    if rules.flow or layout.aliases:
        return layout, old
    moved = dict(zip(sorted(staying), staying, strict=True))
    order = [moved.get(place, place) for place in range(len(old.rules))]
    edges, source = [layout.next_line(node.end) for node in (key, *rules.children)], layout.source
    texts = [source[start:end] for start, end in pairwise(edges)]
    texts[-1] += layout.newline * (not texts[-1].endswith("\n"))
    source = "".join([source[: edges[0]], *(texts[place] for place in order), source[edges[-1] :]])
    return Layout(source), replace(old, rules=tuple(old.rules[place] for place in order))


def _patched(layout: Layout, old: Model, new: Model) -> str:
    splicer = Splicer(layout)
    _Patcher(splicer).mapping(layout.root, sections(old) | {"format": None}, sections(new), top=True)
    # An alias would follow a change to the value that it stands for, so such a one is first written out.
    if stale := [alias for alias in layout.aliases if alias.target and splicer.touches(alias.target)]:
        splicer = Splicer(layout)
        for alias in stale:
            splicer.replace(alias.start, alias.end, flow(alias.data()))
        return _patched(Layout(splicer.result()), old, new)
    return splicer.result()


class _Patcher:
    """Walks the text's values beside the old and the new data, and edits where those two differ."""

    def __init__(self, splicer: Splicer) -> None:
        self._splicer = splicer

    def mapping(self, node: Node, old: Mapping[Any, Any], new: Mapping[Any, Any], top: bool = False) -> None:
        entries = node.entries
        written = [key.data() for key, _ in entries]
        names = {text(key): key for key in (*old, *new)}
        # Only the labels under `classes` can be spelt in another way than the data has them, and those are all there.
        loose = len(written) == len(old) and not set(written) <= names.keys() and not {"if", "type"} & set(written)
        keys = list(old) if loose else [names.get(spelling, spelling) for spelling in written]
        places = {key: place for place, key in enumerate(keys)}
        added: dict[int, list[Item]] = {}
        after = len(keys) - 1
        for key, value in new.items():
            if key in places:
                after = places[key] if top else after
                self._entry(node, *entries[places[key]], key, old.get(key), value, top)
            elif key not in old or old[key] != value or key == "values":
                added.setdefault(after, []).append(_entry_item(key, value, top))
        self._splicer.rearrange(node, {places[key] for key in old if key not in new and key in places}, added)

    def _entry(self, parent: Node, name: Node, node: Node, key: Any, old: Any, new: Any, top: bool) -> None:
        if top and key == "rules" and node.kind == "list" and node.children and len(new):
            self._rules(node, old, new)
        elif (
            node.kind == "mapping" and isinstance(old, Mapping) and isinstance(new, Mapping) and old.keys() & new.keys()
        ):
            self.mapping(node, old, new)
        elif old == new:
            return
        elif node.kind == "list" and isinstance(new, list) and old and new[: len(node.children)] == old:
            items = [Item([f"- {flow(item)}"], lambda item=item: flow(item)) for item in new[len(old) :]]  # type: ignore[misc]
            self._splicer.rearrange(node, set(), {len(old) - 1: items})
        elif isinstance(new, Mapping | Sequence) and not isinstance(new, str):
            self._splicer.rewrite(parent, name, node, _entry_item(key, new, top))
        else:
            self._splicer.set(node, flow(new))

    def _rules(self, node: Node, old: Sequence[Rule], new: Sequence[Rule]) -> None:
        places = {rule.id: place for place, rule in enumerate(old)}
        added: dict[int, list[Item]] = {}
        after = -1
        for rule in new:
            if rule.id not in places:
                lines = [line[2:] for line in "\n".join(rule_lines(rule)).split("\n")]
                added.setdefault(after, []).append(Item(lines, lambda rule=rule: flow(_as_data([rule])[0])))  # type: ignore[misc]
            elif old[after := places.pop(rule.id)] != rule:
                is_rewritten = _meaning(old[after]) != _meaning(rule)
                self.mapping(node.children[after], _fields(old[after], is_rewritten), _fields(rule, is_rewritten))
        self._splicer.rearrange(node, set(places.values()), added)


def _meaning(rule: Rule) -> tuple[object, ...]:
    return rule.conditions, rule.attribute, rule.decision


def _fields(rule: Rule, with_meaning: bool) -> dict[str, Any]:
    meaning = {key: item for key, item in _as_data([rule])[0].items() if key in ("if", "then")} if with_meaning else {}
    return meaning | {name: value for name in _RULE_FIELDS if (value := getattr(rule, name)) is not None}


def _as_data(rules: Iterable[Rule]) -> Any:
    return yaml.safe_load("\n".join(line for rule in rules for line in rule_lines(rule))) or []


def _entry_item(key: Any, value: Any, top: bool) -> Item:
    # The writer keeps short values on one line, and looks for rules, only by whether they are indented.
    indent = "" if top else "  "
    lines = [line[len(indent) :] for line in "\n".join(block(key, value, indent)).split("\n")]
    return Item(lines, lambda: flow({key: _as_data(value) if top and key == "rules" else value})[1:-1])
