"""The apostrophe that keeps a spreadsheet from running a CSV cell as a formula, and its removal on reading."""

import re

# Text that has such an apostrophe already gets another, so that it comes back whole.
_STARTS = r"'*(?:\s*[-=+@＝＋－＠]|[\t\n])"
_FORMULA = re.compile(_STARTS)
_HARMLESS = re.compile(r"[-+]([0-9]+[.,]?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?|[-+]+")
DEFUSED = f"^'({_STARTS})"


def defused(spelling: str) -> str:
    """Text that a spreadsheet would run gets a leading apostrophe. Numbers such as -5, and a lone + or -, do not."""
    spelling = spelling.replace("\r\n", "\n").replace("\r", "\n")  # csv would leave a lone return unquoted
    return f"'{spelling}" if _FORMULA.match(spelling) and not _HARMLESS.fullmatch(spelling) else spelling


def restored(spelling: str) -> str:
    return re.sub(DEFUSED, r"\1", spelling)
