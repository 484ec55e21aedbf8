from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from roughexpert.cli import figures
from roughexpert.cli.figures import say_each, share
from roughexpert.cli.options import (
    as_json_option,
    blank_option,
    file_options,
    pop_format,
    scheduler_option,
    weight_option,
)
from roughexpert.cli.terminal import columns
from roughexpert.knowledge.base import load
from roughexpert.knowledge.values import text
from roughexpert.knowledge.wording import count

if TYPE_CHECKING:
    from roughexpert.evaluation.held_out import Evaluation
    from roughexpert.tables.events import Events

FIELDS = (
    "cases",
    "accuracy",
    "interval",
    "baseline",
    "commonest",
    "balanced_accuracy",
    "brier",
    "auc",
    "in_sample",
    "training_share",
    "positive",
)
MOST_CLASSES, MOST_RULES, MOST_MACHINES = 30, 200, 20


@click.command("evaluate")
@click.argument("kb")
@click.argument("table")
@click.option(
    "-t",
    "--target",
    metavar="COLUMN",
    help="The true decisions. Default: the column named as in KB. Of several decisions, only this one.",
)
@weight_option
@blank_option
@as_json_option
@scheduler_option
@file_options
def command(kb: str, table: str, target: str | None, weight: str | None, json: bool, **given: Any) -> None:
    """Test a knowledge base on cases whose decisions are known."""
    from roughexpert.evaluation.held_out import evaluations_of

    blank, format = given["blank_decision"], pop_format(given)
    found = evaluations_of(load(kb), table, target, weight, blank, format)
    say_each(found, json, _data, _lines)


def _data(found: Evaluation) -> dict[str, object]:
    return {
        **{name: getattr(found, name) for name in FIELDS},
        "thresholds": None if found.thresholds is None else found.thresholds.to_dict("records"),
        "per_class": found.per_class.reset_index().to_dict("records"),
        "confusion": {text(truth): {text(k): n for k, n in row.items()} for truth, row in found.confusion.iterrows()},
        "calibration": found.calibration.to_dict("records"),
        "rules": found.rules.reset_index().to_dict("records"),
        **({"events": found.events.as_dict()} if found.events else {}),
    }


def _lines(found: Evaluation) -> Iterator[str]:
    yield f"Accuracy on {count(found.cases, 'case')}: {figures.accuracy(found)}."
    yield from filter(None, (found.caveat, figures.against_guessing(found)))
    if found.brier is not None:
        yield f"Brier score {found.brier:.3f}." + (
            "" if found.auc is None else f" Area under the ROC curve {found.auc:.3f}."
        )
    if found.events:
        yield from _events(found.events)
    yield from ("", "By decision", *figures.per_class(found), "", *_confusion(found))
    if found.thresholds is not None:
        levels = [
            (share(threshold), text(cost), *map(share, shares))
            for threshold, cost, *shares in found.thresholds.itertuples(index=False)
        ]
        header = ("from a probability of", "as with cost", "sensitivity", "specificity", "precision")
        yield from _table(f"If {text(found.positive)} were decided", header, levels)
    bands = [
        (f"{share(low)} to {share(high)}", count(cases), share(confidence), share(accuracy))
        for low, high, cases, confidence, accuracy in found.calibration.itertuples(index=False)
    ]
    yield from _table("Calibration", ("confidence", "cases", "mean confidence", "right"), bands)
    rules = [
        (str(rule), text(decision), count(matched), share(confidence), share(stored))
        for rule, decision, _, stored, matched, _, confidence in found.rules.head(MOST_RULES).itertuples()
    ]
    yield from _table("Rules", ("rule", "decision", "matched", "confidence here", "stored"), rules, left=2)
    if len(found.rules) > MOST_RULES:
        yield f"  ... and {count(len(found.rules) - MOST_RULES, 'more rule')}, which --json lists"


def _events(events: Events) -> Iterator[str]:
    yield from ("", "Alarms", *(f"  {line}" for line in events.sentences()))
    machines = events.machines
    troubled = machines[(machines["warned"] < machines["failures"]) | (machines["false_alarms"] > 0)]
    rows = [(name, *map(count, counts)) for name, *counts in troubled.head(MOST_MACHINES).itertuples()]
    header = (events.history.group or "", "readings", "failures", "warned of", "alarms", "false")
    yield from _table("With a missed failure or a false alarm", header, rows if events.history.group else [])
    if len(troubled) > MOST_MACHINES:
        yield f"  ... and {len(troubled) - MOST_MACHINES:,} more, which --json lists"


def _table(title: str, header: tuple[str, ...], rows: list[Any], left: int = 1) -> list[str]:
    return ["", title, *(f"  {line}" for line in columns([header, *rows], left))] if rows else []


def _confusion(found: Evaluation) -> list[str]:
    matrix = found.confusion
    names = [text(label) for label in matrix.columns]
    if len(names) > MOST_CLASSES:
        wrong = [(pair, cases) for pair, cases in found.pairs.most_common() if pair[0] != pair[1]][:MOST_CLASSES]
        listed = [(text(truth), text(decided), count(cases)) for (truth, decided), cases in wrong]
        return _table("Commonest confusions (--json has the matrix)", ("truth", "decided", "cases"), listed, 2)[1:]
    numbered = sum(len(name) + 2 for name in names) > 90
    labels = [f"{k:>2} {name}" if numbered else name for k, name in enumerate(names, 1)]
    header = [str(k + 1) if numbered and k < len(matrix) else name for k, name in enumerate(names)]
    rows = [
        (label, *(count(n) if n else "." for n in row)) for label, row in zip(labels, matrix.to_numpy(), strict=False)
    ]
    return _table("Confusion matrix: the truth by row, the decision by column", ("", *header), rows)[1:]
