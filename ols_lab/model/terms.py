"""A term, such as `x^2` or `a:b`, to the columns of X that it stands for. Nothing is evaluated."""

import re
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ols_lab import limits
from ols_lab.arrays import Array, Mask
from ols_lab.problems import Problem, TooLarge
from ols_lab.tables.table import Column, Table

Operation = Literal["plain", "power", "log", "centred", "all", "noise"]
POWER = re.compile(r"(.+)\^(-?\d{1,2}(?:\.\d{1,6})?)", re.DOTALL | re.ASCII)
CALL = re.compile(r"(log|centred|all|noise)\((.+)\)", re.DOTALL)
MOST_FACTORS = 8
NOISE_SEED = 1805


@dataclass(frozen=True)
class Factor:
    """One operation on one column of the table. Noise has no column, and `number` seeds it."""

    name: str
    operation: Operation
    column: Column | None
    number: float = 0


Term = tuple[Factor, ...]


def parse_term(text: str, table: Table) -> Term:
    """The factors whose product the term is. A column's exact name wins over any other reading."""
    pieces = text.split(":")
    if whole := _factor(text, table):
        return (whole,)
    factors: list[Factor] = []
    while pieces and len(pieces) + len(factors) <= MOST_FACTORS:
        # Names may hold colons themselves, so take the longest run of pieces that means something.
        for end in range(len(pieces), 0, -1):
            if factor := _factor(":".join(pieces[:end]).strip(), table):
                factors.append(factor)
                pieces = pieces[end:]
                break
        else:
            break
    if pieces:
        raise Problem("unknown_column", name=text, names=table.names)
    return tuple(factors)


def _factor(text: str, table: Table) -> Factor | None:
    if column := table.find(text):
        return Factor(column.name, "plain", column)
    if (power := POWER.fullmatch(text)) and (column := table.find(power[1].strip())):
        return Factor(f"{column.name}^{power[2]}", "power", column, float(power[2]))
    if not (call := CALL.fullmatch(text)):
        return None
    if call[1] == "noise":
        seeded = re.fullmatch(r"\d{1,6}", call[2], re.ASCII)
        return Factor(text, "noise", None, int(call[2])) if seeded else None
    operations: dict[str, Operation] = {"log": "log", "centred": "centred", "all": "all"}
    column = table.find(call[2].strip())
    return Factor(f"{call[1]}({column.name})", operations[call[1]], column) if column else None


def term_name(term: Term) -> str:
    return ":".join(factor.name for factor in term)


def expand(term: Term, used: Mask, every_level: bool = False) -> list[tuple[str, Array]]:
    """The term's named columns over the rows used. Text gives one indicator a level, less the
    first unless `every_level` or the factor is `all(name)`."""
    columns: list[tuple[str, Array]] = [("", np.ones(int(used.sum())))]
    for factor in term:
        if every_level and factor.operation == "plain":
            factor = replace(factor, operation="all")
        parts = _expand_factor(factor, used, len(columns))
        with np.errstate(all="ignore"):
            columns = [(f"{a}:{b}" if a else b, u * v) for a, u in columns for b, v in parts]
    return columns


def check_size(n: int, p: int) -> None:
    """Refuse an X past the limits. `p` does not count the intercept."""
    if p > limits.COLUMNS:
        raise TooLarge("x_too_wide", count=p, limit=limits.COLUMNS)
    if n * p > limits.CELLS:
        raise TooLarge("x_too_large", count=n * p, limit=limits.CELLS)


def _expand_factor(factor: Factor, used: Mask, times: int) -> list[tuple[str, Array]]:
    column = factor.column
    if column is None:
        noise = np.random.default_rng([NOISE_SEED, int(factor.number)]).standard_normal(len(used))
        return [(factor.name, noise[used].round(3))]
    values = column.values[used]
    if column.kind == "text":
        if factor.operation not in ("plain", "all"):
            raise Problem("text_in_arithmetic", term=factor.name, column=column.name)
        present = np.unique(values)[0 if factor.operation == "all" else 1 :]
        check_size(len(values), len(present) * times)
        return [(f"{column.name}={column.levels[int(k)]}", (values == k) * 1.0) for k in present]
    result = transform(factor.operation, factor.number, values, float(values.mean()))
    if not np.isfinite(result).all():
        row = int(np.flatnonzero(used)[np.argmin(np.isfinite(result))])
        cell = str(column.cells[row])
        raise Problem(
            "term_undefined", term=factor.name, column=column.name, row=row + 1, cell=cell
        )
    return [(column.name if factor.operation == "all" else factor.name, result)]


def transform(operation: Operation, number: float, values: Array, mean: float) -> Array:
    """One factor's values; NaN or infinite where it is undefined."""
    with np.errstate(all="ignore"):
        match operation:
            case "power":
                return values**number
            case "log":
                return np.log(values)
            case "centred":
                return values - mean
            case _:
                return values
