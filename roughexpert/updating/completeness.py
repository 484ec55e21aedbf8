"""Refusing to update from a table that is plainly not the whole one, since most rules would go."""

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.values import text
from roughexpert.knowledge.wording import count
from roughexpert.mining.sketch import Sketch
from roughexpert.runtime.errors import InputError, listing
from roughexpert.updating.alignment import Aligned

MOST_LOST = 0.25  # of the past cases, which a clean-up may remove
FEWEST_CASES = 5  # of a decision; fewer may be a slip that has since been corrected


def refuse_part(kb: KnowledgeBase, data: Aligned) -> None:
    if problem := _what_is_lacking(kb, data):
        raise InputError(
            f"This is not the whole table: {problem}. `update` needs all the cases, old and new, and removes the rules "
            "that they do not bear out. If this table is to take the place of the old one, add --force."
        )


def _what_is_lacking(kb: KnowledgeBase, data: Aligned) -> str | None:
    cases, decision = data.study.cases, kb.target()
    if not isinstance(rows := kb.provenance.get("rows"), int):
        return None
    now, weight = data.provenance["rows"], float(cases.weight.sum())
    # Copies may have been removed, or alike rows merged into one with a weight.
    shrunk = now < rows and weight < decision.cases
    if now < (1 - MOST_LOST) * rows and weight < (1 - MOST_LOST) * decision.cases:
        return f"it has {count(now, 'row')}, and the rules were mined from {rows:,}"
    present = {cases.target.values[k] for k in set(cases.decision.tolist())}
    gone = [k for k, item in decision.outcomes.items() if k not in present and (item.cases or 0) >= FEWEST_CASES]
    if gone and (shrunk or len(present) == 1):
        return f"it has no case of {listing(map(text, gone), 5)}"
    sketch = Sketch.of(kb)
    if sketch and (hashes := sketch.hashes_in(kb, data.frame)) is not None and sketch.lacks(hashes, MOST_LOST):
        return "it lacks many of the cases that the rules were mined from"
    return None
