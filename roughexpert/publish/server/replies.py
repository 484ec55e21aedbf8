"""What the API answers, as plain data. Nothing here knows of HTTP."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from roughexpert.inference.consultation.assessment import Assessment, Assessments
from roughexpert.inference.consultation.cautions import Caution
from roughexpert.inference.monitor import Monitor
from roughexpert.inference.streams import Detail, reply
from roughexpert.knowledge.display import heading, spoken
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.values import text
from roughexpert.publish.server.display import display
from roughexpert.publish.server.editions import Edition, Shelf
from roughexpert.runtime.errors import InputError

MAX_BATCH = 10_000
MAX_OTHER_FIELDS = 100  # beside a case's attributes; each is compared with those left out, in case it is misspelt
MOST_REASONS = 20


def one_case(edition: Edition, case: object, min_confidence: float = 0, **detail: bool) -> dict[str, Any]:
    return reply(edition.engine.diagnose(_fields(edition, case), min_confidence), Detail(**detail))


def batch(edition: Edition, cases: object, min_confidence: float = 0, **detail: bool) -> list[dict[str, Any]]:
    if not isinstance(cases, list):
        raise InputError("A batch is a JSON array of cases. Send a single case to /diagnose.")
    if len(cases) > MAX_BATCH:
        raise InputError(f"A batch is limited to {MAX_BATCH:,} cases, and this one has {len(cases):,}. Split it.")
    if edition.kb.history:
        readings = [_fields(edition, case) for case in cases]
        return [
            reply(found, Detail(**detail)) for found in Monitor(edition.engine).diagnose_log(readings, min_confidence)
        ]
    replies = []
    for number, case in enumerate(cases, 1):
        try:
            replies.append(one_case(edition, case, min_confidence, **detail))
        except InputError as error:
            raise InputError(f"Case {number}: {error}") from None
    return replies


def consultation(edition: Edition, request: object) -> dict[str, Any]:
    if not isinstance(request, dict) or request.keys() - {"answers", "skipped"}:
        raise InputError('Send {"answers": {...}, "skipped": [...]}. Either may be left out.')
    skipped = request.get("skipped", [])
    if not isinstance(skipped, list) or not all(isinstance(name, str) for name in skipped):
        raise InputError('"skipped" must be an array of attribute names.')
    found = edition.consultation.assess(_fields(edition, request.get("answers", {})), skipped)
    if isinstance(found, Assessments):
        each, own = list(found.values()), {"decisions": {name: _standing(item) for name, item in found.items()}}
    else:
        each, own = [found], _standing(found)
    return {
        "question": found.question and asdict(found.question),
        "settled": found.settled,
        "hangs_on": found.hangs_on,
        **own,
        "cautions": _cautions(found.cautions),
        "display": display(edition.kb, each),
    }


def cautions(edition: Edition, case: object) -> dict[str, Any]:
    return _cautions(edition.consultation.cautions(_fields(edition, case)))


def questions(edition: Edition) -> dict[str, Any]:
    kb, asker = edition.kb, edition.consultation
    return {
        "decision": kb.decisions[0].name,
        "decisions": [decision.name for decision in kb.decisions],
        "title": ", ".join(heading(decision.attribute) for decision in kb.decisions),
        "questions": [asdict(item) for item in asker.questions],
        "optional": [asdict(item) for item in asker.optional],
        "needs_log": {name: spoken(kb.attributes[name]) for name in asker.needs_log},
        "changes": [{"from": version, "change": change} for version, change in edition.changes],
    }


def health(shelf: Shelf, edition: Edition) -> dict[str, Any]:
    problem = shelf.problem
    return {
        "status": "stale" if problem else "ok",
        "file": shelf.path.name,
        "version": edition.version,
        "rules": len(edition.kb.rules),
        "problem": problem,
    }


def _standing(found: Assessment) -> dict[str, Any]:
    leaders = [
        {
            "decision": leader.decision,
            "label": text(leader.decision),
            "confidence": leader.confidence,
            "coverage": leader.coverage,
            "reasons": [_reason(rule) for rule in leader.reasons[:MOST_REASONS]],
            "more_reasons": len(leader.reasons[MOST_REASONS:]),
        }
        for leader in found.leaders
    ]
    return {
        "settled": found.settled,
        "hangs_on": found.hangs_on,
        "diagnosis": found.diagnosis.as_dict(),
        "leaders": leaders,
    }


def _cautions(found: Mapping[str, Caution]) -> dict[str, Any]:
    return {name: asdict(caution) for name, caution in found.items()}


def _reason(rule: Rule) -> dict[str, Any]:
    return {"id": rule.id, "text": str(rule), "figures": rule.figures, "note": rule.note}


def _fields(edition: Edition, case: object) -> dict[str, Any]:
    if not isinstance(case, dict):
        hint = " Send an array of cases to /diagnose/batch." * isinstance(case, list)
        raise InputError(f"A case is a JSON object of attribute names and values.{hint}")
    if len(case) > len(edition.kb.attributes) + MAX_OTHER_FIELDS:
        raise InputError(f"A case may have at most {MAX_OTHER_FIELDS} fields beside its attributes. Leave them out.")
    return case
