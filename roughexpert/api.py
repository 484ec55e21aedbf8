"""`mine`, which starts from nothing or from an expert's rules."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from roughexpert.evaluation.recall import Goals
from roughexpert.knowledge.base import KnowledgeBase, loaded
from roughexpert.mining.pipeline import Mining, make_folder, nothing_to_learn, run, save_artifacts
from roughexpert.mining.settings import Settings
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.messages import note
from roughexpert.tables.formats.grid import Format
from roughexpert.updating.revision import mined_around

FEWEST_ROWS = 20  # fewer may have one decision by chance, and not because the last column is the wrong one


def mine(
    cases: pd.DataFrame | PathLike,
    target: str | Sequence[str] | None = None,
    *,
    recall: Mapping[str, float] | None = None,
    keep_copies: bool = False,
    start_from: KnowledgeBase | PathLike | None = None,
    artifacts: PathLike | None = None,
    **options: Any,
) -> KnowledgeBase:
    """Mine a knowledge base from a DataFrame or a file. The `target` column holds the decisions; by default the last.

    A list of targets gives a decision for each.
    `options` are `algorithm`, `exact`, `max_rules`, `weight`, `ignore`, `seed` and the other fields of Settings, and
    the algorithm's own. `recall` has, by decision, the share of its cases to catch, for which its cost is chosen.
    `keep_copies` counts rows that look like copies as separate cases. `start_from` holds an expert's rules to mine
    around. `artifacts` names a folder for the algorithm's working tables.
    """
    start = None if start_from is None else loaded(start_from)
    if artifacts is not None:
        make_folder(artifacts)
    mining = mining_run(cases, Settings.of(target=target, **options), None, start, recall, keep_copies)
    for search in mining.searches if start is None else ():
        if problem := nothing_to_learn(search.study):
            if target is None and len(search.study) >= FEWEST_ROWS:
                raise InputError(problem)
            note(problem)
    if artifacts is not None:
        save_artifacts(mining, artifacts, cases)
    return mining.kb


def mining_run(
    cases: pd.DataFrame | PathLike,
    settings: Settings,
    format: Format | None = None,
    start: KnowledgeBase | None = None,
    recall: Mapping[str, float] | None = None,
    keep_copies: bool = False,
) -> Mining:
    if not (goals := Goals.of(recall)).recall:
        return (
            run(cases, settings, format, keep_copies)
            if start is None
            else mined_around(start, cases, settings, format, keep_copies)
        )
    if start is not None:
        raise InputError("--recall needs held-out cases, and your own rules may rest on all. Give a --cost instead.")
    mining = run(cases, settings, format, keep_copies, goals.met)
    goals.by_class([label for decision in mining.kb.decisions for label in decision.classes])  # each names some class
    return mining
