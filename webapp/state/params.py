"""Kinds of request parameter: each knows its name, its default and how to read itself."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from ols_lab.problems import Problem

T = TypeVar("T")
D = TypeVar("D")
Scope = Literal["page", "table", "model"]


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
            raise Problem("not_whole", name=name, value=given[-1])
        return int(value)

    return Param(name, default, read, scope)


def numbers(name: str, largest: float, scope: Scope = "model") -> Param[tuple[float, ...] | None]:
    """Comma-separated numbers."""

    def read(given: Sequence[str]) -> tuple[float, ...] | None:
        parts = given[-1].split(",") if given[-1] else ()
        return tuple([_number(name, part, -largest, largest) for part in parts]) or None

    return Param(name, None, read, scope)


def _one_of(name: str, value: str, options: Sequence[str]) -> str:
    if value not in options:
        raise Problem("not_an_option", name=name, value=value, options=list(options))
    return value


def _number(name: str, given: str, low: float, high: float) -> float:
    try:
        value = float(given.replace("−", "-"))
    except ValueError:
        value = math.nan
    if math.isnan(value):
        raise Problem("not_a_number", name=name, value=given)
    if not low <= value <= high:
        raise Problem("out_of_range", name=name, value=given, low=low, high=high)
    return value
