from typing import Any

import click

from roughexpert.cli.options import as_json_option, file_options, pop_format
from roughexpert.cli.terminal import as_json, say
from roughexpert.review.case_finder import BUDGET
from roughexpert.review.check import check


@click.command("check")
@click.argument("kb")
@click.argument("table", required=False)
@as_json_option
@click.option("--all", "every", is_flag=True, help="List every warning, not only the first of each kind.")
@click.option("--strict", is_flag=True, help="Exit with status 1 for warnings too.")
@click.option(
    "--budget",
    type=click.IntRange(0),
    default=BUDGET,
    metavar="STEPS",
    help=f"The solver's steps; past them a question is undetermined. Default: {BUDGET:,}.",
)
@file_options
def command(kb: str, table: str | None, json: bool, every: bool, strict: bool, budget: int, **given: Any) -> int:
    """Find dead, redundant and contradictory rules, and gaps.

    With a TABLE of cases, also find stale statistics and drift. The exit status is 1 if there are errors.
    """
    checkup = check(kb, table, budget=budget, every=every, format=None if table is None else pop_format(given))
    say(*([as_json(checkup.as_dict())] if json else checkup.lines(every)))
    return int(bool(checkup.findings if strict else checkup.errors))
