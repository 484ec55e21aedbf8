"""What an edit did to the knowledge base, in a line for whoever has a case open."""

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.wording import count
from roughexpert.review.diff import KINDS, diff
from roughexpert.runtime.errors import listing
from roughexpert.runtime.messages import muted

MOST_COMPARED = 5_000  # rules; to pair more would hold up the reload
MOST_NAMED = 3


def change_between(old: KnowledgeBase, new: KnowledgeBase) -> str:
    if max(len(old.rules), len(new.rules)) > MOST_COMPARED:
        return f"There were {count(len(old.rules), 'rule')}, and now there are {len(new.rules):,}."
    with muted():
        found = diff(old, new)
    parts = []
    for kind in KINDS:
        if ids := [rule.id for change in found.of(kind) if (rule := change.new or change.old)]:
            parts.append(f"{count(len(ids), 'rule')} {kind}{f' ({listing(ids)})' * (len(ids) <= MOST_NAMED)}")
    if found.settings:
        parts.append(f"changed {listing(found.settings, MOST_NAMED)}")
    summary = "; ".join(parts) or "no rule changed its meaning"
    return f"{summary[0].upper()}{summary[1:]}."
