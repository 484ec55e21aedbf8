"""What can be known about a case."""

from dataclasses import dataclass
from typing import Literal

from roughexpert.knowledge.values import Value

Kind = Literal["number", "category", "boolean"]


@dataclass(frozen=True)
class Attribute:
    """One thing that can be known about a case.

    `values` lists a category's labels, False and True for a boolean, and for a number the values that rules may
    conclude, if any. `range` is what training saw of a number. `missing` holds tokens that stand for an empty cell.
    """

    name: str
    type: Kind
    values: tuple[Value, ...] = ()
    ordered: bool = False
    range: tuple[float, float] | None = None
    missing: tuple[str, ...] = ()
