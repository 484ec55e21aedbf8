"""Options that several commands share. Each arrives under the name of its Python keyword."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from roughexpert.tables.reading import Format

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
FORMAT_NAMES = ("sheet", "separator", "decimal", "encoding", "header", "format")


def pairs(flag: str, name: str, metavar: str, help: str, lists: bool = False) -> Decorator:
    """A repeatable NAME=VALUE option, which arrives as a dict. With `lists`, each value is split at its commas."""

    def parse(_context: click.Context, _parameter: click.Parameter, given: tuple[str, ...]) -> dict[str, Any] | None:
        found: dict[str, Any] = {}
        for item in given:
            key, equals, value = (part.strip() for part in item.partition("="))
            if not equals or not key:
                raise click.BadParameter(f"{item!r} is not of the form {metavar}.")
            if key in found:
                raise click.BadParameter(f"{key!r} is given twice.")
            found[key] = [part.strip() for part in value.split(",")] if lists else value
        return found or None

    return click.option(flag, name, multiple=True, metavar=metavar, help=help, callback=parse)


def _together(*decorators: Decorator) -> Decorator:
    def apply(function: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def _or_none(_context: click.Context, _parameter: click.Parameter, given: object) -> object:
    return given or None


def _join_cluster(context: click.Context, _parameter: click.Parameter, address: str | None) -> None:
    if address is not None:
        from roughexpert.runtime.workers import cluster

        context.with_resource(cluster(address))


def pop_format(given: dict[str, Any]) -> Format:
    """Take the file options out of a command's keywords. `missing` stays, as mining needs it too."""
    from roughexpert.tables.reading import Format

    return Format(**{name: given.pop(name) for name in FORMAT_NAMES}, missing=given.get("missing"))


as_json_option = click.option("--json", "json", is_flag=True, help="Print JSON.")
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", expose_value=False, callback=_join_cluster, help="Run on this Dask cluster."
)
target_option = click.option(
    "-t",
    "--target",
    multiple=True,
    metavar="COLUMN",
    callback=_or_none,
    help="The decision column. Default: the last. Repeat it to mine several.",
)
weight_option = click.option("--weight", metavar="COLUMN", help="A column that says how many cases each row counts as.")
keep_copies_option = click.option(
    "--keep-copies", is_flag=True, help="Count rows that look like copies as separate cases."
)
blank_option = click.option("--blank-decision", metavar="VALUE", help="What a blank decision means, or `skip`.")

file_options = _together(
    click.option(
        "--missing",
        multiple=True,
        metavar="TOKEN",
        callback=_or_none,
        help="Also means a missing cell, such as -999. Repeatable.",
    ),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook, by name or by position from 1."),
    click.option("--separator", metavar="CHARACTER", help="What stands between cells, or `tab`."),
    click.option("--decimal", metavar="CHARACTER", help="The decimal mark: a point or a comma."),
    click.option("--encoding", metavar="NAME", help="The text encoding, such as cp1252."),
    click.option("--header", type=int, metavar="LINE", help="The line with the column names; 0 for none."),
    click.option("--format", metavar="KIND", help="The kind of file, where its name does not tell."),
)

column_options = _together(
    target_option,
    click.option(
        "--exact",
        is_flag=True,
        default=None,
        help="The algorithm as published: nothing is cut, tolerated or set aside.",
    ),
    weight_option,
    click.option(
        "--ignore", multiple=True, metavar="COLUMN", callback=_or_none, help="Leave a column out. Repeatable."
    ),
    pairs("--type", "types", "COLUMN=KIND", "Declare a column a number, category or boolean."),
    pairs("--order", "order", "COLUMN=A,B,C", "Declare the order of a column's categories.", lists=True),
    blank_option,
    click.option("--discretizer", metavar="NAME", help="How to cut numbers into intervals; see `plugins`."),
    click.option("--bins", type=int, metavar="N", help="The most intervals for one column."),
    pairs("--cuts", "cuts", "COLUMN=X,Y", "Your own cut points for a column.", lists=True),
)

mining_options = _together(
    click.option("--max-rules", type=int, metavar="N", help="The most rules. Default: chosen from the data."),
    click.option("--max-length", type=int, metavar="N", help="The most conditions in a rule."),
    click.option("--min-confidence", type=float, metavar="SHARE", help="The least for any rule. Default: 0.6."),
    click.option("--min-support", type=float, metavar="N", help="The fewest cases. Default: enough to rule out luck."),
    click.option("--normal", metavar="DECISION", help="The default decision. The rules describe the others."),
    pairs("--monotone", "monotone", "COLUMN=up|down", "More of it (up), or less, never makes normal likelier."),
    click.option("--no-negations", "negations", flag_value=False, default=None, help="No condition may say `not`."),
    pairs("--attribute-cost", "attribute_costs", "COLUMN=PRICE", "Prefer cheap attributes. Others cost 1."),
    pairs("--derive", "derive", "NAME=FORMULA", "Let rules test your formula, such as 'power=torque * speed'."),
    click.option("--formulas/--no-formulas", default=None, help="Whether to look for formulas. Default: yes."),
    click.option("--balance", is_flag=True, default=None, help="Make rare decisions count as much as common ones."),
    pairs("--cost", "costs", "DECISION=COST", "What it costs to miss a decision. Others cost 1."),
    click.option("--group", metavar="COLUMN", help="Each row's machine or patient. Its rows stay in one fold."),
    click.option("--time", metavar="COLUMN", help="Each row's time. With no --group, validate forward in time."),
    click.option("--history", is_flag=True, default=None, help="Mine a log: find the windows and drifts that matter."),
    click.option("--horizon", metavar="N", help="The target marks failures: warn N steps ahead, or 48h, or 7d."),
    pairs("--set", "options", "NAME=VALUE", "An option of the algorithm; see `plugins`."),
    click.option("--seed", type=int, metavar="N", help="Fixes every random choice. Default: 0."),
)
