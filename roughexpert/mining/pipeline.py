"""The whole way from a table of cases to a knowledge base."""

import re
import shlex
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pandas as pd

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.knowledge.overwriting import KNOWLEDGE_BASE, Kind, check_output
from roughexpert.knowledge.seal import sealed
from roughexpert.knowledge.values import text
from roughexpert.mining.alarms import with_alarms
from roughexpert.mining.algorithm import options_for
from roughexpert.mining.copies import without_copies
from roughexpert.mining.folds import Study
from roughexpert.mining.history.labelling import cases_in
from roughexpert.mining.history.pointer import point_to_history
from roughexpert.mining.learning import Fit, fit_rules
from roughexpert.mining.partitioned import count_pieces, sample_of, without_copies_in
from roughexpert.mining.provenance import independence, provenance_of, recorded
from roughexpert.mining.sampling import is_large, sampled
from roughexpert.mining.settings import Settings
from roughexpert.mining.several import each_note_once, joined, settings_for_each, with_own_classes, with_profile
from roughexpert.mining.sketch import rate_for, sketch_of, sketched, telling_columns
from roughexpert.plugin.algorithm import Proposal
from roughexpert.plugin.validation import Nonsense, blaming
from roughexpert.runtime.errors import InputError, naming
from roughexpert.runtime.files import PathLike, refuse_unwritable, write_text
from roughexpert.runtime.kernels import Flags
from roughexpert.runtime.messages import note
from roughexpert.tables.parquet import Piece, parquet_pieces
from roughexpert.tables.reading import Format, read_table
from roughexpert.tables.writing import table_writer

Tuned = tuple[Study, Callable[[KnowledgeBase], KnowledgeBase]]
"""A study with the settings that were chosen for it, and the last step to take on its knowledge base."""

_Loaded = tuple[Study, Callable[[Fit], KnowledgeBase]]
"""One decision's study, and how to make a knowledge base of its rules by counting them on every row."""

ARTIFACT = Kind("an artifact", lambda path: not KNOWLEDGE_BASE.recognises(path))


@dataclass(frozen=True, eq=False)
class Search:
    """For one decision: the cases that were searched, with nothing yet found or tuned, and the final rules."""

    study: Study
    proposal: Proposal


@dataclass(frozen=True, eq=False)
class Mining:
    """A finished run."""

    kb: KnowledgeBase
    searches: Sequence[Search]


def frame_of(cases: pd.DataFrame | PathLike, settings: Settings, format: Format | None = None) -> pd.DataFrame:
    """The training table as a DataFrame. Columns that the user declared to be categories stay as typed."""
    if isinstance(cases, pd.DataFrame):
        return cases
    typed = [*settings.order, *(name for name, kind in settings.types.items() if kind == "category")]
    return read_table(cases, text=typed, **vars(format or Format(missing=settings.missing or None)))


def study_of(cases: pd.DataFrame | PathLike, settings: Settings, format: Format | None = None) -> Study:
    """All the training cases, in memory."""
    if settings.log and settings.group is None and settings.time is None:
        raise InputError(
            f"{'--history' if settings.history else '--horizon'} needs the column that names each reading's machine "
            "(--group), the one that gives its time (--time), or both."
        )
    with naming(cases):
        frame = frame_of(cases, settings, format)
        return Study.of(frame, cases_in(frame, settings, settings.roles), settings)


def untuned(study: Study) -> Tuned:
    return study, lambda kb: kb


def run(
    cases: pd.DataFrame | PathLike,
    settings: Settings,
    format: Format | None = None,
    keep_copies: bool = False,
    tune: Callable[[Study], Tuned] = untuned,
) -> Mining:
    """`tune` chooses further settings once the cases are known."""
    options_for(settings)  # a mistaken option is found before the table is read
    pieces = None if isinstance(cases, pd.DataFrame) else parquet_pieces(cases, format or Format())
    with naming(cases), each_note_once():
        if pieces is None or settings.log or not is_large(sum(piece.rows for piece in pieces), settings):
            frame = frame_of(cases, settings, format)
            tables = [_in_memory(frame, own, keep_copies) for own in settings_for_each(settings)]
        else:
            tables = [_in_pieces(pieces, own, keep_copies) for own in settings_for_each(settings)]
    parts, searches = [], []
    for given, (_, counted) in zip(with_own_classes([study for study, _ in tables]), tables, strict=True):
        with naming(cases):
            study, finish = tune(given)
        fit = fit_rules(sample := sampled(study))
        with naming(cases):
            kb = counted(fit)
        kb = finish(replace(kb, provenance={**independence(study, keep_copies), **kb.provenance}))
        kb = with_alarms(kb, study)
        parts.append(
            replace(kb, provenance={**recorded(settings if settings.targets else study.settings), **kb.provenance})
        )
        searches.append(Search(replace(sample, settings=given.settings), fit.proposal))
    return Mining(sealed(with_profile(joined(parts), [search.study for search in searches])), searches)


def _in_memory(frame: pd.DataFrame, settings: Settings, keep_copies: bool) -> _Loaded:
    whole = study_of(frame, settings)
    study = screened(whole, keep_copies)
    point_to_history(frame, study)

    def counted(fit: Fit) -> KnowledgeBase:
        every = fit.extended(study)
        kb = fit.knowledge(fit.counted_on(every), provenance_of(whole.cases) | sketched(study.cases, fit.tested))
        return _as_in_all_rows(kb, [column.attribute for column in every.cases.columns])

    return study, counted


def _in_pieces(pieces: Sequence[Piece], settings: Settings, keep_copies: bool) -> _Loaded:
    sample = screened(sample_of(pieces, settings), keep_copies=True)
    sample, copies = (sample, [None] * len(pieces)) if keep_copies else without_copies_in(sample, pieces)
    return sample, partial(_counted_on_pieces, pieces, copies)


def screened(study: Study, keep_copies: bool) -> Study:
    """The study as it is mined and cross-validated, with each case once. The user is told of any grouping.

    Readings of a log that are alike are no copies.
    """
    if study.group is not None and study.settings.group is None:
        declared = shlex.quote(f"{study.group}=category")
        note(
            f"Several rows share each {study.group!r}, so they stay in one fold, and no rule tests it. "
            f"If it is an ordinary attribute, declare its type, as in --type {declared}."
        )
    return study if keep_copies or study.cases.readings else without_copies(study)


def nothing_to_learn(study: Study) -> str | None:
    """The message for cases that all have one decision. Exact mode takes them as published."""
    target, decision = study.cases.target, study.cases.decision
    if study.settings.exact or decision.min() < decision.max():
        return None
    return (
        f"{target.name!r} is {text(target.values[decision[0]])} in every row, so there is nothing to learn. "
        "Name the column of decisions with -t, or add cases with other decisions."
    )


def _counted_on_pieces(pieces: Sequence[Piece], copies: Sequence[Flags | None], fit: Fit) -> KnowledgeBase:
    columns, rate = telling_columns(fit.searched.cases, fit.tested), rate_for(sum(piece.rows for piece in pieces))
    whole = count_pieces(pieces, copies, fit, {column.attribute.name for column in columns}, rate)
    provenance = provenance_of(fit.searched.cases, whole.rows, whole.digest)
    kb = fit.knowledge(whole.measures, provenance | sketch_of(columns, rate, whole.hashes, whole.weights))
    return _as_in_all_rows(kb, whole.attributes)


def _as_in_all_rows(kb: KnowledgeBase, attributes: Iterable[Attribute]) -> KnowledgeBase:
    """The knowledge base with the ranges and values of the whole table, where it was mined on a sample."""
    wider = {
        item.name: replace(item, blanks=own.blanks)
        for item in attributes
        if (own := kb.attributes.get(item.name)) is not None and own is not item
    }
    return replace(kb, attributes={**kb.attributes, **wider})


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
    artifacts = [(search.study, *item) for search in mining.searches for item in search.proposal.artifacts.items()]
    for study, name, make in artifacts:
        with blaming(study.settings.algorithm):
            if Path(name).name != name or not isinstance(made := make(), pd.DataFrame | str):
                raise Nonsense(f"an artifact, {name!r}, that is not a table or text with a plain file name")
        decision = re.sub(r"\W+", "_", study.cases.target.name)
        saved.append(Path(folder, f"{decision}-{name}" if len(mining.searches) > 1 else name))
        check_output(saved[-1], ARTIFACT, *inputs, force=force)
        if isinstance(made, str):
            write_text(saved[-1], made)
        else:
            with table_writer(saved[-1]) as write:
                write(made)
    return saved
