from functools import partial
from typing import TYPE_CHECKING, Any

import click

from roughexpert.cli import figures
from roughexpert.cli.options import (
    column_options,
    file_options,
    keep_copies_option,
    mining_options,
    pairs,
    pop_format,
    scheduler_option,
)
from roughexpert.cli.terminal import say
from roughexpert.knowledge import wording
from roughexpert.knowledge.document import Document
from roughexpert.knowledge.listing import knowledge_base
from roughexpert.knowledge.overwriting import KNOWLEDGE_BASE, check_output
from roughexpert.knowledge.yaml.writing import dumps
from roughexpert.runtime.errors import InputError, listing
from roughexpert.runtime.files import write_text

if TYPE_CHECKING:
    from roughexpert.mining.folds import Study

MOST_SHOWN = 200


@click.command("mine")
@click.argument("table")
@click.option("-a", "--algorithm", metavar="NAME", help="Default: compact. `plugins` lists the others.")
@click.option("-o", "--output", metavar="KB", help="Save the knowledge base to this YAML file.")
@column_options
@mining_options
@keep_copies_option
@pairs("--recall", "recall", "DECISION=SHARE", "Choose the cost that catches this share of a decision's cases.")
@click.option("--start-from", metavar="KB", help="Keep this knowledge base's rules, and mine around them.")
@click.option("--artifacts", metavar="DIR", help="Save the algorithm's working tables in this folder.")
@click.option("--no-estimate", is_flag=True, help="Skip the cross-validation that estimates accuracy.")
@click.option("--force", is_flag=True, help="Replace KB even if it is edited, read-only, or no knowledge base.")
@scheduler_option
@file_options
def command(
    table: str,
    output: str | None,
    start_from: str | None,
    artifacts: str | None,
    no_estimate: bool,
    force: bool,
    keep_copies: bool,
    recall: dict[str, float] | None,
    **given: Any,
) -> None:
    """Build a knowledge base from a table of past cases.

    TABLE is a CSV, TSV, Excel, Parquet, ARFF or JSON Lines file, or - for standard input.
    """
    start = None if start_from is None else Document(start_from)
    check = partial(check_output, output, KNOWLEDGE_BASE, table, force=force, kept=start)
    check()

    from roughexpert.api import mining_run
    from roughexpert.mining.algorithm import form_of
    from roughexpert.mining.pipeline import make_folder, nothing_to_learn, save_artifacts
    from roughexpert.mining.settings import Settings
    from roughexpert.mining.several import one_of

    format = pop_format(given)
    settings = Settings.of(**given)
    if artifacts is not None:
        make_folder(artifacts)
    mining = mining_run(table, settings, format, start.kb if start else None, recall, keep_copies)
    kb, studies = mining.kb, [search.study for search in mining.searches]
    if start is None and (problem := next(filter(None, map(nothing_to_learn, studies)), None)):
        raise InputError(problem)
    saved = [] if artifacts is None else save_artifacts(mining, artifacts, table, start_from, output, force=force)
    check()  # the work may have taken long
    if output is not None and start:
        start.save(kb, output)
    elif output is not None:
        write_text(output, dumps(kb))

    chosen = " (the last column; choose another with -t)" * (settings.target is None and start is None)
    copies = f", {copied:,} of them copies," if (copied := min(study.copies for study in studies)) else ""
    mined = f"{wording.count(kb.provenance['rows'], 'row')}{copies} with {kb.provenance['algorithm']}"
    mined += f" ({form})" if (form := form_of(settings)) else ", exactly" * settings.exact
    names = wording.either([study.cases.target.name for study in studies], "and")
    decided = f"The decisions are {names}" if len(studies) > 1 else f"The decision is {names}{chosen}"
    say(f"Mined {mined}. {decided}.", "", *knowledge_base(kb, MOST_SHOWN), "")
    if start:
        say(
            "Your own rules may rest on these cases, so there is no estimate of accuracy. Use `evaluate` on new ones.",
            "",
        )
    elif not (settings.exact or no_estimate):
        for study in studies:
            name = study.cases.target.name
            say(*[name] * (len(studies) > 1), *_estimate(study, one_of(kb, name).provenance["rows"], recall), "")
    if artifacts is not None:
        say(f"Saved {listing(saved)}." if saved else f"{settings.algorithm} has no artifacts to save.")
    say("Not saved: name a file with -o." if output is None else f"Saved {output}.")


def _estimate(study: "Study", rows: int, recall: dict[str, float] | None) -> list[str]:
    from roughexpert.evaluation.cross_validation import estimate
    from roughexpert.evaluation.recall import Goals
    from roughexpert.tables.cases import giving_away

    if (found := estimate(study, Goals.of(recall).approached) if recall else estimate(study)) is None:
        return ["There are too few cases to estimate the accuracy on new ones."]
    tally, split = found
    split += f", in the sample of {len(study):,} rows" * (len(study) + study.copies < rows)
    split += ", with copies counted once" * bool(study.copies)
    return [
        f"Estimated accuracy on new cases: {figures.accuracy(tally)}.",
        figures.against_guessing(tally),
        *([giving_away(study.cases.giveaways)] if study.cases.giveaways else []),
        f"Split: {split}.",
        *figures.per_class(tally),
        *(tally.events.sentences() if tally.events else ()),
    ]
