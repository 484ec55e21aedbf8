"""The server under load and across reloads, and the length of a consultation, all on soybean. Needs no data folder."""

import argparse
import asyncio
import itertools
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import roughexpert as rx
from harness import verdict
from roughexpert.knowledge.yaml.writing import dumps
from roughexpert.publish.server.editions import version_of

SOYBEAN = Path(__file__).parents[1] / "knowledge_bases" / "soybean"
CLIENTS = 32
SERVE = "from roughexpert.cli import main; main()"
# uvicorn as it comes but for the access log, around an endpoint that does not even read the request.
EMPTY = """
import uvicorn
from fastapi import FastAPI
from roughexpert.publish.server.listening import listen, url_of
app = FastAPI()

@app.post("/diagnose")
async def nothing():
    return {}

listener = listen("127.0.0.1", 0)
print(url_of(listener), flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False)).run([listener])
"""

Check = Callable[[int, bytes, bytes], None]


@contextmanager
def running(*arguments: str) -> Iterator[int]:
    """The port of a server that has a core to itself."""
    with subprocess.Popen(
        [sys.executable, "-c", *arguments], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        try:
            os.sched_setaffinity(process.pid, {max(os.sched_getaffinity(0))})
            yield int(re.search(rb":(\d+)/", process.stdout.readline())[1])
        finally:
            process.terminate()


async def load(port: int, cases: list[dict[str, Any]], seconds: float, check: Check) -> float:
    """Replies a second. The clients are bare sockets, as a fuller client would be slower than either server."""
    head = b"POST /diagnose HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n"
    requests = [head % len(body) + body for body in (json.dumps(case).encode() for case in cases)]
    numbers, start = itertools.count(), time.perf_counter()

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        while time.perf_counter() < start + seconds:
            case = next(numbers) % len(requests)
            writer.write(requests[case])
            headers = await reader.readuntil(b"\r\n\r\n")
            check(case, headers, await reader.readexactly(int(re.search(rb"content-length: (\d+)", headers)[1])))
        writer.close()

    await asyncio.gather(*(client() for _ in range(CLIENTS)))
    return next(numbers) / (time.perf_counter() - start)


def throughput(path: Path, cases: list[dict[str, Any]]) -> None:
    def succeeded(_case: int, headers: bytes, _body: bytes) -> None:
        assert headers.startswith(b"HTTP/1.1 200"), headers

    with running(SERVE, "serve", str(path), "--port", "0") as ours, running(EMPTY) as empty:
        rounds = [[asyncio.run(load(port, cases, 2, succeeded)) for port in (ours, empty)] for _ in range(6)]
    diagnosing, idle = (statistics.median(rates) for rates in zip(*rounds[1:], strict=True))
    print(f"Requests a second: {diagnosing:,.0f} diagnosing {len(cases[0])} attributes, {idle:,.0f} empty.")
    verdict("single-case throughput, as a share of an empty FastAPI endpoint's", diagnosing / idle, at_least=0.7)


def reloads(kb: rx.KnowledgeBase, path: Path, cases: list[dict[str, Any]], seconds: float) -> None:
    """Each reply must be the right one for the version that it names, while the file is rewritten in place."""
    editions = {dumps(each): rx.Engine(each) for each in (kb, replace(kb, rules=kb.rules[::2]))}
    expected = {
        version_of(source).encode(): [engine.diagnose(case).as_dict() for case in cases]
        for source, engine in editions.items()
    }
    tally, served = Counter[str](), [b""]

    def check(case: int, headers: bytes, body: bytes) -> None:
        tally["replies"] += 1
        if not headers.startswith(b"HTTP/1.1 200"):
            tally["errors"] += 1
            return
        version = re.search(rb"roughexpert-version: (\w+)", headers)[1]
        tally["wrong"] += version not in expected or json.loads(body) != expected[version][case]
        tally["stale"] += b"roughexpert-stale" in headers
        if version != served[-1] and tally["replies"] > tally["changed at"] + 10 * CLIENTS:  # not one still in flight
            served.append(version)
            tally["changed at"] = tally["replies"]

    async def edit() -> None:
        for source in itertools.cycle([*reversed(editions), "rules: [broken"]):
            await asyncio.sleep(1)
            path.write_text(source)

    async def both(port: int) -> None:
        editing = asyncio.create_task(edit())
        await load(port, cases, seconds, check)
        editing.cancel()

    with running(SERVE, "serve", str(path), "--port", "0") as port:
        asyncio.run(both(port))
    print(
        f"{tally['replies']:,} replies to {CLIENTS} clients in {seconds:g} s, {tally['stale']:,} during a broken edit."
    )
    verdict("reloads that the clients saw", len(served) - 2, at_least=seconds // 3)
    verdict("wrong answers across reloads", tally["wrong"], at_most=0)
    verdict("errors across reloads", tally["errors"], at_most=0)


def questions(kb: rx.KnowledgeBase, cases: list[dict[str, Any]]) -> None:
    """Answer until the consultation itself says that no further answer could change the decision."""
    engine = rx.Engine(kb)
    consultation, asked, differing = rx.Consultation(engine), [], 0
    for case in cases:
        answers: dict[str, Any] = {}
        while question := (step := consultation.assess(answers)).question:
            answers[question.attribute] = case[question.attribute]
        asked.append(len(answers))
        differing += step.diagnosis.decision != engine.diagnose(case).decision
    mean, possible = statistics.mean(asked), len(consultation.questions)
    print(f"{len(cases)} new cases took {mean:.2f} of {possible} questions on average ({min(asked)} to {max(asked)}).")
    verdict("share of the questions asked", mean / possible, at_most=0.5)
    verdict("consultations that miss the full case's decision", differing, at_most=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", help="not used; the other benchmarks take it")
    parser.add_argument("--seconds", type=float, default=30, help="how long to keep up the load across reloads")
    seconds = parser.parse_args().seconds
    kb = rx.mine(SOYBEAN / "cases.csv")
    cases = json.loads(rx.read_table(SOYBEAN / "new-cases.csv").drop(columns=kb.decision).to_json(orient="records"))
    questions(kb, cases)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "soybean.yaml")
        kb.save(path)
        throughput(path, cases)
        reloads(kb, path, cases, seconds)


if __name__ == "__main__":
    main()
