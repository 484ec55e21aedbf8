"""What a knowledge base keeps of its training cases, to judge new values by."""

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.mining.folds import Study


def profiled(kb: KnowledgeBase, study: Study) -> KnowledgeBase:
    """The knowledge base with the profile of the cases that it was mined on."""
    return kb
