"""Calling an algorithm, and refusing a proposal that makes no sense."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from roughexpert.knowledge.scale import MISSING, joined
from roughexpert.knowledge.schemes import SCHEMES
from roughexpert.knowledge.values import plain_data
from roughexpert.knowledge.wording import either
from roughexpert.plugin.algorithm import Proposal
from roughexpert.runtime.errors import InputError, PluginError
from roughexpert.runtime.kernels import Ints, Longs, kernel
from roughexpert.scorecard.rules import RuleSet
from roughexpert.tables.table import Table


class Nonsense(Exception):
    """What is wrong with a proposal."""


@contextmanager
def blaming(name: str, kind: str = "algorithm") -> Iterator[None]:
    """Turn whatever goes wrong in a plugin's code into an error that names the plugin."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Nonsense as error:
        raise PluginError(f"The {kind} {name} returned {error}. This is a fault in its plugin.") from None
    except (Exception, SystemExit) as error:
        trace = error.__traceback__
        while trace and trace.tb_next:
            trace = trace.tb_next
        where = f" ({trace.tb_frame.f_code.co_filename}, line {trace.tb_lineno})" if trace else ""
        raise PluginError(f"The {kind} {name} failed: {type(error).__name__}: {error}{where}.") from error


def validated(proposal: object, table: Table) -> Proposal:
    """The proposal with its arrays in the types that kernels take. Kernels check no index, so all are checked here."""
    if not isinstance(proposal, Proposal) or not isinstance(proposal.rules, RuleSet):
        raise Nonsense(f"{proposal!r:.80}, not a Proposal that holds a RuleSet")
    classes, rules = len(table.classes), _validated_rules(proposal.rules, table)
    if proposal.resolve not in list(SCHEMES):
        raise Nonsense(f"the resolution {proposal.resolve!r}, not {either(list(SCHEMES))}")
    if proposal.default is not None and proposal.default not in range(classes):
        raise Nonsense(f"the default {proposal.default!r}, which is not the position of a class")
    scored = proposal.scheme.weighted
    if scored and rules.weight is None and len(rules):
        raise Nonsense(f'resolve="{proposal.resolve}" with rules that have no weights')
    if not all(isinstance(name, str) and callable(make) for name, make in proposal.artifacts.items()):
        raise Nonsense("artifacts that are not functions, by file name")
    base = None if proposal.base is None or not scored else _array(proposal.base, classes, "base scores")
    return replace(
        proposal,
        rules=replace(
            rules, layer=rules.layer if proposal.scheme.ranked else None, weight=rules.weight if scored else None
        ),
        default=None if proposal.default is None else int(proposal.default),
        base=base,
        findings=plain_data(dict(proposal.findings)),
    )


def _validated_rules(rules: RuleSet, table: Table) -> RuleSet:
    for a, runs in rules.terms:
        if a not in range(len(table.scales)):
            raise Nonsense(f"a condition on attribute {a!r}, which the table does not have")
        scale = table.scales[a]
        if not runs or runs[0][0] < 0 or runs[-1][1] >= scale.size or (len(runs) > 1 and runs != joined(runs)):
            raise Nonsense(
                f"a condition on {scale.name!r} with the codes {runs!r:.80}; they run from 0 to {scale.size - 1}"
            )
        if scale.attribute.type == "number" and not scale.symbols and runs[0] == (MISSING, scale.top):
            raise Nonsense(f"a condition on {scale.name!r} that holds for every case")
    count, items = len(rules.decision), len(rules.items)
    rules = RuleSet(
        rules.terms,
        _array(rules.starts, count + 1, "rule boundaries", np.int64, 0, items),
        _array(rules.items, items, "conditions", np.int32, 0, len(rules.terms) - 1),
        _array(rules.decision, count, "decisions", np.int32, 0, len(table.classes) - 1),
        None if rules.layer is None else _array(rules.layer, count, "layers", np.int32, 1, 1e9),
        None if rules.weight is None else _array(rules.weight, count, "weights"),
    )
    owners = np.array([a for a, _ in rules.terms], np.int32)
    if (rule := _first_unfit(rules.starts, rules.items, owners, np.full(len(table.scales), -1, np.int64))) >= 0:
        raise Nonsense(f"a rule, number {rule + 1}, that tests an attribute twice")
    return rules


def _array(
    given: Any, length: int, what: str, dtype: type = np.float64, least: float = -1e100, most: float = 1e100
) -> NDArray[Any]:
    values = np.asarray(given)
    if values.shape != (length,) or (length and values.dtype.kind not in ("iuf" if dtype is np.float64 else "iu")):
        raise Nonsense(f"{what} that are not {length:,} numbers")
    if length and not least <= values.min() <= values.max() <= most:
        raise Nonsense(f"{what} that are not all from {least:g} to {most:g}")
    return np.require(values, dtype, ("C", "W"))


@kernel
def _first_unfit(starts: Longs, items: Ints, owners: Ints, tester: Longs) -> int:
    """The first rule that tests an attribute twice or ends before it starts, or -1. `tester[a]` last tested a."""
    for rule in range(len(starts) - 1):
        if starts[rule + 1] < starts[rule]:
            return rule
        for item in range(starts[rule], starts[rule + 1]):
            if tester[owners[items[item]]] == rule:
                return rule
            tester[owners[items[item]]] = rule
    return -1
