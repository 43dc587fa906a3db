"""Rows to CSV text, and a Table with one change to the text that reads back as it."""

import csv
import io
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ols_lab import limits
from ols_lab.problems import Problem
from ols_lab.tables.numbers import read_number
from ols_lab.tables.table import Column, Table


def as_csv(rows: Iterable[Sequence[object]], line_end: str = "\n") -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator=line_end).writerows(rows)
    return out.getvalue()


def plain_cells(column: Column) -> list[str]:
    """The cells with every number in bare form, so that no decimal mark is left in doubt."""
    cells: list[str] = column.cells.tolist()
    if column.kind != "number":
        return cells
    pairs = zip(cells, column.values.tolist(), strict=True)
    return [cell if math.isnan(value) else repr(value).removesuffix(".0") for cell, value in pairs]


def edited(table: Table, action: str, row: int, cells: Mapping[str, str]) -> str:
    """ "set" changes `cells` of a row, "add" appends a row with them, and "delete" removes a row.
    Rows count from 1; row 0 is the header."""
    rows = [table.names, *map(list, zip(*map(plain_cells, table.columns), strict=True))]
    if action == "add":
        row = len(rows)
        rows.append([_new_cell(column) for column in table.columns])
    if not (action == "delete") <= row < len(rows) or not set(cells) <= set(table.names):
        raise Problem("bad_edit")
    for j, column in enumerate(table.columns):
        if (text := cells.get(column.name)) is not None:
            comma = column.decimal == "," and "," in text and read_number(text, ",")
            rows[row][j] = repr(comma) if comma else text.strip() or "NA"
    if action == "delete":
        if len(rows) == 2:
            raise Problem("last_row")
        del rows[row]
    return as_csv(rows)


def with_numbers(table: Table, row: int, cells: Mapping[str, str]) -> Table:
    """The table with other numbers in some cells of a row."""

    def changed(column: Column) -> Column:
        value = read_number(cells[column.name], ".")
        if column.kind != "number" or value is None or abs(value) > limits.LARGEST:
            raise Problem("bad_edit")
        texts, values = column.cells.copy(), column.values.copy()
        texts[row - 1], values[row - 1] = cells[column.name], value
        return replace(column, cells=texts, values=values)

    if not 1 <= row <= table.n:
        raise Problem("bad_edit")
    return replace(
        table, columns=tuple(changed(c) if c.name in cells else c for c in table.columns)
    )


def _new_cell(column: Column) -> str:
    counts = column.is_label and column.kind == "number"
    return f"{column.values.max() + 1:.0f}" if counts else "NA"
