"""Shares, counts and lists as people read them."""

from collections.abc import Iterator, Mapping, Sequence

from roughexpert.knowledge.values import text


def share(value: float | None) -> str:
    """A probability as a percentage that reads 100% or 0% only if it is exactly that."""
    if value is None:
        return "unknown"
    if 0.9995 <= value < 1:
        return ">99.9%"
    return "<0.1%" if 0 < value < 0.0005 else f"{100 * value:.1f}".removesuffix(".0") + "%"


def count(value: float, noun: str = "") -> str:
    """A number of cases or rules, followed by `noun` in the singular or the plural."""
    written = f"{value:,.0f}" if value == int(value) else f"{value:,.6g}" if value < 1e5 else f"{value:,.1f}"
    return f"{written} {noun}{'' if value == 1 else 's'}" if noun else written


def either(items: Sequence[str], last: str = "or") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def outline(data: object, indent: str = "  ") -> Iterator[str]:
    """Nested lists and mappings as indented lines. A list inside a list is one line."""
    if isinstance(data, Mapping):
        for key, value in data.items():
            nested = isinstance(value, Mapping | list)
            yield f"{indent}{key}" + ("" if nested else f": {text(value)}")
            if nested:
                yield from outline(value, indent + "  ")
    elif isinstance(data, list):
        for value in data:
            yield from outline(", ".join(map(text, value)) if isinstance(value, list) else value, indent)
    else:
        yield indent + text(data)
