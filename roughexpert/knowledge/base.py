"""A knowledge base as users hold it: a model that loads, saves and prints."""

from roughexpert.knowledge import display, listing
from roughexpert.knowledge.model import Model
from roughexpert.knowledge.values import Value
from roughexpert.knowledge.yaml.reading import read_model, read_source
from roughexpert.knowledge.yaml.writing import dumps
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike, is_read_only, write_text


class KnowledgeBase(Model):
    """A model with its file and its wording. `decision`, `classes`, `default` and `resolve` need a single decision."""

    @property
    def decision(self) -> str:
        return self.target().name

    @property
    def classes(self) -> tuple[Value, ...]:
        return self.target().classes

    @property
    def default(self) -> Value | None:
        return self.target().default

    @property
    def resolve(self) -> str:
        return self.target().scheme.name

    def save(self, path: PathLike) -> None:
        """Write the YAML file. An existing file is replaced whole or not at all, unless it is read-only."""
        if is_read_only(path):
            raise InputError(f"{path} is read-only. Choose another name, or make the file writable.")
        write_text(path, dumps(self))

    def __str__(self) -> str:
        return "\n".join(listing.knowledge_base(self))

    def __repr__(self) -> str:
        decided = ", ".join(f"{decision.name!r} ({decision.scheme.name})" for decision in self.decisions)
        return f"<KnowledgeBase for {decided}: {len(self.rules):,} rules>"

    def _repr_html_(self) -> str:
        return display.knowledge_base(self)


def load(path: PathLike) -> KnowledgeBase:
    """Open a knowledge base. Any fault in it is an InputError that gives the file, the line and the rule."""
    return loads(read_source(path), str(path))


def loads(source: str, name: str = "the knowledge base") -> KnowledgeBase:
    """The knowledge base in YAML text. Errors call it `name`."""
    return KnowledgeBase(**vars(read_model(source, name)))


def loaded(kb: KnowledgeBase | PathLike) -> KnowledgeBase:
    """The knowledge base itself, or the one in a file."""
    return kb if isinstance(kb, KnowledgeBase) else load(kb)
