"""How pages name attributes, and a knowledge base as HTML for a notebook, whose own style sheet does the rest."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape

from roughexpert.knowledge import wording
from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.listing import base_scores, otherwise, resolution
from roughexpert.knowledge.model import Model
from roughexpert.knowledge.rules import Condition, Rule
from roughexpert.knowledge.values import Value, text

MOST_RULES = 30


def spoken(attribute: Attribute) -> str:
    """Its label, or else its name with spaces for underscores. A formula loses its backticks."""
    return attribute.label or " ".join(attribute.title.replace("_", " ").replace("`", "").split()) or attribute.name


def heading(attribute: Attribute) -> str:
    """The same with a capital, unless it starts as `pH` or `eGFR` does."""
    words = spoken(attribute)
    return words if words[1:2].isupper() or not words[0].isascii() else words[0].upper() + words[1:]


def in_words(condition: Condition) -> Condition:
    """The same condition, with its attribute named as `spoken` does."""
    about = condition.about
    if about is None or about.phrase or spoken(about) == about.title:
        return condition
    return replace(condition, about=replace(about, label=spoken(about)))


def title(kb: Model) -> str:
    """What a knowledge base decides."""
    return wording.either([spoken(decision.attribute) for decision in kb.targets], "and")


def plain(attribute: Attribute, value: Value) -> str:
    """A value that stands by itself, and so needs no quotes."""
    return text(value) if attribute.type == "category" else attribute.show(value)


def fragment(*parts: str) -> str:
    """Marked so that a notebook does not typeset what lies between two dollar signs."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def paragraph(words: str, lead: str = "") -> str:
    return f"<p>{lead and f'<strong>{escape(lead)}</strong>'}{escape(words)}</p>"


def table(columns: dict[str, list[str]], left: int) -> str:
    """The columns that hold anything. The first `left` are flush left, and the rest flush right."""
    sides = {name: "left" if place < left else "right" for place, name in enumerate(columns) if any(columns[name])}

    def row(tag: str, cells: Sequence[str]) -> str:
        pairs = zip(sides.values(), cells, strict=True)
        return "".join(f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>' for side, cell in pairs)

    body = "".join(f"<tr>{row('td', cells)}</tr>" for cells in zip(*map(columns.get, sides), strict=True))
    return body and f"<table><thead><tr>{row('th', list(sides))}</tr></thead><tbody>{body}</tbody></table>"


def remarks(rules: Sequence[Rule]) -> list[str]:
    """What sets each rule apart from the others, beside its figures."""
    mixed = not all(rule.hand_written for rule in rules)
    parts = [
        (mixed and rule.hand_written and "Hand-written.", not rule.enabled and "Switched off.", rule.note)
        for rule in rules
    ]
    return [" ".join(part for part in own if part) for own in parts]


def rule_table(rules: Sequence[Rule], decision: str | None) -> str:
    def then(rule: Rule) -> str:
        return text(rule.decision) if rule.attribute == decision else rule.conclusion

    columns = {
        "rule": [rule.id for rule in rules],
        "if": [rule.premise or "always" for rule in rules],
        "then": [then(rule) for rule in rules],
        "note": remarks(rules),
        "layer": ["" if rule.layer is None else str(rule.layer) for rule in rules],
        "weight": ["" if rule.weight is None else f"{rule.weight:+g}" for rule in rules],
        "support": ["" if rule.support is None else wording.count(rule.support) for rule in rules],
        "confidence": ["" if rule.confidence is None else wording.share(rule.confidence) for rule in rules],
        "coverage": ["" if rule.coverage is None else wording.share(rule.coverage) for rule in rules],
    }
    return table(columns, left=4)


def knowledge_base(kb: Model, most: int = MOST_RULES) -> str:
    names, more = [decision.name for decision in kb.decisions], len(kb.rules) - most
    lead = f"{wording.count(len(kb.rules), 'rule')} for {wording.either(names, 'and')}."
    endings = [
        paragraph(f"{base_scores(item)}.") * item.scheme.weighted + paragraph(otherwise(item)) for item in kb.decisions
    ]
    return fragment(
        paragraph("".join(dict.fromkeys(f" {resolution(kb, item)}" for item in kb.decisions)), lead=lead),
        rule_table(kb.rules[:most], None if len(names) > 1 else names[0]),
        paragraph(f"… and {wording.count(more, 'more rule')}.") * (more > 0),
        *endings,
    )
