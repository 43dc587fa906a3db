"""The value of a parsed expression. Only the operators here and the functions given have a meaning."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ols_lab.model.syntax import Node

Functions = Mapping[str, Callable[..., Any]]
PREFIX: Functions = {"-": np.negative, "+": np.positive, "not": np.logical_not}
INFIX: Functions = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
    "==": np.equal,
    "!=": np.not_equal,
    "and": np.logical_and,
    "or": np.logical_or,
}


def evaluate(tree: Node, lookup: Callable[[str], Any], functions: Functions) -> Any:
    """A number or an array. A condition gives 1 or 0, and what is undefined gives NaN or infinity.

    An unknown function raises KeyError, and anything that is not arithmetic raises ValueError.
    """
    if tree.kind == "name":
        return lookup(tree.text)

    def value(node: Node) -> Any:
        match node.kind, node.parts:
            case "number", ():
                return np.float64(node.text)
            case "name", ():
                return lookup(node.text)
            case "call", (argument,):
                return functions[node.text](value(argument))
            case "index", (vector, index):
                values, position = value(vector), float(value(index))
                return values[int(position)] if -len(values) <= position < len(values) else np.nan
            case "prefix", (operand,):
                return PREFIX[node.text](value(operand)) * 1.0
            case "infix", (left, right) if node.text in INFIX:
                first = value(left)
                settled = node.text in ("and", "or") and np.ndim(first) == 0
                if settled and bool(first) == (node.text == "or"):
                    return np.float64(bool(first))
                return INFIX[node.text](first, value(right)) * 1.0
        raise ValueError(f"“{node.text}” is not arithmetic here")

    with np.errstate(all="ignore"):
        return value(tree)
