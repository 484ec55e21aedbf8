from __future__ import annotations

from collections import Counter
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from roughexpert.cli.options import as_json_option, column_options, file_options, keep_copies_option, pairs, pop_format
from roughexpert.cli.terminal import as_json, columns, say
from roughexpert.knowledge.values import text
from roughexpert.knowledge.wording import count, either
from roughexpert.runtime.errors import listing

if TYPE_CHECKING:
    from collections.abc import Iterable

    from roughexpert.mining.reducts import Analysis
    from roughexpert.mining.reducts.approximate import Recommendation, Step

MOST_REDUCTS, MOST_ATTRIBUTES, MOST_NEEDLESS, MOST_GROUPS = 50, 100, 30, 20
LOPSIDED = 0.8  # the accuracy of a guess, from which on plain accuracy says little
FURTHER_STEPS = 3  # of the curve, shown after the recommended set


@click.command("reducts")
@click.argument("table")
@click.option(
    "--method",
    type=click.Choice(["approximate", "all", "granularity"]),
    help="A set tested on held-out cases (the default); every reduct of the table's own rows (the default with "
    "--exact); or one of those, by knowledge granularity.",
)
@pairs("--attribute-cost", "attribute_costs", "COLUMN=PRICE", "Prefer cheap measurements. Others cost 1.")
@click.option("--group", metavar="COLUMN", help="Hold out whole machines or patients.")
@click.option("--time", metavar="COLUMN", help="Test on later cases than those learnt from.")
@keep_copies_option
@click.option("--seed", type=int, metavar="N", help="Fixes every random choice. Default: 0.")
@click.option("--budget", type=float, default=1.0, metavar="N", help="For --method all: about N minutes' work.")
@column_options
@as_json_option
@file_options
def command(table: str, json: bool, **given: Any) -> None:
    """Show which measurements a table needs.

    It also shows what each adds, and which can stand in for another. A reduct is a small set of measurements that tells
    the decisions apart as well as all of them do. Rows are numbered from 1, the first below the header.
    """
    from roughexpert.mining.reducts import analyse

    format = pop_format(given)
    found = analyse(table, format=format, **given)
    if json:
        say(as_json(_data(found)))
        return
    chosen = " (the last column; choose another with -t)" * (given["target"] is None)
    say(f"The decision is {found.decision}{chosen}.")
    if found.recommendation is not None:
        sections = _recommendation(found.recommendation)
    else:
        if not given["exact"]:
            say("Any numbers are cut into intervals; --exact takes each value as it is.")
        complete = found.method == "all"
        sections = [_reducts(found, complete), _attributes(found, complete), _classes(found), _contradictions(found)]
    for section in sections:
        if section:
            say("", *section)


def _data(found: Analysis) -> dict[str, Any]:
    return {
        "decision": found.decision,
        **({"recommendation": asdict(found.recommendation)} if found.recommendation else {}),
        "core": found.core,
        "reducts": found.reducts,
        "significance": found.significance,
        "dependency": found.dependency,
        "approximations": {
            text(decision): {"lower": _numbers(one.lower), "upper": _numbers(one.upper), "accuracy": one.accuracy}
            for decision, one in found.approximations.items()
        },
        "contradictions": [{text(k): _numbers(rows) for k, rows in group.items()} for group in found.contradictions],
    }


def _numbers(labels: Iterable[Any]) -> list[int]:
    """A file's rows are labelled from 0."""
    return [label + 1 for label in labels]


def _recommendation(advice: Recommendation) -> list[list[str]]:
    if not advice.attributes:
        return [["Either the decision or every measurement is the same in all rows, so no measurement helps."]]
    if advice.doubt:
        return [["Keep all the measurements: these cases cannot show which of them can go."], _curve(advice)]
    return [_verdict(advice), _curve(advice), _stand_ins(advice)]


def _verdict(advice: Recommendation) -> list[str]:
    size, whole = len(advice.attributes), advice.curve[-1]
    ours = next(step for step in advice.curve if step.size == size)
    accuracy = f"The diagnosis is then right in {_percent(ours.accuracy)} of unseen cases"
    if size == whole.size:
        return [f"Keep {'the one measurement' if size == 1 else f'all {size:,} measurements'}.", f"{accuracy}."]
    rest = [name for step in advice.curve if step.size > size for name in step.added]
    little = "little for their price" if advice.prices else "little or nothing"
    lines = [
        f"Keep {size:,} of the {whole.size:,} measurements: {listing(advice.attributes, MOST_ATTRIBUTES)}.",
        f"{accuracy}, against {_percent(whole.accuracy)} with all {whole.size:,}.",
        f"Beside those, these add {little}: {listing(rest, MOST_NEEDLESS)}.",
    ]
    if advice.curve[0].accuracy >= LOPSIDED:
        balanced = f"{_percent(ours.balanced_accuracy)}, against {_percent(whole.balanced_accuracy)}"
        lines.insert(2, f"If rare decisions were as common as the usual one, it would be {balanced}.")
    if advice.prices:
        price = sum(advice.prices[name] for name in advice.attributes)
        lines.append(f"The price falls from {count(sum(advice.prices.values()))} to {count(price)}.")
    return lines


def _curve(advice: Recommendation) -> list[str]:
    if not advice.curve:
        return []
    size, last = len(advice.attributes), advice.curve[-1]
    kept = 1 if advice.doubt else sum(step.size <= size for step in advice.curve)
    shown = advice.curve[: kept + FURTHER_STEPS]

    def row(step: Step, label: str, gain: float) -> tuple[str, ...]:
        figures = map(_percent, (step.accuracy, step.balanced_accuracy, step.explained))
        added = f"{round(100 * gain, 1) + 0.0:+.1f}" if step.size else ""
        return f"{step.size:,}", label, *figures, added, "<- recommended" * (step.size == size and not advice.doubt)

    rows = [row(step, f"+ {listing(step.added, 2)}" if step.size else "none", step.gain) for step in shown]
    if shown[-1] is not last:
        rest = last.size - shown[-1].size
        rows.append(
            row(
                last, f"+ {last.added[0] if rest == 1 else f'the other {rest:,}'}", last.explained - shown[-1].explained
            )
        )
    return [
        *columns([("", "measurements", "accuracy", "balanced", "explained", "adds", ""), *rows], left=2),
        "",
        "balanced: the accuracy if all decisions were equally common.",
        "explained: the share of the uncertainty that is gone; rare decisions count extra. The choice goes by this.",
        f"Each case was diagnosed from similar ones ({count(advice.cases, 'case')} used; {advice.validation}).",
    ]


def _stand_ins(advice: Recommendation) -> list[str]:
    if len(advice.attributes) == advice.curve[-1].size:
        return []
    if not advice.stand_ins:
        return ["No stand-in was found for any of the recommended measurements."]
    alone = [name for name in advice.attributes if name not in advice.stand_ins]
    return [
        "These do about as well, one swap at a time:",
        *(f"  instead of {name}: {either(others)}" for name, others in advice.stand_ins.items()),
        *([f"No stand-in was found for {listing(alone, MOST_ATTRIBUTES)}."] if alone else []),
    ]


def _percent(share: float) -> str:
    return f"{round(100 * share, 1) + 0.0:.1f}%"


def _reducts(found: Analysis, complete: bool) -> list[str]:
    if found.reducts == [()]:
        return ["No attribute tells apart two rows with different decisions, so the only reduct is empty."]
    return [
        f"Core: {', '.join(found.core) or 'empty; any one attribute can be left out'}",
        f"{count(len(found.reducts), 'reduct')}:" if complete else "One reduct, by knowledge granularity:",
        *(f"  {', '.join(reduct)}" for reduct in found.reducts[:MOST_REDUCTS]),
        *_rest(len(found.reducts) - MOST_REDUCTS),
    ]


def _attributes(found: Analysis, complete: bool) -> list[str]:
    uses = Counter(name for reduct in found.reducts for name in reduct)
    ranked = sorted(found.significance, key=lambda name: (-found.significance[name], -uses[name]))
    rows = [
        (name, f"{found.significance[name]:.3g}", f"{uses[name]:,}" if complete else "yes" if uses[name] else "no")
        for name in ranked[:MOST_ATTRIBUTES]
    ]
    header = ("attribute", "significance", "in reducts" if complete else "in the reduct")
    return [*columns([header, *rows]), *_rest(len(ranked) - MOST_ATTRIBUTES)] if rows else []


def _classes(found: Analysis) -> list[str]:
    rows = [
        (text(decision), count(one.cases), count(one.lower_cases), count(one.upper_cases), f"{one.accuracy:.3f}")
        for decision, one in found.approximations.items()
        if one.accuracy is not None
    ]
    return columns([(found.decision, "cases", "lower approximation", "upper approximation", "lower ÷ upper"), *rows])


def _contradictions(found: Analysis) -> list[str]:
    groups = found.contradictions
    if not groups:
        return ["No rows contradict each other."]
    total = sum(len(rows) for group in groups for rows in group.values())
    return [
        f"{count(total, 'row')} contradict each other, in {count(len(groups), 'group')} with the same attributes:",
        *(
            "  " + "; ".join(f"{text(k)} in row{'s' * (len(rows) > 1)} {listing(_numbers(rows), 6)}" for k, rows in cut)
            for cut in (group.items() for group in groups[:MOST_GROUPS])
        ),
        *_rest(len(groups) - MOST_GROUPS),
    ]


def _rest(hidden: int) -> list[str]:
    return [f"  and {hidden:,} more; --json lists them all"] if hidden > 0 else []
