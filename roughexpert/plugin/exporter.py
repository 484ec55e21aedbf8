"""What an exporter is given and what it gives back."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.plugin.options import NoOptions


class Exporter(ABC):
    """A format for `export --to`. The first line of a subclass's docstring is its summary in `roughexpert plugins`."""

    name: ClassVar[str]
    options: ClassVar[type] = NoOptions
    binary: ClassVar[bool] = False
    """Whether `export` gives bytes, and not text."""

    @abstractmethod
    def export(self, kb: KnowledgeBase, options: Any) -> str | bytes:
        """The whole file. Raise InputError if the format cannot say what the knowledge base means."""
