"""The paper's form of the result: one row per rule, with * for each dropped value."""

import numpy as np
import pandas as pd

from roughexpert.plugin import RuleSet, Table, measure

DROPPED = "*"


def value_table(table: Table, rules: RuleSet) -> pd.DataFrame:
    """The attributes, the decision, and each rule's support, confidence, lift and coverage."""
    texts = [table.scales[a].condition(runs).predicate for a, runs in rules.terms]
    words = np.array([f'"{text}"' if text == DROPPED else text for text in texts], object)
    attribute = np.array([a for a, _ in rules.terms], np.int64)
    cells = np.full((len(rules), len(table.scales)), DROPPED, object)
    cells[np.repeat(np.arange(len(rules)), rules.lengths), attribute[rules.items]] = words[rules.items]
    counted = measure(table, rules)
    figures = {
        "support": counted.support,
        "confidence": counted.confidence,
        "lift": counted.confidence * counted.cases.sum() / counted.cases[rules.decision],
        "coverage": counted.coverage,
    }
    decision = pd.Series(np.array(table.classes, object)[rules.decision], name=table.target.name)
    return pd.concat([pd.DataFrame(cells, columns=table.names, dtype=object), decision, pd.DataFrame(figures)], axis=1)
