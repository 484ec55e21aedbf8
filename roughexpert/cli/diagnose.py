from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from roughexpert.cli.options import file_options, pairs, pop_format, scheduler_option
from roughexpert.cli.terminal import as_json, say, warn
from roughexpert.inference.engine import Engine
from roughexpert.inference.streams import Answer, answer_lines, opened_lines
from roughexpert.knowledge.base import load
from roughexpert.knowledge.values import text
from roughexpert.knowledge.wording import count
from roughexpert.runtime.files import refuse_overwrite, replacing

JSON_KINDS = ("json", "jsonl", "ndjson")


@click.command("diagnose")
@click.argument("kb")
@click.argument("cases", required=False)
@pairs("--case", "case", "NAME=VALUE", "One attribute of a single case; NAME= is a missing cell. Repeatable.")
@click.option("-o", "--output", metavar="FILE", help="Write a .csv, .tsv, .xlsx, .parquet, .jsonl or .txt file.")
@click.option("--json", "json", is_flag=True, help="Print one JSON object for each case.")
@click.option("--explain", is_flag=True, help="Say which rules fired on which values, and what outweighed what.")
@click.option(
    "--min-confidence", type=click.FloatRange(0, 1), default=0, metavar="P", help="Below this, make no decision."
)
@scheduler_option
@file_options
def command(
    kb: str,
    cases: str | None,
    case: dict[str, str] | None,
    output: str | None,
    json: bool,
    explain: bool,
    min_confidence: float,
    **given: Any,
) -> None:
    """Diagnose one case, a file of cases, or a stream.

    CASES is a table, or - for JSON Lines on standard input, answered line by line.
    """
    if (cases is None) == (case is None):
        raise click.UsageError("Give either a file of CASES (- for standard input) or --case NAME=VALUE.")
    refuse_overwrite(output, kb, cases)
    engine, written = _engine(kb, given["missing"] or ()), _kind(output)
    json = json or written in JSON_KINDS
    tabular = not json and written not in ("", "txt")
    answers: Iterable[Answer]
    if cases is None:
        engine.intake.insist(case or {})
        answers = [Answer(0, case or {}, engine.diagnose(case or {}, min_confidence))]
    elif (given["format"] or ("jsonl" if cases == "-" else _kind(cases))).lower() in JSON_KINDS[1:]:
        answers, json = _streamed(engine, cases, given["encoding"], min_confidence), json or not (explain or tabular)
    else:
        from roughexpert.publish.answers import answer_rows, diagnosed_chunks

        if not (json or explain):
            return _write_table(diagnosed_chunks(engine, cases, pop_format(given), min_confidence), output)
        answers = answer_rows(engine, cases, pop_format(given), min_confidence)
    if tabular:
        from roughexpert.publish.answers import as_chunks

        return _write_table(as_chunks(answers, explain), output)
    with _printer(output, at_once=cases == "-") as write:
        for item in answers:
            write([as_json(item.as_dict(engine, explain))] if json else _in_words(engine, item, explain))
    return None


def _kind(path: str | None) -> str:
    return Path(path or "").suffix[1:].lower()


def _engine(path: str, missing: tuple[str, ...]) -> Engine:
    kb = load(path)
    if missing:
        kb = replace(kb, attributes={n: replace(a, missing=a.missing + missing) for n, a in kb.attributes.items()})
    return Engine(kb)


def _streamed(engine: Engine, path: str, encoding: str | None, min_confidence: float) -> Iterator[Answer]:
    bad = 0
    with opened_lines(path, encoding) as stream:
        for item in answer_lines(engine, stream, min_confidence):
            bad += isinstance(item.result, str)
            yield item
    if bad:
        warn(f"{count(bad, 'line')} could not be diagnosed; each got an error in place of an answer.")


def _in_words(engine: Engine, item: Answer, explain: bool) -> list[str]:
    lines = [f"Error: {item.result}"] if isinstance(item.result, str) else str(item.result).split("\n")
    if explain and not isinstance(item.result, str):
        lines += ["", *item.result.explain().split("\n")]
    if not item.number:
        return lines
    labels = [f"{name} = {text(cell)}" for name, cell in item.labels(engine).items() if cell is not None]
    heading = f"Case {item.number}" + f" ({', '.join(labels[:4])})" * bool(labels)
    return [heading, *(f"  {line}".rstrip() for line in lines), ""]


@contextmanager
def _printer(output: str | None, at_once: bool) -> Iterator[Callable[[list[str]], object]]:
    if output is None:
        yield lambda lines: say(*lines, flush=at_once)
    else:
        with replacing(output) as stream:
            yield lambda lines: stream.write("".join(f"{line}\n" for line in lines).encode(errors="backslashreplace"))


def _write_table(chunks: Iterable[Any], output: str | None) -> None:
    from roughexpert.tables.writing import table_writer

    rows = 0
    with table_writer(output) as write:
        for chunk in chunks:
            write(chunk)
            rows += len(chunk)
    if output is not None:
        warn(f"Diagnosed {count(rows, 'case')}. Saved {output}.")
