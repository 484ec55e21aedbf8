"""A machine's stream beside CLIPS, on the turbofan test log in its own order. Needs the bench extra.

Every run starts with an engine that remembers nothing. CLIPS only finds the rules that match, with its windows kept in
plain deques and no checks on the readings. We also judge each value, resolve the rules and raise alarms,
except in "matching alone".
"""

import json
import os
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path

import roughexpert as rx
from engine import each
from harness import arguments, one_core, seconds, table, verdict
from roughexpert.cli import run
from roughexpert.inference.matchers import MATCHERS
from rule_engines import clips_matcher

ROUNDS = 3


def mined_on_histories(data):
    return rx.mine(table(data, "turbofan-train"), target="state", group="unit", time="cycle", history=True)


def mined_on_readings(data):
    return rx.mine(table(data, "turbofan-train").drop(columns="cycle"), target="state", group="unit")


def diagnoser(kb, matcher):
    engine = rx.Engine(kb, matcher)
    return (rx.Monitor(engine) if kb.history else engine).diagnose


def hits(kb, readings):
    """The shares of readings whose conclusion, and whose set of fired rules, were remembered."""
    found = list(map(diagnoser(kb, "bitset"), readings))
    made = {id(one.grounds.reasoning) for one in found}, {id(one.final) for one in found}
    return [1 - len(own) / len(found) for own in made]


def command(kb, lines, matcher):
    with lines.open() as sys.stdin, Path(os.devnull).open("w") as out, redirect_stdout(out), redirect_stderr(out):
        assert run(["diagnose", str(kb), "-", "--matcher", matcher]) == 0


def clips_command(kb, match, lines):
    """Like ours, it reads a line of JSON, and writes and flushes the fields that no rule tests with its result."""
    engine, ids = rx.Engine(kb), [rule.id for rule in kb.rules]
    tested = {engine.program.scales[a].name for a in engine.inputs}
    with lines.open() as source, Path(os.devnull).open("w") as out:
        for line in source:
            case = json.loads(line)
            answer = {name: cell for name, cell in case.items() if name not in tested}
            print(json.dumps(answer | {"fired": [ids[r] for r in match(case)]}), file=out, flush=True)


def compare(title, kb, readings, folder):
    kb.save(path := folder / "kb.yaml")
    (lines := folder / "log.jsonl").write_text("".join(json.dumps(reading) + "\n" for reading in readings))
    ours, theirs = diagnoser(kb, "bitset"), clips_matcher(kb)
    same = [{rule.id for rule in ours(case).fired} == {kb.rules[r].id for r in theirs(case)} for case in readings]
    assert sum(same) > 0.999 * len(same), "CLIPS disagrees"  # its windows are not rounded
    # Each of these makes a fresh job, outside the time that is taken.
    jobs = {
        ("diagnose", "CLIPS"): lambda: partial(each, clips_matcher(kb), readings),
        ("command", "CLIPS"): lambda: partial(clips_command, kb, clips_matcher(kb), lines),
    }
    for matcher in MATCHERS:
        jobs["diagnose", matcher] = lambda matcher=matcher: partial(each, diagnoser(kb, matcher), readings)
        jobs["command", matcher] = lambda matcher=matcher: partial(command, path, lines, matcher)
        if not kb.history:
            jobs["matching alone", matcher] = lambda own=matcher: partial(each, rx.Engine(kb, own).matches, readings)
    jobs |= {} if kb.history else {("matching alone", "CLIPS"): jobs["diagnose", "CLIPS"]}
    rounds = [{key: seconds(make(), runs=1, warm_up=False) for key, make in jobs.items()} for _ in range(ROUNDS)]
    times = {key: 1e6 * min(own[key] for own in rounds) / len(readings) for key in jobs}
    size = f"{len(kb.rules)} rules, {len(rx.Engine(kb).program.computed)} formulas"
    print("{}: {}; remembered: {:.1%} of conclusions, {:.1%} of fired sets".format(title, size, *hits(kb, readings)))
    for way in dict.fromkeys(way for way, _ in jobs):
        print(f"{way}, µs a reading: " + ", ".join(f"{who} {times[way, who]:.1f}" for who in ("CLIPS", *MATCHERS)))
        for matcher in MATCHERS:
            verdict(f"{title}, {way}, {matcher}, times CLIPS", times[way, "CLIPS"] / times[way, matcher], at_least=2)


def main():
    data = arguments(__doc__).parse_args().data
    one_core()
    readings = table(data, "turbofan-test").drop(columns="state").to_dict("records")
    with tempfile.TemporaryDirectory() as folder:
        compare("Engine on single readings", mined_on_readings(data), readings, Path(folder))
        compare("Monitor on histories", mined_on_histories(data), readings, Path(folder))


if __name__ == "__main__":
    main()
