"""Edits to the lists and mappings of a YAML text, in brackets or in lines, that lose no comment."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from roughexpert.knowledge.yaml.layout import Layout, Node


class Item(NamedTuple):
    """A new entry or list item: as `lines` with no indent, and as text for use between brackets."""

    lines: Sequence[str]
    bracketed: Callable[[], str]


class Splicer:
    """Collects edits that do not overlap. Two at the same place are made in the order given."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._edits: list[tuple[int, int, str]] = []

    def result(self) -> str:
        source, parts, done = self._layout.source, [], 0
        for start, end, written in sorted(self._edits, key=lambda edit: edit[:2]):
            parts += [source[done:start], written]
            done = max(done, end)
        return "".join(parts) + source[done:]

    def touches(self, node: Node) -> bool:
        last = node.end if node.flow or node.kind == "scalar" else self._layout.next_line(node.end) + 1
        return any(start < last and end > node.start for start, end, _ in self._edits)

    def replace(self, start: int, end: int, written: str) -> None:
        """Comments in what is replaced move to lines of their own above it."""
        if comments := self._layout.comments(start, end):
            line = self._layout.line_start(start)
            self._edits.append((line, line, self._lines(comments, self._indent(start))))
        self._edits.append((start, end, written))

    def set(self, node: Node, written: str) -> None:
        """Replace one value, which may be empty."""
        self.replace(node.start, node.end, " " * (self._layout.source[node.start - 1] == ":") + written)

    def rewrite(self, parent: Node, key: Node, value: Node, item: Item) -> None:
        """Replace one entry of a mapping."""
        gap = self._layout.newline + " " * len(self._layout.before(key.start))
        self.replace(key.start, value.end, item.bracketed() if parent.flow else gap.join(item.lines))

    def rearrange(self, node: Node, dropped: Collection[int], added: Mapping[int, Sequence[Item]]) -> None:
        """Drop the entries or items at some positions, and add new ones after others, or at -1 before all."""
        if not dropped and not added:
            return
        step = 2 if node.kind == "mapping" else 1
        spans = [(a.start, b.end) for a, b in zip(node.children[::step], node.children[step - 1 :: step], strict=True)]
        (self._in_brackets if node.flow else self._in_lines)(node, spans, dropped, added)

    def _in_brackets(
        self, node: Node, spans: list[tuple[int, int]], dropped: Collection[int], added: Mapping[int, Sequence[Item]]
    ) -> None:
        starts = [*(start for start, _ in spans), node.end - 1]
        for place in range(-1, len(spans)):
            written = [item.bracketed() for item in added.get(place, ())]
            if place >= 0 and place not in dropped:
                self._edits += [(spans[place][1], spans[place][1], f", {item}") for item in written]
                continue
            start = end = starts[max(place, 0)]
            if place >= 0:  # a comma before the closing bracket does no harm
                end = max(spans[place][1], self._layout.mark(",", spans[place][1], starts[place + 1]) + 1)
                end = end if self._layout.source[end : starts[place + 1]].strip(" ") else starts[place + 1]
            self.replace(start, end, ", ".join(written) + ", " * bool(written and spans))

    def _in_lines(
        self, node: Node, spans: list[tuple[int, int]], dropped: Collection[int], added: Mapping[int, Sequence[Item]]
    ) -> None:
        layout = self._layout
        if node.kind == "list":  # an item starts at its dash
            ends = [layout.line_start(node.start), *(end for _, end in spans)]
            spans = [(layout.mark("-", ends[place], start), end) for place, (start, end) in enumerate(spans)]
        indent = " " * len(layout.before(spans[0][0]))
        for place in range(-1, len(spans)):
            if place in dropped:
                self._drop(node, place, *spans[place])
            if lines := [line for item in added.get(place, ()) for line in item.lines]:
                at = layout.line_start(node.start) if place < 0 else layout.next_line(spans[place][1])
                unended = place >= 0 and at == layout.line_end(spans[place][1])
                self._edits.append((at, at, layout.newline * unended + self._lines(lines, indent)))

    def _drop(self, node: Node, place: int, start: int, end: int) -> None:
        layout = self._layout
        if layout.before(start).strip():  # the entry shares its line with a dash, which must stay
            self.set(node.children[2 * place + 1], "null")
        else:
            start, end, indent = layout.line_start(start), layout.next_line(end), self._indent(start)
            self._edits.append((start, end, self._lines(layout.comments(start, end), indent)))

    def _indent(self, position: int) -> str:
        line = self._layout.before(position)
        return " " * (len(line) - len(line.lstrip(" ")))

    def _lines(self, lines: Sequence[str], indent: str) -> str:
        return "".join(indent + line + self._layout.newline for line in lines)
