from typing import Any

import click

from roughexpert.cli.options import blank_option, file_options, pop_format, weight_option
from roughexpert.cli.terminal import warn


@click.command("report")
@click.argument("kb")
@click.option("-o", "--output", required=True, metavar="FILE", help="The HTML file to write.")
@click.option("--title", metavar="TEXT", help='The heading. Default: "Rules for" and the decision\'s name.')
@click.option("--table", metavar="CASES", help="Test the rules on these cases, and list some behind each rule.")
@click.option(
    "-t",
    "--target",
    metavar="COLUMN",
    help="The column of true decisions, if not named as in KB; or one of several decisions.",
)
@weight_option
@blank_option
@click.option("--force", is_flag=True, help="Replace FILE even if it is read-only, or no report.")
@file_options
def command(kb: str, output: str, title: str | None, table: str | None, force: bool, **given: Any) -> None:
    """Write a report as one HTML file. It works offline and prints well."""
    from roughexpert.publish.report.page import report

    if table is None and (idle := [name for name, value in given.items() if value is not None and name != "target"]):
        raise click.UsageError(f"--{idle[0].replace('_', '-')} says how to read a table, and needs --table.")
    format = None if table is None else pop_format(given)
    reading = {name: given[name] for name in ("target", "weight", "blank_decision")}
    report(kb, output, table=table, title=title, format=format, force=force, **reading)
    warn(f"Wrote {output}.")
