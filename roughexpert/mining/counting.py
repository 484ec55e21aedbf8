"""Counting rules on all the cases, a block at a time."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from roughexpert.knowledge.scale import Scale
from roughexpert.runtime.messages import muted, progress
from roughexpert.scorecard.matching import Measures, count
from roughexpert.scorecard.rules import RuleSet
from roughexpert.tables.cases import Cases
from roughexpert.tables.encoding import code_cells

STEP = 1 << 17


def count_cases(cases: Cases, scales: Sequence[Scale], rules: RuleSet) -> Measures:
    """Count rules that are coded on `scales`."""
    used = sorted({rules.terms[t][0] for t in np.unique(rules.items).tolist()})
    place = {a: i for i, a in enumerate(used)}
    rules = replace(rules, terms=[(place[a], runs) if a in place else (0, ()) for a, runs in rules.terms])
    total = None
    for start in range(0, max(1, len(cases.decision)), STEP):
        progress("Counting cases", start, len(cases.decision))
        rows = slice(start, start + STEP)
        codes = np.empty((len(used), len(cases.decision[rows])), np.int32)
        for own, a in zip(codes, used, strict=True):
            code_cells(cases.columns[a].cells[rows], scales[a], own)
        with muted():
            part = count(codes, cases.decision[rows], cases.weight[rows], len(cases.target.values), rules)
        total = part if total is None else total + part
    assert total is not None
    return total
