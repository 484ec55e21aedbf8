"""Dead sensors and slipped decimal points, on held-out cases of the accuracy tables."""

import logging
import warnings
from collections import Counter

import numpy as np
import pandas as pd

import roughexpert as rx
from harness import arguments, verdict

FOLDS = 5


def main_column(kb: rx.KnowledgeBase, training: pd.DataFrame) -> str | None:
    """Of the columns that are never empty in training, the one that the rules lean on most."""
    use: Counter[str] = Counter()
    for rule in kb.rules:
        for condition in rule.conditions:
            for name in kb.attributes[condition.attribute].inputs or (condition.attribute,):
                use[name] += (rule.support or 0) * (rule.weight or 1) * training[name].notna().all()
    return max(+use, key=use.__getitem__, default=None)


def fold_counts(training: pd.DataFrame, test: pd.DataFrame) -> Counter[str]:
    kb, cases, truth = rx.mine(training), test.iloc[:, :-1], test.iloc[:, -1].astype(str)
    engine, column = rx.Engine(kb), main_column(kb, training)
    whole, dead = engine.predict(cases), engine.predict(cases.assign(**{column: np.nan}) if column else cases)
    counts = Counter(
        cases=len(cases),
        doubtful=(whole["status"] == "doubtful").sum(),
        right=(dead["decision"].astype(str) == truth).sum(),
        confidence=dead["confidence"].sum(),
    )
    for attribute in (engine.program.scales[a].attribute for a in engine.program.measured):
        for factor in (10, 0.1) if attribute.type == "number" else ():
            slipped = engine.predict(cases.assign(**{attribute.name: cases[attribute.name] * factor}))
            changed = slipped["status"][slipped["decision"] != whole["decision"]]
            counts.update(slips=len(changed), caught=(changed == "doubtful").sum())
    return counts


def main() -> None:
    logging.getLogger("roughexpert").setLevel(logging.ERROR)
    warnings.simplefilter("ignore", rx.EvidenceWarning)
    totals = {}
    for path in sorted(arguments(__doc__).parse_args().data.glob("accuracy/*.csv")):
        table = pd.read_csv(path, keep_default_na=False, na_values=[""])
        fold = table.iloc[:, -1].argsort(kind="stable").argsort() % FOLDS
        totals[path.stem] = sum((fold_counts(table[fold != k], table[fold == k]) for k in range(FOLDS)), Counter())
    counts = pd.DataFrame(totals).T.fillna(0)
    shares = counts[["right", "confidence", "doubtful"]].div(counts["cases"], axis=0)
    shares["caught"] = counts["caught"] / counts["slips"]
    print(shares.round(3).to_string(na_rep=""))
    right, confidence, doubtful, caught = shares.mean()
    verdict("Accuracy with the main column emptied", right, at_least=0.8)
    verdict("Distance of the mean confidence from that", abs(confidence - right), at_most=0.03)
    verdict("Ordinary cases that are doubtful, in percent", 100 * doubtful, at_most=2)
    verdict("Slips that are doubtful, in percent, by table", 100 * caught, at_least=85)
    verdict("The same, of all slips", 100 * counts["caught"].sum() / counts["slips"].sum(), at_least=85)


if __name__ == "__main__":
    main()
