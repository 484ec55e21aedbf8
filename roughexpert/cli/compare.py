from typing import Any

import click

from roughexpert.cli.copies import keep_copies_option
from roughexpert.cli.figures import interval, share
from roughexpert.cli.options import (
    as_json_option,
    column_options,
    file_options,
    mining_options,
    pop_format,
    scheduler_option,
)
from roughexpert.cli.terminal import as_json, columns, say
from roughexpert.knowledge.values import text
from roughexpert.knowledge.wording import count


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
    from roughexpert.tables.cases import giving_away

    format = pop_format(given)
    found = compare(table, format=format, **given)
    about = {str(name): value for name, value in found.attrs.items()}
    if json:
        return say(as_json({**about, "algorithms": found.reset_index().to_dict("records")}))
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
    say(f"{count(about['rows'], 'row')}{copies}; the decision is {about['target']}. Split: {about['split']}.", "")
    say(
        *columns(
            [("algorithm", "accuracy", "95% interval", "balanced", "Brier", "rules", "conditions", "seconds"), *rows]
        )
    )
    say("", f"Always answering {text(about['commonest'])} would score {share(about['baseline'])}.")
    if about["giveaways"]:
        say(giving_away(about["giveaways"]))
    return say(*(f"{name}: {error}" for name, error in found["error"][failed].items()))
