"""JSON that any parser accepts."""

import json
import math
from collections.abc import Mapping
from functools import cache
from typing import Any


def strict_json(data: object, indent: int | None = None) -> str:
    """NaN is null, and what JSON has no form for is text."""
    try:
        return _encoder(indent).encode(data)
    except (TypeError, ValueError):
        return _encoder(indent).encode(_jsonable(data))


@cache
def _encoder(indent: int | None) -> json.JSONEncoder:
    return json.JSONEncoder(ensure_ascii=False, allow_nan=False, indent=indent)


def _jsonable(data: Any) -> object:
    if isinstance(data, Mapping):
        return {str(key): _jsonable(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_jsonable(item) for item in data]
    if hasattr(data, "tolist"):
        return _jsonable(data.tolist())
    if isinstance(data, float) and not math.isfinite(data):
        return None if math.isnan(data) else str(data)
    return data if data is None or isinstance(data, str | int | float) else str(data)
