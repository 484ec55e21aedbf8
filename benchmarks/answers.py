"""`diagnose` on a table: JSON and explanations beside a written table, and the cost of blanks.

The commands run in this process, so start-up, which would bring every ratio nearer to 1, is left out.
"""

import os
import tempfile
import warnings
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path

import numpy as np

import roughexpert as rx
from harness import arguments, one_core, seconds, table, verdict
from roughexpert.cli import run

TABLES = ("ai4i", "hypothyroid", "heart-c", "wdbc", "segment", "soybean", "letter")
ROWS, BLANK_ROWS = 50_000, 10_000


def new_cases(frame, rows):
    """Past cases, each with a fifth of its cells taken from others of its class, so that few rows repeat."""
    random, cases = np.random.default_rng(0), frame.sample(rows, replace=True, random_state=0, ignore_index=True)
    for name in cases.columns[:-1]:
        others = (
            cases[name].groupby(cases.iloc[:, -1]).transform(lambda own: own.sample(frac=1, random_state=random).array)
        )
        cases[name] = cases[name].where(random.random(rows) > 0.2, others)
    return cases


def diagnose(*words):
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        assert run(["diagnose", *map(str, words)]) == 0


def main():
    data, ratios = arguments(__doc__).parse_args().data, []
    one_core()
    warnings.simplefilter("ignore", rx.EvidenceWarning)
    with tempfile.TemporaryDirectory() as folder:
        path, file, out = (Path(folder, name) for name in ("kb.yaml", "cases.csv", "out.csv"))
        for name in TABLES:
            (kb := rx.mine(frame := table(data, name))).save(path)
            (cases := new_cases(frame, ROWS)).to_csv(file, index=False)
            jobs = [partial(diagnose, path, file, *flags) for flags in (["-o", out], ["--json"], ["--explain"])]
            written, json, explained = (seconds(job, runs=2, warm_up=False) for job in jobs)
            ratios.append((json / written, explained / written))
            print(f"{name}: {len(kb.rules)} rules; seconds for {ROWS:,} rows ({cases.duplicated().mean():.0%} repeat):")
            print(f"  -o out.csv {written:.2f}, --json {json:.2f}, --explain {explained:.2f}")
            whole, times = cases[:BLANK_ROWS], []
            chance = np.random.default_rng(0).random(whole.shape)
            for share in (0, 0.01, 0.1):
                taken = seconds(partial(rx.Engine(kb).predict, whole.mask(chance < share)), runs=1, warm_up=False)
                times.append(f"{share:.0%} {1e6 * taken / BLANK_ROWS:.0f}")
            print(f"  predict, µs a row by the share of cells made blank: {', '.join(times)}", flush=True)
    verdict("--json ÷ -o out.csv, at worst", max(json for json, _ in ratios), at_most=3)
    verdict("--explain ÷ -o out.csv, at worst", max(explained for _, explained in ratios), at_most=5)


if __name__ == "__main__":
    main()
