"""The limits on a table's size, checked as early as each can be known."""

from ols_lab import limits
from ols_lab.problems import TooLarge

SURROUNDING_LINES = 100
"""Titles, headers and notes that are allowed for before the rows can be counted exactly."""
MOST_LINES = 2 * limits.ROWS
"""Beyond this a text is not even split into lines before it is measured."""
MOST_FIELDS = 4 * limits.CELLS
"""Empty cells included."""


def check_table(rows: int, columns: int) -> None:
    if rows > limits.ROWS:
        raise TooLarge("too_many_rows", limit=limits.ROWS)
    if columns > limits.COLUMNS:
        raise TooLarge("too_many_columns", limit=limits.COLUMNS)
    check_cells(rows * columns)


def check_cells(count: int, allowed: int = limits.CELLS) -> None:
    if count > allowed:
        raise TooLarge("too_many_cells", limit=limits.CELLS)
