"""The installed plugins. One that is broken is recorded, and stops nothing else."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any, TypeVar

import pluggy

from roughexpert.plugin import hooks
from roughexpert.plugin.algorithm import Algorithm
from roughexpert.plugin.exporter import Exporter
from roughexpert.plugin.options import NoOptions, declared
from roughexpert.runtime.errors import InputError, suggestion
from roughexpert.tables.discretizers import BUILT_IN, Discretizer

GROUP = "roughexpert"
DEFAULT_ALGORITHM = "compact"
T = TypeVar("T")


@dataclass(frozen=True)
class Registry:
    """What the plugins offer, by name. `problems` pairs an entry point's name with what is wrong with it."""

    algorithms: dict[str, Algorithm] = field(default_factory=dict)
    discretizers: dict[str, Discretizer] = field(default_factory=dict)
    exporters: dict[str, Exporter] = field(default_factory=dict)
    problems: list[tuple[str, str]] = field(default_factory=list)

    def algorithm(self, name: str) -> Algorithm:
        return self._find("algorithm", self.algorithms, name)

    def discretizer(self, name: str) -> Discretizer:
        return self._find("discretizer", self.discretizers, name)

    def exporter(self, name: str) -> Exporter:
        return self._find("export format", self.exporters, name)

    def _find(self, kind: str, offered: Mapping[str, T], name: str) -> T:
        for known, item in offered.items():
            if _key(known) == _key(name):
                return item
        for plugin, problem in self.problems:
            if _key(plugin) == _key(name):
                raise InputError(f"The plugin {plugin} {problem}")
        broken = " Some plugins are broken; `roughexpert plugins` says why." * bool(self.problems)
        raise InputError(f"There is no {kind} called {name!r}. {suggestion(str(name), offered)}{broken}")


@cache
def registry() -> Registry:
    return discover(entry_points(group=GROUP))


def discover(points: Iterable[EntryPoint]) -> Registry:
    """Load these entry points. Those of this distribution go first, so that no other can take their names."""
    manager, found = pluggy.PluginManager(GROUP), Registry(discretizers={item.name: item for item in BUILT_IN})
    manager.add_hookspecs(hooks)
    kinds: dict[str, tuple[type, dict[str, Any]]] = {
        "roughexpert_algorithms": (Algorithm, found.algorithms),
        "roughexpert_discretizers": (Discretizer, found.discretizers),
        "roughexpert_exporters": (Exporter, found.exporters),
    }
    for point in sorted(points, key=lambda point: (getattr(point.dist, "name", "") != GROUP, point.name, point.value)):
        try:
            plugin = point.load()
            manager.register(plugin, f"{point.name} = {point.value}")
            if not (callers := manager.get_hookcallers(plugin)):
                raise TypeError("it has no function marked @hookimpl")
            for caller in callers:
                if caller.name not in kinds:
                    if all(hook.optionalhook for hook in caller.get_hookimpls() if hook.plugin is plugin):
                        continue  # a hook of another version
                    raise TypeError(f"there is no hook {caller.name}. {suggestion(caller.name, kinds)}")
                others = manager.get_plugins() - {plugin}
                for offers in manager.subset_hook_caller(caller.name, others)():
                    found.problems.extend((point.name, clash) for clash in _admit(offers, *kinds[caller.name]))
        except (Exception, SystemExit) as error:
            found.problems.append((point.name, f"failed to load: {type(error).__name__}: {error}"))
    return found


def _admit(offers: Iterable[Any], kind: type, offered: dict[str, Any]) -> list[str]:
    """Add the offers whose names are free, and describe the others."""
    clashes = []
    for item in offers:
        if not isinstance(item, kind) or not isinstance(getattr(item, "name", None), str):
            raise TypeError(f"{item!r:.80} is not an instance of {kind.__name__} with a name")
        declared(getattr(item, "options", NoOptions))
        name = item.name  # type: ignore[attr-defined]
        if _key(name) in map(_key, offered):
            clashes.append(f"offers the {kind.__name__.lower()} {name!r}, but that name is already in use.")
        else:
            offered[name] = item
    return clashes


def _key(name: object) -> str:
    return str(name).casefold().replace("_", "-")
