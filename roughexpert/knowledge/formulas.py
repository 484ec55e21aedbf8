"""Formulas over attributes: one expression tree, parsed from text that is never evaluated."""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias, TypeVar

from roughexpert.runtime.errors import InputError, suggestion

MAX_LENGTH, MAX_DEPTH, MAX_WINDOW = 4_000, 60, 10_000
DIGITS = 10  # that a result keeps, so that 0.3 / 3 is 0.1 and meets a threshold as it does on paper

WINDOWS = ("mean", "highest", "lowest", "slope", "change", "baseline")
"""The functions over a machine's readings. Their second argument is a count of readings."""

_ARGUMENTS = {"abs": 1, "sqrt": 1, "log": 1, "min": 2, "max": 2, **dict.fromkeys(WINDOWS, 2)}
_OPERATORS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_NAME = re.compile(r"`((?:[^`]|``)+)`|(?<![\w.])([^\W\d]\w*)(?!\w|\s*\()")
_ALLOWED = "A formula has numbers, attribute names, + - * /, brackets and functions such as sqrt(x)."


class Call(NamedTuple):
    """One of `+ - * /`, `neg` or a function, applied to one argument or two."""

    function: str
    arguments: tuple["Expression", ...]


Expression: TypeAlias = float | str | Call
"""A number, an attribute's name, or a call."""

T = TypeVar("T")


@lru_cache(maxsize=4096)
def parse(formula: str) -> Expression:
    """The tree of a formula. Raises InputError."""
    if len(formula) > MAX_LENGTH:
        raise InputError(f"a formula is limited to {MAX_LENGTH:,} characters.")
    names: dict[str, str] = {}

    def placeholder(found: re.Match[str]) -> str:
        names[key := f"_{len(names)}"] = found[2] or found[1].replace("``", "`")
        return f" {key} "

    source = " ".join(_NAME.sub(placeholder, formula).split())
    try:
        if not re.fullmatch(r"[\w +\-*/().,^]*", source):
            raise SyntaxError
        return _tree(ast.parse(source, mode="eval").body, names, 0)
    except (SyntaxError, RecursionError, MemoryError, OverflowError):
        hint = "Put a name that has spaces or signs in backticks."
        raise InputError(f"the formula {formula!r:.80} cannot be read. {_ALLOWED} {hint}") from None


def _tree(node: ast.expr, names: Mapping[str, str], depth: int) -> Expression:
    if depth > MAX_DEPTH:
        raise InputError(f"a formula is limited to {MAX_DEPTH} levels. Give a part of it a name of its own.")
    match node:
        case ast.Constant(value=int() | float() as number) if math.isfinite(number):
            return float(number)
        case ast.Name(id=key) if key in names:
            return names[key]
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            inner = _tree(operand, names, depth + 1)
            return (
                inner if isinstance(sign, ast.UAdd) else -inner if isinstance(inner, float) else Call("neg", (inner,))
            )
        case ast.BinOp(op=ast.Pow() | ast.BitXor()):
            raise InputError("a formula has no powers. Write x * x for a square.")
        case ast.BinOp(op=op, left=left, right=right) if type(op) in _OPERATORS:
            return Call(_OPERATORS[type(op)], (_tree(left, names, depth + 1), _tree(right, names, depth + 1)))
        case ast.Call(func=ast.Name(id=function), args=arguments, keywords=[]):
            return _call(function, [_tree(item, names, depth + len(arguments)) for item in arguments])
    raise SyntaxError


def _call(function: str, arguments: list[Expression]) -> Call:
    if (wanted := _ARGUMENTS.get(function)) is None:
        raise InputError(f"a formula has no function {function!r}. {suggestion(function, _ARGUMENTS)}")
    while function in ("min", "max") and len(arguments) > 2:
        arguments[:2] = [Call(function, tuple(arguments[:2]))]
    if len(arguments) != wanted:
        example = "x, 10" if function in WINDOWS else "x, y" if wanted == 2 else "x"
        raise InputError(
            f"{function} takes {('one argument', 'two arguments')[wanted - 1]}, as in {function}({example})."
        )
    count = arguments[-1]
    if function in WINDOWS and not (isinstance(count, float) and count.is_integer() and 1 <= count <= MAX_WINDOW):
        raise InputError(f"{function}(x, n) takes a whole number of readings as n, from 1 to {MAX_WINDOW:,}.")
    return Call(function, tuple(arguments))


def quoted(name: str) -> str:
    """An attribute's name as a formula writes it."""
    return name if re.fullmatch(r"[^\W\d]\w*", name) else f"`{name.replace('`', '``')}`"


def parts(expression: Expression) -> Iterator[Expression]:
    """The expression and all that it is made of, in reading order."""
    yield expression
    for argument in expression.arguments if isinstance(expression, Call) else ():
        yield from parts(argument)


def names_in(expression: Expression) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part for part in parts(expression) if isinstance(part, str)))


def windows_in(expression: Expression) -> list[Call]:
    """The calls that read a history, each after those inside it."""
    calls = [part for part in parts(expression) if isinstance(part, Call) and part.function in WINDOWS]
    return list(dict.fromkeys(reversed(calls)))


def fold(expression: Expression, leaf: Callable[[float | str], T], functions: Mapping[str, Callable[..., T]]) -> T:
    """The expression in any algebra: numbers, columns, ranges, or the text of another language."""
    if not isinstance(expression, Call):
        return leaf(expression)
    return functions[expression.function](*[fold(argument, leaf, functions) for argument in expression.arguments])


def _divide(x: float, y: float) -> float:
    return x / y if y else x * math.inf


ON_NUMBERS: Mapping[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "neg": operator.neg,
    "abs": abs,
    "sqrt": lambda x: math.sqrt(x) if x >= 0 else math.nan,
    "log": lambda x: math.log(x) if x > 0 else -math.inf if x == 0 else math.nan,
    "min": lambda x, y: y if y < x or y != y else x,
    "max": lambda x, y: y if y > x or y != y else x,
    **dict.fromkeys(WINDOWS, lambda _x, _count: math.nan),  # a lone case has no history
}


def rounded(result: float) -> float:
    return float(f"{result:.{DIGITS}g}")


Range = tuple[float, float]
EVERYTHING = (-math.inf, math.inf)


def range_of(expression: Expression, ranges: Mapping[str, Range]) -> Range:
    """A range that holds every result for inputs within `ranges`. It may be wider than it need be."""
    low, high = fold(expression, lambda leaf: ranges[leaf] if isinstance(leaf, str) else (leaf, leaf), _ON_RANGES)
    return rounded(low), rounded(high)


def _at_corners(function: Callable[..., float]) -> Callable[..., Range]:
    """The range of a function that only rises or only falls in each argument."""

    def on_ranges(*ranges: Range) -> Range:
        defined = [result for corner in product(*ranges) if (result := function(*corner)) == result]
        return (min(defined), max(defined)) if defined else EVERYTHING

    return on_ranges


def _from_zero(name: str) -> Callable[[Range], Range]:
    return lambda x: _at_corners(ON_NUMBERS[name])((max(x[0], 0), max(x[1], 0)))


_ON_RANGES: Mapping[str, Callable[..., Range]] = {
    **{name: _at_corners(ON_NUMBERS[name]) for name in ("+", "-", "*", "neg", "min", "max")},
    "/": lambda x, y: EVERYTHING if y[0] < 0 <= y[1] else _at_corners(_divide)(x, y),
    "abs": lambda x: (max(x[0], -x[1], 0), max(-x[0], x[1])),
    "sqrt": _from_zero("sqrt"),
    "log": _from_zero("log"),
    **dict.fromkeys(("mean", "highest", "lowest", "baseline"), lambda x, _count: x),
    **dict.fromkeys(("slope", "change"), lambda _x, _count: EVERYTHING),
}
