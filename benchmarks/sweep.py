"""Seconds for every public Python call and every command, on a small table and on four awkward large ones.

`compare` takes as long as all the rest, so it runs only with `--only compare`.
"""

import contextlib
import io
import os
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

import roughexpert as rx
from harness import arguments
from roughexpert.cli import run
from roughexpert.runtime.messages import muted
from roughexpert.sklearn import RuleClassifier
from scale import ALGORITHMS, plant


def many_classes(scale: float) -> pd.DataFrame:
    cases = plant(round(20_000 * scale))
    cell = sum(
        pd.qcut(cases[f"x{a}"].fillna(0), parts, labels=False) * step for a, parts, step in [(0, 10, 1), (1, 10, 10)]
    )
    return cases.assign(fault=[f"fault {number}" for number in cell])


def many_categories(scale: float) -> pd.DataFrame:
    cases = plant(round(50_000 * scale))
    part = np.random.default_rng(1).integers(2000, size=(3, len(cases)))
    parts = {name: [f"{name} {number}" for number in part[a]] for a, name in enumerate(("part", "batch", "site"))}
    return pd.DataFrame(parts).join(cases.assign(fault=cases["fault"].mask(part[0] % 7 == 0, "batch")))


def mostly_missing(scale: float) -> pd.DataFrame:
    cases = plant(round(50_000 * scale), numbers=30, categories=20)
    return cases.mask(np.random.default_rng(2).random(cases.shape) < 0.8).assign(fault=cases["fault"])


TABLES = {
    "small": lambda _: plant(300),
    "100 classes": many_classes,
    "2,000 categories": many_categories,
    "80% missing": mostly_missing,
    "2,000 columns": lambda _: plant(500, numbers=1200, categories=800),
}
COMMANDS = [
    "mine cases.csv -o mined.yaml --force",
    "show kb.yaml",
    "diagnose kb.yaml cases.csv -o out.csv --force",
    "diagnose kb.yaml cases.csv --json",
    "diagnose kb.yaml cases.csv --explain",
    "evaluate kb.yaml cases.csv",
    "compare cases.csv",
    "reducts cases.csv --method granularity",
    "reducts cases.csv",
    "check kb.yaml",
    "check kb.yaml cases.csv",
    "diff kb.yaml hrr.yaml cases.csv",
    "update kb.yaml cases.csv -o updated.yaml --force",
    "report kb.yaml --table cases.csv -o report.html",
    *(f"export kb.yaml --to {name}" for name in ("markdown", "csv", "sql", "clips")),
    "export kb.yaml --to xlsx -o rules.xlsx --force",
    "import rules.xlsx -o imported.yaml --force",
]


def command(line: str) -> None:
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()) as errors:
        if run(line.split()) == 2:
            raise RuntimeError(errors.getvalue())


def consult(kb: rx.KnowledgeBase, case: dict[str, object]) -> None:
    consultation, answers = rx.Consultation(kb), {}
    while (question := consultation.assess(answers).question) is not None:
        answers[question.attribute] = case[question.attribute]


def jobs(cases: pd.DataFrame) -> dict[str, Callable[[], object]]:
    cases.to_csv("cases.csv", index=False)
    kb, rows = rx.mine(cases[: len(cases) * 4 // 5]), cases[:100].to_dict("records")
    kb.save("kb.yaml")
    rx.mine(cases, algorithm="hrr").save("hrr.yaml")
    command("export kb.yaml --to xlsx -o rules.xlsx --force")
    engine = rx.Engine(kb)
    return {
        "read_table": lambda: rx.read_table("cases.csv"),
        **{f"mine, {name}": lambda name=name: rx.mine(cases, algorithm=name) for name in ALGORITHMS},
        "save and load": lambda: (kb.save("kb.yaml"), rx.load("kb.yaml")),
        "Engine.diagnose, 100 cases": lambda: [engine.diagnose(row) for row in rows],
        "Engine.predict": lambda: engine.predict(cases),
        "Engine.probabilities": lambda: engine.probabilities(cases),
        "Diagnosis.explain, 100 cases": lambda: [engine.diagnose(row).explain() for row in rows],
        "evaluate": lambda: rx.evaluate(kb, cases),
        "reducts, one": lambda: rx.reducts(cases, method="granularity"),
        "update": lambda: rx.update(kb, cases),
        "a whole consultation": lambda: consult(kb, rows[0]),
        "RuleClassifier.fit": lambda: RuleClassifier().fit(cases.drop(columns="fault"), cases["fault"]),
    } | {f"$ {line}": lambda line=line: command(line) for line in COMMANDS}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--only", default="", help="just the jobs whose names hold this text")
    parser.add_argument("--scale", type=float, default=0.1, help="of the long tables' 20,000 or 50,000 rows")
    given, times = parser.parse_args(), {}
    with tempfile.TemporaryDirectory() as scratch, muted():
        warnings.simplefilter("ignore", rx.EvidenceWarning)
        os.chdir(scratch)
        for title, make in [("warm-up", TABLES["small"]), *TABLES.items()]:
            for name, job in jobs(make(given.scale)).items():
                if given.only in name and (given.only or "compare" not in name):
                    start = time.perf_counter()
                    job()
                    times.setdefault(name, {})[title] = time.perf_counter() - start
        os.chdir(Path(scratch).parent)
    print(pd.DataFrame(times).T[list(TABLES)].round(3).to_string())


if __name__ == "__main__":
    main()
