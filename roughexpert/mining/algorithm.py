"""The algorithm that some settings name, and its options."""

from typing import Any

from roughexpert.mining.settings import KEYWORDS, Settings
from roughexpert.plugin.algorithm import Algorithm
from roughexpert.plugin.options import build, declared
from roughexpert.plugin.registry import registry
from roughexpert.runtime.errors import InputError, nearest

LIMITS = ("max_length", "min_confidence", "min_support")


def algorithm_for(settings: Settings) -> Algorithm:
    return registry().algorithm(settings.algorithm)


def options_for(settings: Settings) -> Any:
    """The algorithm's own dataclass. It is told each of the user's LIMITS that it declares as an option."""
    algorithm = algorithm_for(settings)
    known = [item.name for item in declared(algorithm.options)]
    for name in settings.options:
        if name not in known and name in KEYWORDS:
            raise InputError(f"{name} is no option of {algorithm.name}, but of mine itself. See `mine --help`.")
        if name not in known and (close := nearest(name, [*KEYWORDS, *known])) not in (None, *known):
            raise InputError(f"{algorithm.name} has no option {name!r}. Did you mean {close!r}?")
    return build(algorithm.options, {**settings.options, **limits_told(settings)}, algorithm.name)


def limits_told(settings: Settings) -> dict[str, Any]:
    """The limits that the user gave and that the algorithm has an option for."""
    known = {item.name for item in declared(algorithm_for(settings).options)}
    return {name: value for name in LIMITS if name in known and (value := getattr(settings, name)) is not None}


def form_of(settings: Settings) -> str:
    """Which form of a published algorithm runs, in words; empty if it has only one."""
    return "" if algorithm_for(settings).variant is None else "as published" if settings.exact else "our variant"
