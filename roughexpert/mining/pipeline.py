"""The whole way from a table of cases to a knowledge base."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.overwriting import KNOWLEDGE_BASE, Kind, check_output
from roughexpert.knowledge.seal import sealed
from roughexpert.mining.folds import Study
from roughexpert.mining.learning import Fit, fit_rules
from roughexpert.mining.partitioned import count_pieces, sample_of
from roughexpert.mining.profiling import profiled
from roughexpert.mining.provenance import provenance_of, recorded
from roughexpert.mining.sampling import is_large
from roughexpert.mining.settings import Settings
from roughexpert.mining.sketch import rate_for, sketch_of, sketched, telling_columns
from roughexpert.plugin.algorithm import Proposal
from roughexpert.plugin.validation import Nonsense, blaming
from roughexpert.runtime.errors import InputError, naming
from roughexpert.runtime.files import PathLike, refuse_unwritable, write_text
from roughexpert.tables.cases import prepare
from roughexpert.tables.parquet import Piece, parquet_pieces
from roughexpert.tables.reading import Format, read_table
from roughexpert.tables.writing import table_writer

ARTIFACT = Kind("an artifact", lambda path: not KNOWLEDGE_BASE.recognises(path))


@dataclass(frozen=True, eq=False)
class Mining:
    """A finished run: its knowledge base, the cases that were searched, and the algorithm's last word."""

    kb: KnowledgeBase
    study: Study
    proposal: Proposal


def frame_of(cases: pd.DataFrame | PathLike, settings: Settings, format: Format | None = None) -> pd.DataFrame:
    """The training table as a DataFrame. Columns that the user declared to be categories stay as typed."""
    if isinstance(cases, pd.DataFrame):
        return cases
    typed = [*settings.order, *(name for name, kind in settings.types.items() if kind == "category")]
    return read_table(cases, text=typed, **vars(format or Format(missing=settings.missing or None)))


def study_of(cases: pd.DataFrame | PathLike, settings: Settings, format: Format | None = None) -> Study:
    """All the training cases, in memory."""
    with naming(cases):
        frame = frame_of(cases, settings, format)
        return Study.of(frame, prepare(frame, settings.roles), settings)


def run(cases: pd.DataFrame | PathLike, settings: Settings, format: Format | None = None) -> Mining:
    stored = recorded(settings)
    pieces = None if isinstance(cases, pd.DataFrame) else parquet_pieces(cases, format or Format())
    if pieces is None or not is_large(sum(piece.rows for piece in pieces), settings):
        study = study_of(cases, settings, format)
        fit = fit_rules(study)
        provenance = provenance_of(study.cases) | sketched(study.cases, tested_by(fit))
        kb = fit.knowledge(fit.counted_on(study), stored | provenance)
    else:
        with naming(cases):
            fit = fit_rules(sample_of(pieces, settings))
            kb = _counted_on_pieces(fit, pieces, stored)
    return Mining(sealed(profiled(kb, fit.searched)), fit.searched, fit.proposal)


def tested_by(fit: Fit) -> set[str]:
    rules = fit.proposal.rules
    return {fit.table.scales[rules.terms[term][0]].name for term in np.unique(rules.items).tolist()}


def _counted_on_pieces(fit: Fit, pieces: Sequence[Piece], stored: Mapping[str, Any]) -> KnowledgeBase:
    columns, rate = telling_columns(fit.searched.cases, tested_by(fit)), rate_for(sum(piece.rows for piece in pieces))
    whole = count_pieces(pieces, fit, {column.attribute.name for column in columns}, rate)
    provenance = provenance_of(fit.searched.cases, whole.rows, whole.digest)
    kb = fit.knowledge(
        whole.measures, {**stored, **provenance, **sketch_of(columns, rate, whole.hashes, whole.weights)}
    )
    return replace(kb, attributes={**kb.attributes, **{item.name: item for item in whole.attributes}})


def make_folder(folder: PathLike) -> None:
    """Make the folder for artifacts, and stop if nothing can be written in it."""
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be made a folder: {error.strerror}.") from None
    refuse_unwritable(Path(folder, "artifact"))


def save_artifacts(mining: Mining, folder: PathLike, *inputs: object, force: bool = False) -> list[Path]:
    """Write what the algorithm has to hand over into `folder`, unless that would replace one of `inputs`."""
    saved = []
    for name, make in mining.proposal.artifacts.items():
        with blaming(mining.study.settings.algorithm):
            if Path(name).name != name or not isinstance(made := make(), pd.DataFrame | str):
                raise Nonsense(f"an artifact, {name!r}, that is not a table or text with a plain file name")
        saved.append(Path(folder, name))
        check_output(saved[-1], ARTIFACT, *inputs, force=force)
        if isinstance(made, str):
            write_text(saved[-1], made)
        else:
            with table_writer(saved[-1]) as write:
                write(made)
    return saved
