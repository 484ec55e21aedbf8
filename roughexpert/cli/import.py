from typing import Any

import click

from roughexpert.cli.options import as_json_option
from roughexpert.cli.terminal import as_json, say
from roughexpert.knowledge import listing
from roughexpert.knowledge.wording import count
from roughexpert.review.diff import MOST_SHOWN, diff


@click.command("import")
@click.argument("file")
@click.option("-o", "--output", required=True, metavar="KB", help="The knowledge base to write, or to change in place.")
@click.option(
    "-t", "--target", "targets", multiple=True, metavar="COLUMN", help="A typed table's decision. Repeatable."
)
@click.option("--dry-run", is_flag=True, help="Print what would change, and save nothing.")
@click.option("--force", is_flag=True, help="Replace KB even if that undoes changes which FILE has not seen.")
@as_json_option
@click.option("--all", "every", is_flag=True, help="List every change or rule, however many.")
@click.option("--sheet", metavar="NAME", help="The sheet with a typed table, by name or by position from 1.")
@click.option("--header", type=int, metavar="ROW", help="The row with the headings.")
@click.option("--separator", metavar="CHARACTER", help="What stands between the cells of a text table, or `tab`.")
@click.option("--decimal", metavar="CHARACTER", help="The decimal mark: a point or a comma.")
@click.option("--encoding", metavar="NAME", help="The encoding of a text table, such as cp1252.")
def command(
    file: str, output: str, targets: tuple[str, ...], dry_run: bool, force: bool, json: bool, every: bool, **given: Any
) -> None:
    """Read rules from a workbook or a decision table. What changed is printed.

    FILE is a workbook from `export --to xlsx`, or a table with a row for each rule and a column for each attribute.
    """
    from roughexpert.publish.workbook.importing import imported
    from roughexpert.tables.formats.grid import Format

    found = imported(file, output, Format(**given), targets, force, save=not dry_run)
    difference = diff(found.before, found.kb) if found.before else None
    review = {"accepted": found.verdicts[True], "rejected": found.verdicts[False]}
    if json:
        changes = {} if difference is None else difference.as_dict()
        say(as_json({**changes, "rules": len(found.kb.rules), **review, "saved": output if found.written else None}))
        return
    say(
        *(
            listing.knowledge_base(found.kb, None if every else MOST_SHOWN)
            if difference is None
            else difference.lines(every)
        )
    )
    if review["accepted"]:
        verdicts = " and ".join(f"{count(number)} {verdict}" for verdict, number in review.items())
        say(f"Review: {verdicts}, of {count(len(found.kb.rules), 'rule')}.")
    say(
        f"Saved {output}."
        if found.written
        else "Not saved: this was a dry run."
        if dry_run
        else f"{output} is up to date."
    )
