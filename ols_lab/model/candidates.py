"""The default response and predictors, and the terms that a model could take next."""

import contextlib
import itertools
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ols_lab.model.saved_fit import without_saved_fit
from ols_lab.model.terms import columns_of, parse_term
from ols_lab.problems import Problem
from ols_lab.tables.table import Column, Table

if TYPE_CHECKING:
    from ols_lab.model.design import Design

MOST_LEVELS = 20
NOISE = re.compile(r"noise\(\d+\)")


def _usual_columns(table: Table) -> list[Column]:
    """Those that a default may use. A date counts only where numbers are too few."""
    usable = [column for column in without_saved_fit(table.columns)[0] if not column.is_label]
    numeric = [column for column in usable if column.kind == "number"]
    return numeric if len(numeric) > 1 else [c for c in usable if c.kind != "text"]


def default_response(table: Table) -> str:
    """The column called y, or else the last numeric one."""
    if saved := without_saved_fit(table.columns)[1]:
        return saved.name
    numeric = [column for column in _usual_columns(table) if column.kind == "number"]
    called_y = [c for c in table.columns if "y" in map(str.lower, (c.name, *c.aliases))]
    if not called_y + numeric:
        raise Problem("no_numbers", names=table.names)
    return (called_y[0] if called_y else numeric[-1]).name


def default_predictors(table: Table, response: str) -> tuple[str, ...]:
    """The numeric columns that the response is not made from."""
    taken = sources(table, response)
    return tuple(column.name for column in _usual_columns(table) if column.name not in taken)


def sources(table: Table, term: str) -> list[str]:
    """The columns that a term is made from; none if it is no term of this table."""
    with contextlib.suppress(Problem):
        return columns_of(parse_term(term, table))
    return []


def unused_columns(table: Table, design: "Design") -> list[Column]:
    """The table's columns that could be predictors and are not, less labels and faulty ones."""
    taken = {*sources(table, design.response), *design.terms}
    return [
        column
        for column in table.columns
        if not (column.name in taken or column.is_label or column.fault)
        and len(column.levels) <= MOST_LEVELS
    ]


def is_noise(term: str) -> bool:
    return bool(NOISE.fullmatch(term))


def fresh_noise(taken: Iterable[str], count: int) -> list[str]:
    """The first `count` columns of noise that are not among `taken`."""
    used = set(taken)
    terms = (f"noise({seed})" for seed in itertools.count(1))
    return list(itertools.islice((term for term in terms if term not in used), count))
