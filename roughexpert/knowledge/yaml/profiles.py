"""The `profile` section. Counts are one text for each attribute, so that they take few lines and load quickly."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.profile import Distribution, Profile
from roughexpert.knowledge.yaml import fields
from roughexpert.knowledge.yaml.fields import Unfit
from roughexpert.knowledge.yaml.rule_reading import typed

_COUNTS = re.compile(r"[0-9]{1,15}( [0-9]{1,15})*")


def profile_data(profile: Profile) -> dict[str, Any]:
    def entry(item: Distribution) -> dict[str, Any]:
        cases = " / ".join(" ".join(map(str, group)) for group in item.cases)
        return ({"usual": list(item.usual)} if item.usual else {}) | {"bins": list(item.bins), "cases": cases}

    return {"trust": profile.trust, "attributes": {name: entry(item) for name, item in profile.attributes.items()}}


def read_profile(node: object, attributes: Mapping[str, Attribute]) -> Profile | None:
    """An entry is passed over if its attribute has since been renamed, removed or given another type."""
    if not (given := fields.mapping(node, ("profile",), ("trust", "attributes"))):
        return None
    found = {}
    for name, entry in fields.mapping(given.get("attributes"), ("profile", "attributes")).items():
        place = ("profile", "attributes", name)
        entry = fields.mapping(entry, place, ("usual", "bins", "cases"))
        bins = fields.sequence(entry.get("bins"), (*place, "bins"))
        groups = [group.strip() for group in fields.word(entry.get("cases"), (*place, "cases")).split("/")]
        if not all(_COUNTS.fullmatch(group) and group.count(" ") == len(bins) + 1 for group in groups):
            raise Unfit(f"the counts of {name!r} do not fit its bins. Remove `profile`, or run `update`.", place)
        cases = tuple(tuple(map(int, group.split())) for group in groups)
        usual = fields.ends(entry.get("usual"), (*place, "usual"), open_ended=False)
        with suppress(KeyError, Unfit):
            found[str(name)] = Distribution(tuple(typed(attributes[name].type, x, place) for x in bins), cases, usual)
    if len({len(item.cases) for item in found.values()}) > 1:
        raise Unfit("the attributes differ in their groups. Remove `profile`, or run `update`.", ("profile",))
    return Profile(fields.real(given.get("trust"), ("profile", "trust"), 0, 1), found) if found else None
