"""What an algorithm is given and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

import pandas as pd

from roughexpert.knowledge.schemes import BEST, SCHEMES, Scheme
from roughexpert.plugin.options import NoOptions
from roughexpert.runtime.kernels import Floats
from roughexpert.scorecard.requirements import NO_REQUIREMENTS, Requirements
from roughexpert.scorecard.rules import RuleSet
from roughexpert.tables.table import Table


@dataclass(frozen=True, eq=False)
class Brief:
    """What the user asked of whichever algorithm runs.

    The core enforces `max_rules` afterwards, so an algorithm may ignore it. Without `negations`, a set of categories
    is written out in full, never as `not`. `attribute_costs[a]` is the price of measuring attribute a relative to the
    table's mean price, or None if all are alike. `costs[k]` is what it costs to miss class k, or None likewise: the
    engine shifts its decisions by these, so an algorithm need heed them only if it would otherwise pass over a class.
    The core also drops each rule that misses the `requirements`; a search that heeds them finds better ones.
    """

    exact: bool = False
    seed: int = 0
    max_rules: int | None = None
    negations: bool = True
    attribute_costs: Floats | None = None
    costs: Floats | None = None
    requirements: Requirements = NO_REQUIREMENTS


@dataclass(frozen=True, eq=False)
class Proposal:
    """An algorithm's rules. The core counts their support, confidence and coverage itself.

    - `default`: the class for cases that no rule matches. None leaves it to the core.
    - `base`: each class's base score, for `resolve="score"`.
    - `selected`: the rules are final. Otherwise they are candidates, and outside exact mode the core keeps and weighs
      those that earn their place.
    - `calibrated`: the scores already give honest probabilities, so the core need not cross-validate to fit them.
    - `findings`: what the algorithm has to show, by title, as a page or so of nested lists, dicts, text and numbers.
      They are saved in the knowledge base and shown in its report.
    - `artifacts`: what `--artifacts` saves, by file name. Each is built only then: a DataFrame for CSV, or text.
    """

    rules: RuleSet
    resolve: str = BEST.name
    default: int | None = None
    base: Floats | None = None
    selected: bool = False
    calibrated: bool = False
    findings: Mapping[str, Any] = field(default_factory=dict)
    artifacts: Mapping[str, Callable[[], pd.DataFrame | str]] = field(default_factory=dict)

    @property
    def scheme(self) -> Scheme:
        return SCHEMES[self.resolve]


class Algorithm(ABC):
    """A way to mine rules. The first line of a subclass's docstring is its summary in `roughexpert plugins`."""

    name: ClassVar[str]
    options: ClassVar[type] = NoOptions
    variant: ClassVar[str | None] = None
    """How the algorithm departs from its publication outside exact mode, if it does."""

    discretizer: ClassVar[str] = "mdl"
    """How numbers are cut unless the user says otherwise."""
    sample: ClassVar[int] = 100_000
    """Outside exact mode, a larger table is sampled down to about this many rows for the search."""

    @abstractmethod
    def propose(self, table: Table, options: Any, brief: Brief) -> Proposal:
        """Mine the table. The same table, options and brief must give the same proposal."""

    def resume(self, table: Table, options: Any, brief: Brief, previous: Proposal) -> Proposal | None:
        """Optional, for `update`: carry on from the rules that still hold and the stored findings.

        `previous` is coded for `table`. Return None to let the core mine what those rules do not explain.
        """
        return None
