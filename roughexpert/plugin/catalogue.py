"""The installed plugins, described as plain data."""

from typing import Any

from roughexpert.plugin.options import NoOptions, declared
from roughexpert.plugin.registry import DEFAULT_ALGORITHM, registry


def catalogue() -> dict[str, list[dict[str, Any]]]:
    """The algorithms, discretizers and exporters with their options, and the plugins that have a problem."""
    found = registry()
    return {
        "algorithms": [
            _entry(item) | {"default": name == DEFAULT_ALGORITHM, "variant": item.variant}
            for name, item in found.algorithms.items()
        ],
        "discretizers": [_entry(item) for item in found.discretizers.values()],
        "exporters": [_entry(item) for item in found.exporters.values()],
        "problems": [{"plugin": plugin, "problem": problem} for plugin, problem in found.problems],
    }


def _entry(item: Any) -> dict[str, Any]:
    options = [
        {"name": option.name, "type": option.type, "default": option.default, "help": option.help}
        for option in declared(getattr(item, "options", NoOptions))
    ]
    return {"name": item.name, "summary": (item.__doc__ or "").strip().partition("\n")[0], "options": options}
