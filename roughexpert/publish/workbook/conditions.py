"""A condition or a conclusion as the text of one cell, and back."""

import re
from collections.abc import Iterable
from functools import cached_property

from roughexpert.knowledge.attributes import Attribute
from roughexpert.knowledge.rules import Condition
from roughexpert.knowledge.values import TRUTHS, Labels, Value, case_key, spaced, text, tidy
from roughexpert.publish.workbook.ranges import BLANK, SIGNS, Choices, Decimals, numbers_in
from roughexpert.runtime.errors import InputError, suggestion

ANY = ("*", "-", "–", "—", "any")
_NOT = re.compile(r"(?:not|neither|except)(?:\s+|(?=[(\"]))|(?:<>|!=|≠) ?", re.IGNORECASE)
_BLANK = re.compile(BLANK, re.IGNORECASE)
_BETWEEN = r"\s*(?:,? n?or |[,;|\n])\s*"
_ITEM = re.compile(
    rf'(?:"(?P<quoted>(?:[^"]|"")*)"|[“„](?P<curly>[^“”]*)[“”]|(?P<bare>[^,;|\n]+?))(?:{_BETWEEN}|$)', re.IGNORECASE
)
_TRUTHS = TRUTHS | {"present": True, "absent": False, "✓": True, "✔": True}


def listed(cell: str) -> list[tuple[str, bool]]:
    """The items of a list such as `a, "b, c" or d`, each with whether it is in quotes."""
    return [
        (item["bare"].strip(), False)
        if item["bare"]
        else (item["curly"] or (item["quoted"] or "").replace('""', '"'), True)
        for item in _ITEM.finditer(cell)
    ]


def unquoted(cell: str) -> str:
    """A cell that holds one value, without any quotes around that."""
    items = listed(cell)
    return items[0][0] if len(items) == 1 and items[0][1] else cell


def is_any(cell: str) -> bool:
    return not cell or cell.lower() in ANY


def is_truth(word: str) -> bool:
    return case_key(word) in _TRUTHS


def is_blank(word: str) -> bool:
    return _BLANK.fullmatch(word) is not None


def negation(cell: str) -> tuple[bool, str]:
    """Whether a cell starts with `not`, and the rest of it, without the brackets that may then enclose a list."""
    if not (found := _NOT.match(cell)) or not (rest := cell[found.end() :]):
        return False, cell
    return True, rest[1:-1].strip() if rest[0] + rest[-1] == "()" and not is_blank(rest) else rest


class Spelling:
    """Writes and reads the cells of one attribute. Reading raises InputError."""

    def __init__(self, attribute: Attribute, decimals: Decimals = Decimals(), remedy: str = "") -> None:  # noqa: B008
        self.attribute, self._decimals, self._remedy = attribute, decimals, remedy

    def of_value(self, value: Value) -> str:
        """In quotes, if it would otherwise be read as something else, alone or in a list."""
        if self.attribute.type != "category":
            return ("no", "yes")[value] if isinstance(value, bool) else text(value)
        word = text(value)
        is_plain = (
            listed(word) == [(word, False)]
            and word == spaced(word)
            and not re.search(r'^or\b|\bn?or$|["“„]', word, re.I)
        )
        if is_plain and not (is_any(word) or is_blank(word) or negation(word)[0] or word[0] == "="):
            return word
        return '"' + word.replace('"', '""') + '"'

    def of_values(self, values: Iterable[Value]) -> str:
        return ", ".join(map(self.of_value, values))

    def of_condition(self, condition: Condition) -> str:
        items = list(map(self.of_value, condition.values))
        items += [" and ".join(f"{SIGNS[kind]} {text(x)}" for kind, x in own.items()) for own in condition.bounds]
        blank = "missing" if self._labels.find("missing") is None else "(blank)"
        if condition.negated:
            return f"not {', '.join(items) or blank}"
        return (" or " if self.attribute.type == "number" else ", ").join(items + [blank] * condition.missing)

    def value(self, cell: str) -> Value:
        """The one value that a cell holds."""
        if self.attribute.type == "number":
            choices = numbers_in(cell, self.attribute, self._decimals)
            if len(choices.values) != 1 or choices.bounds or choices.missing:
                raise InputError(f"a conclusion is one number, not {cell!r:.60}.")
            return choices.values[0]
        return self._known(unquoted(cell))

    def condition(self, cell: str) -> Condition | None:
        """None for a cell that tests nothing."""
        name, is_number = self.attribute.name, self.attribute.type == "number"
        is_whole = self.attribute.type == "category" and cell != "*" and not is_blank(cell) and cell[:1] != '"'
        if is_whole and self._labels.find(cell) is not None:  # a value may look like a list, or like a negation
            return Condition(name, (self._known(cell),))
        if is_any(cell):
            return None
        negated, rest = negation(cell)
        choices = numbers_in(rest, self.attribute, self._decimals) if is_number else self._labels_in(rest)
        if not negated:
            return Condition(name, *choices)
        if choices.bounds or (choices.missing and choices.values):
            raise InputError(f"`not` takes only values, or only `missing`. Say in {cell!r:.60} what does hold instead.")
        if re.match(r"not [^(]", cell, re.IGNORECASE) and re.search(r"(?i)^[^\"]* or ", cell):
            raise InputError(f"in {cell!r:.60}, `not` may cover one value or all. Write `not a, b` for neither.")
        return Condition(name, choices.values, negated=True)

    def _labels_in(self, cell: str) -> Choices:
        values, missing = dict[Value, None](), False
        for word, is_quoted in listed(cell.removeprefix("=").lstrip()):
            if is_quoted or not is_blank(word):
                values[self._known(word)] = None
            elif self._labels.find(word) is not None:
                raise InputError(f'{word} is also a value here. Write "{word}" for that, or (blank) for an empty cell.')
            else:
                missing = True
        if not (values or missing):
            raise InputError(f"{cell!r:.60} names no value.")
        return Choices(tuple(values), (), missing)

    @cached_property
    def _labels(self) -> Labels:
        return Labels(map(text, self.attribute.values))

    def _known(self, word: str) -> Value:
        attribute = self.attribute
        if attribute.type == "boolean":
            if not is_truth(word):
                raise InputError(f"{attribute.title} is yes or no, not {word!r:.60}. Leave the cell empty for either.")
            return _TRUTHS[case_key(word)]
        if (position := self._labels.find(word)) is None:
            advice = f"{suggestion(word, map(text, attribute.values))} {self._remedy}".rstrip()
            raise InputError(f"{word!r:.60} is not among the values of {attribute.title}. {advice}")
        return attribute.values[position]


def values_in(cell: str, kind: str, decimals: Decimals) -> tuple[Value, ...]:
    """The list of an attribute's values."""
    words = [word for word, _ in listed(re.sub(r"(?<=\d),(?=\d)", ".", cell) if kind == "number" else cell)]
    return tuple(tidy(decimals.figure(word)) for word in words) if kind == "number" else tuple(words)
