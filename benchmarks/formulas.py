"""What the discovery of formulas gains where there is physics, what it does elsewhere, and the time that it takes."""

import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

import roughexpert as rx
from accuracy import folds, validated
from harness import arguments, geometric_mean, table, table_path, verdict
from roughexpert.runtime.messages import muted
from scale import ALGORITHMS, MILLION, plant

MODES = ["HDF", "PWF", "OSF"]
DOCUMENTED = {
    "`Process temperature [K]` - `Air temperature [K]`",
    "`Rotational speed [rpm]` * `Torque [Nm]`",
    "`Torque [Nm]` * `Tool wear [min]`",
}


def formulas_of(kb: rx.KnowledgeBase) -> set[str]:
    return {attribute.formula for attribute in kb.attributes.values() if attribute.formula}


def milling_machine(data: Path) -> None:
    cases = table(data, "ai4i")
    found = validated(cases)
    verdict("ai4i, accuracy", found["accuracy"], at_least=0.992)
    verdict("ai4i, rules", found["rules"], at_most=10)
    verdict("ai4i, formulas missed or added", len(formulas_of(rx.mine(cases)) ^ DOCUMENTED), at_most=0)
    raw = rx.read_table(table_path(data, "ai4i-raw")).drop(columns=["Machine failure", "TWF", "RNF"])
    tests = [folds(raw) == fold for fold in range(5)]
    said = pd.concat([rx.Engine(rx.mine(raw[~test], target=MODES)).predict(raw[test]) for test in tests]).sort_index()
    for mode in MODES:
        alarm, failure = said[mode, "decision"].astype(bool), raw[mode].astype(bool)
        verdict(f"ai4i, {mode}, recall", alarm[failure].mean(), at_least=0.95)
        verdict(f"ai4i, {mode}, precision", failure[alarm].mean(), at_least=0.95)


def transformers(path: Path) -> None:
    cases = rx.read_table(path)
    found, without = validated(cases), validated(cases, formulas=False)
    print(f"transformer gases without formulas: {without['accuracy']:.4f} in {without['rules']:.1f} rules")
    verdict("transformer gases, accuracy", found["accuracy"], at_least=0.8)
    verdict("transformer gases, rules", found["rules"], at_most=25)


def elsewhere(tables: dict[str, pd.DataFrame]) -> None:
    gains = pd.Series(
        {name: validated(t)["accuracy"] - validated(t, formulas=False)["accuracy"] for name, t in tables.items()}
    )
    print(gains[gains != 0].round(4).to_string())
    verdict("mean gain in accuracy", gains.mean(), at_least=0)
    verdict("tables that lose over 0.015", (gains < -0.015).sum(), at_most=1)


def luck() -> None:
    kept = 0
    for seed in range(300):
        random = np.random.default_rng(seed)
        rows, noise = random.choice([60, 200, 1000, 4000]), random.choice([0, 0.1, 0.5])
        cases = pd.DataFrame(random.lognormal(size=(rows, 8)).round(2)).add_prefix("x")
        kept += bool(formulas_of(rx.mine(cases.assign(fault=(cases.x0 > 1.5) ^ (random.random(rows) < noise)))))
    verdict("of 300 tables of noise or of one threshold, those that keep a formula", kept, at_most=0)


def slowdown(cases: pd.DataFrame, runs: int = 3, **options: object) -> float:
    """The processor time of mining with discovery, over that without."""

    def seconds(formulas: bool) -> float:
        start = time.process_time()
        rx.mine(cases, formulas=formulas, **options)
        return time.process_time() - start

    return min(seconds(True) for _ in range(runs)) / min(seconds(False) for _ in range(runs))


def speed(tables: dict[str, pd.DataFrame]) -> None:
    for algorithm in ALGORITHMS:
        ratios = pd.Series({name: slowdown(cases, algorithm=algorithm) for name, cases in tables.items()})
        print(f"{algorithm}: time with ÷ without, geometric mean {geometric_mean(ratios):.2f}")
        verdict(f"{algorithm}: the same at its worst, on {ratios.idxmax()}", ratios.max(), at_most=2)
    verdict("the same on 2,000 columns", slowdown(plant(2000, numbers=1990, categories=10), 1), at_most=2)
    verdict("the same on a million rows", slowdown(plant(MILLION), 1), at_most=2)


def main() -> None:
    warnings.simplefilter("ignore", rx.EvidenceWarning)
    parser = arguments(__doc__)
    parser.add_argument(
        "--gases", type=Path, help="dataset_(589).xlsx, of github.com/alan-456/transformer-fault-dataset"
    )
    given = parser.parse_args()
    tables = {path.stem: table(given.data, path.stem) for path in sorted(given.data.glob("accuracy/*.csv"))}
    with muted():
        milling_machine(given.data)
        if given.gases:
            transformers(given.gases)
        elsewhere(tables)
        luck()
        speed({name: cases for name, cases in tables.items() if cases.select_dtypes("number").shape[1] > 2})


if __name__ == "__main__":
    main()
