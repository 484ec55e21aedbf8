"""The ways to settle a disagreement between rules. A scheme is known everywhere once it is in SCHEMES."""

from roughexpert.knowledge.schemes.best import BEST
from roughexpert.knowledge.schemes.scheme import Scheme
from roughexpert.knowledge.schemes.score import SCORE
from roughexpert.knowledge.schemes.vote import VOTE

__all__ = ["BEST", "SCHEMES", "SCORE", "VOTE", "Scheme"]

SCHEMES: dict[str, Scheme] = {scheme.name: scheme for scheme in (BEST, VOTE, SCORE)}
