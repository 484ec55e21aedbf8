"""The algorithm that some settings name, and its options."""

from typing import Any

from roughexpert.mining.settings import KEYWORDS, Settings
from roughexpert.plugin.algorithm import Algorithm
from roughexpert.plugin.options import build, declared
from roughexpert.plugin.registry import registry
from roughexpert.runtime.errors import InputError, nearest


def algorithm_for(settings: Settings) -> Algorithm:
    return registry().algorithm(settings.algorithm)


def options_for(settings: Settings) -> Any:
    """The algorithm's own dataclass. It is told `max_length` if it declares that option."""
    algorithm = algorithm_for(settings)
    known = [item.name for item in declared(algorithm.options)]
    for name in settings.options:
        if name not in known and name in KEYWORDS:
            raise InputError(f"{name} is no option of {algorithm.name}, but of mine itself. See `mine --help`.")
        if name not in known and (close := nearest(name, [*KEYWORDS, *known])) not in (None, *known):
            raise InputError(f"{algorithm.name} has no option {name!r}. Did you mean {close!r}?")
    limit = {"max_length": settings.max_length} if settings.max_length and "max_length" in known else {}
    return build(algorithm.options, {**settings.options, **limit}, algorithm.name)


def form_of(settings: Settings) -> str:
    """Which form of a published algorithm runs, in words; empty if it has only one."""
    return "" if algorithm_for(settings).variant is None else "as published" if settings.exact else "our variant"
