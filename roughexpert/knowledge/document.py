"""A knowledge base together with the text of its file."""

import codecs
from functools import cached_property
from pathlib import Path

from roughexpert.knowledge.base import KnowledgeBase, loads
from roughexpert.knowledge.yaml.editing import edited
from roughexpert.knowledge.yaml.reading import read_source
from roughexpert.knowledge.yaml.writing import dumps
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike, is_same_file, write_text


class Document:
    """A knowledge base and the text that it was read from, or for one in memory the text that it would be saved as."""

    def __init__(self, kb: KnowledgeBase | PathLike) -> None:
        self.path = None if isinstance(kb, KnowledgeBase) else kb
        if isinstance(kb, KnowledgeBase):
            self.kb = kb
        else:
            self.source = read_source(kb)
            self.kb = loads(self.source, str(kb))

    @cached_property
    def source(self) -> str:
        return dumps(self.kb)

    def save(self, kb: KnowledgeBase, path: PathLike) -> bool:
        """Write a later version of the knowledge base. False if that is the same file, with nothing to change."""
        source, mark = edited(self.source, self.kb, kb), ""
        if self.path is not None and Path(self.path).is_file():
            with Path(self.path).open("rb") as stream:
                mark = "\ufeff" * (stream.read(3) == codecs.BOM_UTF8)
            if is_same_file(path, self.path):
                if read_source(self.path) != self.source:
                    raise InputError(f"{path} was edited meanwhile, so it is left as it is. Run the command again.")
                if source == self.source:
                    return False
        write_text(path, mark + source)
        return True
