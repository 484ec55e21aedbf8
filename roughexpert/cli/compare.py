from typing import Any

import click

from roughexpert.cli.figures import share
from roughexpert.cli.options import (
    as_json_option,
    column_options,
    file_options,
    mining_options,
    pop_format,
    scheduler_option,
)
from roughexpert.cli.terminal import as_json, columns, say
from roughexpert.knowledge.wording import count


@click.command("compare")
@click.argument("table")
@click.option("-a", "--algorithm", "algorithms", multiple=True, metavar="NAME", help="Only this one. Repeatable.")
@click.option("--folds", type=int, default=5, metavar="N", help="Default: 5.")
@column_options
@mining_options
@as_json_option
@scheduler_option
@file_options
def command(table: str, json: bool, **given: Any) -> None:
    """Cross-validate every installed algorithm on a table."""
    from roughexpert.evaluation.comparison import compare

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
            share(balanced),
            f"{brier:.3f}",
            f"{rules:,.1f}",
            f"{tests:,.1f}",
            f"{seconds:.3f}",
        )
        for name, accuracy, balanced, brier, rules, tests, seconds, _ in found[~failed].itertuples()
    ]
    say(f"{count(about['rows'], 'row')}; the decision is {about['target']}. Split: {about['split']}.", "")
    say(*columns([("algorithm", "accuracy", "balanced", "Brier", "rules", "conditions", "seconds"), *rows]))
    return say(*(f"{name}: {error}" for name, error in found["error"][failed].items()))
