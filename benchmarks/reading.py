"""`read_table` against `pandas.read_csv`, on clean files of 100,000 rows and more and on their German form.

pandas is told the separator and the decimal mark, and `read_table` is not. It uses one core where Arrow uses all, so
the processor time is printed beside the wall time.
"""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd

from harness import arguments, geometric_mean, seconds, table, verdict
from roughexpert.runtime.messages import muted
from roughexpert.tables.reading import read_table

COPIES = {"shuttle": 10, "letter": 10, "ai4i": 30, "wdbc": 200, "mushroom": 30, "hypothyroid": 50, "german": 200}
FORMS = {"clean": ({}, 1), "semicolons and decimal commas": ({"sep": ";", "decimal": ","}, 3)}


def times(job: Callable[[], object]) -> tuple[float, float]:
    """The shortest wall time, and the mean processor time."""
    job()
    start = time.process_time()
    return seconds(job, runs=7, warm_up=False), (time.process_time() - start) / 7


def main() -> None:
    data = arguments(__doc__).parse_args().data
    with tempfile.TemporaryDirectory() as folder, muted():
        path = Path(folder, "cases.csv")
        for form, (dialect, target) in FORMS.items():
            ratios = []
            for name, copies in COPIES.items():
                pd.concat([table(data, name)] * copies).to_csv(path, index=False, **dialect)
                ours, theirs = times(partial(read_table, path)), times(partial(pd.read_csv, path, **dialect))
                ratios.append(ours[0] / theirs[0])
                print(
                    f"        {name} x {copies}: {ours[0]:.3f} s against {theirs[0]:.3f} s; "
                    f"processor time {ours[1]:.3f} s against {theirs[1]:.3f} s"
                )
            verdict(f"{form}: our time over pandas'", geometric_mean(ratios), at_most=target)


if __name__ == "__main__":
    main()
