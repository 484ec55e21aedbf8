"""What a knowledge base knows of an attribute that it diagnoses."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.schemes import BEST, Scheme
from roughexpert.knowledge.values import Value


@dataclass(frozen=True)
class Outcome:
    """What is known of one decision.

    `cases` counts its training cases and `unmatched` those of them that no rule matches. `base` is its score before
    any rule fires, and `cost` the relative cost of missing it.
    """

    cases: float | None = None
    unmatched: float | None = None
    base: float = 0.0
    cost: float = 1.0
    advice: str | None = None


@dataclass(frozen=True)
class Calibration:
    """Corrects confidences, as fitted on held-out training cases.

    Under `score` the scores are multiplied by `slope`. Otherwise a confidence's log-odds x become slope·x + shift.
    """

    slope: float = 1.0
    shift: float = 0.0


@dataclass(frozen=True)
class Decision:
    """An attribute that is diagnosed, the scheme that settles its rules' disagreements, and its classes' figures.

    `default` is the class of a case that no rule matches. In a log, any other class is an alarm once it has held for
    `alarm_after` readings in a row.
    """

    attribute: Attribute
    scheme: Scheme = BEST
    default: Value | None = None
    outcomes: Mapping[Value, Outcome] = field(default_factory=dict)
    calibration: Calibration = Calibration()
    alarm_after: int = 1

    @property
    def name(self) -> str:
        return self.attribute.name

    @property
    def classes(self) -> tuple[Value, ...]:
        """The possible decisions, in the order that breaks ties."""
        return self.attribute.values

    @property
    def has_costs(self) -> bool:
        """Whether some classes cost more to miss than others."""
        return len({self.outcome(label).cost for label in self.classes}) > 1

    @property
    def cases(self) -> float:
        """The count of training cases, or 0 if it is not known."""
        return sum(outcome.cases or 0 for outcome in self.outcomes.values())

    @property
    def natural_default(self) -> Value:
        """The class that would cost most to miss when no rule matches; of several, the commonest."""
        outcomes = [self.outcome(label) for label in self.classes]
        if self.scheme.weighted:
            top = max(outcome.base for outcome in outcomes)
            odds = [math.exp(self.calibration.slope * (outcome.base - top)) for outcome in outcomes]
        else:
            unmatched = any(outcome.unmatched for outcome in outcomes)
            odds = [(outcome.unmatched if unmatched else outcome.cases) or 0 for outcome in outcomes]
        losses = [chance * outcome.cost for chance, outcome in zip(odds, outcomes, strict=True)]
        tied = [k for k, loss in enumerate(losses) if loss >= max(losses) * (1 - 1e-5)]  # costs have six digits
        return self.classes[max(tied, key=lambda k: outcomes[k].cases or 0)]

    def outcome(self, label: Value) -> Outcome:
        return self.outcomes.get(label) or _NO_OUTCOME


_NO_OUTCOME = Outcome()
