from collections.abc import Iterator
from typing import Any

import click

from roughexpert.cli.figures import interval, say_each, share
from roughexpert.cli.options import (
    as_json_option,
    column_options,
    file_options,
    keep_copies_option,
    mining_options,
    pop_format,
    scheduler_option,
)
from roughexpert.cli.terminal import columns
from roughexpert.knowledge.values import text
from roughexpert.knowledge.wording import count

Comparison = tuple[Any, dict[Any, Any]]
"""One decision's DataFrame from `compare`, and its `attrs`."""


@click.command("compare")
@click.argument("table")
@click.option("-a", "--algorithm", "algorithms", multiple=True, metavar="NAME", help="Only this one. Repeatable.")
@click.option("--folds", type=int, default=5, metavar="N", help="Default: 5.")
@column_options
@mining_options
@keep_copies_option
@as_json_option
@scheduler_option
@file_options
def command(table: str, json: bool, **given: Any) -> None:
    """Cross-validate every installed algorithm on a table."""
    from roughexpert.evaluation.comparison import compare

    format = pop_format(given)
    found = compare(table, format=format, **given)
    if "decisions" in found.attrs:
        tables = {name: (found.loc[name], about) for name, about in found.attrs["decisions"].items()}
    else:
        tables = {found.attrs["target"]: (found, found.attrs)}
    say_each(tables, json, _data, _lines)


def _data(result: Comparison) -> dict[str, Any]:
    found, about = result
    return {**about, "algorithms": found.reset_index().to_dict("records")}


def _lines(result: Comparison) -> Iterator[str]:
    from roughexpert.tables.cases import giving_away

    found, about = result
    failed = found["error"].notna()
    rows = [
        (
            f"{name} ({form})" if (form := about["forms"][name]) else str(name),
            share(accuracy),
            interval(low, high),
            share(balanced),
            f"{brier:.3f}",
            f"{rules:,.1f}",
            f"{tests:,.1f}",
            f"{seconds:.3f}",
        )
        for name, accuracy, balanced, brier, rules, tests, seconds, _, low, high in found[~failed].itertuples()
    ]
    copies = f", {about['copies']:,} of them copies" * bool(about["copies"])
    yield f"{count(about['rows'], 'row')}{copies}; the decision is {about['target']}. Split: {about['split']}."
    header = ("algorithm", "accuracy", "95% interval", "balanced", "Brier", "rules", "conditions", "seconds")
    yield from ("", *columns([header, *rows]), "")
    yield f"Always answering {text(about['commonest'])} would score {share(about['baseline'])}."
    if about["giveaways"]:
        yield giving_away(about["giveaways"])
    yield from (f"{name}: {error}" for name, error in found["error"][failed].items())
