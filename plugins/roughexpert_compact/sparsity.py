"""Occam's razor: whether a few sharp rules explain the cases as well as a long model of soft ones."""

from roughexpert_compact.model import RuleModel

FIXED = 0.02  # the cases that each further condition of the long model must put right, on average
RECALL = 0.1  # the most of any one class that the short model may give up
FEWEST, CASES = 150, 16  # cases, and more for each condition of the short model; with fewer, it may fit by luck


def suffices(short: RuleModel, long: RuleModel) -> bool:
    """Judged on the training cases, which flatter the long model."""
    rows = len(short.card.mass)
    lost, cases = short.card.misjudged(rows) - long.card.misjudged(rows), short.card.target.sum(axis=1)
    return bool(
        FEWEST + CASES * short.conditions <= cases.sum()
        and lost.sum() <= FIXED * (long.conditions - short.conditions)
        and (lost <= RECALL * cases).all()
    )
