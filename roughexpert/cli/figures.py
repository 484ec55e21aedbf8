"""Accuracy figures as lines of text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from roughexpert.cli.terminal import columns
from roughexpert.knowledge import wording
from roughexpert.knowledge.values import text

if TYPE_CHECKING:
    from roughexpert.evaluation.metrics import Metrics


def share(value: float) -> str:
    return wording.share(value) if value == value else "-"


def accuracy(tally: Metrics) -> str:
    return f"{share(tally.accuracy)} (balanced accuracy {share(tally.balanced_accuracy)})"


def per_class(tally: Metrics) -> Iterator[str]:
    rows = [
        (text(label), wording.count(round(cases) or cases), share(recall), share(precision))
        for label, cases, decided, precision, recall in tally.per_class.itertuples()
        if cases or decided
    ]
    return (f"  {line}" for line in columns([("decision", "cases", "recall", "precision"), *rows]))
