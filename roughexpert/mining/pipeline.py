"""The whole way from a table of cases to a knowledge base."""

from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.mining.folds import Study
from roughexpert.mining.learning import fit_rules
from roughexpert.mining.partitioned import count_pieces, sample_of
from roughexpert.mining.profiling import profiled
from roughexpert.mining.provenance import provenance_of, recorded
from roughexpert.mining.sampling import is_large
from roughexpert.mining.settings import Settings
from roughexpert.plugin.algorithm import Proposal
from roughexpert.plugin.validation import Nonsense, blaming
from roughexpert.runtime.errors import InputError, naming
from roughexpert.runtime.files import PathLike, refuse_overwrite, write_text
from roughexpert.tables.cases import prepare
from roughexpert.tables.parquet import parquet_pieces
from roughexpert.tables.reading import Format, read_table
from roughexpert.tables.writing import table_writer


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
        kb = fit.knowledge(fit.counted_on(study), stored | provenance_of(study.cases))
    else:
        with naming(cases):
            fit = fit_rules(sample_of(pieces, settings))
            whole = count_pieces(pieces, fit.table.scales, fit.table.target, fit.proposal.rules, settings)
        kb = fit.knowledge(whole.measures, stored | provenance_of(fit.searched.cases, whole.rows, whole.digest))
        kb = replace(kb, attributes={**kb.attributes, **{item.name: item for item in whole.attributes}})
    return Mining(profiled(kb, fit.searched), fit.searched, fit.proposal)


def save_artifacts(mining: Mining, folder: PathLike, *inputs: object) -> list[Path]:
    """Write what the algorithm has to hand over into `folder`, unless that would replace one of `inputs`."""
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be made a folder: {error.strerror}.") from None
    saved = []
    for name, make in mining.proposal.artifacts.items():
        with blaming(mining.study.settings.algorithm):
            if Path(name).name != name or not isinstance(made := make(), pd.DataFrame | str):
                raise Nonsense(f"an artifact, {name!r}, that is not a table or text with a plain file name")
        saved.append(Path(folder, name))
        refuse_overwrite(saved[-1], *inputs)
        if isinstance(made, str):
            write_text(saved[-1], made)
        else:
            with table_writer(saved[-1]) as write:
                write(made)
    return saved
