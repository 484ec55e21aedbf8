"""A knowledge base as a Markdown page."""

import re
from collections.abc import Iterator, Sequence

from roughexpert.knowledge import wording
from roughexpert.knowledge.attributes import formula_order
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.display import plain
from roughexpert.knowledge.listing import otherwise, resolution
from roughexpert.knowledge.rules import Rule
from roughexpert.plugin import Exporter
from roughexpert.runtime.messages import printable

# An underscore inside a word is no markup. The last three keep an address from becoming a link.
_MARKUP = re.compile(r"[\\`*\[\]|~#$]|(?<![^\W_])_|_(?![^\W_])|@|:(?=//)|(?<=www)\.", re.IGNORECASE)
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": " "})


class Markdown(Exporter):
    """A page that gives the rules in words, with their figures."""

    name = "markdown"

    def export(self, kb: KnowledgeBase, options: object) -> str:
        titles = [decision.attribute.title for decision in kb.decisions]
        summary = [f"{wording.count(len(kb.rules), 'rule')}."]
        summary += dict.fromkeys(resolution(kb, decision) for decision in kb.decisions)
        summary += map(otherwise, kb.decisions)
        lines = [f"# Rules for {_escaped(wording.either(titles, 'and'))}", "", _escaped(" ".join(summary))]
        lines += ["", *_table([_rule_row(rule, kb) for rule in kb.rules])] if kb.rules else []
        if formulas := list(_formula_rows(kb)):
            lines += ["", "## Formulas", "", *_table(formulas)]
        for title, decision in zip(titles, kb.decisions, strict=True):
            lines += ["", "## Decisions" + f" on {_escaped(title)}" * (len(titles) > 1)]
            if kb.history and decision.alarm_after > 1:
                readings = wording.count(decision.alarm_after, kb.history.step)
                lines += ["", _escaped(f"An alarm takes {readings} in a row with the same decision.")]
            lines += ["", *_table(list(_decision_rows(decision)))]
        return "\n".join(lines) + "\n"


def _escaped(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(words)).translate(_ENTITIES)


def _rule_row(rule: Rule, kb: KnowledgeBase) -> dict[str, str]:
    attribute = kb.attributes[rule.attribute]
    remarks = ["Switched off."] * (not rule.enabled) + ["Hand-written."] * rule.hand_written + [rule.note or ""]
    return {
        "Rule": rule.id,
        "Layer": str(rule.layer or ""),
        "If": rule.premise or "always",
        "Then": f"{attribute.title} is {plain(attribute, rule.decision)}",
        "Weight": "" if rule.weight is None else f"{rule.weight:+g}",
        "Support": "" if rule.support is None else wording.count(rule.support),
        "Confidence": "" if rule.confidence is None else wording.share(rule.confidence),
        "Coverage": "" if rule.coverage is None else wording.share(rule.coverage),
        "Note": " ".join(remarks).strip(),
    }


def _formula_rows(kb: KnowledgeBase) -> Iterator[dict[str, str]]:
    for attribute in map(kb.attributes.__getitem__, formula_order(kb.attributes)):
        meanings = {
            item.name: [item.title] * (item.title != item.name) + [f"in {item.unit}"] * bool(item.unit)
            for item in map(kb.attributes.__getitem__, attribute.operands)
        }
        yield {
            "Attribute": attribute.title,
            "Unit": attribute.unit or "",
            "Formula": attribute.formula or "",
            "Where": "; ".join(f"{name} is {' '.join(words)}" for name, words in meanings.items() if words),
        }


def _decision_rows(decision: Decision) -> Iterator[dict[str, str]]:
    for label in decision.classes:
        outcome = decision.outcome(label)
        yield {
            "Decision": plain(decision.attribute, label),
            "Training cases": "" if outcome.cases is None else wording.count(outcome.cases),
            "Base score": f"{outcome.base:+g}" if decision.scheme.weighted else "",
            "Cost of missing": f"{outcome.cost:g}" if decision.has_costs else "",
            "Advice": outcome.advice or "",
        }


def _table(rows: Sequence[dict[str, str]]) -> Iterator[str]:
    """The rows, without the columns that are empty in all of them."""
    heads = [head for head in rows[0] if any(row[head] for row in rows)]
    for cells in (heads, ["---"] * len(heads), *([_escaped(row[head]) for head in heads] for row in rows)):
        yield f"| {' | '.join(cells)} |"
