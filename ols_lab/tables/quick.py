"""The vectorised path for a long, clean table: titles and names, and then only even rows.

The ordinary reader settles the layout from the table's two ends, and numpy reads all that lies
between. At any surprise this gives up, and the ordinary reader takes the whole text.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ols_lab.problems import Note, Problem
from ols_lab.tables import size
from ols_lab.tables.blocks import Block
from ols_lab.tables.columns import missing_code_row, read_columns
from ols_lab.tables.doubts import states_size
from ols_lab.tables.raw import SEPARATORS
from ols_lab.tables.split import TWINS, split_rows
from ols_lab.tables.table import Column, Reading, Table, UnsplitCells, as_texts
from ols_lab.tables.totals import summary_rows

END_LINES = 100


def read_clean(text: str, reading: Reading, read: Callable[[str, Reading], Table]) -> Table | None:
    count = text.count("\n")
    if count < 3 * END_LINES or reading.turn or not _is_open_ended(reading):
        return None
    if count > size.MOST_LINES or any(chr(code) in text for code in range(9)):
        return None
    lines = text.rstrip("\n").split("\n")
    if not reading.is_exact and states_size(lines[0].split(), len(lines) - 1):
        return None
    try:
        ends = read("\n".join(lines[:END_LINES] + lines[-END_LINES:]), reading)
    except Problem:
        return None
    separator, body = SEPARATORS.get(ends.reading.separator, ""), lines[2 * END_LINES - ends.n :]
    if not separator or ends.n <= END_LINES or not _is_open_ended(ends.reading) or "" in body:
        return None
    titles = [note for note in ends.notes if note.code != "counter"]
    if any(note.code != "lines_skipped" for note in titles) or ends.reading.turn:
        return None
    # An empty line or a rule among the first rows would have been counted as a title.
    above = split_rows("\n".join(lines[: -len(body)]), separator, False)[0]
    if sum(map(any, above[ends.reading.blocks[0].top :])) != ends.reading.header:
        return None
    size.check_table(len(body), len(ends.columns))
    delimiter = None if separator.startswith(" ") else separator
    try:
        columns = _all_numbers(body, delimiter, ends) or _mixed(body, delimiter, ends, reading)
    except ValueError:
        return None
    if not columns or any(_has_stopped_counting(column) for column in columns):
        return None
    notes = [
        Note("counter", {"column": c.name}) for c in columns if c.is_label and c.kind == "number"
    ]
    table = replace(ends, columns=tuple(columns), notes=(*titles, *notes))
    return None if reading.rules > 1 and not reading.is_exact and summary_rows(table) else table


def _is_open_ended(reading: Reading) -> bool:
    """Whether the reading takes whole rows, from one of the first down to the last."""
    blocks = reading.blocks
    return not blocks or (blocks[0].top < END_LINES and blocks == (Block(blocks[0].top),))


def _all_numbers(lines: list[str], delimiter: str | None, ends: Table) -> list[Column] | None:
    """The cells are not even split unless someone asks to see them."""
    told = ends.reading.kinds or ends.reading.missing
    if told or any(
        c.kind != "number" or c.decimal != "." or c.fault or c.notes for c in ends.columns
    ):
        return None
    try:
        numbers = np.loadtxt(lines, delimiter=delimiter, comments=None, quotechar='"', ndmin=2).T
    except ValueError:
        return None
    if numbers.shape != (len(ends.columns), len(lines)) or not np.isfinite(numbers).all():
        return None
    numbers = np.ascontiguousarray(numbers)
    if any(missing_code_row(values) is not None for values in numbers):
        return None
    texts = as_texts(lines)
    return [
        replace(column, cells=UnsplitCells(texts, delimiter, j, len(numbers)), values=values)
        for j, (column, values) in enumerate(zip(ends.columns, numbers, strict=True))
    ]


def _mixed(
    lines: list[str], delimiter: str | None, ends: Table, reading: Reading
) -> list[Column] | None:
    """For a table that also has text, dates or missing values."""
    text = "\n".join(lines)
    if not delimiter or reading.typos or any(m in text for m in [*TWINS.get(delimiter, ""), ' "']):
        return None
    cells = np.loadtxt(lines, object, None, delimiter, quotechar='"', ndmin=2).T
    if cells.shape != (len(ends.columns), len(lines)):
        return None
    columns = [list(map(str.strip, column)) for column in cells.tolist()]
    read = read_columns(ends.names, columns, delimiter, reading)
    # A title or a second header shows as a typo, or as a row without a single number.
    numbers = [column.values for column in read if column.kind != "text"]
    if not numbers or np.isnan(numbers).all(axis=0).any() or any(column.fault for column in read):
        return None
    pairs = list(zip(read, ends.columns, strict=True))
    if any((a.kind, a.decimal, a.order) != (b.kind, b.decimal, b.order) for a, b in pairs):
        return None
    return [replace(a, aliases=b.aliases, is_label=b.is_label) for a, b in pairs]


def _has_stopped_counting(column: Column) -> bool:
    """Whether a column counts the rows depends on all of it, so its two ends may mislead."""
    if column.name == "column1" or (column.name.lower() in ("i", "index", "case")):
        return True
    return column.is_label and len(np.unique(column.values)) < len(column.values)
