"""What a test showed, in sentences for somebody who will read nothing else."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.display import plain
from roughexpert.knowledge.values import Value
from roughexpert.knowledge.wording import count, either, share

if TYPE_CHECKING:
    from roughexpert.evaluation.held_out import Evaluation
    from roughexpert.publish.report.cases import Rows, Trial

MOST_CONFUSIONS, MOST_NAMED = 3, 5


class Confusion(NamedTuple):
    """Of the `total` cases of the class `truth`, so many `cases` were `decided` to be another, or None."""

    truth: Value
    decided: Value | None
    cases: float
    total: float


class Summary(NamedTuple):
    """The `verdict` against guessing, how sure that is, the commonest `mistakes`, and what else to know of the test."""

    verdict: str
    margin: str
    mistakes: list[str]
    warnings: list[str]
    remarks: list[str]


def confusions(evaluation: Evaluation) -> list[Confusion]:
    """The commonest first."""
    totals = dict(zip(evaluation.classes, evaluation.per_class["cases"].tolist(), strict=True))
    pairs = (+evaluation.pairs).most_common()
    return [Confusion(truth, decided, cases, totals[truth]) for (truth, decided), cases in pairs if truth != decided]


def summary_of(decision: Decision, trial: Trial) -> Summary:
    found = trial.evaluation

    def named(label: Value) -> str:
        return f"“{plain(decision.attribute, label)}”"

    def mistake(item: Confusion) -> str:
        became = "got no diagnosis" if item.decided is None else f"{_were(item.cases)} taken for {named(item.decided)}"
        return f"{count(item.cases)} of {count(item.total, 'case')} of {named(item.truth)} {became}."

    cases = count(found.cases, "case" if found.in_sample else "test case") + ", counted by weight" * bool(trial.weight)
    verdict = f"On {cases}, the rules were right {share(found.accuracy)} of the time."
    margin = f"Always answering {named(found.commonest)} would be right {share(found.baseline)} of the time."
    if not found.in_sample:
        low, high = found.interval
        margin += f" On more cases like these, expect the rules to get {share(low)} to {share(high)} right."
    warnings = [found.caveat] if found.caveat else []
    if not found.beats_guessing and found.baseline < 1:
        warnings.append(
            f"The rules are {'no' if found.accuracy <= found.baseline else 'not clearly'} better than guessing."
        )
    if new := [label for label in found.classes if label not in decision.classes]:
        lost = sum(cases for (truth, _), cases in found.pairs.items() if truth in new)
        names = _some([*map(named, new[:MOST_NAMED])], len(new))
        warnings.append(f"The rules do not know {names}, so they got {count(lost, 'such case')} wrong.")
    return Summary(verdict, margin, [*map(mistake, confusions(found)[:MOST_CONFUSIONS])], warnings, [*_remarks(trial)])


def _remarks(trial: Trial) -> Iterator[str]:
    events, skipped = trial.evaluation.events, [(trial.weightless, "a weight of 0")]
    if events:
        yield " ".join(events.sentences()[:3])
    if not (events and events.history.horizon):
        skipped.insert(0, (trial.undiagnosed, "no known decision"))
    elif unknown := trial.undiagnosed.count:
        yield f"Skipped {count(unknown, 'reading')} too near the end of the log to judge, or right after a failure."
    for rows, why in skipped:
        if rows.count:
            yield f"{count(rows.count, 'row')} {_were(rows.count)} skipped for having {why}: {_numbered(rows)}."
    for status, why in (("incomplete", "a value that was not known"), ("doubtful", "an implausible value")):
        if rows_with := trial.statuses[status]:
            yield f"In {count(rows_with, 'row')} the diagnosis was {status}: it hung on {why}."


def _numbered(rows: Rows) -> str:
    return f"row{'s' * (rows.count > 1)} {_some([*map(str, rows.first)], rows.count)}"


def _some(shown: list[str], total: int) -> str:
    return either(shown + [f"{total - len(shown):,} more"] * (total > len(shown)), "and")


def _were(cases: float) -> str:
    return "was" if cases == 1 else "were"
