"""The order in which concluded attributes are worked out."""

from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from roughexpert.knowledge.rules import Rule
from roughexpert.runtime.errors import InputError


class CircularRules(InputError):
    """Rules that depend on their own conclusions."""

    def __init__(self, rules: list[Rule], attributes: list[str]) -> None:
        super().__init__(
            f"the rules {', '.join(rule.id for rule in rules)} form a cycle: {' -> '.join(attributes)}. "
            "No attribute may depend on itself; remove one of these rules or switch it off."
        )
        self.rules = rules


def chain_order(rules: Iterable[Rule], decisions: Iterable[str]) -> list[str]:
    """The decisions and each other attribute that an enabled rule concludes, after those that it depends on."""
    links: dict[str, dict[str, Rule]] = {name: {} for name in decisions}
    for rule in rules:
        if rule.enabled:
            tested = links.setdefault(rule.attribute, {})
            for condition in rule.conditions:
                tested.setdefault(condition.attribute, rule)
    try:
        return [name for name in TopologicalSorter(links).static_order() if name in links]
    except CycleError as error:
        circle = error.args[1]
        raise CircularRules([links[later][earlier] for earlier, later in pairwise(circle)], circle) from None
