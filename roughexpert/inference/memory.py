"""Dicts that save work from being done twice."""

from collections.abc import Callable
from typing import Self, TypeVar

REMEMBERED = 1 << 19  # numbers in one `Recent`: a few megabytes

Key = TypeVar("Key")
Item = TypeVar("Item")


class Memo(dict[Key, Item]):
    """A function that is worked out on first use, and is then as quick as a dict."""

    __slots__ = ("_work",)

    def __init__(self, work: Callable[[Key], Item]) -> None:
        self._work = work

    def __missing__(self, key: Key) -> Item:
        found = self[key] = self._work(key)
        return found


class Recent(dict[Key, Item]):
    """At most `room` results. It starts afresh when it is full, so that a hit costs no bookkeeping and no lock."""

    __slots__ = ("room",)

    def __init__(self, room: int) -> None:
        self.room = room

    @classmethod
    def of_size(cls, numbers: int) -> Self:
        """For results that each hold about this many numbers."""
        return cls(REMEMBERED // (64 + numbers))

    def keep(self, key: Key, item: Item) -> Item:
        if len(self) >= self.room:
            self.clear()
        self[key] = item
        return item

    def __reduce__(self) -> tuple[type, tuple[int]]:
        return Recent, (self.room,)
