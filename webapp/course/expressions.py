"""Arithmetic on named quantities, as lesson files write it.

Python's parser reads the text, and only the nodes below are given a meaning. Nothing is executed.
"""

import ast
from collections.abc import Callable
from typing import Any

import numpy as np

Lookup = Callable[[str], Any]
CANCELLED = 1e-13
"""A sum this much smaller than its terms is rounding error, and counts as 0."""


def add(left: Any, right: Any) -> Any:
    result = np.add(left, right)
    return result * ~(np.abs(result) < CANCELLED * np.abs(left))


def total(terms: Any) -> float:
    result = float(np.sum(terms))
    return 0.0 if abs(result) < CANCELLED * np.sum(np.abs(terms)) else result


OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: add,
    ast.Sub: lambda left, right: add(left, -right),
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.Not: np.logical_not,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
    ast.Eq: np.equal,
    ast.NotEq: np.not_equal,
    ast.And: all,
    ast.Or: any,
}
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
    pass


def evaluate(expression: str, lookup: Lookup) -> float:
    """A condition gives 1 or 0. What is undefined gives NaN, and any comparison with it is false."""
    try:
        with np.errstate(all="ignore"):
            return float(_value(ast.parse(expression.strip(), mode="eval").body, lookup))
    except KeyError as error:
        raise ExpressionError(f"`{expression}` uses {error}, which is not known") from None
    except (SyntaxError, TypeError, ValueError, IndexError) as error:
        raise ExpressionError(f"`{expression}` does not give one number ({error})") from None


def _value(node: ast.expr, lookup: Lookup) -> Any:
    def of(child: ast.expr) -> Any:
        return _value(child, lookup)

    match node:
        case ast.Constant(int() | float() as number):
            return np.float64(number)
        case ast.Name(name):
            return lookup(name)
        case ast.Attribute(ast.Name(owner), name):
            return lookup(f"{owner}.{name}")
        case ast.Subscript(vector, index):
            values, position = of(vector), int(of(index))
            return values[position] if -len(values) <= position < len(values) else np.nan
        case ast.Call(ast.Name(name), [argument], []):
            return FUNCTIONS[name](of(argument))
        case ast.UnaryOp(operator, operand):
            return OPERATORS[type(operator)](of(operand))
        case ast.BinOp(left, operator, right):
            return OPERATORS[type(operator)](of(left), of(right))
        case ast.Compare(left, [operator], [right]):
            return OPERATORS[type(operator)](of(left), of(right))
        case ast.BoolOp(operator, parts):
            return OPERATORS[type(operator)](map(of, parts))
    raise SyntaxError(f"{ast.unparse(node)} is not arithmetic")
