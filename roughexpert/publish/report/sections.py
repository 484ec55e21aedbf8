"""The sections of the report, in their order on screen and on paper.

To add one, write a function that gives its Section, or None where it has nothing to say; list it in `SECTIONS`; and put
its template, named after its id, in `web/report/`. A script or style sheet of its own is listed in `document.py`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup

from roughexpert.knowledge import display
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.findings import EDITED, are_rules_edited
from roughexpert.knowledge.listing import alarms, otherwise, resolution
from roughexpert.publish.report.listing import conclusions_in
from roughexpert.publish.report.overview import dots, influences, speaks_against
from roughexpert.publish.report.summary import confusions, summary_of

if TYPE_CHECKING:
    from roughexpert.publish.report.cases import Trial

RULES_WITHOUT_SCRIPT = 300
HASHES = ("seal", "sketch")  # in the provenance, and of no use to a reader


@dataclass(frozen=True)
class Subject:
    """What is reported on. With a table, `trials` has each decision's, and `table` the file's name if it has one."""

    kb: KnowledgeBase
    trials: Mapping[str, Trial]
    table: str | None


class Section(NamedTuple):
    """`link` is its name in the navigation bar. Its template sees `own`, and the fields of the Subject."""

    id: str
    link: str
    own: dict[str, Any]


def _summary(subject: Subject) -> Section:
    kb = subject.kb
    summaries = {name: summary_of(kb.target(name), trial) for name, trial in subject.trials.items()}
    used = {item.attribute for decision in kb.targets for item in influences(kb.focused(decision.name))}
    counts = {
        "rule": len(kb.rules),
        "decision": len(kb.targets) if len(kb.targets) > 1 else len(kb.classes),
        "attribute": len(used),
        "past case": max(decision.cases for decision in kb.targets),
    }
    return Section("summary", "Summary", {"summaries": summaries, "counts": counts})


def _test(subject: Subject) -> Section | None:
    mistakes = {name: confusions(trial.evaluation) for name, trial in subject.trials.items()}
    return Section("test", "Test", {"confusions": mistakes}) if mistakes else None


def _alarms(subject: Subject) -> Section | None:
    is_log = any(trial.evaluation.events for trial in subject.trials.values())
    return Section("alarms", "Alarms", {}) if is_log else None


def _decisions(subject: Subject) -> Section:
    rules = Counter((rule.attribute, rule.decision) for rule in subject.kb.rules if rule.enabled)
    return Section("decisions", "Decisions", {"rules": rules, "place": conclusions_in(subject.kb)})


def _overview(subject: Subject) -> Section | None:
    kb = subject.kb
    rankings = {decision.name: influences(kb.focused(decision.name)) for decision in kb.targets}
    plotted = dots(
        [(r, x) for r, x in enumerate(kb.rules) if x.enabled and x.attribute in rankings and not speaks_against(kb, x)]
    )
    place = conclusions_in(kb)
    legend = sorted({place[dot.rule.attribute, dot.rule.decision] for dot in plotted})
    own = {"rankings": rankings, "dots": plotted, "place": place, "legend": legend}
    return Section("overview", "Overview", own) if plotted or any(rankings.values()) else None


def _rules(subject: Subject) -> Section:
    kb = subject.kb
    sentences = [resolution(kb, decision) for decision in kb.targets]
    sentences += [sentence for decision in kb.targets for sentence in (otherwise(decision), *alarms(kb, decision))]
    plain = Markup(display.knowledge_base(kb, RULES_WITHOUT_SCRIPT))
    return Section("rules", "Rules", {"resolution": " ".join(dict.fromkeys(sentences)), "plain_rules": plain})


def _attributes(subject: Subject) -> Section | None:
    """Those that the rules use, if the file says more of any than its name does."""
    kb = subject.kb
    tested = {condition.attribute for rule in kb.rules for condition in rule.conditions}
    for name in list(tested):
        tested.update(kb.attributes[name].inputs, kb.attributes[name].operands)
    used = [item for name, item in kb.attributes.items() if name in tested]
    is_described = any(item.label or item.unit or item.question or item.limits or item.formula for item in used)
    return Section("attributes", "Attributes", {"attributes": used}) if is_described else None


def _findings(subject: Subject) -> Section | None:
    kb = subject.kb
    return Section("findings", "Findings", {"caveat": are_rules_edited(kb) and EDITED}) if kb.findings else None


def _about(subject: Subject) -> Section:
    kb = subject.kb
    mining = {name.replace("_", " ").capitalize(): value for name, value in kb.provenance.items() if name not in HASHES}
    return Section("about", "About", {"mining": mining, "edited": bool(mining) and are_rules_edited(kb)})


SECTIONS: tuple[Callable[[Subject], Section | None], ...] = (
    _summary,
    _alarms,
    _test,
    _decisions,
    _overview,
    _rules,
    _attributes,
    _findings,
    _about,
)
