"""A knowledge base as a Markdown page."""

import re
from collections.abc import Iterator, Sequence

from roughexpert.knowledge import wording
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.listing import otherwise, resolution
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.values import text
from roughexpert.plugin import Exporter
from roughexpert.runtime.messages import printable

# An underscore inside a word is no markup. The last three keep an address from becoming a link.
_MARKUP = re.compile(r"[\\`*\[\]|~#$]|(?<![^\W_])_|_(?![^\W_])|@|:(?=//)|(?<=www)\.", re.IGNORECASE)
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": " "})


class Markdown(Exporter):
    """A page that gives the rules in words, with their figures."""

    name = "markdown"

    def export(self, kb: KnowledgeBase, options: object) -> str:
        decision = kb.target()
        summary = f"{wording.count(len(kb.rules), 'rule')}. {resolution(kb, decision)} {otherwise(decision)}"
        lines = [f"# Rules for {_escaped(decision.name)}", "", _escaped(summary)]
        lines += ["", *_table([_rule_row(rule) for rule in kb.rules])] if kb.rules else []
        lines += ["", "## Decisions", "", *_table(list(_decision_rows(decision)))]
        return "\n".join(lines) + "\n"


def _escaped(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(words)).translate(_ENTITIES)


def _rule_row(rule: Rule) -> dict[str, str]:
    remarks = ["Switched off."] * (not rule.enabled) + ["Hand-written."] * rule.hand_written + [rule.note or ""]
    return {
        "Rule": rule.id,
        "Layer": str(rule.layer or ""),
        "If": rule.premise or "always",
        "Then": f"{rule.attribute} is {text(rule.decision)}",
        "Weight": "" if rule.weight is None else f"{rule.weight:+g}",
        "Support": "" if rule.support is None else wording.count(rule.support),
        "Confidence": "" if rule.confidence is None else wording.share(rule.confidence),
        "Coverage": "" if rule.coverage is None else wording.share(rule.coverage),
        "Note": " ".join(remarks).strip(),
    }


def _decision_rows(decision: Decision) -> Iterator[dict[str, str]]:
    for label in decision.classes:
        outcome = decision.outcome(label)
        yield {
            "Decision": text(label),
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
