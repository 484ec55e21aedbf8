"""Cross-validated accuracy and size on the accuracy tables, beside the peers' recorded results on the same folds."""

import operator
from collections import defaultdict
from functools import reduce
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import PredefinedSplit, cross_val_predict

import roughexpert as rx
from harness import arguments, as_numbers, geometric_mean, table, verdict
from roughexpert.runtime.messages import muted

PEERS = {
    "forest": "random forest",
    "catboost": "CatBoost",
    "c50": "C5.0",
    "cart": "decision tree",
    "part": "PART",
    "jrip": "JRip",
    "rulekit": "RuleKit",
    "lem2": "LEM2",
}
READ_CASES = 40  # of each fold
MEANS = ["accuracy", "balanced", "brier", "weak", "precision", "read"]
LABELS = {"forest": {"xytext": (-7, -12), "ha": "right"}, "cerfac": {"xytext": (0, 7), "ha": "center"}}
BUNDLED = ["iris", "wine", "breast_cancer", "digits"]
PUBLISHED = {"cerfac": 0.830, "hrr": 0.821, "granularity": 0.822, "rough-tree": 0.831}  # the least accuracy


def folds(cases: pd.DataFrame) -> np.ndarray:
    """Five stratified folds, dealt in the table's own order, as they were for the peers."""
    return (cases.iloc[:, -1].astype(str).rank(method="first").to_numpy(int) - 1) % 5


def readability(kb: rx.KnowledgeBase, test: pd.DataFrame) -> dict[str, float]:
    """A formula adds a condition for each input after its first."""
    tested = [condition.attribute for rule in kb.rules for condition in rule.conditions]
    engine, cases = rx.Engine(kb, matcher="bitset"), test.head(READ_CASES).to_dict("records")
    matched = [(rule, case[kb.decision]) for case in cases for rule in engine.matches(case)]
    return {
        "rules": len(kb.rules),
        "conditions": len(tested) + sum(len(kb.attributes[name].inputs[1:]) for name in set(tested)),
        "weak": np.mean([rule.confidence < 0.6 for rule in kb.rules] or [0]),
        "precision": np.mean([str(rule.decision) == str(truth) for rule, truth in matched]) if matched else np.nan,
        "read": sum(len(rule.conditions) for rule, _ in matched) / len(cases),
    }


def validated(cases: pd.DataFrame, **options: object) -> dict[str, float]:
    tests = [folds(cases) == fold for fold in range(5)]
    mined = [(rx.mine(cases[~test], **options), cases[test]) for test in tests]
    tally = reduce(operator.add, (rx.evaluate(*fold) for fold in mined))
    return {
        "accuracy": tally.accuracy,
        "balanced": tally.balanced_accuracy,
        "brier": tally.brier,
        **pd.DataFrame([readability(*fold) for fold in mined]).mean(),
    }


def surviving(cases: pd.DataFrame) -> float:
    """The share of rules that another seed finds too: one of the same decision that shares 80% of their cases."""
    records, found = cases.head(2_000).to_dict("records"), []
    for seed in (0, 1):
        engine, rows = rx.Engine(kb := rx.mine(cases, seed=seed), matcher="bitset"), defaultdict(set)
        for row, case in enumerate(records):
            for rule in engine.matches(case):
                rows[rule.id].add(row)
        found.append([(rule.decision, rows[rule.id]) for rule in kb.rules])
    return np.mean(
        [any(k == j and len(a & b) >= 0.8 * len(a | b) for j, b in found[1]) for k, a in found[0]] or [np.nan]
    )


def elsewhere(data: Path) -> None:
    """The default beside a forest that is fitted here, on tables outside the accuracy set."""
    bundled = {name: getattr(datasets, f"load_{name}")(as_frame=True).frame for name in BUNDLED}
    for name, cases in (
        bundled | {path.stem: table(data, path.stem) for path in sorted(data.glob("speed/*.csv"))}
    ).items():
        forest, numbers, truth = (
            RandomForestClassifier(random_state=0),
            as_numbers(cases.iloc[:, :-1]),
            cases.iloc[:, -1],
        )
        theirs = (cross_val_predict(forest, numbers, truth, cv=PredefinedSplit(folds(cases))) == truth).mean()
        ours = validated(cases)
        print(f"{name:14} ours {ours['accuracy']:.3f} with {ours['rules']:.0f} rules, forest {theirs:.3f}", flush=True)


def over_tables(rows: pd.DataFrame) -> pd.Series:
    sizes = rows[["rules", "conditions"]].clip(lower=1).apply(geometric_mean)
    return pd.concat([rows.filter(MEANS).mean(), sizes, pd.Series({"tables": len(rows)})])


def plot(results: pd.DataFrame, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.5, 4.2), dpi=130, layout="constrained")
    axes = figure.subplots()
    results = results[results["tables"] == results["tables"].max()]
    points = results.assign(accuracy=100 * results["accuracy"])[["rules", "accuracy"]]
    curve = points.loc[["JRip's size", "compact"]]
    axes.plot(
        *curve.T.to_numpy(), "o-", color="#0b63ce", label="roughexpert, default algorithm (also with --max-rules)"
    )
    axes.plot(
        *points.loc[list(PUBLISHED)].T.to_numpy(),
        "o",
        color="#0b63ce",
        fillstyle="none",
        label="roughexpert, rough-set algorithms",
    )
    peers = points[points.index.isin(PEERS)]
    axes.plot(*peers.T.to_numpy(), "s", color="#666666", label="other learners")
    axes.axhline(points["accuracy"]["forest"], color="#bbbbbb", linestyle=":", zorder=0)
    for name in ["compact", *PUBLISHED, *peers.index]:
        side = LABELS.get(name, {"xytext": (7, -3)})
        axes.annotate(PEERS.get(name, name), points.loc[name].tolist(), textcoords="offset points", fontsize=9, **side)
    axes.set(xscale="log", xlabel="rules or leaves (geometric mean)", ylabel="mean accuracy on held-out cases, %")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="center right", fontsize=9)
    figure.savefig(path)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--plot", type=Path, help="draw accuracy against size in this file")
    given = parser.parse_args()
    peers = pd.read_csv(given.data / "peers.csv", index_col=["peer", "table"])
    tables = {path.stem: table(given.data, path.stem) for path in sorted(given.data.glob("accuracy/*.csv"))}
    runs = {name: lambda _, name=name: {"algorithm": name} for name in ["compact", *PUBLISHED]}
    runs["JRip's size"] = lambda name: {"max_rules": max(1, round(peers["rules"]["jrip", name]))}
    runs["reshuffled"] = lambda _: {}
    shuffled = {name: cases.sample(frac=1, random_state=7) for name, cases in tables.items()}
    with muted():
        ours = {
            run: pd.DataFrame(
                [
                    validated(cases, **options(name))
                    for name, cases in (shuffled if run == "reshuffled" else tables).items()
                ]
            )
            for run, options in runs.items()
        }
    results = pd.DataFrame(
        {name: over_tables(rows) for name, rows in (ours | dict(list(peers.groupby("peer")))).items()}
    ).T
    print(results.round(4).to_string())
    accuracy, default = results["accuracy"], results.loc["compact"]
    for figure, least in {"accuracy": 0.855, "balanced": 0.8, "precision": 0.8}.items():
        verdict(f"default: {figure}", default[figure], at_least=least)
    for figure, most in {"brier": 0.211, "rules": 15, "conditions": 42, "weak": 0, "read": 7.5}.items():
        verdict(f"default: {figure}", default[figure], at_most=most)
    verdict("at JRip's size: lead over it", accuracy["JRip's size"] - accuracy["jrip"], at_least=0.015)
    for name, least in PUBLISHED.items():
        verdict(f"{name}: accuracy", accuracy[name], at_least=least)
        verdict(f"{name}: weak", results["weak"][name], at_most=0)
    with muted():
        verdict("rules that survive a change of seed", np.nanmean([*map(surviving, tables.values())]), at_least=0.6)
    if given.plot:
        plot(results, given.plot)
    with muted():
        elsewhere(given.data)


if __name__ == "__main__":
    main()
