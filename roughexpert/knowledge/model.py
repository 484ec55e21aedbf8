"""The content of a knowledge base, as an immutable value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.history import History
from roughexpert.knowledge.profile import Profile
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.values import Vocabulary
from roughexpert.runtime.errors import InputError, listing, suggestion


@dataclass(frozen=True, repr=False)
class Model:
    """Rules, the attributes that they speak of, and the decisions that they lead to.

    `provenance` says how it was mined, and `findings` holds what the algorithm has to show, both as plain data.
    `focus` names the decision that is meant where none is named; it is not saved.
    """

    decisions: tuple[Decision, ...]
    attributes: Mapping[str, Attribute]
    rules: Sequence[Rule]
    provenance: Mapping[str, Any] = field(default_factory=dict)
    findings: Mapping[str, Any] = field(default_factory=dict)
    profile: Profile | None = None
    history: History | None = None
    focus: str | None = field(default=None, compare=False)

    @property
    def targets(self) -> tuple[Decision, ...]:
        """The decision in focus, or else all."""
        return self.decisions if self.focus is None else (self.target(self.focus),)

    def focused(self, name: str | None) -> Self:
        """The same model, for work that takes one decision at a time. None changes nothing."""
        return self if name is None else replace(self, focus=self.target(name).name)

    def target(self, name: str | None = None) -> Decision:
        """The decision of this name, which may be left out if there is only one or one is in focus."""
        names = [decision.name for decision in self.decisions]
        if name is None and len(self.targets) == 1:
            return self.targets[0]
        if name is None:
            raise InputError(f"The knowledge base has several decisions. Name one as the target: {listing(names)}.")
        if (position := Vocabulary(names).find(name)) is None:
            raise InputError(f"The knowledge base has no decision {name!r}. {suggestion(name, names)}")
        return self.decisions[position]

    def settling(self, name: str) -> Decision:
        """How a concluded attribute is settled. A step of a chain takes the first decision's scheme, and no more."""
        declared = (decision for decision in self.decisions if decision.name == name)
        return next(declared, None) or Decision(self.attributes[name], self.decisions[0].scheme)

    def with_decision(self, decision: Decision) -> Self:
        """The model with this in place of the decision of the same name."""
        decisions = tuple(decision if old.name == decision.name else old for old in self.decisions)
        return replace(self, decisions=decisions, attributes={**self.attributes, decision.name: decision.attribute})
