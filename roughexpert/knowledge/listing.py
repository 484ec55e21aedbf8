"""A knowledge base as lines of text."""

from collections.abc import Iterator, Sequence

from roughexpert.knowledge.attributes import formula_order
from roughexpert.knowledge.decisions import Decision
from roughexpert.knowledge.history import duration
from roughexpert.knowledge.model import Model
from roughexpert.knowledge.rules import Rule
from roughexpert.knowledge.values import text
from roughexpert.knowledge.wording import count, either


def resolution(kb: Model, decision: Decision) -> str:
    """How the knowledge base settles disagreements, in a sentence or two."""
    overriding = [item.overrides for item in kb.rules]
    if overriding and all(overriding):
        return "The first matching rule decides."
    first = "Hand-written rules with no weight or layer come first. " if any(overriding) else ""
    return first + decision.scheme.summary(kb.rules)


def otherwise(decision: Decision) -> str:
    attribute = decision.attribute
    outcome = (
        "there is no decision"
        if decision.default is None
        else f"{attribute.title} is {attribute.show(decision.default)}"
    )
    return f"If no rule matches, {outcome}."


def alarms(kb: Model, decision: Decision) -> Iterator[str]:
    """What a decision means in a log, and when it is an alarm."""
    if kb.history and kb.history.horizon:
        yield f"Any other decision warns of a failure within {kb.history.span(*duration(kb.history.horizon))}."
    if kb.history and decision.alarm_after > 1:
        yield f"An alarm takes {count(decision.alarm_after, kb.history.step)} in a row with the same decision."


def base_scores(decision: Decision) -> str:
    """Empty unless the scheme has any."""
    scores = ", ".join(
        f"{decision.attribute.show(label)} {decision.outcome(label).base:+g}" for label in decision.classes
    )
    return f"Base scores: {scores}" * decision.scheme.weighted


def costs(decision: Decision) -> str:
    return ", ".join(f"{decision.attribute.show(label)} {decision.outcome(label).cost:g}" for label in decision.classes)


def knowledge_base(kb: Model, most: int | None = None) -> Iterator[str]:
    """The lines of `show`, with the first `most` rules."""
    names = either([decision.attribute.title for decision in kb.decisions], "and")
    resolutions = dict.fromkeys(resolution(kb, decision) for decision in kb.decisions)
    yield f"{count(len(kb.rules), 'rule')} for {names}. {' '.join(resolutions)}"
    shown = kb.rules[:most]
    tested = {condition.attribute for rule in shown for condition in rule.conditions}
    if formulas := _formulas(kb, tested):
        yield from ("", "Computed from the readings", *formulas)
    width = max((len(item.id) for item in shown), default=0)
    for heading, rules in _sections(kb, shown).items():
        yield from ("", heading)
        for item in rules:
            yield f"  {item.id:{width}}  {item}"
            yield from (f"  {'':{width}}    {detail}" for detail in (item.figures, item.note) if detail)
    if len(shown) < len(kb.rules):
        yield f"... and {count(len(kb.rules) - len(shown), 'more rule')}"
    for decision in kb.decisions:
        yield ""
        yield from filter(None, [base_scores(decision)])
        if decision.has_costs:
            yield f"Cost of missing: {costs(decision)}"
        yield from (f"Advice for {text(k)}: {item.advice}" for k, item in decision.outcomes.items() if item.advice)
        yield otherwise(decision)
        yield from alarms(kb, decision)
    if any(rule.interval for rule in shown):
        yield "In brackets after a confidence: its 95% interval."


def _formulas(kb: Model, tested: set[str]) -> list[str]:
    """A rule spells a window out in words, but a formula has it by name, so then the name is explained."""
    lines, named = [], set[str]()
    for name in reversed(formula_order(kb.attributes)):
        if name in tested | named and (attribute := kb.attributes[name]).formula:
            if attribute.title not in (attribute.formula, attribute.phrase):
                lines.append(f"  {attribute.title} = {attribute.formula}")
            elif attribute.phrase and name in named:
                lines.append(f"  {name} = {attribute.phrase}")
            named.update(attribute.operands)
    return lines[::-1]


def _sections(kb: Model, rules: Sequence[Rule]) -> dict[str, list[Rule]]:
    """Rules by heading: where their order decides, in that order, and otherwise by conclusion, the strongest first."""
    settling = {name: kb.settling(name) for name in dict.fromkeys(rule.attribute for rule in rules)}
    order = {name: place for place, name in enumerate(settling)}
    groups: dict[tuple[int, int, int], list[Rule]] = {}
    places = {name: {label: k for k, label in enumerate(item.classes)} for name, item in settling.items()}
    for rule in rules:
        key = (
            (0, 0) if rule.overrides else (1, rule.layer) if rule.layer else (2, places[rule.attribute][rule.decision])
        )
        groups.setdefault((order[rule.attribute], *key), []).append(rule)
    sections = {}
    for (_, kind, place), own in sorted(groups.items()):
        decision = settling[own[0].attribute]
        title, cases = decision.attribute.title, decision.outcome(own[0].decision).cases
        if kind == 0:
            sections[f"For {title}, in order"] = own
            continue
        layer = f"Layer {place}{f' for {title}' * (len(settling) > 1)}"
        conclusion = own[0].conclusion + (f" ({count(cases, 'past case')})" if cases else "")
        scheme = decision.scheme
        sections[layer if kind == 1 else conclusion] = sorted(own, key=lambda r: (scheme.rank(r), -scheme.amount(r)))
    return sections
