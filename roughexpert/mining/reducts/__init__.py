"""Which attributes a table needs."""

from roughexpert.mining.reducts.analysis import Analysis, Approximation, analyse, reducts

__all__ = ["Analysis", "Approximation", "analyse", "reducts"]
