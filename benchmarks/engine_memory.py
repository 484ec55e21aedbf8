"""Memory under load: a very large knowledge base, a long stream, many engines and many machines."""

import json
import multiprocessing
import os
import re
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path

import yaml

import roughexpert as rx
from engine import EXACT, each, sample
from harness import arguments, one_core, seconds, table, verdict
from roughexpert.cli import run
from roughexpert.knowledge.formulas import windows_in
from rule_engines import plain_cases
from streams import mined_on_histories


def megabytes(field="VmHWM"):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def afresh(job, *given):
    """The result of a job in a new process, so that its memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(job, *given).result()


def save_load_diagnose(data, path, count):
    rx.mine(frame := table(data, "vehicle"), **EXACT).save(path)
    kb = rx.load(path)
    each(rx.Engine(kb).diagnose, plain_cases(kb, sample(frame, count)))
    return len(kb.rules), megabytes()


def loading(path, ours):
    job = partial(rx.load, path) if ours else lambda: yaml.load(path.read_text(), yaml.CSafeLoader)
    return seconds(job, runs=1, warm_up=False)


def large(data, scale):
    with tempfile.TemporaryDirectory() as folder:
        rules, peak = afresh(save_load_diagnose, data, path := Path(folder, "kb.yaml"), round(1000 * scale))
        ours, theirs = afresh(loading, path, True), afresh(loading, path, False)
    print(f"vehicle: {rules:,} rules; seconds to load: ours {ours:.1f}, PyYAML's C safe_load {theirs:.1f}")
    verdict(f"mine, save, load and diagnose with {rules:,} rules, peak MB", peak, at_most=1000)
    verdict("loading, times PyYAML", theirs / ours, at_least=2)


def stream(kb, cases):
    with cases.open() as sys.stdin, Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        assert run(["diagnose", str(kb), "-", "--json"]) == 0
    return megabytes()


def engines(path, cases, count):
    """The growth in memory after the first tenth of the engines."""
    kb, sizes = rx.load(path), []
    for _ in range(count):
        with rx.Engine(kb) as engine:
            each(engine.diagnose, cases)
        sizes.append(megabytes("VmRSS"))
    return sizes[-1] - sizes[count // 10]


def flat(data, scale):
    kb = rx.mine(frame := table(data, "segment"))
    cases, peaks = plain_cases(kb, frame), []
    with tempfile.TemporaryDirectory() as folder:
        kb.save(path := Path(folder, "kb.yaml"))
        for count in (round(20_000 * scale), round(200_000 * scale)):
            with (lines := Path(folder, "cases.jsonl")).open("w") as file:
                file.writelines(islice(cycle([json.dumps(case) + "\n" for case in cases]), count))
            peaks.append(afresh(stream, path, lines))
        verdict(f"a stream of {count:,} cases, growth in MB", peaks[1] - peaks[0], at_most=5)
        count = round(1000 * scale)
        verdict(
            f"{count:,} engines opened and closed, growth in MB", afresh(engines, path, cases[:5], count), at_most=5
        )


def watch(kb, readings, machines):
    """The size before, once every machine's windows are full, and after 20 more readings of each."""
    monitor, sizes, source = rx.Monitor(kb), [megabytes("VmRSS")], cycle(readings)
    calls = [call for item in kb.attributes.values() for call in windows_in(item.expression)]
    full = int(max(call.arguments[1] for call in calls))
    for cycles in (range(full), range(full, full + 20)):
        for time, unit in product(cycles, range(machines)):
            monitor.diagnose(next(source) | {"unit": unit, "cycle": time})
        sizes.append(megabytes("VmRSS"))
    return sizes


def fleet(data, scale):
    machines, readings = round(10_000 * scale), table(data, "turbofan-test").to_dict("records")
    start, full, end = afresh(watch, mined_on_histories(data), readings, machines)
    print(f"{machines:,} machines with full windows take {full - start:.0f} MB")
    verdict(f"a further {20 * machines:,} of their readings, growth in MB", end - full, at_most=5)


PARTS = {part.__name__: part for part in (large, flat, fleet)}

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part alone; repeatable")
    parser.add_argument("--scale", type=float, default=1, help="multiply the counts of cases, for a quick try")
    given = parser.parse_args()
    one_core()
    for part in given.only or PARTS:
        PARTS[part](given.data, given.scale)
