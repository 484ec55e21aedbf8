"""`mine`, which starts from nothing or from an expert's rules."""

from typing import Any

import pandas as pd

from roughexpert.knowledge.base import KnowledgeBase, loaded
from roughexpert.mining.pipeline import Mining, make_folder, run, save_artifacts
from roughexpert.mining.settings import Settings
from roughexpert.runtime.files import PathLike
from roughexpert.tables.formats.grid import Format
from roughexpert.updating.revision import mined_around


def mine(
    cases: pd.DataFrame | PathLike,
    target: str | None = None,
    *,
    start_from: KnowledgeBase | PathLike | None = None,
    artifacts: PathLike | None = None,
    **options: Any,
) -> KnowledgeBase:
    """Mine a knowledge base from a DataFrame or a file. The `target` column holds the decisions; by default the last.

    `options` are `algorithm`, `exact`, `max_rules`, `weight`, `ignore`, `seed` and the other fields of Settings, and
    the algorithm's own. `start_from` holds an expert's rules to mine around. `artifacts` names a folder for the
    algorithm's working tables.
    """
    start = None if start_from is None else loaded(start_from)
    if artifacts is not None:
        make_folder(artifacts)
    mining = mining_run(cases, Settings.of(target=target, **options), start=start)
    if artifacts is not None:
        save_artifacts(mining, artifacts, cases)
    return mining.kb


def mining_run(
    cases: pd.DataFrame | PathLike, settings: Settings, format: Format | None = None, start: KnowledgeBase | None = None
) -> Mining:
    return run(cases, settings, format) if start is None else mined_around(start, cases, settings, format)
