"""The page of the table, and of X, that the grid shows."""

from dataclasses import dataclass

import numpy as np

from ols_lab.model.design import Design
from ols_lab.tables.numbers import is_missing
from ols_lab.tables.table import Column, Table

PAGE_ROWS, PAGE_CELLS = 50, 1200


@dataclass(frozen=True)
class GridCell:
    written: str
    read: str
    """The number that it was read as, if that looks different."""
    is_typo: bool


@dataclass(frozen=True)
class GridRow:
    number: int
    cells: list[GridCell]
    used: int | None
    """Its position in X, or None if it is left out or there is no X."""


@dataclass(frozen=True)
class Grid:
    columns: tuple[Column, ...]
    rows: list[GridRow]
    page: int
    pages: int


def grid_of(table: Table, design: Design | None, page: int) -> Grid:
    """Pages count from 1, and one past the end gives the last."""
    size = min(PAGE_ROWS, PAGE_CELLS // max(len(table.columns), design.p if design else 0))
    pages = -(-table.n // size)
    page = min(page, pages)
    numbers = np.arange((page - 1) * size, min(page * size, table.n)) + 1
    used = design.rows if design else numbers[:0]
    positions = {int(used[i]): i for i in np.flatnonzero(np.isin(used, numbers)).tolist()}
    rows = [
        GridRow(
            number, [_cell(column, number - 1) for column in table.columns], positions.get(number)
        )
        for number in numbers.tolist()
    ]
    return Grid(table.columns, rows, page, pages)


def _cell(column: Column, i: int) -> GridCell:
    written, value = str(column.cells[i]), float(column.values[i])
    if column.kind == "text" or np.isnan(value):
        return GridCell(written, "", column.kind != "text" and not is_missing(written))
    try:
        same = float(written) == value
    except ValueError:
        same = False
    return GridCell(written, "" if same else f"{value:.12g}", False)
