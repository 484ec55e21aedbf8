"""The OpenAPI description of one knowledge base's API."""

from typing import Any, get_args

from roughexpert.inference.diagnosis import Status
from roughexpert.knowledge.attributes import Attribute, Kind
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.display import title
from roughexpert.knowledge.values import text
from roughexpert.publish.server.editions import Edition
from roughexpert.publish.server.replies import MAX_BATCH

Schema = dict[str, Any]
WORDS: Schema = {"type": "string"}
FLAG: Schema = {"type": "boolean"}
WHOLE: Schema = {"type": "integer"}
REMARK: Schema = {"type": ["string", "null"]}
VALUE: Schema = {"type": ["string", "number", "boolean"]}
SHARE: Schema = {"type": ["number", "null"], "minimum": 0, "maximum": 1}
_SCALARS = {
    "category": ("string", "number", "boolean"),
    "boolean": ("boolean", "string", "number"),
    "number": ("number", "string"),
}


def openapi(edition: Edition) -> Schema:
    options = [
        _option("min_confidence", "Below this the status is `undecided`.", type="number", minimum=0, maximum=1),
        _option("explain", "Add the reasons in words.", type="boolean"),
        _option("full", "Explain with every rule that fired, and the arithmetic.", type="boolean"),
        _option("probabilities", "Add every decision's probability.", type="boolean"),
    ]
    kb, case, diagnosis = edition.kb, _named("Case"), _named("Diagnosis")
    answers = {
        "type": "object",
        "properties": {"answers": case, "skipped": _array(WORDS)},
        "additionalProperties": False,
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": f"Rules for {title(kb)}", "version": edition.version},
        "paths": {
            "/diagnose": _post("diagnose", "Diagnose one case.", case, diagnosis, options),
            "/diagnose/batch": _post(
                "diagnose_batch",
                "Diagnose a log of readings, in any order." if kb.history else "Diagnose several cases, in order.",
                _array(case) | {"maxItems": MAX_BATCH},
                _array(diagnosis),
                options,
            ),
            "/consult": _post("consult", "The next question and the leading diagnoses.", answers, _named("Step"), []),
            "/consult/cautions": _post("cautions", "The values that are implausible.", case, _named("Cautions"), []),
            "/questions": _get("questions", "All that could be asked.", _named("Questions")),
            "/health": _get(
                "health", "What is served, and whether the file's last edit was refused.", _named("Health")
            ),
        },
        "components": {"schemas": _schemas(kb)},
    }


def _schemas(kb: KnowledgeBase) -> dict[str, Schema]:
    if len(kb.decisions) == 1:
        diagnosis, standing = _diagnosis(kb, kb.decisions[0]), _standing(kb.decisions[0], _named("Diagnosis"))
    else:
        diagnosis = _record(decisions=_record(**{item.name: _diagnosis(kb, item) for item in kb.decisions}))
        each = {item.name: _record(**_standing(item, _diagnosis(kb, item))) for item in kb.decisions}
        standing = {"settled": FLAG, "hangs_on": _array(WORDS), "decisions": _record(**each)}
    diagnosis["properties"]["explanation"] = WORDS
    ends = _of("array", "null") | {"items": _of("number", "null")}
    questions = _array(_named("Question"))
    return {
        "Case": _case(kb),
        "Diagnosis": diagnosis,
        "Question": _record(
            attribute=WORDS,
            type={"enum": list(get_args(Kind))},
            choices=_array(VALUE),
            range=ends,
            takes_missing=FLAG,
            takes_other=FLAG,
            label=WORDS,
            text=WORDS,
            unit=REMARK,
            limits=ends,
            listed_in=REMARK,
        ),
        "Questions": _record(
            decision=WORDS,
            decisions=_array(WORDS),
            title=WORDS,
            questions=questions,
            optional=questions,
            needs_log=_mapping(WORDS),
            changes=_array(_record(**{"from": WORDS, "change": WORDS})),
        ),
        "Cautions": _mapping(_record(note=WORDS, meant=_of("number", "null"))),
        "Step": _record(
            question={"oneOf": [_named("Question"), _of("null")]},
            **standing,
            cautions=_named("Cautions"),
            display=_of("object") | {"description": "For the consultation page. Its form may change."},
        ),
        "Health": _record(status={"enum": ["ok", "stale"]}, file=WORDS, version=WORDS, rules=WHOLE, problem=REMARK),
        "Error": _record(detail=WORDS),
    }


def _diagnosis(kb: KnowledgeBase, decision: Decision) -> Schema:
    diagnosis = _record(
        decision={"enum": [*decision.classes, None]},
        confidence=SHARE,
        coverage=SHARE,
        status={"enum": list(get_args(Status))},
        fired=_array(WORDS),
        unknown=_array(WORDS),
        suspect=_array(WORDS),
        derived=_mapping(VALUE),
        notes=_array(WORDS),
        advice=REMARK,
    )
    diagnosis["properties"]["probabilities"] = _mapping(SHARE)
    if kb.history:
        diagnosis["properties"]["alarm"] = FLAG | {"description": "Only in a batch, which is a log."}
    return diagnosis


def _standing(decision: Decision, diagnosis: Schema) -> dict[str, Schema]:
    leader = _record(
        decision={"enum": list(decision.classes)},
        label=WORDS,
        confidence=SHARE,
        coverage=SHARE,
        reasons=_array(_record(id=WORDS, text=WORDS, figures=WORDS, note=REMARK)),
        more_reasons=WHOLE,
    )
    return {"settled": FLAG, "hangs_on": _array(WORDS), "diagnosis": diagnosis, "leaders": _array(leader)}


def _case(kb: KnowledgeBase) -> Schema:
    """A case gives neither a decision nor what a formula computes."""
    decided, attributes = {decision.name for decision in kb.decisions}, kb.attributes.values()
    fields = {item.name: _attribute(item) for item in attributes if item.name not in decided and not item.formula}
    for name in dict.fromkeys(item.listed_in for item in attributes if item.listed_in):
        examples = [[item.name for item in attributes if item.listed_in == name][:2]]
        fields[name] = _of("array", "string", "null") | {"description": "The findings present.", "examples": examples}
    if kb.history and kb.history.group:
        fields.setdefault(kb.history.group, VALUE | {"description": "In a log, whose reading it is."})
    if kb.history and kb.history.time:
        fields.setdefault(kb.history.time, VALUE | {"description": "In a log, when it was read: a number or ISO date."})
    meaning = "Null is an empty cell. An attribute that is left out is unknown."
    return {"type": "object", "description": meaning, "properties": fields}


def _attribute(item: Attribute) -> Schema:
    """Any scalar is a category, and text may spell a number or a truth value, so the usual values are only examples."""
    if item.type == "category":
        meaning = "Any value but the examples counts as never seen before."
    elif item.type == "boolean":
        meaning = "True or false, or a spelling such as yes, no, 1 or 0."
    else:
        meaning = f"A number{f' in {item.unit}' if item.unit else ''}, or text that spells one, such as <0.5."
        meaning += f" From {text(item.range[0])} to {text(item.range[1])} in training." if item.range else ""
    examples = {"examples": list(item.values)} if item.values else {}
    return _of(*_SCALARS[item.type], "null") | {"title": item.title, "description": meaning} | examples


def _post(name: str, summary: str, request: Schema, reply: Schema, options: list[Schema]) -> Schema:
    operation = _get(name, summary, reply)["get"]
    refusals = {"400": "The body is not JSON.", "413": "The body is too large.", "422": "The request is at fault."}
    operation["responses"] |= {status: _json(_named("Error"), meaning) for status, meaning in refusals.items()}
    return {"post": operation | {"parameters": options, "requestBody": _json(request, summary) | {"required": True}}}


def _get(name: str, summary: str, reply: Schema) -> Schema:
    return {"get": {"operationId": name, "summary": summary, "responses": {"200": _json(reply, "Done.")}}}


def _json(schema: Schema, description: str) -> Schema:
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def _option(name: str, description: str, **schema: object) -> Schema:
    return {"name": name, "in": "query", "description": description, "schema": schema}


def _record(**properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _array(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _mapping(values: Schema) -> Schema:
    return {"type": "object", "additionalProperties": values}


def _of(*types: str) -> Schema:
    return {"type": list(types) if len(types) > 1 else types[0]}


def _named(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}
