"""The knowledge base that is being served, and its replacement when the file changes."""

import hashlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from roughexpert.inference.consultation.interview import Consultation
from roughexpert.inference.engine import Engine
from roughexpert.knowledge.base import loads
from roughexpert.knowledge.wording import count
from roughexpert.knowledge.yaml.reading import read_source
from roughexpert.publish.server.changes import change_between
from roughexpert.runtime.errors import InputError
from roughexpert.runtime.files import PathLike
from roughexpert.runtime.messages import LOG, note

POLL_SECONDS = 0.2
MOST_CHANGES = 20

Stamp = tuple[int, int, int, int] | None


class Edition:
    """One version of the file, ready to answer. A request uses one edition from start to end.

    `changes` pairs each of the latest versions before it with what the next edit did.
    """

    def __init__(self, source: str, name: str, before: "Edition | None" = None) -> None:
        self.version = version_of(source)
        self.kb = loads(source, name)
        self.engine = Engine(self.kb)
        self.engine.diagnose({})  # builds the matchers now, and not during the first request
        self.changes: list[tuple[str, str]] = []
        if before:
            self.changes = [*before.changes, (before.version, change_between(before.kb, self.kb))][-MOST_CHANGES:]

    @cached_property
    def consultation(self) -> Consultation:
        return Consultation(self.engine)


def version_of(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()[:12]


class Shelf:
    """Holds the last good `edition` of a file, and the `problem` with the file as it is now, if it has one."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)
        self._read = self._seen = self._stamp()
        self.edition = Edition(read_source(path), str(path))
        self.problem: str | None = None

    def poll(self) -> None:
        """Load a changed file once it has rested since the last poll: half a file can be a valid one."""
        stamp, before = self._stamp(), self._seen
        self._seen = stamp
        if stamp != before or stamp == self._read:
            return
        self._read = stamp
        try:
            source = read_source(self.path)
            if self._stamp() != stamp:
                return
            if version_of(source) != self.edition.version:
                self.edition = Edition(source, self.path.name, self.edition)
            elif self.problem is None:
                return
        except InputError as error:
            self._keep(str(error).replace(str(self.path), self.path.name, 1))
        except Exception:  # whatever an edit sets off, the watcher must live to see the next one
            LOG.exception("%s could not be loaded.", self.path)
            self._keep(f"{self.path.name}: cannot be loaded. The server's log has the details.")
        else:
            self.problem = None
            note(f"Reloaded {self.path}: {count(len(self.edition.kb.rules), 'rule')}, version {self.edition.version}.")

    @contextmanager
    def watched(self) -> Iterator[None]:
        """Poll in the background for the length of the block."""
        stop = threading.Event()

        def watch() -> None:
            while not stop.wait(POLL_SECONDS):
                self.poll()

        threading.Thread(target=watch, name="roughexpert-reload", daemon=True).start()
        try:
            yield
        finally:
            stop.set()

    def _keep(self, problem: str) -> None:
        self.problem = problem
        note(f"{problem} Still serving the last good version, {self.edition.version}.")

    def _stamp(self) -> Stamp:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
