"""Kinds of request parameter: each knows its name, its default and how to read itself."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from ols_lab.problems import Problem
from ols_lab.tables.numbers import plain, read_number

T = TypeVar("T")
D = TypeVar("D")
Scope = Literal["page", "table", "model"]
LIST_MARKS = re.compile("[,;、]")
LARGEST_WHOLE = 2**53


@dataclass(frozen=True, eq=False)
class Param(Generic[T]):
    """`scope` says how long a value makes sense: the page forgets "model" values when y or X
    changes, and "table" values too when the table is replaced."""

    name: str
    default: T
    read: Callable[[Sequence[str]], T]
    scope: Scope = "page"
    options: tuple[str, ...] = ()


def text(name: str, scope: Scope = "page") -> Param[str]:
    return Param(name, "", lambda given: given[-1], scope)


def texts(name: str, scope: Scope = "page") -> Param[tuple[str, ...] | None]:
    """A repeated parameter. Given once and empty, it is the empty list rather than the default."""
    return Param(name, None, lambda given: tuple(filter(None, given)), scope)


def choice(name: str, options: Sequence[str], default: str, scope: Scope = "page") -> Param[str]:
    def read(given: Sequence[str]) -> str:
        return _one_of(name, given[-1], options) if given[-1] else default

    return Param(name, default, read, scope, tuple(options))


def choices(name: str, options: Sequence[str], default: Sequence[str]) -> Param[tuple[str, ...]]:
    """Several of `options`, each once, in the order given. "none" is the empty list."""

    def read(given: Sequence[str]) -> tuple[str, ...]:
        if not any(given):
            return tuple(default)
        return tuple({_one_of(name, value, options): 0 for value in given if value != "none"})

    return Param(name, tuple(default), read, options=tuple(options))


def flag(name: str, default: D, scope: Scope = "page") -> Param[bool | D]:
    def read(given: Sequence[str]) -> bool | D:
        return _one_of(name, given[-1], ("0", "1")) == "1" if given[-1] else default

    return Param(name, default, read, scope)


def number(
    name: str, default: D, low: float, high: float, scope: Scope = "page"
) -> Param[float | D]:
    def read(given: Sequence[str]) -> float | D:
        return _number(name, given[-1], low, high) if given[-1] else default

    return Param(name, default, read, scope)


def integer(name: str, default: D, low: int, high: int, scope: Scope = "page") -> Param[int | D]:
    def read(given: Sequence[str]) -> int | D:
        if not given[-1]:
            return default
        value = _number(name, given[-1], low, high)
        if not value.is_integer():
            raise Problem("not_whole", parameter=name, value=given[-1])
        return int(value)

    return Param(name, default, read, scope)


def row(name: str) -> Param[int | None]:
    """A row number. Any whole number is read, so that `choose_row` can say which rows there are."""
    return integer(name, None, -LARGEST_WHOLE, LARGEST_WHOLE, "table")


def numbers(name: str, largest: float, scope: Scope = "model") -> Param[tuple[float, ...] | None]:
    """Comma-separated numbers."""

    def read(given: Sequence[str]) -> tuple[float, ...] | None:
        parts = LIST_MARKS.split(plain(given[-1])) if given[-1] else ()
        return tuple([_number(name, part, -largest, largest) for part in parts]) or None

    return Param(name, None, read, scope)


def _one_of(name: str, value: str, options: Sequence[str]) -> str:
    if value not in options:
        raise Problem("not_an_option", parameter=name, value=value, options=list(options))
    return value


def _number(name: str, given: str, low: float, high: float) -> float:
    try:
        value: float | None = float(given)
    except ValueError:
        value = read_number(given.strip(), ".")
        value = read_number(given.strip(), ",") if value is None else value
    if value is None or math.isnan(value):
        raise Problem("not_a_number", parameter=name, value=given)
    if not low <= value <= high:
        raise Problem("out_of_range", parameter=name, value=given, low=low, high=high)
    return value
