"""A knowledge base as lines of text."""

from collections.abc import Iterator

from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.model import Model
from roughexpert.knowledge.values import text
from roughexpert.knowledge.wording import count


def resolution(kb: Model, decision: Decision) -> str:
    """How the knowledge base settles disagreements, in a sentence or two."""
    overriding = [item.overrides for item in kb.rules]
    if overriding and all(overriding):
        return "The first matching rule decides."
    first = "Hand-written rules with no weight or layer come first. " if any(overriding) else ""
    return first + decision.scheme.summary(kb.rules)


def otherwise(decision: Decision) -> str:
    outcome = "there is no decision" if decision.default is None else f"{decision.name} is {text(decision.default)}"
    return f"If no rule matches, {outcome}."


def base_scores(decision: Decision) -> str:
    """Empty unless the scheme has any."""
    scores = ", ".join(f"{text(label)} {decision.outcome(label).base:+g}" for label in decision.classes)
    return f"Base scores: {scores}" * decision.scheme.weighted


def costs(decision: Decision) -> str:
    return ", ".join(f"{text(label)} {decision.outcome(label).cost:g}" for label in decision.classes)


def knowledge_base(kb: Model, most: int | None = None) -> Iterator[str]:
    """The lines of `show`, with the first `most` rules."""
    decision = kb.target()
    yield f"{count(len(kb.rules), 'rule')} for {decision.name}. {resolution(kb, decision)}"
    shown = kb.rules[:most]
    width = max((len(item.id) for item in shown), default=0)
    layer = None
    for position, item in enumerate(shown):
        if position == 0 or item.layer != layer:
            layer = item.layer
            yield from [""] if layer is None else ["", f"Layer {layer}"]
        yield f"{item.id:{width}}  {item}"
        for detail in (item.figures, item.note):
            if detail:
                yield f"{'':{width}}    {detail}"
    if len(shown) < len(kb.rules):
        yield f"... and {count(len(kb.rules) - len(shown), 'more rule')}"
    yield ""
    yield from filter(None, [base_scores(decision)])
    if decision.has_costs:
        yield f"Cost of missing: {costs(decision)}"
    yield from (f"Advice for {text(label)}: {item.advice}" for label, item in decision.outcomes.items() if item.advice)
    yield otherwise(decision)
