"""The last changes to a page, for its readers: each gives up some likelihood, and misjudges no more cases."""

from collections.abc import Iterator

import numpy as np

from roughexpert.plugin.toolkit import Draft, SearchSpace, unpacked
from roughexpert_compact.model import RuleModel
from roughexpert_compact.revision import adopt, without

FEW_MORE = 0.015  # false alarms, for each of a rule's own cases


def simplified(model: RuleModel) -> RuleModel:
    """The model less the conditions and bounds that put no case right, or too few to lower its cost.

    The likelihood favours some of those, such as one that keeps a rule off the cases of another.
    """
    waiting = [rule for rule in model.rules.values() if not rule.given]
    while waiting:
        old = waiting.pop()
        drafts = list(_simpler(model.space, old.draft))
        place = next((place for place, rule in model.rules.items() if rule is old), None)
        if place is None or not drafts:
            continue
        trial = model.copy()
        _, weight = trial.remove(place)
        goal = trial.objective(old.decision)
        if rule := trial.best(trial.climb(goal, draft, weight, moves=0) for draft in drafts):
            trial.add(rule)
            trial.refit()
            if trial.errors <= model.errors or trial.cost < model.cost:
                model = trial
                waiting.append(rule)
    return model


def specific(model: RuleModel) -> RuleModel:
    """The model with each set of categories cut down to those of the rule's own cases, unless that takes more words.

    "The pods are few" says more than "the pods are not diseased". Likewise it accepts no blank that none of them has.
    """
    table = model.data.table
    for place, old in list(model.rules.items()):
        if not model.may_rewrite(place, old):
            continue
        draft = old.draft.copy()
        own = unpacked(old.extent.bits, len(table)).astype(bool) & (table.decision == old.decision)
        for a in old.extent.attributes:
            passes, codes = draft.passes[model.space.offsets[a] : model.space.offsets[a + 1]], table.codes[a, own]
            seen = np.bincount(codes, minlength=len(passes)) > 0
            written = passes.sum() if passes[0] else min(passes.sum(), len(passes) - 1 - passes.sum())
            passes[0] &= seen[0]
            if not model.space.ordered[a] and seen.sum() <= written:
                passes[:] = seen
        if not np.array_equal(draft.passes, old.draft.passes):
            model = _if_no_worse(model, place, draft)
    return model


def unhedged(model: RuleModel) -> RuleModel:
    """The model less the conditions that keep out next to no real case of another class, and put none right."""
    table, offsets = model.data.table, model.space.offsets
    for place, old in list(model.rules.items()):
        if not model.may_rewrite(place, old):
            continue
        own, draft = table.decision == old.decision, old.draft.copy()
        passing = {a: draft.passes[offsets[a] + table.codes[a]] for a in sorted(old.extent.attributes)}
        matched = np.all(list(passing.values()), axis=0)
        allowed = table.weight @ (matched & ~own) + FEW_MORE * (table.weight @ (matched & own))
        for a in list(passing):
            others = [passes for b, passes in passing.items() if b != a]
            if others and table.weight @ (np.all(others, axis=0) & ~own) <= allowed:
                del passing[a]
                draft.passes[offsets[a] : offsets[a + 1]], draft.tested[a] = True, False
        if len(passing) < len(old.extent.attributes):
            model = _if_no_worse(model, place, draft)
    return model


def unshadowed(model: RuleModel) -> RuleModel:
    """The model less each rule that names only cases which a purer rule of its class names too, and puts none right.

    Such a rule only adds weight to that one, or serves made-up rows.
    """
    table = model.data.table
    rows = {place: unpacked(rule.extent.bits, len(table)).astype(bool) for place, rule in model.rules.items()}
    for place in sorted(model.rules, key=model.card.weights.item):
        if not (rule := model.rules.get(place)) or rule.given:
            continue
        own = table.decision == rule.decision
        if any(
            not (rows[place] & own & ~rows[p]).any() and not (rows[p] & ~own & ~rows[place]).any()
            for p, other in model.rules.items()
            if p != place and other.decision == rule.decision
        ):
            trial = without(model, place)
            trial.refit(sweeps=2)
            model = trial if trial.real_errors <= model.real_errors else model
    return model


def tightened(model: RuleModel) -> RuleModel:
    """The model with each threshold moved to where it misjudges fewest cases.

    Where the risk rises smoothly, the likelihood of a lone rule is best well before a fault becomes likelier than not.
    """
    for place, old in list(model.rules.items()):
        if not model.may_rewrite(place, old) or not (draft := model.tightened(place)):
            continue
        model = min(model, _rewritten(model, place, draft), key=lambda either: either.errors)
    return model


def _simpler(space: SearchSpace, draft: Draft) -> Iterator[Draft]:
    """The rule with each condition in turn left out, and with each bound of a closed range."""
    terms = space.terms(draft)
    for a, runs in terms:
        others, top = [term for term in terms if term[0] != a], int(space.offsets[a + 1] - space.offsets[a]) - 1
        if others:
            yield space.draft(others)
        *blank, (first, last) = runs
        if space.ordered[a] and first > 1 and last < top:
            yield space.draft([*others, (a, (*blank, (1, last)))])
            yield space.draft([*others, (a, (*blank, (first, top)))])


def _rewritten(model: RuleModel, place: int, draft: Draft) -> RuleModel:
    trial = model.copy()
    old, weight = trial.remove(place)
    adopt(trial, draft, old.decision, weight)
    trial.refit()
    return trial


def _if_no_worse(model: RuleModel, place: int, draft: Draft) -> RuleModel:
    trial = _rewritten(model, place, draft)
    return trial if len(trial.rules) == len(model.rules) and trial.real_errors <= model.real_errors else model
