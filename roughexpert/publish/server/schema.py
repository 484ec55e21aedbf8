"""The OpenAPI description of one knowledge base's API."""

from typing import Any, get_args

from roughexpert.inference.diagnosis import Status
from roughexpert.knowledge.attributes import Attribute, Kind
from roughexpert.knowledge.values import text
from roughexpert.publish.server.editions import Edition
from roughexpert.publish.server.replies import MAX_BATCH

Schema = dict[str, Any]
_SCALARS = {
    "category": ("string", "number", "boolean"),
    "boolean": ("boolean", "string", "number"),
    "number": ("number", "string"),
}


def openapi(edition: Edition) -> Schema:
    options = [
        _option("min_confidence", "Below this the status is `undecided`.", type="number", minimum=0, maximum=1),
        _option("explain", "Add the reasons in words.", type="boolean"),
    ]
    case, diagnosis, name = _named("Case"), _named("Diagnosis"), _of("string")
    answers = {
        "type": "object",
        "properties": {"answers": case, "skipped": _array(name)},
        "additionalProperties": False,
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": f"Diagnosis of {edition.kb.decision}", "version": edition.version},
        "paths": {
            "/diagnose": _post("diagnose", "Diagnose one case.", case, diagnosis, options),
            "/diagnose/batch": _post(
                "diagnose_batch",
                "Diagnose several cases, in order.",
                _array(case) | {"maxItems": MAX_BATCH},
                _array(diagnosis),
                options,
            ),
            "/consult": _post("consult", "The next question and the leading diagnoses.", answers, _named("Step"), []),
            "/questions": _get(
                "questions", "All that could be asked.", _record(decision=name, questions=_array(_named("Question")))
            ),
            "/health": _get(
                "health", "What is served, and whether the file's last edit was refused.", _named("Health")
            ),
        },
        "components": {"schemas": _schemas(edition)},
    }


def _schemas(edition: Edition) -> dict[str, Schema]:
    kb = edition.kb
    share, words, flag = _of("number", "null") | {"minimum": 0, "maximum": 1}, _of("string"), _of("boolean")
    remark, value, whole = _of("string", "null"), _of("string", "number", "boolean"), _of("integer")
    diagnosis = _record(
        decision={"enum": [*kb.classes, None]},
        confidence=share,
        coverage=share,
        status={"enum": list(get_args(Status))},
        fired=_array(words),
        unknown=_array(words),
        derived={"type": "object", "additionalProperties": value},
        notes=_array(words),
        advice=remark,
    )
    diagnosis["properties"]["explanation"] = words
    leader = _record(
        decision={"enum": list(kb.classes)},
        label=words,
        confidence=share,
        coverage=share,
        reasons=_array(_record(id=words, text=words, figures=words, note=remark)),
        more_reasons=whole,
    )
    return {
        "Case": {
            "type": "object",
            "description": "Null is a missing cell. An attribute that is left out is unknown.",
            "properties": {name: _attribute(item) for name, item in kb.attributes.items() if name != kb.decision},
        },
        "Diagnosis": diagnosis,
        "Question": _record(
            attribute=words,
            type={"enum": list(get_args(Kind))},
            choices=_array(value),
            range=_of("array", "null") | {"items": _of("number", "null")},
            takes_missing=flag,
            takes_other=flag,
        ),
        "Step": _record(
            question={"oneOf": [_named("Question"), _of("null")]},
            settled=flag,
            hangs_on=_array(words),
            diagnosis=_named("Diagnosis"),
            leaders=_array(leader),
        ),
        "Health": _record(status={"enum": ["ok", "stale"]}, file=words, version=words, rules=whole, problem=remark),
        "Error": _record(detail=words),
    }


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


def _of(*types: str) -> Schema:
    return {"type": list(types) if len(types) > 1 else types[0]}


def _named(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}
