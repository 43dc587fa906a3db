"""The part of the table, and of X, that the preview grid shows."""

from dataclasses import dataclass

import numpy as np

from ols_lab.model.design import Design
from ols_lab.tables.table import Column, Table

GLIMPSE_ROWS, GLIMPSE_COLUMNS = 12, 8
PAGE_ROWS, PAGE_CELLS = 50, 1200


@dataclass(frozen=True)
class GridRow:
    number: int
    cells: list[tuple[str, str]]
    """Each as it was written, and as it was read if that looks different."""
    used: int | None
    """Its position in X, or None if it is left out."""


@dataclass(frozen=True)
class Grid:
    columns: tuple[Column, ...]
    rows: list[GridRow]
    page: int
    pages: int


def grid_of(table: Table, design: Design, page: int) -> Grid:
    """Page 0 is the glimpse beside the paste box."""
    columns = table.columns if page else table.columns[:GLIMPSE_COLUMNS]
    size = min(PAGE_ROWS, PAGE_CELLS // max(len(columns), design.p)) if page else GLIMPSE_ROWS
    pages = -(-table.n // size)
    page = min(page, pages)
    first = max(page - 1, 0) * size
    rows = []
    for i in range(first, min(first + size, table.n)):
        position = int(np.searchsorted(design.rows, i + 1))
        used = position < design.n and design.rows[position] == i + 1
        rows.append(
            GridRow(i + 1, [_cell(column, i) for column in columns], position if used else None)
        )
    return Grid(columns, rows, page, pages)


def _cell(column: Column, i: int) -> tuple[str, str]:
    written, value = str(column.cells[i]), float(column.values[i])
    if column.kind == "text" or np.isnan(value):
        return written, ""
    try:
        same = float(written) == value
    except ValueError:
        same = False
    return written, "" if same else f"{value:.12g}"
