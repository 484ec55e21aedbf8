"""What a knowledge base records of how it was mined: the settings, and a digest of the cases."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.model import Model
from roughexpert.knowledge.scale import Scale
from roughexpert.knowledge.values import plain_data, text
from roughexpert.mining.algorithm import algorithm_for, options_for
from roughexpert.mining.folds import Study
from roughexpert.mining.hashing import row_hashes
from roughexpert.mining.settings import KEYWORDS, Settings
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.kernels import Floats, Ints
from roughexpert.tables.cases import Cases
from roughexpert.tables.columns import Column
from roughexpert.tables.labels import columns_like
from roughexpert.tables.names import among


def recorded(settings: Settings) -> dict[str, Any]:
    """The algorithm, its options, the seed and whatever else is not the default, as plain data."""
    chosen = {name: value for name, value in vars(settings).items() if value != KEYWORDS[name]}
    chosen = {name: value for name, value in chosen.items() if name not in ("algorithm", "target", "targets")}
    options = {name: value for name, value in vars(options_for(settings)).items() if name != "max_length"}
    found: dict[str, Any] = plain_data(
        {"algorithm": algorithm_for(settings).name, **chosen, "options": options, "seed": settings.seed}
    )
    return found


def independence(study: Study, keep_copies: bool) -> dict[str, Any]:
    """What a knowledge base records of the copies among its cases, and of the identifier that split them."""
    found = {
        "keep_copies": keep_copies,
        "copies": study.copies,
        "split_by": study.settings.group is None and study.group,
    }
    return {name: value for name, value in found.items() if value}


def settings_in(provenance: Mapping[str, Any], **changes: Any) -> Settings:
    """The settings that a knowledge base was mined with, and any changes to them."""
    stored = {name: value for name, value in provenance.items() if name in KEYWORDS}
    return Settings.of(**stored | {name: value for name, value in changes.items() if value is not None})


def digest(cases: Cases) -> int:
    """A sum over the rows, modulo 2**64, of a hash of each. It adds up over pieces, and ignores the order of rows."""
    columns = [*cases.measured, Column(cases.target, cases.decision + 1)]
    return int(row_hashes(columns, len(cases.decision), cases.weight).sum())


def provenance_of(cases: Cases, rows: int | None = None, summed: int | None = None) -> dict[str, Any]:
    """What a knowledge base records of its data. Of a sample, give the whole table's count of rows and digest."""
    found = {
        "rows": rows or len(cases.decision),
        "digest": f"{(digest(cases) if summed is None else summed) % (1 << 64):016x}",
    }
    return found | ({"set_aside": dict(cases.set_aside)} if cases.set_aside else {})


def as_training_cases(kb: Model, frame: pd.DataFrame, target: Attribute, truth: Ints, weight: Floats) -> Cases | None:
    """Rows with these decisions and weights, if they have the digest that the knowledge base recorded."""
    if kb.provenance.get("rows") != len(frame):
        return None
    names = among(map(text, frame.columns), list(kb.attributes))
    names -= {*(decision.name for decision in kb.decisions), *kb.provenance.get("set_aside", ())}
    try:
        given = [item for name, item in kb.attributes.items() if item.listed_in or (name in names and not item.formula)]
        columns = columns_like(frame, list(map(Scale, given)))
    except InputError:
        return None
    cases = Cases(columns, target, truth, weight, np.arange(len(frame)), len(frame), {})
    return cases if provenance_of(cases)["digest"] == kb.provenance.get("digest") else None
