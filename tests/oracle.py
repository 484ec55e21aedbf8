"""What a knowledge base means, read slowly and plainly. It shares no logic with the engine."""

import math
import operator
from typing import NamedTuple

COMPARISONS = {"above": operator.gt, "at_least": operator.ge, "below": operator.lt, "at_most": operator.le}


class Answer(NamedTuple):
    decision: object
    confidence: float | None
    coverage: float | None
    status: str
    fired: frozenset[str]


def holds(condition, case):
    """None is a missing cell, and an attribute that is left out satisfies nothing."""
    if condition.attribute not in case:
        return False
    cell = case[condition.attribute]
    if cell is None:
        return condition.missing
    if condition.negated:
        return cell not in condition.values
    return cell in condition.values or any(
        all(COMPARISONS[name](cell, bound) for name, bound in bounds.items()) for bounds in condition.bounds
    )


def sound(kb, case):
    """The case without its unknown values, and whether all of its values were ordinary evidence."""
    tests = [(rule, test) for rule in kb.rules if rule.enabled for test in rule.conditions]
    concluded, known, ordinary = {rule.attribute for rule in kb.rules if rule.enabled}, {}, True
    for name, cell in case.items():
        attribute, own = kb.attributes[name], [(rule, test) for rule, test in tests if test.attribute == name]
        if cell is None:
            asked = any(test.missing or (test.negated and not test.values) for _, test in own)
            keep = fine = attribute.blanks or asked or name in concluded
        elif attribute.type == "number":
            low, high = attribute.range or (-1e308, 1e308)
            margin = (high - low) / 2 if attribute.range else 0
            keep, fine = True, low - margin <= cell <= high + margin
        else:
            fine = cell in attribute.values
            keep = fine or any(test.negated and rule.hand_written for rule, test in own)
        known |= {name: cell} if keep else {}
        ordinary &= fine or not (own or name in concluded)
    return known, ordinary


def matching(rules, case):
    return [rule for rule in rules if rule.enabled and all(holds(test, case) for test in rule.conditions)]


def diagnose(kb, case):
    """The answer for a case that gives every measured attribute."""
    known, certainty, fired = dict(case), {}, set()
    waiting = {kb.decision, *(rule.attribute for rule in kb.rules if rule.enabled)}
    while waiting:
        rules = {name: [rule for rule in kb.rules if rule.enabled and rule.attribute == name] for name in waiting}
        name = next(n for n in sorted(waiting) if not _tested(rules[n]) & waiting)
        waiting.remove(name)
        if name != kb.decision and known.get(name) is not None:
            continue
        answer = _conclude(kb, name, rules[name], known, certainty)
        known[name] = answer.decision
        certainty[name] = 1 if answer.decision is None else answer.confidence
        fired |= answer.fired
        if name == kb.decision:
            final = answer
    return final._replace(fired=frozenset(fired))


def _tested(rules):
    return {test.attribute for rule in rules for test in rule.conditions}


def _conclude(kb, name, rules, known, certainty):
    facts = _Facts(kb, name)
    method = kb.resolve
    if method == "score" and all(rule.weight is None for rule in rules) and not any(facts.base.values()):
        method = "best"  # there is nothing to add up
    fired = matching(rules, known)
    overrides = [rule for rule in fired if rule.overrides]
    if kb.resolve == "best" and any(rule.layer for rule in rules) and fired:
        lowest = min(rule.layer or 1 for rule in fired)
        fired = overrides or [rule for rule in fired if (rule.layer or 1) == lowest]

    leader = None
    if overrides:
        leader = overrides[0]
        decision, confidence = leader.decision, _estimate(leader)
    elif method == "score":
        decision, confidence = facts.by_score(fired)
    elif not fired:
        decision, confidence = facts.by_default()
    elif method == "vote":
        decision, confidence = facts.by_vote(fired)
    else:
        leader = max(fired, key=lambda rule: (rule.confidence or 0, rule.coverage or 0))
        decision, confidence = facts.weighed(leader.decision, _estimate(leader), {})

    backing = [
        rule
        for rule in fired
        if rule.decision == decision and (method != "score" or rule.overrides or (rule.weight or 0) > 0)
    ]
    for source in _tested([rule for rule in backing if leader in (None, rule)]) & certainty.keys():
        confidence = None if None in (confidence, certainty[source]) else confidence * certainty[source]
    coverage = max((rule.coverage for rule in backing if rule.coverage is not None), default=None)
    return Answer(decision, confidence, coverage, "matched" if backing else "default", {rule.id for rule in fired})


def _estimate(rule):
    return (rule.support + 1) / (rule.support / rule.confidence + 2) if rule.support else rule.confidence


def _first_largest(figures):
    return next(label for label, figure in figures.items() if figure >= max(figures.values()) - 1e-11)


class _Facts:
    """What the file says of one concluded attribute's classes. Only the decision has counts, costs and a default."""

    def __init__(self, kb, name):
        deciding = name == kb.decision
        self.classes = kb.attributes[name].values
        self.default = kb.default if deciding else None
        self.slope, self.shift = (kb.target().calibration.slope, kb.target().calibration.shift) if deciding else (1, 0)
        self.cases, self.unmatched, self.base, self.cost = (
            {label: (getattr(kb.target().outcome(label), figure) or 0) if deciding else usual for label in self.classes}
            for figure, usual in (("cases", 0), ("unmatched", 0), ("base", 0), ("cost", 1))
        )

    def by_score(self, fired):
        scores = {k: self.base[k] + sum(rule.weight or 0 for rule in fired if rule.decision == k) for k in self.classes}
        odds = {k: math.exp(self.slope * score) for k, score in scores.items()}
        chances = {k: odds[k] / sum(odds.values()) for k in odds}
        decision = self.default if not fired and self.default is not None else self.cheapest(chances)
        return decision, chances[decision]

    def by_default(self):
        counts = self.unmatched if any(self.unmatched.values()) else self.cases
        if self.default is None or not any(counts.values()):
            return self.default, None
        return self.default, self.calibrated((counts[self.default] + 1) / (sum(counts.values()) + 2))

    def by_vote(self, fired):
        votes = {k: sum(rule.support or 0 for rule in fired if rule.decision == k) for k in self.classes}
        if not any(votes.values()):
            return next(k for k in self.classes if any(rule.decision == k for rule in fired)), None
        sizes = [rule.support / rule.confidence for rule in fired if rule.support]
        leader = _first_largest(votes)
        return self.weighed(leader, (votes[leader] / sum(sizes) * max(sizes) + 1) / (max(sizes) + 2), votes)

    def weighed(self, leader, confidence, votes):
        """The other classes share what the leader leaves, and then costs may prefer one of them."""
        if confidence is None:
            return leader, None
        confidence = self.calibrated(confidence)
        if len(set(self.cost.values())) == 1:
            return leader, confidence
        total = sum(self.cases.values()) + len(self.classes)
        rest = {k: (self.cases[k] + 1) / total + votes.get(k, 0) for k in self.classes if k != leader}
        chances = {
            k: confidence if k == leader else (1 - confidence) * rest[k] / sum(rest.values()) for k in self.classes
        }
        decision = self.cheapest(chances)
        return decision, chances[decision]

    def calibrated(self, chance):
        if chance in (0, 1):
            return chance
        return 1 / (1 + math.exp(-self.slope * math.log(chance / (1 - chance)) - self.shift))

    def cheapest(self, chances):
        return _first_largest({k: chances[k] * self.cost[k] for k in self.classes})
