"""A knowledge base as a workbook, which `import` reads back."""

from roughexpert.knowledge.base import KnowledgeBase
from roughexpert.plugin import Exporter


class Xlsx(Exporter):
    """A workbook in which an expert reviews and edits the rules."""

    name = "xlsx"
    binary = True

    def export(self, kb: KnowledgeBase, options: object) -> bytes:
        from roughexpert.publish.workbook.writing import workbook

        return workbook(kb)
