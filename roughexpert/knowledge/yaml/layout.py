"""Where each value and each comment of a YAML text is."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from typing import Any, Literal

import yaml

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_BREAK = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
_COMMENT = re.compile("#[^\n\r\x85\u2028\u2029]*")


@dataclass(eq=False)
class Node:
    """A value that takes up `source[start:end]`. A mapping's `children` are its keys and values in turn.

    `flow` is true for a collection in brackets. `text` is a scalar's value, and `target` what an alias stands for.
    """

    kind: Literal["scalar", "alias", "mapping", "list"]
    start: int
    end: int
    flow: bool = False
    text: str = ""
    target: "Node | None" = None
    children: list["Node"] = field(default_factory=list)

    @property
    def entries(self) -> list[tuple["Node", "Node"]]:
        return list(zip(self.children[::2], self.children[1::2], strict=True))

    def data(self) -> Any:
        """The value as lists, dicts and strings, with None for an empty one."""
        if self.target is not None:
            return self.target.data()
        if self.kind == "mapping":
            return {key.data(): value.data() for key, value in self.entries}
        return [child.data() for child in self.children] if self.kind == "list" else self.text or None


class Layout:
    """The `root` value of a text that is known to parse, and its `aliases`."""

    def __init__(self, source: str) -> None:
        self.source = source
        breaks = list(_BREAK.finditer(source))
        self.newline = "\r\n" if breaks and breaks[0][0] == "\r\n" else "\n"
        self._starts = [0, *(found.end() for found in breaks), len(source)]
        self._ends = [*(found.start() for found in breaks), len(source)]
        self._scalars: list[Node] = []
        self.aliases: list[Node] = []
        self.root = self._tree()

    def _tree(self) -> Node:
        opened = [Node("list", 0, 0)]
        anchors: dict[str | None, Node] = {}
        event: Any
        for event in yaml.parse(self.source, _Loader):
            # The two parsers differ on whether an index counts bytes, but not on lines and columns.
            start, end = (self._starts[mark.line] + mark.column for mark in (event.start_mark, event.end_mark))
            if isinstance(event, yaml.CollectionEndEvent):
                node = opened.pop()
                node.end = end if node.flow else node.children[-1].end
            elif isinstance(event, yaml.AliasEvent):
                self.aliases.append(Node("alias", start, end, target=anchors[event.anchor]))
                opened[-1].children.append(self.aliases[-1])
            elif isinstance(event, yaml.ScalarEvent):
                node = Node("scalar", start, start + len(self.source[start:end].rstrip()), text=event.value)
                self._scalars.append(node)
                opened[-1].children.append(node)
                anchors[event.anchor] = node
            elif isinstance(event, yaml.CollectionStartEvent):
                kind: Any = "mapping" if isinstance(event, yaml.MappingStartEvent) else "list"
                node = anchors[event.anchor] = Node(kind, start, end, bool(event.flow_style))
                opened[-1].children.append(node)
                opened.append(node)
        return opened[0].children[0]

    def _line(self, position: int) -> int:
        return min(bisect_right(self._starts, position), len(self._ends)) - 1

    def line_start(self, position: int) -> int:
        return self._starts[self._line(position)]

    def line_end(self, position: int) -> int:
        """Where the line's break is."""
        return self._ends[self._line(position)]

    def next_line(self, position: int) -> int:
        return self._starts[self._line(position) + 1]

    def before(self, position: int) -> str:
        """The line up to this position."""
        return self.source[self.line_start(position) : position]

    def comments(self, start: int, end: int) -> list[str]:
        """The comments in a stretch of the text that cuts no scalar in two."""
        first, last = (bisect_left(self._scalars, edge, key=lambda node: node.start) for edge in (start, end))
        edges = [start, *(edge for node in self._scalars[first:last] for edge in (node.start, node.end)), end]
        gaps = zip(edges[::2], edges[1::2], strict=True)
        return [comment for low, high in gaps for comment in _COMMENT.findall(self.source, low, high)]

    def mark(self, sign: str, start: int, end: int) -> int:
        """Where a sign such as a comma is between two values, outside comments; or -1."""
        found = _COMMENT.sub(lambda comment: " " * len(comment[0]), self.source[start:end]).rfind(sign)
        return found if found < 0 else start + found
