"""Terms that a model could take next."""

import itertools
import re
from collections.abc import Iterable

from ols_lab.model.design import Design
from ols_lab.tables.table import Column, Table

MOST_LEVELS = 20
NOISE = re.compile(r"noise\(\d+\)")


def unused_columns(table: Table, design: Design) -> list[Column]:
    """The table's columns that could be predictors and are not, less labels and faulty ones."""
    taken = {design.response, *design.terms}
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
