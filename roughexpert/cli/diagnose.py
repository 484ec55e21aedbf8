from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import click

from roughexpert.cli.options import file_options, pairs, pop_format, scheduler_option
from roughexpert.cli.terminal import Json, say, warn
from roughexpert.inference.doubts import DoubtCount
from roughexpert.inference.engine import Engine
from roughexpert.inference.matchers import MATCHERS
from roughexpert.inference.monitor import Monitor
from roughexpert.inference.streams import Answer, Detail, answer_lines, opened_lines
from roughexpert.knowledge.base import KnowledgeBase, load
from roughexpert.knowledge.overwriting import check_output
from roughexpert.knowledge.wording import count
from roughexpert.publish.outputs import DIAGNOSES
from roughexpert.publish.printing import Printer
from roughexpert.runtime.errors import InputError, naming
from roughexpert.runtime.files import replacing
from roughexpert.runtime.messages import printable

JSON_KINDS = ("json", "jsonl", "ndjson")
BATCH = 1_000  # rows of a table that are printed at once


@click.command("diagnose")
@click.argument("kb")
@click.argument("cases", required=False)
@pairs("--case", "case", "NAME=VALUE", "An attribute of one case, by name or label; NAME= is a blank. Repeatable.")
@click.option("-o", "--output", metavar="FILE", help="Write a .csv, .tsv, .xlsx, .parquet, .jsonl or .txt file.")
@click.option("--json", "json", is_flag=True, help="Print one JSON object for each case.")
@click.option("--explain", is_flag=True, help="Give the rules that decided, and what would change the decision.")
@click.option("--full", is_flag=True, help="Explain with every rule that fired, and the arithmetic.")
@click.option("--probabilities", is_flag=True, help="Add the probability of every decision.")
@click.option("-t", "--target", metavar="NAME", help="Only this one of several decisions.")
@click.option(
    "--matcher", type=click.Choice(MATCHERS), help="What matches single cases. Default: durable-rules, if installed."
)
@click.option(
    "--min-confidence", type=click.FloatRange(0, 1), default=0, metavar="P", help="Below this, make no decision."
)
@click.option("--force", is_flag=True, help="Replace FILE even if it is read-only, or no earlier diagnosis.")
@click.option("--prime", metavar="LOG", help="Past readings, which a stream of a machine's readings carries on from.")
@scheduler_option
@file_options
def command(
    kb: str,
    cases: str | None,
    case: dict[str, str] | None,
    output: str | None,
    json: bool,
    min_confidence: float,
    **given: Any,
) -> None:
    """Diagnose one case, a file of cases, or a stream.

    CASES is a table, or - for JSON Lines on standard input, answered line by line.
    """
    if (cases is None) == (case is None):
        raise click.UsageError("Give either a file of CASES (- for standard input) or --case NAME=VALUE.")
    check_output(output, DIAGNOSES, kb, cases, force=given.pop("force"))
    explain, full = given.pop("explain"), given.pop("full")
    detail, doubts = Detail(explain or full, full, given.pop("probabilities")), DoubtCount()
    engine = Engine(_with_missing(load(kb), given["missing"] or ()).focused(given.pop("target")), given.pop("matcher"))
    json = json or _kind(output) in JSON_KINDS
    tabular = not json and _kind(output) not in ("", "txt")
    answers: Iterable[Answer] | None = None
    printer = Printer(engine, detail)
    streamed = (given["format"] or ("jsonl" if cases == "-" else _kind(cases))).lower() in JSON_KINDS[1:]
    if (prime := given.pop("prime")) and not streamed:
        raise click.UsageError("--prime is for a stream of JSON Lines. A table holds its own past.")
    if engine.kb.history and cases != "-" and not prime:  # a whole log may be in any order
        json, streamed = json or (streamed and not (detail.explain or tabular)), False
    if cases is None:
        named = engine.first.intake.by_name(case or {})
        answers = [Answer(0, named, engine.diagnose(named, min_confidence))]
    elif streamed:
        answers = _counted(_streamed(_watcher(engine, prime), cases, given["encoding"], min_confidence), doubts)
        json = json or not (detail.explain or tabular)
    else:
        from roughexpert.publish.answers import diagnosed_chunks, printed_rows

        if json or (detail.explain and not tabular):
            rows = printed_rows(printer, cases, pop_format(given), min_confidence, json, doubts)
            _print(iter(lambda: list(islice(rows, BATCH)), []), json, output)
        else:
            _write_table(diagnosed_chunks(engine, cases, pop_format(given), min_confidence, detail, doubts), output)

    if answers is not None and tabular:
        from roughexpert.publish.answers import as_chunks

        _write_table(as_chunks(engine, answers, detail), output)
    elif answers is not None:
        _print(zip(map(printer.json if json else printer.words, answers)), json, output, at_once=cases == "-")
    warn(*str(doubts).splitlines())


def _kind(path: str | None) -> str:
    return Path(path or "").suffix[1:].lower()


def _with_missing(kb: KnowledgeBase, tokens: tuple[str, ...]) -> KnowledgeBase:
    return replace(kb, attributes={n: replace(a, missing=a.missing + tokens) for n, a in kb.attributes.items()})


def _watcher(engine: Engine, prime: str | None) -> Engine | Monitor:
    if engine.kb.history is None and prime is None:
        return engine
    monitor = Monitor(engine)
    with naming(prime):
        monitor.prime(prime or ())
    return monitor


def _streamed(engine: Engine | Monitor, path: str, encoding: str | None, min_confidence: float) -> Iterator[Answer]:
    lines = bad = 0
    with opened_lines(path, encoding) as stream:
        for item in answer_lines(engine, stream, min_confidence):
            lines, bad = lines + 1, bad + isinstance(item.result, str)
            yield item
    if bad and bad == lines:
        raise InputError(f"No line could be diagnosed. Line {item.number}: {item.result}")
    if bad:
        warn(f"{count(bad, 'line')} could not be diagnosed; each got an error in place of an answer.")


def _counted(answers: Iterable[Answer], doubts: DoubtCount) -> Iterator[Answer]:
    for item in answers:
        for name, found in item.diagnoses.items():
            doubts.add(name, found.grounds.reasoning.doubt)
        yield item


def _print(batches: Iterable[Sequence[str]], json: bool, output: str | None, at_once: bool = False) -> None:
    texts = map("\n".join, batches)
    if output is None:
        for text in texts:
            say(Json(text) if json else text, flush=at_once)
        return
    with replacing(output) as stream:
        for text in texts:
            stream.write(f"{printable(text) if json else text}\n".encode(errors="backslashreplace"))


def _write_table(chunks: Iterable[Any], output: str | None) -> None:
    from roughexpert.tables.writing import table_writer

    rows = 0
    with table_writer(output) as write:
        for chunk in chunks:
            write(chunk)
            rows += len(chunk)
    if output is not None:
        warn(f"Diagnosed {count(rows, 'case')}. Saved {output}.")
