"""Telling the user of `--history` when a table that is mined row by row looks like a log."""

import shlex
from contextlib import suppress
from itertools import product

import numpy as np
import pandas as pd

from roughexpert.knowledge.history import History
from roughexpert.mining.folds import Study
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.messages import note
from roughexpert.tables.logs import Log
from roughexpert.tables.names import among, column_names
from roughexpert.tables.screening import DATE, words_in

FEWEST_READINGS = 4  # of the average machine
RARE = 0.03  # the share of abnormal readings below which they may be the failures themselves
GLANCE, MOST_TRIED = 50_000, 3
_MACHINE_WORDS = frozenset(
    "asset battery device engine equipment machine motor patient pump subject turbine unit vehicle".split()  # noqa: SIM905
)
_TIME_WORDS = frozenset(
    "cycle cycles date datetime day flight hour hours month step time timestamp visit week".split()  # noqa: SIM905
)
_FILLERS = frozenset({"id", "in", "name", "no", "nr", "num", "number", "#"})


def point_to_history(frame: pd.DataFrame, study: Study) -> None:
    """A log has a column of machines and one of times, and no machine has the same time twice."""
    settings, cases = study.settings, study.cases
    if settings.exact or settings.history or (settings.derive and settings.log):
        return
    if settings.log:
        return note("The rules see one reading at a time. To let them see how a machine drifts, add --history.")
    names = [name for name in column_names(frame.columns.tolist()) if name != cases.target.name]
    dated = [name for name, why in cases.set_aside.items() if why == DATE]
    groups = [*among([study.group], names)] if study.group else _named(names, _MACHINE_WORDS)
    times = [*among([settings.time], names)] if settings.time else [*_named(names, _TIME_WORDS), *dated]
    for group, time in product(groups[:MOST_TRIED], times[:MOST_TRIED]):
        with suppress(InputError):
            log = Log.of(frame.iloc[:GLANCE], History(group, time))
            if group != time and len(log.order) >= FEWEST_READINGS * len(log.names):
                options = shlex.join(["--group", group, "--time", time, "--history"])
                is_rare = np.bincount(cases.decision).max() > (1 - RARE) * len(cases.decision)
                ahead = f" If {cases.target.name!r} marks the failures themselves, add a --horizon too." * bool(is_rare)
                return note(f"This looks like a log. To let the rules see each {group} drift, add {options}.{ahead}")
    return None


def _named(names: list[str], words: frozenset[str]) -> list[str]:
    """The names that say just one of these words, as `Unit no` does and `unit price` does not."""
    return [name for name in names if (own := set(words_in(name)) - _FILLERS) and own <= words]
