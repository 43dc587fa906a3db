"""One change to a table, made in the text that it was read from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ols_lab import limits
from ols_lab.problems import Problem
from ols_lab.tables.read import read_table
from ols_lab.tables.table import Column, Reading, Table
from ols_lab.tables.write import edited


@dataclass(frozen=True)
class Edit:
    """`action` is "set", "add", "delete" or "column". Rows count from 1, and row 0 is the names.

    `cells` maps a column's name to text as the user typed it, or to a number. For "column" it
    maps the new column's name to one number for each row of the table, NaN where there is none.
    """

    action: str
    row: int = 0
    cells: Mapping[str, str | float | Sequence[float]] = field(default_factory=dict)


def edit_text(text: str, reading: Reading, edit: Edit) -> tuple[str, Reading]:
    """The changed text, and the reading under which all its other cells mean what they did."""
    cells = {name: str(cell) for name, cell in edit.cells.items()}
    after = edited(read_table(text, reading), edit.action, edit.row, cells)
    return after, replace(reading, decimal="", header=True)


def with_numbers(table: Table, row: int, cells: Mapping[str, float]) -> Table:
    """The table with other numbers in some cells of a row. No text is written or read."""

    def changed(column: Column) -> Column:
        if column.kind == "text" or not abs(cells[column.name]) <= limits.LARGEST:
            raise Problem("bad_edit")
        values = column.values.copy()
        values[row - 1] = cells[column.name]
        return replace(column, values=values)

    if not 1 <= row <= table.n or not set(cells) <= set(table.names):
        raise Problem("bad_edit")
    return replace(
        table, columns=tuple(changed(c) if c.name in cells else c for c in table.columns)
    )
