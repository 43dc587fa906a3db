"""Arithmetic on named quantities, as lesson files write it. The library's parser reads the text."""

import functools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ols_lab.estimate.fit import RANK_TOLERANCE
from ols_lab.model import arithmetic, syntax
from ols_lab.model.syntax import Node
from ols_lab.problems import Problem
from webapp.content.language import Translator

Lookup = Callable[[str], Any]


def total(terms: Any) -> float:
    """The sum, or 0 if the terms cancel to within rounding error."""
    result = float(np.sum(terms))
    return 0.0 if abs(result) < RANK_TOLERANCE * np.sum(np.abs(terms)) else result


FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    "sqrt": np.sqrt,
    "abs": np.abs,
    "log": np.log,
    "sum": total,
    "min": np.min,
    "max": np.max,
    "norm": np.linalg.norm,
    "count": np.count_nonzero,
    "argmax": np.argmax,
    "sin": lambda degrees: np.sin(np.radians(degrees)),
    "cos": lambda degrees: np.cos(np.radians(degrees)),
}


class ExpressionError(Exception):
    """A mistake in a lesson file, in words for its author."""


@functools.lru_cache(2048)
def parse(expression: str) -> Node:
    try:
        return syntax.parse(expression)
    except Problem as problem:
        raise ExpressionError(f"`{expression}`: {Translator('en').problem(problem)}") from None


def evaluate(expression: str, lookup: Lookup) -> float:
    """A condition gives 1 or 0. What is undefined gives NaN, and any comparison with it is false."""
    try:
        with np.errstate(all="ignore"):
            return total(list(_terms(parse(expression), lookup)))
    except KeyError as error:
        raise ExpressionError(f"`{expression}` uses {error}, which is not known") from None
    except (TypeError, ValueError) as error:
        raise ExpressionError(f"`{expression}` does not give one number ({error})") from None


def _terms(tree: Node, lookup: Lookup, sign: int = 1) -> Iterator[float]:
    """The signed values that an expression adds up, so that a difference can come to exactly 0."""
    if tree.kind == "infix" and tree.text in ("+", "-"):
        yield from _terms(tree.parts[0], lookup, sign)
        yield from _terms(tree.parts[1], lookup, -sign if tree.text == "-" else sign)
    else:
        yield sign * float(arithmetic.evaluate(tree, lookup, FUNCTIONS))


def operands_in(tree: Node) -> Iterator[Node]:
    """The named numbers that the expression's operators join, from left to right."""
    if tree.kind in ("infix", "prefix"):
        for part in tree.parts:
            yield from operands_in(part)
    elif tree.kind != "number":
        yield tree
