"""Logs: accuracy and alarms on NASA's turbofans, and the speed and memory of windows, mining and watching.

The data folder needs maintenance/turbofan-train.csv and turbofan-test.csv: C-MAPSS FD001, with `state` set to `failing`
in the last 30 cycles before a failure. The other logs are of simulated pumps.
"""

import gc
import runpy
import sys
import tempfile
from functools import partial
from pathlib import Path
from types import FunctionType, ModuleType

import numpy as np
import pandas as pd
from distributed import LocalCluster
from sklearn.metrics import f1_score

import roughexpert as rx
from harness import arguments, seconds, verdict
from roughexpert.knowledge.formulas import parse
from roughexpert.knowledge.history import History
from roughexpert.knowledge.yaml.writing import dumps
from roughexpert.tables.formulas import column_of
from roughexpert.tables.logs import Log
from scale import MILLION, measured

pump_log = runpy.run_path(str(Path(__file__).parents[1] / "knowledge_bases/simulated-pumps/simulate.py"))["pump_log"]
ENGINES = {"target": "state", "group": "unit", "time": "cycle", "history": True}
PUMPS = {"target": "failure", "group": "pump", "time": "date", "horizon": "7d", "history": True}
FOLDS = 5


def turbofan(data: Path) -> None:
    train, test = (data / f"maintenance/turbofan-{part}.csv" for part in ("train", "test"))
    kb, truth = rx.mine(train, **ENGINES), pd.read_csv(test)["state"]
    found = rx.Engine(kb).predict(test)["decision"]
    verdict("turbofan, F1 on the test engines", f1_score(truth == "failing", found == "failing"), at_least=0.87)
    verdict("turbofan, rules", len(kb.rules), at_most=15)

    log, parts = pd.read_csv(train), []
    for fold in range(FOLDS):
        held = log["unit"] % FOLDS == fold
        parts.append(rx.Engine(rx.mine(log[~held], **ENGINES)).predict(log[held].drop(columns="state"))["alarm"])
    alarm, engine = pd.concat(parts).sort_index(), log["unit"]
    ahead = (log.groupby("unit")["cycle"].transform("max") - log["cycle"])[alarm].groupby(engine).max()
    verdict("turbofan folds, failures with an alarm 10 or more cycles ahead", (ahead >= 10).sum(), at_least=98)
    verdict("turbofan folds, engines with an alarm more than 60 cycles ahead", (ahead > 60).sum(), at_most=3)
    print(f"turbofan folds: {(alarm & ~alarm.groupby(engine).shift(fill_value=False)).sum()} separate alarms")


def windows(_data: Path) -> None:
    """Both sides start from a table in order of time, and give each row's value in the table's order."""
    log = pump_log(1_000, 1_000, seed=0)

    def ours(function: str) -> np.ndarray:
        columns = {"x": log["vibration"].to_numpy()}
        return column_of(parse(f"{function}(x, 20)"), columns, Log.of(log, History("pump", "date")))

    def theirs(method: str) -> np.ndarray:
        rolling = log.groupby("pump")["vibration"].rolling(20, min_periods=1)
        return getattr(rolling, method)().droplevel(0).sort_index().to_numpy()

    for function, method in (("mean", "mean"), ("highest", "max"), ("lowest", "min")):
        np.testing.assert_allclose(ours(function), theirs(method), rtol=1e-9)
        ratio = seconds(partial(theirs, method)) / seconds(partial(ours, function))
        verdict(f"{function} on a million rows, pandas' time ÷ ours", ratio, at_least=2)


def write_parts(log: pd.DataFrame, folder: Path, parts: int) -> Path:
    """A file for each period, so that every machine is in all of them."""
    folder.mkdir()
    size = -(-len(log) // parts)
    for part in range(parts):
        log[part * size : (part + 1) * size].to_parquet(folder / f"{part:02}.parquet", index=False)
    return folder


def mining(_data: Path) -> None:
    """Twenty sensors, fourteen of them noise. The time includes the estimate."""
    options = ["-t", "failure", "--group", "pump", "--time", "date", "--horizon", "7d", "--history"]
    with tempfile.TemporaryDirectory() as scratch:
        log, random = pump_log(10_000, 1_000, seed=0), np.random.default_rng(0)
        log = log.assign(**{f"spare_{n}": random.normal(size=len(log)).round(2) for n in range(14)})
        folder = write_parts(log, Path(scratch, "log"), 10)
        assert len(log) == 10 * MILLION
        del log
        measured("mine", write_parts(pump_log(20, 200, seed=0), Path(scratch, "warm"), 1), *options)
        taken, gigabytes = measured("mine", folder, *options, "-o", Path(scratch, "kb.yaml"))
        kb = rx.load(Path(scratch, "kb.yaml"))
    print(f"{len(kb.rules)} rules. On new pumps: {rx.evaluate(kb, pump_log(200, 300, seed=1)).events!r}")
    verdict("a log of ten million rows, seconds to mine", taken, at_most=120)
    verdict("a log of ten million rows, GB", gigabytes, at_most=6)


def size_of(root: object) -> int:
    """The bytes of all the data that an object keeps alive, its engine's caches included."""
    seen, waiting, total = set(), [root], 0
    while waiting:
        if id(item := waiting.pop()) not in seen and not isinstance(item, type | ModuleType):
            seen.add(id(item))
            total += sys.getsizeof(item)
            waiting += (item.__closure__ or ()) if isinstance(item, FunctionType) else gc.get_referents(item)
    return total


def stream(_data: Path) -> None:
    """Memory is compared once the longest window is full, and when twice as many readings have come."""
    kb = rx.mine(pump_log(30, 100, seed=1), **PUMPS)
    longest, machines = 50, 10_000
    monitor, sizes = rx.Monitor(kb), []
    log = pump_log(machines, 2 * longest + 10, seed=0).drop(columns="failure")
    for day, (_, readings) in enumerate(log.groupby("date"), 1):
        for reading in readings.to_dict("records"):
            monitor.diagnose(reading)
        if day in (longest + 5, 2 * longest + 10):
            sizes.append(size_of(monitor) / 2**20)
    print(f"{len(monitor):,} machines: {sizes[0]:.1f} MB, then {sizes[1]:.1f} MB")
    verdict("a monitor's memory after twice the readings ÷ before", sizes[1] / sizes[0], at_most=1.05)


def cluster(_data: Path) -> None:
    log = pump_log(400, 500, seed=0)
    with tempfile.TemporaryDirectory() as scratch:
        folder = write_parts(log, Path(scratch, "log"), 8)
        here = rx.mine(folder, **PUMPS)
        local = LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address=None)
        with local, rx.cluster(local.scheduler_address):
            there = rx.mine(folder, **PUMPS)
            events = rx.evaluate(there, folder).events
    same = [dumps(there) == dumps(here), events.as_dict() == rx.evaluate(here, log).events.as_dict()]
    verdict("under --scheduler, the file and the events are the same (of 2)", sum(same), at_least=2)


def main() -> None:
    jobs = {job.__name__: job for job in (turbofan, windows, mining, stream, cluster)}
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=jobs, action="append")
    given = parser.parse_args()
    for name in given.only or jobs:
        jobs[name](given.data)


if __name__ == "__main__":
    main()
