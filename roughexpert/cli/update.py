from functools import partial
from typing import Any

import click

from roughexpert.cli.options import (
    as_json_option,
    column_options,
    file_options,
    keep_copies_option,
    mining_options,
    pop_format,
)
from roughexpert.cli.terminal import as_json, say
from roughexpert.knowledge.document import Document
from roughexpert.knowledge.overwriting import KNOWLEDGE_BASE, check_output
from roughexpert.review.diff import diff


@click.command("update")
@click.argument("kb")
@click.argument("table")
@click.option("-o", "--output", metavar="KB", help="Save to this file. Default: change KB in place.")
@click.option("--dry-run", is_flag=True, help="Print what would change, and save nothing.")
@click.option(
    "--remine",
    is_flag=True,
    help="Mine even if the cases are the same or no rule is a mined one. Deleted rules may return.",
)
@click.option("--force", is_flag=True, help="Accept a TABLE that lacks many old cases, and replace any -o file.")
@as_json_option
@click.option("--all", "every", is_flag=True, help="List every change, even rules that were only remeasured.")
@click.option("-a", "--algorithm", metavar="NAME", help="Default: the one that KB was mined with.")
@column_options
@mining_options
@keep_copies_option
@file_options
def command(
    kb: str, table: str, output: str | None, dry_run: bool, force: bool, json: bool, every: bool, **given: Any
) -> None:
    """Bring a knowledge base up to date, and print what changed.

    TABLE holds all the cases as they are now, old and new. Rules that still hold keep their ids, and your own
    rules, edits and comments stay. Mining options are stored in KB; those given here change them.
    """
    output = output or kb
    document = Document(kb)
    check = partial(check_output, None if dry_run else output, KNOWLEDGE_BASE, table, force=force, kept=document)
    check()

    from roughexpert.updating.revision import update

    new = update(document.kb, table, force=force, format=pop_format(given), **given)
    difference = diff(document.kb, new)
    check()  # the work may have taken long
    written = not dry_run and document.save(new, output)
    if json:
        say(as_json({**difference.as_dict(), "saved": output if written else None}))
    else:
        ending = (
            f"Saved {output}." if written else "Not saved: this was a dry run." if dry_run else f"{kb} is up to date."
        )
        say(*difference.lines(every), ending)
