"""A knowledge base together with the text of its file."""

import codecs
from pathlib import Path

from roughexpert.knowledge.base import KnowledgeBase, loads
from roughexpert.knowledge.yaml.editing import edited
from roughexpert.knowledge.yaml.reading import read_source
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike, is_same_file, write_text


class Document:
    """A knowledge base and the text that it was read from."""

    def __init__(self, path: PathLike) -> None:
        self.path, self.source = path, read_source(path)
        self.kb = loads(self.source, str(path))

    def save(self, kb: KnowledgeBase, path: PathLike) -> bool:
        """Write a later version of the knowledge base. False if that is the same file, with nothing to change."""
        source, mark = edited(self.source, self.kb, kb), ""
        if Path(self.path).is_file():
            with Path(self.path).open("rb") as stream:
                mark = "\ufeff" * (stream.read(3) == codecs.BOM_UTF8)
            if is_same_file(path, self.path):
                if read_source(self.path) != self.source:
                    raise InputError(f"{path} was edited meanwhile, so it is left as it is. Run the command again.")
                if source == self.source:
                    return False
        write_text(path, mark + source)
        return True
