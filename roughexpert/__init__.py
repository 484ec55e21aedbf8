"""Mine short, readable diagnostic rules from past cases, and diagnose new cases with them.

Each name is imported on first use, so that diagnosing one case does not wait for pandas or Numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from roughexpert.api import mine as mine
    from roughexpert.evaluation.comparison import compare as compare
    from roughexpert.evaluation.held_out import evaluate as evaluate
    from roughexpert.inference.consultation.interview import Consultation as Consultation
    from roughexpert.inference.diagnosis import Diagnoses as Diagnoses
    from roughexpert.inference.diagnosis import Diagnosis as Diagnosis
    from roughexpert.inference.doubts import EvidenceWarning as EvidenceWarning
    from roughexpert.inference.engine import Engine as Engine
    from roughexpert.inference.monitor import Monitor as Monitor
    from roughexpert.knowledge.base import KnowledgeBase as KnowledgeBase
    from roughexpert.knowledge.base import load as load
    from roughexpert.mining.reducts import analyse as analyse
    from roughexpert.mining.reducts import reducts as reducts
    from roughexpert.publish.export import export as export
    from roughexpert.publish.report.page import report as report
    from roughexpert.publish.workbook.importing import import_rules as import_rules
    from roughexpert.review.check import check as check
    from roughexpert.review.diff import diff as diff
    from roughexpert.runtime.errors import BudgetError as BudgetError
    from roughexpert.runtime.errors import InputError as InputError
    from roughexpert.runtime.errors import PluginError as PluginError
    from roughexpert.runtime.workers import cluster as cluster
    from roughexpert.tables.reading import read_table as read_table
    from roughexpert.updating.revision import update as update

_HOMES = {
    "BudgetError": "runtime.errors",
    "Consultation": "inference.consultation.interview",
    "Diagnoses": "inference.diagnosis",
    "EvidenceWarning": "inference.doubts",
    "Diagnosis": "inference.diagnosis",
    "Engine": "inference.engine",
    "InputError": "runtime.errors",
    "KnowledgeBase": "knowledge.base",
    "Monitor": "inference.monitor",
    "PluginError": "runtime.errors",
    "check": "review.check",
    "diff": "review.diff",
    "cluster": "runtime.workers",
    "compare": "evaluation.comparison",
    "evaluate": "evaluation.held_out",
    "analyse": "mining.reducts",
    "export": "publish.export",
    "import_rules": "publish.workbook.importing",
    "load": "knowledge.base",
    "mine": "api",
    "read_table": "tables.reading",
    "update": "updating.revision",
    "report": "publish.report.page",
    "reducts": "mining.reducts",
}


__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version(__name__)
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
