"""Accuracy figures as lines of text."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, TypeVar

from roughexpert.cli.terminal import as_json, columns, say
from roughexpert.knowledge import wording
from roughexpert.knowledge.values import text

if TYPE_CHECKING:
    from roughexpert.evaluation.metrics import Metrics

Result = TypeVar("Result")


def say_each(
    results: Mapping[str, Result],
    json: bool,
    data: Callable[[Result], object],
    lines: Callable[[Result], Iterable[str]],
) -> None:
    """Print the result for one decision, or those for several under their names."""
    first, *others = results.values()
    if json:
        say(as_json({"decisions": {name: data(own) for name, own in results.items()}} if others else data(first)))
    elif others:
        say(*[line for name, own in results.items() for line in ("", name, "=" * len(name), *lines(own))][1:])
    else:
        say(*lines(first))


def share(value: float) -> str:
    return wording.share(value) if value == value else "-"


def accuracy(tally: Metrics) -> str:
    balanced = f"balanced accuracy {share(tally.balanced_accuracy)}"
    return f"{share(tally.accuracy)} (95% interval {interval(*tally.interval)}; {balanced})"


def interval(low: float, high: float) -> str:
    return f"{share(low)} to {share(high)}"


def against_guessing(tally: Metrics) -> str:
    guessing, score = f"always answering {text(tally.commonest)}", share(tally.baseline)
    if tally.beats_guessing or tally.baseline == 1:
        return f"{guessing[0].upper()}{guessing[1:]} would score {score}."
    how = "no better" if share(tally.accuracy) == score or tally.accuracy < tally.baseline else "not clearly better"
    return f"That is {how} than {guessing}, which scores {score}."


def per_class(tally: Metrics) -> Iterator[str]:
    rows = [
        (text(label), wording.count(round(cases) or cases), share(recall), share(precision))
        for label, cases, decided, precision, recall in tally.per_class.itertuples()
        if cases or decided
    ]
    return (f"  {line}" for line in columns([("decision", "cases", "recall", "precision"), *rows]))
