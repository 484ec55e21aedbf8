"""`check` against a run of every possible case through the plain reading of a knowledge base."""

import itertools
from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import oracle
import roughexpert as rx
import strategies
from roughexpert.review import case_finder

BETWEEN = [(low + high) / 2 for low, high in itertools.pairwise(strategies.BOUNDS)]


def distinct_cells(kb, name):
    """One cell of each kind that the rules can tell apart."""
    attribute = kb.attributes[name]
    tests = [test for rule in kb.rules for test in rule.conditions if test.attribute == name]
    cells = strategies.possible_cells(attribute) + BETWEEN * (attribute.type == "number")
    cells = [cell for cell in cells if cell is None or name in oracle.sound(kb, {name: cell})[0]]
    kinds = {
        (cell is None, cell == strategies.UNSEEN, *(oracle.holds(t, {name: cell}) for t in tests)): cell
        for cell in cells
    }
    return list(kinds.values())


class Enumeration:
    def __init__(self, kb):
        self.kb = kb
        self.rules = [rule for rule in kb.rules if rule.enabled]
        self.derived = {rule.attribute for rule in self.rules} - {kb.decision}
        tested = {test.attribute for rule in self.rules for test in rule.conditions}
        names = sorted((tested | self.derived) - {kb.decision})
        self.cases = [
            dict(zip(names, cells, strict=True)) for cells in itertools.product(*(distinct_cells(kb, n) for n in names))
        ]
        self.runs = [self.run(case) for case in self.cases]

    def run(self, case):
        """The decision, and the rules that fire for each attribute that is worked out, the first in rank first."""
        known, fired = dict.fromkeys(self.derived) | case, {}
        waiting = {self.kb.decision, *self.derived}
        while waiting:
            name = next(
                n for n in sorted(waiting) if not {t.attribute for r in self.own(n) for t in r.conditions} & waiting
            )
            waiting.remove(name)
            if known.get(name) is None:
                fired[name] = oracle.matching(self.own(name), known)
                known[name] = oracle._conclude(self.kb, name, self.own(name), known, {}).decision
        return known[self.kb.decision], fired

    def rank(self, rule):
        ranked = self.kb.resolve == "best" and not rule.overrides
        return not rule.overrides, *(
            (rule.layer or 1, -(rule.confidence or 0), -(rule.coverage or 0)) if ranked else ()
        )

    def own(self, name):
        return sorted((rule for rule in self.rules if rule.attribute == name), key=self.rank)

    def scored(self, name):
        based = name == self.kb.decision and any(outcome.base for outcome in self.kb.target().outcomes.values())
        return self.kb.resolve == "score" and (based or any(rule.weight is not None for rule in self.own(name)))

    def alone(self, rule):
        return rule.overrides or not (self.kb.resolve == "vote" or self.scored(rule.attribute))

    def allowed(self, rule, name):
        tests = [test for test in rule.conditions if test.attribute == name]
        return {
            i
            for i, cell in enumerate(distinct_cells(self.kb, name))
            if all(oracle.holds(t, {name: cell}) for t in tests)
        }

    def inside(self, rule, other):
        return all(self.allowed(rule, name) <= self.allowed(other, name) for name in self.kb.attributes)

    def meet(self, rule, other):
        return all(self.allowed(rule, name) & self.allowed(other, name) for name in self.kb.attributes)

    def clashes(self, rule, winner):
        tied = self.alone(rule) and self.rank(rule) == self.rank(winner) and rule.decision != winner.decision
        return tied and self.inside(rule, winner) == self.inside(winner, rule)

    def redundancy(self, rule, firings):
        own = self.own(rule.attribute)
        earlier, later = own[: own.index(rule)], own[own.index(rule) + 1 :]
        agreeing = [other for other in earlier if other.decision == rule.decision and self.inside(rule, other)]
        if any(self.inside(other, rule) for other in agreeing):
            return "duplicate"
        if any(map(self.alone, agreeing)):
            return "subsumed"
        if all(fired[0] != rule and self.alone(fired[0]) for _, fired in firings):
            return "shadowed"
        for other in later if self.alone(rule) and rule.hand_written else ():
            if other.decision != rule.decision and self.meet(rule, other):
                break
            wider = self.inside(rule, other) and not self.inside(other, rule)
            if wider and other.decision == rule.decision and other.hand_written and self.rank(other) == self.rank(rule):
                return "subsumed"
        return None

    def findings(self):
        for rule in self.rules:
            runs = zip(self.cases, self.runs, strict=True)
            firings = [(case, run[1][rule.attribute]) for case, run in runs if rule in run[1].get(rule.attribute, ())]
            if not firings:
                yield "never-fires", rule.id, "error"
                continue
            if kind := self.redundancy(rule, firings):
                yield kind, rule.id, "warning"
            if rivals := [other for other in {fired[0] for _, fired in firings} if self.clashes(rule, other)]:
                by_hand = rule.hand_written and any(other.hand_written for other in rivals)
                yield "contradiction", rule.id, "error" if by_hand else "warning"
            if all(any(case[name] is not None for name in self.derived) for case, _ in firings):
                yield "broken-chain", rule.id, "warning"
            if not self.alone(rule) and self.scored(rule.attribute) and rule.hand_written and not rule.weight:
                yield "no-weight", rule.id, "warning"
        for k, label in enumerate(self.kb.classes):
            if all(decision != label for decision, _ in self.runs):
                yield "unreachable", k, "warning"
        if any(not fired[self.kb.decision] for _, fired in self.runs):
            yield "gap", "default", "warning"


@st.composite
def edited_bases(draw):
    """Some with most rules written by hand, and some with a rule that tests the decision."""
    kb = draw(strategies.knowledge_bases())
    rules = list(kb.rules)
    if draw(st.booleans()):
        rules = [replace(r, fingerprint=None, weight=None, layer=None) if draw(st.booleans()) else r for r in rules]
    if draw(st.booleans()):
        tests = [draw(strategies.conditions(attribute)) for attribute in kb.attributes.values() if draw(st.booleans())]
        action = strategies.Attribute("action", "boolean", (False, True))
        rules.append(strategies.Rule("act", tuple(tests), "action", True))
        kb = replace(kb, attributes={**kb.attributes, "action": action})
    return replace(kb, rules=tuple(rules))


def subject(finding):
    return finding.place[-1] if finding.kind in ("unreachable", "gap") else finding.rules[0]


def confirm(finding, engine, every):
    """The engine does with the example what the finding says."""
    diagnosis = engine.diagnose(finding.example)
    assert diagnosis.status != "incomplete"
    decision, fired = every.run(finding.example)
    assert diagnosis.decision == decision
    if finding.kind == "gap":
        assert not diagnosis.final.backed
        assert all(rule.attribute != every.kb.decision for rule in diagnosis.fired)
        return
    rule, *others = [next(rule for rule in every.rules if rule.id == name) for name in finding.rules]
    assert rule in fired[rule.attribute]
    shown = next(step.fired for step in diagnosis.steps if step.stage.name == rule.attribute)
    assert rule in shown or any(other.layer for other in every.rules)
    if finding.kind == "contradiction":
        assert shown[0] == others[0]
        assert every.clashes(rule, others[0])
    elif finding.kind == "shadowed":
        assert shown[0] != rule
        assert set(others) & set(fired[rule.attribute])
    else:
        assert set(others) <= set(fired[rule.attribute])


@pytest.mark.parametrize("hints", [case_finder.MOST_HINTS, 0], ids=["as shipped", "solver alone"])
@settings(max_examples=120, phases=[Phase.generate])  # shrinking an enumeration takes minutes
@given(kb=edited_bases())
def test_findings_equal_an_enumeration(hints, kb):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(case_finder, "MOST_HINTS", hints)
        findings = [item for item in rx.check(kb, every=True).findings if item.kind != "outweighed"]
    every = Enumeration(kb)
    found = [(finding.kind, subject(finding), finding.severity) for finding in findings]
    assert sorted(found, key=str) == sorted(every.findings(), key=str)
    blanks = {name: replace(attribute, blanks=True) for name, attribute in kb.attributes.items()}
    with rx.Engine(replace(kb, attributes=blanks)) as engine:
        for finding in findings:
            assert (finding.example is None) == (finding.kind in ("never-fires", "unreachable", "no-weight"))
            if finding.example is not None:
                confirm(finding, engine, every)
