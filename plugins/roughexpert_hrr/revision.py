"""Revision: a rule that was grown for purity is grown again for the cases that it saves in its place in the list."""

from dataclasses import replace

import numpy as np

from roughexpert.plugin import RuleSet, matches, progress
from roughexpert_hrr.growing import Goal, Grower, Start
from roughexpert_hrr.pruning import DecisionList

BREAK_EVEN = 0.55  # a rule widens to more cases if it is right for this share of those whose fate it changes
LOST = 0.2  # the weight of a case that is wrong with the rule and without it, which still lowers its confidence
STEADY = 1e6  # with this much caution, the purity stays at BREAK_EVEN, and a climb adds up cases


def revised(grower: Grower, found: DecisionList) -> RuleSet:
    """Each rule in turn, climbed from itself and afresh. The grower holds all rows of its table."""
    rules = [(found.rules.terms_of(place), k) for place, k in enumerate(found.rules.decision.tolist())]
    matched, (decision, _, weight) = matches(grower.table, found.rules), grower.rows
    later = [np.full(len(decision), found.default, np.int32)]  # what the rules after each one decide, the last first
    for rows, k in zip(matched[:0:-1], found.rules.decision[:0:-1], strict=True):
        later.append(np.where(rows, k, later[-1]))
    reaching = np.ones(len(decision), np.bool_)
    for place, (terms, k) in enumerate(rules):
        progress("Revising rules", place, len(rules))
        right, right_without = decision == k, decision == later.pop()
        stakes = weight * np.where(right != right_without, 1, LOST * ~right)
        own = replace(grower, rows=grower.rows._replace(weight=stakes)).among(reaching)
        if best := own.purest(Goal(k, BREAK_EVEN, STEADY), [Start(terms), Start()]):
            rules[place] = best.terms, k
        reaching[reaching] = ~(best.matched if best else matched[place, reaching])
    return RuleSet.of_terms(rules)
